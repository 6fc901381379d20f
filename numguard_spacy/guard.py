"""The way in from Python: build the pipeline once, then check any number of drafts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from threading import RLock
from typing import Any, TypeVar

from spacy.language import Language

from numguard_spacy.checks.draft import refusal
from numguard_spacy.checks.required_facts import required
from numguard_spacy.checks.vocabulary import Vocabulary
from numguard_spacy.draft import MAX_CHARACTERS, Draft
from numguard_spacy.errors import InputError
from numguard_spacy.facts import FactSet
from numguard_spacy.pipeline import profiles
from numguard_spacy.pipeline.analysis import Analysis, encodable
from numguard_spacy.pipeline.grounding import Grounder
from numguard_spacy.pipeline.numbers import NumberTagger
from numguard_spacy.pipeline.phrases import PhraseTagger
from numguard_spacy.pipeline.settings import DraftSettings, as_fact_set, as_period, as_texts
from numguard_spacy.report import Finding, Report

T = TypeVar("T")

_OWN_COMPONENTS = (NumberTagger, PhraseTagger, Grounder)
_DOC_LOCK = RLock()  # a spaCy vocabulary must not grow in two threads at once


class Guard:
    """Checks drafts against facts. `nlp` is its spaCy pipeline."""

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
    ) -> None:
        if not all(isinstance(registered, str) for registered in (checks or {}).values()):
            raise InputError("checks: give each check's name in spacy.registry.misc, so that it can be saved")
        changes: profiles.Changes = {
            "numguard_numbers": {"units": units, "non_claims": non_claims},
            "numguard_grounding": {
                "period": str(when) if (when := as_period(period)) else None,
                "first_edition": first_edition or None,
                "severity": severity,
                "checks": {name: {"@misc": registered} for name, registered in (checks or {}).items()},
            },
        }
        self.nlp: Language = profiles.build(profile, config, changes)
        self.nlp.max_length = MAX_CHARACTERS
        # These go in as component data, which is saved as it is: a config would double each "$".
        if banned_phrases or jargon:
            self._component(PhraseTagger).initialize(vocabulary=Vocabulary.of(banned_phrases, jargon))
        grounder = self._component(Grounder)
        grounder.initialize(facts=facts)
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
        draft: str | Draft,
        *,
        facts: Any = None,
        sources: Sequence[str] = (),
        period: object = None,
        first_edition: bool | None = None,
    ) -> Report:
        """The report on one draft. An argument given here overrides the draft's and the guard's."""
        if isinstance(draft, str):
            draft = Draft(draft)
        elif not isinstance(draft, Draft):
            raise TypeError(f"a draft is a str or a Draft, not {type(draft).__name__}")
        if refused := refusal(draft.text):
            return refused
        facts = draft.facts if facts is None else facts
        given = DraftSettings(
            None if facts is None else as_fact_set(facts),
            sources or draft.sources,
            draft.required_names,
            period or draft.period,
            draft.first_edition if first_edition is None else first_edition,
        )
        report = self._run(draft, given)
        if draft.places:
            return replace(report, findings=tuple(_placed(finding, draft) for finding in report.findings))
        return report

    def pipe(self, drafts: Iterable[str | Draft], **options: Any) -> Iterator[Report]:
        """A report on each draft, in order, one at a time. It takes the options of `check`."""
        if isinstance(drafts, str):
            raise TypeError("pipe takes a list of drafts. For one text, call check.")
        if options.get("facts") is not None:
            options["facts"] = as_fact_set(options["facts"])
        return (self.check(draft, **options) for draft in drafts)

    def _run(self, draft: Draft, given: DraftSettings) -> Report:
        text = encodable(draft.text)
        match [component for _, component in self.nlp.pipeline]:
            # With nothing between our components to look at a Doc, they hand their results straight on.
            # That spares the tokens, and the vocabulary, which would grow with every new number.
            case [NumberTagger() as numbers, PhraseTagger() as phrases, Grounder() as grounder]:
                analysis = Analysis(text, numbers.reader_settings)
                hits = phrases.match(analysis, draft.banned_phrases, draft.jargon)
                return grounder.checklist(grounder.judge(analysis, analysis.reading, hits, given))
        with _DOC_LOCK:
            doc = self.nlp.make_doc(text)
            own = {**given._asdict(), "banned_phrases": draft.banned_phrases, "jargon": draft.jargon}
            for name, value in own.items():
                doc._.set(name, value)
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
    text: str,
    facts: Any = None,
    banned_phrases: Sequence[str] = (),
    required_names: Sequence[str] = (),
    *,
    jargon: Mapping[str, str] | None = None,
    sources: Sequence[str] = (),
    period: object = None,
    first_edition: bool = False,
    profile: str = "default",
    severity: Mapping[str, str] | None = None,
) -> Report:
    """The report on one text. Calls share a pipeline, whatever their facts and phrases."""
    guard = _shared_guard(profile, tuple(severity.items()) if severity else ())
    draft = Draft(text, banned_phrases=banned_phrases, jargon=jargon or {}, required_names=required_names)
    return guard.check(draft, facts=facts, sources=sources, period=period, first_edition=first_edition)


@lru_cache(maxsize=16)
def _shared_guard(profile: str, severity: tuple[tuple[str, str], ...]) -> Guard:
    return Guard(profile=profile, severity=dict(severity))


def _placed(finding: Finding, draft: Draft) -> Finding:
    """A finding with its place in the file, for a draft whose text was drawn out of one."""
    if finding.start is None or (place := draft.place_at(finding.start)) is None:
        return finding
    detail = {**finding.detail, "place": place.name} if place.name else finding.detail
    if place.line is None:
        return replace(finding, detail=detail)
    return replace(finding, line=place.line, column=place.column, detail=detail)
