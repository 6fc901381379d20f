"""What passages and drafts are compared by: the roots of words, and the kinds of numbers."""

from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from numguard_spacy.facts.names import PEOPLE
from numguard_spacy.grounding.matching import written_unit
from numguard_spacy.grounding.restating import WORDS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.quantity import Bound, Quantity, Unit
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.words import stem, stems

_BREAKS = frozenset({"comma", "and", "clause", "cause", "versus", "close", "open"})
_DENIED: dict[Bound, Bound] = {"over": "at most", "under": "at least"}
_DENIES = 4  # tokens from a "not" to the bound that it turns
_CLASSES = {"max": "<max>", "min": "<min>", "budget": "<aim>", "forecast": "<aim>", "mean": "<mean>"}
_AIMS = WORDS["estimates"] | WORDS["expecting"] | {"estimated"}
_ROOT = 6  # letters of a stem that count, so that "applicants" finds "applications"
_READER = Reader()


def root(term: str) -> str:
    return term[:_ROOT] if term.isalpha() else term


@lru_cache(maxsize=65536)
def terms_in(text: str) -> tuple[str, ...]:
    """The roots of its words. A long name counts in full too, as many share their first letters."""
    found = stems(text)
    names = [f"={each}" for each in found if root(each) != each] if text[:1].isupper() else ()
    return *map(root, found), *names


@lru_cache(maxsize=65536)
def read_word(text: str, cues: frozenset[str]) -> tuple[tuple[str, ...], str]:
    """A word's terms, and what a walk outwards from a number has passed once it is beyond the word."""
    terms = terms_in(text)
    classes = {_CLASSES[cue] for cue in cues if cue in _CLASSES} | ({"<aim>"} if text in _AIMS else set())
    return (*terms, *sorted(classes)), min(_BREAKS & cues, default="word" if terms else "filler")


def read_number(quantity: Quantity) -> tuple[tuple[str, ...], str]:
    """A number is a word too, for the numbers beside it: "4% for 6 months"."""
    return (f"{abs(quantity.value).normalize():f}",), "word"


def is_earlier(token: Token) -> bool:
    return (
        "earlier" in token.cues or token.text == "last" or bool(token.when and (token.when.offset or 0) < 0)
    )


def turn_denied_bounds(tokens: list[Token]) -> None:
    """ "Do not take more than 8" is "take at most 8"."""
    for at, token in enumerate(tokens):
        if token.quantity and token.quantity.bound in _DENIED:
            before = takewhile(
                lambda each: _BREAKS.isdisjoint(each.cues), tokens[max(0, at - _DENIES) : at][::-1]
            )
            if word := next((each for each in before if each.text.lower() in WORDS["negations"]), None):
                token.quantity = replace(token.quantity, bound=_DENIED[token.quantity.bound])
                word.cues = frozenset({"idiom"})


def unit_of(quantity: Quantity) -> Unit | None:
    """Only a plural is surely what a number counts: not so the "percentage" of "a 5 percentage chance"."""
    if unit := written_unit(quantity):
        return unit
    noun = quantity.noun
    return _READER.unit(noun) if noun and (noun.endswith("s") or stem(noun) in PEOPLE) else None


def value_of(quantity: Quantity) -> Decimal:
    """In its written unit: "a quarter of" is 25%."""
    return quantity.value * 100 if quantity.unit is None and written_unit(quantity) else quantity.value


def kind_of(quantity: Quantity) -> str:
    unit = unit_of(quantity)
    return (
        unit.kind if unit and unit.kind != "count" else "multiple" if quantity.form == "multiple" else "bare"
    )
