"""Whether the evidence supports a calendar date."""

from collections.abc import Iterator
from datetime import date

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import Entry
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.period import Period, When


def judge_dates(parse: Parse, index: FactIndex, period: Period | None) -> Iterator[Verdict]:
    for token in parse.tokens:
        if token.when and token.when.is_date:
            yield _judge(token, token.when, parse, index, period)


def _judge(token: Token, when: When, parse: Parse, index: FactIndex, period: Period | None) -> Verdict:
    def is_stated(day: object) -> bool:
        return (
            isinstance(day, date)
            and (day.month, day.day) == (when.index, when.day)
            and when.year in (None, day.year)
        )

    events = _events(token, parse, index)
    found = [entry for entry in index.dates if is_stated(entry.value)]
    support = [entry for entry in found if entry in events] if events else found
    edges = {ordinal for series in index.series for each in series.by_period if each for ordinal in each[:2]}
    edges |= set(period[:2]) if period else set()
    if support or (not events and any(is_stated(date.fromordinal(ordinal)) for ordinal in edges)):
        return Verdict(when, parse.sentence, "grounded", tuple(entry.fact for entry in support))
    day = events[0].value if len(events) == 1 else None
    expected = Expected(day, None, (events[0].fact,)) if day else None
    owners = tuple(entry.fact for entry in found)
    if owners:
        return Verdict(when, parse.sentence, "misattributed", owners, problem="place", expected=expected)
    return Verdict(when, parse.sentence, "ungrounded", problem="value", expected=expected)


def _events(token: Token, parse: Parse, index: FactIndex) -> list[Entry]:
    near = [m for m in parse.mentions if m.is_firm and not m.when]
    scores = {
        entry: sum(
            1 / (1 + parse.distance(token, m.words[0]))
            for m in near
            if m.meaning.series >> entry.series.id & 1
        )
        for entry in index.dates
        if not entry.series.is_prose
    }
    best = max(scores.values(), default=0)
    return [entry for entry, score in scores.items() if score and score > best - 0.1]
