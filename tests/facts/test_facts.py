import json
import pickle
import weakref
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy import Fact, FactSet, InputError
from numguard_spacy.evidence import sector_files
from numguard_spacy.facts import factset
from numguard_spacy.files import dump_json, parse_json

FULL = {
    "format": 1,
    "facts": [
        {
            "name": "rash",
            "value": 25.1,
            "unit": "%",
            "label": "rash",
            "period": "2026-Q3",
            "about": {"arm": "Low"},
            "sentence": "Rash affected 25.1%.",
            "query": "SELECT 1",
            "source_ids": ["events"],
            "sample_size": 0,
        },
        {"name": "start", "value": "2026-09-30"},
        {"name": "unknown", "value": None},
    ],
    "aliases": {"rash": ["eruption"]},
    "context_values": [3],
    "abs_tol": 0.05,
    "rel_tol": None,
}


@pytest.mark.parametrize(
    ("given_value", "value"),
    [
        (0.1, Decimal("0.1")),
        (np.float32(79.2), Decimal("79.2")),
        (np.int64(3), 3),
        ("1e3", 1000),
        ("1.5e-10", Decimal("1.5e-10")),
        ("2026-09-30", date(2026, 9, 30)),
        (datetime(2026, 9, 30, 12), date(2026, 9, 30)),
    ],
)
def test_values_are_exact(given_value, value):
    assert Fact("a", given_value).value == value


@pytest.mark.parametrize(
    ("typed", "period"),
    [
        (2026, "2026"),
        ("Q3 2026", "2026-Q3"),
        ("Sep 2026", "2026-09"),
        (date(2026, 9, 3), "2026-09-03"),
        ("", None),
    ],
)
def test_periods_are_stored_canonical(typed, period):
    assert Fact("a", 1, period=typed).period == period


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"value": True}, "not a number"),
        ({"value": np.True_}, "not a number"),
        ({"value": "high"}, "not a number"),
        ({"value": "1,234"}, "not a number"),
        ({"value": "30/09/2026"}, "ISO date"),
        ({"value": [1]}, "not a number"),
        ({"value": "2026-02-30"}, "date of the calendar"),
        ({"value": float("nan")}, "finite"),
        ({"value": "-Infinity"}, "finite"),
        ({"value": Decimal("1e999")}, "finite"),
        ({"value": 10**400}, "finite"),
        ({"unit": 5}, "unit must be text"),
        ({"label": ["a"]}, "label must be text"),
        ({"sentence": 5}, "sentence must be text"),
        ({"query": {}}, "query must be text"),
        ({"period": "soon"}, "the period 'soon'"),
        ({"period": "2026-Q5"}, "the period"),
        ({"period": True}, "period"),
        ({"about": "North"}, "about must be like"),
        ({"about": {"arm": ["a"]}}, "about 'arm' must be text"),
        ({"source_ids": 5}, "source_ids must be a list"),
        ({"sample_size": -1}, "whole number"),
        ({"sample_size": 2.5}, "whole number"),
        ({"sample_size": True}, "sample_size"),
        ({"lable": "x"}, "unknown key 'lable'. Did you mean 'label'"),
        ({"arm": "Low"}, "belongs under 'about'"),
    ],
)
def test_a_bad_field_names_its_fact(fields, message):
    with pytest.raises(ValueError, match=f"^fact 'sales': .*{message}"):
        FactSet.from_dict([{"name": "sales", "value": 1} | fields])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([{"name": " ", "value": 7}], "name is empty.*7"),
        ([{"name": "a"}], "fact 'a' has no value"),
        ([{"value": 7}], "7.* has no name"),
        ([{"name": "a", "value": 1}] * 2, "fact 'a': duplicate name"),
        ([5], "a fact must be like"),
        (None, "found nothing"),
        ({"facts": {"a": 1}}, "facts must be a list"),
        ({"sales": 5}, 'no "facts" list'),
        ({"facts": [], "alias": {}}, "Did you mean 'aliases'"),
        ({"facts": [], "abs_tol": -1}, "abs_tol must not be negative"),
        ({"facts": [], "rel_tol": float("inf")}, "rel_tol.*finite"),
        ({"facts": [], "context_values": [True]}, "context value"),
        ({"facts": [], "context_values": "3"}, "context_values must be a list"),
        ({"facts": [], "aliases": ["a"]}, "aliases must be like"),
        ({"facts": [], "aliases": {"a": [""]}}, "aliases of 'a'"),
        ({"format": 2, "figures": {}}, "format 2.*upgrade"),
        ({"format": 10**400}, "upgrade"),
        ({"format": True}, "Write format: 1"),
    ],
)
def test_a_bad_fact_set(data, message):
    with pytest.raises(InputError, match=message):
        FactSet.from_dict(data)


def test_the_same_fact_twice_is_a_duplicate():
    with pytest.raises(ValueError, match="duplicate"):
        FactSet([Fact("a", 1)] * 2)


def test_the_limit_on_facts(monkeypatch):
    monkeypatch.setattr(factset, "MAX_FACTS", 2)
    with pytest.raises(InputError, match="limit"):
        FactSet(Fact(str(number), 1) for number in range(10**9))


def test_remarks_and_letter_case_in_keys():
    facts = FactSet.from_dict({"Facts": [{"Name": "a", "VALUE": 1, "note": "checked"}], "owner": "x"})
    assert facts == FactSet([Fact("a", 1)])


def test_round_trips():
    facts = FactSet.from_dict(FULL)
    assert json.loads(json.dumps(facts.to_dict())) == FULL
    assert pickle.loads(pickle.dumps(facts)) == facts != FactSet(facts.facts)
    assert [eval(repr(fact)) for fact in facts] == list(facts)
    assert "rash" in facts and facts["rash"] in facts and repr(facts) == "<FactSet of 3 facts>"


@given(st.decimals(-(10**30), 10**30, allow_nan=False, places=25) | st.floats(1e-200, 1e200) | st.integers())
def test_any_value_survives_a_file(value):
    facts = FactSet([Fact("a", value)])
    assert FactSet.from_dict(facts.to_dict()) == facts
    assert FactSet.from_dict(parse_json(dump_json(facts.to_dict()))) == facts


def test_equal_fact_sets_are_separate_keys():
    one, other = FactSet(), FactSet()
    cache = weakref.WeakKeyDictionary({one: 1})
    assert one == other and cache[one] == 1 and other not in cache


def test_json_yaml_and_a_case_file_agree(tmp_path):
    (tmp_path / "a.JSON").write_text('[{"name": "a", "value": 0.30000000000000000001}]', "utf-16")
    (tmp_path / "b.yml").write_text("facts:\n- name: a\n  value: 0.30000000000000000001\n")
    (tmp_path / "c.json").write_text(
        '{"name": "case", "facts": [{"name": "a", "value": 0.30000000000000000001}], "banned_phrases": [],'
        '"required_names": ["a"], "candidates": [{"label": "x", "text": "y"}]}'
    )
    (tmp_path / "~$d.xlsx").touch()
    paths = sector_files(tmp_path)
    assert list(paths) == ["a", "b", "c"]
    assert {FactSet.load(path)["a"].value for path in paths.values()} == {Decimal("0.30000000000000000001")}
    (tmp_path / "a.csv").touch()
    with pytest.raises(InputError, match=r"a\.JSON and a\.csv"):
        sector_files(tmp_path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("f.json", '[{"name": "a", "value": NaN}]', "fact 'a'.*finite"),
        ("f.yaml", "- {name: a, value: .inf}", "fact 'a'.*finite"),
        ("f.yaml", "- {name: a, value: 1,234}", "fact 'a': unknown key '234'"),
        ("f.xlsb", "", "Save it as"),
    ],
)
def test_a_message_names_the_file(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        FactSet.load(tmp_path / name)
