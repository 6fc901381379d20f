"""A pipeline, a config and a DocBin that the first release saved. tests/test_docs.py runs its examples."""

import json
from decimal import Decimal
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from numguard_spacy import Fact, FactSet, Guard

SAVED = Path(__file__).parent / "fixtures/release-0.1"
TEXT = "Quay made 412 loans from Shelf 9. The fee was $0.30, and 55 cards lapsed. A nugget."
LOANS = {"label": "loans", "period": "2026-09", "about": {"branch": "Quay"}}
BEHIND = {
    "sentence": "Quay made 412 loans.",
    "query": "select 412",
    "source_ids": ["ledger"],
    "sample_size": 412,
}
FACTS = FactSet(
    [
        Fact("loans", 412, "loans", **LOANS, **BEHIND),
        Fact("fee", Decimal("0.30000000000000000001"), "USD", label="fee"),
    ],
    aliases={"loans": ["issues"]},
    context_values=[7],
)


@pytest.fixture(scope="module")
def guard():
    return Guard(config=SAVED / "pipeline")


def flagged(report):
    return [(finding.text, finding.severity) for finding in report.findings]


def test_a_saved_pipeline(guard):
    settings = {
        "units": {"crate": "12 books"},
        "non_claims": {"shelf": r"Shelf \d+"},
        "banned_phrases": ["$$ bargain"],
        "jargon": {"nugget": "figure"},
        "required_names": ["loans"],
        "period": "2026-09",
    }
    assert guard.facts == FACTS
    assert {name: guard.settings[name] for name in settings} == settings
    assert flagged(guard.check(TEXT)) == [("55", "ERROR"), ("nugget", "WARN")]
    assert spacy.load(SAVED / "pipeline")(TEXT)._.report == guard.check(TEXT)


def test_a_copied_config():
    assert Guard(FACTS, config=SAVED / "default.cfg").check(TEXT) == Guard(FACTS).check(TEXT)


def test_a_docbin(guard):
    stored = DocBin().from_disk(SAVED / "docs.spacy")
    [doc] = stored.get_docs(guard.nlp.vocab)
    [saved_again] = (
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(doc.vocab)
    )
    written = json.loads((SAVED / "report.json").read_text(encoding="utf-8"))
    for copy in (doc, saved_again):
        report = copy._.report.to_dict()
        assert report["numbers"] == written["numbers"]
        for finding, as_written in zip(report["findings"], written["findings"], strict=True):
            assert {key: finding[key] for key in as_written} == as_written
        assert (copy._.facts, copy._.period, list(copy._.sources)) == (
            FACTS,
            "2026-09",
            ["The van made 3 trips."],
        )
        assert [span._.fact for span in copy.ents] == [FACTS["loans"], FACTS["fee"], None, None]
        assert (copy.ents[1]._.quantity.value, copy.ents[2]._.claim.status) == (Decimal("0.30"), "ungrounded")
    assert flagged(guard.nlp(doc)._.report) == [("55", "ERROR"), ("nugget", "WARN")]
