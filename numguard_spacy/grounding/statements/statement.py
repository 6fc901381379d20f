"""The phrase around a word, and the series and periods that it is about."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.proposer import Source, Stated
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.statements.words import having, says
from numguard_spacy.grounding.syntax.claim import Attached, Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.timing import Calendar, Timing
from numguard_spacy.grounding.tokens import BREAKS, MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Problem, Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Stretch
from numguard_spacy.text.words import stems

_MEASURE_SAID, _SUBJECT_SAID = 0.8, 0.55  # of a name, which a statement with no number must say
_REACH = 60  # tokens after its word, beyond which nothing belongs to a statement
_MARGIN = 0.6  # a series that scores this near to the best is another reading
_NO_LEVELS = frozenset({"spread", "p", "lower", "upper", "min", "max", "change"})
_MODIFYING = ("preposition", "in", "of", "per", "between")
_ASKED_FOR = SCENARIOS | {"ytd"}  # roles that a series has only if the text says so

T = TypeVar("T")
Topic = tuple[Series, Period | None]  # one reading of what a statement is about


class Scene(NamedTuple):
    """A text, with what is known about its numbers."""

    text: str
    discourse: Discourse
    source: Source
    calendar: Calendar
    support: Stated  # of the numbers that have no problem
    verdicts: dict[int, Verdict]  # by their start

    def level(self, claim: Claim) -> Candidate | None:
        """What supports a number, if that is no change."""
        found = self.support.get(claim)
        return found[0] if found and not (found[0].figure.is_change or claim.motion == "change") else None


class Statement:
    """`before` and `after` run up to a break, and leave brackets out. Call `read` before `topics`."""

    def __init__(
        self, scene: Scene, parse: Parse, previous: list[Parse], word: Token, is_plain: bool
    ) -> None:
        self.scene, self.parse, self.previous, self.word = scene, parse, previous, word
        self.is_plain = is_plain  # its sentence does not ask, suppose or narrow
        at = parse.index[word]
        self.earlier, self.later = parse.tokens[:at], parse.tokens[at + 1 : at + _REACH]
        self.before, self.after = _phrase(word, self.earlier[::-1])[::-1], _phrase(word, self.later)
        self.phrase = [*self.before, word, *self.after]

    def objection(self, why: Objection, *words: Token, problem: Problem = "statement") -> Verdict:
        claim = words[0].quantity or Stretch(words[0].start, words[-1].end, problem)
        return Verdict(claim, self.parse.sentence, "ungrounded", problem=problem, objection=why)

    def read(self, known: Collection[Token | None] = (), window: Sequence[Token] = ()) -> "Statement":
        """Attach names and times, as to a number. The piece has itself read `known`, and the `window`."""
        around = [*self.phrase, *self._modifiers()]
        self.base = [token for token in around if token.base and token not in window]
        place = next((token for token in (self.word, *self.before[::-1]) if not token.base), self.word)
        claim = self.claim = self.scene.discourse.claim_at(self.parse, place)
        claim.motion, claim.has_base, claim.direction, claim.nouns = "level", bool(self.base), self.word, []
        claim.span = None
        claim.bases = [mention for mention in self.parse.mentions if mention.words[0] in self.base]
        claim.times = [attached for attached in claim.times if attached.mention.words[0] not in window]
        claim.roles -= {"max", "min", "size", "change", *(["ytd"] if window else [])}
        claim.base_roles = frozenset(role for role in SCENARIOS if having(self.base, role))
        named = next((token for token in self.base if token.in_name or having([token], *SCENARIOS)), None)
        for time in [m for m in claim.bases if m.when and named and named.end < m.when.start]:
            if time.when and not time.when.compares:  # "behind budget in May" is about May
                claim.bases.remove(time)
                claim.times.insert(0, Attached(0, "phrase", time))
                claim.roles |= {"ytd"} if time.when.to_date else set()
        claim.allowed |= claim.roles
        for at, attached in enumerate(claim.attached if claim.base_roles else ()):
            if attached.mention in claim.bases:  # "missed its revenue target" is about revenue
                claim.attached[at] = attached._replace(position="later")
        self.scorer, self.timing = Scorer(claim, self.scene.source.index), Timing(claim, self.scene.calendar)
        self._content = [t for t in content(around) if t not in (self.word, *known, *window)]
        return self

    def topics(self, among: int = 0) -> list[Topic]:
        """All its readings, or none if one is in doubt. It need not name the series `among`."""
        index, finder = self.scene.source.index, self.scene.source.finder
        within = among or index.everything
        for role in index.roles & (_NO_LEVELS | _ASKED_FOR - self.claim.roles):
            within &= ~index.series_as[role]
        is_unknown = any(t.is_noun and not t.terms and t.stem not in index.key_terms for t in self.earlier)
        last = [claim for claim in self.parse.claims if claim.token.start < self.phrase[0].start][-1:]
        is_of_change = last and not self.scene.level(last[0]) and not any(map(is_verb, self.before))
        is_named = any(token.in_name and not token.base for token in self.phrase)
        if (is_unknown or is_of_change) and not is_named:
            return []  # its subject may be one that the facts lack, or a change: "rose 5%, more than in May"
        ranked = best_series(index, finder, self.scorer, within)
        near = [s for score, s in ranked if score >= ranked[0][0] - _MARGIN and (among or self._is_said(s))]
        own, beside = ([], {}) if among else self._beside()
        if any(series not in beside or not self._explains(series, series in near) for series in own):
            return []
        found = {
            s: self._periods(s, beside)
            for s in filter(None, own or (*near, *beside))
            if self._explains(s, s in near)
        }
        dated = {series.names for series, periods in found.items() if periods}
        is_clear = all(series.names in dated for series in found)
        return [(series, period) for series in found for period in found[series] if is_clear]

    def _modifiers(self) -> list[Token]:
        """The phrases beside its own that narrow it: "In Norway, …", "…, against May", "… as a share of"."""
        lead, rest = self.earlier[: self.parse.index[self.phrase[0]]], self._rest()
        lead = lead and [lead[0], *_phrase(lead[0], lead[1:])]
        is_clause = having(lead, *MOVES) or any(token.quantity or is_verb(token) for token in lead[1:])
        is_lead = lead and (lead[0].base or having(lead[:1], *_MODIFYING) or (lead[1:] and not is_clause))
        tail = _phrase(rest[1], rest[1:]) if rest[1:] and rest[0].text in (",", "as") else []
        if not tail or any(token.quantity for token in tail) or having(tail[:1], *MOVES):
            tail = []
        elif rest[0].text == "as":
            tail = tail if tail[0].text in ("a", "an") else []
        elif not (tail[0].base or having(tail[:1], *_MODIFYING) or tail[0].text.endswith(("ing", "ed"))):
            tail = []
        return [*(lead if is_lead else ()), *tail]

    def _clause(self) -> set[Token]:
        return {*takewhile(_in_clause, self.earlier[::-1]), *takewhile(_in_clause, self.later)}

    def _rest(self) -> list[Token]:
        return self.parse.tokens[self.parse.index[self.phrase[-1]] + 1 :]

    def _beside(self) -> tuple[list[Series | None], dict[Series, Period | None]]:
        """The series of its own number, as in "the highest, at 5", and those of its clause, or of "it"."""
        parse, support = self.parse, self.scene.support
        claims = [claim for claim in parse.claims if not (claim.is_base or claim.quantity.is_p_value)]
        last = self._rest()
        own = [c for c in claims if c.token in last[:3] and (c.token.bracket or having(last[:2], "at"))]
        own = [c for c in claims if c.token in self.after and having(c.before[:1], "at")] or own
        clause = self._clause()
        claims = [claim for claim in claims if claim.token in clause]
        claims += self.previous[-1].claims[:1] if self.previous and parse.tokens[0].text == "It" else []
        best = {claim: support[claim][0] for claim in claims if claim in support}
        best = {
            c: b for c, b in best.items() if all(e.series.names == b.series.names for e in b.figure.entries)
        }
        beside = {each.series: each.figure.period for each in best.values()}
        return [best[claim].series if claim in best else None for claim in own[:1]], beside

    def _is_said(self, series: Series) -> bool:
        implied, label = self.scene.source.index.implied[series], series.facets.get(LABEL)
        if label and not any(label.terms & token.terms for token in self._clause()):
            return False
        return all(
            self.scorer.coverage(name) >= (_MEASURE_SAID if key == LABEL else _SUBJECT_SAID)
            for key, name in series.facets.items()
            if key == LABEL or name not in implied
        ) and any(map(self.scorer.coverage, series.names))

    def _explains(self, series: Series | None, has_title: bool) -> bool:
        """Whether the series, or what it is compared with, accounts for every word of the phrase."""
        if not series or series.is_prose or series.roles & _NO_LEVELS or not series.facets:
            return False
        terms = series.terms.union(*(name.terms for name in series.context if has_title))
        rivals = [m for m in self.claim.bases if m.is_firm and not m.meaning.keys.isdisjoint(series.facets)]
        known = {word.stem for m in rivals for word in m.words}.union(*map(stems, series.facets))
        is_asked = not (series.roles ^ self.claim.roles) & SCENARIOS
        return is_asked and all(token.terms & terms or token.stem in known for token in self._content)

    def _periods(self, series: Series, beside: dict[Series, Period | None]) -> list[Period | None]:
        is_dated = any(attached.mention.words[0] in self.phrase for attached in self.claim.times)
        if not series.periods:
            return [None] if series in beside or not is_dated else []
        wanted = self.timing.wanted(series)
        found = [each for each in wanted if Stored(series).at(each.period)]
        stated = [beside[series]] if series in beside and not is_dated else []
        return list(dict.fromkeys([*stated, *(e.period for e in found if found[0].when is wanted[0].when)]))


def in_each(topics: Iterable[Topic], judge: Callable[[Topic], Sequence[T | None]]) -> list[T | None]:
    """The results of all readings, with None for a subject that has none. Two tables may share a subject."""
    found: dict[object, list[T | None]] = {}
    for topic in topics:
        found.setdefault(topic[0].names, []).extend(judge(topic))
    return [each for group in found.values() for each in group or [None]]


def content(tokens: Sequence[Token]) -> list[Token]:
    """The words that need a fact to explain them."""
    times = [token.when for token in tokens if token.when]
    words = (
        t for t in tokens if t.stem and not t.quantity and not any(w.start <= t.start < w.end for w in times)
    )
    return [
        t
        for t in words
        if not (
            says([t], "harmless")
            or having([t], *SCENARIOS, "mean", "median", "idiom")
            or (t.base and says([t], "bases"))
        )
    ]


def _phrase(word: Token, side: list[Token]) -> list[Token]:
    own = (token for token in side[:_REACH] if token.bracket == word.bracket)
    return list(takewhile(lambda token: token.cues.isdisjoint(BREAKS) and token.text != ":", own))


def _in_clause(token: Token) -> bool:
    return bool(token.bracket) or token.cues.isdisjoint(("clause", "cause"))
