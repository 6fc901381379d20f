"""The HTML within a Markdown text, as blocks and edits at the text's own offsets."""

import re
from collections.abc import Iterator, Sequence

from numguard_spacy.document import Cell, Paragraph, Place, Skipped
from numguard_spacy.text.boxes import finished
from numguard_spacy.text.html import Page
from numguard_spacy.text.html_tags import BLOCKS, CELLS, SET_APART, is_glued
from numguard_spacy.text.outline import Block, Slot, table_of
from numguard_spacy.text.runs import scripted

Edit = tuple[int, int, str]  # a stretch of the source, and what a reader sees in its place

_ATTRIBUTES = r"""(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+"""
_MARKUP = re.compile(
    r"(?P<unseen><!--.*?-->|<(?P<code>script|style)\b.*?</(?P=code)[^<>]*+>|<[!?](?!--)[^<>]*+>)"
    r"|(?P<unclosed><(?:!--|script\b|style\b).*)"
    rf"|<(?P<script>su[pb])\b{_ATTRIBUTES}>(?P<mark>(?:[^<]|<(?!/?su[pb]\b)){{0,300}}+)</(?P=script)>"
    rf"|<(?P<closes>/?)(?P<tag>[a-z][^\s<>/]*+){_ATTRIBUTES}>",
    re.DOTALL | re.IGNORECASE,
)
_ALT = re.compile(r"""\balt=(?:"([^"]*)"|'([^']*)')""")
_TAG_OR_TARGET = re.compile(r"<[^<>]*>|\]\([^()]*\)|[\[\]]")
_TABLE_TAG = re.compile(r"<(/?)table\b|\n[ \t\r]*\n(?=[ \t]*[^<\s])", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\Z")
_LINE_END = re.compile(r"\r\n?|\n")
_TEXT_END = re.compile(r"(?<=\S)\s*+(?:<[/!A-Za-z]|\Z)")
_NEXT_TEXT = re.compile(r"(?:<[^<>]{1,200}>){0,9}([^<]{0,3})")
_NESTED_TABLES = 5  # deeper than that, end tags are missing
_TABLE_PARAGRAPHS = 1000  # of Markdown within the cells of one table; after more, its end tag is missing


def html_end(source: str, start: int, end: int) -> int:
    """The end of an HTML block, past any blank lines within a table that it opens."""
    depth = sum(-1 if tag[1] else 1 for tag in _TABLE_TAG.finditer(source, start, end) if tag[1] is not None)
    for count, tag in enumerate(_TABLE_TAG.finditer(source, end) if depth > 0 else ()):
        depth += 0 if tag[1] is None else -1 if tag[1] else 1
        if not depth:
            blank = _BLANK_LINE.search(source, tag.end())
            return blank.start() if blank else end
        if count > _TABLE_PARAGRAPHS or depth > _NESTED_TABLES:
            break
    return end


def html_blocks(source: str, start: int, end: int, first_line: int) -> tuple[list[Block], list[Skipped]]:
    """The blocks of a stretch of HTML, and its parts that cannot be read."""
    page = Page(source[start:end], first_line)
    lines = line_starts(source, start, end)

    def span(places: Sequence[Place]) -> tuple[int, int]:
        offsets = [lines[(place.line or 0) - first_line] + (place.column or 1) - 1 for place in places]
        stop = _TEXT_END.search(source, max(offsets) + 1, end)
        return min(offsets), stop.start() if stop else end

    def slot(cell: Cell | str) -> Slot | None:
        return Slot.of(cell, *span(cell.places)) if isinstance(cell, Cell) and cell.places else None

    blocks: list[Block] = []
    for part in finished(page.content):
        if isinstance(part, Paragraph):
            found = [Block(*span(part.places), part.kind, part.level * (2 if part.kind == "item" else 1))]
        else:
            found = [Block(*span(part.caption_places), "caption")] if part.caption else []
            found += [table_of([list(map(slot, row)) for row in part.rows])] if part.rows else []
        # Alternative text and nested tables lie within an earlier block, and are read as part of it.
        blocks += [block for block in found if not blocks or block.start >= blocks[-1].end]
    return blocks, page.skipped


def line_starts(text: str, start: int, end: int) -> list[int]:
    return [start, *(match.end() for match in _LINE_END.finditer(text, start, end))]


def html_edits(source: str, start: int, end: int, tags: Sequence[tuple[int, int]] = ()) -> Iterator[Edit]:
    """The edits for all the markup in a stretch, or only for the `tags` that a parser found in it."""
    starts = {left for left, _ in tags}
    for match in _MARKUP.finditer(source, start, end):
        left, right = match.span()
        if match["unclosed"] or (starts and left not in starts):
            continue
        before, after = source[max(start, left - 4) : left], source[right : right + 3]
        if match["script"]:
            mark = _TAG_OR_TARGET.sub("", match["mark"]).strip().lstrip("^")
            seen = scripted(mark, "super" if match["script"].lower() == "sup" else "sub", before)
            yield left, right, seen.replace("\t", "  ")
        elif match["unseen"]:
            yield left, right, ""
        elif (tag := match["tag"].lower()) == "img" and (alt := _ALT.search(source, left, right)):
            yield from ((left, alt.start(alt.lastindex or 0), "  "), (alt.end() - 1, right, "  "))
        elif tag in CELLS:
            yield left, right, "" if match["closes"] else " | "
        elif tag in BLOCKS:
            yield left, right, "\n"
        elif tag == "br" or tag in SET_APART:
            yield left, right, "  " if before[-1:].isdigit() and after[:1].isdigit() else " "
        else:
            following = _NEXT_TEXT.match(source, right)
            yield left, right, " " if following and is_glued(before, following[1]) else ""
