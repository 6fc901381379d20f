"""How findings speak of claims and facts."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.facts import Fact
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.writing import write, write_like

_LONGEST_QUOTE = 100  # characters, so that a message stays a line or two


def quote(text: str) -> str:
    """A stretch of text on one line, cut short if it is long."""
    line = " ".join(text[: 2 * _LONGEST_QUOTE].split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…"


def written(context: Context, verdict: Verdict) -> str:
    """The claim as the draft has it, with its hedge and its unit. Words go in quotation marks."""
    claim = verdict.claim
    lead, tail = (claim.lead, claim.tail) if isinstance(claim, Quantity) else (0, 0)
    text = quote(context.text[claim.start - lead : claim.end + tail])
    return f'"{text}"' if text[:1].isalpha() else text


def figure(context: Context, fact: Fact) -> str:
    """A fact's value with its unit."""
    if not isinstance(fact.value, Decimal):
        return str(fact.value or fact.sentence or "")
    return write(fact.value, context.reader.unit(fact.unit) if fact.unit else None)


def meaning(fact: Fact, with_period: bool = True) -> str:
    """What a fact measures: "churn rate for North in 2026-09", or else its sentence or its name."""
    if not fact.label and not fact.about and fact.sentence:
        return f'the figure in "{quote(fact.sentence).rstrip(".")}"'
    where = place(list(fact.about.values()), fact.period if with_period else None)
    return f"{fact.label or fact.name} {where}".rstrip()


def place(subjects: Sequence[str], period: str | None) -> str:
    """Such as "for North in 2026-09"."""
    parts = [f"for {', '.join(subjects)}" if subjects else "", f"in {period}" if period else ""]
    return " ".join(filter(None, parts))


def replacement(context: Context, verdict: Verdict) -> str | None:
    """The figure that belongs in the claim's place, in the draft's own style."""
    claim, expected = verdict.claim, verdict.expected
    if expected is None or (not expected.formula and expected.facts and expected.facts[0].value is None):
        return None
    if not isinstance(expected.value, Decimal) or not isinstance(claim, Quantity):
        return str(expected.value)
    if claim.form == "multiple" and not expected.formula:  # an amount cannot stand for "doubled"
        return None
    return write_like(
        expected.value,
        expected.unit,
        claim,
        context.text[claim.start : claim.end],
        unsigned=expected.is_signed_by_words,
    )


def advice(context: Context, verdict: Verdict) -> str:
    """A sentence on the figure that belongs there, or else on the nearest fact."""
    if expected := verdict.expected:
        if expected.formula:
            return f" The facts give {expected.formula}."
        if expected.facts:
            return f" The fact is {figure(context, expected.facts[0])}: {meaning(expected.facts[0])}."
    if nearest := verdict.nearest:
        return f" The nearest fact is {figure(context, nearest)}: {meaning(nearest)}."
    return ""


def fault_on(context: Context, verdict: Verdict, message: str, suggestion: str | None) -> Fault:
    """A fault on a claim, with the names of the facts that explain it."""
    detail: dict[str, Any] = {}
    if verdict.facts:
        detail["facts"] = [fact.name for fact in verdict.facts]
    if verdict.expected:
        detail["expected"] = [fact.name for fact in verdict.expected.facts]
        if verdict.expected.formula:
            detail["formula"] = verdict.expected.formula
    if verdict.nearest:
        detail["nearest"] = verdict.nearest.name
    if sentence := quoted(context, verdict.expected.facts if verdict.expected else verdict.facts):
        detail["quote"] = sentence
    return Fault(message, verdict.claim.start, verdict.claim.end, suggestion, detail, verdict.outcome)


def quoted(context: Context, facts: Sequence[Fact]) -> str | None:
    """The sentence that a figure comes from, if it is a passage's."""
    return facts[0].sentence if facts and facts[0].name not in context.facts else None
