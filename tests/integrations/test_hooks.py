import shlex
from pathlib import Path

from typer.testing import CliRunner

from numguard_spacy.cli.app import app
from numguard_spacy.files import read_data

ROOT = Path(__file__).parents[2]


def run(command, *more):
    program, *arguments = shlex.split(command)
    assert program == "numguard-spacy"
    return CliRunner().invoke(app, [*arguments, *more])


def test_the_pre_commit_hooks_use_the_projects_defaults(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pyproject.toml").write_text('[tool.numguard-spacy]\nvocabulary = "words.yaml"\n')
    Path("words.yaml").write_text("jargon: {nugget: figure}")
    Path("a.md").write_text("A nugget.")
    check, fix = (hook["entry"] for hook in read_data(ROOT / ".pre-commit-hooks.yaml"))
    assert [run(entry, "a.md").exit_code for entry in (check, fix, check)] == [1, 0, 0]


def test_the_workflow_writes_the_files_that_it_uploads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("reports").mkdir()
    Path("reports/a.md").write_text("We took 99 orders.")
    Path("facts.json").write_text("[]")
    *_, check, sarif, page = read_data(ROOT / "docs/examples/github-actions.yml")["jobs"]["figures"]["steps"]
    assert run(check["run"]).exit_code == 1
    assert "reports/a.md" in Path(sarif["with"]["sarif_file"]).read_text()
    assert "reports/a.md" in Path(page["with"]["path"]).read_text(encoding="utf-8")
