"""Words reduced to stems, so that "enrolled" finds "enrolment"."""

import re
import unicodedata
from functools import lru_cache

from numguard_spacy import lexicon

_LEXICON = lexicon.load("words")
_FORMS: dict[str, str] = {
    form: stem
    for table in (_LEXICON["forms"], lexicon.load("abbreviations"))
    for stem, forms in table.items()
    for form in lexicon.entries(forms)
}
_FUNCTION = frozenset(lexicon.entries(_LEXICON["function"]))

_NUMERAL = r"\d+(?:[.,]\d+)*+(?:st|nd|rd|th)?"
_WORD = r"[^\W\d_](?:[^\W\d_]?&[^\W\d_](?![^\W_])|[^\W_]*+(?:(?:[\u0300-\u036f]|'t\b)[^\W_]*+)*+)"
TOKEN = re.compile(rf"{_WORD}|{_NUMERAL}|[,;:=%&—–▲▼↑↓→|•·()\[\]±<>≤≥]")

_PLURAL = re.compile(r"(?<=\w\w)ies$|(?<=[^su\d])(?<!si)s$")
_ENDINGS = ("ation", "ating", "ated", "ate", "ment", "ing", "ied", "ed", "ion", "iness", "y")
_ENDING = re.compile(rf"(?<=\w{{3}})(?:{'|'.join(_ENDINGS)})$")
_TRAILER = re.compile(r"(?<=\w{3})e$|(?<=\w\w([^\Ws\d]))\1$")
_SPELLINGS = (("ae", "e"), ("oe", "e"), ("iz", "is"), ("our", "or"))


@lru_cache(maxsize=65536)
def stem(token: str) -> str:
    """The stem of a token, or "" for punctuation and function words. "US" and "A" are no function words."""
    word = token.casefold()
    if not word[0].isalnum() or (word in _FUNCTION and not token.isupper()):
        return ""
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    word = _FORMS.get(word, word)
    if word[:1].isdigit():
        return word.replace(",", "").lstrip("0") or "0"
    if len(word) <= 3:
        return word[:-1] if token[:-1].isupper() and len(token) == 3 and token[-1] == "s" else word
    if word[-1] == "s":  # each test spares a search, and thousands of words are stemmed on import
        word = _PLURAL.sub(lambda plural: "y" if plural[0] == "ies" else "", word)
    for british, plain in _SPELLINGS if len(word) > 5 else ():
        word = word.replace(british, plain)
    if word.endswith(_ENDINGS):
        word = _ENDING.sub("", word)
    return _TRAILER.sub("", word) if word[-1] in ("e", word[-2]) else word


def stems(text: str) -> list[str]:
    return [found for token in TOKEN.findall(text) if (found := stem(token))]


def stem_set(entries: str) -> frozenset[str]:
    """The stems of a list in the lexicon."""
    return frozenset(stems(entries))
