"""A fact's sentence as evidence. Each of its numbers becomes a fact, with the words around it as facets."""

from collections.abc import Container, Iterable, Iterator
from decimal import Decimal

from numguard_spacy.facts import Fact
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding.matching import written_unit
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.grounding.restating import WORDS, Said
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.tokens import NOTHING
from numguard_spacy.quantities.period import Period, When, parse_canonical
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

_ANY_WORD = Finder(None)
_AROUND = frozenset({"lead", "later", "trailing", "heading", "previous", "earlier"})
_NAMING = frozenset({"budget"})  # a cue that is a name too, as the "target" of "the uptime target"


class FactSentence(Text):
    """One fact's sentence, whose numbers take the fact's name and facets."""

    def __init__(self, text: str, owner: Fact, reader: Reader) -> None:
        self.owner, self._reader = owner, reader
        super().__init__(Layout(Plain(text)), reader.read, owner)

    def add_numbers(self, index: FactIndex) -> None:
        """The number that is the owner's value is the owner itself."""
        owner, reader = self.owner, self._reader
        period = parse_canonical(owner.period) if owner.period else None
        anchor = period or next(filter(None, (time.resolve(None) for time in self.reading.times)), None)
        claims = [
            claim for parse in Discourse(self.layout, self.reading, None, _ANY_WORD) for claim in parse.claims
        ]
        own = next((claim for claim in claims if _is_value_of(claim, owner)), None)
        unit = reader.unit(owner.unit) if owner.unit else None
        for claim in claims:
            if claim is not own:
                self._add(index, claim, *self._as_fact(claim), _period(claim, anchor) or period)
            elif not owner.label:
                self._add(
                    index, claim, owner, unit or self._as_fact(claim)[1], period or _period(claim, anchor)
                )
        if not own and not owner.label and owner.value is not None:
            series = index.prose_series("", self.layout.text, unit, NOTHING, "")
            series.entries.append(Entry(owner, owner.value, series, period))

    def series_of(self, claim: Claim, index: FactIndex, unit: Unit | None = None) -> Series:
        """The series that a claim's words name."""
        roles = claim.roles & {"p"} | ({"change"} if claim.motion == "change" else NOTHING)
        words = _words(claim, OWN)
        # Facts' sentences are made to a pattern, in which the capitalised words are the subject.
        names = [word for word in words if word[0].isupper()]
        names = [
            word for word in names if not self.layout.text.startswith(word, claim.sentence.start)
        ] or names
        names = names if len(names) < len(words) else []
        facets = [
            *(word for word in words if word not in names),
            self.owner.label or "",
            *self.owner.about.values(),
        ]
        return index.prose_series(
            " ".join(facets), " ".join(_words(claim, _AROUND)), unit, roles, " ".join(names)
        )

    def _as_fact(self, claim: Claim) -> tuple[Fact, Unit | None]:
        quantity, fact = claim.quantity, self.fact_in(claim.sentence)
        unit = written_unit(quantity) or (self._reader.unit(quantity.noun) if quantity.noun else None)
        value = quantity.value * (100 if claim.kind == "percent" and not quantity.unit else 1)
        is_fall = claim.motion == "change" and claim.direction and "down" in claim.direction.cues
        fact.value, fact.unit = -abs(value) if is_fall else value, unit.name if unit else None
        return fact, unit

    def _add(
        self, index: FactIndex, claim: Claim, fact: Fact, unit: Unit | None, period: Period | None
    ) -> None:
        later = claim.previous if claim.is_earlier else None
        if later and later.kind == claim.kind == "bare":
            unit = self._as_fact(later)[1]
        is_alike = later and later.quantity.unit == claim.quantity.unit  # "8, up from 6" is one series
        series = self.series_of(later if later and is_alike else claim, index, unit)
        written = claim.quantity if claim.quantity.bound != "exact" or fact is not self.owner else None
        series.entries.append(Said(fact, fact.value, series, period, written, claim=claim))


def _words(claim: Claim, positions: Container[str]) -> list[str]:
    words = (
        word for _, position, mention in claim.attached if position in positions for word in mention.words
    )
    return [
        word.text
        for word in words
        if word.is_noun or not (word.cues - _NAMING or word.text in WORDS["unsettled"])
    ]


def _period(claim: Claim, anchor: Period | None) -> Period | None:
    named = (m.when for _, position, m in claim.times if position in OWN or position == "lead")
    periods = set(_resolved(named, anchor))
    if claim.is_base:
        own = (m.when for _, _, m in claim.times if m.words[0].base == claim.token.base)
        periods = set(_resolved(own, min(periods, default=anchor)))
    return periods.pop() if len(periods) == 1 else None


def _resolved(whens: Iterable[When | None], anchor: Period | None) -> Iterator[Period]:
    return filter(None, (when.resolve(anchor) for when in whens if when and when.offset is None))


def _is_value_of(claim: Claim, fact: Fact) -> bool:
    """Whether a number in a fact's sentence is the fact's own value, perhaps rounded."""
    quantity = claim.quantity
    return isinstance(fact.value, Decimal) and 2 * abs(abs(quantity.value) - abs(fact.value)) <= quantity.step
