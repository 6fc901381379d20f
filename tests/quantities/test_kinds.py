"""Figures that are easy to lose, and digits that are easy to take for figures."""

import pytest

COUNTS_AFTER_NAMES = [
    ("In the Control Arm 31 volunteers withdrew.", "31"),
    ("In the Safety Population 254 received a dose.", "254"),
    ("In the Low Dose Arm 8 of 84 fainted.", "8 [out of] 84"),
    ("In the Extension Phase 6 patients relapsed.", "6"),
    ("By the Final Visit 118 had returned it.", "118"),
    ("In the North 118 left, and in the West 92.", "118; 92"),
    ("In the Pivotal Phase 3 randomized trial, 45 died.", "label; 45"),
    ("In the Pooled Phase 2 studies, 45 died.", "label; 45"),
    ("Shares in the Acme Fund 3 rose.", "label"),
    ("with a Week 48 change", "label"),
    ("At the Leeds Site 3 workers were hurt.", "3"),
    ("In the High Dose Cohort 27 withdrew.", "27"),
    ("- Starter Tier 820 accounts", "820"),
    ("Warehouse 450 orders", "450"),
    ("Branch 320, Online 450", "320; 450"),
    ("On Opening Day 640 visitors came.", "640"),
    ("after treatment 12 improved", "12"),
    ("In Group 2 patients were older.", "label"),
    ("Total Scope 3 emissions fell.", "label"),
    ("Supplementary Table 14 summarizes it.", "reference"),
    ("Site 104 closed, and Site 07 patients moved.", "label; label"),
    ("We refitted 25 Main Street shops.", "25"),
]
COUNTS_LIKE_YEARS = [
    ("Membership is currently 2041.", "2041"),
    ("Backlog fell from 1988 to 412.", "1988 [range] 412"),
    ("There are 2024 open invoices.", "2024"),
    ("The catalogue lists 1975 SKUs.", "1975"),
    ("They closed the 1920 tickets.", "1920"),
    ("Of the 2016 respondents, 1990 were adults.", "2016; 1990"),
    ("with a workforce of 2005", "2005"),
    ("Sign-ups grew by 1975.", "1975"),
    ("Calls averaged 2010.", "2010"),
    ("Orders came to 2150, up from 1985.", "2150; 1985"),
    ("North 1912, South 2077 and East 2044", "1912; 2077; 2044"),
    ("| Item | Year to date |\n| Calls | 2004 |", "in 2026-01 to 2026-09; 2004"),
    ("Sales rose 4% from 2024 to 1,356.", "4 %; in 2024; 1356"),
    ("after the 2019 floods", "in 2019"),
    ("at the end of 2015, from 1945 to 1960", "in 2015; in 1945; in 1960"),
    ("Sales were 2,150, up from 2024.", "2150; in 2024"),
]
LOST = [
    ("Median call length was 3:45.", "3.75 minutes"),
    ("The wait fell from 4:30 to 2:15.", "4.5 minutes [range] 2.25 minutes"),
    ("She finished in 1:02:30.", "62.5 minutes"),
    ("It took 2:30 hours.", "2.5 hours"),
    ("| Queue | Talk time |\n| Billing | 14:30 |", "14.5 minutes"),
    ("a 60:40 split and a 3:0 win", "60 [colon] 40; 3 [colon] 0"),
    ("R750m, R1.2 billion and R4,500", "750000000 ZAR; 1200000000 ZAR; 4500 ZAR"),
    ("R2 and R410A", "identifier; identifier"),
    ("Traffic grew x4, then ×2.5, on x86.", "4 (multiple); 2.5 (multiple); identifier"),
    ("on 17SEP2021, 3jan22 and in MAR2020", "date 2021-09-17; date 2022-01-03; in 2020-03"),
    ("MAR2026weeks", "2026 weeks"),
    ("## 4.6 Star Reviews", "4.6"),
    ("## 12 New Stores", "12"),
    ("## 72.5 NPS", "72.5"),
    ("See https://example.org/a–40% were late.", "link target; 40 %"),
    ("Refunds: none. None of the sites closed, with no injuries.", "0; 0; 0"),
    ("second to none, none of which matters, and no plans", "nothing"),
    ("a 10-business-day wait", "10 days"),
]
INVENTED = [
    ("Table 11-3.02 and Listing 16.2.4-1", "reference; reference"),
    ("Tables 14-1.01, 14-1.02 and 14-2.01", "reference"),
    ("Table 3-12% were late", "reference; 12 %"),
    ("## 7 Trial Design", "list number"),
    ("## 31 Adverse Events\n\n## 32 Deaths", "list number; list number"),
    ("### 5.2 Week 24 Results", "list number; label"),
    ("the HAM-D (17), and the mean PHQ (9) score", "name; name"),
    ("EMEA (12) led.", "12"),
    ("on Cycle 1 Day 15 and Day -1", "label; label; label"),
    ("Subjects 03-204 and 03-209", "label"),
    ("41 4xx responses", "41; identifier"),
    ("at 14 E Cota St, or located at 1919 Calle Real", "address; address"),
    ("One guest even said so, and one reviewer left.", "pronoun; pronoun"),
    ("Only one guest said so.", "1"),
    ("(passage 2)", "reference"),
]
SELECTIONS = [
    ("Reactions seen in at least 5% of patients were mild.", "threshold"),
    ("Faults that occurred in more than 2 plants are listed.", "threshold"),
    ("The most common reactions (≥20%) were mild.", "threshold"),
    ("Response was defined as a fall of ≥50%.", "threshold"),
    ("Tests were at the 0.05 level.", "threshold"),
    ("Reactions were seen in at least 5% of patients.", "at least 5 %"),
    ("Faults occurred in more than 2 plants.", "over 2"),
    ("It was safe, with reactions occurring in under 5%.", "under 5 %"),
    ("over the past 3 months", "in 2026-Q3"),
    ("in the previous 3 months", "in 2026-Q2"),
    ("over the next five days", "window"),
    ("in the last 30 days", "in 2026-09"),
    ("Users rose by 90 in twelve months.", "90; in 2025-09"),
    ("a 7-day average, the 13-week period and a three-year CAGR", "window; window; window"),
    ("After 24 weeks, 45% had improved.", "point in time; 45 %"),
    ("It was 45% at 12 months.", "45 %; point in time"),
    ("At 58 days, DSO is 8 days above target.", "58 days; 8 days"),
    ("Sales have risen for the last 4 months.", "4 months"),
    ("We missed 3 of the last 4 weeks.", "3 [out of] 4 weeks"),
    ("Stocks will last 4 weeks.", "4 weeks"),
    ("a 30-day trial", "30 days"),
]


@pytest.mark.parametrize(
    ("text", "expected"), COUNTS_AFTER_NAMES + COUNTS_LIKE_YEARS + LOST + INVENTED + SELECTIONS
)
def test_reads(read_as, text, expected):
    assert read_as(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It began on Day 9, at Grade 3 or 4.", [("9", "day", 9), ("3", "grade", 3), ("4", "grade", 4)]),
        ("over Weeks 4 to 24, in phase two", [("4", "week", 4), ("24", "week", 24), ("two", "phase", 2)]),
        ("Subject 02-117 and order #88", [("02-117", "subject", None), ("88", "order", 88)]),
        ("Here, treatment 40 did better than treatment 0.", [("40", "treatment", 40), ("0", "treatment", 0)]),
        ("0.7 (90% CI 0.5 to 0.9)", [("90%", "confidence", 90)]),
        ("By six months, 14 had left.", [("six", "month", 6)]),
        ("Table 4, for the 13-week period ended May 3, 2025", []),
    ],
)
def test_labels(read, text, expected):
    assert [
        (text[label.start : label.end], label.word, label.value) for label in read(text).labels
    ] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from 11 am to 2:30 p.m.", "11:00 14:30"),
        ("open 9-5pm, or 6 to 9 PM", "09:00 17:00 18:00 21:00"),
        ("noon, 12 midnight, 12:15am and 7.30pm", "12:00 00:00 00:15 19:30"),
        ("11:0-21:0", "11:00 21:00"),
        ("from 8:0 AM", "08:00"),
        ("8:0-12:0", "08:00 12:00"),
        ("sent 2026-03-14T09:30:00Z, read 2026-03-14 10:53", "09:30 10:53?"),
        ("passage 1:3pm", "15:00"),
        ("at 4:35, or at five o'clock", "04:35? 05:00?"),
        ("Tuesday 9:15, then 06:40 and 23:05", "09:15? 06:40 23:05"),
        ("It took place at 17:30, and downtime lasted from 9:05 to 9:50.", "17:30 09:05? 09:50?"),
        ("The start time is 8:30.", "08:30?"),
        ("12 amps, 30 pm readings and 5 amber lights", ""),
    ],
)
def test_clock_times(read, text, expected):
    times = read(text).clock_times
    assert (
        " ".join(f"{t.minutes // 60:02}:{t.minutes % 60:02}{'' if t.has_meridiem else '?'}" for t in times)
        == expected
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$900 a week, $40/month and 50 mg per day", ["week", "month", "day"]),
        ("6.1 new cases per 100,000 people; 3 per thousand; 2 deaths/100,000", ["100000", "1000", "100000"]),
        ("$1.10 per diluted share and £900 per capita", ["share", "head"]),
        ("$2M in sales annually, or $48 per customer", ["year", "customer"]),
        ("$80 to $90 a barrel", ["bbl", "bbl"]),
        ("$5M a year ago, 5 per cent, 12 monthly plans and 4 mg/dL", [None] * 4),
        ("12 stores opened in a week", [None]),
    ],
)
def test_rates(read, text, expected):
    assert [quantity.per for quantity in read(text).quantities] == expected


@pytest.mark.parametrize(
    ("text", "span", "unit"),
    [
        ("double-digit growth", (10, 100), "%"),
        ("Costs rose by triple digits.", (100, 1000), "%"),
        ("a low-to-mid single-digit decline", (1, 7), "%"),
        ("high-teens growth", (16, 20), "%"),
        ("a double-digit lead", (10, 100), None),
        ("a six-figure deal", (100_000, 1_000_000), None),
    ],
)
def test_a_size_in_digits_is_a_range(read, text, span, unit):
    (size,) = read(text).quantities
    assert (size.span, size.unit and size.unit.name) == (span, unit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It took 1h 20m, then 2m 35s, then 2h15m.", "80 minutes; 155 seconds; 135 minutes"),
        ("about 3 hours and 15 minutes", "about 195 minutes"),
        ("between 1 hour and 30 minutes", "1 hours [range] 30 minutes"),
        ("Debt was nil, and nobody died.", "0; 0"),
        ("Nobody can price nil-cost options in their late teens.", "nothing"),
        ("KSh 120m and kr 12m", "120000000 KES; 12000000 SEK"),
        ("locked on 2021MAR05", "date 2021-03-05"),
        ("Job 550e8400-e29b-41d4-a716-446655440000 on 10.0.3.17:5432", "identifier; identifier"),
        ("Change in ADAS-Cog(11) and AUC(0-24)", "name; identifier"),
        ("using Stata 17, under 21 CFR 312 and Rule 10b5-1", "name; name; identifier"),
        ("The 6+6 forecast adds 6+6 stores.", "name; 6; 6"),
        ("Tests were made at the 5% level.", "threshold"),
        ("Churn stayed at the 5% level.", "5 %"),
        ("P<0.05 was considered significant.", "threshold"),
        ("Significance was set at p<0.05.", "threshold"),
        ("The last 24 hours saw 7 alerts.", "window; 7"),
        ("HTTP 500 and 503 errors fell to 212.", "identifier; 212"),
        ("It gave a 429 error, then 502 Bad Gateway.", "identifier; identifier"),
        ("We logged 404 errors and 500 responses.", "404; 500"),
        ("Ship to Tulsa, OK 74103-1220.", "address"),
        ("Sales by state: CA 12000, TX 78701.", "12000; 78701"),
        ("Call 020 7946 0000 about account 00412.", "phone number; identifier"),
        ("Order number 88213 went to the card ending 4421 on port 8080.", "label; label; label"),
        ("The total number 450 was right.", "450"),
        ("Release 4.7 upgraded to Quillon 2.1.", "label; name"),
        ("Page 3 of 12", "reference"),
        ("In step 2 of 40 trials", "label; 40"),
        ("See doi:10.1000/abc123 and Directive 2014/95/EU.", "citation; citation"),
        ("The Housing Act 2004 applies.", "in 2004"),
        ("Orders came to 2008.", "2008"),
        ("9M 2025, 6M26 and 9M FY26", "in 2025-01 to 2025-09; in 2026-H1; in 2026-01 to 2026-09"),
        ("| | 9M |\n|---|---|\n| Users | 9M |", "in 2026-01 to 2026-09; 9000000"),
        ("We had 9M users, and spent EUR 6M 2025.", "9000000; 6000000 EUR; in 2025"),
        ("2026B and 2027F", "in 2026; in 2027"),
        ("Through five months, it rose.", "in 2026-05 to 2026-09"),
        (
            "Five months into the year, nine-month sales seem far off.",
            "in 2026-05 to 2026-09; in 2026-01 to 2026-09",
        ),
        ("Hires through August rose.", "in 2026-01 to 2026-08"),
        ("The offer runs through August.", "in 2026-08"),
        ("May through August", "in 2026-05; in 2026-08"),
        ("the first twenty-six weeks of 2025", "in 2025-H1"),
        ("the first 26 weeks of treatment", "26 weeks"),
        ("a 53-week year", "window"),
        ("up from the linked quarter, and since year end", "in 2026-Q2; in 2025"),
        ("FC 10+2", "name"),
        ("81p in the pound, or 81 cents of every dollar, at 81p each", "81 %; 81 %; 81 pence"),
        ("a gain of 10 marks or more, for 3 pupils or staff", "at least 10; 3"),
        ("662 gigalitres", "662 GL"),
        ("Rent for the half, and half-year pay", "in 2026-04 to 2026-09; in 2026-04 to 2026-09"),
        ("a half-year delay, paid half-yearly", "nothing"),
        ("Rent for the year rose. We hired during the year.", "in 2026; in 2026"),
        ("We hired earlier in the year, and sold 40 over the year.", "40"),
        ("Rent fell 2% on the year, and rose over the month.", "2 %; in 2025-09; in 2026-08"),
        ("Four months in, rent for the four months is due.", "in 2026-06 to 2026-09; in 2026-06 to 2026-09"),
        ("Six months into 2025, it rained.", "in 2025-H1"),
        ("It is 9, against 7 at year-end and 6 at the start of the year.", "9; 7; in 2025; 6; in 2025"),
        ("We expect 9 at year-end.", "9"),
        ("at the same stage last year, and on a linked-quarter basis", "in 2025-09; in 2026-06"),
        ("Your May 4 results", "date 2026-05-04"),
        ("# Line-up 2026", "in 2026"),
        ("TEUR 310, MSEK -4 and kEUR 12", "310000 EUR; -4000000 SEK; 12000 EUR"),
        ("52 tCO2e and 3 MtCO₂", "52 t; 3 Mt"),
        ("5 mg·kg−1, 80 mL min-1 and 2 m s⁻¹", "5 mg/kg; 80 mL/min; 2 m/s"),
        ("300 cells·µL−1", "300; identifier"),
        ("an hour and a half, or two years and a half", "1.5 hours; 2.5 years"),
        ("A performance status of 1 was seen in 40%, and a PGA 0/1 in 9%.", "label; 40 %; label; 9 %"),
        ("It was 90; by 48 hours it had fallen to 12.", "90; point in time; 12"),
        ("Cells rose from 0.55 to 0.72 × 10^9/L.", "550000000 [range] 720000000"),
    ],
)
def test_notations(read_as, text, expected):
    assert read_as(text) == expected
