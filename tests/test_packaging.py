"""What is installed matches the tree, and the core needs no extra."""

import re
import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUP = PROJECT["tool"]["setuptools"]
EXTRAS = PROJECT["project"]["optional-dependencies"]
FILES = [
    path
    for folder in SETUP["package-dir"].values()
    for path in (ROOT / folder).rglob("[!.]*")
    if path.is_file() and "__pycache__" not in path.parts
]


def test_every_data_file_is_shipped():
    patterns = ["*.py", *(pattern.removeprefix("**/") for pattern in SETUP["package-data"]["*"])]
    assert [path for path in FILES if not any(fnmatch(path.name, pattern) for pattern in patterns)] == []


def test_all_holds_every_extra_that_a_message_names():
    source = "".join(path.read_text(encoding="utf-8") for path in FILES if path.suffix == ".py")
    named = set(re.findall(r'needs_extra\("(\w+)"', source))
    [everything] = EXTRAS["all"]
    assert named == set(everything.removeprefix("numguard-spacy[").removesuffix("]").split(","))
    assert named <= EXTRAS.keys()


def test_the_sample_runs_without_any_extra():
    code = """
import sys
for library in "pypdfium2 openpyxl duckdb psycopg dask distributed inspect_ai".split():
    sys.modules[library] = None
from numguard_spacy.cli import main
main()
"""
    sample = ROOT / "corpus/reports/clinical"
    arguments = ["check", sample / "drafts.jsonl", "--facts", sample / "facts.json", "--format", "line"]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"FAIL clinical-fail-invented" in done.stdout
