"""What a figure may be ranked or counted among: the rows beside it, or its own periods."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, combinations, filterfalse, starmap
from operator import add

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN
from numguard_spacy.grounding.candidates.formulas import Stored, entries_in
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.figures import Figure, is_round
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.periods import Calendar, is_like
from numguard_spacy.grounding.statements.topic import History, Topic
from numguard_spacy.grounding.statements.words import WORDS, having
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.text.words import stem

_AGGREGATES = frozenset(map(stem, WORDS["aggregates"]))
_CLASSES = frozenset(map(stem, WORDS["classes"]))
_ALIKE = 0.12  # a month of 28 days is as long as one of 31
_SMALL = 100  # a smaller sum is some row's value by chance
_FEW = 12  # rows, among which one that is the sum of two others is a subtotal and no coincidence


def tier(kin: Kin, row: Series, name: Name) -> str:
    """Whether a row is a "member" of its kind, a "heading" of other rows, or a "total" or remainder."""
    is_titled = any(name.terms <= title.terms for title in row.context)
    if name.is_total or is_titled or not name.terms.isdisjoint(_AGGREGATES):
        return "total"
    parts = kin.parts(row) if len(name.keys) > 1 and name is row.facets.get(LABEL) else ()
    is_heading = any(part.table == row.table and part.facets.get(LABEL) is not name for part in parts)
    return "heading" if is_heading or name.terms & _CLASSES else "member"


def members(topic: Topic, names: Sequence[Name], may_overlap: bool = False) -> list[Topic]:
    """It and the rows that differ from it in some names, but for totals and subtotals."""
    kin, series, period = topic.kin, topic.series, topic.period
    group, key = (
        kin.group(series, names),
        next(key for key, name in series.facets.items() if name is names[0]),
    )
    own = "heading" if tier(kin, series, names[0]) == "heading" else "member"

    def gather() -> tuple[object, list[Topic]]:  # the group is kept, so that its id stays its own
        rows = [row for row in group if key in row.facets and tier(kin, row, row.facets[key]) == own]
        if is_additive(series) and not (series.is_record and rows[_FEW:]):
            totals = [kin.without(series, names[0]), *set(group).difference(rows)]
            rows = _without_wholes(rows, list(filter(None, totals)), period, may_overlap)
        found = {each.series.names: each for row in rows for each in topic.moved(row) if each.figure}
        return group, list(found.values())

    if not isinstance(topic.formula, History):
        return gather()[1]
    return kin.once(("members", id(group), key, own, period, may_overlap), gather)[1]


def is_whole(group: list[Topic]) -> bool:
    """Whether some rows add up to another of their table, and so are of one kind, whatever their names."""
    first, total = group[0], sum(each.figure.value for each in group if each.figure)
    rows = first.kin.group(first.series, [first.series.facets[LABEL]])
    return any((figure := Stored(row).at(first.period)) and figure.value == total for row in rows[: _FEW * 3])


def records(topic: Topic, names: Sequence[Name], span: Period | None) -> list[Topic]:
    """Each record of some rows, of which several may have one name."""
    kin = topic.kin
    rows = kin.group(topic.series, names)
    found = (Topic.entry(kin, entry) for row in rows for entry in entries_in(row, span))
    return kin.once(("records", id(rows), span), lambda: (rows, list(found)))[1]


def in_order(group: list[Topic]) -> list[tuple[Figure]]:
    """Their figures, the lowest first. A long table is sorted once for all the sentences about it."""
    figures = ((topic.figure,) for topic in group if topic.figure)
    return group[0].kin.once(("in order", id(group)), lambda: (group, sorted(figures, key=_value)))[1]


def _value(member: tuple[Figure]) -> Decimal:
    return member[0].value


def _without_wholes(
    rows: list[Series], totals: list[Series], period: Period | None, may_overlap: bool
) -> list[Series]:
    values = {row: figure.value for row in rows if (figure := Stored(row).at(period)) and figure.value}
    known = [total.value for row in totals if (total := Stored(row).at(period))]
    if sum(values.values()) in known:
        return rows
    rising = sorted((row for row in values if values[row] > 0), key=values.__getitem__)
    for count, so_far in enumerate(accumulate(map(values.__getitem__, rising)), 1):
        if (
            count > 2
            and so_far > _SMALL
            and (so_far in known or so_far in map(values.get, rising[count:][:_FEW]))
        ):
            return rising[:count]  # whatever is larger, or below zero, is no part of that total
    pairs = combinations(values.values() if len(rows) <= _FEW and not may_overlap else (), 2)
    sums, half = set(filterfalse(is_round, starmap(add, pairs))), sum(values.values()) / 2
    # With no total in the facts, a row as large as all the others together may be the whole.
    may_lead = len(values) < 4 or totals or rows[0].is_record
    wholes = {
        row
        for row, v in values.items()
        if v in sums or (v == half and not is_round(v)) or (v > half and not may_lead)
    }
    return [row for row in rows if row not in wholes]


def grain_of(token: Token) -> float | None:
    """The days in "month", "monthly" or "the last six months"."""
    if token.when:
        return DAYS_IN.get(token.when.grain) if token.when.count > 1 else None
    word = token.stem if token.quantity else token.text.lower().removesuffix("s").removesuffix("ly")
    return None if token.names_subject else DAYS_IN.get(word)


def fits_grain(period: Period, grain: Token | None) -> bool:
    days = grain and grain_of(grain)
    return not days or abs(period.days / days - 1) < _ALIKE


class Window:
    """In "the best month of the year", `grain` is the month and `when` the year."""

    def __init__(self, tokens: list[Token]) -> None:
        self.when: When | None = None
        self.tokens: list[Token] = []  # those of `when`
        self.is_since = False
        self.is_field = False  # "the highest of 2025" is among its parts; "the highest in 2025" need not be
        for at, token in enumerate(tokens):
            when, near = token.when, tokens[max(0, at - 3) : at]
            of, since = having(near, "of"), having(near, "since")
            if token.text == "year" and not when and near and near[-1].text in ("the", "fiscal", "a"):
                is_whole = near[-1].text != "a"
                when = When(0, 0, "year", offset=0) if is_whole else When(0, 0, "month", offset=0, count=12)
            if when and not self.when and (since or when.grain == "year" or when.count > 1):
                self.when, self.tokens, self.is_since = when, [token, *filter(None, [since])], bool(since)
                self.is_field = bool(of or since or when.count > 1 or when.offset == 0)
        self.grain = next(
            (t for t in tokens if t not in self.tokens and not t.quantity and grain_of(t)), None
        )

    def periods(self, topic: Topic, calendar: Calendar) -> list[Period]:
        """The like periods in it. Those "since March" leave March out."""
        own = topic.period
        if not (own and fits_grain(own, self.grain)):
            return []
        like = [period for period in topic.periods if is_like(period, own)]
        if not self.when:
            return like
        spans = calendar.resolve(
            self.when, own if self.when.count > 1 or self.is_since else calendar.period or own
        )
        if self.is_since:
            return [p for p in like if p.last <= own.last and all(p.first > span.last for span in spans)]
        last = max(own.last, (calendar.period or like[-1]).last) if like else 0
        return [p for p in like if p.last <= last and all(span.contains(p) for span in spans)]
