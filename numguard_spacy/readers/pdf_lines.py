"""The lines of text on a PDF's pages, with their positions."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from numguard_spacy.draft import MAX_CHARACTERS, Place
from numguard_spacy.errors import InputError, needs_extra
from numguard_spacy.readers.markdown import TOO_LONG, Run

MAX_PAGES = 5000

# Distances are in font sizes.
_COLUMN_GAP = 0.9  # wider than a space, even in justified text
_WIDE_SPACE = 0.65  # wider than the space that groups a number's digits
_CELL_GAP = 0.35  # wider than a space that is not stretched
_NO_GAP = 0.1
_SAME_LINE = 0.6  # a superscript is raised less than this
_RAISED = 0.2
_UNMAPPED_SHARE = 0.2  # a few bullets and symbols have no Unicode form in many a sound file
_DRAWN, _INFERRED = "drawn", "inferred"  # a space that the file has, or that PDFium puts in a gap
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_SPELLINGS = {"\x02": "-", "\ufffe": "-", "\u00ad": "-", **_LIGATURES}  # PDFium marks a line's last hyphen


@dataclass(slots=True, eq=False)
class Line:
    """Text on one baseline with no wide gap in it: a line of a paragraph, or of a table cell."""

    runs: list[Run]
    text: str
    left: float
    right: float
    baseline: float  # upwards from the foot of the page
    size: float


class Page(NamedTuple):
    """A page's lines, in the order in which the file draws them."""

    number: int
    lines: list[Line]
    foot: float
    head: float
    has_pictures: bool


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float


def read_pages(data: bytes) -> Iterator[Page]:
    with needs_extra("pdf", "Reading PDF files"):
        import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"it has over {MAX_PAGES:,} pages, which is the limit. Split it.")
            budget = MAX_CHARACTERS
            for index in range(len(document)):
                with closing(document[index]) as page:  # filled-in fields and typed notes become text
                    if pdfium.raw.FPDFPage_GetAnnotCount(page):
                        pdfium.raw.FPDFPage_Flatten(page, pdfium.raw.FLAT_NORMALDISPLAY)
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    if (budget := budget - text.count_chars()) < 0:
                        raise InputError(TOO_LONG)
                    glyphs = list(_glyphs(pdfium.raw, text, index + 1))
                    lines = list(_lines(glyphs, Place(0, f"page {index + 1}")))
                    pictures = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                    _, foot, _, head = page.get_bbox()
                    yield Page(index + 1, lines, foot, head, next(pictures, None) is not None)
    except pdfium.PdfiumError as error:
        cause = (
            "it has a password" if "password" in str(error).lower() else "it is damaged or in another format"
        )
        raise InputError(f"this is not a readable PDF file: {cause}") from error


def _glyphs(raw: Any, text: Any, page: int) -> Iterator[_Glyph | str]:
    """Each character, turned so that its line runs from left to right, or the kind of a space."""
    handle, count, unmapped = text.raw, text.count_chars(), 0
    box, matrix, x, y = raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()
    size, level = 1.0, None
    for index in range(count):
        code = raw.FPDFText_GetUnicode(handle, index)
        character = chr(code) if 0 < code < 0x110000 else "\ufffd"
        if character.isspace():
            yield _INFERRED if raw.FPDFText_IsGenerated(handle, index) else _DRAWN
            level = None
            continue
        unmapped += character == "\ufffd" or raw.FPDFText_HasUnicodeMapError(handle, index) == 1
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        if y.value != level:  # within a word, only a raised or turned character is set anew
            level = y.value
            raw.FPDFText_GetMatrix(handle, index, matrix)
            size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d) or 1.0
        if abs(matrix.a) >= abs(matrix.b):
            edges = (box.left, box.right, y.value) if matrix.a >= 0 else (-box.right, -box.left, -y.value)
        else:
            edges = (box.bottom, box.top, -x.value) if matrix.b > 0 else (-box.top, -box.bottom, x.value)
        yield _Glyph(_SPELLINGS.get(character, character), *edges, size)
    if unmapped > _UNMAPPED_SHARE * count:
        raise InputError(
            f"page {page}: its fonts do not say which characters they draw. Check the source document."
        )


def _lines(glyphs: Sequence[_Glyph | str], place: Place) -> Iterator[Line]:
    # Where a file draws its spaces, a narrow gap with none in it is already a cell's edge.
    draws_spaces = glyphs.count(_DRAWN) > glyphs.count(_INFERRED) / 4
    line: list[_Glyph] = []
    space = ""
    for glyph in glyphs:
        if isinstance(glyph, str):
            space = space if space == _DRAWN else glyph
            continue
        if line:
            last = line[-1]
            size = max(glyph.size, last.size)
            gap, is_bare = (glyph.left - last.right) / size, draws_spaces and space != _DRAWN
            is_level = abs(glyph.baseline - last.baseline) < _SAME_LINE * size
            if not is_level or not -2 < gap < (_CELL_GAP if is_bare else _COLUMN_GAP):
                yield _line(line, place)
                line = []
            elif space and gap > _NO_GAP:  # PDFium also infers a space at a superscript
                line.append(last._replace(text="\t" if is_bare or gap > _WIDE_SPACE else " "))
        line.append(glyph)
        space = ""
    if line:
        yield _line(line, place)


def _line(glyphs: list[_Glyph], place: Place) -> Line:
    styles = {(glyph.size, glyph.baseline): glyph for glyph in glyphs}
    body = max(styles.values(), key=lambda glyph: (round(glyph.size, 1), -glyph.baseline))
    floor = body.baseline + _RAISED * body.size
    runs = [
        Run("".join(glyph.text for glyph in group), place, "super" if is_raised else "")
        for is_raised, group in groupby(glyphs, key=lambda glyph: glyph.baseline > floor)
    ]
    text = "".join(run.text for run in runs)
    return Line(runs, text, glyphs[0].left, glyphs[-1].right, body.baseline, body.size)
