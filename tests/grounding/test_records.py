"""Rows of records, as a query or a data file gives them. Each case is a true sentence and its false twin."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def rows(columns, *cells):
    return [dict(zip(columns.split(), row, strict=True)) for row in cells]


DEPOTS = rows(
    "depot_id depot_name status parcels delivered_late fuel_cost_eur avg_route_km uptime",
    (11, "Arden", "open", 5210, 312, 18460.5, 41.2, 0.9871),
    (12, "Brigg", "open", 3480, 97, 14112.0, 58.9, 0.9942),
    (13, "Colne", "trial", 1190, 143, 6307.25, 73.5, 0.9513),
    (14, "Dorne", "closed", 640, 21, 2880.75, 36.4, 0.9765),
)
STATUSES = rows("status cnt", ("approved", 214), ("rejected", 57), ("withdrawn", 19), ("pending", 88))
LOANS = {
    "loans": rows(
        "loan_id created_at branch grade amount_cents currency",
        (1, "2026-03-02", "Harbour", "prime", 412000, "gbp"),
        (2, "2026-03-09", "Harbour", "subprime", 95050, "gbp"),
        (3, "2026-03-30", "Mill", "prime", 730000, "gbp"),
        (4, "2026-04-01", "Mill", "prime", 128025, "gbp"),
        (5, "2026-04-17", "Station", "subprime", 66000, "gbp"),
        (6, "2026-04-21", "Harbour", "prime", 251000, "gbp"),
        (7, "2026-04-28", "Mill", "subprime", 83000, "gbp"),
    )
}
MONTHS = rows(
    "month visits orders rev_usd",
    ("2026-01", 40210, 1105, 61880),
    ("2026-02", 38950, 987, 57246),
    ("2026-03", 47320, 1431, 88722),
    ("2026-04", 51080, 1660, 97940),
)
ADS = rows(
    "campaign impressions clicks spend_usd revenue_usd",
    ("Spring Search", 210400, 8416, 5260, 22618),
    ("Autumn Search", 98000, 2744, 3120, 8736),
    ("Video", 1204000, 4816, 7400, 5920),
)
CART = rows(
    "product unit_price_usd quantity", ("Kettle", 34.5, 12), ("Toaster", 27.25, 7), ("Blender", 61, 3)
)
STEPS = rows("step users", ("landing", 64000), ("form", 17920), ("payment", 6093), ("welcome", 4352))
TASKS = rows(
    "task planned_date finished_date budget_usd spent_usd",
    ("Roofing", "2026-05-04", "2026-05-27", 48000, 41735),
    ("Wiring", "2026-06-01", "2026-06-03", 22000, 23910),
)
BIDS = rows(
    "rep closed_amt quota_amt deals_won deals_lost",
    ("Ivo", 268000, 350000, 11, 17),
    ("Noor", 331500, 300000, 9, 6),
)
COSTS = {
    "currency": "EUR",
    "lines": rows(
        "category budget actual", ("Travel", 40000, 52300), ("Software", 85000, 81200), ("Rent", 30000, 29100)
    ),
}
LINES = rows(
    "line riders", ("Red", 48200), ("Green", 31750), ("Amber", 12640), ("Blue", 7410), ("Network", 100000)
)

CASES = {
    "totals": [
        (DEPOTS, "We handled {} parcels.", "10,520", "10,250"),
        (DEPOTS, "Fuel cost €{} in total.", "41,760.50", "38,879.75"),
        (DEPOTS, "The open depots handled {} parcels.", "8,690", "9,880"),
        (DEPOTS, "Arden and Colne together handled {} parcels.", "6,400", "8,690"),
        (DEPOTS, "Arden handled {} parcels.", "5,210", "10,520"),
        (DEPOTS, "Colne handled 1,190 of our {} parcels.", "10,520", "9,880"),
        (DEPOTS, "The top two depots handled {} parcels.", "8,690", "6,400"),
        (DEPOTS, "Excluding Arden, we handled {} parcels.", "5,310", "7,040"),
        (LOANS, "There are 7 loans totalling £{}.", "17,650.75", "1,765,075"),
        (LOANS, "Loans at Mill came to £{}.", "9,410.25", "7,580.50"),
        (LOANS, "In March the loans totalled £{}.", "12,370.50", "13,650.75"),
        (MONTHS, "Overall, we took {} orders.", "5,183", "5,138"),
        (MONTHS, "Q1 revenue was ${}.", "207,848", "305,788"),
        (MONTHS, "Over March and April we took {} orders.", "3,091", "2,418"),
        (ADS, "The search campaigns got {} clicks.", "11,160", "13,232"),
        (LINES, "Red had {}% of riders.", "48.2", "24.1"),
    ],
    "means": [
        (DEPOTS, "Depots averaged {} parcels.", "2,630", "2,360"),
        (LOANS, "The average subprime loan was £{}.", "813.50", "2,521.54"),
        (MONTHS, "We averaged {} visits a month.", "44,390", "47,320"),
    ],
    "counts": [
        (STATUSES, "Of {} applications, 214 were approved.", "378", "387"),
        (STATUSES, "{} applications were rejected.", "57", "1"),
        (LOANS, "Harbour made {} loans.", "three", "five"),
        (LOANS, "We made {} loans in April.", "four", "six"),
        (LOANS, "{} of the loans are subprime.", "Three", "Five"),
        (LOANS, "The loans come from {} branches.", "three", "five"),
        (LOANS, "Prime loans come from {} branches.", "two", "four"),
        (ADS, "I found {} results.", "three", "six"),
    ],
    "shares": [
        (DEPOTS, "Arden handled {}% of parcels.", "49.5", "44.2"),
        (DEPOTS, "Brigg carries {}% of the volume.", "33.1", "38.1"),
        (DEPOTS, "At Colne, {}% of parcels were delivered late.", "12.0", "25.0"),
        (DEPOTS, "Overall, {}% of parcels were delivered late.", "5.4", "6.0"),
        (STATUSES, "{}% were approved.", "56.6", "25"),
        (LOANS, "{}% of the loans are subprime.", "43", "57"),
        (MONTHS, "April brought {}% of total revenue.", "32", "29"),
        (STEPS, "Only {}% of those on the form reached payment.", "34", "39"),
    ],
    "fractions": [
        (DEPOTS, "Brigg's uptime was {}%.", "99.4", "0.99"),
        (DEPOTS, "Brigg's uptime was {} points above Colne's.", "4.3", "0.04"),
        ({"model": "fern", "f1": 0.8731}, "Fern has an F1 of {}%.", "87.3", "78.3"),
        (
            {"subtotal": 4150, "tax": 830, "total_cents": 4980, "currency": "usd"},
            "Tax was ${}.",
            "8.30",
            "830",
        ),
    ],
    "ratios": [
        (DEPOTS, "Fuel cost €{} per parcel at Colne.", "5.30", "4.50"),
        (DEPOTS, "Across all depots, fuel cost €{} per parcel.", "3.97", "4.35"),
        (MONTHS, "The conversion rate in March was {}%.", "3.02", "3.25"),
        (MONTHS, "AOV was ${} in February.", "58", "62"),
        (MONTHS, "Conversion rose {} points in April.", "0.23", "0.32"),
        (BIDS, "Noor's win rate is {}%.", "60", "39"),
        (BIDS, "Noor is at {}% of quota.", "110.5", "101.5"),
        (BIDS, "Noor's average deal is ${}.", "36.8K", "38.6K"),
        ({"gwp": 4810, "claims": 912}, "Gross written premium was {}.", "4,810", "912"),
        (ADS, "Video has a CTR of {}%.", "0.4", "2.8"),
        (ADS, "Spring Search had a ROAS of {}x.", "4.3", "2.8"),
        (ADS, "The blended ROAS is {}x.", "2.36", "2.63"),
        ({"month": "2026-05", "mrr_usd": 86400}, "That is ${} of ARR.", "1.04M", "1.4M"),
        ({"plan": "Team", "monthly_fee_usd": 245}, "The fee comes to ${} a year.", "2,940", "2,490"),
    ],
    "differences": [
        (DEPOTS, "Arden handled {} more parcels than Brigg.", "1,730", "4,020"),
        (DEPOTS, "Arden handled 1,730 {} parcels than Brigg.", "more", "fewer"),
        (ADS, "Spring Search made ${} more in revenue than it spent.", "17,358", "17,538"),
        (COSTS, "Travel is {}% over budget.", "31", "13"),
        (COSTS, "In total we are €{} over budget.", "7,600", "12,300"),
        (TASKS, "Roofing has ${} left.", "6,265", "6,625"),
        (TASKS, "Roofing finished {} days late.", "23", "32"),
        (CART, "The kettles come to ${}.", "414", "441"),
    ],
}


@pytest.mark.parametrize(
    ("data", "template", "right", "wrong"),
    [pytest.param(*case, id=f"{kind}: {case[1]}") for kind, cases in CASES.items() for case in cases],
)
def test_a_true_sentence_passes_and_its_twin_fails(data, template, right, wrong):
    assert [finding.message for finding in GUARD.check(template.format(right), data=data).findings] == []
    assert not GUARD.check(template.format(wrong), data=data).passed


def test_results_of_one_tool_for_two_periods_are_one_table():
    messages = [{"role": "user", "content": "How did the desks do?"}]
    for month, north, south in (("2026-06", 410, 275), ("2026-07", 492, 260)):
        result = {"period": month, "desks": rows("desk calls", ("North", north), ("South", south))}
        messages.append({"role": "tool", "name": "calls", "content": result})
    assert GUARD.check("North's calls rose 20% in July.", messages=messages).passed
    assert GUARD.check("There were 752 calls in July.", messages=messages).passed
    assert not GUARD.check("There were 1,437 calls in July.", messages=messages).passed


def test_a_rough_figure_is_not_met_by_guessing():
    passed = [n for n in range(10, 100) if GUARD.check(f"Arden stood at {n}%.", data=DEPOTS).passed]
    assert len(passed) <= 8
