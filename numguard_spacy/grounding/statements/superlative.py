"""How a phrase ranks: from which end, by what, and among which rows or periods."""

from collections.abc import Iterable
from functools import cached_property
from itertools import dropwhile, takewhile

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.statements.fields import Field, column, siblings
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import ORDINALS, Window, content, having, says
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.quantities.period import Period

_HALF_A_YEAR = 185  # days; with no window, a shorter period is ranked within its year


def is_superlative(statement: Statement) -> bool:
    """Whether its word gives one subject a place of its own."""
    word, before, after = statement.word, statement.before, statement.after
    follows_and = having(statement.earlier[-len(before) - 1 :][:1], "and")
    if (word.base and not follows_and) or statement.is_supposed or _is_shared(statement, bool(follows_and)):
        return False
    if statement.head and says(before[-2 - bool(says(before[-1:], "ordinals")) :][:1], "within"):
        return False
    is_last = not (after and (after[0].stem or "of" in after[0].cues))
    if says([word], "records"):
        return bool(says(before[-1:], "ever"))
    if says([word], "leading"):  # not "led to", or "led by"
        return bool(says(after[:1], "with")) and any(token.names_subject for token in before[-2:])
    if word.text == "last" or says([word], "ordinals"):
        return bool(says(before[-1:], "placings")) and is_last and word.text in ("last", *ORDINALS[1:])
    if not says([word], "determined"):
        return not (after and after[0].when)  # "the best June" is of the Junes
    # Not "most shops", "top-line", "the top 5", "most likely", or a bare "in the least".
    is_joined = statement.scene.text.startswith("-", word.end) and not any(map(_is_participle, after[:1]))
    is_bare = not (statement.head or statement.adjective) and having(before[-2:-1], "preposition")
    if is_joined or is_bare or any(token.quantity or says([token], "positions") for token in after[:1]):
        return False
    is_said_of = statement.adjective and having(before[-1:], "is") and not says(after[:1], "likelihood")
    is_adverb = before and is_last and says([word], "degrees")
    return bool(says(before[-1:], "determiners", "ordinals") or is_said_of or is_adverb)


def _is_shared(statement: Statement, follows_and: bool) -> bool:
    """ "One of the highest", "after North, the highest", "A and B were the most common events"."""
    before, earlier = statement.before, statement.earlier[::-1]
    since_figure = takewhile(lambda token: not token.quantity or token.quantity.form == "words", earlier)
    is_plural = follows_and or any(
        token.text.endswith("s") for token in (*statement.head[-1:], *statement.after[1:2])
    )
    kinds = [claim.kind for claim in statement.numbers if not claim.is_base]
    is_listed = len(kinds) > len(set(kinds))  # "the lowest prices, $5 in A and $4 in B"
    return bool(
        (says(before[-2:-1], "partitive") and says(before[-1:], "determiners"))
        or says(since_figure, "sharing")
        or any(token.quantity for token in before[-1:])
        or says(statement.after[:2], "denials")
        or (is_listed and not statement.head)
        or says((token for token in statement.clause if token.start < statement.word.start), "negations")
        or (is_plural and (says(before, "plurals") or is_listed))
    )


def _is_participle(token: Token) -> bool:
    return token.text.endswith(("ing", "ed"))


class Superlative:
    def __init__(self, statement: Statement) -> None:
        word, before, after, head = statement.word, statement.before, statement.after, statement.head
        self._statement, self._kin, index = (
            statement,
            statement.scene.source.kin,
            statement.scene.source.index,
        )
        self.first = says(before[-1:], "ordinals") or word
        self.place = ORDINALS.index(self.first.text.lower()) + 1 if says([self.first], "ordinals") else 1
        self.move = having([*head, *before[-2:]], *MOVES)  # the "increase" of "the largest increase"
        self.is_of_kind = bool(says(after[:1], "frequencies") and head)  # "the most common event"
        window = Window(after)
        nouns = [token for token in after if token.stem and not token.in_name and token is not window.grain]
        keys = {key: noun for noun in nouns[::-1] for key in index.values_of(noun.stem)}
        self._keys = [*keys]  # the facets that it names, as "the largest region" does
        is_own = says([word], "peaks", "records") or says(after, "ever") or says(before[-2:], "own")
        is_timed = (is_own or window.grain or window.is_field) and set(head).isdisjoint(keys.values())
        self._window = window if is_timed else None  # set if it is ranked over time
        if says([word], "peaks") and not window.is_field:  # "peaked in 2024"
            self._window = Window([])
        self._known = [self.first, self.move, window.grain, *head[-1:][: self.is_of_kind]]
        self._known += [t for t in (*before[-1:], *after) if says([t], "fillers", "so_far", "placings")]
        self._times = self._window.tokens if self._window else []

    @cached_property
    def topics(self) -> Topics:
        return Topics(self._statement, self._known, self._times)

    def is_narrowed(self, figure: Figure) -> bool:
        """Whether some word may leave rivals out, as "tracked" does in "the cheapest tracked service"."""
        statement = self._statement
        words = [token for token in statement.around if not token.base]
        among = dropwhile(lambda token: token.text != "among", statement.after if statement.head else ())
        unknown = statement.unexplained(figure, words, [*self._known, *self._times])
        return bool(unknown) or not statement.is_plain or any(token.in_name for token in among)

    def fields(self, figure: Figure) -> list[Field]:
        """Each set of rivals that it may mean."""
        statement, series = self._statement, figure.entries[0].series
        before, after, head = statement.before, statement.after, statement.head
        fields = [] if self._window else self._beside(figure)
        if fields is None or any(
            statement.word.text.lower() in name.text.lower().split() for name in series.names
        ):
            return []
        own = self._periods(series, figure.period) if figure.period else Field([], False)
        # "Was highest in May", "May was the highest" and a bare "the highest" may be of its own periods.
        is_when = any(t.when for t in before[:2]) or (
            any(t.when for t in after) and (not head or having(after, "is"))
        )
        is_bare = says(before[-2:], "determiners") and not head and (fields or not content([*before, *after]))
        has_history = len(own.rivals) > (not having(after, "is"))
        if self._window or (is_when and own.rivals) or (is_bare and has_history):
            return [*fields, own]
        return fields or ([column(self._kin, series)] if series.is_record else [])

    def _beside(self, figure: Figure) -> list[Field] | None:
        """The rows along each of its axes. None if its subject is a total, or one of a list."""
        statement, series = self._statement, figure.entries[0].series
        listed = {name for chain in statement.parse.chains for m in chain for name in m.meaning.names}
        fields = []
        for name in self._axes(series):
            names = [name, *self._sections(series, name)]
            field = siblings(self._kin, series, names, figure.period, self.is_of_kind)
            if name in listed or (not field and _is_in(name, statement.before)):
                return None
            if field and field.contenders(figure, self._kin):
                fields.append(field)
        return fields

    def _sections(self, series: Series, name: Name) -> list[Name]:
        """The headings above a row that the text leaves out. Rows under other headings are then rivals."""
        if not self.is_of_kind or name is not series.facets.get(LABEL):
            return []
        implied = self._statement.scene.source.index.implied[series] - {name}
        return [each for each in implied if not self.topics.scorer.coverage(each)]

    def _axes(self, series: Series) -> list[Name]:
        """The facets that it may be ranked over. "The highest revenue" is not ranked among the measures."""
        if keys := [key for key in self._keys if key in series.facets]:
            return [series.facets[key] for key in keys]
        statement, label = self._statement, series.facets.get(LABEL)
        free = [name for name in series.facets.values() if not _is_in(name, self._fixed(series))]
        said = [name for name in free if _is_in(name, statement.phrase)]
        if said and (said != [label] or statement.head):
            return said
        is_unnamed = not any(token.in_name for token in statement.phrase)
        has_label = said or is_unnamed or len(series.facets) == 1 or self.is_of_kind
        return [name for name in free if name is not label or has_label]

    def _fixed(self, series: Series) -> list[Token]:
        """The words that say what is ranked, and not who has the place."""
        statement, after, tokens = self._statement, self._statement.after, self._statement.parse.tokens
        if self.is_of_kind:  # "in the placebo group, the most common event was …"
            return [t for at, t in enumerate(tokens) if having(tokens[max(0, at - 2) : at], "in", "on")]
        is_said_of = not statement.head and not says(statement.before[-1:], "determiners")
        if is_said_of and any(token.in_name or token.when for token in after):
            # "Revenue was highest in the north", and "North led on revenue".
            return (
                []
                if series.measure and _is_in(series.measure, after) and series.facets.keys() != {LABEL}
                else statement.before
            )
        return list(takewhile(lambda token: token.in_name or not is_verb(token), after))

    def _periods(self, series: Series, period: Period) -> Field:
        """The like periods in its window, in whichever calendar. A peak with none is above its neighbours."""
        statement, calendar, window = (
            self._statement,
            self._statement.scene.calendar,
            self._window or Window([]),
        )
        series = max(self._kin.like(series, series.roles) or [series], key=lambda each: len(each.periods))
        like = [other for other in window.periods(series, period) if other != period.nominal]
        found = earlier = [other for other in like if other.last < period.last]
        is_so_far = says(statement.phrase, "so_far", "ever")
        if window.when and not (spans := calendar.resolve(window.when, period)):
            found = []
        elif window.when and window.tokens[0].base:  # "since March" leaves March out
            found = [other for other in earlier if all(other.first > span.last for span in spans)]
        elif window.when:
            last = period if window.when.to_date or is_so_far else calendar.period or series.periods[-1]
            found = [p for p in like if p.last <= last.last and all(span.contains(p) for span in spans)]
        elif says([statement.word], "peaks"):
            is_open = sum(bool(token.when) for token in statement.parse.tokens) == 1
            found = earlier[-1:] + like[len(earlier) :][:is_open]
        elif not (says(statement.phrase, "ever") or period.days > _HALF_A_YEAR):
            found = [other for other in earlier if other.year == period.year]
        is_narrow = bool(found or window.when or is_so_far)
        return Field([(series, other) for other in (found if is_narrow else like)], False, is_narrow)


def _is_in(name: Name, tokens: Iterable[Token]) -> bool:
    return any(name.terms & token.terms for token in tokens)
