"""The words between two numbers: which belong to the first, which to the second, and what they say of each."""

from dataclasses import dataclass, field
from typing import Literal

from numguard_spacy.grounding.bonds import ATTACHED, LATER, OWN, SENTENCE, Bond, Bonds, bond, merge, ranked
from numguard_spacy.grounding.cues import DIRECTIONS, Cue
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.scanning import Items

Joint = Literal["clause", "list", "versus", "to", "none"]

_BREAKS = frozenset({"comma", "and", "clause"})
_FILLERS = frozenset({"light", "key", "loosely", "span", "total", "some"})
_IN_A_LIST = _FILLERS | {"with", "comma", "and", "on", "label", "from", "of"}
_LONGEST_LIST_GAP = 5  # items between two members of a list: "the Velora group, and in the placebo group"
_VERBS = ("ed", "rose", "fell", "grew", "slid", "shrank", "sank", "beat")


@dataclass(eq=False)
class Phrase:
    """The words on one side of a number."""

    bonds: Bonds = ()
    base_bonds: Bonds = ()  # before a number: the mentions after "from" or "than", which are that number's alone
    others: tuple[Mention, ...] = ()  # what the number is compared with
    since: tuple[Mention, ...] = ()  # "on August": the base, if the number is a change
    listed: tuple[Mention, ...] = ()  # every mention, in order, comparands last
    cues: frozenset[str] = frozenset()  # near the number
    all_cues: frozenset[str] = frozenset()
    direction: Cue | None = None
    negative: Cue | None = None
    edge: str = ""  # the kind of item next to the number
    marks_change: bool = False  # "rose by", "an increase of"; after a number, "increase" or "higher"
    base: Literal["from", "versus"] | None = None
    whole: Mention | None = None  # after "of" or "per"
    is_plain: bool = True  # it has no unknown word, which might name a measure in other terms
    kinds: frozenset[str] = field(default=frozenset())  # of its firm mentions


@dataclass(eq=False)
class Gap:
    """The words between two numbers."""

    trail: Phrase
    joint: Joint
    lead: Phrase
    is_shared: bool = False
    is_bare: bool = False  # nothing but the joint and counted nouns: the two are members of one list


def read_gap(items: Items) -> Gap:
    kinds = [item.kind for item in items]
    end, start, joint = _split(items, kinds)
    trail, lead = read_trail(items[:end]), read_lead(items[start:], is_opening=False)
    says_more = any(
        (item.is_firm and not item.is_noun) if isinstance(item, Mention) else item.kind in DIRECTIONS
        for item in items
    )
    return Gap(trail, "versus" if lead.base == "versus" else joint, lead, end > start, not says_more and len(items) < 5)


def _split(items: Items, kinds: list[str]) -> tuple[int, int, Joint]:
    """Where the first number's words end and the second's start. Without a joint, they share them."""
    if "clause" in kinds:
        cut = kinds.index("clause")
        return cut, cut + 1, "clause"
    joiners = _list_joiners(items)
    breaks = [i for i, kind in enumerate(kinds) if kind in _BREAKS]
    if breaks and "versus" in kinds[: breaks[-1]] and kinds[breaks[-1] :] == ["comma"]:
        breaks.pop()  # "than the other arm, 12"
    free = [i for i in breaks if i not in joiners]
    if free or (breaks and "versus" not in kinds):
        breaks = free or breaks
        ands = [i for i in breaks if kinds[i] == "and"]
        after_commas = [i for i in ands if i and kinds[i - 1] == "comma"]
        cut = after_commas[0] if after_commas else ands[-1] if ands and free else breaks[0]
        return cut, cut + 1, "list"
    if "versus" in kinds:
        cut = kinds.index("versus")
        return cut, cut - (cut > 0 and kinds[cut - 1] in DIRECTIONS), "versus"
    last = next((i for i in reversed(range(len(kinds))) if kinds[i] not in _FILLERS), None)
    if last is not None and kinds[last] in ("to", "from"):
        cut = last - (last > 0 and kinds[last - 1] in ("up", "down"))
        return cut, cut, "to" if kinds[last] == "to" else "none"
    for cut, kind in enumerate(kinds[:-2]):  # "from August's 7,950"
        if kind in ("from", "to") and kinds[cut + 1] in ("period", "subject") and kinds[-1] in ("owns", "of"):
            return cut, cut, "to" if kind == "to" else "none"
    if "cause" in kinds:
        return kinds.index("cause"), kinds.index("cause") + 1, "clause"
    noun = next((i for i, kind in enumerate(kinds) if kind != "label"), len(kinds))
    owner = len(kinds) - 2 if kinds[-1:] == ["owns"] else len(kinds)
    return max(owner, 0), noun, "none"


def _list_joiners(items: Items) -> set[int]:
    """The commas and conjunctions that stand between two mentions of one facet."""
    joiners: set[int] = set()
    last: dict[str, tuple[int, Mention]] = {}
    for i, item in enumerate(items):
        if isinstance(item, Mention):
            start, before = last.get(item.kind, (-1, None))
            if before and before.keys & item.keys and i - start <= _LONGEST_LIST_GAP + 1:
                between = [each.kind for each in items[start + 1 : i]]
                if _IN_A_LIST.issuperset(between):
                    joiners.update(range(start + 1, i))
            last[item.kind] = i, item
    # "North, South" is a list only if "and" closes it, since "In North, South's rival…" is none.
    closed = max((i for i in joiners if items[i].kind == "and"), default=-1)
    return {i for i in joiners if i <= closed}


def read_lead(items: Items, is_opening: bool = True) -> Phrase:
    """The words before a number."""
    kinds = [item.kind for item in items]
    joiners = _list_joiners(items)
    breaks = [i for i, kind in enumerate(kinds) if kind in _BREAKS and i not in joiners]
    if breaks[-1:] == [len(items) - 1] and "versus" in kinds[:2] and not is_opening:
        breaks.pop()
    own = breaks[-1] + 1 if breaks else 0
    phrase = _summary(items, items[own:])
    solid = [i for i in range(own, len(items)) if kinds[i] not in _FILLERS]
    phrase.edge = kinds[solid[-1]] if solid else ""
    before_edge = kinds[solid[-2]] if len(solid) > 1 else ""
    phrase.marks_change = phrase.edge in ("up", "down", "moved") or (
        (phrase.edge == "by" and phrase.direction is not None) or (phrase.edge == "of" and before_edge in DIRECTIONS)
    )
    base = _base_marker(kinds, own, phrase, is_opening)
    if base is not None:
        phrase.base = "from" if kinds[base] == "from" else "versus"
        phrase.base_bonds = ranked(bond(item, OWN) for item in items[base:] if isinstance(item, Mention))
    clauses = [
        _clause_bonds(items[start + 1 : end], phrase, is_own=end == (len(items) if base is None else base), is_first=start < 0 and is_opening)
        for start, end in zip([-1, *breaks], [*breaks, len(items) if base is None else base], strict=True)
    ]  # fmt: skip
    last_turn = max((number for number, i in enumerate(breaks) if kinds[i] == "clause"), default=-1)
    for number in reversed(range(len(clauses))):
        far = clauses[number]
        if number <= last_turn:  # before "while" or "but", a measure is only a hint
            far = tuple(each._replace(hold="weak") if each.mention.kind == "label" else each for each in far)
        phrase.bonds = _within_sentence(phrase.bonds, far)
    if base is None and phrase.edge == "owns" and before_edge in ("subject", "period"):
        owner = items[solid[-2]]
        assert isinstance(owner, Mention)
        phrase.bonds = merge((bond(owner, ATTACHED),), phrase.bonds)
    phrase.listed = tuple(sorted(phrase.listed, key=phrase.others.__contains__))
    return phrase


def _within_sentence(near: Bonds, far: Bonds) -> Bonds:
    """As `merge`, but a second measure stays: "Revenue, with orders at a record, was…"."""
    return ranked([*merge(near, far), *(each._replace(hold="weak") for each in far if each.mention.kind == "label")])


def _base_marker(kinds: list[str], own: int, phrase: Phrase, is_opening: bool) -> int | None:
    """Where "from" or "than" makes the number the base of a comparison."""
    marks = [i for i in range(own, len(kinds)) if kinds[i] in ("from", "versus")]
    if not marks or phrase.marks_change:
        return None
    mark = marks[-1]
    if kinds[mark] == "from":
        is_next = phrase.edge == "from" or (phrase.edge in ("owns", "of") and "period" in kinds[mark:])
        return mark if is_next and "range" not in phrase.all_cues else None
    opens_gap = not is_opening and all(kind in DIRECTIONS or kind in _FILLERS for kind in kinds[own:mark])
    return mark if opens_gap or phrase.edge in ("versus", "owns", "of") else None


def _clause_bonds(items: Items, phrase: Phrase, is_own: bool, is_first: bool) -> Bonds:
    """The bonds of one clause before a number. Its comparands are noted on the phrase."""
    is_remark = not is_own and any(item.kind == "cause" for item in items[:2])
    has_label = any(isinstance(item, Mention) and item.kind == "label" and item.is_firm for item in items)
    bonds = []
    scope = ""
    for i, item in enumerate(items):
        if not isinstance(item, Mention):
            if item.kind in ("versus", "aside", "from", "since", "on"):
                scope = scope if scope in ("versus", "aside") else item.kind
            elif item.kind in DIRECTIONS or item.kind == "to":
                scope = ""
            elif scope in ("from", "since", "on") and item.kind not in _FILLERS:
                scope = ""
            continue
        is_weak = is_remark or (item.kind == "period" and not (is_own or is_first or has_label))
        if scope in ("versus", "aside") or (item.relative and item.relative.compares):
            phrase.others += (item,)
            is_weak = True
        elif item.kind == "period" and (scope == "since" or (phrase.direction and _is_since(scope, item))):
            phrase.since += (item,)
            is_weak = True
        elif item.kind == "label" and i and items[i - 1].kind in ("per", "of"):
            phrase.whole = item
        if scope in ("from", "since", "on") and item.kind != "period":
            scope = ""
        bonds.append(bond(item, OWN if is_own else SENTENCE, "weak" if is_weak else "firm"))
    return ranked(bonds)


def read_trail(items: Items) -> Phrase:
    """The words after a number."""
    kinds = [item.kind for item in items]
    joiners = _list_joiners(items)
    ends = (i for i, kind in enumerate(kinds) if (kind in _BREAKS or kind == "cause") and i not in joiners)
    end = next(ends, len(items))
    phrase = _summary(items, items[:end])
    phrase.edge = kinds[0] if kinds else ""
    first = next((item for item in items[: min(end, 3)] if item.kind not in ("label", "period", "light")), None)
    if isinstance(first, Cue) and first.kind in DIRECTIONS and not first.word.endswith(_VERBS):
        phrase.marks_change, phrase.direction = first.kind not in ("same", "steady"), first
    elif not (end < len(items) and kinds[end] == "comma" and _opens_with_direction(items[end + 1 :])):
        phrase.direction = None
    else:  # "$1.2M, up on August"
        phrase.direction = next(item for item in items[end:] if isinstance(item, Cue) and item.kind in DIRECTIONS)
        end = next(ends, len(items))
        phrase.cues |= {"remark"}
    bonds: list[Bond] = []
    has_turned = False
    scope = ""
    for i, item in enumerate(items):
        if not isinstance(item, Mention):
            scope = item.kind if item.kind in ("versus", "aside", "from", "since", "on", "per") and scope != "versus" else scope
            has_turned = has_turned or item.kind in ("clause", "versus", "aside", "highest", "lowest")
        elif i >= end:
            bonds.append(bond(item, LATER, "soft" if item.kind == "subject" and not has_turned else "weak"))
        elif scope in ("versus", "aside") or (item.relative and item.relative.compares):
            phrase.others += (item,)
        else:
            if _is_since(scope, item) and (item.kind == "period" or i == 1):
                phrase.since += (item,)
            if item.kind == "label" and (scope == "per" or kinds[0] == "of") and not phrase.whole:
                phrase.whole = item
            bonds.append(bond(item, OWN))
    phrase.bonds = ranked(bonds)
    return phrase


def _is_since(scope: str, mention: Mention) -> bool:
    """Whether a preposition can make a mention the base of a change: "on August" can, "on 3 August" cannot."""
    return scope in ("from", "since") or (scope == "on" and not (mention.period and mention.period.grain == "day"))


def _opens_with_direction(items: Items) -> bool:
    kinds = [item.kind for item in items if item.kind not in _FILLERS]
    return bool(kinds) and kinds[0] in DIRECTIONS and not {"from", "since", "on", "versus", "period"}.isdisjoint(kinds[1:2])


def _summary(items: Items, near: Items) -> Phrase:
    cues = [item for item in items if isinstance(item, Cue)]
    directions = [cue for cue in cues if cue.kind in DIRECTIONS and (cue.kind != "gap" or cue in near)]
    signed = [cue for cue in directions if cue.kind in ("up", "down") and cue in near]
    near_kinds = frozenset(item.kind for item in near)
    mentions = [item for item in items if isinstance(item, Mention) and item.is_firm and not item.is_noun]
    return Phrase(
        listed=tuple(dict.fromkeys(mentions)),
        cues=near_kinds,
        all_cues=frozenset(cue.kind for cue in cues),
        direction=(signed or directions or [None])[-1],
        negative=next((item for item in near if isinstance(item, Cue) and item.kind == "negative"), None),
        is_plain=near_kinds.isdisjoint(("word", "name")),
        kinds=frozenset(mention.kind for mention in mentions),
    )
