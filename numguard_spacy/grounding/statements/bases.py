"""What a figure is compared with: what the text names, or else each figure that it may mean."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import nan

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.changes import is_start
from numguard_spacy.grounding.candidates.formulas import Across, Fixed
from numguard_spacy.grounding.candidates.naming import is_reference
from numguard_spacy.grounding.figures import Formula, difference, growth
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.periods import is_like, parts_of, same_part
from numguard_spacy.grounding.statements.fields import members
from numguard_spacy.grounding.statements.topic import Before, Topic, earlier
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.period import When

Ways = dict[
    object, list[Topic]
]  # each way to read a comparison, with all the bases that it must hold against
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MOST_SIBLINGS = 40
_MOST_APART = 3  # names and roles that only one of two like figures has


def bases(topics: Topics, topic: Topic) -> Ways:
    """A number says more than a name. After "rose to 7", one that no "from" opens may be another matter."""
    statement, base = topics.statement, topics.base
    numbers = [c for c in topics.numbers if c.is_base and (not base or c.token.bracket or c.token in base)]
    numbers = [claim for claim in numbers if claim.token.base == numbers[0].token.base]
    is_from = numbers and having(numbers[0].before, "from")
    ways = _stated(
        topics, topic, numbers, _MOST_APART if statement.is_comparative or (is_from and topics.stated) else 0
    )
    if base and not ways and all(map(statement.scene.support.get, numbers[:1])):
        later = [
            claim for claim in topics.numbers if claim.token.start > base[0].start > statement.word.start
        ]
        ways = _named(topics, topic) or _stated(
            topics, topic, later if statement.is_comparative else [], _MOST_APART
        )
    elif not base and not (ways and (statement.is_comparative or is_from)):
        ways |= _usual(topics, topic)
    found = {way: [each for each in others if _is_other(topic, each)] for way, others in ways.items()}
    return {way: others for way, others in found.items() if others}


def _is_other(topic: Topic, base: Topic) -> bool:
    return bool(topic.figure and base.figure and base.figure.entries != topic.figure.entries)


def _stated(topics: Topics, topic: Topic, numbers: list[Claim], most: int) -> Ways:
    """Of some numbers, those whose figures are most like it."""
    found = [each for claim in numbers for each in topics.topic_of(claim) if _is_other(topic, each)]
    names = [m for m in topics.statement.mentions(topics.base) if m.is_subject and m.is_firm]
    found = [
        each for each in found if not names or any(m.meaning.series >> each.series.id & 1 for m in names)
    ]
    least = min([most, *map(topic.distance, found)])
    like = [each for each in found if topic.distance(each) == least]
    return {"stated": like} if like else {}


def _named(topics: Topics, topic: Topic) -> Ways:
    words = topics.base
    if says(words, "anys"):  # "more than any other"
        return {key: members(topic, [topic.series.facets[key]]) for key in topic.subject_keys}
    mentions = [m for m in topics.statement.mentions(words) if m.is_firm]
    each = [list(_by_mention(topics, topic, mention)) for mention in mentions]
    each += [[*_in_scenario(topic, role)] for role in sorted(SCENARIOS) if having(words, role)]
    if not mentions and having(words, "total", "mean"):
        each.append([*_wholes(topic)])
    named = {word for mention in mentions for word in mention.words}
    if not all(each) or topics.unexplained(topic, [word for word in words if word not in named]):
        return {}
    if len(each) == 1:
        return {at: [base] for at, base in enumerate(each[0])}
    return {"all": [found[0] for found in each]} if all(len(found) == 1 for found in each) else {}


def _by_mention(topics: Topics, topic: Topic, mention: Mention) -> Iterator[Topic]:
    series, kin = topic.series, topic.kin
    if mention.when:
        yield from _in_time(topics, topic, mention.when)
        return
    names = [name for key, name in series.facets.items() if key in mention.meaning.keys]
    rows = [row for row in kin.group(series, names[-1:]) if row is not series and names]
    rows = [row for row in rows if mention.meaning.series >> row.id & 1]
    is_its_own = mention.meaning.series >> series.id & 1
    for row in rows:
        yield from topic.moved(row)
    if not (rows or is_its_own):
        yield from topic.moved(kin.named(series, mention, any_unit=topic.is_change))


def _in_time(topics: Topics, topic: Topic, when: When) -> Iterator[Topic]:
    """Beside a month, "2025" is that month of it, and "this year" is where the year began."""
    own = topic.period
    for period in topics.resolve(when, topic.series, own) if own else ():
        if own and is_like(period, own):
            yield topic.at(period)
        elif own and period.contains(own):
            inside = parts_of(topic.series, period)[:1]
            yield from (topic.at(each) for first in inside for each in (first, first.previous()))
        elif own and (part := same_part(own, period)) != period:
            yield topic.at(part)
    if when.offset == -1 and when.grain == "year":
        yield from _in_scenario(topic, "prior")


def _in_scenario(topic: Topic, role: str) -> Iterator[Topic]:
    return topic.moved(topic.kin.in_scenario(role, topic.series))


def _wholes(topic: Topic) -> Iterator[Topic]:
    """ "The overall figure", "the average"."""
    for key in topic.subject_keys:
        yield from topic.moved(topic.kin.without(topic.series, topic.series.facets[key]))
        yield replace(topic, formula=Across(topic.kin, topic.series, frozenset([key]), "mean"))


def _usual(topics: Topics, topic: Topic) -> Ways:
    """The period or the year before, an earlier figure nearby, a baseline, a plan or another subject."""
    statement, scene, series, period = topics.statement, topics.statement.scene, topic.series, topic.period
    found = [*_in_scenario(topic, "prior")]
    if period:
        claims = (claim for parse in (*statement.previous, statement.parse) for claim in parse.claims)
        stated = [f.figure.period for f in map(scene.level, claims) if f and f.series is series]
        first = series.periods[: not scene.calendar.period]  # it may speak of the whole series
        last = [each for each in series.latest(40, period.first - 1) if is_like(each, period)][-1:]
        others = [
            *(last or [earlier(period, False)]),
            earlier(period, True),
            *stated,
            *(() if topics.is_dated else first),
        ]
        found += [topic.at(each) for each in dict.fromkeys(others) if each and each.last < period.last]
    is_static = statement.is_comparative and not says(statement.before[-2:], "becoming")
    found += _in_scenario(topic, "budget") if is_static or having([statement.word], "gap") else ()
    for key, name in series.facets.items():
        rows = topic.kin.group(series, [name])[:_MOST_SIBLINGS]
        if is_static and key in topic.subject_keys and not statement.is_attribute:
            pass
        elif any(token.text in WORDS["ordering"] for token in statement.after[1:3]):  # "rose with dose"
            rows = tuple(row for row in rows if _size(row, key) < _size(series, key))
        else:
            is_caused = says([statement.word], "causing") and any(t.names_subject for t in statement.before)
            rows = tuple(
                r for r in rows if not period and (is_start(r, series) or (is_caused and is_reference(r)))
            )
        found += (each for row in rows for each in topic.moved(row))
    return {_way(topic, each): [each] for each in found}


def _size(row: Series, key: str) -> float:
    """The first number in one of its names. A placebo's dose is none."""
    number = _NUMBER.search(row.facets[key].text)
    return float(number[0]) if number else 0 if is_reference(row) else nan


def _way(topic: Topic, base: Topic) -> object:
    """What is alike for each subject or period that is compared in one way."""
    steps = topic.period and base.period and round((topic.period.last - base.period.last) / topic.period.days)
    return steps, base.series.names - topic.series.names, base.series.roles


def changes(topics: Topics, topic: Topic, move: Token, is_own_base: bool) -> list[Topic]:
    """A level's changes. The base that the text names may be theirs, or that of their comparison."""
    formulas: list[Formula | None]
    if is_own_base and topics.base:
        named = (each[0] for each in _named(topics, topic).values())
        formulas = [Fixed(each.formula, each.period) for each in named]
    elif having([move], "gap") or says([move], "to_plan"):
        formulas = [topic.formula.moved(partial(topic.kin.in_scenario, "budget"))]
    else:
        formulas = [Before(topic.formula, is_yearly) for is_yearly in (False, True)]
        formulas.append(topic.formula.moved(partial(topic.kin.in_scenario, "prior")))
        if topic.series.periods[2:] and not (topics.statement.scene.calendar.period or topics.is_dated):
            formulas.append(Fixed(topic.formula, topic.series.periods[0]))
    joins = (growth,) if topics.statement.pace else (growth, difference)
    found = (topic.against(base, join) for base in formulas if base for join in joins)
    return [each for each in found if each.figure]
