"""A real value under another measure fails, however little evidence there is and however it is arranged."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()
SENTENCES = [
    "In May, {} came to $48,210.",
    "Harbour Cafe had {} of $48,210.",
    "Harbour Cafe's {} came to $48,210 in May.",
]
ARRANGEMENTS = {
    "a record": {"data": {"shop": "Harbour Cafe", "month": "2026-05", "revenue_usd": 48210}},
    "rows": {
        "data": [
            {"shop": "Harbour Cafe", "month": "2026-05", "revenue_usd": 48210},
            {"shop": "Harbour Cafe", "month": "2026-04", "revenue_usd": 31200},
        ]
    },
    "a titled table": {
        "tables": [
            {
                "title": "Harbour Cafe, May 2026",
                "rows": [["Measure", "Value"], ["Revenue", "$48,210"], ["Orders", 312]],
            }
        ]
    },
    "a passage": {"sources": ["Revenue at Harbour Cafe was $48,210 in May 2026."]},
}


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize(
    ("measure", "passes"),
    [("revenue", True), ("sales", True), ("profit", False), ("payroll", False), ("rent", False)],
)
def test_a_lone_amount(arrangement, sentence, measure, passes):
    assert GUARD.check(sentence.format(measure), **ARRANGEMENTS[arrangement]).passed is passes


@pytest.mark.parametrize(
    ("passage", "text", "passes"),
    [
        ("The mast has a height of 212 m.", "The mast has a width of 212 m.", False),
        ("The mast has a height of 212 m.", "The mast is 212 m tall.", True),
        ("Payroll was £91,400.", "Staff costs were £91,400.", True),
        ("Net profit was £91,400.", "Net income was £91,400.", True),
        ("Exports were worth £91,400.", "Imports were worth £91,400.", False),
    ],
)
def test_measures_in_passages(passage, text, passes):
    assert GUARD.check(text, sources=[passage]).passed is passes


@pytest.mark.parametrize("arrangement", ["a record", "rows", "a titled table"])
@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Revenue rose to $48,210 in May.", True),
        ("Revenue rose by $48,210 in May.", False),
        ("Harbour Cafe took $48,210 in May.", True),
        ("Harbour Cafe spent $48,210 on marketing in May.", False),
    ],
)
def test_a_common_measure_is_no_other_and_not_its_own_change(arrangement, text, passes):
    assert GUARD.check(text, **ARRANGEMENTS[arrangement]).passed is passes


@pytest.mark.parametrize(("shop", "passes"), [("Harbour Cafe", True), ("Dock Street", False)])
def test_a_name_of_two_words_may_open_the_sentence(shop, passes):
    assert GUARD.check(f"{shop} had revenue of $48,210 in May.", **ARRANGEMENTS["rows"]).passed is passes


@pytest.mark.parametrize("arrangement", ["a record", "rows", "a titled table"])
@pytest.mark.parametrize(("span", "passes"), [("Monthly", True), ("Weekly", False), ("Daily", False)])
def test_a_span_before_the_measure(arrangement, span, passes):
    assert GUARD.check(f"{span} revenue was $48,210.", **ARRANGEMENTS[arrangement]).passed is passes


def test_a_total_is_no_figure_per_order():
    assert not GUARD.check("Revenue per order was $48,210.", **ARRANGEMENTS["a titled table"]).passed
