"""A word that says something about a figure, with the words and numbers that say which figure."""

from collections.abc import Collection
from functools import cached_property
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.proposer import Source, Stated
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_additive, kind_of
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.signs import SCALES, direction_of, on_scale, polarity
from numguard_spacy.grounding.statements import phrases
from numguard_spacy.grounding.statements.phrases import Phrase, is_modifier, subject_of, words_of
from numguard_spacy.grounding.statements.words import having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Problem, Verdict
from numguard_spacy.quantities.quantity import Stretch


class Scene(NamedTuple):
    """A text, with what is known about its numbers."""

    text: str
    discourse: Discourse
    source: Source
    calendar: Calendar
    support: Stated  # of the numbers that have no problem
    verdicts: dict[int, Verdict]  # by their start

    def found(self, claim: Claim) -> Candidate | None:
        """What supports a number."""
        found = self.support.get(claim)
        return found[0] if found and found[0].figure.entries else None

    def level(self, claim: Claim) -> Candidate | None:
        """The same, if that is no change."""
        found = self.found(claim)
        return found if found and not (found.figure.is_change or claim.motion == "change") else None


class Statement:
    """`before` and `after` are the rest of its word's phrase; `earlier` and `later` are the other phrases."""

    def __init__(self, scene: Scene, parse: Parse, previous: list[Parse], word: Token) -> None:
        self.scene, self.parse, self.previous, self.word = scene, parse, previous, word
        self.lists = phrases.lists_in(parse)
        cut = phrases.cut(parse, word.bracket, self.lists)
        at = next(at for at, phrase in enumerate(cut) if word in phrase)
        self.earlier, self.phrase, self.later = cut[:at], cut[at], cut[at + 1 :]
        at = self.phrase.index(word)
        self.before, self.after = self.phrase[:at], self.phrase[at + 1 :]

    def objection(self, why: Objection, *words: Token, problem: Problem = "statement") -> Verdict:
        claim = words[0].quantity or Stretch(words[0].start, words[-1].end, problem)
        return Verdict(claim, self.parse.sentence, "ungrounded", problem=problem, objection=why)

    @cached_property
    def is_supposed(self) -> bool:
        """Whether it is asked, supposed or foretold."""
        is_question = self.scene.text[self.parse.sentence.end - 1] == "?"
        return is_question or bool(says(chain(*self.earlier, self.phrase), "suppositions"))

    @cached_property
    def is_qualified(self) -> bool:
        """Whether it holds only in some way or at some time: "underlying", "excluding North", "briefly"."""
        tokens = [*chain(*self.earlier, self.phrase, *self.later[:1]), self.word]
        words = [one for one, two in pairwise(tokens) if not (one.base or says([two], "arms"))]
        return bool(says(words, "qualifiers") or says(self.before, "demonstratives"))

    @cached_property
    def is_in_a_base(self) -> bool:
        """Whether its word is part of what something else is compared with: "down from a May peak"."""
        return any(t.base == self.word.base != 0 and self._opens(t) for t in self.before)

    def _opens(self, token: Token) -> bool:
        at = self.parse.index[token]
        return not at or self.parse.tokens[at - 1].base != token.base

    @cached_property
    def adjective(self) -> Token | None:
        """The "likely" of "more likely"."""
        if not (self.after and says([self.word], "degrees")):
            return None
        following = self.after[0]
        is_one = following.text in SCALES or says([following], "merits")
        is_said_of = having(self.before[-3:], "is") and says(
            self.before[-1:], "determiners"
        )  # "is the most urgent"
        is_noun = (following.is_noun and not is_said_of) or following.in_name or following.text.endswith("s")
        return (
            following
            if is_one or (following.stem and not (is_noun or says([following], "harmless")))
            else None
        )

    @cached_property
    def head(self) -> list[Token]:
        """The words that its word qualifies: the "safety score" of "the lowest safety score"."""
        rest = self.after[bool(self.adjective) :]
        return list(takewhile(lambda t: t.stem and not (t.when or t.quantity or having([t], "is")), rest))

    @cached_property
    def move(self) -> Token | None:
        """The "grew" of "grew faster" and the "fall" of "the largest fall", which compare changes."""
        others = [
            t
            for t in self.phrase
            if t is not self.word and not (says([t], "nudges", "comparatives") or t.base)
        ]
        others = [
            t
            for t in others
            if not (t in self.before[-1:] and self.word.text in ("short", "behind", "below", "above"))
        ]
        if self.word.text == "never" or says([self.adjective], "frequencies"):
            return None
        if says([self.word], "superlatives") and (variance := says(self.after[:1], "to_plan")):
            return variance  # "the largest adverse variance"
        return having(others, "up", "down", "better", "worse") or having(others, "moved")

    @cached_property
    def subject(self) -> list[Token]:
        """Those of an earlier phrase, if its own has none: "Sales were 5, and fell in May"."""
        is_named = any(token.in_name for token in self.head) and not says(self.before, "determiners")
        if subject_of(self.phrase) and not says(words_of(self.phrase)[:1], "determiners"):
            return []
        if not says(self.before, "determiners", "articles") and is_named and not self.word.base:
            return []
        if any(token.is_noun or token.in_name for token in self.before) or says(self.before, "speakers"):
            return []
        earlier = [phrase for phrase in self.earlier[::-1] if words_of(phrase)]
        is_relative = self.phrase[0].text == "which"
        is_name = (lambda token: token.in_name) if is_relative else (lambda token: token.names_subject)
        name = list(takewhile(is_name, earlier[0][::-1])) if earlier else []
        is_apposed = name and says(self.before[:2], "determiners", "relative")
        hosts = (subject_of(phrase) for phrase in earlier if not is_modifier(phrase))
        return name[::-1] if is_apposed else next(filter(None, hosts), [])

    @cached_property
    def around(self) -> list[Token]:
        """Its phrase, with its subject and those that narrow it: "In Norway, …", "…, against May"."""
        leads = [*takewhile(is_modifier, self.earlier)]
        leads += [
            phrase
            for phrase in self.earlier[-1:]
            if having(phrase[:1], "clause", "and") and is_modifier(phrase)
        ]
        tails = [
            phrase
            for phrase in self.later[:1]
            if phrase[0].text == ","
            and is_modifier(phrase)
            and not any(t.quantity for t in phrase)
            and not phrase[0].base
        ]
        return [*self.phrase, *self.subject, *chain(*leads, *tails)]

    @property
    def has_object(self) -> bool:
        """Whether what follows its word may be a base. Not so in "tops the table" or "ahead for the year"."""
        is_adverb = (
            not self.after or having(self.after[:1], "in") or (says([self.word], "to_plan") and self.move)
        )
        return not (is_adverb or says([self.word], "leading")) or self.word.text == "in"

    @cached_property
    def base(self) -> list[Token]:
        """What it is compared with. "Above plan and last year" goes on through its "and"."""
        opened = {token.base for token in self.around if token.base and self._opens(token)}
        opened -= {self.word.base} if not self.has_object else set()
        opened -= {self.move.base} if self.move else set()
        more = takewhile(lambda phrase: not any(map(phrases.is_predicate, phrase)), self.later)
        found = [t for t in dict.fromkeys(chain(self.around, *more)) if t.base in opened]
        if found and says(found[-1:], "doers") and found[-1] in self.after:  # "than it was in May"
            found += self.after[self.after.index(found[-1]) + 1 :]
        if says([self.word], "meeting", "on_plan") or having(
            [self.word], "over", "under"
        ):  # "met its target"
            found += filter(None, [having(self.after[:4], *SCENARIOS)])
        return [token for token in dict.fromkeys(found) if token is not self.word]

    @property
    def is_comparative(self) -> bool:
        return bool(says([self.word], "comparatives"))

    @property
    def is_of_two(self) -> bool:
        """ "North had the higher sales", "is the faster route"."""
        verb, article = [None, None, *self.before][-2:]
        is_named = any(token.names_subject for token in self.before[:-2])
        return bool(
            self.is_comparative and is_named and says([verb], "owning") and article and article.text == "the"
        )

    @cached_property
    def is_attribute(self) -> bool:
        """Whether its word is a noun, or qualifies one: "a fall in sales", "higher sales"."""
        before = self.before
        if self.is_of_two:
            return False
        if says(before[-2:], "articles", "determiners") and not any(
            t.in_name or is_verb(t) for t in before[-1:]
        ):
            return True
        return (
            bool(self.head)
            and not self.word.base
            and not any(
                is_verb(t) or t.in_name or t.is_noun or t.cues & {"pronoun"} or t.text in ("We", "we")
                for t in before
            )
            and not self.word.text.endswith("ed")
        )

    @cached_property
    def items(self) -> list[list[Token]]:
        """For each name of a list that it is said of, the words of the others."""
        own = [
            each
            for each in self.lists
            if all(m.words[0] in self.around and m.words[0] not in self.base for m in each)
        ]
        names = own[0] if own else []
        return [[word for other in names if other is not name for word in other.words] for name in names] or [
            []
        ]

    def following(self, token: Token) -> list[Token]:
        at = self.parse.index[token]
        return self.parse.tokens[at + 1 : at + phrases.MOST_TOKENS]

    def mentions(self, tokens: Collection[Token | None]) -> list[Mention]:
        return [mention for mention in self.parse.mentions if mention.words[0] in tokens]

    @cached_property
    def numbers(self) -> list[Claim]:
        """Those that follow its word and go on about it: "… with 5", "…, at 5", "…: 5 against 7"."""
        ends = (phrase[0].start for phrase in self.later if not self._goes_on(phrase))
        end = next(ends, self.parse.sentence.end)
        return [c for c in self.parse.claims if self.word.start < c.token.start < end and _is_estimate(c)]

    def _goes_on(self, phrase: Phrase) -> bool:
        words = words_of(phrase)
        is_like = says(words, "superlatives") if says([self.word], "superlatives") else having(words, *MOVES)
        if having(phrase[:1], "clause", "cause", "close") or is_like:
            return False
        return all(
            t.quantity or t.text.endswith("ing") or says([t], "links") or having([t], "versus")
            for t in words[:1]
        )

    @cached_property
    def preceding(self) -> list[Claim]:
        """The numbers that it may comment on: "5, the highest", "At 5, sales are up", "That is up on May"."""
        claims = [c for c in self.parse.claims if c.token.start < self.word.start and _is_estimate(c)]
        if self.subject or subject_of(self.phrase):
            start = next(
                p[0].start for p in (*self.earlier, self.phrase) if not set(p).isdisjoint(self.around)
            )
        elif self.previous and not claims and says(self.parse.tokens[:1], "pointers"):
            claims, start = self.previous[-1].claims, 0
        else:
            start = max((phrase[0].start for phrase in self.earlier if any(map(is_verb, phrase))), default=0)
        is_apposed = says(words_of(self.phrase)[:1], "determiners")  # "after 9 in May, the best month"
        return [
            c
            for c in claims
            if c.token.start >= start and (not c.is_base or (is_apposed and c is claims[-1]))
        ]

    def sign(self, series: Series) -> int:
        """1 if its word means more of a series, -1 if less, and 0 if that is not known."""
        word, adjective, good = self.word, self.adjective, polarity(series)
        sign = direction_of(word, series) or bool(says([word], "most")) - bool(says([word], "least"))
        if adjective and adjective.terms.isdisjoint(series.terms):
            return sign * (on_scale(adjective, series) or good * bool(says([adjective], "merits")))
        if says([word], "ambiguous") and good < 0:
            return 0
        is_amount = is_additive(series) and kind_of(series) not in ("time", "length")
        if says([word], "strengths") and not good and is_amount and not having(self.base, *SCENARIOS):
            good = 1
        is_good, is_bad = (
            says([word], end) or cue in word.cues for end, cue in (("best", "better"), ("worst", "worse"))
        )
        return sign or good * (bool(is_good) - bool(is_bad))

    @cached_property
    def pace(self) -> int:
        """1 for "faster" or "accelerated", and -1 for "slowest" or "less quickly"."""
        words = [self.adjective or self.word]
        sign = -1 if self.word.text in ("less", "least") else 1
        return sign * (bool(says(words, "quick")) - bool(says(words, "slow")))


def _is_estimate(claim: Claim) -> bool:
    return claim.roles.isdisjoint(NOT_AMOUNTS) and claim.tie != "out of"
