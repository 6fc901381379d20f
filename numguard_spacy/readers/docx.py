"""Word files. A place names a paragraph, a table's row, a note or a text box."""

from collections import Counter
from xml.etree.ElementTree import Element

from numguard_spacy.document import Document
from numguard_spacy.errors import InputError
from numguard_spacy.files import open_archive
from numguard_spacy.readers.blocks import join_continued, margins, under_page_header
from numguard_spacy.readers.docx_runs import RunReader
from numguard_spacy.readers.docx_styles import Styles
from numguard_spacy.readers.drawings import Drawings
from numguard_spacy.readers.ooxml import Package, Part, is_on, outermost, setting, whole
from numguard_spacy.readers.pages import Block
from numguard_spacy.text import boxes
from numguard_spacy.text.boxes import Box, Content, Text, finished
from numguard_spacy.text.runs import Run, text_of

_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_CAPTION_STYLES = ("caption", "table caption", "table title")
_TWIPS = 20  # in a point
_USUAL_MARGIN = 108  # of a cell, in twips


def read(data: bytes) -> Document:
    """The body with its notes, text boxes and charts, and then the page headers and footers."""
    with open_archive(data, "DOCX") as archive:
        return _Reader(Package(archive)).document()


class _Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._part = self._main = package.main()
        if self._main.root.tag != "document":
            raise InputError("this is not a Word document")
        self._styles = Styles(*(package.linked(self._main, kind).root for kind in ("styles", "numbering")))
        self._notes = {
            (kind, note.get("id")): part._replace(root=note)
            for kind in _NOTES.values()
            for part in [package.linked(self._main, f"{kind}s")]
            for note in part.root
        }
        self._runs = RunReader(self._styles, self._attach)
        self._drawings = Drawings(package)
        self._counts: Counter[str] = Counter()
        self._asides: list[tuple[str, Part] | Content] = []  # read after the block that holds them
        self._margins: dict[str, list[Block]] = {}  # by part

    def document(self) -> Document:
        blocks: list[Block] = []
        section: list[Element] = []
        header: list[Block] = []
        for element in [*outermost(self._main.root, "p", "tbl", "altChunk", "sectPr"), Element("sectPr")]:
            settings = element if element.tag == "sectPr" else element.find("pPr/sectPr")
            section += [] if element is settings else [element]
            if settings is not None:
                header = self._read_margins(settings) or header
                blocks += under_page_header(finished(self._content(section, None)), header)
                section = []
        rest = [block for part in self._margins.values() for block in part]
        return Document(join_continued(blocks) + margins(rest, blocks), self._drawings.skipped)

    def _read_margins(self, settings: Element) -> list[Block]:
        """Read a section's page headers and footers, and give the header of its usual pages."""
        header: list[Block] = []
        for kind in ("header", "footer"):
            for reference in settings.findall(f"{kind}Reference"):
                if (path := self._main.links[reference.get("r:id", "")].path) not in self._margins:
                    self._margins[path] = finished(self._aside(f"page {kind}", self._package.part(path)))
                if kind == "header" and reference.get("type", "default") == "default":
                    header = self._margins[path]
        return header

    def _content(self, elements: list[Element], name: str | None, in_cell: bool = False) -> Content:
        content: Content = []
        runs: list[Run] = []
        caption: Text | None = None
        for element in elements:
            if element.tag == "p":
                place = name or f"paragraph {self._counts['paragraph'] + 1}"
                runs += self._runs.read(element, place, self._part.path)
                if setting(element, "pPr", "rPr", "del") is not None:  # its deleted end joins it to the next
                    continue
                if text_of(runs):
                    self._counts["paragraph"] += not name
                    content.append(text := self._text(element, runs))
                    caption = text if self._styles.name(element) in _CAPTION_STYLES else None
            elif element.tag == "tbl":
                content += [Text(runs)] if runs else []
                title = content.pop() if caption and content[-1] is caption else None
                content += self._table(element, name, title if isinstance(title, Text) else Text([]))
                caption = None
            else:
                place = name or f"after paragraph {self._counts['paragraph']}"
                self._drawings.skip_embedded(element, self._part, place, "an embedded document")
            runs = []
            content += [] if in_cell else self._read_asides()
        content += [Text(runs)] if runs else []
        return content + ([] if in_cell else self._read_asides())

    def _text(self, paragraph: Element, runs: list[Run]) -> Text:
        indent = self._styles.indent(paragraph)
        if level := self._styles.heading_level(paragraph):
            return Text(runs, "heading", level, indent)
        if numbering := self._styles.numbering(paragraph):
            return Text(runs, "item", numbering[0], indent)
        return Text(runs, indent=indent)

    def _table(self, table: Element, within: str | None, caption: Text) -> Content:
        name = within or self._numbered("table")
        rows: list[list[Box]] = []
        merged: dict[int, Box] = {}  # by column, the boxes of the row above
        for index, row in enumerate(outermost(table, "tr"), 1):
            column = max(0, whole(setting(row, "trPr", "gridBefore")))
            rows.append([Box(columns=column)] if column else [])
            above, merged = merged, {}
            for cell in outermost(row, "tc"):
                box = self._box(cell, within or f"{name}, row {index}")
                box.is_heading = is_on(setting(row, "trPr", "tblHeader"))
                if (
                    not box.content
                    and setting(cell, "tcPr", "vMerge") in ("", "continue")
                    and column in above
                ):
                    merged[column] = above[column]
                    above[column].rows += 1
                elif not box.content and setting(cell, "tcPr", "hMerge") in ("", "continue") and rows[-1]:
                    rows[-1][-1].columns += box.columns
                else:
                    merged[column] = box
                    rows[-1].append(box)
                column += box.columns
        return boxes.table([rows], name, caption.runs)

    def _box(self, cell: Element, name: str) -> Box:
        content = self._content(list(outermost(cell, "p", "tbl", "altChunk")), name, in_cell=True)
        sides = (setting(cell, "tcPr", "tcMar", side, "@w") for side in ("left", "start"))
        margin = whole(next(filter(None, sides), None), _USUAL_MARGIN) - _USUAL_MARGIN
        if margin and content and isinstance(first := content[0], Text):
            content[0] = first._replace(indent=first.indent + margin / _TWIPS)
        return Box(content, max(1, whole(setting(cell, "tcPr", "gridSpan"), 1)))

    def _attach(self, element: Element, place: str) -> str:
        """Set aside a note, a text box or a drawing, and give the mark that stands for it in its line."""
        if kind := _NOTES.get(element.tag):
            if note := self._notes.pop((kind, element.get("id")), None):
                self._asides.append((self._numbered(kind), note))
            return f"[{self._counts[kind]}]"
        if element.tag == "txbxContent":
            self._asides.append((self._numbered("text box"), self._part._replace(root=element)))
        elif element.tag in ("chart", "relIds"):
            name = self._numbered("chart" if element.tag == "chart" else "diagram")
            self._asides.append(self._drawings.read(element, self._part, name))
        else:
            self._asides.append(self._drawings.read(element, self._part, place))
        return ""

    def _read_asides(self) -> Content:
        asides, self._asides = self._asides, []
        return [
            block
            for aside in asides
            for block in (self._aside(*aside) if isinstance(aside, tuple) else aside)
        ]

    def _aside(self, name: str, part: Part) -> Content:
        owner, self._part = self._part, part
        content = self._content(list(outermost(part.root, "p", "tbl", "altChunk")), name)
        self._part = owner
        return content

    def _numbered(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"{kind} {self._counts[kind]}"
