import json
from pathlib import Path

import pytest

from numguard_spacy.inputs import jsonl

GOOD, BAD = "We shipped 412 orders.", "We shipped 977 orders."


@pytest.mark.parametrize(
    ("text", "expected", "code"),
    [
        (GOOD, None, 0),
        (BAD, None, 1),
        (BAD, "fail", 0),
        (GOOD, "fail", 1),
        (BAD, "pass", 1),
        (BAD, "FAIL", 0),
    ],
)
def test_exit_code(workspace, text, expected, code):
    done = workspace.check(workspace.batch({"id": "r1", "text": text, "expected": expected}))
    assert (done.exit_code, done.stderr) == (code, "")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ('{"id": "b", "text": "cut', "not valid JSON at column"),
        ("[1]", "JSON object"),
        ({"id": "b"}, 'no "text"'),
        ({"text": 4}, '"text" must be text'),
        ({"text": "x", "expected": "maybe"}, '"expected"'),
        ({"text": "x", "first_edition": "no"}, '"first_edition"'),
        ({"text": "x", "banned_phrases": [1]}, '"banned_phrases"'),
        ({"text": "x", "jargon": ["nugget"]}, '"jargon"'),
        ({"text": "x", "period": "soon"}, "soon"),
        ({"text": "x", "required_names": ["margin"], "expected": "fail"}, "margin"),
        ({"text": "x", "facts": [{"name": "margin", "value": True}]}, "margin"),
        ('{"text": "x", "facts": [{"name": "margin", "value": NaN}]}', "margin"),
        ('{"text": "x", "text": "y"}', "twice"),
        pytest.param('{"text": "x", "facts": ' + "[" * 200_000, "nested", id="deep"),
    ],
)
def test_a_bad_record_fails_alone(workspace, record, cause):
    done = workspace.check(workspace.batch({"id": "a", "text": GOOD}, record, {"id": "c", "text": GOOD}))
    error = workspace.error(done)
    assert "drafts.jsonl, line 2: " in error
    assert cause in error
    results = workspace.results(done)
    assert [result["passed"] for result in results] == [True, False, True]
    assert [finding["check"] for finding in results[1]["findings"]] == ["draft"]


def test_a_bad_record_keeps_its_id(workspace):
    done = workspace.check(workspace.batch({"id": 7}, "{"))
    assert workspace.verdicts(done) == [("7", False), ("drafts.jsonl:2", False)]


def test_a_line_past_the_limit_fails_alone(workspace, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_BYTES", 100)
    done = workspace.check(workspace.batch({"text": "x" * 500}, {"id": "c", "text": GOOD}))
    assert "line 1: the line is longer than the limit" in workspace.error(done)
    assert workspace.verdicts(done) == [("drafts.jsonl:1", False), ("c", True)]


def test_only_a_line_feed_ends_a_record(workspace):
    record = json.dumps({"id": "a", "text": f"Hello.\u2028\u0085{GOOD}"}, ensure_ascii=False)
    done = workspace.check(workspace.write("DRAFTS.JSONL", f"\ufeff{record}\r\n\r\n \n{record}"))
    assert workspace.verdicts(done) == [("a", True), ("a", True)]


@pytest.mark.parametrize("name", ["drafts.jsonl", "drafts.json"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_batch_saved_as_a_list(workspace, name, indent):
    records = json.dumps([{"id": "a", "text": GOOD}, {"id": "b", "text": BAD}], indent=indent)
    assert workspace.verdicts(workspace.check(workspace.write(name, records))) == [("a", True), ("b", False)]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_batch_in_another_encoding_is_refused_once(workspace, encoding):
    done = workspace.check(workspace.write("drafts.jsonl", '{"text": "Café"}\n'.encode(encoding)))
    assert "Save the file as UTF-8" in workspace.error(done)


def test_facts_in_a_record_are_exact_and_its_own(workspace):
    def record(value, before=""):
        return (
            f'{{{before}"text": "It is 0.30000000000000001.", "facts": [{{"name": "x", "value": {value}}}]}}'
        )

    nested = '"note": {"facts": [{"name": "x", "value": 0.30000000000000001}]}, '
    exact = record("0.30000000000000001")
    done = workspace.check(workspace.batch(exact, record("0.3"), exact, record("0.3", nested)))
    assert [passed for _, passed in workspace.verdicts(done)] == [True, False, True, False]


def test_records_with_the_same_facts_share_them():
    first, second = (
        jsonl.Line("d", 1, json.dumps({"text": text, "facts": [{"name": "x", "value": 1}]}).encode()).read()
        for text in (GOOD, BAD)
    )
    assert first.facts is second.facts


@pytest.mark.parametrize(
    ("stdin", "verdicts"),
    [
        (f"\n{GOOD}\n", [("<stdin>", True)]),
        (f"[Draft] {BAD}", [("<stdin>", False)]),
        (f'\n{{"id": "a", "text": "{GOOD}"}}\n{{"id": "b", "text": "{BAD}"}}', [("a", True), ("b", False)]),
        (json.dumps({"candidates": [{"label": "a", "text": GOOD}]}, indent=1), [("a", True)]),
        (json.dumps({"candidates": [{"label": "a", "text": GOOD}]}), [("a", True)]),
        (json.dumps({"id": "a", "text": GOOD, "candidates": 3}), [("a", True)]),
        (f'oops\n{{"id": "a", "text": "{GOOD}"}}\n', [("<stdin>:1", False), ("a", True)]),
        (f'{{\n{{"id": "a", "text": "{GOOD}"}}\n', [("<stdin>:1", False), ("a", True)]),
    ],
)
def test_standard_input(workspace, stdin, verdicts):
    assert workspace.verdicts(workspace.check("-", stdin=stdin)) == verdicts


@pytest.mark.parametrize("path", ["-", "empty.jsonl", "empty", "facts.json"])
def test_nothing_to_check_is_an_error(workspace, path):
    workspace.write("empty.jsonl", "\n")
    Path("empty").mkdir()
    assert "nothing to check" in workspace.error(workspace.check(path, stdin=""))


def test_a_missing_file_does_not_stop_the_others(workspace):
    done = workspace.check("gone.md", workspace.write("here.md", GOOD))
    assert "gone.md: No such file" in workspace.error(done)
    assert workspace.verdicts(done) == [("gone.md", False), ("here.md", True)]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--facts", "gone.json"], "gone.json"),
        (["--facts", "r.md"], "r.md"),
        (["--vocabulary", "gone.yaml"], "gone.yaml"),
        (["--require", "margin"], "margin"),
        (["--profile", "strict"], "strict"),
        (["--profile", "default", "--config", "own.cfg"], "not both"),
        (["--period", "soon"], "soon"),
        (["--format", "xml"], "xml"),
        (["--workers", "0"], "--workers"),
        (["--colour"], "--colour"),
        (["--output", "gone/out.jsonl"], "gone/out.jsonl"),
        (["--json", "out", "--junit", "out"], "both name"),
    ],
)
def test_a_bad_call(workspace, arguments, named):
    done = workspace.check(workspace.write("r.md", GOOD), *arguments)
    assert named in workspace.error(done)
    assert done.stdout == ""


def test_a_folder_names_what_it_skips(workspace):
    files = {
        "b.MD": GOOD,
        "a/c.txt": BAD,
        "d.Html": f"<p>{GOOD}</p>",
        "e.png": "",
        ".f.md": BAD,
        "g.json": "{}",
    }
    for name, content in files.items():
        workspace.write(f"in/{name}", content)
    done = workspace.check("in")
    assert workspace.verdicts(done) == [("in/a/c.txt", False), ("in/b.MD", True), ("in/d.Html", True)]
    assert [line.split(":")[0] for line in done.stderr.splitlines()] == [
        f"skipped in/{name}" for name in (".f.md", "e.png", "g.json")
    ]


def test_a_runs_own_files_are_not_drafts(workspace):
    workspace.write("r.md", GOOD)
    workspace.write("words.json", {"jargon": {"nugget": "figure"}})
    outputs = ["--output", "o.jsonl", "--json", "o.json", "--html", "o.html", "--sarif", "s.json"]
    for _ in range(2):
        done = workspace.check(".", "--vocabulary", "words.json", *outputs)
        assert (done.exit_code, workspace.verdicts(done)) == (0, [("r.md", True)])


@pytest.mark.parametrize("path", ["in", "in/drafts.jsonl"])
@pytest.mark.parametrize("target", ["in/drafts.jsonl", "link.jsonl", "facts.json"])
def test_an_output_never_overwrites_an_input(workspace, path, target):
    Path("link.jsonl").symlink_to(workspace.batch({"id": "a", "text": GOOD}, name="in/drafts.jsonl"))
    before = Path(target).read_bytes()
    assert "would overwrite the input" in workspace.error(workspace.check(path, "--output", target))
    assert Path(target).read_bytes() == before


@pytest.fixture
def sectors(workspace):
    workspace.write("sectors/retail.json", workspace.FACTS)
    workspace.write("sectors/energy.yaml", "- {name: orders, value: 977}")
    return lambda *arguments: workspace.run("check", "--facts", "sectors", *arguments)


def test_the_record_names_its_sector_before_the_flag(workspace, sectors):
    batch = workspace.batch({"id": "a", "text": BAD, "sector": "Energy"}, {"id": "b", "text": BAD})
    assert workspace.verdicts(sectors(batch, "--sector", "retail")) == [("a", True), ("b", False)]


@pytest.mark.parametrize("name", ["energy.md", "energy/2026/09.md", "Energy_Q3.md"])
def test_a_path_names_its_sector(workspace, sectors, name):
    assert sectors(workspace.write(name, BAD)).exit_code == 0


@pytest.mark.parametrize(("sector", "cause"), [("mining", "sector 'mining'"), (None, "Pass --sector")])
def test_a_missing_sector(workspace, sectors, sector, cause):
    done = sectors(
        workspace.batch({"id": "a", "text": GOOD, "sector": sector}, {"text": GOOD, "sector": "retail"})
    )
    assert cause in workspace.error(done)
    assert [passed for _, passed in workspace.verdicts(done)] == [False, True]


def test_a_bad_sector_file_is_reported_once(workspace, sectors):
    workspace.write("sectors/mining.json", "{")
    done = sectors(
        workspace.batch(*({"text": GOOD, "sector": name} for name in ("mining", "retail", "mining")))
    )
    assert "mining.json" in workspace.error(done)
    assert [passed for _, passed in workspace.verdicts(done)] == [False, True, False]


CASE = {
    "name": "shipping",
    "facts": [{"name": "orders", "value": 412}],
    "context_values": [55],
    "abs_tol": 1,
    "banned_phrases": ["best ever"],
    "required_names": ["orders"],
    "candidates": [
        {"label": "close", "text": "We shipped 413 orders and 55 crates.", "expected": "pass"},
        {"label": "boast", "text": "Our best ever: 412 orders.", "expected": "fail"},
        {"label": "silent", "text": "We shipped a lot.", "expected": "fail"},
    ],
}


def test_a_case_runs_as_it_is(workspace):
    done = workspace.run("check", workspace.write("case.json", CASE), "--profile", "membership")
    assert done.exit_code == 0
    assert workspace.verdicts(done) == [("close", True), ("boast", False), ("silent", False)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"candidates": []}, "no candidates"),
        ({"required_names": ["margin"]}, "margin"),
        ({"abs_tol": -1}, "abs_tol"),
    ],
)
def test_a_bad_case(workspace, change, cause):
    error = workspace.error(workspace.run("check", workspace.write("case.json", CASE | change)))
    assert "case.json" in error
    assert cause in error


@pytest.mark.parametrize(("name", "advice"), [("a.csv", "give it to --facts"), ("a.doc", "Save it as .docx")])
def test_a_file_that_is_no_draft_gets_advice(workspace, name, advice):
    assert advice in workspace.error(workspace.check(workspace.write(name, "a,b")))


def test_a_wrapped_sentence_keeps_its_marks_under_the_number(workspace):
    text = f"{'a' * 96} and 977 orders."
    lines = workspace.check(workspace.write("a.md", text), "--format=text").stdout.splitlines()
    assert lines[2:4] == ["  | and 977 orders.", "  |     ^^^"]


def test_an_included_table_is_not_overwritten(workspace):
    workspace.write("facts.json", {"include": [workspace.write("a.csv", "name,value\norders,412\n")]})
    done = workspace.check(workspace.write("a.md", workspace.GOOD), "--output=a.csv")
    assert "would overwrite a.csv" in workspace.error(done)
