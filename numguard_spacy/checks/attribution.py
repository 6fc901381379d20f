"""The value is a fact's, but of another subject, measure or period."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import (
    ROLE_KEYS,
    advice,
    fault_on,
    figure,
    meaning,
    place,
    replacement,
    whence,
    written,
)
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
        opening = f"{number} is {meaning(owner)}{whence(owner)}"
        return f"{opening}, which is not what the sentence describes.{advice(context, verdict)}"
    right = expected.facts[0]
    opening = f"{number} is {meaning(owner, with_period=owner.period != right.period)}"
    return f"{opening}; {_contrast(right, owner)} is {figure(context, right)}{whence(right)}."


def _contrast(right: Fact, owner: Fact) -> str:
    """The right fact, by only the facets in which it differs."""
    subjects = {key: facet for key, facet in right.about.items() if owner.about.get(key) != facet}
    differs = place(list(subjects.values()), right.period if right.period != owner.period else None)
    is_alike = right.label == owner.label and right.about.keys() == owner.about.keys()
    if not (is_alike and differs and ROLE_KEYS.isdisjoint(subjects)):
        return meaning(right, with_period=right.period != owner.period)
    return f"{differs} it"
