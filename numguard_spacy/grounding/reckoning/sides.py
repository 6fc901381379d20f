"""Whether a gap is on the side that its word says: "$523 over the $6,500 budget", "£250 cheaper"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.prose.wording import Spot
from numguard_spacy.grounding.reckoning.operands import Operand, Stated, side_of
from numguard_spacy.grounding.rows.ledger import facts_of, halves, is_of_others, order_of, subjects
from numguard_spacy.grounding.signs import SCALES
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.quantity import Stretch

_MOST_OPERANDS = 10


def on_wrong_side(
    spot: Spot, verdict: Verdict, said: Interval, stated: Stated, parts: list[Figure] | None
) -> Verdict | None:
    """For a number that is worked out. Each pair of figures with that gap must be against its word."""
    figure, word = verdict.figure, side_of(spot.claim)
    if not (figure and figure.working and word) or spot.quantity.signed:
        return None
    parts = parts or halves(figure)
    found = {each.value: Operand(each) for each in parts}
    found |= {
        each.value: Operand(each, other) for other, each in stated[:_MOST_OPERANDS][::-1] if other is not spot
    }
    sides = _sides(spot, verdict, said, [each for each in found.values() if each.figure.value >= 0])
    if next(sides, True) or any(sides):
        return None
    expected = Expected(figure.value, figure.unit, facts_of(figure), figure.formula)
    words = Stretch(word.start, word.end, "direction")
    return replace(
        verdict, status="misattributed", formula=None, problem="direction", expected=expected, words=words
    )


def _sides(spot: Spot, verdict: Verdict, said: Interval, found: list[Operand]) -> Iterator[bool]:
    for pair in combinations(found, 2):
        if subject := _subject(spot, verdict, pair):
            base = next(each for each in pair if each is not subject).figure
            is_growth = spot.kind == "percent" and base.unit != PERCENT
            gap = (figures.growth if is_growth else figures.difference)(subject.figure, base)
            if gap and said.states(gap) and (sign := _sign(spot, subject.figure)):
                yield sign * gap.value >= 0


def _sign(spot: Spot, subject: Figure) -> int:
    """ "Faster" is more of a speed and less of a time."""
    word, kind = side_of(spot.claim), subject.unit.kind if subject.unit else spot.kind
    assert word
    signs = (each.sign for each in SCALES.get(word.text.lower(), ()) if kind in each.kinds)
    return next(signs, bool(word.cues & {"up", "over"}) - bool(word.cues & {"down", "under"}))


def _subject(spot: Spot, verdict: Verdict, pair: tuple[Operand, ...]) -> Operand | None:
    """Which of two figures is said to be above or below the other, where the sentence makes that plain."""
    votes = set()
    for operand, other in (pair, pair[::-1]):
        if (own := operand.spot) and own.line is spot.line:
            is_reached = own.claim.tie == "move" and own.claim.previous is spot.claim  # "rose 5% to 7"
            if own.claim.is_base:
                votes.add(other)
            elif is_reached or own is antecedent(spot):
                votes.add(operand)
    claim = verdict.parsed if spot.claim.motion == "change" else None  # else its base is among its subjects
    names = subjects(claim) if claim else []
    is_told = names and (
        names[0].words[0].start >= spot.claim.sentence.start or "pronoun" in spot.claim.all_cues
    )
    if not votes and claim and is_told and pair[0].measure == pair[1].measure:
        votes = {each for each in pair if each.data and not is_of_others(each.data, claim)}
    cells = [entry for each in pair for entry in each.data]
    is_own = len(cells) == 2 and verdict.figure and set(cells) == set(verdict.figure.entries)
    is_a_move = spot.claim.direction in spot.claim.before and not spot.claim.has_base
    if not votes and is_own and is_a_move and (order := order_of(*cells)):
        votes = {pair[order < 0]}
    return votes.pop() if len(votes) == 1 else None


def antecedent(spot: Spot) -> Spot | None:
    """The number that a change goes on from, as in "it costs $5, which is $2 more"."""
    earlier = [each for each in spot.beside() if each.at < spot.at]
    lead = spot.line.tokens[earlier[-1].at + 1 if earlier else 0 : spot.at]
    breaks = [at for at, token in enumerate(lead) if "comma" in token.cues or "open" in token.cues]
    clause = lead[breaks[-1] if breaks else 0 :]
    if not earlier or any(token.is_noun or token.text in ("you", "we") for token in clause):
        return None
    if any("pronoun" in token.cues for token in spot.claim.after[1:2]):  # in "$2 under it", that is the base
        return None
    return None if earlier[-1].claim.is_base or earlier[-1].claim.motion == "change" else earlier[-1]
