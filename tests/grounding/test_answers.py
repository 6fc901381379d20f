"""Turns of phrase that are common in an agent's answer."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()
CREWS = [
    {"crew": "Quay", "hours_worked": 310, "budget_hours": 400},
    {"crew": "Mill", "hours_worked": 95, "budget_hours": 150},
]
PLANS = [{"name": "Pro", "price_usd": 30}, {"name": "Basic", "price_usd": 12}]
VISITS = {"visits": 200, "visitsPrevious": 80, "visitsChangePct": 150}
LOANS = [{"term_months": 12, "apr": 0.061}, {"term_months": 24, "apr": 0.074}]
SOLAR = {"currency": "GBP", "sent_out_wh": 92_000, "export_rate_per_kwh": 0.15}
FLAT = {"rent_eur": 1530, "area_m2": 68, "rooms": 3}
HAULIERS = [
    {"haulier": "Quay", "price_usd": 1411.4, "transit_days": 5, "lorries": 31, "depots": 12},
    {"haulier": "Mill", "price_usd": 1485.25, "transit_days": 3, "lorries": 44, "depots": 17},
]
BRINE = {"salt_g": 180, "brine_g_per_l": 20}
LINES = [{"line": "Travel", "budget_eur": 20_000, "spent_eur": 17_400}]
BRINE = {"salt_g": 180, "brine_g_per_l": 20}
LINES = [{"line": "Travel", "budget_eur": 20_000, "spent_eur": 17_400}]
WEEKS = {"loans_this_week": 410, "loans_last_week": 385}
SHOTS = [{"player": "Ada", "made": 11, "attempts": 20}, {"player": "Bo", "made": 9, "attempts": 12}]
RETURNS = {"retention": {"d1": 0.43, "d7": 0.19}}
AGEING = {"overdue_usd": {"days_1_30": 720, "days_31_60": 310, "days_90_plus": 95}}
QUARTERS = {"current_quarter": {"loans": 410}, "previous_quarter": {"loans": 385}}


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (CREWS, "Quay has worked 310 of its 400 budgeted hours."),
        (CREWS, "Quay has worked 310 of its [[attribution:150]] budgeted hours."),
        (CREWS, "Quay has worked 310 crew hours."),
        (CREWS, "Mill worked 95 hours, compared with [[attribution:95]] hours at Quay."),
        (PLANS, "The Pro plan costs $30, and the Basic plan costs $12."),
        (PLANS, "The Pro plan costs [[attribution:$12]]."),
        (PLANS, "The budget option Basic costs $12."),
        (PLANS, "The budget for Basic is [[unconfirmed:$12]]."),
        (VISITS, "Visits went up by 150%."),
        (VISITS, "Visits went up by 120."),
        (VISITS, "Visits went up by [[attribution:150]]."),
        (LOANS, "The 12-month loan has an APR of 6.1%."),
        (LOANS, "The 12-month loan has an APR of [[attribution:7.4%]]."),
        ({"q1_loans": 80, "q2_loans": 92}, "Loans rose 15% to 92 in Q2."),
        ({"q1_loans": 80, "q2_loans": 92}, "There were [[attribution:80]] loans in Q2."),
        ("| Crew | Days to repair |\n|-|-|\n| Quay | 14 |\n| Mill | 9 |", "Repairs take Quay 14 days."),
        ({"mar": 5, "apr": 7}, "There were 7 in April."),
        ([{"plot": "Quay", "area_ha": 8, "harvest_t": 52}], "Quay gave 6.5 t/ha."),
        ([{"plot": "Quay", "area_ha": 8, "harvest_t": 52}], "Quay gave [[numbers_grounded:7.5]] t/ha."),
        (QUARTERS, "There were 385 loans last quarter."),
        (SOLAR, "You sent out 92 kWh. At 15p per kWh, that earns £13.80."),
        (FLAT, "The rent is €1,530 for 68 m², or €22.50 per m²."),
        (HAULIERS, "Mill costs $73.85 more than Quay and arrives two days sooner."),
        (HAULIERS, "Quay has 31 lorries, and Mill is at 44."),
        (HAULIERS, "Quay has 31 lorries, and Mill is at [[unconfirmed:17]]."),
        (SHOTS, "Ada made 11 of 20 attempts. Bo shot 75%."),
        (SHOTS, "Ada made 11. They took 20 attempts to Bo's 12."),
        ({"cost_usd": 2574, "budget_usd": 3000}, "The cost is 86% of the $3,000 budget and $426 under it."),
        (BRINE, "At 20 g/L, the 180 g of salt makes 9 L."),
        (BRINE, "At 20 g/L, the 180 g of salt makes [[numbers_grounded:12]] L."),
        (HAULIERS, "Quay costs $1,411.40. For $73.85 more, Mill gets there in 3 days."),
        ({"rostered": 46, "present": 41}, "Only 41 were present of the 46 rostered, leaving you 5 short."),
        (LINES, "Travel has €2,600 left."),
        (WEEKS, "Last week there were 385 loans."),
        (WEEKS, "This week there were 410 loans, against 385 last week."),
        (WEEKS, "This week there were [[attribution:385]] loans."),
        (WEEKS, "Last week there were [[attribution:410]] loans."),
        (LINES, "Travel has [[attribution:€17,400]] left."),
        (SHOTS, "Ada made 11 of 20 attempts. Bo shot [[numbers_grounded:85%]]."),
        ({"climb_m": 315, "previous": {"climb_m": 402}}, "The climb was lower, at 315 m versus 402 m."),
        ([{"desk": "Quay", "loans": 475, "loans_goal": 500}], "Quay is behind, at 475 of 500."),
        (RETURNS, "43% come back on day 1, and 19% on day 7."),
        (RETURNS, "Day-7 retention is [[attribution:43%]]."),
        (RETURNS, "D7 retention is 19%."),
        (RETURNS, "D7 retention is [[attribution:43%]]."),
        (AGEING, "$310 is 31–60 days overdue, and $95 is over 90 days overdue."),
        (AGEING, "[[attribution:$95]] is 31–60 days overdue."),
        ({"loans_24h": 80, "loans_7d": 510}, "The 24h loans are 80, and the 7-day loans are 510."),
        ({"loans_24h": 80, "loans_7d": 510}, "The 7-day loans are [[attribution:80]]."),
        ({"card": {"last4": "4410"}, "fee_usd": 5}, "A fee of $5 went to the card ending in 4410."),
    ],
)
def test_an_answer_against_a_result(check_marked, data, text):
    check_marked(GUARD, text, data=data)


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("The rent is €1,350.", "€1,530"),
        ("The rent is €4,590.", None),
        ("The rent is €1,530. With bills, the rent is €1,710.", None),
    ],
)
def test_a_number_that_may_be_worked_out_gets_no_suggestion(text, suggestion):
    assert [each.suggestion for each in GUARD.check(text, data=FLAT).errors] == [suggestion]


def test_a_fraction_under_a_terse_key_is_suggested_as_a_percentage():
    data = [{"line": "Quay", "oee": 0.842}, {"line": "Mill", "oee": 0.687}]
    assert [each.suggestion for each in GUARD.check("Mill's OEE was 84.2%.", data=data).errors] == ["68.7%"]


@pytest.mark.parametrize(
    ("question", "result", "template", "right", "wrong"),
    [
        (
            "",
            {"old": 2, "new": 7, "minor": 19},
            "There are {} faults: 2 old, 7 new and 19 minor.",
            "28",
            "38",
        ),
        (
            "Is it under $500?",
            {"price_usd": 714},
            "The price is $714, or {} more than you wanted.",
            "$214",
            "$241",
        ),
        (
            "",
            "Setup costs $900. You save $60 a month.",
            "You save $60 a month, so the $900 is repaid in {} months.",
            "15",
            "19",
        ),
        (
            "",
            "A visit is $80, and work is $65 an hour. It takes 2 hours.",
            "At $80 for the visit and $65 an hour, 2 hours come to {}.",
            "$210",
            "$250",
        ),
        (
            "",
            "Each member gets a $35 allowance per month.",
            "Members get a $35 {} allowance.",
            "monthly",
            "weekly",
        ),
        ("", "The fee is at least $450, or $410 for members.", "The fee is {} $450.", "at least", "at most"),
        (
            "",
            "Shares closed 6% higher. It cut 90 jobs, or 5% of its staff.",
            "The shares gained {}.",
            "6%",
            "5%",
        ),
        (
            "",
            {"fee_usd": 9, "note": "The dose is raised after 2 weeks."},
            "The dose is raised after 2 {}.",
            "weeks",
            "days",
        ),
    ],
)
def test_an_answer_works_from_its_own_figures(question, result, template, right, wrong):
    messages = [{"role": "user", "content": question or "Tell me more."}, {"role": "tool", "content": result}]
    assert [each.message for each in GUARD.check(template.format(right), messages=messages).findings] == []
    assert not GUARD.check(template.format(wrong), messages=messages).passed


def test_a_fault_elsewhere_makes_no_figure_of_a_name(check_marked):
    text = "The 12-month loan has an APR of [[numbers_grounded:9.9%]]."
    check_marked(GUARD, text, data=LOANS, sources=["Loans are arranged in 2 days."])


def test_a_bare_fact_is_an_operand_in_the_unit_that_the_answer_gives_it():
    text = "The rent is $1,950 for an area of 65 m², or $30 per m²."
    assert GUARD.check(text, data={"rent": 1950, "area": 65}, sources=["Pets are welcome."]).passed


@pytest.mark.parametrize(
    ("prompt", "text", "is_supported"),
    [
        ("Today is 4 June 2026.", "There were 320 visits yesterday.", True),
        ("Today is 4 June 2026.", "There were 150 visits yesterday.", False),
        ("Current date: 2026-06-03", "There were 280 visits yesterday.", True),
        ("Today is 5 June 2026.", "There were 150 visits yesterday.", True),
        ("Hello", "There were 320 visits yesterday, and 150 visits today.", True),
        ("Hello", "There were 280 visits yesterday, and 150 visits today.", False),
        ("Hello", "Tomorrow has 320 visits.", True),
        ("Hello", "Tomorrow has 280 visits.", False),
    ],
)
def test_yesterday_today_and_tomorrow(prompt, text, is_supported):
    rows = [{"date": f"2026-06-0{day}", "visits": visits} for day, visits in ((2, 280), (3, 320), (4, 150))]
    messages = [{"role": "system", "content": prompt}, {"role": "tool", "content": rows}]
    assert GUARD.check(text, messages=messages).passed == is_supported
