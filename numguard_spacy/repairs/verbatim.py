"""The parts of a text that must stay exactly as written: code, markup and addresses."""

import re
from bisect import bisect_right

_FRONT_MATTER = r"\A---\r?\n(?:[\w -]++:.*+\n)(?:.*+\n){0,200}?---"
_MARGIN = r"[ \t>]*+"
_OPENING_FENCE = rf"^{_MARGIN}(?:[-*+] |\d{{1,3}}\. )?(?P<fence>`{{3,}}+(?=[^`\n]*+$)|~{{3,}}+)"
_FENCE = rf"{_OPENING_FENCE}[\s\S]*?(?:\n{_MARGIN}(?P=fence)[`~]*+|\Z)"
_INDENT = r"(?: {4}|\t)"
_INDENTED_CODE = rf"(?:\A|^\r?\n){_INDENT}(?![ \t]*+(?:[-*+]|\d{{1,3}}[.)]) ).*+(?:\n{_INDENT}.*+)*+"
_WITHIN_PARAGRAPH = r"(?!\n\r?\n)[\s\S]"
_CODE_SPAN = rf"(?<![`\\])(?P<ticks>`++)(?:{_WITHIN_PARAGRAPH}){{1,1000}}?(?<!`)(?P=ticks)(?!`)"
_CODE_ELEMENT = r"<(?P<element>code|pre|script|style|kbd|samp)\b[\s\S]*?(?:</(?P=element)>|\Z)"
_COMMENT = r"<!--[\s\S]*?(?:-->|\Z)"
_TAG = r"</?[a-zA-Z][^<>]*+>"
_PLACEHOLDER = r"\{[{%][^{}]*+\}"
_LINK_TARGET = r"\]\((?:[^()\n]|\([^()\n]*+\))*+\)"
_LINK_REFERENCE = r"\]\[[^\[\]\n]*+\]|\[\^[^\[\]\n]*+\]"
_DEFINITION = r"^ {0,3}\[(?!\^)(?P<name>[^\[\]\n]++)\]:[ \t]*+\S++(?:[ \t]++[\"'(].*+)?[ \t\r]*+$"
_PART = r"[^\s<>()\[\]|*`]"
# A web or mail address, a path, a file's name or an identifier such as total_sales.
_ADDRESS_MARK = r"://|\w@\w|[a-z]\.[a-z]{2}|[^\W_]_[^\W_]|/[\w.-]++/|\\\w"
_ADDRESS = rf"(?<!{_PART})(?:[/#@]\w|(?={_PART}{{0,200}}?(?:{_ADDRESS_MARK}))){_PART}*+"
_VERBATIM = re.compile(
    "|".join(
        [
            *(_FRONT_MATTER, _FENCE, _INDENTED_CODE, _CODE_SPAN, _CODE_ELEMENT, _COMMENT, _TAG, _PLACEHOLDER),
            *(_DEFINITION, _LINK_TARGET, _LINK_REFERENCE, _ADDRESS),
        ]
    ),
    re.MULTILINE,
)
_BRACKETED = re.compile(r"\[([^\[\]\n]++)\](?!\(|\[[^\]])")


class Verbatim:
    """Where a text may not be edited."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"\r(?!\n)", "\n", text)
        matches = list(_VERBATIM.finditer(text))
        # In "[name]" and "[name][]" the words that a reader sees are the link's target too.
        names = {match["name"].lower() for match in matches if match["name"]}
        matches += [match for match in _BRACKETED.finditer(text) if match[1].lower() in names]
        self._spans: list[tuple[int, int]] = []
        for start, end in sorted(match.span() for match in matches):
            if not self._spans or end > self._spans[-1][1]:
                self._spans.append((start, end))

    def touches(self, start: int, end: int) -> bool:
        """Whether an edit of this stretch, or an insertion if it is empty, would change such a part."""
        first = bisect_right(self._spans, start, key=lambda span: span[1])
        return first < len(self._spans) and self._spans[first][0] < end
