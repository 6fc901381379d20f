"""How sure it is that the figure which a claim's words select belongs in its place."""

from math import inf

from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.deciding import Decision
from numguard_spacy.grounding.odds.rivalry import size_doubt
from numguard_spacy.grounding.odds.weighing import odds_of

# Log-odds. A figure that is put into a draft does more harm than a finding that is too firm.
TO_CONTRADICT, TO_SUGGEST = 1.2, 2.2
# What is taken off them
_PER_RIVAL_ODDS = 0.2  # that a figure with the claim's value has, above `_HOPELESS`
_FORMULA = 0.5  # if no fact has the value, since the writer may have worked out something else
MISREAD = 3.0  # if no other number of its paragraph has support, which points at the checker
_HOPELESS = -6.0
_OUTDONE = 0.6
_TERSE = 60  # characters; so short a sentence has no room for words that were not understood
_REPEATS = ("stated beside it", "stated in its result", "stated in its list")


def certainty(decision: Decision, selected: Candidate) -> float:
    claim, figure = decision.claim, selected.figure
    if claim.quantity.implied or (claim.sentence.end - claim.sentence.start < _TERSE and not claim.previous):
        return inf
    if any(map(decision.weighing.company(selected).get, _REPEATS)):
        return -inf  # the sentence has that figure already, so this number is another
    is_ranked = not claim.cues.isdisjoint(("max", "min")) and not selected.series.roles & {"max", "min"}
    is_of_another_time = any(each.series is selected.series for each in decision.agreeing)
    odds = odds_of("select", decision.comparisons_to_select(selected, claim.quantity.value))
    odds -= size_doubt(figure.value, claim.quantity.value)
    odds -= _PER_RIVAL_ODDS * (max([_HOPELESS, *decision.odds.values()]) - _HOPELESS)
    odds -= _FORMULA * bool(figure.working and not decision.agreeing)
    best = decision.candidates[0]  # which may be a formula that the words only allow
    is_outdone = best.score > selected.score + _OUTDONE and best.figure.value != figure.value
    # The figure for "a May peak" is no peak, if the one written is June's.
    return min(odds, TO_CONTRADICT) if is_outdone or (is_ranked and is_of_another_time) else odds
