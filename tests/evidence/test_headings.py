"""How far a heading reaches, and what it says. Facts are shown as "label|period|facets=value unit"."""

import pytest

from numguard_spacy import FactSet
from numguard_spacy.document import Cell, Document, Grid, Paragraph
from numguard_spacy.evidence import document_facts, table_facts


@pytest.mark.parametrize(
    ("rows", "section"),
    [
        ("Sex, n (%)|\nWomen|20 (40)\nMen|21 (42)\nWaist (cm), mean (SD)|91 (8)", None),
        ("Sex|\nWomen|20 (40.0)\nMen|30 (60.0)\nSmoker|5 (10.0)", None),
        ("Sex|\nWomen|20\nMen|25\nWaist (cm)|91", None),
        ("Pressure (mmHg)|\nWeek 2|61\nResponders, n (%)|20 (40)", None),
        ("Age|\nMean|61\nMedian|60\nWaist, mean (SD)|91 (8)", None),
        ("Race|\nBlack|20 (40.0)\nWhite|30 (60.0)\nMissing|2 (4.0)", "Race"),
        ("Race|\nBlack|20 (40.0)\nWhite|30 (60.0)\nAsian|0", "Race"),
        ("Race|\nBlack|20 (40.0)\nWhite|25 (50.0)\nAsian|5 (10.0)", "Race"),
        ("Pressure (mmHg)|\nWeek 2|61\nWeek 4, mean (SD)|60 (4)", "Pressure"),
        ("Vital signs|\nPressure (mmHg)|61\nWaist (cm)|91", "Vital signs"),
        ("Hull|\nYes|25 (50)\nNo|25 (50)\nAge (y)|40\nYork|\nYes|20 (40)\nNo|30 (60)\nAge (y)|44", "York"),
    ],
)
def test_where_a_section_with_no_indent_ends(rows_of, rows, section):
    last = table_facts([{"rows": rows_of(f"|Low (N=50)\n{rows}")}]).facts[-1]
    assert last.about.get("section") == section


@pytest.mark.parametrize(
    ("title", "header", "periods"),
    [
        ("", "|Jun Qtr 2026|March quarter 2026|Dec half 2025", "2026-Q2 2026-Q1 2025-H2"),
        ("", "|Q3 2026|9M 2026|6M 2025", "2026-Q3 2026-01 to 2026-09 2025-H1"),
        ("", "|At or for the quarter ended|\n|Jun 30, 2026|Mar 31, 2026", "2026-Q2 2026-Q1"),
        ("", "|Years ended December 31,||\n|2026|2025|Change", "2026 2025 2026"),
        ("", "|December31,|December31,\n|2026|2025", "2026-12-31 2025-12-31"),
        ("", "|2024-25 (Revised)|2025-26 (provisional)", "2025 2026"),
        ("Waiting times, Q4 2026", "|On time Q4|On time Q3|Calls", "2026-Q4 2026-Q3 2026-Q4"),
        ("Takings 08/01/2026 to 08/31/2026", "|Tea|Jam", "2026-08 2026-08"),
        ("Stock as at 31/03/2026", "|Tea|Jam", "2026-03-31 2026-03-31"),
        ("Takings, second quarter", "|2026|2025", "2026-Q2 2025-Q2"),
        ("", "As of January 31|2027|2026", "2027-01-31 2026-01-31"),
        ("", "|9M 26|First nine months 2025", "2026-01 to 2026-09 2025-01 to 2025-09"),
        ("", "|Three Quarters Ended\n|Sep 30, 2026", "2026-01 to 2026-09"),
        ("Takings, 2026", "|Q4 Actual|Q4 Budget|Q4 PY", "2026-Q4 2026-Q4 2025-Q4"),
        ("Takings, autumn 2026", "|Actual|Target|2025", "2026 2026 2025"),
        ("Takings, January-June 2026", "|YTD actual|Prior YTD|Full-year budget", "2026-H1 2025-H1 2026"),
        ("", "|Three months ended|Nine months ended\n|2026|2026", "2026-Q3 2026-01 to 2026-09"),
        ("Stock as at 01/03/2026", "|Tea|Jam", "None None"),
    ],
)
def test_periods(rows_of, title, header, periods):
    cells = "|".join(str(7 + 4 * at) for at in range(header.split("\n")[-1].count("|")))
    facts = table_facts([{"title": title, "rows": rows_of(f"{header}\nHull|{cells}")}])
    assert " ".join(str(fact.period) for fact in facts) == periods
    assert not any("time" in fact.about for fact in facts)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("|Low|Low|High|High|\nEnd point|N|Cases|N|Cases|Effect\nFlu|90|4|80|9|0.4", ["Effect||Flu=0.4"]),
        ("Food|RR|95% CI\nEggs|2.0|1.1-3.6", ["RR||Eggs,lower=1.1", "RR||Eggs,upper=3.6"]),
        ("|Low|High|95% CI\nPulse|60|66|2.1-9.9", ["Pulse||lower=2.1", "Pulse||upper=9.9"]),
        ("Model|Flu_HR|Flu_UCI\nCrude|1.5|2.1", ["Flu||Crude,upper=2.1"]),
        ("Test|Normal range|Day 1\nALT (U/L)|7-45|28", ["ALT||Day 1=28 U/L"]),
        ("|Low (N=9)|p valuea\nWaist (cm)|91|0.04", ["Waist||p-value=0.04"]),
        ("|Low (N=9)|Total cohort (N=20)\nRash|1|3", ["Rash||=3"]),
        ("|Low, mean ± SD (N=9)\nAge|50 ± 4\nMen|6", ["Men||Low=6"]),
        ("|Low (N=9)\nSugar (%), mean (SD)|8.2 (0.8)", ["Sugar||Low,mean=8.2 %", "Sugar||Low,SD=0.8 %"]),
        ("|Low (N=9)\nWeight (kg)|\nWeek 12|-2.5", ["Week 12||Weight,Low=-2.5 kg"]),
        ("|Low (N=9)\nMen : women (%)|54 : 46", ["Men||Low=54 %", "women||Low=46 %"]),
        ("|Low (N=9)\nSex (M/F)|6 (67%)/3 (33%)", ["Sex||Low,F=3", "Sex||Low,F=33 %"]),
        ("|Low (N=50)\nSite (arm/leg/back)|8/17/9", ["Site||Low,leg=17", "Site||Low,back=9"]),
        ("|Low (N=9)\nHazard ratio|1.00 (ref)", ["Hazard ratio||Low=1.00"]),
        ("|Low (N=9)\nINRb|1.1\nbA clotting test.|", ["INR||Low=1.1"]),
        ("|Low (N=9)|High (N=8)\nAge|5|6\n|Men = 4|Men = 3\nRash|1|2", ["Rash||High=2"]),
        ("£000|Actual|Budget|Var F/(A)\nRent|9|7|(2)", ["Rent||variance to budget=-2000 £"]),
        ("|2026\nTea|$5\nJam|7\nTotal|$12", ["Jam|2026|=7 $"]),
        ("|2026\nSales|$5\nShops|7\nRent|$3", ["Shops|2026|=7", "Rent|2026|=3 $"]),
        ("|2026\nLeases|9\nLess: interest|(2)\n  Present value|7", ["Present value|2026|=7"]),
        ("|(1)|(2)\n|Mean|Mean\nVisits|5.6|6.1", ["Visits||1,mean=5.6", "Visits||2,mean=6.1"]),
        (
            "|2025|2026\nSales|8|10\n% growth||25%\nRent|2|1\n% of sales|25%|10%",
            ["Sales|2026|change=25 %", "% of sales|2026|Rent=10 %"],
        ),
        ("|2024|2025|2026\nMargin %|0.068|0.127|0.091", ["Margin|2026|=0.091"]),
        ("|2026\nNorth|4\nSouth|5\n  Total|9", ["|2026|=9"]),
        ("Trust|Sum of Debt @31/03/2026\nHull|4\nYork|5", ["Debt|2026-03-31|Hull=4"]),
        ("|Half year ended\n|30.09.2026\nSales|4", ["Sales|2026-04 to 2026-09|=4"]),
        ("|Arm|Mean\n1|Pulse|\n2|Low|61\n3|High|62\n4|Waist|\n5|Low|91\n6|High|92", ["||Waist,High,mean=92"]),
        (
            "|2026\nTea|Tk1,200.50\nJam|Rs 500\nOil|-RM3,000",
            ["Tea|2026|=1200.50 Tk", "Jam|2026|=500 Rs", "Oil|2026|=-3000 RM"],
        ),
        ("Item|Qty|Price|Unit\nTraps|100|40|$", ["Traps||Qty=100", "Traps||Price=40 $"]),
        (
            "|Model\nAge|0.5\n|(0.1)\nR²|0.7\n\nStandard errors in parentheses",
            ["Model||Age,SE=0.1", "Model||R²=0.7"],
        ),
        ("|Mean|SD|P25\nDust (µg/m3)|14.6|9.8|8.3", ["Dust||SD=9.8 µg/m3", "Dust||Q1=8.3 µg/m3"]),
        ("|Low (N=9)\nFlow, mL/min, mean (SD)|62 (9)", ["Flow||Low,mean=62 mL/min"]),
        ("|Low (N=9)\nSurvival|\nMedian (95% CI), mo|11 (9-13)", ["Survival||Low,median=11 mo"]),
        ("|Low (N=9)\nRelapse, % (95% CI)|2.3 (1.6-3.3)", ["Relapse||Low=2.3 %"]),
        ("|Low (N=70)\nPR|37 (52.9)\nSD|21 (30.0)", ["SD||Low=21", "SD||Low=30.0 %"]),
        ("|Low (N=70)|Effect\nDeath|7|RR 0.96 (0.86 to 1.08)", ["Death||Low=7", "Death||Effect,RR=0.96"]),
        ("|Low|High|SEM\nGain (g)|912|958|8.4", ["Gain||SE=8.4 g"]),
        ("Dose|0|10|50\nLiver (g)|13.2|13.6|15.1", ["Liver||50=15.1 g"]),
        (
            "|Low|High\nPart 1|N=160|N=9\nCured|16 (10.0)|1\nPart 2|N=50|N=8\nCured|25 (50.0)|2",
            ["Cured||Part 2,Low=50.0 %", "Part 2||Low,N=50"],
        ),
        (
            "€m|2026\nDebt|9\nDebt / EBITDA (x)|1.9\nHomes (no.)|14\nFFO / sh|0.5",
            ["Debt / EBITDA|2026|=1.9", "Homes|2026|=14", "FFO / sh|2026|=0.5 €"],
        ),
        ("€m|Spend|Euros per head\nHealth|2|480", ["per head||Health=480 Euros"]),
        (
            "Mine|Unit|Output|Value ($m)|Employees\nTin|kt|5|2|90",
            ["Value||Tin=2000000 $", "Employees||Tin=90"],
        ),
        ("Park|Visits\nThousand Oaks|7\nHull|1", ["Visits||Thousand Oaks=7"]),
        ("Sport|Injuries\nAthletics (M)|7\nAthletics (W)|5", ["Athletics (M)||Injuries=7"]),
        ("Pay|Staff\n$25,000 to $49,999|7\n$50,000 to $99,999|5", ["Staff||$25,000 to $49,999=7"]),
        ("Response|2025 (%)|2026 (%)\nAgree|61|64", ["|2026|Agree=64 %"]),
        ("|2026|2025\nUSD|148.6|152.4\nEUR|171.3|162.7", ["|2026|EUR=171.3"]),
        ("|FY26|% rev|FY25|% rev\nSelling|14|35.0|13|32.8", ["% rev|2025|Selling=32.8 %"]),
        ("Shop|Sales|Plan|Last year\nHull|5|4|3", ["Sales||Hull,budget=4", "Sales||Hull,prior year=3"]),
        ("|YTD actual|YTD budget|Var\nRent|5|4|1", ["Rent||variance to budget,year to date=1"]),
        (
            "|2026\nCosts:|\nGoods|3\nCarriage|1\nGross profit|6\nRent|2",
            ["Carriage|2026|Costs=1", "Rent|2026|=2"],
        ),
        ("|2026\nSales (€m)|\nTea|3\nJam|1\nEBITDA|2", ["EBITDA|2026|=2000000 €"]),
        ("Run|>0.9|>0.8|>0.7\nFirst|36|51|54", [">0.7||First=54"]),
        ("Town|Loans 2024|Loans 2026|Change|As %\nHull|8|6|-2|-25", ["Loans|2026|Hull,change=-25 %"]),
        ("Browser|N|valid %\nLynx|27|18.0", ["||Lynx=27"]),
        ("Sort [note 6]|Area [note 6]|Cars\n4|Hull|31\n9|York|7", ["Cars||4,Hull=31"]),
        ("|2026\nSales|9\nAir|5\nSea|4\nEBIT|3\nAir|2\nSea|1\nCash|7", ["Air|2026|EBIT=2", "Cash|2026|=7"]),
        ("Currency|Hedged %\nUSD|78\nGBP|64", ["Hedged||GBP=64 %"]),
        ("£000|2026\nDebts|9\nOver 60 days|2", ["Over 60 days|2026|=2000 £"]),
        ("Distance|Cases\n<500 m|31\n500-999 m|22", ["Cases||500-999 m=22"]),
        ("Cohort|Sales 2026|Sales 2025\n2025|3|1\n2026|2|", ["Sales|2026|2026=2"]),
        ("$m|2026\nStores|184.2\nOnline|9.5\nSites|40", ["Stores|2026|=184200000 $", "Sites|2026|=40"]),
        ("£000|2026\nFees|184\nReps|40", ["Fees|2026|=184000 £", "Reps|2026|=40"]),
        ("|Actual|Budget|Actual v budget\nFees|5|3|2", ["Fees||variance to budget=2"]),
        ("Term|estimate|conf_low\nAge|2.0|1.7", ["estimate||Age,lower=1.7"]),
        (
            "|May||YTD||\n|Actual|Budget|Actual|Budget|Prior year\nFees|1|2|3|4|5",
            ["Fees||prior year,year to date=5"],
        ),
    ],
)
def test_what_headings_say(read, text, last):
    assert set(last) <= set(read(text))


def test_a_pooled_row_is_of_what_the_title_names(read):
    text = "Organ class|Low (N=9)\nAny body system|5\nSkin|2"
    assert read(text, "Table 4. Summary of Serious events by group")[1] == "Serious events||Low=5"


def test_the_scale_of_a_title_is_not_for_the_twin_of_a_scaled_column(read):
    text = "Site|Trees|Trees (millions)\nHull|1,800,000|1.8"
    assert read(text, "Planting (millions of trees)") == ["Trees||Hull=1800000"] * 2


def test_a_title_may_give_the_unit_in_words_of_its_own(read):
    assert read("|2026\nPay|49\nTeam|81", "Staff survey (% favourable)")[0] == "Pay|2026|=49 %"


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("yyyy|mm|rain mm\n1998|1|85.0\n1998|2|26.0", "rain|1998-02|=26.0 mm"),
        (
            "Site|Planted|Area\nNotes|(Note 2)|(Note 2)\nUnits|Trees|Hectares\nHull|9|2",
            "Area||Hull=2 Hectares",
        ),
        ("|Return\n199807|2.9\n199808|2.6\n199809|0.3", "Return|1998-09|=0.3"),
        ("Output in 2024\nLast update: May 2026\nSite|Coal\nHull|9", "Coal|2024|Hull=9"),
        ("Rate|14%||\n|1|2|3\nAccounts|2024|2025|2026\nSales|7|8|9", "|2026|Sales=9"),
        ("Land|1950|1951\nHull|tba|3\nYork|tba|4\nRye|tba|\nBath|7|", "|1950|Bath=7"),
        ("Rate|4%\n\n|Returns||\nYear|Shares|3-month bill|Gold\n1990|4|3|2", "Gold|1990|Returns=2"),
        ("Spending, 1990-1999\nA fiscal year 1974 runs from October.\nLand|Guns\nHull|3", "Guns||Hull=3"),
        ("Land|Coal\nHull|3||8\nYork|4||9", "||York=9"),
        ("Gas output||Contents\nBillion cubic feet|2025|2026\nPeru|3|4", "Peru|2026|=4000000000 cubic feet"),
        (
            "|at end 2025|at end 2026\n|Thousand|Thousand\n|million|million\n|barrels|barrels\nPeru|3|4",
            "Peru|2026|=4000000000 barrels",
        ),
        ("Date|Index\n1890.09|4.4\n1890.1|4.5", "Index|1890-10|=4.5"),
        ("||Real|Real|\n|Share|Total|Share|\nYear|Price|Return|Price|Rate\n2020|1|2|3|4", "Rate|2020|=4"),
        (
            "||Real|Real|\n|Share|Total|Share|\nYear|Price|Return|Price|Rate\n2020|1|2|3|",
            "Real Share Price|2020|=3",
        ),
        ("Acme\nINCOME\nTea|5\nJam|6\nCOSTS\nRent|", "Jam||INCOME=6"),
        ("€m||H1 2026\n|Tea|Jam\nHull|1|2\n\n€m||H1 2025\n|Tea|Jam\nHull|3|4", "Hull|2025-H1|Jam=4000000 €"),
    ],
)
def test_sheets(read_sheet, text, last):
    assert read_sheet(text)[-1] == last


def test_a_row_of_merged_years_inside_a_header(shown):
    def wide(text):
        return [Cell(text, columns=2), ""]

    rows = [
        ["Study", *wide("Hull"), *wide("York")],
        ["Year", *wide("2016"), *wide("2012")],
        ["Arm", "Low", "High", "Low", "High"],
        ["Size", "17", "19", "21", "23"],
    ]
    assert shown(document_facts(Document([Grid(rows)]), ""))[-1] == "High|2012|Size,York=23"


@pytest.mark.parametrize(
    ("above", "title"),
    [
        (
            [Paragraph("The notes on page 9 are part of these accounts."), Paragraph("Cash flows")],
            "Cash flows",
        ),
        ([Paragraph("Use by mode"), Paragraph("This sheet has one table in it.")], "Use by mode"),
        ([Paragraph("Profit and Loss", "heading"), Paragraph("Acme", "heading")], "Profit and Loss Acme"),
    ],
)
def test_titles(rows_of, above, title):
    [fact] = document_facts(Document([*above, Grid(rows_of("|2026\nTea|5"))]), "")
    assert fact.origin.title == title


def test_text_that_a_spreadsheet_saved_with_tabs(shown, tmp_path):
    (path := tmp_path / "model.txt").write_text("\t(1)\t(2)\nTerm\tMen\tWomen\n\t\t\nAge\t0.5\t0.25\n")
    assert shown(FactSet.load(path)) == ["Men||Age=0.5", "Women||Age=0.25"]


@pytest.mark.parametrize(
    ("title", "cell", "expected"),
    [
        ("Storms (losses in millions of dollars)", "Claims|Insured loss", ["84", "7000000 dollars"]),
        ("Leasing ($m annualised)", "Tea|Jam", ["84000000 $", "7000000 $"]),
        ("Freight (billion tonne-kilometres)", "Rail|Road", ["84000000000", "7000000000"]),
        ("", "Equities (m shares)|Boxes (000 TEU)", ["84000000", "7000 TEU"]),
        ("Million tonnes of carbon dioxide", "Rail|Road", ["84000000 tonnes", "7000000 tonnes"]),
        ("Thousand million barrels", "Land|Sea", ["84000000000 barrels", "7000000000 barrels"]),
        ("Sales (R million)", "Tea|Jam", ["84000000", "7000000"]),
        ("", "Lbs given (M)|Boxes (thousand TEU)", ["84000000", "7000 TEU"]),
    ],
)
def test_how_far_a_scale_reaches(read, title, cell, expected):
    assert [each.partition("=")[2] for each in read(f"Place|{cell}\nHull|84|7", title)] == expected


@pytest.mark.parametrize(
    ("last", "key"),
    [
        ("England|130|190", "total"),
        ("England|130|191", "unit"),
        ("Firm|65|95", "total"),
        ("Net of all|130|190", "unit"),
    ],
)
def test_a_row_that_sums_the_others_under_its_own_name(rows_of, last, key):
    fact = table_facts([{"rows": rows_of(f"Unit|Staff|Vans\nHull|60|90\nYork|70|100\n{last}")}]).facts[-1]
    assert fact.about == {key: last.partition("|")[0]}


@pytest.mark.parametrize(
    ("title", "rows", "last"),
    [
        ("Net sales by segment", "Pumps|4|5\nValves|7|8", "Net sales|2026|Valves=8"),
        ("Segment operating margin (%)", "Pumps|4|5\nValves|7|8", "operating margin|2026|Valves=8 %"),
        ("Net sales", "Pumps|4|5\nValves|7|8\nTotal net sales|11|13", "Net sales|2026|Total net sales=13"),
        ("Statement of income", "Revenue|9|9\nWages|7|8", "Wages|2026|=8"),
        ("Allowance for losses", "Opening|4|5\nWrite-offs|7|8", "Write-offs|2026|=8"),
        ("Operating income", "Sales|9|9\nWages|7|8", "Wages|2026|=8"),
    ],
)
def test_a_title_that_names_the_only_measure(read, title, rows, last):
    assert read(f"|2025|2026\n{rows}", title)[-1] == last


@pytest.mark.parametrize(
    ("title", "header", "periods"),
    [
        ("", "|Three months 2026|Nine months 2026", "2026-Q3 2026-01 to 2026-09"),
        ("", "|Q2 2026|Six months 2026", "2026-Q2 2026-H1"),
        ("Periods ended June 30", "|Three months 2026|Three months 2025", "2026-Q2 2025-Q2"),
        ("Balance sheet as at 31 October 2026", "|2026|2025", "2026-10-31 2025-10-31"),
        ("", "|Pre-1993 rules|Post-1993 rules", "None None"),
        ("Table 2 August 2026 by division", "|Weight|Index", "2026-08 2026-08"),
    ],
)
def test_interim_lengths_and_numbered_titles(rows_of, title, header, periods):
    test_periods(rows_of, title, header, periods)
