"""The stated direction is against the facts."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, quote, written


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("direction"):
        word = f'"{quote(verdict.direction)}"' if verdict.direction else "The sign"
        message = f"{word} is the wrong direction for {written(context, verdict)}.{advice(context, verdict)}"
        # The words are wrong, so no number would put it right.
        yield fault_on(verdict, message, None)
