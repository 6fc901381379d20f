"""Looser readings of a number that does not work out as it was bound.

Words outside a number's own clause may have been bound wrongly, and unknown words may name its measure or its
operation. What its own clause names outright stays fixed.
"""

from collections.abc import Iterator
from dataclasses import replace

from numguard_spacy.facts.entries import Facet
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import HEADING, INHERITED, OWN, SENTENCE, Bond, Bonds
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.mention import VAGUE, Entries, Mention
from numguard_spacy.grounding.placing.selection import Selection

_MOST_MEASURES = 16  # that a paraphrase may stand for; with more, some result would match by chance
_MOST_SUBJECTS = 3


class Readings:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._labels_in, self._mention_of = memo(_labels_in), memo(Mention.of_label)

    def __call__(self, binding: Binding) -> Iterator[Binding]:
        bonds = tuple(each for each in binding.bonds if each.mention not in binding.others)
        # An unknown word before a percentage may be a verb of change.
        change = binding.change or ("maybe" if binding.shape.is_percent and not binding.is_plain else None)
        for period in _periods(bonds, binding.report):
            for subjects in _subjects(bonds, binding):
                for measure in self._measures(bonds, binding, subjects + period):
                    yield replace(binding, bonds=measure + subjects + period, change=change, is_loose=True)

    def _measures(self, bonds: Bonds, binding: Binding, place: Bonds) -> list[Bonds]:
        """The measure that is named, or else each of the few that a place has."""
        skip = None if binding.change else binding.whole
        labels = tuple(each for each in bonds if each.mention.kind == "label")
        if any(_is_fixed(each, binding) for each in labels if each.mention is not skip):
            return [labels]
        selection = self._selection
        found = self._labels_in(selection.narrowed(selection.pools.everything, place))
        named = (
            label for each in labels for label in found if not label.entries.isdisjoint(each.mention.entries)
        )
        found = list(dict.fromkeys((*named, *found))) if len(found) <= _MOST_MEASURES else []
        measures: list[Bonds] = [(Bond(self._mention_of(label), OWN, "firm"),) for label in found]
        # "The difference" is between its neighbours, whatever it is said to be due to.
        return [(), *measures] if binding.direction and binding.direction.kind == "gap" else measures


def _is_fixed(label: Bond, binding: Binding) -> bool:
    mention = label.mention
    if label.hold == "weak" or mention.is_noun or mention.is_word:
        return False
    if mention.is_whole:
        return label.strength >= (INHERITED if binding.is_plain else SENTENCE)
    return label.strength >= OWN and (binding.is_plain or len(mention.words - VAGUE) > 1)


def _periods(bonds: Bonds, report: Bonds) -> list[Bonds]:
    periods = tuple(each for each in bonds if each.mention.kind == "period")
    is_fixed = any(each.strength >= OWN and each.hold == "firm" for each in periods)
    return [periods] if is_fixed else list(dict.fromkeys((periods, report or periods)))


def _subjects(bonds: Bonds, binding: Binding) -> list[Bonds]:
    """Its own subjects; or else those that it took from further off, each of them alone, and none."""
    subjects = tuple(each for each in bonds if each.mention.kind == "subject")
    firm = [each for each in subjects if each.hold == "firm"]
    is_plain = binding.is_plain and "total" not in binding.cues
    if any(each.strength >= SENTENCE or each.strength == HEADING or is_plain for each in firm):
        return [subjects]
    alone = ((Bond(each.mention, OWN, "firm"),) for each in subjects[:_MOST_SUBJECTS] if each.mention.is_firm)
    return list(dict.fromkeys((subjects, (), *alone)))


def _labels_in(entries: Entries) -> list[Facet]:
    labels = {entry.label for entry in entries if entry.label.words}
    return sorted(labels, key=lambda label: (label.text, sorted(label.words)))
