"""JUnit XML, as numguard writes it: a test case for each draft."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape

from numguard_spacy.batch import Result, Tally
from numguard_spacy.outputs.escaping import visible
from numguard_spacy.outputs.line import faults
from numguard_spacy.outputs.terminal import location

_CASE = re.compile(r' *<testcase name="(?P<name>[^"]*)" classname="(?P<classname>[^"]*)"')


def render(result: Result) -> str:
    draft = result.draft
    opening = f'    <testcase name="{_text(draft.id)}" classname="{_text(draft.case or draft.path or "")}"'
    if result.ok:
        return f"{opening}/>\n"
    message = faults(result)
    if draft.expected is not None and result.error is None:
        message = f"expected {draft.expected}, got {result.verdict}" + (message and f": {message}")
    findings = "\n".join(
        _text(f"{location(result, finding)}: [{finding.severity}] {finding.check}: {finding.message}")
        for finding in result.report.findings
    )
    failure = f'<failure message="{_text(message)}" type="GuardrailFailure">{findings}</failure>'
    return f"{opening}>\n      {failure}\n    </testcase>\n"


def assemble(lines: Iterable[str], tally: Tally) -> Iterator[str]:
    counts = f'name="numguard" tests="{tally.total}" failures="{tally.not_ok}" errors="0"'
    yield f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n'
    yield from _with_unique_names(lines)
    yield "  </testsuite>\n</testsuites>\n"


def _with_unique_names(lines: Iterable[str]) -> Iterator[str]:
    """GitLab keeps only the first case of a name and a class, so a repeat becomes "name (2)"."""
    uses: Counter[int] = Counter()  # by hash, since a batch may have millions of names
    for line in lines:
        if case := _CASE.match(line):
            first = key = hash(case.groups())
            name = case["name"]
            while key in uses:
                uses[first] += 1
                name = f"{case['name']} ({uses[first]})"
                key = hash((name, case["classname"]))
            uses[key] = 1
            line = line[: case.start("name")] + name + line[case.end("name") :]
        yield line


def _text(text: str) -> str:
    """XML cannot hold a control character even as an entity."""
    return escape(visible(text))
