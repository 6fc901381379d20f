"""What the evaluation tools share: a test's own settings, and a report on one model output."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numguard_spacy.checks.vocabulary import load_vocabulary
from numguard_spacy.errors import InputError, brief, did_you_mean
from numguard_spacy.facts import FactSet
from numguard_spacy.files import parse_json, parse_yaml
from numguard_spacy.guard import Guard
from numguard_spacy.inputs.record import draft_from
from numguard_spacy.pipeline.settings import as_fact_set
from numguard_spacy.report import Report

# A test may set these for itself, with the meaning that they have in a JSONL record.
OWN_KEYS = ("facts", "sources", "banned_phrases", "jargon", "required_names", "period", "first_edition")
_SHARED_KEYS = (*OWN_KEYS, "vocabulary", "profile", "severity")


class Grader:
    """Checks outputs with settings that all tests share, and those of each test."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        for key in settings:
            if key not in _SHARED_KEYS:
                hint = did_you_mean(key, _SHARED_KEYS, f"The keys are: {', '.join(_SHARED_KEYS)}.")
                raise InputError(f"unknown setting {brief(key)}. {hint}")
        shared = draft_from({**settings, "facts": None, "text": ""}, "settings", "settings")
        words = load_vocabulary(_path(settings["vocabulary"])) if settings.get("vocabulary") else None
        self._sources = shared.sources
        self._guard = Guard(
            _facts(settings.get("facts")),
            banned_phrases=[*(words.banned_phrases if words else ()), *shared.banned_phrases],
            jargon={**(words.jargon if words else {}), **shared.jargon},
            required_names=shared.required_names,
            profile=settings.get("profile") or "default",
            period=shared.period,
            first_edition=bool(shared.first_edition),
            severity=settings.get("severity"),
        )

    def check(self, output: str, test: Mapping[str, Any]) -> Report:
        own = {key: test[key] for key in OWN_KEYS if key in test}
        draft = draft_from({**own, "facts": None, "text": output}, "test", "test")
        return self._guard.check(
            draft, facts=_facts(own.get("facts")), sources=draft.sources or self._sources
        )


def _facts(given: Any) -> FactSet | None:
    """Facts from their data, a file's path, or a JSON or YAML file's text, as promptfoo passes a file."""
    if isinstance(given, str) and given.lstrip().startswith(("{", "[")):
        try:
            given = parse_json(given)
        except ValueError as error:
            raise InputError(f"the facts are not valid JSON: {error}") from error
    elif isinstance(given, str) and "\n" in given.strip():
        given = parse_yaml(given)
    elif isinstance(given, str):
        given = _path(given.strip()) if given.strip() else None
    return None if given is None else as_fact_set(given)


def _path(name: str | Path) -> Path:
    return Path(str(name).removeprefix("file://"))
