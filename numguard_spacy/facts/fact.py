"""One measured figure."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from dataclasses import field as dataclass_field
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

from numguard_spacy.errors import InputError, brief, nearest
from numguard_spacy.facts.origin import Origin
from numguard_spacy.quantities.period import parse_canonical

PRELIMINARY_BELOW = 30  # the usual floor for treating a sample's mean as stable
MAX_EXPONENT = 300  # results carry values as JSON numbers, which most readers hold as doubles

WHOLE_KEY = "part of"  # of a facet that a text may name and need not, since it tells no facts apart

# Keys for people and other programs, which cannot be a facet in the wrong place.
REMARKS = {"note", "notes", "comment", "comments", "remark", "remarks", "description", "source", "id", "url"}
_SPELLED_DATE = re.compile(r"\w{1,9}[./ -]\w{1,9},?[./ -]\d{2,4}")
_EXACT_INTEGERS = 2**53  # a double holds every whole number below this
_TOO_LARGE = 10 ** (MAX_EXPONENT + 1)


@dataclass(slots=True, init=False, repr=False)
class Fact:
    """A value with its unit and its facets: `label`, `period` and each entry of `about`."""

    name: str
    value: Decimal | date | None
    unit: str | None
    label: str | None
    period: str | None
    about: Mapping[str, str]
    sentence: str | None
    query: str | None
    source_ids: tuple[str, ...]
    sample_size: int | None
    origin: Origin | None = dataclass_field(compare=False)  # the same figure may stand in two files

    def __init__(
        self,
        name: str,
        value: Decimal | float | date | str | None,
        unit: str | None = None,
        *,
        label: str | None = None,
        period: str | int | date | None = None,
        about: Mapping[str, Any] | None = None,
        sentence: str | None = None,
        query: str | None = None,
        source_ids: Sequence[str] = (),
        sample_size: int | None = None,
        origin: Origin | Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise InputError(
                f"a fact's name is empty or not text: {brief(name)} (its value is {brief(value)})"
            )
        self.name = name
        # Fact sets are built by the million and once per draft, so the usual types skip a call.
        try:
            self.value = None if value is None else _value(value)
            self.unit = (unit or None) if unit is None or type(unit) is str else _text("unit", unit)
            self.label = (label or None) if label is None or type(label) is str else _facet("label", label)
            self.period = None if period is None else canonical_period(period)
            self.about = {} if about is None else _about(about)
            self.sentence = None if sentence is None else _text("sentence", sentence)
            self.query = None if query is None else _text("query", query)
            self.source_ids = () if type(source_ids) is tuple and not source_ids else _sources(source_ids)
            self.sample_size = None if sample_size is None else _sample_size(sample_size)
            self.origin = origin if origin is None or isinstance(origin, Origin) else _origin(origin)
        except InputError as error:
            raise InputError(f"fact {brief(name)}: {error}") from None

    @classmethod
    def unchecked(
        cls,
        value: Decimal | date | None,
        unit: str | None,
        label: str | None,
        period: str | None,
        about: Mapping[str, str],
        origin: Origin | None,
    ) -> "Fact":
        """A fact, as yet unnamed, from fields that are known to be valid. Tables make them by the million."""
        fact = cls.__new__(cls)
        fact.name, fact.value, fact.unit, fact.label, fact.period = "", value, unit, label, period
        fact.about, fact.origin, fact.source_ids = about, origin, ()
        fact.sentence = fact.query = fact.sample_size = None
        return fact

    @classmethod
    def from_dict(cls, data: Any) -> "Fact":
        """A fact from its JSON form."""
        try:
            return cls(**data)
        except TypeError:
            return cls(**_fields_of(data))

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with the fields that are set."""
        value = self.value
        data: dict[str, Any] = {"name": self.name}
        data["value"] = value.isoformat() if isinstance(value, date) else json_number(value)
        for key in FIELDS[2:-1]:
            if (item := getattr(self, key)) or item == 0:
                data[key] = dict(item) if key == "about" else list(item) if key == "source_ids" else item
        if self.origin:
            data["origin"] = self.origin.to_dict()
        return data

    @property
    def is_preliminary(self) -> bool:
        return self.sample_size is not None and self.sample_size < PRELIMINARY_BELOW

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Fact({', '.join(f'{key}={item!r}' for key, item in self.to_dict().items())})"


FIELDS = tuple(field.name for field in fields(Fact))


def exact_number(field: str, value: object) -> Decimal:
    """A finite number as the decimal that it was written as: the float 0.1 is one tenth."""
    kind = type(value)
    number = None
    if kind is Decimal:
        number = value
    elif type(value) is int:
        number = Decimal(value) if -_TOO_LARGE < value < _TOO_LARGE else Decimal("inf")
    elif isinstance(value, (float, str, Decimal, Real)) and kind is not bool:
        with suppress(InvalidOperation):
            number = Decimal(str(value).replace("−", "-"))
    if not isinstance(number, Decimal):
        raise InputError(
            f"{field} {brief(value)} is not a number. Write one in full, such as 5200000 or 79.2."
        )
    if not number.is_finite() or abs(number.adjusted()) > MAX_EXPONENT:
        raise InputError(f"{field} {brief(number)} is not a finite number within 1e±{MAX_EXPONENT}")
    return number


def json_number(number: Decimal | None) -> Decimal | float | None:
    """An `int` or a `float` that reads back as this number. One with too many digits stays a `Decimal`."""
    if number is None:
        return None
    if (text := str(number)).lstrip("-").isdigit() and abs(number) < _EXACT_INTEGERS:
        return int(number)
    double = float(text)
    return double if repr(double) == text or Decimal(repr(double)) == number else number


def canonical_period(period: object) -> str | None:
    """The canonical spelling of a period as users type it."""
    if type(period) is not str:
        period = _facet("period", period) or ""
    if period and (canonical := _spelling(period)) is not None:
        return canonical
    if period.strip():
        raise InputError(
            f"the period {brief(period)} is not clear. Write it as 2026, 2026-Q3, 2026-09 or 2026-09-30."
        )
    return None


@lru_cache(maxsize=16384)
def _spelling(text: str) -> str | None:
    if parse_canonical(text):
        return text
    from numguard_spacy.quantities.dates import parse_period  # slow to import, and seldom needed

    period = parse_period(text.strip())
    return str(period) if period else None


def _value(value: object) -> Decimal | date:
    if type(value) is Decimal or type(value) is int:
        return exact_number("the value", value)
    if isinstance(value, str) and value[4:5] == value[7:8] == "-":
        try:
            value = datetime.fromisoformat(value.strip())
        except ValueError:
            raise InputError(f"the value {brief(value)} is not a number or a date of the calendar") from None
    if isinstance(value, str) and _SPELLED_DATE.fullmatch(value) and "e-" not in value.lower():
        raise InputError(f"the value {brief(value)} is not a number or an ISO date. Write it as 2026-09-30.")
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    return exact_number("the value", value)


def _text(field: str, text: object) -> str | None:
    if not isinstance(text, str):
        raise InputError(f"{field} must be text, not {brief(text)}")
    return str(text) or None


def _facet(field: str, facet: object) -> str | None:
    """A name, which YAML or a database may have turned into a number or a date."""
    if isinstance(facet, datetime):
        return facet.date().isoformat()
    if isinstance(facet, date | Decimal | Real) and not isinstance(facet, bool):
        return str(facet)
    return _text(field, facet)


def _about(about: object) -> dict[str, str]:
    if type(about) is dict:
        for key, facet in about.items():
            if type(key) is not str or type(facet) is not str or not facet:
                break
        else:
            return about.copy()
    if not isinstance(about, Mapping):
        raise InputError(f'about must be like {{"region": "North"}}, not {brief(about)}')
    return {
        str(key): name
        for key, facet in about.items()
        if facet is not None
        and (name := str(facet).lower() if isinstance(facet, bool) else _facet(f"about {brief(key)}", facet))
    }


def _sources(sources: object) -> tuple[str, ...]:
    if sources is None or isinstance(sources, str):
        return (sources,) if sources else ()
    if not isinstance(sources, list | tuple):
        raise InputError(f"source_ids must be a list of names, not {brief(sources)}")
    return tuple([each if type(each) is str else _facet("a source id", each) or "" for each in sources])


def _sample_size(size: object) -> int:
    if isinstance(size, int | Integral) and not isinstance(size, bool) and int(size) >= 0:
        return int(size)
    number = exact_number("sample_size", size)
    if number < 0 or number != int(number):
        raise InputError(f"sample_size must be a whole number of 0 or more, not {number}")
    return int(number)


def _origin(origin: Any) -> Origin:
    with suppress(TypeError):
        found = Origin(**origin)
        if all(type(text) is str for text in found[:-1]) and (found.row is None or type(found.row) is int):
            return found
    raise InputError(f"origin must have a file, a table and a cell, each as text, not {brief(origin)}")


def _fields_of(data: object) -> dict[str, Any]:
    """The fields of a fact whose keys are not just the expected ones."""
    if not isinstance(data, Mapping):
        raise InputError(f'a fact must be like {{"name": "revenue", "value": 5200000}}, not {brief(data)}')
    found = {str(key).strip().lower(): item for key, item in data.items()}
    owner = f"fact {brief(found['name'])}" if "name" in found else f"the fact {brief(dict(data))}"
    if len(found) < len(data):
        raise InputError(f"{owner}: a key is given twice, in different letter case")
    for key in found:
        if key not in FIELDS and key not in REMARKS and not key.startswith(("_", "x-")):
            meant = nearest(key, FIELDS)
            advice = f"Did you mean {meant!r}?" if meant else "A facet belongs under 'about'."
            raise InputError(f"{owner}: unknown key {brief(key)}. {advice}")
    for key in FIELDS[:2]:
        if key not in found:
            raise InputError(f"{owner} has no {key}")
    return {key: item for key, item in found.items() if key in FIELDS}
