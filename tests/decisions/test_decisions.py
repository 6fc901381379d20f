import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from numguard_spacy import Fact, Guard, InputError
from numguard_spacy.decisions import Decisions, append

FACTS = [Fact("orders", 412, label="orders"), Fact("revenue", 81234, "USD", label="revenue")]
TEXT = "We shipped 977 orders. All is well."
ID = "9f2c41d07be3a6f1"


def line(id=ID, decision="accept", **more):
    return {"id": id, "decision": decision, "reason": "Agreed", "by": "QC", **more}


ACCEPT, REJECT = json.dumps(line()), json.dumps(line(decision="reject"))


@pytest.fixture(scope="module")
def accepted():
    [finding] = Guard(FACTS).check(TEXT).findings
    return line(finding.id)


def test_an_accepted_finding_stays_as_a_warning(accepted):
    report = Guard(FACTS, decisions=[accepted]).check(TEXT)
    assert report.passed
    assert [(finding.severity, finding.decision) for finding in report.findings] == [("WARN", accepted)]


def test_a_rejected_finding_still_fails(accepted):
    report = Guard(FACTS, decisions=[accepted, accepted | {"decision": "reject"}]).check(TEXT)
    assert [(it.severity, it.decision["decision"]) for it in report.findings] == [("ERROR", "reject")]


@pytest.mark.parametrize(
    ("text", "orders", "holds"),
    [
        (f"# A new title\n\nA new opening. {TEXT}", 412, True),
        ("We shipped 978 orders.", 412, False),
        ("We cancelled 977 orders.", 412, False),
        (TEXT, 413, False),
    ],
)
def test_a_decision_lapses_with_its_sentence_or_its_facts(accepted, text, orders, holds):
    facts = [Fact("orders", orders, label="orders"), Fact("revenue", 1, "USD", label="revenue")]
    assert Guard(facts, decisions=[accepted]).check(text).passed == holds


@pytest.mark.parametrize(
    ("content", "holds"),
    [
        (f"{ACCEPT}\n{REJECT}\n".encode(), "reject"),
        (f"{REJECT}\r\n\r\n{ACCEPT}".encode(), "accept"),
        (f"{ACCEPT}{REJECT}".encode(), "reject"),
        (f"\ufeff{ACCEPT}\n\ufeff{REJECT}\n".encode(), "reject"),
        (f"{ACCEPT}\r\n".encode("utf-16"), "accept"),
        (json.dumps(line(ID.upper(), " Accept", reason="a\u2028b"), ensure_ascii=False).encode(), "accept"),
        (f"{REJECT}\n{json.dumps(line(carried=True))}".encode(), "reject"),
        (json.dumps(line(carried=True)).encode(), "accept"),
    ],
)
def test_files_as_people_join_them(tmp_path, content, holds):
    (path := tmp_path / "d.jsonl").write_bytes(content)
    assert [(it["id"], it["decision"]) for it in Decisions.of(path)] == [(ID, holds)]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (REJECT[:-9], "not a decision in JSON"),
        ("<<<<<<< HEAD", "not a decision in JSON"),
        ("[" * 100_000, "not a decision in JSON"),
        ("[1]", "a decision is like"),
        (json.dumps(line(reason=" ")), "an acceptance needs a reason"),
        (json.dumps(line(reason=5)), "reason must be text"),
        (json.dumps(line(decision="acept")), 'must be "accept" or "reject"'),
        (json.dumps(line("9f2c")), "not a finding's id"),
        (json.dumps(line("")), "either a finding's id"),
        (json.dumps(line(None, alias="takings")), "either a finding's id"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_line_is_named(tmp_path, broken, cause):
    (path := tmp_path / "d.jsonl").write_text(f"{ACCEPT}\n\n{broken}\n")
    with pytest.raises(InputError, match=f"d.jsonl: line 3: .*{cause}"):
        Decisions.of(path)


def test_an_alias_holds_for_new_figures_until_it_is_withdrawn():
    alias = {"alias": "till roll", "name": "revenue", "decision": "accept", "reason": "Our word"}
    facts = [Fact("revenue", 90417, "USD", label="revenue"), Fact("costs", 61200, "USD", label="costs")]

    def passes(text, *decisions):
        return Guard(facts, decisions=decisions).check(text).passed

    assert not passes("The till roll was $90,417.")
    assert passes("The till roll was $90,417.", alias)
    assert not passes("The till roll was $61,200.", alias)
    assert not passes("The till roll was $90,417.", alias, alias | {"decision": "reject"})


def test_decisions_pickle():
    assert list(pickle.loads(pickle.dumps(Decisions.of([ACCEPT])))) == [line()]


def test_appending_at_once_loses_nothing(tmp_path):
    (path := tmp_path / "d.jsonl").write_text(ACCEPT)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda at: append(path, [line(f"{at:016x}")]), range(12)))
    assert len(path.read_text().splitlines()) == len(Decisions.of(path)) == 13


@pytest.mark.parametrize(("content", "added"), [("# A report\n", line()), (f"{ACCEPT}\n", line("x"))])
def test_a_refused_append_leaves_the_file(tmp_path, content, added):
    (path := tmp_path / "d.jsonl").write_text(content)
    with pytest.raises(InputError):
        append(path, [line(), added])
    assert path.read_text() == content
