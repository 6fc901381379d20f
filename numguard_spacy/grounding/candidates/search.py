"""The series that fit a claim's words best, found from the words and not by a scan."""

from itertools import islice
from math import inf
from operator import attrgetter, itemgetter

from numguard_spacy.facts.index import FactIndex, ids_in
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.source import Source
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import CONTEXT

_BEAM = 8  # sets of series, each with the same words in common, that are kept at each step
_MOST_WORDS = 16
_FROM_EACH = 6  # series of one set, the plainest first
_MOST_SCORED = 24
_REACH = 1.0  # how far behind the best a series may be, and still be a candidate
_NAMED = 0.3
_MOST_NAMED = 3
_ROUNDING = 1e-9
_gain, _weight = itemgetter(0), attrgetter("weight")


class Search:
    """The series of a mask that fit one claim's words best. Each mask is searched once."""

    def __init__(self, source: Source, scorer: Scorer) -> None:
        self._source, self._scorer = source, scorer
        self._best: dict[int, list[tuple[float, Series]]] = {}

    def __call__(self, within: int) -> list[tuple[float, Series]]:
        if (best := self._best.get(within)) is None:
            source = self._source
            best = best_series(
                source.index, source.finder, self._scorer, within & ~source.lengths, source.only_to_date
            )
            self._best[within] = best
        return best


def best_series(
    index: FactIndex, finder: Finder, scorer: Scorer, within: int, only_to_date: int = 0
) -> list[tuple[float, Series]]:
    """Those of the series `within` that score best, with their scores, the best first."""
    claim = scorer.claim
    wishes = [(word.weight, finder.series_with[word.token.terms]) for word in scorer.words[:_MOST_WORDS]]
    # The words of a title are those of all its rows, and so would hide the row that has them as its name.
    named = (m for _, at, m in claim.attached if m.is_whole and m.meaning.names and at not in CONTEXT)
    wishes += [(_NAMED, mention.meaning.series) for mention in islice(named, _MOST_NAMED)]
    for role in sorted(index.roles):
        named, _, unsaid = WEIGHTS["role"][role]
        if role in claim.roles:
            wishes.append((named, index.series_as[role]))
        if role not in claim.allowed and unsaid <= -_REACH:
            within &= ~index.series_as[role] | (only_to_date if role == "ytd" else 0)
    for token in (claim.citations or claim.cited_before)[:3]:
        wishes.append((WEIGHTS["feature"]["cited table"], index.series_in[token.text]))
    beam = [(0.0, within)] if within else []
    for weight, mask in sorted(wishes, key=_gain, reverse=True):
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
    least, tried = -inf, 0  # the score that a candidate needs
    for gain, members in sorted(beam, key=_gain, reverse=True):
        if gain < least or tried >= _MOST_SCORED:  # a series scores no more than its words
            break
        for number in ids_in(members, _FROM_EACH):
            series, tried = index.series[number], tried + 1
            if not found or scorer.ceiling(series) > least - _ROUNDING:
                score = sum(map(_weight, scorer.evidence(series)))
                found.append((score, series))
                least = max(least, score - _REACH)
    found.sort(key=_gain, reverse=True)
    while found and found[-1][0] < least:
        found.pop()
    return found
