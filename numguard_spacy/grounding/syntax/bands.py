"""Numbers that name a band of the evidence in other words: "under 30" for "18-29", "in their sixties"."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import BOUND_WORDS, Name
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.quantity import ONE, Quantity
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.words import stem_set, stems

_LEXICON = lexicon.load("windows")
DECADES = {word: 10 * at for at, word in enumerate(lexicon.entries(_LEXICON["decades"]), 2)}
_OF_AGES = stem_set(_LEXICON["ages"])
_OF_BANDS = _OF_AGES | stem_set(", ".join(BOUND_WORDS))
_HALVES = {"early": (0, 4), "late": (5, 9)}
_OPEN = Decimal("Infinity")
_MOST_NAMES = 40


class Band(NamedTuple):
    low: Decimal
    high: Decimal
    kind: str | None  # of its unit, if that is a percentage or money


def band_at(tokens: list[Token], at: int, index: FactIndex) -> tuple[list[Token], int] | None:
    """The words of the band that some tokens name, and how many tokens those are."""
    token = tokens[at]
    if token.quantity:
        if token.quantity.bound == "exact" and not any(t.quantity for t in tokens[at + 1 : at + 3]):
            return None
        numbers = [token, *[each for each in tokens[at + 1 : at + 3] if each.quantity][:1]]
        is_range = numbers[1:] and numbers[1].quantity and numbers[1].quantity.link in ("range", "dash")
        own = tokens[at : tokens.index(numbers[1], at) + 1] if is_range else [token]
        quantities = [each.quantity for each in own if each.quantity]
        band = _band(quantities)
        if not band or not _may_be_a_band(tokens, at, len(own), quantities):
            return None
        start, end = token.start - token.quantity.lead, own[-1].end + quantities[-1].tail
    else:
        low, high = _HALVES.get(tokens[at - 1].text, (0, 9))
        band = Band(Decimal(DECADES[token.text] + low), Decimal(DECADES[token.text] + high), None)
        own, start, end = [token], token.start, token.end
    noun = own[-1].quantity.noun if own[-1].quantity else None
    counted = frozenset(stems(noun or "")) - _OF_AGES
    name = next((name for name in _names(band, index) if counted <= name.terms), None)
    if not name:
        return None
    terms = [term for term in sorted(name.terms) if term[0].isdigit() or term in _OF_BANDS]
    return [Token(start, end, term, term) for term in terms], len(own)


def _may_be_a_band(tokens: list[Token], at: int, count: int, quantities: list[Quantity]) -> bool:
    """Not so in "rose from 5 to 9", "5 to 9 shops" or "over 70% of us", or with no other figure beside it."""
    before, after = tokens[max(0, at - 2) : at], tokens[at + count : at + count + 1]
    is_result = any(not token.cues.isdisjoint(("from", "interval", "is")) for token in before[-1:])
    is_share = (
        quantities[-1].unit and quantities[-1].unit.kind == "percent" and any("of" in t.cues for t in after)
    )
    is_beside = sum(bool(token.quantity) for token in tokens) > len(quantities)
    return is_beside and not (is_result or is_share or quantities[0].link or quantities[0].is_p_value)


def _band(quantities: Sequence[Quantity]) -> Band | None:
    if not quantities or any(each.signed or each.form in ("fraction", "multiple") for each in quantities):
        return None
    first, last = quantities[0], quantities[-1]
    kind = last.unit.kind if last.unit and last.unit.kind in ("percent", "money") else None
    if len(quantities) == 2:
        return Band(first.value, last.value, kind) if first.value < last.value else None
    if len(quantities) > 2 or first.bound in ("exact", "about", "nearly"):
        return None
    return (
        Band(first.value, _OPEN, kind)
        if first.bound in ("over", "at least")
        else Band(-_OPEN, first.value, kind)
    )


@lru_cache(maxsize=4096)
def _band_of(name: str) -> Band | None:
    return _band(Reader().read(Layout(name)).quantities)


def _near(value: Decimal, index: FactIndex) -> Iterator[tuple[Name, Band]]:
    """The bands of the evidence that have an end within 1 of a value."""
    for numeral in (value, value - ONE, value + ONE):
        for name in index.by_term.get(f"{numeral.normalize():f}", ())[:_MOST_NAMES]:
            if name.keys and (band := _band_of(name.text)):
                yield name, band


def _names(said: Band, index: FactIndex) -> Iterator[Name]:
    """Those that have its ends. "Under 30" is "18-29" only if no band ends at 17."""
    for name, band in _near(said.low if said.low.is_finite() else said.high, index):
        if said.kind == band.kind and all(_is_same_end(said, name, band, end, index) for end in (0, 1)):
            yield name


def _is_same_end(said: Band, name: Name, band: Band, end: int, index: FactIndex) -> bool:
    own, theirs = (said.low, band.low) if end == 0 else (said.high, band.high)
    if own.is_finite() or not theirs.is_finite():  # "under 30" ends at 29, but "3 to 5" is not "4 to 6"
        is_open = not all(each.is_finite() for each in (said.low, said.high, band.low, band.high))
        return own == theirs or (own.is_finite() and abs(own - theirs) <= 1 and (is_open or end == 1))
    beyond = (other for each, other in _near(theirs, index) if each.keys & name.keys and each is not name)
    return not any(other.low < theirs if end == 0 else other.high > theirs for other in beyond)
