"""The `numguard_grounding` component."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from numguard_spacy.checks.checklist import Checklist
from numguard_spacy.checks.context import Check, Context, Hit
from numguard_spacy.checks.draft import refusal
from numguard_spacy.errors import InputError
from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.judge import report_period
from numguard_spacy.pipeline import extensions, spans, user_data
from numguard_spacy.pipeline.alignment import spans_at
from numguard_spacy.pipeline.analysis import Analysis, analysis_of, text_of
from numguard_spacy.pipeline.claims import claims_on
from numguard_spacy.pipeline.judges import RULES, judge_for
from numguard_spacy.pipeline.settings import NO_FACTS, DraftSettings, as_fact_set, as_period, as_texts
from numguard_spacy.pipeline.storage import Stored
from numguard_spacy.quantities.quantity import Quantity, Reading


class Grounder(Stored):
    """Judges the spans on a Doc against the facts, runs the checks, and sets `doc._.report`."""

    def __init__(
        self,
        vocab: Vocab,
        rule: str,
        required_names: Iterable[str],
        period: object,
        first_edition: bool,
        severity: Mapping[str, object],
        checks: Mapping[str, Check],
    ) -> None:
        if rule not in RULES:
            raise InputError(f"there is no rule named {rule!r}. The rules are {', '.join(RULES)}.")
        self.vocab, self.rule, self.first_edition = vocab, rule, first_edition
        self.required_names = as_texts(required_names)
        self.period = as_period(period)
        self.checklist = Checklist(severity, checks)
        self._facts = NO_FACTS
        self._announce()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._announce()

    def _announce(self) -> None:
        extensions.register()
        extensions.GROUNDERS[id(self.vocab)] = self

    @property
    def facts(self) -> FactSet:
        """The facts for each Doc that has none of its own."""
        return self._facts

    @facts.setter
    def facts(self, facts: Any) -> None:
        self._facts = as_fact_set(facts)

    @property
    def settings(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "required_names": list(self.required_names),
            "period": self.period and str(self.period),
            "first_edition": self.first_edition,
            "severity": {name: level or "off" for name, level in self.checklist.severity.items()},
        }

    def initialize(self, get_examples: Any = None, *, nlp: Language | None = None, facts: Any = None) -> None:
        """Take the shared facts: a `FactSet`, its data or its file's path."""
        if facts is not None:
            self.facts = facts

    def judge(
        self, analysis: Analysis, reading: Reading, hits: Sequence[Hit], given: DraftSettings
    ) -> Context:
        """Give each claim its verdict. The result is what `checklist` turns into a report."""
        facts = self._facts if given.facts is None else given.facts
        layout, reader = analysis.layout, analysis.reader
        period = as_period(given.period) or self.period or report_period(layout, reading)
        verdicts = judge_for(facts, self.rule, reader, as_texts(given.sources))(layout, reading, period)
        return Context(
            text=layout.text,
            plain=analysis.plain,
            layout=layout,
            reading=reading,
            reader=reader,
            verdicts=verdicts,
            faulty=[verdict for verdict in verdicts if verdict.problem],
            hits=hits,
            facts=facts,
            period=period,
            required_names=self.required_names + as_texts(given.required_names),
            first_edition=self.first_edition if given.first_edition is None else given.first_edition,
        )

    def __call__(self, doc: Doc) -> Doc:
        if refused := refusal(text_of(doc)):
            user_data.store_report(doc, refused, ())
            return doc
        if doc.user_data.pop(user_data.IMPLIED_KEY, False):
            spans.remove(doc, [span for span in spans.tagged_spans(doc) if span.id_ == spans.IMPLIED])
        own = doc._
        given = DraftSettings(
            user_data.own_facts(doc), own.sources, own.required_names, own.period, own.first_edition
        )
        reading, hits = claims_on(doc, [Hit(*row) for row in doc.user_data.get(user_data.HITS_KEY, ())])
        context = self.judge(analysis_of(doc), reading, hits, given)
        to_source = context.plain.to_source
        support = [
            (*to_source(verdict.claim.start, verdict.claim.end), verdict.facts[0])
            for verdict in context.verdicts
            if verdict.status == "grounded" and verdict.facts
        ]
        user_data.store_report(doc, self.checklist(context), support)
        _tag_implied(doc, context)
        return doc

    def _data(self) -> dict[str, Any]:
        return {"facts": self._facts.to_dict(), "required_names": self.required_names}

    def _restore(self, data: dict[str, Any]) -> None:
        self.facts, self.required_names = data["facts"], as_texts(data["required_names"])


def _tag_implied(doc: Doc, context: Context) -> None:
    """Add spans for the counts that only the facts reveal."""
    read = {claim.start for claim in context.reading.quantities}
    marks = [
        (*context.plain.to_source(claim.start, claim.end), spans.label_of(claim))
        for verdict in context.verdicts
        if (claim := verdict.claim).start not in read and isinstance(claim, Quantity)
    ]
    if marks:
        implied, _ = spans_at(doc, marks)
        for span in implied:
            span.id_ = spans.IMPLIED
        spans.add(doc, implied)
        doc.user_data[user_data.IMPLIED_KEY] = True
