"""Making users' text safe to show."""

import unicodedata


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


def _spelled(character: str) -> str:
    return character.encode("unicode_escape").decode()
