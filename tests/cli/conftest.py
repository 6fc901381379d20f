import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from numguard_spacy.cli.app import app


class Workspace:
    """A working folder with a fact file, and the command line to run in it."""

    FACTS = (
        {"name": "orders", "value": 412, "unit": "orders"},
        {"name": "return_rate", "value": 6.4, "unit": "%"},
    )
    GOOD = "We shipped 412 orders."
    BAD = "We shipped 977 orders."

    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def batch(self, *records, name="drafts.jsonl"):
        lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
        return self.write(name, "".join(f"{line}\n" for line in lines))

    def run(self, *arguments, stdin=None):
        return CliRunner().invoke(app, list(arguments), input=stdin, catch_exceptions=False)

    def check(self, *arguments, stdin=None):
        facts = () if "--facts" in arguments else ("--facts", "facts.json")
        return self.run("check", *facts, *arguments, stdin=stdin)

    @staticmethod
    def results(done):
        return [json.loads(line) for line in done.stdout.split("\n") if line]

    def verdicts(self, done):
        return [(result["id"], result["passed"]) for result in self.results(done)]

    @staticmethod
    def error(done):
        """The one line of a run that exits 2."""
        assert done.exit_code == 2
        [line] = done.stderr.splitlines()
        return line


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    workspace = Workspace()
    workspace.write("facts.json", workspace.FACTS)
    return workspace
