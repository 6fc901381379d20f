"""PowerPoint files: each slide's title, text, tables, charts and notes."""

from xml.etree.ElementTree import Element

from numguard_spacy.document import Document, Place
from numguard_spacy.errors import InputError
from numguard_spacy.files import open_archive
from numguard_spacy.readers.blocks import margins
from numguard_spacy.readers.drawing_text import lines, texts
from numguard_spacy.readers.drawings import Drawings
from numguard_spacy.readers.ooxml import Package, Part, outermost
from numguard_spacy.text.boxes import Content, Text, finished
from numguard_spacy.text.runs import Run

_TITLES = ("title", "ctrTitle")
_LISTS = ("body", "obj")
_FOOTERS = ("ftr", "hdr", "dt", "sldNum")
_DRAWN = ("tbl", "chart", "relIds", "oleObj", "pic")


def read(data: bytes) -> Document:
    """The slides in order, hidden ones included, and then their footers."""
    with open_archive(data, "PPTX") as archive:
        return _Reader(Package(archive)).document()


class _Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._drawings = Drawings(package)
        self._footers: Content = []
        self._templates: set[str] = set()

    def document(self) -> Document:
        main = self._package.main()
        if main.root.tag != "presentation":
            raise InputError("this is not a PowerPoint presentation")
        blocks = []
        for number, slide in enumerate(main.root.iterfind("sldIdLst/sldId"), 1):
            blocks += finished(
                self._slide(self._package.part(main.links[slide.get("r:id", "")].path), number)
            )
        return Document(blocks + margins(finished(self._footers)), self._drawings.skipped)

    def _slide(self, slide: Part, number: int) -> Content:
        place = f"slide {number}"
        title: list[Run] = []
        content: Content = []
        for shape in outermost(slide.root, "sp", *_DRAWN):
            if shape.tag != "sp":
                content += self._drawings.read(
                    shape, slide, f"{place}, chart" if shape.tag == "chart" else place
                )
            elif (role := _role(shape)) in _TITLES:
                title += lines(shape, place)
            elif role in _FOOTERS:
                self._footers += texts(shape, place)
            else:
                content += texts(shape, place, is_list=role in _LISTS)
        self._read_template(slide, "slideLayout", place)
        shapes = outermost(self._package.linked(slide, "notesSlide").root, "sp")
        notes = [
            text for each in shapes if _role(each) not in _FOOTERS for text in texts(each, f"{place}, notes")
        ]
        if notes:
            content += [Text([Run("Notes", Place(0, f"{place}, notes"))], "heading", 3), *notes]
        # Without a heading of its own, a slide would be read as part of the one before.
        title = title or [Run(f"Slide {number}" * bool(content), Place(0, place))]
        return [Text(title, "heading", 1 if number == 1 else 2), *content]

    def _read_template(self, owner: Part, kind: str, place: str) -> None:
        """Read the fixed text that a layout and its master put on each of their slides."""
        path = dict(owner.links.values()).get(kind)
        if path and path not in self._templates:
            self._templates.add(path)
            template = self._package.linked(owner, kind)
            for shape in outermost(template.root, "sp"):
                self._footers += () if _role(shape) else texts(shape, f"{place}, template")
            self._read_template(template, "slideMaster", place)


def _role(shape: Element) -> str:
    """The kind of placeholder that a shape fills, if any."""
    placeholder = shape.find("nvSpPr/nvPr/ph")
    return "" if placeholder is None else placeholder.get("type", "obj")
