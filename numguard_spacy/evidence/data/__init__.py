"""Facts from JSON as tools return it, and from texts that hold JSON or tables."""

from numguard_spacy.evidence.data.gathering import Gatherer, data_facts
from numguard_spacy.evidence.data.scope import Scope

__all__ = ["Gatherer", "Scope", "data_facts"]
