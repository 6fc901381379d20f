"""Whether the facts support a calendar date."""

from datetime import date

from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.mentions.mention import Items, Mention
from numguard_spacy.grounding.mentions.scanner import Scanner
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.text.layout import Layout, Sentence

_REACH = 200  # characters on either side of a date in which its event is looked for
_ENDS = frozenset({"comma", "and", "clause", "cause"})


class Calendar:
    """The dates of one index: those of date facts, and the first and last day of each period."""

    def __init__(self, index: FactIndex, scanner: Scanner) -> None:
        self._scan, self._dates = scanner.scan, index.dates
        self._dated = frozenset(index.dates)
        self._days: dict[tuple[int, int], dict[date, list[Entry]]] = {}
        for entry, day in index.dates.items():
            self._add(day, [entry])
        for period, entries in index.by_period.items():
            for ordinal in {period.first, period.last} if period else ():
                self._add(date.fromordinal(ordinal), entries[:1])

    def _add(self, day: date, entries: list[Entry]) -> None:
        self._days.setdefault((day.month, day.day), {}).setdefault(day, []).extend(entries)

    def __call__(self, layout: Layout, times: list[When], period: Period | None) -> list[Verdict]:
        dates = [time for time in times if time.is_date]
        verdicts = []
        for i, time in enumerate(dates):
            sentence = layout.sentence_at(time.start)
            start = max(sentence.start, time.start - _REACH, dates[i - 1].end if i else 0)
            end = min(
                sentence.end, time.end + _REACH, dates[i + 1].start if i + 1 < len(dates) else sentence.end
            )
            events = self._events(layout.text, sentence, start, time, end) if self._dated else frozenset()
            verdicts.append(self._judge(time, sentence, events, period))
        return verdicts

    def _events(self, text: str, sentence: Sentence, start: int, time: When, end: int) -> frozenset[Entry]:
        """The date facts that the words around a date name."""
        before, after = self._scan(text[start : time.start]), self._scan(text[time.end : end])
        if sentence.table:
            cells = sentence.table.rows[sentence.row][:1] + sentence.table.rows[0][sentence.column :][:1]
            before += tuple(item for cell in cells for item in self._scan(text[cell.start : cell.end]))
        near = _until_break(before[::-1]) + _until_break(after)
        for items in (near, before, after if not before else ()):
            named = [
                item
                for item in items
                if isinstance(item, Mention) and not self._dated.isdisjoint(item.entries)
            ]
            if any(
                mention.is_firm and mention.kind == "label" and self._names_an_event(mention)
                for mention in named
            ):
                fit = {
                    entry: sum(entry in each.entries for each in named)
                    for each in named
                    for entry in each.entries & self._dated
                }
                best = max(fit.values())
                return frozenset(entry for entry in fit if fit[entry] == best)
        return frozenset()

    def _names_an_event(self, mention: Mention) -> bool:
        return mention.exact <= self._dated

    def _judge(
        self, time: When, sentence: Sentence, events: frozenset[Entry], period: Period | None
    ) -> Verdict:
        days = self._days.get((time.index or 0, time.day or 0), {})
        found = [entry for day, entries in days.items() if time.year in (None, day.year) for entry in entries]
        support = [entry for entry in found if entry in events] if events else found
        stated = time.resolve(period)
        is_own = bool(period and stated and not events and stated.last in (period.first, period.last))
        if support or is_own:
            dated = [entry for entry in support if entry in self._dated]
            return Verdict(time, sentence, "grounded", tuple(entry.fact for entry in by_name(dated)))
        event = by_name(events)[0] if events else None
        expected = Expected(self._dates[event], None, (event.fact,)) if event else None
        owners = tuple(entry.fact for entry in by_name(self._dated.intersection(found)))
        if owners:
            return Verdict(time, sentence, "misattributed", owners, problem="place", expected=expected)
        return Verdict(time, sentence, "ungrounded", problem="value", expected=expected)


def _until_break(items: Items) -> Items:
    return items[: next((i for i, item in enumerate(items) if item.kind in _ENDS), len(items))]
