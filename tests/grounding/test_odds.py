"""Claims that are not plain, and are weighed with the numbers around them."""

import pytest

from numguard_spacy import Guard


def table(title, body):
    return {
        "title": title,
        "rows": [[cell.strip() for cell in row.split("|")] for row in body.strip().splitlines()],
    }


TRIAL = table(
    "Outcomes at week 12",
    """
    Outcome | Control | Brelamab 20 mg | Brelamab 60 mg
    ORR (%) | 18.4 | 33.7 | 47.9
    Rash (%) | 4.1 | 9.6 | 14.2
    Cough (%) | 6.3 | 7.7 | 11.8
    Nausea (%) | 5.2 | 12.9 | 21.6
    """,
)
BIRTHS = table(
    "Birth outcomes",
    """
    Outcome | Midwife unit | Labour ward
    Birth weight (g) | 3,421 | 3,279
    Length of stay (hours) | 19.4 | 31.8
    """,
)
HOTEL = table(
    "Hotel results, 2026",
    """
    Measure | Harbour House | Old Mill
    Occ (%) | 83.6 | 71.2
    F&B revenue ($) | 742,310 | 518,940
    Mgmt fees ($) | 96,420 | 61,380
    NIM (%) | 3.58 | 2.91
    """,
)
MONTHS = table(
    "Calls",
    """
    Measure | Nov | Dec | Jan
    Calls answered | 18,420 | 16,930 | 21,760
    """,
)
RESULTS = [
    {"name": f"{label} {period}", "value": value, "unit": "USD", "label": label, "period": period}
    for label, values in {
        "research expense": (27_400_000, 80_900_000, 24_100_000, 71_600_000),
        "net income": (31_500_000, 84_700_000, 21_600_000, 63_200_000),
    }.items()
    for period, value in zip(
        ("2026-Q3", "2026-01 to 2026-09", "2025-Q3", "2025-01 to 2025-09"), values, strict=True
    )
]


def flagged(text, **evidence):
    return [finding.text for finding in Guard().check(text, **evidence).findings]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Occupancy at Harbour House was 83.6%.", []),
        ("Occupancy at Harbour House was 71.2%.", ["71.2%"]),
        ("Old Mill took $518,940 in food and beverage revenue.", []),
        ("Management fees at Old Mill were $61,380.", []),
        ("The margin at Harbour House was 3.58%.", []),
        ("Laundry fees at Old Mill were $518,940.", ["$518,940"]),
    ],
)
def test_a_shortened_name_is_found_by_its_words(text, expected):
    assert flagged(text, tables=[HOTEL]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("An objective response was seen in 47.9% on the high dose.", []),
        ("An objective response was seen in 47.9% on the low dose.", ["47.9%"]),
        ("On the lower dose, 12.9% felt sick.", []),
        ("On the lower dose, 12.9% had insomnia.", ["12.9%"]),
    ],
)
def test_a_dose_is_found_by_its_rank_and_a_measure_by_its_description(text, expected):
    assert flagged(text, tables=[TRIAL]) == expected


@pytest.mark.parametrize(
    ("second", "expected"),
    [("19.4 and 31.8", []), ("31.8 and 31.8", ["31.8"])],
)
def test_a_list_with_no_names_follows_the_order_of_the_one_before(second, expected):
    first = "Birth weight was 3,421 g in the midwife unit and 3,279 g on the labour ward."
    text = f"{first} Length of stay was {second} hours."
    assert flagged(text, tables=[BIRTHS]) == expected


def test_two_figures_that_have_changed_places_are_caught():
    text = (
        "Rash was seen in 4.1%, 14.2% and 9.6% of the control, low-dose and high-dose groups, respectively."
    )
    assert flagged(text, tables=[TRIAL]) == ["14.2%", "9.6%"]


def test_of_two_numbers_with_one_figure_the_less_likely_is_flagged():
    report = Guard().check("The high dose had cough in 7.7%, against 7.7% for the low dose.", tables=[TRIAL])
    assert [finding.start for finding in report.findings] == [27]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We answered 21,760 calls in January, up 28.5% on December.", []),
        ("We answered 21,760 calls.", []),
        ("We answered 18,420 calls in January.", ["18,420"]),
        ("In December 2026 we answered 16,930 calls.", []),
    ],
)
def test_months_with_no_year_are_periods(text, expected):
    assert flagged(text, tables=[MONTHS]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Research expense was $27.4 million for the quarter and $80.9 million for the nine months.", []),
        ("Research expense was $27.4 million for the nine months.", ["$27.4 million"]),
        (
            "Research expense was $27.4 million for the quarter and $80.9 million for the nine months, "
            "up from $24.1 million and $71.6 million, respectively.",
            [],
        ),
        ("For the first nine months, net income was $84.7 million in 2026 and $63.2 million in 2025.", []),
        ("For the first nine months, net income was $84.7 million, versus $63.2 million in 2025.", []),
        (
            "For the first nine months, net income was $84.7 million, versus $21.6 million in 2025.",
            ["$21.6 million"],
        ),
        ("Net income was $63.2 million in 2025.", ["$63.2 million"]),
    ],
)
def test_a_span_and_a_year_make_one_period(text, expected):
    assert flagged(text, facts=RESULTS, period="2026-Q3") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Net income for the nine months was $84.7 million.", []),
        ("Net income for the nine months was $31.5 million.", ["$31.5 million"]),
    ],
)
def test_a_span_that_is_a_facet_is_a_period(text, expected):
    facts = [
        {
            "name": span,
            "value": value,
            "unit": "USD",
            "label": "net income",
            "period": "2026-Q3",
            "about": {"span": span},
        }
        for span, value in (("Three months", 31_500_000), ("Nine months", 84_700_000))
    ]
    assert flagged(text, facts=facts) == expected


DEPOTS = table(
    "Depots, 2026",
    """
    Depot | Parcels | Visits a week
    Arden | 4,620 | 2.5
    Brigg | 2,890 | 1.5
    Colne | 2,370 | 3.5
    """,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Arden's parcels were 40% above the average.", []),
        ("Arden's parcels were 52% above the average.", ["52%"]),
        ("Colne is visited 3.5 times a week.", []),
        ("Brigg handled fewer parcels (2,890 v 4,620) than Arden.", []),
    ],
)
def test_everyday_comparisons(text, expected):
    assert flagged(text, tables=[DEPOTS]) == expected
