"""A figure's change: from an earlier period, from its budget, or from another subject's."""

from collections.abc import Iterator
from functools import partial

from numguard_spacy import lexicon
from numguard_spacy.facts.names import term_weight
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN
from numguard_spacy.grounding.candidates.formulas import Across, Fixed, How, Joined, Mapped
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.naming import is_in_points, is_reference, says, stretch
from numguard_spacy.grounding.candidates.reading import Doubt, Reading, Result
from numguard_spacy.grounding.figures import Figure, Formula, Join
from numguard_spacy.grounding.measures import is_a_ratio
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.timing import Timing
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stem_set

Base = tuple[Formula | None, str, Doubt]  # with the name of a change from it

_STARTS = stem_set(lexicon.load("words")["starts"])
_OVER_A_SPAN = "change over a span"
_FEW = 3  # subjects, among which "the difference" needs no names
_MOST_SIBLINGS = 20
_SUMMARIES: tuple[How, ...] = ("mean", "max", "min")


def comparison(claim: Claim) -> Join:
    """How two figures give a change in the form that the claim has."""
    if claim.kind == "multiple":
        return figures.multiple
    if claim.kind == "bare" and says(claim, "multiple") and not is_in_points(claim):
        return figures.times
    if claim.kind == "percent" and claim.base_roles and says(claim, "needed"):
        return lambda figure, goal: figures.growth(goal, figure)  # "needs to grow 4% to reach its target"
    days = DAYS_IN.get(claim.quantity.per or "")
    if claim.kind == "percent" and ("compound" in claim.cues or days):
        return partial(figures.compound_growth, days=days or DAYS_IN["year"])
    return {"percent": figures.growth, "points": figures.in_points}.get(claim.kind, figures.difference)


def changes(claim: Claim, level: Result, timing: Timing, kin: Kin) -> Iterator[Result]:
    """Each change of a figure that the claim may state."""
    figure, reading, is_all_time = level
    compare, period = comparison(claim), figure.period and figure.period.nominal
    is_a_change = claim.kind == "percent" and not figure.working and is_a_ratio(reading.series)
    if is_a_change:
        excess = reading.then(Mapped(reading.formula, figures.excess), "ratio as a change", "implied")
        yield Result(figures.excess(figure), excess, is_all_time)
    for formula, step, doubt in (
        _bases(claim, reading, period, timing, kin) if period or not is_a_change else ()
    ):
        base = formula and formula.at(period)
        if formula and base and base.entries != figure.entries and (change := compare(figure, base)):
            change.is_unordered = (doubt != "named" or bool(claim.together)) and are_unordered(figure, base)
            other = base.entries[0].series
            worked = reading.then(Joined(reading.formula, formula, compare), step, doubt, other)
            if change.is_unordered and not claim.together:  # "the difference" is between the only two
                worked = worked._replace(waived=worked.waived | (reading.series.names - other.names))
            yield Result(change, worked, is_all_time)


def is_start(series: Series, other: Series) -> bool:
    """Whether it is where another one began: its baseline, or its "before"."""
    own = series.terms - other.terms
    is_alike = series.measure is other.measure or all(
        term in _STARTS or term_weight(term) < 1 for term in own
    )
    return is_alike and not _STARTS.isdisjoint(own)


def are_unordered(one: Figure, two: Figure) -> bool:
    """Whether two figures are just two subjects', so that neither comes before the other."""
    own, other = one.entries[0].series, two.entries[0].series
    return one.period == two.period and own.roles == other.roles and not is_start(other, own)


def bases(
    claim: Claim, reading: Reading, period: Period | None, timing: Timing, kin: Kin
) -> Iterator[tuple[Figure | None, Doubt]]:
    """The figures that a reading is compared with at one step."""
    found = _bases(claim, reading, period, timing, kin)
    return ((formula.at(period), doubt) for formula, step, doubt in found if formula and step != _OVER_A_SPAN)


def _bases(claim: Claim, reading: Reading, period: Period | None, timing: Timing, kin: Kin) -> Iterator[Base]:
    """What the text names, or else what reports usually compare with."""
    formula, series = reading.formula, reading.series
    named = [base for base in _named_bases(claim, reading, period, timing, kin) if base[0]]
    yield from named
    is_named = bool(named or claim.base_roles or any(mention.when for mention in claim.bases))
    is_off_plan = named and claim.direction and "off plan" in claim.direction.cues
    if is_named and (claim.has_base or is_off_plan):
        return
    doubt: Doubt = "guessed" if claim.has_base or is_named else "implied"
    if period and series.periods:
        firsts = _starts(claim, series, period)
        for first in firsts[: 1 if "compound" in claim.cues else 2]:
            yield Fixed(formula, first), _OVER_A_SPAN, "implied"
        for earlier in timing.earlier(series, period) if not (firsts and "compound" in claim.cues) else ():
            yield at_period(formula, earlier, kin), "change in time", doubt
            doubt = "guessed"
    for role in ("budget", "prior", "forecast"):
        if role in kin.roles and (role == "prior" or not (series.periods[1:] and is_a_movement(claim))):
            yield *_scenario(formula, kin, role), "guessed" if period or role != "prior" else doubt
    groups = {
        key: kin.group(series, [name])[:_MOST_SIBLINGS]
        for key, name in series.facets.items()
        if key != LABEL or len(series.facets) > 1
    }
    starts = [each for group in groups.values() for each in group if is_start(each, series)]
    for start in starts:
        yield formula.moved({series: start}.get), "change in time", "implied"
    is_in_time = _is_in_time(claim) and bool(series.periods or starts)
    for key, group in groups.items():
        for sibling in (each for each in group if key != LABEL and each not in (series, *starts)):
            if is_reference(sibling) and not is_reference(series):
                yield (
                    formula.moved({series: sibling}.get),
                    "gap to a reference",
                    "guessed" if is_in_time else doubt,
                )
            elif len(group) <= _FEW and not is_in_time:
                yield (
                    formula.moved({series: sibling}.get),
                    "gap",
                    "guessed" if series.periods or _is_in_time(claim) else "implied",
                )


def _named_bases(
    claim: Claim, reading: Reading, period: Period | None, timing: Timing, kin: Kin
) -> Iterator[Base]:
    formula, series = reading.formula, reading.series
    subjects = [
        m
        for m in claim.bases
        if (m.is_firm if m.is_subject else m.is_whole and not m.when)
        and series.names.isdisjoint(m.meaning.names)
    ]
    subjects = subjects or [
        m for m in claim.together if m.meaning.names and series.names.isdisjoint(m.meaning.names)
    ]
    is_own = claim.has_base or claim.together or not _is_in_time(claim)
    for mention in subjects[:3] if is_own or not series.periods[1:] else ():
        yield formula.moved(partial(kin.named, mention=mention)), "gap", "named" if is_own else "guessed"
    for role in sorted(claim.base_roles | (claim.allowed & {"prior"})):
        yield *_scenario(formula, kin, role), "named"
    for base in timing.bases(series, period) if series.periods else ():
        yield at_period(formula, base, kin), "change in time", "named"
    compared = claim.all_cues - claim.cues if claim.has_base else set()
    for how in (how for how in _SUMMARIES if how in compared):  # "above the average"
        keys = frozenset(kin.subject_keys(series))
        yield Across(kin, series, keys, how) if keys else None, "gap to a summary", "implied"


def at_period(formula: Formula, period: Period, kin: Kin) -> Formula:
    """A formula at another period, which may be in another table, or be the actual before a forecast."""

    def having(series: Series) -> Series | None:
        if period in series.by_period:
            return series
        twins = [twin for twin in kin.twins[series] if _is_like(twin, series, period)]
        twins += kin.like(series, series.roles - {"forecast"}) if "forecast" in series.roles else ()
        return next((twin for twin in twins if period in twin.by_period), series)

    return Fixed(formula.moved(having) or formula, period)


def _is_like(twin: Series, series: Series, period: Period) -> bool:
    """Only its role tells a month from the year to that month."""
    return twin.unit == series.unit and (twin.roles == series.roles or period.days > DAYS_IN["quarter"] / 2)


def _starts(claim: Claim, series: Series, period: Period) -> list[Period]:
    """ "Over three years" is from three years before, or from the first of three. "Over the period"."""
    if length := stretch(claim):
        count, grain = length
        return [period.shift(-steps, grain).nominal for steps in (count, count - 1)]
    is_open = says(claim, "all time") or (claim.kind == "percent" and "compound" in claim.cues)
    like = (other for other in series.periods if other.grain == period.grain and other.last < period.first)
    return [first] if is_open and not claim.bases and (first := next(like, None)) else []


def _is_in_time(claim: Claim) -> bool:
    """ "Rose by 5", and not "5 more" or "a difference of 5"."""
    word = claim.direction
    return bool(word and not word.text.endswith(("er", "ore", "ess")) and "moved" not in word.cues)


def is_a_movement(claim: Claim) -> bool:
    """ "Grew" and "a fall" are from an earlier time, though "up" and "higher" may be on a plan."""
    word = claim.direction
    if not word or word.text in ("up", "down") or not word.cues.isdisjoint(("versus", "gap", "gain")):
        return False
    return (
        _is_in_time(claim) and not word.cues.isdisjoint(("up", "down")) and claim.roles <= {"change", "ytd"}
    )


def _scenario(formula: Formula, kin: Kin, role: str) -> tuple[Formula | None, str]:
    return formula.moved(partial(kin.in_scenario, role)), "change in time" if role == "prior" else "variance"
