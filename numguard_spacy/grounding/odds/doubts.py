"""Whether a claim is about a candidate at all, or about something that the evidence lacks."""

from functools import cached_property
from itertools import islice
from math import log2, log10

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import PEOPLE, Name, term_weight
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.distinct import is_said_as_another, kinds_of
from numguard_spacy.grounding.odds import Features
from numguard_spacy.grounding.odds.company import Company
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import CONTEXT
from numguard_spacy.grounding.syntax.nouns import PERSONS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem

# Beyond these, more says no more.
MOST_BITS = 12
_MOST_MERIT = 3.2
_MOST_SERIES = 2000
_MOST_SUBJECTS = 16
_MOST_DOUBT = -1.5
_ENOUGH = 0.7  # of a name, which shows that the sentence means it
_OTHER_MEASURES = ("other measure", "other counted")
_FULLY = -2.5
_SLIGHT = -0.1
_SHORT = 80  # characters
_LONGEST_PATH = 5  # facets
_BEYOND_EXCUSE = 1.6  # times the weight, which a precise value and a named subject cannot outweigh
_FEW = 3  # subjects
_LONG = 3  # terms


class Doubts:
    def __init__(self, scorer: Scorer, index: FactIndex, company: Company, bits: float) -> None:
        self._scorer, self._index, self._company, self._claim = scorer, index, company, scorer.claim
        self._bits = min(bits, MOST_BITS) / MOST_BITS

    def __call__(self, candidate: Candidate) -> Features:
        claim, series, bits = self._claim, candidate.series, self._bits
        needed = [name for name in series.facets.values() if name not in self._index.implied[series]]
        found: Features = {
            "any candidate": 1,
            "precise value": bits,
            "for it": min(candidate.merit, _MOST_MERIT),
            "against it": candidate.doubt,
            "against it, with a precise value": max(candidate.doubt, _MOST_DOUBT) * bits,
            "least said name": min(map(self._scorer.coverage, needed), default=1),
            "size of the evidence": log10(min(len(self._index.series), _MOST_SERIES)),
            "in a table": bool(claim.sentence.table),
            "in a list": bool(claim.items),
            "in a result": bool(claim.head),
            "a base": claim.is_base,
            "a percentage": claim.kind == "percent",
            "in a list of no names": claim.is_unaligned,
            "a long path": min(len(series.facets), _LONGEST_PATH) / _LONGEST_PATH,
            "from a sentence": series.is_prose,
            "in words": claim.quantity.form != "digits",
        }
        if candidate.figure.working:
            found["a formula"], found["a formula, with a precise value"] = 1, bits
        if candidate.figure.is_change and claim.motion != "change":
            found[
                "a change, as the other side of a comparison"
                if claim.is_base
                else "a change, where none is said"
            ] = 1
        found["a guess"] = not candidate.is_rival
        unsaid = {each.name for each in candidate.evidence}
        subjects = [name for name in needed if name is not series.measure]
        is_asked = len(unsaid - {None, *series.roles}) or not candidate.figure.working
        subject = max(subjects, key=self._gap, default=None) if is_asked else None
        strangers = self._strangers(candidate)
        found["every noun explained"] = not strangers and candidate.doubt > _SLIGHT
        found["every noun explained, in a short sentence"] = (
            found["every noun explained"] and claim.sentence.end - claim.sentence.start < _SHORT
        )
        if series.measure and (gap := self._gap(series.measure)):
            others = [(token, place) for token, place in strangers if not token.names_subject]
            found |= self._missing("measure", series.measure, gap, others)
            found["measure missing, and a code"] = gap * _is_a_code(series.measure)
            found["measure missing, and a word of its title said"] = gap * self._is_titled(series)
            found["measure missing, and a person counted"] = gap * self._counts_persons
            chances = self._scorer.chances(series, series.measure)
            found["measure missing, of many"] = gap * log2(chances)
            is_carried = self._scorer.coverage(series.measure) or self._company.has_said(series.measure)
            found["measure missing, and met by chance"] = (
                gap * (not is_carried) * min(1, chances * 2 ** (1 - bits * MOST_BITS))
            )
            excuses = self._excuses(series, subject)
            found |= {name: size * gap * bool(others) for name, size in excuses.items()}
            is_another = any(
                each.feature in _OTHER_MEASURES and each.weight < _FULLY for each in candidate.evidence
            )
            found["plainly another measure"] = is_another * (1 - max(excuses.values()))
        if self._is_known_otherwise(candidate):
            found["plainly another measure"] = _BEYOND_EXCUSE
        if subject and (gap := self._gap(subject)):
            found |= self._missing("subject", subject, gap, strangers)
            count = max(len(self._index.by_key.get(key, ())) for key in subject.keys)
            found["subject missing, of many"] = gap * log2(1 + min(count, _MOST_SUBJECTS))
            found["subject missing, and a code"] = gap * _is_a_code(subject)
            found["subject missing, of a few"] = gap * (self._siblings(series, subject) <= _FEW)
            found["subject missing, a proper name"] = gap * subject.text.istitle()
        return found

    def _is_known_otherwise(self, candidate: Candidate) -> bool:
        """Whether a stored figure of a common measure is given as another one, or as its own change."""
        measure = candidate.series.measure
        if not measure or measure.length > _LONG or candidate.figure.working:
            return False
        kinds = kinds_of(measure.terms)
        if kinds and any(each.feature == "level given as a change" for each in candidate.evidence):
            return True
        return self._gap(measure) == 1 and is_said_as_another(self._claim, kinds)

    def _missing(self, kind: str, name: Name, gap: float, strangers: list[tuple[Token, str]]) -> Features:
        """A name that the sentence lacks may be left to the context, or another word may have its place."""
        found: Features = {
            f"{kind} missing": gap,
            f"{kind} wholly missing": gap == 1,
            f"{kind} missing, but in the context": gap * self._scorer.coverage(name),
            f"{kind} missing, but further off": gap * name.coverage(self._outdone),
            f"{kind} missing, but of a number before": gap * self._company.has_said(name),
            f"{kind} missing, and long": gap * (name.length > _LONG),
            f"{kind} missing, and no other noun": gap * (not strangers),
        }
        for token, place in strangers:
            known = "another" if token.terms and token.strength == 1 else "unknown"
            found[f"{kind} missing, {known} {place}"] = gap
        return found

    def _excuses(self, series: Series, subject: Name | None) -> Features:
        """Why some other noun need not be another measure."""
        # A title that is said as a proper name tells whose the figure is, and not what it measures.
        proper = {term for token in self._nouns if token.text.istitle() for term in token.terms}
        titles = [name for name in series.context if name.terms.isdisjoint(proper)]
        return {
            "other noun, but the measure is a code": bool(series.measure and _is_a_code(series.measure)),
            "other noun, but a subject is missing": self._gap(subject) if subject else 0,
            "other noun, but the title is said": max(map(self._scorer.coverage, titles), default=0),
        }

    def _is_titled(self, series: Series) -> bool:
        return any(
            term_weight(term) == 1 for name in series.context for term in name.terms & self._said.keys()
        )

    @property
    def _counts_persons(self) -> bool:
        return any(token.stem in PERSONS or token.stem in PEOPLE for token in self._claim.after[:3])

    def _siblings(self, series: Series, subject: Name) -> int:
        """How many series differ from one only in a subject, itself included."""
        index = self._index
        mask = index.by_table[series.table] & index.by_unit[series.unit]
        for name in series.names - {subject}:
            mask &= index.series_named[name]
        return len({other.names for other in islice(index.among(mask), _MOST_SUBJECTS)})

    def _gap(self, name: Name) -> float:
        """How far the claim's own sentence, or its cell's headings, leave a name unsaid."""
        return max(0, 1 - name.coverage(self._said) / _ENOUGH)

    @cached_property
    def _said(self) -> dict[str, float]:
        near = (mention for _, position, mention in self._claim.attached if position not in CONTEXT)
        return {term: word.strength for mention in near for word in mention.words for term in word.terms}

    @cached_property
    def _outdone(self) -> dict[str, float]:
        return {term: 1.0 for each in self._claim.outdone for w in each.mention.words for term in w.terms}

    def _strangers(self, candidate: Candidate) -> list[tuple[Token, str]]:
        """The nouns that a candidate does not explain, with their places."""
        series = candidate.series
        own = series.terms.union(
            *(name.terms for name in series.context),
            *(entry.series.terms for entry in candidate.figure.entries[:3]),
        )
        return [(token, place) for token, place in self._nouns.items() if own.isdisjoint(token.terms)]

    @cached_property
    def _nouns(self) -> dict[Token, str]:
        claim = self._claim
        places = dict.fromkeys(claim.opening, "noun that opens the sentence")
        places |= dict.fromkeys(claim.after, "noun after it") | dict.fromkeys(claim.before, "noun before it")
        for pattern, token, _ in reversed(claim.nouns):
            if pattern in ("counted", "measure"):
                places[token] = "counted noun" if pattern == "counted" else "subject noun"
            elif pattern in ("owner", "agent"):
                places[token] = "proper name"
        return {
            token: "proper name"
            if token.text.istitle() and token.start > claim.sentence.start and not claim.sentence.table
            else place
            for token, place in places.items()
            if token.is_noun and not token.cues and token.stem not in self._index.key_terms
        }


def _is_a_code(name: Name) -> bool:
    """Whether most of it is shortened, so that a text's own words for it cannot be known."""
    words = [word for word in name.text.split() if word[0].isalpha() and stem(word)]
    return 2 * sum(word[:2].isupper() or word[-1] == "." for word in words) > len(words)
