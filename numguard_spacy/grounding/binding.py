"""Ties each number in a sentence to its subject, measure and period, and gives it its role."""

from functools import lru_cache

from numguard_spacy.grounding import phrases
from numguard_spacy.grounding.bonds import ALIGNED, ATTACHED, INHERITED, LATER, OWN, Bonds, bond
from numguard_spacy.grounding import bonds as algebra
from numguard_spacy.grounding.claims import Claim, Group, Row
from numguard_spacy.grounding.mentions import CACHE_SIZE, Mention
from numguard_spacy.grounding.phrases import Gap, Phrase

Lists = dict[frozenset[str], tuple[Mention, ...]]  # by facet: its values in the order that the text gave them

_NO_WORDS = Phrase()
_ELLIPTICAL = frozenset({"with", "by", "light", "key", "since", "on", "subject", "period", "span", "at", "loosely", "from"})


class Binder:
    """Binds rows. It remembers what it has worked out, since reports repeat their turns of phrase."""

    def __init__(self) -> None:
        self.lead = lru_cache(CACHE_SIZE)(phrases.read_lead)
        self.trail = lru_cache(CACHE_SIZE)(phrases.read_trail)
        self._gap = lru_cache(CACHE_SIZE)(phrases.read_gap)
        self.merge = lru_cache(CACHE_SIZE)(algebra.merge)
        self._step = lru_cache(CACHE_SIZE)(self._bind_group)

    def bind(self, row: Row, lists: Lists, outer: Bonds = (), host: Claim | None = None) -> list[Claim]:
        """The claims of a row, bound by the sentence alone. `outer` and `host` are those of a bracket."""
        groups = row.groups
        gaps = [Gap(_NO_WORDS, "clause", self.lead(row.gaps[0], not outer))]
        gaps += map(self._gap, row.gaps[1:-1])
        gaps.append(Gap(self.trail(row.gaps[-1]), "clause", _NO_WORDS))
        claims: list[Claim] = []
        inherited, previous, main = outer, host, host
        shared: dict[int, tuple[Bonds, Bonds]] = {}
        for i, group in enumerate(groups):
            before, trail = gaps[i], gaps[i + 1].trail
            lead = before.lead
            if gaps[i + 1].is_bare and i not in shared:
                shared.update(_share_over_list(groups, gaps, i, lists))
            claim = group.claims[0] if group.claims else Claim(None)  # type: ignore[arg-type]
            _give_role(claim, before, gaps[i + 1], previous)
            if len(group.claims) > 1 and claim.direction and claim.direction.kind == "gap":  # "a 4-3 win"
                claim.change = claim.direction = None
            aligned, common = shared.get(i, ((), ()))
            claim.bonds, inherited = self._step(
                before, trail, inherited, aligned, common, claim.is_base, claim.change or claim.direction, not group.claims
            )
            if claim.is_base:
                if gaps[i + 1].joint == "to" and groups[i + 1].claims:
                    main = groups[i + 1].claims[0]
                _compare(claim, main, lead)
            elif group.claims and claim.change != "sure":
                main = claim
            if claim.quantity and (group.claims[-1].relation == "dash" and not claim.quantity.unit and trail.edge != "label" and (outer or "label" not in trail.cues | lead.kinds)):
                claim.bonds = algebra.held(claim.bonds, "weak", "label")
            for member in group.claims[1:]:
                _follow(member, claim)
            if claim.change and not claim.others:
                claim.others = gaps[0].lead.others if i and "comma" in gaps[0].lead.all_cues else ()
            claims += group.claims
            if group.aside:
                _note_lists(lists, (*lead.listed, *(trail.others if i + 1 < len(groups) else trail.listed)))
                if claim.is_base and main:
                    _note_lists(lists, tuple(each.mention for each in (*inherited, *claim.bonds) if each.hold == "firm" and each.mention.kind == "subject"))
                claims += self._bind_aside(group, claim, lists)
            previous = claim
        if len(groups) > 1:
            self._look_ahead(groups, gaps)
        return claims

    def _bind_group(
        self,
        before: Gap,
        trail: Phrase,
        inherited: Bonds,
        aligned: Bonds,
        common: Bonds,
        is_base: bool,
        moves: object,
        is_bracket: bool,
    ) -> tuple[Bonds, Bonds]:
        """The bonds of a group, and those that the next one inherits."""
        lead = before.lead
        trailing = trail.bonds
        if moves and not is_base:  # "up 12% on August" is not August's figure
            trailing = tuple(each._replace(hold="weak") if each.mention in trail.since and (moves == "sure" or each.mention.kind == "period") else each for each in trailing)
        if is_bracket:  # "placebo (n = 114) and the rest": a bracket belongs to what it follows
            trailing = algebra.held(trailing, "weak", "label")
            trailing = algebra.demoted(trailing, OWN - 1)
            trailing = tuple(set(algebra.merge(lead.bonds, trailing)).intersection(trailing))
        if not (is_base or moves or (lead.is_plain and (trail.is_plain or before.joint != "clause"))):
            inherited = algebra.held(inherited, "weak", "label")
        if before.joint == "clause":
            inherited = tuple(each._replace(hold="weak") if each.strength == INHERITED and each.mention.kind == "subject" else each for each in inherited)
        leading = lead.bonds
        if before.joint == "clause" and ("sweeping" in lead.all_cues | trail.cues or ("range" in lead.cues and "label" in lead.kinds)):
            inherited = algebra.held(inherited, "weak", "subject")
        if before.is_shared and trail.edge == "label":
            leading = algebra.held(leading, "weak", "label")
        if is_base:
            own = algebra.merge(aligned, algebra.ranked(lead.base_bonds + trailing))
            frame = algebra.merge(lead.bonds, inherited)
            passed = algebra.demoted(frame, INHERITED)
            return algebra.merge(own, for_base(own, frame if lead.base == "from" else passed)), passed
        own = algebra.merge(aligned, algebra.merge(algebra.ranked(leading + trailing), common))
        if "label" in lead.kinds or "total" in lead.cues or "total" in trail.cues:
            inherited = tuple(each._replace(hold="soft") if each.strength < INHERITED + 1 and each.hold == "firm" and each.mention.kind == "subject" else each for each in inherited)
        bonds = algebra.merge(own, inherited)
        if "subject" in trail.kinds or "pronoun" in lead.cues:  # "he scored 20 for the hosts" is still his
            named = {key for each in own if each.mention.kind == "subject" for key in each.mention.keys}
            stays = algebra.merge(leading, inherited)
            bonds = algebra.ranked([*bonds, *(bond(each.mention, OWN, "weak") for each in stays if each not in bonds and each.mention.kind == "subject" and named.isdisjoint(each.mention.keys))])
        # What opened the clause frames the rest of it more surely than what trailed a number.
        opening = {each.mention for each in lead.bonds}
        passed = tuple(
            each if each.strength <= INHERITED + 1 else each._replace(strength=INHERITED + (each.mention in opening))
            for each in bonds
            if each.strength != LATER and not (moves and each.mention in trail.since)
        )
        return bonds, algebra.ranked(passed)

    def _bind_aside(self, group: Group, host: Claim, lists: Lists) -> list[Claim]:
        assert group.aside
        outer = host.bonds
        if group.claims:
            outer = tuple(each for each in outer if not each.mention.is_statistic)
        opener = group.aside.groups[0].claims
        if opener and opener[0].is_size and not (group.claims and group.is_close):
            outer = algebra.held(outer, "weak", "label")
        if not group.claims and host.is_base and len(group.aside.groups) > 1:
            outer = algebra.held(outer, "weak", "subject")
        claims = self.bind(group.aside, lists, algebra.demoted(outer, OWN - 2), host)
        first = claims[0]
        opening = self.lead(group.aside.gaps[0], False)
        if not group.claims:
            first.others += host.others
            first.cues |= host.cues
            first.is_plain &= host.is_plain
            if not first.direction and host.direction:
                first.direction, first.change = host.direction, first.change or "maybe"
        elif group.is_close and not first.is_base and not first.partner and not opening.direction:
            names = [mention for mention in opening.listed if not mention.is_statistic]
            if not names and "label" not in self.trail(group.aside.gaps[1][:1]).kinds:
                first.partner, first.relation = group.claims[0], "aside"
        return claims

    def _look_ahead(self, groups: list[Group], gaps: list[Gap]) -> None:
        """What trails a later number may hold for earlier ones: "30 on one arm and 19 on the other had a rash"."""
        later: Bonds = ()
        for i in reversed(range(len(groups))):
            claims = groups[i].claims
            if later:
                for claim in claims:
                    claim.bonds = self.merge(claim.bonds, later)
            if gaps[i].joint == "clause":
                later = ()
            elif claims and gaps[i + 1].trail.bonds:
                later = _for_earlier(gaps[i + 1].trail, claims[0].is_base or bool(claims[0].change))
                if claims[0].is_base and groups[i - 1].claims and groups[i - 1].claims[0].change:
                    later = ()


def _for_earlier(trail: Phrase, compares: bool) -> Bonds:
    kept = (each for each in trail.bonds if not compares or each.mention.kind == "label")
    return tuple(bond(each.mention, LATER, "weak") for each in kept)


def for_base(own: Bonds, frame: Bonds) -> Bonds:
    """What the base of a comparison takes from its frame. It differs in one facet: the one it names, or any."""
    kinds = {each.mention.kind for each in own if each.hold != "weak" and not each.mention.is_noun}
    if "subject" not in kinds:
        frame = algebra.without(frame, "period")
    return algebra.held(frame, "soft" if kinds else "weak", "subject")


def _give_role(claim: Claim, before: Gap, after: Gap, previous: Claim | None) -> None:
    """Decide whether a number is a level, a change or the base of a comparison."""
    lead, trail = before.lead, after.trail
    claim.cues = lead.cues | trail.cues
    claim.is_plain = lead.is_plain and trail.is_plain
    claim.ends_plainly = trail.is_plain
    claim.negative = lead.negative or (trail.negative if trail.edge in ("negative", "label") else None)
    claim.whole = trail.whole or lead.whole
    claim.others = lead.others + trail.others
    moved = previous is not None and bool(previous.direction or previous.change)
    echoes = previous is not None and before.joint == "list" and lead.cues <= _ELLIPTICAL
    if trail.marks_change:
        claim.direction = trail.direction
        claim.change = "maybe" if claim.quantity and not claim.quantity.unit and "versus" not in trail.cues and after.joint != "versus" and trail.direction.kind != "gap" else "sure"
    elif lead.base:
        claim.is_base = lead.base == "versus" or (previous is not None and "to" in previous.cues) or bool(lead.direction or moved or after.joint == "to") or (previous is not None and before.joint == "list")
        claim.direction = lead.direction
    elif lead.marks_change:
        is_count = trail.edge == "label" and lead.edge != "by" and claim.quantity and not claim.quantity.unit
        claim.change, claim.direction = "maybe" if is_count else "sure", lead.direction
    elif lead.edge == "to" and (lead.direction or moved):
        claim.direction = lead.direction or (previous.direction if previous else None)
        claim.cues |= {"arrives"}
    elif "remark" in trail.cues or (lead.direction and lead.direction.kind in ("same", "steady")):
        claim.direction = trail.direction or lead.direction
        claim.cues |= {"arrives"}
    elif (lead.direction and not (trail.edge == "label" and claim.quantity and not claim.quantity.unit)) or lead.edge == "by" or any(mention.kind == "period" for mention in claim.others):
        claim.change, claim.direction = "maybe", lead.direction
    elif previous and echoes and previous.is_base and "subject" not in lead.kinds and _alike(claim, previous):
        claim.is_base = True
    elif previous and previous.change and "label" not in lead.kinds and (trail.edge != "label" or echoes and previous.change == "sure"):
        claim.change = "maybe"
        if echoes or not lead.cues:
            claim.direction, claim.others = previous.direction, claim.others or previous.others
            previous.others = previous.others or claim.others + trail.since
    elif claim.quantity and (claim.quantity.signed or claim.quantity.form == "multiple"):
        claim.change = "maybe"
    if claim.quantity and claim.quantity.is_p_value:
        claim.change = claim.direction = None
    if claim.change or claim.direction:
        claim.others += lead.since + trail.since


def _alike(claim: Claim, other: Claim) -> bool:
    if not (claim.quantity and other.quantity):
        return False
    one, two = claim.quantity.unit, other.quantity.unit
    return (one and one.kind) == (two and two.kind) or (one is None and two is not None and two.kind not in ("percent", "money"))


def _compare(base: Claim, main: Claim | None, lead: Phrase) -> None:
    if main and main.quantity and base.quantity and main.change != "sure":
        base.partner, base.relation = main, lead.base or "versus"
        main.base = main.base or base


def _follow(member: Claim, first: Claim) -> None:
    """A later member of a group takes the first one's place in the sentence."""
    own = member.quantity, member.partner, member.relation
    vars(member).update(vars(first))
    member.quantity, member.partner, member.relation = own
    member.base = None
    if member.relation == "plus-minus":
        member.bonds = tuple(each for each in first.bonds if not each.mention.is_statistic)
    if member.relation in ("plus-minus", "out of"):
        member.change = member.direction = None


def _share_over_list(groups: list[Group], gaps: list[Gap], first: int, lists: Lists) -> dict[int, tuple[Bonds, Bonds]]:
    """For each member of a list of numbers: the mentions aligned with it, and those common to all."""
    last = first
    while gaps[last + 1].is_bare and gaps[last + 1].joint in ("list", "versus"):
        one, two = groups[last].claims, groups[last + 1].claims
        if not (one and two and (_alike(one[0], two[0]) or _alike(two[0], one[0]))):
            break
        last += 1
    if last == first:
        return {}
    lead, trail, size = gaps[first].lead, gaps[last + 1].trail, last - first + 1
    is_contrast = gaps[last].joint == "versus"
    named = _note_lists({}, trail.listed) if "respectively" in trail.all_cues else {}
    for source in (_note_lists({}, _bound(trail)), _note_lists({}, _bound(lead)), _note_lists({}, lead.listed)):
        named = source | named
    fitting = [mentions for mentions in named.values() if len(mentions) == size]
    order = min(fitting, key=lambda mentions: mentions[0].kind == "label", default=None)
    if not order and (is_contrast or "respectively" in trail.all_cues | gaps[last + 1].lead.all_cues):
        taken = {mention.keys for mention in (*_bound(lead), *_bound(trail)) if mention.kind != "label"}
        recalled = (mentions for keys, mentions in reversed(lists.items()) if keys not in taken and not (is_contrast and mentions[0].kind == "label"))
        order = next((mentions for mentions in recalled if len(mentions) == size), None)
        if is_contrast and taken:
            order = None
    if order:
        lists[order[0].keys] = order
    common = tuple(each for each in trail.bonds if not is_contrast or each.mention.kind == "label")
    return {
        first + i: ((bond(_as_whole(order[i]), ALIGNED),) if order else (), algebra.demoted(common, OWN - 1))
        for i in range(size)
    }


def _as_whole(mention: Mention) -> Mention:
    return mention


def _bound(phrase: Phrase) -> tuple[Mention, ...]:
    near = {each.mention for each in phrase.bonds if each.strength >= OWN}
    return tuple(mention for mention in phrase.listed if mention in near or mention in phrase.others)


def _note_lists(lists: Lists, mentions: tuple[Mention, ...], replace: bool = False) -> Lists:
    """Record each facet of which several values are named."""
    by_facet: dict[frozenset[str], list[Mention]] = {}
    for mention in mentions:
        same = by_facet.setdefault(mention.keys, [])
        if not mention.is_word and not mention.is_statistic and all(mention.exact.isdisjoint(other.exact) for other in same):
            same.append(mention)
    for keys, named in by_facet.items():
        if len(named) > 1:
            lists.pop(keys, None)
            lists[keys] = tuple(named)
    return lists
