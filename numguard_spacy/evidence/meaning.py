"""What a row or a column says of its figures."""

from dataclasses import dataclass, field

from numguard_spacy.evidence.fractions import Form
from numguard_spacy.evidence.steps import Heading

SECTION_KEYS = ("section", "subsection", *(f"section {level}" for level in range(3, 12)))


@dataclass(slots=True)
class Meaning:
    """A label, facets, and the headings that give roles."""

    label: str | None = None
    about: dict[str, str] = field(default_factory=dict)
    roles: tuple[Heading, ...] = ()  # the nearest first
    outer: tuple[Heading, ...] = ()  # those of a row's sections
    fields: dict[str, str] | None = None  # the rest of a fact's, in a long table
    is_indented: bool = False
    sizes: dict[int, int] | None = None  # of the groups in each column, where a row above states them anew
    percent_form: Form = "percent"  # of a row that is headed "%"
    is_exempt: bool = False  # from the scale of the titles
    word: str = ""  # to name a fact that has no label
