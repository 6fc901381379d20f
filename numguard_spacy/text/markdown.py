"""The one Markdown parser: a text's blocks, and the edits that take out what no reader sees."""

import re
from typing import Any

from pyromark import events_with_range

from numguard_spacy.document import Skipped
from numguard_spacy.text.markdown_html import Edit, html_blocks, html_edits, html_end
from numguard_spacy.text.outline import Block, moved

_ADDRESS = r"\s*<?(?:[#/]|\.\.?/|[A-Za-z][\w+-]*(?:[:/]|\.[A-Za-z])|[\w.-]*+/[\w./-]*[A-Za-z])"
# Lines that CommonMark would take for markup, though they open with a figure or a bound.
_FIGURE_FIRST = re.compile(
    r"\n(?:[ \t]*+(?:> )*+(?:\d{4,9}+[.)]|\d++[.)](?=[ \t]*+[\r\n])|>(?=[=\d$?])"
    rf"|\[(?=\^|[^\]\n]*+\]:(?!{_ADDRESS}))"
    r"|(?:[-*+]|\d{1,3}[.)])[ \t]++(?:\d++[.)]|>)))"
)
_WRAPPED_BOUND = re.compile(
    r"\n *+[^>#\n][^\n]*+(?:(?<=[a-z,])|(?<=[a-z,]\r))\n>(?= +[a-z\d])"
)  # "aged\n> 65"
_DEFINITION = re.compile(r"""\[[^\[\]]++\]:\s*+\S++(?:\s++(?:"[^"]*+"|'[^']*+'|\([^()]*+\)))?""")
_ONE_LINE = re.compile(r"(?!\d++[.)]\s)[^\W_][^\n\r<\[]*+")  # with no markup, so it needs no parser
_CITATION = re.compile(r"\[\d{1,3}\]")
_BLOCK_TAGS = {"Heading", "BlockQuote", "CodeBlock", "HtmlBlock", "List", "Item"}
_PARAGRAPH_EDGES = ({"Start": "Paragraph"}, {"End": "Paragraph"})
_NO_HTML_OR_LINKS = str.maketrans("<[", "??")
_LEAST_UNDERLINE = 3  # characters under a heading; a shorter line is more likely an empty list item


class Markdown:
    """A parsed text. If it `is_literal`, as plain text is, it has no HTML and no links."""

    def __init__(self, source: str, is_literal: bool = False, is_fenced: bool = False) -> None:
        self.blocks: list[Block] = []
        self.edits: list[Edit] = []
        self.skipped: list[Skipped] = []
        self._source, self._is_fenced = source, is_fenced
        self._start = self._end = -1  # of the open block's text
        self._done = 0  # past the last block
        self._items: list[int] = []  # the indent of each open item
        self._code_end = -1
        self._quotes = 0
        self._is_item = False
        self._tags: list[tuple[int, int]] = []  # in the open block
        self._links: list[tuple[int, int]] = []
        self._counted = (0, 1)  # an offset, and its line
        if _ONE_LINE.fullmatch(source):
            self.blocks.append(Block(0, len(source)))
            return
        self._read(_masked(source, is_literal))
        self._hide_definitions(len(source))
        self.edits.sort()

    def _read(self, masked: str) -> None:
        events: Any = events_with_range(masked)
        for event, place in events:
            start, end = place["start"], place["end"]
            if (
                ("Text" in event or event == "SoftBreak") and self._start >= 0 and not self._quotes
            ):  # most are
                self._end = end
                continue
            if event in _PARAGRAPH_EDGES:
                self._flush()
                continue
            kind, detail = (event, "") if isinstance(event, str) else next(iter(event.items()))
            name = kind
            if kind == "Start" or kind == "End":
                name, detail = (detail, None) if isinstance(detail, str) else next(iter(detail.items()))
            if name in _BLOCK_TAGS:
                self._block_event(kind == "Start", name, detail, start, end)
            elif start < self._done or kind == "Rule":  # within an HTML block
                self._flush()
            else:
                self._inline_event(kind, name, detail, start, end)

    def _inline_event(self, kind: str, name: str, detail: Any, start: int, end: int) -> None:
        if self._start < 0:
            self._start = start
        elif self._quotes and kind != "End" and ">" in self._source[self._end : start].replace("\\", "")[-9:]:
            self.edits.append((self._end, start, ""))
        if kind == "InlineHtml":
            self._tags.append((start, end))
        elif kind == "Start" and name in ("Link", "Image"):
            self._links.append((start, end))
            if name == "Image":
                line = self._line_of(start)
                self.skipped.append(
                    Skipped.picture(f"line {line}", detail["dest_url"][-60:].rpartition("/")[2])
                )
        elif kind == "End" and name in ("Link", "Image"):
            self._hide_target(*self._links.pop())
        self._end = start if kind == "Start" else end

    def _block_event(self, is_start: bool, name: str, detail: Any, start: int, end: int) -> None:
        source = self._source
        if name == "Heading" and not is_start and self._start >= 0 and self._is_heading(start, end):
            self._flush(int(detail[1]))
        elif name == "CodeBlock" and not is_start and self._start >= 0 and self._is_fence(start):
            offset, inner = self._start, Markdown(source[self._start : self._end], True, True)
            self._hide_definitions(start)
            self.blocks += moved(inner.blocks, lambda at: at + offset)
            self._start, self._done = -1, end
        elif name == "CodeBlock" and not is_start and self._start >= 0:
            self._flush()
            self._code_end = self._done
        else:
            self._flush()
        if name == "Item":
            self._is_item = is_start
            if is_start:
                marker = end - len(source[start:end].lstrip()) if source[start].isspace() else start
                self._items.append(
                    marker - source.rfind("\n", max(0, marker - 80), marker) - 1 if marker else 0
                )
            else:
                self._items.pop()
        elif name == "BlockQuote":
            self._quotes += 1 if is_start else -1
        elif name == "HtmlBlock" and is_start and start >= self._done:
            self._hide_definitions(start)
            self._done = html_end(source, start, end)
            blocks, skipped = html_blocks(source, start, self._done, self._line_of(start))
            self.blocks += blocks
            self.skipped += skipped
            self.edits += html_edits(source, start, self._done)

    def _is_heading(self, start: int, end: int) -> bool:
        """Whether a heading is one, and not a paragraph with a rule under it."""
        if self._start > start and "#" in self._source[start : self._start]:
            return True
        text, underline = self._source[self._start : self._end], self._source[self._end : end].strip()
        return "\n" not in text and not text.endswith(".") and len(underline) >= _LEAST_UNDERLINE

    def _is_fence(self, start: int) -> bool:
        """Whether a code block is fenced. Models often put a whole answer in one."""
        return not self._is_fenced and self._start > start and self._source[start] in "`~"

    def _flush(self, heading_level: int = 0) -> None:
        start, end = self._start, self._end
        if start < 0:
            return
        self._hide_definitions(start)
        if heading_level:
            self.blocks.append(Block(start, end, "heading", heading_level))
        elif self._is_item:
            self.blocks.append(Block(start, end, "item", self._items[-1]))
        else:
            line_start = self._source.rfind("\n", self._done, start) + 1 or self._done
            start = line_start if self._source[line_start:start].isspace() else start  # an empty first cell
            if self._code_end == line_start:  # what looked like code is only an indented first line
                start = self.blocks.pop().start
            self.blocks.append(Block(start, end, "prose", self._items[-1] + 1 if self._items else 0))
        if self._tags:
            self.edits += html_edits(self._source, start, end, self._tags)
            self._tags = []
        self._start, self._done, self._is_item = -1, end, False

    def _hide_definitions(self, until: int) -> None:
        """Take out link definitions, which are all that the parser passes over between two blocks."""
        if self._source.find("]:", self._done, until) >= 0:
            self.edits += [
                (*match.span(), "") for match in _DEFINITION.finditer(self._source, self._done, until)
            ]

    def _hide_target(self, start: int, end: int) -> None:
        source = self._source
        if source[start] == "<":  # the address is its own text
            return
        opened = start + 1 + (source[start] == "!")
        closed = source.find("]", max(opened, self._end), end)
        target = source[closed + 1 : end]
        if target[:1] == "(" and any(map(str.isdigit, target)) and not re.match(_ADDRESS, target[1:]):
            self.edits.append((closed + 1, closed + 1, " "))  # more likely a figure in brackets
        elif _CITATION.fullmatch(source, start, closed + 1) and not source[end : end + 2].strip().islower():
            self.edits.append((closed + 1, end, ""))
        else:
            gap = " " * (source[start] == "!")
            self.edits += [(start, opened, gap), (closed, end, gap)]

    def _line_of(self, offset: int) -> int:
        at, line = self._counted
        self._counted = (offset, line + self._source.count("\n", at, offset))
        return self._counted[1]


def _masked(source: str, is_literal: bool) -> str:
    """A text of the same length for the parser. It is ASCII, as the parser's offsets count bytes."""
    text = source if source.isascii() else source.encode("ascii", "replace").decode()
    text = text.translate(_NO_HTML_OR_LINKS) if is_literal else text
    text = text.replace("**", "??")  # emphasis makes no block, and its events take time
    text = _FIGURE_FIRST.sub(_without_last, f"\n{text}\n")
    return (_WRAPPED_BOUND.sub(_without_last, text) if "\n>" in text else text)[1:-1]


def _without_last(match: re.Match[str]) -> str:
    return match[0][:-1] + "?"
