"""Rules on what sort of amount a figure is: a count or a rate, a stock or a flow, and out of what."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import pairwise, takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.wholes import wholes_of
from numguard_spacy.grounding.figures import has_decimals
from numguard_spacy.grounding.measures import (
    RATES,
    is_a_stock,
    is_additive,
    is_change,
    kind_of,
    names_a_count,
)
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.phrases import cues_of, is_verb
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.vetoes.pairing import Pairing
from numguard_spacy.grounding.vetoes.veto import HUMANS, LISTS, UNSPECIFIC, Veto, by_word
from numguard_spacy.text.words import stem, stem_set, stems

_DECISIVE, _REPEATS, _YEARLY = (
    frozenset(lexicon.entries(LISTS[name])) for name in ("decisive", "repeats", "yearly")
)
_FLOWS = _DECISIVE.union(lexicon.entries(LISTS["flows"]))
_HALF_A_YEAR = 180  # days
_POINTS = frozenset(lexicon.entries(lexicon.load("words")["points"]))
_HOLDINGS, _MOVEMENTS, _DENIALS = (stem_set(LISTS[name]) for name in ("holdings", "movements", "denials"))
_PLANS = frozenset({"budget", "forecast"})
_QUALIFIER = re.compile(r" (?:with|in|at|on|under|who) |, | \(")
_ANY = re.compile(r"(?:any|at least one|one or more) ", re.IGNORECASE)  # such a row counts each person once
_RECENT = 5  # entries


def other_count(pairing: Pairing) -> Iterator[Veto]:
    """ "12 patients" are no 12%, no score and no number of events, and "12 events" are no patients."""
    claim, figure, series, quantity = pairing.claim, pairing.figure, pairing.series, pairing.claim.quantity
    if claim.kind != "bare" or quantity.step != 1 or quantity.bound != "exact" or claim.partner:
        return
    is_a_rate = quantity.per or not claim.all_cues.isdisjoint(("per", "mean"))
    nouns = [] if is_a_rate else list(takewhile(_is_in_a_noun_phrase, claim.after[:3]))
    counts_persons = any(map(_is_persons, nouns))
    things = [t for t in nouns[-1:] if t.text.endswith("s") and t.text not in _POINTS and not counts_persons]
    is_percent = figure.unit and figure.unit.kind == "percent"
    if counts_persons and not figure.working and "events" in series.roles and series.terms.isdisjoint(HUMANS):
        yield Veto("events given as people")
    elif (is_percent and things) or (counts_persons and _is_measured(pairing)):
        yield Veto("no count")
    elif "events" not in series.roles and _asks_for_events(pairing, things):
        yield Veto("people given as events")


def _asks_for_events(pairing: Pairing, things: list[Token]) -> bool:
    """Whether the text counts what happened, and the figure those to whom it did."""
    claim, series = pairing.claim, pairing.series
    if any(token.text in _REPEATS for token in claim.after[:1]):
        return _is_of_persons(series)
    if _says_events(claim) and not pairing.figure.working and any(_ANY.match(n.text) for n in series.names):
        return True
    return any(token.terms & series.terms - HUMANS for token in things) and _has_events(pairing)


def _says_events(claim: Claim) -> bool:
    """As in "9 serious events", and not in "9 patients with events"."""
    words = takewhile(
        lambda token: "events" in token.cues or (token.stem and not token.cues), claim.after[:3]
    )
    return next((t for t in words if _is_persons(t) or t.text == "events"), claim.token).text == "events"


def _is_of_persons(series: Series) -> bool:
    terms = series.terms.union(*(name.terms for name in series.context))
    return not terms.isdisjoint(HUMANS) and terms.isdisjoint(map(stem, _REPEATS))


def _is_in_a_noun_phrase(token: Token) -> bool:
    return bool(token.stem and token.text and not token.cues) and (
        _is_persons(token) or (token.in_name and token.text.endswith("s")) or not is_verb(token)
    )


def _is_persons(token: Token) -> bool:
    return token.stem in HUMANS and token.text.endswith(("s", "ople", "en"))


def _is_measured(pairing: Pairing) -> bool:
    """Whether its unit is no head count. "Patient-years" is none."""
    unit = pairing.figure.unit
    return bool(unit and (unit.kind != "count" or any(map(unit.name.__contains__, "/-"))))


def _has_events(pairing: Pairing) -> bool:
    """Whether it counts those who had some events, which the evidence counts too."""
    series, index = pairing.series, pairing.index
    if pairing.figure.working or series.roles - {"size"}:
        return False
    events = index.series_as["events"] & index.by_table[series.table]
    is_beside = any(each.names == series.names for each in index.among(events & pairing.with_its_names))
    return bool(events) and (is_beside or not series.terms.isdisjoint(HUMANS))


def count_as_percentage(pairing: Pairing) -> Iterator[Veto]:
    """48 abandoned calls are no 48%."""
    series, figure = pairing.series, pairing.figure
    if pairing.claim.kind != "percent" or figure.unit or figure.working or not series.measure:
        return
    names = (*series.names, *series.context)
    values = (entry.value for entry in series.entries[-_RECENT:] if isinstance(entry.value, Decimal))
    may_be_one = any("%" in name.text or name.terms & RATES for name in names) or any(
        map(has_decimals, values)
    )
    if not may_be_one and (names_a_count(series) or series.terms & (HUMANS | _HOLDINGS)):
        yield Veto("a count")


def negated(pairing: Pairing) -> Iterator[Veto]:
    """The patients with a rash are not those who "had no rash"."""
    claim, figure, series = pairing.claim, pairing.figure, pairing.series
    if "lacking" not in claim.cues and "negation" not in claim.cues:
        return
    is_worked = any(each.feature in ("complement formula", "remainder formula") for each in pairing.evidence)
    is_a_denial = any(term in _DENIALS or term.startswith(("un", "non")) for term in series.terms)
    if claim.kind not in ("bare", "percent") or claim.quantity.implied or figure.is_change:
        return
    after = [] if is_worked or is_a_denial or "−" in (figure.formula or "") else (claim.head or claim).after
    for at, token in enumerate(after):
        if token.cues & {"lacking", "negation"} and token.base == claim.token.base:
            denied = [t for t in after[at + 1 : at + 5] if t.stem and t.text and t.cues <= {"range"}][:2]
            if any(word.stem in series.terms and not word.names_subject for word in denied):
                yield by_word("negated", token)


def other_base(pairing: Pairing) -> Iterator[Veto]:
    """A change on the plan, or on another subject, is worked out from that."""
    claim, figure = pairing.claim, pairing.figure
    if (
        not (figure.working and len(figure.entries) == 2 and (claim.has_base or claim.kind == "multiple"))
        or claim.motion == "level"
    ):
        return
    operands = [entry.series for entry in figure.entries]
    for mention in claim.bases[:1] if not claim.bases[1:] and not claim.base_roles else ():
        is_guessed = any(each.feature == "guessed formula" for each in pairing.evidence)
        is_named = mention.is_subject and mention.is_whole
        if is_guessed and (
            (mention.when.index and operands[0].periods) or operands[1].roles & _PLANS
            if mention.when
            else is_named and not any(mention.meaning.series >> s.id & 1 for s in operands)
        ):
            yield Veto("other base")


def other_whole(pairing: Pairing) -> Iterator[Veto]:
    """The rate of late deliveries is out of the deliveries, and not out of the vans."""
    figure = pairing.figure
    if pairing.claim.kind != "percent" or figure.is_change or len(figure.entries) != 2:
        return
    part, whole = (entry.series for entry in figure.entries)
    if whole.measure and whole.measure is not part.measure and not whole.roles and kind_of(part) == "count":
        kindred = [] if pairing.scorer.coverage(whole.measure) else wholes_of(pairing.index, part)
        if kindred and whole not in kindred and whole.measure.terms.isdisjoint(part.terms | HUMANS):
            yield Veto("other whole")


def stock_as_flow(pairing: Pairing) -> Iterator[Veto]:
    """The stores that there are were not all "opened"."""
    claim, series = pairing.claim, pairing.series
    near = [*claim.before[:2], *claim.after[:1], *(b for a, b in pairwise(claim.after[:6]) if "is" in a.cues)]
    words = [token for token in near if token.text.lower() in _FLOWS]
    if not words or pairing.figure.working or not series.measure or is_change(series):
        return
    is_a_level = bool(cues_of(claim.before[:1]) & {"at", "to", "preposition"})  # "closed at 5"
    if is_a_level or not series.measure.terms.isdisjoint(_MOVEMENTS):
        return
    for word in words:
        is_decisive = word.text.lower() in _DECISIVE and claim.kind == "bare" and pairing.is_terse
        if (is_decisive or _is_held(series)) and word in pairing.strangers:
            yield by_word("flow", word)


def level_as_step(pairing: Pairing) -> Iterator[Veto]:
    """A harvest of 900 tonnes was not raised "by 900 tonnes"."""
    claim, series = pairing.claim, pairing.series
    if not (claim.before and claim.before[0].text == "by" and series.measure and pairing.is_terse):
        return
    if pairing.figure.working or series.roles - {"mean", "median"} or is_change(series):
        return
    is_moved = any(token.terms & series.measure.terms for token in claim.before[1:3])
    if is_moved and claim.kind != "percent" and not any(token.in_name for token in claim.after):
        yield Veto("level given as a change")


def other_divisor(pairing: Pairing) -> Iterator[Veto]:
    """A cost per kilo is no cost per parcel, and a month's cost is not "annual"."""
    series, period = pairing.series, pairing.figure.period
    if pairing.figure.working or not series.measure:
        return
    own = stems(series.measure.text.partition(" per ")[2])[:1]
    is_a_part = period and period.days < _HALF_A_YEAR and is_additive(series) and not _is_held(series)
    for before, word in pairwise(pairing.words):
        is_other = own and before.text == "per" and word.in_name and not pairing.scorer.said.get(own[0])
        if is_other and word in pairing.strangers:
            yield by_word("sibling", word)
    for word in pairing.claim.before if is_a_part and pairing.is_terse else ():
        if word.text.lower() in _YEARLY and word in pairing.strangers:
            yield Veto("part given as the whole")


def _is_held(series: Series) -> bool:
    """Whether it counts what there is at some time. "Store visits" count no stores."""
    head = stems(_QUALIFIER.split(series.measure.text)[0])[-1:] if series.measure else ()
    return is_a_stock(series) or any(term in _HOLDINGS or term in HUMANS for term in head)


def month_as_year(pairing: Pairing) -> Iterator[Veto]:
    """The only month that the evidence has is not "last year"."""
    series, period = pairing.series, pairing.figure.period
    if (
        not (period and 1 < period.days < _HALF_A_YEAR and pairing.is_terse)
        or series.periods[1:]
        or series.roles
    ):
        return
    times = [mention.when for _, _, mention in pairing.claim.times if mention.when]
    is_a_year = bool(times) and all(each.grain == "year" and each.offset == -1 for each in times)
    if is_a_year and pairing.claim.motion == "level" and is_additive(series) and not _is_held(series):
        yield Veto("other period")


def day_as_month(pairing: Pairing) -> Iterator[Veto]:
    """One day of several is not their month."""
    figure, series, claim = pairing.figure, pairing.series, pairing.claim
    if not (figure.period and figure.period.days == 1) or claim.motion != "level":
        return
    origin = figure.entries[0].fact.origin
    if not series.periods[1:] and (series.is_record or (origin and origin.is_path)):  # a dated event
        return
    is_named = any(each.feature == "latest period" and each.start is not None for each in pairing.evidence)
    # A month's figure is often dated by its first or last day.
    is_within = all(date.fromordinal(figure.period.first + days).day > 1 for days in (0, 1))
    is_named |= is_within and {word.when.grain for word in pairing.words if word.when} == {"month"}
    is_a_flow = is_additive(series) and not _is_held(series)
    if is_named and is_a_flow and claim.cues.isdisjoint(("closing", "mean", *UNSPECIFIC)):
        yield Veto("part given as the whole")
