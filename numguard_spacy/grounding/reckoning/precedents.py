"""A formula that the draft has used once is likely used again: for another row or period, or for all rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations, product
from math import isclose

from numguard_spacy.facts.series import Entry
from numguard_spacy.grounding.figures import Figure, Join, difference, share
from numguard_spacy.grounding.reckoning.operands import Stated
from numguard_spacy.grounding.rows.ledger import (
    Ledger,
    column_of,
    halves,
    is_of_others,
    row_of,
    subjects,
    sum_of,
)
from numguard_spacy.grounding.rows.parallels import joins
from numguard_spacy.grounding.syntax.claim import Claim

_MOST_PRECEDENTS = 2
_MOST_ALIKE = 3  # rows that some names may leave, and each still be tried


def by_precedent(claim: Claim, stated: Stated, ledger: Ledger) -> Iterator[Figure]:
    """What the formulas of the like numbers around a claim give for its own rows."""
    yield from _of_the_same_rows(claim, stated, ledger)
    like = [each for spot, each in stated if spot.kind == claim.kind and each.working]
    cells = {spot.claim: each for spot, each in stated}
    parts = [
        (cells[each.previous], cells[each])
        for each in cells
        if each.tie == "out of" and each.previous in cells
    ]
    # "11 of 20" asks for a share, or for what is missing.
    like += filter(None, (share(a, b) if claim.kind == "percent" else difference(b, a) for a, b in parts))
    units = {formula: each.unit for each in like for formula in _formulas(each, claim.kind)}
    for (join, *columns), unit in islice(units.items(), _MOST_PRECEDENTS):
        ones, twos = (_picked(claim, ledger.column(each)) for each in columns)
        found = (join(ones[key], twos[key]) for key in ones if key in twos)
        yield from (replace(each, unit=each.unit or unit) for each in found if each)


def _of_the_same_rows(claim: Claim, stated: Stated, ledger: Ledger) -> Iterator[Figure]:
    """In "costs $70 more and arrives two days sooner", both gaps are between the same two rows."""
    gaps = (halves(each) for spot, each in stated if spot.line.sentence is claim.sentence and each.is_change)
    for ends in islice(gaps, claim.motion == "change" and claim.kind not in ("percent", "bare")):
        rows = [{column_of(c.entries[0].series): c for c in ledger.beside(end.entries[0])} for end in ends]
        for key in rows[0] if len(rows) == 2 and all(not end.working for end in ends) else ():
            if key in rows[1] and rows[0][key].unit:
                yield from filter(None, [difference(rows[0][key], rows[1][key])])


def _formulas(figure: Figure, kind: str) -> Iterator[tuple[Join, object, object]]:
    """The ways to work it out from two columns."""
    sums = {column_of(each.entries[0].series): each for each in halves(figure)}
    for join, (one, two) in product(joins(kind), permutations(sums, 2)):
        if (found := join(sums[one], sums[two])) and isclose(found.value, figure.value):
            yield join, one, two


def _picked(claim: Claim, column: list[Entry]) -> dict[object, Figure]:
    """The sum for each period of the cells that the words leave, and each alone if they name a few."""
    groups: dict[object, list[Entry]] = {}
    for entry in (each for each in column if not is_of_others([each], claim)):
        groups.setdefault(entry.period, []).append(entry)
    for entries in list(groups.values()) if subjects(claim, are_firm=False) else ():
        groups |= {row_of(each): [each] for each in entries if 1 < len(entries) <= _MOST_ALIKE}
    return {key: each for key, entries in groups.items() if (each := sum_of(entries))}
