import json
from pathlib import Path
from xml.etree import ElementTree

import docx
import pytest
from junitparser import JUnitXml

from numguard_spacy.checks.checklist import NAMES
from numguard_spacy.checks.draft import UNREAD
from numguard_spacy.cli.console import Progress
from numguard_spacy.lexicon import load

GOOD, BAD = "We shipped 412 orders.", "We shipped 977 orders."
HOSTILE = '<b a="1">&\x1b[31m\x00\x9b\u202e\ud800\n]]>[x](y)'


@pytest.fixture
def mixed(workspace):
    return workspace.batch(
        {"id": "good", "text": GOOD},
        {"id": "bad", "text": BAD},
        {"id": "known", "text": BAD, "expected": "fail"},
        {"id": "surprise", "text": GOOD, "expected": "fail"},
    )


def test_line(workspace):
    jargon = {"nugget": "figure"}
    batch = workspace.batch(
        {"id": "r0", "text": GOOD},
        {"id": "r1", "text": "A nugget: 9% of 45 stores, all 45, paid $1,100.", "jargon": jargon},
        {"id": "r2", "text": "What a nugget.", "jargon": jargon, "required_names": ["orders"]},
    )
    assert workspace.check(batch, "--format", "line").stdout.splitlines() == [
        "FAIL r1: $1,100, 45, 9%; jargon: nugget",
        "FAIL r2: jargon: nugget; required_facts: orders",
    ]


def test_text(workspace):
    report = workspace.write("r.md", "# Orders\n\nAll is well. In 東京 we\nshipped 977 orders. Next.\n")
    lines = workspace.check(report, "--format", "text").stdout.splitlines()
    assert lines[0].startswith("r.md:4:9: error[numbers_grounded]: ")
    assert lines[1:3] == ["  | In 東京 we shipped 977 orders.", "  |                    ^^^"]
    assert lines[-1] == "1 draft: 0 passed, 1 failed."


def test_text_wraps_a_long_sentence_with_its_marks(workspace):
    report = workspace.write("r.md", f"{'Then ' * 500}we shipped 977 orders{' again' * 500}.")
    lines = workspace.check(report, "--format", "text").stdout.splitlines()
    marks = next(index for index, line in enumerate(lines) if "^" in line)
    assert lines[marks - 1][lines[marks].index("^") :].startswith("977")
    assert len(lines) < 12


def test_text_names_the_paragraph_where_there_is_no_line(workspace):
    document = docx.Document()
    document.add_paragraph(GOOD)
    document.add_paragraph(BAD)
    document.save("r.DOCX")
    assert workspace.check("r.DOCX", "--format", "text").stdout.startswith("r.DOCX, paragraph 2: error")


def test_output_is_the_jsonl_whatever_the_format(workspace, mixed):
    done = workspace.check(mixed, "--output", "out.jsonl", "--format", "text")
    assert done.stdout.endswith("4 drafts: 2 passed, 2 failed. 2 not as expected.\n")
    assert Path("out.jsonl").read_text() == workspace.check(mixed).stdout


def test_json(workspace, mixed):
    assert workspace.check(mixed, "--json", "out.json", "--quiet").output == ""
    summary = json.loads(Path("out.json").read_text())
    assert (summary["total"], summary["not_ok"], summary["all_ok"]) == (4, 2, False)
    assert [case["ok"] for case in summary["cases"]] == [True, False, True, False]
    known = summary["cases"][2]
    assert known.pop("findings")[0]["text"] == "977"
    assert known == {
        "name": "known",
        "classname": "drafts.jsonl",
        "expected": "fail",
        "verdict": "fail",
        "ok": True,
        "passed": False,
        "n_errors": 1,
        "n_warnings": 0,
    }


def test_junit(workspace, mixed):
    workspace.check(mixed, "--junit", "out.xml")
    [suite] = JUnitXml.fromfile("out.xml")
    assert (suite.tests, suite.failures) == (4, 2)
    assert [(case.name, failure.type, failure.message) for case in suite for failure in case.result] == [
        ("bad", "GuardrailFailure", "977"),
        ("surprise", "GuardrailFailure", "expected fail, got pass"),
    ]


def test_sarif(workspace, mixed):
    report = workspace.write("my reports/r.md", f"Hello.\r\n😀 {BAD}")
    workspace.check(str(Path(report).absolute()), mixed, "--sarif", "out.sarif")
    [run] = json.loads(Path("out.sarif").read_text())["runs"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert all(
        rule["fullDescription"]["text"] and rule["help"]["text"] for rule in run["tool"]["driver"]["rules"]
    )
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert [(place["artifactLocation"]["uri"], place["region"]) for place in places] == [
        ("my%20reports/r.md", {"startLine": 2, "startColumn": 14, "endLine": 2, "endColumn": 17}),
        ("drafts.jsonl", {"startLine": 2}),
        ("drafts.jsonl", {"startLine": 3}),
    ]


def test_every_check_has_a_sarif_rule():
    assert set(load("rules")) == {*NAMES, UNREAD}


@pytest.mark.parametrize("format", ["text", "line", "jsonl"])
def test_hostile_text_stays_text(workspace, format):
    facts = [{"name": HOSTILE, "value": 412, "label": HOSTILE}]
    record = {"id": HOSTILE, "text": f"{HOSTILE} {BAD}", "facts": facts, "required_names": [HOSTILE]}
    workspace.batch(record, {"text": "x", "period": HOSTILE}, name="in/\x1b[2J\u202e.jsonl")
    workspace.write("in/\x1b[2J.png", "")
    done = workspace.check("in", "--format", format, "--junit", "out.xml", "--sarif", "out.sarif")
    xml, sarif = Path("out.xml").read_text(), Path("out.sarif").read_text()
    messages = "".join(result["message"]["text"] for result in json.loads(sarif)["runs"][0]["results"])
    assert "977" in done.stdout
    for shown in (done.stdout, done.stderr, xml, messages):
        assert shown.replace("\n", "").isprintable()
    assert {element.tag for element in ElementTree.fromstring(xml).iter()} == {
        "testsuites",
        "testsuite",
        "testcase",
        "failure",
    }
    assert "[x](y)" not in messages


def test_progress_goes_to_standard_error(workspace, mixed, monkeypatch):
    monkeypatch.setattr(Progress, "DELAY_SECONDS", 0)
    done = workspace.check(mixed)
    assert done.stderr.startswith("checked 1 draft")
    assert len(workspace.results(done)) == 4
    assert workspace.check(mixed, "--quiet", "--format", "jsonl").output == done.stdout
