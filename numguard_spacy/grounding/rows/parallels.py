"""Numbers in like places have one formula: down a table's column, or in each item of a list.

So the others explain a number that no word does, and tell against one that is of another column.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations
from math import log2
from typing import NamedTuple

from numguard_spacy.facts import FactSet
from numguard_spacy.facts.series import LABEL
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import PERCENT, Figure, Join
from numguard_spacy.grounding.matching import Interval, interval, states_unit
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.rows.ledger import (
    Ledger,
    facts_of,
    in_percent,
    is_in_time,
    subjects,
    supported,
    time_of,
)
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.verdict import Expected, Verdict

Record = dict[object, Figure]  # by what the figures of all the members have in common
Formula = Callable[[Record], Figure | None]

_LEAST_BITS = 4.0  # by which the numbers that agree must outweigh the formulas tried
_MOST_MEMBERS, _MOST_FIELDS, _MOST_LOOSE = 40, 12, 4


class Member(NamedTuple):
    verdict: Verdict
    claim: Claim
    stated: Interval
    record: Record

    def states(self, figure: Figure | None) -> bool:
        quantity = self.claim.quantity
        if figure is None or not states_unit(self.stated.unit, self.claim.kind, figure.unit):
            return False
        has_sign = not (quantity.signed and figure.is_change) or quantity.value * figure.value >= 0
        return has_sign and self.stated.states(figure)


def with_parallels(verdicts: list[Verdict], ledger: Ledger, facts: FactSet) -> list[Verdict]:
    """The verdicts, mended where the numbers in like places say otherwise."""
    found = {each.claim.start: each for each in verdicts}
    slots: dict[object, list[int]] = {}
    for verdict in verdicts:
        for slot in _slots(verdict.parsed) if verdict.parsed else ():
            slots.setdefault(slot, []).append(verdict.claim.start)
    worked: dict[int, Record] = {}  # the figures that each row or item has worked out so far
    for slot, starts in slots.items():
        own = [found[start] for start in starts[:_MOST_MEMBERS]]
        if len(own) > 1 and not _are_alike(own) and any(map(_is_open, own)):
            found.update((each.claim.start, each) for each in _opinions(_members(own, ledger, facts, worked)))
        for verdict in map(found.__getitem__, starts):
            if (figure := verdict.figure) and figure.working:
                worked.setdefault(verdict.sentence.block, {})[slot] = in_percent(figure)
    return list(found.values())


def _slots(claim: Claim) -> list[object]:
    sentence, word = claim.sentence, claim.before[0].text.lower() if claim.before else ""
    if claim.quantity.implied or claim.is_base:
        return []
    if sentence.table:
        lines = ("column", sentence.column), ("row", sentence.row)
        return [(sentence.table, line, claim.kind, claim.tie, claim.motion == "change") for line in lines]
    return [(sentence.section, claim.kind, claim.motion, word)]


def _is_open(verdict: Verdict) -> bool:
    return bool(verdict.problem or (verdict.parsed and has_no_words(verdict.parsed)))


def _are_alike(verdicts: list[Verdict]) -> bool:
    """Whether all are one change, or stored figures of one measure, of one period or each of its own."""
    changes = set(map(_as_a_change, verdicts))
    if len(changes) == 1 and None not in changes:
        return True
    found = [each.figure for each in verdicts if each.figure and not each.figure.working]
    series = [figure.entries[0].series for figure in found]
    return (
        len(found) == len(verdicts)
        and len({(each.facets.get(LABEL), each.roles) for each in series}) == 1
        and len({figure.period for figure in found}) in (1, len(found))
    )


def _as_a_change(verdict: Verdict) -> object:
    """The columns and periods that a change is worked out from, unless it is written with the other sign."""
    figure, claim = verdict.figure, verdict.parsed
    if not (claim and figure and figure.working and figure.is_change and len(figure.entries) == 2):
        return None
    if claim.quantity.signed and claim.quantity.value * figure.value < 0:
        return None
    return figure.unit, *(
        (e.series.table, e.series.measure, e.series.roles, e.period) for e in figure.entries
    )


def _members(
    verdicts: list[Verdict], ledger: Ledger, facts: FactSet, worked: dict[int, Record]
) -> list[Member]:
    """Those that a name or a time tells from the others, each with the figures that this picks out."""
    claims = [each.parsed for each in verdicts if each.parsed]
    names, times = list(map(subjects, claims)), list(map(time_of, claims))
    shared = set.intersection(*({mention.meaning for mention in own} for own in names))
    is_timed = len({when.meaning for when in times if when}) > 1
    picked = {
        at: ledger.named(own, when if is_timed else None)
        for at, (own, when) in enumerate(zip(names, times, strict=True))
        if (is_timed and when) or any(mention.meaning not in shared for mention in own)
    }
    picked = {at: own for at, own in picked.items() if own}
    having = [{name for each in own for name in each.entries[0].series.names} for own in picked.values()]
    common = set.intersection(*having) if having else set()
    loose = ledger.loose if len(ledger.loose) <= _MOST_LOOSE else []
    members = []
    for at, own in picked.items():
        groups: dict[object, list[Figure]] = {}
        for figure in own:
            series = figure.entries[0].series
            column = series.facets.get(LABEL), series.names & common, series.roles, figure.unit
            for period in {None, None if is_timed else figure.period}:
                groups.setdefault((column, period), []).append(figure)
        record = {key: pooled for key, group in groups.items() if (pooled := _pooled(group))}
        record |= worked.get(claims[at].sentence.block, {}) | {each: each for each in loose}
        members.append(Member(verdicts[at], claims[at], interval(claims[at].quantity, facts), record))
    return members


def _pooled(group: list[Figure]) -> Figure | None:
    if len(group) == 1:
        return group[0]
    return figures.total(group, None) if is_additive(group[0].entries[0].series) else None


def _opinions(members: list[Member]) -> Iterator[Verdict]:
    may_be_odd = len(members) > 2 and any(has_no_words(each.claim) for each in members)
    is_open = may_be_odd or any(each.verdict.problem for each in members)
    if len(members) < 2 or not is_open or not (fit := _fit(members)):
        return
    odd = [member for member, figure in zip(members, fit, strict=True) if not member.states(figure)]
    is_backed = any(not each.verdict.problem for each in members if each not in odd)
    for member, figure in zip(members, fit, strict=True):
        first = member.verdict
        if figure and member not in odd:
            is_then = figure.is_change or is_in_time(figure.entries, member.claim)
            is_told = first.outcome == "contradicted" and not figure.working  # the words name another cell
            if first.problem in ("value", "place", "words") and is_then and not is_told:
                yield supported(first, figure)
        elif figure and len(odd) == 1 < len(members) - 1 and is_backed and has_no_words(member.claim):
            yield _contradicted(member, figure)


def _fit(members: list[Member]) -> list[Figure | None] | None:
    """The figures of the formula that most members state, unless that may well be chance."""
    best: list[Figure | None] | None = None
    most, spare = 0.0, (len(members) + 1) // 4
    for tried, formula in enumerate(_formulas(members), 1):
        found, misses = [], 0
        for member in members:
            found.append(formula(member.record))
            if (misses := misses + (not member.states(found[-1]))) > spare:
                break
        else:
            pairs = zip(members, found, strict=True)
            bits = {each.claim.quantity.value: each.stated.bits for each, one in pairs if each.states(one)}
            lead = sum(bits.values()) - log2(tried)
            if lead > max(most, _LEAST_BITS):
                best, most = found, lead
                if not misses:
                    break
    return best


def _formulas(members: list[Member]) -> Iterator[Formula]:
    """One field, and then two. The fields of the figures that the members already have come first."""
    used = {entry for each in members if each.verdict.figure for entry in each.verdict.figure.entries}
    columns: dict[object, object] = {}
    for key in dict.fromkeys(key for each in members[:2] for key in each.record):
        cells = [each.record.get(key) for each in members]
        if 2 * cells.count(None) < len(cells):
            columns.setdefault(tuple(cell and cell.value for cell in cells), key)
    keys = sorted(
        columns.values(),
        key=lambda key: -sum(key in each.record and each.record[key].entries[0] in used for each in members),
    )[:_MOST_FIELDS]
    yield from (partial(_field, key) for key in keys)
    for one, two in permutations(keys, 2):
        yield from (partial(_joined, join, one, two) for join in joins(members[0].claim.kind))


def _field(key: object, record: Record) -> Figure | None:
    return record.get(key)


def _joined(join: Join, one: object, two: object, record: Record) -> Figure | None:
    return join(record[one], record[two]) if one in record and two in record else None


def _share_of_both(one: Figure, two: Figure) -> Figure | None:
    return (both := figures.both(one, two)) and figures.share(one, both)


def _ratio(one: Figure, two: Figure) -> Figure | None:
    return figures.quotient(one, two, None, is_like=False)


def _product(one: Figure, two: Figure) -> Figure | None:
    return figures.portion(one, two) if two.unit == PERCENT else replace(figures.product(one, two), unit=None)


_AMOUNTS: tuple[Join, ...] = (figures.difference, _ratio, _product, figures.both, figures.rate)
_JOINS: dict[str, tuple[Join, ...]] = {
    "percent": (figures.share, figures.growth, _share_of_both),
    "points": (figures.difference,),
    "multiple": (figures.multiple,),
}


def joins(kind: str) -> tuple[Join, ...]:
    """The ways to work a kind of number out from two figures."""
    return _JOINS.get(kind, _AMOUNTS)


def has_no_words(claim: Claim) -> bool:
    """Whether only its place says what it measures."""
    if claim.sentence.table:
        return not any(token.stem for token in (*claim.before, *claim.after))
    return not any(each.position in OWN and not each.mention.is_subject for each in claim.attached) and all(
        token.terms or not token.is_noun for token in (*claim.before, *claim.after)
    )


def _contradicted(member: Member, figure: Figure) -> Verdict:
    first, expected = member.verdict, Expected(figure.value, figure.unit, facts_of(figure), figure.formula)
    if member.stated.states(figure):
        return replace(
            first, status="misattributed", facts=expected.facts, problem="direction", expected=expected
        )
    if first.problem:
        return replace(first, expected=expected) if first.problem in ("value", "place") else first
    if first.formula:
        return Verdict(first.claim, first.sentence, "ungrounded", problem="value", expected=expected)
    return replace(first, status="misattributed", problem="place", expected=expected)
