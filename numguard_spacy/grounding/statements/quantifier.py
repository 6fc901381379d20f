"""How many a phrase says: "two of three", "every month", "the only", "most", "for four months running"."""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from numguard_spacy.grounding.figures import Figure, has_decimals
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.statements.fields import grain_of
from numguard_spacy.grounding.statements.phrases import is_predicate
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.words import MEMBERS, ORDINALS, having, says
from numguard_spacy.grounding.tokens import Token

_REACH = 5  # tokens from a quantifier to its noun: "two of our three largest regions"
Member = tuple[Figure, ...]  # its figure, and any that it was compared with


class Tally(NamedTuple):
    """The members that meet a condition, and those that do not."""

    meeting: Sequence[Member]
    failing: Sequence[Member]

    @property
    def size(self) -> int:
        return len(self.meeting) + len(self.failing)


class Quantifier:
    """`limit` is the number that each member is held against, and `tokens` are the words read here."""

    @classmethod
    def of(cls, statement: Statement, limit: Token | None) -> "Quantifier | None":
        others = statement.base if says(statement.base, "anys") else []
        words = [t for t in (*statement.phrase, *statement.subject) if t not in (limit, *others)]
        run = says(words, "runs")
        numbers = (t for t in words if _is_a_count(statement, t) or (run and says([t], "ordinals")))
        word = says(words, "all", "none", "majority") or next(numbers, None) or says(words, "only")
        is_degree = word and says([word], "only") and limit in statement.following(word)[:1]
        return cls(statement, word, limit, run) if word and not (is_degree or statement.items[1:]) else None

    def __init__(self, statement: Statement, word: Token, limit: Token | None, run: Token | None) -> None:
        self._statement, self.word, self.is_run = statement, word, bool(run)
        rest = list(takewhile(lambda t: t is not limit and _is_in_noun_phrase(t), statement.following(word)))
        rest, before = rest[:_REACH], statement.parse.tokens[: statement.parse.index[word]][-1:]
        keys = statement.scene.source.index.key_terms
        self.total = next((token for token in rest if token.quantity), None)
        self.grain = next(filter(grain_of, (word, *rest)), None)
        self.noun = next(
            (t for t in rest if t.is_noun or t.in_name or t.stem in keys or t.stem in MEMBERS), None
        )
        self.count = 0 if says(before, "denials") else _number(word)  # "not one"
        self._is_only = bool(says([word], "only") or (self.count == 1 and says(before, "determiners")))
        self._singled = self._singled_out()
        window = next((t.when.count for t in rest if t.when and t.when.count > 1), None)
        self.size = _number(self.total) or (self.count if run else window) or (says([word], "pair") and 2)
        self.tokens = [word, run, *before[: self.count == 0], *(t for t in rest if not t.in_name)]
        self.tokens += [token for mention in self._singled for token in mention.words]
        self.tokens += [t for t in statement.phrase if says([t], "limits", "excepting")]

    def _singled_out(self) -> list[Mention]:
        """The "North" of "only North" and of "all but North"."""
        statement = self._statement
        if self._is_only:
            near = [*statement.subject, *takewhile(lambda t: t is not self.word, statement.phrase), self.noun]
            return [m for m in statement.mentions(near) if m.is_firm and not m.when][:1]
        but = says(statement.following(self.word)[:_REACH], "excepting")
        is_clause = but and but not in statement.phrase and any(map(is_predicate, statement.following(but)))
        is_subject = is_clause and self.word in statement.after
        return statement.mentions(statement.following(but)[:2])[:1] if but and not is_subject else []

    def against(self, tally: Tally) -> Iterator[Member]:
        """The members that are not as it says."""
        is_of_all = bool(self.is_run or says([self.word], "all", "majority"))
        wanted, others = tally if is_of_all else tally[::-1]
        yield from filter(self._is_singled, wanted) if self._singled else ()
        yield from (member for member in others if not self._is_singled(member))

    def _is_singled(self, member: Member) -> bool:
        return any(m.meaning.series >> member[0].entries[0].series.id & 1 for m in self._singled)

    def fits(self, tally: Tally) -> bool:
        if says([self.word], "majority"):
            return len(tally.meeting) >= len(tally.failing)
        if self._is_only and not any(map(self._is_singled, chain(*tally))):
            return len(tally.meeting) == 1
        if self.count is not None and not (self.is_run or self._is_only):
            return len(tally.meeting) == self.count
        return not any(self.against(tally))

    def is_sure(self, tallies: Sequence[Tally]) -> bool:
        """Whether the text can mean no other members. "Two shops grew" need not be all that did."""
        statement, noun = self._statement, self.noun
        is_known = noun and (noun.terms or noun.stem in statement.scene.source.index.key_terms)
        is_some = self.count and not self.size and any(self.count < len(each.meeting) for each in tallies)
        is_all_of_them = not is_some or says(statement.phrase, "only") or having(statement.before, "is")
        is_counted = self.size or self.grain or self._is_only or is_known
        return bool(is_counted and is_all_of_them and not says(statement.phrase, "others"))


def _is_in_noun_phrase(token: Token) -> bool:
    return not (
        is_predicate(token)
        or says([token], "relative")
        or having([token], "comma", "clause", "preposition", "excluding")
    )


def _number(token: Token | None) -> int | None:
    if token and token.quantity:
        return int(token.quantity.value)
    return ORDINALS.index(token.text.lower()) + 1 if token and says([token], "ordinals") else None


def _is_a_count(statement: Statement, token: Token) -> bool:
    """Not so in "5 more orders" or "rose by 5", or if the facts have the count itself."""
    number, known = token.quantity, statement.scene.verdicts.get(token.start)
    if not number or number.bound != "exact" or has_decimals(number.value):
        return False
    if says(statement.phrase, "runs"):
        return not number.unit or number.unit.kind == "time"
    claim = next(claim for claim in statement.parse.claims if claim.token is token)
    is_subject = token in statement.before[:-1] and not says([statement.word], "degrees")
    is_some = is_subject or having(claim.before[:1], "in", "on") or having(claim.after[:1], "of")
    return bool(is_some and not number.unit) and not (known and known.status == "grounded")
