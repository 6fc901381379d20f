"""The parts, styles and numbering of a Word file."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile

from numguard_spacy.errors import InputError
from numguard_spacy.files import MB
from numguard_spacy.readers.markdown import MAX_NESTING, TOO_DEEP, Script

MAX_XML_BYTES = 100 * MB  # 300 pages of dense tables take about 40

_HEADING_STYLE = re.compile(r"heading ?([1-9])")
_COUNTER = re.compile(r"%\d")
_BODY_LEVEL = 9  # Word's outline level for text that is no heading
_SCRIPTS: dict[str | None, Script] = {"superscript": "super", "subscript": "sub", "baseline": ""}


class Part(NamedTuple):
    """An XML part, with the kind and path of each part that it refers to by id."""

    root: Element
    links: dict[str, tuple[str, str]]


class Package:
    """Reads parts without their namespaces, which differ between Word's two dialects."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}
        self._budget = MAX_XML_BYTES

    def main(self) -> Part:
        return self.part(dict(self._links("").values())["officeDocument"])

    def part(self, path: str) -> Part:
        return Part(self._parse(path), self._links(path))

    def linked(self, owner: Part, kind: str) -> Part:
        """The part of a kind that `owner` refers to, or an empty one."""
        path = dict(owner.links.values()).get(kind)
        return self.part(path) if path else Part(Element(kind), {})

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id", ""): (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in (self._parse(listing) if listing.lower() in self._names else ())
        }

    def _parse(self, path: str) -> Element:
        entry = self._archive.getinfo(self._names[path.lower()])
        self._budget -= entry.file_size
        if self._budget < 0:
            raise InputError(f"unzipped, its XML is over the limit of {MAX_XML_BYTES // MB} MB. Split it.")
        parser = XMLParser(target=_Builder())
        parser.feed(self._archive.read(entry))
        root: Element = parser.close()
        return root


class _Builder:
    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._depth = 0
        self.data, self.close = self._tree.data, self._tree.close

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise InputError(TOO_DEEP)
        self._tree.start(tag.rpartition("}")[2], {key.rpartition("}")[2]: v for key, v in attributes.items()})

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag.rpartition("}")[2])

    def doctype(self, *_: object) -> None:
        raise InputError("it declares XML entities, which no Word file does")


def setting(element: Element | None, *path: str) -> str | None:
    """The value of a nested property: None if it is absent, and "" if it is only switched on."""
    for tag in path:
        element = None if element is None else element.find(tag)
    return None if element is None else element.get("val", "")


def whole(text: str | None, default: int) -> int:
    return int(text) if text and len(text) < 6 and text.isdecimal() else default


class Styles:
    """What a paragraph or a run is, from its own properties and those of its styles."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.findall("style")}
        self._inherited: dict[tuple[str | None, tuple[str, ...]], str | None] = {}
        formats = {each.get("abstractNumId"): _labels(each) for each in numbering.findall("abstractNum")}
        self._labels = {
            each.get("numId"): (_labels(each), formats.get(setting(each, "abstractNumId"), {}))
            for each in numbering.findall("num")
        }

    def heading_level(self, paragraph: Element) -> int:
        """1 for the title, 2 for a chapter and so on, or 0 for no heading."""
        name = (
            setting(self._styles.get(style := setting(paragraph, "pPr", "pStyle")), "name") or style or ""
        ).lower()
        if name == "title":
            return 1
        if numbered := _HEADING_STYLE.fullmatch(name):
            return int(numbered[1]) + 1
        level = whole(self._property(paragraph, "pPr", "outlineLvl"), _BODY_LEVEL)
        return level + 2 if level < _BODY_LEVEL else 0

    def numbering(self, paragraph: Element) -> tuple[int, str] | None:
        """A list item's depth, and any figure that is typed into its automatic label."""
        if (number := self._property(paragraph, "pPr", "numPr", "numId")) in (None, "0"):
            return None
        level = self._property(paragraph, "pPr", "numPr", "ilvl") or "0"
        own, shared = self._labels.get(number, ({}, {}))
        return whole(level, 0), own.get(level, shared.get(level, ""))

    def script(self, run: Element) -> Script:
        return _SCRIPTS.get(self._property(run, "rPr", "vertAlign"), "")

    def _property(self, element: Element, *path: str) -> str | None:
        if (own := setting(element, *path)) is not None:
            return own
        key = (setting(element, path[0], f"{path[0][0]}Style"), path)
        if key not in self._inherited:
            values = (setting(style, *path) for style in self._ancestry(key[0]))
            self._inherited[key] = next((value for value in values if value is not None), None)
        return self._inherited[key]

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
