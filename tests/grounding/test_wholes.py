"""Shares, complements and rates find their whole, and a figure is not taken for a whole by chance."""

import pytest

from numguard_spacy import Fact, Guard


def table(title, *rows):
    return {"tables": [{"title": title, "rows": [row.split(";") for row in rows]}]}


def facts(*found):
    return {"facts": found}


def check(text, evidence):
    options = dict(evidence)
    return Guard(options.pop("facts", ())).check(text, **options)


DEPOT = {"data": {"deliveries": 640, "late_deliveries": 96, "vans": 910}}
WARD = {"data": {"patients": 250, "deaths": 15, "ulcers": 80, "ulcers_healed": 52}}
DEPOTS = table("Depots", "Depot;Deliveries;Late deliveries", "Leeds;640;96", "York;360;27")
FUEL = {
    "data": [
        {"van": "Alpha", "fuel_cost_gbp": 612, "fuel_litres": 408},
        {"van": "Bravo", "fuel_cost_gbp": 935, "fuel_litres": 550},
    ]
}
GIFTS = table("Appeals", "Appeal;Raised;Donors", "Spring;$18,400;368", "Winter;$31,500;420")
ROUND = table("Sales", "Shop;Sales", "Harbour;$50,000", "Mill;$30,000", "Station;$20,000")
STOCK = table("Backlog", ";April 2026;May 2026", "Open tickets;7;4", "Complaints;12;9")
MARKET = table(
    "Market, 2026", "Brand;Market share;Margin", "Kestrel;38%;12%", "Omira;24%;19%", "Tarn;11%;16%"
)
WEEKLY = {
    "data": [
        {"week_ending": f"2026-05-{day}", "orders": orders}
        for day, orders in [(10, 312), (17, 287), (24, 341), (31, 365)]
    ]
}
NAMED = facts(Fact("a", 1450, "GBP", label="Rent per month"), Fact("b", 320, label="Requests per second"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("15% of deliveries were late.", True),
        ("18% of deliveries were late.", False),
        ("The late delivery rate was 15%.", True),
        ("544 deliveries were not late.", True),
        ("85% of deliveries were not late.", True),
    ],
)
def test_a_share_of_a_larger_measure_of_the_same_things(text, expected):
    assert check(text, DEPOT).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Deaths occurred in 6% of patients.", True),
        ("Deaths occurred in 8% of patients.", False),
        ("235 patients survived.", True),
        ("15 patients survived.", False),
        ("28 ulcers were unhealed.", True),
        ("52 ulcers were unhealed.", False),
    ],
)
def test_people_are_the_whole_of_a_count(text, expected):
    assert check(text, WARD).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("At Leeds, 15% of deliveries were late.", True),
        ("At York, 15% of deliveries were late.", False),
        ("York's late delivery rate was 7.5%.", True),
        ("York's late delivery rate was 4.2%.", False),
        ("Overall, 12.3% of deliveries were late.", True),
        ("Overall, 15% of deliveries were late.", False),
    ],
)
def test_each_row_has_its_own_whole(text, expected):
    assert check(text, DEPOTS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leeds was late on 96 of its 640.", True),
        ("Leeds was late on 96 of its 360.", False),
        ("At York, 7.5% of the 360 deliveries were late.", True),
        ("At York, 7.5% of the 640 deliveries were late.", False),
        ("In all, 123 of the 1,000 deliveries were late.", True),
        ("In all, 123 of the 640 deliveries were late.", False),
    ],
)
def test_the_whole_of_the_number_before(text, expected):
    assert check(text, DEPOTS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Alpha's fuel cost £1.50 a litre.", True),
        ("Alpha's fuel cost £1.70 a litre.", False),
        ("Bravo paid £1.70 per litre.", True),
        ("Bravo paid £1.70 per mile.", False),
    ],
)
def test_a_rate_by_the_cell_with_its_unit(text, expected):
    assert check(text, FUEL).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Spring raised $50 a donor.", True),
        ("Spring raised $75 a donor.", False),
        ("Winter donors gave $75 on average.", True),
        ("Winter donors gave $50 on average.", False),
    ],
)
def test_a_rate_by_the_cell_with_its_word(text, expected):
    assert check(text, GIFTS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Total sales were $100,000.", True),
        ("Total sales were $50,000.", False),
        ("Harbour had the highest sales.", True),
        ("Mill had the highest sales.", False),
        ("Harbour made 50% of sales.", True),
        ("Mill made 60% of sales.", False),
        ("Harbour made 50% of the three shops' sales.", True),
        ("Mill made 50% of the three shops' sales.", False),
    ],
)
def test_a_round_sum_of_the_others_is_no_total(text, expected):
    assert check(text, ROUND).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Complaints dropped below 10 in May.", True),
        ("Complaints rose above 10 in May.", False),
    ],
)
def test_falling_below_a_level(text, expected):
    assert check(text, STOCK).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Churn fell below 5% in May.", True),
        ("Churn fell below 4% in May.", False),
    ],
)
def test_falling_below_a_percentage(text, expected):
    evidence = table("Retention", ";April 2026;May 2026", "Churn;6.2%;4.7%")
    assert check(text, evidence).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The three brands have a combined market share of 73%.", True),
        ("The three brands have a combined market share of 78%.", False),
        ("Kestrel and Omira together have a market share of 62%.", True),
    ],
)
def test_shares_of_one_market_add_up(text, expected):
    assert check(text, MARKET).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There were 365 orders in the week ending 31 May.", True),
        ("There were 365 orders in May.", False),
        ("There were 1,305 orders in May.", True),
        ("There were 1,305 orders in the week ending 31 May.", False),
    ],
)
def test_one_week_is_not_its_month(text, expected):
    assert check(text, WEEKLY).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rent is £1,450 a month.", True),
        ("Rent is £1,450 a week.", False),
        ("Monthly rent is £1,450.", True),
        ("Rent is £1,450 per year.", False),
        ("We serve 320 requests per second.", True),
        ("We serve 320 requests per minute.", False),
    ],
)
def test_a_name_may_say_what_a_rate_is_by(text, expected):
    assert check(text, NAMED).passed is expected
