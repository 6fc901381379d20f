"""A Python assertion for promptfoo."""

from collections.abc import Mapping
from typing import Any

from numguard_spacy.files import dump_json
from numguard_spacy.integrations.grading import Grader


def get_assert(output: Any, context: Mapping[str, Any]) -> dict[str, Any]:
    """Pass an output with no errors. Facts come from the test's variables, or else the assertion's config.

    Bad facts or settings raise `InputError`, so that `not-python` cannot turn them into a pass.
    """
    text = output if isinstance(output, str) else "" if output is None else dump_json(output)
    report = Grader(context.get("config") or {}).check(text, context.get("vars") or {})
    return {"pass": report.passed, "score": float(report.passed), "reason": report.scorecard()}
