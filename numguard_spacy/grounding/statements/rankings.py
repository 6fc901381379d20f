"""Superlatives and ordinals: "the highest revenue", "our best month", "fastest-growing", "came second"."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cached_property, partial
from itertools import dropwhile, takewhile
from operator import mul
from typing import NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import is_record
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_additive, is_change, kind_of
from numguard_spacy.grounding.signs import SCALES, direction_of, is_stored_negative, polarity
from numguard_spacy.grounding.statements.directions import changes_of, pace
from numguard_spacy.grounding.statements.fields import Field, column, siblings
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topics import Topics, counterpart, in_each
from numguard_spacy.grounding.statements.words import ORDINALS, WORDS, Window, content, having, opposite, says
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.period import Period

CUES = frozenset(word for word in SCALES if word.endswith("est")).union(
    *(WORDS[name] for name in ("most", "least", "best", "worst", "ordinals"))
)
_HALF_A_YEAR = 185  # days; with no window, a shorter period is ranked within its year


class Place(NamedTuple):
    """The first and the last place that a figure may have, and its rivals in order."""

    first: int
    last: int
    own: Figure
    rivals: list[Figure]


def judge(statement: Statement) -> Iterator[Verdict]:
    is_in_base = statement.word.base and not having(
        statement.earlier[-len(statement.before) - 1 :][:1], "and"
    )
    if is_in_base or statement.is_supposed or not _is_ranking(statement):
        return
    ranking = _Ranking(statement)
    found: list[Place | None] = []
    if anchors := statement.anchors():
        changes = [figure for figure in anchors if figure.is_change]
        anchors = changes if ranking.move and changes else anchors
        for figure in anchors:  # beside its level, a change that cannot be ranked is not what is meant
            found += ranking.places(figure) or [None] * (not figure.working or len(anchors) == 1)
    elif not statement.numbers:
        found = in_each(ranking.topics.find(of_any=ranking.is_of_kind), ranking.places)
    places, said = list(filter(None, found)), ranking.place
    if found and all(found) and not any(first <= said <= last for first, last, _, _ in places):
        first, _, own, rivals = places[0]
        holder = rivals[min(said - (first < said), len(rivals)) - 1]
        is_sure = all(place[:2] == (first, first) for place in places)
        suggestion = ranking.wording(first, len(rivals) + 1) if is_sure else None
        yield statement.objection(Objection((own, holder), None, suggestion), ranking.first, statement.word)


def runner_up(statement: Statement) -> Iterator[Verdict]:
    """ "North took 9, followed by South with 4", where North leads and some third has more than 4."""
    scene, parse, word = statement.scene, statement.parse, statement.word
    following = [claim for claim in parse.claims if claim.token.start > word.start][:1]
    last = scene.level(following[0]) if following and not statement.is_supposed else None
    if not last or not (
        (word.text == "followed" and statement.later[:1] and statement.later[0].text == "by")
        or says(statement.before[-1:], "placings")
    ):
        return
    earlier = [
        c for each in (*statement.previous[-1:], parse) for c in each.claims if c.token.start < word.start
    ]
    stated = [
        found for found in map(scene.level, earlier) if found and found.series.table == last.series.table
    ]
    leader = next((each for each in stated if len(each.series.names ^ last.series.names) == 2), None)
    if not leader or leader.figure.period != last.figure.period or leader.figure.unit != last.figure.unit:
        return
    (name,), named = last.series.names - leader.series.names or [None], {each.series.names for each in stated}
    field = name and siblings(scene.source.kin, last.series, [name], last.figure.period)
    rivals = (
        [f for topic in field.rivals if (f := counterpart(last.figure, *topic, scene.source.kin))]
        if field
        else []
    )
    top, own = leader.figure.value, last.figure.value
    if any((each.value - top) * (top - own) > 0 for each in rivals):
        return  # the text ranks only some of them
    terms = {term for token in parse.tokens for term in token.terms}
    for each in rivals:
        names = each.entries[0].series.names
        is_named = names in named or any(other.terms & terms for other in names - last.series.names)
        if min(top, own) < each.value < max(top, own) and not is_named:
            yield statement.objection(Objection((last.figure, each)), word)
            return


def _is_ranking(statement: Statement) -> bool:
    word, before, after = statement.word, statement.before, statement.after
    is_one_of = says(before[-2:-1], "partitive") and says(before[-1:], "determiners")
    clause = [token for token in statement.clause if token.start < word.start]
    if (
        is_one_of
        or says(
            takewhile(
                lambda token: not token.quantity or token.quantity.form == "words", statement.earlier[::-1]
            ),
            "sharing",
        )
        or says(clause, "negations")
    ):
        return False
    is_pair = having(statement.earlier[-len(before) - 1 :][:1], "and") and says(before, "plurals")
    if is_pair or (says(before, "plurals") and any(t.text[-1:] == "s" for t in after[1:2])):
        return False  # "A and B were the most common events"
    is_last = not (after and (after[0].stem or "of" in after[0].cues))
    if says([word], "records"):
        return bool(says(before[-1:], "ever"))
    if says([word], "leading"):
        return bool(
            having(after[:1], "preposition")
            and "by" not in after[0].cues
            and "to" not in after[0].cues
            and any(t.names_subject for t in before[-2:])
        )
    if word.text == "last":
        return bool(says(before[-1:], "placings")) and is_last
    if says([word], "ordinals"):
        return bool(says(before[-1:], "placings")) and is_last and word.text in ORDINALS[1:]
    if says([word], "determined"):  # not "most shops", or "on top of"
        if statement.scene.text[word.end : word.end + 1] == "-" and not any(
            t.text.endswith(("ing", "ed")) for t in after[:1]
        ):
            return False
        is_said_of = statement.adjective and having(before[-1:], "is") and not says(after[:1], "likelihood")
        if not statement.head and not statement.adjective and having(before[-2:-1], "preposition"):
            return False  # "in the most deprived areas, and in the least"
        is_adverb = before and is_last and says([word], "degrees")
        return bool(says(before[-1:], "determiners", "ordinals") or is_said_of or is_adverb) and not any(
            token.quantity or says([token], "positions") for token in after[:1]
        )
    return not (after and after[0].when)  # "the best June" is of the Junes


class _Ranking:
    """How a phrase ranks: by what, among which, and from which end."""

    def __init__(self, statement: Statement) -> None:
        word, before, after, head = statement.word, statement.before, statement.after, statement.head
        self._statement, self._word, self._source = statement, [word], statement.scene.source
        self.first = says(before[-1:], "ordinals") or word
        self.place = ORDINALS.index(self.first.text.lower()) + 1 if says([self.first], "ordinals") else 1
        self.move, window = having([*head, *before[-2:]], *MOVES), Window(after)
        nouns = [
            token.stem for token in after if token.stem and not token.in_name and token is not window.grain
        ]
        self._keys = [key for noun in nouns for key in self._source.index.values_of(noun)]
        is_own = says([word], "peaks", "records") or says(after, "ever") or says(before[-2:], "own")
        is_timed = bool(is_own or window.grain or window.is_field)
        self._window = (
            window
            if is_timed and not any(self._source.index.values_of(t.stem) for t in head if t.stem in nouns)
            else None
        )  # set if it is ranked over time
        if says([word], "peaks") and not window.is_field:  # "peaked in 2024"
            self._window = Window([])
        self.is_of_kind = bool(says(after[:1], "frequencies") and head)
        self._known = [self.first, self.move, window.grain, *head[-1:][: self.is_of_kind]]
        self._known += [t for t in (*before[-1:], *after) if says([t], "fillers", "so_far", "placings")]

    @cached_property
    def topics(self) -> Topics:
        return Topics(self._statement, self._known, self._window.tokens if self._window else ())

    def places(self, figure: Figure) -> list[Place]:
        """Its place in each way to rank it, or no places if one of them cannot be judged."""
        statement, series = self._statement, figure.entries[0].series
        is_level = not (figure.is_change or is_change(series))
        ways = changes_of(self.topics, figure, self.move) if self.move and is_level else [figure]
        known = [*self._known, *(self._window.tokens if self._window else ())]
        words = [token for token in statement.around if not token.base]
        is_narrowed = not statement.is_plain or bool(statement.unexplained(figure, words, known))
        among = list(
            dropwhile(lambda token: token.text != "among", statement.after if statement.head else ())
        )
        is_narrowed = is_narrowed or any(token.in_name for token in among)
        found = []
        for field in self._fields(figure):
            for own in ways:
                rivals = self._rivals(own, field)
                if not rivals:
                    return []
                for key in self._keys_of(own, rivals):
                    gaps = {
                        rival: key(rival.in_unit(own.unit) or Decimal(0)) - key(own.value) for rival in rivals
                    }
                    first = 1 + sum(gap > 0 for gap in gaps.values())
                    last = first + sum(gap == 0 for gap in gaps.values())
                    if (is_narrowed or not field.is_narrow) and (first <= len(gaps) or self.place > 1):
                        first = 1  # among some of its rivals, any but the last may be first
                    if len(gaps) < 2 or not field.is_whole:
                        last = max(last, self.place)
                    found.append(Place(first, last, own, sorted(gaps, key=gaps.__getitem__, reverse=True)))
        return found

    def wording(self, place: int, among: int) -> str | None:
        """What to write for the place that it has."""
        text, ordinal = self._word[0].text, ORDINALS[place - 1] if place <= len(ORDINALS) else None
        if says(self._word, "peaks", "records") or text in ORDINALS:
            return ordinal if text in ORDINALS else None
        if place == 1 or (place == among and self.place == 1):
            return text if place == 1 else opposite(text)
        is_gradable = says(self._statement.before[-2:], "determiners") and not says(self._word, "unranked")
        return f"{ordinal} {text}" if ordinal and is_gradable else None

    def _keys_of(self, own: Figure, rivals: list[Figure]) -> list[Callable[[Decimal], Decimal]]:
        """The orders that it may mean. In each, the figure with the highest key comes first."""
        statement, word, series = self._statement, self._word, own.entries[0].series
        sign, good = statement.sign(series), polarity(series)
        if self.move or (own.is_change and pace(statement)):
            sign, way = (
                pace(statement) or (1 if says(word, "strengths") and says(word, "best") else sign),
                direction_of(self.move, series) if self.move else (own.value > 0) - (own.value < 0),
            )
            if not way and not says(word, "best", "worst"):  # "the largest variance"
                return (
                    [lambda value: sign * abs(value)]
                    if sign and self.move and "moved" in self.move.cues
                    else []
                )
            signs = [sign * (way if not says(word, "best", "worst") else 1)]
        elif is_stored_negative(series, [each.value for each in (own, *rivals)]) or own.value < 0:
            signs = [sign, -sign]
        elif says(word, "ordinals") or (statement.adjective and not sign and self._is_unknown_adjective):
            signs = [1] if good > 0 and not statement.adjective else [1, -1]
        else:
            is_unsaid = not any(
                series.terms & token.terms and not token.names_subject for token in statement.phrase
            )
            # "The smallest depot, with 12 late orders"
            signs = (
                []
                if says(word, "sizes") and is_unsaid and (good < 0 or kind_of(series) in ("percent", "time"))
                else [sign]
            )
        return [partial(mul, Decimal(sign)) for sign in signs if sign]

    @property
    def _is_unknown_adjective(self) -> bool:
        """ "The most stable, at 5%" must be at one end or the other."""
        statement = self._statement
        is_at = any(having(claim.before[:1], "at") for claim in statement.numbers[:1])
        return is_at and bool(statement.adjective and statement.adjective.text not in SCALES)

    def _rivals(self, own: Figure, field: Field) -> list[Figure]:
        found: list[Figure | None] = []
        for series, period in field.rivals:
            if period or own.working:
                found.append(counterpart(own, series, period, self._source.kin))
            else:
                found += map(Figure.of, series.entries)
        return [figure for figure in found if figure and figure.in_unit(own.unit) is not None]

    def _fields(self, figure: Figure) -> list[Field]:
        statement, kin = self._statement, self._source.kin
        series, period = figure.entries[0].series, figure.period
        axes = [] if self._window else self._axes(series)
        found = {
            name: siblings(kin, series, [name, *self._sections(series, name)], period, self.is_of_kind)
            for name in axes
        }
        listed = {name for chain in statement.parse.chains for m in chain for name in m.meaning.names}
        if any(name in listed or (not found[name] and _is_in(name, statement.before)) for name in axes):
            return []
        fields = {name: field for name, field in found.items() if field and self._rivals(figure, field)}
        if len(fields) > 1 and not self.is_of_kind:  # measures that do not add up are no rivals
            label = series.facets.get(LABEL)
            fields = {
                n: f for n, f in fields.items() if n is not label or (f.is_narrow and is_additive(series))
            }
        after, head, is_definite = statement.after, statement.head, says(statement.before[-2:], "determiners")
        # "Was highest in May", "May was the highest" and a bare "the highest" may be of its own periods.
        is_when = any(t.when for t in after) and (not head or having(after, "is"))
        is_bare = is_definite and not head and (fields or not content([*statement.before, *after]))
        own = self._periods(series, period) if period else Field([], False)
        if (
            self._window
            or is_when
            or any(t.when for t in statement.before[:2])
            or (is_bare and own.rivals[not having(after, "is") :])
        ):
            return [*fields.values(), own] if own.rivals or self._window else [*fields.values()]
        return [*fields.values()] or ([column(kin, series)] if is_record(series) else [])

    def _sections(self, series: Series, name: Name) -> list[Name]:
        """The headings above a row that the text leaves out. Rows under other headings are then rivals."""
        implied = self._source.index.implied[series] - {name}
        is_open = self.is_of_kind and name is series.facets.get(LABEL)
        return [each for each in implied if is_open and not self.topics.scorer.coverage(each)]

    def _axes(self, series: Series) -> list[Name]:
        """The facets that it may be ranked over. "The highest revenue" is not ranked among the measures."""
        if keys := [key for key in self._keys if key in series.facets]:
            return [series.facets[key] for key in keys]
        statement, tokens = self._statement, self._statement.parse.tokens
        fixed = list(takewhile(lambda token: token.in_name or not is_verb(token), statement.after))
        if self.is_of_kind:  # "in the placebo group, the most common event was …"
            fixed = [t for at, t in enumerate(tokens) if having(tokens[max(0, at - 2) : at], "in", "on")]
        elif (
            not statement.head
            and any(t.in_name or t.when for t in statement.after)
            and not says(statement.before[-1:], "determiners")
        ):
            fixed = (
                statement.after
                if series.measure
                and _is_in(series.measure, statement.after)
                and len(series.facets) > 1
                and not any(t.names_subject for t in statement.after)
                else statement.before
            )  # "highest in the north"
        free = [name for name in series.facets.values() if not _is_in(name, fixed)]
        said = [name for name in free if _is_in(name, statement.phrase)]
        label = series.facets.get(LABEL)
        if said and (said != [label] or statement.head):
            return said
        return [
            name for name in free if name is not label or said or len(series.facets) == 1 or self.is_of_kind
        ]

    def _periods(self, series: Series, period: Period) -> Field:
        """The like periods in its window, in whichever calendar. A peak with none is above its neighbours."""
        statement, calendar = self._statement, self._statement.scene.calendar
        window = self._window or Window([])
        series = max(
            self._source.kin.like(series, series.roles) or [series], key=lambda each: len(each.periods)
        )
        like = [other for other in window.periods(series, period) if other != period.nominal]
        found = earlier = [other for other in like if other.last < period.last]
        is_so_far = says(statement.phrase, "so_far", "ever")
        if window.when:
            spans = calendar.resolve(window.when, period)
            last = period if window.when.to_date or is_so_far else calendar.period or series.periods[-1]
            if window.tokens[0].base:  # "since March" leaves March out
                found = [
                    other for other in earlier if spans and all(other.first > span.last for span in spans)
                ]
            else:
                found = [
                    p for p in like if spans and p.last <= last.last and all(s.contains(p) for s in spans)
                ]
        elif says(self._word, "peaks"):
            is_open = sum(bool(token.when) for token in statement.parse.tokens) == 1
            found = earlier[-1:] + like[len(earlier) :][:is_open]
        elif not (says(statement.phrase, "ever") or period.days > _HALF_A_YEAR):
            found = [other for other in earlier if other.year == period.year]
        is_narrow = bool(found or window.when or is_so_far)
        return Field([(series, other) for other in (found if is_narrow else like)], False, is_narrow)


def _is_in(name: Name, tokens: Iterable[Token]) -> bool:
    return any(name.terms & token.terms for token in tokens)
