"""Runs the examples in the README and the docs, each page in a folder of its own.

A `python` block is executed. In a `console` block, each `$ numguard-spacy` line is run, and the lines under
it must appear in its output, in order; `...` skips. A block with a `title="name"` is saved under that name.
The examples of the first release run too. Their messages may change, so they show only `[exit N]`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from types import ModuleType

import pytest
from typer.testing import CliRunner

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
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)")


def page_name(page):
    return f"released {page.name}" if page in RELEASED else page.name


def run_command(command, shown):
    program, *arguments = shlex.split(command.replace("\\\n", " "), comments=True)
    assert program == "numguard-spacy", f"only numguard-spacy runs in a console block; use sh for: {command}"
    result = CliRunner().invoke(app, arguments, prog_name=program, catch_exceptions=False)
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


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in LINK.findall(prose) if not (page.parent / target).exists()] == []


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_caller_in_another_language(tmp_path, monkeypatch):
    page = (ROOT / "docs/agents.md").read_text(encoding="utf-8")
    [block] = [block for block in BLOCK.finditer(page) if block["language"] == "js"]
    (tmp_path / block["title"]).write_text(block["body"], encoding="utf-8")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    done = subprocess.run(["node", block["title"]], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    *feedback, verdict = done.stdout.splitlines()
    assert ("1,240" in "".join(feedback), verdict) == (True, "passed")
