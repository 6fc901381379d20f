"""No fact supports a date."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, replacement, written
from numguard_spacy.quantities.period import When


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.faulty:
        if isinstance(verdict.claim, When):
            hint = advice(context, verdict) or " Remove it, or add it as a date fact."
            message = f"No fact supports the date {written(context, verdict)} here.{hint}"
            yield fault_on(context, verdict, message, replacement(context, verdict))
