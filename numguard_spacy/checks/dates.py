"""No fact supports a date or a clock time."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import fault_on, meaning, quote, written
from numguard_spacy.facts import Fact
from numguard_spacy.grounding.details import CLOCK
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Stretch


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.faulty:
        claim, expected = verdict.claim, verdict.expected
        if isinstance(claim, When) or (isinstance(claim, Stretch) and claim.name == CLOCK):
            kind = "date" if isinstance(claim, When) else "time"
            message = f"No fact supports the {kind} {written(context, verdict)} here."
            if expected:
                message += f" The evidence gives {expected.value}: {source(expected.facts[0])}."
            elif verdict.facts:
                message += f" It is that of {source(verdict.facts[0])}."
            elif verdict.nearest:
                message += f" The evidence has {source(verdict.nearest)}."
            else:
                message += f" Remove it, or add {'it as a date fact' if kind == 'date' else 'its source'}."
            yield fault_on(context, verdict, message, expected and str(expected.value))


def source(fact: Fact) -> str:
    """A fact's facets, or the sentence of a passage."""
    return f'"{quote(fact.sentence).rstrip(".")}"' if fact.sentence and not fact.label else meaning(fact)
