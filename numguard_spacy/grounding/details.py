"""Details: the dates, clock times and labels of a text, which say when or which, and not how much."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from numguard_spacy.grounding.timetables import Slot, slots
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Reading, Stretch
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

DATE, CLOCK = "date", "clock time"
HALF_DAY = 720  # minutes

_SELECTIONS = frozenset(
    {"threshold", "window", "significance", "top", "bottom"}
)  # these are the writer's choice

# From coarse to fine, with None for what is unsaid: year, month, day; half of the day, minutes; or a number.
Parts = tuple[int | str | None, ...]


class Detail(NamedTuple):
    span: When | Stretch
    kind: str  # DATE, CLOCK, or a label's word
    parts: Parts
    slot: Slot = Slot()

    @property
    def finest(self) -> int:
        return max(at for at, part in enumerate(self.parts) if part is not None)

    @property
    def is_exact(self) -> bool:
        """Whether it is a day or a time of day, which cannot merely say what period or group is meant."""
        return self.kind in (DATE, CLOCK) and self.parts[-1] is not None

    def agrees(self, stated: Parts) -> bool:
        """Whether the evidence, which must be as exact, says the same."""
        pairs = zip(self.parts, stated, strict=True)
        return stated[self.finest] is not None and all(a is None or b is None or a == b for a, b in pairs)


def details_in(layout: Layout, reading: Reading) -> Iterator[Detail]:
    for when in reading.times:
        if when.is_date or _is_month_or_year(when):
            yield Detail(when, DATE, (when.year, when.index, when.day))
    for time, slot in slots(layout, reading.clock_times):
        half, minutes = divmod(time.minutes, HALF_DAY)
        parts = half if time.has_meridiem else None, minutes
        yield Detail(Stretch(time.start, time.end, CLOCK), CLOCK, parts, slot)
    for start, end, word, value in reading.labels:
        if word not in _SELECTIONS:
            end -= layout.text[end - 1] == "%"
            yield Detail(Stretch(start, end, "label"), word, (_label_text(layout.text[start:end], value),))


@lru_cache(maxsize=4096)
def details_of(name: str, reader: Reader) -> tuple[Detail, ...]:
    """Those of a facet, a title or a fact's sentence."""
    if not any(map(str.isdigit, name)):
        return ()
    layout = Layout(name.replace("_", " "))
    return tuple(details_in(layout, reader.read(layout)))


def _label_text(written: str, value: object) -> str:
    """A label's number, however it is spelled."""
    return (
        written.casefold()
        if value is None or (written[0].isdigit() and written[-1].isalpha())
        else str(value)
    )


def _is_month_or_year(when: When) -> bool:
    is_period = (
        when.fiscal or when.to_date or when.numbered or when.compares or when.same_period or when.count > 1
    )
    is_named = bool(when.index if when.grain == "month" else when.grain == "year" and when.year)
    return is_named and not is_period and when.offset is None and not when.direction
