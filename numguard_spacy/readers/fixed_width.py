"""Plain text whose tables are set with spaces: SAS listings, printed data frames and database output."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from numguard_spacy.document import Document, Paragraph, Place
from numguard_spacy.files import decode
from numguard_spacy.readers import pages
from numguard_spacy.readers.aligned import find_tables
from numguard_spacy.readers.boxes import Box, Extent, Line, is_figure
from numguard_spacy.text.runs import BREAK, GAP, Run, join

# The size of the type that the text is taken to be set in, in points.
_SIZE, _WIDTH, _HEIGHT = 10, 6, 12
_WALLS = "|│┃║‚"  # a SAS listing draws with "‚", "ƒ" and the like, unless it is told otherwise
_CORNERS = "+┌┬┐├┼┤└┴┘╭╮╰╯╞╪╡╔╦╗╠╬╣╚╩╝┏┳┓┡╇┩„…†‡ˆ‰Š‹Œ"
_STROKES = "-_=─━═—ƒ"
_RULE = re.compile(rf"[{_STROKES}{_CORNERS}:]*[{_STROKES}]{{2}}[{_STROKES}{_CORNERS}:]*")
_RULED_LINE = re.compile(rf"(?=.*[{_STROKES}]{{3}})[{_STROKES}{_CORNERS}{_WALLS}: \t]+")
_WALL = re.compile(rf"(?<!> )\|(?!\w{{1,2}}\|(?: |$))|[{_WALLS[1:]}]")  # not those of "Pr > |t|"
_ABSOLUTE = re.compile(r"(?<=[>(] )\|\w\||(?<=>)\|\w\|")
# Two spaces part cells, but not after a sentence, a list's marker, an opening bracket or a currency sign.
_BOX = re.compile(
    r"(?:(?:^ *(?:[-*•]|\d{1,2}[.)]) {2,3}(?=[A-Za-z]))|[$€£] ++(?=[\d(.-])|[(\[][-+<>\d.,;% ]{1,30}[)\]]"
    r"|(?<=[a-z]{2})[.?!]  (?=[A-Z])|\S| (?=\S))+"
)
_FLANKED = re.compile(rf"[{_STROKES}]{{2,}} ?(.*?\w.*?) ?[{_STROKES}]{{2,}}")  # "---Placebo---"
_LEADER = re.compile(r"(?: ?\.){4,}+")
_WORD = re.compile(r"\S+")
_LINE_END = re.compile(r"\r\n?|\n")


def read(data: bytes) -> Document:
    return parse(decode(data))


def parse(text: str) -> Document:
    """A text's paragraphs and tables. Their places are lines and columns, counted from 1."""
    return Document(pages.joined(list(_blocks(lines)) for lines in _pages(text)))


def _pages(text: str) -> Iterator[list[Line]]:
    numbered = list(enumerate(_LINE_END.split(text), 1))
    lines: list[Line] = []
    rules: list[Extent] = []
    for _, group in groupby(numbered, key=lambda line: _is_plain(line[1])):
        block = list(group)
        cuts = _narrow_gutters([written for _, written in block])
        for number, written in block:
            if "\f" in written:
                yield lines
                lines, rules = [], []
            if _RULED_LINE.fullmatch(shown := written.replace("\f", " ").expandtabs()):
                rules += [
                    Extent(_WIDTH * rule.start(), _WIDTH * rule.end()) for rule in _RULE.finditer(shown)
                ]
                continue
            line, underlines = _line(written, number, cuts)
            if line.boxes:
                line.rules, rules = rules, underlines
                lines.append(line)
    yield lines


def _is_plain(written: str) -> bool:
    return bool(written.strip()) and "\t" not in written and not _RULED_LINE.fullmatch(written)


def _narrow_gutters(block: Sequence[str]) -> list[int]:
    """Where one space parts columns, as R prints them: every line has it, beside figures set to the right."""
    if len(block) < 2 or not block[0].startswith(" "):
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


def _line(written: str, number: int, cuts: Sequence[int]) -> tuple[Line, list[Extent]]:
    """A line's boxes and walls, and the rules that its flanked headings stand for."""
    blanked = _LEADER.sub(lambda leader: "\0" * len(leader[0]), written.replace("\f", "\0"))
    masked = _ABSOLUTE.sub(lambda bars: "x" * len(bars[0]), blanked)
    walls = [at for at, character in enumerate(masked) if character in _WALLS] if _WALL.search(masked) else []
    characters = list(blanked)
    for at in (*walls, *(cut for cut in cuts if cut < len(characters))):
        characters[at] = "\0"
    line, underlines = Line([], walls=[_WIDTH * (at + 0.5) for at in walls]), []
    for part in re.finditer(r"[^\0\t]+", "".join(characters)):
        for found in _BOX.finditer(part[0]):
            text = found[0].strip()
            start = part.start() + found.end() - len(text)
            left = len(written[:start].expandtabs()) if "\t" in written else start - written.startswith("\f")
            if flanked := _FLANKED.fullmatch(text):
                underlines.append(Extent(_WIDTH * left, _WIDTH * (left + len(text))))
                text, start, left = flanked[1], start + flanked.start(1), left + flanked.start(1)
            if text.strip():
                run = Run(text, Place(0, None, number, start + 1))
                line.boxes.append(
                    Box([run], text, _WIDTH * left, _WIDTH * (left + len(text)), _HEIGHT * number, _SIZE)
                )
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
