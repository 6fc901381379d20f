"""Fit a plain word into the place of another: its plural, its letter case and its article."""

import re
import unicodedata

from numguard_spacy import lexicon
from numguard_spacy.text.phrases import forms

_ARTICLES = {
    name: tuple(lexicon.entries(words)) for name, words in lexicon.load("repairs")["articles"].items()
}
_PLURALS = lexicon.load("repairs")["plurals"]
_PREPOSITIONS = frozenset(lexicon.entries(_PLURALS["prepositions"]))
_IRREGULAR = dict(pair.split() for pair in lexicon.entries(lexicon.load("phrases")["irregular_plurals"]))
_UNCHANGED = frozenset(lexicon.entries(_PLURALS["unchanged"]))
_WORD = re.compile(r"[^\W_]+")
_SIBILANT_PLURALS = ("sses", "xes", "ches", "shes")
_LONGEST_SPELLED_OUT = 4  # "an SLA", but "a SURVEY"


def fitted(plain: str, term: str, written: str, *, opens_sentence: bool, among_capitals: bool) -> str | None:
    """`plain` in the number and letter case that the entry `term` is `written` in, if that is clear."""
    if _is_plural_of(written, term):
        plain = plural(plain)
    elif _is_plural_of(term, written):
        plain = singular(plain)
    elif _letters(written) != _letters(term):  # a verb's ending, as in "moves the needle"
        return None
    # Capitals that the term itself has, as an abbreviation does, say nothing about the sentence.
    if written.isupper() and (among_capitals or not (term.isupper() or len(written) <= _LONGEST_SPELLED_OUT)):
        return plain.upper()
    if written.istitle() and term.islower() and len(_WORD.findall(written)) > 1:
        return " ".join(word if word in _PREPOSITIONS else _capitalised(word) for word in plain.split(" "))
    is_capitalised = written[0].isupper() and written[1:2].islower() and term[0].islower()
    return _capitalised(plain) if is_capitalised or (opens_sentence and written[0].isupper()) else plain


def plural(phrase: str) -> str:
    before, noun, after = _around_noun(phrase)
    if noun in _IRREGULAR:
        noun = _IRREGULAR[noun]
    elif noun.endswith("sis"):
        noun = noun[:-2] + "es"
    elif noun.endswith(("ss", "us", "x", "z", "ch", "sh")):
        noun += "es"
    elif re.search("[^aeiou]y$", noun):
        noun = noun[:-1] + "ies"
    elif noun not in _UNCHANGED and noun not in _IRREGULAR.values() and not noun.endswith("s"):
        noun += "s"
    return before + noun + after


def singular(phrase: str) -> str:
    before, noun, after = _around_noun(phrase)
    if noun in _UNCHANGED or noun.endswith(("ss", "us", "is")):
        return phrase
    stems = [stem for stem in forms(noun.lower()) if stem != noun and plural(stem) == noun]
    # "cases" may be read as case + s or as casis, and "boxes" as box + es or as boxe + s.
    usual = (
        noun[:-3] + "y"
        if noun.endswith("ies")
        else noun[:-2]
        if noun.endswith(_SIBILANT_PLURALS)
        else noun[:-1]
    )
    return before + (usual if usual in stems else min(stems, default=noun)) + after


def article(phrase: str) -> str:
    """The indefinite article, by the sound that the phrase begins with."""
    word = match[0] if (match := _WORD.search(phrase)) else ""
    lower = word.lower()
    if len(word) == 1 or (word.isupper() and len(word) <= _LONGEST_SPELLED_OUT):
        return "an" if lower[0] in _ARTICLES["vowel_letters"] else "a"
    if lower.startswith(_ARTICLES["vowel_sounds"]):
        return "an"
    return (
        "an"
        if lower.startswith(tuple("aeiou")) and not lower.startswith(_ARTICLES["consonant_sounds"])
        else "a"
    )


def _around_noun(phrase: str) -> tuple[str, str, str]:
    """A phrase cut at the word that takes the plural: the last one before any preposition."""
    words = phrase.split(" ")
    end = next((at for at, word in enumerate(words[:-1]) if at and word in _PREPOSITIONS), len(words))
    return (
        "".join(f"{word} " for word in words[: end - 1]),
        words[end - 1],
        "".join(f" {word}" for word in words[end:]),
    )


def _is_plural_of(written: str, term: str) -> bool:
    before, noun, after = _around_noun(" ".join(_WORD.findall(term.lower())))
    plurals = {_letters(before + form + after) for form in (plural(noun), f"{noun}s", f"{noun}es")}
    return _letters(written) in plurals - {_letters(term)}


def _letters(phrase: str) -> str:
    return "".join(_WORD.findall(unicodedata.normalize("NFKD", phrase).casefold()))


def _capitalised(phrase: str) -> str:
    """With a capital first letter, unless the first word has capitals of its own: "eGFR"."""
    return phrase[0].upper() + phrase[1:] if phrase.partition(" ")[0].islower() else phrase
