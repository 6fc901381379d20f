"""Binds the numbers of one sentence by that sentence alone."""

from dataclasses import replace
from itertools import accumulate

from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import (
    INHERITED,
    LATER,
    OWN,
    SHARED,
    Bond,
    Bonds,
    bond,
    demoted,
    loosened,
    merge,
)
from numguard_spacy.grounding.binding.gaps import Gap, closing_gap, continuing, inner_gap, opening_gap
from numguard_spacy.grounding.binding.inheritance import as_base, as_level
from numguard_spacy.grounding.binding.lists import Lists, note, share_out
from numguard_spacy.grounding.binding.roles import are_alike, with_role
from numguard_spacy.grounding.binding.rows import Group, Row, Shape
from numguard_spacy.grounding.memo import memo

_BRACKET = Shape(form="bracket")
_NOT_LISTED: tuple[Bonds, Bonds] = ((), ())


class Binder:
    def __init__(self, has_periods: bool) -> None:
        self._has_periods = has_periods
        self.opening = memo(opening_gap)
        self.merge = memo(merge)
        self._closing, self._inner = memo(closing_gap), memo(inner_gap)
        self._as_level, self._as_base = memo(as_level), memo(as_base)

    def bind(self, row: Row, lists: Lists, outer: Bonds = (), host: Binding | None = None) -> list[Binding]:
        """A binding for each number, in order. A bracket's row stands beside `outer` and `host`."""
        groups = row.groups
        inner = map(self._inner, row.gaps[1:-1])
        gaps = [*accumulate(inner, continuing, initial=self.opening(row.gaps[0], not host))]
        gaps.append(self._closing(row.gaps[-1]))
        firsts = self._roles(groups, gaps, host)
        found: list[list[Binding]] = []
        inherited = outer
        listed: dict[int, tuple[Bonds, Bonds]] = {}
        for i, (group, first) in enumerate(zip(groups, firsts, strict=True)):
            before, trail = gaps[i], gaps[i + 1].trail
            if gaps[i + 1].is_bare and i not in listed:
                listed |= share_out(groups, gaps, i, lists)
            aligned, common = listed.get(i, _NOT_LISTED)
            if first.is_base:
                first.bonds, inherited, first.differs = self._as_base(
                    before.lead, trail, inherited, aligned, self._has_periods
                )
            else:
                moves = first.change or ("result" if first.direction else None)
                first.bonds, inherited = self._as_level(
                    before, trail, inherited, aligned, common, moves, not group.shapes
                )
            first.bonds = _for_role(first, before, firsts[i - 1] if i else None, is_aside=bool(host))
            found.append(members := _members(group, first))
            if group.aside:
                note(lists, (*before.lead.listed, *(trail.others if i + 1 < len(groups) else trail.listed)))
                sides = (*inherited, *first.bonds) if first.is_base else ()
                note(lists, (m for m, _, hold in sides if hold == "firm" and m.kind == "subject"))
                members += self._bind_aside(group, group.aside, first, lists)
                if first.is_base and i and len(members) == 1 and not group.shapes:
                    _compare(members[0], first, found[i - 1][0])
        self._look_ahead(groups, gaps, found)
        return [binding for members in found for binding in members]

    def _roles(self, groups: tuple[Group, ...], gaps: list[Gap], host: Binding | None) -> list[Binding]:
        """The first binding of each group, with its role and, for a base, its partner."""
        firsts: list[Binding] = []
        for i, group in enumerate(groups):
            first = with_role(
                group.shapes[0] if group.shapes else _BRACKET, gaps[i], gaps[i + 1], firsts[-1] if i else host
            )
            first.is_paired = len(group.shapes) > 1 and group.shapes[1].link == "dash"
            if first.is_paired and first.direction and first.direction.kind == "gap":  # "a 4-3 lead"
                first.change = first.direction = None
            if first.change and not first.others and "comma" in gaps[0].lead.all_cues:
                first.others = gaps[0].lead.others  # "Compared with August, …" holds throughout
            if host and i and gaps[i].is_bare and _is_its_share(first, firsts[-1]):
                first.partner, first.relation, first.cues = firsts[-1], "aside", first.cues | {"share"}
            firsts.append(first)
        main = host
        for i, first in enumerate(firsts):
            if first.is_base:
                first.relation = first.relation or gaps[i].lead.base or "versus"
            if first.is_base and gaps[i + 1].joint == "to":
                main = firsts[i + 1]
            if first.is_base and main and _BRACKET not in (main.shape, first.shape) and main.change != "sure":
                first.partner, main.base = main, main.base or first
            elif not first.is_base and first.shape is not _BRACKET and first.change != "sure":
                main = main if gaps[i].restates and main else first
        return firsts

    def _bind_aside(self, group: Group, aside: Row, host: Binding, lists: Lists) -> list[Binding]:
        outer = host.bonds
        if group.shapes:  # the bracket after a mean holds some other statistic
            outer = tuple(each for each in outer if not each.mention.is_statistic)
        if any(shape.is_size for shape in aside.groups[0].shapes) and not group.is_close:
            outer = loosened(outer, "label")  # "South (n = 114)" counts the subject, whatever the measure
        if not group.shapes and host.is_base and len(aside.groups) > 1:
            outer = loosened(outer, "subject")  # "than in South (30 vs 19)" holds both sides
        opening = self.opening(aside.gaps[0], False).lead
        is_another = opening.edge == "equals" and not (opening.is_plain or opening.listed)
        outer = (
            loosened(outer, "subject", "soft") if is_another else outer
        )  # "(national: 5%)" may be the total
        first, *_ = bindings = self.bind(aside, lists, demoted(outer, SHARED), host)
        first.cues |= {"whole"} if is_another else set()
        says_more = opening.direction or is_another or not all(m.is_statistic for m in opening.listed)
        if not group.shapes:  # the bracket's number is its sentence's
            first.others += host.others
            first.cues |= host.cues
            first.is_plain &= host.is_plain
            if host.direction and not (first.direction or first.shape.is_p_value or first.shape.is_size):
                first.direction, first.change = host.direction, first.change or "maybe"
        elif group.is_close and not (first.is_base or first.partner or first.noun or says_more):
            first.partner, first.relation = host, "aside"
            first.cues |= host.cues & {"lacking"}
        return bindings

    def _look_ahead(self, groups: tuple[Group, ...], gaps: list[Gap], found: list[list[Binding]]) -> None:
        """What trails a later number may hold for earlier ones: "30 men and 19 women renewed"."""
        later: Bonds = ()
        for i in reversed(range(len(groups))):
            own = found[i][: len(groups[i].shapes)]
            for binding in own if later else ():
                # In "5 or 4% in 2025, 6 or 5% in 2026", the 6 has left 2025.
                is_dated = gaps[i + 1].is_bare and any(each.mention.kind == "period" for each in later)
                held = loosened(binding.bonds, _is_passed_on_period) if is_dated else binding.bonds
                binding.bonds = self.merge(held, later)
            if gaps[i].joint == "clause" or (own and own[0].is_base and found[i - 1][0].change):
                later = ()
            elif own and (trailing := gaps[i + 1].trail.bonds):
                compares = own[0].is_base or own[0].change
                kept = (m for m, _, _ in trailing if m.kind == "label" or not compares)
                later = tuple(Bond(m, INHERITED if m.kind == "period" else LATER, "weak") for m in kept)


def _is_passed_on_period(each: Bond) -> bool:
    return each.mention.kind == "period" and each.strength == INHERITED


def _for_role(first: Binding, before: Gap, previous: Binding | None, is_aside: bool) -> Bonds:
    """A group's bonds, amended for what it is."""
    bonds = first.bonds
    if first.is_base and previous and "when" in first.cues:  # "than a year ago, when it was 5"
        bonds = merge(tuple(bond(m, OWN) for m in previous.others if m.kind == "period"), bonds)
        first.differs |= {"period"}
    if "whole" in first.cues:  # a whole is not its part's subject's
        bonds = loosened(bonds, lambda each: each.mention.kind == "subject" and each.strength < OWN)
    if first.shape.form == "multiple":  # "twice last year's" is not last year's
        bonds = tuple(each for each in bonds if each.mention not in first.others)
    has_no_measure = is_aside or "label" not in first.cues | before.lead.named
    if first.is_paired and has_no_measure and not (first.shape.unit or first.noun):  # "North (12-4)"
        bonds = loosened(bonds, "label")
    return bonds


def _is_its_share(binding: Binding, count: Binding) -> bool:
    """Whether a bracket holds a count and its share: "(72 people; 34%)"."""
    is_count = count.shape.unit is None and not (count.shape.has_decimals or count.change or count.is_base)
    return is_count and binding.shape.is_percent and not (binding.is_base or binding.change)


def _compare(base: Binding, bracket: Binding, main: Binding) -> None:
    """Tie the two sides of "North (5) sold more than South (4)"."""
    if not (base.shape.is_size or main.change == "sure") and are_alike(base.shape, main.shape):
        base.is_base, base.change, base.differs = True, None, bracket.differs
        base.partner, base.relation, main.base = main, "versus", main.base or base
        if main.direction and main.direction.is_comparative:
            base.direction = base.direction or main.direction


def _members(group: Group, first: Binding) -> list[Binding]:
    """The bindings of a group, whose later members take the first one's place in the sentence."""
    members = [first] if group.shapes else []
    for shape in group.shapes[1:]:
        member = replace(first, shape=shape, partner=members[-1], relation=shape.link, base=None)
        if shape.link == "plus-minus":
            member.bonds = tuple(each for each in first.bonds if not each.mention.is_statistic)
        if shape.link in ("plus-minus", "out of"):
            member.change = member.direction = None
        members.append(member)
    return members
