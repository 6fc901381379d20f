"""The runs of text in a Word paragraph, with tracked changes taken as accepted."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from numguard_spacy.document import Anchor, Place
from numguard_spacy.readers.docx_styles import Look, Styles
from numguard_spacy.readers.ooxml import INDEX, children, setting, whole
from numguard_spacy.text.runs import BREAK, GAP, TAB, Run, Script
from numguard_spacy.text.symbols import from_font

# What a paragraph holds that is no part of its line.
ATTACHED = {
    *("footnoteReference", "endnoteReference", "txbxContent", "chart", "relIds"),
    *("object", "pic", "imagedata"),
}

_BREAKS = {"tab": TAB, "ptab": TAB, "br": BREAK, "cr": BREAK}
_MATH_SCRIPTS: dict[str, Script] = {"sup": "super", "sub": "sub"}
_SET_APART = {"p", "rt", "rubyBase"}
_PAGE_FIELD = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF)\b", re.IGNORECASE)
_LEAST_SHIFT = 3  # half points; less only lines text up with its neighbours
_PLAIN = Look(False, False, False, "", 0, "")


@dataclass(slots=True)
class _Field:
    code: str = ""
    shows_result: bool = False


class RunReader:
    """Reads paragraphs in order, as a field may run over several. `attach` gives an attachment's mark."""

    def __init__(self, styles: Styles, attach: Callable[[Element, str], str]) -> None:
        self._styles, self._attach = styles, attach
        self._fields: list[_Field] = []
        self._runs: list[Run] = []
        self._name = self._part = ""
        self._style: str | None = None
        self._baseline = 0  # the position of the last words that were not raised or lowered
        self._is_struck = False

    def read(self, paragraph: Element, name: str, part: str) -> list[Run]:
        self._runs, self._name, self._part = [], name, part
        self._style = setting(paragraph, "pPr", "pStyle")
        if (numbering := self._styles.numbering(paragraph)) and numbering[1]:
            self._add_apart(numbering[1])
        self._collect(paragraph, _PLAIN)
        return self._runs

    def _collect(self, parent: Element, look: Look) -> None:
        for element in children(parent):
            tag = element.tag
            if tag == "t":
                if not self._is_page_number(text := element.text or ""):
                    self._add(from_font(text, look.font).replace("  ", " \t"), element, look)
            elif tag == "r":
                if not (own := self._styles.look(element, self._style)).is_hidden:
                    self._collect(element, own._replace(script=look.script) if look.script else own)
            elif tag in _BREAKS:
                self._runs.append(_BREAKS[tag])
            elif tag == "noBreakHyphen":
                self._add("-", element, look)
            elif tag == "sym":
                self._add(
                    from_font(chr(int(element.get("char", "20"), 16)), element.get("font", "")), element, look
                )
            elif tag in ("fldChar", "instrText", "fldSimple"):
                self._follow_field(element, look)
            elif tag in ATTACHED:
                self._runs.append(Run(self._attach(element, self._name), Place(0, self._name)))
            elif tag == "textpath":  # WordArt and watermarks
                self._add_apart(element.get("string", ""))
            else:
                self._runs += [Run("/")] if tag == "den" else [GAP] if tag in _SET_APART else []
                self._collect(
                    element, look._replace(script=_MATH_SCRIPTS[tag]) if tag in _MATH_SCRIPTS else look
                )

    def _add(self, text: str, element: Element, look: Look) -> None:
        if not text:
            return
        script, last = look.script, self._runs[-1] if self._runs else GAP
        shift = look.position - self._baseline
        if not script and abs(shift) >= _LEAST_SHIFT and last.text[-1:].strip():
            script = "super" if shift > 0 else "sub"
        elif not script and not text.isspace():
            self._baseline = look.position
        place = Place(0, self._name, anchor=Anchor(self._part, int(element.attrib[INDEX]), 0, len(text)))
        run = Run(text, place, script, look.is_bold)
        if look.is_struck != self._is_struck:  # a struck figure is no part of the one that replaces it
            self._runs.append(GAP)
        self._is_struck = look.is_struck
        self._runs.append(run)

    def _add_apart(self, text: str) -> None:
        self._runs += [GAP, Run(text, Place(0, self._name)), GAP]

    def _follow_field(self, element: Element, look: Look) -> None:
        if element.tag == "fldSimple":
            outer, self._fields = self._fields, [_Field(element.get("instr", ""), shows_result=True)]
            self._collect(element, look)
            self._fields = outer
        elif (step := element.get("fldCharType")) == "begin":
            self._fields.append(_Field())
            if (menu := element.find("ffData/ddList")) is not None:
                chosen = whole(setting(menu, "result") or setting(menu, "default"))
                entries = menu.findall("listEntry")[chosen:][:1]
                self._runs += [Run(entry.get("val", ""), Place(0, self._name)) for entry in entries]
        elif self._fields and step == "end":
            self._fields.pop()
        elif self._fields:
            field = self._fields[-1]
            field.code = (field.code + (element.text or ""))[:40]
            field.shows_result |= step == "separate"

    def _is_page_number(self, text: str) -> bool:
        """Whether a field's result numbers the page, or ends an entry in a table of contents."""
        if not self._fields or not (field := self._fields[-1]).shows_result:
            return False
        field.shows_result = False  # whatever follows is checked
        is_placed = self._name.startswith("page ") or self._runs[-1:] == [TAB]
        return is_placed and text.isdigit() and _PAGE_FIELD.match(field.code) is not None
