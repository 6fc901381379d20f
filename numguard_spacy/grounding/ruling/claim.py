"""A number while it is being ruled on."""

from dataclasses import dataclass

from numguard_spacy.facts import Fact
from numguard_spacy.facts.entries import Entry
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.deriving.figures import Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.layout import Sentence


@dataclass(slots=True, eq=False)
class Claim:
    quantity: Quantity
    sentence: Sentence
    binding: Binding
    interval: Interval
    entries: tuple[Entry, ...] = ()  # the facts that support it, by name
    meant: tuple[Entry, ...] = ()  # with none: those that the text or its partner points to
    total: Figure | None = None  # the sum that it has been found to state
    compared: "Claim | None" = None  # a level's base, or a base's level
    is_confirmed: bool = False  # its facts go with its partner's
    is_among_signs: bool = False  # a number of its sentence or row has a sign

    @property
    def facts(self) -> tuple[Fact, ...]:
        if len(self.entries) == 1:
            return (self.entries[0].fact,)
        return tuple({entry.fact.name: entry.fact for entry in self.entries}.values())


def names_measure(binding: Binding, entries: tuple[Entry, ...], floor: int = 0) -> bool:
    """Whether the text names the measure of one of some facts, or they have none that it could name."""
    return any(not entry.label.words or entry.label.is_sole for entry in entries) or any(
        not mention.entries.isdisjoint(entries) for mention in binding.mentions("label", floor)
    )
