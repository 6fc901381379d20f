"""The arithmetic that reports write. Each right value has a formula, and a wrong one fails."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def table(text, title=""):
    return {
        "title": title,
        "rows": [[cell.strip() for cell in line.split("|")] for line in text.strip("\n").splitlines()],
    }


def rows(columns, *cells):
    return [dict(zip(columns.split(), row, strict=True)) for row in cells]


ACCOUNTS = {
    "period": "2026-Q2",
    "tables": [
        table(
            """
$000 | Q2 2026 | Q2 2026 Budget | Q1 2026 | Q2 2025
Product revenue | 8,420 | 8,100 | 7,910 | 7,260
Service revenue | 3,150 | 3,400 | 3,020 | 2,540
Total revenue | 11,570 | 11,500 | 10,930 | 9,800
Cost of sales | 4,860 | 4,715 | 4,700 | 4,312
Gross profit | 6,710 | 6,785 | 6,230 | 5,488
Marketing | 1,940 | 1,800 | 1,720 | 1,610
Research | 1,480 | 1,550 | 1,430 | 1,190
Administration | 1,075 | 1,020 | 1,060 | 985
Total operating expenses | 4,495 | 4,370 | 4,210 | 3,785
EBITDA | 2,215 | 2,415 | 2,020 | 1,703
""",
            "Income statement",
        ),
        table(
            """
 | Q2 2026 | Q1 2026 | Q2 2025
Headcount | 214 | 205 | 188
Customers | 1,362 | 1,298 | 1,104
Cash ($000) | 9,340 | 10,120 | 12,480
Debt ($000) | 14,600 | 15,000 | 16,200
""",
            "Key figures",
        ),
    ],
}
REGIONS = {
    "period": "2026",
    "tables": [
        table(
            """
Region | 2023 | 2024 | 2025 | 2026
North | 4,120 | 4,480 | 4,910 | 5,630
South | 3,050 | 3,210 | 3,140 | 3,370
East | 1,270 | 1,590 | 2,080 | 2,740
West | 2,660 | 2,540 | 2,430 | 2,190
Total | 11,100 | 11,820 | 12,560 | 13,930
""",
            "Admissions by region",
        ),
        table(
            """
Region | Population | Beds
North | 412,000 | 310
South | 268,000 | 185
East | 153,000 | 120
West | 231,000 | 164
""",
            "Capacity",
        ),
    ],
}
SHOP = {
    "tables": [
        table(
            """
Month | Visitors | Orders | Revenue (£) | Refunds (£)
Jan 2026 | 48,200 | 1,310 | 91,700 | 3,120
Feb 2026 | 45,900 | 1,240 | 88,040 | 2,760
Mar 2026 | 53,400 | 1,520 | 109,440 | 4,380
Apr 2026 | 57,100 | 1,610 | 120,750 | 3,940
May 2026 | 61,800 | 1,835 | 133,950 | 5,210
Jun 2026 | 59,300 | 1,760 | 137,280 | 4,670
""",
            "Web shop",
        )
    ]
}
TRIAL = {
    "tables": [
        table(
            """
 | Placebo (N=152) | Low dose (N=148) | High dose (N=155)
Completed | 131 (86.2%) | 122 (82.4%) | 113 (72.9%)
Discontinued | 21 (13.8%) | 26 (17.6%) | 42 (27.1%)
Female | 83 (54.6%) | 77 (52.0%) | 90 (58.1%)
Responders | 38 (25.0%) | 61 (41.2%) | 84 (54.2%)
Nausea | 9 (5.9%) | 19 (12.8%) | 34 (21.9%)
Vomiting | 4 (2.6%) | 7 (4.7%) | 13 (8.4%)
Relapse | 46 (30.3%) | 31 (20.9%) | 24 (15.5%)
Mean weight change (kg) | -1.4 | -3.9 | -6.1
""",
            "Table 1. Results",
        ),
        table(
            """
Endpoint | Hazard ratio | 95% CI
Death | 0.72 | 0.55 to 0.94
Stroke | 1.18 | 0.81 to 1.72
""",
            "Table 2. Time to event",
        ),
    ]
}
REPS = {
    "data": rows(
        "rep team revenue quota deals calls",
        ("Ana", "Inside", 412000, 380000, 31, 640),
        ("Ben", "Inside", 287500, 340000, 24, 710),
        ("Cy", "Field", 655000, 600000, 12, 205),
        ("Dee", "Field", 498000, 560000, 9, 188),
        ("Eli", "Field", 731500, 620000, 14, 231),
        ("Fay", "Inside", 196000, 300000, 17, 455),
    )
}
USAGE = {
    "data": {
        "account": {
            "plan": "Team",
            "seats_purchased": 250,
            "seats_used": 187,
            "price_per_seat_usd": 18,
            "storage_limit_gb": 2000,
            "storage_used_gb": 1340,
            "discount_pct": 15,
        },
        "tickets": {"opened": 486, "resolved": 431, "escalated": 37},
        "latency_ms": {"before": 840, "after": 310},
    }
}
INTAKE = {
    "tables": [
        table(
            """
Faculty | Applications | Offers | Enrolled | Capacity
Arts | 3,420 | 1,980 | 742 | 800
Science | 5,160 | 2,310 | 1,015 | 950
Law | 2,870 | 690 | 388 | 400
Total | 11,450 | 4,980 | 2,145 | 2,150
""",
            "Undergraduate intake",
        )
    ]
}


def share(part, whole):
    return 100 * part / whole


def change(now, then):
    return abs(100 * (now - then) / then)


CASES = [
    (
        ACCOUNTS,
        [
            ("Revenue was ${:,.0f}K ahead of budget.", 70),
            ("EBITDA was {:.1f}% below budget.", change(2215, 2415)),
            ("Gross margin was {:.1f}%.", share(6710, 11570)),
            ("Gross margin was 58.0%, against a budget of {:.1f}%.", share(6785, 11500)),
            ("Gross margin rose {:.1f} points year on year.", share(6710, 11570) - 56),
            ("EBITDA margin was {:.1f}%.", share(2215, 11570)),
            ("EBITDA margin was 19.1%, up from {:.1f}% a year ago.", share(1703, 9800)),
            ("EBITDA was $2,215K, a margin of {:.1f}%.", share(2215, 11570)),
            ("EBITDA was $2,215K, a margin of 19.1% (Q1: {:.1f}%).", share(2020, 10930)),
            ("Marketing was 16.8% of revenue, up from {:.1f}% last quarter.", share(1720, 10930)),
            ("Marketing was 16.8% of revenue, and research {:.1f}%.", share(1480, 11570)),
            ("Marketing made up {:.0f}% of operating expenses.", share(1940, 4495)),
            ("Services contributed {:.0f}% of total revenue.", share(3150, 11570)),
            ("Service revenue's share of the total rose to {:.1f}%.", share(3150, 11570)),
            ("First-half revenue was ${:.1f}M.", 22.5),
            ("Year-to-date EBITDA is ${:,.0f}K.", 4235),
            ("Revenue for the two quarters was ${:.1f}M.", 22.5),
            ("Marketing and research together cost ${:,.0f}K.", 3420),
            ("Marketing and research came to ${:,.0f}K.", 3420),
            ("Marketing and research together were {:.1f}% of revenue.", share(3420, 11570)),
            ("Operating expenses excluding marketing were ${:,.0f}K.", 2555),
            ("Total costs were ${:,.0f}K.", 4860 + 4495),
            ("Revenue per employee was ${:,.0f}.", 11570000 / 214),
            ("Revenue per customer was ${:,.0f}.", 11570000 / 1362),
            ("Revenue per customer fell {:.1f}% year on year.", change(11570 / 1362, 9800 / 1104)),
            ("We added {:.0f} customers in the quarter.", 64),
            ("We added a net {:.0f} customers over the past year.", 258),
            ("Cash fell by ${:,.0f}K in the quarter.", 780),
            ("We burned ${:,.0f}K of cash in the quarter.", 780),
            ("Net debt was ${:.2f}M.", 5.26),
            ("Net debt rose from ${:.2f}M to $5.26M.", 4.88),
            ("Product revenue was {:.1f} times service revenue.", 8420 / 3150),
            ("Product revenue exceeded service revenue by ${:,.0f}K.", 5270),
            ("Revenue grew 18.1% year on year, while operating expenses grew {:.1f}%.", change(4495, 3785)),
            ("Revenue grew by $1,770K year on year, of which product contributed ${:,.0f}K.", 1160),
            ("Of the $1,770K year-on-year increase in revenue, ${:,.0f}K came from services.", 610),
            ("Product accounted for {:.0f}% of the year-on-year growth in revenue.", share(1160, 1770)),
            ("Annualised revenue is ${:.1f}M.", 46.28),
            ("Revenue was $11.57M. That is a run-rate of ${:.1f}M a year.", 46.28),
            ("Revenue averaged ${:.2f}M a month.", 11.57 / 3),
            ("Marketing overspent by $140K, or {:.1f}%.", share(140, 1800)),
            ("EBITDA reached {:.0f}% of budget.", share(2215, 2415)),
            (
                "Service revenue grew 24.0% year on year, {:.1f} points faster than product revenue.",
                change(3150, 2540) - change(8420, 7260),
            ),
            ("Of total revenue of $11,570K, {:.0f}% came from products.", share(8420, 11570)),
            ("For every dollar of revenue we spent {:.0f} cents on marketing.", share(1940, 11570)),
        ],
    ),
    (
        REGIONS,
        [
            ("North accounted for {:.0f}% of admissions.", share(5630, 13930)),
            ("East's share of admissions rose from {:.1f}% in 2023 to 19.7%.", share(1270, 11100)),
            (
                "East's share of admissions rose {:.1f} points since 2023.",
                share(2740, 13930) - share(1270, 11100),
            ),
            ("Admissions in East have grown {:.0f}% since 2023.", change(2740, 1270)),
            ("Admissions in East grew {:.0f}% over three years.", change(2740, 1270)),
            ("Admissions grew {:.1f}% over the period.", change(13930, 11100)),
            (
                "Admissions grew by an average of {:.1f}% a year between 2023 and 2026.",
                100 * ((13930 / 11100) ** (1 / 3) - 1),
            ),
            ("Admissions rose 10.9% in 2026, after {:.1f}% in 2025.", change(12560, 11820)),
            ("Admissions rose 10.9%, compared with {:.1f}% the year before.", change(12560, 11820)),
            ("Growth in admissions accelerated from {:.1f}% to 10.9%.", change(12560, 11820)),
            ("Admissions in South fell {:.1f}% in 2025 before recovering.", change(3140, 3210)),
            ("There were {:,.0f} admissions over the four years.", 49410),
            ("There were {:,.0f} admissions in the last two years.", 26490),
            ("Admissions averaged {:,.0f} a year.", 49410 / 4),
            ("Admissions averaged {:,.0f} per region.", 13930 / 4),
            ("North had 5,630 admissions. The other three regions had {:,.0f} between them.", 8300),
            (
                "North had 40% of admissions, and the remaining {:.0f}% were spread over the other regions.",
                60,
            ),
            ("North and South together had {:.0f}% of admissions.", share(9000, 13930)),
            ("The two largest regions had {:.0f}% of admissions.", share(9000, 13930)),
            ("Outside North, admissions rose {:.1f}%.", change(8300, 7650)),
            ("North had {:.1f} times as many admissions as West.", 5630 / 2190),
            ("The gap between North and South widened to {:,.0f} admissions.", 2260),
            ("The gap between North and South widened from {:,.0f} admissions in 2023 to 2,260.", 1070),
            ("East overtook West, and is now {:.0f} admissions ahead.", 550),
            ("North had {:.1f} admissions per 1,000 population.", 5630 / 412),
            ("East had {:.1f} admissions per bed.", 2740 / 120),
            ("There are {:.0f} beds in total.", 779),
            ("Overall there were {:.1f} admissions per bed.", 13930 / 779),
            ("North added {:.0f} admissions, or 53% of the total increase.", 720),
            ("North added 720 admissions, or {:.0f}% of the total increase.", share(720, 1370)),
        ],
    ),
    (
        SHOP,
        [
            ("Revenue for the half year was £{:,.0f}.", 681160),
            ("Revenue over the six months was £{:,.0f}.", 681160),
            ("Q2 revenue was {:.1f}% higher than Q1.", change(391980, 289180)),
            ("Monthly revenue averaged £{:,.0f}.", 681160 / 6),
            ("The average month brought {:,.0f} orders.", 9275 / 6),
            ("Revenue grew {:.0f}% from January to June.", change(137280, 91700)),
            ("June's conversion rate was {:.2f}%.", share(1760, 59300)),
            ("The conversion rate rose from {:.2f}% in January to 2.97% in June.", share(1310, 48200)),
            ("Refunds were {:.1f}% of revenue in June.", share(4670, 137280)),
            ("The refund rate in March was {:.1f}%.", share(4380, 109440)),
            ("Revenue net of refunds was £{:,.0f} in June.", 137280 - 4670),
            ("Net revenue after refunds was £{:,.0f} in June.", 137280 - 4670),
            ("In June, the average order was worth £{:.0f}.", 78),
            ("Revenue per visitor was £{:.2f} in June.", 137280 / 59300),
            ("June accounted for {:.1f}% of first-half revenue.", share(137280, 681160)),
            ("Orders peaked in May at 1,835, {:.0f} more than in February.", 595),
            ("In June we took about {:.0f} orders a day.", 1760 / 30),
            ("The last three months brought {:,.0f} orders.", 5205),
            ("In June, one in {:.0f} visitors placed an order.", 59300 / 1760),
            ("The biggest monthly rise in revenue was {:.1f}%, in March.", change(109440, 88040)),
        ],
    ),
    (
        TRIAL,
        [
            ("A total of {:.0f} patients were randomised.", 455),
            ("Overall, {:.0f} patients completed the study.", 366),
            ("Overall, 366 patients ({:.1f}%) completed the study.", share(366, 455)),
            ("Overall, {:.1f}% of patients were female.", share(250, 455)),
            ("Overall, {:.1f}% of patients were male.", 100 - share(250, 455)),
            ("In the placebo group, {:.0f} patients were men.", 69),
            ("Of the 455 patients, {:.0f} discontinued.", 89),
            ("Of the 455 patients, 89 ({:.1f}%) discontinued.", share(89, 455)),
            ("{:.0f} patients received active treatment.", 303),
            ("Across the two dose groups, {:.0f} patients had nausea.", 53),
            ("Nausea occurred in {:.1f}% of patients in the combined dose groups.", share(53, 303)),
            ("The response rate was {:.1f} percentage points higher with high dose than with placebo.", 29.2),
            (
                "Response was 54.2% with high dose and 25.0% with placebo, a difference of {:.1f} points.",
                29.2,
            ),
            ("Nausea was {:.1f} times as common with high dose as with placebo.", 21.9 / 5.9),
            ("High dose reduced the risk of relapse by {:.0f}% compared with placebo.", change(15.5, 30.3)),
            (
                "Relapse occurred in 15.5% on high dose and 30.3% on placebo, a relative risk of {:.2f}.",
                15.5 / 30.3,
            ),
            (
                "Relapse was 15.5% on high dose and 30.3% on placebo, a number needed to treat of {:.0f}.",
                100 / 14.8,
            ),
            ("The risk of death was reduced by {:.0f}% (hazard ratio 0.72).", 28),
            ("The hazard ratio for death was 0.72, a {:.0f}% reduction in risk.", 28),
            ("The risk of stroke was {:.0f}% higher.", 18),
            ("Patients on high dose lost {:.1f} kg more than those on placebo.", 4.7),
            ("The placebo-adjusted weight change with high dose was -{:.1f} kg.", 4.7),
            ("Weight loss with high dose was {:.1f} times that with placebo.", 6.1 / 1.4),
            ("On high dose, {:.1f}% of patients did not respond.", 45.8),
            ("On high dose, {:.0f} patients did not relapse.", 131),
            ("On high dose, {:.1f}% of patients were relapse-free.", 84.5),
            ("On high dose, there were {:.0f} reports of nausea or vomiting.", 47),
            ("There were {:.0f} fewer relapses on high dose than on placebo.", 22),
            ("Of the 89 patients who discontinued, {:.0f}% were on high dose.", share(42, 89)),
        ],
    ),
    (
        REPS,
        [
            ("The team closed ${:.2f}M against a quota of $2.80M.", 2.78),
            ("Overall quota attainment was {:.1f}%.", share(2780, 2800)),
            ("Eli reached {:.0f}% of quota.", share(731.5, 620)),
            ("Fay is ${:,.0f} short of quota.", 104000),
            ("Field reps brought in {:.0f}% of revenue.", share(1884.5, 2780)),
            ("Field brought in ${:,.0f} more than Inside.", 1884500 - 895500),
            ("Field brought in {:.1f} times as much revenue as Inside.", 1884500 / 895500),
            ("The average deal in Field was ${:,.0f}.", 1884500 / 35),
            ("The median revenue was ${:,.0f}.", 455000),
            ("Eli leads with $731,500, ${:,.0f} ahead of Cy.", 76500),
            ("Eli leads with $731,500, ${:,.0f} more than the runner-up.", 76500),
            ("Ben made {:.0f} calls per deal.", 710 / 24),
            ("Ana and Ben closed {:.0f} deals.", 55),
            ("The top three reps account for {:.0f}% of revenue.", share(1884.5, 2780)),
            ("Eli closed $731,500. The other five closed ${:,.0f}.", 2780000 - 731500),
        ],
    ),
    (
        USAGE,
        [
            ("You use {:.0f}% of your seats.", share(187, 250)),
            ("You have {:.0f} unused seats.", 63),
            ("You use 187 of 250 seats, so {:.0f} are idle.", 63),
            ("You have used 1,340 GB of 2,000 GB, leaving {:.0f} GB.", 660),
            ("250 seats at $18 each cost ${:,.0f}.", 4500),
            ("Of 486 tickets opened, 431 were resolved, a resolution rate of {:.1f}%.", share(431, 486)),
            ("Of 486 tickets opened, 431 were resolved and {:.0f} are still open.", 55),
            ("The escalation rate was {:.1f}%.", share(37, 486)),
            ("Latency fell {:.0f}%, from 840 ms to 310 ms.", change(310, 840)),
            ("Latency fell from 840 ms to 310 ms, which is {:.1f}x faster.", 840 / 310),
            ("Latency improved by {:.0f} ms.", 530),
        ],
    ),
    (
        INTAKE,
        [
            ("Law's offer rate was {:.0f}%.", share(690, 2870)),
            ("Science made offers to {:.0f}% of applicants.", share(2310, 5160)),
            ("Arts filled {:.0f}% of its capacity.", share(742, 800)),
            ("Law had {:.1f} applications per place.", 2870 / 400),
            ("Law enrolled 388 from 690 offers, a yield of {:.0f}%.", share(388, 690)),
            ("Of those with an offer in Law, {:.0f}% enrolled.", share(388, 690)),
            ("Science enrolled 1,015 students, or {:.0f}% of the intake.", share(1015, 2145)),
            ("Arts has {:.0f} places unfilled.", 58),
        ],
    ),
]


@pytest.mark.parametrize(
    ("evidence", "template", "value"),
    [pytest.param(evidence, *case, id=case[0]) for evidence, cases in CASES for case in cases],
)
def test_the_right_value_has_a_formula_and_a_wrong_one_fails(evidence, template, value):
    report = GUARD.check(template.format(value), explain=True, **evidence)
    [number] = [each for each in report.numbers if each.start <= template.index("{") < each.end]
    assert any(each["agrees"] and each["formula"] for each in number.evidence)
    assert not GUARD.check(template.format(1.6 * value + 1), **evidence).passed


def test_percentages_of_like_answers_are_summed():
    answers = table("""
Response | 2026
Very satisfied | 31%
Fairly satisfied | 42%
Very dissatisfied | 27%
""")
    [number] = GUARD.check("In 2026, 73% were satisfied.", tables=[answers], explain=True).numbers
    assert any(each["agrees"] and each["formula"] for each in number.evidence)


def test_a_value_of_thirty_digits_is_worked_with():
    assert not GUARD.check("Dust rose 5.1%.", data=rows("site dust", ("Ash", 1e30), ("Elm", 2))).passed


def test_a_margin_is_a_share_of_the_top_line_whatever_its_name():
    lines = table("""
£m | 2026
Fares and tolls | 584.2
Wages | 301.7
EBITDA | 140.8
""")
    [number] = GUARD.check("The EBITDA margin was 24.1%.", tables=[lines], explain=True).numbers
    assert any(each["agrees"] and each["formula"] for each in number.evidence)
