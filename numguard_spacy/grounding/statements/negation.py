"""A figure that the text denies is wrong if the facts have it, and otherwise is no claim."""

from collections.abc import Iterator
from decimal import Decimal

from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.measures import polarity
from numguard_spacy.grounding.statements.scene import Scene, Statement
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.patterns import SCENARIOS
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict

CUES = WORDS["denials"] | {phrase.split()[0] for phrase in WORDS["not_found"]}
_REACH = 7  # tokens from a negation to the figure that it denies
_DOUBT = -0.3  # the most that may be held against a fact that a denial is taken to be about


def judge(scene: Scene, word: Token) -> Iterator[Verdict]:
    before, after = scene.phrase(word)
    claim = next((claim for claim in scene.parse.claims if claim.token in after[:_REACH]), None)
    verdict = scene.verdicts.get(claim.token.start) if claim else None
    if not (claim and verdict) or claim.is_base and not says([word], "instead") or claim.quantity.is_p_value:
        return
    gap = after[: after.index(claim.token)]
    opening = " ".join(token.text.lower() for token in (word, *gap)) + " "
    if any(opening.startswith(f"{phrase} ") for phrase in WORDS["not_found"]):
        if verdict.problem and not having(gap, "in"):
            yield Verdict(claim.quantity, claim.sentence, "unchecked")
    elif _denies(word, before, gap, claim):
        if why := _objection(scene, word, claim, gap):
            yield scene.objection(word, word, why)
        if verdict.problem:
            yield Verdict(claim.quantity, claim.sentence, "unchecked")


def _denies(word: Token, before: list[Token], gap: list[Token], claim: Claim) -> bool:
    """Not so in "5 did not reach 92%", "did not reach the 92% target" or "was not seen in 12 patients"."""
    if says([word], "instead"):
        return len(gap) == 1 and "negation" in word.cues
    if not says([word], "denials") or says(before, "relative") or says(gap, "definite", "negations"):
        return False
    is_of_verb = says(gap, "reaching") or having(gap[:1], *MOVES) or claim.kind == "money"
    is_object = not any(token.is_noun or token.in_name for token in gap) or having(gap[-1:], "of")
    is_plain = claim.quantity.bound in ("exact", "about") and not having(gap, "in", "on", "from")
    return bool(is_plain and (not gap or (is_of_verb and is_object))) and not any(t.quantity for t in before)


def _objection(scene: Scene, word: Token, claim: Claim, gap: list[Token]) -> Objection | None:
    """The figure that the words clearly select, if it is the one denied, or beyond one that was "not reached"."""
    quantity = claim.quantity
    if scene.is_qualified() or quantity.bound != "exact" or not (gap or scene.parse.claims == [claim]):
        return None
    if says(gap, "reaching") and claim.motion == "level":
        statement = Statement(scene, word, gap)
        stated = Interval(quantity.value, Decimal("Infinity"), quantity.unit)
        found = []
        for series, period in statement.topics():
            is_ever = word.text == "never" and not statement.timing.is_named
            figures = filter(None, map(Stored(series).at, series.periods if is_ever else [period]))
            is_goal = polarity(series) > 0 and states_unit(quantity.unit, claim.kind, series.unit)
            found.append(next((f for f in figures if is_goal and stated.holds(f.value, f.unit)), None))
        return Objection((found[0],)) if found and found[0] and all(found) else None
    best = scene.support.get(claim, [None])[0]
    if best is None or best.doubt < _DOUBT or best.series.is_prose or "non" in best.series.terms:
        return None
    return None if best.series.roles & SCENARIOS else Objection((best.figure,))
