"""What one word of a draft means to one index."""

from dataclasses import dataclass

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import CUES, KEY, PHRASE_OPENERS, WORD, Cue, kinds_of
from numguard_spacy.text.words import TOKEN, stem, stems

_SYNONYMS = {word: group for group in map(stems, lexicon.load("words")["synonyms"]) for word in group}
_ENDS_A_NAME = frozenset({"and", "comma", "clause", "versus", "equals"})
_INSIDE_A_NAME = frozenset({"span", "light", "per", "each", "share", "mean", "total"})


@dataclass(slots=True, eq=False)
class Token:
    lower: str
    stems: tuple[str, ...]  # several for initials; none for punctuation and function words
    cues: tuple[Cue, ...]
    is_known: bool  # a word of some name
    is_capitalised: bool  # and unknown
    ends_name: bool
    opens_phrase: bool


class Tokenizer:
    """Cuts text into the tokens of one index."""

    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._acronyms = sorted(index.labels.acronyms | index.subjects.acronyms)
        self.token = memo(self._read)

    def __call__(self, text: str) -> list[Token]:
        spellings = TOKEN.findall(text)
        if text.startswith("A "):  # the article, where "Line A" has a name
            spellings[0] = "a"
        if self._acronyms:
            self._abbreviate(spellings)
        return list(map(self.token, spellings))

    def _read(self, spelling: str) -> Token:
        index, word, lower = self._index, stem(spelling), spelling.casefold()
        meaning: tuple[str, ...] = (word,) if word else ()
        if word and not (index.knows(word) or word in index.key_words):
            capitals = "".join(filter(str.isupper, spelling))  # of "NPLs", and of "RevPAR"
            initials = capitals if len(capitals) > 1 else spelling
            spelled_out = index.labels.initials.get(initials) or index.subjects.initials.get(initials)
            meaning = spelled_out or (next(filter(index.knows, _SYNONYMS.get(word, ())), word),)
        is_known = bool(meaning) and index.knows(meaning[0])
        cues = CUES.get(lower, ()) + (
            (KEY,)
            if word in index.key_words or (lower.endswith("nal") and stem(lower[:-2]) in index.key_words)
            else ()
        )
        if is_known and spelling.isupper():  # "US", "ON"
            cues = ()
        is_unknown = bool(meaning) and not cues and not is_known
        return Token(
            lower,
            meaning,
            (WORD,) if is_unknown else cues,
            is_known,
            is_capitalised=is_unknown and spelling[0].isupper() and spelling[-1].islower(),
            ends_name=any(cue.kind in _ENDS_A_NAME for cue in cues),
            opens_phrase=lower in PHRASE_OPENERS,
        )

    def _abbreviate(self, spellings: list[str]) -> None:
        """Write "annual recurring revenue" as "ARR" where the facts have only that."""
        letters = "".join([spelling[0].upper()[0] for spelling in spellings])
        for acronym in filter(letters.__contains__, self._acronyms):
            place = slice(start := letters.find(acronym), start + len(acronym))
            words = spellings[place]
            content = [word for word in words if stem(word)]
            if (
                len(content) > 1
                and (content[0], content[-1]) == (words[0], words[-1])
                and all(word.isalpha() and word[1:].islower() for word in words)
                and all(kinds_of(word) <= _INSIDE_A_NAME for word in content)
                and not all(self._index.knows(stem(word)) for word in content)
            ):
                spellings[place] = [acronym, *["the"] * (len(acronym) - 1)]
