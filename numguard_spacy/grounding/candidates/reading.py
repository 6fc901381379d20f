"""One way to work out a claim."""

from typing import Literal, NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.formulas import Across, Formula
from numguard_spacy.grounding.candidates.row_formulas import Distinct
from numguard_spacy.grounding.tokens import Token

Doubt = Literal["named", "implied", "guessed"]


class Reading(NamedTuple):
    formula: Formula
    series: Series  # whose names the words are compared with
    doubt: Doubt = "named"
    others: tuple[Series, ...] = ()  # more series that explain words
    waived: frozenset[Name] = frozenset()  # names that it runs over, so that the text need not say them
    is_rival: bool = True  # whether the words ask for it, and do not merely allow it
    words: tuple[Token, ...] = ()  # that name the formula itself: "conversion rate"
    is_timeless: bool = False  # it has its own periods, whichever the claim is about

    @property
    def counts_rows(self) -> bool:
        formula = self.formula
        return isinstance(formula, Distinct) or (isinstance(formula, Across) and formula.how == "count")

    def then(self, formula: Formula, doubt: Doubt, *others: Series, is_rival: bool = True) -> "Reading":
        worse = max(self.doubt, doubt, key=("named", "implied", "guessed").index)
        return self._replace(
            formula=formula, doubt=worse, others=(*self.others, *others), is_rival=self.is_rival and is_rival
        )
