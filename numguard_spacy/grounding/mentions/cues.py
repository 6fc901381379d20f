"""The words that shape a sentence: directions, comparisons, operations and the ends of phrases."""

from numguard_spacy import lexicon


class Cue:
    """One role that a word plays. `kind` is the name of its list in the lexicon."""

    __slots__ = ("kind", "word")

    def __init__(self, kind: str, word: str = "") -> None:
        self.kind, self.word = kind, word

    @property
    def is_comparative(self) -> bool:
        return self.kind in ("up", "down") and self.word.endswith(("er", "more", "less"))


DIRECTIONS = frozenset({"up", "down", "moved", "better", "worse", "gap", "same", "steady"})
UNKNOWN = frozenset({"word", "name"})
WORD = Cue("word")  # neither a cue nor in any name
NAME = Cue("name")  # a proper name that no fact has
KEY = Cue("key")  # a facet's key, as in "the largest region"


def _load() -> dict[str, tuple[Cue, ...]]:
    cues: dict[str, tuple[Cue, ...]] = {}
    for kind, words in lexicon.load("cues").items():
        shared = Cue(kind)
        for word in lexicon.entries(words) + ([","] if kind == "comma" else []):
            # Only these words matter as words. Sharing the rest lets more phrases share what is remembered.
            cue = Cue(kind, word) if kind in DIRECTIONS or kind == "negative" or word == "or" else shared
            cues[word.casefold()] = (*cues.get(word.casefold(), ()), cue)
    return cues


CUES = _load()
PHRASE_OPENERS = frozenset(phrase.split()[0] for phrase in CUES if " " in phrase)


def kinds_of(word: str) -> set[str]:
    return {cue.kind for cue in CUES.get(word.casefold(), ())}
