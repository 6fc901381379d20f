"""Data that a tool prints as lines or as a boxed table."""

import pytest

from numguard_spacy.evidence.data.lines import from_lines
from numguard_spacy.evidence.data.relative import as_scenarios
from numguard_spacy.evidence.data.text import take_apart

ROWS = [{"desk": "Quay", "loans": "80"}, {"desk": "Mill", "loans": "92"}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("desk=Quay loans=80\ndesk=Mill loans=92", ROWS),
        ("- desk: Quay | loans: 80\n- desk: Mill | loans: 92", ROWS),
        ("Row(desk='Quay', loans=80)\nRow(desk='Mill', loans=92)", ROWS),
        ("desk: Quay\nloans: 80\n---\ndesk: Mill\nloans: 92", ROWS),
        ("desks:\n  - desk: Quay\n    loans: 80\n  - desk: Mill\n    loans: 92", {"desks": ROWS}),
        ("loans: 80\nfines:\n  paid: 12\nopen: true", {"loans": "80", "fines": {"paid": "12"}, "open": True}),
        ("Price: $80\nDeposit: $20", None),
        ("desk: Quay\nloans: 80", None),
        ("loans: 80\nfines: 12\nBoth are up on last year.", None),
        ("desk=Quay open=yes\ndesk=Mill open=no", None),
    ],
)
def test_lines_of_keys_and_values(text, expected):
    assert from_lines(text) == expected


def test_a_boxed_table():
    rule = "+------+-------+"
    lines = [rule, "| desk | loans |", rule, "| Quay |    80 |", "| Mill |    92 |", rule]
    assert take_apart("\n".join(lines)).data == [ROWS]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["last week", "this week"], [{"scenario": "prior period"}, {}]),
        (["current year", "prior year"], [{}, {"scenario": "prior year"}]),
        (["last week", "last month"], [{"when": "last week"}, {"when": "last month"}]),
        (["this week", "Quay"], [{"when": "this week"}, {"when": "Quay"}]),
    ],
)
def test_rows_for_this_period_and_the_last(texts, expected):
    names = [{"when": text} for text in texts]
    as_scenarios(names)
    assert names == expected
