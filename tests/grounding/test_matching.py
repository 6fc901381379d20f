import pytest

from numguard_spacy import Fact, FactSet, evaluate


@pytest.mark.parametrize(
    ("value", "unit", "written", "holds"),
    [
        (61.47, "%", "61%", True),
        (61.47, "%", "61.5%", True),
        (61.47, "%", "61.4%", False),
        (2.5, "%", "2%", True),
        (2.5, "%", "3%", True),
        (3_456_789, "USD", "$3.5M", True),
        (3_456_789, "USD", "$3.46 million", True),
        (3_456_789, "USD", "$3 million", False),
        (3_156_789, "USD", "$3 million", True),
        (47_318, None, "47,300", True),
        (47_318, None, "47,000", False),
        (47_318, None, "about 47,000", True),
        (47_318, None, "about 40,000", False),
        (61.47, "%", "over 60%", True),
        (61.47, "%", "over 62%", False),
        (61.47, "%", "over 20%", False),
        (60, "%", "more than 60%", False),
        (60, "%", "at least 60%", True),
        (58.9, "%", "nearly 60%", True),
        (61.47, "%", "nearly 60%", False),
        (2.6, "%", "under 3%", True),
        (2.1, "%", "under 3%", False),
        (25.8, "%", "a quarter of them", True),
        (27.1, "%", "a quarter of them", False),
        (27.1, "%", "about a quarter of them", True),
        (0.00002, None, "p < 0.05", True),
        (0.06, None, "p < 0.05", False),
        (250, "mg", "0.25 g", True),
        (250, "mg", "250 g", False),
        (14, "%", "14 percentage points", False),
        (14, "EUR", "$14", False),
        (14, None, "$14", True),
    ],
)
def test_a_number_states_a_value(value, unit, written, holds):
    assert evaluate(f"It was {written}.", [Fact("x", value, unit)]).passed is holds


@pytest.mark.parametrize(
    ("tolerance", "holds"), [({}, False), ({"abs_tol": 0.3}, True), ({"rel_tol": 0.01}, True)]
)
def test_tolerances_add_slack_only_when_set(tolerance, holds):
    assert evaluate("It was 61.2%.", FactSet([Fact("x", 61.47, "%")], **tolerance)).passed is holds
