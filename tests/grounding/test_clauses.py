"""Words that stand near a number without being its own, and results that belong together."""

import pytest

from numguard_spacy import Fact, Guard


@pytest.mark.parametrize(
    "text",
    [
        # Relative clauses
        "Harbour, which is next to Mill, took £318,450 in revenue.",
        "Harbour, which is next to Mill, took [[attribution:£201,730]] in revenue.",
        "Mill, whose revenue was £201,730, trailed Harbour, which took £318,450.",
        "Harbour outsold Mill, where revenue was [[attribution:£318,450]].",
        # Appositions
        "Station, the shop nearest to Harbour, had revenue of £96,240.",
        "Station, the shop nearest to Harbour, had revenue of [[attribution:£318,450]].",
        "Our oldest shop, Mill, had revenue of £201,730.",
        # "Not X but Y"
        "It was not Mill but Harbour that took £318,450 in revenue.",
        "It was not Harbour but Mill that took [[attribution:£318,450]] in revenue.",
        "Revenue was £201,730 at Mill, not at Harbour.",
        # "Unlike X"
        "Unlike Harbour, Mill saw revenue fall, to £201,730.",
        "Unlike Harbour, Mill had revenue of [[attribution:£318,450]].",
        "Mill, unlike Harbour, had revenue of £201,730.",
    ],
)
def test_the_subject_is_that_of_the_numbers_own_clause(guards, check_marked, text):
    check_marked(guards["bakery"], text)


RESULTS = [
    {
        "title": "Efficacy",
        "rows": [
            ["Outcome", "Hazard ratio (95% CI)", "p-value"],
            ["Relapse", "0.64 (0.48, 0.86)", "0.003"],
            ["Admission", "0.81 (0.59, 1.12)", "0.21"],
        ],
    },
    {
        "title": "Adverse events",
        "rows": [
            ["", "Corvanex (N=210)", "Corvanex (N=210)", "Placebo (N=205)", "Placebo (N=205)"],
            ["", "Subjects, n (%)", "Events", "Subjects, n (%)", "Events"],
            ["Rash", "63 (30.0%)", "88", "41 (20.0%)", "52"],
            ["Cough", "21 (10.0%)", "27", "33 (16.1%)", "46"],
        ],
    },
]


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        # "Estimate (CI; p)"
        ("The hazard ratio for relapse was 0.64 (95% CI 0.48 to 0.86; p = 0.003).", []),
        ("The hazard ratio for relapse was 0.64 (95% CI 0.59 to 1.12; p = 0.003).", ["0.59", "1.12"]),
        ("The hazard ratio for relapse was 0.64 (95% CI 0.48 to 0.86; p = 0.21).", ["0.21"]),
        ("The hazard ratio for relapse was 0.48.", ["0.48"]),
        # "n of N (%)"
        ("Rash occurred in 63 of 210 subjects (30.0%) on Corvanex.", []),
        ("Rash occurred in 63 of 205 subjects (30.0%) on Corvanex.", ["205"]),
        ("Rash occurred in 63 of 210 subjects (10.0%) on Corvanex.", ["10.0%"]),
        # Events are not subjects
        ("On Corvanex, 63 subjects had 88 events of rash.", []),
        ("On Corvanex, 88 subjects had rash.", ["88"]),
        ("There were 63 events of rash on Corvanex.", ["63"]),
    ],
)
def test_a_result_comes_from_one_row(text, faults):
    assert [finding.text for finding in Guard().check(text, tables=RESULTS).findings] == faults


KINDS = [
    Fact("actual", 4_180_000, "USD", label="revenue"),
    Fact("budget", 4_550_000, "USD", label="revenue", about={"scenario": "budget"}),
    Fact("forecast", 4_370_000, "USD", label="revenue", about={"scenario": "forecast"}),
    Fact("age", 77, "years", label="age", about={"statistic": "median"}),
    Fact("enrolled", 254, "people", label="enrolled"),
    Fact("research", 612_000, "USD", label="research and development"),
    Fact("depreciation", 238_000, "USD", label="depreciation and amortization"),
]


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("Revenue was $4.18M, against a budget of $4.55M and a forecast of $4.37M.", []),
        ("Revenue was $4.55M.", ["$4.55M"]),
        ("The revenue budget was $4.18M.", ["$4.18M"]),
        ("Revenue is forecast at $4.55M.", ["$4.55M"]),
        ("We enrolled 254 people, with a median age of 77 years.", []),
        ("We enrolled 77 people.", ["77"]),
        ("The median age was 254 years.", ["254"]),
        ("R&D was $612K, and D&A was $238K.", []),
        ("R&D was $238K.", ["$238K"]),
        ("D&A was $612K.", ["$612K"]),
    ],
)
def test_a_figure_of_one_kind_is_not_that_of_another(text, faults):
    assert [finding.text for finding in Guard(KINDS).check(text).findings] == faults
