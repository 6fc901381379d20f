"""The value is a fact's, but the unit or the scale is not."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, figure, meaning, replacement, written


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("unit"):
        opening = f"{written(context, verdict)} has the wrong unit or scale"
        if verdict.facts and not (verdict.expected and verdict.expected.formula):
            fact = verdict.facts[0]
            message = f"{opening}: {meaning(fact)} is {figure(context, fact)}."
            if verdict.expected and fact not in verdict.expected.facts:
                message += advice(context, verdict)
        else:
            message = f"{opening}.{advice(context, verdict)}"
        yield fault_on(verdict, message, replacement(context, verdict))
