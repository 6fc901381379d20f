"""What HTML's tags do to the text around them."""

import re

from numguard_spacy.document import Skipped
from numguard_spacy.text.runs import ORDINAL_ENDINGS

HEADINGS = {f"h{level}" for level in range(1, 7)}
LISTS = {"ul", "ol", "menu"}
CELLS = {"td", "th"}
GROUPS = {"thead", "tbody", "tfoot"}
TABLE_PARTS = {"table", "caption", "tr", *CELLS, *GROUPS}
BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "center", "dd", "details", "dialog"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend"),
    *("li", "main", "nav", "option", "p", "pre", "section", "summary", "text", "textarea", "xmp"),
    *HEADINGS,
    *LISTS,
    *TABLE_PARTS,
}
# Inline, but their text is no part of the word beside them.
SET_APART = {
    *("button", "del", "img", "input", "label", "mi", "mn", "mo", "rt", "s", "select", "strike", "svg"),
}
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
BOLD = {"b", "strong", "th"}

_FRAMES = {"iframe": "src", "frame": "src", "embed": "src", "object": "data"}
_ICON_PIXELS = 32  # a picture no higher or wider than this holds no figure
_WORD_AND_FIGURE = re.compile(r"[A-Za-z]{2}<\d.*|.?[\d%]<[A-Za-z]{2}", re.DOTALL)


def is_glued(before: str, after: str) -> bool:
    """Whether a word and a figure meet at a tag. A style sets them apart, and joined they would be a name."""
    return _WORD_AND_FIGURE.fullmatch(f"{before[-2:]}<{after[:2]}") is not None and (
        after[:2] not in ORDINAL_ENDINGS or after[2:3].isalpha()
    )


def unread(tag: str, attributes: dict[str, str], line: int) -> Skipped | None:
    """The part that an element shows, if it cannot be read."""
    if tag not in _FRAMES and tag not in ("img", "canvas"):
        return None
    sizes = (attributes.get(side, "").removesuffix("px")[:9] for side in ("width", "height"))
    if any(size.isdecimal() and int(size) <= _ICON_PIXELS for size in sizes):
        return None
    address = attributes.get(_FRAMES.get(tag, "src")) or attributes.get("srcdoc", "")
    if tag in _FRAMES:
        return Skipped.embedded(f"line {line}", _file_name(address), address.encode(errors="replace"))
    return Skipped.picture(f"line {line}", _file_name(address))


def _file_name(address: str) -> str:
    return "" if address.startswith("data:") else address.partition("?")[0].rpartition("/")[2]
