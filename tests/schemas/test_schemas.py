import json
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from typer.testing import CliRunner

from numguard_spacy import FactSet, InputError
from numguard_spacy.cli.app import app
from numguard_spacy.facts.fact import FIELDS

REPORTS = Path(__file__).parents[2] / "corpus/reports"
FACTS, RESULT, SUMMARY = (
    Draft202012Validator(
        json.loads(files("numguard_spacy.schemas").joinpath(f"{name}.schema.json").read_text())
    )
    for name in ("facts", "result", "summary")
)


def test_the_schemas_are_valid_and_agree():
    for validator in (FACTS, RESULT, SUMMARY):
        validator.check_schema(validator.schema)
    assert RESULT.schema["$defs"]["finding"] == SUMMARY.schema["$defs"]["finding"]
    assert set(FACTS.schema["$defs"]["fact"]["properties"]) == set(FIELDS)


@pytest.mark.parametrize("path", sorted(REPORTS.glob("*/facts.json")), ids=lambda path: path.parent.name)
def test_fact_files_as_typed_and_as_saved(path):
    FACTS.validate(json.loads(path.read_text(encoding="utf-8")))
    FACTS.validate(FactSet.load(path).to_dict())


@pytest.mark.parametrize(
    "data",
    [
        [{"name": " ", "value": 1}],
        [{"name": "a"}],
        [{"name": "a", "value": True}],
        [{"name": "a", "value": "many"}],
        [{"name": "a", "value": 1, "lable": "b"}],
        [{"name": "a", "value": 1, "sample_size": -1}],
        {"facts": [], "abs_tol": -1},
        {"facts": [], "format": 2},
        {"figures": []},
    ],
)
def test_the_schema_and_the_loader_refuse_the_same(data):
    assert not FACTS.is_valid(data)
    with pytest.raises(InputError):
        FactSet.from_dict(data)


@pytest.mark.parametrize("name", ["business", "clinical"])
def test_real_output(name, tmp_path):
    folder, summary, odd = REPORTS / name, tmp_path / "summary.json", tmp_path / "odd.jsonl"
    odd.write_text('{"id": 7, "text": ""}\n{broken\n')
    drafts = [folder / "report.md", folder / "drafts.jsonl", odd]
    arguments = ["check", *drafts, "--facts", folder / "facts.json", "--json", summary]
    arguments += ["--explain", "--feedback"] if name == "clinical" else []
    lines = CliRunner().invoke(app, list(map(str, arguments))).stdout.splitlines()
    assert len(lines) > 3
    assert ('"words": [{' in lines[0]) is (name == "clinical")
    for result in map(json.loads, lines):
        RESULT.validate(result)
        assert set(result) <= set(RESULT.schema["properties"])
        assert all(set(n) <= set(RESULT.schema["$defs"]["number"]["properties"]) for n in result["numbers"])
    SUMMARY.validate(json.loads(summary.read_text(encoding="utf-8")))
