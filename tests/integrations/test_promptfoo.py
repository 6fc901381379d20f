"""scripts/try_promptfoo.sh runs the same example in promptfoo itself."""

import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from numguard_spacy import InputError
from numguard_spacy.files import read_data
from numguard_spacy.integrations.promptfoo import get_assert

EXAMPLE = Path(__file__).parents[2] / "docs/examples/promptfoo"
CONFIG = read_data(EXAMPLE / "promptfooconfig.yaml")
FACTS = [{"name": "orders", "value": 6210}]
MESSAGES = [{"role": "tool", "content": '{"orders": 6210}'}]


@pytest.mark.parametrize("test", CONFIG["tests"], ids=lambda test: test["description"])
def test_the_example(test, monkeypatch):
    monkeypatch.chdir(EXAMPLE)
    config = CONFIG["defaultTest"]["assert"][0]["config"]
    result = get_assert(test["vars"]["draft"], {"vars": test["vars"], "config": config})
    assert result["pass"] is test["description"].startswith("passes")


@pytest.mark.parametrize("where", ["vars", "config"])
@pytest.mark.parametrize(
    "facts",
    [
        FACTS,
        {"facts": FACTS},
        json.dumps(FACTS),
        "- name: orders\n  value: 6210\n",
        "# Typed by hand\nfacts:\n  - {name: orders, value: 6210}\n",
        "\ufeffname,value\r\norders,6210\r\n",
        str(EXAMPLE / "facts.json"),
        [str(EXAMPLE / "refunds.csv"), str(EXAMPLE / "facts.json")],
    ],
)
def test_facts_in_every_form(where, facts):
    who = "North" if "facts.json" in str(facts) else "We"
    assert get_assert(f"{who} took 6,210 orders.", {where: {"facts": facts}})["score"] == 1
    result = get_assert("We took 6,900.", {where: {"facts": facts}})
    assert (result["pass"], result["score"]) == (False, 0)
    assert "6,900" in result["reason"]


@pytest.mark.parametrize(
    ("output", "context", "passes"),
    [
        ("We took 6,210.", {}, False),
        ("We took 6,210.", {"vars": {"facts": []}, "config": {"facts": FACTS}}, False),
        ("We took 6,210.", {"vars": {"sources": "We took 6,210."}, "config": None}, True),
        ("We did well.", {"config": {"facts": FACTS, "required_names": ["orders"]}}, False),
        ("A nugget.", {"config": {"jargon": {"nugget": "figure"}, "severity": {"jargon": "WARN"}}}, True),
        ({"summary": "We took 6,900."}, {"vars": {"facts": FACTS}}, False),
        (None, {}, False),
        ("We took 6,210 orders.", {"vars": {"data": '{"orders": 6210}'}}, True),
        ("We took 6,210 orders.", {"config": {"data": {"orders": 6210}}}, True),
        (
            "We took 6,210 orders.",
            {"config": {"data": {"orders": 6210}}, "vars": {"data": {"orders": 5}}},
            False,
        ),
        ("We took 6,210 orders.", {"vars": {"messages": json.dumps(MESSAGES)}}, True),
        ("We took 6,210 orders.", {"metadata": {"messages": MESSAGES}}, True),
        (
            "We took 6,210 orders.",
            {"vars": {"tables": [{"rows": [["Measure", "Value"], ["Orders", "6,210"]]}]}},
            True,
        ),
    ],
)
def test_settings(output, context, passes):
    assert get_assert(output, context)["pass"] is passes


@pytest.mark.parametrize(
    ("context", "message"),
    [
        ({"config": {"fact": FACTS}}, "Did you mean 'facts'"),
        ({"vars": {"facts": "[{"}}, "not valid JSON"),
        ({"vars": {"facts": "PK\0\ufffd\n\0"}}, "not text"),
        ({"vars": {"facts": "missing.json"}}, "missing.json"),
    ],
)
def test_bad_settings_are_errors(context, message):
    with pytest.raises(InputError, match=message):
        get_assert("Text.", context)


def test_a_workbook_is_read_from_its_file(tmp_path):
    book = Workbook()
    for row in (["Region", "Orders"], ["North", 6210], ["South", 4875]):
        book.active.append(row)
    book.save(tmp_path / "facts.xlsx")
    context = {
        "vars": {"facts": (tmp_path / "facts.xlsx").read_text(errors="replace")},
        "test": {"vars": {"facts": "file://facts.xlsx"}},
        "provider": {"config": {"basePath": str(tmp_path)}},
    }
    assert get_assert("North took 6,210 orders.", context)["pass"]


def test_a_list_that_promptfoo_may_have_split_is_explained():
    context = {"vars": {"sources": "We have 3 bays."}, "test": {"options": {}}}
    assert "disableVarExpansion" in get_assert("We have 3 bays and 14 vans.", context)["reason"]
