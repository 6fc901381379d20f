"""Whether the text gives a number to another fact than the one that has its value.

A mention that does not fit a fact speaks against it only if it names a rival: another fact that fits the
mention, and fits all that the text says as strongly of the first. So silence refutes nothing, and nor does
a stray word.
"""

from typing import Any

from numguard_spacy.facts.entries import Entry
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import (
    CARRIED,
    HEADING,
    INHERITED,
    LATER,
    OPENING,
    OWN,
    SENTENCE,
    Bond,
)
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.mention import NOTHING, TARGETS, VAGUE, Entries, Mention
from numguard_spacy.grounding.placing.selection import Selection, keys_of

OUTRIGHT: frozenset[Any] = frozenset({None})  # an objection that no other number's facts can lift

_PICKS_A_PART = frozenset(
    {"key", "pronoun", "highest", "lowest", "superlative", "rest", "range", "per", "that", "some", "mean"}
)
_MEANS_ANOTHER_LENGTH = frozenset(
    {"highest", "lowest", "superlative", "span", "range", "total", "per", "mean"}
)
_LONG_NAME = 3  # words, which the text does not hold by chance
_LONGEST_FOR_ONE_WORD = 3  # words of a rival's name that one word in the text can stand for


class Objections:
    def __init__(self, selection: Selection) -> None:
        self._selection, self._both = selection, selection.both
        self.against = memo(self._against)

    def _against(self, entry: Entry, binding: Binding, pool: Entries) -> Entries:
        """The rivals to an entry, `OUTRIGHT`, or nothing.

        Rivals come from a neighbouring number's words, and do not count once neighbours have stated them.
        """
        held = [each for each in binding.bonds if entry in each.mention.entries]
        found = NOTHING
        for each in binding.bonds if len(held) < len(binding.bonds) else ():
            mention = each.mention
            if each.strength >= SENTENCE and entry in mention.denied:
                return OUTRIGHT
            if each.hold == "weak" or entry in mention.entries or _is_doubtful(each, entry, binding):
                continue
            stronger = _stronger(held, each)
            if mention.kind == "label" or mention.is_word:
                found |= self._other_measures(each, entry, stronger, held, binding, pool)
            elif (self._is_other_period if mention.kind == "period" else self._is_other_subject)(
                each, entry, stronger, binding
            ):
                return OUTRIGHT
        for each in held:
            if entry not in each.mention.exact and each.hold != "weak":
                found |= self._exact_rivals(each, entry, held, binding, pool)
        if _is_an_unsaid_target(entry, binding):
            return OUTRIGHT
        if binding.before and entry in binding.before.exact and _has_earlier(entry):
            return OUTRIGHT
        if entry.place.subjects and (
            _is_a_strangers(binding, held) or self._is_only_a_part(entry, held, binding)
        ):
            return OUTRIGHT
        return found

    def _within(self, entries: Entries, mentions: list[Mention]) -> Entries:
        for mention in mentions:
            entries = self._both(entries, mention.entries)
        return entries

    def _other_measures(
        self,
        bond: Bond,
        entry: Entry,
        stronger: list[Mention],
        held: list[Bond],
        binding: Binding,
        pool: Entries,
    ) -> Entries:
        mention = bond.mention
        if not entry.label.words or (not mention.is_whole and mention.words <= entry.words):
            return NOTHING
        if mention.is_word:
            stronger = [
                other for other in stronger if (other.is_firm or not other.is_word) and not other.is_noun
            ]
        fitting = self._both(pool, mention.entries)
        rivals = self._within(fitting, stronger)
        if mention.kind == "label" and (bond.strength < SENTENCE or binding.relation == "out of"):
            for each in held:
                rivals = self._both(rivals, each.mention.entries) or rivals
            if binding.relation == "out of":  # its part's share is no rival to a whole
                rivals = frozenset(rival for rival in rivals if _is_same_kind(rival, entry))
            return self._selection.totals_first(rivals, keys_of(binding.bonds))
        is_named = any(other.is_word or (other.kind == "label" and not other.is_noun) for other in stronger)
        said = _said(binding)
        if mention.is_word:  # one shared word is chance, unless it is half of the rival's sentence
            shared = ((len(said & rival.words), len(rival.words)) for rival in rivals)
            is_refuted = any(is_named or count > 1 or 2 * count >= size for count, size in shared)
        elif not mention.is_whole:
            is_refuted = any(_is_better(rival, entry, said) for rival in rivals)
        else:
            is_refuted = bool(
                fitting if bond.strength >= OWN and not (is_named or mention.is_noun) else rivals
            )
        return OUTRIGHT if is_refuted else NOTHING

    def _is_other_subject(self, bond: Bond, entry: Entry, stronger: list[Mention], binding: Binding) -> bool:
        mention, label = bond.mention, entry.label
        own = [facet for key, facet in entry.place.facets.items() if key in mention.keys]
        if not own and (bond.hold == "soft" or (label.words and not label.text)):
            return False
        if mention.words <= label.words and not any(facet.words <= label.words for facet in own):
            return False  # the label accounts for the word
        is_named = any(
            not m.keys.isdisjoint(mention.keys) and (m.is_firm or m.is_whole or not m.words <= label.words)
            for m in stronger
        )
        # A name under several keys heads others in some facts, so it need not exclude them.
        if (
            own
            and mention.is_whole
            and bond.strength >= INHERITED
            and not is_named
            and len(mention.keys) == 1
            and not any(_excludes(other, mention) for other in stronger)
        ):
            return True
        if mention.words <= entry.words and (not mention.is_whole or is_named or not own):
            return False
        rivals = self._both(mention.entries, label.entries) if label.text else mention.entries
        said = _said(binding, LATER if bond.strength >= SENTENCE else 0)
        return any(
            _is_same_kind(rival, entry)
            and ((mention.is_whole and _is_sibling(rival, entry)) or _is_better(rival, entry, said))
            for rival in self._within(rivals, stronger)
        )

    def _is_other_period(self, bond: Bond, entry: Entry, stronger: list[Mention], binding: Binding) -> bool:
        if any(other.kind == "period" for other in stronger):
            return False
        own, named, words = entry.period, bond.mention.period, entry.label.words
        if own is None:  # it fits any period, unless a like sentence gives that period's figure
            if bond.strength < SENTENCE or entry.label.text or not words:
                return False
            rivals = self._within(bond.mention.entries, stronger)
            return any(
                2 * len(words & rival.label.words) >= len(words) and rival.unit == entry.unit
                for rival in rivals
            )
        # With no rival, the report's period still rules out earlier ones of its length, but not a forecast.
        if bond.strength >= INHERITED or (named and own.grain == named.grain and own.last < named.first):
            return True
        return not bond.mention.entries.isdisjoint(entry.label.by_place[entry.place])

    def _exact_rivals(
        self, bond: Bond, entry: Entry, held: list[Bond], binding: Binding, pool: Entries
    ) -> Entries:
        """The facts with just the name that the entry contains, or the period that it overlaps."""
        mention = bond.mention
        if any(
            entry in m.exact and m.keys == mention.keys and m.is_whole and not m.is_noun for m, _, _ in held
        ):
            return NOTHING
        if mention.kind == "period":
            is_another = not mention.exact.isdisjoint(entry.label.by_place[entry.place])
            return OUTRIGHT if is_another and _MEANS_ANOTHER_LENGTH.isdisjoint(binding.cues) else NOTHING
        if mention.is_noun and not (binding.is_plain and bond.strength >= SENTENCE):
            return NOTHING
        if (
            binding.is_base and binding.partner and bond.strength <= OWN
        ):  # it may be the target of that measure
            return NOTHING
        floor = min(bond.strength, INHERITED)
        also = [m for m, strength, _ in held if strength >= floor or m.kind == "label"]
        rivals = self._within(self._both(pool, mention.exact), also)
        if mention.kind == "label":
            return rivals
        alike = self._both(rivals, entry.label.entries)
        return frozenset(
            r for r in alike if _is_same_kind(r, entry) and len(r.place.subjects - entry.place.subjects) <= 1
        )

    def _is_only_a_part(self, entry: Entry, held: list[Bond], binding: Binding) -> bool:
        """Whether the text names a measure and no subject, where the facts have that measure's total."""
        is_clear = binding.is_plain or _names_only_the_measure(entry, held, binding)
        if binding.is_base or binding.relation or not is_clear or not _PICKS_A_PART.isdisjoint(binding.cues):
            return False
        named, place = {key for each in held for key in each.mention.keys}, entry.place
        if named.issuperset(place.facets) or not any(
            m.kind == "label" and s >= INHERITED for m, s, _ in held
        ):
            return False
        kept = {
            key: facet for key, facet in place.facets.items() if key in named or facet not in place.subjects
        }
        return len(kept) < len(place.facets) and bool(entry.at(self._selection.index.place_of(kept)))


def _names_only_the_measure(entry: Entry, held: list[Bond], binding: Binding) -> bool:
    if binding.mentions("subject", CARRIED + 1) or any(each.mention.kind == "subject" for each in held):
        return False
    return any(m.is_whole and not m.is_noun and entry in m.exact for m in binding.mentions("label", OWN))


def _excludes(other: Mention, mention: Mention) -> bool:
    """Whether a long name, written out, has no fact in common with a mention."""
    is_long = other.kind == "subject" and other.is_whole and len(other.words) >= _LONG_NAME
    return is_long and len(other.words) > len(mention.words) and other.entries.isdisjoint(mention.entries)


def _is_doubtful(bond: Bond, entry: Entry, binding: Binding) -> bool:
    """Whether words from further off may not hold, where a number's own words are not all understood.

    They then do not speak against the usual reading: a total, in the report's period.
    """
    mention = bond.mention
    if binding.is_plain or binding.is_base:
        return False
    if mention.kind == "label":
        return bond.strength < OWN and bond.strength != SENTENCE and not (mention.is_whole or mention.is_word)
    if bond.strength >= SENTENCE or bond.strength == HEADING:
        return False
    if mention.kind == "period":
        return any(entry in each.mention.entries for each in binding.report)
    return not entry.place.subjects and "pronoun" not in binding.cues


def _stronger(held: list[Bond], bond: Bond) -> list[Mention]:
    """The mentions that fit an entry and count at least as much as one that does not."""
    mention = bond.mention
    floor = HEADING if bond.strength == LATER else min(bond.strength, SENTENCE if mention.is_whole else LATER)
    floor = INHERITED if floor == OPENING else floor
    return [
        other
        for other, strength, _ in held
        if strength >= floor and not (mention.is_whole and _is_in_passing(other, mention))
    ]


def _is_in_passing(other: Mention, whole: Mention) -> bool:
    """Whether a mention is a by-product of a full name: "all vehicle types", wherever one type is named."""
    if other.kind == "label" and not other.is_whole and other.words <= VAGUE:
        return not any(word[0].isdigit() for word in other.words)  # but "the first or third attempt"
    return other.is_total and len(other.words) > 1 and not other.keys.isdisjoint(whole.keys)


def _is_an_unsaid_target(entry: Entry, binding: Binding) -> bool:
    """Whether a target is stated plainly as if it had been met, where the facts have what really was."""
    words = entry.label.words
    if words.isdisjoint(TARGETS) or binding.is_base or not binding.is_plain or "future" in binding.cues:
        return False
    return TARGETS.isdisjoint(_said(binding)) and any(
        other.unit == entry.unit
        and other.period == entry.period
        and words > other.label.words
        and other.label.words.isdisjoint(TARGETS)
        for other in entry.place.members
    )


def _has_earlier(entry: Entry) -> bool:
    series = entry.label.by_place[entry.place]
    return any(entry.period and other.period and other.period.last < entry.period.first for other in series)


def _is_a_strangers(binding: Binding, held: list[Bond]) -> bool:
    """Whether the sentence is about someone whom the facts do not know, and not about the entry's subject."""
    return binding.has_stranger and not any(
        mention.kind == "subject" and (strength >= LATER or hold == "firm")
        for mention, strength, hold in held
    )


def _said(binding: Binding, floor: int = 0) -> set[str]:
    return {word for each in binding.bonds if each.strength >= floor for word in each.mention.words}


def _is_better(rival: Entry, entry: Entry, said: set[str]) -> bool:
    """Whether the text has more of what sets the rival apart than of what sets the entry apart."""
    own, other = entry.words, rival.words
    theirs, ours = other - own - VAGUE or other - own, own - other - VAGUE or own - other
    gained = len(theirs & said)
    return gained > len(ours & said) and (gained > 1 or len(theirs) <= _LONGEST_FOR_ONE_WORD)


def _is_sibling(rival: Entry, entry: Entry) -> bool:
    return len(rival.place.subjects - entry.place.subjects) == 1


def _is_same_kind(one: Entry, two: Entry) -> bool:
    return (one.unit and one.unit.kind) == (two.unit and two.unit.kind)
