import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from numguard_spacy.cli.app import app

DRAFT = "# Café news\n\nThe nugget is that the reorder rate was 63.6%.\n\nWe lost 99 orders.\n"
REPAIRED = DRAFT.replace("nugget", "figure").replace("%", "% (preliminary)")


@pytest.fixture
def fix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    facts = [{"name": "rate", "value": 63.6, "unit": "%", "label": "reorder rate", "sample_size": 22}]
    Path("facts.json").write_text(json.dumps(facts))
    Path("words.json").write_text(json.dumps({"jargon": {"nugget": "figure", "delta": "Δ"}}))
    Path("a.md").write_bytes(DRAFT.encode())
    return lambda *args: CliRunner().invoke(
        app, ["fix", "--facts=facts.json", "--vocabulary=words.json", *args]
    )


def test_shows_a_diff_and_leaves_the_file(fix):
    result = fix("a.md")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[:3] == ["--- a.md", "+++ a.md", "@@ -1,5 +1,5 @@"]
    assert "\n+The figure is that the reorder rate was 63.6% (preliminary).\n" in result.stdout
    assert "Would repair 1 of 1 file(s)" in result.stderr
    assert "1 error(s) need a person" in result.stderr
    assert Path("a.md").read_bytes() == DRAFT.encode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_write_keeps_the_form_of_the_file_and_is_idempotent(fix, mark, encoding, line_end):
    def stored(text):
        return (mark + text.replace("\n", line_end)).encode(encoding)

    Path("a.md").write_bytes(stored(DRAFT))
    assert fix("a.md", "--write").exit_code == 0
    assert Path("a.md").read_bytes() == stored(REPAIRED)
    assert fix("a.md", "--write").stdout == ""
    assert Path("a.md").read_bytes() == stored(REPAIRED)


def test_write_keeps_permissions_and_links(fix):
    Path("a.md").chmod(0o640)
    Path("link.md").symlink_to("a.md")
    fix("link.md", "--write")
    assert Path("link.md").is_symlink()
    assert Path("a.md").read_bytes() == REPAIRED.encode()
    assert Path("a.md").stat().st_mode & 0o777 == 0o640


def test_a_word_that_the_encoding_lacks_leaves_the_file_whole(fix):
    stored = "The café's delta is small.".encode("cp1252")
    Path("a.md").write_bytes(stored)
    result = fix("a.md", "--write")
    assert (result.exit_code, Path("a.md").read_bytes()) == (2, stored)
    assert "Save it as UTF-8" in result.stderr


@pytest.mark.parametrize("name", ["b.html", "missing.md"])
def test_a_file_that_cannot_be_repaired_does_not_stop_the_others(fix, name):
    Path("b.html").write_text("<p>A nugget.</p>")
    result = fix(name, "a.md", "--write")
    assert result.exit_code == 2
    assert f"error: {name}: " in result.stderr
    assert Path("a.md").read_bytes() == REPAIRED.encode()
    assert Path("b.html").read_text() == "<p>A nugget.</p>"


def test_a_folder_names_what_it_skips(fix):
    result = fix(".", "--write")
    assert result.exit_code == 0
    assert "skipped words.json" in result.stderr
    assert Path("a.md").read_bytes() == REPAIRED.encode()


def test_terminal_escapes_stay_text(fix):
    Path("a.md").write_text("A nugget\there \x1b[2J.")
    shown = fix("a.md").stdout
    assert "+A figure\there \\x1b[2J.\n\\ No newline at end of file\n" in shown
    assert "\x1b" not in shown


def test_without_facts_it_does_not_count_every_number_as_an_error(fix):
    result = CliRunner().invoke(app, ["fix", "--vocabulary=words.json", "a.md"])
    assert "Without --facts" in result.stderr and "need a person" not in result.stderr
