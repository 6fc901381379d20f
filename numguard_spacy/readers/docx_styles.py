"""What a Word paragraph or run is, from its own properties and those of its styles."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from numguard_spacy.readers.ooxml import is_on, setting, whole
from numguard_spacy.text.boxes import MAX_NESTING
from numguard_spacy.text.runs import Script

_HEADING_STYLE = re.compile(r"heading ?([1-9])")
_COUNTER = re.compile(r"%\d")
_BODY_LEVEL = 9  # Word's outline level for text that is no heading
_SCRIPTS: dict[str | None, Script] = {"superscript": "super", "subscript": "sub"}
_TWIPS = 20  # in a point


class Look(NamedTuple):
    """A run's formatting, as far as it changes what the run says."""

    is_hidden: bool
    is_bold: bool
    is_struck: bool
    script: Script
    position: int  # half points above the line
    font: str


class Styles:
    """A document's styles and automatic numbering."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.findall("style")}
        self._inherited: dict[tuple[str | None, tuple[str, ...]], str | None] = {}
        self._looks: dict[object, Look] = {}
        formats = {each.get("abstractNumId"): _labels(each) for each in numbering.findall("abstractNum")}
        self._labels = {
            each.get("numId"): (_labels(each), formats.get(setting(each, "abstractNumId"), {}))
            for each in numbering.findall("num")
        }

    def name(self, paragraph: Element) -> str:
        style = setting(paragraph, "pPr", "pStyle")
        return (setting(self._styles.get(style), "name") or style or "").lower()

    def heading_level(self, paragraph: Element) -> int:
        """1 for the title, 2 for a chapter and so on, or 0 for no heading."""
        if (name := self.name(paragraph)) == "title":
            return 1
        if numbered := _HEADING_STYLE.fullmatch(name):
            return int(numbered[1]) + 1
        level = whole(self._property(paragraph, "outlineLvl"), _BODY_LEVEL)
        return level + 2 if 0 <= level < _BODY_LEVEL else 0

    def numbering(self, paragraph: Element) -> tuple[int, str] | None:
        """A list item's depth, and any figure that is typed into its automatic label."""
        if (number := self._property(paragraph, "numPr", "numId")) in (None, "0"):
            return None
        level = self._property(paragraph, "numPr", "ilvl") or "0"
        own, shared = self._labels.get(number, ({}, {}))
        return whole(level), own.get(level, shared.get(level, ""))

    def indent(self, paragraph: Element) -> float:
        """How many points in a paragraph's first line starts."""
        left, start, first, hanging = (
            whole(self._property(paragraph, "ind", name))
            for name in ("@left", "@start", "@firstLine", "@hanging")
        )
        return ((left or start) + (-hanging or first)) / _TWIPS

    def look(self, run: Element, paragraph_style: str | None) -> Look:
        own = run.find("rPr")
        key = (paragraph_style, *((each.tag, *each.items()) for each in (() if own is None else own)))
        if (look := self._looks.get(key)) is None:
            look = self._looks[key] = self._look(own, (setting(own, "rStyle"), paragraph_style))
        return look

    def _look(self, own: Element | None, styles: tuple[str | None, str | None]) -> Look:
        def values(*path: str) -> list[str | None]:
            return [setting(own, *path), *(self._from_style(style, ("rPr", *path)) for style in styles)]

        def nearest(*path: str) -> str | None:
            return next((value for value in values(*path) if value is not None), None)

        def toggled(name: str) -> bool:
            """Two styles that both switch such a property on cancel out."""
            direct, of_run, of_paragraph = values(name)
            return is_on(of_run) != is_on(of_paragraph) if direct is None else is_on(direct)

        return Look(
            toggled("vanish"),
            toggled("b"),
            toggled("strike") or is_on(nearest("dstrike")),
            _SCRIPTS.get(nearest("vertAlign"), ""),
            whole(nearest("position")),
            nearest("rFonts", "@ascii") or "",
        )

    def _property(self, paragraph: Element, *path: str) -> str | None:
        if (own := setting(paragraph, "pPr", *path)) is not None:
            return own
        return self._from_style(setting(paragraph, "pPr", "pStyle"), ("pPr", *path))

    def _from_style(self, name: str | None, path: tuple[str, ...]) -> str | None:
        if (name, path) not in self._inherited:
            values = (setting(style, *path) for style in self._ancestry(name))
            self._inherited[name, path] = next((value for value in values if value is not None), None)
        return self._inherited[name, path]

    def _ancestry(self, name: str | None) -> Iterator[Element]:
        for _ in range(MAX_NESTING):  # styles can be based on each other
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = setting(style, "basedOn")


def _labels(numbering: Element) -> dict[str | None, str]:
    """By level, the fixed text of a label that holds digits. Section numbers such as "9.%1" are left out."""
    labels = {
        level.get("ilvl"): _COUNTER.sub("", setting(level, "lvlText") or "")
        for level in numbering.iter("lvl")
    }
    return {
        level: text if re.search(r"\d", text) and text.strip("0123456789.() ") else ""
        for level, text in labels.items()
    }
