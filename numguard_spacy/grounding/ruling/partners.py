"""Numbers that the text ties together must state facts that belong together."""

from collections import Counter
from dataclasses import replace

from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import LATER, OWN, loosened, without
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.ruling.claim import Claim
from numguard_spacy.grounding.ruling.relations import are_related, are_the_two_sides, is_tally
from numguard_spacy.grounding.ruling.support import Support

_MOST_PAIRS = 10_000  # to try for two numbers; beyond that their values say nothing of each other


class Partners:
    def __init__(self, support: Support) -> None:
        self._support = support
        self._are_related = memo(are_related)
        self._for_any_measure = memo(_for_any_measure)
        self._for_any_subject = memo(_for_any_subject)

    def reconcile(self, claims: list[Claim]) -> None:
        """Narrow each pair's facts to those that go together. If none do, one number loses its facts."""
        by_binding = {claim.binding: claim for claim in claims}
        clashes = []
        standing: Counter[Claim] = Counter()
        for second in claims:
            if not (partner := second.binding.partner) or not (first := by_binding.get(partner)):
                continue
            if second.binding.relation in ("from", "versus"):
                first.compared, second.compared = first.compared or second, first
            if self._agree(first, second):
                first.is_confirmed = second.is_confirmed = True
                standing[first] += 1
                standing[second] += 1
            elif first.entries and second.entries:
                clashes.append((first, second))
                standing.subtract((first, second))
        for first, second in clashes:
            if first.entries and second.entries:
                self._blame(first, second, (_fit(first), standing[first]) < (_fit(second), standing[second]))

    def _agree(self, first: Claim, second: Claim) -> bool:
        if self._narrow(first, first.entries, second, second.entries):
            return True
        anywhere = self._support.anywhere
        if second.binding.relation in ("dash", "colon"):
            # "113-107" is one measure of two subjects, of which the text need name only one.
            for named, other in ((first, second), (second, first)):
                opposite = anywhere(self._for_any_subject(other.binding), other.interval)
                own = anywhere(named.binding, named.interval)
                if _keep(
                    named,
                    other,
                    [(one, two) for one in own for two in opposite if are_the_two_sides(one, two)],
                ):
                    return True
        if first.entries and not second.entries and second.binding.is_base:
            # A base has its partner's measure, whatever measure the words before them seem to name.
            measured = anywhere(self._for_any_measure(second.binding), second.interval)
            pairs = [(one, two) for one in first.entries for two in measured if one.label is two.label]
            return _keep(first, second, [pair for pair in pairs if are_related(*pair, second.binding)])
        if not (first.entries and second.entries):
            return False
        ones, twos = (anywhere(claim.binding, claim.interval) or claim.entries for claim in (first, second))
        return self._narrow(first, ones, second, twos)

    def _narrow(self, first: Claim, ones: tuple[Entry, ...], second: Claim, twos: tuple[Entry, ...]) -> bool:
        if len(ones) * len(twos) > _MOST_PAIRS:
            return True
        if (
            len(first.entries) == len(second.entries) == 1
            and ones is first.entries
            and twos is second.entries
        ):
            return self._are_related(ones[0], twos[0], second.binding)
        return _keep(
            first,
            second,
            [(one, two) for one in ones for two in twos if are_related(one, two, second.binding)],
        )

    def _blame(self, first: Claim, second: Claim, is_first_weaker: bool) -> None:
        """The number less borne out by the text is wrong, if some fact would go with the other's."""
        wrong, right = (first, second) if is_first_weaker else (second, first)
        support, binding = self._support, wrong.binding
        pool = support.selected(binding).pool
        rivals = {
            rival
            for entry in right.entries
            for rival in (
                support.selection.both(pool.entries, entry.label.entries) if entry.label.text else ()
            )
            if are_related(*((rival, entry) if wrong is first else (entry, rival)), second.binding)
            and support.admits(rival, binding)
        }
        if rivals or is_tally(second.binding):
            wrong.entries, wrong.meant = (), tuple(by_name(rivals))
            right.is_confirmed = right.is_confirmed or bool(rivals)


def _keep(first: Claim, second: Claim, pairs: list[tuple[Entry, Entry]]) -> bool:
    if pairs:
        first.entries, second.entries = (tuple(by_name(set(side))) for side in zip(*pairs, strict=True))
    return bool(pairs)


def _for_any_subject(binding: Binding) -> Binding:
    """The binding of the side of a pair that the text leaves unnamed."""
    return replace(binding, bonds=without(binding.bonds, "subject"), has_stranger=False)


def _for_any_measure(binding: Binding) -> Binding:
    inherited = loosened(binding.bonds, lambda each: each.mention.kind == "label" and each.strength < OWN)
    return replace(binding, bonds=inherited)


def _fit(claim: Claim) -> int:
    """How much of what its sentence says of a number its facts bear out."""
    said = [m for m, strength, _ in claim.binding.bonds if strength >= LATER and not m.is_statistic]
    return max(sum(entry in mention.entries for mention in said) for entry in claim.entries)
