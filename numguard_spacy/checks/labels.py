"""A number that names something, such as "Day 21" or a cited table, is not the evidence's."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import fault_on, meaning, replacement, written
from numguard_spacy.quantities.quantity import Stretch


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.faulty:
        claim, expected = verdict.claim, verdict.expected
        if not (isinstance(claim, Stretch) and claim.name in ("label", "citation")):
            continue
        name = written(context, verdict)
        if claim.name == "citation":
            message = f"{name} does not hold this sentence's figures."
            message += f" They are in {expected.value}." if expected else ""
        else:
            message = f"No fact supports {name} here."
            message += f" It is {expected.value} in {meaning(expected.facts[0])}." if expected else ""
        yield fault_on(context, verdict, message, replacement(context, verdict))
