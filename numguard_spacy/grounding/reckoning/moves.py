"""Whether the figures of a move are the right way round: "up 9 to 59", "from 35 to 41", "rose to 97"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.grounding.restating import ends_a_move, sign_of
from numguard_spacy.grounding.rows.ledger import Ledger, facts_of, figures_of, halves, order_of
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.quantity import Quantity


def misplaced_ends(draft: Text, verdicts: Mapping[int, Verdict], ledger: Ledger) -> Iterator[Verdict]:
    """A verdict for each supported number that is given as the end of a move, and is its start."""
    turned = {each.sentence for each in verdicts.values() if each.problem == "direction"}  # said already
    for start, verdict in verdicts.items():
        if (
            verdict.sentence not in turned
            and (figure := verdict.figure)
            and isinstance(verdict.claim, Quantity)
        ):
            claim = verdict.parsed or draft.spot(start).claim
            before = claim.previous and verdicts.get(claim.previous.token.start)
            for end in _true_ends(claim, figure, before.figure if before else None, ledger):
                expected = Expected(end.value, end.unit, facts_of(end), end.formula) if end else None
                yield replace(
                    verdict, status="misattributed", formula=None, problem="place", expected=expected
                )


def _true_ends(claim: Claim, figure: Figure, before: Figure | None, ledger: Ledger) -> list[Figure | None]:
    """Nothing if the figure may stand there. Otherwise the one that belongs there, or None."""
    previous, entry = claim.previous, figure.entries[0]
    if figure.is_change:  # a level does not move to a change
        is_from_level = before and before.working and not before.is_change
        return [None] if previous and previous.is_earlier and is_from_level else []
    if previous and before and (previous.is_earlier or claim.is_earlier):
        return [None] if _is_backwards(claim, previous, figure, before) else []
    if previous and before and previous.motion == "change" and _is_reached(claim):
        ends = halves(before)
        if any(each.value == figure.value for each in ends):
            return _past(figure, ends, sign_of(previous))
    if (
        not figure.working
        and ends_a_move(claim)
        and not any(each.position in (*OWN, "lead") for each in claim.times)
    ):
        return _past(figure, figures_of(ledger.history(entry)), sign_of(claim))
    return []


def _is_backwards(claim: Claim, previous: Claim, figure: Figure, before: Figure) -> bool:
    """Whether "from A to B" has one cell twice, or the later cell first."""
    if figure.working or before.working:
        return False
    start, end = (each.entries[0] for each in ((before, figure) if previous.is_earlier else (figure, before)))
    is_undated = not any(each.position in OWN for one in (claim, previous) for each in one.times)
    return (start.fact is end.fact and bool(sign_of(claim) or sign_of(previous))) or (
        is_undated and order_of(end, start) < 0
    )


def _is_reached(claim: Claim) -> bool:
    return not claim.is_base and any(token.cues & {"to", "at"} for token in claim.before[:1])


def _past(figure: Figure, others: list[Figure], sign: int) -> list[Figure | None]:
    """Nothing rises to the least of its figures, or falls to the greatest."""
    others = [each for each in others if each.value != figure.value]
    values = [each.in_unit(figure.unit) or Decimal(0) for each in others]
    if (
        not others
        or min(figure.value, *values) <= 0
        or any(sign * (each - figure.value) <= 0 for each in values)
    ):
        return []
    is_first = all(order_of(each.entries[0], figure.entries[0]) > 0 for each in others)
    return [others[0] if is_first and len(others) == 1 else None]
