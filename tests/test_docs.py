"""Runs the examples in the README and the docs, each page in a folder of its own.

A `python` block is executed. In a `console` block, each `$ numguard-spacy` line is run, and the lines under
it must appear in its output, in order; `...` skips. `echo TEXT |` may stand before the command.
A block with a `title="name"` is saved under that name.
The examples of the first release run too. Their messages may change, so they show only `[exit N]`, and their
assertions on a message are skipped.
"""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from types import ModuleType

import pytest
from typer.testing import CliRunner

from numguard_spacy.checks.checklist import NAMES
from numguard_spacy.checks.draft import UNREAD
from numguard_spacy.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RELEASED = sorted(ROOT.glob("tests/fixtures/release-*/examples/*.md"))
BLOCK = re.compile(
    r"^(?P<indent> *)(?P<fence>`{3,})(?P<language>\w*)(?: +title=\"(?P<title>[^\"]+)\")?.*\n"
    r"(?P<body>(?s:.*?))^(?P=indent)(?P=fence)$",
    re.MULTILINE,
)
COMMAND = re.compile(r"^\$ (?P<command>(?:.*\\\n)*.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)")
ON_A_MESSAGE = re.compile(r"^assert finding\.message == .*", re.MULTILINE)
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def page_name(page):
    return f"released {page.name}" if page in RELEASED else page.name


def invoke(command):
    words, piped = shlex.split(command.replace("\\\n", " "), comments=True), None
    if words[0] == "echo":
        _, piped, _, *words = words
    program, *arguments = words
    assert program == "numguard-spacy", f"only numguard-spacy runs in a console block; use sh for: {command}"
    return CliRunner().invoke(app, arguments, piped, prog_name=program, catch_exceptions=False)


def run_command(command, shown):
    result = invoke(command)
    output = " ".join([*result.output.split(), f"[exit {result.exit_code}]"])
    assert result.exit_code in (0, 1) or shown.strip(), f"{command}\n{result.output}"
    position = 0
    for piece in (" ".join(part.split()) for line in shown.splitlines() for part in line.split("...")):
        position = output.find(piece, position)
        assert position >= 0, f"{command}\ndoes not print: {piece}\nbut:\n{result.output}"
        position += len(piece)


@pytest.mark.parametrize("page", PAGES + RELEASED, ids=page_name)
def test_examples(page, tmp_path, monkeypatch):
    for folder in ("corpus", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    # A real module, so that what an example defines can be pickled and inspected.
    module = ModuleType(f"docs_{page.stem}")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    text = page.read_text(encoding="utf-8")
    if page in RELEASED:
        text = ON_A_MESSAGE.sub("", text)
    for block in BLOCK.finditer(text):
        body = dedent(block["body"]) if block["indent"] else block["body"]
        if block["title"]:
            Path(block["title"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["title"]).write_text(body, encoding="utf-8")
        if block["language"] == "python":
            above = "\n" * text.count("\n", 0, block.start("body"))  # so that errors give the page's line
            exec(compile(above + body, page, "exec"), vars(module))
        elif block["language"] == "console":
            for example in COMMAND.finditer(body):
                run_command(example["command"], example["shown"])


def without_blocks(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def leads_somewhere(target, anchor):
    if not (anchor and target.exists()):
        return target.exists()
    headings = HEADING.findall(without_blocks(target))
    return anchor in (re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=page_name)
def test_links(page):
    links = LINK.findall(re.sub(r"`[^`\n]*`", "", without_blocks(page)))
    assert [
        link for link in links if not leads_somewhere(page.parent / (link[0] or page.name), link[1])
    ] == []


@pytest.mark.parametrize("name", ["flagged.md", "checks.md"])
def test_every_check_is_explained(name):
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    assert [check for check in (*NAMES, UNREAD) if f"`{check}`" not in page] == []


def test_the_api_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts/api_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run scripts/api_reference.py"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_caller_in_another_language(tmp_path, monkeypatch):
    page = (ROOT / "docs/agents.md").read_text(encoding="utf-8")
    [block] = [block for block in BLOCK.finditer(page) if block["language"] == "js"]
    (tmp_path / block["title"]).write_text(block["body"], encoding="utf-8")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    done = subprocess.run(["node", block["title"]], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    *feedback, verdict = done.stdout.splitlines()
    assert ("1,240" in "".join(feedback), verdict) == (True, "passed")
