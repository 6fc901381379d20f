"""A banned phrase occurs."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import quote


def check(context: Context) -> Iterator[Fault]:
    for hit in context.hits:
        if hit.label == "BANNED":
            message = f'"{quote(hit.phrase)}" is a banned phrase. Remove it, or state the figures instead.'
            yield Fault(message, hit.start, hit.end, detail={"phrase": hit.phrase})
