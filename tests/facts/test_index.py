"""What the index makes of a fact's facets."""

import pytest

from numguard_spacy import Fact, Guard

COSTS = [
    Fact(scenario, value, "GBP", label="staff costs", about={"scenario": scenario})
    for scenario, value in (("actual", 412_000), ("budget", 447_000))
]


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Staff costs were £35,000 under budget.", True),
        ("Staff costs were £35,000 over budget.", False),
        ("Actual staff costs were £412,000.", True),
        ("Actual staff costs were £447,000.", False),
    ],
)
def test_an_actual_is_a_fact_with_no_scenario(text, passes):
    assert Guard(COSTS).check(text).passed == passes
