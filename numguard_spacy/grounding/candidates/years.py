"""Formulas over whole years: progress against the year's plan, and compound growth."""

from collections.abc import Iterator
from itertools import pairwise

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Fixed, Joined, Quotient, Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.operations import names_a_remainder
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.timing import Timing
from numguard_spacy.quantities.period import Period

_PLANS = frozenset({"budget", "forecast"})
_YEAR = range(357, 373)  # days


def against_plan(claim: Claim, timing: Timing, kin: Kin, series: Series) -> Iterator[Reading]:
    """ "72% of the full-year forecast", "that leaves £1.4M to deliver"."""
    is_left = claim.kind != "percent" and bool(names_a_remainder(claim))
    roles = claim.base_roles & _PLANS if claim.is_share else _PLANS if is_left else ()
    if not (roles and series.periods and is_additive(series) and series.roles <= {"ytd"}):
        return
    now = timing.calendar.period or series.periods[-1]
    for role in sorted(roles):
        for plan in kin.like(series, frozenset([role])):
            for year in (period for period in plan.periods if period.days in _YEAR and period.contains(now)):
                done = Fixed(Stored(series), Period.between(year.first, now.last))
                whole = Fixed(Stored(plan), year)
                formula = (
                    Joined(whole, done, figures.rest) if is_left else Quotient(done, whole, figures.PERCENT)
                )
                yield Reading(formula, series, "implied", is_rival=False, is_timeless=True)


def compound_growth(claim: Claim, timing: Timing, series: Series) -> Iterator[Reading]:
    """ "A three-year CAGR of 18%". With no number of years, it runs from the first."""
    if "compound" not in claim.cues or claim.kind != "percent" or claim.bases:
        return
    if len(years := [period for period in series.periods if period.days in _YEAR]) < 3:
        return
    named = [period.year for period, when in timing.wanted(series) if when]
    last = next((year for year in years if year.year in named), years[-1])
    count = _years_in(claim)
    first = next((year for year in years if count and year.year == last.year - count), years[0])
    if count and first.year != last.year - count:
        return
    end, start = (Fixed(Stored(series), period) for period in (last, first))
    yield Reading(Joined(end, start, figures.compound_growth), series, is_timeless=True)


def _years_in(claim: Claim) -> int | None:
    for one, two in pairwise([*reversed(claim.before), *claim.after]):
        if one.quantity and one.quantity.unit and one.quantity.unit.name.startswith("year"):
            return int(one.quantity.value)
        if one.stem.isdigit() and two.stem in ("year", "yr"):
            return int(one.stem)
    return None
