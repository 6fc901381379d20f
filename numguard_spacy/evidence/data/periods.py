"""The period that an object's dates give to its figures."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from numguard_spacy.evidence.data.fields import TIME, Fields
from numguard_spacy.evidence.data.keys import CALENDAR, STEPS
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import MONTHS_IN, Grain, Period

_WEEK = 7


def period_of(fields: Fields, grain: Grain | None, fiscal_year_end: int | None) -> Period | None:
    """`grain` is how long each row's period is, if that is known."""
    dates = fields.dates
    if "start" in dates and "end" in dates:
        (_, start), (_, end) = dates["start"], dates["end"]
        # Programs write "to 1 August" and "to midnight" for a period that stops just before.
        stops_before = end.period.grain == "day" and not end.clock
        stops_before &= end.has_time or (_opens(start.period, "month") and _opens(end.period, "month"))
        return _stretch(start.period.first, max(start.period.first, end.period.last - stops_before))
    dating = next(each for each in ("own", "start", "end") if each in dates)
    key, moment = dates[dating]
    if moment.name and fiscal_year_end:
        return parse_period(moment.name, fiscal_year_end)
    day, grain = moment.period, key.grain or grain
    if grain is None or day.grain != "day":
        return day if dating == "own" or (dating == "start" and moment.clock) else None
    if grain != "week":
        return day.within(grain)
    first = day.first - (_WEEK - 1) * (dating == "end")
    return _stretch(first, first + _WEEK - 1)


def grain_of(rows: Sequence[Fields]) -> Grain | None:
    """A series in which every date opens a month is of months, and so for quarters and years."""
    moments = [dated[1] for row in rows if (dated := row.dates.get("own") or row.dates.get("start"))]
    days = {moment.period for moment in moments}
    if len(days) < 2 or any(moment.clock for moment in moments):
        return None
    grains: tuple[Grain, ...] = ("year", "quarter", "month")
    return next((grain for grain in grains if all(_opens(day, grain) for day in days)), None)


def take_idle_times(rows: Sequence[Fields]) -> list[str]:
    """Take out times of day that tell no two rows apart, and would only split a series. Give them, dated."""
    timed = [(row, row.dates["own"][1]) for row in rows if TIME in row.names and "own" in row.dates]
    timed = [(row, moment) for row, moment in timed if moment.clock]
    places = {(moment.period, *(row.names | {TIME: ""}).values()) for row, moment in timed}
    if len(places) < len(timed) or len({moment.period for _, moment in timed}) < 2:
        return []
    return [f"{moment.period} {row.names.pop(TIME)}" for row, moment in timed]


def name_by_step(rows: Sequence[Fields]) -> None:
    """Rows with no name or date may go by their first number: floor 2, or a loan over 36 months."""
    if len(rows) < 2 or any(row.names or row.dates or row.figures < 2 for row in rows):
        return
    firsts = [row.entries[0] for row in rows]
    are_steps = all(
        (key.unit in CALENDAR or key.text in STEPS) and type(value) is int for _, key, value in firsts
    )
    if are_steps and len({value for _, _, value in firsts}) == len(rows):
        for row, (_, key, value) in zip(rows, firsts, strict=True):
            kind = (key.unit or key.text).removesuffix("s") if key.unit or key.text == "stars" else ""
            row.names[key.text] = f"{value}-{kind}" if kind else f"{key.text} {value}"


def _opens(period: Period, grain: Grain) -> bool:
    day = date.fromordinal(period.first)
    return day.day == 1 and (day.month - 1) % MONTHS_IN[grain] == 0


@lru_cache(maxsize=4096)
def _stretch(first: int, last: int) -> Period:
    """The days from one to another, in the longest grain that fits both ends."""
    grains: tuple[Grain, ...] = ("year", "half", "quarter", "month", "week")
    for grain in grains:
        opening, closing = (Period(day, day, "day").within(grain) for day in (first, last))
        if (opening.first, closing.last) == (first, last) and (opening == closing or grain == "month"):
            return Period(first, last, grain)
    return Period(first, last, "day")
