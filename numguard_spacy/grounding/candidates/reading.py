"""One way to work out a claim."""

from typing import Literal, NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.formulas import Across
from numguard_spacy.grounding.candidates.row_formulas import Distinct
from numguard_spacy.grounding.figures import Figure, Formula
from numguard_spacy.grounding.tokens import Token

Doubt = Literal["named", "implied", "guessed"]
_DOUBTS = {"named": 0, "implied": 1, "guessed": 2}


class Reading(NamedTuple):
    formula: Formula
    series: Series  # whose names the words are compared with
    doubt: Doubt = "named"
    others: tuple[Series, ...] = ()  # more series that explain words
    waived: frozenset[Name] = frozenset()  # names that it runs over, so that the text need not say them
    is_rival: bool = True  # whether the words ask for it, and do not merely allow it
    words: tuple[Token, ...] = ()  # that name the formula itself: "conversion rate"
    is_timeless: bool = False  # it has its own periods, whichever the claim is about
    steps: tuple[str, ...] = ()  # its operations, as lexicon/weights.toml names them

    @property
    def counts_rows(self) -> bool:
        formula = self.formula
        return isinstance(formula, Distinct) or (isinstance(formula, Across) and formula.how == "count")

    def then(
        self,
        formula: Formula,
        step: str,
        doubt: Doubt = "named",
        *others: Series,
        is_rival: bool = True,
        words: tuple[Token, ...] = (),
    ) -> "Reading":
        """This reading, taken one operation further."""
        return Reading(
            formula,
            self.series,
            doubt if _DOUBTS[doubt] > _DOUBTS[self.doubt] else self.doubt,
            self.others + others,
            self.waived,
            self.is_rival and is_rival,
            self.words + words,
            self.is_timeless,
            (*self.steps, step),
        )

    def noting(self, step: str) -> "Reading":
        """The same formula, with one more reason for doubt or trust."""
        return self.then(self.formula, step, is_rival=False)


class Result(NamedTuple):
    """A reading's figure for one period."""

    figure: Figure
    reading: Reading
    is_all_time: bool = False  # its period is not one that the claim names, and need not be
