"""Candidates that come from the figures beside a claim, and not from its own words."""

from collections.abc import Iterator
from itertools import permutations

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.appraiser import Appraiser
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.operations import names_a_remainder
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.records import latest_value
from numguard_spacy.grounding.candidates.workings import Workings
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_additive, kind_of
from numguard_spacy.grounding.syntax.claim import ONE_RESULT, Claim
from numguard_spacy.quantities.period import Period

_MOST_NEIGHBOURS = 6
_MOST_SIBLINGS = 8


def arithmetic(appraiser: Appraiser, kin: Kin, workings: Workings) -> Iterator[Candidate]:
    """The change or the share between two supported figures nearby, or one's change or complement."""
    claim = appraiser.claim
    others = sorted(
        appraiser.nearby.keys() - {claim},
        key=lambda other: (abs(other.token.start - claim.token.start), other.token.start),
    )
    near = [appraiser.nearby[other][0] for other in others[:_MOST_NEIGHBOURS]]
    near = [each for each in near if each.series.roles.isdisjoint(NOT_AMOUNTS)]
    levels = [each for each in near if not each.figure.is_change]

    def beside(figure: Figure | None, one: Candidate, two: Candidate) -> Iterator[Candidate]:
        return appraiser.derived(
            figure, Reading(Stored(one.series), one.series, "implied", (two.series,)), True
        )

    for one, two in permutations(levels, 2) if claim.motion != "level" else ():
        if _is_change_of(one, two) and (change := changes.compare(claim, one.figure, two.figure)):
            change.is_unordered = changes.are_unordered(one.figure, two.figure)
            yield from beside(change, one, two)
    for one, two in permutations(near, 2) if claim.kind == "percent" and claim.motion != "change" else ():
        if _may_be_part(one.figure, two.figure):
            yield from beside(figures.quotient(one.figure, two.figure, PERCENT), one, two)
    for one, two in permutations(levels, 2):
        reading = Reading(
            Stored(one.series), one.series, "implied", (two.series,), words=names_a_remainder(claim)
        )
        for figure in _two_amounts(claim, one, two):
            yield from workings.derived(figure, reading, is_all_time=True)
    for part in appraiser.nearby.get(claim.head, [])[:1] if claim.head and claim.kind == "percent" else ():
        yield from _shares_of_row(part, kin, workings)
    for each in near if not claim.cues.isdisjoint(("rest", "lacking")) else ():
        yield from beside(figures.complement(each.figure), each, each)
    for each in levels if claim.motion != "level" else ():
        reading, figure = Reading(Stored(each.series), each.series, "implied"), each.figure
        for change, worked in changes.changes(claim, reading, figure, figure.period, appraiser.timing, kin):
            yield from appraiser.derived(change, worked, is_timeless=True)


def counterparts(appraiser: Appraiser, kin: Kin, selected: list[Series]) -> Iterator[Candidate]:
    """In "North took more (5 vs 3)", the 3 is another subject's, which the text leaves unsaid."""
    claim = appraiser.claim
    first = claim.head if claim.head and claim.tie in ONE_RESULT else claim
    is_open = first.items or (first.is_base and not first.is_earlier and _follows_its_like(first))
    if not is_open or any(position in ("list", "pair") for _, position, _ in claim.attached):
        return
    base, is_score = claim.token.base, any(item.tie == "dash" for item in first.items or ())
    own = {
        name
        for _, _, mention in claim.attached
        if base and mention.words[0].base == base
        for name in mention.meaning.names
    }
    for series in selected:
        for key, name in series.facets.items():
            siblings = (
                kin.group(series, [name])
                if name not in own and (key != LABEL or len(series.facets) > 1)
                else ()
            )
            if is_score and len(siblings) != len(first.items or ()):
                continue
            for sibling in siblings if len(siblings) <= (_MOST_SIBLINGS if key != LABEL else 3) else ():
                periods: list[Period | None] = [period for period, _ in appraiser.timing.wanted(sibling)]
                for period in periods or [None]:
                    if sibling is not series:
                        reading = Reading(Stored(sibling), series, "implied")
                        yield from appraiser.derived(reading.formula.at(period), reading)


def _shares_of_row(part: Candidate, kin: Kin, workings: Workings) -> Iterator[Candidate]:
    """ "96 unsubscribes (0.5%)" is a share of the largest like figure in its row."""
    series, figure = part.series, part.figure
    like = [cell for cell in kin.row(series) if kind_of(cell) == kind_of(series) and is_additive(cell)]
    whole = Stored(max(like, key=latest_value)).at(figure.period) if like and not figure.working else None
    if whole and _may_be_part(figure, whole):
        reading = Reading(Stored(series), series, "guessed")
        yield from workings.derived(figures.quotient(figure, whole, PERCENT), reading, is_all_time=True)


def _follows_its_like(claim: Claim) -> bool:
    """The 172 of "$400 from 172 units" is not the other side of the $400."""
    other = claim.previous and (claim.previous.head or claim.previous)
    return other is None or claim.kind in (other.kind, claim.previous and claim.previous.kind)


def _two_amounts(claim: Claim, one: Candidate, two: Candidate) -> Iterator[Figure | None]:
    """ "$900 for 12 hires, or $75 each", "468 on hand and 152 reserved leaves 316", and their sum."""
    is_pair = one.series.terms & two.series.terms and one.series.id <= two.series.id
    if "mean" in claim.cues and is_pair and figures.are_comparable(one.figure, two.figure):
        yield figures.total([one.figure, two.figure], one.figure.period, is_mean=True)  # "at the midpoint"
    if not (is_additive(one.series) and is_additive(two.series)) or one.figure.entries == two.figure.entries:
        return
    if one.figure.unit == PERCENT or two.figure.unit == PERCENT:
        if one.figure.unit == two.figure.unit and "total" in claim.cues:
            yield figures.both(one.figure, two.figure)
        return
    if not claim.cues.isdisjoint(("per", "mean")) and one.series.measure is not two.series.measure:
        yield figures.quotient(one.figure, two.figure, one.figure.unit)
    if kind_of(one.series) == kind_of(two.series) and figures.are_comparable(one.figure, two.figure):
        if names_a_remainder(claim) and one.figure.value > two.figure.value:
            yield figures.rest(one.figure, two.figure)
        if one.series.id < two.series.id and not claim.cues.isdisjoint(("total", "rest")):
            yield figures.both(one.figure, two.figure)


def _is_change_of(one: Candidate, two: Candidate) -> bool:
    """Whether a change can run from the second figure to the first: in time, from a plan, or by subject."""
    now, then = one.figure.period, two.figure.period
    if now and then and now != then:
        return now.last > then.last and one.series.names == two.series.names
    return len(one.series.names ^ two.series.names) <= 2 and one.series.roles.isdisjoint(("budget", "prior"))


def _may_be_part(part: Figure, whole: Figure) -> bool:
    is_amount = not (part.unit and part.unit.kind == "percent")
    return (
        is_amount
        and (part.period == whole.period or None in (part.period, whole.period))
        and part.is_change == whole.is_change
        and part.value <= whole.value
    )
