"""Facts, sets of facts, and their files."""

from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.factset import FactSet

__all__ = ["Fact", "FactSet"]
