"""The series and periods that a statement's words select, and the same figure for another subject or time."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.signs import SCALES, on_scale
from numguard_spacy.grounding.statements.statement import NO_ESTIMATES, Statement
from numguard_spacy.grounding.statements.words import content, having, says
from numguard_spacy.grounding.syntax.claim import Attached
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.timing import Timing
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stems

_MEASURE_SAID, _SUBJECT_SAID = 0.8, 0.55  # of a name, which a statement with no number must say
_MARGIN = 0.6  # a series that scores this near to the best is another reading
_MOST_MEASURES = 12  # of a subject, which are all tried where the text names none
_NO_LEVELS = NO_ESTIMATES | {"min", "max", "change"}
_ASKED_FOR = SCENARIOS | {"ytd"}  # roles that a series has only if the text says so

T = TypeVar("T")
Topic = tuple[Series, Period | None]  # one reading of what a statement is about


class Topics:
    """A statement, read as if its word were a number. Its piece has itself read `known`, and the `window`."""

    def __init__(
        self, statement: Statement, known: Collection[Token | None] = (), window: Sequence[Token] = ()
    ) -> None:
        self.statement, scene, word = statement, statement.scene, statement.word
        self.base = [token for token in statement.around if token.base and token not in window]
        if says([word], "meeting"):  # "met its target"
            self.base += [token for token in statement.after[:4] if not token.when]
        place = next((token for token in (word, *statement.before[::-1]) if not token.base), word)
        claim = self.claim = scene.discourse.claim_at(statement.parse, place)
        claim.motion, claim.has_base, claim.direction, claim.nouns = "level", bool(self.base), word, []
        claim.span = None
        claim.bases = [mention for mention in statement.parse.mentions if mention.words[0] in self.base]
        claim.times = [attached for attached in claim.times if attached.mention.words[0] not in window]
        claim.roles -= _NO_LEVELS | {"size", *(["ytd"] if window else [])}
        claim.base_roles = frozenset(role for role in SCENARIOS if having(self.base, role))
        named = next((token for token in self.base if token.in_name or having([token], *SCENARIOS)), None)
        for time in [m for m in claim.bases if m.when and named and named.end < m.when.start]:
            if time.when and not time.when.compares:  # "behind budget in May" is about May
                claim.bases.remove(time)
                claim.times.insert(0, Attached(0, "phrase", time))
                claim.roles |= {"ytd"} if time.when.to_date else set()
        claim.roles -= claim.base_roles
        claim.allowed |= claim.roles
        for at, attached in enumerate(claim.attached if claim.base_roles else ()):
            if attached.mention in claim.bases:  # "missed its revenue target" is about revenue
                claim.attached[at] = attached._replace(position="later")
        self.timing = Timing(claim, scene.calendar)
        adjective = statement.adjective
        own = (word, None if adjective and adjective.in_name else adjective, *known, *window)
        self._content = [token for token in content(statement.around) if token not in own]

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.claim, self.statement.scene.source.index)

    @property
    def levels(self) -> int:
        """The series that are plain figures, or else of a kind that the text asks for."""
        index = self.statement.scene.source.index
        within = index.everything
        for role in index.roles & ((_NO_LEVELS | _ASKED_FOR) - self.claim.roles):
            within &= ~index.series_as[role]
        return within

    def find(self, of_any: bool = False) -> list[Topic]:
        """All its readings, or none if one is in doubt. With `of_any`, it may leave its subject open."""
        statement, source = self.statement, self.statement.scene.source
        if not statement.is_plain or self._is_subject_unknown():
            return []
        within = self.levels
        ranked = best_series(source.index, source.finder, self.scorer, within)
        near = [s for score, s in ranked if score >= ranked[0][0] - _MARGIN and self.is_said(s, of_any)]
        word = statement.adjective or statement.word
        named = near or self._measures(within)
        named = [
            series
            for series in named
            if word.text not in SCALES or on_scale(word, series) or says([word], "quick", "slow")
        ]
        found = {series: self.periods(series) for series in named if self.explains(series)}
        dated = {series.names for series, periods in found.items() if periods}
        is_clear = not near or all(series.names in dated for series in found)
        return [(series, period) for series in found for period in found[series] if is_clear]

    def _is_subject_unknown(self) -> bool:
        """It may be one that the facts lack, or an earlier number: "rose 5%, more than in May"."""
        statement, keys = self.statement, self.statement.scene.source.index.key_terms
        if any(token.in_name and not token.base for token in statement.phrase):
            return False
        is_of_a_number = any(token.quantity and token not in statement.before for token in statement.earlier)
        return is_of_a_number or any(
            t.is_noun and not t.terms and t.stem not in keys for t in statement.earlier
        )

    def _measures(self, within: int) -> list[Series]:
        """Every measure of a subject, where the phrase names only that: "North is growing fastest"."""
        statement, index = self.statement, self.statement.scene.source.index
        mentions = [m for m in statement.parse.mentions if m.words[0] in statement.before and not m.when]
        mentions = [m for m in mentions if m.is_subject]
        if len(mentions) != 1 or not mentions[0].is_whole:
            return []
        series = list(islice(index.among(within & mentions[0].meaning.series), _MOST_MEASURES + 1))
        own = [
            s
            for s in series
            if all(n in index.implied[s] or self.scorer.is_said(n) for k, n in s.facets.items() if k != LABEL)
        ]
        return own if len(series) <= _MOST_MEASURES else []

    def is_said(self, series: Series, of_any: bool = False) -> bool:
        implied, label = self.statement.scene.source.index.implied[series], series.facets.get(LABEL)
        if label and not any(label.terms & token.terms for token in self.statement.clause):
            return False
        return all(
            self.scorer.coverage(name) >= (_MEASURE_SAID if key == LABEL else _SUBJECT_SAID)
            for key, name in series.facets.items()
            if key == LABEL or not (of_any or name in implied)
        ) and any(map(self.scorer.coverage, series.names))

    def explains(self, series: Series, among: Collection[Token] | None = None) -> bool:
        """Whether the series, or what it is compared with, accounts for each word, or each `among` some."""
        if series.is_prose or not series.facets or (series.roles ^ self.claim.roles) & SCENARIOS:
            return False
        terms = series.terms.union(*(name.terms for name in series.context))
        rivals = [m for m in self.claim.bases if m.is_firm and not m.meaning.keys.isdisjoint(series.facets)]
        known = {word.stem for m in rivals for word in m.words}.union(*map(stems, series.facets))
        words = (token for token in self._content if among is None or token in among)
        return all(t.terms & terms or t.stem in known or says([t], "kinds") for t in words)

    def periods(self, series: Series) -> list[Period | None]:
        if not series.periods:
            is_dated = any(each.mention.words[0] in self.statement.phrase for each in self.claim.times)
            return [] if is_dated else [None]
        wanted = self.timing.wanted(series)
        found = [each for each in wanted if Stored(series).at(each.period)]
        return list(dict.fromkeys(each.period for each in found if found[0].when is wanted[0].when))


def in_each(topics: Iterable[Topic], judge: Callable[[Figure], Sequence[T | None]]) -> list[T | None]:
    """The results of all readings, with None for a subject that has none. Two tables may share a subject."""
    found: dict[object, list[T | None]] = {}
    for series, period in topics:
        figure = Stored(series).at(period)
        found.setdefault(series.names, []).extend(judge(figure) if figure else ())
    return [each for group in found.values() for each in group or [None]]


def counterpart(figure: Figure, series: Series, period: Period | None, kin: Kin) -> Figure | None:
    """A figure as it is for another series or period: its level, or the same change or quotient."""
    first, own = figure.entries[0], Stored(series).at(period)
    if not figure.working or (not figure.is_change and {e.series for e in figure.entries} == {first.series}):
        return own
    one, two = (Figure.of(entry) for entry in (first, figure.entries[-1]))
    if not (own and one and two):
        return None
    if len(figure.entries) > 2:  # a share of the sum of the rows beside it
        is_share = all(len(each.series.names - first.series.names) <= 1 for each in figure.entries)
        if not (is_share and one.value and figure.unit is figures.PERCENT) or figure.is_change:
            return None
        return replace(figure, value=own.value / one.value * figure.value, entries=own.entries, period=period)
    second, gone = two.entries[0].series, first.series.names - series.names
    if second is first.series:
        other: Series | None = series
    elif gone & second.names:
        group = kin.group(second, gone)
        by_names = kin.once(("by names", second, gone), lambda: {each.names: each for each in group})
        other = by_names.get(second.names - gone | series.names - first.series.names)
    else:
        other = second  # the whole that each is a share of
    if period and one.period and two.period and one.period != two.period:
        earlier = {one.period.previous().nominal: period.previous()}
        earlier.setdefault(one.period.shift(-1, "year").nominal, period.shift(-1, "year").nominal)
        period = two.period if period == one.period else earlier.get(two.period.nominal)
        other = other if period else None
    base = Stored(other).at(period) if other else None
    for way in (figures.difference, figures.growth, _quotient(figure, one, two)):
        if base and (same := way(one, two)) and abs(same.value - figure.value) <= abs(figure.value) / 10**9:
            return way(own, base)
    return None


def _quotient(figure: Figure, one: Figure, two: Figure) -> Callable[[Figure, Figure], Figure | None]:
    """A figure may be a quotient at any scale, unless it is the two's sum or product."""
    per = figure.value * two.value / one.value if one.value and two.value > 0 else figure.value * 0
    is_round = per > 0 and abs(per.log10() - per.log10().to_integral_value()) * 10**9 < 1
    return lambda a, b: (
        Figure(a.value / b.value * per, figure.unit, (*a.entries, *b.entries), a.period, figure.working)
        if is_round and b.value
        else None
    )
