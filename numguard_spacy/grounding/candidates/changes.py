"""A figure's change: from an earlier period, from its budget, or from another subject's."""

from collections.abc import Iterator
from functools import partial

from numguard_spacy import lexicon
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.operations import Doubt, Reading
from numguard_spacy.grounding.figures import MULTIPLE, Figure
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.timing import Timing
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stem_set

_STARTS = stem_set(lexicon.load("words")["starts"])
_FEW = 3  # subjects, among which "the difference" needs no names


def compare(claim: Claim, figure: Figure, base: Figure) -> Figure | None:
    """The change between two figures, in the form that the claim has."""
    if claim.kind == "multiple":
        return figures.quotient(figure, base, MULTIPLE)
    if claim.kind == "percent":
        return (figures.compound_growth if "compound" in claim.cues else figures.growth)(figure, base)
    return figures.difference(figure, base)


def changes(
    claim: Claim, reading: Reading, figure: Figure, period: Period | None, timing: Timing, kin: Kin
) -> Iterator[tuple[Figure, Reading]]:
    """Each change of a figure that the claim may state, with the reading that gives it."""
    for base, doubt in bases(claim, reading, period, timing, kin):
        if base and base.entries != figure.entries and (change := compare(claim, figure, base)):
            change.is_unordered = (doubt != "named" or bool(claim.together)) and are_unordered(figure, base)
            other = base.entries[0].series
            worked = reading.then(reading.formula, doubt, other)
            if change.is_unordered and not claim.together:  # "the difference" is between the only two
                worked = worked._replace(waived=worked.waived | (reading.series.names - other.names))
            yield change, worked
    if figure.unit is None and "ratio" in reading.series.terms and claim.kind == "percent":
        yield figures.excess(figure), reading.then(reading.formula, "implied")


def are_unordered(one: Figure, two: Figure) -> bool:
    """Whether two figures are just two subjects', so that neither comes before the other."""
    own, other = one.entries[0].series, two.entries[0].series
    return (
        one.period == two.period and own.roles == other.roles and _STARTS.isdisjoint(other.terms - own.terms)
    )


def bases(
    claim: Claim, reading: Reading, period: Period | None, timing: Timing, kin: Kin
) -> Iterator[tuple[Figure | None, Doubt]]:
    """What a figure is compared with: what the text names, or else what reports usually compare with."""
    formula, series = reading.formula, reading.series
    periods = timing.bases(series, period)
    subjects = [
        m
        for m in claim.bases
        if (m.is_firm if m.is_subject else m.is_whole and not m.when)
        and series.names.isdisjoint(m.meaning.names)
    ]
    subjects = subjects or [
        m for m in claim.together if m.meaning.names and series.names.isdisjoint(m.meaning.names)
    ]
    others = [formula.moved(partial(kin.named, mention=mention)) for mention in subjects[:3]]
    roles = claim.base_roles | ({"prior"} if "prior" in claim.allowed else set())
    others += [formula.moved(partial(_as_role, kin, role)) for role in sorted(roles)]
    for other in filter(None, others):
        yield other.at(period), "named"
    for base in periods:
        yield formula.at(base) if series.periods else None, "named"
    is_named = bool(periods or claim.base_roles or any(others) or any(m.when for m in claim.bases))
    if is_named and claim.has_base:
        return
    doubt: Doubt = "guessed" if claim.has_base or is_named else "implied"
    if period and series.periods:
        for earlier in timing.earlier(series, period):
            yield formula.at(earlier), doubt
            doubt = "guessed"
    for role in ("budget", "prior", "forecast"):
        if plan := formula.moved(partial(_as_role, kin, role)):
            yield plan.at(period), "guessed" if period or role != "prior" else doubt
    for key, name in series.facets.items():
        group = kin.group(series, [name]) if key != LABEL else ()
        for sibling in group[:20]:
            is_start = any(not other.terms.isdisjoint(_STARTS) for other in sibling.names - series.names)
            is_base = sibling is not series and (is_start or (len(group) <= _FEW and _is_gap(claim, series)))
            if is_base and (moved := formula.moved({series: sibling}.get)):
                yield moved.at(period), "implied" if is_start or not series.periods else "guessed"


def _is_gap(claim: Claim, series: Series) -> bool:
    """Whether a change may be between subjects: "5 more", "a difference of 5"."""
    word = claim.direction
    return not series.periods or bool(
        word and (word.text.endswith(("er", "ore", "ess")) or "moved" in word.cues)
    )


def _as_role(kin: Kin, role: str, series: Series) -> Series | None:
    """A forecast is compared with the budget in its place."""
    return (
        None if role in series.roles else kin.as_role(series, series.roles - {"forecast", "budget"} | {role})
    )
