"""A candidate beside the clause of a claim: what each has that the other lacks."""

from functools import cached_property, reduce
from itertools import islice
from operator import and_

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import Name
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import CONTEXT
from numguard_spacy.grounding.tokens import NOTHING, Token

_MOST_SIBLINGS = 12
_TERSE = 70  # characters


class Pairing:
    def __init__(self, scorer: Scorer, index: FactIndex, candidate: Candidate) -> None:
        self.scorer, self.index, self.evidence = scorer, index, candidate.evidence
        self.claim, self.series, self.figure = scorer.claim, candidate.series, candidate.figure
        self.words = [token for token in self.claim.clause if token.base == self.claim.token.base]

    @property
    def is_terse(self) -> bool:
        """Whether the sentence has no room for words that would mend what is held against the figure."""
        sentence = self.claim.sentence
        return sentence.end - sentence.start < _TERSE and not self.claim.previous

    @cached_property
    def strangers(self) -> list[Token]:
        """The words that the figure's names and title do not explain."""
        series, explained = self.series, {each.start for each in self.evidence if each.weight > 0}
        operands = (entry.series.terms for entry in self.figure.entries[:3])
        own = series.terms.union(*(name.terms for name in series.context), *operands)
        return [
            token
            for token in self.words
            if token.stem and token.text and token.start not in explained
            if token.stem not in own and own.isdisjoint(token.terms)
        ]

    @cached_property
    def said(self) -> frozenset[str]:
        """The terms of the claim's own sentence."""
        near = (mention for _, position, mention in self.claim.attached if position not in CONTEXT)
        return NOTHING.union(*(word.terms for mention in near for word in mention.words))

    @cached_property
    def names(self) -> list[Name]:
        """The figure's names, but for those that a total runs over."""
        figure, names = self.figure, list(self.series.facets.values())
        is_a_sum = figure.working and figure.unit == self.series.unit and not figure.is_change
        ends = [*figure.entries[:1], *figure.entries[-1:]] if is_a_sum or figure.entries[2:] else []
        return [name for name in names if all(name in entry.series.names for entry in ends)]

    @property
    def with_its_names(self) -> int:
        """The series of the figure's table that have all its names."""
        named = map(self.index.series_named.__getitem__, self.series.names)
        return reduce(and_, named, self.index.by_table[self.series.table])

    def telling_terms(self, name: Name) -> frozenset[str]:
        """Those that tell a name from the others in its place. There are none if it has no siblings."""
        index, series = self.index, self.series
        mask = index.by_table[series.table] & index.by_unit[series.unit] & ~index.series_named[name]
        for other in series.names - {name} - (index.implied[series] if series.is_record else set()):
            mask &= index.series_named[other]
        siblings = [
            each.terms
            for each in islice(index.among(mask), _MOST_SIBLINGS)
            if each.roles == series.roles and each.facets.keys() == series.facets.keys()
        ]
        return name.terms - frozenset.intersection(*siblings) if siblings else NOTHING
