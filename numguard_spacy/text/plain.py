"""The text that a reader sees, with a map back to the text as written."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from numguard_spacy.text.markdown import Markdown
from numguard_spacy.text.markdown_html import Edit
from numguard_spacy.text.outline import Block, Outline, moved
from numguard_spacy.text.typed import with_typed_structure

_INVISIBLE = (
    r"\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff"
)
_LOOKALIKE = (
    r"\u00a0\u2000-\u200a\u2010\u2011\u2018\u2019\u202f\u205f\u3000\ufe50-\ufe6b\uff01-\uff5e\uffe0-\uffe6"
)
# What follows each character that may open a mark.
_MARKS = {
    # A lone asterisk is kept where it is a bullet or a multiplication sign.
    r"*": r"\*+|(?<=[^\s\d]\*)|(?<=\d\*)(?!\d)|(?<!\d\*)(?=\S)",
    r"_": r"(?<![^\W_]_)_*|_*+(?![^\W_])",
    r"`": r"`*",
    r"~": r"~+",
    r"&": r"(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});",
    r"\\": r"(?=[$%.()\[\]<>~+\-#&*_])",
    _INVISIBLE: f"[{_INVISIBLE}]*",
    _LOOKALIKE: "",
}
# One set of characters in front lets the search skip all the others quickly.
_UNUSUAL = re.compile(
    f"[{''.join(_MARKS)}](?:{'|'.join(f'(?<=[{first}])(?:{rest})' for first, rest in _MARKS.items())})"
)
_IS_LOOKALIKE = re.compile(f"[{_LOOKALIKE}]").match
_PLAIN_FORMS = str.maketrans("\u2010\u2011\u2018\u2019", "--''")


class Plain:
    """A text without markup and invisible characters, and with look-alikes in their plain form.

    The source is Markdown, unless its `outline` is known.
    """

    __slots__ = ("_blocks", "_ends", "_shifts", "_source_ends", "_starts", "source", "text")

    def __init__(self, source: str, outline: Outline | None = None) -> None:
        self.source = source
        self._starts: list[int] = []  # where each change of length starts in the plain text
        self._ends: list[int] = []  # and where it ends
        self._source_ends: list[int] = []
        self._shifts = [0]  # characters dropped before each change, and after the last
        edits: Sequence[Edit] = ()
        if outline is None:
            markdown = Markdown(source)
            outline, edits = markdown.blocks, markdown.edits
        self._blocks = outline
        parts, done = [], 0
        for start, end, seen in _with_marks(source, edits):
            parts += [source[done:start], seen]
            done = end
            if len(seen) != end - start:
                self._starts.append(start - self._shifts[-1])
                self._ends.append(self._starts[-1] + len(seen))
                self._source_ends.append(end)
                self._shifts.append(end - self._ends[-1])
        self.text = "".join(parts) + source[done:]

    def outline(self) -> list[Block]:
        """The blocks of the plain text."""
        if not self._starts:
            return with_typed_structure(self.text, self._blocks)
        blocks = with_typed_structure(self.text, moved(self._blocks, self.from_source))
        return [self._with_bold_names(block) if block.rows else block for block in blocks]

    def _with_bold_names(self, table: Block) -> Block:
        rows = []
        for row in table.rows:
            start = self.to_source(row[0].start, row[0].end)[0] if row else 0
            is_bold = self.source.endswith(("**", "__"), 0, start)
            rows.append([row[0]._replace(is_bold=True), *row[1:]] if is_bold else row)
        return table._replace(rows=rows)

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in the source of a stretch of the plain text, without the marks around it."""
        if not self._starts:
            return start, end
        shifts = self._shifts
        return start + shifts[bisect_right(self._ends, start)], end + shifts[bisect_left(self._starts, end)]

    def opens_code(self, offset: int) -> bool:
        """Whether inline code starts there."""
        return self.source.endswith("`", 0, self.to_source(offset, offset + 1)[0])

    def from_source(self, offset: int) -> int:
        """The offset in the plain text of an offset in the source."""
        passed = bisect_right(self._source_ends, offset)
        offset -= self._shifts[passed]
        return min(offset, self._starts[passed]) if passed < len(self._starts) else offset


def _with_marks(source: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """The parser's edits, and between them one for each emphasis mark, entity and unusual character."""
    done = 0
    for edit in [*edits, (len(source), len(source), "")]:
        if edit[0] >= done:  # else it lies within the one before
            for match in _UNUSUAL.finditer(source, done, edit[0]):
                yield match.start(), match.end(), _as_seen(match[0])
            yield edit
            done = edit[1]


@lru_cache(maxsize=256)
def _as_seen(written: str) -> str:
    if written[0] == "&":
        decoded = html.unescape(written)
        return decoded if decoded.isascii() else _UNUSUAL.sub(lambda match: _as_seen(match[0]), decoded)
    if _IS_LOOKALIKE(written):
        return unicodedata.normalize("NFKC", written.translate(_PLAIN_FORMS))[-1]
    return ""
