"""One verdict for each claim in a text."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.binding import Binder
from numguard_spacy.grounding.claims import Claim, Event, Row, read_row
from numguard_spacy.grounding.context import Context
from numguard_spacy.grounding.dates import Calendar
from numguard_spacy.grounding.implied import Implied
from numguard_spacy.grounding.indexing import build_index
from numguard_spacy.grounding.mentions import Mention, Mentions
from numguard_spacy.grounding.ruling import Ruling
from numguard_spacy.grounding.scanning import Scanner
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence

_PREPOSITIONS = (" in ", " for ", " during ", " of ", " on ", " by ", " at ", " to ", " from ", " and ", " since ")


class Judge:
    """Judges texts against one fact set and its source passages, which it indexes once."""

    def __init__(self, facts: FactSet, reader: Reader, sources: Sequence[str] = ()) -> None:
        self._index = index = build_index(facts, reader, sources)
        self._mentions = Mentions(index)
        self._scan = Scanner(index, self._mentions)
        self._binder = Binder()
        self._ruling = Ruling(facts, index)
        self._calendar = Calendar(index, self._scan)
        self._implied = Implied(index, self._scan)
        self._has_periods = any(index.by_period)

    def __call__(self, layout: Layout, reading: Reading, period: Period | None) -> list[Verdict]:
        """Verdicts in reading order: one for each quantity that is no part of a facet's name, for each count
        that only the facts reveal ("no deaths"), and for each date."""
        text, scan = layout.text, self._scan
        events: dict[Sentence, list[Event]] = {}
        anchors: dict[Sentence, Period] = {}
        claimed: set[Sentence] = set()
        quantities = [quantity for quantity in reading.quantities if not scan.is_in_name(quantity, text)]
        implied = self._implied(layout, quantities)
        verdicts = self._calendar(layout, reading.times, period)
        wrong_dates = {verdict.claim.start for verdict in verdicts if verdict.problem}
        for quantity in quantities + implied:
            sentence = layout.sentence_at(quantity.start)
            claim, start, end = Claim(quantity), quantity.start - quantity.lead, quantity.end + quantity.tail
            if quantity.tail and any(isinstance(item, Mention) and item.is_whole and not item.is_noun for item in scan(text[quantity.end : end])):
                end = quantity.end  # the unit is a label too: "32 minutes"
            claim.is_size = text[max(0, quantity.start - 4) : quantity.start].replace(" ", "").lower().endswith("n=")
            claim.is_implied = quantity in implied
            event = start, end, claim
            events.setdefault(sentence, []).append(event)
            claimed.add(sentence)
        for time in reading.times:
            sentence = layout.sentence_at(time.start)
            if not period and sentence not in anchors and (named := time.resolve(None)):
                anchors[sentence] = named
            if event := self._period_event(time, text, period or anchors.get(sentence)):
                if time.start in wrong_dates and not event[2].entries:  # one fault, one finding
                    event = event[0], event[1], event[2].weak
                events.setdefault(sentence, []).append(event)
        rows: dict[Sentence, Row] = {}

        def row_of(sentence: Sentence) -> Row:
            if sentence not in rows:
                ordered = sorted(events.get(sentence, ()), key=lambda event: event[0])
                rows[sentence] = read_row(text, sentence.start, sentence.end, ordered, scan)
            return rows[sentence]

        own_period = self._mentions.of_period(period) if period and self._has_periods else None
        context = Context(layout, self._binder, row_of, own_period)
        bound: list[tuple[Sentence, list[Claim]]] = []
        passed: list[Sentence] = []
        for sentence in layout.sentences:
            if sentence in claimed:
                bound.append((sentence, context.bind(sentence, passed)))
                passed = []
            else:
                passed.append(sentence)
        before: list[Claim] = []
        for _, unit in groupby(bound, lambda each: each[0].block if each[0].table else each[0]):
            placed = [(sentence, claim) for sentence, claims in unit for claim in claims]
            verdicts += self._ruling(placed, before, text)
            before = [claim for _, claim in placed]
        return sorted(verdicts, key=lambda verdict: verdict.claim.start)

    def _period_event(self, time: When, text: str, period: Period | None) -> Event | None:
        """A time as a mention of a period. Its words stay in the text if they are a facet's name."""
        is_name = self._scan.names_all(text[time.start : time.end])
        if not self._has_periods and (is_name or not time.compares):
            return None
        if period and time.index and not (time.year or time.offset) and text[max(0, time.start - 5) : time.start].lower() == "last ":
            named = time.resolve(period)
            time = replace(time, year=named.year - (named.last >= period.first)) if named else time
        mention = self._mentions.of_time(time, period)
        if is_name and not (time.year and mention.entries):
            return time.start, time.start, mention.weak
        if not mention.relative and not f" {text[max(0, time.start - 8) : time.start].lower()}".endswith(_PREPOSITIONS):
            following = self._scan(text[time.end : time.end + 24].split(maxsplit=1)[0]) if text[time.end : time.end + 1] == " " and text[time.end : time.end + 24].strip() else ()
            if following and following[0].kind in ("word", "name") and text[max(0, time.start - 4) : time.start].lower() == "the ":
                mention = mention.weak  # "the March launch"
        return time.start, time.start if is_name else time.end, mention


def report_period(layout: Layout, reading: Reading) -> Period | None:
    """The period that the title names."""
    title = layout.title
    named = (time.resolve(None) for time in reading.times if title and time.start < title.end)
    return next(filter(None, named), None)
