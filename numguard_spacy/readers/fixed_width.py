"""Plain text whose tables are set with spaces: SAS listings, printed data frames and database output."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from numguard_spacy.document import Document, Paragraph, Place
from numguard_spacy.errors import InputError
from numguard_spacy.files import decode
from numguard_spacy.readers import pages
from numguard_spacy.readers.aligned import find_tables
from numguard_spacy.readers.boxes import Box, Extent, Line, is_figure
from numguard_spacy.text.runs import BREAK, GAP, Run, join

MAX_CHARACTERS = 20_000_000  # three thousand full pages of a listing

# The size of the type that the text is taken to be set in, in points.
_SIZE, _WIDTH, _HEIGHT = 10, 6, 12
_TAB = 8  # characters
_WALLS = "|│┃║‚"  # a SAS listing draws with "‚", "ƒ" and the like, unless it is told otherwise
_CORNERS = "+┌┬┐├┼┤└┴┘╭╮╰╯╞╪╡╔╦╗╠╬╣╚╩╝┏┳┓┡╇┩„…†‡ˆ‰Š‹Œ"
_STROKES = r"\-_=─━═—ƒ¯‾"
_RULE = re.compile(rf"[{_STROKES}{_CORNERS}:]*[{_STROKES}]{{2}}[{_STROKES}{_CORNERS}:]*")
_RULED_LINE = re.compile(rf"(?=.*?[{_STROKES}]{{3}})[{_STROKES}{_CORNERS}{_WALLS}:\s]++")
_WALL = re.compile(rf"> ?\|\w\||[{_WALLS}]")  # those of "Pr > |t|" are none
# Two spaces part cells, but not after a sentence, a list's marker or a currency sign, nor within brackets.
_BOX = re.compile(
    r"\t|(?:^ *+(?:[-*•]|\d{1,2}[.)]) {2,3}(?=[A-Za-z]))?"
    r"(?:[$€£] ++(?=[\d(.-])|[(\[][-+<>\d.,;% ]{1,30}[)\]]|(?<=[a-z]{2})[.?!]  (?=[A-Z])|[^\s\0]"
    r"|(?<=[^\s\0])[ \u00a0\u202f](?=[^\s\0]))++"
)
_FLANKED = re.compile(rf"[{_STROKES}]{{2,}}+ ?([^\s{_STROKES}].*?) ?[{_STROKES}]{{2,}}")  # "---Placebo---"
_LONGEST_HEADING = 200  # characters
_LEADER = re.compile(r"(?: ?\.){4,}+")
_WORD = re.compile(r"\S+")
_LINE_END = re.compile(r"\r\n?|\n")


def read(data: bytes) -> Document:
    return parse(decode(data))


def parse(text: str) -> Document:
    """A text's paragraphs and tables. Their places are lines and columns, counted from 1."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"it is over the limit of {MAX_CHARACTERS:,} characters. Split it, or save it as CSV."
        )
    return Document(pages.joined(list(_blocks(lines)) for lines in _pages(text)))


def _pages(text: str) -> Iterator[list[Line]]:
    lines: list[Line] = []
    rules: list[Extent] = []
    for _, group in groupby(enumerate(_LINE_END.split(text), 1), key=lambda line: _kind(line[1])):
        numbers, block = zip(*group, strict=True)
        cuts, tab = _narrow_gutters(block), _tab_width(block)
        for number, written in zip(numbers, block, strict=True):
            if "\f" in written:
                yield lines
                lines, rules = [], []
            if _RULED_LINE.fullmatch(written):
                strokes = _RULE.finditer(written.lstrip("\f").expandtabs())
                rules += [Extent(_WIDTH * rule.start(), _WIDTH * rule.end()) for rule in strokes]
                continue
            line, underlines = _line(written, number, cuts, tab)
            if line.boxes:
                line.rules, rules = rules, underlines
                lines.append(line)
    yield lines


def _kind(written: str) -> str:
    if not written.strip() or _RULED_LINE.fullmatch(written):
        return "no text"
    return "tabs" if "\t" in written else "spaces"


def _tab_width(block: Sequence[str]) -> int:
    """Where every line has as many tabs, each parts two cells, however an editor would show them."""
    if len(block) < 2 or "\t" not in block[0] or len({line.count("\t") for line in block}) > 1:
        return _TAB
    return _TAB + max(len(field) for line in block for field in line.split("\t"))


def _narrow_gutters(block: Sequence[str]) -> list[int]:
    """Where one space parts columns, as R prints them: every line has it, beside figures set to the right."""
    if len(block) < 2 or not block[0].startswith(" ") or _kind(block[0]) != "spaces":
        return []
    ends = set.intersection(*({word.end() for word in _WORD.finditer(line)} for line in block))
    figures = [end for end in ends if all(is_figure(line[:end].rpartition(" ")[2]) for line in block[1:])]
    if len(ends) < 2 or not figures:
        return []
    starts = [min(line.rfind(" ", 0, end) for line in block) for end in figures]
    return [
        cut
        for cut in sorted({*figures, *starts})
        if cut > 0
        and all(line[cut : cut + 1] in " " for line in block)
        and not any(line[cut + 1 : cut + 2] in ("(", "[", "±", "%") for line in block[1:])
    ]


def _line(written: str, number: int, cuts: Sequence[int], tab: int) -> tuple[Line, list[Extent]]:
    """A line's boxes and walls, and the rules that its flanked headings stand for."""
    blanked = _LEADER.sub(lambda leader: "\0" * len(leader[0]), written.replace("\f", "\0"))
    walls = [wall.start() for wall in _WALL.finditer(blanked) if len(wall[0]) == 1]
    if walls or cuts:
        blanks = {*walls, *cuts}
        blanked = "".join("\0" if at in blanks else character for at, character in enumerate(blanked))
    line, underlines = Line([], walls=[_WIDTH * (at + 0.5) for at in walls]), []
    shift = -written.startswith("\f")  # from an offset to a position
    for found in _BOX.finditer(blanked):
        if found[0] == "\t":
            shift += tab - 1 - (found.start() + shift) % tab
            continue
        text, start = found[0].lstrip(), found.end() - len(found[0].lstrip())
        if len(text) < _LONGEST_HEADING and (flanked := _FLANKED.fullmatch(text)):
            underlines.append(Extent(_WIDTH * (start + shift), _WIDTH * (found.end() + shift)))
            text, start = flanked[1], start + flanked.start(1)
        left, run = _WIDTH * (start + shift), Run(text, Place(0, None, number, start + 1))
        box = Box([run], text, left, left + _WIDTH * len(text), _HEIGHT * number, _SIZE)
        line.boxes += box.without_tight_columns()
    return line, underlines


def _blocks(lines: list[Line]) -> Iterator[pages.Block]:
    done = 0
    for table in find_tables(lines):
        yield from _paragraphs(lines[done : table.lines.start])
        yield table.grid
        done = table.lines.stop
    yield from _paragraphs(lines[done:])


def _paragraphs(lines: Sequence[Line]) -> Iterator[Paragraph]:
    """Lines with no empty one between them, as one paragraph."""
    for _, group in groupby(enumerate(lines), key=lambda line: line[1].baseline - _HEIGHT * line[0]):
        runs: list[Run] = []
        for _, line in group:
            boxes = [box for box in line.boxes if not pages.PAGE_NUMBER.fullmatch(box.text)]
            runs += [*(run for box in boxes for run in (*box.runs, GAP)), BREAK]
        text, places = join(runs)
        if text:
            yield Paragraph(text, places=places)
