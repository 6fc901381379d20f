"""One sentence: its tokens, its mentions, and its numbers with the ties between them."""

from bisect import bisect_left
from itertools import pairwise, takewhile

from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax import phrases
from numguard_spacy.grounding.syntax.claim import ONE_RESULT, Claim, Tie
from numguard_spacy.grounding.syntax.phrases import BREAK, cues_of, is_verb
from numguard_spacy.grounding.tokens import BREAKS, MOVES, Token
from numguard_spacy.text.layout import Sentence

_LONGEST_PHRASE = 30  # tokens on either side of a number
_LONGEST_TIE = 9  # tokens between two numbers that are tied
_COORDINATES = frozenset({"comma", "and"})
_ENDS_A_LIST = frozenset({"clause", "cause", "is", "open", "close"})


class Parse:
    def __init__(self, sentence: Sentence, tokens: list[Token], mentions: list[Mention]) -> None:
        self.sentence, self.tokens, self.mentions = sentence, tokens, mentions
        self.claims = [Claim(token.quantity, token, sentence) for token in tokens if token.quantity]
        self.index = {token: at for at, token in enumerate(tokens)}
        self.chains: list[list[Mention]] = []  # of rivals that are listed together
        self.anchors: dict[int, Token] = {}  # the token that opens each bracket
        self._free: set[Token] = set()
        self._cuts: set[Token] = set()
        self.cues = cues_of(tokens)
        if "open" in self.cues or "comma" in self.cues:
            phrases.mark_brackets(tokens)
            self.anchors = {token.bracket: token for token in reversed(tokens) if token.bracket}
        if "is" in self.cues:
            phrases.mark_colons(tokens)
        phrases.mark_bases(tokens)
        self._tie_numbers()
        self.tied = {claim.token for claim in self.claims if claim.tie}
        self._chain_mentions()
        if len(tokens) > 3 and tokens[0].text == "At" and tokens[1].quantity and tokens[2].text == ",":
            self._free.add(tokens[2])  # "At 5%, churn was low"
        self._free.update(phrases.relatives(tokens) if "comma" in self.cues else ())
        phrases.mark_positions(tokens, self._free, self._cuts)
        for claim in self.claims:
            self.set_phrase(claim)
        self.restated = {
            each.previous: each for each in self.claims if each.previous and each.tie == "restated"
        }
        for first, second in self.restated.items():  # in "5, or 95% of plan", the plan is no word of the 5's
            if second.token in first.after:
                del first.after[first.after.index(second.token) + 1 :]
        self.results = [claim.token for claim in self.claims if not claim.head]  # the first number of each
        self._give_owners()
        self._give_turns()
        self.base_owners = self._own_bases()

    def distance(self, origin: Token, token: Token) -> float:
        """How far a token is from another. From inside a bracket, the rest counts from the bracket."""
        if origin.bracket == token.bracket:
            return abs(token.position - origin.position)
        start = self.anchors.get(origin.bracket, origin).position
        if token.bracket:
            return abs(self.anchors[token.bracket].position - start) + 3 * BREAK
        return abs(token.position - start)

    def between(self, one: Token, two: Token) -> list[Token]:
        return self.tokens[self.index[one] + 1 : self.index[two]]

    def set_phrase(self, claim: Claim) -> None:
        at, tokens = self.index[claim.token], self.tokens
        claim.before = self._phrase(claim.token, tokens[max(0, at - _LONGEST_PHRASE) : at][::-1])
        claim.after = self._phrase(claim.token, tokens[at + 1 : at + _LONGEST_PHRASE])

    def _phrase(self, origin: Token, tokens: list[Token]) -> list[Token]:
        found = []
        for token in tokens:
            if token.bracket and token.bracket != origin.bracket:
                continue
            if self.distance(origin, token) >= BREAK:
                break
            found.append(token)
        return found

    def _tie_numbers(self) -> None:
        outer: Claim | None = None  # the last number outside brackets
        for before, claim in pairwise([None, *self.claims]):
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
        bracket = claim.token.bracket
        gap = self.between(other.token, claim.token)
        if is_opening:
            opening = gap.index(self.anchors[bracket])
            gap, is_anothers = gap[:opening], any(token.names_subject for token in gap[opening:])
            is_close = (
                not is_anothers
                and claim.token.base in (0, other.token.base)
                and len(gap) <= 3
                and not any(token.bracket or token.cues - {"of"} for token in gap)
            )
            tie: Tie | None = "bracket" if is_close and self.anchors[bracket].text != "," else None
        else:
            gap = [token for token in gap if token.bracket == bracket]
            tie = claim.quantity.link or (
                _tie_of(other, claim, gap, "respectively" in self.cues) if len(gap) <= _LONGEST_TIE else None
            )
            if (
                tie == "list"
                and "or" in cues_of(gap)
                and self._is_a_rate(claim)
                and not self._is_a_rate(other)
            ):
                tie = "restated"
            if tie == "list" and not (bracket or "respectively" in self.cues or self._is_closed(claim, gap)):
                tie = None  # "486 patients, 244 to one arm"
            if tie == "list" and bracket and self._opens_an_interval(other):
                tie = "range"
            if tie:
                self._free.update(gap)
            elif gap and cues_of(gap).isdisjoint((*BREAKS, "versus")) and not _is_a_dose(claim, gap[-1]):
                self._cut(gap)
        claim.previous, claim.tie = other, tie
        if tie == "out of":
            claim.partner, other.partner = other.quantity, claim.quantity
        if tie in ONE_RESULT or tie == "move":
            claim.head = other.head or other
        elif bracket and not is_opening and not other.head and tie is None and self._completes(claim):
            claim.head = other  # "(ratio 0.72; 95% CI 0.58 to 0.89)"
        elif (
            bracket
            and not is_opening
            and other.head
            and (not other.head.token.bracket or tie == "range" or self._completes(claim))
            and tie not in ("list", "versus")
        ):
            claim.head = other.head  # "0.72 (0.58 to 0.89; p = 0.01)"
        if tie in ("list", "versus") or (tie == "dash" and not claim.head):
            first = other.head if other.head and other.head.token.bracket == bracket else other
            claim.items = first.items = first.items or [first]
            claim.items.append(claim)

    def _is_a_rate(self, claim: Claim) -> bool:
        """ "$1.20 per share"."""
        following = self.tokens[(at := self.index[claim.token] + 1) : at + 1]
        return any(token.text == "per" or "per" in token.cues for token in following) or bool(
            claim.quantity.per and claim.quantity.tail
        )

    def _completes(self, claim: Claim) -> bool:
        """Whether it is an interval's first end, or a p-value."""
        return claim.quantity.is_p_value or self._opens_an_interval(claim)

    def _is_closed(self, claim: Claim, gap: list[Token]) -> bool:
        """Whether its list has an "and", or at least goes on."""
        at = self.index[claim.token] + 1
        following = next(
            (
                token
                for token in self.tokens[at : at + _LONGEST_TIE]
                if not token.bracket and token.text != claim.quantity.noun
            ),
            None,
        )
        return "and" in cues_of(gap) or following is None or not following.cues.isdisjoint(_COORDINATES)

    def _opens_an_interval(self, claim: Claim) -> bool:
        """ "(95% CI: -2.1, 1.1)"."""
        at = self.index[claim.token]
        return claim.tie != "range" and "interval" in cues_of(self.tokens[max(0, at - 3) : at])

    def _cut(self, gap: list[Token]) -> None:
        """Where one number's words end and the next one's begin, with no break to say so."""
        for token in reversed(gap):
            if "preposition" in token.cues or (is_verb(token) and token is not gap[-1]):
                self._cuts.add(token)
                return

    def _cut_after(self, token: Token) -> None:
        rest = self.tokens[self.index[token] :]
        following = next((other for other in rest if other.bracket != token.bracket), None)
        if following and following.cues.isdisjoint(BREAKS) and self.anchors[token.bracket].text != ",":
            self._cuts.add(following)

    def _chain_mentions(self) -> None:
        """Find "North, South and East", whose commas then end no phrase."""
        chain: list[Mention] = []
        for mention in self.mentions:
            if chain and (gap := self._coordination(chain[-1], mention)) is not None:
                if len(chain) == 1:
                    self.chains.append(chain)
                chain.append(mention)
                self._free.update(token for token in gap if "versus" not in token.cues)
            elif mention.meaning.keys and (mention.is_firm or not chain or mention.words[0].is_noun):
                chain = [mention]

    def _coordination(self, one: Mention, two: Mention) -> list[Token] | None:
        if not one.rivals(two) or one.words[0].quantity or two.words[0].quantity:
            return None
        gap = self.between(one.words[-1], two.words[0])
        cues = cues_of(gap)
        if (
            len(gap) > _LONGEST_TIE
            or cues.isdisjoint((*_COORDINATES, "versus"))
            or cues & _ENDS_A_LIST - {"open", "close"}
        ):
            return None
        if any(token.quantity or is_verb(token) for token in gap if "versus" not in token.cues):
            return None
        if "and" not in cues and "versus" not in cues and not self._list_goes_on(two):
            return None
        first, last = self.index[one.words[0]], self.index[two.words[-1]]
        is_between = self._meets_number(self.tokens[:first][::-1]) and self._meets_number(
            self.tokens[last + 1 :]
        )
        return None if is_between else gap

    def _list_goes_on(self, mention: Mention) -> bool:
        at = self.index[mention.words[-1]]
        following = self.tokens[at + 1 : at + 4]
        return not cues_of(following).isdisjoint(_COORDINATES) and not any(t.quantity for t in following)

    @staticmethod
    def _meets_number(tokens: list[Token]) -> bool:
        """Whether a number comes before any break."""
        for token in tokens[:_LONGEST_PHRASE]:
            if token.quantity or not token.cues.isdisjoint(BREAKS):
                return bool(token.quantity)
        return False

    def _give_owners(self) -> None:
        owners: dict[Token, Token] = {}
        for claim in self.claims:
            for token in (*claim.before, *claim.after):
                owners.setdefault(token, claim.token)
        for claim in self.claims:  # "to North (n = 12)" is the 12's, whatever number comes before
            if claim.token.bracket and claim.quantity.lead and claim.kind == "bare" and not claim.tie:
                owners |= dict.fromkeys(
                    [token for token in claim.before if not token.bracket][:2], claim.token
                )
        for mention in self.mentions:
            mention.owner = owners.get(mention.words[-1])

    def _give_turns(self) -> None:
        heads = self.results
        if not heads:
            return
        opening = list(
            takewhile(
                lambda t: not (t.quantity or is_verb(t) or t.cues & MOVES), self.tokens[:_LONGEST_PHRASE]
            )
        )
        for claim in self.claims:
            claim.opening = opening
        starts = [head.start for head in heads]
        for turn, head in enumerate(heads):
            head.turn = turn
        for mention in self.mentions:
            first = mention.words[0]
            turn = first.turn = bisect_left(starts, first.start)
            before, after = heads[max(0, turn - 1)], heads[min(turn, len(heads) - 1)]
            mention.nearest = (
                before if first.start - before.end < after.start - mention.words[-1].end else after
            )

    def _own_bases(self) -> dict[int, Claim | None]:
        """Each base, with the number that it is joined to: "5% above plan", "beat plan by 5%"."""
        owners: dict[int, Claim | None] = {token.base: None for token in self.tokens if token.base}
        for claim in self.claims if owners else ():
            at = self.index[claim.token]
            is_change = claim.kind in ("percent", "points") or claim.quantity.signed
            for token in self.tokens[at + 1 : at + 5]:
                is_change = is_change or "comparative" in token.cues
                if token.quantity or not token.cues.isdisjoint((*BREAKS, "close", "to")):
                    break
                if token.base and token.base != claim.token.base:
                    if is_change and not self._has_number(token.base):
                        owners[token.base] = claim
                    break
            if at > 1 and "by" in self.tokens[at - 1].cues and (base := self.tokens[at - 2].base):
                owners[base] = claim
        return owners

    def _has_number(self, base: int) -> bool:
        return any(claim.token.base == base for claim in self.claims)


def _is_a_dose(claim: Claim, before: Token) -> bool:
    """In "120 received the drug 50 mg", the drug is the first number's too."""
    return claim.kind == "mass" and before.names_subject


def _tie_of(one: Claim, two: Claim, gap: list[Token], is_ordered: bool) -> Tie | None:
    cues = cues_of(gap)
    is_alike = (
        one.head if one.head and one.head.token.bracket == two.token.bracket else one
    ).kind == two.kind and one.quantity.is_p_value == two.quantity.is_p_value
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
    return "list" if not cues.isdisjoint(_COORDINATES) and cues.isdisjoint(("preposition", "total")) else None
