"""An internal word occurs."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import quote


def check(context: Context) -> Iterator[Fault]:
    for hit in context.hits:
        if hit.label == "JARGON":
            hint = f'Write "{hit.plain_word}".' if hit.plain_word else "Use a plain word."
            message = f'"{quote(hit.phrase)}" is jargon. {hint}'
            yield Fault(message, hit.start, hit.end, hit.plain_word, {"phrase": hit.phrase})
