"""The way in from Python: build the pipeline once, then check any number of drafts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from numguard_spacy.checks.draft import refusal, unread_parts
from numguard_spacy.checks.required_facts import required
from numguard_spacy.checks.vocabulary import Vocabulary
from numguard_spacy.decisions import Decisions
from numguard_spacy.draft import MAX_CHARACTERS, Draft
from numguard_spacy.errors import InputError
from numguard_spacy.evidence.attached import joined, with_attached
from numguard_spacy.evidence.messages import final_answer
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.collector import without_collection
from numguard_spacy.pipeline import profiles
from numguard_spacy.pipeline.analysis import encodable, keep_outline
from numguard_spacy.pipeline.grounding import Grounder
from numguard_spacy.pipeline.numbers import NumberTagger
from numguard_spacy.pipeline.phrases import PhraseTagger
from numguard_spacy.pipeline.settings import as_fact_set, as_period, as_texts
from numguard_spacy.pipeline.tokenizer import Scratch
from numguard_spacy.readers import read_draft
from numguard_spacy.report import Finding, Report

T = TypeVar("T")

_OWN_COMPONENTS = (NumberTagger, PhraseTagger, Grounder)
_DOC_LOCK = RLock()  # a spaCy vocabulary must not grow in two threads at once
_SHORT = 5000  # tokens; the garbage from a shorter draft is small, and can wait for its end
_scratch_doc = Scratch()


class Guard:
    """Checks drafts against evidence. Build one, and use it for any number of drafts.

    A guard can be pickled, and called from several threads. `nlp` is its spaCy pipeline.

    - `facts`: the evidence for each draft that has none of its own. Give a `FactSet`, its JSON data, a list
      of facts, a file's path, a glob, or a list of those two.
    - `banned_phrases`, `jargon`, `required_names`: these add to the config's. `jargon` maps each internal
      word to its plain word.
    - `profile`: `"default"`, `"membership"` or `"threshold"`.
    - `config`: in place of a profile, a spaCy config file, its data, or a saved pipeline's folder.
    - `period`: the reports' period, such as `"2026-09"` or `"Q3 2026"`. By default each title gives it.
    - `first_edition`: whether there is no earlier edition to refer to.
    - `severity`: `"ERROR"`, `"WARN"` or `"off"`, by the name of a check.
    - `checks`: checks of your own. Each name maps to a function's name in `spacy.registry.misc`.
    - `units`, `non_claims`: more units to read, and more patterns of digits that claim nothing.
    - `unverified`: with `"WARN"`, a figure on which the evidence is silent gets only a warning.
    - `explain`: whether each number lists the facts that were considered, and why.
    - `decisions`: reviewers' decisions, as a file's path or a list of paths or dicts.
    - `fiscal_year_end`: the fiscal year's last month, from 1 to 12, where the evidence does not state it.
    """

    def __init__(
        self,
        facts: Any = None,
        *,
        banned_phrases: Iterable[str] = (),
        jargon: Mapping[str, str] | None = None,
        required_names: Iterable[str] = (),
        profile: str = "default",
        config: profiles.ConfigSource | None = None,
        period: object = None,
        first_edition: bool = False,
        severity: Mapping[str, str] | None = None,
        checks: Mapping[str, str] | None = None,
        units: Mapping[str, Any] | None = None,
        non_claims: Mapping[str, str] | None = None,
        unverified: str | None = None,
        explain: bool = False,
        decisions: Any = None,
        fiscal_year_end: int | None = None,
    ) -> None:
        if not all(isinstance(registered, str) for registered in (checks or {}).values()):
            raise InputError("checks: give each check's name in spacy.registry.misc, so that it can be saved")
        changes: profiles.Changes = {
            "numguard_numbers": {"units": units, "non_claims": non_claims},
            "numguard_grounding": {
                "period": str(period) if as_period(period) else None,
                "first_edition": first_edition or None,
                "severity": severity,
                "unverified": unverified,
                "explain": explain or None,
                "checks": {name: {"@misc": registered} for name, registered in (checks or {}).items()},
            },
        }
        self.nlp: Language = profiles.build(profile, config, changes)
        self.nlp.max_length = MAX_CHARACTERS
        # These go in as component data, which is saved as it is: a config would double each "$".
        if banned_phrases or jargon:
            self._component(PhraseTagger).initialize(vocabulary=Vocabulary.of(banned_phrases, jargon))
        grounder = self._component(Grounder)
        self._calendar = FactSet(fiscal_year_end=fiscal_year_end)
        if facts is not None:
            grounder.facts = as_fact_set(facts, fiscal_year_end)
        grounder.facts = joined(grounder.facts, self._calendar)
        if decisions is not None:
            grounder.decisions = [*grounder.decisions, *Decisions.of(decisions)]
        grounder.required_names += as_texts(required_names)
        for name in grounder.required_names if grounder.facts else ():
            required(grounder.facts, name, grounder.period)

    @property
    def facts(self) -> FactSet:
        """The facts for each draft that has none of its own."""
        return self._component(Grounder).facts

    @property
    def settings(self) -> dict[str, Any]:
        """Everything but the facts that decides a verdict, as JSON data."""
        settings: dict[str, Any] = {"pipeline": list(self.nlp.pipe_names)}
        for _, component in self.nlp.pipeline:
            if isinstance(component, _OWN_COMPONENTS):
                settings |= component.settings
        return settings

    def check(
        self,
        draft: str | Path | Draft | None = None,
        *,
        facts: Any = None,
        sources: Sequence[Any] = (),
        tables: Sequence[Any] = (),
        data: Any = None,
        messages: Sequence[Any] = (),
        period: object = None,
        first_edition: bool | None = None,
        explain: bool | None = None,
    ) -> Report:
        """The report on one draft, or else on the last assistant message of `messages`.

        A `str` is the text itself, and a `Path` is its file. An argument overrides the draft's own value, and
        the guard's.

        - `facts`: evidence in place of the guard's, in any form that the guard takes.
        - `sources`: passages of prose, or the `Path` of a document. This and the next three add to the facts.
        - `tables`: tables, each as `{"title": ..., "rows": [[...], ...]}`.
        - `data`: any JSON, such as a query's rows or an API's response.
        - `messages`: a chat transcript, whose tool results are evidence.
        """
        if draft is None and messages != ():
            draft = final_answer(messages)
        if isinstance(draft, str):
            draft = Draft(draft)
        elif isinstance(draft, Path):
            draft = read_draft(draft)
        elif not isinstance(draft, Draft):
            raise TypeError(f"a draft is a str, a Path or a Draft, not {type(draft).__name__}")
        given = {
            "facts": None if facts is None else as_fact_set(facts, self._calendar.fiscal_year_end),
            "sources": _unless_empty(sources),
            "tables": _unless_empty(tables),
            "data": data,
            "messages": _unless_empty(messages),
            "period": period or None,
            "first_edition": first_edition,
        }
        if changes := {name: value for name, value in given.items() if value is not None}:
            draft = replace(draft, **changes)
        with without_collection(len(draft.text) < _SHORT):  # a text has more characters than tokens
            return self.check_against(draft, self.evidence_for(draft), explain=explain)

    def pipe(self, drafts: Iterable[str | Path | Draft], **options: Any) -> Iterator[Report]:
        """A report on each draft, in order, one at a time. It takes the options of `check`."""
        if isinstance(drafts, str):
            raise TypeError("pipe takes a list of drafts. For one text, call check.")
        if options.get("facts") is not None:
            options["facts"] = as_fact_set(options["facts"], self._calendar.fiscal_year_end)
        return (self.check(draft, **options) for draft in drafts)

    def evidence_for(self, draft: Draft) -> FactSet:
        """All that a draft is checked against, as one set: its facts or the guard's, and what it adds."""
        facts = self.facts if draft.facts is None else joined(as_fact_set(draft.facts), self._calendar)
        return with_attached(facts, draft.sources, draft.tables, draft.data, draft.messages)

    def check_against(self, draft: Draft, evidence: FactSet, *, explain: bool | None = None) -> Report:
        """The report on a draft whose evidence has been gathered already, by `evidence_for`."""
        if refused := refusal(draft.text):
            return refused
        if all(isinstance(component, _OWN_COMPONENTS) for _, component in self.nlp.pipeline):
            report = self._report_on(_furnished(_scratch_doc(draft.text), draft, evidence), explain)
        else:  # another's component may need the pipeline's own tokens and vocabulary
            with _DOC_LOCK:
                doc = self.nlp.make_doc(encodable(draft.text))
                report = self._report_on(_furnished(doc, draft, evidence), explain)
        findings = report.findings
        if draft.places:
            findings = tuple(_placed(finding, draft) for finding in findings)
        if draft.skipped:
            findings += self._component(Grounder).decisions.apply(Report(tuple(unread_parts(draft)))).findings
        return replace(report, findings=findings)

    def make_doc(self, draft: Draft) -> Doc:
        """A Doc with a draft's structure, evidence and settings, ready for `nlp` or `nlp.pipe`."""
        evidence = self.evidence_for(draft)
        doc = self.nlp.make_doc(encodable(draft.text))
        return _furnished(doc, draft, None if evidence is self.facts else evidence)

    def _report_on(self, doc: Doc, explain: bool | None) -> Report:
        doc._.explain = explain
        with without_collection(len(doc) < _SHORT):
            report: Report | None = self.nlp(doc)._.report
        if report is None:
            raise InputError(
                "the pipeline made no report: its numguard_grounding component is missing or off"
            )
        return report

    def _component(self, kind: type[T]) -> T:
        for _, component in self.nlp.components:
            if isinstance(component, kind):
                return component
        factory = "numguard_phrases" if kind is PhraseTagger else "numguard_grounding"
        raise InputError(f"the pipeline has no {factory} component. Add it to the config.")


def evaluate(
    text: str | None = None,
    facts: Any = None,
    banned_phrases: Sequence[str] = (),
    required_names: Sequence[str] = (),
    *,
    jargon: Mapping[str, str] | None = None,
    sources: Sequence[Any] = (),
    tables: Sequence[Any] = (),
    data: Any = None,
    messages: Sequence[Any] = (),
    period: object = None,
    first_edition: bool = False,
    profile: str = "default",
    severity: Mapping[str, str] | None = None,
    unverified: str | None = None,
    explain: bool = False,
    fiscal_year_end: int | None = None,
) -> Report:
    """The report on one text, or else on the last assistant message of `messages`.

    Each argument means what it does for `Guard` or `Guard.check`. Calls share one pipeline, whatever their
    facts and phrases.
    """
    if text is None and messages != ():
        text = final_answer(messages)
    if not isinstance(text, str):
        raise TypeError(f"give the text as a str, or give messages, not {type(text).__name__}")
    guard = _shared_guard(profile, tuple(severity.items()) if severity else (), unverified, fiscal_year_end)
    return guard.check(
        Draft(text, banned_phrases=banned_phrases, jargon=jargon or {}, required_names=required_names),
        facts=facts,
        sources=sources,
        tables=tables,
        data=data,
        messages=messages,
        period=period,
        first_edition=first_edition,
        explain=explain,
    )


@lru_cache(maxsize=16)
def _shared_guard(
    profile: str, severity: tuple[tuple[str, str], ...], unverified: str | None, fiscal_year_end: int | None
) -> Guard:
    return Guard(
        profile=profile, severity=dict(severity), unverified=unverified, fiscal_year_end=fiscal_year_end
    )


def _furnished(doc: Doc, draft: Draft, evidence: FactSet | None) -> Doc:
    keep_outline(doc, draft.outline)
    own = doc._
    own.facts = evidence
    for name in ("period", "first_edition", "required_names", "banned_phrases", "jargon"):
        own.set(name, getattr(draft, name))
    return doc


def _unless_empty(items: object) -> object:
    return None if isinstance(items, list | tuple) and not items else items


def _placed(finding: Finding, draft: Draft) -> Finding:
    """A finding with its place in the file, for a draft whose text was drawn out of one."""
    if finding.start is None or (place := draft.place_at(finding.start)) is None:
        return finding
    detail = {**finding.detail, "place": place.name} if place.name else finding.detail
    if place.line is None:
        return replace(finding, detail=detail)
    return replace(finding, line=place.line, column=place.column, detail=detail)
