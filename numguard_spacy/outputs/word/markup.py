"""Edits to WordprocessingML: cutting runs, commenting on them, and replacing them as a tracked change."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, pairwise

from lxml import etree
from lxml.etree import _Element as Element

from numguard_spacy.outputs.escaping import xml_safe

AUTHOR = "numguard-spacy"

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Markup:
    """Edits the parts of one file. Comments and tracked changes draw their ids from one series."""

    def __init__(self, comments: Element, parts: Iterable[Element]) -> None:
        self._comments = comments
        self.w = f"{{{etree.QName(comments).namespace}}}"
        taken = {element.get(f"{self.w}id") for root in (comments, *parts) for element in root.iter("*")}
        self._ids = (id for id in map(str, count(1)) if id not in taken)
        self._signed = {"author": AUTHOR, "date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}

    def is_in_run(self, element: Element) -> bool:
        return _parent(element).tag == f"{self.w}r"

    def cut(self, element: Element, offsets: Iterable[int]) -> list[tuple[int, Element]]:
        """Give a text's pieces between some offsets a run each. Returns each run with its offset."""
        text = element.text or ""
        starts = sorted({0, *(offset for offset in offsets if offset < len(text))})
        pieces = [element]
        for _ in starts[1:]:
            pieces[-1].addnext(piece := self._new("t"))
            pieces.append(piece)
        if len(pieces) > 1:
            for piece, (start, end) in zip(pieces, pairwise([*starts, len(text)]), strict=True):
                piece.text = text[start:end]
                piece.set(_SPACE, "preserve")
        previous = element.getprevious()
        for piece in reversed(pieces):
            self._split_after(piece)
        if previous is not None and previous.tag != f"{self.w}rPr":
            self._split_after(previous)
        return [(start, _parent(piece)) for start, piece in zip(starts, pieces, strict=True)]

    def comment(self, first: Element, last: Element, lines: Sequence[str]) -> None:
        """A comment on everything from one element of a paragraph to another."""
        id = next(self._ids)
        first.addprevious(self._new("commentRangeStart", id=id))
        last.addnext(end := self._new("commentRangeEnd", id=id))
        # Outside any link, field or content control, some of which may hold nothing but text.
        self.in_paragraph(end).addnext(self._new("r", self._new("commentReference", id=id)))
        paragraphs = [self._new("p", self._new("r", self._text(line))) for line in lines]
        paragraphs[0].insert(0, self._new("r", self._new("annotationRef")))
        self._comments.append(self._new("comment", *paragraphs, id=id, initials="NG", **self._signed))

    def replace(self, runs: Sequence[Element], text: str) -> tuple[Element, Element]:
        """Delete runs and insert a text in the format of the first. Returns the change's two ends."""
        inserted = self._new("r", *self._format_of(runs[0]), self._text(text))
        for run in runs:
            run.addprevious(deletion := self._new("del", id=next(self._ids), **self._signed))
            deletion.append(run)
            for old in run.findall(f"{self.w}t"):
                old.tag = f"{self.w}delText"
        last = deletion
        while _parent(last).tag in (f"{self.w}ins", f"{self.w}moveTo"):  # insertions do not nest
            self._split_after(last)
            last = _parent(last)
        last.addnext(insertion := self._new("ins", inserted, id=next(self._ids), **self._signed))
        return _parent(runs[0]), insertion

    def in_paragraph(self, element: Element) -> Element:
        """The child of the outermost paragraph that holds an element, as it may hold a text box."""
        chain = [element, *element.iterancestors()]
        return [child for child, parent in pairwise(chain) if parent.tag == f"{self.w}p"][-1]

    def opening(self, root: Element) -> Element:
        """Something in the first paragraph, for a comment that has no words of its own."""
        paragraph = next(root.iter(f"{self.w}p"))
        if (run := paragraph.find(f"{self.w}r")) is None:
            paragraph.append(run := self._new("r"))
        return run

    def _split_after(self, child: Element) -> None:
        """Move what follows a child into a twin of its parent."""
        parent = _parent(child)
        if following := list(child.itersiblings()):
            twin = parent.makeelement(parent.tag)
            twin.attrib.update(parent.items())
            if f"{self.w}id" in twin.attrib:
                twin.set(f"{self.w}id", next(self._ids))
            parent.addnext(twin)
            twin.extend([*self._format_of(parent), *following])

    def _format_of(self, run: Element) -> list[Element]:
        formats = [deepcopy(it) for it in run.findall(f"{self.w}rPr")]
        for tracked in (it for format in formats for it in format.iterfind(f"*[@{self.w}author]")):
            tracked.set(f"{self.w}id", next(self._ids))
        return formats

    def _text(self, text: str) -> Element:
        element = self._new("t")
        element.text = xml_safe(text)
        element.set(_SPACE, "preserve")
        return element

    def _new(self, tag: str, *children: Element, **attributes: str) -> Element:
        element = etree.Element(self.w + tag, {self.w + name: value for name, value in attributes.items()})
        element.extend(children)
        return element


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent
