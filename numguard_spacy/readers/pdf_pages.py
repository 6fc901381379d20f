"""What a PDF's pages draw: characters, rules and pictures. Only this module calls PDFium."""

import math
import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from ctypes import POINTER, c_double, c_float, c_int, c_uint, c_ushort, cast, create_string_buffer
from hashlib import sha256
from itertools import pairwise
from threading import Lock
from typing import Any, NamedTuple

from numguard_spacy.errors import InputError, needs_extra

MAX_PAGES = 5000
MAX_GLYPHS = 10_000_000  # two thousand full pages

_PDFIUM = Lock()  # it crashes under threads, even on different files
_UNMAPPED_SHARE = 0.2  # a few bullets and symbols have no Unicode form in many a sound file
_THIN = 3  # points: a filled shape that is thinner is a rule
_MAX_SHAPES = 20_000  # on a page; more are a drawing, and no table
_MAX_SEGMENTS = 2000  # of one path, likewise
_MAX_FORM_DEPTH = 10
_BOLD = re.compile(rb"bold|black|heavy|demi|-bd|cmbx", re.IGNORECASE)
_PADDING = frozenset("()$€£%-")  # which a spreadsheet draws in clear ink, to line figures up
_INK_SAMPLE = 50  # characters
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_SPELLINGS = {"\x02": "-", "\ufffe": "-", "\u00ad": "-", **_LIGATURES}  # PDFium marks a line's last hyphen

DRAWN, INFERRED = "drawn", "inferred"  # a space that the file has, or that PDFium puts in a gap


class Glyph(NamedTuple):
    """A character, as it stands once the page is turned for reading it."""

    text: str
    left: float
    right: float
    baseline: float  # downwards
    size: float
    is_bold: bool


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def turned(self, degrees: int) -> "Area":
        """The area, given upwards as the file has it, on a page turned for text at an angle."""
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        corners = ((self.left, self.top), (self.right, self.bottom))
        left, right = sorted(x * cosine + y * sine for x, y in corners)
        top, bottom = sorted(x * sine - y * cosine for x, y in corners)
        return Area(left, top, right, bottom)

    @property
    def size(self) -> float:
        return abs(self.right - self.left) * abs(self.bottom - self.top)


class Picture(NamedTuple):
    share: float  # of the page
    digest: bytes


class Page(NamedTuple):
    number: int
    area: Area
    glyphs: dict[int, list[Glyph | str]]  # by the angle of their line, in the order of drawing, with spaces
    rules: list[Area]
    pictures: list[Picture]
    notes: list[str]  # typed on the page, in annotations that bring no drawing of their own
    shapes: int
    is_unmapped: bool  # its fonts do not say which characters they draw


def read_pages(data: bytes) -> Generator[Page, None, None]:
    """Each page in turn. Other threads wait until this is exhausted or closed."""
    with needs_extra("pdf", "Reading PDF files"):
        import pypdfium2 as pdfium

    budget = MAX_GLYPHS
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"it has over {MAX_PAGES:,} pages, which is the limit. Split it.")
            for index in range(len(document)):
                with closing(document[index]) as page:  # filled-in fields and typed notes become text
                    notes = list(_undrawn_notes(pdfium.raw, page.raw))
                    if pdfium.raw.FPDFPage_GetAnnotCount(page):
                        pdfium.raw.FPDFPage_Flatten(page, pdfium.raw.FLAT_NORMALDISPLAY)
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    if (budget := budget - text.count_chars()) < 0:
                        raise InputError(f"it has over {MAX_GLYPHS:,} characters, the limit. Split it.")
                    area = Area(*page.get_bbox())
                    glyphs, is_unmapped = _glyphs(pdfium.raw, text.raw, area)
                    drawing = _Drawing(pdfium, page.raw, area)
                yield Page(
                    index + 1,
                    area,
                    glyphs,
                    drawing.rules,
                    drawing.pictures,
                    notes,
                    drawing.shapes,
                    is_unmapped,
                )
    except pdfium.PdfiumError as error:
        cause = (
            "it has a password" if "password" in str(error).lower() else "it is damaged or in another format"
        )
        raise InputError(f"this is not a readable PDF file: {cause}") from error


def _undrawn_notes(raw: Any, page: Any) -> Iterator[str]:
    """The text of visible annotations and fields that leave their drawing to the viewer."""
    keys = {raw.FPDF_ANNOT_FREETEXT: b"Contents", raw.FPDF_ANNOT_WIDGET: b"V"}
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        is_hidden = raw.FPDFAnnot_GetFlags(note) & (raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW)
        key = keys.get(raw.FPDFAnnot_GetSubtype(note))
        buffer = create_string_buffer(0)
        if key and not is_hidden and not raw.FPDFAnnot_HasKey(note, b"AP"):
            buffer = create_string_buffer(raw.FPDFAnnot_GetStringValue(note, key, None, 0))
            raw.FPDFAnnot_GetStringValue(note, key, cast(buffer, POINTER(c_ushort)), len(buffer))
        raw.FPDFPage_CloseAnnot(note)
        if text := buffer.raw[:-2].decode("utf-16-le", "replace").strip():
            yield text


def _glyphs(raw: Any, text: Any, page: Area) -> tuple[dict[int, list[Glyph | str]], bool]:
    """The characters on a page, and whether too many of them are unknown."""
    glyphs: dict[int, list[Glyph | str]] = defaultdict(list)
    count, unmapped = raw.FPDFText_CountChars(text), 0
    box, matrix, x, y = raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()
    font = create_string_buffer(200)
    size, angle, is_bold, level = 1.0, 0, False, None
    is_inked = any(_is_inked(raw, text, index) for index in range(min(count, _INK_SAMPLE)))  # unlike a scan
    for index in range(count):
        code = raw.FPDFText_GetUnicode(text, index)
        character = chr(code) if 0 < code < 0x110000 and not 0xD800 <= code < 0xE000 else "\ufffd"
        if character.isspace():
            glyphs[angle].append(INFERRED if raw.FPDFText_IsGenerated(text, index) else DRAWN)
            level = None
            continue
        if character in _PADDING and is_inked and not _is_inked(raw, text, index):
            continue
        unmapped += character == "\ufffd" or raw.FPDFText_HasUnicodeMapError(text, index) == 1
        raw.FPDFText_GetLooseCharBox(text, index, box)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if not (page.left <= x.value <= page.right and page.top <= y.value <= page.bottom):
            continue
        if y.value != level:  # within a word, only a raised or turned character is set anew
            level = y.value
            raw.FPDFText_GetMatrix(text, index, matrix)
            raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
            scale = raw.FPDFText_GetFontSize(text, index)
            size = abs(scale) * math.hypot(matrix.c, matrix.d)
            if not (0 < size < 1e6 and math.isfinite(matrix.a + matrix.b)):
                size, matrix.a, matrix.b = 1.0, 1.0, 0.0
            angle = 5 * round(math.degrees(math.atan2(matrix.b * scale, matrix.a * scale)) / 5) % 360
            is_bold = bool(_BOLD.search(font.value))
        left, right, baseline = box.left, box.right, -y.value
        if angle:
            start, baseline, _, _ = Area(x.value, y.value, x.value, y.value).turned(angle)
            left, _, right, _ = Area(box.left, box.top, box.right, box.bottom).turned(angle)
            left, right = (start, start + size) if angle % 90 else (left, right)
        if math.isfinite(left + right):
            right = max(right, left + 0.01)
            glyphs[angle].append(
                Glyph(_SPELLINGS.get(character, character), left, right, baseline, size, is_bold)
            )
    return glyphs, unmapped > _UNMAPPED_SHARE * count


def _is_inked(raw: Any, text: Any, index: int) -> bool:
    other, opacity = c_uint(), c_uint()
    return bool(raw.FPDFText_GetFillColor(text, index, other, other, other, opacity) and opacity.value)


class _Drawing:
    """The rules and the pictures on a page."""

    def __init__(self, pdfium: Any, page: Any, area: Area) -> None:
        self.rules: list[Area] = []
        self.pictures: list[Picture] = []
        self.shapes = 0
        self._pdfium, self._raw, self._area = pdfium, pdfium.raw, area
        for index in range(self._raw.FPDFPage_CountObjects(page)):
            self._add(self._raw.FPDFPage_GetObject(page, index), pdfium.PdfMatrix(), 0)

    def _add(self, shape: Any, outer: Any, depth: int) -> None:
        raw = self._raw
        if (kind := raw.FPDFPageObj_GetType(shape)) == raw.FPDF_PAGEOBJ_TEXT:
            return
        raw.FPDFPageObj_GetMatrix(shape, own := raw.FS_MATRIX())
        matrix = self._pdfium.PdfMatrix.from_raw(own).multiply(outer)
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_FORM_DEPTH:
            for index in range(raw.FPDFFormObj_CountObjects(shape)):
                self._add(raw.FPDFFormObj_GetObject(shape, index), matrix, depth + 1)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            content = create_string_buffer(raw.FPDFImageObj_GetImageDataRaw(shape, None, 0))
            raw.FPDFImageObj_GetImageDataRaw(shape, content, len(content))
            share = Area(*matrix.on_rect(0, 0, 1, 1)).size / (self._area.size or 1)
            self.pictures.append(Picture(share, sha256(content).digest()))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            segments = raw.FPDFPath_CountSegments(shape)
            self.shapes += segments
            if segments <= _MAX_SEGMENTS and self.shapes <= 5 * _MAX_SHAPES:
                self._add_path(shape, matrix, segments)

    def _add_path(self, path: Any, matrix: Any, segments: int) -> None:
        raw, x, y, filled, stroked = self._raw, c_float(), c_float(), c_int(), c_int()
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        outlines: list[list[tuple[float, float]]] = []
        for index in range(segments):
            segment = raw.FPDFPath_GetPathSegment(path, index)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            if raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO or not outlines:
                outlines.append([])
            outlines[-1].append(matrix.on_point(x.value, y.value))
        for points in outlines:
            for part in pairwise(points) if stroked.value else [points] if filled.value else ():
                xs, ys = zip(*part, strict=True)
                width, height = max(xs) - min(xs), max(ys) - min(ys)
                if min(width, height) < _THIN < max(width, height) < 1e6:
                    self.rules.append(Area(min(xs), min(ys), max(xs), max(ys)))
