"""The words about a test's result against its p-value, its interval or its ratio."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import chain, takewhile

from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.writing import write

_USUAL_LEVEL, _LOOSEST_LEVEL = Decimal("0.05"), Decimal("0.1")

Test = tuple[bool, str]  # whether a result is significant, and why


def significance(statement: Statement) -> Iterator[Verdict]:
    word, before = statement.word, statement.before
    negation = says(before[::-1], "negations")
    is_in_doubt = not negation and says(
        chain(*statement.earlier), "negations"
    )  # "no effect, or significant change"
    is_a_level = word.text == "significance" and not says(before, "reaching")
    if statement.is_supposed or says(before, "softeners") or is_in_doubt or is_a_level:
        return
    is_denied = bool(negation) != word.text.lower().startswith(("in", "non"))
    tests = _tests(statement)
    if not (tests and tests[0] and all(test and test[0] == is_denied for test in tests)):
        return
    first = before[-1] if before and before[-1].text.startswith("statistical") else word
    is_said_of = word.text == "significant" and having(before[-2 if first is not word else -1 :][:1], "is")
    suggestion = (
        f"not {statement.scene.text[first.start : word.end]}" if is_said_of and not is_denied else None
    )
    yield statement.objection(Objection((), tests[0][1], suggestion), negation or first, word)


def _tests(statement: Statement) -> list[Test | None]:
    """Its own p-values, or else its own intervals, or else the p-values of what it names."""
    scene, parse = statement.scene, statement.parse
    own = list(takewhile(_is_same_result, parse.tokens[parse.index[statement.word] + 1 :]))
    every = [claim for claim in parse.claims if claim.quantity.is_p_value]
    is_alone = len(every) == 1 and parse.cues.isdisjoint(("clause", "and"))
    is_alone = is_alone and not says((t for t in parse.tokens if t is not statement.word), "significant")
    level = _LOOSEST_LEVEL if _has_own_level(scene.text) else _USUAL_LEVEL
    if claims := [claim for claim in every if is_alone or claim.token in own]:
        return [
            _by_p_value(claim.quantity.value, claim.quantity.bound, level)
            if claim in scene.support
            and "trend" not in scene.text[claim.token.start - claim.quantity.lead : claim.token.start]
            else None
            for claim in claims
        ]
    if parse.claims:
        ends = [claim for claim in parse.claims if claim.token in own and claim.tie in ("range", "dash")]
        if ends or every:
            return [_by_interval(statement, e) if level == _USUAL_LEVEL and not every else None for e in ends]
    if "p" not in scene.source.index.roles:
        return []
    known = [
        t for t in statement.phrase if says([t], "testing", "negations") or having([t], *MOVES) or t.quantity
    ]
    topics = Topics(statement, known, "p")
    found = [topic.figure for topic in topics.named() if not topics.unexplained(topic)]
    tests = [_by_p_value(figure.value, "exact", level) for figure in found if figure]
    is_of_each = says(statement.phrase, "all") and not says(statement.before, "negations")
    failing: list[Test | None] = [test for test in tests if test and not test[0]]
    return failing[:1] if is_of_each and failing else tests


def _by_p_value(value: Decimal, bound: str, level: Decimal) -> Test | None:
    """With a level of the draft's own, only a large p-value says anything."""
    if bound in ("exact", "over") and (value > level or (value == level and bound == "over")):
        return False, f"its p-value, {'over ' * (bound == 'over')}{value}, is above {level}"
    if (
        level == _USUAL_LEVEL
        and bound in ("exact", "under")
        and (value < level or (value == level and bound == "under"))
    ):
        return True, f"its p-value, {'under ' * (bound == 'under')}{value}, is below {level}"
    return None


def _by_interval(statement: Statement, upper: Claim) -> Test | None:
    """A ratio is significant if its 95% interval leaves out 1, and a difference if that leaves out 0."""
    lower, estimate, text = (
        upper.previous,
        upper.head or (upper.previous and upper.previous.previous),
        statement.scene.text,
    )
    if not (lower and estimate) or "90%" in text[estimate.token.end : upper.token.start]:
        return None
    low, high = lower.quantity.value, upper.quantity.value
    null = 1 if _ratio(statement, estimate) else 0 if low < 0 else None
    if null is None or null in (low, high) or not low < estimate.quantity.value < high:
        return None
    is_within = low < null < high
    return not is_within, f"its interval, {low} to {high}, {'includes' if is_within else 'leaves out'} {null}"


def _ratio(statement: Statement, claim: Claim) -> Token | None:
    """The "RR" or "odds" that makes a supported number a ratio."""
    found = (
        token
        for token in claim.before[:3]
        if token.text in ("OR", "odds") or token.text.lower() in WORDS["ratios"]
    )
    return next(found, None) if claim.kind == "bare" and claim in statement.scene.support else None


def effect(statement: Statement) -> Iterator[Verdict]:
    """ "Reduced mortality (RR 1.4)". A hazard ratio is left alone, since longer survival has a lower one."""
    word, numbers = statement.word, statement.numbers
    name = _ratio(statement, numbers[0]) if len(numbers) == 1 and numbers[0].token.bracket else None
    if not name or name.text.lower() in ("hr", "ahr", "hazard") or statement.is_supposed:
        return
    ratio, said = numbers[0].quantity.value, 1 if having([word], "up") else -1
    if (
        said * (ratio - 1) < 0
        and not says(chain(*statement.earlier, statement.before), "negations")
        and any(token.text in WORDS["risks"] for token in statement.after[:4])
    ):
        why = Objection(reason=f"its ratio, {ratio}, is {'above' if ratio > 1 else 'below'} 1")
        yield statement.objection(why, word, problem="direction")


def interval(statement: Statement) -> Iterator[Verdict]:
    """An estimate that has lost its sign: "1.8 (95% CI −4.1 to 0.5)". The word is the "CI"."""
    claims, scene = statement.parse.claims, statement.scene
    ends = [claim for claim in claims if claim.token.start > statement.word.start][:2]
    estimate = ends[0].head if len(ends) == 2 and ends[0].head is ends[1].head else None
    if not estimate or estimate.quantity.signed or not all(map(scene.found, (estimate, *ends))):
        return
    low, high = (claim.quantity.value for claim in ends)
    is_told = "negative" in estimate.cues or (estimate.direction and "moved" not in estimate.direction.cues)
    if low <= -estimate.quantity.value <= high < estimate.quantity.value and not is_told:
        sign = scene.text[ends[0].token.start] if ends[0].quantity.form == "digits" else "-"
        suggestion = sign + scene.text[estimate.token.start : estimate.token.end]
        why = Objection((), f"its interval runs from {write(low)} to {write(high)}", suggestion)
        yield statement.objection(why, estimate.token)


def _is_same_result(token: Token) -> bool:
    is_break = not token.bracket and having([token], "clause", "cause", "and")
    return not (is_break or says([token], "significant", "negations"))


@lru_cache(maxsize=1)
def _has_own_level(text: str) -> bool:
    return any(map(text.lower().__contains__, WORDS["own_level"]))
