"""The stated direction is against the facts."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, quote, written


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("direction"):
        number, word = written(context, verdict), verdict.direction
        fault = (
            f'"{quote(word)}" is the wrong direction for {number}' if word else f"{number} has the wrong sign"
        )
        message = f"{fault}.{advice(context, verdict)}"
        # The words are wrong, so no number would put it right.
        yield fault_on(verdict, message, None)
