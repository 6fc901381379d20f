"""Whether a figure is above, below or level with another: "rose to 6.4%", "behind budget", "flat"."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile
from math import isclose
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.figures import Figure, difference, growth
from numguard_spacy.grounding.measures import counts_down, kind_of
from numguard_spacy.grounding.signs import has_right_sign, is_stored_negative, polarity, speaks_of_a_loss
from numguard_spacy.grounding.statements.bases import bases, changes
from numguard_spacy.grounding.statements.phrases import is_predicate, subject_of
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.topic import Topic
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.quantity import Stretch
from numguard_spacy.quantities.writing import write

_MOVING = (lexicon.entries(lexicon.load("cues")[cue]) for cue in ("up", "down", "better", "worse", "same"))
CUES = (
    frozenset(entry.split()[0] for entries in _MOVING for entry in entries).union(
        *(WORDS[name] for name in ("comparatives", "flat", "quick", "slow", "meeting", "on_plan"))
    )
    - WORDS["measures"]
    - WORDS["superlatives"]
    - WORDS["manners"]
)
_VARIANCE = frozenset({"budget", "change"})
_ROUNDED = 0.1  # how far a stored variance may be from one that is worked out
_UNCHANGED = Decimal("0.03")  # a figure that moved by less than this share of itself may be called unchanged
_IN_LINE, _FLAT = Decimal("0.05"), Decimal("0.08")  # "in line with", "flat" and "almost unchanged" are looser
_FLAT_POINTS = Decimal("0.3")  # and so small a move of a percentage is flat, however small the percentage
_NEARLY = Decimal("0.005")  # a target that is missed by less than this share may be called met


class Comparison(NamedTuple):
    holds: bool
    figures: tuple[Figure, ...]


def judge(statement: Statement, known: Collection[Token | None]) -> Iterator[Verdict]:
    """Of "North and South grew", each must have grown."""
    is_of_another = any(
        t.text.endswith("ed") and is_verb(t) for t in statement.before[-1:]
    )  # "not paid rose"
    negation = None if is_of_another else says(statement.before[-3:], "denials")
    is_open = not negation or says(statement.before[-1:], "significant")  # "did not significantly reduce"
    if is_open and says(statement.before, "negations"):
        return
    if statement.is_attribute and says(statement.before[-2:], "determiners") and not statement.is_comparative:
        known = [*known, *statement.before]  # "North gave half of the rise in sales"
    is_judged = False
    for others in statement.items:
        topics = Topics(statement, [*known, *others])
        found = [each for topic in topics.find() for each in comparisons(topics, topic).values()]
        is_judged |= bool(found)
        if found and all(each and each.holds == bool(negation) for each in found):
            yield _objection(statement, found, topics)
            return
    yield from () if is_judged or negation else _as_written(statement)


def _objection(statement: Statement, found: list[Comparison | None], topics: Topics) -> Verdict:
    why = Objection(found[0].figures if found[0] else ())
    if negation := says(statement.before[-3:], "denials"):
        return statement.objection(why, negation)
    if says(topics.base, "anys"):  # the opposite of "more than any other" need not be true
        return statement.objection(why, statement.word)
    if statement.word.text in ("in", "on"):  # "on target", whose first word says nothing alone
        return statement.objection(why, statement.word, *statement.after[:1])
    particle = says(statement.after[:1], "particles")  # the "up" of "went up"
    return statement.objection(why, particle or statement.word, problem="direction")


def is_asserted(statement: Statement, counts: Collection[Token | None]) -> bool:
    """Whether its word says where a figure stands, and is no name, preposition or sign of a number."""
    word, before, after, scene = statement.word, statement.before, statement.after, statement.scene
    signed = (
        c for c in statement.parse.claims if c.direction is word and not c.is_base and c.token not in counts
    )
    pairs = {claim.previous for claim in statement.numbers if claim.tie == "versus"}
    if any(
        c.motion != "level" and not (scene.level(c) or (c.motion == "either" and c in pairs)) for c in signed
    ):
        return False
    is_of_ranks = says(statement.parse.tokens, "ranks") and any(c.kind == "bare" for c in statement.numbers)
    if statement.is_supposed or statement.is_in_a_base or is_of_ranks or having(before[-1:], "or"):
        return False
    is_a_name = (
        statement.head and says(before[-1:], "determiners") and having(before[-2:-1], "preposition", "of")
    )
    own = takewhile(lambda token: not token.base, after)
    is_followed = says(own, "comparatives") and not word.base
    if (is_a_name and statement.is_comparative) or (is_followed and not having(after[:1], "to")):
        return False  # "in the higher band"; "grew more than", which is the other word's statement
    if says([word], "meeting", "on_plan") or having([word], "over", "under"):
        return bool(having(after[: 1 if word.text == "on" else 4], *SCENARIOS)) and not (
            having(after[:1], "preposition")
            or after[0].quantity
            or (word.text == "on" and having(before, *MOVES))
        )
    if _is_level_with(statement):
        return word.text != "in" or bool(word.base and having([word], "versus"))
    if says([word], "comparatives") or statement.pace:
        return _compares(statement)
    is_object = says([word], "particles") and not statement.base and not having(after[:1], "from")
    if is_object and not (having(before[-2:], "is") or any(t.in_name for t in before[-1:])):
        return False  # "take up", "up to 5"
    if having(before[-1:], "to") and not says(before, "managing", "only"):
        return False  # "a plan to cut costs"
    if says(after[:4], "superlatives") or any(token.quantity for token in after[:1]):
        return False  # "grew fastest", "raised nine points"
    return (
        bool(having([word], *MOVES))
        and not statement.move
        and (
            not statement.is_attribute
            or _is_of_a_measure(statement)
            or any(c.is_base for c in statement.numbers)
        )
    )


def _compares(statement: Statement) -> bool:
    base, after = statement.base, statement.after
    if says([statement.word], "to_plan") and statement.head and not having(base, *SCENARIOS):
        return False  # "a favourable mix"
    if base or (statement.word.base and statement.has_object):
        is_subject = (
            base
            and statement.is_attribute
            and having(after[after.index(base[-1]) :] if base[-1] in after else [], "is")
        )
        return bool(base and not is_subject)  # "lower sales than in May are a risk"
    if says([statement.word], "bounds"):  # "set out above"
        return bool(having(statement.before[-2:], "is")) and not statement.after
    return (
        not statement.is_attribute or _is_of_a_measure(statement) or any(c.is_base for c in statement.numbers)
    )


def _is_of_a_measure(statement: Statement) -> bool:
    """ "Higher sales" and "a fall in sales", but not "the higher dose" or "lower sales teams"."""
    after = statement.after
    is_of = having(after[:1], "in", "of")
    name = next(iter(statement.mentions(after[1:3] if is_of else after[:1])), None)
    is_definite = says([statement.word], "sizes") or (
        not is_of and says(statement.before[-1:], "determiners")
    )
    is_joined = statement.scene.text.startswith("-", statement.word.end)
    return bool(name and name.is_firm and not (name.is_subject or name.when or is_definite or is_joined))


def _is_level_with(statement: Statement) -> bool:
    word, before = statement.word, statement.before
    if word.text == "changed":
        return any(token.text in ("little", "barely", "hardly") for token in before[-1:])
    is_said_of = having(before[-2:], "is") or says(before[-2:], "staying") or not statement.head
    return bool((having([word], "same") or says([word], "flat") or word.text == "in") and is_said_of)


def comparisons(topics: Topics, topic: Topic) -> dict[object, Comparison | None]:
    """A figure against its bases, for each way to read the statement."""
    statement, found = topics.statement, dict[object, Comparison | None]()
    move = statement.move if says([statement.word], "comparatives") or statement.pace else None
    if (
        topic.is_change
        and not move
        and having([statement.word], *MOVES)
        and not says([statement.word], "comparatives")
    ):
        return _by_its_sign(topics, topic)
    each = changes(topics, topic, move, False) if move and not topic.is_change else [topic]
    for at, own in enumerate(each):
        for way, others in bases(topics, own).items():
            results = [_compare(statement, own, other) for other in others]
            found[at, way] = min(filter(None, results), key=lambda each: each.holds) if all(results) else None
    return found


def _by_its_sign(topics: Topics, topic: Topic) -> dict[object, Comparison | None]:
    """ "Pain fell", of a change in pain."""
    figure, said = topic.figure, topics.statement.sign(topic.series)
    if not figure or figure.working or topics.stated or topics.base or counts_down(topic.series):
        return {"sign": None} if not (figure and figure.working) else {}
    return {"sign": Comparison(said * figure.value >= 0, (figure,))}


def _compare(statement: Statement, topic: Topic, other: Topic) -> Comparison | None:
    """None if that cannot be judged. Equal figures may be rounded, and a loss may "rise" either way."""
    word, series, figure, base = statement.word, topic.series, topic.figure, other.figure
    if not (figure and base) or (value := base.in_unit(figure.unit)) is None:
        return None
    if series.is_prose and word.text in (figure.entries[0].fact.sentence or "").split():
        return None  # the "less" of "worried less" is part of what is measured
    gap, said, figures = figure.value - value, statement.sign(series), (figure, base)
    if word.text == "on" and polarity(series) * gap >= 0 and says(statement.after[:1], "aims"):
        return Comparison(True, figures) if polarity(series) else None  # "on target" may be beyond it
    if word.text == "on" or _is_level_with(statement):
        is_slight = (
            kind_of(series) == "percent"
            and abs(gap) * (figure.unit.factor if figure.unit else 1) <= _FLAT_POINTS
        )
        if having([word], "same") and not says(statement.before, "loosely"):
            return Comparison(abs(gap) <= _UNCHANGED * abs(value), figures)
        return Comparison(
            is_slight or abs(gap) <= (_IN_LINE if says([word], "on_plan") else _FLAT) * abs(value), figures
        )
    if topic.is_change:  # a larger or a faster change is one further from zero
        is_by_size = statement.pace or statement.move or says([word], "sizes")
        if figure.value * value < 0 if is_by_size else min(figure.value, value) < 0:
            return None
        gap, said = abs(figure.value) - abs(value), statement.pace or said
    elif is_stored_negative(series, (figure.value, value)) or (
        having([word], "up", "down") and speaks_of_a_loss(statement.before[::-1], series)
    ):
        gap = -gap
    elif (min if counts_down(series) else max)(figure.value, value) < 0:
        return None
    if says([word], "meeting"):
        slack = 0 if kind_of(series) == "percent" else _NEARLY * abs(value)
        return Comparison(polarity(series) * gap >= -slack, figures) if polarity(series) else None
    return Comparison(said * gap > 0, figures) if said * gap else None


def _as_written(statement: Statement) -> Iterator[Verdict]:
    """Nothing rises from 7 to 5. But if the evidence has only one of the two, the other is at fault."""
    word, scene = statement.word, statement.scene
    base = next((claim for claim in statement.numbers if claim.is_earlier), None)
    own = base and _reached(statement, base)
    if not (base and own) or "negative" in statement.parse.cues:
        return
    one, two = own.quantity, base.quantity
    said = bool(having([word], "up")) - bool(having([word], "down"))
    verdicts = [scene.verdicts.get(claim.token.start) for claim in (own, base)]
    is_wrong = {bool(each and each.problem and not each.facts) for each in verdicts}
    if any(each and each.expected for each in verdicts):
        return
    is_alike = two.unit in (one.unit, None) and two.noun in (one.noun, None) and two.per in (one.per, None)
    is_plain = all(q.value > 0 and not q.signed and q.bound in ("exact", "about") for q in (one, two))
    is_negative = any(found.figure.value < 0 for found in map(scene.found, (own, base)) if found)
    if (
        is_alike
        and is_plain
        and len(is_wrong) == 1
        and not is_negative
        and said * (one.value - two.value) < 0
    ):
        side = "above" if one.value > two.value else "below"
        why = Objection(reason=f"{write(one.value, one.unit)} is {side} {write(two.value, two.unit)}")
        yield statement.objection(why, word, problem="direction")


def variances(scene: Scene, parse: Parse) -> Iterator[Verdict]:
    """A stored variance may count a saving as above zero, so its direction is that of actual less plan."""
    for claim in parse.claims:
        found, word = scene.found(claim), claim.direction
        if (
            found
            and word
            and found.series.roles >= _VARIANCE
            and not (found.figure.working or claim.quantity.signed)
        ):
            kin, series = scene.source.kin, found.series
            sides = (
                [*kin.like(series, roles), *kin.like(replace(series, unit=None), roles)][:1]
                for roles in (series.roles - _VARIANCE, series.roles - {"change"})
            )
            both = [f for side in sides for each in side if (f := Stored(each).at(found.figure.period))]
            gaps = filter(None, (join(both[0], both[1]) for join in (difference, growth) if both[1:]))
            gap = next(
                (g for g in gaps if isclose(abs(g.value), abs(found.figure.value), rel_tol=_ROUNDED)), None
            )
            if gap and not has_right_sign(claim, Candidate(gap, gap.entries[0].series, [])):
                words = Stretch(word.start, word.end, "direction")
                yield Verdict(
                    words, parse.sentence, "ungrounded", problem="direction", objection=Objection(tuple(both))
                )


def multiple(statement: Statement) -> Iterator[Verdict]:
    """Nothing doubles from 8 to 4, though the one is twice the other."""
    word, scene = statement.word, statement.scene
    found = next((scene.found(claim) for claim in statement.parse.claims if claim.token is word), None)
    if found and len(found.figure.entries) == 2 and scene.text.endswith("ed", 0, word.end):
        one, two = found.figure.entries
        if one.series is two.series and one.period and two.period and one.period.last < two.period.last:
            yield statement.objection(Objection(tuple(filter(None, map(Figure.of, (one, two))))), word)


def _reached(statement: Statement, base: Claim) -> Claim | None:
    """The number after "to", or else the one just before "up from"."""
    gap = statement.parse.between(statement.word, base.token)
    if says([statement.word], "comparatives") or base.items or any(map(is_predicate, gap)):
        return None
    found = [c for c in statement.numbers if having(c.before[:1], "to") and "interval" not in c.cues]
    if not found and having(gap[:1], "from") and not subject_of(statement.phrase):
        found = statement.preceding[-1:]
    is_like = (
        found and not found[0].items and found[0].motion != "change" and base.kind in (found[0].kind, "bare")
    )
    return found[0] if is_like and found[0].tie not in ("range", "dash") else None
