import json

import pytest

TEXT = "We shipped 412 orders and 977 crates."


def mention(written, ok, kind):
    return {"start": TEXT.index(written), "end": TEXT.index(written) + len(written), "ok": ok, "kind": kind}


LABELLED = (
    {"id": "a", "text": TEXT, "gold": [mention("412", True, "count"), mention("977", False, "invented")]},
    {"id": "b", "text": TEXT, "gold": [mention("412", False, "stale"), mention("977", True, "count")]},
    {"id": "c", "text": TEXT, "gold": [mention("412", True, "count")]},
)


def evaluate(workspace, *arguments, records=LABELLED):
    return workspace.run("evaluate", workspace.batch(*records), "--facts", "facts.json", *arguments)


def test_rates_by_kind(workspace):
    done = evaluate(workspace)
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "catch          50.0%  1 of 2",
        "  invented    100.0%  1 of 1",
        "  stale         0.0%  0 of 1",
        "false alarms   33.3%  1 of 3",
        "  count        33.3%  1 of 3",
    ]


def test_show_lists_the_mistakes(workspace):
    missed, false_alarm = evaluate(workspace, "--show").stdout.splitlines()[:2]
    assert missed == "missed b (stale): We shipped [412] orders and 977 crates."
    assert false_alarm.startswith("false alarm b (count): We shipped 412 orders and [977] crates. -> ")


def test_a_rate_of_nothing_is_not_zero(workspace):
    rates = json.loads(evaluate(workspace, "--as-json", records=LABELLED[2:]).stdout)
    assert (rates["catch"]["percent"], rates["false_alarms"]["percent"]) == (None, 0)


@pytest.mark.parametrize("gold", [None, [{"start": 0, "end": 99, "ok": True}], [{"start": 0, "end": 2}]])
def test_bad_labels_do_not_drop_the_others(workspace, gold):
    done = evaluate(workspace, records=[{"text": TEXT, "gold": gold}, *LABELLED])
    assert "drafts.jsonl, line 1" in workspace.error(done)
    assert "1 of 3" in done.stdout


def test_nothing_to_measure_is_an_error(workspace):
    assert "nothing to measure" in workspace.error(evaluate(workspace, records=[{"text": TEXT, "gold": []}]))
