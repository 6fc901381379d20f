"""A number is malformed or ambiguous."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import quote

_CALENDAR_WORDS = frozenset(["date", "day", "month"])  # in the name of a fault


def check(context: Context) -> Iterator[Fault]:
    for start, end, name in context.reading.malformed:
        if any(context.text[start:end] in each.text for each in context.facts.passages if not each.is_prompt):
            continue  # a quotation
        model = "1,234.5" if _CALENDAR_WORDS.isdisjoint(name.split()) else "30 September 2026"
        message = (
            f"{quote(context.text[start:end])} is malformed or ambiguous: {name}. Write it like {model}."
        )
        yield Fault(message, start, end, detail={"fault": name})
