"""The wordings of management packs, filings and papers. Each true sentence has a false twin."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def tables(*texts):
    grids = ([row.split(";") for row in text.strip().splitlines()] for text in texts)
    return [{"title": title, "rows": rows} for [title], *rows in grids]


PACK = tables(
    """
Profit and loss, May 2026 (£000)
;Actual;Budget;May 2025;YTD actual;YTD budget
Revenue;4,180;4,050;3,720;20,310;20,600
Wages;1,462;1,410;1,305;7,120;7,205
Repairs;188;141;162;803;690
Operating profit;612;540;455;2,710;2,840
""",
    """
Indicators
;May 2026;Apr 2026;May 2025;Target
Bookings;2,914;2,655;2,480;2,800
Occupancy (%);71.4;69.0;66.2;78.0
""",
    """
Balance sheet (£000)
;31 May 2026;31 Dec 2025
Stock;2,745;2,130
Cash;1,906;2,488
""",
    """
Full-year outlook, 2026 (£000)
;Forecast;2025 actual
Revenue;49,700;45,150
""",
)
FILING = tables(
    """
Statements of income (in thousands, except per share)
;Three Months Ended June 30,;;Six Months Ended June 30,;
;2026;2025;2026;2025
Net sales;$84,210;$77,930;$163,540;$149,880
Interest expense;3,150;2,420;6,480;4,710
Net income;9,640;8,115;17,930;15,260
Diluted earnings per share;$0.81;$0.69;$1.51;$1.29
""",
    """
Reconciliation of net income to adjusted income, second quarter 2026 (in thousands)
;Q2 2026
Gain on sale of land;(1,270)
Restructuring;415
""",
    """
Shops, second quarter 2026
;Q2 2026
Opened;7
Closed;(3)
""",
)
DEPARTMENT = tables(
    """
Clinic visits and loans, December
;Dec 2025;Dec 2024
Visits;18,450;17,200
Total assets ($m);962;871
Falls per 1,000 bed days;4.6;5.3
"""
)
TRIAL = tables(
    """
Table 1 Disposition
;Veltamab (N=140);Placebo (N=136);Total (N=276)
Completed;127;118;245
Female;81 (57.9);70 (51.5);151 (54.7)
""",
    """
Table 2 Treatment-emergent adverse events
;Veltamab (N=140);Placebo (N=136)
Any system organ class;96 (68.6);77 (56.6)
Headache;22 (15.7);13 (9.6)
""",
    """
Table 3 Outcomes
;Veltamab;Placebo;Difference (95% CI)
Response (%);61.2;56.0;5.2 (-3.4 to 13.9)
""",
)
DEATHS = tables(
    """
Deaths by cause, 2025
Cause;Deaths
All causes;5,240
Stroke;838
Injury;367
"""
)

CASES = [
    (PACK, "Wages were £{}k adverse.", "52", "157"),
    (PACK, "Repairs are £{}k overspent.", "47", "26"),
    (PACK, "There was an overspend of £{}k on repairs.", "47", "26"),
    (PACK, "Revenue grew {}%.", "12.4", "3.2"),
    (PACK, "Occupancy is {} points off target.", "6.6", "2.4"),
    (PACK, "Repairs ran £47k over in the month and are £{}k over YTD.", "113", "47"),
    (PACK, "Stock is up £{}k since year-end.", "615", "582"),
    (PACK, "Operating profit was £612k vs. £540k budget and £{}k PY.", "455", "540"),
    (PACK, "Operating profit was £612k on revenue of £4,180k, which is £{}k ahead of budget.", "72", "157"),
    (PACK, "Revenue was £4,180k, 12.4% up on last May, from {} bookings.", "2,914", "2,655"),
    (PACK, "Cash was £1,906k, versus £{}k at year-end, with no change in stock policy.", "2,488", "2,130"),
    (PACK, "The revised revenue forecast of £{}m stands.", "49.7", "45.2"),
    (PACK, "We forecast full-year revenue of £49.7m, {}% above last year.", "10.1", "12.4"),
    (
        FILING,
        "Interest expense rose $0.7 million and ${} million for the three- and six-month periods.",
        "1.8",
        "0.7",
    ),
    (
        FILING,
        "Net income was $9.6 million, or $0.81 per diluted share, for the quarter and ${} million, "
        "or $1.51 per diluted share, for the first six months.",
        "17.9",
        "15.3",
    ),
    (
        FILING,
        "# Second quarter 2026\n\nFor the first six months of 2026:\n\nNet sales were ${} million.",
        "163.5",
        "84.2",
    ),
    (FILING, "The quarter included ${} million of gains on the sale of land.", "1.3", "1.7"),
    (FILING, "We opened 7 shops and closed {}.", "3", "4"),
    (
        DEPARTMENT,
        "There were 18,450 visits in December 2025, {}% more than in the previous December.",
        "7.3",
        "6.3",
    ),
    (DEPARTMENT, "Assets grew during 2025 to ${} million.", "962", "871"),
    (DEPARTMENT, "There were 4.6 falls per {} bed days.", "1,000", "100,000"),
    (TRIAL, "In all, 140 took veltamab and 136 took placebo, and {} completed the study.", "245", "118"),
    (TRIAL, "The study included {} people.", "276", "245"),
    (TRIAL, "Overall, {} subjects had a treatment-emergent adverse event.", "173", "96"),
    (TRIAL, "In the placebo group, {} subjects were male.", "66", "59"),
    (TRIAL, "Response was 61.2% vs 56.0%, a difference of 5.2 points (95% CI, {} to 13.9).", "-3.4", "3.4"),
    (TRIAL, "In the control group, {} subjects had a headache.", "13", "22"),
    (DEATHS, "There were 5,240 deaths, {}% of them from stroke.", "16", "7"),
]


@pytest.mark.parametrize(("evidence", "template", "right", "wrong"), CASES, ids=[case[1] for case in CASES])
def test_a_true_sentence_passes_and_its_twin_fails(evidence, template, right, wrong):
    assert [each.message for each in GUARD.check(template.format(right), tables=evidence).findings] == []
    assert not GUARD.check(template.format(wrong), tables=evidence).passed


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Wages were £52k favourable.", "favourable"),
        ("Repairs are £47k underspent.", "underspent"),
        ("Year to date, revenue leads budget by £290k.", "leads"),
    ],
)
def test_the_word_for_a_variance_has_a_direction(text, fault):
    assert [each.text for each in GUARD.check(text, tables=PACK).findings] == [fault]


def test_last_week_is_the_one_that_the_evidence_is_for():
    week = tables("Takings, week ending 21 Nov 2026\nShop;Sales\nQuay;£8,420\nMill;£6,115")
    assert GUARD.check("Quay's sales last week were £8,420.", tables=week).passed


def test_a_title_may_name_a_run_of_days():
    days = tables(
        "Installs\ndate;installs\n" + "\n".join(f"2026-07-{day:02};{100 + day}" for day in range(6, 20))
    )
    assert GUARD.check("# Update, 13-19 July\n\nInstalls totalled 812.", tables=days).passed
    assert not GUARD.check("# Update, 13-19 July\n\nInstalls totalled 763.", tables=days).passed


EXPORTS = tables(
    """
Bookings taken in April 2026
Ref;Date;Client type;Room;Fee;Deposit waived
B-101;2 Apr 2026;Charity;Hall;£1,250.50;No
B-102;5 Apr 2026;Corporate;Studio;£3,475.00;Yes
B-103;9 Apr 2026;Private;Hall;£860.25;No
B-104;14 Apr 2026;Corporate;Hall;£2,918.00;Yes
B-105;20 Apr 2026;Charity;Studio;£415.75;Yes
B-106;27 Apr 2026;Private;Studio;£1,107.00;No
B-107;28 Apr 2026;Private;Studio;£94.00;No
""",
    """
Leases that ended in Q2 2026
Account;Sector;End date;Old rent (£000);New rent (£000);Outcome;Desks
Quay Ltd;Law;8 Apr 2026;321;384;Extended;120
Mill Co;Media;15 Apr 2026;64;0;Left;21
Abbey plc;Law;30 May 2026;452;477;Extended;185
""",
)
COHORT = tables("""
Falls by grip strength
;Quartile of grip strength;Quartile of grip strength;Quartile of grip strength;Quartile of grip strength
;Q1 (lowest);Q2;Q3;Q4 (highest)
Person-years;5,210;5,334;5,471;5,519
Falls;312;241;187;160
""")
CASH = tables("""
Cash flows ($ millions)
;Q3 2026
Operating cash flow;648
Share repurchases;(215)
Dividends paid;(62)
""")


@pytest.mark.parametrize(
    ("evidence", "template", "right", "wrong"),
    [
        (EXPORTS, "We waived the deposit on {} bookings.", "3", "4"),
        (EXPORTS, "Charities paid £1,666.25 and companies {}.", "£6,393", "£6,939"),
        (EXPORTS, "New rent came to {}.", "£861,000", "£816,000"),
        (EXPORTS, "We took 7 bookings and 2 were corporate, a rate of {}.", "29%", "71%"),
        (COHORT, "There were {} falls during 21,534 person-years.", "900", "713"),
        (COHORT, "The highest quartile had {} falls.", "160", "241"),
        (CASH, "We returned {} to shareholders.", "$277 million", "$297 million"),
    ],
)
def test_totals_that_no_cell_states(evidence, template, right, wrong):
    assert [each.message for each in GUARD.check(template.format(right), tables=evidence).findings] == []
    assert not GUARD.check(template.format(wrong), tables=evidence).passed


SEGMENTS = tables(
    "Results ($000)\n;Q1 2026\nRevenues;487,362\nOperating income;41,907",
    "Segments ($000)\n;Q1 2026\nRevenues:;\nRoad;391,644\nRail;95,718\n"
    "Operating income:;\nRoad;39,290\nRail;2,617",
    "Sales by region ($000)\n;Q1 2026;Q1 2025\nUnited States;246,100;216,300\nInternational;107,600;98,500",
)
PAGES = tables(
    "Pages\nPage;Last 28 days Clicks;Previous 28 days Clicks\nPricing;3,120;3,900\nCareers;710;640"
)


@pytest.mark.parametrize(
    ("evidence", "template", "right", "wrong"),
    [
        (SEGMENTS, "**Rail.** Revenues were {}.", "$95.7 million", "$391.6 million"),
        (
            SEGMENTS,
            "**Rail.** Revenues and operating income were {}.",
            "$95.7M and $2.6M",
            "$2.6M and $95.7M",
        ),
        (SEGMENTS, "U.S. and international sales grew {}, respectively.", "13.8% and 9.2%", "9.2% and 13.8%"),
        (PAGES, "Pricing now has {} clicks.", "3,120", "3,900"),
        (PAGES, "Pricing lost 780 clicks, a {} drop.", "20%", "25%"),
    ],
)
def test_run_in_headings_lists_and_windows(evidence, template, right, wrong):
    assert [each.message for each in GUARD.check(template.format(right), tables=evidence).findings] == []
    assert not GUARD.check(template.format(wrong), tables=evidence).passed


def test_the_doses_of_a_list_share_their_unit():
    arms = tables("Response\n;Placebo;Low 5 mg;Mid 10 mg;Top 20 mg\nResponders (%);8.3;41.3;63.9;73.4")
    template = "Responders were {} and 73.4% in the 5, 10, and 20 mg groups, respectively."
    assert GUARD.check(template.format("41.3%, 63.9%"), tables=arms).passed
    assert not GUARD.check(template.format("63.9%, 41.3%"), tables=arms).passed


def test_the_main_cause_of_a_rise_need_not_be_the_largest_item():
    bill = tables("Bill ($)\nItem;Apr 2026;May 2026\nHosting;2,200;2,210\nPostage;110;980")
    assert GUARD.check("The bill rose. The main cause is postage.", tables=bill).passed


def test_a_phrase_for_being_on_plan_is_marked_whole():
    assert [each.text for each in GUARD.check("Occupancy was on target.", tables=PACK).findings] == [
        "on target"
    ]
