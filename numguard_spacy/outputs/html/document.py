"""A draft as HTML, with the headings, lists and tables that the checker saw in it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby

from numguard_spacy.outputs.html.inline import Inline
from numguard_spacy.outputs.marks import Mark
from numguard_spacy.text.layout import Layout, Sentence, Table
from numguard_spacy.text.outline import Outline

_FENCED = re.compile(
    r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?P<language>[^`\n]*+)\n(?P<code>.*?)(?:^[ \t]*+(?P=fence)[`~]*+|\Z)",
    re.MULTILINE | re.DOTALL,
)
_WRAPPED_AT = 60  # a line this long was broken by its editor; a shorter one, by its author
_WRAP = re.compile(rf"^(?P<line>.{{{_WRAPPED_AT},}}+)(?<!  )\n(?P<quote>> )?|^> ", re.MULTILINE)
_ITEM = re.compile(r"(?P<indent>[ \t]*+)(?:\(?(?P<number>\d+)[.)]|\S)[ \t]+")
_STRUCTURE = re.compile(r"(?:[\s#>|:+=-]|</?(?:t(?:able|head|body|[rdh])|[uo]l|li|p|div|h\d)\b[^<>]*+>)*+")
_UNDERLINE = re.compile(r"[ \t]*\r?\n(?:===|---)")
_FIGURE = re.compile(r"[^\w]{0,6}\d[^A-Za-z]*[A-Za-z]{0,3}\W*")
_WIDE_FROM = {"wide": 85, "wider": 140, "widest": 180}  # characters that need landscape, then smaller type
_CELL_PADDING = 3  # characters, with a mark's sign
_LEVELS_ABOVE = 2  # the page's own title, and the draft's name


def render_draft(text: str, marks: list[Mark], outline: Outline | None = None) -> str:
    """HTML in which all of the draft's own characters are escaped. With no outline, the text is Markdown."""
    if outline is not None:
        return "".join(_Blocks(text, 0, len(text), Inline(text, marks, is_markdown=False)).render(outline))
    text = re.sub(r"\r(?!\n)", "\n", text)
    parts: list[str] = []
    start = 0
    literal, flowing = Inline(text, marks), Inline(_WRAP.sub(_unwrapped, text), marks)
    for block in _FENCED.finditer(text):
        parts += _Blocks(text, start, block.start(), flowing).render()
        if block["language"].strip():
            parts.append(f'<p class="language">{literal.marked(*block.span("language"), literal=True)}</p>')
        parts.append(f"<pre>{literal.marked(*block.span('code'), literal=True)}</pre>")
        start = block.end()
    return "".join([*parts, *_Blocks(text, start, len(text), flowing).render()])


def _unwrapped(match: re.Match[str]) -> str:
    """Blanks of the same length, so that offsets hold."""
    return (match["line"] or "").ljust(len(match[0]))


class _Blocks:
    """The text between two code fences."""

    def __init__(self, text: str, start: int, end: int, inline: Inline) -> None:
        self._text, self._shift, self._inline = text[start:end], start, inline
        self._lists: list[tuple[int, str]] = []  # the indent and tag of each open list

    def render(self, outline: Outline | None = None) -> Iterator[str]:
        layout, done = Layout(self._text, outline), 0
        for _, group in groupby(layout.sentences, lambda sentence: sentence.table or sentence.block):
            sentences = list(group)
            first, end = sentences[0], sentences[-1].end
            line_start = max(done, self._text.rfind("\n", done, first.start) + 1)
            opening = self._text[line_start : first.start]
            yield from self._leftover(done, line_start)
            if first.kind == "item" and (item := _ITEM.fullmatch(opening.lstrip(">"))):
                yield self._item(item) + self._styled(first.start, end)
            else:
                yield self._close_lists()
                start = first.start if _STRUCTURE.fullmatch(opening) else line_start
                yield self._table(first.table) if first.table else self._block(first, opening, start, end)
            done = end
        yield self._close_lists()
        yield from self._leftover(done, len(self._text))

    def _styled(self, start: int, end: int) -> str:
        return self._inline.styled(self._shift + start, self._shift + end)

    def _leftover(self, start: int, end: int) -> Iterator[str]:
        """Whatever lies in no sentence and is more than a rule is still shown."""
        if not _STRUCTURE.fullmatch(self._text, start, end):
            yield f"{self._close_lists()}<p>{self._styled(start, end)}</p>"

    def _block(self, first: Sentence, opening: str, start: int, end: int) -> str:
        tag = "blockquote" if ">" in opening else "p"
        is_title = not self._shift + start and first.kind == "heading" and self._text[end:].strip()
        if first.kind == "heading" and ("#" in opening or is_title or _UNDERLINE.match(self._text, end)):
            level = opening.count("#") or (2 if first.parent else 1)
            tag = f"h{min(6, level + _LEVELS_ABOVE)}"
        return f'<{tag} dir="auto">{self._styled(start, end)}</{tag}>'

    def _item(self, item: re.Match[str]) -> str:
        indent, tag = len(item["indent"].expandtabs(4)), "ol" if item["number"] else "ul"
        markup = self._close_lists(indent + 1)
        if self._lists and self._lists[-1][0] == indent and self._lists[-1][1] != tag:
            markup += self._close_lists(indent)
        if self._lists and self._lists[-1][0] == indent:
            markup += "</li>"
        else:
            self._lists.append((indent, tag))
            markup += f"<{tag}>"
        return markup + (f'<li value="{int(item["number"])}">' if item["number"] else "<li>")

    def _close_lists(self, indent: int = 0) -> str:
        markup = ""
        while self._lists and self._lists[-1][0] >= indent:
            markup += f"</li></{self._lists.pop()[1]}>"
        return markup

    def _table(self, table: Table) -> str:
        cells = (cell for row in table.rows[table.header_rows :] for cell in row)
        body = [cell for cell in cells if cell.column and cell.end > cell.start]
        figures = {cell.column for cell in body if _FIGURE.fullmatch(self._text, cell.start, cell.end)}
        rows = (
            "".join(self._cell(table, cell, cell.column in figures) for cell in row if not cell.is_covered)
            for row in table.rows
        )
        least_width = self._least_width(table)
        width = "".join(f" {name}" for name, least in _WIDE_FROM.items() if least_width >= least)
        return f'<div class="scroll{width}"><table>{"".join(f"<tr>{row}</tr>" for row in rows)}</table></div>'

    def _least_width(self, table: Table) -> int:
        """The characters across that a table needs if no word or figure is to break."""
        widths: Counter[int] = Counter()
        for cell in chain.from_iterable(table.rows):
            longest = max(map(len, self._text[cell.start : cell.end].split()), default=0)
            widths[cell.column] = max(widths[cell.column], longest + _CELL_PADDING)
        return widths.total()

    def _cell(self, table: Table, cell: Sentence, is_figure: bool) -> str:
        tag = "th" if cell.row < table.header_rows else "td"
        style = "figure" if is_figure else "indented" if cell.indent and not cell.column else ""
        attributes = f' class="{style}"' if style else ""
        attributes += f' rowspan="{cell.rows}"' if cell.rows > 1 else ""
        attributes += f' colspan="{cell.columns}"' if cell.columns > 1 else ""
        return f"<{tag}{attributes}>{self._styled(cell.start, cell.end)}</{tag}>"
