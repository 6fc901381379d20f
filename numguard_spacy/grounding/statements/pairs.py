"""A direction between two stated numbers: "rose from 5 to 7", "7, up from 5", "higher (7 vs 5)"."""

from collections.abc import Iterator

from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_change
from numguard_spacy.grounding.signs import order
from numguard_spacy.grounding.statements.directions import compare, is_of_a_change, objection, pace
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.words import content, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import MOVES
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.writing import write

_MOST_APART = 3  # names and roles that only one of two like figures has


def judge(statement: Statement) -> Iterator[Verdict]:
    if is_of_a_change(statement) or not any(claim.is_base or claim.items for claim in statement.numbers):
        return
    # "Grade 3 or higher" and "in the higher dose group" are names.
    before = statement.before
    is_name = having(statement.earlier[-1:], "or") or (
        statement.head and having(before[-2:-1], "in", "on") and says(before[-1:], "determiners")
    )
    word, following = statement.word, statement.later[0]
    # So are "over the year", "short sleep" and "lower down,".
    is_preposition = having([word], "over", "under") and not word.base
    is_other = (word.text == "short" and following.is_noun) or (
        says([word], "particles") and following.text == ","
    )
    if is_name or is_preposition or is_other or says(before, "negations") or statement.is_of_ranks:
        return
    yield from _Pair(statement).verdicts()


class _Pair:
    def __init__(self, statement: Statement) -> None:
        self._statement, self._word = statement, statement.word
        numbers = statement.numbers
        self._base = base = next(claim for claim in numbers if claim.is_base or claim.items)
        self._opener = next(t for t in statement.parse.tokens if t.base == base.token.base)
        self._is_from = base.is_base and "from" in self._opener.cues

    def verdicts(self) -> Iterator[Verdict]:
        base = self._base
        items = base.items or []
        if len(items) == 2 and base is items[0] and not self._is_from and self._opener is not self._word:
            yield from self._by_figures(
                self._in_order(*items) if says([self._word], "comparatives") else None
            )
        elif base.is_base and self._is_own_base():
            beside = self._beside()
            found = list(self._by_figures(self._most_like(beside)))
            yield from found or (self._as_written(beside, base) if beside else ())

    def _by_figures(self, pair: tuple[Claim, Claim] | None) -> Iterator[Verdict]:
        if pair:
            own, other = map(self._figures, pair)
            is_mixed = len({figure.value < 0 for figure in (*own, *other)}) > 1
            is_signed = (
                self._is_from
                or having([self._word], "better", "worse")
                or any(c.quantity.signed for c in pair)
            )
            if is_mixed and not is_signed:  # "lost 5, more than the 3 that it won"
                return
            like = ((one, two) for one in own for two in other if one.in_unit(two.unit) is not None)
            yield from objection(self._statement, [compare(self._statement, *each) for each in like])

    def _figures(self, first: Claim) -> list[Figure]:
        """A count and its percentage may be in opposite orders, and the text may mean either."""
        shares = [c for c in self._statement.parse.claims if c.head is first and c.tie == "bracket"]
        claims = (first, *(claim for claim in shares if claim.kind == "percent"))
        return [found.figure for found in map(self._statement.scene.found, claims) if found]

    def _as_written(self, own: Claim, base: Claim) -> Iterator[Verdict]:
        """Nothing rises from 7 to 5. But if the evidence has only one of the two, the other is at fault."""
        statement, word, one, two = self._statement, self._word, own.quantity, base.quantity
        said = pace(statement) if own.kind == "percent" else 0
        said = said or bool(having([word], "up")) - bool(having([word], "down"))
        verdicts = [statement.scene.verdicts.get(claim.token.start) for claim in (own, base)]
        is_wrong = [bool(each and each.problem and not each.facts) for each in verdicts]
        is_alike = (one.unit, one.per) == (
            two.unit or (None if own.kind in ("percent", "money") else one.unit),
            two.per or one.per,
        ) and {one.noun, None} >= {two.noun}
        is_plain = all(q.value > 0 and not q.signed and q.bound in ("exact", "about") for q in (one, two))
        if (
            not (is_alike and is_plain)
            or is_wrong[0] != is_wrong[1]
            or any(v and v.expected for v in verdicts)
        ):
            return
        figures = [*self._figures(own), *self._figures(base)]  # a loss is written without its sign
        is_signed = "negative" in statement.parse.cues or any(figure.value < 0 for figure in figures)
        if (
            said * (one.value - two.value) < 0
            and not is_signed
            and (own.motion == "change") == (base.motion == "change")
        ):
            side = "above" if one.value > two.value else "below"
            why = Objection(reason=f"{write(one.value, one.unit)} is {side} {write(two.value, two.unit)}")
            yield statement.objection(why, word, problem="direction")

    def _is_own_base(self) -> bool:
        """Not so in "rose to 7 against a budget of 9", or "costs fell, taking the margin from 5% to 7%"."""
        statement, opener, word = self._statement, self._opener, self._word
        if not (opener is word or says([opener], "own_bases") or says([word], "comparatives")):
            return False
        if self._is_from and (says([word], "degrees") or "respectively" in statement.parse.cues):
            return False  # "grew less, from 5 to 6"
        gap = statement.parse.between(word, self._base.token)
        first = statement.numbers[0].token
        beyond = [t for t in gap if t not in statement.after and t.start < min(first.start, opener.start)]
        is_clause = any(is_verb(t) and not (having([t], "budget") or says([t], "links")) for t in gap)
        return not (self._is_from and (is_clause or any(t.is_noun or t.in_name for t in beyond)))

    def _beside(self) -> Claim | None:
        """The number that the grammar alone compares: the one after "to", or else the one just before."""
        statement, base = self._statement, self._base
        reached = [
            c for c in statement.numbers if having(c.before[:2], "to") and base.kind in (c.kind, "bare")
        ]
        if self._is_from and reached:
            return None if "interval" in reached[0].cues else reached[0]
        is_next = statement.later[:1] == [self._opener] or self._opener is self._word
        if not is_next or content(statement.before):
            return None
        result = [
            c
            for c in statement.preceding
            if (c.head or c) is (statement.preceding[0].head or statement.preceding[0])
        ]
        nearest = next((claim for claim in result if claim.kind == base.kind), None)
        return (
            nearest
            if nearest
            and not (nearest.items or base.items)
            and nearest.sentence is base.sentence
            and nearest.tie not in ("range", "dash")
            else None
        )

    def _most_like(self, beside: Claim | None) -> tuple[Claim, Claim] | None:
        """The number whose figure is most like the base's, and the base."""
        statement, base, other = self._statement, self._base, self._statement.scene.found(self._base)
        if not other:
            return None
        near = [c for c in statement.numbers if not c.is_base and c.token.start < base.token.start]
        near += [
            c
            for c in statement.preceding
            if statement.phrase[0].start <= c.token.start and c.sentence is base.sentence
        ]
        near += [c for c in statement.preceding if c.kind == base.kind][:1]
        far = [c for c in statement.parse.claims[::-1] if c.token.start < self._word.start and not c.is_base]
        apart = {
            claim: _apart(found, other)
            for claim in dict.fromkeys(filter(None, (beside, *near, *statement.preceding, *far)))
            if (found := statement.scene.found(claim))
            and found.figure.in_unit(other.figure.unit) is not None
            and found.figure.entries != other.figure.entries
            and (claim.motion == "change") == (base.motion == "change")
            and ("negative" in claim.cues) >= ("negative" in base.cues)
            and not claim.items
        }
        like = [c for c in apart if apart[c] <= (_MOST_APART if c is beside or c in near else 0)]
        claim = min(like, key=apart.__getitem__, default=None)
        words = content([token for token in statement.phrase if not token.base and token is not self._word])
        return (claim, base) if claim and (self._is_from or not words or self._is_measure(claim)) else None

    def _in_order(self, one: Claim, two: Claim) -> tuple[Claim, Claim] | None:
        """ "Higher on A than on B (7 vs 5)". The names say which is which, or else the order does."""
        statement = self._statement
        first, second = map(statement.scene.found, (one, two))
        if not (first and second and _apart(first, second) <= _MOST_APART and self._is_measure(one)):
            return None
        words = [t for t in statement.around if t.start < one.token.start or t not in statement.after]
        subject, base = [t for t in words if not t.base], [t for t in words if t.base]
        if turn := order(first.series, second.series, subject, base):
            return (one, two) if turn > 0 else (two, one)
        periods = first.figure.period, second.figure.period
        is_earlier = periods[0] and periods[1] and periods[0].last < periods[1].last
        is_turned = is_earlier or any(token.start < self._word.start for token in base)
        return (one, two) if two.tie == "versus" and not is_turned else None

    def _is_measure(self, claim: Claim) -> bool:
        """Not so in "the fall was larger (3 vs 5)", where the figures are what it fell to."""
        statement, found = self._statement, self._statement.scene.support[claim][0]
        moves = having(
            [t for t in statement.phrase if t is not self._word and not says([t], "comparatives")], *MOVES
        )
        is_of_moves = moves and not (found.figure.is_change or is_change(found.series))
        return not is_of_moves and statement.is_about(claim, is_next=True)


def _apart(one: Candidate, two: Candidate) -> int:
    return len(one.series.names ^ two.series.names) + len(one.series.roles ^ two.series.roles)
