"""The text that a reader sees, with a map back to the text as written."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right

_INVISIBLE = (
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]+"
)
_LOOKALIKE = (
    r"[\u00a0\u2000-\u200a\u2010\u2011\u2018\u2019\u202f\u205f\u3000\ufe50-\ufe6b\uff01-\uff5e\uffe0-\uffe6]"
)
# A lone asterisk is kept where it is a bullet or a multiplication sign.
_STARS = r"\*(?:\*+|(?<=[^\s\d]\*)|(?<=\d\*)(?!\d)|(?<!\d\*)(?=\S))"
_UNDERSCORES = r"_(?:(?<![^\W_]_)_*|_*+(?![^\W_]))"
_TAG = r"</?(?:b|i|u|s|em|strong|mark|span|code|small|ins|del|br ?/?)>"
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});"
_ESCAPE = r"\\(?=[$%.()\[\]<>~+\-#&*_])"
_MARKS = re.compile("|".join([_STARS, _UNDERSCORES, "``*", "~~+", _TAG, _ENTITY, _ESCAPE]))
_MARK_CHARACTERS = "*_`~<&\\"
_UNUSUAL = re.compile(f"{_MARKS.pattern}|{_INVISIBLE}|{_LOOKALIKE}")
_PLAIN_FORMS = str.maketrans("\u2010\u2011\u2018\u2019", "--''")


class Plain:
    """A text without emphasis marks and invisible characters, and with look-alikes in their plain form."""

    __slots__ = ("_ends", "_shifts", "_starts", "source", "text")

    def __init__(self, source: str) -> None:
        self.source = self.text = source
        self._starts: list[int] = []  # where each change of length starts in the plain text
        self._ends: list[int] = []  # and where it ends
        self._shifts = [0]  # characters dropped before each change, and after the last
        if not source.isascii():
            self.text = _UNUSUAL.sub(self._replace, source)
        elif any(mark in source for mark in _MARK_CHARACTERS):
            self.text = _MARKS.sub(self._replace, source)

    def _replace(self, match: re.Match[str]) -> str:
        written = match[0]
        seen = _as_seen(written)
        if len(seen) != len(written):
            start = match.start() - self._shifts[-1]
            self._starts.append(start)
            self._ends.append(start + len(seen))
            self._shifts.append(self._shifts[-1] + len(written) - len(seen))
        return seen

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in the source of a stretch of the plain text, without the marks around it."""
        if not self._starts:
            return start, end
        shifts = self._shifts
        return start + shifts[bisect_right(self._ends, start)], end + shifts[bisect_left(self._starts, end)]

    def from_source(self, offset: int) -> int:
        """The offset in the plain text of an offset in the source."""
        shifts, ends = self._shifts, self._ends
        passed = bisect_right(range(len(ends)), offset, key=lambda i: ends[i] + shifts[i + 1])
        offset -= shifts[passed]
        return min(offset, self._starts[passed]) if passed < len(ends) else offset


def _as_seen(written: str) -> str:
    if written[0] == "&":
        decoded = html.unescape(written)
        return decoded if decoded.isascii() else _UNUSUAL.sub(lambda match: _as_seen(match[0]), decoded)
    if written.startswith("<br"):
        return " "
    if re.match(_LOOKALIKE, written):
        return unicodedata.normalize("NFKC", written.translate(_PLAIN_FORMS))[-1]
    return ""
