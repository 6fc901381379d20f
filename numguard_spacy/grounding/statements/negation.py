"""A figure that the text denies is wrong if the facts have it, and otherwise is no claim."""

from collections.abc import Iterator
from decimal import Decimal

from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.signs import polarity
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict

CUES = WORDS["denials"] | WORDS["instead"] | {phrase.split()[0] for phrase in WORDS["not_found"]}
_NOT_FOUND = tuple(f"{phrase} " for phrase in WORDS["not_found"])
_REACH = 7  # tokens from a negation to the figure that it denies
_DOUBT = -0.3  # the most that may be held against a fact that a denial is taken to be about


def judge(statement: Statement) -> Iterator[Verdict]:
    word, after = statement.word, statement.after
    claim = next((claim for claim in statement.parse.claims if claim.token in after[:_REACH]), None)
    verdict = statement.scene.verdicts.get(claim.token.start) if claim else None
    if not (claim and verdict) or claim.is_base or claim.quantity.is_p_value:
        return
    gap = after[: after.index(claim.token)]
    is_sought = "".join(f"{t.text.lower()} " for t in (word, *gap)).startswith(_NOT_FOUND) and not having(
        gap, "in"
    )
    is_denied = not is_sought and _denies(statement, gap, claim)
    if (
        is_denied
        and not (statement.is_supposed or statement.is_qualified)
        and (figure := _figure_denied(statement, gap, claim))
    ):
        yield statement.objection(Objection((figure,)), word)
    features = {each.feature for found, agrees in verdict.candidates if agrees for each in found.evidence}
    if (is_sought or is_denied) and verdict.problem and "negated" not in features:  # a passage states it
        yield Verdict(claim.quantity, claim.sentence, "unchecked")


def _denies(statement: Statement, gap: list[Token], claim: Claim) -> bool:
    """Not so in "5 did not reach 92%", "did not reach the 92% target" or "was not seen in 12 patients"."""
    word, before = [statement.word], statement.before
    if says(word, "instead"):
        return len(gap) == 1 and bool(having(word, "negation"))
    if not says(word, "denials") or says(before, "relative") or any(token.quantity for token in before):
        return False
    if says(gap, "definite", "denials") or having(gap, "in", "on", "from") or claim.quantity.bound != "exact":
        return False
    is_of_verb = (
        says(gap, "reaching")
        or having(gap[:1], *MOVES)
        or (claim.kind == "money" and not any(t.is_noun for t in gap))
    )
    is_object = not any(token.is_noun or token.in_name for token in gap) or having(gap[-1:], "of")
    return not gap or bool(is_of_verb and is_object)


def _figure_denied(statement: Statement, gap: list[Token], claim: Claim) -> Figure | None:
    """The one that the words select, if it is the one denied, or beyond one that was "not reached"."""
    if says(gap, "reaching") and claim.motion == "level":
        stated, found = Interval(claim.quantity.value, Decimal("Infinity"), claim.quantity.unit), []
        topics = Topics(statement, gap)
        for topic in (each for each in topics.named() if not topics.unexplained(each)):
            is_ever, series = statement.word.text == "never" and not topics.is_dated, topic.series
            figures = filter(
                None, (topic.at(p).figure for p in (topic.periods if is_ever else [topic.period]))
            )
            is_goal = polarity(series) > 0 and states_unit(stated.unit, claim.kind, series.unit)
            found.append(next((f for f in figures if is_goal and stated.holds(f.value, f.unit)), None))
        return found[0] if found and all(found) else None
    for best in (
        statement.scene.support.get(claim, [])[:1]
        if (gap and not says([statement.word], "instead")) or statement.parse.claims == [claim]
        else ()
    ):
        if best.doubt >= _DOUBT and not (
            best.series.is_prose or best.series.roles or "non" in best.series.terms
        ):
            return best.figure
    return None
