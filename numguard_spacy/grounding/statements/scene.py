"""A sentence with all that is known about its numbers, and the series and periods that its words are about."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Stored, is_record
from numguard_spacy.grounding.candidates.proposer import Source, Stated
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.statements.words import says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.patterns import SCENARIOS
from numguard_spacy.grounding.syntax.phrases import cues_of
from numguard_spacy.grounding.timing import Calendar, Timing
from numguard_spacy.grounding.tokens import BREAKS, Token
from numguard_spacy.grounding.verdict import Objection, Problem, Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Stretch

_WHOLE = 0.8  # of a name, which a statement with no number must say
_MARGIN = 0.6  # a series that scores this near to the best is another reading
_SPREADS = frozenset({"spread", "p", "lower", "upper", "min", "max"})
_WEIGHED = SCENARIOS | {"mean", "median", "idiom"}  # cues that the scorer accounts for


@dataclass
class Scene:
    text: str
    discourse: Discourse
    source: Source
    calendar: Calendar
    support: Stated  # of the numbers that have no problem
    verdicts: dict[int, Verdict]  # so far, by their start
    parse: Parse = field(init=False)
    previous: Parse | None = None

    @cached_property
    def records(self) -> int:
        return self.source.index.where(is_record)

    def phrase(self, word: Token) -> tuple[list[Token], list[Token]]:
        """The tokens before and after a word, up to a break and without brackets."""
        tokens, at = self.parse.tokens, self.parse.index[word]
        before, after = (
            list(takewhile(_goes_on, (token for token in side if token.bracket == word.bracket)))
            for side in (tokens[:at][::-1], tokens[at + 1 : at + 40])
        )
        return before[::-1], after

    def is_qualified(self) -> bool:
        return says(self.parse.tokens, "qualifiers") or self.text[self.parse.sentence.end - 1] == "?"

    def level(self, claim: Claim) -> Candidate | None:
        """What supports a number, if that is no change."""
        found = self.support.get(claim)
        return found[0] if found and not (found[0].figure.is_change or claim.motion == "change") else None

    def objection(self, first: Token, last: Token, why: Objection, problem: Problem = "statement") -> Verdict:
        words = Stretch(first.start, last.end, problem)
        return Verdict(words, self.parse.sentence, "ungrounded", problem=problem, objection=why)


def _goes_on(token: Token) -> bool:
    return token.cues.isdisjoint(BREAKS) and token.text != ":"


def is_content(token: Token) -> bool:
    """Whether a word needs a fact to explain it."""
    is_plain = token.quantity or token.when or not token.cues.isdisjoint(_WEIGHED)
    return bool(token.stem) and not is_plain and not says([token], "harmless")


class Topic(NamedTuple):
    """One reading of what a statement is about."""

    series: Series
    period: Period | None


class Statement:
    """The phrase around a word. Its piece has read the tokens `known`, and the times in `window`."""

    def __init__(
        self, scene: Scene, word: Token, known: Collection[Token | None] = (), window: Collection[Token] = ()
    ) -> None:
        self.scene, self.word = scene, word
        self.before, self.after = scene.phrase(word)
        self.phrase = [*self.before, word, *self.after]
        self.base = [token for token in self.phrase if token.base and token not in window]
        place = next((token for token in (word, *self.before[::-1]) if not token.base), word)
        claim = self.claim = scene.discourse.claim_at(scene.parse, place)
        claim.motion, claim.has_base, claim.direction = "level", bool(self.base), word
        claim.bases = [mention for mention in claim.bases if mention.words[0] in self.base]
        claim.times = [attached for attached in claim.times if attached.mention.words[0] not in window]
        claim.base_roles, claim.roles = SCENARIOS & cues_of(self.base), claim.roles - {"max", "min", "size"}
        if claim.base_roles:  # "missed its revenue target" is about revenue
            claim.attached = [
                a._replace(position="later") if a.mention in claim.bases else a for a in claim.attached
            ]
        claim.nouns = []  # `_explains` is stricter
        self.scorer, self.timing = Scorer(claim, scene.source.index), Timing(claim, scene.calendar)
        self._content = [t for t in self.phrase if t is not word and t not in known and is_content(t)]

    def topics(self, among: int = 0) -> list[Topic]:
        """All its readings, or none if one is in doubt. It need not name the subjects of the series `among`."""
        index, tokens = self.scene.source.index, self.scene.parse.tokens
        earlier = tokens[: tokens.index(self.phrase[0])]
        if any(token.is_noun and not token.terms and token.stem not in index.key_terms for token in earlier):
            return []
        ranked = best_series(index, self.scene.source.finder, self.scorer, among or index.everything)
        near = [s for score, s in ranked if score >= ranked[0][0] - _MARGIN and (among or self._is_said(s))]
        beside = {} if among else {each.series: each.figure.period for each in self._beside()}
        found = {s: self._periods(s, beside) for s in (*near, *beside) if self._explains(s)}
        dated = {series.names for series, periods in found.items() if periods}
        is_clear = all(series.names in dated for series in found)
        return [Topic(series, period) for series in found for period in found[series] if is_clear]

    def names_measure(self, series: Series) -> bool:
        label = series.facets.get(LABEL)
        return not label or any(not label.terms.isdisjoint(token.terms) for token in self.phrase)

    def _beside(self) -> Iterator[Candidate]:
        """The supported figures of the sentence, and the first of the one before, which "it" may stand for."""
        parse, previous, support = self.scene.parse, self.scene.previous, self.scene.support
        claims = [claim for claim in parse.claims if not claim.is_base]
        if previous and parse.tokens[0].text == "It":
            claims += previous.claims[:1]
        for best in (support[claim][0] for claim in claims if claim in support):
            if all(entry.series.names == best.series.names for entry in best.figure.entries):
                yield best

    def _is_said(self, series: Series) -> bool:
        return all(self.scorer.coverage(name) >= _WHOLE for name in series.names)

    def _explains(self, series: Series) -> bool:
        """Whether the series, or what it is compared with, accounts for every word of the phrase."""
        if series.is_prose or series.roles & _SPREADS or (series.roles ^ self.claim.roles) & SCENARIOS:
            return False
        terms = series.terms.union(*(name.terms for name in series.context if self._is_said(series)))
        rivals = [m for m in self.claim.bases if m.is_whole and not m.meaning.keys.isdisjoint(series.facets)]
        return bool(series.facets) and all(
            token.terms & terms
            or token.stem in self.scene.source.index.key_terms
            or any(token in mention.words for mention in rivals)
            for token in self._content
        )

    def _periods(self, series: Series, beside: dict[Series, Period | None]) -> list[Period | None]:
        is_dated = any(attached.mention.words[0] in self.phrase for attached in self.claim.times)
        if not series.periods:
            return [None] if series in beside or not is_dated else []
        wanted = self.timing.wanted(series)
        found = [each for each in wanted if Stored(series).at(each.period)]
        periods: list[Period | None] = [each.period for each in found if found[0].when is wanted[0].when]
        return list(
            dict.fromkeys([*periods, *([beside[series]] if series in beside and not is_dated else [])])
        )
