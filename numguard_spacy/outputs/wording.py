"""Facts, decisions and the reasons for a verdict, as a reviewer reads them."""

import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.quantities.writing import write
from numguard_spacy.report import Number

MOST_FACTS = 25  # shown for one number; a total may have thousands of operands


class Candidate(NamedTuple):
    """One reading of a number. Each reason is a weight, and the words or the silence that carry it."""

    title: str
    value: str
    agrees: bool
    score: float
    reasons: list[tuple[float, str]]


def value_of(fact: Fact) -> str:
    """A fact's value with its unit, or the bound that it has in place of one."""
    if not isinstance(fact.value, Decimal):
        return str(fact.value or fact.sentence or "")
    digits, unit = write(fact.value), fact.unit or ""
    if unit and unicodedata.category(unit[-1]) == "Sc":  # a currency's sign
        return f"{'-' * (fact.value < 0)}{unit}{digits.removeprefix('-')}"
    return f"{digits}{'' if unit == '%' else ' '}{unit}".rstrip()


def meaning(fact: Fact) -> str:
    """Such as "churn rate, North, 2026-09"."""
    facets = [fact.label, *fact.about.values()]
    return ", ".join(filter(None, [*(facets if any(facets) else [fact.name]), fact.period]))


def decided(decision: Mapping[str, str]) -> str:
    """Such as "Accepted by QC on 2027-01-05: Protocol dose"."""
    said = "Accepted" if decision["decision"] == "accept" else "Rejected"
    said += f" by {decision['by']}" if "by" in decision else ""
    said += f" on {decision['at'][:10]}" if "at" in decision else ""
    return said + (f": {decision['reason']}" if "reason" in decision else "")


def candidates(number: Number, facts: FactSet) -> Iterator[Candidate]:
    """What `explain` recorded for a number, with the weightiest reasons first."""
    entries = number.evidence or ()
    for entry in (entry for at, entry in enumerate(entries) if entry not in entries[:at]):
        named = [meaning(facts[name]) if name in facts else name for name in entry["facts"][:MOST_FACTS]]
        title = "; ".join(named)
        if entry.get("formula"):
            title = f"{entry['formula']} ({title})" if 0 < len(entry["facts"]) <= 2 else entry["formula"]
        reasons = sorted(map(_reason, entry["words"]), key=lambda reason: -abs(reason[0]))
        reasons += [(each["weight"], f"on weighing: {each['feature']}") for each in entry.get("doubts", ())]
        value = entry.get("value")
        shown = write(Decimal(str(value)).normalize()) if isinstance(value, int | float) else str(value or "")
        yield Candidate(title, shown, entry["agrees"], entry["score"], reasons)


def _reason(word: Mapping[str, Any]) -> tuple[float, str]:
    feature = word["feature"]
    return word["weight"], f'"{" ".join(word["text"].split())}": {feature}' if word.get("text") else feature
