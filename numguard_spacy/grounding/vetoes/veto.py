"""What rules a figure out, and the lists that the rules share."""

from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.names import PEOPLE
from numguard_spacy.grounding.syntax.nouns import PERSONS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem_set

LISTS = lexicon.load("vetoes")
HUMANS = (PEOPLE | PERSONS) - stem_set("number total population")
UNSPECIFIC = frozenset({"range", "max", "min", "superlative", "some", "per", "sweeping", "rest", "pronoun"})


class Veto(NamedTuple):
    rule: str
    start: int | None = None  # of the word at fault
    end: int | None = None

    @property
    def reason(self) -> str | None:
        """How a finding ends, unless it is enough to quote the word."""
        return str(LISTS["reasons"][self.rule]) or None


def by_word(rule: str, word: Token) -> Veto:
    return Veto(rule, word.start, word.end)
