"""The figures that an answer may work from: those of the rows that it names, and those that stand alone."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, permutations
from operator import attrgetter

from numguard_spacy import lexicon
from numguard_spacy.facts import Fact
from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.series import LABEL, Entry, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.naming import says
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.measures import (
    NOT_AMOUNTS,
    RATES,
    is_a_length,
    is_additive,
    is_nameless,
    kind_of,
)
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.rows.sheet import Column, Sheet
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import NOTHING, tokenize
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import When
from numguard_spacy.text.words import stem_set, stems

_NEAR = frozenset({"cell", "phrase", "list", "pair", "lead", "later", "trailing", "heading", "previous"})
_STARTS = stem_set(lexicon.load("prose")["rows"]["starts"])
_QUALIFYING = ("modifier", "compound", "object")
_MOST_ENTRIES = 400  # that one name may have, and still pick out something
_SHORT = 4  # letters of a word that may end another by chance
_MOST_PERIODS = 4
_FEWEST_WITH_TOTAL = 4  # rows
_MOST_COLUMNS, _MOST_ROWS = 8, 200  # of a table whose columns are multiplied


class Ledger:
    """The data of one index: its JSON, and its tables of records."""

    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self.sheets: Lazy[tuple[str, ...], Sheet] = Lazy(lambda table: Sheet(index, table))
        self.summaries: Lazy[tuple[tuple[str, ...], bool], list[Figure]] = Lazy(
            lambda key: list(_summaries(self.sheets[key[0]], has_means=key[1]))
        )

    @cached_property
    def series(self) -> int:
        return self._index.where(
            lambda each: (each.is_record or _is_from_a_tool(each.entries[0].fact)) and not is_a_length(each)
        )

    @cached_property
    def loose(self) -> list[Figure]:
        """The figures that are in no row, such as a rate or a limit."""
        alone = (each for each in self._index.among(self.series) if not each.is_record)
        return figures_of(entry for each in islice(alone, _MOST_ENTRIES) for entry in each.entries[-2:])

    def named(self, mentions: Sequence[Mention], when: When | None) -> list[Figure]:
        """The figures that have some names and a time. A name that rules out nearer ones is ignored."""
        mask = self.series
        for mention in mentions:
            mask = mask & mention.meaning.series or mask
        if mask == self.series and not when:
            return []
        entries = (entry for series in self._index.among(mask) for entry in series.entries)
        found = list(islice(entries, _MOST_ENTRIES + 1))
        return figures_of(e for e in found if _is_in(e, when)) if len(found) <= _MOST_ENTRIES else []

    @cached_property
    def _columns(self) -> dict[object, list[Series]]:
        found: dict[object, list[Series]] = {}
        for series in self._index.among(self.series):
            found.setdefault(column_of(series), []).append(series)
        return found

    def column(self, key: object) -> list[Entry]:
        """The entries of one `column_of`, unless they are too many to go through."""
        entries = (entry for series in self._columns.get(key, ()) for entry in series.entries)
        return found if len(found := list(islice(entries, _MOST_ENTRIES + 1))) <= _MOST_ENTRIES else []

    def history(self, entry: Entry) -> list[Entry]:
        """The figures of the same measure and subject, from before and after one."""
        own = entry.series
        if not self.series >> own.id & 1:
            return []
        return [
            each
            for each in self.column(column_of(own))
            if len(each.series.names - own.names) <= (each.period == entry.period) and order_of(each, entry)
        ]

    def beside(self, entry: Entry) -> list[Figure]:
        """The figures of an entry's row."""
        row = entry.fact.origin and entry.fact.origin.row
        columns = self.sheets[entry.series.table].columns if row and entry.series.is_record else ()
        return figures_of(column.cells[row] for column in columns if row and row in column.cells)

    def next_to(self, figure: Figure) -> list[Figure]:
        """The next smaller and the next larger figure of a cell's column."""
        entry = figure.entries[0]
        columns = (
            self.sheets[entry.series.table].columns if entry.series.is_record and not figure.working else ()
        )
        cells = next((each.cells.values() for each in columns if entry in each.cells.values()), ())
        ordered = sorted(figures_of(cells), key=attrgetter("value"))
        at = next((at for at, each in enumerate(ordered) if each.entries[0] is entry), 0)
        return ordered[max(0, at - 1) : at] + ordered[at + 1 : at + 2]


def is_of_others(entries: Sequence[Entry], claim: Claim, is_summary: bool = False) -> bool:
    """Whether any is of another subject or time than those that a number's words name.

    Part of a name, as "cows" is of "fresh cows", does not rule out a summary of all the rows.
    Nor does a name or a time in the sentence before.
    """
    is_own = not is_summary or "pronoun" in claim.cues or claim.sentence.kind != "prose"
    start = 0 if is_own else claim.sentence.start
    near, when = (each for each in subjects(claim) if each.words[0].start >= start), time_of(claim)
    when = when if when and when.start >= start else None
    names = [each.meaning for each in near if each.is_whole or not is_summary]
    return any(
        not _is_in(entry, when)
        or (entry.series.outdated_by and not (claim.times or claim.is_base or claim.motion == "change"))
        or any(
            not each.keys.isdisjoint(entry.series.facets) and not each.series >> entry.series.id & 1
            for each in names
        )
        for entry in entries
    )


def is_in_time(entries: Sequence[Entry], claim: Claim) -> bool:
    """Whether they are of the time that a number's words name, or else of the latest edition."""
    if when := time_of(claim):
        return when.start < claim.sentence.start or all(_is_in(each, when) for each in entries)
    return not any(each.series.outdated_by for each in entries)


def may_be_of(claim: Claim, entries: Sequence[Entry], beside: Iterable[Figure]) -> bool:
    """Whether what a number is said to count or measure may be some entries', or is its neighbours'."""
    series, label = entries[0].series, entries[0].series.facets.get(LABEL)
    words = tokenize(label.text, 0, len(label.text), ()) if label else []
    is_said = any(
        not series.terms.isdisjoint(token.terms) for token in claim.after[:2] if not token.names_subject
    )
    is_open = is_said or is_nameless(series) or not any(word.is_noun for word in words)  # as "played" is
    others = (*entries, *(each.entries[0] for each in beside))
    known = frozenset[str]().union(
        *(name.terms for name in series.context), *(each.series.terms for each in others)
    )
    keys = stems(" ".join(key for key in series.facets if key != LABEL))  # "assets" are what the rows are
    return all(
        not known.isdisjoint(token.terms)
        or token.stem in keys
        or pattern in _QUALIFYING
        or token in says(claim, "rows")
        or any(token.text.endswith(word.text) for word in words if len(word.text) > _SHORT)  # "underweight"
        or (is_open and pattern == "counted" and not token.in_name)
        for pattern, token, _ in claim.nouns
    )


def is_called(claim: Claim, cell: Figure) -> bool:
    """Whether the words after a number name a cell's measure: "£50 of spend", "12 scored below the pass"."""
    measure, terms = cell.entries[0].series.measure, [token.terms for token in claim.after]
    return bool(
        measure and (measure.terms & NOTHING.union(*terms[:2]) or measure.terms <= NOTHING.union(*terms))
    )


def subjects(claim: Claim, are_firm: bool = True) -> list[Mention]:
    """The names that may pick out a number's row, the nearest first."""
    near = (
        each.mention
        for each in sorted(claim.attached, key=lambda e: e.distance)
        if each.position in _NEAR or (claim.is_base and each.mention.words[0].base == claim.token.base)
    )
    found: list[Mention] = []
    for each in (each for each in near if each.is_subject):  # in "5 for A and 7 for B", only B is the 7's
        is_own = each.owner in (None, claim.token)
        if is_own or not any(
            one.meaning.keys == each.meaning.keys and one.owner is claim.token for one in found
        ):
            found.append(each)
    return [each for each in found if each.is_firm or not are_firm]


def column_of(series: Series) -> object:
    return series.facets.get(LABEL), series.roles, series.unit


def order_of(one: Entry, two: Entry) -> int:
    """1 if a change would be from the second to the first, -1 if the other way, and 0 if nothing says."""
    if one.period and two.period and one.period != two.period:
        return (one.period.first > two.period.last) - (one.period.last < two.period.first)
    own, other = (
        "prior" in a.roles or not _STARTS.isdisjoint(a.terms - b.terms)
        for a, b in permutations((one.series, two.series))
    )
    return other - own


def row_of(entry: Entry) -> tuple[str, str, int] | None:
    origin = entry.fact.origin
    return (origin.file, origin.table, origin.row) if origin and origin.row else None


def time_of(claim: Claim) -> When | None:
    near = (each for each in sorted(claim.times, key=lambda each: each.distance) if each.position in _NEAR)
    return next((when for each in near if (when := each.mention.when) and when.offset is None), None)


def figures_of(entries: Iterable[Entry]) -> list[Figure]:
    """One for each fact. A fraction, which the index also holds with no unit, is a percentage."""
    found: dict[int, Figure] = {}
    for entry in entries:
        figure = Figure.of(entry) if entry.series.roles.isdisjoint(NOT_AMOUNTS) else None
        if figure and (figure.unit or id(entry.fact) not in found):
            found[id(entry.fact)] = in_percent(figure)
    return list(found.values())


def sum_of(entries: Iterable[Entry]) -> Figure | None:
    cells = figures_of(entries)
    return figures.total(cells, cells[0].period) if len(cells) > 1 else next(iter(cells), None)


def halves(figure: Figure) -> list[Figure]:
    """The two figures that one is worked out from, each a cell or a sum of one column and period."""
    groups: dict[object, list[Entry]] = {}
    for entry in figure.entries:
        key = entry if len(figure.entries) == 2 else (column_of(entry.series), entry.period)
        groups.setdefault(key, []).append(entry)
    return list(filter(None, map(sum_of, groups.values()))) if len(groups) == 2 else []


def in_percent(figure: Figure) -> Figure:
    if figure.unit and figure.unit.kind == "percent" and figure.unit != PERCENT:
        return replace(figure, value=figure.in_unit(PERCENT) or figure.value, unit=PERCENT)
    return figure


def facts_of(figure: Figure) -> tuple[Fact, ...]:
    return tuple({id(entry.fact): entry.fact for entry in figure.entries}.values())


def supported(first: Verdict, figure: Figure) -> Verdict:
    """A verdict in place of another, with a figure that later numbers can be worked out from."""
    candidates = [(Candidate(figure, each.series, []), True) for each in figure.entries[:1]]
    return Verdict(
        first.claim,
        first.sentence,
        "derived" if figure.working else "grounded",
        facts_of(figure),
        figure.formula,
        candidates=candidates,
        parsed=first.parsed,
    )


def _is_from_a_tool(fact: Fact) -> bool:
    return fact.origin is not None and (fact.origin.is_path or fact.origin.file.endswith("]"))


def _is_in(entry: Entry, when: When | None) -> bool:
    period = entry.period and when and when.resolve(entry.period)
    return not period or bool(entry.period and period.first <= entry.period.last <= period.last)


def _summaries(sheet: Sheet, has_means: bool) -> Iterator[Figure]:
    """Each column's total and mean, and the same of the products of two: a stock's value, a weighted mean."""
    columns = [each for each in sheet.columns if len(each.numbers) > 1]
    for column in columns:
        cells = _without_total(figures_of(column.cells.values()))
        periods = {each.period for each in cells}
        groups = (
            {p: [c for c in cells if c.period == p] for p in periods} if _is_panel(periods, cells) else {}
        )
        for period, group in (groups or {None: cells}).items():
            for is_mean in [False] * is_additive(column.series) + [True] * has_means:
                yield from filter(None, [group and figures.total(group, period, is_mean)])
    is_small = len(columns) <= _MOST_COLUMNS and len(sheet.rows) <= _MOST_ROWS
    for amounts, rates in permutations(columns, 2) if is_small else ():
        if is_additive(amounts.series) and not is_additive(rates.series):
            yield from _weighted(amounts, rates)


def _without_total(cells: list[Figure]) -> list[Figure]:
    """A row that is the sum of several others is their total, whatever its name."""
    half = sum(each.value for each in cells) / 2
    return [each for each in cells if each.value != half or len(cells) < _FEWEST_WITH_TOTAL]


def _is_panel(periods: Collection[object], cells: Collection[Figure]) -> bool:
    """Whether a few periods each have several rows, which are then summed apart."""
    return 1 < len(periods) <= min(_MOST_PERIODS, len(cells) // 2)


def _weighted(amounts: Column, rates: Column) -> Iterator[Figure]:
    rows = sorted(amounts.numbers.keys() & rates.numbers.keys())
    weights, values = (figures_of(column.cells[row] for row in rows) for column in (amounts, rates))
    if not rows or len(weights) != len(values):
        return
    products = [figures.product(value, weight) for value, weight in zip(values, weights, strict=True)]
    if (total := figures.total(products, None)) and (whole := figures.total(weights, None)):
        if values[0].unit == PERCENT or (not values[0].unit and not RATES.isdisjoint(rates.terms)):
            yield replace(figures.scaled(total, 1, 100), unit=whole.unit)
        elif kind_of(amounts.series) != "money":
            yield total
        yield from filter(None, [figures.quotient(total, whole, total.unit, is_like=False)])
