"""A number's bonds: those of its own words, and those that it inherits from the numbers before it."""

from numguard_spacy.grounding.binding.bonds import (
    ATTACHED,
    INHERITED,
    LATER,
    OPENING,
    OWN,
    SHARED,
    Bond,
    Bonds,
    are_rivals,
    bond,
    demoted,
    for_base,
    loosened,
    merge,
    named_kinds,
    ranked,
)
from numguard_spacy.grounding.binding.gaps import Gap
from numguard_spacy.grounding.binding.phrases import Phrase


def as_level(
    before: Gap,
    trail: Phrase,
    inherited: Bonds,
    aligned: Bonds,
    common: Bonds,
    moves: str | None,
    is_bracket: bool,
) -> tuple[Bonds, Bonds]:
    """The bonds of a number that is no base, and those that the next number inherits."""
    lead, leading, trailing = before.lead, merge(before.lead.base_bonds, before.lead.bonds), trail.bonds
    since = trail.since if moves else ()
    if since:  # "up 12% on August" is not August's figure
        trailing = loosened(
            trailing, lambda b: b.mention in since and (moves == "sure" or b.mention.kind == "period")
        )
    if is_bracket:  # "South (n = 114) and the rest": a bracket belongs to what it follows
        kept = merge(leading, trailing := demoted(loosened(trailing, "label"), SHARED))
        trailing = tuple(each for each in trailing if each in kept)
    if before.is_shared and trail.noun:
        leading = loosened(leading, "label")
    inherited = inherited and _still_holding(inherited, before, trail, bool(moves))
    if before.joint == "clause":  # "…; 5 and 7, respectively, went on to Stage B" has left the first
        later = [m for m, _, hold in trailing + common if hold != "weak" and m.kind == "subject"]
        inherited = tuple(each for each in inherited if not any(are_rivals(m, each.mention) for m in later))
    own = merge(aligned, merge(ranked(leading + trailing), common))
    bonds = merge(own, inherited)
    if "subject" in trail.named or "pronoun" in lead.cues:  # "she sold 20 for the branch" is still hers
        named = {key for each in own if each.mention.kind == "subject" for key in each.mention.keys}
        ousted = (
            m for m, _, _ in merge(leading, inherited) if m.kind == "subject" and named.isdisjoint(m.keys)
        )
        bound = {each.mention for each in bonds}
        bonds = ranked([*bonds, *(bond(mention, OWN, "weak") for mention in ousted if mention not in bound)])
    if before.restates:
        return bonds, ranked([*inherited, *loosened(demoted(own, INHERITED), "label")])
    opening = {each.mention for each in lead.bonds}
    passed = (
        Bond(mention, strength if strength <= OPENING else OPENING if mention in opening else INHERITED, hold)
        for mention, strength, hold in bonds
        if strength not in (LATER, ATTACHED if mention.kind == "period" else LATER)
        and mention not in since
        and (mention is not trail.whole or mention in opening or moves)
    )
    return bonds, ranked(passed)


def _still_holding(inherited: Bonds, before: Gap, trail: Phrase, moves: bool) -> Bonds:
    """What earlier numbers' words still say of a later one."""
    lead, is_new_clause = before.lead, before.joint == "clause"
    if not (moves or (lead.is_plain and (trail.is_plain or not is_new_clause))):
        inherited = loosened(inherited, "label")  # its own words may name another measure
    if "subject" in lead.named or is_new_clause:  # "1.3% in 2025, and bonds rose…" has left that period
        inherited = loosened(inherited, lambda b: b.mention.kind == "period" and b.strength == INHERITED)
    if is_new_clause:
        is_sweeping = "sweeping" in lead.all_cues | trail.cues or (
            "range" in lead.cues and "label" in lead.named
        )
        inherited = loosened(
            inherited,
            lambda b: (
                b.mention.kind == "subject"
                and (is_sweeping or (b.strength == INHERITED and "pronoun" not in lead.cues))
            ),
        )
    if "label" in lead.named or "total" in lead.cues | trail.cues:
        # "5 in North, and churn was 3%" may be the total.
        inherited = loosened(
            inherited, lambda b: b.mention.kind == "subject" and b.strength <= INHERITED, "soft"
        )
    return inherited


def as_base(
    lead: Phrase, trail: Phrase, inherited: Bonds, aligned: Bonds, has_periods: bool
) -> tuple[Bonds, Bonds, frozenset[str]]:
    """The bonds of a base, those that it passes on, and the kinds of facet in which it differs."""
    own = merge(aligned, ranked(lead.base_bonds + trail.bonds))
    differs = named_kinds(own) | ({"period"} if has_periods and lead.base == "from" else set())
    frame = merge(lead.bonds, inherited)
    passed = demoted(frame, OPENING)
    return merge(own, for_base(frame if lead.base == "from" else passed, differs)), passed, differs
