"""A ranking, a denial, a count of subjects or a piece of arithmetic is against the facts."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import meaning, place, whence, written
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.writing import write


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.faulty:
        if verdict.problem == "statement" and verdict.objection:
            yield objected(verdict, verdict.objection, f"{written(context, verdict)} is wrong")


def objected(verdict: Verdict, objection: Objection, opening: str) -> Fault:
    """A fault that says what the facts are."""
    reason = objection.reason or "; ".join(map(_described, objection.figures))
    names = dict.fromkeys(entry.fact.name for figure in objection.figures for entry in figure.entries)
    detail = {"expected": list(names)} if names else {}
    claim = verdict.claim
    return Fault(
        f"{opening}: {reason}.", claim.start, claim.end, objection.suggestion, detail, verdict.outcome
    )


def _described(figure: Figure) -> str:
    entry = figure.entries[0]
    when = place((), str(figure.period) if figure.period else None)
    name = f"{meaning(entry.fact, with_period=False)} {when}".rstrip()
    value = round(figure.value, 1) if figure.is_change and figure.unit is PERCENT else figure.value
    origin = "" if figure.working else whence(entry.fact)
    return f"{name} {'changed by' if figure.is_change else 'is'} {write(value, figure.unit)}{origin}"
