"""What the characters of a symbol font look like: in the Symbol font, "m" is "μ"."""

_PRIVATE = 0xF000  # Office may store a symbol font's characters this far up
# The Symbol font from 0x20 to 0x7E, and from 0xA0 to 0xE5. The rest are pieces of large brackets.
_LOWER = " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~"
_UPPER = "€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
_SYMBOL = {**dict(enumerate(_LOWER, 0x20)), **dict(enumerate(_UPPER, 0xA0))}
# Of a picture font, only arrows and bullets bear on a figure.
_PICTURES = {
    "wingdings": {0x6C: "•", 0xA7: "•", 0xE1: "↑", 0xE2: "↓", 0xE0: "→", 0xE9: "↑", 0xEA: "↓", 0xE8: "→"},
    "wingdings 2": {},
    "wingdings 3": {0x70: "▲", 0x71: "▼", 0x68: "↑", 0x69: "↓"},
    "webdings": {0x35: "▲", 0x36: "▼"},
}


def _table(codes: dict[int, str]) -> dict[int, str]:
    private = {_PRIVATE + code: codes.get(code, " ") for code in range(0x20, 0x100)}
    return private | {code - _PRIVATE: seen for code, seen in private.items() if code - _PRIVATE != 0xA0}


_FONTS = {
    name: _table(codes) for name, codes in {"symbol": _SYMBOL, "symbolmt": _SYMBOL, **_PICTURES}.items()
}
_OTHER_FONTS = {code: seen for code, seen in _FONTS["symbol"].items() if code >= _PRIVATE}


def from_font(text: str, font: str) -> str:
    """A text as it looks in a font, character for character."""
    if table := _FONTS.get(font.lower()):
        return text.translate(table)
    return text if text.isascii() else text.translate(_OTHER_FONTS)
