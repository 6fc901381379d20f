"""The walk over some data, which makes a fact of each figure and a passage of each text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any

from numguard_spacy.errors import InputError
from numguard_spacy.evidence.data.checking import check_rows
from numguard_spacy.evidence.data.fields import MAX_NAME, Fields, read_fields
from numguard_spacy.evidence.data.keys import COUNTED_WRAPPERS, MAX_KEY, Key, read_key
from numguard_spacy.evidence.data.money import IN_CENTS, SERVICE
from numguard_spacy.evidence.data.periods import grain_of, name_by_step, take_idle_times
from numguard_spacy.evidence.data.relative import as_scenarios
from numguard_spacy.evidence.data.scope import Scope
from numguard_spacy.evidence.data.shapes import TOO_DEEP, Budget, Row, as_rows
from numguard_spacy.evidence.data.text import take_apart
from numguard_spacy.evidence.data.totals import mark_totals
from numguard_spacy.evidence.data.values import Amount, Moment, Text
from numguard_spacy.evidence.documents import document_facts
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.fact import MAX_EXPONENT
from numguard_spacy.facts.origin import Origin, Passage
from numguard_spacy.files import MB
from numguard_spacy.quantities.period import Period

MAX_TEXT = 20 * MB  # characters of one string

_INTERVAL = re.compile(r"\b(?:(ci|conf|confidence|credible)|interval|range|bounds)(?![a-z])\D*(9\d)?")
_PLACES = re.compile(r"\[\d+\]|#\d+")
_CONFIDENCE = re.compile(r"\b(?:9\d )?(?:ci|conf int)(?: ?9\d)?\b", re.IGNORECASE)
_HOLDER = re.compile(r" (?:list|info|data|details)$")
_NO_KEY = read_key("")
_LARGEST = MAX_EXPONENT // 2  # digits
_spelled = lru_cache(maxsize=4096)(Period.__str__)


def data_facts(data: Any, file: str = "", fiscal_year_end: int | None = None) -> FactSet:
    """The facts of any JSON. Its prose is the set's passages."""
    gatherer = Gatherer(fiscal_year_end)
    gatherer.add(data, "", Scope(file))
    return gatherer.fact_set()


@dataclass(slots=True)
class _Table:
    """Lists of one shape that are each for another period or subject."""

    path: str
    rows: int = 0
    settings: set[object] = field(default_factory=set)


class Gatherer:
    """Collects the facts and passages of some data and texts."""

    def __init__(self, fiscal_year_end: int | None = None) -> None:
        self.passages: list[Passage] = []
        self.names_of_ids: dict[str, str] = {}
        self._facts: dict[str, Fact] = {}
        self._tables: list[FactSet] = []
        self._periods: set[Period | None] = set()  # that each piece of data states for the whole of itself
        self._lists: dict[object, _Table] = {}
        self._fiscal_year_end = fiscal_year_end
        self._budget = Budget()
        self._is_prompt = False
        self._service = 0
        self._last: tuple[Period | None, str | None] = None, None

    def add(self, data: Any, path: str, scope: Scope, is_prompt: bool = False) -> None:
        """Read some data or a text. `path` opens the name of each of its facts."""
        self._is_prompt, scope = is_prompt, replace(scope, fiscal_year_end=self._fiscal_year_end)
        with _within_the_stack():
            if isinstance(data, str):
                self._text(data, path, scope)
            else:
                self._data(data, path, scope)

    def fact_set(self) -> FactSet:
        stated = self._periods - {None}
        period = str(stated.pop()) if len(stated) == 1 else None
        facts = FactSet(self._facts.values(), passages=self.passages, period=period)
        return facts.merged(*self._tables) if self._tables else facts

    def _data(self, data: Any, path: str, scope: Scope) -> None:
        data = self._budget.plain(data)
        self._object(read_fields(data if type(data) is dict else {"": data}), path, scope)

    def _object(
        self, fields: Fields, path: str, scope: Scope, paths: Mapping[str, str] | None = None
    ) -> None:
        scope = scope.within(fields)
        if scope.marks:  # what one result shows of a payment service holds for the next
            scope.marks |= self._service
            self._service |= SERVICE * (scope.marks == IN_CENTS)
        if fields.dates and not (scope.table or scope.steps or "scenario" in scope.about):
            self._periods.add(scope.period)
        if len(fields.names) > 1:
            self._note_ids(fields.names)
        if scope.row is None and not fields.is_total:
            check_rows([fields])
        is_alone = fields.figures == 1
        keyed_rows = _keyed_rows(fields) if fields.figures > 1 and scope.row is None else {}
        for written, key, value in fields.entries:
            kind = type(value)
            at = _joined(path, paths[written] if paths else written)
            if kind is int or kind is Decimal:
                if _is_usable(number := Decimal(value) if kind is int else value):
                    self._fact(at, key, scope, *scope.measured(key, number, is_alone))
            elif kind is Amount:
                self._fact(
                    at, key, scope, value.value, value.unit or scope.measured(key, value.value, True)[1]
                )
            elif kind is Moment:
                self._date(at, key, scope, value)
            elif kind is Text:
                self._text(value.text, at, scope.under(key))
            elif kind is list:
                self._list(value, at, path, key, scope)
            elif written in keyed_rows:
                inner = scope.under(key).copy()
                inner.table, inner.row = path, keyed_rows[written]
                self._object(value, at, inner)
            else:
                self._object(value, at, scope.under(key))

    def _note_ids(self, names: Mapping[str, str]) -> None:
        if name := names.get("name") or names.get("title") or names.get("full name"):
            self.names_of_ids.update((text, name) for key, text in names.items() if key.endswith("id"))

    def _list(self, items: list[Any], path: str, parent: str, key: Key, scope: Scope) -> None:
        kinds = set(map(type, items))
        if len(items) == 2 and kinds <= {int, Decimal} and (interval := _INTERVAL.search(key.text)):
            return self._interval(items, path, key, scope, interval[2] if interval[1] else None)
        if kinds == {list} and (named := as_rows(items)):
            items, parent = named, path
        self._count(len(items), path, key, scope, are_figures=kinds <= {int, Decimal} and bool(items))
        if key.kind == "id":
            return None
        rows = [read_fields(item if isinstance(item, dict) else {"": item}, is_row=True) for item in items]
        if dict in kinds and key.text == key.name:  # some "meters" or "days" are things, and no unit
            key = replace(key, unit=None)
        scope = scope.under(key).copy()
        scope.is_listed = True
        name_by_step(rows)
        as_scenarios([row.names for row in rows])
        mark_totals(rows)
        check_rows(rows)
        if moments := take_idle_times(rows):
            self._passage("\n".join(moments), path, scope)
        table = self._table(path or "rows", scope, rows)
        scope.table, scope.grain = table.path, scope.grain or grain_of(rows)
        for number, (item, fields) in enumerate(zip(items, rows, strict=True)):
            table.rows += 1
            scope.row, before = table.rows, len(self._facts)
            if type(item) is Row:
                self._object(fields, parent, scope, item.paths)
            else:
                self._object(fields, f"{path}[{number}]", scope)
            if len(self._facts) == before and fields.names:  # so that it can be counted
                self._fact(f"{path}[{number}]", _NO_KEY, scope.within(fields), None, None)
        return None

    def _table(self, path: str, scope: Scope, rows: list[Fields]) -> _Table:
        """July's rows and August's are one table, whether they come in one result or from two calls."""
        columns = rows and (*rows[0].names, *(written for written, _, _ in rows[0].entries))
        shape = scope.file, scope.title, _PLACES.sub("", path), tuple(columns), tuple(scope.about)
        setting = scope.period, tuple(scope.about.values())
        table = self._lists.get(shape)
        if table is None or setting in table.settings:
            table = self._lists[shape] = _Table(path)
        table.settings.add(setting)
        return table

    def _count(self, length: int, path: str, key: Key, scope: Scope, are_figures: bool) -> None:
        """A list's length counts what it is named after, unless that is the measure of its figures."""
        things, suffixes = _HOLDER.subn(
            "", key.text if key.text in COUNTED_WRAPPERS else key.name or scope.step.name
        )
        is_named = suffixes or any(word.endswith("s") for word in things.split())
        if (are_figures and key.kind != "id") or not is_named:
            key, things = _NO_KEY, "results"
        scope = scope.under(key)
        about = {name: text for name, text in scope.about.items() if text != things}
        period, name = scope.period and _spelled(scope.period), self._free(f"len({path})")
        # Nothing but the question says what the rows of a query are.
        title = f"{scope.title} {scope.question}".strip() if key is _NO_KEY else scope.title
        origin = Origin(scope.file, "", path, title)
        self._facts[name] = Fact(name, length, label=things, period=period, about=about, origin=origin)

    def _interval(self, ends: list[Any], path: str, key: Key, scope: Scope, level: str | None) -> None:
        if _CONFIDENCE.search(key.text):
            key = replace(key, name=_CONFIDENCE.sub("", key.name).strip() or "confidence interval")
        for number, (end, statistic) in enumerate(zip(ends, ("lower", "upper"), strict=True)):
            inner = scope.copy()
            inner.about = scope.about | {"statistic": statistic}
            if _is_usable(Decimal(end)):
                self._fact(f"{path}[{number}]", key, inner, *scope.measured(key, Decimal(end), False))
        if level:
            self._fact(f"{path} level", read_key("confidence level"), scope, Decimal(level), "%")

    def _date(self, path: str, key: Key, scope: Scope, moment: Moment) -> None:
        if moment.period.grain != "day":
            return self._passage(str(moment.period), path, scope.under(key))
        day = date.fromordinal(moment.period.first)
        undated = scope.copy()
        undated.period = None
        self._fact(path, key, undated, day, None)
        if moment.clock:
            self._passage(f"{day} {moment.clock}", path, scope.under(key))
        return None

    def _fact(
        self, path: str, key: Key, scope: Scope, value: Decimal | date | None, unit: str | None
    ) -> None:
        label, about, period = scope.facets(key)
        if period is not self._last[0]:  # a row's figures share theirs
            self._last = period, period and _spelled(period)
        origin = Origin(scope.file, scope.table, path, scope.title, scope.row)
        fact = Fact.unchecked(value, unit, label, self._last[1], about, origin)
        fact.name = path if path.strip() and path not in self._facts else self._free(path or "value")
        self._facts[fact.name] = fact

    def _free(self, name: str) -> str:
        return f"{name}#{len(self._facts)}" if name in self._facts or name.isspace() else name

    def _text(self, text: str, path: str, scope: Scope) -> None:
        if len(text) > MAX_TEXT:
            raise InputError(f"a text has over {MAX_TEXT:,} characters, which is the limit")
        data, tables, prose = take_apart(text)
        for number, value in enumerate(data):
            self._data(value, f"{path}#{number + 1}" if number else path, scope)
        if prose.strip():
            self._passage(prose, path, scope)
        for document, written in tables:
            facts = None
            with suppress(InputError):  # a table that cannot be read is still text
                facts = document_facts(document, _place(scope, path), self._fiscal_year_end)
            if facts:
                self._tables.append(facts)
            else:
                self._passage(written, path, scope)

    def _passage(self, text: str, path: str, scope: Scope) -> None:
        if scope.lead:  # which heads prose, and is part of a short value's own sentence
            text = f"# {scope.lead}\n\n{text}" if len(text) > MAX_NAME else f"{scope.lead}: {text}"
        self.passages.append(Passage(text, _place(scope, path), self._is_prompt))


def _place(scope: Scope, path: str) -> str:
    return ", ".join(filter(None, (scope.file, path)))


def _joined(path: str, key: str) -> str:
    return f"{path}.{key[:MAX_KEY]}" if path and key and key[0] != "[" else path + key[:MAX_KEY]


def _is_usable(number: Decimal) -> bool:
    """Not NaN, which stands for a missing value, nor a size that no measure has."""
    return number.is_finite() and -_LARGEST < number.adjusted() < _LARGEST


def _keyed_rows(fields: Fields) -> Mapping[str, int]:
    """The row number of each key, in an object whose values are all objects of one shape."""
    shapes = {
        tuple(written for written, _, _ in value.entries) if type(value) is Fields else None
        for _, _, value in fields.entries
    }
    if len(shapes) > 1 or None in shapes:
        return {}
    rows = (written for written, key, _ in fields.entries if key.name and not key.roles and not key.unit)
    return {written: number for number, written in enumerate(rows, 1)}


@contextmanager
def _within_the_stack() -> Iterator[None]:
    """Each string may hold JSON, and so start the count of levels anew."""
    try:
        yield
    except RecursionError:
        raise InputError(TOO_DEEP) from None
