"""The script that fits lexicon/odds.toml."""

import json
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
REPORT = ROOT / "corpus" / "reports" / "hospital"


@pytest.fixture
def fit_odds(monkeypatch):
    monkeypatch.syspath_prepend(str(ROOT / "scripts"))
    yield __import__("fit_odds")
    del sys.modules["fit_odds"]


def test_a_fit_tells_right_figures_from_slips(fit_odds, tmp_path):
    from fitting.model import Model

    faults = [
        {"old": each["right"], "new": each["wrong"].replace("[[", "").replace("]]", ""), "kind": each["kind"]}
        for each in json.loads((REPORT / "faults.json").read_text(encoding="utf-8"))
    ]
    text = (REPORT / "report.md").read_text(encoding="utf-8")
    path = tmp_path / "labelled.jsonl"
    path.write_text(json.dumps({"text": text, "files": [str(REPORT / "facts.json")], "faults": faults}))

    rows = fit_odds.rows_in(str(path))
    weights = fit_odds.fit("support", rows)

    def mean_odds(kind):
        options = [row.options for row in rows if row.kind == kind and row.options]
        return Model(options, list(weights)).odds(list(weights.values()))[0].mean()

    assert mean_odds("right") > 0 > max(mean_odds("slip"), mean_odds("exchange"))
    assert weights["evidence alone", "other period"] >= 1.2
