"""The digits of a key as a sentence has them: `d7` is "day 7", and `days_31_60` is "31 to 60 days"."""

import re

from numguard_spacy import lexicon

_WORDS = lexicon.load("keys")["digits"]
_SPANS: dict[str, str] = _WORDS["spans"]
_SIDES = {word: side for side, words in _WORDS["sides"].items() for word in lexicon.entries(words)}
_SPAN, _SIDE, _N = "|".join(_SPANS), "|".join(_SIDES), r"(\d{1,3})"
_GLUED = re.compile(
    rf"(?<=[a-z]{{4}})(?=\d)|(?<=\b(?:day|top|age))(?=\d)|(?<=\d)(?=plus|days|to\d)|(?<=\dto)"
    rf"|(?<=\bd)(?={_N} (?:\d|plus))"
)
_BAND = re.compile(rf"\b(?:(d|days?) )?{_N} (?:to )?{_N}\b(?: ?(d|days?)\b)?")
_OPEN_BAND = re.compile(rf"\b(?:(d|days?) )?(?:({_SIDE}) ?{_N}|{_N} plus)(?: ?(d|days?))?\b")
_WINDOW = re.compile(rf"\b(l)?{_N}({_SPAN})\b")
_POINT = re.compile(rf"\b([dw]){_N}\b")


def spelled_out(words: list[str]) -> tuple[list[str], str]:
    """The words, and the short form that was among them, which a sentence may use too."""
    text = _GLUED.sub(" ", " ".join(_WORDS["whole"].get(word, word) for word in words))
    text = _OPEN_BAND.sub(_open_band, _BAND.sub(_band, text))
    if window := _WINDOW.search(text):
        last, number, span = window.groups()
        return text.replace(window[0], f"{'last ' * bool(last)}{number} {_SPANS[span]}").split(), window[0]
    if point := _POINT.search(text):
        return text.replace(point[0], f"{_SPANS[point[1]]} {point[2]}").split(), point[0].upper()
    return text.split(), ""


def _band(found: re.Match[str]) -> str:
    before, low, high, after = found.groups()
    return f"{low} to {high}{' days' * bool(before or after)}" if int(low) < int(high) else found[0]


def _open_band(found: re.Match[str]) -> str:
    before, side, limit, least, after = found.groups()
    return f"{_SIDES[side] if side else 'over'} {limit or least}{' days' * bool(before or after)}"
