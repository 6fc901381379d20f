"""A Python assertion for promptfoo."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numguard_spacy.files import dump_json
from numguard_spacy.integrations.grading import Grader
from numguard_spacy.readers import DOCUMENT_SUFFIXES

_SPLIT_LISTS = (
    "If `sources` was a list of texts, promptfoo made a test of each. "
    "Set `disableVarExpansion: true` in the test's options."
)


def get_assert(output: Any, context: Mapping[str, Any]) -> dict[str, Any]:
    """Pass an output with no errors. Facts come from the test's variables, or else the assertion's config.

    Bad facts or settings raise `InputError`, so that `not-python` cannot turn them into a pass.
    """
    text = output if isinstance(output, str) else "" if output is None else dump_json(output)
    test, variables = context.get("test") or {}, context.get("vars") or {}
    transcript = (context.get("metadata") or {}).get("messages")  # a provider may return its own
    grader = Grader(context.get("config") or {})
    report = grader.check(
        text, {**variables, **_files(context)}, transcript if isinstance(transcript, list) else ()
    )
    reason = report.scorecard()
    is_expanded = test and not (test.get("options") or {}).get("disableVarExpansion")
    if not report.passed and is_expanded and isinstance(variables.get("sources"), str):
        reason += f"\n{_SPLIT_LISTS}"
    return {"pass": report.passed, "score": float(report.passed), "reason": reason}


def _files(context: Mapping[str, Any]) -> dict[str, Path]:
    """The documents that variables name. promptfoo hands over only their text, which ruins a workbook."""
    written = (context.get("test") or {}).get("vars") or {}
    provider = context.get("provider")
    folder = (provider.get("config") or {}).get("basePath") if isinstance(provider, Mapping) else None
    files = {}
    for key in ("facts", "sources"):
        if isinstance(name := written.get(key), str) and name.startswith("file://"):
            path = Path(folder or "", name.removeprefix("file://"))
            if path.suffix.lower() in DOCUMENT_SUFFIXES and path.is_file():
                files[key] = path
    return files
