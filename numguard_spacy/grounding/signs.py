"""Whether a claim's sign, or its "rose" or "below", agrees with a figure."""

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.measures import counts_down, is_outgoing, polarity
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem_set

_UNSIGNED = stem_set(lexicon.load("words")["unsigned"])


def direction_of(word: Token | None, series: Series) -> int:
    """1 if a word says that a series rose, -1 if it fell, and 0 if it does not say."""
    cues = word.cues if word else frozenset()
    if not cues.isdisjoint(("up", "down", "over", "under")):
        return -1 if cues.isdisjoint(("up", "over")) else 1
    return polarity(series) * (("better" in cues) - ("worse" in cues))


def has_right_sign(claim: Claim, candidate: Candidate) -> bool:
    """For a figure whose size the claim states."""
    figure, series, quantity = candidate.figure, candidate.series, claim.quantity
    sign, written = (figure.value > 0) - (figure.value < 0), (quantity.value > 0) - (quantity.value < 0)
    if not sign or not written or claim.kind == "multiple":
        return True
    is_change = figure.is_change or "change" in series.roles or claim.motion == "change"
    if not is_change:
        if quantity.signed:
            return sign == written or (written < 0 and (is_outgoing(series) or counts_down(series)))
        is_negative = not claim.all_cues.isdisjoint(("negative", "down", "worse"))
        return sign > 0 or is_negative or is_outgoing(series) or quantity.link == "dash"
    is_either = _has_either_sign(candidate)
    if quantity.signed:  # a variance may be shown as favourable or unfavourable
        is_judged = polarity(series) < 0 and any("budget" in entry.series.roles for entry in figure.entries)
        return sign == written or is_either or (is_judged and claim.sentence.table is not None)
    if said := direction_of(claim.direction, series):
        return sign == said or is_either or (said < 0 and not figure.working and counts_down(series))
    if claim.direction and (
        not claim.direction.cues.isdisjoint(("better", "worse")) or claim.direction.stem in _UNSIGNED
    ):
        return True
    is_plain = claim.sentence.table is not None or (claim.direction and claim.direction.stem == "chang")
    return sign > 0 or is_either or not is_plain


def _has_either_sign(candidate: Candidate) -> bool:
    """An outgoing that is stored below zero grows as it falls. Two subjects in no order differ either way."""
    figure = candidate.figure
    values = [entry.value for entry in figure.entries]
    if (
        figure.working
        and len(values) == 2
        and all(isinstance(v, int | type(figure.value)) and v < 0 for v in values)
    ):
        return True
    return figure.is_unordered
