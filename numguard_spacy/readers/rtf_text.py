"""The paragraphs and table rows of an RTF file, from its groups and control words."""

import codecs
import re
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from numguard_spacy.document import Skipped
from numguard_spacy.errors import InputError
from numguard_spacy.readers.rtf_parts import Border, Page, Row, Story, Text
from numguard_spacy.readers.rtf_words import (
    CHARACTERS,
    DEFINITION,
    ENTERED,
    PLAIN_CELL,
    SCRIPTS,
    SETTINGS,
    STORIES,
    SWITCHES,
    TOKEN,
    UNSHOWN,
)
from numguard_spacy.text.runs import BREAK, Run, Script
from numguard_spacy.text.symbols import from_font

MAX_NESTING = 1000

_BRACE = re.compile(r"[{}]|\\bin(\d{1,10}) ?|\\[\\{}]")
_BYTE = re.compile(r"\\'(..)[\r\n]*")
_FONT = re.compile(r"\\f(\d{1,10})([^;]*+)")
_CHARSET = re.compile(r"\\fcharset(\d{1,3})")
_MARKUP = re.compile(r"\{\\\*[^{}]*+\}|\\[a-z]++-?\d*+|[{}]")
_HEADING_STYLE = re.compile(r"\{\\s(\d{1,5})\b[^;{}]{0,1000}?heading (\d);", re.IGNORECASE)
_PAGE_FIELD = re.compile(r"\b(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF)\b")
_SYMBOL_FIELD = re.compile(r'SYMBOL (\d{2,3})\b[^"]{0,20}"([^"]{1,40})"')
_MONOSPACED = re.compile(r"\\fmodern|courier|mono|consol", re.IGNORECASE)
_CODE_PAGES = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}  # by a font's character set


class Font(NamedTuple):
    name: str = ""
    code_page: int | None = None
    is_monospaced: bool = False


class _Format(NamedTuple):
    """What a group sets, until it closes."""

    story: Story
    font: int = 0
    fallback: int = 1  # characters after a Unicode one, for older readers
    script: Script = ""
    is_bold: bool = False
    is_hidden: bool = False
    is_deleted: bool = False
    in_table: bool = False
    is_nested: bool = False
    indent: int = 0
    first_indent: int = 0
    outline: int = 9  # body text


class Parser:
    """Reads a file into `pages`, and its notes and text boxes into `asides`."""

    def __init__(self, source: str) -> None:
        self.pages: list[Page] = []
        self.asides: list[Story] = []
        self.skipped: list[Skipped] = []
        self._source, self._position = source, 0
        self._body = Story()
        self._margins = {"header": Story(), "footer": Story()}
        self._format = _Format(self._body)
        self._outer: list[_Format] = []
        self._fonts: dict[int, Font] = {}
        self._outlines: dict[int, int] = {}  # by style
        self._code_page, self._default_font, self._to_drop = 1252, 0, 0
        self._merged: Literal["", "left", "up"] = ""
        self._first_half = b""
        self._changes: dict[tuple[object, ...], _Format] = {}
        self._cells: dict[tuple[str, _Format], tuple[Text, _Format]] = {}  # with the formats before and after
        self._definition, self._defined = "", Row()  # the last row's borders, as written and as read
        self._has_result = True  # a field whose saved result is to be read

    def run(self) -> None:
        self._read(len(self._source))
        if self._outer and not self._source.rstrip("\r\n\0 \x1a").endswith("}"):
            raise InputError("this RTF file is cut short")
        self._end_page()

    def _read(self, end: int) -> None:
        while token := TOKEN.match(self._source, self._position, end):
            self._position = token.end()
            optional, word, number, brace, text, symbol = token.groups()
            if brace == "{":
                self._outer.append(self._format)
                if len(self._outer) > MAX_NESTING:
                    raise InputError(f"it is nested over {MAX_NESTING:,} levels deep, which is the limit")
            elif brace:
                self._format, self._to_drop = self._outer.pop() if self._outer else self._format, 0
            elif text:
                self._add(self._decoded(text))
            elif word in UNSHOWN or (optional and word not in STORIES and word not in ENTERED):
                self._unshown(word, self._rest_of_group())
            else:
                self._control(
                    word or ("par" if symbol in "\r\n" else symbol * (not symbol.isalpha())), number
                )
                if word == "cell" and end == len(self._source):
                    self._repeat_cells()

    def _repeat_cells(self) -> None:
        """Read the plain cells that come next. Most are written just as an earlier one was."""
        while not (self._format.is_nested or self._to_drop or self._first_half) and (
            plain := PLAIN_CELL.match(self._source, self._position)
        ):
            cells, key = self._format.story.row.cells, (plain[0], self._format)
            if known := self._cells.get(key):
                text, self._format = known
                cells.append(text)
            else:
                self._read(plain.end())
                self._cells[key] = cells[-1], self._format
            self._position = plain.end()

    def _define(self, row: Row) -> None:
        """Start a row's borders anew, which may come again after its cells. Most rows repeat the last."""
        if not (self._definition and self._source.startswith(self._definition, self._position)):
            found = DEFINITION.match(self._source, self._position)
            row.borders, row.left, row.is_heading, start = [], 0, False, self._position
            self._read(found.end() if found else start)
            self._definition, self._defined = (
                found[0] if found else "",
                Row([], [*row.borders], row.left, row.is_heading),
            )
            return
        self._position += len(self._definition)
        row.borders, row.left, row.is_heading = (
            [*self._defined.borders],
            self._defined.left,
            self._defined.is_heading,
        )

    def _control(self, word: str, digits: str | None) -> None:
        story, number = self._format.story, int(digits or 0)
        row = story.nested if self._format.is_nested or word.startswith("nest") else story.row
        if word == "cellx":
            row.borders.append(Border(number, self._merged))
            self._merged = ""
        elif word in ("cell", "nestcell"):
            row.cells.append(story.text)
            story.text = Text()
        elif word == "pard":
            self._set(in_table=False, indent=0, first_indent=0, outline=9)
        elif word in SWITCHES:
            self._set(**{SWITCHES[word]: digits != "0"})
        elif word in SETTINGS:
            self._set(**{SETTINGS[word]: number})
        elif word == "plain":
            self._set(font=self._default_font, script="", is_bold=False, is_hidden=False, is_deleted=False)
        elif word in CHARACTERS:
            self._add(CHARACTERS[word])
        elif word in SCRIPTS:
            self._set(script="" if digits == "0" else SCRIPTS[word])
        elif word == "u":
            self._add_unit(number % 0x10000)
        else:
            self._structure(word, number, story, row)

    def _structure(self, word: str, number: int, story: Story, row: Row) -> None:
        if word == "par":
            self._end_paragraph()
        elif word in ("row", "nestrow"):
            if word == "row" and story.nested.borders:  # the table in its cell is one of its own, before it
                story.parts.append(Text())
                story.nested = Row()
            story.parts.append(Row(row.cells, row.borders[: len(row.cells)], row.left, row.is_heading))
            row.cells = []
        elif word == "trowd":
            self._define(row)
        elif word == "nesttableprops":
            self._set(is_nested=True)
        elif word == "trleft":
            row.left = number
        elif word == "trhdr":
            row.is_heading = True
        elif word in ("clmrg", "clvmrg"):
            self._merged = "left" if word == "clmrg" else self._merged or "up"
        elif word in ("page", "pagebb", "sect") and story is self._body and not row.cells:
            self._end_page()
        elif word in STORIES:
            self._open_story(word)
        elif word == "fldrslt" and not self._has_result:
            self._rest_of_group()
        elif word == "bin":
            self._position += max(0, number)
        elif word == "s":
            self._set(outline=self._outlines.get(number, 9))
        elif word == "deff":
            self._default_font = number
            self._set(font=number)
        elif word in ("ansicpg", "mac"):
            self._code_page = 10000 if word == "mac" else number

    def _set(self, **settings: Any) -> None:
        key = self._format, *settings.items()  # a file has few formats, and sets them again for each cell
        if (changed := self._changes.get(key)) is None:
            changed = self._changes[key] = self._format._replace(**settings)
        self._format = changed

    def _font(self) -> Font:
        return self._fonts.get(self._format.font) or Font()

    def _decoded(self, text: str) -> str:
        font = self._font()
        if "\\" in text:
            text = _BYTE.sub(lambda byte: chr(int(byte[1], 16)), text)
        if self._to_drop:
            text, self._to_drop = text[self._to_drop :], max(0, self._to_drop - len(text))
        if (drawn := from_font(text, font.name)) != text or text.isascii():
            return drawn
        code_page = font.code_page or self._code_page
        if code_page == 1252:  # some programs declare it, and write UTF-8
            with suppress(UnicodeError):
                return text.encode("latin-1").decode()
        try:
            codec = codecs.lookup("mac-roman" if code_page == 10000 else f"cp{code_page}")
        except LookupError:
            raise InputError(f"its text is in code page {code_page}, which is not known") from None
        return codec.decode(text.encode("latin-1"), "replace")[0]

    def _add_unit(self, code: int) -> None:
        """Add a character by its code in UTF-16, which may be half of one."""
        self._to_drop, units = max(0, self._format.fallback), self._first_half + code.to_bytes(2)
        self._first_half = units[-2:] if 0xD800 <= code < 0xDC00 else b""
        if not self._first_half:
            text = units.decode("utf-16-be", "replace")
            self._add(from_font(text, self._font().name) if code >> 8 == 0xF0 else text)

    def _add(self, characters: str) -> None:
        style = self._format
        if not characters or style.is_hidden or style.is_deleted:
            return
        text = style.story.text
        if not text.runs:
            text.indent, text.level = (
                style.indent + style.first_indent,
                (style.outline + 1) * (style.outline < 9),
            )
        text.is_monospaced = text.is_monospaced and self._font().is_monospaced
        text.runs.append(Run(characters, None, style.script, style.is_bold))

    def _end_paragraph(self) -> None:
        story = self._format.story
        if self._format.in_table or story.row.cells:
            story.text.runs += [BREAK] if story.text.runs else []
        else:
            story.parts.append(story.text)
            story.text = Text()

    def _end_page(self) -> None:
        body = self._body
        if body.text.runs:
            body.parts.append(body.text)
        self.pages.append(Page(body.parts, **self._margins))
        body.parts, body.text = [], Text()

    def _open_story(self, word: str) -> None:
        story = Story()
        if word in ("header", "headerr", "footer", "footerr"):
            self._margins[STORIES[word]] = story
        else:
            self.asides.append(story)
        self._set(story=story, in_table=False, script="")

    def _rest_of_group(self) -> str:
        start, depth = self._position, 0
        while found := _BRACE.search(self._source, self._position):
            depth += (found[0] == "{") - (found[0] == "}")
            if depth < 0:
                self._position = found.start()
                return self._source[start : self._position]
            self._position = found.end() + int(found[1] or 0)
        raise InputError("this RTF file is cut short")

    def _unshown(self, word: str, group: str) -> None:
        """Take what the text needs from a group that is no part of it."""
        if word == "fonttbl":
            self._cells.clear()
            self._fonts |= {int(number): _font(entry) for number, entry in _FONT.findall(group)}
        elif word == "stylesheet":
            self._outlines = {int(style): int(level) - 1 for style, level in _HEADING_STYLE.findall(group)}
        elif word == "fldinst":
            symbol = _SYMBOL_FIELD.search(group)
            self._has_result = not (symbol or _PAGE_FIELD.search(group))
            self._add(from_font(chr(int(symbol[1])), symbol[2]) if symbol else "")
        elif word in ("listtext", "pntext"):
            self._format.story.text.is_item = True
        elif word == "pict" and self._format.story is self._body:
            self.skipped.append(Skipped.picture(f"picture {len(self.skipped) + 1}"))
        elif word == "objdata":
            self.skipped.append(Skipped.embedded(f"object {len(self.skipped) + 1}", "", group.encode()))


def _font(entry: str) -> Font:
    charset = _CHARSET.search(entry)
    code_page = _CODE_PAGES.get(int(charset[1])) if charset else None
    return Font(_MARKUP.sub("", entry).strip(), code_page, bool(_MONOSPACED.search(entry)))
