"""How each number of a sentence is tied to the one before it: as one result, a move, or a list."""

from itertools import pairwise

from numguard_spacy.grounding.syntax.claim import ONE_RESULT, Claim, Tie
from numguard_spacy.grounding.syntax.phrases import cues_of, is_verb
from numguard_spacy.grounding.tokens import BREAKS, MOVES, Token

LONGEST_TIE = 9  # tokens between two numbers that are tied
_LONGEST_RATE = 7  # tokens
COORDINATES = frozenset({"comma", "and"})


class Ties:
    def __init__(
        self, tokens: list[Token], index: dict[Token, int], anchors: dict[int, Token], is_ordered: bool
    ) -> None:
        self._tokens, self._index, self._anchors, self._is_ordered = tokens, index, anchors, is_ordered
        self.free: set[Token] = set()  # between tied numbers, and so no breaks
        self.cuts: set[Token] = set()  # breaks between numbers that have none

    def __call__(self, claims: list[Claim]) -> None:
        outer: Claim | None = None  # the last number outside brackets
        for before, claim in pairwise([None, *claims]):
            assert claim
            token = claim.token
            is_opening = bool(token.bracket) and (before is None or before.token.bracket != token.bracket)
            other = before if token.bracket and not is_opening else outer
            if other:
                self._tie(other, claim, is_opening)
            if is_opening and not claim.tie:
                self._cut_after(token)
            if not token.bracket:
                outer = claim

    def _tie(self, other: Claim, claim: Claim, is_opening: bool) -> None:
        gap = self._tokens[self._index[other.token] + 1 : self._index[claim.token]]
        tie = self._by_bracket(other, claim, gap) if is_opening else self._by_words(other, claim, gap)
        claim.previous, claim.tie = other, tie
        other.has_share |= tie == "bracket" and claim.kind == "percent"
        if tie == "out of":
            claim.partner, other.partner = other.quantity, claim.quantity
        if tie in ONE_RESULT or tie == "move":
            claim.head = other.head or other
        elif claim.token.bracket and not is_opening and tie not in ("list", "versus"):
            is_outer = other.head and not other.head.token.bracket  # "0.72 (0.58 to 0.89; p = 0.01)"
            is_new = any(token.is_noun and token.text.isupper() for token in gap)  # "(21 v 16; HR 0.7)"
            if (
                (is_outer and not is_new)
                or self._completes(claim)
                or (other.head and tie in ("range", "dash"))
            ):
                claim.head = other.head or other
        if tie in ("list", "versus") or (tie == "dash" and not claim.head):
            first = other.head if other.head and other.head.token.bracket == claim.token.bracket else other
            claim.items = first.items = first.items or [first]
            claim.items.append(claim)

    def _by_bracket(self, other: Claim, claim: Claim, gap: list[Token]) -> Tie | None:
        """For the first number of a bracket, unless that names another subject or opens a comparison."""
        anchor = self._anchors[claim.token.bracket]
        outside, inside = gap[: gap.index(anchor)], gap[gap.index(anchor) :]
        is_anothers = any(token.names_subject for token in inside) or claim.token.base not in (
            0,
            other.token.base,
        )
        is_close = len(outside) <= 3 and not any(token.bracket or token.cues - {"of"} for token in outside)
        return "bracket" if is_close and not is_anothers and anchor.text != "," else None

    def _by_words(self, other: Claim, claim: Claim, gap: list[Token]) -> Tie | None:
        bracket = claim.token.bracket
        gap = [token for token in gap if token.bracket == bracket]
        tie = claim.quantity.link or (
            _tie_of(other, claim, gap, self._is_ordered) if len(gap) <= LONGEST_TIE else None
        )
        if tie == "list":
            if "or" in cues_of(gap) and self._is_a_rate(claim) and not self._is_a_rate(other):
                tie, claim.token.base = "restated", other.token.base
                self._free_after(claim.token)
            elif bracket and self._opens_an_interval(other):
                tie = "range"
            elif not (bracket or self._is_ordered or self._is_closed(claim, gap)) or self._opens_a_clause(
                other, claim, gap
            ):
                tie = None  # "486 patients, 244 to one arm"
        if tie == "restated":
            self._free_before_a_comparative(claim.token)
        if tie:
            self.free.update(gap)
        elif gap and cues_of(gap).isdisjoint((*BREAKS, "versus")) and not _is_a_dose(claim, gap[-1]):
            self._cut(gap)
        return tie

    def _free_after(self, rate: Token) -> None:
        """The second comma of "$5M, or $1.20 a share, for the year"."""
        at = self._index[rate]
        for one, two in pairwise(self._tokens[at + 1 : at + _LONGEST_RATE]):
            if one.text == "," and two.text in ("for", "in"):
                self.free.add(one)
                return

    def _free_before_a_comparative(self, number: Token) -> None:
        """The second comma of "$5M, or 4%, over plan"."""
        comma, word, *_ = *self._tokens[self._index[number] + 1 :][:2], number, number
        if comma.text == "," and "comparative" in word.cues and word.text not in ("up", "down"):
            self.free.add(comma)

    def _is_a_rate(self, claim: Claim) -> bool:
        """ "$1.20 per share"."""
        following = self._tokens[(at := self._index[claim.token] + 1) : at + 1]
        return any(token.text == "per" or "per" in token.cues for token in following) or bool(
            claim.quantity.per and claim.quantity.tail
        )

    def _completes(self, claim: Claim) -> bool:
        """Whether it is an interval's first end, or a p-value."""
        return claim.quantity.is_p_value or self._opens_an_interval(claim)

    def _is_closed(self, claim: Claim, gap: list[Token]) -> bool:
        """Whether its list has an "and", or at least goes on."""
        at = self._index[claim.token] + 1
        following = next(
            (
                token
                for token in self._tokens[at : at + LONGEST_TIE]
                if not token.bracket and token.text != claim.quantity.noun
            ),
            None,
        )
        return "and" in cues_of(gap) or following is None or not following.cues.isdisjoint(COORDINATES)

    def _opens_a_clause(self, other: Claim, claim: Claim, gap: list[Token]) -> bool:
        """ "Costs were 5, and 80% of debt is fixed": a list of two has no comma."""
        following = self._tokens[self._index[claim.token] + 1 :][:2]
        is_pair = not ((other.head or other).items or claim.token.bracket or self._is_ordered)
        has_words = any(t.in_name or t.is_noun or t.cues & {"of", "comparative"} for t in following[:1])
        return is_pair and has_words and [token.text for token in gap[:2]] == [",", "and"]

    def _opens_an_interval(self, claim: Claim) -> bool:
        """ "(95% CI: -2.1, 1.1)"."""
        at = self._index[claim.token]
        return claim.tie != "range" and "interval" in cues_of(self._tokens[max(0, at - 3) : at])

    def _cut(self, gap: list[Token]) -> None:
        """Where one number's words end and the next one's begin, with no break to say so."""
        for token in reversed(gap):
            if "preposition" in token.cues or (
                is_verb(token) and (token is not gap[-1] or "preposition" in gap[0].cues)
            ):
                self.cuts.add(token)
                return

    def _cut_after(self, token: Token) -> None:
        rest = self._tokens[self._index[token] :]
        following = next((other for other in rest if other.bracket != token.bracket), None)
        if following and following.cues.isdisjoint(BREAKS) and self._anchors[token.bracket].text != ",":
            self.cuts.add(following)


def _is_a_dose(claim: Claim, before: Token) -> bool:
    """In "120 received the drug 50 mg", the drug is the first number's too."""
    return claim.kind == "mass" and before.names_subject


def _tie_of(one: Claim, two: Claim, gap: list[Token], is_ordered: bool) -> Tie | None:
    cues = cues_of(gap)
    is_alike = (
        one.head if one.head and one.head.token.bracket == two.token.bracket else one
    ).kind == two.kind and one.quantity.is_p_value == two.quantity.is_p_value
    is_alike = is_alike or (one.kind == "bare" and len(gap) == 1 and "versus" in cues)  # "21 v 16 months"
    words = [token for token in gap if token.is_noun or token.when or token.in_name or is_verb(token)]
    words = [token for token in words if not (token.bracket and "versus" in token.cues)]
    noun = one.quantity.noun
    if noun and (noun == two.quantity.noun or not two.quantity.noun):  # "5 sites and 7 sites"
        words = [
            token
            for token in words
            if token.text != noun or (token.in_name and token.is_noun and not two.quantity.noun)
        ]
    if "open" in cues and len(gap) <= 3 and cues <= {"open", "size", "is"}:
        return "bracket"
    if gap and not gap[-1].cues.isdisjoint(("to", "from")) and cues.isdisjoint((*BREAKS, "versus")):
        return "move" if "arrow" in cues or not any(map(is_verb, gap)) else None
    if [token.text for token in gap] == [",", "to"]:
        return "move"
    if "or" in cues and len(gap) <= 4 and not is_alike:
        return "restated"
    if (
        words
        or not (is_alike or (is_ordered and not two.quantity.is_p_value))
        or not cues.isdisjoint((*MOVES, "clause", "cause", "from", "interval", "spread", "budget"))
    ):
        return None
    if "versus" in cues:
        return "versus"
    return "list" if not cues.isdisjoint(COORDINATES) and cues.isdisjoint(("preposition", "total")) else None
