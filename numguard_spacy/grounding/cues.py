"""The words that shape a sentence: directions, comparisons, operations and the ends of phrases."""

from numguard_spacy import lexicon


class Cue:
    """One role that a word plays. `kind` is a list's name in the lexicon."""

    __slots__ = ("kind", "word")

    def __init__(self, kind: str, word: str = "") -> None:
        self.kind, self.word = kind, word


DIRECTIONS = frozenset({"up", "down", "moved", "gap", "same", "steady"})
WORD = Cue("word")  # any word that is neither a cue nor in a name


def _load() -> dict[str, tuple[Cue, ...]]:
    cues: dict[str, tuple[Cue, ...]] = {}
    for kind, words in lexicon.load("cues").items():
        shared = Cue(kind)
        for word in lexicon.entries(words) + ([","] if kind == "comma" else []):
            # Only a direction's wording reaches a message; sharing the rest lets more phrases share a cache entry.
            cue = Cue(kind, word) if kind in DIRECTIONS or kind == "negative" else shared
            cues[word.casefold()] = (*cues.get(word.casefold(), ()), cue)
    return cues


CUES = _load()
PHRASE_OPENERS = frozenset(phrase.split()[0] for phrase in CUES if " " in phrase)
