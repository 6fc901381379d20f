"""The phrase around a word, and the numbers that give the figure that it speaks of."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.proposer import Source, Stated
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_additive, kind_of
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.signs import SCALES, direction_of, on_scale, polarity
from numguard_spacy.grounding.statements.words import WORDS, content, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import BREAKS, MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Problem, Verdict
from numguard_spacy.quantities.quantity import Stretch

NO_ESTIMATES = frozenset({"spread", "p", "lower", "upper"})
_REACH = 60  # tokens after its word, beyond which nothing belongs to a statement
_RANKING = WORDS["most"] | WORDS["least"]
_MODIFYING = ("preposition", "in", "of", "per", "between")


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
    """`before` and `after` run up to a break, and leave brackets out."""

    def __init__(self, scene: Scene, parse: Parse, previous: list[Parse], word: Token) -> None:
        self.scene, self.parse, self.previous, self.word = scene, parse, previous, word
        at = parse.index[word]
        self.earlier, self.later = parse.tokens[:at], parse.tokens[at + 1 : at + _REACH]
        self.before, self.after = _phrase(word, self.earlier[::-1])[::-1], _phrase(word, self.later)
        self.phrase = [*self.before, word, *self.after]

    def objection(self, why: Objection, *words: Token, problem: Problem = "statement") -> Verdict:
        claim = words[0].quantity or Stretch(words[0].start, words[-1].end, problem)
        return Verdict(claim, self.parse.sentence, "ungrounded", problem=problem, objection=why)

    @cached_property
    def is_supposed(self) -> bool:
        """Whether its sentence asks, supposes or foretells."""
        return (
            bool(says(self.parse.tokens, "suppositions"))
            or self.scene.text[self.parse.sentence.end - 1] == "?"
        )

    @cached_property
    def is_plain(self) -> bool:
        """Whether its sentence neither supposes nor narrows what it says."""
        tokens = self.parse.tokens
        return not (
            self.is_supposed or says(tokens, "qualifiers") or says([tokens[0], *self.around], "local")
        )

    @property
    def is_of_ranks(self) -> bool:
        """Whether its numbers may be places, of which a smaller one is higher."""
        return bool(says(self.parse.tokens, "ranks")) and any(claim.kind == "bare" for claim in self.numbers)

    @cached_property
    def adjective(self) -> Token | None:
        """The "likely" of "more likely"."""
        following = self.after[0] if self.after and says([self.word], "degrees") else None
        if not following or not following.text.isalpha() or not following.stem or following.when:
            return None
        is_noun = following.in_name or following.text.endswith("s") or says([following], "harmless")
        return following if following.text in SCALES or not is_noun else None

    @cached_property
    def head(self) -> list[Token]:
        """The words that its word qualifies: the "safety score" of "the lowest safety score"."""
        rest = self.after[bool(self.adjective) :]
        return list(takewhile(lambda token: token.stem and not (token.when or token.quantity), rest))

    @cached_property
    def around(self) -> list[Token]:
        """Its phrase, and those that narrow it: "In Norway, …", "…, against May", "… as a share of"."""
        index, tokens = self.parse.index, self.parse.tokens
        lead, rest = tokens[: index[self.phrase[0]]], tokens[index[self.phrase[-1]] + 1 :]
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
        return [*self.phrase, *(lead if is_lead else ()), *tail]

    @cached_property
    def clause(self) -> list[Token]:
        return [*takewhile(_in_clause, self.earlier[::-1]), *takewhile(_in_clause, self.later)]

    @cached_property
    def numbers(self) -> list[Claim]:
        """Those that follow its word and go on about it: "… with 5", "…, at 5", "…: 5 against 7"."""
        later = [c for c in self.parse.claims if c.token.start > self.word.start and _is_estimate(c)]
        end = self._reach(later[-1].token) if later else 0
        return [claim for claim in later if claim.token.start < end]

    @cached_property
    def preceding(self) -> list[Claim]:
        """The numbers that it may comment on, the nearest first: "5, the highest", "That is up on May"."""
        own = [c for c in self.parse.claims if self.phrase[0].start <= c.token.start < self.word.start]
        if not own and (
            any(t.is_noun or t.in_name or t.when for t in self.before) or having(self.after, "is")
        ):
            return []
        claims = [c for c in self.parse.claims if c.token.start < self.word.start]
        if not claims and self.previous and says(self.parse.tokens[:1], "pointers"):
            claims = self.previous[-1].claims
        elif not says(self.parse.tokens[self.parse.index[self.phrase[0]] - 1 :][:1], "relative", "buts"):
            claims = [claim for claim in claims if claim.token in self.clause]
        claims = [claim for claim in claims if claim.head or not claim.token.bracket]  # not another's "(5)"
        return [claim for claim in reversed(own or claims) if _is_estimate(claim) and not claim.is_base]

    def sign(self, series: Series) -> int:
        """1 if its word means more of a series, -1 if less, and 0 if that is not known."""
        word, adjective = self.word, self.adjective
        sign = direction_of(word, series) or bool(says([word], "most")) - bool(says([word], "least"))
        if sign and not adjective and not says([word], "ambiguous"):
            return sign
        good = polarity(series)
        if adjective and adjective.terms.isdisjoint(series.terms):
            return sign * (on_scale(adjective, series) or good * bool(says([adjective], "merits")))
        if (
            says([word], "strengths")
            and not good
            and is_additive(series)
            and not having(self.after, *SCENARIOS)
        ):
            good = int(kind_of(series) not in ("time", "length"))
        if says([word], "ambiguous", "unranked", "leading") and good < 0:
            return 0
        is_good, is_bad = (
            says([word], end) or cue in word.cues for end, cue in (("best", "better"), ("worst", "worse"))
        )
        return sign or good * (bool(is_good) - bool(is_bad))

    def anchors(self) -> list[Figure]:
        """The figures that it speaks of, where the sentence states them. Any one of them may be meant."""
        own = [
            c
            for c in self.numbers
            if not c.is_base and not (c.roles & SCENARIOS and says([self.word], "meeting"))
        ]
        for claims in (
            own,
            [
                claim
                for claim in self.preceding
                if not own or self.phrase[0].start <= claim.token.start < self.word.start
            ],
        ):
            found = {claim: each for claim in claims if (each := self.scene.found(claim))}
            named = (claim for claim in found if self.is_about(claim, is_next=False))
            beside = (claim for claim in claims[:1] if claim in found and self.is_about(claim, is_next=True))
            if first := next(named, None) or next(beside, None):
                best, head = found[first], first.head or first
                return [
                    each.figure
                    for claim, each in found.items()
                    if (claim.head or claim) is head
                    or (each.series is best.series and each.figure.period == best.figure.period)
                ]
        return []

    def is_about(self, claim: Claim, is_next: bool) -> bool:
        """Whether its words name a number's measure, or name no other and the number `is_next` to them."""
        found = self.scene.support[claim][0]
        series, own = found.series, [token for token in self.phrase if not token.base]
        unknown = self.unexplained(found.figure, own)
        if (
            series.is_prose
            or series.roles & NO_ESTIMATES
            or says(unknown, "effects")
            or any(t.names_subject for t in unknown if t not in self.head)
        ):
            return False
        what = content(self.head) or [token for token in content(self.before) if not token.names_subject]
        terms = series.terms.union(*(name.terms for name in series.context))
        is_named = any(
            token and token.terms & terms and token.stem not in self.scene.source.index.key_terms
            for token in (*what, self.adjective)
        )
        if (
            having(self.after[bool(self.adjective) :][:1], "to")
            and any(map(is_verb, claim.after))
            and not is_named
        ):
            return False  # "likeliest to fail: 48% are granted"
        is_of_pace = found.figure.is_change and says([self.adjective or self.word], "quick", "slow")
        if (
            is_of_pace
            or on_scale(self.adjective or self.word, series)
            or (is_named and not any(t.in_name for t in unknown))
        ):
            return True
        # "The highest rate, at 5" gives the rate. "The highest rate, with 5 shops" may not.
        is_linked = having(claim.before[:2], "at", "is") or not content(claim.after[:1])
        is_vague = any(token.is_noun for token in what if token in unknown)
        gap = [token for token in self.after if token.start < claim.token.start and claim in self.numbers]
        if self.head and any(is_verb(t) and not (having([t], "is") or t.text.endswith("ing")) for t in gap):
            return False  # "the largest shop had 5 late orders"
        return is_next and bool(is_linked or not is_vague or says([self.word], "sizes", "best", "worst"))

    def unexplained(
        self, figure: Figure, tokens: Sequence[Token], known: Collection[Token | None] = ()
    ) -> list[Token]:
        """The words that neither a figure's names nor its title has."""
        series = {entry.series for entry in figure.entries[:2]}
        terms = {term for each in series for name in (*each.names, *each.context) for term in name.terms}
        keys = self.scene.source.index.key_terms
        words = (token for token in content(tokens) if token not in (self.word, self.adjective, *known))
        return [
            t for t in words if terms.isdisjoint(t.terms) and t.stem not in keys and not says([t], "kinds")
        ]

    def _reach(self, last: Token) -> int:
        """Where the words end that go on about it. It need not look beyond the token `last`."""
        word, near = self.word, self.after[:3]
        is_a_move = not word.cues.isdisjoint(MOVES)
        for token, following in pairwise([*self.later, word]):
            if token.start > last.start or (word.bracket and token.text == ")"):
                return token.start
            if not token.cues and token.text not in _RANKING:
                continue
            if token.bracket == word.bracket and (token.text in (",", ":") or having([token], *BREAKS)):
                goes_on = following.quantity or says([following], "links") or having([following], "versus")
                if having([token], "clause", "cause") or not (goes_on or following.text.endswith("ing")):
                    return token.start
            if token not in near and (
                (is_a_move and having([token], *MOVES)) or says([token], "most", "least")
            ):
                return token.start
        return self.later[-1].end


def _is_estimate(claim: Claim) -> bool:
    return claim.roles.isdisjoint(NO_ESTIMATES) and claim.tie != "out of"


def _phrase(word: Token, side: list[Token]) -> list[Token]:
    found = []
    for token in side[:_REACH]:
        if token.bracket == word.bracket:
            if token.text == ":" or not token.cues.isdisjoint(BREAKS):
                break
            found.append(token)
    return found


def _in_clause(token: Token) -> bool:
    return bool(token.bracket) or token.cues.isdisjoint(("clause", "cause"))
