"""A number that names something, such as "Day 21" or a cited table, is not the evidence's."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.dates import source
from numguard_spacy.checks.wording import fault_on
from numguard_spacy.quantities.quantity import Stretch


def check(context: Context) -> Iterator[Fault]:
    words = {label.start: label.word for label in context.reading.labels}
    for verdict in context.faulty:
        claim, expected = verdict.claim, verdict.expected
        if not (isinstance(claim, Stretch) and claim.name in ("label", "citation")):
            continue
        number = context.text[claim.start : claim.end]
        if claim.name == "citation":
            message = f"Table {number} does not hold this sentence's figures."
            message += f" They are in Table {expected.value}." if expected else ""
        else:
            message = f"No fact supports {words[claim.start]} {number} here."
            message += (
                f" The evidence gives {expected.value}: {source(expected.facts[0])}." if expected else ""
            )
        yield fault_on(context, verdict, message, expected and str(expected.value))
