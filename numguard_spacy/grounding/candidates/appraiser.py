"""Makes a candidate of a figure: its words' evidence, and that of its period, its form and its company."""

from collections.abc import Iterator, Mapping, Set
from itertools import islice, pairwise
from typing import get_args

from numguard_spacy import lexicon
from numguard_spacy.facts.names import PEOPLE
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Across
from numguard_spacy.grounding.candidates.reading import Doubt, Reading
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence, feature
from numguard_spacy.grounding.figures import Figure, has_decimals
from numguard_spacy.grounding.matching import states_unit, written_unit
from numguard_spacy.grounding.measures import (
    divisor_of,
    is_additive,
    is_change,
    is_growth,
    names_a_span,
    per_of,
)
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.periods import NEAR
from numguard_spacy.grounding.restating import in_prose
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.syntax.roles import COMPLETES
from numguard_spacy.grounding.timing import Timing
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stem_set, stems

Stated = dict[Claim, list[Candidate]]  # the candidates that support the other numbers nearby

DAYS_IN = {"day": 1, "week": 7, "month": 30.4, "quarter": 91.3, "year": 365.25}
_LENGTHS = {"second": 1 / 86400, "minute": 1 / 1440, "hour": 1 / 24, **DAYS_IN}
_CHANGES = stem_set(lexicon.load("words")["roles"]["change"])
_DOUBTS = {doubt: Evidence(f"{doubt} formula", WEIGHTS["operation"][doubt]) for doubt in get_args(Doubt)}
_POINTS = stem_set(lexicon.load("words")["points"])
_ADVERBS: dict[str, str] = lexicon.load("rates")["adverbs"]
_RATE_REACH = 6  # words before a figure


class Appraiser:
    def __init__(
        self,
        scorer: Scorer,
        timing: Timing,
        nearby: Stated,
        has_unit: bool,
        twins: Mapping[Series, list[Series]],
    ) -> None:
        self._twins = twins
        self._has_unit = has_unit  # some fact has the claim's unit
        self.scorer, self.timing, self.nearby = scorer, timing, nearby
        self.claim = claim = scorer.claim
        self.unit = written_unit(claim.quantity)
        self._may_name_a_rate = any(
            t.text == "per" or t.text.lower() in _ADVERBS for t in claim.before[:_RATE_REACH]
        )

    def fact(self, entry: Entry) -> Iterator[Candidate]:
        if figure := Figure.of(entry):
            series = entry.series
            words = self.scorer.evidence(series)
            for mention in self.claim.excluded:
                if _includes(series, mention):
                    words = [
                        *words,
                        feature("includes the excluded", mention.words[0].start, mention.words[-1].end),
                    ]
            for word in islice(self.scorer.objections.contraries.denials(series), not series.is_prose):
                words = [*words, feature("denied word", word.start, word.end)]  # a formula may be the rest
            candidate = self.candidate(figure, series, words)
            # Of many records, the latest is no more likely to be meant than any other.
            candidate.is_rival = not self._is_its_partners(figure) and (
                self.timing.is_named
                or len(series.entries) == 1
                or not series.is_record
                or _is_regular(series)
            )
            yield candidate

    def _is_its_partners(self, figure: Figure) -> bool:
        """In "19 of 24", the first is not the second, and the second is the larger."""
        partner = self.claim.partner
        return bool(
            partner
            and (
                figure.value <= partner.value if self.claim.tie == "out of" else figure.value == partner.value
            )
        )

    def derived(
        self, figure: Figure | None, reading: Reading, is_timeless: bool = False
    ) -> Iterator[Candidate]:
        if figure and states_unit(self.unit, self.claim.kind, figure.unit):
            words = self.scorer.evidence(reading.series, reading.others, reading.waived)
            is_a_gap = self.claim.motion != "level" or "remainder" in reading.steps
            if self.claim.kind in ("percent", "points") or is_a_gap:
                # A share of the plan, or a gap to it, explains a word for the plan.
                explained = {
                    f"not the {role}"
                    for each in figure.entries
                    if each.series is not reading.series
                    for role in each.series.roles
                }
                explained |= set() if figure.is_change else {"another term"}  # a quotient has its own name
                words = [each for each in words if each.feature not in explained] if reading.steps else words
            operation = _DOUBTS[reading.doubt]
            candidate = self.candidate(figure, reading.series, [*words, operation], is_timeless)
            candidate.is_rival = (
                reading.doubt != "guessed"
                and not (reading.waived and self.claim.kind == "percent")
                and (
                    not figure.is_change
                    or (
                        self.claim.motion == "change"
                        and not (is_change(reading.series) or is_growth(reading.series))
                    )
                )
            )
            yield candidate

    def candidate(
        self, figure: Figure, series: Series, words: list[Evidence], is_timeless: bool = False
    ) -> Candidate:
        timing = self.timing.evidence(None if is_timeless else figure.period, series)
        if (
            "ytd" in series.roles and timing.feature == "same period"
        ):  # its span says so, unless it is a month's
            words = [each for each in words if each.name != "ytd"]
        evidence = [*words, timing]
        is_unasked = timing.feature == "longer period" or "ytd" in series.roles - self.claim.allowed
        if is_unasked and not self.claim.goes_on and self.is_longer(figure, series):
            evidence.append(feature("longer span"))
        if not series.is_faceless or figure.working:
            evidence += self._form(figure, series)
        return Candidate(
            figure, series, in_prose(self.claim, figure, evidence) if series.is_prose else evidence
        )

    def is_longer(self, figure: Figure, series: Series) -> bool | None:
        """Whether it is for the longer of two spans that end together. None if the evidence has only one."""
        period, spans = figure.period, set()
        for twin in self._twins[series]:
            ending = twin.ending_in(period.last - NEAR, period.last + NEAR) if period else [None]
            spans |= {(_months(each), "ytd" in twin.roles) for each in ending}
        own = _months(period), "ytd" in series.roles
        others = [span for span in spans if span[0] != own[0] or (span[1] != own[1] and own[0] <= 1)]
        return own > min(others) if others else None

    def _form(self, figure: Figure, series: Series) -> Iterator[Evidence]:
        """Whether it is a change, a count or a rate where the claim is."""
        claim, unit = self.claim, figure.unit
        if self.unit and not unit and self._has_unit:
            yield feature("no such unit" if claim.kind != "money" else "no currency")
            if claim.kind == "percent" and claim.quantity.bound != "exact" and not figure.working:
                yield feature("measured, not counted")  # some count is "under 90" by chance
        if not unit and has_decimals(figure.value) and _counts_people(claim):
            yield feature("measured, not counted")
        if (
            claim.quantity.step < 1
            and claim.quantity.scale == 1
            and ("size" in series.roles or (unit and unit.kind == "count"))
            and not figure.working
            and not has_decimals(figure.value)
        ):
            yield feature("counted, not measured")
        if claim.motion == "change" and claim.kind != "multiple" and claim.roles.isdisjoint(COMPLETES):
            if "change" in series.roles:
                pass  # its role has spoken for it
            elif figure.is_change or is_change(series):
                yield feature("a change")
            elif "p" not in series.roles and not _may_be_change(series, claim):
                yield feature("level given as a change")
        if claim.kind == "bare" and unit and unit.kind != "count" and not claim.sentence.table:
            nouns = (token for token in claim.after[:3] if not ("versus" in token.cues or is_verb(token)))
            noun = next((token for token in nouns if token.text == claim.quantity.noun), None)
            is_whole_change = claim.motion == "change" and claim.quantity.step >= 1
            is_rounded = claim.quantity.step >= 1 and has_decimals(figure.value) and not claim.items
            if noun and noun.stem not in (*series.terms, *_POINTS, *stems(unit.name)):  # "5 unpaid hours"
                yield feature("measured, not counted", noun.start, noun.end)
            elif unit.kind == "percent" and (
                claim.has_share or ((is_whole_change or is_rounded) and not (noun or claim.head))
            ):
                yield feature("measured, not counted")  # "rose by 640" is no 640%
            elif not claim.head:
                is_a_count = (
                    unit.kind == "percent"
                    and claim.previous
                    and claim.previous.quantity.noun
                    and claim.is_base
                )
                yield feature("counted, not measured" if is_a_count else "unit unsaid")
        if not figure.working and _lacks_divisor(claim, series):
            yield feature("no such rate", claim.after[0].start, claim.after[1].end)
        is_scaled = figure.working and not isinstance(figure.source, Across)
        if claim.quantity.per and not is_scaled and _is_other_rate(claim.quantity.per, figure, series):
            yield feature("other rate")
        if self._may_name_a_rate and series.measure and not figure.working and not series.is_prose:
            yield from _rates_of_measure(claim, figure, series, series.measure.terms)


def _counts_people(claim: Claim) -> bool:
    """ "24 patients" are no mean score of 24.1."""
    is_whole = claim.kind == "bare" and claim.quantity.step == 1 and claim.quantity.bound == "exact"
    return is_whole and "mean" not in claim.allowed and any(token.stem in PEOPLE for token in claim.after[:1])


def _months(period: Period | None) -> int:
    return round(period.days / DAYS_IN["month"]) if period else 0


def _is_regular(series: Series) -> bool:
    """Whether its rows are a time series, and not events that happen to have dates."""
    periods = series.periods[-3:]
    return bool(periods) and (
        len(periods) == 1
        or periods[-1].days > 1
        or len({two.last - one.last for one, two in pairwise(periods)}) == 1 < len(periods) - 1
    )


def _may_be_change(series: Series, claim: Claim) -> bool:
    """Whether its title or a name speaks of change, or has the claim's own word for one, as "expansion"."""
    words = _CHANGES | claim.direction.terms if claim.direction else _CHANGES
    is_named = any(not name.terms.isdisjoint(words) for name in (*series.context, *series.names))
    return is_named or is_growth(series)


def _includes(series: Series, mention: Mention) -> bool:
    """Whether a series is a total over some subject, and not one that is named for leaving it out."""
    is_total = mention.is_subject and mention.is_whole and mention.meaning.keys.isdisjoint(series.facets)
    return is_total and not series.is_prose and series.terms.isdisjoint(mention.words[0].terms)


def _lacks_divisor(claim: Claim, series: Series) -> bool:
    """An income is no figure "per share"."""
    if len(claim.after) < 2 or claim.after[0].text != "per" or series.is_prose:
        return False
    terms = claim.after[1].terms
    return bool(terms) and terms.isdisjoint(series.terms) and is_additive(series)


def _rates_of_measure(claim: Claim, figure: Figure, series: Series, own: Set[str]) -> Iterator[Evidence]:
    """A month's revenue is no "weekly revenue", and no "revenue per order"."""
    words = claim.before[:_RATE_REACH][::-1]
    known = series.terms.union(*(name.terms for name in series.context))
    for one, two, three in zip(words, words[1:], (*words[2:], None), strict=False):
        per = _ADVERBS.get(one.text.lower())
        if per and one.stem not in known and two.terms & own and _is_other_rate(per, figure, series):
            yield feature("other rate", one.start, one.end)
        is_divided = two.text == "per" and one.terms & own and three and three.terms
        if three and is_divided and three.terms.isdisjoint(known) and is_additive(series):
            yield feature("other rate", two.start, three.end)


def _is_other_rate(per: str, figure: Figure, series: Series) -> bool:
    """A month's revenue is none "a day", and a percentage is none "per 100,000"."""
    if not series.is_prose and per in _LENGTHS and (own := per_of(figure.entries[0])):
        return own != per
    if per.isdigit() and (own := divisor_of(series)):
        return own != per
    if series.is_prose or "per" in series.terms or names_a_span(series, per):
        return False
    if per.isdigit():
        return per != "100" and bool(figure.unit and figure.unit.kind == "percent")
    length = _LENGTHS.get(per)
    if not (length and figure.period and is_additive(series)):
        return False
    is_as_at = figure.period.days == 1 < length and not series.periods[1:]  # a yearly rent, as at a date
    return not (is_as_at or 0.8 < figure.period.days / length < 1.25)
