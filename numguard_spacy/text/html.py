"""The text and tables that a browser shows of some HTML, each with its line and column in the source."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

from numguard_spacy.document import Place, Skipped
from numguard_spacy.errors import InputError
from numguard_spacy.text import boxes, tiles
from numguard_spacy.text.boxes import Box, Content, Text
from numguard_spacy.text.css import Style, StyleSheet
from numguard_spacy.text.html_tags import (
    BLOCKS,
    CELLS,
    GROUPS,
    HEADINGS,
    SET_APART,
    TABLE_PARTS,
    VOID,
    Element,
    is_glued,
    unread,
)
from numguard_spacy.text.runs import BREAK, GAP, Run, text_of
from numguard_spacy.text.symbols import from_font

_INERT = ("template", "ix:header")  # the second holds the metadata of a filing in Inline XBRL
_TILES = ("div", "dd", "section", "article", "a")
_UNSEEN_INPUTS = {"hidden", "checkbox", "radio", "password", "range", "color"}
_PLAIN_TAG = re.compile(r'<(t[dr]|span|div|font|p)((?: [a-z-]++="[^"<>]*+")*+)>')
_ATTRIBUTE = re.compile(r' ([a-z-]++)="([^"]*+)"')
_COMMENT_END = re.compile(r"--!?>")
_LOOSE_END_TAG = re.compile(r"(</(?:script|style))([\s/][^<>]*)", re.IGNORECASE)
_AMPERSAND = "\uffff"  # stands in for "&", so that the parser leaves text at its length in the source
_PIECE = re.compile(
    rf"(?P<line>\n)|(?P<space>[ \t\f]+)|(?P<entity>{_AMPERSAND}#?\w{{0,32}};?)"
    rf"|[^\n \t\f{_AMPERSAND}]+(?: [^\n \t\f{_AMPERSAND}]+)*"
)
_PAGE_NUMBER = re.compile(r"(?:- ?|[A-Z]-|Page )?(\d{1,3})(?: ?-)?")
_SPACE = Run(" ")


@dataclass(slots=True)
class _Flow:
    """The page or a cell. No end tag inside it closes an element outside."""

    content: Content
    open: list[Element]
    starts: list[int] = field(default_factory=list)  # of the open elements, in the content
    counts: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class _Table:
    depth: int  # how many flows are open around it
    name: str
    groups: list[list[list[Box]]] = field(default_factory=lambda: [[]])
    caption: Box = field(default_factory=Box)
    row: Element | None = None  # while one is open


class Page(HTMLParser):
    """A parsed page: its `content`, its `titles`, and the parts that are `skipped`."""

    CDATA_CONTENT_ELEMENTS = ("script", "style", "title", "textarea", "xmp")  # type: ignore[misc]

    def __init__(self, source: str, first_line: int = 1) -> None:
        super().__init__()
        self.lineno = first_line
        self.content: Content = []
        self.titles: list[Text] = []
        self.skipped: list[Skipped] = []
        self._styles = StyleSheet()
        self._flows = [_Flow(self.content, [Element()])]
        self._tables: list[_Table] = []
        self._runs: list[Run] = []
        self._opener: Element | None = None  # of the first words in the runs
        self._asides: list[list[Run]] = []  # checked after their block: alternative and hidden text
        self._raw: str | None = None
        self._templates = self._table_count = self._page = 0
        source = source.replace("\r\n", "\n").replace("\r", "\n").replace("&", _AMPERSAND)
        # A browser ends a script at `</script x>`, where the parser would go on and hide what follows.
        self.feed(_LOOSE_END_TAG.sub(lambda match: match[1] + re.sub(r"[^\n]", " ", match[2]), source))
        # Check what an unclosed tag or comment left unread. `close` would take quadratic time over it.
        self._raw, self._templates = None, 0
        self.handle_data(self.rawdata)
        while self._tables:
            self.handle_endtag("table")
        self._end_block()

    def parse_starttag(self, i: int) -> int:
        """Take the tags of a table apart quickly. A filing is little else."""
        if not (tag := _PLAIN_TAG.match(self.rawdata, i)):
            return super().parse_starttag(i)
        self.handle_starttag(tag[1], _ATTRIBUTE.findall(tag[2]))
        return tag.end()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: _unescaped(value) if value else "" for name, value in reversed(attrs)}
        if tag in _INERT:
            self._templates += 1 if self._templates or "shadowrootmode" not in given else 0
        if self._templates:
            return
        if tag in self.CDATA_CONTENT_ELEMENTS:
            self._raw = tag
        style = self._styles.style(tag, given)
        if style.breaks_page and tag in BLOCKS:
            self._end_page()
        if tag == "title":
            self.titles.append(Text([]))
        elif tag == "table" or (tag in TABLE_PARTS and self._tables):
            self._start_table_part(tag, given, style)
        elif tag in VOID:
            self._add_void(tag, given)
        else:
            if tag in BLOCKS:
                self._end_block()
                self._close("p")
            self._open(self._flows[-1].open[-1].child(tag, given, style))
        if skipped := unread(tag, given, self.lineno):
            self.skipped.append(skipped)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in VOID:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._templates:
            self._templates -= tag in _INERT
            return
        self._raw = None
        if tag == "br":  # to a browser, `</br>` is `<br>`
            self._target().append(BREAK)
        elif tag in TABLE_PARTS and self._tables:
            self._end_table_part(tag)
        else:
            if tag in BLOCKS:
                self._end_block()
            self._close("h1" if tag in HEADINGS else tag)

    def handle_data(self, data: str) -> None:
        if self._templates or self._raw == "script":
            return
        if self._raw == "style":
            self._styles.add(data)
            return
        runs, element = self._target(), self._flows[-1].open[-1]
        if runs and not element.script and is_glued(runs[-1].text, data):
            runs.append(GAP)
        line, column = self.getpos()
        for piece in _PIECE.finditer(data):
            text = piece[0]
            if piece.lastgroup == "line":
                runs.append(BREAK if element.keeps_spaces else _SPACE)
                line, column = line + 1, -piece.end()
            elif piece.lastgroup == "space":
                runs.append(GAP if element.keeps_spaces and text != " " else _SPACE)
            else:
                text = from_font(_unescaped(text) if piece.lastgroup else text, element.font)
                place = Place(0, None, line, column + piece.start() + 1)
                runs.append(Run(text, place, element.script, element.is_bold))
                self._opener = self._opener or element

    def parse_comment(self, i: int, report: bool = True) -> int:
        """End a comment where browsers do, `<!-->` included."""
        end = _COMMENT_END.search(self.rawdata, i + 2)
        return end.end() if end else -1

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """To a browser, `<![` opens a comment that the next `>` ends."""
        return self.parse_bogus_comment(i)

    def _target(self) -> list[Run]:
        if self._raw == "title":
            return self.titles[-1].runs  # type: ignore[return-value]
        if not self._flows[-1].open[-1].is_hidden:
            return self._runs
        # A style sheet can show hidden text again, so it is checked, but apart from the text around it.
        self._asides = self._asides or [[]]
        return self._asides[-1]

    def _open(self, element: Element) -> None:
        flow = self._flows[-1]
        if element.is_hidden and not flow.open[-1].is_hidden:
            self._asides.append([])
        elif element.is_apart or (element.is_hidden and element.tag in BLOCKS):
            self._target().append(GAP)
        flow.open.append(element)
        flow.starts.append(len(flow.content) - (element.tag == "dd"))  # its name is the term before it
        flow.counts[element.tag] += 1

    def _close(self, tag: str) -> None:
        flow = self._flows[-1]
        while flow.counts.get(tag):
            element, start = flow.open.pop(), max(0, flow.starts.pop())
            if tag in _TILES and not self._tables and 1 < len(flow.content) - start <= tiles.MAX_LINES:
                flow.content[start:] = tiles.as_one_line(flow.content[start:])
            flow.counts[element.tag] -= 1
            if element.is_apart:
                self._target().append(GAP)
            if element.tag == tag:
                return

    def _add_void(self, tag: str, given: dict[str, str]) -> None:
        line, column = self.getpos()
        place = Place(0, None, line, column + 1)
        if tag == "hr":
            self._end_block()
        elif tag == "br" or tag in SET_APART:
            self._target().append(BREAK if tag == "br" else GAP)
        if tag == "input" and given.get("type", "").lower() not in _UNSEEN_INPUTS:
            self._target().extend([Run(given.get("value", ""), place), GAP])
            self._opener = self._opener or self._flows[-1].open[-1]
        elif tag == "img" and given.get("alt"):
            self._asides += [[Run(given["alt"], place)], []]

    def _end_block(self) -> None:
        if opener := self._opener:
            self._flows[-1].content.append(Text(self._runs, opener.kind, opener.level, opener.indent))
        self._runs, self._opener = [], None
        if self._asides and not self._tables:
            self.content += [Text(runs, "item") for runs in self._asides]
            self._asides = []

    def _end_page(self) -> None:
        """Drop the page's number: the last thing on it, and one more than that of the page before."""
        self._end_block()
        last = self.content[-1] if self.content and not self._tables else None
        if isinstance(last, Text) and (match := _PAGE_NUMBER.fullmatch(text_of(last.runs))):
            if int(match[1]) in (1, 2, self._page + 1):
                self.content.pop()
            self._page = int(match[1])

    def _start_table_part(self, tag: str, given: dict[str, str], style: Style) -> None:
        if tag == "table":
            if len(self._tables) >= boxes.MAX_NESTING:
                raise InputError(boxes.TOO_DEEP)
            self._end_block()
            self._close("p")
            self._table_count += 1
            self._tables.append(_Table(len(self._flows), f"table {self._table_count}"))
            return
        self._end_table_part(tag)
        table = self._tables[-1]
        if tag == "tr" or (tag in CELLS and not table.row):
            table.groups[-1].append([])
            table.row = Element(is_bold=bool(style.is_bold) and tag == "tr")
        if tag in CELLS or tag == "caption":
            cell = (table.row or Element()).child(tag, given, style)
            box = table.caption
            if tag in CELLS:
                box = Box([], _span(given.get("colspan")) or 1, _span(given.get("rowspan")), tag == "th")
                table.groups[-1][-1] += [] if cell.is_hidden else [box]
                self._asides += [[]] if cell.is_hidden else []
            self._flows.append(_Flow(box.content, [cell]))

    def _end_table_part(self, tag: str) -> None:
        self._end_block()
        table = self._tables[-1]
        del self._flows[table.depth :]
        if tag not in CELLS:
            table.row = None
        if tag in GROUPS:
            table.groups.append([])
        elif tag == "table":
            self._tables.pop()
            caption = [
                run for text in table.caption.content if isinstance(text, Text) for run in (*text.runs, BREAK)
            ]
            self._flows[-1].content += boxes.table(table.groups, table.name, caption)
            self._end_block()


def _unescaped(text: str) -> str:
    return unescape(text.replace(_AMPERSAND, "&")) if _AMPERSAND in text else text


def _span(attribute: str | None) -> int:
    digits = re.match(r"\s*(\d{1,5})", attribute) if attribute else None
    return int(digits[1]) if digits else 1
