"""Where a stretch of a draft stands, in the terms that a reader would use."""

import re
from bisect import bisect_right
from functools import cached_property

from numguard_spacy.draft import Draft
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.plain import Plain

_REACH = 1000  # characters on each side of a span, which bounds the work on a text with no full stops


class Locator:
    """The place, section and sentence of any offset in one draft."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    @cached_property
    def _plain(self) -> Plain:
        return Plain(self._draft.text, self._draft.outline)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self._plain)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.end() for match in re.finditer(r"\r\n?|\n", self._draft.text)]

    def place(self, offset: int) -> str:
        """Such as "line 5" or "slide 2"."""
        if place := self._draft.place_at(offset):
            return place.name or (f"line {place.line}" if place.line else "")
        return f"line {bisect_right(self._line_ends, offset) + 1}"

    def section(self, offset: int) -> str:
        """The nearest heading above."""
        above: Sentence | None = self._layout.sentence_at(self._plain.from_source(offset))
        while above and above.kind != "heading":
            above = above.parent
        return self._line(above.start, min(above.end, above.start + _REACH)) if above else ""

    def bounds(self, start: int, end: int) -> tuple[int, int]:
        """The offsets of a span's sentence, or of its row in a table."""
        first, last = (
            self._layout.sentence_at(self._plain.from_source(at)) for at in (start, max(start, end - 1))
        )
        if first.table:
            row = first.table.rows[first.row]
            first, last = row[0], row[-1]
        left, right = self._plain.to_source(first.start, last.end)
        return min(start, left), max(end, right)

    def sentence(self, start: int, end: int) -> str:
        left, right = self.bounds(start, end)
        before, after = "…" * (left < start - _REACH), "…" * (right > end + _REACH)
        return before + self.words(max(left, start - _REACH), min(right, end + _REACH)) + after

    def words(self, start: int, end: int) -> str:
        """A stretch on one line, without its markup."""
        return self._line(self._plain.from_source(start), self._plain.from_source(end))

    def _line(self, start: int, end: int) -> str:
        return " ".join(self._plain.text[start:end].split())
