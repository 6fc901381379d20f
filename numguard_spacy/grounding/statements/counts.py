"""How many subjects, rows or periods meet a condition: "two of our three regions are ahead of plan"."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import reduce
from itertools import chain, islice
from operator import ge, gt, le, lt, or_

from numguard_spacy.facts.series import LABEL
from numguard_spacy.grounding.figures import MOST_ENTRIES, counted
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.periods import is_like
from numguard_spacy.grounding.statements.directions import comparisons
from numguard_spacy.grounding.statements.fields import Window, fits_grain, in_order, members, records
from numguard_spacy.grounding.statements.quantifier import Member, Quantifier, Tally
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.topic import Topic
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import MEMBERS, says
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Expected, Objection, Verdict
from numguard_spacy.quantities.quantity import Quantity

TESTS = {"over": gt, "at least": ge, "under": lt, "at most": le}
_MOST_COMPARED = 200  # subjects or periods, each of which is compared with its own base
_MOST_GROUPS = 12
_MOST_MEMBERS = 30
_MEETING = "those that meet the condition"
Group = tuple[object, list[Topic]]  # with what tells it from another


class Count:
    """The condition is the statement's direction, or else that each is within a `limit`."""

    def __init__(self, statement: Statement, said: Quantifier, limit: Token | None) -> None:
        self._statement, self._said, self._limit = statement, said, limit and limit.quantity
        self._window = Window(statement.around if said.grain else [])
        self._topics = Topics(statement, [*said.tokens, *self._window.tokens, limit])
        self._topics.numbers = []  # each member has its own base
        self._is_clear = True
        found = (each for each in self._tallies() if each and (said.count or 0) <= each.size)
        self.tallies = [each for each in found if said.size in (None, each.size)]

    def verdicts(self) -> Iterator[Verdict]:
        statement, said, scene = self._statement, self._said, self._statement.scene
        # Of several measures, it is one that the limit divides.
        tallies = [each for each in self.tallies if self._limit and all(each)] or self.tallies
        right = next(filter(said.fits, tallies), None)
        if not (right or (self._is_clear and said.is_sure(tallies))):
            return
        tally, parse = right or tallies[0], statement.parse
        yield from supported(scene, parse, statement.word, [], "")
        yield from supported(scene, parse, said.total, [*tally.meeting, *tally.failing], "those compared")
        if right:
            yield from supported(scene, parse, said.word, tally.meeting, _MEETING)
        elif said.word.quantity and not (said.word.quantity.implied or said.is_run):
            count = _count(said.word.quantity, parse, tally.meeting, _MEETING)
            is_one = len({len(each.meeting) for each in tallies}) == 1
            expected = (
                Expected(Decimal(len(tally.meeting)), None, count.facts, count.formula) if is_one else None
            )
            yield Verdict(count.claim, parse.sentence, "ungrounded", (), None, "value", expected)
        else:
            odd = list(islice(said.against(tally), 2)) or tally.failing[:2]
            yield statement.objection(Objection(tuple(figure for each in odd for figure in each)), said.word)

    def _tallies(self) -> Iterator[Tally | None]:
        """One for each set of members that the text may count, and each thing that they are compared with."""
        said, topics, index = self._said, self._topics, self._statement.scene.source.index
        keys = index.values_of(said.noun.stem) if said.noun and not said.grain else {}
        within = reduce(or_, (index.series_named[n] for names in keys.values() for n in names[:3]), 0)
        readings = topics.named(within or -1, is_open=not said.grain)
        parts = (
            (t, part) for t in readings[:_MOST_GROUPS] for part in t.kin.parts(t.series) if not said.grain
        )
        readings += [each for topic, part in parts for each in topic.moved(part) if each.figure]
        seen: set[object] = set()
        for topic in filter(self._fits, readings):
            is_explained = not topics.unexplained(topic)
            for key, group in self._over_time(topic) if said.grain else self._over_rows(topic, set(keys)):
                # With its total, a count says enough about its members for some words to go unexplained.
                if key not in seen and len(seen) < _MOST_GROUPS and group[1:] and (is_explained or said.size):
                    seen.add(key)
                    found = [self._within(self._limit, group)] if self._limit else self._compared(group)
                    self._is_clear &= not found or (is_explained and all(found))
                    yield from found

    def _fits(self, topic: Topic) -> bool:
        limit, unit = self._limit, topic.series.unit
        if limit and limit.unit:
            return states_unit(limit.unit, "bare", unit)
        return not (limit and unit) or unit.kind == "count" or self._topics.says_measure(topic.series)

    def _over_rows(self, topic: Topic, keys: set[str]) -> Iterator[Group]:
        series, topics = topic.series, self._topics
        implied = () if series.is_record else self._statement.scene.source.index.implied[series]
        unsaid = [key for key, name in series.facets.items() if not (topics.is_said(name) or name in implied)]
        free = (
            [key for key in series.facets if key in keys and not series.is_record]
            or [k for k in unsaid if k != LABEL]
            or unsaid
        )
        for varying in [free][: len(free)] if series.is_record else [[key] for key in free]:
            names = [series.facets[key] for key in varying]
            key = series.names.difference(names), series.roles, series.table, series.unit, topic.period
            if series.is_record and self._limit and not (series.periods and keys):
                yield key, records(topic, names, topic.period if topics.is_dated else None)
            else:
                yield key, members(topic, names)

    def _over_time(self, topic: Topic) -> Iterator[Group]:
        """With no window, it is the report's period, the year so far, or all that there is."""
        said, window, own = self._said, self._window, topic.period
        like = [p for p in topic.periods if own and p.last <= own.last and fits_grain(p, said.grain)]
        if not (like and own):
            return
        spans = [
            like[-said.size :]
            if said.size
            else window.periods(topic.at(like[-1]), self._statement.scene.calendar)
        ]
        if not (said.size or window.when):
            spans.append([p for p in like if (p.year == own.year if is_like(p, own) else own.contains(p))])
        is_whole = self._limit or self._topics.base or said.size or window.is_since
        for span in spans:  # otherwise the first may only be where it starts
            yield (topic.series, *span[:1]), [topic.at(period) for period in span[not is_whole :]]

    def _compared(self, group: list[Topic]) -> list[Tally | None]:
        found = [comparisons(self._topics, topic) for topic in group[: _MOST_COMPARED + 1]]
        if self._topics.base and found.count({}) == 1 and not self._said.grain:  # the base itself
            found.remove({})
        ways = ([each[way] for each in found] for way in found[-1] if all(way in each for each in found))
        return [
            Tally(*([each.figures for each in way if each and each.holds is side] for side in (True, False)))
            if all(way) and len(group) <= _MOST_COMPARED
            else None
            for way in ways
        ]

    def _within(self, limit: Quantity, group: list[Topic]) -> Tally:
        """Members are put in order once, so that each further limit costs only a bisection."""
        test = TESTS.get(limit.bound, gt if self._statement.sign(group[0].series) > 0 else lt)
        written, is_above, ordered = (
            Interval(limit.value, limit.value, limit.unit),
            test in (gt, ge),
            in_order(group),
        )
        cut = bisect_left(
            ordered, True, key=lambda m: test(written.own(m[0].value, m[0].unit), limit.value) == is_above
        )
        return Tally(ordered[cut:], ordered[:cut]) if is_above else Tally(ordered[:cut], ordered[cut:])


def of_members(scene: Scene, parse: Parse, near: list[Parse]) -> Iterator[Verdict]:
    """ "The three divisions" and "the best of the three", near a figure that is one of three."""
    for claim in parse.claims:
        known, quantity = scene.verdicts.get(claim.token.start), claim.quantity
        is_count = not quantity.unit and 1 < quantity.value <= _MOST_MEMBERS
        is_definite = says(claim.before[:1], "determiners", "all", "partitive") or claim.tie == "out of"
        if known and known.outcome == "unverified" and is_count and is_definite:
            noun = next((token for token in claim.after if token.text == quantity.noun), None)
            found = (found for each in near for found in map(scene.found, each.claims) if found)
            groups = (group for each in found for group in _groups(Topic.of(scene.source.kin, each), noun))
            if rows := next(
                (group for group in chain(groups, _any_groups(scene, noun)) if len(group) == quantity.value),
                None,
            ):
                yield _count(quantity, parse, in_order(rows), "the rows compared")


def _any_groups(scene: Scene, noun: Token | None) -> Iterator[list[Topic]]:
    """In evidence with few series, the members need no figure near them."""
    few = scene.source.index.series if len(scene.source.index.series) <= _MOST_MEMBERS else []
    for series in few[-_MOST_GROUPS:]:
        topic = Topic.stored(scene.source.kin, series, series.periods[-1] if series.periods else None)
        if not noun or noun.stem in MEMBERS:
            yield from (members(topic, [name]) for name in series.names)


def _groups(topic: Topic, noun: Token | None) -> Iterator[list[Topic]]:
    """The rows that a figure is one of, or the total of, if a noun may stand for them."""
    for series in (topic.series, *topic.kin.parts(topic.series)):
        each = Topic.stored(topic.kin, series, topic.period)
        for name in (series.facets[key] for key in each.subject_keys):
            terms = name.terms.union(*(title.terms for title in series.context))
            if not noun or noun.terms & terms or noun.stem in MEMBERS:
                yield members(each, [name])


def supported(
    scene: Scene, parse: Parse, token: Token | None, rows: Sequence[Member], what: str
) -> Iterator[Verdict]:
    """Support a number that the facts did not: a count of `what`, or else the bound that was counted by."""
    known = scene.verdicts.get(token.start) if token else None
    if token and token.quantity and (not known or known.problem):
        yield (
            _count(token.quantity, parse, rows, what)
            if what
            else Verdict(token.quantity, parse.sentence, "unchecked")
        )


def _count(number: Quantity, parse: Parse, rows: Sequence[Member], what: str) -> Verdict:
    count = counted(len(rows), what, [row[0].entries[0] for row in rows[:MOST_ENTRIES]], None)
    return Verdict(number, parse.sentence, "derived", tuple(e.fact for e in count.entries), count.formula)
