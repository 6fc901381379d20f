"""The XML parts of a Word or PowerPoint file."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile

from numguard_spacy.errors import InputError
from numguard_spacy.files import MB
from numguard_spacy.text.boxes import MAX_NESTING, TOO_DEEP

MAX_XML_BYTES = 100 * MB  # 300 pages of dense tables take about 40
INDEX = "#"  # an attribute given to each element that holds text: its index among those of its part

_HOLD_TEXT = {"t", "sym", "noBreakHyphen"}
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "tblPr", "tcPr", "trPr", "tblGrid"}
_OFF = (None, "0", "false", "off")


class Link(NamedTuple):
    kind: str
    path: str


class Part(NamedTuple):
    """An XML part, with the parts that it refers to by id."""

    root: Element
    links: dict[str, Link]
    path: str = ""


class Package:
    """Reads parts without their namespaces, which differ between Office's two dialects.

    The attributes that refer to other parts keep a prefix, as in "r:id".
    """

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}
        self._budget = MAX_XML_BYTES

    def main(self) -> Part:
        return self.part(dict(self._links("").values())["officeDocument"])

    def part(self, path: str) -> Part:
        return Part(self._parse(path), self._links(path), self._names[path.lower()])

    def linked(self, owner: Part, kind: str) -> Part:
        """The part of a kind that `owner` refers to, or an empty one."""
        path = dict(owner.links.values()).get(kind, "")
        return self.part(path) if path.lower() in self._names else Part(Element(kind), {})

    def checksum(self, path: str) -> bytes:
        """What tells one content of a part from another. A linked file has only its path."""
        name = self._names.get(path.lower())
        return str(self._archive.getinfo(name).CRC if name else path).encode()

    def _links(self, path: str) -> dict[str, Link]:
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id", ""): Link(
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
        self._depth = self._count = 0
        self.data, self.close = self._tree.data, self._tree.close

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise InputError(TOO_DEEP)
        if attributes:
            attributes = {_attribute_name(key): value for key, value in attributes.items()}
        if (tag := _local_name(tag)) in _HOLD_TEXT:
            attributes[INDEX] = str(self._count)
        self._count += 1
        self._tree.start(tag, attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(_local_name(tag))

    def doctype(self, *_: object) -> None:
        raise InputError("it declares XML entities, which no Office file does")


@lru_cache(maxsize=2048)
def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


@lru_cache(maxsize=2048)
def _attribute_name(name: str) -> str:
    namespace, _, local = name.rpartition("}")
    return f"r:{local}" if namespace.endswith("/relationships") else local


def children(parent: Element) -> Iterator[Element]:
    """The children that are shown. Office stores some things twice, for new and for old readers."""
    for child in parent:
        if child.tag == "AlternateContent":
            has_chart = [form for form in child if form.find(".//chart") is not None]
            yield from (
                has_chart or [form for form in child if any(t.text for t in form.iter("t"))] or child
            )[:1]
        elif child.tag not in _UNSEEN and (child.tag != "tr" or setting(child, "trPr", "del") is None):
            yield child


def outermost(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with one of the tags, through content controls and tracked insertions."""
    for child in children(parent):
        if child.tag in tags:
            yield child
        else:
            yield from outermost(child, *tags)


def setting(element: Element | None, *path: str) -> str | None:
    """The value of a nested property: None if it is absent, and "" if it is only switched on.

    A last step such as "@left" names an attribute to take in place of "val".
    """
    for step in path:
        if element is None:
            return None
        if step[0] == "@":
            return element.get(step[1:])
        element = element.find(step)
    return None if element is None else element.get("val", "")


def is_on(value: str | None) -> bool:
    return value not in _OFF


def whole(text: str | None, default: int = 0) -> int:
    return int(text) if text and len(text) < 10 and text.removeprefix("-").isdecimal() else default
