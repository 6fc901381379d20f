"""What the checker gets wrong, each written as it should behave. docs/accuracy.md lists them."""

import pytest

MISSED = {
    "a measure in other words": "Customer happiness stood at [[attribution:58.2%]].",
    "a subject's change in an unknown measure": "Station's footfall climbed [[numbers_grounded:35%]].",
    "a wrong superlative": "Mill had the highest revenue, at [[direction:£201,730]].",
    "a direction with no number": "Revenue [[direction:fell]] in June.",
    "an ordinal": "Station came [[numbers_grounded:second]] for revenue.",
}
BLOCKED = {
    "an unstated complement": "We sold 93.6% of what we baked.",
    "a subject by description": "The largest shop took 3.3 times as much as the smallest.",
    "a rate per thousand": "Complaints ran at 3.5 per 1,000 orders.",
    "a count of subjects that meet a condition": "Two of the three shops grew revenue.",
    "a number as a figure of speech": "It was a tale of two shops.",
}


@pytest.mark.xfail(reason="a known gap", raises=AssertionError)
@pytest.mark.parametrize("text", (MISSED | BLOCKED).values(), ids=list(MISSED | BLOCKED))
def test_known_gap(guards, check_marked, text):
    check_marked(guards["bakery"], text)
