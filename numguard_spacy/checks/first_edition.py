"""A first edition refers to an earlier one."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from numguard_spacy import lexicon
from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import quote
from numguard_spacy.text.phrases import Phrases, occurrences


def check(context: Context) -> Iterator[Fault]:
    if not context.first_edition:
        return
    for start, end, _ in occurrences(_references().find(context.plain, context.layout)):
        words = quote(context.text[start:end])
        yield Fault(f'"{words}" refers to an earlier edition, and this is the first. Remove it.', start, end)


@cache
def _references() -> Phrases:
    words = {name: lexicon.entries(text) for name, text in lexicon.load("checks")["first_edition"].items()}
    editions = [f"{earlier} {edition}" for earlier, edition in product(words["earlier"], words["editions"])]
    since = [f"since {article} {edition}" for article, edition in product(("the", "our"), editions)]
    return Phrases([*words["phrases"], *editions, *since])
