import json
import re
from functools import cache
from pathlib import Path

import pytest

from numguard_spacy import FactSet, Guard

REPORTS = Path(__file__).parents[1] / "corpus" / "reports"
FOLDERS = sorted(folder.name for folder in REPORTS.iterdir())
# Faults that are not caught, and correct figures that are blocked. docs/accuracy.md counts them.
MISSED = {("survey", "48%")}
BLOCKED = {"survey": ["2.2"]}


def read(folder, name):
    return (REPORTS / folder / name).read_text(encoding="utf-8")


@cache
def guard(folder):
    return Guard(FactSet.load(REPORTS / folder / "facts.json"))


def marked(fault):
    return re.search(r"\[\[(.*?)\]\]", fault["wrong"])[1]


def known(is_known):
    return [pytest.mark.xfail(reason="a known gap", raises=AssertionError)] if is_known else []


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_correct_report_passes(folder):
    report = guard(folder).check(read(folder, "report.md"))
    assert [finding.text for finding in report.findings] == BLOCKED.get(folder, [])
    assert len(report.numbers) >= 20


@pytest.mark.parametrize(
    ("folder", "fault"),
    [
        pytest.param(
            folder, fault, id=f"{folder}-{fault['kind']}", marks=known((folder, marked(fault)) in MISSED)
        )
        for folder in FOLDERS
        for fault in json.loads(read(folder, "faults.json"))
    ],
)
def test_a_single_fault_is_caught(folder, fault):
    text = read(folder, "report.md").replace(fault["right"], fault["wrong"])
    start, end = text.index("[["), text.index("]]") - 2
    errors = guard(folder).check(text.replace("[[", "").replace("]]", "")).errors
    assert any(error.start < end and start < error.end for error in errors)


@pytest.mark.parametrize(
    ("folder", "draft"),
    [
        pytest.param(path.parent.name, draft, id=draft["id"])
        for path in sorted(REPORTS.glob("*/drafts.jsonl"))
        for draft in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    ],
)
def test_a_sample_draft_gets_its_verdict(folder, draft):
    report = guard(folder).check(draft["text"], period=draft.get("period"))
    assert report.passed is (draft["expected"] == "pass"), report.scorecard()
