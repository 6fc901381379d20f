"""A sentence as tokens: words with their cues, numbers and times."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity, Stretch
from numguard_spacy.text.words import TOKEN, stem, stem_set

Mark = Quantity | When | Stretch  # a stretch is digits that name nothing

NOTHING: frozenset[str] = frozenset()
MOVES = frozenset({"up", "down", "better", "worse", "moved"})
BREAKS = frozenset({"comma", "and", "clause", "cause"})

_CUES: dict[tuple[str, ...], frozenset[str]] = {
    (",",): frozenset({"comma"}),
    **dict.fromkeys([("(",), ("[",)], frozenset({"open"})),
    **dict.fromkeys([(")",), ("]",)], frozenset({"close"})),
}
for _kind, _phrases in lexicon.load("cues").items():
    for _phrase in lexicon.entries(_phrases):
        _words = tuple(_phrase.split())
        _CUES[_words] = _CUES.get(_words, NOTHING) | {_kind}
_FOLLOWERS: dict[str, frozenset[str]] = {}  # the second words of the cues that a word opens
for _words in _CUES:
    _FOLLOWERS[_words[0]] = _FOLLOWERS.get(_words[0], NOTHING).union(_words[1:2])
_PLAIN = frozenset().union(
    *(stem_set(lexicon.load("plain")[name]) for name in ("verbs", "modifiers", "nouns"))
)
PAST_FORMS = frozenset(lexicon.entries(lexicon.load("plain")["past_forms"]))
_DISGUISED = frozenset(lexicon.entries(lexicon.load("plain")["nouns_in_disguise"]))
_NO_NOUN = ("ed", "ly", "ing", "est")
_OF_NOUNS = frozenset({"negative", "margin"})  # "losses" and "margin" are cues, and measures too
_IDIOM = frozenset({"idiom"})
_BEYOND, _PAST = frozenset({"beyond"}), ("above ", "below ")  # "fell below 5" is no fall of 5
_BOUNDS = {"<": "under", "≤": "under", ">": "over", "≥": "over"}


@dataclass(slots=True, eq=False)
class Token:
    """A word or a mark, or else a whole number or time. Offsets count characters of the plain text."""

    start: int
    end: int
    text: str = ""
    stem: str = ""
    cues: frozenset[str] = NOTHING
    is_noun: bool = False  # it may name a measure or a subject
    quantity: Quantity | None = None
    when: When | None = None
    terms: frozenset[str] = NOTHING  # those of the evidence that it stands for
    in_name: bool = False  # it is part of a firm mention
    names_subject: bool = False  # and that is of a subject
    is_time: bool = False  # a word of a time that a facet has as words
    strength: float = 1.0  # how far it counts as saying its terms
    turn: int = 0  # how many results of its sentence start before it
    position: float = 0  # how far into its sentence, counting the breaks on the way
    bracket: int = 0  # which bracket with numbers it stands in
    base: int = 0  # which stretch it stands in, of those that say what a figure is compared with

    @property
    def is_loose(self) -> bool:
        """Whether it only describes what its terms name, as "sick" does nausea."""
        return self.strength < 1


def tokenize(text: str, start: int, end: int, marks: Iterable[Mark]) -> list[Token]:
    """The tokens of a stretch, whose numbers and times are `marks`."""
    tokens: list[Token] = []
    for mark in marks:
        if isinstance(mark, Quantity):
            tokens += _words_in(text, start, mark.start - mark.lead)
            start = mark.end + mark.tail
            unit = text[mark.end : start].strip(" -")  # "36 minutes" may name a fact whose label is "minutes"
            cues = _BEYOND if mark.lead and text.endswith(_PAST, 0, mark.start) else NOTHING
            tokens.append(
                Token(mark.start, mark.end, "", stem(unit) if unit.isalpha() else "", cues, quantity=mark)
            )
        else:
            tokens += _words_in(text, start, mark.start)
            written = text[mark.start : mark.end]
            if isinstance(mark, When):
                tokens.append(Token(mark.start, mark.end, written, when=mark))
            elif mark.name == "reference" and written.lower().startswith(("table", "exhibit", "listing")):
                tokens.append(Token(mark.start, mark.end, written, cues=frozenset({"citation"})))
            start = mark.end
    return tokens + _words_in(text, start, end)


def _words_in(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    openers: list[int] = []
    awaited = NOTHING
    for match in TOKEN.finditer(text, start, end):
        word = match[0]
        lowered, term, cues, is_noun, followers = _word(word)
        if lowered in awaited:
            openers.append(len(tokens) - 1)
        tokens.append(Token(match.start(), match.end(), word, term, cues, is_noun))
        awaited = followers
    taken = 0
    for at in openers:
        if at >= taken and (phrase := _longest(tuple([t.text.lower() for t in tokens[at : at + 3]]))):
            taken = at + len(phrase)
            for token in tokens[at:taken]:
                token.cues, token.is_noun = _IDIOM | (token.cues & {"of"}), False
            tokens[at].cues = _CUES[phrase]
    return tokens


def _longest(words: tuple[str, ...]) -> tuple[str, ...] | None:
    return words if words in _CUES else words[:2] if words[:2] in _CUES else None


@lru_cache(maxsize=65536)
def _word(word: str) -> tuple[str, str, frozenset[str], bool, frozenset[str]]:
    lowered, term = word.lower(), stem(_BOUNDS.get(word, word))
    cues = NOTHING if word in ("OR", "IN", "AS", "IT", "V") else _CUES.get((lowered,), NOTHING)
    is_noun = len(term) > 1 and word[0].isalpha() and cues <= _OF_NOUNS and term not in _PLAIN
    is_noun = is_noun and not (
        (lowered.endswith(_NO_NOUN) and lowered not in _DISGUISED) or lowered in PAST_FORMS
    )
    return lowered, term, cues, is_noun, _FOLLOWERS.get(lowered, NOTHING)
