"""What HTML's tags do to the text around them."""

import re
from typing import Literal, NamedTuple

from numguard_spacy.document import Skipped
from numguard_spacy.text.css import Style, first_font
from numguard_spacy.text.runs import ORDINAL_ENDINGS, Script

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
_TAG_SCRIPTS: dict[str, Script] = {"sup": "super", "sub": "sub"}
_ICON_PIXELS = 32  # a picture no higher or wider than this holds no figure
_WORD_AND_FIGURE = re.compile(r"[A-Za-z]{2}<\d.*|.?[\d%]<[A-Za-z]{2}", re.DOTALL)


class Element(NamedTuple):
    """An open element, with the look that it gives its text."""

    tag: str = ""
    kind: Literal["heading", "prose", "item"] = "prose"
    level: int = 0
    lists: int = 0
    indent: float = 0
    script: Script = ""
    font: str = ""
    is_bold: bool = False
    is_hidden: bool = False
    keeps_spaces: bool = False
    is_apart: bool = False
    sets_apart: bool = False  # its children, as a flex box does

    def child(self, tag: str, given: dict[str, str], style: Style) -> "Element":
        is_block = tag in BLOCKS
        kind, level = self.kind, self.level
        if tag in HEADINGS:
            tag, kind, level = "h1", "heading", int(tag[1])
        elif tag == "li":
            kind, level = "item", max(0, self.lists - 1)
        elif is_block and tag != "div" and kind == "heading":  # its end tag is missing
            kind, level = "prose", 0
        is_hidden = "hidden" in given or style.display == "none"
        return Element(
            tag,
            kind,
            level,
            self.lists + (tag in LISTS),
            self.indent + style.indent,
            "" if is_block else _TAG_SCRIPTS.get(tag) or style.script or self.script,
            style.font or first_font(given.get("face", "")) or self.font,
            (self.is_bold or tag in BOLD) if style.is_bold is None else style.is_bold,
            self.is_hidden or (is_hidden and (tag in CELLS or not is_block)),
            self.keeps_spaces or tag == "pre" or style.keeps_spaces,
            tag in SET_APART or style.is_apart or self.sets_apart,
            style.display.endswith(("flex", "grid")),
        )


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
