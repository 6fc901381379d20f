"""One sentence: its tokens, its mentions, and its numbers with the ties between them."""

from bisect import bisect_left
from itertools import count, pairwise, takewhile

from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax import phrases
from numguard_spacy.grounding.syntax.bases import mark_bases
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.phrases import BREAK, cues_of, is_verb
from numguard_spacy.grounding.syntax.ties import COORDINATES, LONGEST_TIE, Ties
from numguard_spacy.grounding.tokens import BREAKS, MOVES, Token
from numguard_spacy.text.layout import Sentence

_LONGEST_PHRASE = 30  # tokens on either side of a number
_LONGEST_SENTENCE = 60  # tokens, beyond which its clauses are not told apart
_ENDS_A_CLAUSE = frozenset({"clause", "cause"})
_ENDS_A_LIST = frozenset({"clause", "cause", "is", "open", "close"})


class Parse:
    def __init__(self, sentence: Sentence, tokens: list[Token], mentions: list[Mention]) -> None:
        self.sentence, self.tokens, self.mentions = sentence, tokens, mentions
        self.index = dict(zip(tokens, count()))
        self.chains: list[list[Mention]] = []  # of rivals that are listed together
        self.anchors: dict[int, Token] = {}  # the token that opens each bracket
        self.cues = cues_of(tokens)
        if "open" in self.cues or "comma" in self.cues:
            phrases.mark_brackets(tokens)
            self.anchors = {token.bracket: token for token in reversed(tokens) if token.bracket}
        if "is" in self.cues:
            phrases.mark_colons(tokens)
        mark_bases(tokens)
        self.claims = [Claim(token.quantity, token, sentence) for token in tokens if token.quantity]
        ties = Ties(tokens, self.index, self.anchors, "respectively" in self.cues)
        ties(self.claims)
        self._free, self._cuts = ties.free, ties.cuts
        if len(mentions) > 1:
            self._chain_mentions()
        self.tied: set[Token] = set()
        self.restated: dict[Claim, Claim] = {}
        self.results: list[Token] = []  # the first number of each
        if self.claims:
            self._share_words()
        self.base_owners = self._own_bases()

    def _share_words(self) -> None:
        """Give each number its phrase, and each mention its number."""
        for claim in self.claims:
            self.set_phrase(claim)
            if claim.tie:
                self.tied.add(claim.token)
            if claim.previous and claim.tie == "restated":
                self.restated[claim.previous] = claim
            if not claim.head:
                self.results.append(claim.token)
        for first, second in self.restated.items():  # in "5, or 95% of plan", the plan is no word of the 5's
            if second.token in first.after:
                del first.after[first.after.index(second.token) + 1 :]
        if len(self.tokens) > 1 or self.mentions:
            self._give_owners()
            self._give_turns()
            self._give_clauses()

    def _mark_positions(self) -> None:
        tokens = self.tokens
        if len(tokens) > 3 and tokens[0].text == "At" and tokens[1].quantity and tokens[2].text == ",":
            self._free.add(tokens[2])  # "At 5%, churn was low"
        self._free.update(phrases.relatives(tokens) if "comma" in self.cues else ())
        phrases.mark_positions(tokens, self._free, self._cuts)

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
        if not claim.token.position:  # most sentences with no number never need them
            self._mark_positions()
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
            len(gap) > LONGEST_TIE
            or cues.isdisjoint((*COORDINATES, "versus"))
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
        return not cues_of(following).isdisjoint(COORDINATES) and not any(t.quantity for t in following)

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
            is_a_size = claim.quantity.lead and claim.kind == "bare" and not claim.quantity.is_p_value
            if claim.token.bracket and is_a_size and not claim.tie:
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

    def _give_clauses(self) -> None:
        """A clause with one result is read reliably, since no other number can claim its words."""
        if self.sentence.table or len(self.tokens) > _LONGEST_SENTENCE:
            return
        cuts = [at for at, pair in enumerate(pairwise(self.tokens)) if _ends_a_clause(*pair)]
        places = [self.index[token] for token in self.results]
        for claim in self.claims:
            turn = bisect_left(cuts, self.index[(claim.head or claim).token])
            first, last = cuts[turn - 1] if turn else 0, cuts[turn] if cuts[turn:] else len(self.tokens)
            if sum(first <= at < last for at in places) == 1:
                claim.clause = self.tokens[first:last]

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


def _ends_a_clause(token: Token, following: Token) -> bool:
    goes_on = "and" in token.cues and is_verb(following)  # "took 5 and spent 3"
    return not token.bracket and (goes_on or not token.cues.isdisjoint(_ENDS_A_CLAUSE))
