"""A change with no stated base is from the period before, however short the periods are."""

import pytest

from numguard_spacy import Fact, evaluate

ORDERS = [7_211, 7_790, 1_563, 5_142, 9_276]
DAYS = [Fact(f"d{at}", n, label="orders", period=f"2026-09-0{at}") for at, n in enumerate(ORDERS, 1)]


@pytest.mark.parametrize(("change", "passes"), [("80.4%", True), ("28.6%", False)])
def test_a_day_is_compared_with_the_day_before(change, passes):
    assert evaluate(f"Orders rose {change} on 5 September 2026.", DAYS).passed is passes
