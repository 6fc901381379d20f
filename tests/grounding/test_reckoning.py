"""Figures that an answer works out from its tool results, and wrong ones in their place."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()
SEEDS = [
    {"crop": "Barley", "in_store": 1470, "daily_use": 70, "order_qty": 900, "unit_cost_gbp": 3.4},
    {"crop": "Clover", "in_store": 616, "daily_use": 44, "order_qty": 350, "unit_cost_gbp": 7.2},
    {"crop": "Vetch", "in_store": 2145, "daily_use": 65, "order_qty": 420, "unit_cost_gbp": 5.9},
]
CLUBS = [
    {"club": club, "year": year, "entered": entered, "finished": finished}
    for club, year, entered, finished in [
        ("Quay", 2025, 212, 140), ("Quay", 2026, 230, 171), ("Mill", 2025, 180, 99), ("Mill", 2026, 164, 121),
    ]
]  # fmt: skip
FLOWS = {
    "unit": "EUR",
    "series": [
        {"indicator": "Grants received", "observations": {"2025": 41_380, "2026": 47_915}},
        {"indicator": "Grants paid", "observations": {"2025": 52_760, "2026": 53_140}},
    ],
}
CABINS = {
    "currency": "EUR",
    "stays": 3,
    "cabins": [
        {"name": "Quay", "rent": 418, "linen_fee": 35},
        {"name": "Mill", "rent": 377, "linen_fee": 62},
    ],
}
WALKS = {
    "walks": [{"day": "Monday", "distance_km": 12.5}, {"day": "Friday", "distance_km": 17.5}],
    "last_week_km": 24,
}
APPEAL = {"currency": "USD", "goal": 84_000, "banked": 51_250, "pledged": 19_400}
MEALS = {
    "limit_kcal": 1900,
    "meals": [{"meal": m, "kcal": k} for m, k in [("lunch", 640), ("tea", 410), ("supper", 780)]],
}
WEEKS = [
    {"week": week, "desk": desk, "loans": loans}
    for week, desk, loans in [
        ("last_week", "Quay", 410), ("last_week", "Mill", 290),
        ("this_week", "Quay", 525), ("this_week", "Mill", 315),
    ]
]  # fmt: skip
WAITS = {"before": {"wait_ms": 140, "errors": 12}, "after": {"wait_ms": 185, "errors": 9}}
RIVER = [
    {"day": "Monday", "precipitation_mm": 14.5, "wind_kmh": 31},
    {"day": "Friday", "precipitation_mm": 2.5, "wind_kmh": 12},
]
STAGES = [
    {"stage": each, "candidates": n}
    for each, n in [("applied", 380), ("interview", 57), ("offer", 12), ("hired", 7)]
]
KITES = [{"model": each, "price_usd": n} for each, n in [("Swift", 418.5), ("Lark", 387.25), ("Wren", 312.4)]]
PHONE = {"plan": {"price_usd": 25, "data_gb": 10}, "usage": {"data_gb": 14, "calls": 61}}
VOTES = [
    {"party": "Quay", "votes": 8412},
    {"party": "Mill", "votes": 7105},
    {"party": "Abbey", "votes": 2230},
]
SHIFTS = [
    {"person": "Ines", "billable_hours": 36.5, "internal_hours": 8, "capacity_hours": 40},
    {"person": "Otto", "billable_hours": 28, "internal_hours": 4.5, "capacity_hours": 40},
]


def verdicts(template, right, wrong, **evidence):
    return [
        [each.text for each in GUARD.check(template.format(word), **evidence).errors]
        for word in (right, wrong)
    ]


@pytest.mark.parametrize(
    ("data", "template", "right", "wrong"),
    [
        # A formula that was used once
        (SEEDS, "Barley will last 21 days. Vetch is fine, with {} days in hand.", "33", "36"),
        (SEEDS, "An order would cost £3,060 for the barley and {} for the clover.", "£2,520", "£2,478"),
        (
            CLUBS,
            "Overall, the share who finished rose from {} in 2025 to 74.1% in 2026, or 292 of 394.",
            "61.0%",
            "58.2%",
        ),
        # Figures of two rows that are each a measure
        (
            FLOWS,
            "In 2026 we received €47,915 in grants and paid €53,140, a deficit of {}.",
            "€5,225",
            "€5,325",
        ),
        # The base of a change
        (WALKS, "You walked 30 km, {} more than last week's 24 km.", "25%", "20%"),
        (
            CABINS,
            "Quay comes to €453 with linen. Mill comes to €439, which is {} less than Quay.",
            "€14",
            "€24",
        ),
        # Two steps
        (CABINS, "Quay's rent is €418 and its linen fee €35, so three stays come to {}.", "€1,359", "€1,395"),
        (
            APPEAL,
            "We have banked $51,250 of the $84,000 goal. With the $19,400 pledged, we are {} short.",
            "$13,350",
            "$13,530",
        ),
        # The side of a gap
        (MEALS, "You ate 1,830 kcal, 70 {} your limit.", "under", "over"),
        # The ends of a move
        (CLUBS, "The number who entered at Quay was up 18 to {}.", "230", "212"),
        (WAITS, "The wait rose from 140 ms to {} ms.", "185", "140"),
        (WAITS, "The wait rose to {} ms.", "185", "140"),
        (WEEKS, "Loans rose 20% to {} in all.", "840", "700"),
        # The operand that the words point to
        (STAGES, "We made 12 offers, but only {} were accepted.", "7", "9"),
        (
            STAGES,
            "Only 15% of the 380 who applied got an interview. Of those {}, 12 got an offer.",
            "57",
            "75",
        ),
        (
            KITES,
            "Swift costs $418.50. That is about $31 more than Lark and {} more than Wren.",
            "$106",
            "$160",
        ),
        (WAITS, "The wait is 185 ms, though there were {} fewer errors.", "3", "5"),
        (PHONE, "You used 14 GB, {} your allowance.", "4 GB over", "4 GB under"),
        (VOTES, "Quay won with 8,412 votes, a majority of {} over Mill.", "1,307", "1,370"),
        (SHIFTS, "Ines logged {} hours.", "44.5", "45.5"),
        (SHIFTS, "In all, {} billable hours were logged.", "64.5", "12.5"),
        # A unit that only one cell of the row has
        (RIVER, "Monday brings {} mm of drizzle.", "14.5", "2.5"),
    ],
)
def test_against_data(data, template, right, wrong):
    passed, failed = verdicts(template, right, wrong, data=data)
    assert not passed
    assert failed


@pytest.mark.parametrize(
    ("passage", "template", "right", "wrong"),
    [
        ("Ferry trips averaged 4,680 a week, up from 3,900.", "Ferry trips grew {} to 4,680.", "20%", "24%"),
        ("Ferry trips rose from 3,900 to 4,680.", "Ferry trips rose to {}.", "4,680", "3,900"),
        (
            "The annual mooring fee is £5,400. Leaving early costs two months of it.",
            "Leaving costs 2 months' fee, or {} on an annual fee of £5,400.",
            "£900",
            "£980",
        ),
        (
            "Members get 14 days of guest entry and 6 open evenings.",
            "You get 14 days and 6 evenings, or {} days in all.",
            "20",
            "22",
        ),
        (
            "Steady draw 3.5 kW, surge 6 kW for a moment. Weight 40 kg.",
            "It can run at a steady {} kW.",
            "3.5",
            "6",
        ),
        ("Vouchers lapse if not used within 45 days.", "Vouchers must be used within {} days.", "45", "54"),
        (
            "The median trip through the town took 19 minutes. Peak trips by van took 4 minutes longer.",
            "Drivers spend an extra {} minutes in the town.",
            "4",
            "7",
        ),
        ("The board says that 4 of the 19 depots will close.", "In all, {} depots will close.", "4", "19"),
        ("Texts cost $6 per thousand. You sent 42,000 texts.", "Your 42,000 texts cost {}.", "$252", "$225"),
        (
            "Grade A needs a mark of at least 85. Grade B needs a mark of at least 78.",
            "Grade B needs a mark of {}.",
            "78",
            "85",
        ),
        ("The plan has 9 GW of wind by 2040.", "The forecast is {} GW of wind by 2040.", "9", "11"),
    ],
)
def test_against_a_passage(passage, template, right, wrong):
    passed, failed = verdicts(template, right, wrong, sources=[passage])
    assert not passed
    assert failed


def test_the_working_of_two_steps_shows_both():
    report = GUARD.check(
        "Quay's rent is €418 and its linen fee €35, so three stays come to €1,359.", data=CABINS
    )
    assert report.numbers[-1].formula == "(418 + 35) × 3 = €1,359"
