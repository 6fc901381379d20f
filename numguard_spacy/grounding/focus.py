"""The span that a text goes on in. After "Revenue for the year to date is 5", "Costs are 4" is so too."""

from numguard_spacy.grounding.candidates.candidate import Candidate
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
        self._turn: Sentence | None = None  # the last whose figure chose between two spans
        self._figure: tuple[Claim, Candidate] | None = None  # the last one that is no base

    def give(self, claim: Claim) -> None:
        is_about_it = [token.text for token in claim.opening[:1]] in (["That"], ["This"])
        if self._figure and (
            self._figure[0].sentence is claim.sentence or (is_about_it and not claim.previous)
        ):
            self._go_on(claim, self._figure[1])
        spans = self._last if claim.sentence.section is self._heading else []
        is_turned = self._turn is claim.sentence  # "in May alone it was 5, while costs were 4"
        if spans := spans or (not is_turned and self._opening) or []:
            claim.goes_on, claim.span_before = True, spans[0]
            claim.allowed |= {"ytd"}

    def follow(self, decision: Decision) -> None:
        claim, appraiser = decision.claim, decision.proposer.appraiser
        if claim.is_base or not decision.likely:
            return
        best = decision.likely[0]
        self._figure = claim, best
        is_longer = None if _is_forecast(best) else appraiser.is_longer(best.figure, best.series)
        if is_longer is not None:
            self._last, self._heading = [best.figure.period] * is_longer, claim.sentence.section
            self._turn = claim.sentence
            self._opening = self._last if self._opening is None else self._opening

    @staticmethod
    def _go_on(claim: Claim, before: Candidate) -> None:
        """ "We forecast sales of 9 and a loss of 2, against 3 last year"."""
        if claim.is_base:
            claim.compared_at = before.figure.period
        if _is_forecast(before) and (claim.is_earlier or not claim.is_base):
            claim.hinted |= {"forecast"}
            claim.allowed |= {"forecast"}


def _is_forecast(candidate: Candidate) -> bool:
    return "forecast" in candidate.series.roles and not candidate.figure.is_change
