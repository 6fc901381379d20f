"""Whether a figure is above or below another, as the text says: "rose to 6.4%", "higher than in May"."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.operations import Reading
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import counts_down, polarity
from numguard_spacy.grounding.signs import direction_of
from numguard_spacy.grounding.statements.statement import Statement, Topic, content, in_each
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict

_LISTS = (lexicon.entries(lexicon.load("cues")[cue]) for cue in ("up", "down", "better", "worse", "same"))
CUES = frozenset(entry.split()[0] for entries in _LISTS for entry in entries) - WORDS["measures"]
_UNCHANGED = Decimal("0.03")  # a figure that moved by less than this share of itself may be called unchanged


class Comparison(NamedTuple):
    holds: bool
    figures: tuple[Figure, ...]


def of_figures(statement: Statement) -> Iterator[Verdict]:
    """ "Rose from 5 to 7", "7, up from 5", "7, above the target of 5", "rose to 7" and "unchanged at 7"."""
    word, parse = statement.word, statement.parse
    following = [claim for claim in parse.claims if claim.token.start > word.start]
    if not following or not having([word], *MOVES, "same") or _is_of_a_change(statement):
        return
    if says(statement.before, "negations") or says(parse.tokens, "ranks"):
        return
    if base := next((claim for claim in following if claim.is_base and claim.token in statement.after), None):
        yield from _objection(statement, [_with_base(statement, base)])
    elif (level := statement.scene.level(following[0])) and not level.figure.working and statement.is_plain:
        gap = parse.between(word, following[0].token)
        is_reached = "same" in word.cues or (having(gap[-1:], "to") and word.text not in ("up", "down"))
        if is_reached and not content(gap):
            yield from _objection(
                statement, comparisons(statement.read(), [(level.series, level.figure.period)])
            )


def _with_base(statement: Statement, base: Claim) -> Comparison | None:
    """The nearest number of the same measure, against the one that the word compares with."""
    word, after, other = statement.word, statement.after, statement.scene.level(base)
    gap = after[: after.index(base.token)]
    opener = next(token for token in (word, *after) if token.base == base.token.base)
    if (
        not other
        or having(gap, *MOVES)
        or any(map(is_verb, gap))
        or (opener is not word and not says([opener], "own_bases"))
    ):
        return None
    if "from" not in opener.cues and any(
        not (t.in_name or t.base) for t in content([*statement.before, *gap])
    ):
        return None  # "control was greater at 6 than at 7" does not speak of the numbers
    claims = [c for c in statement.parse.claims if c.token in after or c.token.start < word.start]
    for claim in sorted(claims, key=lambda c: (c.token not in after, abs(c.token.start - word.start))):
        level = None if claim.is_base else statement.scene.level(claim)
        if level and level.figure.in_unit(other.figure.unit) is not None:
            apart = len(level.series.names ^ other.series.names)
            is_like = apart <= (2 if claim.token in statement.phrase else 0) and not claim.items
            is_like = is_like and ("negative" in claim.cues) == ("negative" in base.cues)
            return _compare(word, level.figure, other.figure) if is_like else None
    return None


def in_words(statement: Statement) -> Iterator[Verdict]:
    """ "Revenue fell in June", "rash was more frequent on A than on B", "ahead of budget", "did not grow"."""
    numbers = [token for token in (*statement.before[-1:], *statement.after) if token.quantity]
    if (
        not is_asserted(statement)
        or _is_of_a_change(statement)
        or (numbers and not having(statement.after, "at"))
    ):
        return
    negation = says(statement.before[-1:], "denials")
    found = comparisons(statement, statement.read([negation]).topics())
    if not negation:
        yield from _objection(statement, found)
    elif found and found[0] and all(each and each.holds for each in found):
        yield statement.objection(Objection(found[0].figures), negation)


def is_asserted(statement: Statement) -> bool:
    """Whether its word is the phrase's verb or comparative, and not part of a noun: "higher sales helped"."""
    word, before, after = statement.word, statement.before, statement.after
    is_cased = word.text.islower() or word.text in ("More", "Fewer")
    if not having([word], *MOVES) or not is_cased or any(token.base for token in before):
        return False
    if says([word], "infinitives") and not (says(before[-1:], "denials") or having(before[-1:], "to")):
        return False
    if says([word], "comparatives"):
        return any(token.base for token in (word, *after, *statement.earlier[:1]))
    return not having(before[-1:], "of", "by", "on", "in") and not (after and after[0].in_name and not before)


def comparisons(statement: Statement, topics: Iterable[Topic]) -> list[Comparison | None]:
    return in_each(topics, partial(_with_bases, statement))


def _with_bases(statement: Statement, topic: Topic) -> list[Comparison | None]:
    figure = Stored(topic[0]).at(topic[1])
    return (
        [_compare(statement.word, figure, base) for base in _bases(statement, topic, figure)]
        if figure
        else []
    )


def _bases(statement: Statement, topic: Topic, figure: Figure) -> list[Figure]:
    """What the text compares a figure with, or else each earlier one that it may mean."""
    scene, (series, period), formula = statement.scene, topic, Stored(topic[0])
    found = changes.bases(
        statement.claim, Reading(formula, series), period, statement.timing, scene.source.kin
    )
    if statement.base:
        return [base for base, doubt in found if base and doubt == "named" and base.entries != figure.entries]
    bases = [base for base, _ in found if base and _is_earlier(base, figure) and "change" not in series.roles]
    claims = (claim for parse in (*statement.previous, statement.parse) for claim in parse.claims)
    others = [level.figure for level in map(scene.level, claims) if level and level.series is series]
    if not (scene.calendar.period or statement.timing.is_named):  # it may speak of the whole series
        others += filter(None, map(formula.at, series.periods[:1]))
    return bases and bases + [other for other in others if _is_earlier(other, figure)]


def _is_earlier(base: Figure, figure: Figure) -> bool:
    is_before = base.period and figure.period and base.period.last < figure.period.last
    return bool(is_before) or "prior" in base.entries[0].series.roles


def _compare(word: Token, figure: Figure, base: Figure) -> Comparison | None:
    """None if that cannot be judged. Equal figures may be rounded, and a loss may "rise" either way."""
    series, other = figure.entries[0].series, base.in_unit(figure.unit)
    if other is None or (min if counts_down(series) else max)(figure.value, other) < 0:
        return None
    if "same" in word.cues:
        return Comparison(abs(figure.value - other) <= _UNCHANGED * abs(other), (figure, base))
    said = 0 if says([word], "ambiguous") and polarity(series) < 0 else direction_of(word, series)
    return Comparison(gap > 0, (figure, base)) if (gap := said * (figure.value - other)) else None


def _is_of_a_change(statement: Statement) -> bool:
    """Whether its word gives a number its sign, which is judged with that number."""
    own = (claim for claim in statement.parse.claims if claim.direction is statement.word)
    return any(claim.motion != "level" and not statement.scene.level(claim) for claim in own)


def _objection(statement: Statement, found: list[Comparison | None]) -> Iterator[Verdict]:
    if found and found[0] and all(each and not each.holds for each in found):
        yield statement.objection(Objection(found[0].figures), statement.word, problem="direction")
