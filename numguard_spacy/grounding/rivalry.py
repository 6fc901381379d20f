"""How far a candidate whose value agrees may trail a rival. A writer's slip takes a figure from close by."""

from collections.abc import Iterator

from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.scoring import Scorer

_LEEWAY = WEIGHTS["leeway"]
_IN_ITS_SENTENCE, _SAID, _IN_PART = 0.95, 0.8, 0.6  # of a name
_CLEARLY = 0.2
_CITED = ("cited table", "table cited before")
_MOST_WORDS = 6
_OTHER_SIZE = 10  # times


def outdoes(rival: Candidate, candidate: Candidate, scorer: Scorer) -> bool:
    lead = rival.rank - candidate.rank
    if lead <= _LEEWAY["any rival"] + _LEEWAY["named in its place"] or not rival.competes_with(candidate):
        return False
    return lead > _LEEWAY["at most"] or lead > sum(
        _LEEWAY[name] * size for name, size in _grounds(rival, candidate, scorer)
    )


def _is_its_total(rival: Candidate, candidate: Candidate) -> bool:
    """A figure with no subject is the whole's."""
    is_unsaid = any(each.feature == "subject unsaid" for each in candidate.evidence)
    return is_unsaid and not candidate.figure.working and not rival.figure.is_change


def _grounds(rival: Candidate, candidate: Candidate, scorer: Scorer) -> Iterator[tuple[str, float]]:
    """The reasons to think that the rival's lead is chance, each with its size."""
    one, two = candidate.series, rival.series
    own, theirs = scorer.coverages(one, two), scorer.coverages(two, one)
    beyond = candidate.words_beyond(rival)
    yield "any rival", 1
    yield "own words", beyond
    enough = max(_SAID, min(own) + _CLEARLY) if any(own) else _IN_PART
    if any(each.feature == "subject perhaps in other words" for each in candidate.evidence):
        enough = max(enough, _IN_ITS_SENTENCE)
    if own and theirs and min(theirs) >= enough and beyond < _CLEARLY:
        yield "named in its place", 1
        if min(own) < _CLEARLY and not rival.figure.working:  # and a name of its own goes unsaid
            return
    yield (
        "a formula",
        rival.figure.working is not None and one is not two and not _is_its_total(rival, candidate),
    )
    yield "other table", one.table != two.table and not any(each.feature in _CITED for each in rival.evidence)
    yield "same series", one is two and not rival.figure.working
    yield "several steps away", max(len(own), len(theirs)) > 1
    yield "its names unsaid", -sum(each.weight for each in rival.evidence if each.name)
    yield "named in part", min(theirs, default=1) < _IN_PART
    yield "shared words", min(candidate.words, _MOST_WORDS)
    yield "the whole", rival.figure.value == 100
    if own and theirs:
        small, large = sorted((abs(candidate.figure.value), abs(rival.figure.value)))
        yield "other size", not rival.figure.unit and 0 < small * _OTHER_SIZE < large
