"""A draft against itself: "significant" and its p-value, "10 of 40 (25%)", and a table's totals."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from numguard_spacy.facts.names import is_total
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.topics import Topics, in_each
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.quantities.writing import write
from numguard_spacy.text.layout import Table

_USUAL_LEVEL, _LOOSEST_LEVEL = Decimal("0.05"), Decimal("0.1")


def significance(statement: Statement) -> Iterator[Verdict]:
    scene, word, before = statement.scene, statement.word, statement.before
    own = list(takewhile(_is_same_result, statement.later))
    every = [claim for claim in statement.parse.claims if claim.quantity.is_p_value]
    is_alone = len(every) == 1 and not says([*statement.earlier, *statement.later], "significant")
    every = [c for c in every if "trend" not in scene.text[c.token.start - c.quantity.lead : c.token.start]]
    is_alone = is_alone and statement.parse.cues.isdisjoint(("clause", "and"))
    tests = [claim for claim in every if is_alone or claim.token in own]
    values = [c.quantity.value for c in tests if c in scene.support and c.quantity.bound == "exact"]
    values = values if statement.parse.claims else _stored_p_values(statement)
    negation = says(before[::-1], "negations")
    is_in_doubt = not negation and says(statement.earlier, "negations")  # "no effect, or significant change"
    if (
        statement.is_supposed
        or not values
        or len(values) < len(tests)
        or says(before, "softeners")
        or is_in_doubt
    ):
        return
    if word.text == "significance" and not says(before, "reaching"):  # "the significance level"
        return
    level = _LOOSEST_LEVEL if _has_own_level(scene.text) else _USUAL_LEVEL
    if bool(negation) != word.text.lower().startswith(("in", "non")):
        if max(values) < level == _USUAL_LEVEL:
            why = Objection(reason=f"its p-value, {values[0]}, is below {level}")
            yield statement.objection(why, negation or word, word)
    elif min(values) > level:
        first = before[-1] if before and before[-1].text.startswith("statistical") else word
        is_said_of = word.text == "significant" and having(
            before[-2 if first is not word else -1 :][:1], "is"
        )
        suggestion = f"not {scene.text[first.start : word.end]}" if is_said_of else None
        yield statement.objection(
            Objection((), f"its p-value, {values[0]}, is above {level}", suggestion), first, word
        )


def _stored_p_values(statement: Statement) -> list[Decimal]:
    """Those of what a statement names, if it gives none itself."""
    index = statement.scene.source.index
    if "p" not in index.roles:
        return []
    topics = Topics(statement, [token for token in statement.phrase if says([token], "testing", "negations")])
    topics.claim.roles, topics.claim.allowed = frozenset({"p"}), topics.claim.allowed | {"p", "change"}
    found = in_each([each for each in topics.find() if "p" in each[0].roles], lambda figure: [figure.value])
    return [value for value in found if value is not None] if None not in found else []


def _is_same_result(token: Token) -> bool:
    is_break = not token.bracket and having([token], "clause", "cause", "and")
    return not (is_break or says([token], "significant", "negations"))


@lru_cache(maxsize=1)
def _has_own_level(text: str) -> bool:
    return any(map(text.lower().__contains__, WORDS["own_level"]))


def fraction(statement: Statement) -> Iterator[Verdict]:
    """ "10 of 40 (25%)" and "25% (10/40)", where each number is some fact's. The word is the 40."""
    claims, scene = statement.parse.claims, statement.scene
    at = [claim.token for claim in claims].index(statement.word)
    count, total = claims[at - 1], claims[at]
    shares = [claim for claim in claims[at + 1 : at + 2] if claim.tie == "bracket"]
    for share in shares or ([count.previous] if count.previous and count.tie == "bracket" else []):
        part, whole, said = count.quantity.value, total.quantity.value, share.quantity
        is_exact = all(scene.level(c) and c.quantity.bound == "exact" for c in (count, total, share))
        is_share = (count.kind, share.kind) == ("bare", "percent") and part <= whole and not part % 1
        if is_exact and is_share and whole > 0 and abs(100 * part / whole - said.value) > max(said.step, ONE):
            why = Objection(reason=f"{write(part)} of {write(whole)} is {100 * part / whole:.1f}%")
            yield replace(scene.verdicts[said.start], problem="statement", objection=why)


def interval(statement: Statement) -> Iterator[Verdict]:
    """An estimate that has lost its sign: "1.8 (95% CI −4.1 to 0.5)". The word is the "CI"."""
    claims, scene = statement.parse.claims, statement.scene
    ends = [claim for claim in claims if claim.token.start > statement.word.start][:2]
    estimate = ends[0].head if len(ends) == 2 and ends[0].head is ends[1].head else None
    if not estimate or estimate.quantity.signed or not all(map(scene.found, (estimate, *ends))):
        return
    low, high = (claim.quantity.value for claim in ends)
    is_told = estimate.direction and having([estimate.direction], "up", "down", "better", "worse")
    if (
        low <= -estimate.quantity.value <= high < estimate.quantity.value
        and not is_told
        and "negative" not in estimate.cues
    ):
        sign = scene.text[ends[0].token.start] if ends[0].quantity.form == "digits" else "-"
        suggestion = sign + scene.text[estimate.token.start : estimate.token.end]
        why = Objection((), f"its interval runs from {write(low)} to {write(high)}", suggestion)
        yield statement.objection(why, estimate.token)


def totals(scene: Scene, table: Table, cells: list[Parse]) -> Iterator[Verdict]:
    """A table's last row, if that is its total. A table may leave rows out, unless another column adds up."""
    name, columns = table.rows[-1][0], dict[int, list[Claim]]()
    for cell in cells if is_total(scene.text[name.start : name.end]) else ():
        columns.setdefault(cell.sentence.column, []).extend(cell.claims[:1])
    sums = []
    for *parts, total in filter(None, columns.values()):
        found = [level for level in map(scene.level, parts) if level and is_additive(level.series)]
        is_sum = total.sentence.row == name.row and total.kind != "percent" and len(found) == len(parts) > 1
        if is_sum and total.kind == parts[0].kind and (verdict := scene.verdicts.get(total.token.start)):
            value = sum((part.quantity.value for part in parts), Decimal(0))
            fits = 2 * abs(value - total.quantity.value) <= sum(c.quantity.step for c in (*parts, total))
            facts = tuple(entry.fact for each in found for entry in each.figure.entries)
            sums.append((fits, verdict, facts, write(value, total.quantity.unit)))
    for fits, verdict, facts, written in sums:
        if fits and verdict.outcome == "unverified":
            yield Verdict(
                verdict.claim, verdict.sentence, "derived", facts, f"the sum of its column = {written}"
            )
        elif not fits and any(other[0] for other in sums) and not verdict.expected:
            why = Objection(reason=f"the rows above it add up to {written}")
            yield replace(verdict, problem="statement", objection=why)
