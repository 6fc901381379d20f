"""A sum that the words name beats any one part, and a stored figure is not worked on again."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()
DOSES = [
    ["", "Placebo (N=90)", "Corvanex 5 mg (N=88)", "Corvanex 15 mg (N=91)"],
    ["Rash", "2 (2.2%)", "6 (6.8%)", "11 (12.1%)"],
    ["Cough", "14 (15.6%)", "9 (10.2%)", "23 (25.3%)"],
]
ARMS = [["", "Splint", "Cast", "Risk ratio"], ["Stiffness", "37", "44", "0.84"], ["Pain", "18", "12", "1.50"]]
VISITS = [
    ["", "", "Baseline", "6 months"],
    ["Grip score", "Exercise", "31.4", "36.1"],
    ["Grip score", "Control", "31.9", "32.3"],
]


@pytest.mark.parametrize(
    ("rows", "template", "right", "wrong"),
    [
        (ARMS, "Stiffness occurred in {} patients overall.", "81", "30"),
        (
            ARMS,
            "Pain was rare with a cast (12 patients), and {} across both groups had stiffness.",
            "81",
            "62",
        ),
        (DOSES, "In total, {} patients had a cough.", "46", "37"),
        (DOSES, "Rash occurred in {} patients on Corvanex.", "17", "19"),
        (DOSES, "Rash occurred in {} actively treated patients.", "17", "13"),
        (DOSES, "Cough was seen with either dose of Corvanex ({} patients in total).", "32", "46"),
        (ARMS, "Stiffness was less common with a splint (37 vs {}).", "44", "7"),
        (VISITS, "The grip score rose by {} points with exercise.", "4.7", "4.2"),
    ],
)
def test_the_named_figure_passes_and_a_near_one_fails(rows, template, right, wrong):
    assert GUARD.check(template.format(right), tables=[{"rows": rows}]).passed
    assert not GUARD.check(template.format(wrong), tables=[{"rows": rows}]).passed


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ([["$m", "Low", "High"], ["Rent", "41", "47"]], "The total was $88 million."),
        (
            [["", "2026"], ["Injury rate", "4.2"], ["Workers", "2,000"]],
            "The injury rate was 2.1 per 1,000 workers.",
        ),
    ],
)
def test_a_range_is_not_summed_and_a_rate_is_not_divided(rows, text):
    assert not GUARD.check(text, tables=[{"rows": rows}]).passed
