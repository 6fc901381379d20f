"""Superlatives and ordinals: "the highest revenue", "our best month", "fastest-growing", "came second"."""

from collections.abc import Iterator
from itertools import combinations, takewhile

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.figures import Figure, difference, growth
from numguard_spacy.grounding.measures import is_additive, polarity
from numguard_spacy.grounding.statements.statement import Statement, Topic, in_each
from numguard_spacy.grounding.statements.words import ORDINALS, WORDS, Window, having, opposite, says
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stem

_AGGREGATES = frozenset(map(stem, WORDS["aggregates"]))
_FEW = 12  # rows, among which one that is the sum of two others is a subtotal and no coincidence
_HALF_A_YEAR = 185  # days; with no window, a shorter period is ranked within its year

# The first and the last place that a figure shares, the figure, and its rivals in order.
Place = tuple[int, int, Figure, list[Figure]]


def judge(statement: Statement) -> Iterator[Verdict]:
    if statement.word.base or not _is_ranking(statement):
        return
    ranking = _Ranking(statement)
    found = in_each(statement.topics(), ranking.places)
    places, said = list(filter(None, found)), ranking.place
    if found and all(found) and not any(first <= said <= last for first, last, _, _ in places):
        first, _, own, rivals = places[0]
        holder = rivals[min(said - (first < said), len(rivals)) - 1]
        is_sure = all(place[:2] == (first, first) for place in places)
        suggestion = ranking.wording(first, len(rivals) + 1) if is_sure else None
        yield statement.objection(Objection((own, holder), None, suggestion), ranking.first, statement.word)


def _is_ranking(statement: Statement) -> bool:
    word, before, after = statement.word, statement.before, statement.after
    is_one_of = says(before[-2:-1], "partitive") and says(before[-1:], "determiners")
    if is_one_of or says(statement.earlier, "sharing") or says(statement.earlier, "negations"):
        return False
    is_pair = having(statement.earlier[-len(before) - 1 :][:1], "and") and says(before, "plurals")
    if is_pair or (says(before, "plurals") and any(t.text[-1:] == "s" for t in after[1:2])):
        return False  # "A and B were the most common events"
    is_last = not (after and (after[0].stem or "of" in after[0].cues))
    if says([word], "records"):
        return bool(says(before[-1:], "ever"))
    if says([word], "ordinals"):
        return bool(says(before[-1:], "placings")) and is_last and word.text in ORDINALS[1:]
    if word.text.lower() in ("most", "least") and not says(after[:1], "frequencies", "prices"):
        return bool(says(before[-1:], "determiners", "ordinals") or (before and is_last))  # not "most shops"
    return not (after and after[0].when)  # "the best June" is of the Junes


def is_member(name: Name) -> bool:
    """Whether a row is one of its kind, and no total, remainder or heading of other rows."""
    return not name.is_total and len(name.keys) == 1 and name.terms.isdisjoint(_AGGREGATES)


class _Ranking:
    """How a phrase ranks: by what, among which, and from which end."""

    def __init__(self, statement: Statement) -> None:
        word, before, after = statement.word, statement.before, statement.after
        self._statement, self._word, self._source = statement, [word], statement.scene.source
        self.first = says(before[-1:], "ordinals") or word
        self.place = ORDINALS.index(self.first.text.lower()) + 1 if says([self.first], "ordinals") else 1
        head = self._head = list(takewhile(lambda token: token.stem and not token.when, after))
        self._move, window = having([*head, *before[-2:]], "up", "down"), Window(after)
        nouns = [token.stem for token in head if not token.in_name and token is not window.grain]
        self._keys = [key for noun in nouns for key in self._source.index.values_of(noun)]
        is_own = says([word], "peaks", "records") or says(after, "ever") or says(before[-2:], "own")
        is_timed = bool(is_own or window.grain or window.is_field)
        self._window = window if is_timed and not self._keys else None  # set if it is ranked over time
        self._is_partial = False  # a row was left out of its field
        self._is_of_kind = bool(says(head[:1], "frequencies") and head[1:])
        known = [self.first, self._move, window.grain, says(head, "kinds"), *head[-1:][: self._is_of_kind]]
        known += [t for t in (*before[-1:], *after) if says([t], "fillers", "prices", "so_far", "placings")]
        statement.read(known, window.tokens if self._window else ())

    def places(self, topic: Topic) -> list[Place]:
        """Its place in each way to rank it, or no places if one of them cannot be judged."""
        found = []
        for sign in self._signs(topic[0]):
            for own, rivals in self._fields(*topic):
                gaps = {r: sign * (v - own.value) for r in rivals if (v := r.in_unit(own.unit)) is not None}
                if not gaps or (not self._move and max(figure.value for figure in (own, *gaps)) <= 0):
                    return []
                first = 1 + sum(gap > 0 for gap in gaps.values())
                last = first + sum(gap == 0 for gap in gaps.values())
                if len(gaps) < 2 or len(topic[0].facets) > 2 or self._window or self._is_partial:
                    last = max(last, self.place)  # the field may lack some rivals
                found.append((first, last, own, sorted(gaps, key=gaps.__getitem__, reverse=True)))
        return found

    def wording(self, place: int, among: int) -> str | None:
        """What to write for the place that it has."""
        text, ordinal = self._word[0].text, ORDINALS[place - 1] if place <= len(ORDINALS) else None
        if says(self._word, "peaks", "records") or text in ORDINALS:
            return ordinal if text in ORDINALS else None
        if place == 1 or (place == among and self.place == 1):
            return text if place == 1 else opposite(text)
        return f"{ordinal} {text}" if ordinal and says(self._statement.before[-2:], "determiners") else None

    def _signs(self, series: Series) -> list[int]:
        """1 if the highest figure comes first, and -1 if the lowest."""
        word, good, is_money = self._word, polarity(series), series.unit and series.unit.kind == "money"
        if (says(word, "speeds") and not self._move) or (
            says(word + self._head, "prices") and (good > 0 or not is_money)
        ):
            return []
        terms = series.facets[LABEL].terms if LABEL in series.facets else None
        is_unsaid = terms and not (self._window or any(terms & t.terms for t in self._statement.phrase))
        if terms and is_unsaid and ((says(word, "sizes") and good < 0) or (len(terms) > 1 and not is_money)):
            return []  # "the smallest depot, with 12 late orders"
        if says(word, "ordinals"):
            return [1] if good > 0 else [1, -1]
        sign = (
            1 if says(word, "most") else -1 if says(word, "least") else good if says(word, "best") else -good
        )
        return [-sign if self._move and "down" in self._move.cues else sign] if sign else []

    def _fields(self, series: Series, period: Period | None) -> Iterator[tuple[Figure, list[Figure]]]:
        axes = [] if self._window else self._axes(series)
        fields = [[(sibling, period) for sibling in self._siblings(series, name, period)] for name in axes]
        after = self._statement.after
        is_bare = any(fields) and says(self._statement.before[-2:], "determiners")
        is_when = any(token.when for token in after) and (not self._head or having(after, "is"))
        # "Was highest in May", and a bare "the highest", may be of its own periods.
        if period and (self._window or is_when or (is_bare and not self._head)):
            periods = self._periods(series, period, self._window or Window([]))
            fields.append([(series, other) for other in periods if other != period] or [(series, period)])
        for field in filter(None, fields) if not (self._move and any(t.base for t in after)) else ():
            for own, *others in zip(*map(self._measures, [(series, period), *field]), strict=True):
                if own:
                    yield own, list(filter(None, others))

    def _measures(self, topic: Topic) -> list[Figure | None]:
        """The figure, or its changes: on the period before and on the year before, in percent and in size."""
        formula, period = Stored(topic[0]), topic[1]
        figure = formula.at(period)
        if not (self._move and period):
            return [None if self._move else figure]
        bases = formula.at(period.previous()), formula.at(period.shift(-1, "year").nominal)
        ways = [growth] if says(self._word, "speeds") else [growth, difference]
        return [way(figure, base) if figure and base else None for base in bases for way in ways]

    def _axes(self, series: Series) -> list[Name]:
        """The facets that it may be ranked over. "The highest revenue" is not ranked among the measures."""
        if self._keys:
            return [series.facets[key] for key in self._keys if key in series.facets]
        statement, tokens = self._statement, self._statement.parse.tokens
        fixed = list(takewhile(lambda token: "is" not in token.cues, statement.after))
        if self._is_of_kind:  # "in the placebo group, the most common event was …"
            fixed = [t for at, t in enumerate(tokens) if having(tokens[max(0, at - 2) : at], "in", "on")]
        elif having(statement.before[-1:], "is") and any(t.in_name or t.when for t in statement.after):
            fixed = statement.before  # "revenue was highest in the north"
        free = [name for name in series.facets.values() if not any(name.terms & t.terms for t in fixed)]
        return [name for name in free if any(name.terms & t.terms for t in statement.phrase)] or free

    def _siblings(self, series: Series, name: Name, period: Period | None) -> list[Series]:
        """Its rivals. It is its own only rival if it is in a list, or among rows of both income and costs."""
        group = [row for row in self._source.kin.group(series, [name]) if not row.names < series.names]
        chains = self._statement.parse.chains
        is_listed = any(name in mention.meaning.names for chain in chains for mention in chain)
        if is_listed or not is_member(name) or (len(set(map(polarity, group))) > 1 and not self._is_of_kind):
            return [series]
        rows = [s for s in group if all(map(is_member, s.names - series.names))]
        values = {row: figure.value for row in rows if (figure := Stored(row).at(period)) and figure.value}
        pairs = combinations(values.values() if len(rows) <= _FEW and not self._is_of_kind else (), 2)
        sums, half = set(map(sum, pairs)), sum(values.values()) / 2
        # With no total in the facts, a row as large as all the others together may be the whole.
        may_lead = len(values) < 4 or self._source.kin.without(series, name) or not is_additive(series)
        wholes = {row for row, v in values.items() if v in sums or v == half or (v > half and not may_lead)}
        self._is_partial |= len(rows) - len(wholes - {series}) < len(group)
        return [row for row in rows if row is not series and row not in wholes]

    def _periods(self, series: Series, period: Period, window: Window) -> list[Period]:
        """The like periods in its window, in whichever calendar. A peak with none is above its neighbours."""
        statement, calendar = self._statement, self._statement.scene.calendar
        like = window.periods(series, period)
        earlier = [other for other in like if other.last < period.last]
        if not window.when and says(self._word, "peaks"):
            is_open = sum(bool(token.when) for token in statement.parse.tokens) == 1
            return earlier[-1:] + like[len(earlier) + 1 :][:is_open]
        if not window.when:
            is_all = says(statement.phrase, "ever") or period.days > _HALF_A_YEAR
            return [other for other in earlier if is_all or other.year == period.year]
        spans = calendar.resolve(window.when, period)
        if window.tokens[0].base:  # "since March" leaves March out
            return [other for other in earlier if spans and all(other.first > span.last for span in spans)]
        is_so_far = window.when.to_date or says(statement.after, "so_far")
        last = period if is_so_far else calendar.period or series.periods[-1]
        return [p for p in like if spans and p.last <= last.last and all(s.contains(p) for s in spans)]
