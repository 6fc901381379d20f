"""The value is a fact's, but of another subject, measure or period."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, figure, meaning, place, replacement, written
from numguard_spacy.facts import Fact
from numguard_spacy.grounding.verdict import Verdict


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("place"):
        yield fault_on(context, verdict, _message(context, verdict), replacement(context, verdict))


def _message(context: Context, verdict: Verdict) -> str:
    number, expected = written(context, verdict), verdict.expected
    if not verdict.facts:
        return f"{number} belongs to another subject, measure or period.{advice(context, verdict)}"
    owner = verdict.facts[0]
    if expected is None or expected.formula or not expected.facts:
        hint = advice(context, verdict) if expected else ""
        return f"{number} is {meaning(owner)}, and the text gives it to something else.{hint}"
    right = expected.facts[0]
    opening = f"{number} is {meaning(owner, with_period=owner.period != right.period)}"
    return f"{opening}; {_contrast(right, owner)} is {figure(context, right)}."


def _contrast(right: Fact, owner: Fact) -> str:
    """The right fact, by only the facets in which it differs."""
    subjects = [facet for key, facet in right.about.items() if owner.about.get(key) != facet]
    differs = place(subjects, right.period if right.period != owner.period else None)
    if right.label != owner.label or not right.label or not differs:
        return meaning(right, with_period=right.period != owner.period)
    return f"{differs} it"
