"""Web pages. Findings point to the line and column of the source."""

import re
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

from numguard_spacy.draft import MAX_CHARACTERS, Draft, Place
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import MB, read_text
from numguard_spacy.readers.markdown import (
    BREAK,
    GAP,
    MAX_NESTING,
    TOO_DEEP,
    TOO_LONG,
    Cell,
    Run,
    Script,
    Writer,
    text_of,
)

MAX_BYTES = 100 * MB  # pages carry their pictures and scripts with them

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LISTS = {"ul", "ol", "menu"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend"),
    *("li", "main", "nav", "option", "p", "pre", "section", "summary", "text", "textarea", "xmp"),
    *_HEADINGS,
    *_LISTS,
}
# Inline, but their text is no part of the word beside them.
_SET_APART = {
    "button",
    "del",
    "img",
    "input",
    "label",
    "mi",
    "mn",
    "mo",
    "rt",
    "s",
    "select",
    "strike",
    "svg",
}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_UNSEEN_INPUTS = {"hidden", "checkbox", "radio", "password", "range", "color"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SCRIPT_STYLE = re.compile(r"vertical-align\s*:\s*(?:(super)|sub)", re.IGNORECASE)
_COMMENT_END = re.compile(r"--!?>")
_LOOSE_END_TAG = re.compile(r"(?<=</script)[\s/][^<>]*|(?<=</style)[\s/][^<>]*", re.IGNORECASE)
# A style sheet sets `Sales<b>120</b>` on two lines. Joined, the figure would pass as part of a name.
_WORD_AND_FIGURE = re.compile(r"[a-z]{2}<\d.*|.?\d<[A-Za-z][a-z]{2}", re.DOTALL)
_AMPERSAND = "\uffff"  # stands in for "&", so that the parser leaves text at its length in the source
_PIECE = re.compile(rf"(?P<line>\n)|(?P<entity>{_AMPERSAND}#?\w{{0,32}};?)|[^\n{_AMPERSAND}]+")


def read(path: Path) -> Draft:
    """The text that a browser shows, with no script run and nothing fetched."""
    source = read_text(path, MAX_BYTES)
    with naming(path):
        return convert(source).draft(path)


def convert(source: str) -> Writer:
    page = _Page()
    source = source.replace("\r\n", "\n").replace("\r", "\n").replace("&", _AMPERSAND)
    # A browser ends a script at `</script x>`, where the parser would go on and hide what follows.
    page.feed(_LOOSE_END_TAG.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source))
    page.finish()
    return page.writer


@dataclass(slots=True)
class _Table:
    rows: list[list[Cell]] = field(default_factory=list)
    cell: Cell | None = None
    is_layout: bool = False  # it holds headings or tables, so its cells are read as blocks


class _Page(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ("script", "style", "title", "textarea", "xmp")  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.writer = Writer()
        self._runs: list[Run] = []
        self._asides: list[list[Run]] = []  # checked after their block: alternative and hidden text
        self._titles: list[list[Run]] = []
        self._headings: set[str] = set()
        self._tables: list[_Table] = []
        self._open: list[tuple[str, Script, bool]] = []  # inline elements, with their script and hiding
        self._raw: str | None = None
        self._heading = self._lists = self._templates = self._characters = 0
        self._is_item = self._is_preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in reversed(attrs)}
        if tag == "template":
            self._templates += 1 if self._templates or "shadowrootmode" not in given else 0
        if self._templates:
            return
        if tag in self.CDATA_CONTENT_ELEMENTS:
            self._raw = tag
        if tag == "title":
            self._titles.append([])
        elif tag in ("table", "tr", "td", "th"):
            self._start_table_part(tag, given)
        elif tag in _BLOCKS:
            self._start_block(tag)
        else:
            self._start_inline(tag, given)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in _VOID:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._templates:
            self._templates -= tag == "template"
            return
        self._raw = None
        if tag in ("table", "tr", "td", "th") and self._tables:
            self._end_cell()
            if tag == "table":
                self.writer.table(self._tables.pop().rows)
                self._end_block()
        elif tag in _BLOCKS:
            self._end_block()
            self._lists -= tag in _LISTS and self._lists > 0
            self._is_item &= tag != "li" and tag not in _LISTS
            self._is_preformatted &= tag != "pre"
            self._heading = 0 if tag in _HEADINGS else self._heading
        else:
            while any(name == tag for name, _, _ in self._open) and self._open.pop()[0] != tag:
                pass
            if tag in _SET_APART:
                self._target().append(GAP)

    def handle_data(self, data: str) -> None:
        if self._templates or self._raw in ("script", "style"):
            return
        self._characters += len(data.strip())
        if self._characters > 4 * MAX_CHARACTERS:  # entities and indentation shrink
            raise InputError(TOO_LONG)
        runs, script = self._target(), self._open[-1][1] if self._open else ""
        if data.isspace() and not self._is_preformatted:
            runs.append(Run(" "))
            return
        if runs and not script and _WORD_AND_FIGURE.fullmatch(f"{runs[-1].text[-2:]}<{data[:3]}"):
            runs.append(GAP)
        line, column = self.getpos()
        for piece in _PIECE.finditer(data):
            if piece.lastgroup == "line":
                runs.append(BREAK if self._is_preformatted else Run(" ", None, script))
                line, column = line + 1, -piece.end()
            else:
                text = _unescaped(piece[0]) if piece.lastgroup else piece[0]
                text = text.replace("  ", " \t") if self._is_preformatted else text
                runs.append(Run(text, Place(0, None, line, column + piece.start() + 1), script))

    def parse_comment(self, i: int, report: bool = True) -> int:
        """End a comment where browsers do, `<!-->` included."""
        end = _COMMENT_END.search(self.rawdata, i + 2)
        return end.end() if end else -1

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """To a browser, `<![` opens a comment that the next `>` ends."""
        return self.parse_bogus_comment(i)

    def finish(self) -> None:
        """Check what an unclosed tag or comment left unread. `close` would take quadratic time over it."""
        self._raw, self._templates = None, 0
        self.handle_data(self.rawdata)
        while self._tables:
            self.handle_endtag("table")
        self._end_block()
        self.writer.margins([title for title in self._titles if text_of(title) not in self._headings])

    def _target(self) -> list[Run]:
        if self._raw == "title":
            return self._titles[-1]
        # A style sheet can show hidden text again, so it is checked, but apart from the text around it.
        return self._asides[-1] if self._open and self._open[-1][2] else self._runs

    def _start_inline(self, tag: str, given: dict[str, str]) -> None:
        if tag == "br" or tag in _SET_APART:
            self._target().append(BREAK if tag == "br" else GAP)
        line, column = self.getpos()
        place = Place(0, None, line, column + 1)
        if tag == "input" and given.get("type", "").lower() not in _UNSEEN_INPUTS:
            self._target().extend([Run(_unescaped(given.get("value", "")), place), GAP])
        elif tag == "img" and given.get("alt") and not (self._open and self._open[-1][2]):
            self._asides.append([Run(_unescaped(given["alt"]), place)])
        if tag in _VOID or len(self._open) >= MAX_NESTING:
            return
        _, script, was_hidden = self._open[-1] if self._open else ("", "", False)
        style = given.get("style", "")
        styled = _SCRIPT_STYLE.search(style)
        if styled or tag in ("sup", "sub"):
            script = "super" if tag == "sup" or (styled and styled[1]) else "sub"
        is_hidden = "hidden" in given or bool(_HIDING_STYLE.search(style))
        if is_hidden and not was_hidden:
            self._asides.append([])
        self._open.append((tag, script, is_hidden or was_hidden))

    def _start_block(self, tag: str) -> None:
        if tag in _HEADINGS and self._tables and self._tables[-1].cell:
            self._make_layout()
        self._end_block()
        self._heading = _HEADINGS.get(tag, self._heading if tag == "div" else 0)
        self._lists += tag in _LISTS
        self._is_item |= tag == "li"
        self._is_preformatted |= tag == "pre"

    def _end_block(self) -> None:
        self._open.clear()
        if self._tables and self._tables[-1].cell:
            self._runs.append(GAP)
            return
        if self._heading:
            self._headings.add(text_of(self._runs))
            self.writer.heading(self._runs, self._heading)
        elif self._is_item:
            self.writer.item(self._runs, self._lists - 1)
        else:
            self.writer.paragraph(self._runs)
        self._runs = []
        if not self._tables or self._tables[-1].is_layout:
            for aside in self._asides:
                self.writer.item(aside, 0)
            self._asides.clear()

    def _start_table_part(self, tag: str, given: dict[str, str]) -> None:
        if tag == "table":
            if len(self._tables) >= MAX_NESTING:
                raise InputError(TOO_DEEP)
            if self._tables:
                self._make_layout()
            self._end_block()
            self._tables.append(_Table())
            return
        self._end_cell()
        if not self._tables or (table := self._tables[-1]).is_layout:
            return
        if tag == "tr" or not table.rows:
            table.rows.append([])
        if tag != "tr":
            table.cell = Cell(self._runs, _span(given.get("colspan")), _span(given.get("rowspan")))
            table.rows[-1].append(table.cell)

    def _end_cell(self) -> None:
        if self._tables and self._tables[-1].cell:
            self._tables[-1].cell, self._runs = None, []
        if self._runs or self._open:
            self._end_block()

    def _make_layout(self) -> None:
        """Give up the rows of a table that turns out to arrange the page."""
        table = self._tables[-1]
        if table.cell:
            table.rows[-1].pop()
        self.writer.table(table.rows)
        self._tables[-1] = _Table(is_layout=True)


def _unescaped(text: str) -> str:
    return unescape(text.replace(_AMPERSAND, "&"))


def _span(attribute: str | None) -> int:
    digits = (attribute or "").strip()[:5]
    return max(1, int(digits)) if digits.isdecimal() else 1
