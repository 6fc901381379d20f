"""A draft against itself: "significant" and its p-value, "10 of 40 (25%)", and a table's totals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from numguard_spacy.facts.names import is_total
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.statements.scene import Scene
from numguard_spacy.grounding.statements.words import WORDS, having, is_negated, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.writing import write

_USUAL_LEVEL, _LOOSEST_LEVEL = Decimal("0.05"), Decimal("0.1")


def significance(scene: Scene, word: Token) -> Iterator[Verdict]:
    parse, (before, _) = scene.parse, scene.phrase(word)
    later = parse.tokens[parse.index[word] + 1 :]
    own = list(
        takewhile(
            lambda t: (
                not (says([t], "significant") or is_negated([t]))
                and (t.bracket or not having([t], "clause", "cause", "and"))
            ),
            later,
        )
    )
    tests = [claim for claim in parse.claims if claim.quantity.is_p_value and claim.token in own]
    if (
        not tests
        or not all(claim in scene.support for claim in tests)
        or says(before, "softeners")
        or scene.is_qualified()
    ):
        return
    earlier = parse.tokens[: parse.index[word]]
    negation = next((token for token in before[::-1] if is_negated([token])), None)
    if not negation and is_negated(earlier):
        return  # "no effect on A, or significant change in B"
    is_denied = bool(negation) != word.text.lower().startswith(("in", "non"))
    has_own_level = _has_own_level(scene.text)
    level = _LOOSEST_LEVEL if has_own_level else _USUAL_LEVEL
    values = [(claim.quantity.value, claim.quantity.bound) for claim in tests]
    if is_denied and not has_own_level and all(p < level and bound == "exact" for p, bound in values):
        yield scene.objection(
            negation or word, word, Objection(reason=f"its p-value, {values[0][0]}, is below {level}")
        )
    elif not is_denied and all(p > level and bound == "exact" for p, bound in values):
        first = before[-1] if before and before[-1].text == "statistically" else word
        is_plain = word.text == "significant" and having(parse.tokens[: parse.index[first]][-1:], "is")
        suggestion = f"not {scene.text[first.start : word.end]}" if is_plain else None
        yield scene.objection(
            first, word, Objection((), f"its p-value, {values[0][0]}, is above {level}", suggestion)
        )


@lru_cache(maxsize=1)
def _has_own_level(text: str) -> bool:
    lowered = text.lower()
    return any(phrase in lowered for phrase in WORDS["own_level"])


def fraction(scene: Scene, token: Token) -> Iterator[Verdict]:
    """ "10 of 40 (25%)" and "25% (10/40)", where each number is some fact's. `token` is the 40."""
    claims = scene.parse.claims
    at = next(at for at, claim in enumerate(claims) if claim.token is token)
    count, total = claims[at - 1], claims[at]
    shares = [claim for claim in claims[at + 1 : at + 2] if claim.tie == "bracket"]
    shares += [count.previous] if count.previous and count.tie == "bracket" else []
    for share in shares[:1]:
        part, whole, said = count.quantity, total.quantity, share.quantity
        is_exact = all(c in scene.support and c.quantity.bound == "exact" for c in (count, total, share))
        if (
            is_exact
            and (count.kind, share.kind, share.motion) == ("bare", "percent", "level")
            and 0 <= part.value <= whole.value > 0
        ):
            right = 100 * part.value / whole.value
            if abs(right - said.value) > max(said.step, 1) and part.step == whole.step == 1:
                reason = f"{write(part.value)} of {write(whole.value)} is {write(round(right, 1), figures.PERCENT)}"
                yield replace(
                    scene.verdicts[said.start], problem="statement", objection=Objection(reason=reason)
                )


def totals(scene: Scene, cells: Sequence[Claim]) -> Iterator[Verdict]:
    """A table's last row, if that is its total. A table may leave rows out, unless its other columns add up."""
    last, text, support, verdicts = cells[-1].sentence, scene.text, scene.support, scene.verdicts
    assert last.table
    name = last.table.rows[last.row][0]
    if not is_total(text[name.start : name.end]):
        return
    columns: dict[int, list[Claim]] = {}
    for cell in cells:
        columns.setdefault(cell.sentence.column, []).append(cell)
    sums = {}
    for *parts, total in columns.values():
        found = [support[part][0] for part in parts if part in support]
        if (
            total.token.start in verdicts
            and total.sentence.row == last.row
            and len({part.sentence.row for part in parts}) == len(found) == len(parts) > 1
        ):
            if (
                all(is_additive(each.series) for each in found)
                and total.kind not in ("percent", "points")
                and total.kind == parts[0].kind
            ):
                sums[total] = parts, sum(part.quantity.value for part in parts), found
    fits = {
        total: 2 * abs(value - total.quantity.value) <= sum(c.quantity.step for c in (*parts, total))
        for total, (parts, value, _) in sums.items()
    }
    for total, (parts, value, found) in sums.items():
        verdict, written = verdicts[total.token.start], write(Decimal(value), total.quantity.unit)
        if fits[total] and verdict.outcome == "unverified":
            facts = tuple(entry.fact for each in found for entry in each.figure.entries)
            yield Verdict(
                total.quantity, total.sentence, "derived", facts, f"the sum of its column = {written}"
            )
        elif not fits[total] and any(fits.values()) and not verdict.expected:
            yield replace(
                verdict,
                problem="statement",
                objection=Objection(reason=f"the rows above it add up to {written}"),
            )
