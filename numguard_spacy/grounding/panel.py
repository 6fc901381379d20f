"""Each body of evidence judges a text apart, the most trusted first, and the best opinion holds."""

from operator import attrgetter

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.dates import DetailJudge
from numguard_spacy.grounding.days import NEAR_DAY, today_in, with_near_days
from numguard_spacy.grounding.details import details_in
from numguard_spacy.grounding.incidental import with_incidentals
from numguard_spacy.grounding.labels import LabelJudge
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.prose.comparisons import wrong_comparisons
from numguard_spacy.grounding.prose.hearing import Verdicts, better, hear_prose
from numguard_spacy.grounding.prose.judge import ProseJudge
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.grounding.quotes import settings
from numguard_spacy.grounding.reckoning.advice import without_guesses
from numguard_spacy.grounding.reckoning.moves import misplaced_ends
from numguard_spacy.grounding.reckoning.search import reckon
from numguard_spacy.grounding.sources import Faceted, Sentences, faceted, passages
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity, Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout


class Panel:
    def __init__(self, facts: FactSet, reader: Reader) -> None:
        self._facts, self._reader = facts, reader
        self._base = base = faceted(facts, reader)
        sentences = [base.sentences] if base.sentences.texts else []
        self._prose = [source for source in passages(facts, reader) if source.texts]
        has_facts = base.index.series or not (sentences or self._prose)
        # Around search results there are only their titles and their count, which are seldom asked about.
        self._is_prose_first = not sentences and any(
            not (base.has_figures or (source.is_prompt and base.index.series)) for source in self._prose
        )
        self._indexed: list[Faceted | Sentences] = [base, *sentences] if has_facts else [*sentences]
        self._quoted = [source for source in (*sentences, *self._prose) if not source.is_prompt]
        self._details = DetailJudge([*self._indexed, *self._prose], base.index, facts, reader)
        self._labels = LabelJudge(base.index, facts, reader)

    def __call__(self, layout: Layout, reading: Reading, calendar: Calendar) -> list[Verdict]:
        draft = Text(layout, lambda _: reading)
        verdicts = list(with_incidentals(self._numbers(draft, calendar), layout, self._facts))
        details = list(details_in(layout, reading))
        others = [
            *self._details(details, draft, verdicts, calendar.period),
            *self._labels(details, verdicts, layout, reading),
        ]
        limits = {each.claim.start for each in verdicts if isinstance(each.claim, When)}  # that select rows
        verdicts = [each for each in verdicts if each.claim.start not in limits]
        verdicts += {each.claim.start: each for each in others if each.claim.start not in limits}.values()
        if self._quoted and any(verdict.problem for verdict in verdicts):
            verdicts = self._with_quotes(verdicts, draft)
        return sorted(verdicts, key=attrgetter("claim.start"))

    def _numbers(self, draft: Text, calendar: Calendar) -> list[Verdict]:
        verdicts: Verdicts = {}
        for source in () if self._is_prose_first else self._indexed:
            if not verdicts:
                reading = self._with_near_days(draft)
                verdicts = {each.claim.start: each for each in source.judge(draft.layout, reading, calendar)}
            elif any(verdict.problem for verdict in verdicts.values()):
                for verdict in source.judge(draft.layout, draft.reading, calendar):
                    if first := verdicts.get(verdict.claim.start):
                        verdicts[verdict.claim.start] = better(first, verdict)
        is_open = self._quoted and any(each.start not in verdicts for each in draft.reading.quantities)
        is_doubted = any(verdict.problem for verdict in verdicts.values())
        is_worked = any(verdict.formula for verdict in verdicts.values())
        if self._prose and (self._is_prose_first or is_open or is_doubted):
            judges = [ProseJudge(source.library, self._facts, source.is_prompt) for source in self._prose]
            fittings = hear_prose(draft, judges, verdicts, self._is_prose_first)
            stated = reckon(draft, verdicts, fittings, self._base.ledger, self._facts)
            library = next((judge.library for judge in judges if not judge.is_prompt), None)
            found = wrong_comparisons(draft, stated, library, draft.layout.sentences)
            verdicts.update((each.claim.start, each) for each in found)
        elif self._base.ledger.series and (is_doubted or is_worked):
            stated = reckon(draft, verdicts, {}, self._base.ledger, self._facts)
            worked = dict.fromkeys(spot.line.sentence for spot, figure in stated.items() if figure.working)
            found = wrong_comparisons(draft, stated, None, worked)
            verdicts.update((each.claim.start, each) for each in found)
        if self._prose or self._base.ledger.series:
            verdicts = without_guesses(verdicts) | {
                each.claim.start: each for each in misplaced_ends(draft, verdicts, self._base.ledger)
            }
        if self._is_prose_first and any(verdict.problem for verdict in verdicts.values()):
            verdicts = self._with_base(verdicts, draft, calendar)
        return [verdicts[start] for start in sorted(verdicts)]

    def _with_base(self, verdicts: Verdicts, draft: Text, calendar: Calendar) -> Verdicts:
        """What the passages lack may be a count of results, part of a name, or denied: "no fee of $5"."""
        second = {each.claim.start: each for each in self._base.judge(draft.layout, draft.reading, calendar)}
        for start, first in list(verdicts.items()):
            if not first.problem or not isinstance(first.claim, Quantity):
                continue
            if (other := second.get(start)) is None and not first.expected:
                del verdicts[start]
            elif other and not (other.problem or (first.facts and other.status == "unchecked")):
                verdicts[start] = other
        return verdicts

    def _with_near_days(self, draft: Text) -> Reading:
        if not NEAR_DAY.search(draft.layout.text):
            return draft.reading
        days = {period.first for period in self._base.periods if period.days == 1}
        today = today_in((each.text for each in self._facts.passages if each.is_prompt), self._reader)
        return with_near_days(draft.layout.text, draft.reading, days, today)

    def _with_quotes(self, verdicts: list[Verdict], draft: Text) -> list[Verdict]:
        keys = dict(settings(draft))
        for at, verdict in enumerate(verdicts):
            for source in self._quoted if verdict.problem and verdict.sentence in keys else ():
                if fact := source.quotes.source_of(keys[verdict.sentence]):
                    verdicts[at] = Verdict(verdict.claim, verdict.sentence, "grounded", (fact,))
        return verdicts
