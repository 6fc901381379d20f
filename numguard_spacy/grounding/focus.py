"""The span that a text goes on in. After "Revenue for the year to date is 5", "Costs are 4" is so too."""

from numguard_spacy.grounding.deciding import Decision
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.layout import Sentence


class Focus:
    """It holds under one heading. That of the text's first figure holds throughout."""

    def __init__(self) -> None:
        self._opening: list[Period | None] | None = None  # each is empty for the report's own period
        self._last: list[Period | None] = []
        self._heading: Sentence | None = None

    def give(self, claim: Claim) -> None:
        spans = self._last if claim.sentence.parent is self._heading else []
        if spans := spans or self._opening or []:
            claim.goes_on, claim.span_before = True, spans[0]
            claim.allowed |= {"ytd"}

    def follow(self, decision: Decision) -> None:
        claim, appraiser = decision.claim, decision.proposer.appraiser
        if claim.is_base or not decision.support or claim.roles & {"forecast"}:
            return
        best = decision.support[0]
        if (is_longer := appraiser.is_longer(best.figure, best.series)) is not None:
            self._last, self._heading = [best.figure.period] * is_longer, claim.sentence.parent
            self._opening = self._last if self._opening is None else self._opening
