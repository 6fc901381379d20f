"""The little of a page's style that changes what its figures say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from numguard_spacy.text.runs import Script

_COMMENT_OR_AT_RULE = re.compile(r"/\*.*?(?:\*/|\Z)|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\})?", re.DOTALL)
_RULE = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\}|[{}]|\Z)")
_SELECTOR = re.compile(r"(?:(.*)[\s>])?([a-z\d]*(?:[.#][\w-]+)?)")
_LENGTH = re.compile(r"([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+))([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "em": 12, "rem": 12, "in": 72, "cm": 28.35, "mm": 2.835, "ch": 6, "%": 5}
_BOLD = {"bold", "bolder", "600", "700", "800", "900"}
_SCRIPTS: dict[str, Script] = {"super": "super", "sub": "sub"}
_LEAST_SHIFT = 1.5  # points; less only lines text up with its neighbours


class Style(NamedTuple):
    """What an element's own declarations set. None and "" leave a property as it is inherited."""

    is_bold: bool | None = None
    script: Script = ""
    font: str = ""
    indent: float = 0  # points
    display: str = ""
    keeps_spaces: bool = False
    is_apart: bool = False  # from the text beside it
    breaks_page: bool = False


class StyleSheet:
    """Rules by the tag, class or id that their selector ends in."""

    def __init__(self) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        self._known: dict[tuple[str, str, str, str], Style] = {}

    def add(self, source: str) -> None:
        self._known.clear()
        source = _COMMENT_OR_AT_RULE.sub(" ", source.lower().replace("<!--", " "))
        for selectors, body in _RULE.findall(source):
            declared = dict(_declarations(body))
            for selector in selectors.split(",") if declared else ():
                match = _SELECTOR.fullmatch(selector.strip()[:200])
                # A bare tag after an ancestor, as in ".note span", says nothing of that tag elsewhere.
                if match and (not match[1] or not match[2].isalnum()):
                    self._rules.setdefault(match[2], {}).update(declared)

    def style(self, tag: str, attributes: dict[str, str]) -> Style:
        name = f"#{attributes['id'].lower()}" if "id" in attributes else ""
        key = (tag, attributes.get("class", ""), name * (name in self._rules), attributes.get("style", ""))
        if (style := self._known.get(key)) is None:
            classes = [f".{each}" for each in key[1].lower().split()]
            declared: dict[str, str] = {}
            for selector in (tag, *classes, *(tag + each for each in classes), key[2]):
                declared |= self._rules.get(selector, {}) if selector else {}
            style = self._known[key] = _style(declared | dict(_declarations(key[3].lower())))
        return style


def _declarations(source: str) -> Iterator[tuple[str, str]]:
    for declaration in source.split(";"):
        name, _, value = declaration.replace("!important", "").partition(":")
        name, value = name.strip(), value.strip()
        if name in ("padding", "margin") and (sides := value.split()):
            yield f"{name}-left", sides[3 if len(sides) > 3 else min(1, len(sides) - 1)]
        elif value:
            yield name.replace("inline-start", "left"), value


def _style(declared: dict[str, str]) -> Style:
    get = declared.get
    weight = get("font-weight") or next((word for word in get("font", "").split() if word in _BOLD), None)
    raised = _points(get("vertical-align"))
    if get("position") == "relative":
        raised += _points(get("bottom")) - _points(get("top"))
    shifted: Script = "" if abs(raised) < _LEAST_SHIFT else "super" if raised > 0 else "sub"
    display = get("display", "")
    return Style(
        is_bold=None if weight is None else weight in _BOLD,
        script=_SCRIPTS.get(get("vertical-align", ""), shifted),
        font=first_font(get("font-family", "")),
        indent=sum(_points(get(name)) for name in ("padding-left", "margin-left", "text-indent")),
        display=display,
        keeps_spaces=get("white-space") == "pre",
        is_apart=display in ("block", "flex", "grid", "table-cell")
        or get("float") in ("left", "right")
        or "line-through" in get("text-decoration", ""),
        breaks_page=any(
            name.endswith(("break-before", "break-after")) and value in ("always", "page")
            for name, value in declared.items()
        ),
    )


def first_font(families: str) -> str:
    return families.partition(",")[0].strip("'\" ")


def _points(length: str | None) -> float:
    match = _LENGTH.fullmatch(length) if length else None
    return float(match[1]) * _POINTS.get(match[2], 0) if match else 0
