"""The shares and rates that a claim's words name."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from numguard_spacy import lexicon
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import (
    Across,
    Combined,
    Fixed,
    Formula,
    Mapped,
    Quotient,
    Step,
    Stored,
)
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.operations import MOST_TOGETHER, Operations
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.records import is_record
from numguard_spacy.grounding.candidates.selection import Selection
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.measures import is_additive, kind_of
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.quantities.quantity import ONE, Quantity
from numguard_spacy.text.words import stem_set

_ROUGHLY = Decimal("0.05")
_FEW_ROWS = 10  # of which no one states a percentage without saying of what
_MOST_SUBJECTS = 4  # facets of one series that are each tried as the one that a share runs over
_SHARE, _WHOLES = (stem_set(lexicon.load("formulas")[name]) for name in ("share", "wholes"))


class Quotients:
    def __init__(
        self,
        claim: Claim,
        kin: Kin,
        operations: Operations,
        selection: Selection,
        margin_base: Mention | None,
    ) -> None:
        self._claim, self._kin, self._operations = claim, kin, operations
        self._selection = selection
        self._wholes = [*claim.whole, *([margin_base] if margin_base and "margin" in claim.cues else [])]
        self._in_whole = {name for mention in claim.whole for name in mention.meaning.names}

    def __call__(self, amount: Reading) -> Iterator[Reading]:
        claim, unit = self._claim, amount.series.unit
        if claim.kind == "points" or (
            claim.motion != "change" and (claim.kind == "percent" or _may_be_percent(claim))
        ):
            if amount.counts_rows:
                yield from self._of_rows(amount)
            elif not (unit and unit.kind == "percent"):
                yield from self._of_named(amount)
                yield from self._of_total(amount) if is_additive(amount.series) else ()
        if "per" in claim.cues or claim.quantity.per:
            yield from self._rates(amount)

    def _of_rows(self, amount: Reading) -> Iterator[Reading]:
        """Of all the rows, or of those that meet all its conditions but one."""
        rows = amount.formula
        assert isinstance(rows, Across)
        facets = rows.series.facets
        is_of_rows = self._claim.head or any(
            token.text.endswith("s") for token in self._claim.after[:4] if self._claim.is_share
        )
        least = 0 if is_of_rows else _FEW_ROWS
        kept = [key for key in self._kin.subject_keys(rows.series) if key not in rows.keys]
        free = [key for key in kept if facets[key] not in self._in_whole]
        free = free or kept
        for keys in dict.fromkeys([frozenset(free), *(frozenset([key]) for key in kept)]):
            whole = Across(self._kin, rows.series, rows.keys | keys, "count")
            if len(whole.parts) > len(rows.parts) and len(self._kin.across(rows.series, whole.keys)) > least:
                yield amount.then(Quotient(rows, whole, PERCENT), "implied")

    def _of_named(self, amount: Reading) -> Iterator[Reading]:
        """ "12% of revenue", "96% of target"."""
        claim, series = self._claim, amount.series
        for mention in self._wholes:
            if mention.meaning.names and series.names.isdisjoint(mention.meaning.names):
                whole = self._kin.named(series, mention)
                if whole and (
                    whole.table != series.table or kind_of(whole) == kind_of(series) or not is_record(series)
                ):
                    yield amount.then(
                        Quotient(amount.formula, self._like(amount, whole), PERCENT), "named", whole
                    )
        for role in sorted(claim.base_roles - series.roles) if claim.is_share else ():
            if plan := amount.formula.moved(partial(self._with_role, role)):
                yield amount.then(Quotient(amount.formula, plan, PERCENT), "named")

    def _with_role(self, role: str, series: Series) -> Series | None:
        return self._kin.as_role(series, series.roles | {role})

    def _of_total(self, amount: Reading) -> Iterator[Reading]:
        claim, series, formula = self._claim, amount.series, amount.formula
        label = series.facets.get(LABEL)
        is_asked = label in self._in_whole or any(
            token.stem in _SHARE for token in (*claim.before, *claim.after)
        )
        is_rival = is_asked or not (is_record(series) or claim.whole or claim.head)
        is_of_change = claim.is_share and any(not token.cues.isdisjoint(MOVES) for token in claim.after[:4])
        is_of_another = (
            any(m.is_whole and LABEL in m.meaning.keys for m in claim.whole[:1])
            and label not in self._in_whole
        )
        if is_of_another and is_record(series):
            return
        if "total" in claim.cues and claim.sentence.table:
            yield amount.then(Quotient(formula, formula, PERCENT), "guessed")
        amount = amount._replace(words=amount.words + vague_whole(claim))
        number = next(
            (token.quantity for token in claim.after[:3] if token.quantity and claim.is_share), None
        )
        for total, stated in self._totals(amount):
            if number and not is_of_change:
                total = Mapped(total, partial(_if_stated, number))
            if is_of_change:
                yield amount.then(Quotient(Step(formula), Step(total), PERCENT), "named", *stated)
            yield amount.then(Quotient(formula, total, PERCENT), "implied", *stated, is_rival=is_rival)
        if claim.is_share and claim.times and (span := self._kin.span(series)):  # "Q2 was 69% of the total"
            whole = Across(self._kin, series, frozenset(self._kin.subject_keys(series)), "sum")
            ever = Fixed(whole if is_record(series) else formula, span)
            yield amount.then(Quotient(formula, ever, PERCENT), "implied", is_rival=False)
        if isinstance(formula, Across | Combined):
            sizes = [found[0] for part in formula.parts[:MOST_TOGETHER] if (found := self._kin.sizes(part))]
            if sizes:
                yield amount.then(Quotient(formula, Combined(tuple(sizes), "sum"), PERCENT), "implied")
        else:
            for size in self._kin.sizes(series):
                yield amount.then(Quotient(formula, Stored(size), PERCENT), "implied")

    def _totals(self, amount: Reading) -> Iterator[tuple[Formula, tuple[Series, ...]]]:
        """The totals that an amount is a part of."""
        series, in_whole = amount.series, self._in_whole
        named = [
            (key, name)
            for key, name in series.facets.items()
            if name not in amount.waived and (name not in in_whole or len(in_whole & series.names) > 1)
        ]
        if is_record(series) or isinstance(amount.formula, Combined):
            keys = self._kin.subject_keys(series)
            unsaid = self._selection.unsaid(series)
            said = [key for key in keys if key not in unsaid]
            for each in dict.fromkeys([frozenset(keys), *(unsaid | {key} for key in said[:_MOST_SUBJECTS])]):
                if not (isinstance(amount.formula, Across) and amount.formula.keys >= each):
                    yield Across(self._kin, series, each, "sum"), ()
            named = [
                (key, name) for key, name in named if key in said or key == LABEL or not is_record(series)
            ]
        for key, name in named[:_MOST_SUBJECTS]:
            for total, stated in self._operations.totals(series, name):
                if stated or key != LABEL:
                    yield total, stated

    def _rates(self, amount: Reading) -> Iterator[Reading]:
        """ "Revenue per order", "deaths per 1,000 residents"."""
        series, per = amount.series, self._claim.quantity.per
        base = Decimal(per) if per and per.isdigit() else ONE
        for mention in self._claim.whole:
            if series.names.isdisjoint(mention.meaning.names) and (
                whole := self._kin.named(series, mention, any_unit=True)
            ):
                rate = Quotient(amount.formula, self._like(amount, whole), series.unit, base)
                yield amount.then(rate, "named", whole)

    def _like(self, amount: Reading, other: Series) -> Formula:
        """Another measure, summed over the same subjects as an amount is."""
        formula = amount.formula
        if isinstance(formula, Across) and not formula.keys.isdisjoint(other.facets):
            return Across(self._kin, other, formula.keys, "sum")
        return Stored(other)


def _if_stated(number: Quantity, whole: Figure) -> Figure | None:
    """ "65% of the 412 GB" is a share of no other total."""
    value = whole.in_unit(number.unit) if number.unit else whole.value
    return whole if value is None or abs(value - number.value) <= abs(number.value) * _ROUGHLY else None


def vague_whole(claim: Claim) -> tuple[Token, ...]:
    """The "book" of "74% of the book", which is whatever the evidence adds up."""
    return tuple(t for t in claim.after[:5] if claim.is_share and t.stem in _WHOLES and not t.in_name)


def _may_be_percent(claim: Claim) -> bool:
    """The 30.0 of "63 (30.0)"."""
    is_alone = not any(token.quantity or token.in_name for token in claim.after[:1])
    return claim.kind == "bare" and claim.tie == "bracket" and is_alone and not claim.quantity.lead
