"""What the text says of one number."""

from dataclasses import dataclass
from typing import Literal

from numguard_spacy.grounding.binding.bonds import Bonds
from numguard_spacy.grounding.binding.rows import Shape
from numguard_spacy.grounding.mentions.cues import Cue
from numguard_spacy.grounding.mentions.mention import Mention

# How a number stands to its partner: "19 (79.2%)", "5.4 ± 4.1", "30/120", "113-107", "A vs B", "from A to B".
Relation = Literal["aside", "plus-minus", "out of", "dash", "range", "colon", "versus", "from"]


@dataclass(slots=True, eq=False)
class Binding:
    """A number's place and role. Once its sentence is bound it is shared, and never changed."""

    shape: Shape
    bonds: Bonds = ()
    cues: frozenset[str] = frozenset()
    others: tuple[Mention, ...] = ()  # what it is compared with
    whole: Mention | None = None  # what it is a share of, or counted per
    noun: Mention | None = None  # what it counts
    change: Literal["sure", "maybe"] | None = None  # whether it is the size of a change
    direction: Cue | None = None  # of the change that it is, or that led to it
    negative: Cue | None = None  # "a loss of"
    partner: "Binding | None" = None
    relation: Relation | None = None  # to its partner
    base: "Binding | None" = None  # the number that it is compared with
    report: Bonds = ()  # the report's period, whether or not it binds
    before: Mention | None = None  # the period that it must precede: that of "to", for "from"
    differs: frozenset[str] = frozenset()  # as a base, the kinds of facet in which it does
    is_base: bool = False  # the second term of a comparison
    is_result: bool = False  # the level that a change led to: "rose to 5"
    is_paired: bool = False  # either side of a dash
    needs_sign: bool = False  # as a change, it is a rise unless a sign or a word says otherwise
    is_plain: bool = True  # no unknown word near it might name its measure in other terms
    ends_plainly: bool = True
    is_loose: bool = False  # a looser reading, made after the binding did not work out
    has_stranger: bool = False  # its sentence opens with a proper name that no fact has

    def mentions(self, kind: str, floor: int = 0) -> list[Mention]:
        """The mentions of one kind that are bound with a strength of at least `floor`."""
        return [mention for mention, strength, _ in self.bonds if mention.kind == kind and strength >= floor]
