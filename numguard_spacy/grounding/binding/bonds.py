"""How strongly a mention is tied to a number."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from numguard_spacy.grounding.mentions.mention import Mention

# Where the mention stands, strongest first.
ALIGNED = 12  # the number's place in a list, or its row or column
ATTACHED = 11  # "South's $389K"
OWN = 10  # the number's own phrase
SHARED = 9  # the phrase of its list or bracket
SENTENCE = 8  # elsewhere in its part of the sentence
OPENING = 7  # before an earlier number
INHERITED = 6  # after an earlier number
LATER = 5  # further on in the sentence
CARRIED = 4  # an earlier sentence
HEADING = 3
REPORT = 2

# A firm bond speaks against every fact that the mention does not fit. A soft one spares the totals,
# which have no such facet. A weak one only speaks for the facts that it fits.
Hold = Literal["firm", "soft", "weak"]
_MOST_BONDS = 24  # more than a sentence can mean; keeps an endless sentence linear


class Bond(NamedTuple):
    mention: Mention
    strength: int
    hold: Hold


Bonds = tuple[Bond, ...]


def bond(mention: Mention, strength: int, hold: Hold = "firm") -> Bond:
    return Bond(mention, strength, hold if mention.is_firm else "weak")


def ranked(bonds: Iterable[Bond]) -> Bonds:
    """The strongest bond of each mention, strongest first."""
    best: dict[Mention, Bond] = {}
    for each in sorted(bonds, key=lambda each: (-each.strength, each.hold)):
        strongest = best.setdefault(each.mention, each)
        if each.hold == "firm" != strongest.hold and each.mention.kind == "period":
            best[each.mention] = Bond(each.mention, strongest.strength, "firm")
    return tuple(best.values())[:_MOST_BONDS]


def merge(near: Bonds, far: Bonds) -> Bonds:
    """The nearer bonds, and those of the farther ones that they do not replace."""
    if not (near and far):
        return near or far
    naming = [m for m, strength, hold in near if hold != "weak" and strength != LATER and not m.is_noun]
    kept = [each for each in far if not any(_replaces(mention, each.mention) for mention in naming)]
    return ranked([*near, *kept]) if kept else near


def _replaces(near: Mention, far: Mention) -> bool:
    if near.kind != far.kind or near is far:
        return False
    # Values of one facet are alternatives, and so is whatever no fact has together.
    if near.kind == "subject" and not (near.is_whole or near.is_word):
        return near.is_firm and are_rivals(near, far)
    return (
        near.is_whole and not far.is_word and not near.keys.isdisjoint(far.keys)
    ) or near.entries.isdisjoint(far.entries)


def are_rivals(one: Mention, two: Mention) -> bool:
    """Whether two mentions name different values of one facet."""
    return one is not two and not one.keys.isdisjoint(two.keys) and one.entries.isdisjoint(two.entries)


def demoted(bonds: Bonds, strength: int) -> Bonds:
    """The bonds, none stronger than `strength`."""
    return tuple(
        [each if each.strength <= strength else Bond(each.mention, strength, each.hold) for each in bonds]
    )


def loosened(bonds: Bonds, which: str | Callable[[Bond], bool], hold: Hold = "weak") -> Bonds:
    """The bonds, with those of one kind, or those that pass a test, held no more than by `hold`."""
    return tuple(
        [
            Bond(each.mention, each.strength, hold)
            if each.hold != "weak" and (each.mention.kind == which if isinstance(which, str) else which(each))
            else each
            for each in bonds
        ]
    )


def without(bonds: Bonds, kind: str) -> Bonds:
    return tuple([each for each in bonds if each.mention.kind != kind])


def named_kinds(bonds: Bonds) -> frozenset[str]:
    return frozenset([m.kind for m, _, hold in bonds if hold != "weak" and not m.is_noun])


def for_base(frame: Bonds, differs: frozenset[str]) -> Bonds:
    """What a base takes from its frame. It differs in the kinds of facet named, or else in any."""
    frame = frame if "subject" in differs else without(frame, "period")
    return loosened(frame, "subject", "soft" if differs else "weak")
