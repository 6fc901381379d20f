"""The structure that people type within a paragraph: bullets, lines that stand alone, and rows of cells."""

import re
from collections.abc import Iterator

from numguard_spacy import lexicon
from numguard_spacy.text.outline import Block, Outline, Slot
from numguard_spacy.text.runs import SPACE_POINTS

_OPENERS = frozenset(lexicon.entries(lexicon.load("sentences")["openers"]))
_LINE = re.compile(r"([^\r\n\f]*)(?:\r\n?|[\n\f]|\Z)")
_OPENING = re.compile(r"(?P<indent>[ \t]*+)(?:(?P<marker>[-*+•◦▪‣–·●○■]|\(?\d{1,3}[.)])[ \t]+(?=\S))?")
_RULE = re.compile(r"[\s|:+=\-─━┼│]*+")
_RIGHT_ALIGNED = re.compile(r"[\s|]*:?-+:")
_PIPED_CELL = re.compile(r"(?=.)\s*+((?:\s*+(?:[^\s|\\]++|\\.?))*+)\s*+\|?")
_TABBED_CELL = re.compile(r"(?=.) *+((?: *+[^ \t]++)*+) *+\t?")


def with_typed_structure(text: str, outline: Outline) -> list[Block]:
    """An outline in which each paragraph is cut into the blocks that its lines make."""
    blocks: list[Block] = []
    for block in outline:
        if block.kind in ("prose", "item") and not _is_one_line(text[block.start : block.end]):
            blocks += _blocks(text, block)
        else:
            blocks.append(block)
    return blocks


def _is_one_line(written: str) -> bool:
    """Whether a paragraph is a single line of words, as most are."""
    return written[:1].isalpha() and written[-1] != " " and "|" not in written and written.isprintable()


def _blocks(text: str, whole: Block) -> Iterator[Block]:
    block: Block | None = None
    rows: list[list[Slot]] = []
    is_padded = False  # spaces before the rows' names only align them
    for match in _LINE.finditer(text, whole.start, whole.end):
        start, line = match.start(), match[1].rstrip()
        end = start + len(line)
        is_rule = _RULE.fullmatch(line) is not None
        cell = None if is_rule else _cell_pattern(text, line, match.end(), whole.end, bool(rows))
        if rows and not cell and not (is_rule and line):
            yield _table(rows, whole.level, is_padded)
            rows, is_padded = [], False
        if is_rule or cell:
            yield from [block] if block else ()
            block = None
            rows += [_row(text, start, end, cell)] if cell else ()
            if is_rule and len(rows) == 1 and "|" in line:
                rows[0] = [Slot(*slot[:2], is_heading=True) for slot in rows[0]]
                is_padded = _RIGHT_ALIGNED.match(line) is not None
            continue
        opening = _OPENING.match(text, start, end)
        assert opening
        if block and not opening["marker"] and not _breaks(text, block, line):
            block = block._replace(end=end)
            continue
        yield from [block] if block else ()
        if start == whole.start and whole.kind == "item":
            block = Block(opening.end("indent"), end, "item", whole.level)
        elif opening["marker"]:
            block = Block(opening.end(), end, "item", max(whole.level, len(opening["indent"])))
        else:
            block = Block(opening.end(), end, "prose", whole.level)
    yield from [block] if block else ()
    yield from [_table(rows, whole.level, is_padded)] if rows else ()


def _cell_pattern(text: str, line: str, line_end: int, end: int, in_table: bool) -> re.Pattern[str] | None:
    """How the cells of a line are written, if it is a table's row."""
    if "|" in line:
        if in_table or line.lstrip().startswith("|"):
            return _PIPED_CELL
        following = _LINE.match(text, line_end, end)
        return _PIPED_CELL if following and "|" in following[1] and _RULE.fullmatch(following[1]) else None
    if "\t" in line and "\t" in line.lstrip():
        first = line.split("\t", 1)[0]
        return None if len(first.strip()) <= 5 and first.endswith((".", ")", "•", "-")) else _TABBED_CELL
    return None


def _row(text: str, start: int, end: int, pattern: re.Pattern[str]) -> list[Slot]:
    if pattern is _PIPED_CELL and text[start:end].lstrip().startswith("|"):
        start = text.index("|", start) + 1
    row = [Slot(*cell.span(1)) for cell in pattern.finditer(text, start, end)]
    if row and (spaces := row[0].start - start) > 1:
        row[0] = row[0]._replace(indent=SPACE_POINTS * (spaces - 1))
    return row or [Slot(end, end)]


def _table(rows: list[list[Slot]], level: int, is_padded: bool) -> Block:
    if is_padded:
        rows = [[row[0]._replace(indent=0), *row[1:]] for row in rows]
    return Block(rows[0][0].start, rows[-1][-1].end, "table", level, rows)


def _breaks(text: str, block: Block, line: str) -> bool:
    """Whether a line starts a block of its own, rather than continuing a wrapped one."""
    last = text[max(block.start, text.rfind("\n", block.start, block.end) + 1) : block.end]
    if not line[0].isupper() or last[-1:] in (",", ""):
        return False
    if ": " in last[:40] and ": " in line[:40]:
        return True
    is_short = len(last) == block.end - block.start and len(last) < min(50, 0.7 * len(line))
    return is_short and last[-1] not in ".!?" and last.rsplit(" ", 1)[-1] not in _OPENERS
