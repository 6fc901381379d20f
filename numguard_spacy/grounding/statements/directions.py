"""Whether a figure is above or below another that the facts have: "rose to 6.4%", "higher than in May"."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.series import LABEL
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.operations import Reading
from numguard_spacy.grounding.figures import PERCENT, Figure, difference, growth
from numguard_spacy.grounding.measures import counts_down, is_change
from numguard_spacy.grounding.signs import is_stored_negative, polarity, speaks_of_a_loss
from numguard_spacy.grounding.statements.fields import siblings
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topics import Topics, counterpart, in_each
from numguard_spacy.grounding.statements.words import WORDS, content, having, says
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Problem, Verdict

_LISTS = (lexicon.entries(lexicon.load("cues")[cue]) for cue in ("up", "down", "better", "worse", "same"))
COMPARING = WORDS["moves"] | WORDS["comparatives"] | WORDS["flat"] | {"unchanged"}
_OPENERS = {entry.split()[0] for entries in _LISTS for entry in entries}
CUES = COMPARING | (_OPENERS - WORDS["measures"]) | WORDS["quick"] | WORDS["slow"]
_UNCHANGED = Decimal("0.03")  # a figure that moved by less than this share of itself may be called unchanged
_FLAT = 2 * _UNCHANGED  # "flat" and "steady" are looser
_NEARLY = Decimal("0.005")  # a target that is missed by less than this share may be called met
_FLAT_POINTS = Decimal("0.3")  # and so small a move of a percentage is flat, however small the percentage


class Comparison(NamedTuple):
    holds: bool
    figures: tuple[Figure, ...]


def to_level(statement: Statement) -> Iterator[Verdict]:
    """ "Rose to 7" and "unchanged at 7"."""
    word, numbers = statement.word, statement.numbers
    level = statement.scene.level(numbers[0]) if numbers and not any(c.is_base for c in numbers) else None
    if not level or is_of_a_change(statement):
        return
    figure, gap = level.figure, statement.parse.between(word, numbers[0].token)
    if _is_same(word):
        is_reached = bool(having([word], "same") or having(gap, "at"))
    else:  # "up to 7" is a bound
        is_move = word.text not in ("up", "down") or says(statement.before[-1:], "nudges")
        is_reached = bool(is_move and having([word], *MOVES) and having(gap[-1:], "to"))
    is_level = not figure.working or len({entry.series for entry in figure.entries}) > 1
    if not (is_reached and is_level) or _holds_as_usual(statement, figure):
        return
    is_doubted = says(statement.before, "negations") or statement.is_of_ranks or not statement.is_plain
    if not (is_doubted or statement.unexplained(figure, gap)):
        yield from objection(statement, comparisons(Topics(statement), figure))


def _holds_as_usual(statement: Statement, figure: Figure) -> bool:
    """A short way for the true statement that names no base: it holds against the period before."""
    if figure.working or not figure.period or any(token.base for token in statement.parse.tokens):
        return False
    base = Stored(figure.entries[0].series).at(figure.period.previous())
    found = base and base.period != figure.period and compare(statement, figure, base)
    return bool(found and found.holds)


def in_words(statement: Statement) -> Iterator[Verdict]:
    """ "Revenue fell in June", "rash was more frequent on A than on B", "ahead of budget", "did not grow"."""
    word, before, after = statement.word, statement.before, statement.after
    if not says([word], "meeting"):  # "met its 95% target" has a number that is no pair's
        is_with_number = any(token.quantity for token in (*before[-1:], *after)) and not having(after, "at")
        if is_with_number or any(claim.is_base or claim.items for claim in statement.numbers):
            return
    if is_of_a_change(statement) or not is_asserted(statement) or not statement.is_plain:
        return
    negation = says(before[-1:], "denials")
    known = [
        negation,
        _move(statement),
        *(t for t in statement.phrase if says([t], "anys", "others", "nudges")),
    ]
    anchors = statement.anchors()
    if anchors:
        base = [token for token in statement.around if token.base and not token.in_name]
        anchors = [figure for figure in anchors if not statement.unexplained(figure, base, known)]
        anchors = [figure for figure in anchors if figure.is_change or not figure.working] or anchors
    is_comment = not content([token for token in before if token is not negation])
    if anchors and (is_comment or says([word], "comparatives", "flat")):
        topics = Topics(statement, known)
        found = [each for figure in anchors for each in comparisons(topics, figure) or [None]]
    elif statement.numbers:
        return
    else:
        topics = Topics(statement, known)
        found = in_each(topics.find(), partial(comparisons, topics))
    if not negation:
        yield from objection(statement, found)
    elif found and found[0] and all(each and each.holds for each in found):
        yield statement.objection(Objection(found[0].figures), negation)


def is_asserted(statement: Statement) -> bool:
    """Whether its word is the phrase's verb or comparative, and not part of a noun: "higher sales helped"."""
    word, before, after = statement.word, statement.before, statement.after
    is_cased = word.text.islower() or word.text in ("More", "Fewer")
    if not is_cased or any(token.base for token in before) or having(statement.earlier[-1:], "or"):
        return False
    if says([word], "infinitives") and not (says(before[-1:], "denials") or having(before[-1:], "to")):
        is_of = having(after[:1], "in") and says(before[-3:], "articles")  # "saw a fall in revenue"
        return bool(is_of and says(before, "seeing") and not statement.numbers)
    if says([word], "meeting") or having([word], "over", "under"):
        return bool(having(after[:4], *SCENARIOS)) and not (after[0].cues & {"preposition"})
    if (
        says([word], "bounds")
        and any(t.is_noun or t.in_name for t in before[-1:])
        and not having(after, *SCENARIOS)
    ):
        return False  # "soldiers below officer rank"
    if _is_same(word):
        return not statement.head and bool(says(before[-2:], "staying") or having(before[-2:], "is"))
    if says([word], "comparatives"):
        kinds = [claim.kind for claim in statement.numbers]  # "rarer with time: 70% at first, then 29%"
        is_said_of = (
            kinds.count(kinds[0]) == 1 if kinds else having(before[-2:], "is") or says(before[-1:], "staying")
        )
        is_said_of = is_said_of or (not kinds and says(after[:1], "frequencies"))
        is_said_of = is_said_of and not says(before[-1:], "articles", "determiners")
        return bool(is_said_of) or any(token.base for token in (word, *after, *statement.earlier[:1]))
    is_noun = having(before[-1:], "of", "by", "on", "in") or (after and after[0].in_name and not before)
    return (
        bool(having([word], *MOVES))
        and not is_noun
        and not says(after[:2], "comparatives", "most", "least", "quick", "slow")
    )


def _move(statement: Statement) -> Token | None:
    """The "grew" of "grew faster than", which compares changes."""
    is_comparative = says([statement.word], "comparatives") and not statement.word.base
    return (
        having([t for t in statement.phrase if t is not statement.word], *MOVES) if is_comparative else None
    )


def comparisons(topics: Topics, figure: Figure) -> list[Comparison | None]:
    """A figure against each that the text may compare it with."""
    statement, kin = topics.statement, topics.statement.scene.source.kin
    move = _move(statement)
    is_level = not (figure.is_change or is_change(figure.entries[0].series))
    found = []
    for own in changes_of(None, figure, move) if move and is_level else [figure]:
        for base in _bases(topics, figure):
            other = counterpart(own, base.entries[0].series, base.period, kin) if own.working else base
            found.append(compare(statement, own, other) if other else None)
    is_of_all = says(statement.after, "anys") and all(found)  # "more than any other"
    return [min(filter(None, found), key=lambda each: each.holds)] if is_of_all and found else found


def changes_of(topics: Topics | None, figure: Figure, move: Token) -> list[Figure]:
    """A figure's changes, in percent and in size: on what the text names, or else on earlier periods."""
    series, period = figure.entries[0].series, figure.period
    if topics and (topics.base or "gap" in move.cues):
        topics.claim.base_roles = topics.claim.base_roles or frozenset(["budget"] * (not topics.base))
        bases = _named_bases(topics, figure)
    else:
        earlier = {period.previous(), period.shift(-1, "year").nominal} if period else set()
        bases = [base for each in sorted(earlier) if (base := Stored(series).at(each))]
    return [change for base in bases for way in (growth, difference) if (change := way(figure, base))]


def _all_bases(topics: Topics, figure: Figure) -> Iterator[tuple[Figure, bool]]:
    """Each with whether the text names it."""
    series, kin = figure.entries[0].series, topics.statement.scene.source.kin
    reading = Reading(Stored(series), series)
    for base, doubt in changes.bases(topics.claim, reading, figure.period, topics.timing, kin):
        if base and base.entries[:1] != figure.entries[:1]:
            yield base, doubt == "named"


def _named_bases(topics: Topics, figure: Figure) -> list[Figure]:
    own = figure.entries[0].series
    named = ((base, base.entries[0].series) for base, is_named in _all_bases(topics, figure) if is_named)
    return [base for base, other in named if other.table == own.table or len(other.names) == len(own.names)]


def _bases(topics: Topics, figure: Figure) -> list[Figure]:
    """What the text compares a figure with, or else each that it may mean."""
    statement, scene, series = topics.statement, topics.statement.scene, figure.entries[0].series
    is_of_all = says(statement.after, "anys")
    if topics.base and not is_of_all:
        return _named_bases(topics, figure)
    beside = []
    if says([statement.word], "comparatives"):  # "was lower in the north" may be than anywhere else
        names = [name for key, name in series.facets.items() if key != LABEL or len(series.facets) == 1]
        fields = [siblings(scene.source.kin, series, [name], figure.period) for name in names]
        beside = [
            f for field in fields if field for each, period in field.rivals if (f := Stored(each).at(period))
        ]
        if is_of_all:
            return beside if len(names) == 1 else []
    if "change" in series.roles:
        return []
    bases = [base for base, _ in _all_bases(topics, figure) if _is_earlier(base, figure)]
    claims = (claim for parse in (*statement.previous, statement.parse) for claim in parse.claims)
    others = [level.figure for level in map(scene.level, claims) if level and level.series is series]
    if not (scene.calendar.period or topics.timing.is_named):  # it may speak of the whole series
        others += filter(None, map(Stored(series).at, series.periods[:1]))
    return beside + (bases and bases + [other for other in others if _is_earlier(other, figure)])


def _is_earlier(base: Figure, figure: Figure) -> bool:
    is_before = base.period and figure.period and base.period.last < figure.period.last
    return bool(is_before) or "prior" in base.entries[0].series.roles


def compare(statement: Statement, figure: Figure, base: Figure) -> Comparison | None:
    """None if that cannot be judged. Equal figures may be rounded, and a loss may "rise" either way."""
    word, series, other = statement.word, figure.entries[0].series, base.in_unit(figure.unit)
    if other is None:
        return None
    gap = figure.value - other
    if _is_same(word):
        points = abs(gap) * figure.unit.factor if figure.unit and figure.unit.kind == PERCENT.kind else None
        is_loose = says([word], "flat")
        is_same = abs(gap) <= (_FLAT if is_loose else _UNCHANGED) * abs(other)
        return Comparison(is_same or bool(is_loose and points and points <= _FLAT_POINTS), (figure, base))
    said, move = statement.sign(series), _move(statement)
    if figure.is_change or is_change(series):  # a larger or a faster change is one further from zero
        said = pace(statement) or said
        is_by_size = pace(statement) or move or says([word], "sizes")
        if figure.value * other < 0 if is_by_size else min(figure.value, other) < 0:
            return None
        gap = abs(figure.value) - abs(other)
    elif is_stored_negative(series, (figure.value, other)) or (
        having([word], "up", "down") and speaks_of_a_loss(statement.before[::-1], series)
    ):
        gap = -gap
    elif (min if counts_down(series) else max)(figure.value, other) < 0:
        return None
    if says([word], "meeting"):
        good = polarity(series)
        return Comparison(good * gap >= -_NEARLY * abs(other), (figure, base)) if good else None
    return Comparison(said * gap > 0, (figure, base)) if said * gap else None


def pace(statement: Statement) -> int:
    """1 for "faster" or "accelerated", and -1 for "slowest" or "less quickly"."""
    words = [statement.adjective or statement.word]
    sign = -1 if statement.word.text in ("less", "least") else 1
    return sign * (bool(says(words, "quick")) - bool(says(words, "slow")))


def _is_same(word: Token) -> bool:
    return bool(having([word], "same") or says([word], "flat"))


def is_of_a_change(statement: Statement) -> bool:
    """Whether its word gives a number its sign, which is judged with that number."""
    own = (claim for claim in statement.parse.claims if claim.direction is statement.word)
    return any(c.motion != "level" and not c.is_base and not statement.scene.level(c) for c in own)


def objection(statement: Statement, found: list[Comparison | None]) -> Iterator[Verdict]:
    if found and found[0] and all(each and not each.holds for each in found):
        particle = says(statement.after[:1], "particles")  # the "up" of "went up"
        is_ranking = says(statement.after, "anys")  # the opposite of "more than any other" need not be true
        problem: Problem = "statement" if is_ranking else "direction"
        yield statement.objection(Objection(found[0].figures), particle or statement.word, problem=problem)
