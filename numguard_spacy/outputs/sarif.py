"""SARIF 2.1.0, in the form that GitHub code scanning reads."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from numguard_spacy.batch import Result, Tally
from numguard_spacy.lexicon import load
from numguard_spacy.outputs.escaping import visible
from numguard_spacy.outputs.jsonl import encode
from numguard_spacy.outputs.summary import json_array
from numguard_spacy.report import Finding

_LINE_END = re.compile(r"\r\n?|\n")
_LEVELS = {"ERROR": "error", "WARN": "warning"}
_LEVEL = ', "level": '  # a result's line opens with its rule and its level, which spares parsing it whole
_MAX_RESULTS = 25_000  # GitHub refuses a run with more


def render(result: Result, root: Path) -> str:
    """A line for each finding. Paths are given from `root`, the folder that the run began in."""
    return "".join(encode(_result(result, finding, root)) + "\n" for finding in result.report.findings)


def assemble(lines: Iterable[str], _: Tally) -> Iterator[str]:
    from importlib.metadata import version

    kept, total = _most_severe(lines)
    used = {json.loads(opening + "}")["ruleId"] for opening in {line.partition(_LEVEL)[0] for line in kept}}
    rules = [_rule(check) for check in sorted(used | set(load("rules")))]
    driver = {"name": "numguard-spacy", "semanticVersion": version("numguard-spacy"), "rules": rules}
    # A draft that cannot be read is a result like any other: GitHub drops the whole of a run that failed.
    invocation: dict[str, Any] = {"executionSuccessful": True}
    if left_out := total - len(kept):
        notice = f"{left_out:,} of {total:,} findings are left out, as GitHub takes no more. See --output."
        invocation["toolExecutionNotifications"] = [{"level": "warning", "message": {"text": notice}}]
    yield '{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [{\n'
    yield '"columnKind": "unicodeCodePoints",\n"results": '
    yield from json_array(kept)
    yield f',\n"invocations": {encode([invocation])},\n'
    yield f'"tool": {json.dumps({"driver": driver}, indent=1)}\n}}]}}\n'


def _most_severe(lines: Iterable[str]) -> tuple[list[str], int]:
    """The results that fit in one upload, in their order, and how many there were. Errors are kept first."""
    errors: list[tuple[int, str]] = []
    warnings: list[tuple[int, str]] = []
    total = 0
    for total, line in enumerate(lines, 1):
        alike = errors if line.partition(_LEVEL)[2].startswith('"error"') else warnings
        if len(alike) < _MAX_RESULTS:
            alike.append((total, line))
    return [line for _, line in sorted((errors + warnings)[:_MAX_RESULTS])], total


def _rule(check: str) -> dict[str, Any]:
    users_own = {"fault": f"The check {check} failed.", "remedy": "See the finding's message."}
    rule = load("rules").get(check, users_own)
    return {
        "id": check,
        "name": check.title().replace("_", ""),
        "shortDescription": {"text": rule["fault"]},
        "fullDescription": {"text": f"{rule['fault']} {rule['remedy']}"},
        "help": {"text": rule["remedy"]},
    }


def _result(result: Result, finding: Finding, root: Path) -> dict[str, Any]:
    draft = result.draft
    is_record = draft.id != draft.path
    within = [draft.id if is_record else None, finding.detail.get("place")]
    message = ": ".join(str(part) for part in [*within, finding.message] if part)
    place = {
        "artifactLocation": {"uri": _uri(draft.path or draft.id, root)},
        "region": {"startLine": result.line or 1} if is_record else _region(result, finding),
    }
    return {
        "ruleId": finding.check,
        "level": _LEVELS[finding.severity],
        "message": {"text": _message(message)},
        "locations": [{"physicalLocation": place}],
        **_fingerprints(finding),
        "suppressions": _suppressions(finding),
        "properties": {"outcome": finding.outcome, "decision": finding.decision and dict(finding.decision)},
    }


def _fingerprints(finding: Finding) -> dict[str, dict[str, str]]:
    """GitHub reads only the second. Its own is a hash of the line, and a Word file has no lines."""
    if not finding.id:
        return {}
    return {
        "fingerprints": {"findingId/v1": finding.id},
        "partialFingerprints": {"primaryLocationLineHash": finding.id},
    }


def _suppressions(finding: Finding) -> list[dict[str, str]]:
    """SARIF wants this list on every result or on none."""
    if not finding.decision or finding.decision["decision"] != "accept":
        return []
    return [{"kind": "external", "status": "accepted", "justification": visible(finding.decision["reason"])}]


def _region(result: Result, finding: Finding) -> dict[str, int]:
    """GitHub needs a line, so a finding with none is put on the first."""
    if finding.line is None or finding.column is None or finding.start is None or finding.end is None:
        return {"startLine": 1}
    *earlier, last = _LINE_END.split(result.draft.text[finding.start : finding.end])
    end_line, end_column = finding.line + len(earlier), len(last) + (1 if earlier else finding.column)
    if (place := result.draft.place_at(finding.end - 1)) and place.line and place.column:
        end_line, end_column = place.line, place.column + 1
    return {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": end_line,
        "endColumn": end_column,
    }


@lru_cache(maxsize=1)
def _uri(name: str, root: Path) -> str:
    """Relative where it can be, since GitHub matches paths from the repository's root."""
    path = Path(os.path.normpath(root / name))
    return (
        quote(os.fsencode(path.relative_to(root).as_posix())) if path.is_relative_to(root) else path.as_uri()
    )


def _message(text: str) -> str:
    """In a SARIF message, square brackets can make a link and curly ones a placeholder."""
    text = visible(text).replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return text
