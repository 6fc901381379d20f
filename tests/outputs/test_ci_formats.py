"""What GitHub asks of SARIF, and GitLab of JUnit XML."""

import json
from pathlib import Path

import pytest
from junitparser import JUnitXml

from numguard_spacy.batch import Result, Tally
from numguard_spacy.draft import Draft
from numguard_spacy.facts import FactSet
from numguard_spacy.outputs import junit, sarif
from numguard_spacy.report import Finding, Report

ACCEPTED = {"decision": "accept", "reason": "Protocol dose", "by": "QC", "at": "2027-01-05T09:30:00Z"}


def result(*findings, id="r.md", path="r.md"):
    return Result(Draft("Text.", id=id, path=path), Report(findings), FactSet())


def sarif_run(*results):
    lines = "".join(sarif.render(each, Path.cwd()) for each in results).splitlines(keepends=True)
    [run] = json.loads("".join(sarif.assemble(lines, Tally.of(results))))["runs"]
    return run


def test_an_unreadable_draft_is_a_result_of_a_run_that_succeeded():
    run = sarif_run(Result.unchecked(Draft("", id="r.pdf", path="r.pdf"), "r.pdf: it is damaged"))
    assert run["invocations"] == [{"executionSuccessful": True}]
    assert [(each["ruleId"], each["level"]) for each in run["results"]] == [("draft", "error")]


def test_past_githubs_limit_errors_are_kept_first_and_the_rest_are_counted():
    warning, error = Finding("jargon", "Plain words.", "WARN"), Finding("mine", "Wrong.")
    run = sarif_run(result(*[warning] * 24_999), result(error, error, error))
    rules = [each["ruleId"] for each in run["results"]]
    assert (len(rules), rules.count("mine")) == (25_000, 3)
    assert "mine" in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    [notice] = run["invocations"][0]["toolExecutionNotifications"]
    assert notice["message"]["text"].startswith("2 of 25,002 findings are left out")


def test_a_result_carries_its_id_outcome_and_decision():
    rejected = ACCEPTED | {"decision": "reject"}
    plain, accepted, real = sarif_run(
        result(
            Finding("draft", "Empty."),
            Finding("units", "No.", "WARN", outcome="unverified", id="ab12", decision=ACCEPTED),
            Finding("units", "No.", outcome="contradicted", id="cd34", decision=rejected),
        )
    )["results"]
    assert accepted["fingerprints"] == {"findingId/v1": "ab12"}
    assert accepted["partialFingerprints"] == {"primaryLocationLineHash": "ab12"}
    assert accepted["suppressions"] == [
        {"kind": "external", "status": "accepted", "justification": "Protocol dose"}
    ]
    assert real["properties"] == {"outcome": "contradicted", "decision": rejected}
    assert (plain["suppressions"], real["suppressions"], "fingerprints" in plain) == ([], [], False)


@pytest.mark.parametrize(
    "ids, names",
    [
        (["a", "b", "a", "a"], ["a", "b", "a (2)", "a (3)"]),
        (["a", "a (2)", "a", "a (2)"], ["a", "a (2)", "a (3)", "a (2) (2)"]),
        (['" classname="', '" classname="'], ['" classname="', '" classname=" (2)']),
    ],
)
def test_no_two_junit_cases_of_a_file_share_a_name(ids, names):
    results = [result(Finding("units", "No."), Finding("dates", "No."), id=id) for id in ids]
    results.append(result(id=ids[0], path="other.jsonl"))
    lines = "".join(map(junit.render, results)).splitlines(keepends=True)
    [suite] = JUnitXml.fromstring("".join(junit.assemble(lines, Tally.of(results))).encode())
    assert [case.name for case in suite] == [*names, ids[0]]
