"""The series that fit a claim's words best, found from the words and not by a scan."""

from itertools import islice

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.scoring import Scorer

_BEAM = 8  # sets of series, each with the same words in common, that are kept at each step
_MOST_WORDS = 16
_FROM_EACH = 6  # series of one set, the plainest first
_MOST_SCORED = 24
_REACH = 1.0  # how far behind the best a series may be, and still be a candidate


def best_series(index: FactIndex, finder: Finder, scorer: Scorer, within: int) -> list[tuple[float, Series]]:
    """Those of the series `within` that score best, with their scores, the best first."""
    claim = scorer.claim
    wishes = [(word.weight, finder.series_with[word.token.terms]) for word in scorer.words[:_MOST_WORDS]]
    wishes += [
        (WEIGHTS["role"][role][0], index.series_as[role]) for role in sorted(claim.roles & index.roles)
    ]
    wishes += [
        (WEIGHTS["feature"]["cited table"], index.series_in[token.text])
        for token in (claim.citations or claim.cited_before)[:3]
    ]
    for role in sorted(index.roles - claim.allowed):
        within &= ~index.series_as[role] if WEIGHTS["role"][role][2] <= -_REACH else -1
    beam = [(0.0, within)] if within else []
    for weight, mask in wishes:
        split = []
        for gain, members in beam:
            if having := members & mask:
                split.append((gain + weight, having))
            if having != members:
                split.append((gain, members ^ having))
        if len(split) > _BEAM:
            split.sort(key=_gain, reverse=True)
            del split[_BEAM:]
        beam = split
    found: list[tuple[float, Series]] = []
    best = float("-inf")
    for gain, members in sorted(beam, key=_gain, reverse=True):
        if gain < best - _REACH or len(found) >= _MOST_SCORED:  # a series scores no more than its words
            break
        for series in islice(index.among(members), _FROM_EACH):
            score = sum([evidence.weight for evidence in scorer.evidence(series)])
            found.append((score, series))
            best = max(best, score)
    return sorted((each for each in found if each[0] >= best - _REACH), key=_gain, reverse=True)


def _gain(pair: tuple[float, object]) -> float:
    return pair[0]
