"""A draft against itself: "10 of 40 (25%)", and a table's totals."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from numguard_spacy.facts.names import is_total
from numguard_spacy.grounding.figures import has_decimals
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.quantities.writing import write
from numguard_spacy.text.layout import Table


def fraction(statement: Statement) -> Iterator[Verdict]:
    """ "10 of 40 (25%)" and "25% (10/40)", where each number is some fact's. The word is the 40."""
    claims, scene = statement.parse.claims, statement.scene
    at = [claim.token for claim in claims].index(statement.word)
    count, total = claims[at - 1], claims[at]
    shares = [claim for claim in claims[at + 1 : at + 2] if claim.tie == "bracket"]
    for share in shares or ([count.previous] if count.previous and count.tie == "bracket" else []):
        part, whole, said = count.quantity.value, total.quantity.value, share.quantity
        is_exact = all(scene.level(c) and c.quantity.bound == "exact" for c in (count, total, share))
        is_share = (
            (count.kind, share.kind) == ("bare", "percent") and part <= whole and not has_decimals(part)
        )
        gaps = (
            abs(100 * each / whole - said.value) for each in (part, whole - part)
        )  # "52% (58 of 122 missed)"
        if is_exact and is_share and whole > 0 and min(gaps) > max(said.step, ONE):
            why = Objection(reason=f"{write(part)} of {write(whole)} is {100 * part / whole:.1f}%")
            yield replace(scene.verdicts[said.start], problem="statement", objection=why)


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
