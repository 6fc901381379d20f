"""Prose as evidence. It is read as a draft is, and each of its numbers becomes a fact with the words around it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

from numguard_spacy.facts import Fact
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import Entry
from numguard_spacy.grounding.matching import written_unit
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.tokens import NOTHING, Token
from numguard_spacy.quantities.period import Period, When, parse_canonical
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.plain import Plain

_ANY_WORD = Finder(None)
_AROUND = frozenset({"lead", "later", "trailing", "heading", "previous", "earlier"})
_KEPT_ROLES = frozenset({"budget", "p"})
_LONGEST_QUOTE = 600  # characters


def add_passage(index: FactIndex, text: str, owner: Fact, reader: Reader) -> None:
    """Index a text's numbers and dates under the name of `owner`. The number that is its own value is itself."""
    layout = Layout(Plain(text))
    reading = reader.read(layout)
    own_period = parse_canonical(owner.period) if owner.period else None
    anchor = own_period or next(filter(None, (time.resolve(None) for time in reading.times)), None)
    is_placed = owner.value is None
    for parse in Discourse(layout, reading, None, _ANY_WORD):
        quote = _quote(layout.text, parse.sentence)
        for claim in parse.claims:
            is_own = not is_placed and _states(claim, owner)
            is_placed = is_placed or is_own
            _add_claim(index, claim, owner, is_own, quote, _period(claim, anchor) or own_period, reader)
        for token in parse.tokens:
            if token.when and token.when.grain == "day" and (day := token.when.resolve(anchor)):
                fact = replace(owner, value=date.fromordinal(day.last), unit=None, label=None, sentence=quote)
                series = index.prose_series("", _spelled(parse.tokens), None, NOTHING)
                series.entries.append(Entry(fact, fact.value, series, None))
    if not is_placed and not owner.label:
        unit = reader.unit(owner.unit) if owner.unit else None
        series = index.prose_series("", text, unit, NOTHING)
        series.entries.append(Entry(owner, owner.value, series, own_period))


def _add_claim(
    index: FactIndex,
    claim: Claim,
    owner: Fact,
    is_own: bool,
    quote: str,
    period: Period | None,
    reader: Reader,
) -> None:
    if is_own and owner.label:
        return
    quantity = claim.quantity
    unit = written_unit(quantity) or (reader.unit(quantity.noun) if quantity.noun else None)
    value = quantity.value * (100 if claim.kind == "percent" and not quantity.unit else 1)
    roles = claim.roles & _KEPT_ROLES
    if claim.motion == "change":
        roles |= {"change"}
        value = -abs(value) if claim.direction and "down" in claim.direction.cues else value
    if is_own:
        fact, unit = owner, reader.unit(owner.unit) if owner.unit else unit
    else:
        fact = replace(owner, value=value, unit=unit and unit.name, label=None, period=None, sentence=quote)
    words = _spelled(
        word for _, position, mention in claim.attached if position in OWN for word in mention.words
    )
    around = _spelled(
        word for _, position, mention in claim.attached if position in _AROUND for word in mention.words
    )
    series = index.prose_series(" ".join([words, *owner.about.values()]), around, unit, roles)
    series.entries.append(Entry(fact, fact.value, series, period, None if is_own else quantity))


def _spelled(words: Iterable[Token]) -> str:
    return " ".join(word.text for word in words if word.stem and (word.is_noun or not word.cues))


def _period(claim: Claim, anchor: Period | None) -> Period | None:
    periods = set(
        _resolved((m.when for _, position, m in claim.times if position in OWN or position == "lead"), anchor)
    )
    if claim.is_base:
        own = (m.when for _, _, m in claim.times if m.words[0].base == claim.token.base)
        periods = set(_resolved(own, min(periods, default=anchor)))
    return periods.pop() if len(periods) == 1 else None


def _resolved(whens: Iterable[When | None], anchor: Period | None) -> Iterator[Period]:
    return filter(None, (when.resolve(anchor) for when in whens if when))


def _states(claim: Claim, fact: Fact) -> bool:
    """Whether a number in a fact's sentence is the fact's own value, perhaps rounded."""
    quantity = claim.quantity
    return isinstance(fact.value, Decimal) and abs(abs(quantity.value) - abs(fact.value)) <= quantity.step


def _quote(text: str, sentence: Sentence) -> str:
    row = sentence.table.rows[sentence.row] if sentence.table else [sentence]
    return text[row[0].start : min(row[-1].end, row[0].start + _LONGEST_QUOTE)]
