"""The words between two numbers: which belong to the first, and which to the second."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from numguard_spacy.grounding.binding.bonds import are_rivals, loosened
from numguard_spacy.grounding.binding.phrases import (
    BREAKS,
    FILLERS,
    Phrase,
    list_joiners,
    read_lead,
    read_trail,
)
from numguard_spacy.grounding.mentions.cues import CUES, DIRECTIONS, UNKNOWN
from numguard_spacy.grounding.mentions.mention import TARGETS, Items, Mention

Joint = Literal["clause", "list", "versus", "to", "none"]

NO_WORDS = Phrase()
_LONGEST_BARE_GAP = 4  # items: "patients, and in"


@dataclass(slots=True, eq=False)
class Gap:
    trail: Phrase  # of the number before
    joint: Joint
    lead: Phrase  # of the number after
    is_shared: bool = False  # no joint parts them, so some words are in both
    is_bare: bool = False  # nothing but the joint and counted nouns: the two may be members of one list
    has_and: bool = False
    restates: bool = False  # "$5M, or 12 cents a share": the second number is an aside on the first


def opening_gap(items: Items, opens_sentence: bool) -> Gap:
    return Gap(NO_WORDS, "clause", read_lead(items, opens_sentence))


def closing_gap(items: Items) -> Gap:
    return Gap(read_trail(_sharpened(items, is_last=True)), "clause", NO_WORDS)


def inner_gap(items: Items) -> Gap:
    items = _sharpened(items, is_last=False)
    end, start, joint = _split(items, [item.kind for item in items])
    trail, lead = read_trail(items[:end]), read_lead(items[start:], is_opening=False)
    is_bare = len(items) <= _LONGEST_BARE_GAP and not any(
        item.is_firm and not item.is_noun if isinstance(item, Mention) else item.kind in DIRECTIONS
        for item in items
    )
    is_bare = (
        is_bare
        and lead.is_plain
        and (trail.is_plain or trail.edge in UNKNOWN)
        and "is" not in lead.cues
        and lead.base != "from"
    )
    return Gap(
        trail,
        "versus" if lead.base == "versus" else joint,
        lead,
        end > start,
        is_bare,
        any(item.kind == "and" for item in items),
        is_bare and any(one.kind == "comma" and two in CUES["or"] for one, two in pairwise(items)),
    )


def continuing(before: Gap, gap: Gap) -> Gap:
    """A gap whose names are further comparands, as in "exceeded North by 5 and South by 3"."""
    first, lead = before.lead, gap.lead
    if not (first.others and first.edge == lead.edge == "by" and gap.joint == "list") or lead.direction:
        return gap
    others = tuple(m for m in lead.listed if any(are_rivals(m, other) for other in first.others))
    if not others:
        return gap
    bonds = loosened(lead.bonds, lambda each: each.mention in others)
    lead = replace(lead, bonds=bonds, others=others, named=frozenset(), direction=first.direction)
    return replace(gap, lead=replace(lead, marks_change=first.marks_change))


def _sharpened(items: Items, is_last: bool) -> Items:
    """The words after a number, with "under budget" and "over the $5M plan" as "below" and "above"."""
    for i, item in enumerate(items[:_LONGEST_BARE_GAP]):
        if item.kind in ("over", "under") and all(
            each.kind in ("on", "light", "label") for each in items[:i]
        ):
            rest = [each for each in items[i + 1 :] if each.kind not in FILLERS and each.kind != "pronoun"]
            is_target = any(isinstance(each, Mention) and each.words & TARGETS for each in rest[:1])
            if is_target or not (rest or is_last):
                return (*items[: i - 1], *CUES["above" if item.kind == "over" else "below"], *items[i + 1 :])
    return items


def _split(items: Items, kinds: list[str]) -> tuple[int, int, Joint]:
    """Where the first number's words end and the second's start, at the strongest joint."""
    if "clause" in kinds:
        cut = kinds.index("clause")
        return cut, cut + 1, "clause"
    if (comma := _list_break(items, kinds)) is not None:
        return comma, comma + 1, "list"
    if "versus" in kinds:
        cut = kinds.index("versus")
        return cut, cut - (cut > 0 and kinds[cut - 1] in DIRECTIONS), "versus"
    if (preposition := _preposition(kinds)) is not None:
        cut = preposition - (preposition > 0 and kinds[preposition - 1] in ("up", "down"))
        while cut and kinds[cut - 1] in FILLERS:  # "together came to"
            cut -= 1
        return cut, cut, "to" if kinds[preposition] == "to" else "none"
    if "cause" in kinds:
        cut = kinds.index("cause")
        return cut, cut + 1, "clause"
    if kinds[-2:] == ["label", "of"] and kinds[0] in ("on", "with"):  # "$5M on sales of $40M"
        return 0, 0, "none"
    after_noun = next((i for i, kind in enumerate(kinds) if kind != "label"), len(kinds))
    return max(0, len(kinds) - 2) if kinds[-1:] == ["owns"] else len(kinds), after_noun, "none"


def _list_break(items: Items, kinds: list[str]) -> int | None:
    """The comma or conjunction that parts two numbers, preferring one that joins no list of names."""
    breaks = [i for i, kind in enumerate(kinds) if kind in BREAKS]
    if breaks and kinds[-1] == "comma" and "versus" in kinds and "subject" in kinds:
        breaks.pop()  # "than the other arm, 12"
    joiners = list_joiners(items) if breaks else ()
    free = [i for i in breaks if i not in joiners]
    if not free and (not breaks or "versus" in kinds):
        return None
    ands = [i for i in free or breaks if kinds[i] == "and"]
    after_commas = [i for i in ands if i and kinds[i - 1] == "comma"]
    return after_commas[0] if after_commas else ands[-1] if ands and free else (free or breaks)[0]


def _preposition(kinds: list[str]) -> int | None:
    """The "to" or "from" that governs the second number: "from 7,950", "from August's 7,950"."""
    last = next((i for i in reversed(range(len(kinds))) if kinds[i] not in FILLERS), None)
    if last is not None and kinds[last] in ("to", "from"):
        return last
    if kinds[-1:] not in (["owns"], ["of"]):
        return None
    owned = (
        i
        for i, kind in enumerate(kinds[:-2])
        if kind in ("from", "to") and kinds[i + 1] in ("period", "subject")
    )
    return next(owned, None)
