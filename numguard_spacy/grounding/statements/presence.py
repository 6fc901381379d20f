"""Who has something at all: "no patient had a rash", "only on placebo", "every plant made a profit"."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import takewhile

from numguard_spacy.facts.names import PEOPLE, term_weight
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.formulas import Quotient
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.measures import is_a_rate, kind_of
from numguard_spacy.grounding.statements.fields import members
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topic import History, Topic
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.nouns import PERSONS
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict

_ALL, _HALF = Decimal(100), Decimal(50)


def none(statement: Statement) -> Iterator[Verdict]:
    """Where no subject is named, it may be meant of only some, unless it says "in either group"."""
    if any(token.quantity for token in statement.before):  # "5 patients had no rash"
        return
    found = [figure for topic in _readings(statement) if (figure := topic.figure)]
    there = [figure for figure in found if figure.value > 0]
    if there and (there == found or says(statement.phrase, "throughout")):
        yield statement.objection(Objection((there[0],)), statement.word)


def only(statement: Statement) -> Iterator[Verdict]:
    """ "Rash occurred only with placebo", "Placebo was the only arm with a rash"."""
    is_before = says(statement.before[-1:], "determiners")
    if not (
        having(statement.before[-2:-1], "is") if is_before else having(statement.after[:1], "preposition")
    ):
        return
    holders = [
        m for m in statement.mentions(statement.before if is_before else statement.after) if m.is_whole
    ]
    found = _readings(statement, ("count", "percent", "money"))
    names = [
        n for topic in found[:1] for m in holders for n in topic.series.names.intersection(m.meaning.names)
    ]
    for name in names[-1:] if len({topic.series.names for topic in found}) == 1 else ():
        others = (each.figure for each in members(found[0], [name]) if name not in each.series.names)
        if other := next((figure for figure in others if figure and figure.value > 0), None):
            yield statement.objection(Objection((other,)), statement.word)


def every(statement: Statement) -> Iterator[Verdict]:
    """All the people of a group, or each of the subjects."""
    if any(token.stem for token in statement.before) or statement.earlier:
        return
    after = [token for token in statement.after[:4] if not _is_a_count(token)]
    nouns = list(takewhile(lambda token: token.stem and not having([token], "is"), after[:3]))
    keys, is_most = statement.scene.source.index.key_terms, says([statement.word], "majority")
    is_narrowed = says([statement.word], "pair") or says(statement.after[:4], "relative", "narrowing")
    if any(token.stem in keys or says([token], "members") for token in nouns[:2]) and not is_most:
        found = [topic.figure for topic in _readings(statement, ("count", "money", "time"))]
        against = [figure for figure in found if figure and figure.value <= 0][: len(found) > 1]
    elif any(token.stem in PEOPLE or token.stem in PERSONS for token in nouns) and not is_narrowed:
        shares = list(map(_share, _readings(statement)))
        against = [
            each for each in shares if each and (each.value <= _HALF if is_most else each.value < _ALL)
        ]
        against = against if len(against) == len(shares) else []
    else:
        return
    if against:
        yield statement.objection(Objection((against[0],)), statement.word)


def _share(topic: Topic) -> Figure | None:
    if kind_of(topic.series) == "percent":
        return topic.figure if topic.series.unit == PERCENT else None
    wholes = topic.kin.wholes[topic.series]
    return Quotient(topic.formula, History(topic.kin, wholes[0])).at(topic.period) if wholes else None


def _readings(statement: Statement, kinds: tuple[str, ...] = ("count", "percent")) -> list[Topic]:
    """The figures that its words name, if they say nothing more, and name some thing that may be there."""
    goes_on = any(having(phrase[:1], "cause", "and") for phrase in statement.later[:1])
    words = [token for token in statement.phrase if token is not statement.word and not _is_a_count(token)]
    if goes_on or statement.is_supposed or statement.items[1:] or not all(map(_is_understood, words)):
        return []
    topics = Topics(statement, [token for token in statement.phrase if token.quantity])
    found = topics.named()
    is_clear = all(
        kind_of(each.series) in kinds
        and not (each.is_change or each.series.roles - {"events"} or topics.unexplained(each))
        and (kind_of(each.series) == "percent" or not is_a_rate(each.series))
        and any(not name.terms <= PEOPLE and topics.is_said(name) for name in each.series.names)
        for each in found
    )
    measures = {each.series.measure for each in found}
    is_said = all(topics.says_measure(each.series) or _is_named_by_its_row(each.series) for each in found)
    return found if is_clear and is_said and len(measures) == 1 else []


def _is_named_by_its_row(series: Series) -> bool:
    """Whether its label is only "Incidence" or an arm, so that another name says what is counted."""
    return len(series.names) > 1 and (
        kind_of(series) == "count"
        or not series.measure
        or all(term_weight(term) < 1 for term in series.measure.terms)
    )


def _is_a_count(token: Token) -> bool:
    """The "three" of "all three shops"."""
    return bool(token.quantity and token.quantity.form == "words" and not token.quantity.unit)


def _is_understood(token: Token) -> bool:
    """Any other word may narrow what is meant: "no new stores", "no rise in deaths"."""
    if token.quantity or not token.cues.isdisjoint(
        (*MOVES, "negation", "lacking", "versus", "rest", "margin")
    ):
        return False
    is_person = token.stem in PEOPLE or token.stem in PERSONS
    is_plain = (
        says([token], "present", "harmless", "members")
        or token.text.removesuffix("s") in WORDS["harmless"] | WORDS["members"]
    )
    return bool(not token.stem or token.terms or token.when or is_person or is_plain or having([token], "is"))
