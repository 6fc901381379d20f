"""Rules on the numbers of one sentence or table row at a time."""

from dataclasses import replace
from functools import partial

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.entries import Entry
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import LATER
from numguard_spacy.grounding.deriving.deriver import Deriver, has_unit
from numguard_spacy.grounding.deriving.figures import MOST_OPERANDS, Derived, Figure, Peer
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.placing.selection import Selection
from numguard_spacy.grounding.ruling import direction
from numguard_spacy.grounding.ruling.claim import Claim, names_measure
from numguard_spacy.grounding.ruling.diagnosis import Diagnosis
from numguard_spacy.grounding.ruling.incidental import Incidental
from numguard_spacy.grounding.ruling.partners import Partners
from numguard_spacy.grounding.ruling.support import Support
from numguard_spacy.grounding.verdict import Expected, Verdict

_NEIGHBOURS = 8  # on either side: the numbers that a derived one may be worked out from
_MOST_IN_A_SENTENCE = 200  # numbers; a longer run of them is a data dump, in which nothing is derived
_PRECISE = 100  # a number with three digits
# Loose results to try. A rough number meets one by chance far more easily than a precise one.
_GUESSES_IF_ROUGH, _GUESSES_IF_PRECISE = 12, 60


class Ruler:
    def __init__(self, facts: FactSet, index: FactIndex) -> None:
        selection = Selection(index)
        self._support, self._deriver = Support(selection), Deriver(selection)
        self._partners, self._diagnose = Partners(self._support), Diagnosis(self._support)
        self._incidental = Incidental(facts, index, self._deriver.operands)
        self._true_moves = memo(partial(direction.true_moves, counterparts=self._deriver.counterparts))
        self._names_measure = memo(names_measure)
        self._peer = memo(_peer)

    def __call__(self, claims: list[Claim], before: list[Claim]) -> list[Verdict]:
        """`before` are the claims of the sentence before."""
        self._find_support(claims)
        verdicts, has_signs = [], any(claim.quantity.signed for claim in claims)
        for i, claim in enumerate(claims):
            binding, claim.is_among_signs = claim.binding, has_signs
            if claim.entries and not ((binding.change or binding.whole) and self._may_be_derived(claim)):
                verdict = self._grounded(claim)
            elif len(claims) > _MOST_IN_A_SENTENCE and not claim.sentence.table:
                verdict = self._grounded(claim) if claim.entries else self._diagnose(claim, [])
            else:
                verdict = self._without_support(claim, self._peers(claims, i, before))
            verdicts.append(verdict)
        return verdicts

    def _find_support(self, claims: list[Claim]) -> None:
        support = self._support
        taken: set[Entry] = set()
        has_pairs, last = False, claims[0]
        for claim in claims:
            binding = claim.binding
            has_pairs = has_pairs or binding.partner is not None
            if binding.relation == "out of":  # what the part should have been is no rival to the whole
                taken.update(last.meant)
            claim.entries = support.in_place(binding, claim.interval, taken)
            if not claim.entries and binding.change != "sure":
                claim.entries = support.anywhere(binding, claim.interval, taken)
            if not claim.entries and len(few := support.selected(binding).few or ()) == 1:
                claim.meant = tuple(few)
            if not claim.entries and "range" in binding.cues:
                claim.entries = support.as_outer_bound(claim)
            taken.update(claim.entries)
            last = claim
        if has_pairs:
            self._partners.reconcile(claims)
        for claim in claims:
            if not claim.entries:
                continue
            cues = claim.binding.cues
            if (not claim.quantity.unit and support.is_chance(claim)) or (
                "each" in cues and support.is_not_of_each(claim)
            ):
                claim.entries = ()
            elif ("highest" in cues or "lowest" in cues) and (extreme := support.outdone_by(claim)):
                claim.entries, claim.meant = (), extreme

    def _may_be_derived(self, claim: Claim) -> bool:
        """Whether a change or share has only met a fact by its value, so that working it out comes first."""
        binding = claim.binding
        if not self._names_measure(binding, claim.entries):
            return (
                bool(binding.change)
                or binding.shape.form == "fraction"
                or (binding.shape.is_percent and binding.ends_plainly)
            )
        return binding.change == "sure" and not any(map(direction.is_change, claim.entries))

    def _peers(self, claims: list[Claim], i: int, before: list[Claim]) -> tuple[Peer, ...]:
        """A number's neighbours, nearest first; and the last sentence's, if those give no figure."""
        near = claims[i + 1 : i + 1 + _NEIGHBOURS] + claims[max(0, i - _NEIGHBOURS) : i][::-1]
        binding = claims[i].binding
        lacks_whole = binding.shape.is_percent and not (binding.change or binding.whole)  # "Of that, 15%…"
        has_level = any(other.entries and not other.binding.is_base for other in near)
        if not claims[i].sentence.table and (lacks_whole or not has_level):
            near += before[: -_NEIGHBOURS - 1 : -1]
        return tuple(
            [
                self._peer(c.binding, c.entries, c.meant, c.total)
                for c in near
                if c.entries or c.meant or c.total
            ]
        )

    def _grounded(self, claim: Claim) -> Verdict:
        """The verdict on a number with support: right, unless its sign or its direction is wrong."""
        quantity, binding, entries = claim.quantity, claim.binding, claim.entries
        if binding.change or binding.negative or quantity.signed or len(entries) > 1 or entries[0].value < 0:
            claim.entries = tuple([entry for entry in entries if direction.has_right_sign(claim, entry)])
            if not claim.entries:
                expected = Expected(entries[0].value, entries[0].unit, (entries[0].fact,))
                return _wrong_way(claim, expected.facts, expected, direction.wording(claim))
        if (cue := binding.direction) and binding.change != "sure":
            beside = claim.compared or claim
            moves = self._true_moves(binding, claim.entries, () if beside is claim else beside.entries)
            # "Unchanged" holds if both figures round to the number written.
            later = beside if binding.is_base else claim
            is_unchanged = cue.kind in ("same", "steady") and any(
                _rounds_alike(later, move) for move in moves
            )
            if moves and not is_unchanged:
                return _wrong_way(claim, claim.facts, moves[0].expected, cue.word)
        return Verdict(quantity, claim.sentence, "grounded", claim.facts)

    def _without_support(self, claim: Claim, peers: tuple[Peer, ...]) -> Verdict:
        """The verdict on a number that no fact states, or that may only have met one by chance."""
        binding, stated = claim.binding, claim.interval
        first = self._deriver.likeliest(binding, peers)
        if first and stated.holds_size(first.value, first.unit) and direction.agrees(claim, first):
            return _derived(claim, first)
        results = self._deriver.results(binding, peers)
        matching = [r for r in results if has_unit(r, binding) and stated.holds_size(r.value, r.unit)]
        agreeing = next((result for result in matching if direction.agrees(claim, result)), None)
        is_plainly_backwards = bool(matching) and first is not None and first.value == matching[0].value
        if agreeing := agreeing or (None if is_plainly_backwards else self._guess(claim, peers, first)):
            return _derived(claim, agreeing)
        if matching:
            claim.entries, expected = (), matching[0].expected
            return _wrong_way(claim, expected.facts, expected, direction.wording(claim))
        if binding.change == "sure" and not claim.entries:
            claim.entries = self._support.anywhere(binding, stated)
        if claim.entries and not (first and self._is_coincidence(claim)):
            return self._grounded(claim)
        claim.entries = ()
        return self._incidental(claim, peers) or self._diagnose(claim, results)

    def _guess(self, claim: Claim, peers: tuple[Peer, ...], first: Derived | None) -> Derived | None:
        """A result of a looser reading."""
        binding, stated = claim.binding, claim.interval
        if (claim.entries and binding.change != "sure") or (
            first
            and peers
            and claim.sentence.table
            and first.operands[0] in (f for p in peers for f in p.figures)
        ):
            return None
        is_precise = _PRECISE * (stated.high - stated.low) < abs(stated.high) or binding.shape.has_decimals
        if not is_precise and _may_be_an_invented_measure(binding):
            return None
        most = _GUESSES_IF_PRECISE if is_precise else _GUESSES_IF_ROUGH
        for result in self._deriver.guesses(binding, peers, most):
            if stated.holds_size(result.value, result.unit) and direction.agrees(
                claim, replace(result, is_reversible=False)
            ):
                return result
        return None

    def _is_coincidence(self, claim: Claim) -> bool:
        """Whether a number that does not work out has the value of a fact that cannot be meant."""
        binding, entries = claim.binding, claim.entries
        if binding.change == "sure" and not any(
            direction.is_change(entry) or entry.value < 0 for entry in entries
        ):
            return True
        is_clear = (
            binding.change == "sure"
            or binding.is_plain
            or (binding.whole is not None and not binding.whole.is_word and binding.ends_plainly)
        )
        is_clear = is_clear or binding.shape.form == "fraction"  # so loose a number meets some rate by chance
        return is_clear and not self._names_measure(binding, entries)


def _may_be_an_invented_measure(binding: Binding) -> bool:
    """Whether a change is said of unknown words alone. Some measure has changed by about as much."""
    has_subject = any(mention.kind == "subject" and hold != "weak" for mention, _, hold in binding.bonds)
    is_tied = has_subject or binding.mentions("subject", LATER) or binding.mentions("label", LATER)
    refers = not binding.cues.isdisjoint(("pronoun", "that", "cell"))
    return bool(binding.change) and not (binding.is_plain or is_tied or refers)


def _peer(
    binding: Binding, entries: tuple[Entry, ...], meant: tuple[Entry, ...], total: Figure | None
) -> Peer:
    known = entries or meant
    figures = (total,) if total else tuple(map(Figure.of, known)) if len(known) <= MOST_OPERANDS else ()
    return Peer(binding, figures, bool(entries))


def _derived(claim: Claim, result: Derived) -> Verdict:
    claim.entries = claim.meant = ()
    claim.total = result.operands[0] if result.operation == "total" else None
    return Verdict(claim.quantity, claim.sentence, "derived", result.expected.facts, result.expected.formula)


def _wrong_way(claim: Claim, facts: tuple[Fact, ...], expected: Expected, word: str | None) -> Verdict:
    return Verdict(
        claim.quantity,
        claim.sentence,
        "misattributed",
        facts,
        problem="direction",
        expected=expected,
        direction=word,
    )


def _rounds_alike(later: Claim, move: Derived) -> bool:
    earlier = move.operands[1]
    return later.interval.holds_size(earlier.value, earlier.unit)
