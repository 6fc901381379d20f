"""From bound claims to verdicts."""

from decimal import Decimal
from itertools import islice

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.fact import PRELIMINARY_BELOW
from numguard_spacy.facts.index import Entry, FactIndex, by_name
from numguard_spacy.grounding import direction
from numguard_spacy.grounding.bonds import INHERITED, SENTENCE
from numguard_spacy.grounding.claims import Claim
from numguard_spacy.grounding.derivation import Derived, Deriver
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.operands import MOST_OPERANDS, Operands
from numguard_spacy.grounding.partners import reconcile
from numguard_spacy.grounding.placement import FEW, Placement, Pool, _fits
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.text.layout import Sentence
from numguard_spacy.text.words import stem, stems

_NEIGHBOURS = 8  # on either side: the numbers that a derived one may be worked out from
_MOST_RESULTS = 40  # of derivation for one claim; the sentence has not bound its operands if there are more
_SMALL = 50
_SCALES = [Decimal(10) ** power for power in (3, -3, 6, -6, 9, -9)]


class Ruling:
    """Rules on the claims of one sentence or table row at a time."""

    def __init__(self, facts: FactSet, index: FactIndex) -> None:
        self._facts, self._index = facts, index
        self._placement = Placement(index)
        self._operands = Operands(index, self._placement)
        self._derive = Deriver(index, self._operands)
        self._context = {value: Fact("context", value) for value in facts.context_values}

    def __call__(self, placed: list[tuple[Sentence, Claim]], before: list[Claim], text: str) -> list[Verdict]:
        """`before` are the claims of the sentence before."""
        placement = self._placement
        claims = [claim for _, claim in placed]
        taken: set[Entry] = set()
        for claim in claims:
            claim.interval = interval(claim.quantity, self._facts)
            claim.entries = placement.supporters(claim, taken)
            if not claim.entries and claim.change != "sure":
                claim.entries = placement.supporters(claim, taken, anywhere=True)
            if claim.entries:
                taken.update(claim.entries)
            elif len(selected := placement.select(placement.pool(claim).entries, claim.bonds)) == 1:
                taken.update(selected)
        misplaced = reconcile(claims, placement)
        for claim in claims:
            if claim.entries and (self._is_chance(claim) or self._is_not_each(claim)):
                misplaced[claim] = []
        for claim in misplaced:
            claim.entries = ()
        verdicts = []
        wrong_words = set()
        for i, (sentence, claim) in enumerate(placed):
            if claim.entries and not (claim.change or claim.direction) and not self._is_stray_share(claim):
                verdict = self._grounded(claim, sentence, [])
            else:
                near = claims[i + 1 : i + 1 + _NEIGHBOURS] + claims[max(0, i - _NEIGHBOURS) : i][::-1]
                if not sentence.table and not (any(other.entries and not other.is_base for other in near)):
                    near = near + before[::-1][:_NEIGHBOURS]
                claim.previous = claims[i - 1] if i else None
                claim.own_neighbours = claims
                verdict = self._rule(claim, sentence, near, taken, misplaced.get(claim), text)
            if verdict.problem == "direction" and claim.direction and not claim.quantity.signed:
                if claim.direction in wrong_words and claim.entries and claim.change != "sure":  # one word, one fault
                    verdict = Verdict(claim.quantity, sentence, "grounded", _facts(claim.entries))
                wrong_words.add(claim.direction)
            verdicts.append(verdict)
        return verdicts

    def _is_chance(self, claim: Claim) -> bool:
        """Whether a small count of something that no fact counts has only met the same number elsewhere."""
        quantity = claim.quantity
        if quantity.unit or quantity.step != 1 or quantity.value > _SMALL or claim.is_confirmed or claim.is_size:
            return False
        if (quantity.noun and stem(quantity.noun) in self._index.labels.by_word) or not all(entry.label.text for entry in claim.entries):
            return False
        if any(each.mention.kind == "label" and (each.strength >= SENTENCE or each.hold != "weak" or not quantity.noun and not claim.is_paired and claim.relation != "dash") and not each.mention.entries.isdisjoint(claim.entries) for each in claim.bonds):
            return False
        if claim.is_paired or claim.relation == "dash":
            return True
        return len({entry.label for entry in self._placement.with_value(claim, self._placement.pool(claim))}) > 2

    def _is_not_each(self, claim: Claim) -> bool:
        """Whether "in each region" is said of a value that only some have."""
        if "each" not in claim.cues or claim.quantity.bound != "exact" or "mean" in claim.cues:
            return False
        for each in claim.bonds:
            mention = each.mention
            if mention.kind == "subject" and not mention.is_whole and each.strength >= SENTENCE:
                parts = self._placement.select(self._placement.pool(claim).entries, claim.bonds)
                return len(parts) <= FEW and not all(claim.interval.holds(part.value, part.unit) for part in parts)
        return False

    def _is_stray_share(self, claim: Claim) -> bool:
        """Whether a share of something named has only matched a rate that the text does not name."""
        return claim.whole is not None and claim.interval.unit is not None and claim.ends_plainly and not _is_named(claim)

    def _rule(
        self, claim: Claim, sentence: Sentence, near: list[Claim], taken: set[Entry], rivals: list[Entry] | None, text: str
    ) -> Verdict:
        quantity = claim.quantity
        if claim.entries and (not claim.change or (_is_named(claim) and (claim.change == "maybe" or any(map(direction.is_change, claim.entries))))) and not self._is_stray_share(claim):
            return self._grounded(claim, sentence, near)
        results = list(islice(self._derive(claim, near), _MOST_RESULTS))
        usable = [result for result in results if self._takes_unit(claim, result)]
        matching = [result for result in usable if claim.interval.holds_size(result.value, result.unit)]
        if agreeing := next((result for result in matching if direction.agrees(claim, result)), None):
            expected = agreeing.expected()
            claim.entries = ()
            claim.figure = agreeing.operands[0] if agreeing.operation == "total" else None
            return Verdict(quantity, sentence, "derived", expected.facts, expected.formula)
        if matching:
            expected = matching[0].expected()
            return Verdict(quantity, sentence, "misattributed", expected.facts, expected.formula, "direction", expected, direction=_wording(claim, text))
        if claim.change == "sure" and not claim.entries and not rivals:
            claim.entries = self._placement.supporters(claim, taken, anywhere=True)
        if claim.entries:
            is_level = claim.change == "sure" and not any(direction.is_change(e) or e.value < 0 for e in claim.entries)
            is_stray = not _is_named(claim) and (claim.change == "sure" or claim.is_plain or self._is_stray_share(claim))
            if not (usable and (is_level or is_stray)):
                return self._grounded(claim, sentence, near, text)
            claim.entries = ()
        return self._incidental(claim, sentence, near) or self._fault(claim, sentence, results, usable, rivals)

    def _takes_unit(self, claim: Claim, result: Derived) -> bool:
        unit, quantity = claim.interval.unit, claim.quantity
        if result.unit and result.unit.kind == "percent":
            return bool(unit and unit.kind == "percent") or (not unit and not quantity.noun)
        if unit and unit.kind == "percent":
            return False
        if result.unit and result.unit.kind == "points" and not unit:
            return not quantity.noun or quantity.noun.lower().startswith(("point", "pt"))
        return _fits(unit, "any", result.unit)

    def _grounded(self, claim: Claim, sentence: Sentence, near: list[Claim], text: str = "") -> Verdict:
        quantity = claim.quantity
        signed = [entry for entry in claim.entries if direction.has_right_sign(claim, entry)]
        if not signed:
            entry = by_name(claim.entries)[0]
            expected = Expected(entry.value, entry.unit, (entry.fact,))
            return Verdict(quantity, sentence, "misattributed", (entry.fact,), None, "direction", expected, direction=_wording(claim, text))
        claim.entries = tuple(signed)
        if claim.direction and claim.change != "sure" and (change := direction.wrong_way(claim, near, self._derive)):
            return Verdict(quantity, sentence, "misattributed", _facts(claim.entries), None, "direction", change.expected(), direction=claim.direction.word)
        return Verdict(quantity, sentence, "grounded", _facts(claim.entries))

    def _incidental(self, claim: Claim, sentence: Sentence, near: list[Claim]) -> Verdict | None:
        """A bare number that is no fact's value, but a context value, a sample size or the number of subjects."""
        quantity, stated = claim.quantity, claim.interval
        if stated.unit and stated.unit.kind in ("percent", "money"):
            return None
        for value, fact in self._context.items():
            if stated.holds(value, None):
                return Verdict(quantity, sentence, "grounded", (fact,))
        if stated.unit or quantity.step < 1:
            return None
        about = [entry for other in near for entry in other.entries]
        about += [entry for selected in self._operands.selections(claim) if len(selected) <= MOST_OPERANDS for entry in selected]
        if claim.is_size or "sample" in claim.cues or (quantity.noun and stem(quantity.noun) not in self._index.labels.by_word):
            for entry in by_name(about):
                size = entry.fact.sample_size
                is_threshold = entry.fact.is_preliminary and quantity.value == PRELIMINARY_BELOW and "sample" in claim.cues
                if size is not None and (stated.holds(Decimal(size), None) or is_threshold):
                    return Verdict(quantity, sentence, "derived", (), f"the sample size of {entry.fact.name} is {size}")
        for key, values in sorted(self._index.by_key.items()):
            count = sum(not value.is_total for value in values)
            names_key = quantity.noun and stem(quantity.noun) in stems(key.replace("_", " "))
            if count == quantity.value and quantity.bound == "exact" and (names_key or ("total" in claim.cues and quantity.noun and stem(quantity.noun) not in self._index.labels.by_word)):
                return Verdict(quantity, sentence, "derived", (), f"the facts have {count} values of {key}")
        return None

    def _fault(
        self, claim: Claim, sentence: Sentence, results: list[Derived], usable: list[Derived], rivals: list[Entry] | None
    ) -> Verdict:
        """Say what is wrong with a number that nothing supports, as exactly as the facts allow."""
        placement, quantity, stated = self._placement, claim.quantity, claim.interval
        pool = placement.pool(claim)
        meant = self._meant(claim, pool, rivals)
        expected = Expected(meant.value, meant.unit, (meant.fact,)) if meant else None
        usable = [result for result in usable if result.operation != "total" or "total" in claim.cues and "range" not in claim.cues]
        if usable and (not meant or (claim.change == "sure" and not direction.is_change(meant))):
            expected = usable[0].expected()
        if slip := self._unit_slip(claim, results, expected):
            return Verdict(quantity, sentence, "ungrounded", slip.facts, slip.formula, "unit", slip if slip.formula or not expected else expected)
        if owners := placement.with_value(claim, pool):
            owner = placement.likeliest(owners, claim)
            if stated.holds(owner.value, owner.unit) or not expected:
                return Verdict(quantity, sentence, "misattributed", (owner.fact,), None, "place", expected)
        nearest = None
        if not expected:
            around = [entry for unit in pool.units for entry in self._index.around(unit, stated.stored(stated.low, unit))]
            nearest = min(by_name(around), key=lambda e: abs(stated.own(e.value, e.unit) - stated.low), default=None)
        return Verdict(quantity, sentence, "ungrounded", (), None, "value", expected, nearest and nearest.fact)

    def _meant(self, claim: Claim, pool: Pool, rivals: list[Entry] | None) -> Entry | None:
        """The one fact that belongs where the claim stands, if the text selects one."""
        placement = self._placement
        if rivals:
            selected = placement.select(frozenset(rivals), claim.bonds)
        else:
            selected = self._operands._totals_first(placement.select(pool.entries, claim.bonds), claim.bonds) if pool.entries else pool.entries
            if not any(each.mention.kind == "label" and not selected.isdisjoint(each.mention.entries) for each in claim.bonds) and not self._index.sole_label():
                return None
        if len(selected) > FEW:
            return None
        fitting = [entry for entry in selected if not placement.objection(entry, claim, pool.entries, set())]
        return fitting[0] if len(fitting) == 1 else None

    def _unit_slip(self, claim: Claim, results: list[Derived], expected: Expected | None) -> Expected | None:
        """The figure that has the claim's digits, in another unit or at another scale."""
        stated, placement = claim.interval, self._placement
        pool = placement.pool(claim)
        for result in results:
            if not self._takes_unit(claim, result) and stated.holds_size(result.value, None) and not expected or (not self._takes_unit(claim, result) and stated.holds_size(result.value, None) and expected.facts == result.expected().facts):
                return result.expected()
            if self._takes_unit(claim, result) and any(stated.holds_size(result.value * s, result.unit) for s in _SCALES):
                return result.expected()
        if not claim.quantity.value:
            return None
        if expected and isinstance(expected.value, Decimal):
            if any(stated.holds_size(expected.value * scale, expected.unit) for scale in _SCALES) or stated.holds_size(expected.value, None):
                return expected
        for unit in sorted(self._index.by_unit, key=str):
            for scale in [1] if unit not in pool.units or stated.unit and unit and unit.factor != stated.unit.factor else []:
                found = frozenset(self._index.between(unit, stated.low * scale, stated.high * scale)[: 40 * FEW])
                own = placement.pool_of(unit)
                if found and not placement.objection(entry := placement.likeliest(found, claim), claim, own, set()):
                    if not expected or _is_named(claim, (entry,)):
                        return Expected(entry.value, entry.unit, (entry.fact,))
        return None


def _is_named(claim: Claim, entries: tuple[Entry, ...] = ()) -> bool:
    """Whether the text names the measure of a fact that supports the claim."""
    return any(
        each.mention.kind == "label" and not each.mention.entries.isdisjoint(entries or claim.entries)
        for each in claim.bonds
    ) or any(not entry.label.words or entry.label.is_sole for entry in entries or claim.entries)


def _wording(claim: Claim, text: str) -> str:
    """The word or sign that gives a claim its direction."""
    if claim.quantity.signed:
        return "negative" if claim.quantity.value < 0 else "positive"
    cue = claim.direction if claim.change else claim.negative
    return cue.word if cue else "positive"


def _facts(entries: tuple[Entry, ...]) -> tuple[Fact, ...]:
    if len(entries) == 1:
        return (entries[0].fact,)
    return tuple({entry.fact.name: entry.fact for entry in by_name(entries)}.values())
