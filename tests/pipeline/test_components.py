import json
import subprocess
import sys
from decimal import Decimal
from importlib.resources import files
from types import SimpleNamespace

import pytest
import spacy
from spacy import displacy
from spacy.cli.assemble import assemble_cli
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from numguard_spacy import Draft, Fact, FactSet, Guard, InputError
from numguard_spacy.readers import read_draft

COMPONENTS = ("numguard_numbers", "numguard_phrases", "numguard_grounding")
FACTS = FactSet(
    [
        Fact("treated", 24, "participants", source_ids=["roster"]),
        Fact("rate", 79.2, "%"),
        Fact("fee", Decimal("0.30000000000000000001"), "USD"),
    ]
)
TEXT = "Acme treated N=24, and 19(79.2%) paid $0.30 in 2026. The nugget is **well-tolerated**."
ENTITIES = [
    *[("24", "NUMBER"), ("19", "NUMBER"), ("79.2%", "PERCENT"), ("$0.30", "MONEY"), ("2026", "DATE")],
    *[("nugget", "JARGON"), ("well-tolerated", "BANNED")],
]
WORDS = {"banned_phrases": ["well tolerated"], "jargon": {"nugget": "figure"}}


def with_components(nlp, **place):
    for name in COMPONENTS:
        nlp.add_pipe(name, config=WORDS if name == "numguard_phrases" else {}, **place)
    nlp.get_pipe("numguard_grounding").facts = FACTS
    return nlp


def labelled(spans):
    return [(span.text, span.label_) for span in spans]


@pytest.fixture(scope="module")
def nlp():
    return with_components(spacy.blank("en"))


@pytest.fixture(scope="module")
def report():
    return Guard(FACTS, **WORDS).check(TEXT)


def assert_whole(doc, report):
    assert doc._.report == report
    assert labelled(doc.ents) == labelled(doc.spans["numguard"]) == ENTITIES
    treated, wrong, _, fee, *_ = doc.ents
    assert (treated._.fact, wrong._.fact, fee._.fact) == (FACTS["treated"], None, FACTS["fee"])
    assert (treated._.quantity.value, wrong._.claim.status) == (24, "ungrounded")


def test_blank_pipeline(nlp, report):
    doc = nlp(TEXT)
    assert_whole(doc, report)
    assert doc.text == TEXT
    assert doc._.facts is FACTS
    assert "PERCENT" in displacy.render(doc, style="ent")


def test_our_tokenizer(report):
    nlp = Guard(FACTS, **WORDS).nlp
    assert_whole(nlp(TEXT), report)
    assert [token.text for token in nlp.make_doc("(N=24) |1,200.5|5mg/kg it's")] == [
        *("(", "N", "=", "24", ")", "|", "1,200.5", "|", "5", "mg", "/", "kg", "it", "'s")
    ]


@pytest.mark.parametrize("place", [{}, {"before": "ner"}], ids=["after", "before"])
def test_beside_a_trained_ner(report, place):
    nlp = spacy.blank("en")
    nlp.add_pipe("ner")
    entities = [(0, 4, "ORG"), (33, 43, "DEAL")]  # the second overlaps one of ours
    example = Example.from_dict(nlp.make_doc(TEXT), {"entities": entities})
    spacy.util.fix_random_seed(0)
    optimizer = nlp.initialize(lambda: [example])
    for _ in range(60):
        nlp.update([example], sgd=optimizer)
    assert labelled(nlp(TEXT).ents) == [("Acme", "ORG"), ("paid $0.30", "DEAL")]
    doc = with_components(nlp, **place)(TEXT)
    assert doc._.report == report
    assert {("Acme", "ORG"), *ENTITIES} <= set(labelled(doc.ents))


def test_splitting_keeps_the_parse_the_sentences_and_other_spans(nlp):
    words, heads = ["N=24", "came", ".", "5mg", "helped"], [1, 1, 1, 4, 4]
    doc = Doc(nlp.vocab, words, heads=heads, deps=["nsubj", "ROOT", "punct", "nsubj", "ROOT"])
    doc.spans["theirs"] = [doc[4:5]]
    nlp(doc)
    assert [(token.text, token.head.text) for token in doc[:3]] == [
        ("N=", "came"),
        ("24", "N="),
        ("came", "came"),
    ]
    assert [sentence.text for sentence in doc.sents] == ["N=24 came .", "5mg helped"]
    assert [span.text for span in doc.spans["theirs"]] == ["helped"]
    unparsed = nlp(Doc(nlp.vocab, words, sent_starts=[True, False, False, True, False]))
    assert [sentence.text for sentence in unparsed.sents] == ["N=24 came .", "5mg helped"]


def test_past_the_limit_on_splits_the_verdicts_stay(nlp, report, monkeypatch):
    monkeypatch.setattr("numguard_spacy.pipeline.alignment._MAX_TOKEN_MOVES", 0)
    doc = nlp(TEXT)
    assert doc._.report == report
    assert doc.ents[0].text == "N=24"


def test_docs_survive_bytes_and_docbin(nlp, report):
    doc = nlp.make_doc(TEXT)
    doc._.facts, doc._.period = FACTS, 2026
    nlp(doc)
    vocab = spacy.blank("en").vocab
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    for copy in (
        Doc(vocab).from_bytes(doc.to_bytes()),
        *DocBin().from_bytes(stored).get_docs(vocab),
        doc.copy(),
    ):
        assert_whole(copy, report)
        assert (copy._.facts, copy._.period) == (FACTS, "2026")


def test_a_doc_can_be_stored_between_components_and_run_twice(nlp, report):
    doc = nlp.make_doc(TEXT)
    for _, component in nlp.pipeline:
        doc = component(Doc(nlp.vocab).from_bytes(doc.to_bytes()))
    assert_whole(doc, report)
    assert_whole(nlp(doc), report)


def test_shared_facts_stay_off_the_doc():
    nlp = Guard([Fact(f"fact{n}", n) for n in range(2000)]).nlp
    assert len(nlp("It was 7.").to_bytes()) < 3000


WORKERS = """
import multiprocessing, sys, spacy
from numguard_spacy import Fact, FactSet
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp = spacy.blank("en")
    assert not any(name.startswith("numguard_spacy.pipeline.numbers") for name in sys.modules)
    assert not spacy.tokens.Doc.has_extension("facts")
    nlp.add_pipe("numguard_numbers")
    nlp.add_pipe("numguard_phrases", config={"banned_phrases": ["cure"]})
    nlp.add_pipe("numguard_grounding").facts = [Fact("shared", 5)]
    own = nlp.make_doc("N=6 vans.")
    own._.facts = FactSet([Fact("own", 6)])
    for doc in nlp.pipe(["5 vans.", own, "A cure for 5."], n_process=2, batch_size=1):
        [number] = [ent for ent in doc.ents if ent.label_ == "NUMBER"]
        print(doc._.report.passed, number._.fact.name, number._.quantity.value, doc._.facts.facts[0].name)
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(tmp_path, method):
    (tmp_path / "run.py").write_text(WORKERS)
    done = subprocess.run([sys.executable, tmp_path / "run.py", method], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["True shared 5 shared", "True own 6 own", "False shared 5 shared"], (
        done.stderr
    )


def test_a_pipeline_keeps_its_data_through_repeated_saves(tmp_path):
    facts = FactSet([*FACTS, Fact("tiny$", Decimal("1e-12"))])
    guard = Guard(
        facts, banned_phrases=["$$ bargain"], required_names=["tiny$"], non_claims={"lot": r"Lot \d$"}
    )
    nlp, text = guard.nlp, "A $$ bargain for 24 participants in Lot 7"
    for _ in range(2):
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    restored = Guard().nlp.from_bytes(nlp.to_bytes())
    for copy in (nlp, restored):
        assert copy.get_pipe("numguard_grounding").facts == facts
        assert copy(text)._.report == guard.check(text)
    assert [finding.check for finding in guard.check(text).findings] == [
        "unsupported_claims",
        "required_facts",
    ]


@pytest.mark.parametrize(
    ("profile", "passed"), [("default", False), ("membership", True), ("threshold", True)]
)
def test_spacy_assemble(tmp_path, profile, passed):
    (tmp_path / "facts.json").write_text(json.dumps([{"name": "n", "value": 19, "unit": "participants"}]))
    (tmp_path / "words.yaml").write_text("banned_phrases: [cure]")
    paths = [
        "--paths.facts",
        str(tmp_path / "facts.json"),
        "--paths.vocabulary",
        str(tmp_path / "words.yaml"),
    ]
    config = files("numguard_spacy.configs").joinpath(f"{profile}.cfg")
    assemble_cli(SimpleNamespace(args=paths), config, tmp_path / "out", None, False)
    (tmp_path / "facts.json").unlink()
    nlp = spacy.load(tmp_path / "out")
    assert nlp("19% had an event.")._.report.passed is passed
    assert labelled(nlp("A cure.").ents) == [("cure", "BANNED")]


def edited(text, edit):
    guard = Guard(FACTS, **WORDS)
    name = f"tests_edit_{id(edit)}_{len(text)}"
    spacy.Language.component(name, func=lambda doc: edit(doc) or doc)
    guard.nlp.add_pipe(name, before="numguard_grounding")
    doc = guard.nlp(text)
    assert guard.check(text) == doc._.report
    return doc


def test_a_users_component_removes_claims():
    def drop(doc):
        doc.spans["numguard"] = [span for span in doc.spans["numguard"] if span.text in ("24", "18")]

    doc = edited("**Of** 24 participants, 17 and 18 came on 3 May 2026 for a nugget.", drop)
    assert [finding.text for finding in doc._.report.findings] == ["18"]
    assert [ent.text for ent in doc.ents] == ["24", "18"]


@pytest.mark.parametrize(
    ("words", "label", "checks"),
    [
        ("2026", "NUMBER", ["numbers_grounded"]),
        ("CP-101", "NUMBER", ["numbers_grounded"]),
        ("24", "NUMBER", []),
        ("several", "NUMBER", ["numeric_format"]),
        ("several", "BANNED", ["unsupported_claims"]),
    ],
)
def test_a_users_component_adds_a_claim(words, label, checks):
    text = "**In** 2026, CP-101 and CP-24 had several uses."

    def add(doc):
        doc.spans["numguard"].append(doc.char_span(text.index(words), text.index(words) + len(words), label))

    doc = edited(text, add)
    assert [finding.check for finding in doc._.report.findings] == checks
    assert (words, label) in labelled(doc.ents)


@pytest.mark.parametrize("late", COMPONENTS[:2])
def test_a_tagger_after_grounding_is_refused(late, tmp_path):
    nlp = spacy.blank("en")
    for name in sorted(COMPONENTS, key=late.__eq__):
        nlp.add_pipe(name)
    nlp.to_disk(tmp_path)
    for use in (lambda: nlp(TEXT), lambda: Guard(config=tmp_path), lambda: Guard(config=nlp.config)):
        with pytest.raises(InputError, match=f"{late} comes after numguard_grounding"):
            use()


def test_grounding_declares_what_it_requires():
    nlp = spacy.blank("en")
    nlp.add_pipe("numguard_grounding")
    assert "doc.spans" in nlp.analyze_pipes()["problems"]["numguard_grounding"]
    assert not any(Guard().nlp.analyze_pipes()["problems"].values())


def test_origins_decisions_and_explanations_survive_saving(tmp_path):
    draft = Draft("There are 61 loans and 9 fines.", data={"loans": 61, "fines": 8})
    [fault] = Guard().check(draft).errors
    decision = {"id": fault.id, "decision": "accept", "reason": "Counted by hand"}
    guard = Guard(decisions=[decision], explain=True)
    guard.nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(guard.make_doc(draft))
    [copy] = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(doc.vocab)
    assert copy._.report.to_dict() == guard.check(draft).to_dict()
    assert copy._.report.warnings[0].decision == decision
    assert copy.ents[0]._.fact.origin.cell == "data.loans"
    assert copy._.facts == guard.evidence_for(draft)


def test_a_files_draft_keeps_its_structure_on_a_doc(tmp_path):
    (tmp_path / "a.html").write_text("<p>1. We treated 24 participants.</p>")
    guard, draft = Guard(FACTS), read_draft(tmp_path / "a.html")
    doc = guard.nlp(Doc(guard.nlp.vocab).from_bytes(guard.make_doc(draft).to_bytes()))
    assert doc._.report.numbers == guard.check(draft).numbers


def test_no_number_passes_for_want_of_the_tagger():
    nlp = spacy.blank("en")
    nlp.add_pipe("numguard_phrases")
    nlp.add_pipe("numguard_grounding")
    assert not nlp("We sold 57 vans.")._.report.passed


@pytest.mark.parametrize("before", ["numguard_phrases", "numguard_grounding"])
def test_merging_tokens_between_the_components_changes_no_verdict(report, before):
    nlp = Guard(FACTS, **WORDS).nlp
    nlp.add_pipe("merge_entities", before=before)
    assert_whole(nlp(TEXT), report)


def test_a_count_that_only_the_facts_reveal_gets_a_span():
    nlp = Guard([Fact("deaths", 0, "deaths", label="deaths")]).nlp
    doc = nlp.get_pipe("numguard_grounding")(nlp("There were no deaths."))
    assert [(span.text, span._.fact.name) for span in doc.spans["numguard"]] == [("no", "deaths")]
    assert doc._.report.passed
