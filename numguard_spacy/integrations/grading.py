"""What the evaluation tools share: a test's own settings, and a report on one model output."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numguard_spacy.checks.vocabulary import load_vocabulary
from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError, brief, did_you_mean
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.factset import fiscal_month
from numguard_spacy.files import parse_json, parse_yaml
from numguard_spacy.guard import Guard
from numguard_spacy.inputs.record import draft_from
from numguard_spacy.pipeline.settings import as_fact_set
from numguard_spacy.report import Report

# A test may set these for itself, with the meaning that they have in a JSONL record.
EVIDENCE_KEYS = ("sources", "tables", "data", "messages")
OWN_KEYS = ("facts", *EVIDENCE_KEYS, "banned_phrases", "jargon", "required_names", "period", "first_edition")
_GUARD_KEYS = ("severity", "unverified", "decisions", "fiscal_year_end")
_SHARED_KEYS = (*OWN_KEYS, "vocabulary", "profile", *_GUARD_KEYS)
_YAML_OPENING = re.compile(r"(?:\s*#.*\n)*\s*(?:-|[\w\"']+:\s)")


class Grader:
    """Checks outputs with settings that all tests share, and those of each test."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        for key in settings:
            if key not in _SHARED_KEYS:
                hint = did_you_mean(key, _SHARED_KEYS, f"The keys are: {', '.join(_SHARED_KEYS)}.")
                raise InputError(f"unknown setting {brief(key)}. {hint}")
        self._shared = {key: settings[key] for key in EVIDENCE_KEYS if settings.get(key) is not None}
        self._fiscal_year_end = fiscal_month(settings.get("fiscal_year_end"))
        shared = _draft("", settings)
        words = load_vocabulary(_path(settings["vocabulary"])) if settings.get("vocabulary") else None
        self._guard = Guard(
            self._facts(settings.get("facts")),
            banned_phrases=[*(words.banned_phrases if words else ()), *shared.banned_phrases],
            jargon={**(words.jargon if words else {}), **shared.jargon},
            required_names=shared.required_names,
            profile=settings.get("profile") or "default",
            period=shared.period,
            first_edition=bool(shared.first_edition),
            **{key: settings[key] for key in _GUARD_KEYS if key in settings},
        )

    def check(self, output: str, test: Mapping[str, Any], transcript: Sequence[Any] = ()) -> Report:
        """`transcript` is the conversation that led to the output, if the tool has it."""
        own = {key: test[key] for key in OWN_KEYS if test.get(key) not in (None, "")}
        draft = _draft(output, {"messages": transcript} | self._shared | own)
        return self._guard.check(draft, facts=self._facts(own.get("facts")))

    def _facts(self, given: Any) -> FactSet | None:
        """Facts from their data, their files' paths, or a file's text, which is how promptfoo passes one."""
        if isinstance(given, str):
            text = given.removeprefix("\ufeff").strip()
            if text.startswith(("{", "[")):
                given = _parsed("the facts", text)
            elif "\n" not in text:
                given = _path(text) if text else None
            elif _YAML_OPENING.match(text):
                given = parse_yaml(text)
            else:
                return _table_facts(text, self._fiscal_year_end)
        if isinstance(given, list):
            given = [_path(item) if isinstance(item, str) else item for item in given]
        return None if given is None else as_fact_set(given, self._fiscal_year_end)


def _draft(text: str, settings: Mapping[str, Any]) -> Draft:
    record = {**settings, "facts": None, "text": text}
    for key in ("tables", "messages"):
        if isinstance(written := record.get(key), str):
            record[key] = _parsed(f"the {key}", written)
    return draft_from(record, "test", "test")


def _parsed(what: str, text: str) -> Any:
    try:
        return parse_json(text)
    except ValueError as error:
        raise InputError(f"{what} are not valid JSON: {error}") from error


def _table_facts(text: str, fiscal_year_end: int | None) -> FactSet:
    """The facts of a CSV or TSV file's text."""
    if "\0" in text or "\ufffd" in text:
        raise InputError("the facts are not text. For a workbook, give its path without file://.")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "facts.csv")).write_text(text, encoding="utf-8")
        return as_fact_set(path, fiscal_year_end)


def _path(name: str | Path) -> Path:
    return Path(str(name).removeprefix("file://"))
