"""Turns of phrase that are common in an agent's answer."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()
CREWS = [
    {"crew": "Quay", "hours_worked": 310, "budget_hours": 400},
    {"crew": "Mill", "hours_worked": 95, "budget_hours": 150},
]
QUARTERS = {"current_quarter": {"loans": 410}, "previous_quarter": {"loans": 385}}


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (CREWS, "Quay has worked 310 of its 400 budgeted hours."),
        (CREWS, "Quay has worked 310 of its [[attribution:150]] budgeted hours."),
        (QUARTERS, "There were 385 loans last quarter."),
    ],
)
def test_an_answer_against_a_result(check_marked, data, text):
    check_marked(GUARD, text, data=data)
