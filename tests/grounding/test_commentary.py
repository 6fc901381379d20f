"""How commentary runs on from one figure to the next. Each true sentence has a false twin."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def tables(*texts):
    grids = ([row.split(";") for row in text.strip().splitlines()] for text in texts)
    return [{"title": title, "rows": rows} for [title], *rows in grids]


HALF_YEAR = tables("""
Income and expenditure, six months to 30 June 2026 (£000)
;YTD actual;YTD budget;Prior YTD
Income;;;
Subscriptions;1,265;1,190;1,142
Bar takings;438;470;486
Total income;1,703;1,660;1,628
Expenditure;;;
Grounds;(612);(548);(571)
Coaching;(347);(385);(322)
""")
SPANS = tables("""
Results, May 2026 (£000)
;Actual;Budget;Prior year;YTD actual;YTD budget;YTD prior year
Sales;410;420;390;2,105;2,180;1,960
Payroll;150;140;135;745;720;690
""")
LINES = tables(
    "Cans filled, May 2026\n;Actual;Plan\nLine 1;4,310;4,200\nLine 2;3,380;3,900\nLine 3;4,650;4,400",
    "Trading, May 2026\n;Actual\nOrders;£1,426\nRevenue;£1,240",
)
QUARTERS = tables("""
Results (£m)
;Q2 2026;Q1 2026;Q2 2025;QoQ;YoY
Sales;266.2;254.6;222.3;4.6%;19.7%
Payroll;81.0;80.2;77.5;1.0%;4.5%
""")
STOCK = tables("""
Indicators, May 2026
;May 2026;May 2025;Target
Returns rate (%);8.4;6.1;7.0
Stock (£000);9,180;8,150;8,800
Debt hedged (%);73;61;70
Members;4,218;4,090;4,300
""")
OUTLOOK = tables("""
Outlook for 2027
;Adopted budget;Projected year-end;2026 actual
Permit fees;$2,400,000;$2,535,000;$2,310,000
Parking;1,750,000;1,620,000;1,694,000
Net result;120,000;-64,000;95,000
""")
RESULTS = tables("""
Results for 2026 (£m)
;2026;2025
Operating profit;41.7;36.2
Net debt;(118.4);(102.9)
Depreciation and amortisation;12.3;11.8
""")
TRIAL = tables(
    """
Table 2 Outcomes
;Lorvastine (N=214);Placebo (N=209)
Rash, n (%);9 (4.2);5 (2.4)
Pain score at week 4, mean;24.1;31.6
Relapse, hazard ratio;0.62;
""",
    """
Table 3 Mean sleep score
;LRV;Placebo
Week 4;12.7;10.3
Week 12;15.8;11.4
""",
)
DOSES = tables("""
Table 1 Demographics
;Placebo;Lorvastine Low Dose;Lorvastine High Dose
Age (years), mean;61.3;62.8;60.4
""")
BRANCHES = tables("""
Branches, 2026
Branch;Renewal rate (%);Members
Quay;91;640
Mill;84;515
Park;77;702
""")

CASES = [
    # A table that has only the year to date
    (HALF_YEAR, "Subscriptions made up {}% of income.", 74, 26),
    (HALF_YEAR, "Coaching cost £{}k.", 347, 385),
    # A sentence keeps its span
    (SPANS, "Year to date, sales are £2,105k, versus a budget of £2,180k and £{}k last year.", "1,960", 390),
    (SPANS, "YTD sales stand at £2,105k. In May alone they were £410k, while payroll was £{}k.", 150, 745),
    (
        SPANS,
        "# May 2026\n\nYear to date, sales are £2,105k, against a budget of £2,180k and £{}k last year.",
        "1,960",
        390,
    ),
    (SPANS, "Sales were £410k against a budget of £{}k and £390k last year.", 420, 390),
    (SPANS, "Sales came in at £410k (budget £420k; last year £{}k).", 390, 410),
    (SPANS, "Payroll is £{}k adverse cumulatively.", 25, 10),
    (LINES, "Lines 1 and 3 beat plan, and Line 2 was {} cans behind plan.", 520, 250),
    (LINES, "Orders gave a book-to-bill ratio of {}.", 1.15, 1.51),
    # Each clause has its own measure
    (HALF_YEAR, "Subscriptions rose 10.8%, and bar takings fell by {}% on last year.", 9.9, 10.8),
    (STOCK, "The returns rate rose to 8.4%, and {}% of debt is hedged.", 73, 61),
    (STOCK, "The returns rate is 8.4%, and we hold £9.18m of stock, {}% more than a year ago.", 13, 38),
    (HALF_YEAR, "Grounds cost £{}k, or 11.7%, over budget.", 64, 41),
    (HALF_YEAR, "The result was weighed down by grounds costs of £{}k.", 612, 41),
    (HALF_YEAR, "Bar takings trail budget by £{}k.", 32, 48),
    (STOCK, "Over the year we gained a net {} members.", 128, 82),
    (RESULTS, "Operating profit was £41.7m (2025 – £{}m).", 36.2, 41.7),
    (RESULTS, "Operating profit, after £{}m of depreciation and amortisation, was £41.7m.", 12.3, 11.8),
    # A cost with a minus sign grows as it falls
    (HALF_YEAR, "Grounds were £41k {} than last year.", "higher", "lower"),
    (RESULTS, "Net debt {} by £15.5m.", "increased", "decreased"),
    (QUARTERS, "Sales rose {}% YoY.", 19.7, 4.6),
    # Plans
    (OUTLOOK, "Parking is projected to be ${} under budget.", "130,000", "74,000"),
    (OUTLOOK, "The year will close well, with permit fees of ${}.", "2,535,000", "2,400,000"),
    (OUTLOOK, "Parking is projected to fall from ${} to $1,620,000.", "1,694,000", "1,649,000"),
    (OUTLOOK, "We project a net result that is a {} of $64,000.", "deficit", "surplus"),
    (STOCK, "# Budget report, May 2026\n\nMembers numbered {}.", "4,218", "4,300"),
    # A known term is no other known term
    (RESULTS, "{} was £41.7m.", "Operating profit", "Profit before tax"),
    (RESULTS, "{} was £41.7m.", "EBIT", "PBT"),
    # Trials
    (TRIAL, "We randomised {} villagers.", 423, 432),
    (TRIAL, "Rash was seen in {} patients on placebo.", 5, 2),
    (
        DOSES,
        "Mean age was 61.3, {} years in the placebo, low-dose and high-dose groups, respectively.",
        "62.8 and 60.4",
        "60.4 and 62.8",
    ),
    (TRIAL, "Rash was more common with lorvastine than with placebo ({}).", "4.2% vs 2.4%", "2.4% vs 4.2%"),
    (TRIAL, "Lorvastine reduced the risk of relapse by {}%.", 38, 62),
    (TRIAL, "At week 12, the sleep score was {} with lorvastine.", 15.8, 12.7),
]


@pytest.mark.parametrize(("evidence", "template", "right", "wrong"), CASES, ids=[case[1] for case in CASES])
def test_a_true_sentence_passes_and_its_twin_fails(evidence, template, right, wrong):
    assert [each.message for each in GUARD.check(template.format(right), tables=evidence).findings] == []
    assert not GUARD.check(template.format(wrong), tables=evidence).passed


def test_no_figure_is_suggested_for_a_holder_that_lacks_the_place():
    findings = GUARD.check("Mill had the highest renewal rate, at 91%.", tables=BRANCHES).findings
    assert [(each.text, each.suggestion) for each in findings] == [("highest", None), ("91%", None)]
