"""A stretch of a draft as HTML: its emphasis, and its marks as displaCy entities."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Any

from spacy.displacy.render import EntityRenderer

from numguard_spacy.outputs.escaping import xml_safe
from numguard_spacy.outputs.marks import KINDS, Mark

# displaCy escapes `text` alone, so nothing else in this template may come from a user.
_ENTITY = '<mark class="entity" data-kind="{label}" data-mark="{id}"{attributes}>{text}</mark>'
_REACH = 500  # characters between a pair of marks, so that unpaired ones cost a bounded look ahead
_STYLED = re.compile(
    "|".join(
        [
            r"\\[^\w\s]",
            rf"(?<!`)(?P<ticks>`{{1,3}})(?P<code>[^`]{{1,{_REACH}}}+)(?P=ticks)",
            rf"(?<![\w*])(?P<two>\*\*|__)(?P<strong>(?!\s).{{1,{_REACH}}}?(?<![\s\\]))(?P=two)(?![\w*])",
            rf"(?<![\w*])(?P<one>[*_])(?P<em>[^\s*_][^*_]{{0,{_REACH}}}+(?<![\s\\]))(?P=one)(?![\w*])",
            rf"(?<!~)~~(?P<del>[^\s~][^~]{{0,{_REACH}}}+)~~",
            rf"(?<!!)\[(?P<u>[^\[\]]{{1,{_REACH}}}+)\](?P<small>\([^()\s]{{1,{_REACH}}}+\))",
        ]
    ),
    re.DOTALL,
)
_TAGS = ("code", "strong", "em", "del", "u", "small")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,8};|<br ?/?>")
_DEEPEST = 3  # bold in a link in italics


@cache
def _displacy() -> EntityRenderer:
    """One for all texts: making a renderer searches every installed package for colours."""
    return EntityRenderer({"template": _ENTITY})


class Inline:
    """Renders the stretches of one text. Markup other than Markdown's emphasis stays text."""

    def __init__(self, text: str, marks: list[Mark], is_markdown: bool = True) -> None:
        self._text = text
        self._deepest = _DEEPEST if is_markdown else 0
        self._marks = [mark for mark in marks if mark.end]
        self._ends = [mark.end for mark in self._marks]
        self._shown: set[str] = set()

    def styled(self, start: int, end: int, depth: int = 0) -> str:
        parts = []
        for match in _STYLED.finditer(self._text, start, end) if depth < self._deepest else ():
            if tags := [tag for tag in _TAGS if match[tag]]:
                parts.append(self.marked(start, match.start()))
                parts += [self._element(tag, *match.span(tag), depth) for tag in tags]
                start = match.end()
        return "".join(parts) + self.marked(start, end)

    def _element(self, tag: str, start: int, end: int, depth: int) -> str:
        is_literal = tag in ("code", "small")
        inner = self.marked(start, end, literal=True) if is_literal else self.styled(start, end, depth + 1)
        return f"<{tag}>{inner}</{tag}>"

    def marked(self, start: int, end: int, *, literal: bool = False) -> str:
        pieces, entities, length = [], [], 0
        for left, right, mark in self._pieces(start, end):
            piece = self._text[left:right]
            piece = xml_safe(piece if literal else _ESCAPED.sub(_unescaped, piece))
            if mark:
                entities.append({"start": length, "end": length + len(piece), **self._entity(mark, right)})
            pieces.append(piece)
            length += len(piece)
        markup = _displacy().render_ents("".join(pieces), entities, None)
        return markup[markup.index(">") + 1 : markup.rindex("<")]  # without displaCy's own <div>

    def _pieces(self, start: int, end: int) -> Iterator[tuple[int, int, Mark | None]]:
        at = bisect_right(self._ends, start)
        while start < end and at < len(self._marks) and (mark := self._marks[at]).start < end:
            left = max(start, mark.start)
            yield start, left, None
            start, at = min(end, mark.end), at + 1
            yield left, start, mark
        yield start, end, None

    def _entity(self, mark: Mark, end: int) -> dict[str, Any]:
        """Emphasis may cut a mark into pieces: the first takes the focus, and the last shows the sign."""
        kind = mark.kind
        sign, name = KINDS[kind]
        attributes = f' data-sign="{sign}"' if end == mark.end else ""
        attributes += " data-finding" if mark.findings else ""
        if mark.id not in self._shown:
            self._shown.add(mark.id)
            attributes += f' id="{mark.id}" tabindex="0" role="button" title="{name}"'
        return {"label": kind, "params": {"id": mark.id, "attributes": attributes}}


def _unescaped(match: re.Match[str]) -> str:
    return match[1] or ("\n" if match[0][0] == "<" else html.unescape(match[0]))
