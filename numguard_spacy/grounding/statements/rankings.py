"""Superlatives and ordinals: "the highest revenue", "our best month", "fastest-growing", "came second"."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import polarity
from numguard_spacy.grounding.statements.fields import is_member, like_periods, window_of, without_subtotals
from numguard_spacy.grounding.statements.scene import Scene, Statement, Topic
from numguard_spacy.grounding.statements.words import (
    DAYS_IN,
    ORDINALS,
    WORDS,
    having,
    is_negated,
    opposite,
    says,
)
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.period import Period

SUPERLATIVES = WORDS["most"] | WORDS["least"] | WORDS["best"] | WORDS["worst"]


class Place(NamedTuple):
    first: int
    last: int  # of those that it shares
    own: Figure
    rivals: list[Figure]  # in order


def judge(scene: Scene, word: Token) -> Iterator[Verdict]:
    before, after = scene.phrase(word)
    if word.base or not _is_ranking(scene, word, before, after) or scene.is_qualified():
        return
    ranking = _Ranking(scene, word, before, after)
    found = [ranking.places(topic) for topic in ranking.statement.topics()]
    places, said = [place for group in found for place in group], ranking.place
    if found and all(found) and not any(place.first <= said <= place.last for place in places):
        first, _, own, rivals = places[0]
        holder = rivals[min(said - (first < said), len(rivals)) - 1]
        is_sure = all(place[:2] == (first, first) for place in places)
        suggestion = ranking.wording(first, len(rivals) + 1) if is_sure else None
        yield scene.objection(ranking.first, word, Objection((own, holder), suggestion=suggestion))


def _is_ranking(scene: Scene, word: Token, before: list[Token], after: list[Token]) -> bool:
    is_one_of = says(before[-2:-1], "partitive") and says(before[-1:], "determiners")
    earlier = scene.parse.tokens[: scene.parse.index[word]]
    if is_one_of or says(earlier, "sharing") or is_negated(earlier):
        return False
    is_last = not (after and (after[0].stem or "of" in after[0].cues))
    if word.text in ORDINALS:
        return says(before[-1:], "placings") and is_last
    if word.text.lower() in ("most", "least") and not says(after[:1], "frequencies", "prices"):
        return says(before[-1:], "determiners", "ordinals") or (bool(before) and is_last)  # not "most shops"
    return not (after and after[0].when)  # "the best June" is of the Junes


class _Ranking:
    """How a phrase ranks: by what, among which, and from which end."""

    def __init__(self, scene: Scene, word: Token, before: list[Token], after: list[Token]) -> None:
        self._scene, self._word, self._after = scene, word, after
        self.first = before[-1] if says(before[-1:], "ordinals") else word
        self.place = ORDINALS.index(self.first.text.lower()) + 1 if says([self.first], "ordinals") else 1
        head = self._head = list(takewhile(lambda token: token.stem and not token.when, after))
        self._keys = [key for t in head if not t.in_name for key in scene.source.index.values_of(t.stem)]
        self._move = having([*head, *before[-2:]], "up", "down")
        self._window = window_of(after)
        grains = (t for t in after if t.text in DAYS_IN and not t.in_name and t not in self._window.tokens)
        self._grain = next(grains, None)
        is_own = says([word, *after], "peaks", "ever") or says(before[-2:], "own")
        self._is_over_time = bool(self._grain or is_own or self._window.is_field) and not self._keys
        self._is_of_kind = says(head[:1], "frequencies") and len(head) > 1
        known = [self.first, self._move, self._grain, *(head[-1:] if self._is_of_kind else ())]
        known += [token for token in after if says([token], "fillers", "prices", "so_far")]
        known += [token for token in head if says([token], "kinds")]
        window = self._window.tokens if self._is_over_time else []
        self.statement = Statement(scene, word, [*known, *window], window)

    def places(self, topic: Topic) -> list[Place]:
        """Its place in each way to rank it. None, if one of them cannot be judged."""
        found = []
        for sign in self._signs(topic.series):
            for own, rivals in self._fields(topic):
                gaps = {r: sign * (v - own.value) for r in rivals if (v := r.in_unit(own.unit)) is not None}
                if not gaps or (not self._move and max(figure.value for figure in (own, *gaps)) <= 0):
                    return []
                first = 1 + sum(gap > 0 for gap in gaps.values())
                last = first + sum(gap == 0 for gap in gaps.values())
                if len(gaps) < 2 or len(topic.series.facets) > 2 or self._is_over_time:
                    last = max(last, self.place)  # the field may lack some rivals
                found.append(Place(first, last, own, sorted(gaps, key=gaps.__getitem__, reverse=True)))
        return found

    def wording(self, place: int, among: int) -> str | None:
        """What to write for the place that it has."""
        text = self._word.text
        if says([self._word], "peaks") or place > len(ORDINALS):
            return None
        if text in ORDINALS or place == 1:
            return ORDINALS[place - 1] if text in ORDINALS else text
        if place == among and self.place == 1:
            return opposite(text)
        return f"{ORDINALS[place - 1]} {text}" if says(self.statement.before[-2:], "determiners") else None

    def _signs(self, series: Series) -> list[int]:
        """1 if the highest figure comes first, and -1 if the lowest."""
        word, good = [self._word], polarity(series)
        is_money = bool(series.unit and series.unit.kind == "money")
        if (
            "change" in series.roles
            or (says(word, "speeds") and not self._move)
            or (says([*word, *self._head], "prices") and not (is_money and good <= 0))
            or (says(word, "sizes") and good < 0 and not self.statement.names_measure(series))
        ):
            return []
        if says(word, "ordinals"):
            return [1] if good > 0 else [1, -1]
        sign = says(word, "most") - says(word, "least") or good * (says(word, "best") - says(word, "worst"))
        return [-sign if self._move and "down" in self._move.cues else sign] if sign else []

    def _fields(self, topic: Topic) -> Iterator[tuple[Figure, list[Figure]]]:
        series, period = topic
        axes = [] if self._is_over_time else self._axes(series)
        fields = [[Topic(sibling, period) for sibling in self._siblings(series, name)] for name in axes]
        if period and not any(fields) and not self._keys and (self._is_over_time or len(series.facets) == 1):
            fields.append([Topic(series, other) for other in self._periods(series, period)])
        for field in filter(None, fields):
            for own, *others in zip(*map(self._measures, [topic, *field]), strict=True):
                if own:
                    rivals = list(filter(None, others))
                    yield own, without_subtotals(rivals, own) if axes and not self._move else rivals

    def _measures(self, topic: Topic) -> list[Figure | None]:
        """The figure, or its changes: on the period before and on the year before, in percent and in size."""
        formula, period = Stored(topic.series), topic.period
        figure = formula.at(period)
        if not self._move:
            return [figure]
        earlier = (period.previous(), period.shift(-1, "year").nominal) if period else (None, None)
        bases = [each and formula.at(each) for each in earlier]
        ways = (figures.growth, figures.difference)[: 1 if says([self._word], "speeds") else 2]
        return [way(figure, base) if figure and base else None for base in bases for way in ways]

    def _axes(self, series: Series) -> list[Name]:
        """The facets that it may be ranked over. "The highest revenue" is not ranked among the measures."""
        if self._keys:
            return [series.facets[key] for key in self._keys if key in series.facets]
        tokens = self._scene.parse.tokens
        fixed = [token for token in self._head if token.in_name]
        if self._is_of_kind:  # "in the placebo group, the most common event was …"
            fixed = [t for at, t in enumerate(tokens) if having(tokens[max(0, at - 2) : at], "in", "on")]
        is_one = self._is_of_kind or says(self.statement.before[-2:], "determiners")
        return [
            name
            for key, name in series.facets.items()
            if (key != LABEL or (is_one and self.statement.names_measure(series)))
            and all(name.terms.isdisjoint(token.terms) for token in fixed)
        ]

    def _siblings(self, series: Series, name: Name) -> list[Series]:
        listed = (mention for chain in self._scene.parse.chains for mention in chain)
        if not is_member(name) or any(name in mention.meaning.names for mention in listed):
            return []
        return [
            other
            for other in self._scene.source.kin.group(series, [name])
            if other is not series
            and (self._is_of_kind or polarity(other) == polarity(series))
            and all(map(is_member, other.names - series.names))
        ]

    def _periods(self, series: Series, period: Period) -> list[Period]:
        """The like periods in its window, in whichever calendar. With no window, those of its year."""
        calendar, when = self._scene.calendar, self._window.when if self._is_over_time else None
        like = like_periods(series, period, self._grain)
        earlier = [other for other in like if other.last < period.last]
        if when is None:
            if says([self._word], "peaks") or not self._is_over_time:
                is_open = self._is_over_time and sum(bool(t.when) for t in self._scene.parse.tokens) == 1
                return earlier[-1:] + like[len(earlier) :][:is_open]
            is_all = says(self._after, "ever") or period.days > 2 * DAYS_IN["quarter"]
            return [other for other in earlier if is_all or other.year == period.year]
        spans = calendar.resolve(when, period)
        if self._window.tokens[0].base:  # "since March" leaves March out
            return [other for other in earlier if spans and all(other.first > span.last for span in spans)]
        last = period if says(self._after, "so_far") else calendar.period or series.periods[-1]
        return [p for p in like if spans and p.last <= last.last and all(s.contains(p) for s in spans)]
