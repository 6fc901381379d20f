"""Word files, with tracked changes taken as accepted. Findings point to a paragraph or a table row."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from numguard_spacy.draft import Draft, Place
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import open_archive, read_bytes
from numguard_spacy.readers.markdown import BREAK, GAP, MAX_DOCUMENT_BYTES, Cell, Run, Script, Writer, text_of
from numguard_spacy.readers.ooxml import Package, Part, Styles, setting, whole

_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "tblPr", "tcPr", "trPr", "tblGrid"}
_CHARACTERS = {"tab": GAP, "ptab": GAP, "br": BREAK, "cr": BREAK, "noBreakHyphen": Run("-")}
_SYMBOL_FONT = {0x2D: "−", 0x6D: "µ", 0xA3: "≤", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xBB: "≈"}
_MATH_SCRIPTS: dict[str, Script] = {"sup": "super", "sub": "sub"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_PAGE_FIELD = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF)\b", re.IGNORECASE)
_OFF = (None, "0", "false", "off")


def read(path: Path) -> Draft:
    """The body with its notes and text boxes, and then the page headers and footers."""
    data = read_bytes(path, MAX_DOCUMENT_BYTES)
    with naming(path):
        return convert(data).draft(path)


def convert(data: bytes) -> Writer:
    with open_archive(data, "DOCX") as archive:
        return _Document(Package(archive)).write()


@dataclass(slots=True)
class _Field:
    code: str = ""
    shows_result: bool = False


class _Document:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._part = self._main = package.main()
        self._styles = Styles(*(package.linked(self._main, kind).root for kind in ("styles", "numbering")))
        self._notes = {
            (kind, note.get("id")): Part(note, part.links)
            for kind in _NOTES.values()
            for part in [package.linked(self._main, f"{kind}s")]
            for note in part.root
        }
        self._writer = Writer()
        self._counts: Counter[str] = Counter()
        self._fields: list[_Field] = []
        self._asides: list[tuple[str, Part]] = []  # written after the block that holds them
        self._seen: set[str] = set()
        self._in_margins = False

    def write(self) -> Writer:
        if self._main.root.tag != "document":
            raise InputError("this is not a Word document")
        self._write_blocks(self._main.root, None)
        margins, self._in_margins = [], True
        for kind in ("header", "footer"):
            for reference in self._main.root.iter(f"{kind}Reference"):
                self._set_aside(f"page {kind}", self._main.links[reference.get("id", "")][1])
        for name, part in self._asides:  # grows by the text boxes that it meets
            self._part = part
            margins += [self._runs(block, name) for block in _find(part.root, "p")]
        self._writer.margins(margins)
        return self._writer

    def _write_blocks(self, parent: Element, name: str | None) -> None:
        runs: list[Run] = []
        for block in _find(parent, "p", "tbl"):
            if block.tag == "p":
                runs += self._runs(block, name or f"paragraph {self._counts['paragraph'] + 1}")
                if setting(block, "pPr", "rPr", "del") is not None:  # its deleted end joins it to the next
                    continue
                self._counts["paragraph"] += bool(not name and text_of(runs))
                self._write_paragraph(block, runs)
            else:
                self._writer.paragraph(runs)
                self._write_table(block, name)
            runs = []
            self._write_asides()
        self._writer.paragraph(runs)
        self._write_asides()

    def _write_paragraph(self, paragraph: Element, runs: list[Run]) -> None:
        if level := self._styles.heading_level(paragraph):
            self._writer.heading(runs, level)
        elif numbering := self._styles.numbering(paragraph):
            self._writer.item(runs, numbering[0])
        else:
            self._writer.paragraph(runs)

    def _write_asides(self) -> None:
        owner, asides, self._asides = self._part, self._asides, []
        for name, part in asides:
            self._part = part
            self._write_blocks(part.root, name)
        self._part = owner

    def _write_table(self, table: Element, within: str | None) -> None:
        name = within or self._numbered("table")
        rows = [(row, list(_find(row, "tc"))) for row in _find(table, "tr")]
        holds_tables = any(next(_find(cell, "tbl"), None) is not None for _, row in rows for cell in row)
        if holds_tables or all(len(cells) == 1 for _, cells in rows):  # it only arranges the page
            for index, (_, cells) in enumerate(rows, 1):
                for element in cells:
                    self._write_blocks(element, within or f"{name}, row {index}")
            return
        written: list[list[Cell]] = []
        merged: dict[int, Cell] = {}
        for index, (row, cells) in enumerate(rows, 1):
            column = whole(setting(row, "trPr", "gridBefore"), 0)
            written.append([Cell(columns=column)] if column else [])
            for element in cells:
                runs = [
                    run
                    for paragraph in _find(element, "p")
                    for run in (*self._runs(paragraph, within or f"{name}, row {index}"), GAP)
                ]
                cell = Cell(runs, max(1, whole(setting(element, "tcPr", "gridSpan"), 1)))
                goes_on = setting(element, "tcPr", "vMerge") in ("", "continue") and not text_of(runs)
                if goes_on and column in merged:
                    merged[column].rows += 1
                else:
                    merged[column] = cell
                    written[-1].append(cell)
                column += cell.columns
            written[-1] = written[-1] or [Cell()]
        self._writer.table(written)

    def _runs(self, paragraph: Element, name: str) -> list[Run]:
        runs = [Run("", Place(0, name))]
        if (numbering := self._styles.numbering(paragraph)) and numbering[1]:
            runs += [Run(numbering[1]), GAP]
        self._collect(paragraph, runs, "")
        return runs

    def _collect(self, parent: Element, runs: list[Run], script: Script) -> None:
        for element in _children(parent):
            tag = element.tag
            if tag == "t":
                if not self._is_page_number(text := element.text or "", runs):
                    runs.append(Run(text, None, script))
            elif tag == "r":
                if setting(element, "rPr", "vanish") in _OFF:
                    self._collect(element, runs, self._styles.script(element) or script)
            elif tag in _CHARACTERS:
                runs.append(_CHARACTERS[tag])
            elif tag == "sym":
                runs.append(Run(_symbol(element), None, script))
            elif tag in ("fldChar", "instrText", "fldSimple"):
                self._follow_field(element, runs, script)
            elif tag in _NOTES:
                if note := self._notes.pop((_NOTES[tag], element.get("id")), None):
                    self._asides.append((self._numbered(_NOTES[tag]), note))
                runs.append(Run(f"[{self._counts[_NOTES[tag]]}]"))
            elif tag == "txbxContent":
                self._asides.append((self._numbered("text box"), Part(element, self._part.links)))
            elif tag in ("chart", "relIds"):
                if link := self._part.links.get(element.get("id") or element.get("dm", "")):
                    self._set_aside(self._numbered("chart" if tag == "chart" else "diagram"), link[1])
            elif tag == "textpath":  # WordArt and watermarks
                runs += [GAP, Run(element.get("string", "")), GAP]
            else:
                runs += [Run("/")] if tag == "den" else [GAP] if tag in ("p", "rt", "rubyBase") else []
                self._collect(element, runs, _MATH_SCRIPTS.get(tag, script))

    def _follow_field(self, element: Element, runs: list[Run], script: Script) -> None:
        if element.tag == "fldSimple":
            outer, self._fields = self._fields, [_Field(element.get("instr", ""), shows_result=True)]
            self._collect(element, runs, script)
            self._fields = outer
        elif (step := element.get("fldCharType")) == "begin":
            self._fields.append(_Field())
        elif self._fields and step == "end":
            self._fields.pop()
        elif self._fields:
            field = self._fields[-1]
            field.code = (field.code + (element.text or ""))[:40]
            field.shows_result |= step == "separate"

    def _is_page_number(self, text: str, before: list[Run]) -> bool:
        """Whether a field's result numbers the page, or ends an entry in a table of contents."""
        if not self._fields or not (field := self._fields[-1]).shows_result:
            return False
        field.shows_result = False  # whatever follows is checked
        is_placed = self._in_margins or before[-1] is GAP
        return is_placed and text.isdigit() and _PAGE_FIELD.match(field.code) is not None

    def _set_aside(self, name: str, path: str) -> None:
        if path not in self._seen:
            self._seen.add(path)
            self._asides.append((name, self._package.part(path)))

    def _numbered(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"{kind} {self._counts[kind]}"


def _children(parent: Element) -> Iterator[Element]:
    """The children that are shown. Word stores a text box twice, for new and for old readers."""
    for child in parent:
        if child.tag == "AlternateContent":
            yield from [form for form in child if any(t.text for t in form.iter("t"))][:1] or child[:1]
        elif child.tag == "altChunk":
            raise InputError(
                "it embeds another document. Open it in Word and save it again to merge that in."
            )
        elif child.tag not in _UNSEEN and (child.tag != "tr" or setting(child, "trPr", "del") is None):
            yield child


def _find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with one of the tags, through content controls and tracked insertions."""
    for child in _children(parent):
        if child.tag in tags:
            yield child
        else:
            yield from _find(child, *tags)


def _symbol(element: Element) -> str:
    code = int(element.get("char", "20"), 16)
    if "dings" in element.get("font", "").lower():
        return " "
    if element.get("font") == "Symbol" or code >> 8 == 0xF0:
        return _SYMBOL_FONT.get(code & 0xFF, chr(code & 0xFF))
    return chr(code)
