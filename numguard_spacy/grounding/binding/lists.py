"""Lists of numbers that line up with lists of names: "A and B had 5 and 7, respectively"."""

from collections.abc import Iterable, Sequence

from numguard_spacy.grounding.binding.bonds import ALIGNED, OWN, SHARED, Bonds, bond, demoted
from numguard_spacy.grounding.binding.gaps import Gap
from numguard_spacy.grounding.binding.phrases import Phrase
from numguard_spacy.grounding.binding.roles import are_alike
from numguard_spacy.grounding.binding.rows import Group
from numguard_spacy.grounding.mentions.mention import Mention

Lists = dict[frozenset[str], tuple[Mention, ...]]  # for each facet, its values as the text last listed them

_LONGEST_LIST = 24  # names; nobody matches more by position


def lists_in(mentions: Iterable[Mention]) -> Lists:
    """Each facet of which several values are named."""
    by_facet: dict[frozenset[str], list[Mention]] = {}
    for mention in mentions:
        named = by_facet.setdefault(mention.keys, [])
        is_name = not (mention.is_statistic or (mention.is_word and mention.kind == "label"))
        if is_name and len(named) < _LONGEST_LIST and all(mention.exact.isdisjoint(m.exact) for m in named):
            named.append(mention)
    return {keys: tuple(named) for keys, named in by_facet.items() if len(named) > 1}


def note(lists: Lists, mentions: Iterable[Mention]) -> None:
    """Make the lists among some mentions the latest ones."""
    for keys, named in lists_in(mentions).items():
        lists.pop(keys, None)
        lists[keys] = named


def share_out(
    groups: Sequence[Group], gaps: list[Gap], first: int, lists: Lists
) -> dict[int, tuple[Bonds, Bonds]]:
    """For each member of the list at `first`: the mention aligned with it, and those common to all."""
    last = first
    while gaps[last + 1].is_bare and gaps[last + 1].joint in ("list", "versus"):
        one, two = groups[last].shapes, groups[last + 1].shapes
        if not (one and two and are_alike(one[0], two[0])):
            break
        last += 1
    is_respective = "respectively" in gaps[last + 1].trail.all_cues
    if last == first or not (
        gaps[last].has_and or gaps[last].joint == "versus" or is_respective or last > first + 1
    ):
        return {}
    trail, is_contrast = gaps[last + 1].trail, gaps[last].joint == "versus"
    order = _order(gaps[first].lead, gaps[last + 1], last - first + 1, is_contrast, lists)
    note(lists, order)
    # In "8.3 vs 4.1 in South", only the measure is common.
    common = demoted(
        tuple(each for each in trail.bonds if not is_contrast or each.mention.kind == "label"), SHARED
    )
    return {first + i: ((bond(order[i], ALIGNED),) if order else (), common) for i in range(last - first + 1)}


def _order(lead: Phrase, after: Gap, size: int, is_contrast: bool, lists: Lists) -> tuple[Mention, ...]:
    """The names that a list of `size` numbers lines up with: beside it, or else listed earlier."""
    trail = after.trail
    is_respective = "respectively" in trail.all_cues | after.lead.all_cues
    beside: Lists = {}
    for mentions in (lead.listed, _near(lead), _near(trail), trail.listed if is_respective else ()):
        beside |= lists_in(mentions)
    if fitting := [named for named in beside.values() if len(named) == size]:
        return min(fitting, key=lambda named: named[0].kind == "label")
    named_here = {mention.keys for mention in (*_near(lead), *_near(trail)) if mention.kind != "label"}
    if not (is_contrast or is_respective) or (is_contrast and named_here):
        return ()
    earlier = (
        named for keys, named in reversed(lists.items()) if keys not in named_here and len(named) == size
    )
    return next((named for named in earlier if not (is_contrast and named[0].kind == "label")), ())


def _near(phrase: Phrase) -> list[Mention]:
    near = {each.mention for each in phrase.bonds if each.strength >= OWN}
    return [mention for mention in phrase.listed if mention in near or mention in phrase.others]
