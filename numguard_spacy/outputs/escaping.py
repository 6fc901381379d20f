"""Making users' text safe to show."""

import re
import unicodedata

_CONTROLS = r"\x00-\x08\x0b\x0e-\x1f\x7f-\x9f"
_REORDERING = r"\u202a-\u202e\u2066-\u2069"  # these could show 21 where the text has 12
_UNSHOWABLE = re.compile(rf"[{_CONTROLS}{_REORDERING}\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """One line of text in which controls, terminal escapes and direction marks are spelled out."""
    if text.isprintable():
        return text
    return "".join(
        character
        if character.isprintable() or unicodedata.category(character) == "Zs"
        else _spelled(character)
        for character in text
    )


def xml_safe(text: str) -> str:
    """A text that XML and HTML can hold: its controls are spelled out, and its line breaks kept."""
    if text.isprintable():
        return text
    return _UNSHOWABLE.sub(lambda match: _spelled(match[0]), text.replace("\f", "\n"))


def _spelled(character: str) -> str:
    return character.encode("unicode_escape").decode()
