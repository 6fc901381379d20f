"""The options and keys that give evidence, and those for reviewers."""

import json
from pathlib import Path

import docx
import pytest
from openpyxl import Workbook, load_workbook

LOANS, FINES = "branch,loans\nQuay,120\nMill,98\n", "branch,fines\nQuay,31\nMill,17\n"
BOTH = "Quay made 120 loans. Mill had 17 fines."


@pytest.fixture
def library(workspace):
    workspace.write("tables/loans.csv", LOANS)
    workspace.write("tables/fines.csv", FINES)
    workspace.write("tables/~$loans.csv", b"\0")
    workspace.write("r.md", BOTH)
    return workspace


@pytest.mark.parametrize(
    "facts",
    [
        ["tables/loans.csv", "tables/fines.csv"],
        ["tables/*.csv"],
        ["**/*.csv", "./tables/../tables/loans.csv"],
    ],
)
def test_facts_from_several_files(library, facts):
    done = library.run("check", "r.md", *(f"--facts={name}" for name in facts))
    assert done.exit_code == 0
    assert [len(number["facts"]) for number in library.results(done)[0]["numbers"]] == [1, 1]


@pytest.mark.parametrize("setting", ['"tables/*.csv"', '["tables/loans.csv", "tables/fines.csv"]'])
def test_several_files_as_the_projects_default(library, setting):
    library.write("pyproject.toml", f"[tool.numguard-spacy]\nfacts = {setting}\nunverified = 'error'\n")
    assert library.run("check", "r.md").exit_code == 0
    assert library.run("check", "r.md", "--facts", "tables/loans.csv").exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--facts", "*.xlsx"], "*.xlsx: no file matches"),
        (["--facts", "tables", "--facts", "facts.json"], "must be the only --facts"),
        (["--source", "gone.md"], "gone.md"),
        (["--fiscal-year-end", "13"], "--fiscal-year-end"),
        (["--unverified", "off"], "--unverified"),
        (["--decisions", "r.md"], "r.md: line 1"),
    ],
)
def test_a_bad_option(library, arguments, cause):
    assert cause in library.error(library.run("check", "r.md", *arguments))


def test_a_source_adds_to_any_facts(workspace):
    workspace.write("note.md", "The depot opened 3 bays.")
    workspace.write("sectors/retail.json", workspace.FACTS)
    text = "The depot opened 3 bays. We shipped 412 orders."
    batch = workspace.batch({"text": text, "sector": "retail"}, {"text": text, "facts": workspace.FACTS})
    for facts in ("facts.json", "sectors"):
        assert workspace.check(batch, "--facts", facts, "--source", "note.md").exit_code == 0
        assert workspace.check(batch, "--facts", facts, "--facts", facts).exit_code == 1


def test_a_records_evidence_adds_to_the_shared_facts(workspace):
    text = "We shipped 412 orders. There were 61 loans."
    tool = {"role": "tool", "content": '{"loans": 61}'}
    records = [
        {"text": text, "data": {"loans": 61}},
        {"text": text, "tables": [{"rows": [["Measure", "Value"], ["Loans", "61"]]}]},
        {"text": text, "sources": [{"text": "There were 61 loans."}]},
        {"messages": [tool, {"role": "assistant", "content": text}]},
        {"text": text},
    ]
    batch = workspace.batch(*records)
    alone = workspace.check(batch)
    assert [passed for _, passed in workspace.verdicts(alone)] == [True, True, True, True, False]
    assert workspace.check(batch, "--workers=2", "--xlsx=log.xlsx").stdout == alone.stdout
    assert "data.loans" in [cell.value for row in load_workbook("log.xlsx").active for cell in row]
    assert workspace.check(workspace.write("chat.json", records[3])).exit_code == 0


@pytest.mark.parametrize(
    "record", [{"text": "A.", "messages": 5}, {"messages": []}, {"text": "A.", "tables": 5}]
)
def test_bad_evidence_costs_only_its_record(workspace, record):
    done = workspace.check(workspace.batch(record, {"text": workspace.GOOD}))
    assert "drafts.jsonl, line 1: " in workspace.error(done) and "Error(" not in done.stderr
    assert [passed for _, passed in workspace.verdicts(done)] == [False, True]


def test_the_fiscal_year_reaches_each_kind_of_evidence(workspace):
    from numguard_spacy import Draft, FactSet
    from numguard_spacy.cli.options import build_checker

    workspace.write("sectors/retail.json", workspace.FACTS)
    drafts = [Draft("", sector="retail"), Draft("", facts=FactSet(), data={"loans": 5})]
    for facts in ("facts.json", "sectors"):
        checker = build_checker([Path(facts)], fiscal_year_end=3)
        assert [checker.facts_for(draft).fiscal_year_end for draft in drafts] == [3, 3]
    assert checker.facts_for(Draft("", facts=FactSet(fiscal_year_end=6))).fiscal_year_end == 6


def test_unverified_figures_can_be_warnings(library):
    batch = library.batch({"text": "Quay made 125 loans."}, {"text": "We own 777 bicycles."})
    done = library.check(batch, "--facts", "tables/loans.csv", "--unverified", "warn", "--workers=2")
    found = [
        (each["outcome"], each["severity"]) for result in library.results(done) for each in result["findings"]
    ]
    assert found == [("contradicted", "ERROR"), ("unverified", "WARN")]


def test_an_accepted_finding_passes_but_a_record_cannot_accept_its_own(workspace):
    workspace.write("reports/r.md", workspace.BAD)
    [finding] = workspace.results(workspace.check("reports"))[0]["findings"]
    workspace.run("accept", finding["id"], "--decisions=reports/seen.jsonl", "--reason=Counted by hand")
    done = workspace.check("reports", "--decisions=reports/seen.jsonl", "--workers=2")
    assert done.exit_code == 0
    assert workspace.results(done)[0]["findings"][0]["decision"]["reason"] == "Counted by hand"
    decision = json.loads(Path("reports/seen.jsonl").read_text())
    assert workspace.check(workspace.batch({"text": workspace.BAD, "decisions": [decision]})).exit_code == 1


def test_annotated_copies_are_not_checked_again(workspace):
    document = docx.Document()
    document.add_paragraph(workspace.BAD)
    document.save("r.docx")
    for _ in range(2):
        assert workspace.verdicts(workspace.check(".", "--annotate=copies")) == [("r.docx", False)]
    assert Path("copies/r.docx").exists()


@pytest.mark.parametrize(
    ("option", "name", "content"),
    [
        ("--html", "a.html", "<!DOCTYPE html><p>We shipped 412 orders.</p>"),
        ("--html", "a.MD", "We shipped 412 orders."),
        ("--output", "a.jsonl", '{"id": "a", "text": "We shipped 412 orders."}'),
        ("--json", "a.json", '{"name": "case", "candidates": []}'),
        ("--junit", "a.docx", "PK"),
        ("--sarif", "pyproject.toml", "[tool.numguard-spacy]\nquiet = true\n"),
        ("--xlsx", "a.xlsx", None),
    ],
)
def test_no_output_replaces_a_file_of_the_users(workspace, option, name, content):
    Workbook().save(name) if content is None else workspace.write(name, content)
    before = Path(name).read_bytes()
    done = workspace.check(option, name, workspace.write("b.html", workspace.GOOD))
    assert f"{option} would overwrite {name}" in workspace.error(done)
    assert Path(name).read_bytes() == before


def test_each_output_replaces_an_earlier_runs(workspace):
    names = {
        "output": "txt",
        "json": "json",
        "junit": "xml",
        "sarif": "sarif.json",
        "html": "html",
        "xlsx": "xlsx",
    }
    options = [f"--{kind}=out.{suffix}" for kind, suffix in names.items()]
    workspace.write('a "b".md', workspace.GOOD)
    assert [workspace.check(".", *options).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("r.md", "note: no evidence was given"),
        ("r.md --facts tables", "give a quoted glob such as 'tables/*.csv'."),
        ("r.md --source tables", "tables is a folder. For all of its files"),
        ("r.md --facts tables/fines.csv tables/loans.csv", "write --facts 'tables/*.csv', in quotes."),
    ],
)
def test_a_slip_in_giving_the_evidence_gets_advice_last(library, arguments, advice):
    assert advice in library.run("check", *arguments.split()).stderr.splitlines()[-1]


def test_a_draft_may_follow_evidence_of_its_own_kind(library):
    library.write("loans.md", "| branch | loans |\n|---|---|\n| Quay | 120 |")
    assert not library.run("check", "--facts", "loans.md", "r.md").stderr


def test_h_is_short_for_help(workspace):
    assert "--annotate" in workspace.run("check", "-h").stdout
