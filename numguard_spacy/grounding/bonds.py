"""How strongly a mention is tied to a number."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from numguard_spacy.grounding.mentions import Mention

# Where the mention stands, strongest first.
ALIGNED = 90  # its place in a list, or the number's row or column
ATTACHED = 80  # "South's $389K"
OWN = 70  # the number's own phrase
SENTENCE = 50  # elsewhere in the number's part of the sentence
INHERITED = 40  # another number's part of the sentence
LATER = 35  # further on in the sentence
CARRIED = 30  # an earlier sentence
HEADING = 20
REPORT = 10

# A firm bond speaks against every fact that the mention does not fit. A soft one spares the totals, which have no
# such facet. A weak one only speaks for the facts that it fits.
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
        if each.mention.kind == "period" and each.hold == "firm":
            best[each.mention] = strongest._replace(hold="firm")
    return tuple(best.values())[:_MOST_BONDS]


def merge(near: Bonds, far: Bonds) -> Bonds:
    """The nearer bonds, and those of the farther ones that they do not replace."""
    if not (near and far):
        return near or far
    naming = [each.mention for each in near if each.hold != "weak" and not each.mention.is_noun and each.strength != LATER]
    kept = [each for each in far if not any(_replaces(mention, each.mention) for mention in naming)]
    return ranked([*near, *kept]) if kept else near


def _replaces(near: Mention, far: Mention) -> bool:
    if near.is_word or far.is_word:  # words that no sentence has together are alternatives
        return near.kind == far.kind and near.entries.isdisjoint(far.entries)
    if near.kind != far.kind or not near.is_whole:
        return False
    if near.kind == "subject":  # of one facet, or of facets that no fact has together
        return near.entries.isdisjoint(far.entries) or (near is not far and bool(near.keys & far.keys))
    return near is not far


def demoted(bonds: Bonds, strength: int) -> Bonds:
    """The bonds as a neighbour inherits them: no stronger than `strength`."""
    return tuple(each if each.strength <= strength else each._replace(strength=strength) for each in bonds)


def held(bonds: Bonds, hold: Hold, *kinds: str) -> Bonds:
    """The bonds, with those of some kinds of mention loosened to `hold`."""
    return tuple(
        each._replace(hold=hold) if each.mention.kind in kinds and each.hold != "weak" else each for each in bonds
    )


def without(bonds: Bonds, kind: str) -> Bonds:
    return tuple(each for each in bonds if each.mention.kind != kind)
