"""A clause that plainly gives a figure to something else fails, and its true twin passes."""

import pytest

from numguard_spacy import Fact, Guard


def table(title, *rows):
    return {"tables": [{"title": title, "rows": [row.split(";") for row in rows]}]}


def facts(*found):
    return {"facts": found}


def check(text, evidence):
    options = dict(evidence)
    return Guard(options.pop("facts", ())).check(text, **options)


HARMS = table("Adverse events", ";Velmax patients;Velmax events", "Headache;14;23", "Rash;9;17")
EVENTS = table("Safety", ";Patients;Events", "Adverse events;14;23", "Infections;5;8")
ENDS = facts(Fact("a", 1.12, label="Odds ratio lower bound"), Fact("b", 2.47, label="Risk ratio upper bound"))
LONE = facts(Fact("a", 48210, "USD", label="Revenue", period="2026-05"))
TALLIES = table(
    "Adverse events", "Term;Velmax n (%) [events]", "Infection;14 (35.0) [23]", "Rash;9 (22.5) [17]"
)
BASES = table("Revenue, 2026", "Region;Actual;Budget", "Leeds;$49,560;$41,300", "York;$31,740;$33,900")
ARMS = table(
    "Safety",
    "Arm;Patients treated;Patients with rash;Patients with nausea",
    "Velmax;120;18;33",
    "Placebo;110;7;21",
)
SCORES = facts(
    Fact("a", 37, "%", label="Response rate"),
    Fact("b", 58, "years", label="Age"),
    Fact("c", 412, "patient-years", label="Exposure"),
    Fact("d", 140, "patients", label="Enrolled"),
)
CALLS = {
    "data": {
        "calls_answered": 731,
        "calls_abandoned": 48,
        "customers": 62,
        "stores": 27,
        "conversion_rate": 19,
    }
}
PLANS = facts(
    Fact("a", 52400, "USD", label="Revenue budget"), Fact("b", 18300, "USD", label="Profit forecast")
)
EFFECT = table("Results", "Outcome;Hazard ratio;Lower 95% CI;Upper 95% CI", "Stroke;0.74;0.58;0.93")
WAITS = facts(Fact("a", 34, "minutes", label="Mean wait"), Fact("b", 17, "days", label="Median stay"))
MONTHS = table(
    "Trading",
    ";May 2025;April 2026;May 2026",
    "Revenue;$36,100;$44,300;$48,210",
    "Refunds;$1,130;$1,270;$1,460",
)
QUARTER = facts(Fact("a", 131400, "USD", label="Revenue", period="2026-Q2"))
SHOPS = {
    "data": [
        {"shop": "Harbour", "revenue_usd": 48210},
        {"shop": "Mill", "revenue_usd": 31740},
        {"shop": "Station", "revenue_usd": 22630},
    ]
}
REGIONS = table("Revenue by region", "Region;Revenue", "Leeds;$48,210", "York;$31,740", "Hull;$22,630")
WITH_TOTAL = facts(
    Fact("a", 79950, "USD", label="Revenue"),
    Fact("b", 48210, "USD", label="Revenue", about={"shop": "Harbour"}),
)
CODES = table("Responders", "Endpoint;Rate", "ACR20;61%", "ACR50;38%")
WEEKS = table("Response rate", "Visit;Response rate", "Week 8;41%", "Week 16;56%")
ESTATE = {"data": {"stores": 46, "employees": 830, "store_visits": 9120, "new_customers": 274}}
DAYS = {
    "data": [
        {"date": f"2026-05-{day}", "orders": orders, "subscribers": held}
        for day, orders, held in [(28, 131, 2204), (29, 157, 2231), (30, 118, 2250), (31, 149, 2287)]
    ]
}
FIRM = facts(
    Fact("a", 48210, "USD", label="Revenue", about={"company": "Kestrel"}),
    Fact("b", 3170, "USD", label="Rent", about={"city": "Leeds"}),
)
SIDES = facts(
    Fact("a", 7340, "USD", label="Domestic sales"),
    Fact("b", 2180, "USD", label="Gross profit"),
    Fact("c", 915, "USD", label="Fixed costs"),
)
ROWS = {
    "data": [
        {"queue": "Billing", "calls_answered": 731, "calls_abandoned": 48, "revenue_forecast_usd": 5230},
        {"queue": "Repairs", "calls_answered": 512, "calls_abandoned": 29, "revenue_forecast_usd": 4170},
        {"queue": "Moves", "calls_answered": 263, "calls_abandoned": 16, "revenue_forecast_usd": 1890},
    ]
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Headache occurred in 14 patients.", True),
        ("Headache occurred in 23 patients.", False),
        ("There were 23 headache events.", True),
        ("There were 14 headache events.", False),
        ("There were 17 rash events.", True),
        ("In all, 17 people had a rash.", False),
    ],
)
def test_people_are_not_events(text, expected):
    assert check(text, HARMS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There were 23 adverse events.", True),
        ("There were 14 adverse events.", False),
        ("In all, 14 patients had adverse events.", True),
    ],
)
def test_counts_of_events_beside_counts_of_people(text, expected):
    assert check(text, EVENTS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The lower bound of the odds ratio was 1.12.", True),
        ("The odds ratio was 1.12.", False),
        ("The upper bound of the risk ratio was 2.47.", True),
        ("The risk ratio was 2.47.", False),
    ],
)
def test_a_lone_end_of_an_interval(text, expected):
    assert check(text, ENDS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue was $48,210 in May 2026.", True),
        ("Revenue was $48,210 in May 2024.", False),
        ("Revenue was $48,210 a month.", True),
        ("Revenue was $48,210 a week.", False),
        ("Revenue grew to $48,210.", True),
        ("Revenue grew by $48,210.", False),
    ],
)
def test_a_lone_figure_keeps_its_time_and_is_no_change(text, expected):
    assert check(text, LONE).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The response rate at week 8 was 41%.", True),
        ("The response rate at week 24 was 41%.", False),
    ],
)
def test_a_lone_figure_keeps_the_number_in_its_name(text, expected):
    evidence = facts(Fact("a", 41, "%", label="Response rate at week 8"))
    assert check(text, evidence).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("On Velmax, 14 patients had an infection.", True),
        ("On Velmax, 23 patients had an infection.", False),
        ("On Velmax, there were 23 infection events.", True),
    ],
)
def test_events_in_brackets_are_no_people(text, expected):
    assert check(text, TALLIES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leeds revenue was 20% above budget.", True),
        ("Leeds revenue was 20% above York.", False),
        ("Leeds revenue was 20% over its budget.", True),
    ],
)
def test_a_change_is_worked_out_from_its_base(text, expected):
    assert check(text, BASES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue was $79,950.", True),
        ("Excluding Harbour, revenue was $79,950.", False),
    ],
)
def test_a_total_is_not_what_is_left(text, expected):
    evidence = facts(
        Fact("a", 79950, "USD", label="Revenue"), Fact("b", 12, label="Staff", about={"shop": "Harbour"})
    )
    assert check(text, evidence).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The response rate was 37%.", True),
        ("In all, 37 patients had a response.", False),
        ("In all, 37% of patients had a response.", True),
        ("Exposure was 412 patient-years.", True),
        ("Exposure covered 412 patients.", False),
        ("The trial enrolled 140 patients.", True),
        ("The age group had 58 patients.", False),
        ("A response was seen in 37 per 100 patients.", True),
    ],
)
def test_a_head_count_is_no_percentage_and_no_measurement(text, expected):
    assert check(text, SCORES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("48 calls were abandoned.", True),
        ("48% of calls were abandoned.", False),
        ("We have 62 customers.", True),
        ("Customers stood at 62%.", False),
        ("The conversion rate was 19%.", True),
        ("Stores were at 27%.", False),
    ],
)
def test_a_count_is_no_percentage(text, expected):
    assert check(text, CALLS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("On Velmax, 18 patients had a rash.", True),
        ("On Velmax, 18 patients had no rash.", False),
        ("On Velmax, 102 patients had no rash.", True),
        ("On Velmax, 18 patients did not have a rash.", False),
        ("On placebo, 89 patients were without nausea.", True),
        ("On placebo, 21 patients were without nausea.", False),
        ("On Velmax, 85% had no rash.", True),
        ("On Velmax, 15% had no rash.", False),
    ],
)
def test_those_with_something_are_not_those_without(text, expected):
    assert check(text, ARMS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In all, 26 patients had no response.", True),
        ("In all, 43 patients had no response.", False),
    ],
)
def test_a_name_may_say_what_is_lacking(text, expected):
    evidence = facts(
        Fact("a", 26, "patients", label="No response"), Fact("b", 43, "invoices", label="Unpaid invoices")
    )
    assert check(text, evidence).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The revenue budget was $52,400.", True),
        ("Revenue was $52,400.", False),
        ("Profit is forecast at $18,300.", True),
        ("Profit was $18,300.", False),
        ("We were aiming for revenue of $52,400.", True),
        ("We earned revenue of $52,400.", False),
    ],
)
def test_a_plan_is_no_result(text, expected):
    assert check(text, PLANS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The hazard ratio for stroke was 0.74.", True),
        ("The hazard ratio for stroke was 0.58.", False),
        ("The hazard ratio for stroke was 0.74 (95% CI 0.58 to 0.93).", True),
        ("The hazard ratio for stroke was 0.93.", False),
    ],
)
def test_an_end_of_an_interval_is_no_estimate(text, expected):
    assert check(text, EFFECT).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The mean wait was 34 minutes.", True),
        ("The median wait was 34 minutes.", False),
        ("The median stay was 17 days.", True),
        ("The mean stay was 17 days.", False),
        ("The average wait was 34 minutes.", True),
    ],
)
def test_a_mean_is_no_other_statistic(text, expected):
    assert check(text, WAITS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue was $44,300 in April 2026.", True),
        ("Revenue was $44,300 in March 2026.", False),
        ("Revenue in May 2026 rose 8.8% on April.", True),
        ("Revenue in May 2026 rose 8.8% on last year.", False),
        ("Revenue in May 2026 rose 33.5% year on year.", True),
        ("Revenue in May 2026 rose 33.5% month on month.", False),
        ("Revenue was $48,210 a month in May 2026.", True),
        ("Revenue was $48,210 a day in May 2026.", False),
        ("Revenue was $48,210 in May 2026.", True),
        ("Revenue was $48,210 in Q2 2026.", False),
        ("Refunds rose to $1,460 in May 2026.", True),
        ("Refunds rose by $1,460 in May 2026.", False),
        ("Refunds rose $190 in May 2026.", True),
        ("Refunds rose $1,460 in May 2026.", False),
    ],
)
def test_a_figure_keeps_its_period_and_its_base(text, expected):
    assert check(text, MONTHS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue was $131,400 in Q2 2026.", True),
        ("Revenue was $131,400 in May 2026.", False),
    ],
)
def test_a_quarter_is_not_one_of_its_months(text, expected):
    assert check(text, QUARTER).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue excluding Harbour was $31,740.", True),
    ],
)
def test_a_total_includes_what_is_left_out(text, expected):
    assert check(text, WITH_TOTAL).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We answered 731 calls.", True),
        ("We abandoned 731 calls.", False),
        ("There were 48 abandoned calls.", True),
        ("There were 48 answered calls.", False),
    ],
)
def test_a_sibling_is_another_measure(text, expected):
    assert check(text, CALLS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Domestic sales were $7,340.", True),
        ("International sales were $7,340.", False),
        ("Gross profit was $2,180.", True),
        ("Net profit was $2,180.", False),
        ("Fixed costs were $915.", True),
        ("Variable costs were $915.", False),
        ("Gross profit was $2,180, while net profit is not yet known.", True),
    ],
)
def test_a_contrary_word(text, expected):
    assert check(text, SIDES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("On Velmax, 33 patients had nausea.", True),
        ("On Velmax, 33 patients had diarrhoea.", False),
    ],
)
def test_a_sibling_that_the_evidence_lacks(text, expected):
    assert check(text, ARMS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ACR50 rate was 38%.", True),
        ("The ACR70 rate was 38%.", False),
        ("The ACR20 rate was 61%.", True),
        ("The ACR90 rate was 61%.", False),
    ],
)
def test_another_code(text, expected):
    assert check(text, CODES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The response rate at week 16 was 56%.", True),
        ("The response rate at week 24 was 56%.", False),
    ],
)
def test_another_number_in_a_name(text, expected):
    assert check(text, WEEKS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leeds revenue was 52% higher than York.", True),
        ("Leeds revenue was 52% higher than Hull.", False),
    ],
)
def test_a_change_on_another_subject(text, expected):
    assert check(text, REGIONS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We have 46 stores.", True),
        ("We opened 46 stores.", False),
        ("We closed the year with 46 stores.", True),
        ("We closed 46 stores.", False),
        ("We have 830 employees.", True),
        ("We hired 830 employees.", False),
        ("There are 46 stores.", True),
        ("In all, 46 stores were opened.", False),
        ("Employees closed at 830.", True),
        ("We have 830 new employees.", False),
        ("We added 274 new customers.", True),
    ],
)
def test_what_there_is_did_not_all_come_or_go(text, expected):
    assert check(text, ESTATE).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There were 149 orders on 31 May.", True),
        ("There were 149 orders in May.", False),
        ("We had 2,287 subscribers in May.", True),
    ],
)
def test_one_day_is_not_its_month(text, expected):
    assert check(text, DAYS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Total revenue was $102,580.", True),
        ("Total revenue was $48,210.", False),
        ("Revenue across all shops was $102,580.", True),
        ("Revenue across all shops was $31,740.", False),
        ("Combined revenue was $102,580.", True),
        ("Overall revenue was $22,630.", False),
        ("Harbour's total revenue was $48,210.", True),
        ("Revenue was $48,210.", False),
        ("Revenue at Mill was $31,740.", True),
        ("Revenue at Quarry was $31,740.", False),
        ("The top shop had revenue of $48,210.", True),
        ("Harbour made 47% of the total revenue.", True),
    ],
)
def test_one_subject_is_not_all_or_another_or_none(text, expected):
    assert check(text, SHOPS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue in York was $31,740.", True),
        ("Revenue in Bristol was $31,740.", False),
        ("Revenue came to $102,580 in total.", True),
        ("Revenue came to $31,740 in total.", False),
        ("Hull had revenue of $22,630.", True),
        ("Revenue was $22,630.", False),
        ("Revenue ranged from $22,630 to $48,210.", True),
    ],
)
def test_one_row_of_a_table_is_not_all_or_another_or_none(text, expected):
    assert check(text, REGIONS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kestrel's revenue was $48,210.", True),
        ("Omira's revenue was $48,210.", False),
        ("Kestrel reported revenue of $48,210.", True),
        ("Omira reported revenue of $48,210.", False),
        ("Rent in Leeds was $3,170.", True),
        ("Rent in Bristol was $3,170.", False),
        ("Revenue was $48,210.", True),
        ("Licensing revenue was $48,210.", False),
        ("Total revenue was $48,210.", True),
    ],
)
def test_a_lone_subject_need_not_be_named_but_is_no_other(text, expected):
    assert check(text, FIRM).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Billing answered 731 calls. It abandoned 48 calls.", True),
        ("Billing answered 731 calls. It abandoned 48% of calls.", False),
        ("Billing answered 731 calls. Its revenue forecast is $5,230.", True),
        ("Billing answered 731 calls. Its revenue was $5,230.", False),
        ("Repairs answered 512 calls. It had 29 abandoned calls.", True),
        ("Moves answered 263 calls and has a revenue forecast of $1,890.", True),
        ("Moves answered 263 calls, and 16 were abandoned.", True),
        ("Billing answered 731 calls and Repairs 512.", True),
        ("Billing abandoned 731 calls and Repairs 512.", False),
    ],
)
def test_a_second_opinion_on_rows_brings_no_vetoed_figure_back(text, expected):
    assert check(text, ROWS).passed is expected


COLUMNS = table("Harms", "Term;Number of patients;Number of events", "Infection;14;23", "Headache;9;17")
DEATHS = table("Survival", "Arm;Number of patients;Number of events", "Velmax;140;23", "Placebo;138;41")
LATE = {"data": {"deliveries": 640, "late_deliveries": 96, "vans": 910}}
TO_DATE = table("Trading, May 2026", ";May;Year to date", "Revenue;$48,210;$212,400", "Rent;$3,170;$15,850")


@pytest.mark.parametrize(
    ("evidence", "text", "expected"),
    [
        (COLUMNS, "There were 23 infections.", True),
        (COLUMNS, "There were 14 infections.", False),
        (COLUMNS, "Nine patients had a headache.", True),
        (COLUMNS, "17 patients had a headache.", False),
        (TALLIES, "There were 17 rashes.", True),
        (TALLIES, "There were 9 rashes.", False),
        (DEATHS, "On Velmax, 23 patients had an event.", True),
        (LATE, "85% of deliveries were not late.", True),
        (LATE, "15% of deliveries were not late.", False),
        (LATE, "The late delivery rate was 15%.", True),
        (LATE, "The late delivery rate was 10.5%.", False),
        (BASES, "Leeds revenue was 20% up on budget.", True),
        (BASES, "Leeds revenue was 20% up on 2025.", False),
        (TO_DATE, "Revenue for the year to date is $212,400.", True),
        (TO_DATE, "Revenue for the year to date is $48,210.", False),
        (WITH_TOTAL, "Harbour had revenue of $48,210.", True),
        (WITH_TOTAL, "Harbour had revenue of $79,950.", False),
    ],
)
def test_a_figure_keeps_its_kind_its_whole_its_base_and_its_span(evidence, text, expected):
    assert check(text, evidence).passed is expected


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Filters replaced", "Fitters replaced 57 filters.", True),
        ("Filters replaced", "We replaced 57 pumps.", False),
        ("Sweeping rounds", "There were 57 sweeping rounds.", True),
        ("Sweeping rounds", "There were 57 sweeping machines.", False),
        ("Patients with gout", "Gout occurred in 57 patients.", True),
        ("Patients with gout", "Tinnitus occurred in 57 patients.", False),
    ],
)
def test_a_noun_in_the_place_of_the_measures_own(label, text, expected):
    assert check(text, facts(Fact("a", 57, label=label))).passed is expected


DEPOT = facts(
    Fact("a", 3127, label="Orders", period="2026-05"),
    Fact("b", 940, "tonnes", label="Output", period="2026-05"),
    Fact("c", 4.35, "USD", label="Postage cost per parcel", period="2026-05"),
    Fact("d", 61400, "USD", label="Wages", period="2026-05"),
    Fact("e", 2210, label="Letters sorted", period="2026-05-14"),
    Fact("f", 1.64, label="Odds ratio"),
    Fact("g", 212, "USD", label="Average daily rate", period="2026-04"),
    Fact("h", 230, "USD", label="Average daily rate", period="2026-05"),
)
ENROLLED = facts(
    Fact("a", 140, label="Subjects randomised", about={"arm": "Velmax"}),
    Fact("b", 70, label="Subjects randomised", about={"arm": "Placebo"}),
)
AFFECTED = table(
    "Harms, subjects n (%)", "Term;Velmax (N=80)", "Any adverse event;37 (46.3)", "Cramp;24 (30.0)"
)


@pytest.mark.parametrize(
    ("evidence", "true", "false"),
    [
        (DEPOT, "We took 3,127 orders.", "We cancelled 3,127 orders."),
        (DEPOT, "We raised output to 940 tonnes.", "We raised output by 940 tonnes."),
        (DEPOT, "Postage cost $4.35 per parcel.", "Postage cost $4.35 per letter."),
        (DEPOT, "Monthly wages are $61,400.", "Annual wages are $61,400."),
        (DEPOT, "We sorted 2,210 letters on 14 May.", "We sorted 2,210 letters in May."),
        (LONE, "Revenue last month was $48,210.", "Revenue last year was $48,210."),
        (AFFECTED, "In all, 37 subjects had adverse events.", "There were 37 adverse events on Velmax."),
        (DEPOT, "The odds ratio was 1.64.", "The hazard ratio was 1.64."),
        (DEPOT, "ADR rose by $18.", "ADR rose by $230."),
        (
            ENROLLED,
            "The study randomised a total of 210 subjects.",
            "The study randomised a total of 140 subjects.",
        ),
        (AFFECTED, "Cramp occurred in 24 subjects.", "There were 24 episodes of cramp."),
        (
            ROWS,
            "Repairs answered 512 calls. In total, 93 calls were abandoned across all queues.",
            "Repairs answered 512 calls. In total, 29 calls were abandoned across all queues.",
        ),
    ],
)
def test_one_word_turns_a_figure_into_something_else(evidence, true, false):
    assert (check(true, evidence).passed, check(false, evidence).passed) == (True, False)


@pytest.mark.parametrize(
    ("evidence", "text", "ending"),
    [
        (PLANS, "Revenue was $52,400.", "that is the budget, and not the result"),
        (PLANS, "Profit was $18,300.", "that is a forecast, and not the result"),
        (ENDS, "The odds ratio was 1.12.", "that is the lower end of an interval"),
        (ENDS, "The risk ratio was 2.47.", "that is the upper end of an interval"),
        (LONE, "Revenue grew by $48,210.", "that is a level, and no change"),
        (WAITS, "The median wait was 34 minutes.", "that is another statistic"),
        (DAYS, "There were 149 orders in May.", "that is for only a part of that period"),
        (QUARTER, "Revenue was $131,400 in May 2026.", "that is for a longer period"),
        (SCORES, "In all, 37 patients had a response.", "that is no count of those"),
        (CALLS, "48% of calls were abandoned.", "that is a count, and no percentage"),
        (ARMS, "On Velmax, 18 patients had no rash.", "the sentence negates it"),
        (ESTATE, "We opened 46 stores.", 'the sentence says "opened"'),
        (SIDES, "Net profit was $2,180.", 'the sentence says "Net"'),
        (CODES, "The ACR70 rate was 38%.", 'the sentence says "ACR70"'),
    ],
)
def test_a_finding_ends_with_the_reason(evidence, text, ending):
    [finding] = check(text, evidence).findings
    assert finding.message.endswith(f", but {ending}.")
