"""The data that a Word or PowerPoint chart keeps, as a table with a column for each series."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple
from xml.etree.ElementTree import Element

from numguard_spacy.document import Cell, Grid, Place
from numguard_spacy.readers.drawing_text import lines
from numguard_spacy.readers.number_formats import shown
from numguard_spacy.readers.ooxml import is_on, setting, whole
from numguard_spacy.text.runs import BREAK, Run, join

_NUMBER = re.compile(r"[-+]?\d{0,30}\.?\d{1,30}(?:[eE][-+]?\d{1,2})?")
_DATE_FORMAT = re.compile(r'(?:\[[^\]]*\]|"[^"]*"|[^"\[0#])*?[dy]', re.IGNORECASE)
_DAY_ZERO = {False: date(1899, 12, 30), True: date(1904, 1, 1)}
_DISPLAY_UNITS = {"thousands": 3, "millions": 6, "billions": 9, "trillions": 12}
_DIGITS = 10  # that a value with no format keeps; further ones are the noise of floating point

Points = dict[int, str]


class _Series(NamedTuple):
    name: str
    categories: list[Points]  # the outermost level first
    values: Points


def grids(chart: Element, place: str) -> list[Grid]:
    """A table for each set of series with the same categories. The titles are its caption."""
    epoch = _DAY_ZERO[is_on(setting(chart, "date1904"))]
    titles = [
        run
        for title in chart.iter("title")
        for run in (*(lines(title, place) or [Run(title.findtext(".//v", ""), Place(0, place))]), BREAK)
    ]
    unit = next((each.get("val", "thousands") for each in chart.iter("builtInUnit")), "")
    caption, places = join([*titles, Run(f"In {unit}" * (unit in _DISPLAY_UNITS), Place(0, place))])
    groups: dict[str, list[_Series]] = {}
    for series in (*_classic_series(chart, epoch), *_extended_series(chart, epoch)):
        if series.values:
            groups.setdefault(repr(series.categories), []).append(series)
    return [Grid(_rows(group, place), place, caption, caption_places=places) for group in groups.values()]


def _rows(group: list[_Series], place: str) -> list[Sequence[Cell | str]]:
    places, levels = [Place(0, place)], group[0].categories or [{}]
    rows: list[Sequence[Cell | str]] = [
        [Cell(text, is_heading=True, places=places) for text in [""] * len(levels) + [s.name for s in group]]
    ]
    for index in sorted({index for series in group for index in series.values}):
        columns = (*levels, *(series.values for series in group))
        rows.append([Cell(column.get(index, ""), places=places) for column in columns])
    return rows


def _classic_series(chart: Element, epoch: date) -> Iterator[_Series]:
    axes = {setting(axis, "axId"): axis for axis in chart.iter("valAx")}
    for plot in chart.iterfind("chart/plotArea/*[ser]"):
        own = [axes[each.get("val")] for each in plot.findall("axId") if each.get("val") in axes]
        axis = own[-1] if own and setting(plot, "grouping") != "percentStacked" else None
        shift = _DISPLAY_UNITS.get(setting(axis, "dispUnits", "builtInUnit") or "", 0)
        axis_format = setting(axis, "numFmt", "@formatCode") or ""
        for series in plot.findall("ser"):
            name = " ".join(value.text or "" for value in series.iterfind("tx//v"))
            names = _first(series, "cat", "xVal")
            levels = names.findall(".//lvl")[::-1] or [names]
            categories = [_points(level, names.findtext(".//formatCode", ""), epoch) for level in levels]
            values = _first(series, "val", "yVal")
            number_format = _label_format(series, plot) or (
                "" if shift else values.findtext(".//formatCode", "")
            )
            if number_format.lower() in ("", "general") and "%" in axis_format:
                number_format = "0.0%"
            yield _Series(name, categories, _points(values, number_format, epoch, shift))
            yield _Series(f"{name} size", categories, _points(_first(series, "bubbleSize"), "", epoch))


def _extended_series(chart: Element, epoch: date) -> Iterator[_Series]:
    """Those of the kinds that Office 2016 added, such as waterfalls, which keep their data apart."""
    data = {each.get("id"): each for each in chart.iterfind("chartData/data")}
    for series in chart.iter("series"):
        if (own := data.get(setting(series, "dataId"))) is not None:
            categories = [_points(level, "", epoch) for level in own.findall("strDim/lvl")[::-1]]
            for values in own.findall("numDim/lvl"):
                name = series.findtext("tx/txData/v", "")
                yield _Series(name, categories, _points(values, values.get("formatCode", ""), epoch))


def _label_format(series: Element, plot: Element) -> str:
    """The format that the values' labels show them in, if they have one of their own."""
    for labels in (series.find("dLbls"), plot.find("dLbls")):
        if is_on(setting(labels, "showVal")) and not is_on(setting(labels, "numFmt", "@sourceLinked")):
            return setting(labels, "numFmt", "@formatCode") or ""
    return ""


def _first(series: Element, *tags: str) -> Element:
    return next((child for child in series if child.tag in tags), Element(tags[0]))


def _points(cache: Element, number_format: str, epoch: date, shift: int = 0) -> Points:
    is_text = cache.find("strRef") is not None or cache.find("strLit") is not None
    points = {}
    for point in cache.iter("pt"):
        text = " ".join("".join(point.itertext()).split())
        if not is_text and _NUMBER.fullmatch(text):
            value, own = Decimal(f"{float(text):.{_DIGITS}g}"), point.get("formatCode", number_format)
            is_date = _DATE_FORMAT.match(own) and 0 < value < 100_000
            text = shown(epoch + timedelta(int(value)) if is_date else value.scaleb(-shift).normalize(), own)
        points[whole(point.get("idx"))] = text
    return points
