"""Each body of evidence judges a text apart, the most trusted first, and the best opinion holds."""

from operator import attrgetter

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.dates import DetailJudge
from numguard_spacy.grounding.details import details_in
from numguard_spacy.grounding.incidental import with_incidentals
from numguard_spacy.grounding.labels import LabelJudge
from numguard_spacy.grounding.quotes import settings
from numguard_spacy.grounding.sources import Source, Worded, faceted, passages
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

_CLEARLY_BETTER = 0.5  # how far one opinion's words must outscore another's, to overrule it


class Panel:
    def __init__(self, facts: FactSet, reader: Reader) -> None:
        self._facts = facts
        base = faceted(facts, reader)
        worded = [source for source in (base.sentences, *passages(facts, reader)) if source.texts]
        self._sources: list[Source] = [base, *worded] if base.index.series or not worded else [*worded]
        self._quoted: list[Worded] = [source for source in worded if not source.is_prompt]
        self._details = DetailJudge(self._sources, base.index, facts, reader)
        self._labels = LabelJudge(base.index, facts, reader)

    def __call__(self, layout: Layout, reading: Reading, period: Period | None) -> list[Verdict]:
        verdicts = list(with_incidentals(self._numbers(layout, reading, period), layout.text, self._facts))
        details = list(details_in(layout, reading))
        others = [
            *self._details(details, layout, reading, period),
            *self._labels(details, verdicts, layout, reading),
        ]
        verdicts += {verdict.claim.start: verdict for verdict in others}.values()
        if self._quoted and any(verdict.problem for verdict in verdicts):
            verdicts = self._with_quotes(verdicts, layout)
        return sorted(verdicts, key=attrgetter("claim.start"))

    def _numbers(self, layout: Layout, reading: Reading, period: Period | None) -> list[Verdict]:
        first, *others = self._sources
        verdicts = first.judge(layout, reading, period)
        for source in others:
            if any(verdict.problem for verdict in verdicts):
                opinions = {verdict.claim.start: verdict for verdict in source.judge(layout, reading, period)}
                verdicts = [
                    _better(each, opinions.get(each.claim.start), source.is_prompt) for each in verdicts
                ]
        return verdicts

    def _with_quotes(self, verdicts: list[Verdict], layout: Layout) -> list[Verdict]:
        keys = dict(settings(layout))
        for at, verdict in enumerate(verdicts):
            for source in self._quoted if verdict.problem and verdict.sentence in keys else ():
                if fact := source.quotes.source_of(keys[verdict.sentence]):
                    verdicts[at] = Verdict(verdict.claim, verdict.sentence, "grounded", (fact,))
        return verdicts


def _better(first: Verdict, second: Verdict | None, is_prompt: bool) -> Verdict:
    """`first` is the more trusted opinion."""
    if not (first.problem and second):
        return first
    if second.problem:
        says_more = second.expected or (second.facts and not first.facts)
        return second if says_more and not first.expected else first
    if not (first.expected and first.candidates):
        return second
    own = max((candidate.score for candidate, agrees in second.candidates if agrees), default=0)
    lead = own - first.candidates[0][0].score
    return second if lead > (2 if is_prompt else -1) * _CLEARLY_BETTER else first
