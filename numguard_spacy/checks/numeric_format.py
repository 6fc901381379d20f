"""A number is malformed or ambiguous."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import quote


def check(context: Context) -> Iterator[Fault]:
    for start, end, name in context.reading.malformed:
        message = (
            f"{quote(context.text[start:end])} cannot be read as one number ({name.replace('_', ' ')}). "
            "Write it like 1,234.5."
        )
        yield Fault(message, start, end, detail={"fault": name})
