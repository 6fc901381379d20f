"""Finding phrases as a reader would, in a time that does not depend on how many there are."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

_WORDS = lexicon.load("phrases")
_PLURAL_OF = dict(pair.split() for pair in lexicon.entries(_WORDS["irregular_plurals"]))
_SINGULAR_OF = {plural: singular for singular, plural in _PLURAL_OF.items()}
_NOT_PLURALS = frozenset(lexicon.entries(_WORDS["not_plurals"]))

_FOOTNOTE_MARKS = r"¹²³\u2070-\u2079"
_LETTERS = rf"(?:[^\W{_FOOTNOTE_MARKS}]++[\u0300-\u036f]*+)++"
_WORD = rf"{_LETTERS}(?:\.(?=[a-z\d]){_LETTERS})*+(?:'t\b)?"  # "Plot.run" and "can't" are one word each
# White space, a hyphen, a stray emphasis mark, a link's bracket or a quotation's margin.
_GAP = r"(?:(?<=\S)[-–]|\n[ \t]*+>|[\s*\[\x00-\x08])*+"
_TOKEN = re.compile(rf"{_GAP}({_WORD}|\S)?")
_HYPHEN = re.compile(r"-(?:\r?\n[ \t]*+)?")
_STOP = re.compile(r"[.!?]\s")
_SPLIT_WORD = re.compile(rb"-\s*+(?=[a-z])")
_ONLY_ALPHANUMERIC = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256))
_LONGEST_WORD = 40


class Match(NamedTuple):
    """One occurrence of a listed phrase. Offsets count characters of the plain text."""

    start: int
    end: int
    phrase: str


@dataclass(slots=True)
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    phrase: str | None = None
    is_glued: bool = False  # the phrase without its spaces, which counts only where they are invisible


class Phrases:
    """Matches whole words within a sentence, whatever their case, number, hyphens and line breaks."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._root = _Node()
        self._readings: dict[str, set[str]] = {}  # a word of a text: the phrases' words that it may be
        # How a match can open. Most texts hold none of these, and need no closer look.
        self._openings: set[bytes | tuple[bytes, bytes]] = set()
        self._can_screen = True
        for phrase in phrases:
            seen = Plain(phrase).text
            words = [_fold(word) for word in _TOKEN.findall(seen) if word]
            self._add(words, phrase, is_glued=False)
            if len(words) > 1 and (glued := "".join(words)).isalpha():
                self._add([glued], phrase, is_glued="-" not in seen)

    def _add(self, words: list[str], phrase: str, is_glued: bool) -> None:
        if not words:
            return
        node = self._root
        for word in words:
            if word not in node.following:
                node.following[word] = _Node()
                for form in forms(word):
                    self._readings.setdefault(form, set()).add(word)
            node = node.following[word]
        if node.phrase is None or (node.is_glued and not is_glued):
            node.phrase, node.is_glued = phrase, is_glued
        named = [word for word in words if word[0].isalnum()]
        for first in forms(named[0]) if named else [""]:
            for second in forms(named[1]) if len(named) > 1 else [""]:
                pieces = _pieces(_as_ascii(f"{first} {second}"))
                if pieces:
                    self._openings.add((pieces[0], pieces[1]) if len(pieces) > 1 else pieces[0])
                else:
                    self._can_screen = False

    def find(self, plain: Plain, layout: Layout) -> list[Match]:
        """The longest match at each word where one starts."""
        found: list[Match] = []
        if self._readings and self._may_match(plain.text):
            for _, block in groupby(layout.sentences, attrgetter("block")):
                sentences = list(block)
                start, end = sentences[0].start, sentences[-1].end
                if self._may_match(plain.text[start:end]):
                    found += self._find_in(list(_TOKEN.finditer(plain.text, start, end)), plain, layout)
        return found

    def _find_in(self, tokens: list[re.Match[str]], plain: Plain, layout: Layout) -> Iterator[Match]:
        tokens = [token for token in tokens if token[1]]
        words = [_fold(token[1]) for token in tokens]
        for first, word in enumerate(words):
            if word not in self._readings and not plain.text.startswith("-", tokens[first].end()):
                continue
            start = tokens[first].start(1)
            matches = [
                Match(start, tokens[last].end(), node.phrase)
                for last, node in self._walk(self._root, first, words, tokens)
                if node.phrase and _holds(node, start, tokens[last].end(), plain, layout)
            ]
            if matches:
                yield max(matches, key=lambda match: match.end)

    def _may_match(self, text: str) -> bool:
        if not self._can_screen:
            return True
        data = _as_ascii(_fold(text))
        pieces = _pieces(data)
        if not self._openings.isdisjoint(pieces) or not self._openings.isdisjoint(pairwise(pieces)):
            return True
        for hyphen in _SPLIT_WORD.finditer(data):
            before = _pieces(data[max(0, hyphen.start() - 2 * _LONGEST_WORD) : hyphen.start()])
            after = _pieces(data[hyphen.end() : hyphen.end() + _LONGEST_WORD])
            if before and (before[-1] + after[0]).decode() in self._readings:
                return True
        return False

    def _walk(
        self, node: _Node, at: int, words: list[str], tokens: list[re.Match[str]]
    ) -> Iterator[tuple[int, _Node]]:
        """Each node that the words from `at` on lead to, with the index of the last word taken."""
        steps = [(at, words[at])] if at < len(words) else []
        if at + 1 < len(words):
            after = tokens[at + 1]
            if _HYPHEN.fullmatch(after.string, after.start(), after.start(1)):  # "break-through"
                steps.append((at + 1, words[at] + words[at + 1]))
        for last, word in steps:
            # The word as written comes first, then the others in a fixed order.
            for reading in sorted(self._readings.get(word, ()), key=lambda other: (other != word, other)):
                if child := node.following.get(reading):
                    yield last, child
                    if child.following:
                        yield from self._walk(child, last + 1, words, tokens)


def occurrences(matches: Iterable[Match]) -> list[Match]:
    """One match for each group that overlaps, named after the one that starts first and runs longest."""
    merged: list[Match] = []
    for match in sorted(matches, key=lambda match: (match.start, -match.end)):
        if not merged or match.start >= merged[-1].end:
            merged.append(match)
        elif match.end > merged[-1].end:
            merged[-1] = merged[-1]._replace(end=match.end)
    return merged


@lru_cache(maxsize=4096)
def forms(word: str) -> frozenset[str]:
    """A word in lower case, with its singular or plural."""
    if word in _NOT_PLURALS or not word.isalpha():
        return frozenset([word])
    stems = (word[:-1], word[:-2], word[:-3] + "y", word[:-2] + "is", _SINGULAR_OF.get(word, ""))
    singulars = [stem for stem in stems if word in _plurals(stem)]
    return frozenset([word, *singulars, *_plurals(word)]) - _NOT_PLURALS


def _plurals(word: str) -> list[str]:
    if len(word) < 2:
        return []
    irregular = [_PLURAL_OF[word]] if word in _PLURAL_OF else []
    if word.endswith("sis"):
        return [word[:-2] + "es"]
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return [word + "es", *irregular]
    if word[-1] == "y" and word[-2] not in "aeiou":
        return [word[:-1] + "ies"]
    if word[-1] == "o" and len(word) > 3:
        return [word + "s", word + "es"]
    return [word + "s", *irregular]


def _holds(node: _Node, start: int, end: int, plain: Plain, layout: Layout) -> bool:
    if node.is_glued:
        left, right = plain.to_source(start, end)
        return right - left > end - start
    return layout.sentence_at(start) is layout.sentence_at(end - 1) or bool(_STOP.search(node.phrase or ""))


def _fold(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFD", text).casefold()


def _as_ascii(folded: str) -> bytes:
    return folded.encode("ascii", "replace")


def _pieces(data: bytes) -> list[bytes]:
    """The runs of ASCII letters and digits: a cruder cut than `_TOKEN`'s, and ten times as fast."""
    return data.translate(_ONLY_ALPHANUMERIC).split()
