"""One measured figure."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Any

from numguard_spacy.errors import InputError
from numguard_spacy.quantities.period import parse_canonical

PRELIMINARY_BELOW = 30  # the usual floor for treating a sample's mean as stable
MAX_EXPONENT = 300  # results carry values as JSON numbers, which most readers hold as doubles


@dataclass(slots=True, init=False)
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
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"a fact's name must be text that is not empty, not {name!r} (value {value})")
        self.name = name
        self.value = None if value is None else _exact(name, value)
        self.unit, self.label, self.sentence, self.query = (
            unit or None,
            label or None,
            sentence or None,
            query,
        )
        self.period = None if period is None else _period(name, period)
        self.about = (
            {str(key): str(facet) for key, facet in about.items() if facet is not None} if about else {}
        )
        self.source_ids = tuple(source_ids)
        self.sample_size = sample_size

    @property
    def is_preliminary(self) -> bool:
        return self.sample_size is not None and self.sample_size < PRELIMINARY_BELOW

    def to_dict(self) -> dict[str, Any]:
        """The fields that are set. A number stays a `Decimal`; a date is in ISO form."""
        value = self.value.isoformat() if isinstance(self.value, date) else self.value
        data = {"name": self.name, "value": value}
        return data | {key: item for key in FIELDS[2:] if (item := getattr(self, key)) or item == 0}


FIELDS = tuple(field.name for field in fields(Fact))


def _exact(name: str, value: object) -> Decimal | date:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, Decimal | Real | str) and not isinstance(value, bool):
        with suppress(InvalidOperation):
            number = Decimal(str(value))
            if not number.is_finite() or abs(number.adjusted()) > MAX_EXPONENT:
                raise InputError(f"fact {name!r}: the value {value} is not a finite number")
            return number
        with suppress(ValueError):
            return date.fromisoformat(str(value))
    raise InputError(f"fact {name!r}: the value {value!r} is not a number, an ISO date or null")


def _period(name: str, period: object) -> str:
    if parse_canonical(str(period)) is None:
        raise InputError(
            f"fact {name!r}: write the period {period!r} as 2026, 2026-Q3, 2026-09 or 2026-09-30"
        )
    return str(period)
