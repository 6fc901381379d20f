"""The text of a shape, a diagram, a chart's title or a slide's table."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from numguard_spacy.document import Place
from numguard_spacy.readers.ooxml import is_on, outermost, setting, whole
from numguard_spacy.text import boxes
from numguard_spacy.text.boxes import Box, Content, Text
from numguard_spacy.text.runs import BREAK, GAP, TAB, Run, Script, text_of
from numguard_spacy.text.symbols import from_font

_UNITS = 12_700  # in a point
_LEVEL_POINTS = 36
_USUAL_MARGIN = 91_440  # of a cell
# Fields that the program fills in: a slide's number, today's date, and a chart's own data.
_FILLED_IN = re.compile("slidenum|datetime|VALUE|PERCENTAGE|[XY]VALUE|CATEGORYNAME|SERIESNAME|CELLRANGE")


def texts(shape: Element, place: str, is_list: bool = False) -> Iterator[Text]:
    """A shape's paragraphs. `is_list` says whether they have bullets unless they say otherwise."""
    for paragraph in outermost(shape, "p"):
        runs = [run for element in outermost(paragraph, "r", "fld", "br") for run in _runs(element, place)]
        if not text_of(runs):
            continue
        level = max(0, whole(setting(paragraph, "pPr", "@lvl")))
        margin, first = (whole(setting(paragraph, "pPr", name)) for name in ("@marL", "@indent"))
        indent = (margin + first) / _UNITS or level * _LEVEL_POINTS
        has_bullet = any(setting(paragraph, "pPr", tag) is not None for tag in ("buChar", "buAutoNum"))
        is_item = has_bullet or (is_list and setting(paragraph, "pPr", "buNone") is None)
        yield Text(runs, "item", level, indent) if is_item else Text(runs, indent=indent)


def lines(shape: Element, place: str) -> list[Run]:
    """A shape's paragraphs as the lines of one title."""
    return [run for text in texts(shape, place) for run in (*text.runs, BREAK)]


def table(element: Element, place: str) -> Content:
    rows = []
    for index, row in enumerate(element.findall("tr")):
        is_heading = not index and is_on(setting(element, "tblPr", "@firstRow"))
        cells = [
            cell
            for cell in row.findall("tc")
            if not is_on(cell.get("hMerge")) and not is_on(cell.get("vMerge"))
        ]
        rows.append([_box(cell, f"{place}, table row {index + 1}", is_heading) for cell in cells])
    return boxes.table([rows], place)


def _box(cell: Element, place: str, is_heading: bool) -> Box:
    margin = (whole(setting(cell, "tcPr", "@marL"), _USUAL_MARGIN) - _USUAL_MARGIN) / _UNITS
    content: Content = [text._replace(indent=text.indent + margin) for text in texts(cell, place)]
    return Box(content, max(1, whole(cell.get("gridSpan"))), max(1, whole(cell.get("rowSpan"))), is_heading)


def _runs(element: Element, place: str) -> list[Run]:
    if element.tag == "br":
        return [BREAK]
    if _FILLED_IN.match(element.get("type", "")):
        return [GAP]
    look = element.find("rPr")
    raised = whole((setting(look, "@baseline") or "").removesuffix("%"))
    script: Script = "super" if raised > 0 else "sub" if raised else ""
    text = element.findtext("t", "")
    if any("\uf020" <= character <= "\uf0ff" for character in text) and (
        font := setting(look, "sym", "@typeface")
    ):
        text = "".join(each if each < "\uf020" else from_font(each, font) for each in text)
    text = from_font(text, setting(look, "latin", "@typeface") or "").replace("_x000B_", "\n")
    runs = []
    for part in text.split("\t"):
        runs += [TAB, Run(part.replace("  ", " \t"), Place(0, place), script, is_on(setting(look, "@b")))]
    return runs[1:] if setting(look, "@strike") in (None, "noStrike") else [GAP, *runs[1:], GAP]
