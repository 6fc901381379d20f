import json

import pytest

OLD = "Region,Revenue ($),Orders\nNorth,548317,6120\nSouth,391206,4410\nWest,274894,3917\n"
TEXT = """# Sales

North had revenue of $548,317. South took 4,410 orders.

West had revenue of about $275,000. Total revenue was $1,214,417.
"""


def changes(workspace, new, *more, text=TEXT):
    files = workspace.write("r.md", text), workspace.write("cut1.csv", OLD), workspace.write("cut2.csv", new)
    return workspace.run("changes", files[0], "--old", files[1], "--facts", files[2], *more)


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (OLD, []),
        (OLD.replace("6120", "6121"), []),
        ("Region,Orders,Revenue ($)\nWest,3917,274894\nSouth,4410,391206\nNorth,6120,548317.0\n", []),
        (OLD.replace("4410", "4502"), [("4,410", False)]),
        (OLD.replace("274894", "274994"), [("$275,000", True), ("$1,214,417", False)]),
        (OLD + "East,100000,900\n", [("$1,214,417", False)]),
    ],
)
def test_the_sentences_that_rest_on_a_changed_fact(workspace, new, expected):
    done = changes(workspace, new, "--jsonl")
    found = [change for line in done.stdout.splitlines() for change in json.loads(line)["changes"]]
    assert [(it["text"], it["status"] == "holds") for it in found] == expected
    assert done.exit_code == bool(expected)


def test_text_says_from_what_to_what(workspace):
    lines = changes(workspace, OLD.replace("4410", "4502")).stdout.splitlines()
    assert lines[:3] == ["r.md, line 3: must change", "  | South took 4,410 orders.", "  4,410 -> 4,502"]
    assert "4,410" in lines[3]
    assert "cut2.csv" in lines[3]
    assert lines[-1] == "1 sentence rests on facts that differ, and 1 must change."


def test_a_fact_that_is_gone_is_a_change(workspace):
    done = changes(workspace, OLD.replace("South,391206,4410\n", ""), text="South took 4,410 orders.")
    assert "-> absent" in done.stdout
    assert done.exit_code == 1


def test_a_figure_that_now_matches_another_fact_is_not_said_to_hold(workspace):
    fact = {"name": "shipped", "value": 412, "label": "orders"}
    old, new = [fact], [fact | {"value": 430}, fact | {"name": "billed"}]
    files = (
        workspace.write("r.md", workspace.GOOD),
        workspace.write("a.json", old),
        workspace.write("b.json", new),
    )
    assert "look again" in workspace.run("changes", files[0], "--old", files[1], "--facts", files[2]).stdout


def test_a_figure_that_rests_on_no_fact_is_owned_up_to(workspace):
    done = changes(workspace, OLD, text="We planted 85 trees.")
    assert (done.exit_code, done.stderr[:11]) == (0, "1 figure(s)")


def test_a_draft_that_cannot_be_read_is_not_unchanged(workspace):
    workspace.write("r.docx", b"not a Word file")
    done = workspace.run("changes", "r.docx", "--old", "facts.json", "--facts", "facts.json")
    assert "r.docx" in workspace.error(done)
