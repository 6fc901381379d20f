"""The words that pick out rows: "open or pending", "over $500", "below their limit", "due in May"."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from itertools import permutations, takewhile
from operator import ge, gt, le, lt
from typing import Any, NamedTuple

from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.rows.sheet import WORDS, Column, Rows, Sheet
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.tokens import BREAKS, Token
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import stem, stem_set, stems

Test = Callable[[Any, Any], bool]

_LATE = stem_set(" ".join(WORDS["late"]))
_TESTS: dict[str, Test] = {"over": gt, "at least": ge, "under": lt, "at most": le}
_DENIALS = frozenset({"negation", "lacking", "excluding"})
_REACH = 4  # tokens from a word to the number, name or column that it governs
_MOST_COLUMNS = 6  # that are compared with one another


class Condition(NamedTuple):
    first: int  # the places of its tokens
    last: int
    key: object  # what it is a condition on
    ways: list[Rows]  # the rows that meet it, in each way that it may be read
    limits: tuple[Token, ...] = ()  # the numbers and times that it is stated with


def conditions(parse: Parse, sheet: Sheet) -> list[Condition]:
    """In reading order. Values of one facet in a list are one condition."""
    tokens, found = parse.tokens, list[Condition]()
    unsorted = [
        *_names(parse, sheet),
        *_flags(tokens, sheet),
        *_limits(tokens, sheet),
        *_times(tokens, sheet),
        *_columns(tokens, sheet),
    ]
    for each in sorted(unsorted, key=lambda each: (each.first, -each.last)):
        last = found[-1] if found else None
        if last and each.first <= last.last:
            continue
        gap = tokens[last.last + 1 : each.first] if last and last.key == each.key else None
        if last and gap is not None and all(not t.cues.isdisjoint(("and", "comma")) for t in gap):
            found[-1] = last._replace(
                last=each.last, ways=[last.ways[0] | each.ways[0]], limits=last.limits + each.limits
            )
        else:
            found.append(each)
    return [
        each._replace(ways=[sheet.rows - rows for rows in each.ways])
        if _is_denied(tokens, each.first)
        else each
        for each in found
    ]


def _leading(tokens: list[Token], at: int) -> list[Token]:
    """The few words before a place, the nearest first."""
    near = tokens[max(0, at - _REACH) : at][::-1]
    return list(takewhile(lambda token: not token.quantity and BREAKS.isdisjoint(token.cues), near))


def _is_denied(tokens: list[Token], at: int) -> bool:
    before = takewhile(lambda token: not token.terms, _leading(tokens, at))
    return any(not _DENIALS.isdisjoint(token.cues) for token in before)


def _names(parse: Parse, sheet: Sheet) -> Iterator[Condition]:
    for mention in parse.mentions:
        names = [name for name in mention.meaning.names if name in sheet.named]
        rows = Rows().union(*(sheet.named[name] for name in names))
        is_the_rows = all(word.stem in sheet.terms for word in mention.words) and not mention.is_whole
        if names and rows != sheet.rows and not is_the_rows and (mention.is_firm or len(names) == 1):
            first, last = parse.index[mention.words[0]], parse.index[mention.words[-1]]
            is_sure = all(word.stem in word.terms for word in mention.words)  # "waiting" may be "pending"
            yield Condition(first, last, sheet.keys[names[0]], [rows] if is_sure else [rows, sheet.rows])
    for at, token in enumerate(parse.tokens):
        if token.text.lower().startswith("un") and token.stem not in token.terms:  # "unpaid"
            terms = {stem(token.text[2:])}
            for name in (name for name in sheet.named if name.terms == terms):
                yield Condition(at, at, sheet.keys[name], [sheet.rows - sheet.named[name]])


def _flags(tokens: list[Token], sheet: Sheet) -> Iterator[Condition]:
    """ "Breached the SLA", where a column "SLA breached" says yes or no."""
    for key, rows in sheet.flags.items():
        others = " ".join({*sheet.keys.values(), sheet.table[-1]} - {key})
        own = set(stems(key)).difference(stems(others))
        said = [at for at, token in enumerate(tokens) if token.stem in own]
        if said and 2 * len(said) >= len(own):
            yield Condition(said[0], max(at for at in said if at - said[0] < _REACH), key, [rows])


def _test(token: Token) -> Test | None:
    """Of a word such as "exceed", "older" or "below"."""
    if token.cues.isdisjoint(("versus", "comparative")):
        return None
    return gt if token.cues & {"up", "over"} else lt if token.cues & {"down", "under"} else None


def _limits(tokens: list[Token], sheet: Sheet) -> Iterator[Condition]:
    for at, token in enumerate(tokens):
        if not (number := token.quantity):
            continue
        before, first = _leading(tokens, at), at
        word = next((each for each in before if _test(each)), None)
        if number.link == "range" and at > 2 and "between" in tokens[at - 3].cues and tokens[at - 2].quantity:
            first, limits = at - 2, {tokens[at - 2]: ge, token: le}
        elif number.bound in _TESTS:
            limits = {token: _TESTS[number.bound]}
        elif (
            word
            and any(not each.cues.isdisjoint(("versus", "on")) for each in before)
            and (test := _test(word))
        ):
            first, limits = at - 1 - before.index(word), {token: test}
        else:
            continue
        counted = tokens[at + 1 : at + 2] if number.noun else []
        fitting = [each for each in sheet.columns if each.numbers and _has_unit(each, number)]
        fitting = [each for each in fitting if each.series.unit and number.unit] or fitting
        near = [*_leading(tokens, first), *tokens[first : at + 3]]
        columns = (
            sheet.said(counted, fitting.__contains__) or sheet.said(near, fitting.__contains__) or fitting
        )
        if any(each.in_name for each in counted) and not sheet.said(counted):
            continue  # "over 4 runs" is no limit on their length
        ways = [
            sheet.rows.intersection(*(_within(column, limit, test) for limit, test in limits.items()))
            for column in columns
        ]
        if ways:
            first -= bool(before and first == at and not columns[0].terms.isdisjoint(before[0].terms))
            yield Condition(first, at + len(counted), columns[0], ways, tuple(limits))


def _has_unit(column: Column, number: Quantity) -> bool:
    unit = column.series.unit
    return states_unit(number.unit, "bare", unit) and bool(number.unit or not unit or unit.kind != "money")


def _within(column: Column, limit: Token, test: Test) -> Rows:
    assert limit.quantity
    value = limit.quantity.value
    stored = Interval(value, value, limit.quantity.unit).stored(value, column.series.unit)
    return column.where(lambda number: test(number, stored))


def _times(tokens: list[Token], sheet: Sheet) -> Iterator[Condition]:
    for at, token in enumerate(tokens):
        if not (when := token.when):
            continue
        before = _leading(tokens, at)
        dated = sheet.said(before, lambda column: column.days)
        own = {row: entry.period.first for row, entry in sheet.entries.items() if entry.period}
        calendars = [each.days for each in dated] or [
            own or next((c.days for c in sheet.columns if c.days), {})
        ]
        word, ways = before[0].text if before else "", []
        for days in filter(None, calendars):
            latest = max(days.values())
            if when.offset is None and (period := when.resolve(Period(latest, latest, "day"))):
                ways.append(Rows(row for row, day in days.items() if _is_in(day, period, word)))
        if ways and all(rows and rows != sheet.rows for rows in ways):
            yield Condition(at - bool(word) - bool(dated), at, "time", ways, (token,))


def _is_in(day: int, period: Period, word: str) -> bool:
    is_begun, is_open = day >= period.first, day <= period.last
    sides = {"before": not is_begun, "by": is_open, "after": not is_open, "since": is_begun}
    return sides.get(word, is_begun and is_open)


def _columns(tokens: list[Token], sheet: Sheet) -> Iterator[Condition]:
    """A column that is above another, or is not zero: "over budget", "running late", "with a discount"."""
    for at, token in enumerate(tokens):
        if token.stem in _LATE:
            delays = [each for each in sheet.columns if each.numbers and each.terms & _LATE]
            dated = [each.days for each in sheet.columns if each.days][:_MOST_COLUMNS]
            ways = [_compared(each.numbers, {}, gt) for each in delays]
            ways = ways or [_compared(one, two, gt) for one, two in permutations(dated, 2)]
            if ways := [rows for rows in ways if rows]:
                yield Condition(at, at, "late", ways)
        elif test := _test(token):
            after = list(
                takewhile(
                    lambda t: not t.quantity and BREAKS.isdisjoint(t.cues), tokens[at + 1 : at + _REACH]
                )
            )
            planned = [each for each in sheet.columns if any(t.cues & each.series.roles for t in after)]
            for base in (planned or sheet.said(after, lambda column: column.numbers))[:1]:
                like = [
                    c
                    for c in sheet.columns
                    if c.numbers and c is not base and c.series.unit == base.series.unit
                ]
                like = sheet.said(_leading(tokens, at), like.__contains__) or like[:_MOST_COLUMNS]
                if ways := [_compared(each.numbers, base.numbers, test) for each in like]:
                    yield Condition(at, at + len(after), base, ways)
        elif not token.quantity and not any(each.quantity for each in tokens[max(0, at - 1) : at]):
            for column in sheet.said([token], lambda column: column.numbers)[:1]:
                if len(column.nonzero) < len(sheet.rows):
                    yield Condition(at, at, column, [column.nonzero])


def _compared(one: Mapping[int, Decimal | int], two: Mapping[int, Decimal | int], test: Test) -> Rows:
    """With no other column, against zero."""
    return Rows(row for row, value in one.items() if (row in two or not two) and test(value, two.get(row, 0)))
