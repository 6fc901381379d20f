"""The shares, rates and complements of an amount that a claim's words name."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import (
    Across,
    Combined,
    Fixed,
    Joined,
    Mapped,
    Quotient,
    Stored,
)
from numguard_spacy.grounding.candidates.naming import is_in_points, says
from numguard_spacy.grounding.candidates.operations import Operations
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.selection import MOST_TOGETHER, Selection
from numguard_spacy.grounding.candidates.source import Source
from numguard_spacy.grounding.figures import Figure, Formula
from numguard_spacy.grounding.measures import is_a_rate, is_additive, kind_of
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.timing import Timing
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import ONE, Quantity
from numguard_spacy.text.words import stem_set

_ROUGHLY = Decimal("0.05")
_FEW_ROWS = 10  # of which no one states a percentage without saying of what
_MOST_SUBJECTS = 4  # facets of one series that are each tried as the one that a share runs over
_MOST_CELLS = 12
_PLANS = frozenset({"budget", "forecast"})
_SALES = stem_set(lexicon.load("formulas")["sales"])
_PROFITS = stem_set(lexicon.load("formulas")["profits"])
_YEAR = range(357, 373)  # days


class Quotients:
    def __init__(
        self, claim: Claim, source: Source, timing: Timing, operations: Operations, selection: Selection
    ) -> None:
        self._claim, self._kin, self._timing = claim, source.kin, timing
        self._operations, self._selection = operations, selection
        self._wholes = [*claim.whole, *filter(None, [source.margin_base if "margin" in claim.cues else None])]
        self._is_of_sales = "margin" in claim.cues or any(
            t.stem in _SALES for t in claim.after[:3] if claim.is_share
        )
        self._in_whole = {name for mention in claim.whole for name in mention.meaning.names}
        whole = takewhile(lambda token: token.bracket == claim.token.bracket, claim.after[:6])
        self._is_of_change = claim.is_share and _is_a_change(list(whole))
        is_apiece = len(claim.after) > 1 and claim.after[0].text in ("a", "an") and claim.after[1].in_name
        is_a_mean = (
            "mean" in claim.cues and claim.kind not in ("percent", "points") and claim.motion == "level"
        )
        self._is_a_rate = bool("per" in claim.cues or claim.quantity.per or is_apiece or is_a_mean)
        self._may_be_share = is_in_points(claim) or (
            claim.motion != "change" and (claim.kind == "percent" or _may_be_percent(claim))
        )

    def __call__(self, amount: Reading) -> Iterator[Reading]:
        if self._may_be_share and amount.counts_rows:
            yield from self._of_rows(amount)
        elif self._may_be_share and kind_of(amount.series) != "percent":
            yield from self._of_named(amount)
            yield from self._of_total(amount) if is_additive(amount.series) else ()
        if self._is_a_rate and not is_a_rate(amount.series):
            yield from self._rates(amount)
            yield from self._by_its_row(amount)

    def complements(self, reading: Reading, words: tuple[Token, ...] = ()) -> Iterator[Reading]:
        """Those who lack what it counts: what a percentage leaves of 100, or a count of its group's size."""
        if self._claim.kind == "percent":
            yield reading.then(
                Mapped(reading.formula, figures.complement), "complement", "guessed", words=words
            )
        elif is_additive(reading.series):
            is_sure = bool(self._kin.sizes(reading.series))
            for size in self.sizes(reading):
                rest = Joined(size, reading.formula, _left_of_the_larger)
                yield reading.then(rest, "complement", "implied", is_rival=is_sure, words=words)

    def against_plan(self, series: Series) -> Iterator[Reading]:
        """ "72% of the full-year forecast", "that leaves £1.4M to deliver"."""
        claim = self._claim
        is_left = claim.kind != "percent" and bool(says(claim, "remainder"))
        roles = claim.base_roles & _PLANS if claim.is_share else _PLANS if is_left else ()
        if not (roles and series.periods and is_additive(series) and series.roles <= {"ytd"}):
            return
        now = self._timing.calendar.period or series.periods[-1]
        for plan in (plan for role in sorted(roles) for plan in self._kin.like(series, frozenset([role]))):
            for year in (period for period in plan.periods if period.days in _YEAR and period.contains(now)):
                done, whole = (
                    Fixed(Stored(series), Period.between(year.first, now.last)),
                    Fixed(Stored(plan), year),
                )
                formula = Joined(whole, done, figures.rest) if is_left else Quotient(done, whole)
                step = "remainder" if is_left else "share of a plan"
                yield Reading(formula, series, "implied", is_rival=False, is_timeless=True, steps=(step,))

    def _of_rows(self, amount: Reading) -> Iterator[Reading]:
        """Of all the rows, or of those that meet all its conditions but one."""
        claim, rows = self._claim, amount.formula
        if not isinstance(rows, Across):
            return
        is_of_rows = claim.head or (
            claim.is_share and any(t.text.endswith("s") and not t.names_subject for t in claim.after[:4])
        )
        least = 0 if is_of_rows else _FEW_ROWS
        kept = [key for key in self._kin.subject_keys(rows.series) if key not in rows.keys]
        free = [key for key in kept if rows.series.facets[key] not in self._in_whole] or kept
        for keys in dict.fromkeys([frozenset(free), *(frozenset([key]) for key in kept)]):
            whole = Across(self._kin, rows.series, rows.keys | keys, "count")
            if len(whole.parts) > len(rows.parts) and len(self._kin.across(rows.series, whole.keys)) > least:
                yield amount.then(Quotient(rows, whole), "share of rows", "implied")

    def _of_named(self, amount: Reading) -> Iterator[Reading]:
        """ "12% of revenue", "96% of target"."""
        claim, series, formula = self._claim, amount.series, amount.formula
        if "margin" in claim.cues and not series.terms.isdisjoint(_PROFITS):
            amount = amount._replace(words=tuple(t for t in claim.before + claim.after if "margin" in t.cues))
        for mention in self._wholes:
            if mention.meaning.names and series.names.isdisjoint(mention.meaning.names):
                whole = self._kin.named(series, mention)
                if whole and (
                    whole.table != series.table or kind_of(whole) == kind_of(series) or not series.is_record
                ):
                    total = self._like(amount, whole, mention)
                    yield amount.then(Quotient(formula, total), "share of a measure", "named", whole)
                    yield from self._of_change(amount, total, whole)
        if self._is_of_sales and isinstance(formula, Stored) and (top := self._kin.top_line(series)):
            yield amount.then(
                Quotient(formula, Stored(top)), "share of a measure", "implied", top, is_rival=False
            )
        roles = claim.base_roles if claim.is_share else claim.roles if says(claim, "attainment") else ()
        for role in sorted(roles):
            if role in (*_PLANS, "prior") and (plan := formula.moved(partial(self._kin.in_scenario, role))):
                share = amount.then(
                    Quotient(formula, plan), "share of a plan", words=says(claim, "attainment")
                )
                yield (
                    share
                    if claim.is_share
                    else share._replace(series=self._kin.in_scenario(role, series) or series)
                )

    def _of_total(self, amount: Reading) -> Iterator[Reading]:
        claim, series, formula = self._claim, amount.series, amount.formula
        is_own = series.facets.get(LABEL) in self._in_whole
        is_under = not (series.is_record or self._in_whole.isdisjoint(series.names))
        is_rival = (
            is_own
            or is_under
            or bool(says(claim, "share"))
            or not (series.is_record or claim.whole or claim.head)
        )
        if series.is_record and not is_own and any(m.is_whole and not m.is_subject for m in claim.whole[:1]):
            return
        if "total" in claim.cues and claim.sentence.table:
            yield amount.then(Quotient(formula, formula), "share of a total", "guessed")
        amount = amount._replace(words=amount.words + vague_whole(claim))
        number = stated_whole(claim)
        for total, stated in self._totals(amount):
            if self._is_of_change:
                yield from self._of_change(amount, total, *stated)
                continue
            whole = Mapped(total, partial(if_stated, number)) if number else total
            yield amount.then(
                Quotient(formula, whole), "share of a total", "implied", *stated, is_rival=is_rival
            )
        if claim.is_share and claim.times and (span := self._kin.span(series)):  # "Q2 was 69% of the total"
            rows = Across(self._kin, series, frozenset(self._kin.subject_keys(series)), "sum")
            ever = Fixed(rows if series.is_record else formula, span)
            yield amount.then(Quotient(formula, ever), "share of a total", "implied", is_rival=False)
        is_sure = bool(self._kin.sizes(series))
        for size in self.sizes(amount):
            named = [size.series] if isinstance(size, Stored) and not is_sure else []
            yield amount.then(
                Quotient(formula, size), "share of a group", "implied", *named, is_rival=is_sure
            )

    def _of_change(self, amount: Reading, whole: Formula, *stated: Series) -> Iterator[Reading]:
        """ "87% of the increase"."""
        series, timing = amount.series, self._timing
        for period, _ in timing.wanted(series)[:1] if self._is_of_change and series.periods else ():
            for base in timing.bases(series, period) or timing.earlier(series, period):
                part, total = (
                    Joined(each, Fixed(each, base), figures.difference) for each in (amount.formula, whole)
                )
                yield amount.then(Quotient(part, total), "share of a change", "named", *stated)

    def sizes(self, amount: Reading) -> list[Formula]:
        """How many there are in its group, or in all the groups that it pools."""
        formula = amount.formula
        if not isinstance(formula, Across | Combined):
            return list(map(Stored, self._kin.wholes[amount.series]))
        parts = formula.parts[: MOST_TOGETHER if self._kin.wholes[amount.series] else 0]
        sizes = tuple({found[0]: 1 for part in parts if (found := self._kin.wholes[part])})
        return [Combined(sizes, "sum")] if len(sizes) > 1 else list(map(Stored, sizes))

    def _totals(self, amount: Reading) -> Iterator[tuple[Formula, tuple[Series, ...]]]:
        """The totals that an amount is a part of."""
        series, in_whole = amount.series, self._in_whole
        named = [
            (key, name)
            for key, name in series.facets.items()
            if name not in amount.waived and (name not in in_whole or len(in_whole & series.names) > 1)
        ]
        if series.is_record or isinstance(amount.formula, Combined):
            keys = self._kin.subject_keys(series)
            unsaid = self._selection.unsaid(series)
            said = [key for key in keys if key not in unsaid]
            for each in dict.fromkeys([frozenset(keys), *(unsaid | {key} for key in said[:_MOST_SUBJECTS])]):
                if not (isinstance(amount.formula, Across) and amount.formula.keys >= each):
                    yield Across(self._kin, series, each, "sum"), ()
            named = [
                (key, name) for key, name in named if key in said or key == LABEL or not series.is_record
            ]
        for key, name in named[:_MOST_SUBJECTS]:
            for total, stated in self._operations.totals(series, name):
                if stated or key != LABEL:
                    yield total, stated

    def _rates(self, amount: Reading) -> Iterator[Reading]:
        """ "Revenue per order", "deaths per 1,000 residents"."""
        series, per = amount.series, self._claim.quantity.per
        rate = partial(figures.rate, per=Decimal(per) if per and per.isdigit() else ONE)
        for mention in self._claim.whole:
            if series.names.isdisjoint(mention.meaning.names) and (
                whole := self._kin.named(series, mention, True)
            ):
                divisor = self._like(amount, whole, mention)
                yield amount.then(Quotient(amount.formula, divisor, rate), "rate", "named", whole)

    def _by_its_row(self, amount: Reading) -> Iterator[Reading]:
        """ "£1.50 a litre", "donors gave $50 on average": by the cell with that unit or word."""
        claim, series, per = self._claim, amount.series, self._claim.quantity.per or ""
        if not (isinstance(amount.formula, Stored) and is_additive(series)) or series.roles:
            return
        said = {term for token in (*claim.before, *claim.after) for term in token.terms} - series.terms
        rate = partial(figures.rate, per=Decimal(per) if per.isdigit() else ONE)
        unit = per and not per.isdigit() and figures.unit_named(per)
        for cell in self._kin.row(series)[:_MOST_CELLS]:
            is_measured = cell.unit and cell.unit.kind not in (
                "money",
                "count",
                series.unit and series.unit.kind,
            )
            is_by_unit = (
                is_measured and cell.unit and (per.isdigit() or (unit and unit.kind == cell.unit.kind))
            )
            is_by_word = kind_of(cell) == "count" and not (unit or cell.terms.isdisjoint(said))
            if (is_by_unit or is_by_word) and is_additive(cell) and not cell.roles:
                divisor = Mapped(Stored(cell), partial(figures.as_number, unit=unit or cell.unit))
                yield amount.then(
                    Quotient(amount.formula, divisor, rate), "rate", "implied", cell, is_rival=False
                )

    def _like(self, amount: Reading, other: Series, mention: Mention) -> Formula:
        """Another measure, summed over the subjects that an amount is summed over, or does not have."""
        formula, series, kin = amount.formula, amount.series, self._kin
        if isinstance(formula, Across) and not formula.keys.isdisjoint(other.facets):
            return Across(kin, other, formula.keys, "sum")
        if isinstance(formula, Combined) and (moved := formula.moved(partial(kin.named, mention=mention))):
            return moved if len(set(moved.parts)) == len(moved.parts) else Stored(other)
        keys = frozenset(kin.subject_keys(other))
        is_whole = (
            not kin.subject_keys(series) and not mention.is_subject and len(kin.across(other, keys)) > 1
        )
        return Across(kin, other, keys, "sum") if is_whole else Stored(other)


def _is_a_change(whole: list[Token]) -> bool:
    """ "Of the increase", and not "of sales rose"."""
    return any(token.text == "the" for token in whole[:2]) and any(token.cues & MOVES for token in whole)


def stated_whole(claim: Claim) -> Quantity | None:
    """The 412 of "65% of the 412 GB"."""
    numbers = (token.quantity for token in claim.after[:3] if token.quantity and claim.is_share)
    return next((each for each in numbers if each.form != "words"), None)  # not "of the three shops' sales"


def if_stated(number: Quantity, whole: Figure) -> Figure | None:
    """ "65% of the 412 GB" is a share of no other total."""
    value = whole.in_unit(number.unit) if number.unit else whole.value
    return whole if value is None or abs(abs(value) - number.value) <= abs(number.value) * _ROUGHLY else None


def vague_whole(claim: Claim) -> tuple[Token, ...]:
    """The "book" of "74% of the book", which is whatever the evidence adds up."""
    return tuple(t for t in says(claim, "wholes") if claim.is_share and t in claim.after[:5])


def _may_be_percent(claim: Claim) -> bool:
    """The 30.0 of "63 (30.0)"."""
    is_alone = not any(token.quantity or token.in_name for token in claim.after[:1])
    return claim.kind == "bare" and claim.tie == "bracket" and is_alone and not claim.quantity.lead


def _left_of_the_larger(one: figures.Figure, two: figures.Figure) -> figures.Figure | None:
    """A group's size may be the part, as those who were chosen are of those who applied."""
    return figures.rest(one, two) if one.value >= two.value else figures.rest(two, one)
