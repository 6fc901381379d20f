"""The figures that a sentence binds, for a derived number to be worked out from."""

from collections.abc import Iterator

from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import (
    CARRIED,
    INHERITED,
    LATER,
    SENTENCE,
    Bond,
    Bonds,
    merge,
    without,
)
from numguard_spacy.grounding.deriving.figures import MOST_OPERANDS, Figure, Peer, are_parts
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.mention import Entries, Mention
from numguard_spacy.grounding.placing.selection import Selection, keys_of
from numguard_spacy.quantities.period import Period

_LATEST_PERIODS = 3  # that a text with no period may be about


class Operands:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self.selections = memo(self._selections)
        self.sums_in = memo(_sums_in)
        self._figures_in = memo(_figures_in)

    def _selections(self, binding: Binding, skip: Mention | None = None) -> list[Entries]:
        """For each measure that a number may be about, the facts at its subjects and period, in any unit."""
        selection = self._selection
        bonds = _own_bonds(binding, skip)
        found = []
        for entries, naming in self._measures(tuple(each for each in bonds if each.mention.kind == "label")):
            for placing in _placings(bonds, binding.report):
                selected = selection.narrowed(entries, (*naming, *placing))
                if selected and all(_has_place(selected, each, placing) for each in placing):
                    found.append(selection.totals_first(selected, keys_of(placing)))
        return list(dict.fromkeys(found))

    def _measures(self, labels: Bonds) -> Iterator[tuple[Entries, Bonds]]:
        """The measures named, out to the first whole name, each with the mentions that qualify it."""
        if not labels and (sole := self._selection.index.sole_label):
            yield sole.entries, ()
        sure = next(filter(_is_sure, labels), None)
        floor = min(sure.strength, SENTENCE) if sure else 0
        near = [
            each
            for each in labels
            if each.strength >= floor and not (floor == SENTENCE and each.mention.is_noun)
        ]
        for mention, strength, _ in near[:MOST_OPERANDS]:
            if mention.is_word:
                yield self._selection.narrowed(mention.entries, labels), ()
            else:
                yield mention.entries, tuple(b for b in labels if b.strength >= min(strength, INHERITED))
                yield mention.exact, ()

    def figures(
        self, binding: Binding, peers: tuple[Peer, ...], skip: Mention | None = None
    ) -> Iterator[Figure]:
        """What a number may be a change, share or multiple of: by its own words, then by its neighbours."""
        selections = self.selections(binding, skip)
        has_period = any(each.mention.kind == "period" and each.hold != "weak" for each in binding.bonds)
        has_subject = bool(binding.mentions("subject"))
        for selected in selections:
            yield from self._figures_in(selected, has_period, has_subject)
        own = [
            m
            for m, strength, _ in binding.bonds
            if strength >= INHERITED and m not in binding.others and m is not skip
        ]
        subjects = [mention for mention in own if mention.kind == "subject" and mention.is_firm]
        labels = [mention for mention in own if mention.kind == "label" and not mention.is_noun]
        if not (selections and any(m.is_firm and m in labels for m in binding.mentions("label", SENTENCE))):
            labels = []
        for figure in (figure for peer in peers if peer.is_level for figure in peer.figures):
            entry = figure.entries[0]
            named = [mention for mention in subjects if not mention.keys.isdisjoint(entry.label.split_by)]
            if _fits_one(entry, named) and _fits_one(entry, labels):
                yield figure
                if "cell" in binding.cues:  # the row gives the measure, and the report the period
                    series = frozenset(entry.label.by_place[entry.place])
                    now = self._selection.narrowed(series, binding.bonds)
                    yield from map(Figure.of, now if len(now) == 1 else ())


def _own_bonds(binding: Binding, skip: Mention | None) -> Bonds:
    return tuple(b for b in binding.bonds if b.mention not in binding.others and b.mention is not skip)


def _placings(bonds: Bonds, report: Bonds) -> list[Bonds]:
    """The subjects and periods. What was only carried over may not hold, so there are readings without it."""
    places = without(bonds, "label")
    firm = tuple(
        each for each in places if each.hold == "firm" or (each.strength >= SENTENCE and each.mention.is_firm)
    )
    fresh = tuple(each for each in places if each.mention.kind != "period" or each.strength != CARRIED)
    readings = [places, firm, merge(fresh, report) if fresh != places else places]
    if span := tuple(each for each in places if each.mention.is_span):
        readings.append(without(places, "period") + span)
    return list(dict.fromkeys(readings))


def _is_sure(bond: Bond) -> bool:
    return bond.mention.is_whole and bond.hold != "weak" and not bond.mention.is_noun


def _fits_one(entry: Entry, mentions: list[Mention]) -> bool:
    return not mentions or any(entry in mention.entries for mention in mentions)


def _has_place(selected: Entries, bond: Bond, bonds: Bonds) -> bool:
    """Whether a selection has the subject or period that the text insists on."""
    mention = bond.mention
    if bond.hold != "firm" or bond.strength < (INHERITED if mention.kind == "subject" else LATER):
        return True
    if any(
        each.mention.kind == mention.kind and not selected.isdisjoint(each.mention.entries) for each in bonds
    ):
        return True
    if mention.kind == "period":
        return all(entry.period is None for entry in selected)
    return all(mention.keys.isdisjoint(entry.label.split_by) for entry in selected)


def _figures_in(selected: Entries, has_period: bool, has_subject: bool) -> list[Figure]:
    """Each selected fact, latest first, and their sums where they are the parts of one measure."""
    by_period: dict[Period | None, list[Entry]] = {}
    for entry in selected:
        by_period.setdefault(entry.period, []).append(entry)
    periods = sorted(
        by_period, key=lambda period: (period.last, period.first) if period else (0, 0), reverse=True
    )
    sums = [Figure.sum_of(selected)] if has_period and len(periods) > 1 and are_parts(selected) else []
    periods = periods if has_period else periods[:_LATEST_PERIODS]
    singles: list[Figure] = []
    for entries in (by_period[period] for period in periods) if len(periods) <= MOST_OPERANDS else ():
        singles += map(Figure.of, by_name(entries)) if len(entries) <= MOST_OPERANDS else ()
        counts = [entry for entry in entries if not Figure.of(entry).is_rate] or entries
        sums += [Figure.sum_of(counts)] if are_parts(counts) else ()
    return singles + sums if has_subject or len(periods) > 1 else sums + singles


def _sums_in(selected: Entries) -> list[Figure]:
    """The sums of parts among some facts: over all of one measure, and over those of each period."""
    groups: dict[tuple[object, ...], list[Entry]] = {}
    ordered = by_name(selected)
    for entry in ordered:
        groups.setdefault((entry.label, entry.unit), []).append(entry)
    for entry in ordered:
        groups.setdefault((entry.label, entry.unit, entry.period), []).append(entry)
    return [Figure.sum_of(group) for group in groups.values() if are_parts(group)]
