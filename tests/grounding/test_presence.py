"""Statements with few numbers or none: who has something at all, who has more, and what is significant."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def table(title, *rows):
    return {"tables": [{"title": title, "rows": [row.split(";") for row in rows]}]}


HARMS = table(
    "Patients with adverse events",
    ";Velmax (N=40);Placebo (N=38)",
    "Rash;6;0",
    "Nausea;11;4",
    "Seizure;0;0",
    "Headache;3;9",
)
DONE = table(
    "Disposition",
    "Arm;Patients randomised;Patients completed;Patients withdrawn",
    "Velmax;40;40;0",
    "Placebo;38;31;7",
)
PLANTS = table(
    "Plants, 2026",
    "Plant;Profit;Revenue;Injuries",
    "Leeds;$4,100;$51,300;2",
    "York;-$1,300;$38,700;0",
    "Hull;$2,700;$44,900;0",
)
RATES = table("Deliveries", "Depot;Deliveries;Late deliveries", "Leeds;2,140;107", "York;430;61")
SALES = table(
    "Sales",
    "Shop;April 2026;May 2026",
    "Harbour;$41,300;$44,150",
    "Mill;$28,700;$21,420",
    "Station;$12,900;$13,310",
)
VISITS = table("Mean concentration (ng/mL)", "Arm;Day 1;Day 8", "Velmax;41.2;67.9", "Placebo;12.6;9.3")
TESTS = table(
    "Outcomes", "Outcome;Velmax;Placebo;p-value", "Pain score;3.1;4.6;0.002", "Fatigue score;5.2;5.4;0.41"
)
ORDERS = table(
    "Orders", "Month;Orders", "January 2026;310", "February 2026;452", "March 2026;387", "April 2026;431"
)
DEALS = {
    "data": [
        {"client": "Kestrel", "owner": "Ana", "amount_usd": 91400},
        {"client": "Omira", "owner": "Ben", "amount_usd": 37250},
        {"client": "Tarn", "owner": "Ana", "amount_usd": 18730},
        {"client": "Wexley", "owner": "Caro", "amount_usd": 26110},
    ]
}
SERVICE = table("Service, May 2026", ";Actual;Target", "Availability;99.4%;99.5%", "Satisfaction;91.0%;90.0%")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No patient had a seizure.", True),
        ("No patient had nausea.", False),
        ("No patient on placebo had a rash.", True),
        ("No patient on Velmax had a rash.", False),
        ("There were no seizures in either group.", True),
        ("There was no rash in either group.", False),
        ("No seizures were reported.", True),
        ("No headaches were reported.", False),
        ("No patient had severe nausea.", True),
        ("No patient withdrew because of nausea.", True),
    ],
)
def test_none(text, expected):
    assert GUARD.check(text, **HARMS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rash occurred only with Velmax.", True),
        ("Nausea occurred only with Velmax.", False),
        ("Velmax was the only arm with a rash.", True),
        ("Placebo was the only arm with headache.", False),
        ("Rash was seen exclusively in the Velmax group.", True),
        ("Headache was seen exclusively in the placebo group.", False),
        ("Only 4 patients on placebo had nausea.", True),
    ],
)
def test_only(text, expected):
    assert GUARD.check(text, **HARMS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All patients on Velmax completed.", True),
        ("All patients on placebo completed.", False),
        ("Most patients on placebo completed.", True),
        ("Most patients on placebo were withdrawn.", False),
        ("Every patient in the Velmax arm completed.", True),
        ("Every patient in the placebo arm completed.", False),
    ],
)
def test_all_the_people_of_a_group(text, expected):
    assert GUARD.check(text, **DONE).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Some patients on Velmax had nausea.", True),
        ("All patients on Velmax had nausea.", False),
        ("All patients with nausea recovered.", True),
    ],
)
def test_all_is_narrowed_by_what_follows(text, expected):
    assert GUARD.check(text, **HARMS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Every plant had revenue.", True),
        ("Every plant made a profit.", False),
        ("All three plants recorded revenue.", True),
        ("York had no injuries.", True),
        ("Leeds had no injuries.", False),
        ("Leeds was the only plant with injuries.", True),
        ("Most plants made a profit.", True),
    ],
)
def test_each_of_the_subjects(text, expected):
    assert GUARD.check(text, **PLANTS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("York had a higher late delivery rate than Leeds.", True),
        ("Leeds had a higher late delivery rate than York.", False),
        ("Leeds had more late deliveries than York.", True),
        ("York had more late deliveries than Leeds.", False),
        ("York had the highest rate of late deliveries.", True),
        ("Leeds had the highest rate of late deliveries.", False),
    ],
)
def test_a_rate_is_a_count_over_its_whole(text, expected):
    assert GUARD.check(text, **RATES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leeds had the higher number of deliveries.", True),
        ("York had the higher number of deliveries.", False),
        ("York had the lower deliveries.", True),
        ("Leeds had the lower deliveries.", False),
    ],
)
def test_the_higher_of_two(text, expected):
    assert GUARD.check(text, **RATES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Total sales fell in May.", True),
        ("Total sales rose in May.", False),
        ("Overall sales were lower in May than in April.", True),
        ("Overall sales were higher in May than in April.", False),
    ],
)
def test_a_total_that_the_evidence_has_only_in_parts(text, expected):
    assert GUARD.check(text, **SALES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nausea was the most common event in both groups.", True),
        ("Rash was the least common event in both groups.", False),
        ("Nausea was the most common event in each arm.", True),
        ("Headache was the least common event in each arm.", False),
    ],
)
def test_in_both_groups(text, expected):
    evidence = table(
        "Patients with adverse events", "Event;Velmax;Placebo", "Nausea;21;14", "Headache;13;9", "Rash;2;11"
    )
    assert GUARD.check(text, **evidence).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Concentration on Velmax rose between Day 1 and Day 8.", True),
        ("Concentration on Velmax fell between Day 1 and Day 8.", False),
        ("Concentration on placebo fell between Day 1 and Day 8.", True),
        ("Concentration on placebo rose between Day 1 and Day 8.", False),
    ],
)
def test_between_two_visits(text, expected):
    assert GUARD.check(text, **VISITS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The difference in pain score was significant.", True),
        ("The difference in fatigue score was significant.", False),
        ("The difference in fatigue score was not significant.", True),
        ("The difference in pain score was not significant.", False),
        ("Velmax significantly reduced the pain score.", True),
        ("Velmax significantly reduced the fatigue score.", False),
        ("Velmax did not significantly reduce the fatigue score.", True),
        ("Velmax did not significantly reduce the pain score.", False),
        ("The pain score was significantly lower on Velmax, at 3.1.", True),
        ("The fatigue score was significantly lower on Velmax, at 5.2.", False),
    ],
)
def test_significance_is_looked_up_by_name(text, expected):
    assert GUARD.check(text, **TESTS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("February had the most orders so far this year.", True),
        ("April had the most orders so far this year.", False),
        ("January had the fewest orders so far in 2026.", True),
        ("March had the fewest orders so far in 2026.", False),
    ],
)
def test_so_far(text, expected):
    assert GUARD.check(text, **ORDERS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kestrel had the largest amount.", True),
        ("Omira had the largest amount.", False),
        ("Tarn is the smallest deal, at $18,730.", True),
        ("Wexley is the smallest deal, at $26,110.", False),
        ("Omira had the second largest amount.", True),
        ("Wexley had the second largest amount.", False),
    ],
)
def test_ranks_among_records(text, expected):
    assert GUARD.check(text, **DEALS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Satisfaction met its target.", True),
        ("Availability met its target.", False),
    ],
)
def test_a_percentage_just_short_of_its_target_does_not_meet_it(text, expected):
    assert GUARD.check(text, **SERVICE).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All three plants recorded injuries.", False),
        ("Leeds was the only plant with injuries.", True),
        ("Leeds was the only plant with a profit.", False),
        ("There were fewer than 3 injuries at Leeds.", True),
        ("There were fewer than 2 injuries at Leeds.", False),
    ],
)
def test_who_has_any_among_plants(text, expected):
    rows = [
        ["Plant", "Injuries", "Profit"],
        ["Leeds", 2, "$4,100"],
        ["York", 0, "-$1,300"],
        ["Hull", 0, "$2,700"],
    ]
    assert GUARD.check(text, tables=[{"title": "Plants", "rows": rows}]).passed is expected
