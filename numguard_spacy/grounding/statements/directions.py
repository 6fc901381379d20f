"""Whether a figure is above or below another, as the text says: "rose to 6.4%", "higher than in May"."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.operations import Reading
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import counts_down, polarity
from numguard_spacy.grounding.signs import direction_of
from numguard_spacy.grounding.statements.scene import Scene, Statement, Topic, is_content
from numguard_spacy.grounding.statements.words import WORDS, having, is_negated, says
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


def of_figures(scene: Scene, word: Token) -> Iterator[Verdict]:
    """ "Rose from 5 to 7", "7, up from 5", "7, above the target of 5", "rose to 7" and "unchanged at 7"."""
    parse = scene.parse
    claim = next((claim for claim in parse.claims if claim.token.start > word.start), None)
    if not claim or not having([word], *MOVES, "same") or _is_of_a_change(scene, word):
        return
    before, after = scene.phrase(word)
    gap = parse.between(word, claim.token)
    if is_negated(before) or says(parse.tokens, "ranks"):
        return
    if pair := _pair(scene, word, before, after):
        one, two = map(scene.level, pair)
        if one and two and ("negative" in pair[0].cues) == ("negative" in pair[1].cues):
            if len(one.series.names ^ two.series.names) <= 2:
                yield from _objection(scene, word, [_compare(word, one.figure, two.figure)])
    elif (level := scene.level(claim)) and not level.figure.working and not any(map(is_content, gap)):
        is_reached = "same" in word.cues or (having(gap[-1:], "to") and word.text not in ("up", "down"))
        if is_reached and not scene.is_qualified() and not any(other.is_earlier for other in parse.claims):
            topic = Topic(level.series, level.figure.period)
            yield from _objection(scene, word, comparisons(Statement(scene, word), [topic]))


def in_words(scene: Scene, word: Token) -> Iterator[Verdict]:
    """ "Revenue fell in June", "rash was more frequent on A than on B", "ahead of budget", "did not grow"."""
    before, after = scene.phrase(word)
    negation = before[-1] if is_negated(before[-1:]) else None
    if not is_asserted(word, before, after) or _is_of_a_change(scene, word) or scene.is_qualified():
        return
    numbers = [token for token in after if token.quantity]
    if numbers and (numbers[-1].base or not having(after, "at")) or any(t.quantity for t in before[-1:]):
        return
    statement = Statement(scene, word, [negation])
    found = comparisons(statement, statement.topics())
    if not negation:
        yield from _objection(scene, word, found)
    elif found and found[0] and all(each and each.holds for each in found):
        yield scene.objection(negation, negation, Objection(found[0].figures))


def is_asserted(word: Token, before: list[Token], after: list[Token]) -> bool:
    """Whether a word is its phrase's verb or comparative, and not part of a noun: "higher sales helped"."""
    if not having([word], *MOVES) or not word.text.islower() or any(token.base for token in before):
        return False
    if says([word], "infinitives") and not (is_negated(before[-1:]) or having(before[-1:], "to")):
        return False
    if says([word], "comparatives"):
        return any(token.base for token in (word, *after))
    return not having(before[-1:], "of", "by", "on", "in") and not (after and after[0].in_name and not before)


def comparisons(statement: Statement, topics: Iterable[Topic]) -> list[Comparison | None]:
    """Those of all its readings. A subject with nothing to be compared with leaves the statement open."""
    found: dict[object, list[Comparison | None]] = {}
    for topic in topics:
        group = found.setdefault(topic.series.names, [])
        if figure := Stored(topic.series).at(topic.period):
            group += [_compare(statement.word, figure, base) for base in _bases(statement, topic, figure)]
    return [each for group in found.values() for each in group or [None]]


def _bases(statement: Statement, topic: Topic, figure: Figure) -> list[Figure]:
    """What the text compares a figure with, or else each earlier one that it may mean."""
    scene, (series, period), formula = statement.scene, topic, Stored(topic.series)
    kin = scene.source.kin
    found = changes.bases(statement.claim, Reading(formula, series), period, statement.timing, kin)
    if statement.base:
        return [base for base, doubt in found if base and doubt == "named" and base.entries != figure.entries]
    bases = [base for base, _ in found if base and _is_earlier(base, figure) and "change" not in series.roles]
    claims = (*scene.parse.claims, *(scene.previous.claims if scene.previous else ()))
    others = [level.figure for level in map(scene.level, claims) if level and level.series is series]
    if not scene.calendar.period:  # it may speak of the whole series
        others += filter(None, map(formula.at, series.periods[:1] if not statement.timing.is_named else ()))
    return bases and bases + [other for other in others if _is_earlier(other, figure)]


def _is_earlier(base: Figure, figure: Figure) -> bool:
    is_before = base.period and figure.period and base.period.last < figure.period.last
    return bool(is_before) or "prior" in base.entries[0].series.roles


def _compare(word: Token, figure: Figure, base: Figure) -> Comparison | None:
    """None if that cannot be judged. Equal figures may be rounded, and a loss may "rise" either way."""
    series, other = figure.entries[0].series, base.in_unit(figure.unit)
    if other is None or (min if counts_down(series) else max)(figure.value, other) < 0:
        return None
    gap = figure.value - other
    if "same" in word.cues:
        return Comparison(abs(gap) <= _UNCHANGED * abs(other), (figure, base))
    said = 0 if says([word], "ambiguous") and polarity(series) < 0 else direction_of(word, series)
    return Comparison(said * gap > 0, (figure, base)) if said and gap else None


def _is_of_a_change(scene: Scene, word: Token) -> bool:
    """Whether it gives a number its sign, which is judged with that number."""
    return any(c.direction is word and c.motion != "level" and not scene.level(c) for c in scene.parse.claims)


def _pair(scene: Scene, word: Token, before: list[Token], after: list[Token]) -> tuple[Claim, Claim] | None:
    """The two numbers that a word compares: the figure, and its base."""
    claims = scene.parse.claims
    base = next((claim for claim in claims if claim.is_base and claim.token in after), None)
    if base is None:
        return None
    gap = after[: after.index(base.token)]
    opener = next(token for token in (word, *after) if token.base == base.token.base)
    if having(gap, *MOVES) or any(is_verb(token) for token in gap):
        return None
    like = [claim for claim in claims if claim.kind == base.kind and not claim.is_base and scene.level(claim)]
    if opener is not word and opener.text not in ("from", "than", "on"):
        return None  # "rose to 5, against a limit of 7"
    if "from" in opener.cues:
        if ends := [claim for claim in like if claim.token in after and having(claim.before[:3], "to")]:
            return ends[0], base
    elif any(is_content(token) and not token.in_name for token in (*before, *gap) if not token.base):
        return None  # "control was greater at 6 than at 7" does not speak of the numbers
    for claim in [claim for claim in like if claim.token.start < base.token.start][-1:]:
        is_own = claim.token in (*before, *gap) or not any(map(is_content, before))
        if (
            is_own
            and not claim.items
            and not having(scene.parse.between(claim.token, word), "and", "clause", "cause")
        ):
            return claim, base
    return None


def _objection(scene: Scene, word: Token, found: list[Comparison | None]) -> Iterator[Verdict]:
    if found and found[0] and all(each and not each.holds for each in found):
        yield scene.objection(word, word, Objection(found[0].figures), "direction")
