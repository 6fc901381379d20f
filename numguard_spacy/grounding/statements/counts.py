"""How many subjects, rows or periods meet a condition: "two of our three regions are ahead of plan"."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from operator import ge, gt, le, lt

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import Stored, entries_in, is_record
from numguard_spacy.grounding.figures import Figure, counted
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.statements.directions import (
    Comparison,
    comparisons,
    is_asserted,
)
from numguard_spacy.grounding.statements.fields import is_member
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topics import Topic, Topics, in_each
from numguard_spacy.grounding.statements.words import ORDINALS, Window, says
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Expected, Objection, Verdict
from numguard_spacy.quantities.units import fits

TESTS = {"over": gt, "at least": ge, "under": lt, "at most": le}
_MOST_COMPARED = 200  # subjects or periods, each of which is compared with its own base
_NOUN_REACH = 5  # tokens from a quantifier to its noun: "two of our three largest regions"


def of_subjects(statement: Statement) -> Iterator[Verdict]:
    """The statement's word is the condition: a direction, or a number with a bound."""
    bound, index = statement.word.quantity, statement.scene.source.index
    rest = [*statement.before, *statement.after]
    number = next((token for token in rest if token.quantity), None)
    quantifier = says(rest, "all", "none") or number or says(rest, "only")
    if (
        not quantifier
        or any(
            claim.token is quantifier and claim.motion == "change" and claim.direction in statement.later
            for claim in statement.parse.claims
        )
        or not statement.is_plain
        or not (bound or is_asserted(statement))
    ):
        return
    following = rest[rest.index(quantifier) + 1 :][:_NOUN_REACH]
    total = next((token for token in following if token.quantity), None)
    noun = next((t for t in following if t.stem in index.key_terms or t.is_noun or t.in_name), None)
    if any(token.quantity for token in rest if token not in (quantifier, total)):
        return
    keys = index.values_of(noun.stem) if noun else {}
    among = statement.scene.source.finder.series_with[noun.terms] if noun and not keys else 0
    for name in (name for names in keys.values() for name in names):
        among |= index.series_named[name]
    for unit, mask in index.by_unit.items() if bound else ():
        written = bound and bound.unit
        is_fit = (
            fits(written, unit) if written and unit else not written and (not unit or unit.kind == "count")
        )
        among &= -1 if is_fit else ~mask
    known = [
        quantifier,
        noun,
        says(rest, "only"),
        says(rest, "relative"),
        *(t for t in statement.before if bound and is_verb(t)),
    ]
    if not among:
        return
    # Each member is a reading, and all of them give one field.
    read = Topics(statement, known)
    found = read.find(among)
    topics = {
        (s.names - _varying(read, s, keys), s.unit, s.table, s.roles, p): (s, p) for s, p in found
    }.values()
    size = total.quantity.value if total and total.quantity else 2 if says([quantifier], "pair") else None
    fields = [f for topic in topics if (f := _field(read, topic, keys)) and size in (None, len(f))]
    labels = {label for series, _ in topics if (label := series.facets.get(LABEL))}
    is_named = len(labels) == 1 or all(map(read.scorer.is_said, labels))
    if fields:
        yield from _verdicts(read, quantifier, total, fields, is_named and len(fields) == len(topics))


def _verdicts(
    read: Topics, word: Token, total: Token | None, fields: list[list[Comparison]], is_sure: bool
) -> Iterator[Verdict]:
    statement = read.statement
    number, is_all, is_only = word.quantity, bool(says([word], "all")), bool(says([word], "only"))
    known = statement.scene.verdicts.get(word.start)
    if number and (
        number.bound != "exact" or number.unit or number.value % 1 or (known and known.status == "grounded")
    ):
        return
    said = number.value if number else int(is_only)
    right = next((f for f in fields if sum(c.holds for c in f) == (len(f) if is_all else said)), None)
    named = [c for c in right or () if all(map(read.scorer.is_said, c.figures[0].entries[0].series.names))]
    if is_only and named and not any(each.holds for each in named):
        right = None
    field = right or fields[0]
    meeting = [each.figures[0] for each in field if each.holds]
    is_whole = total or not number or not 0 < said < len(meeting) or says(statement.phrase, "only")
    if not (right or (is_sure and is_whole and len({sum(c.holds for c in f) for f in fields}) == 1)):
        return  # "two shops grew" may be of more than two
    yield from _supported(statement, statement.word, [], "")
    yield from _supported(statement, total, [each.figures[0] for each in field], "those compared")
    count = counted(len(meeting), "those that meet the condition", [f.entries[0] for f in meeting], None)
    if right:
        yield from _supported(statement, word, meeting, "those that meet the condition")
    elif number and not number.implied:
        expected = Expected(count.value, None, tuple(entry.fact for entry in count.entries), count.formula)
        yield Verdict(number, statement.parse.sentence, "ungrounded", problem="value", expected=expected)
    else:
        odd = [each for each in field if each.holds != is_all] or field
        yield statement.objection(Objection(tuple(f for each in odd[:2] for f in each.figures)), word)


def _varying(read: Topics, series: Series, keys: Collection[str]) -> set[Name]:
    is_said = read.scorer.is_said
    return {n for key, n in series.facets.items() if key in keys or (key != LABEL and not is_said(n))}


def _field(read: Topics, topic: Topic, keys: Collection[str]) -> list[Comparison] | None:
    """Whether the condition holds for each subject or row, if that is known for all."""
    (series, period), bound = topic, read.statement.word.quantity
    rows = read.statement.scene.source.kin.group(series, _varying(read, series, keys))
    group = [row for row in rows if not row.names < series.names]  # without the total
    if len(group) > _MOST_COMPARED and not bound:
        return None
    if is_record(series) and (not series.periods or not keys):
        span = period if read.timing.is_named else None
        members = [figure for s in group for entry in entries_in(s, span) if (figure := Figure.of(entry))]
    else:
        members = [figure for s in group if keys and (figure := Stored(s).at(period))]
    named = ({name for s in group if (name := s.facets.get(key)) and is_member(name)} for key in keys)
    if len(members) < 2 or any(len(names) != len(members) for names in named):
        return None
    if bound:
        own = Interval(bound.value, bound.value, bound.unit).own
        return [Comparison(TESTS[bound.bound](own(f.value, f.unit), bound.value), (f,)) for f in members]
    found = [_compared(read, (each, period)) for each in group]
    known = [each[0] for each in found if each[0] and all(c and c.holds == each[0].holds for c in each)]
    return known if len(known) == len(members) else None


def of_periods(statement: Statement) -> Iterator[Verdict]:
    """ "Grew in every month of 2026", "has risen for two months in a row", "for the third straight month"."""
    after = statement.after
    run = says(after, "runs")
    marker = (
        (says(after, "ordinals") or next((t for t in after if t.quantity), None))
        if run
        else says(after, "all")
    )
    if not marker or not is_asserted(statement):
        return
    window = Window([token for token in after if not token.base])
    if not run and not (window.when and window.grain and marker.start < window.grain.start):
        return
    read = Topics(statement, [marker, window.grain, run], () if run else window.tokens)
    said = (
        int(marker.quantity.value)
        if marker.quantity
        else ORDINALS.index(marker.text.lower()) + 1
        if run
        else None
    )
    topics = read.find() or [
        (f.entries[0].series, f.period) for f in statement.anchors() if not f.working and statement.is_plain
    ]
    steps = {topic: _steps(read, topic, window, bool(run))[:said] for topic in topics}
    breaks = [next((s for s in each if not (s and s.holds)), None) for each in steps.values() if each]
    if breaks and breaks[0] and all(breaks):
        yield statement.objection(Objection(breaks[0].figures), marker)
    for each in steps.values():
        if len(held := [step.figures[0] for step in each if step and step.holds]) == said:
            yield from _supported(statement, marker, held, "periods in a row")


def _steps(read: Topics, topic: Topic, window: Window, is_run: bool) -> list[Comparison | None]:
    """Whether it holds in each period, the latest first."""
    series, period = topic
    periods = [p for p in window.periods(series, period)[::-1] if p.last <= period.last] if period else []
    if window.when and not is_run:
        spans = read.statement.scene.calendar.resolve(window.when, period)
        periods = [p for p in periods if spans and all(span.contains(p) for span in spans)]
        periods = periods if read.base else periods[:-1]  # the first may only be where it starts
    found = [_compared(read, (series, each)) for each in periods[:_MOST_COMPARED]]
    return [next((c for c in each if not c or c.holds), each[0]) for each in found]


def _compared(read: Topics, topic: Topic) -> list[Comparison | None]:
    return in_each([topic], partial(comparisons, read))


def _supported(
    statement: Statement, token: Token | None, members: Sequence[Figure], what: str
) -> Iterator[Verdict]:
    """Support a number that the facts did not: a count of `what`, or else the bound that was counted by."""
    known = statement.scene.verdicts.get(token.start) if token else None
    if token and token.quantity and (not known or known.problem):
        count = counted(len(members), what, [figure.entries[0] for figure in members], None)
        facts, formula = tuple(entry.fact for entry in count.entries), count.formula if what else None
        yield Verdict(
            token.quantity, statement.parse.sentence, "derived" if what else "unchecked", facts, formula
        )
