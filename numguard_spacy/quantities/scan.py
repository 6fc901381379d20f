"""One pass over one text: where to look, the words around a place, and what has been found."""

import re
from collections.abc import Set

from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Label, Quantity, Reading, Stretch
from numguard_spacy.quantities.unit_table import TOKEN, UnitTable
from numguard_spacy.quantities.vocabulary import SCALE_WORDS, word_sets
from numguard_spacy.text.layout import Layout, Sentence

GRAMMAR = word_sets("grammar")
FUNCTION_WORDS = GRAMMAR["function_words"]
# A wrapped line leaves up to three spaces between words; more than that lays out columns.
FOLLOWING = re.compile(rf"(-| {{0,3}})({TOKEN})?")

_IRREGULAR_PLURALS = GRAMMAR["irregular_plurals"]
_WORDS_ONLY = bytes(ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 32 for c in range(256))
_WRAP = re.compile(r"\n[^\n|#]")
_LONGEST_WORD = 24
_OWNER = re.compile(r" (?:[A-Z]\w{0,20} ){0,2}\w{1,20}'s?(?!\w)")


class Scan:
    """A text in three spellings of equal length: as written, in lower case, and as bare words."""

    __slots__ = (
        "found",
        "layout",
        "listed",
        "listed_inline",
        "low",
        "numbering",
        "quantities",
        "sections",
        "text",
        "units",
        "words",
    )

    def __init__(self, layout: Layout, text: str, units: UnitTable) -> None:
        self.layout, self.units = layout, units
        self.text = text = _unwrapped(text, layout) if "\n" in text else text
        self.low = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
        self.words = text.encode("ascii", "replace").translate(_WORDS_ONLY).decode()
        self.found = Reading()
        self.quantities = self.found.quantities
        self.listed: set[int] = set()  # the list and section numbers so far
        self.listed_inline = -1  # the latest of "(1) … (2) …"
        self.sections: dict[int, set[str]] | None = None  # the headings' numbers, by chapter, once needed
        self.numbering: dict[str, bool] = {}  # whether it numbers its months, or its weeks, once needed

    def places(self, wanted: Set[str]) -> list[tuple[int, str]]:
        """Where each of some words starts, in reading order."""
        padded, text = f" {self.words} ", self.text
        found = []
        for word in wanted & set(padded.split()):
            spaced, at = f" {word} ", -1
            while (at := padded.find(spaced, at + 1)) >= 0:
                end = at + len(word)
                if not (text[at - 1 : at].isalpha() or text[end : end + 1].isalpha()):
                    found.append((at, word))
        return sorted(found)

    def before(self, at: int) -> tuple[str, int]:
        """The word that ends at a place, or a space or hyphen before it, and its start; or else ""."""
        text, end = self.text, at
        if at and text[at - 1] in " -":
            end -= 1
            while text[end - 1 : end + 1] == "  " and at - end < 3:
                end -= 1
        words = self.words
        if not end or words[end - 1] == " ":
            return "", at
        reach = end - _LONGEST_WORD if end > _LONGEST_WORD else 0
        start = words.rfind(" ", reach, end) + 1 or reach
        return words[start:end], start

    def compares(self, at: int) -> bool:
        """Whether what follows a place is something to be a multiple of: "as many", "June's"."""
        return self.after(at)[0] in GRAMMAR["comparisons"] or _OWNER.match(self.text, at) is not None

    def after(self, at: int) -> tuple[str, int]:
        """The next word or sign in lower case, and its end; or else ""."""
        following = FOLLOWING.match(self.low, at)
        assert following
        return (following[2], following.end()) if following[2] else ("", at)

    def is_measured(self, end: int) -> bool:
        """Whether digits that end here have a unit or scale that no year or day could stand before."""
        word, word_end = self.after(end)
        if word in SCALE_WORDS:
            return True
        found = self.units.at(self.text, word_end - len(word)) if word in self.units.openers else None
        if not found or (len(word) == 1 and word != "%" and self.text[end] == " "):
            return False
        return self.text[end] != " " or found[0].kind != "money" or word.endswith("s")

    def cell_at(self, start: int, end: int) -> Sentence | None:
        """The table cell that holds this stretch and nothing else."""
        cell = self.layout.sentence_at(start) if self.layout.tables else None
        return cell if cell and cell.table and (cell.start, cell.end) == (start, end) else None

    def last_ending(self, at: int, reach: int = 0) -> Quantity | None:
        """The latest quantity, if it ends, with its unit, within `reach` characters of a place."""
        last = self.quantities[-1] if self.quantities else None
        return last if last and at - reach <= last.end + last.tail else None

    def taken_up_to(self) -> int:
        """Where the latest thing that has been read ends."""
        found = self.found
        end = found.quantities[-1].end + found.quantities[-1].tail if found.quantities else 0
        for others in (found.times, found.non_claims, found.malformed):
            if others and others[-1].end > end:
                end = others[-1].end
        return end

    def add_time(self, when: When) -> int:
        """Record a time in place of whatever was read inside it. Like the next three, return its end."""
        for earlier in (self.quantities, self.found.times, self.found.non_claims):
            while earlier and earlier[-1].end > when.start:
                when.start = min(when.start, earlier.pop().start)
        while self.found.labels and self.found.labels[-1].end > when.start:
            self.found.labels.pop()
        self.found.times.append(when)
        return when.end

    def add_non_claim(self, start: int, end: int, name: str) -> int:
        self.found.non_claims.append(Stretch(max(start, self.taken_up_to()), end, name))
        return end

    def add_label(self, figure: Quantity, word: str, name: str) -> int:
        """Record a figure as a non-claim that evidence may yet speak to."""
        self.found.labels.append(Label(figure.start, figure.end, word, figure.value))
        return self.add_non_claim(figure.start, figure.end + figure.tail, name)

    def add_malformed(self, start: int, end: int, fault: str) -> int:
        self.found.malformed.append(Stretch(start, end, fault))
        return end


def is_plural(word: str) -> bool:
    """Whether a lower-case word looks like a plural noun."""
    if word[-1:] == "s":
        return len(word) > 2 and word[-2] not in "sui" and word not in FUNCTION_WORDS
    return word in _IRREGULAR_PLURALS


def _unwrapped(text: str, layout: Layout) -> str:
    """The text with spaces for the line breaks inside its sentences."""
    pieces, done = [], 0
    for wrap in _WRAP.finditer(text):
        at = wrap.start()
        if at > done and text[at - 1] != "\n" and layout.sentences:
            sentence = layout.sentence_at(at)
            if sentence.start < at < sentence.end:
                line = text[done:at]
                pieces.append(line[:-1] + "  " if line[-1] == "\r" else line + " ")
                done = at + 1
    return "".join([*pieces, text[done:]]) if pieces else text
