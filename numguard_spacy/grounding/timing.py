"""Which period a claim is about, and how a fact's period stands to it."""

from functools import cached_property
from math import inf
from typing import NamedTuple

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence
from numguard_spacy.grounding.measures import is_a_stock, is_additive
from numguard_spacy.grounding.periods import (
    NEAR,
    YEAR,
    Calendar,
    as_kept,
    in_its_years,
    is_like,
    is_longer,
    is_same,
    opening,
    parts_of,
    same_part,
)
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Claim
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.text.words import stems

_FIRM = OWN | {"lead", "later", "heading"}
SOME_TIME = frozenset({"range", "max", "min", "superlative", "interval"})  # "peaked at", "ranged from"
_RECENT = 40  # periods among which the one before is looked for
_HALF_A_YEAR = 190  # days by which a fiscal calendar that is not known may move a period


class Wanted(NamedTuple):
    period: Period
    when: When | None  # None where the text leaves it to the report, or to the latest figure


class Timing:
    """The periods of one claim."""

    def __init__(self, claim: Claim, calendar: Calendar) -> None:
        self.calendar, self._claim = calendar, claim
        self._own: list[When] = []
        self._firm: list[When] = []
        self._soft: list[When] = []
        self._later: list[When] = []
        self._others: list[When] = []
        if claim.times or claim.outdone:
            self._sort_times(claim)
        self._bases = [mention.when for mention in claim.bases if mention.when]
        self._is_any = (
            not claim.cues.isdisjoint(SOME_TIME) or claim.tie in ("range", "dash") or "min" in claim.allowed
        )
        self._is_any |= _is_in_a_run(claim)
        self._wanted: dict[object, list[Wanted]] = {}
        self._looks_back = claim.is_base or bool(claim.items) or "earlier" in claim.cues

    def _sort_times(self, claim: Claim) -> None:
        times = [(position, mention.when, mention) for _, position, mention in claim.times if mention.when]
        base = claim.token.base
        listed = [when for position, when, _ in times if position == "list" and base]
        self._own = [when for _, when, m in times if base and m.words[0].base == base]
        self._others = [m.when for _, _, m in claim.outdone if m.when and not m.words[0].base]
        if (
            base and not self._own and not claim.roles & SCENARIOS
        ):  # "for three and nine months, against 5 and 7 for those of 2025"
            is_after = (
                m
                for _, _, m in (*claim.outdone, *claim.times)
                if m.words[0].start > claim.token.start and claim.items
            )
            self._own = [
                m.when
                for m in is_after
                if m.when and (m.when.same_period or (m.when.grain == "year" and m.when.year))
            ][:1] or listed
        elif claim.roles & SCENARIOS and any(
            claim.items or m.owner not in (None, claim.token) for _, _, m in times if m.words[0].base == base
        ):  # "against a plan of 5 and 4 last year"
            self._own = []
        self._firm = [
            when
            for position, when, m in times
            if position in _FIRM and when not in self._own and not (base and m.words[0].base == base)
        ]
        if base and not self._firm:  # "for the nine months it was 5, against 4 in 2025"
            self._firm = [
                m.when for _, at, m in claim.outdone if m.when and at == "lead" and not m.words[0].base
            ][:1]
        if "now" in claim.cues and not any(position in OWN for position, _, _ in times):
            self._firm = []
        others = [
            (at, when, m)
            for at, when, m in times
            if when not in self._own and not (base and m.words[0].base == base)
        ]
        if not self._firm:
            self._soft = [when for at, when, _ in others if at != "remote"][:3]
            # Another number's time may be this one's too, unless that is an aside or a base.
            self._later = [
                when
                for at, when, m in others
                if at == "remote" and not (m.owner and (m.owner.base or m.words[0].bracket))
            ][:2]

    @property
    def is_named(self) -> bool:
        return bool(self._own or self._firm)

    def wanted(self, series: Series) -> list[Wanted]:
        """The periods at which the claim may be about a series, the likeliest first."""
        periods = series.periods
        is_apart = series.is_yearless or series.outdated_by or self._looks_back
        key = None if not periods else series if is_apart else periods[-1]
        found = self._wanted.get(key)
        if found is None:
            found = self._wanted[key] = [
                Wanted(self._closed_by(period, series), when) for period, when in self._resolve(series)
            ]
        return found

    def bases(self, series: Series, period: Period | None) -> list[Period]:
        """The periods that the text compares with. "On 2024" is the same part of that year."""
        found = []
        for when in self._bases:
            for base in self.calendar.resolve(when, period or self.calendar.period):
                part = self._closed_by(same_part(period, base) if period else base, series)
                if part == period and when.index and not when.year:  # "on the previous December"
                    part = part.shift(-1, "year").nominal
                elif period and when.grain == "year" and not when.year and base.contains(period):
                    found += opening(base, period, series)  # "since year-end", "since the start of the year"
                elif period and period.days == 1 and base.days in YEAR:  # a balance, "up from 2025"
                    found.append(as_kept(Period(base.last, base.last, "day"), period, series))
                found.append(as_kept(part, period, series) if period and when.grain != "day" else part)
        return found

    @staticmethod
    def earlier(series: Series, period: Period) -> list[Period]:
        """What a change is from, where the text does not say: the period before, or the year before."""
        before = series.latest(_RECENT, period.last - min(NEAR, period.days // 2) - 1)
        like = [other for other in before if is_like(other, period)]
        year_before = as_kept(period.shift(-1, "year").nominal, period, series)
        return list(dict.fromkeys([*(like[-1:] or [period.previous()]), year_before]))

    def evidence(self, period: Period | None, series: Series) -> Evidence:
        if period is None or (series.is_yearless and "ytd" in series.roles):
            return self._evidence("no period", None)
        best, most, said = "no period", -inf, None
        for wanted in self.wanted(series):
            relation = self._relation(wanted, period, series)
            if (weight := WEIGHTS["period"][relation]) > most:
                best, most, said = relation, weight, wanted.when
        if most < -1 and said and self._is_in_its_names(said, period, series):
            return self._evidence("time in its names", said)
        if best == "other period":
            anchor = self.calendar.period or series.periods[-1] if series.periods else None
            for when in self._elsewhere:
                if any(is_same(each, period.nominal, series) for each in self.calendar.resolve(when, anchor)):
                    return self._evidence("period of other words", when)
        return self._evidence(best, said)

    def _is_in_its_names(self, when: When, period: Period, series: Series) -> bool:
        """Whether a series has a time as words, and has no figure for it as a period."""
        if any(wanted in series.by_period for wanted, named in self.wanted(series) if named is when):
            return False
        words = (m.words[0] for _, _, m in self._claim.times if m.when is when)
        # "June 2017", for "Employment at end June" in 2017.
        years = {str(period.year)} if when.grain != "year" else set()
        subjects = [
            name.terms for name in series.names if name is not series.measure or len(series.periods) == 1
        ]
        return any(terms.issuperset(set(stems(word.text)) - years) for word in words for terms in subjects)

    @cached_property
    def _elsewhere(self) -> list[When]:
        """The times of its sentence that seem to be some other number's."""
        claim = self._claim
        mentions = (
            mention for _, position, mention in (*claim.times, *claim.outdone) if position not in CONTEXT
        )
        return [*(mention.when for mention in mentions if mention.when), *self._bases]

    def _resolve(self, series: Series) -> list[Wanted]:
        claim, calendar = self._claim, self.calendar
        latest = (
            series.ending_in(series.periods[-1].last, series.periods[-1].last)[::-1] if series.periods else []
        )
        usual = calendar.own(series) or ([series.outdated_by] if series.outdated_by else latest)
        anchor = usual[0] if usual else None
        main = self._periods(self._firm or self._soft, anchor)
        if claim.is_base and claim.is_unaligned:  # it may answer to any number before it
            main += self._periods(self._others, anchor)
        elif (
            main and main[0].period.days in YEAR and self._firm
        ):  # "for the nine months, 5 in 2026 and 4 in 2025"
            parts = self._periods(
                [when for when in (*self._others, *self._firm) if when.year is None], anchor
            )
            main[:0] = [
                Wanted(same_part(part, main[0].period), main[0].when)
                for part, _ in parts[:1]
                if part.days < YEAR[0]
            ]
        if claim.compared_at and "forecast" in claim.hinted & series.roles:  # its time is when it was made
            return [Wanted(claim.compared_at.nominal, None), *main]
        if (
            not calendar.is_named
            and anchor
            and self._firm
            and self._firm[0].offset == -1
            and main
            and not (claim.is_base or claim.token.bracket)
        ):
            # With no date of its own, a report is written once its last period has closed.
            main += [Wanted(anchor, self._firm[0])] * is_like(main[0].period, anchor)
        is_headed = all(at == "heading" for _, at, _ in claim.times if at in _FIRM)
        if claim.span_before and is_headed and main and claim.span_before.last == main[0].period.last:
            main.append(Wanted(claim.span_before.nominal, None))
        if not self._firm or not main:
            usual = [claim.span_before.nominal, *usual] if claim.span_before else usual
            usual = usual + calendar.last_part(series)
            main += [Wanted(period, None) for period in usual] + self._periods(self._later, anchor)
        if "outset" in claim.all_cues and not self._firm and series.periods:
            main.append(Wanted(series.periods[0], None))
        if claim.compared_at and not claim.items and not self._firm:
            main.insert(0, Wanted(claim.compared_at.nominal, None))
        if claim.span and claim.motion == "level" and not claim.is_base and main:
            first = calendar.resolve(claim.span[0], main[0].period)
            if first and first[0].first < main[0].period.first:
                span = Period.between(first[0].first, main[0].period.last)
                return [Wanted(span, claim.span[1]), *main]
        if len(main) > 1 and "total" in claim.cues and len(self._firm) > 1:  # "May and June together"
            periods = [each.period for each in main]
            main.insert(0, Wanted(Period.between(min(periods).first, max(periods).last), self._firm[0]))
        is_a_pair = (
            claim.is_unaligned and "respectively" in claim.all_cues and claim.previous in (claim.items or ())
        )
        if (
            (is_a_pair or "earlier" in claim.cues) and not self.is_named and not claim.is_base
        ):  # "previously", "Previous"
            before = [Wanted(period, None) for each in main for period in self.earlier(series, each.period)]
            return before if claim.sentence.table else [*main, *before]
        if not claim.is_base or not main:
            return main or self._periods(self._own, None)
        if self._own:
            mains = [each.period for each in (main if claim.is_unaligned else main[:1])]
            own = [each for period in (*mains, anchor) for each in self._periods(self._own, period)]
            return own + [Wanted(same_part(period, own[0].period), own[0].when) for period in mains if own]
        earlier = [
            p for each in main for p in self.bases(series, each.period) or self.earlier(series, each.period)
        ]
        if main[0].when and (inside := parts_of(series, main[0].period)):
            earlier += [inside[0], inside[0].previous()]  # "fell this year, from 5"
        before = [Wanted(period, None) for period in earlier]
        if claim.is_earlier:
            return before
        return main if self._has_other_base else [*main, *before]

    @property
    def _has_other_base(self) -> bool:
        """Whether a base says what it is, if not an earlier figure: "against 5 in South", "a plan of 5"."""
        claim = self._claim
        return bool(claim.roles & SCENARIOS) or any(
            mention.is_subject and mention.is_firm and (position == "list" or mention.words[0].base)
            for _, position, mention in claim.attached
            if position in OWN
        )

    def _closed_by(self, period: Period, series: Series) -> Period:
        """ "At the end of June" is the second quarter, for a series of quarters."""
        period = in_its_years(period, series) if series.is_yearless else period
        if "closing" in self._claim.all_cues and period.days > 1 and period not in series.by_period:
            ending = series.ending_in(period.last, period.last)
            return ending[-1] if ending and ending[-1].days > period.days and self._is_at_an_end else period
        return period

    @cached_property
    def _is_at_an_end(self) -> bool:
        claim = self._claim
        return "closing" in claim.cues or claim.motion == "change"

    def _periods(self, whens: list[When], anchor: Period | None) -> list[Wanted]:
        return [Wanted(period, when) for when in whens for period in self.calendar.resolve(when, anchor)]

    def _relation(self, wanted: Wanted, period: Period, series: Series) -> str:
        target, when = wanted
        period = period.nominal
        if is_same(target, period, series):
            first = self.wanted(series)[0].period
            if when is None and not self.calendar.period and is_longer(target, first):
                return "longer period"  # the nine months, which end on the same day as the quarter
            is_left = self._soft or (self._claim.span_before and is_longer(first, target))
            is_second = when in self._later if when else is_left and not self._claim.is_base
            is_second = is_second or (when is None and target in self.calendar.last_part(series))
            return "usual period" if is_second else "same period"
        if (
            when
            and self._may_be_fiscal(when, target, series)
            and is_like(target, period)
            and abs(target.last - period.last) < _HALF_A_YEAR
        ):
            return "about that period"
        if when and when.offset == 0 and self._is_the_year_planned(target, period, series):
            return "about that period"
        if self._is_any and ((when is None and not self.calendar.period) or target.contains(period)):
            return "one of several periods"
        adds_up = is_additive(series)
        if target.contains(period):
            is_last = (
                period == series.ending_in(target.first, target.last)[-1]
                if period in series.by_period
                else False
            )
            # A rate "in the year to August" is August's.
            is_to_it = (
                not adds_up and target.days in YEAR and target.grain == "month" and target.last == period.last
            )
            is_closing = "closing" in self._claim.cues or (is_a_stock(series) and target.last == period.last)
            if is_last and (when is None or is_closing or period.days == 1 or is_to_it):
                return "latest period"
            return "part given as the whole" if period.days > 1 else "part of the period"
        if period.contains(target) and not (when and target in series.by_period):
            return (
                "whole given as a part"
                if when
                and adds_up
                and target.days > 1
                and not (target.last == period.last and "closing" in self._claim.cues)
                else "longer period"
            )
        if when is None and self._claim.is_base and period.last < target.last:
            return "part of the period"
        return "other period"

    def _is_the_year_planned(self, target: Period, period: Period, series: Series) -> bool:
        """A plan for "2026/27" is the year's, in a report of 2026 that states no fiscal year."""
        is_next = target.days in YEAR and period.days in YEAR and period.year == target.year + 1
        is_open = not self.calendar.fiscal_year_end and target not in series.by_period
        return is_next and is_open and not series.roles.isdisjoint(SCENARIOS - {"prior"})

    def _may_be_fiscal(self, when: When, target: Period, series: Series) -> bool:
        """Whether a text may count its quarters from another month than the facts do."""
        own = self.calendar.period
        if self.calendar.fiscal_year_end or when.offset is not None:
            return False
        if when.fiscal or when.grain not in ("quarter", "half") or target in series.by_period:
            return when.fiscal
        is_by_weeks = any(
            entry.period != entry.period.nominal for entry in series.entries[-2:] if entry.period
        )
        return is_by_weeks or bool(own and own.grain == when.grain and own.nominal not in series.by_period)

    @staticmethod
    def _evidence(name: str, when: When | None) -> Evidence:
        weight = WEIGHTS["period"][name]
        return Evidence(name, weight, when.start, when.end) if when else Evidence(name, weight)


def _is_in_a_run(claim: Claim) -> bool:
    """ "760, 835 and 905", or "to 17 to 16", with no name or time for each."""
    if claim.items and len(claim.items) > 2:
        return claim.is_unaligned
    return claim.tie == "move" and bool(claim.previous and claim.previous.tie == "move")
