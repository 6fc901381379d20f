"""The fixture was written by `figures build` in 0.1.0. Never edit it: every release must open it."""

import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from numguard_spacy import FactSet
from numguard_spacy.figures import verify_figures
from numguard_spacy.files import dump_json

FIXTURE = Path(__file__).parent / "fixtures" / "format-1.json"


def test_it_opens_whole():
    facts = FactSet.load(FIXTURE)
    stored = json.loads(FIXTURE.read_text(encoding="utf-8"), parse_float=Decimal)
    opened = json.loads(dump_json(facts.to_dict()), parse_float=Decimal)
    assert len(stored["facts"]) == 10
    assert {key: opened[key] for key in stored} | {"format": 1} == stored
    assert facts["exact[2026-09,Zürich]"].value == Decimal("12345678901234567890.123456789")
    assert facts["last_ticket[2026-09]"].value == date(2026, 9, 30)
    assert facts["repeat_rate[2026-09,West]"].is_preliminary


def test_its_queries_still_run():
    assert verify_figures(FIXTURE, Path(__file__).parents[2] / "corpus/editions/data") == (10, 0, [])


def test_a_newer_format_is_refused(tmp_path):
    newer = tmp_path / "newer.json"
    newer.write_bytes(FIXTURE.read_bytes().replace(b'"format": 1', b'"format": 2'))
    with pytest.raises(ValueError, match=r"newer\.json: .*format 2.*upgrade"):
        FactSet.load(newer)
