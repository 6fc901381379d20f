import json
from functools import cache
from pathlib import Path

import pytest

from numguard_spacy import FactSet, Guard

REPORTS = Path(__file__).parents[1] / "corpus" / "reports"
FOLDERS = sorted(folder.name for folder in REPORTS.iterdir())
# A wrong value may by chance be that of some other fact.
WRONG_VALUE = {"numbers_grounded", "attribution", "unconfirmed"}
CHECKS = {
    "invented": {"numbers_grounded"},
    "rounding": {"numbers_grounded"},
    "swapped_subject": {"attribution", "unconfirmed"},
    "swapped_measure": {"attribution", "unconfirmed"},
    "swapped_period": {"attribution"},
    "direction": {"direction"},
    "unit": {"units"},
    "scale": {"units"},
    "derived": WRONG_VALUE | {"statements"},
    "hedge": WRONG_VALUE,
    "date": {"dates"},
}


def read(folder, name):
    return (REPORTS / folder / name).read_text(encoding="utf-8")


FAULTS = [(folder, fault) for folder in FOLDERS for fault in json.loads(read(folder, "faults.json"))]
each_fault = pytest.mark.parametrize(
    ("folder", "fault"), FAULTS, ids=[f"{folder}-{fault['wrong']}" for folder, fault in FAULTS]
)


@cache
def guard(folder):
    return Guard(FactSet.load(REPORTS / folder / "facts.json"))


def errors_at(folder, text, start, end):
    return [error for error in guard(folder).check(text).errors if error.start < end and start < error.end]


@cache
def checked(folder, right, wrong):
    """A report with one fault, and the errors on that fault."""
    marked = read(folder, "report.md").replace(right, wrong)
    text = marked.replace("[[", "").replace("]]", "")
    return text, errors_at(folder, text, marked.index("[["), marked.index("]]") - len("[["))


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_correct_report_passes(folder):
    report = guard(folder).check(read(folder, "report.md"))
    assert not report.findings, report.scorecard()
    assert len(report.numbers) >= 20


@each_fault
def test_a_fault_is_caught_as_its_kind(folder, fault):
    _, errors = checked(folder, fault["right"], fault["wrong"])
    assert len(errors) == 1
    assert errors[0].check in CHECKS[fault["kind"]], errors[0].message


@each_fault
def test_a_suggestion_mends_its_fault(folder, fault):
    text, errors = checked(folder, fault["right"], fault["wrong"])
    for error in (error for error in errors if error.suggestion):
        assert (error.outcome, error.suggestion) == (
            "contradicted",
            fault.get("suggestion", error.suggestion),
        )
        mended = text[: error.start] + error.suggestion + text[error.end :]
        assert not errors_at(folder, mended, error.start, error.start + len(error.suggestion))


def test_most_faults_get_a_suggestion():
    errors = [checked(folder, fault["right"], fault["wrong"])[1] for folder, fault in FAULTS]
    assert sum(any(error.suggestion for error in each) for each in errors) >= 0.7 * len(FAULTS)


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
