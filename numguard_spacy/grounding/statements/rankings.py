"""A figure's place among its rivals: "the highest revenue", "came second", "a record", "followed by"."""

from collections.abc import Iterator
from itertools import chain, filterfalse, pairwise, takewhile
from typing import NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.signs import SCALES, direction_of, polarity
from numguard_spacy.grounding.statements.bases import changes
from numguard_spacy.grounding.statements.fields import Window, in_order, is_whole, members, records, tier
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.superlative import Superlative
from numguard_spacy.grounding.statements.topic import Topic
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import ORDINALS, WORDS, having, opposite, says
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Objection, Verdict

CUES = WORDS["superlatives"] | WORDS["ordinals"] | {"record", "never"}
_ONE_NAME = 2  # the distance between two rows of one column
_PLACES = len(ORDINALS) + 2
_HALF_A_YEAR = 185  # days; with no window, a shorter period is ranked within its year


class Place(NamedTuple):
    """The first and the last place that a figure may have, and its rivals in order."""

    first: int
    last: int
    own: Figure
    rivals: list[Figure]


def judge(statement: Statement) -> Iterator[Verdict]:
    said = Superlative.of(statement)
    for token in (
        *statement.before[-1:],
        *statement.after[:1],
    ):  # "the two largest" only says which are meant
        known = statement.scene.verdicts.get(token.start)
        if (
            known
            and known.problem
            and token.quantity
            and token.quantity.form == "words"
            and says(statement.before[-2:], "determiners")
        ):
            yield Verdict(token.quantity, known.sentence, "unchecked")
    for others in statement.items if said else ():
        if said and (verdict := _Ranking(said, others).verdict()):
            yield verdict
            return


class _Ranking:
    """One holder of a place. `others` are those that share it."""

    def __init__(self, said: Superlative, others: list[Token]) -> None:
        self._said, self._statement = said, said.statement
        self._topics = Topics(said.statement, [*said.known, *others])

    def verdict(self) -> Verdict | None:
        readings = [list(self._places(topic)) for topic in self._readings()]
        if not _is_of_each(
            self._statement
        ):  # "in both groups" must hold of each reading, and else one will do
            readings = [list(chain(*readings))]
        return next(filter(None, map(self._objection, readings)), None)

    def _objection(self, found: list[Place | None]) -> Verdict | None:
        said = self._said
        if not found or any(not p or (p.first <= said.last and said.first <= p.last) for p in found):
            return None
        first, _, own, rivals = next(filter(None, found))
        holder = rivals[min(said.first - (first < said.first), len(rivals)) - 1]
        is_sure = said.first == said.last and all(p and p[:2] == (first, first) for p in found)
        wording = _wording(said, first, first > len(rivals) and said.first == 1) if is_sure else None
        return self._statement.objection(Objection((own, holder), None, wording), *said.words)

    def _readings(self) -> list[Topic]:
        topics, statement, move = self._topics, self._statement, self._statement.move
        found = topics.find() or (
            [] if statement.numbers else [t for t in topics.named() if self._is_near(t)]
        )
        if not move:
            return [topic for topic in found if not topic.is_change] or found if self._said.window else found
        stated = [topic for topic in found if topic.is_change]
        return stated or [change for topic in found for change in changes(topics, topic, move, True)]

    def _is_near(self, topic: Topic) -> bool:
        """Whether the words that it lacks only leave rivals out: "the lowest sales of our town shops"."""
        unknown, head = self._topics.unexplained(topic), self._statement.head
        is_measure = any(t.in_name or t in head or t in self._statement.before for t in unknown)
        return (
            not is_measure
            and self._topics.says_measure(topic.series)
            and "per" not in self._statement.parse.cues
        )

    def _places(self, topic: Topic) -> Iterator[Place | None]:
        is_loose = (
            self._said.is_loose or self._statement.is_qualified or bool(self._topics.unexplained(topic))
        )
        for rivals, is_vague in self._fields(topic):
            for sign in self._signs(topic) if topic.figure and rivals else ():
                yield self._place(topic, rivals, sign, is_loose or is_vague)

    def _place(self, topic: Topic, rivals: list[Figure], sign: int, is_loose: bool) -> Place | None:
        own, statement = topic.figure, self._statement
        is_by_size = statement.move and not direction_of(statement.move, topic.series)
        size = abs if is_by_size else lambda value: value
        values = {each: value for each in rivals if own and (value := each.in_unit(own.unit)) is not None}
        if statement.word.text in SCALES:  # what costs nothing is not "the cheapest"
            values = {each: value for each, value in values.items() if value}
        if not (own and values and sign):
            return None
        gaps = {each: sign * (size(value) - size(own.value)) for each, value in values.items()}
        first = 1 + sum(gap > 0 for gap in gaps.values())
        last = first + sum(gap == 0 for gap in gaps.values())
        if is_loose and (first <= max(2, len(gaps)) or self._said.last > 1):
            first, last = 1, len(ORDINALS)  # among some of its rivals, any but the last may be first
        return Place(first, last, own, sorted(gaps, key=gaps.__getitem__, reverse=True))

    def _signs(self, topic: Topic) -> list[int]:
        """Each order that it may mean: 1 if the highest figure comes first, and -1 if the lowest."""
        statement, series, value = self._statement, topic.series, topic.figure.value if topic.figure else 0
        word, adjective, move = statement.word, statement.adjective, statement.move
        sign = self._said.sign(series)
        if move or (topic.is_change and statement.pace):  # "the largest fall" is the lowest change
            way = (
                direction_of(move, series) or bool(having([move], "moved"))
                if move
                else 1
                if value > 0
                else -1
            )
            return [sign if says([word], "best", "worst") else way * (statement.pace or sign)]
        if value < 0:  # the "largest" loss may be either
            return [sign, -sign]
        if says([word], "ordinals") or word.text == "record":
            return [1] if polarity(series) > 0 else [1, -1]
        is_at = adjective and any(having(claim.before[:1], "at") for claim in statement.numbers[:1])
        if is_at and not sign:  # "the most stable, at 5%" is at one end
            return [1, -1]
        if not sign and says([word], "best", "worst") and self._topics.says_measure(series):
            return [1, -1]
        return [sign] if sign or self._topics.says_measure(series) else []

    def _fields(self, topic: Topic) -> Iterator[tuple[list[Figure], bool]]:
        """Each set of rivals that it may mean, and whether it may mean only some of them."""
        said, series, own = self._said, topic.series, topic.figure
        axes = [] if said.window else self._axes(topic)
        if not own or any(tier(topic.kin, series, name) == "total" for name in axes):
            return
        is_found = False
        for name in axes:
            implied = self._statement.scene.source.index.implied[series] - {name} if said.is_of_kind else ()
            sections = implied or _others_of_its_row(topic, name)
            field = members(topic, [name, *filterfalse(self._topics.is_said, sections)], said.is_of_kind)
            is_mixed = (
                name is series.facets.get(LABEL)
                and len({polarity(t.series) for t in field[:_PLACES]}) > 1
                and not is_whole(field)
            )
            is_found |= bool(field[1:])
            yield _contenders(field, own), is_mixed and not said.is_of_kind
        if said.may_be_timed(is_found) and not (own.working and own.is_change and self._topics.stated):
            yield self._over_time(topic)
        elif series.is_record and not (is_found or own.working):  # the text may mean only some of the rows
            names = [series.facets[key] for key in topic.kin.subject_keys(series)]
            yield _contenders(records(topic, names, None), own), True

    def _axes(self, topic: Topic) -> list[Name]:
        """The facets that it may be ranked over. "The highest revenue" is not ranked among the measures."""
        said, facets, index = self._said, topic.series.facets, self._statement.scene.source.index
        keys = [key for token in said.nouns for key in index.values_of(token.stem) if key in facets]
        free = [key for key, name in facets.items() if not said.is_fixed(name)]
        held = [
            key for key in free if said.holds(facets[key]) and facets[key] not in index.implied[topic.series]
        ]
        if LABEL in held and len(held) > 1 and not said.is_of_kind:
            held.remove(LABEL)
        if held == [LABEL] and not self._statement.head:  # "sales were highest"
            held = []
        usual = [
            key for key in free if key in topic.subject_keys or not self._topics.says_measure(topic.series)
        ]
        usual = [key for key in free if key == LABEL and said.is_of_kind] or usual
        is_of_scale = self._statement.word.text in SCALES and not said.is_of_kind
        found = keys or held or usual or free
        return [facets[key] for key in dict.fromkeys(found) if key != LABEL or key in held or not is_of_scale]

    def _over_time(self, topic: Topic) -> tuple[list[Figure], bool]:
        """A peak with no window is above the periods next to it, and "the best month" is the year's."""
        statement, own, window = self._statement, topic.period, self._said.window or Window([])
        like = [each for each in window.periods(topic, statement.scene.calendar) if each != own]
        found = earlier = [each for each in like if own and each.last < own.last]
        if window.when and (self._topics.is_dated or not says(statement.phrase, "so_far")):
            found = like
        elif says([statement.word], "peaks") and not window.when:
            is_open = sum(bool(token.when) for token in statement.parse.tokens) == 1
            found = earlier[-1:] + like[len(earlier) :][:is_open]
        elif own and not (window.when or says(statement.phrase, "ever")) and own.days < _HALF_A_YEAR:
            found = [
                each for each in like if each.year == own.year and (each in earlier or self._topics.is_dated)
            ]
            found = [each for each in found if each.last <= (statement.scene.calendar.period or each).last]
        is_vague = not (found or says(statement.phrase, "so_far", "ever"))
        return list(filter(None, (topic.at(each).figure for each in (like if is_vague else found)))), is_vague


def _others_of_its_row(topic: Topic, name: Name) -> list[Name]:
    """The rest of what a record says, where a name is of that row alone, as a deal's client is."""
    series, kin = topic.series, topic.kin
    keys = (
        [key for key in kin.subject_keys(series) if series.facets[key] is not name]
        if series.is_record
        else []
    )
    return (
        [series.facets[key] for key in keys] if keys and len(kin.across(series, frozenset(keys))) == 1 else []
    )


def _is_of_each(statement: Statement) -> bool:
    pairs = pairwise(statement.after if not any(having(p[:1], "and") for p in statement.later[:1]) else [])
    return any(
        one.text in ("in", "on", "at", "for") and two.text in ("both", "every", "each") for one, two in pairs
    )


def _contenders(field: list[Topic], own: Figure) -> list[Figure]:
    """The other figures of a field. Of a long one, words can tell apart only those at its two ends."""
    ordered = in_order(field) if field else []
    ends = ordered if len(ordered) <= 2 * _PLACES else [*ordered[:_PLACES], *ordered[-_PLACES:]]
    return [figure for [figure] in ends if figure.entries[0] is not own.entries[0]]


def _wording(said: Superlative, place: int, is_last: bool) -> str | None:
    """What to write for the place that it has."""
    word, ordinal = said.statement.word, ORDINALS[place - 1] if place <= len(ORDINALS) else None
    if word.text in ORDINALS:
        return ordinal
    if place == 1 or is_last:
        return word.text if place == 1 else opposite(word.text)
    is_gradable = says(said.statement.before[-2:], "determiners") and word.text.endswith("st")
    return f"{ordinal} {word.text}" if ordinal and is_gradable else None


def runner_up(statement: Statement) -> Iterator[Verdict]:
    """ "North took 9, followed by South", where North leads and some third comes between them."""
    word, scene, parse = statement.word, statement.scene, statement.parse
    if not (having([word], "clause") if word.text == "followed" else says(statement.before[-1:], "placings")):
        return
    claims = [
        c for each in (*statement.previous[-1:], parse) for c in each.claims if c.token.start < word.start
    ]
    tokens = statement.after if word.text == "followed" else statement.before
    name = next((m for m in statement.mentions(tokens) if m.is_firm and not m.when), None)
    stated = list(filter(None, map(scene.level, statement.numbers[:1])))
    if statement.numbers and not stated:
        return
    terms = {term for token in chain(*statement.earlier) for term in token.terms}
    for found in takewhile(
        lambda _: name and not says(parse.tokens, "among"), filter(None, map(scene.level, claims[::-1]))
    ):
        leader = Topic.of(scene.source.kin, found)
        if any(leader.distance(Topic.of(leader.kin, each)) != _ONE_NAME for each in stated):
            continue
        axis = next((n for key, n in leader.series.facets.items() if name and key in name.meaning.keys), None)
        field = (
            [(each.figure, each.series) for each in members(leader, [axis]) if each.figure] if axis else []
        )
        own = [figure for figure, series in field if name and name.meaning.series >> series.id & 1]
        top = found.figure.value
        if len(own) != 1 or any((figure.value - top) * (top - own[0].value) > 0 for figure, _ in field):
            continue  # the text ranks only some of them
        for figure, series in field:
            is_named = any(each.terms <= terms for each in series.names - leader.series.names)
            if min(top, own[0].value) < figure.value < max(top, own[0].value) and not is_named:
                yield statement.objection(Objection((own[0], figure)), word)
                return
        return
