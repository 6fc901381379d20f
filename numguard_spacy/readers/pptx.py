"""PowerPoint files: each slide's title, text, tables, charts and notes."""

import math
from xml.etree.ElementTree import Element

from numguard_spacy.document import Document, Place
from numguard_spacy.errors import InputError
from numguard_spacy.files import open_archive
from numguard_spacy.readers.blocks import margins
from numguard_spacy.readers.drawing_text import lines, texts
from numguard_spacy.readers.drawings import Drawings
from numguard_spacy.readers.ooxml import Package, Part, outermost, setting, whole
from numguard_spacy.text import tiles
from numguard_spacy.text.boxes import Content, Text, finished
from numguard_spacy.text.runs import Run

_TITLES = ("title", "ctrTitle")
_LISTS = ("body", "obj")
_FOOTERS = ("ftr", "hdr", "dt", "sldNum")
_MAX_FIGURES = 50  # on a slide; more boxes with only a figure are a drawing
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
        shapes: list[tuple[Element, Content]] = []
        for shape in outermost(slide.root, "sp", *_DRAWN):
            if shape.tag != "sp":
                name = f"{place}, chart" if shape.tag == "chart" else place
                shapes.append((shape, self._drawings.read(shape, slide, name)))
            elif (role := _role(shape)) in _TITLES:
                title += lines(shape, place)
            elif role in _FOOTERS:
                self._footers += texts(shape, place)
            else:
                shapes.append((shape, tiles.as_one_line(list(texts(shape, place, is_list=role in _LISTS)))))
        content = _with_named_figures(shapes)
        self._read_template(slide, "slideLayout", place)
        page = outermost(self._package.linked(slide, "notesSlide").root, "sp")
        notes = [
            text for each in page if _role(each) not in _FOOTERS for text in texts(each, f"{place}, notes")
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


def _with_named_figures(shapes: list[tuple[Element, Content]]) -> Content:
    """The shapes' content, with each figure in a box of its own joined to the name just above or below it."""
    lone = [(shape, content) for shape, content in shapes if len(content) == 1]
    figures = [each for each in lone if tiles.is_figure(each[1][0])]
    names = [each for each in lone if tiles.is_name(each[1][0])] if len(figures) <= _MAX_FIGURES else []
    pairs = [(_gap(box, other), figure, name) for box, figure in figures for other, name in names]
    for gap, figure, name in sorted(pairs, key=lambda pair: pair[0]):
        if gap < 1 and figure and name and tiles.is_figure(figure[0]) and tiles.is_name(name[0]):
            figure[:], name[:] = tiles.as_one_line([*name, *figure]), []
    return [block for _, content in shapes for block in content]


def _gap(shape: Element, other: Element) -> float:
    """How far one shape stands above or below another, in the first one's heights."""
    (left, top, width, height), (x, y, across, down) = _frame(shape), _frame(other)
    if not height or min(left + width, x + across) - max(left, x) < min(width, across) / 2:
        return math.inf
    return (max(top, y) - min(top + height, y + down)) / height


def _frame(shape: Element) -> list[int]:
    paths = (("off", "@x"), ("off", "@y"), ("ext", "@cx"), ("ext", "@cy"))
    return [whole(setting(shape, "spPr", "xfrm", *path)) for path in paths]


def _role(shape: Element) -> str:
    """The kind of placeholder that a shape fills, if any."""
    placeholder = shape.find("nvSpPr/nvPr/ph")
    return "" if placeholder is None else placeholder.get("type", "obj")
