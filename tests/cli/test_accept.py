import json
from pathlib import Path

import pytest

ID = "9f2c41d07be3a6f1"


def test_an_accepted_finding_no_longer_fails_its_draft(workspace):
    report = workspace.write("r.md", workspace.BAD)
    [finding] = workspace.results(workspace.check(report))[0]["findings"]
    assert finding["id"] in workspace.check(report, "--format", "text").stdout
    workspace.run("accept", finding["id"], "--decisions", "d.jsonl", "--reason", "Late orders", "--by", "QC")
    done = workspace.check(report, "--decisions", "d.jsonl", "--format", "text")
    assert done.exit_code == 0
    assert "Accepted by QC on 20" in done.stdout
    workspace.run("accept", finding["id"], "--decisions", "d.jsonl", "--reject")
    assert workspace.check(report, "--decisions", "d.jsonl").exit_code == 1


def test_an_alias_is_a_line_of_its_own(workspace):
    workspace.run(
        "accept", "--alias", "till roll = revenue", "--decisions", "d.jsonl", "--reason", "Our word"
    )
    assert (
        json.loads(Path("d.jsonl").read_text()).items() >= {"alias": "till roll", "name": "revenue"}.items()
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([ID], "needs a reason"),
        ([ID, "--reason", " "], "needs a reason"),
        ([ID, "9f2c", "--reason", "Agreed"], "'9f2c' is not a finding's id"),
        (["--reason", "Agreed"], "name a finding's id"),
        (["--alias", "takings", "--reason", "Agreed"], "--alias"),
    ],
)
def test_bad_input_writes_nothing(workspace, arguments, cause):
    assert cause in workspace.error(workspace.run("accept", *arguments, "--decisions", "d.jsonl"))
    assert not Path("d.jsonl").exists()


def test_a_broken_line_is_named_and_accepts_nothing(workspace):
    report = workspace.write("r.md", workspace.BAD)
    [finding] = workspace.results(workspace.check(report))[0]["findings"]
    workspace.batch(
        {"id": finding["id"], "decision": "accept", "reason": "Agreed"}, '{"id": ', name="d.jsonl"
    )
    assert "d.jsonl: line 2" in workspace.error(workspace.check(report, "--decisions", "d.jsonl"))
