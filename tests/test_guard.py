import gc
import json
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language

from numguard_spacy import Draft, Fact, FactSet, Guard, InputError, evaluate
from numguard_spacy.draft import Place
from numguard_spacy.pipeline import judges, profiles
from numguard_spacy.pipeline.tokenizer import Scratch

FACTS = FactSet([Fact("treated", 24, "participants"), Fact("rate", 79.2, "%")])
DEFAULT = files("numguard_spacy.configs").joinpath("default.cfg").read_text()
REPORTS = sorted(Path(__file__).parents[1].glob("corpus/reports/*/report.md"))


@pytest.fixture(scope="module")
def guard():
    return Guard(FACTS, banned_phrases=["well tolerated"], jargon={"nugget": "figure"})


@Language.component("tests_idle")
def idle(doc):
    return doc


@pytest.mark.parametrize("facts", [FACTS, FACTS.to_dict(), FACTS.to_dict()["facts"], list(FACTS)])
def test_facts_in_any_form(facts):
    assert evaluate("It was 79.2%.", facts).passed
    assert Guard(facts).facts == FACTS


def test_with_no_facts_every_claim_is_ungrounded():
    assert [number.status for number in evaluate("It was 79.2%.").numbers] == ["ungrounded"]


def test_evaluate_builds_no_pipeline_per_call(monkeypatch):
    evaluate("Warm up.")
    monkeypatch.delattr(profiles, "build")
    for value in (5, 6):
        report = evaluate(
            f"{value} vans, word{value}.", [Fact("vans", value)], banned_phrases=[f"word{value}"]
        )
        assert [finding.check for finding in report.findings] == ["unsupported_claims"]
    assert evaluate("Nothing is left of word5.").passed


def test_a_judge_is_built_once_and_dies_with_its_facts(guard, monkeypatch):
    built = []
    judge = judges.RULES["default"]
    monkeypatch.setitem(judges.RULES, "default", lambda *parts: built.append(1) or judge(*parts))
    facts = FactSet([Fact("vans", 5)])
    for _ in range(3):
        doc = guard.nlp.make_doc("5 vans.")
        doc._.facts = facts
        assert guard.nlp(doc)._.report.passed
        assert guard.check("5 vans.", facts=facts).passed
    assert len(built) == 1
    reference = weakref.ref(facts)
    del facts, doc
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("has_own_component", [False, True])
def test_a_drafts_facts_replace_and_its_words_add(has_own_component):
    guard = Guard(FACTS, banned_phrases=["cure"])
    if has_own_component:
        guard.nlp.add_pipe("tests_idle", first=True)
    draft = Draft(
        "A cure and a miracle nugget for 24 people, unchanged.",
        facts=FactSet([Fact("vans", 5)]),
        banned_phrases=["miracle", "cures"],
        jargon={"nugget": "figure"},
        required_names=["vans"],
        first_edition=True,
    )
    assert [finding.check for finding in guard.check(draft).findings] == [
        *("unsupported_claims", "unsupported_claims", "jargon"),
        *("numbers_grounded", "first_edition", "required_facts"),
    ]
    assert guard.check("A miracle for 24 participants.").passed


def test_findings_take_the_files_places(guard):
    places = [Place(0, "page 1"), Place(9, None, 40, 7)]
    first, second = guard.check(Draft("Only 18. And 17.", places=places)).findings
    assert first.detail["place"] == "page 1"
    assert (second.line, second.column) == (40, 11)


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.parent.name)
def test_check_gives_the_pipelines_report(guard, path):
    text, facts = path.read_text(encoding="utf-8"), FactSet.load(path.with_name("facts.json"))
    doc = guard.nlp.make_doc(text)
    doc._.facts = facts
    assert guard.check(text, facts=facts) == guard.nlp(doc)._.report


WORDS = "24 79.2 % $ ** | # - , . ( ) N= well tolerated nugget two May"
PIECES = st.sampled_from([*WORDS.split(), " ", "\n"])


@given(st.lists(PIECES | st.characters() | st.sampled_from("\0\ud800\u200b"), max_size=25).map("".join))
def test_any_text_gets_the_same_report_both_ways(guard, text):
    report, doc = guard.check(text), guard.nlp(text)
    assert report == doc._.report
    assert len(doc.text) == len(text)
    doc.to_bytes()
    json.dumps(report.to_dict(), ensure_ascii=False).encode()


def test_checking_does_not_grow_the_vocabulary(guard):
    held = guard.nlp("A held Doc with 12345 words.")
    size = len(guard.nlp.vocab.strings)
    assert not any(report.passed for report in guard.pipe(f"We sold {n} vans." for n in range(5000, 5200)))
    assert len(guard.nlp.vocab.strings) == size
    assert held.text == "A held Doc with 12345 words."


def test_the_scratch_vocabulary_is_dropped(monkeypatch):
    monkeypatch.setattr(Scratch, "CHARACTERS", 10)
    make_doc = Scratch()
    first, second, third = map(make_doc, ["A few", "more words", "here"])
    assert first.vocab is second.vocab is not third.vocab
    assert first.text == "A few"


def test_threads_share_a_guard(guard):
    drafts = [Draft(f"We sold {n} vans.", facts=FactSet([Fact("vans", n - n % 2)])) for n in range(101, 201)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(guard.check, drafts)) == list(guard.pipe(drafts))


def test_pickles(guard):
    copy = pickle.loads(pickle.dumps(guard))
    text = "The nugget is well tolerated by 24 participants, not 25."
    assert copy.check(text) == guard.check(text) == copy.nlp(text)._.report
    assert copy.settings == json.loads(json.dumps(guard.settings))


def test_a_fiscal_period_is_read_in_the_evidences_calendar():
    assert Guard(period="Q1 FY26", fiscal_year_end=3).settings["period"] == "2025-Q2"
    loans = [
        Fact(period, n, label="loans", period=period) for period, n in [("2025-Q2", 61), ("2026-Q1", 75)]
    ]
    facts = FactSet(loans, fiscal_year_end=3)
    assert Guard(period="Q1 FY26").check("There were 61 loans.", facts=facts).passed
    assert not evaluate("There were 75 loans.", facts, period="Q1 FY26").passed


def test_own_units_and_non_claims():
    facts = [Fact("oil", 2, "drum")]
    text = "Lot 7 held 400 L of oil."
    guard = Guard(facts, units={"drum": "200 L"}, non_claims={"lot": r"^Lot \d+(?= |$)"})
    assert guard.check(text).passed
    assert not evaluate(text, facts).passed


def test_a_users_config(tmp_path):
    (tmp_path / "facts.json").write_text('[{"name": "vans", "value": 5}]')
    config = DEFAULT.replace("banned_phrases = []", 'banned_phrases = ["cure"]')
    config = config.replace('numbers_grounded = "ERROR"', 'numbers_grounded = "WARN"')
    config = config.replace("facts = null", f"facts = {json.dumps(str(tmp_path / 'facts.json'))}")
    (tmp_path / "ours.cfg").write_text(config)
    report = Guard(config=tmp_path / "ours.cfg", banned_phrases=["miracle"]).check(
        "A miracle cure: 5 vans, 6 cars."
    )
    assert [finding.text for finding in report.errors] == ["miracle", "cure"]
    assert [finding.text for finding in report.warnings] == ["6"]


def test_a_saved_pipeline_is_a_config(guard, tmp_path):
    guard.nlp.to_disk(tmp_path)
    loaded = Guard(config=tmp_path)
    assert (loaded.facts, loaded.settings) == (guard.facts, guard.settings)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("not a config", "not a usable spaCy config"),
        ('[nlp]\nlang = "en"', "no numguard_grounding"),
        (DEFAULT.replace('rule = "default"', 'rule = "strict"'), "no rule named 'strict'"),
        (DEFAULT.replace("required_names", "requires"), "requires"),
    ],
    ids=["syntax", "component", "rule", "setting"],
)
def test_a_bad_config_gets_one_line(tmp_path, config, message):
    (tmp_path / "bad.cfg").write_text(config)
    with pytest.raises(InputError, match=rf"^[^\n]*bad\.cfg: [^\n]*{message}[^\n]*$"):
        Guard(config=tmp_path / "bad.cfg")


@pytest.mark.parametrize("options", [{"profile": "strict"}, {"period": "soon"}])
def test_a_bad_setting_is_named(options):
    with pytest.raises(InputError, match=next(iter(options.values()))):
        Guard(**options)


def test_a_guard_takes_a_glob_of_evidence_and_the_path_of_a_draft(tmp_path):
    (tmp_path / "loans.csv").write_text("branch,loans\nQuay,120\nMill,98\n")
    (tmp_path / "fines.csv").write_text("branch,fines\nQuay,31\nMill,17\n")
    (draft := tmp_path / "note.html").write_text("<p>Quay made 120 loans. Mill had <b>31</b> fines.</p>")
    assert [error.text for error in Guard(tmp_path / "*.csv").check(draft).errors] == ["31"]
    with pytest.raises(InputError, match="is a folder"):
        Guard(tmp_path)
