"""What a row or a column says of its figures."""

from collections.abc import Iterable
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

    @property
    def scenario(self) -> str:
        return scenario_of(self.roles)

    @property
    def part(self) -> str:
        """The part of a year that it names."""
        return next((each.time.part for each in self.roles if each.time.part), "")

    @property
    def is_full_year(self) -> bool:
        return any(each.is_full_year for each in self.roles)

    def has(self, scenario: str) -> bool:
        return any(each.scenario == scenario for each in self.roles)


def scenario_of(headings: Iterable[Heading]) -> str:
    """The nearest one. "Actual" under "Prior month" is the prior month's."""
    return min((each.scenario for each in headings if each.scenario), key="actual".__eq__, default="")
