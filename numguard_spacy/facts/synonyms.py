"""The synonyms and acronyms that whole fields share, as stems."""

from functools import cache, lru_cache

from numguard_spacy import lexicon
from numguard_spacy.text.words import stem, stems

Phrase = tuple[str, ...]

SYNONYMS: dict[Phrase, list[Phrase]] = {}
EXPANSIONS: dict[str, list[Phrase]] = {}  # what an acronym's letters stand for

_LONGEST_ACRONYM = 6


def _is_acronym_of(short: str, long: str) -> bool:
    """ "eps" is one of "earnings per share", and "htn" is none of "high blood pressure"."""
    letters, initials = short.replace("&", ""), [word[0] for word in long.split()]
    shared = sum(initial in letters for initial in initials)
    return len(initials) > 1 and letters[0] == initials[0] and shared >= max(2, len(letters) - 1)


def _phrase_of(entry: str) -> Phrase:
    """An entry is words between spaces, and splitting thousands of them is far faster than tokenizing."""
    # In capitals, "OR" and "US" are words of their own.
    return tuple(filter(None, map(stem, entry.split()))) or tuple(stems(entry.upper()))


for _groups in lexicon.load("synonyms").values():
    for _text in _groups:
        _group = _text.split(", ")
        _phrases = list(map(_phrase_of, _group))
        for _at, _phrase in enumerate(_phrases):
            SYNONYMS.setdefault(_phrase, []).extend(_phrases[:_at] + _phrases[_at + 1 :])
            if len(_phrase) == 1 and len(_entry := _group[_at]) <= _LONGEST_ACRONYM:
                for _long, _terms in zip(_group, _phrases, strict=True):
                    if " " in _long and _is_acronym_of(_entry, _long) and _phrase[0] not in _terms:
                        EXPANSIONS.setdefault(_phrase[0], []).append(_terms)


@lru_cache(maxsize=8192)
def described() -> list[str]:
    """The terms that have paraphrases."""
    return list(_paraphrases())


def paraphrases(term: str) -> list[str]:
    """The words by which prose may describe what a term names."""
    return [word for entries in _paraphrases().get(term, ()) for word in stems(entries)]


@cache
def _paraphrases() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line in "".join(lexicon.load("paraphrases").values()).splitlines():
        word, entries = line.split(": ")
        found.setdefault(stem(word), []).append(entries)
    return found
