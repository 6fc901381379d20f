"""What the words on one side of a number say of it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from numguard_spacy.grounding.binding.bonds import (
    ATTACHED,
    LATER,
    OWN,
    SENTENCE,
    Bond,
    Bonds,
    bond,
    loosened,
    merge,
    ranked,
)
from numguard_spacy.grounding.mentions.cues import DIRECTIONS, UNKNOWN, Cue, kinds_of
from numguard_spacy.grounding.mentions.mention import VAGUE, Item, Items, Mention

BREAKS = frozenset({"comma", "and", "clause"})
FILLERS = frozenset({"light", "key", "loosely", "span", "total", "some", "sweeping", "arrow"})

_IN_A_LIST = FILLERS | {"with", "comma", "and", "on", "label", "from", "of"}
_LONGEST_LIST_GAP = 5  # items between two members of a list: "the first arm, and in the second"
_COMPARING = ("versus", "aside")
_SINCE = ("from", "since", "on")
_TURNING = frozenset({"clause", "highest", "lowest", "superlative", *_COMPARING})
_PAST_TENSES = ("ed", "rose", "fell", "grew", "slid", "shrank", "sank", "beat", "lost", "shed", "shot")
_MOST_CLAUSES = 8  # before one number; those further back than this say nothing of it


@dataclass(slots=True, eq=False)
class Phrase:
    """The words on one side of a number."""

    bonds: Bonds = ()
    base_bonds: Bonds = ()  # the mentions after "from" or "than", which are the base's alone
    others: tuple[Mention, ...] = ()  # what the number is compared with
    since: tuple[Mention, ...] = ()  # "on August": the base, if the number is a change
    listed: tuple[Mention, ...] = ()  # every firm mention, in order, comparands last
    named: frozenset[str] = frozenset()  # the kinds of those
    cues: frozenset[str] = frozenset()  # the kinds of item in the number's own clause
    all_cues: frozenset[str] = frozenset()
    direction: Cue | None = None
    negative: Cue | None = None
    edge: str = ""  # the kind of item next to the number
    noun: Mention | None = None  # the measure right after the number
    whole: Mention | None = None  # the measure after "of" or "per"
    base: Literal["from", "versus"] | None = None  # the number is the second term of a comparison
    marks_change: bool = False  # "rose by", "an increase of"; after a number, "increase" or "higher"
    remarks_on_change: bool = False  # "$1.2M, up on August"
    opens_with_name: bool = False  # one that no fact has
    is_plain: bool = True  # it has no unknown word, which might name a measure in other terms


def list_joiners(items: Items) -> set[int]:
    """The places of the items that stand between two mentions of one facet."""
    joiners: set[int] = set()
    last: dict[str, tuple[int, Mention]] = {}
    for i, item in enumerate(items):
        if isinstance(item, Mention):
            start, before = last.get(item.kind, (-1, None))
            is_near = before and before.keys & item.keys and i - start <= _LONGEST_LIST_GAP + 1
            if is_near and all(each.kind in _IN_A_LIST for each in items[start + 1 : i]):
                joiners.update(range(start + 1, i))
            last[item.kind] = i, item
    # A comma joins only if "and" closes the list, since "After North, South…" is none.
    closed = max((i for i in joiners if items[i].kind == "and"), default=-1)
    return {i for i in joiners if i <= closed}


def read_lead(items: Items, is_opening: bool = True) -> Phrase:
    """The words before a number. `is_opening` if they open its sentence."""
    kinds = [item.kind for item in items]
    breaks = _breaks(items, kinds, BREAKS)
    if breaks[-1:] == [len(items) - 1] and "versus" in kinds[:2] and "subject" in kinds and not is_opening:
        breaks.pop()  # "than the other arm, 12"
    own = breaks[-1] + 1 if breaks else 0
    phrase = _summary(items, kinds, own, len(items))
    phrase.opens_with_name = "name" in (*kinds[:1], *kinds[own : own + 1])
    solid = [i for i in range(own, len(items)) if kinds[i] not in FILLERS and not _is_vague(items[i])]
    edge = phrase.edge = kinds[solid[-1]] if solid else ""
    next_to_edge = items[solid[-2]] if len(solid) > 1 else None
    phrase.marks_change = (
        edge in ("up", "down", "moved", "better", "worse")
        or (edge == "by" and phrase.direction is not None)
        or (edge == "of" and next_to_edge is not None and next_to_edge.kind in DIRECTIONS)
    )
    if edge == "of" and phrase.marks_change and not is_opening and "versus" in kinds[own:]:
        # In "3%, lagging revenue growth of 5%", revenue is no comparand of the second number.
        kept = (item for item in items[own:] if item.kind != "versus")
        return read_lead((*items[:own], *kept), is_opening)
    end = _base_marker(kinds, own, phrase, is_opening)
    if end < len(items):
        phrase.base = "from" if kinds[end] == "from" else "versus"
        phrase.base_bonds = ranked(bond(item, OWN) for item in items[end:] if isinstance(item, Mention))
    clauses = list(pairwise([-1, *breaks, end]))
    has_turned = False
    for start, stop in reversed(clauses[:1] + clauses[1:][-_MOST_CLAUSES:]):
        far = _clause_bonds(items[start + 1 : stop], phrase, stop == end, start < 0 and is_opening)
        has_turned = has_turned or (stop < end and kinds[stop] == "clause")
        # A measure that a nearer one replaces stays as a hint: "Revenue, with orders at a record, was…".
        hints = loosened(tuple(each for each in far if each.mention.kind == "label"), "label")
        phrase.bonds = ranked([*merge(phrase.bonds, loosened(far, "label") if has_turned else far), *hints])
    if (
        not phrase.base
        and edge == "owns"
        and isinstance(next_to_edge, Mention)
        and next_to_edge.kind != "label"
    ):
        phrase.bonds = merge((bond(next_to_edge, ATTACHED),), phrase.bonds)
    phrase.listed = tuple(sorted(phrase.listed, key=set(phrase.others).__contains__))
    return phrase


def _base_marker(kinds: list[str], own: int, phrase: Phrase, is_opening: bool) -> int:
    """Where "from" or "than" makes the number the base of a comparison, or else the end."""
    marks = [i for i in range(own, len(kinds)) if kinds[i] in ("from", "versus")]
    if not marks or phrase.marks_change:
        return len(kinds)
    mark = marks[-1]
    if kinds[mark] == "from":
        is_next = phrase.edge == "from" or (
            phrase.edge in ("owns", "of")
            and not {"period", "negative", "highest", "lowest"}.isdisjoint(kinds[mark:])
        )
        is_base = is_next and "range" not in phrase.all_cues
    else:
        opens_gap = not is_opening and all(kind in DIRECTIONS or kind in FILLERS for kind in kinds[own:mark])
        opens_gap = opens_gap and "to" not in kinds[mark + 2 :]  # "2 points on last June, to finish at 81%"
        is_base = opens_gap or phrase.edge in ("versus", "owns", "of")
    return mark if is_base else len(kinds)


def _clause_bonds(items: Items, phrase: Phrase, is_own: bool, is_first: bool) -> Bonds:
    """The bonds of one clause before a number. Its comparands are noted on the phrase."""
    is_remark = not is_own and any(item.kind == "cause" for item in items[:2])
    frames = (
        is_own or is_first or any(isinstance(i, Mention) and i.kind == "label" and i.is_firm for i in items)
    )
    # "It sold more than it made, cutting stock by 5%" has finished its comparison.
    compares = not is_own and any(isinstance(item, Cue) and item.is_comparative for item in items)
    is_finished = compares and not phrase.cues.isdisjoint(("up", "down"))
    bonds = []
    scope = ""
    for i, item in enumerate(items):
        kind = item.kind
        if isinstance(item, Cue):
            if kind in _COMPARING or (kind in _SINCE and scope not in _COMPARING):
                scope = kind
            elif (
                kind in DIRECTIONS
                or kind == "to"
                or (scope in _SINCE and kind not in FILLERS | {"over", "under"})
            ):
                scope = ""
            continue
        is_weak = is_remark or (kind == "period" and not frames)  # "The scheme, begun in March, has…"
        if scope in _COMPARING or item.compares:
            phrase.others, is_weak = phrase.others if is_finished else _with(phrase.others, item), True
        elif kind == "period" and (scope == "since" or (phrase.direction and _is_since(scope, item))):
            phrase.since, is_weak = _with(phrase.since, item), True
        elif kind == "label" and i and items[i - 1].kind in ("per", "of"):
            phrase.whole = phrase.whole or item
        if scope in _SINCE and kind != "period":
            scope = ""
        bonds.append(bond(item, OWN if is_own else SENTENCE, "weak" if is_weak else "firm"))
    return ranked(bonds)


def read_trail(items: Items) -> Phrase:
    """The words after a number."""
    kinds = [item.kind for item in items]
    end, next_end, *_ = *_breaks(items, kinds, BREAKS | {"cause"})[:2], len(items), len(items)
    phrase = _summary(items, kinds, 0, end)
    phrase.edge, phrase.direction = kinds[0] if kinds else "", None
    if items and isinstance(items[0], Mention) and phrase.edge == "label":
        phrase.noun = items[0]
    first = next(
        (item for item in items[: min(end, 3)] if item.kind not in ("label", "period", "light")), None
    )
    if isinstance(first, Cue) and first.kind in DIRECTIONS and not _is_verb(first):
        phrase.marks_change, phrase.direction = first.kind not in ("same", "steady"), first
    elif kinds[end : end + 1] == ["comma"] and (remark := _remark(items[end + 1 :])):
        phrase.remarks_on_change, phrase.direction, end = True, remark, next_end
    bonds: list[Bond] = []
    scope, has_turned = "", False
    for i, item in enumerate(items):
        if isinstance(item, Cue):
            if item.kind in (*_COMPARING, *_SINCE, "per") and scope != "versus":
                scope = item.kind
            has_turned = has_turned or item.kind in _TURNING
        elif i >= end:
            bonds.append(bond(item, LATER, "soft" if item.kind == "subject" and not has_turned else "weak"))
        elif scope in _COMPARING or item.compares:
            phrase.others = _with(phrase.others, item)
        else:
            if _is_since(scope, item) and (item.kind == "period" or i == 1):
                phrase.since = _with(phrase.since, item)
            if item.kind == "label" and (scope == "per" or phrase.edge == "of"):
                phrase.whole = item if items[i - 1].kind == "per" else phrase.whole or item
            bonds.append(bond(item, OWN))
    phrase.bonds = ranked(bonds)
    return phrase


def _is_vague(item: Item) -> bool:
    """Whether a word only happens to be in some name, as in "gained a net 17"."""
    return isinstance(item, Mention) and item.kind == "label" and not item.is_whole and item.words <= VAGUE


def _is_verb(direction: Cue) -> bool:
    """Whether the number before a word is its subject ("$5M exceeds the plan"), not its size."""
    word = direction.word
    return word.endswith(_PAST_TENSES) or (word.endswith(("s", "ing")) and "versus" in kinds_of(word))


def _breaks(items: Items, kinds: list[str], which: frozenset[str]) -> list[int]:
    found = [i for i, kind in enumerate(kinds) if kind in which]
    joiners = list_joiners(items) if found else ()
    return [i for i in found if i not in joiners]


def _with(mentions: tuple[Mention, ...], mention: Mention) -> tuple[Mention, ...]:
    return mentions if mention in mentions or len(mentions) > _MOST_CLAUSES else (*mentions, mention)


def _is_since(scope: str, mention: Mention) -> bool:
    """Whether a mention can be the base of a change: "on August" can, "on 3 August" cannot."""
    return scope in _SINCE and not (scope == "on" and mention.period and mention.period.grain == "day")


def _remark(items: Items) -> Cue | None:
    """The direction in a remark such as "up on August"."""
    first, second, *_ = *(item for item in items[:6] if item.kind not in FILLERS), None, None
    is_remark = second is not None and second.kind in (*_SINCE, "versus", "period")
    return first if is_remark and isinstance(first, Cue) and first.kind in DIRECTIONS else None


def _summary(items: Items, kinds: list[str], start: int, end: int) -> Phrase:
    """What both sides of a number have in common. The number's own clause runs from `start` to `end`."""
    cues, all_cues = frozenset(kinds[start:end]), frozenset(kinds)
    listed = [item for item in items if isinstance(item, Mention) and item.is_firm and not item.is_noun]
    phrase = Phrase(
        listed=tuple(dict.fromkeys(listed)),
        named=frozenset([mention.kind for mention in listed]),
        cues=cues,
        all_cues=all_cues,
        is_plain=cues.isdisjoint(UNKNOWN),
    )
    if "negative" in cues or not all_cues.isdisjoint(DIRECTIONS):
        near = [item for item in items[start:end] if isinstance(item, Cue)]
        moves = [item for item in items if isinstance(item, Cue) and item.kind in DIRECTIONS - {"gap"}]
        signed = [cue for cue in near if cue.kind in ("up", "down")]
        directions = signed or [cue for cue in near if cue.kind in DIRECTIONS] or moves
        phrase.direction = directions[-1] if directions else None
        phrase.negative = next((cue for cue in near if cue.kind == "negative"), None)
    return phrase
