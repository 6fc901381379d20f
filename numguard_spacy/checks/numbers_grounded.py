"""No fact supports a number."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, replacement, written


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("value"):
        hint = advice(context, verdict) or " Remove it, or add the fact behind it."
        message = f"No fact supports {written(context, verdict)}.{hint}"
        yield fault_on(context, verdict, message, replacement(context, verdict))
