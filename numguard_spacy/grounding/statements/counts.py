"""How many subjects, rows or periods meet a condition: "two of our three regions are ahead of plan"."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice, zip_longest
from operator import ge, gt, le, lt
from typing import NamedTuple

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN
from numguard_spacy.grounding.candidates.formulas import Stored, entries_in
from numguard_spacy.grounding.figures import MOST_ENTRIES, Figure, counted, has_decimals
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.signs import SCALES, on_scale
from numguard_spacy.grounding.statements.directions import comparisons, is_asserted
from numguard_spacy.grounding.statements.fields import members_of
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import Window, having, says
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Expected, Objection, Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.units import fits

TESTS = {"over": gt, "at least": ge, "under": lt, "at most": le}
_MOST_COMPARED = 200  # subjects or periods, each of which is compared with its own base
_MOST_SEEN = 300  # series, among which the columns that a count may be of are looked for
_MOST_BASES = 2
_MOST_COLUMNS = 12
_NOUN_REACH = 5  # tokens from a quantifier to its noun: "two of our three largest regions"
_MEETING = "those that meet the condition"
_MARGIN = 0.3  # a column whose words score this near to the best is another reading


class Tally(NamedTuple):
    """Which members meet a condition."""

    members: Sequence[tuple[Figure, ...]]  # each one's figure, and any that it was compared with
    meeting: Sequence[int]  # their places, in order

    def figures(self, places: Sequence[int]) -> list[Figure]:
        return [self.members[place][0] for place in places[:MOST_ENTRIES]]

    @property
    def failing(self) -> list[int]:
        return sorted(set(range(len(self.members))).difference(self.meeting))


def judge(statement: Statement) -> Iterator[Verdict]:
    """The statement's word is the condition: a direction, or a number with a bound."""
    rest = [*statement.before, *statement.after]
    if not any(token.quantity for token in rest) and not says(rest, "all", "none", "only"):
        return
    limit = _limit(statement)
    rest = [token for token in rest if token is not limit]
    quantifier = (
        says(rest, "all", "none") or next((t for t in rest if t.quantity), None) or says(rest, "only")
    )
    if (
        quantifier
        and not says(rest, "others")
        and _is_a_count(statement, quantifier)
        and (limit or (not statement.word.quantity and is_asserted(statement)))
    ):
        yield from _Count(statement, quantifier, limit).verdicts() if statement.is_plain else ()


def _limit(statement: Statement) -> Token | None:
    """The number that each member is held against: "over $5", "under your $5 limit"."""
    word = statement.word
    if word.quantity:
        return None if having(statement.after[:1], "of") else word  # "over 90% of each arm" is a figure
    is_bounding = says([word], "bounds") and not having(statement.after[:1], *SCENARIOS)
    return next((token for token in statement.after[:3] if token.quantity), None) if is_bounding else None


def _is_a_count(statement: Statement, word: Token) -> bool:
    """Not so in "5 more orders", or if the facts have the count itself."""
    number, known = word.quantity, statement.scene.verdicts.get(word.start)
    if not number:  # "turned over only $5"
        following = statement.parse.tokens[statement.parse.index[word] + 1 :][:1]
        return not (says([word], "only") and any(token.quantity for token in following))
    claim = next(claim for claim in statement.parse.claims if claim.token is word)
    is_amount = claim.motion == "change" and not having(claim.before[:1], "in", "on")
    is_whole = number.bound == "exact" and not number.unit and not has_decimals(number.value)
    return is_whole and not is_amount and not (known and known.status == "grounded")


class _Count:
    def __init__(self, statement: Statement, quantifier: Token, limit: Token | None) -> None:
        self._statement, self._quantifier, self._limit = statement, quantifier, limit
        index, phrase = statement.scene.source.index, statement.phrase
        following = [t for t in phrase[phrase.index(quantifier) + 1 :][:_NOUN_REACH] if t is not limit]
        following = following[: following.index(statement.word)] if statement.word in following else following
        self._total = next((token for token in following if token.quantity), None)
        self._window = Window(
            following + statement.after[len(following) :] if quantifier in statement.after else []
        )
        self._is_timed = any(_grain(token) for token in following)
        self._noun = next((t for t in following if t.stem in index.key_terms or t.is_noun or t.in_name), None)
        self._keys = index.values_of(self._noun.stem) if self._noun and not self._is_timed else {}
        known = [quantifier, *(t for t in following if not t.in_name), self._window.grain]
        known += [
            t for t in phrase if says([t], "only", "relative", "limits") or (is_verb(t) and not t.terms)
        ]
        known += [token for token in phrase if token.names_subject and says([quantifier], "only")]
        self._topics = Topics(statement, known, self._window.tokens if self._is_timed else ())

    def verdicts(self) -> Iterator[Verdict]:
        statement, word, total = self._statement, self._quantifier, self._total
        if any(t.quantity for t in statement.phrase if t not in (word, total, self._limit)):
            return
        size = total.quantity.value if total and total.quantity else 2 if says([word], "pair") else None
        columns = self._columns()
        found = [field for series in columns for field in self._fields(series)]
        fields = [field for field in found if field and field.members and size in (None, len(field.members))]
        if self._limit:  # of several measures, it is one that the limit divides
            fields = [field for field in fields if 0 < len(field.meeting) < len(field.members)] or fields
        if not fields:
            return
        right = next(filter(self._is_right, fields), None)
        field = right or fields[0]
        meeting, everyone = field.figures(field.meeting), field.figures(range(len(field.members)))
        is_clear = all(map(self._topics.explains, columns))
        if not (right or (is_clear and self._is_sure(found, fields, len(field.meeting)))):
            return
        if statement.word.quantity:
            yield from supported(statement.scene, statement.parse, statement.word, [], "")
        yield from supported(
            statement.scene, statement.parse, total, everyone, "those compared", len(field.members)
        )
        count = counted(len(field.meeting), _MEETING, [figure.entries[0] for figure in meeting], None)
        if right:
            yield from supported(
                statement.scene, statement.parse, word, meeting, _MEETING, len(field.meeting)
            )
        elif word.quantity and not word.quantity.implied:
            expected = Expected(count.value, None, tuple(e.fact for e in count.entries), count.formula)
            yield Verdict(word.quantity, statement.parse.sentence, "ungrounded", (), None, "value", expected)
        else:
            odd = (field.failing if says([word], "all") else field.meeting) or range(len(field.members))
            yield statement.objection(Objection(tuple(f for at in odd[:2] for f in field.members[at])), word)

    def _is_right(self, field: Tally) -> bool:
        word, count = self._quantifier, len(field.meeting)
        if says([word], "only"):
            series = (field.members[at][0].entries[0].series for at in field.failing)
            index, is_said = self._statement.scene.source.index, self._topics.scorer.is_said
            return count == 1 and not any(
                all(map(is_said, s.names - index.implied[s] - {s.measure})) for s in series
            )
        return count == (
            word.quantity.value if word.quantity else len(field.members) * bool(says([word], "all"))
        )

    def _is_sure(self, found: list[Tally | None], fields: list[Tally], count: int) -> bool:
        """Whether the text can mean no other members, and no other measure."""
        number, noun = self._quantifier.quantity, self._noun
        if None in found or len({len(field.meeting) for field in fields}) > 1:
            return False
        if not number and any(c.token not in (self._total, self._limit) for c in self._statement.numbers):
            return False  # they may say what is meant
        if self._is_timed:
            return bool(self._window.when or self._total)
        is_known = self._total or self._keys or (noun and noun.terms) or says([self._quantifier], "only")
        is_all_of_them = self._total or not number or not 0 < number.value < count  # "two shops grew"
        return bool(
            is_known
            and (
                is_all_of_them or says(self._statement.phrase, "only") or having(self._statement.before, "is")
            )
        )

    def _columns(self) -> list[Series]:
        """One series of each measure that the condition may be about."""
        statement, topics, index = self._statement, self._topics, self._statement.scene.source.index
        mask = topics.levels
        for mention in statement.parse.mentions:
            word = mention.words[0]
            is_own = word in statement.around and (not word.base or topics.claim.base_roles)
            if (
                mention.is_firm
                and not mention.when
                and is_own
                and not (mention.is_subject and says([self._quantifier], "only"))
            ):
                mask &= mention.meaning.series
        if self._keys:
            mask &= sum(
                {
                    1 << number
                    for names in self._keys.values()
                    for n in names[:_MOST_SEEN]
                    for number in n.members[:_MOST_SEEN]
                }
            )
        columns: dict[object, Series] = {}
        for series in islice(index.among(mask), _MOST_SEEN):
            columns.setdefault(
                (
                    series.measure if len(series.facets) > 1 else None,
                    series.unit,
                    series.table,
                    series.roles,
                    tuple(series.facets),
                ),
                series,
            )
        # With its total, a count says enough about its members for some words to go unexplained.
        own = [] if self._total else [token for token in statement.phrase if not token.base]
        fitting = [
            series for series in columns.values() if self._fits(series) and topics.explains(series, own)
        ]
        scores = {
            s: sum(each.weight for each in topics.scorer.evidence(s) if each.is_name)
            for s in fitting[:_MOST_COLUMNS]
        }
        return [series for series in scores if scores[series] >= max(scores.values()) - _MARGIN]

    def _fits(self, series: Series) -> bool:
        word, limit = self._statement.adjective or self._statement.word, self._limit and self._limit.quantity
        if not limit:
            return word.text not in SCALES or bool(on_scale(word, series))
        unit = series.unit
        return (
            fits(limit.unit, unit)
            if limit.unit and unit
            else not unit or (not limit.unit and unit.kind == "count")
        )

    def _fields(self, series: Series) -> Iterator[Tally | None]:
        """The members along each facet that the text may count over. None if one cannot be judged."""
        topics, kin = self._topics, self._statement.scene.source.kin
        for period in topics.periods(series):
            if self._is_timed:
                if period and topics.is_said(series):
                    yield from self._judged(self._over_time(series, period))
                continue
            subjects = [key for key in series.facets if key != LABEL] or [*series.facets]
            is_only = says([self._quantifier], "only")
            unsaid = [key for key in subjects if is_only or not topics.scorer.is_said(series.facets[key])]
            keys = [key for key in series.facets if key in self._keys] or unsaid
            for varying in [keys] if series.is_record else [[key] for key in keys]:
                group = members_of(kin, series, [series.facets[key] for key in varying], period)
                if series.is_record and not (series.periods and self._keys):
                    span = period if topics.timing.is_named else None
                    members = kin.once((group, span), partial(_entries_of, group.rows, span))
                else:
                    members = group.figures
                yield from self._judged(members) if len(members) > 1 else ()

    def _over_time(self, series: Series, period: Period) -> list[Figure | None]:
        statement, window, total = self._statement, self._window, self._total
        grain = next(filter(None, map(_grain, statement.phrase)))
        periods = [p for p in series.periods if p.last <= period.last and abs(p.days / grain - 1) < 0.12]
        if window.when:
            spans = statement.scene.calendar.resolve(window.when, period)
            periods = [p for p in periods if spans and all(span.contains(p) for span in spans)]
        if total and total.quantity:
            periods = periods[-int(total.quantity.value) :]
        elif not (self._limit or self._topics.base or (window.when and window.when.count > 1)):
            periods = periods[1:]  # the first may only be where it starts
        return [Stored(series).at(each) for each in periods]

    def _judged(self, members: list[Figure | None]) -> list[Tally | None]:
        """A tally for each thing that the members may be compared with."""
        if limit := self._limit and self._limit.quantity:
            return [self._within(limit, members)]
        if len(members) > _MOST_COMPARED or not all(members):
            return [None]
        found = [comparisons(self._topics, figure) for figure in members if figure]
        return [
            Tally([each.figures for each in way], [at for at, each in enumerate(way) if each.holds])
            if all(way)
            else None
            for way in islice(zip_longest(*found), _MOST_BASES)
        ]

    def _within(self, limit: Quantity, members: list[Figure | None]) -> Tally | None:
        """Members are put in order once, so that each further limit costs only a bisection."""
        statement, written = self._statement, Interval(limit.value, limit.value, limit.unit)

        def arrange() -> tuple[object, list[tuple[Figure]], list[Decimal], list[int]]:
            figures = [(figure,) for figure in members if figure]
            values = [written.own(figure.value, figure.unit) for [figure] in figures]
            return members, figures, values, sorted(range(len(values)), key=values.__getitem__)

        # The members are kept with the result, so that their id stays their own.
        _, figures, values, order = statement.scene.source.kin.once((id(members), limit.unit), arrange)
        if len(figures) < len(members):
            return None
        if not (test := TESTS.get(limit.bound)):
            # "Better than 5" is above it for one row, and below it for another.
            tests = (gt if statement.sign(figure.entries[0].series) > 0 else lt for [figure] in figures)
            return Tally(figures, [at for at, each in enumerate(tests) if each(values[at], limit.value)])
        is_above = test in (gt, ge)
        cut = bisect_left(order, True, key=lambda at: test(values[at], limit.value) == is_above)
        return Tally(figures, sorted(order[cut:] if is_above else order[:cut]))


def _entries_of(rows: list[Series], span: Period | None) -> list[Figure | None]:
    return [Figure.of(entry) for row in rows for entry in entries_in(row, span)]


def _grain(token: Token) -> float | None:
    """The days in "month" or "six months", where those are what is counted."""
    word = token.stem if token.quantity else token.text.removesuffix("s")
    return DAYS_IN.get(word) or (
        DAYS_IN.get(token.when.grain) if token.when and token.when.count > 1 else None
    )


def supported(
    scene: Scene,
    parse: Parse,
    token: Token | None,
    members: Sequence[Figure],
    what: str,
    size: int | None = None,
) -> Iterator[Verdict]:
    """Support a number that the facts did not: a count of `what`, or else the bound that was counted by."""
    known = scene.verdicts.get(token.start) if token else None
    if token and token.quantity and (not known or known.problem):
        count = counted(
            len(members) if size is None else size, what, [figure.entries[0] for figure in members], None
        )
        facts, formula = tuple(entry.fact for entry in count.entries), count.formula if what else None
        yield Verdict(token.quantity, parse.sentence, "derived" if what else "unchecked", facts, formula)
