"""How findings speak of claims and facts."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil, floor
from pathlib import PurePath
from typing import Any

from numguard_spacy import lexicon
from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.facts import Fact
from numguard_spacy.grounding.certainty import MISREAD, TO_SUGGEST
from numguard_spacy.grounding.figures import MULTIPLE
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.writing import write, write_like

ROLE_KEYS = frozenset({"statistic", "scenario", "span"})  # facets that say what kind of figure a fact is

_STATISTICS: dict[str, str] = lexicon.load("checks")["statistics"]
_HEDGED_DIGITS = 2  # significant digits of a round figure after "more than"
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
    kinds = ", ".join(_STATISTICS.get(facet, facet) for key, facet in fact.about.items() if key in ROLE_KEYS)
    subjects = [facet for key, facet in fact.about.items() if key not in ROLE_KEYS]
    where = place(subjects, fact.period if with_period else None)
    # A fact from a file has a generated name, unless the file gave it nothing else.
    is_only_named = not fact.about and fact.name.isidentifier() and fact.name != "value"
    if fact.label or not fact.origin or (is_only_named and not fact.origin.title):
        measure = fact.label or ("the figure" if fact.name in subjects else fact.name.partition("[")[0])
        return " ".join(filter(None, [quote(measure), kinds and f"({kinds})", where]))
    title = fact.origin.title and f'under "{quote(fact.origin.title)}"'
    return " ".join(filter(None, [f"the {kinds or 'figure'}", where, title]))


def whence(fact: Fact) -> str:
    """Such as " (pack.xlsx, P&L, D7)", for a fact that was read from a file."""
    if not fact.origin:
        return ""
    file, table, cell = fact.origin[:3]
    # A path in JSON spells out its list, and often its file.
    parts = [part for part in (PurePath(file).name, table) if not cell.startswith(part)]
    return f" ({', '.join(map(quote, filter(None, [*parts, cell])))})" if parts or cell else ""


def place(subjects: Sequence[str], period: str | None) -> str:
    """Such as "for North in 2026-09"."""
    parts = [f"for {quote(', '.join(subjects))}" if subjects else "", f"in {period}" if period else ""]
    return " ".join(filter(None, parts))


def replacement(context: Context, verdict: Verdict) -> str | None:
    """The figure that belongs in the claim's place, in the draft's own style."""
    claim, expected = verdict.claim, verdict.expected
    if expected is None or (not expected.formula and expected.facts and expected.facts[0].value is None):
        return None
    if expected.odds - MISREAD * context.unsupported_around(verdict) < TO_SUGGEST:
        return None
    if not isinstance(expected.value, Decimal) or not isinstance(claim, Quantity):
        return str(expected.value)
    if claim.form == "multiple" and not (expected.formula and expected.unit in (None, MULTIPLE)):
        return None  # an amount or a percentage cannot stand for "doubled"
    return write_like(
        _within_hedge(expected.value, claim),
        expected.unit,
        claim,
        context.text[claim.start : claim.end],
        unsigned=expected.is_signed_by_words,
    )


def _within_hedge(value: Decimal, claim: Quantity) -> Decimal:
    """The hedge stays in the sentence, and 3,874 is not "more than 3,874". It is more than 3,800."""
    steps = value / claim.step if claim.step and claim.bound in ("over", "under") else None
    if not steps or steps < 0 or steps != steps.to_integral_value():
        return value
    grain = max(claim.step, Decimal(1).scaleb(value.adjusted() + 1 - _HEDGED_DIGITS))
    return grain * (ceil(value / grain) - 1 if claim.bound == "over" else floor(value / grain) + 1)


def advice(context: Context, verdict: Verdict) -> str:
    """A sentence on the figure that belongs there. Of a mere guess, it gives no figure to copy."""
    if expected := verdict.expected:
        if expected.formula:
            return f" The facts give {expected.formula}."
        if expected.facts:
            fact = expected.facts[0]
            return f" The fact is {figure(context, fact)}: {meaning(fact)}{whence(fact)}."
    if (nearest := verdict.nearest) and nearest.name in context.facts:
        return f" Check it against {meaning(nearest)}{whence(nearest)}."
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
