"""The `numguard_grounding` component."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from numguard_spacy.checks.checklist import Checklist
from numguard_spacy.checks.context import Check, Context, Hit
from numguard_spacy.checks.draft import refusal
from numguard_spacy.decisions import Decisions
from numguard_spacy.errors import InputError
from numguard_spacy.evidence.attached import with_attached
from numguard_spacy.facts import FactSet
from numguard_spacy.pipeline import extensions, spans, user_data
from numguard_spacy.pipeline.alignment import spans_at
from numguard_spacy.pipeline.analysis import analysis_of, text_of
from numguard_spacy.pipeline.claims import claims_on
from numguard_spacy.pipeline.context import context_of
from numguard_spacy.pipeline.judges import RULES
from numguard_spacy.pipeline.settings import NO_FACTS, as_fact_set, as_period, as_texts
from numguard_spacy.pipeline.storage import Stored
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Quantity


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
        unverified: object,
        explain: bool,
    ) -> None:
        if rule not in RULES:
            raise InputError(f"there is no rule named {rule!r}. The rules are {', '.join(RULES)}.")
        self.vocab, self.rule, self.first_edition = vocab, rule, first_edition
        self.required_names = as_texts(required_names)
        self._period = as_period(period) and period  # as written: the facts say what "FY26" means
        self.checklist = Checklist(severity, checks, unverified)
        self.explain = explain
        self._decisions = Decisions()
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
    def period(self) -> Period | None:
        return as_period(self._period, self._facts.fiscal_year_end)

    @property
    def decisions(self) -> Decisions:
        """What reviewers have decided. Set it to a file's path, or to a list of decisions."""
        return self._decisions

    @decisions.setter
    def decisions(self, decisions: Any) -> None:
        self._decisions = Decisions.of(decisions)

    @property
    def settings(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "required_names": list(self.required_names),
            "period": self.period and str(self.period),
            "first_edition": self.first_edition,
            "severity": {name: level or "off" for name, level in self.checklist.severity.items()},
            "unverified": self.checklist.unverified,
        } | ({"decisions": list(self._decisions)} if self._decisions else {})

    def initialize(self, get_examples: Any = None, *, nlp: Language | None = None, facts: Any = None) -> None:
        """Take the shared facts: a `FactSet`, its data or its file's path."""
        if facts is not None:
            self.facts = facts

    def __call__(self, doc: Doc) -> Doc:
        if refused := refusal(text_of(doc)):
            doc.user_data |= {user_data.REPORT_KEY: refused, user_data.SUPPORT_KEY: []}
            return doc
        if doc.user_data.pop(user_data.IMPLIED_KEY, False):
            spans.remove(doc, [span for span in spans.tagged_spans(doc) if span.id_ == spans.IMPLIED])
        context = self._judge(doc)
        doc.user_data[user_data.REPORT_KEY] = self._decisions.apply(self.checklist(context))
        doc.user_data[user_data.SUPPORT_KEY] = [
            (*context.plain.to_source(verdict.claim.start, verdict.claim.end), verdict.facts[0])
            for verdict in context.verdicts
            if verdict.status == "grounded" and verdict.facts
        ]
        _tag_implied(doc, context)
        return doc

    def _judge(self, doc: Doc) -> Context:
        own, facts = doc._, user_data.own_facts(doc)
        facts = with_attached(self._facts if facts is None else facts, own.sources)
        reading, hits = claims_on(doc, [Hit(*row) for row in doc.user_data.get(user_data.HITS_KEY, ())])
        return context_of(
            analysis_of(doc),
            reading,
            hits,
            self._decisions.with_aliases(facts),
            rule=self.rule,
            period=as_period(own.period or self._period, facts.fiscal_year_end),
            required_names=self.required_names + as_texts(own.required_names),
            first_edition=self.first_edition if own.first_edition is None else own.first_edition,
            explain=self.explain if own.explain is None else own.explain,
        )

    def _data(self) -> dict[str, Any]:
        decisions = list(self._decisions)
        return {"facts": self._facts.to_dict(), "required_names": self.required_names, "decisions": decisions}

    def _restore(self, data: dict[str, Any]) -> None:
        self.facts, self.required_names = data["facts"], as_texts(data["required_names"])
        self.decisions = data.get("decisions")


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
