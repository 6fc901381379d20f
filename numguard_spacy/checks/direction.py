"""The stated direction is against the facts."""

from collections.abc import Iterator

from numguard_spacy import lexicon
from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, quote, replacement, written

_PAIRS = [entry.split("/") for entry in lexicon.entries(lexicon.load("opposites")["pairs"])]
_OPPOSITES = {**{two: one for one, two in reversed(_PAIRS)}, **dict(reversed(_PAIRS))}


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("direction"):
        number, words = written(context, verdict), verdict.words
        if words is None:
            message = f"{number} has the wrong sign.{advice(context, verdict)}"
            yield fault_on(context, verdict, message, replacement(context, verdict))
            continue
        word = context.text[words.start : words.end]
        message = f'"{quote(word)}" is the wrong direction for {number}.{advice(context, verdict)}'
        yield fault_on(context, verdict, message, opposite(word))._replace(start=words.start, end=words.end)


def opposite(word: str) -> str | None:
    """The word for the other direction, in the same letter case."""
    found = _OPPOSITES.get(word.lower())
    return found and (found.capitalize() if word[0].isupper() else found)
