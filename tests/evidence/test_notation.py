"""How figures and names are written in the tables of ordinary files."""

import pytest

from numguard_spacy import evaluate
from numguard_spacy.evidence import table_facts


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        ("Output (MBbl/d)", "412,000 barrels per day", "412 barrels per day"),
        ("Output (MBbl/d)", "412 MBbl/d", "412 MMBbl/d"),
        ("Output (MMcf/d)", "0.41 Bcf per day", "412 Bcf per day"),
        ("Output (MMBoe)", "412 million boe", "412 thousand boe"),
        ("Output (kTEU)", "412,000 TEU", "412 million TEU"),
        ("Output (koz)", "412,000 ounces", "412 ounces"),
        ("Output (ktCO2e)", "412,000 tonnes", "412 tonnes"),
    ],
)
def test_a_scale_inside_a_unit(rows_of, heading, right, wrong):
    facts = table_facts([{"rows": rows_of(f"|2026\n{heading}|412\nWells|30")}])
    assert [evaluate(f"Output was {each} in 2026.", facts).passed for each in (right, wrong)] == [True, False]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Site|Share %\nHull|0.5\nYork|0.31\nRye|0.19", "19 %"),
        ("Site|Plan|Actual|Var %\nHull|200|250|0.25\nYork|100|230|1.3", "130 %"),
        ("Site|Sales|Lost|Lost %\nHull|2000|5|0.25\nYork|1000|3|0.3\nRye|8000|9|0.113", "0.113 %"),
        ("|2025|2026\nSales|400|500\nCost|100|110\nProfit|300|390\nProfit margin %|0.75|0.78", "78 %"),
        ("Site|Inflation %\nHull|0.2\nYork|0.1\nRye|0.4", "0.4 %"),
        ("Site|Turnout %\nHull|0.541\nYork|0.6\nRye|0.7", "0.7"),
    ],
)
def test_fractions_under_a_percent_heading(read, table, expected):
    assert read(table)[-1].partition("=")[2] == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("|Treatment\n|Low|High|Total\nFalls|1|2|3", ["Falls||Low=1", "Falls||High=2", "Falls||=3"]),
        ("|Low (N=9)\nPain, Visit2|4", ["||Low,N=9", "Pain, Visit 2||Low=4"]),
        ("|Low (N=9)\nPain\n  Mild|4\n  N/A|1", ["||Low,N=9", "Mild||Pain,Low=4", "N/A||Pain,Low=1"]),
        (
            "||2026\n|Stock|5\nAdd:|Bought|4\n|Carriage|1\nLess:|Sold|2",
            ["Stock|2026|=5", "Bought|2026|=4", "Carriage|2026|=1", "Sold|2026|=2"],
        ),
        ("|2026\nLoan A|5\n(interest is deferred)\nLoan B|4", ["Loan A|2026|=5", "Loan B|2026|=4"]),
    ],
)
def test_words_that_name_nothing(read, table, expected):
    assert read(table) == expected


def test_capitals_in_a_rare_bracket_are_no_currency(read):
    rows = "".join(f"\nLand {letter}|{size}" for size, letter in enumerate("ABCDEFGHIJKL", 2))
    assert read(f"Country|Ports\nMacao (SAR)|1{rows}")[:2] == ["Ports||Macao (SAR)=1", "Ports||Land A=2"]


@pytest.mark.parametrize(
    ("opening", "closing", "period"),
    [
        ("Balance at December 31, 2025", "Balance at December 31, 2026", "2026"),
        ("At 1 July 2026", "At 30 September 2026", "2026-Q3"),
        ("Opening", "Balance at 31 March 2026", None),
    ],
)
def test_movements_between_two_balances(rows_of, opening, closing, period):
    facts = table_facts([{"rows": rows_of(f"|Options\n{opening}|70\nGranted|25\nLapsed|(5)\n{closing}|90")}])
    assert [fact.period for fact in facts][1:3] == [period] * 2


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("", ["Sales||=1", "Sales||budget=2", "Sales||forecast=30", "Sales||full year,budget=40"]),
        (
            "June 2026",
            ["Sales|2026-06|=1", "Sales|2026-06|budget=2", "Sales|2026|forecast=30", "Sales|2026|budget=40"],
        ),
    ],
)
def test_the_full_year_beside_the_month(read, title, expected):
    assert read("|Month||Full year|\n|Actual|Budget|Forecast|Budget\nSales|1|2|30|40", title) == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("|Low\nFalls|0 (NA%)\nCuts|2 (50%)", ["Low||Falls=0"]),
        ("|Low, N = 20 (40%)\nFalls|3", ["||Low,N=20", "||Low,N=40 %", "Falls||Low=3"]),
        ("Site|Sown|Sold\nNotes|(Note 2)|(Note 3)\nHull|1|2", ["Sown||Hull=1"]),
    ],
)
def test_asides_that_are_no_name(read, table, expected):
    assert read(table)[: len(expected)] == expected


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Area|Site|Vans\nNorth|Hull|1\n|York|2\nSouth|Rye|4\n|Total|7", "Vans||=7"),
        ("Area|Site|Vans\nNorth|Hull|1\n|Total|1\nSouth|Rye|4\n|Total|4", "Vans||South=4"),
        ("|2026\nNorth|\nHull|1\nYork|2\nSouth|\nRye|4\nDeal|5\nTotal|12", "|2026|=12"),
    ],
)
def test_a_last_total_is_of_all_unless_each_group_has_one(read, table, last):
    assert read(table)[-1] == last


@pytest.mark.parametrize(
    ("header", "periods"),
    [
        ("Jan 22|Feb 22|Mar 22", "2022-01 2022-02 2022-03"),
        ("Mar 22|Mar 21|Mar 20", "2022-03 2021-03 2020-03"),
        ("Mar 20|Mar 21|Mar 22", "None None None"),
        ("Jan - Dec 22|Jul '21 - Jun 22", "2022 2021-07 to 2022-06"),
        ("Dec 31, 22|30 Jun 22", "2022-12-31 2022-06-30"),
        ("1Q22A|2Q22E|FY 2024F", "2022-Q1 2022-Q2 2024"),
        ("Q1/22|H1/22|2022S2|W05 2022|1-6/2021", "2022-Q1 2022-H1 2022-H2 2022-W05 2021-H1"),
        ("X2020|Y2021|2022 [YR2022]", "2020 2021 2022"),
        ("YE Mar 2022|YE Dec 22", "2021-04 to 2022-03 2022"),
        ("Dec-22|Dec-21\n|12 mths|12 mths", "2022 2021"),
    ],
)
def test_periods_as_programs_spell_them(rows_of, header, periods):
    cells = "|".join(str(517 + 37 * at * at) for at in range(header.split("\n")[0].count("|") + 1))
    facts = table_facts([{"rows": rows_of(f"|{header}\nRent|{cells}")}])
    assert " ".join(str(fact.period) for fact in facts) == periods


@pytest.mark.parametrize(
    ("scale", "power"),
    [
        ("000'S", 3),
        ("in Rs. Cr.", 7),
        ("KShs'000", 3),
        ("x 1 000", 3),
        ("US$ Mill.", 6),
        ("USD, in MM", 6),
        ("Tsd. €", 3),
    ],
)
def test_scales_as_publishers_spell_them(rows_of, scale, power):
    for title, name in ((f"Trade ({scale})", "Sales"), ("", f"Sales ({scale})")):
        [fact] = table_facts([{"title": title, "rows": rows_of(f"|2026\n{name}|412")}])
        assert fact.value == 412 * 10**power


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("|0|1|2\n0|Item|2026|2025\n1|Rent|50|60\n2|Heat|70|80", "Heat|2025|=80"),
        ("Item|Paid ($m)|Page No.\nRent|5|1-10\nHeat|7|11-13", "Heat||Paid=7000000 $"),
        ("Land|Share||Size\nFiji|5|x|7\nMali|6|y|8\nPeru|4|x|3\nChad|2|x,y|9", "Size||Chad=9"),
        ("||2026\nWho|Adult\n|Cash|5\n|Card|6\n|Child\n|Cash|7\nWhen|Day|8\n|Night|9", "Night|2026|When=9"),
        ("|2026\nNorth:\nShops:\nHull|1\nYork|2\nStalls:\nRye|4\nDeal|5\nTotal|12", "North|2026|=12"),
    ],
)
def test_what_only_arranges_a_sheet(read_sheet, sheet, expected):
    assert read_sheet(sheet)[-1] == expected


@pytest.mark.parametrize(
    ("sheet", "last"),
    [
        ("unit|Unit of measure|Land|Value\nPC_F|Percentage of firms|Fiji|12.5", "||PC_F,Fiji=12.5 %"),
        (
            "Land|2025|Method|Base|Peak|2026|Method|Base|Peak\nFiji|5|Poll|60|9|7|Post|80|8",
            "Peak|2026|Fiji=8",
        ),
        ("Ledger line|Total\nSales|9\nRent|2\nOther costs|3\nNet income|4", "Net income||=4"),
        ("Revenue by site|2025|2026\nHull|1|2\nYork|3|4", "Revenue|2026|York=4"),
        ("|Low (N=9)\nAge|40\nUnknown|1\nPulse|70\nUnknown|2", "Unknown||Pulse,Low=2"),
        ("|2026\nDebts\nLoans|4\nBonds|5\nTotal for Debts|9\nCapital|3", "Capital|2026|=3"),
    ],
)
def test_headings_that_exports_have(read_sheet, sheet, last):
    assert read_sheet(sheet)[-1] == last


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("|Low (N=2104)|High (N=2098)\nStart|\nMean|6.1|6.2\nMonth 4|\nn|1974|1961", "Month 4||High,N=1961"),
        ("Event|Low (N=9)|Low rate/100 PY\nFalls|3|9.7", "Falls||Low rate/100 PY=9.7"),
        ("|Low n/N|High n/N\nMen|3/9|4/8", "High||Men,N=8"),
        ("|Low (N=50)\nControl (CR+PR+SD), n (%)|20 (40.0)", "Control (CR+PR+SD)||Low=40.0 %"),
        ("|Low (N=50)\nCells (10^9/L)|0.53", "Cells||Low=530000000"),
        ("|Low (N=50)\nAge|\nMin / Max|18 / 77", "Age||Low,max=77"),
        ("|Low (N=50)\nAge|\nMed [IQR]|40 [31;52]", "Age||Low,Q3=52"),
        (
            "|Low (N=50)\nBaseline|7.1\nWeek 26|6.6\nChange from baseline|-0.5",
            "Change from baseline||Week 26,Low=-0.5",
        ),
        ("||2025||2026\nFees|$|5|$|6\nRent|-$|7|-$|8", "Rent|2026|=-8 $"),
    ],
)
def test_rows_of_figures_that_look_like_something_else(read, table, last):
    assert read(table)[-1] == last


def test_a_record_of_words_is_no_header(read_sheet):
    rows = "Site|Land|Wait|Visits\nHull|Fiji|4|5\nYork|Fiji|6|7\nRye|Fiji\n"
    rows += "Deal|Fiji|Not held|Not kept\nLooe|Fiji|8|9"
    assert read_sheet(rows)[-1] == "Visits||Looe,Fiji=9"


@pytest.mark.parametrize("month", ["Sep", "9"])
def test_a_date_in_three_columns(read_sheet, month):
    sheet = f"Year,Month,Day,Site,Calls\n2026,{month},29,Hull,5\n2026,{month},30,Hull,6".replace(",", "|")
    assert read_sheet(sheet) == ["Calls|2026-09-29|Hull=5", "Calls|2026-09-30|Hull=6"]


@pytest.mark.parametrize(
    ("title", "table", "last"),
    [
        ("", "Year ending|Moves\nJune 2025|5\nJune 2026|6", "Moves|2025-07 to 2026-06|=6"),
        ("", "Month|Homes\n2025 Nov|5\nDec|6\nJan|7", "Homes|2026-01|=7"),
        ("", "Month|Homes\n2026: June|5\nJuly (p)|6", "Homes|2026-07|=6"),
        ("", "|2025||2026\n|III|IV|I\nOutput|5|6|7", "Output|2026-Q1|=7"),
        ("", "|2026||\n|I|II|III\nCases|5|6|7", "Cases|2026|III=7"),
        ("Falls, 2025/26p", "Site|Falls\nHull|5", "Falls|2026|Hull=5"),
        ("Power generated, 2026", "Site|Wind\nHull|5", "Wind|2026|Hull=5"),
        ("Power generated by source", "Fuel|2025|2026\nWind|5|6", "Power generated|2026|Wind=6"),
        ("Use, 2026", "Site|Visits\nHull|5\nCity total, 2025|6", "Visits|2025|City total=6"),
        ("Outlook for Q3 2027", "Metric|Low|High\nFees|5|6", "Fees|2027-Q3|High,forecast=6"),
        ("Trade, 2026", "Land|Exports|Exports, % change on 2025\nFiji|5|6", "Exports|2026|Fiji,change=6 %"),
        ("", "|December 27, 2026 (52 weeks)\nFees|5", "Fees|2026-12-27|=5"),
        ("Output (percentage change on previous year)", "|2026\nFarms|0.4", "Farms|2026|=0.4 %"),
        ("Loans (per cent per annum)", "|2026\nCars|8.1", "Cars|2026|=8.1 %"),
        ("Key ratios", "|2026\nReturn on assets|1.22 %\nCost of funds|2.08", "Cost of funds|2026|=2.08 %"),
        ("Key ratios", "|2026\nReturn|1.22 %\nPrice|$9.10\nCover|2.08", "Cover|2026|=2.08"),
        (
            "",
            "|2025|2026|2025|2026\n|Percent of GDP||Billion kroner\nDebt|4|5|6|7",
            "Debt|2026|=7000000000 kroner",
        ),
        ("($m)", "|2026\nCash|412\nDays sales in receivables|51", "Days sales in receivables|2026|=51"),
        ("", "Rank|Cause|Deaths\n1|Falls|50\n2|Fires|40\n|All causes|95", "Deaths||=95"),
        ("", "|Low (n = 14 eyes)\nPain; mg|18.2", "Pain||Low=18.2 mg"),
        ("", "|Low (N=9)|Rate ratio\nStay (days)|5.1|0.56", "Stay||Rate ratio=0.56"),
    ],
)
def test_the_conventions_of_statistics_and_papers(read, title, table, last):
    assert read(table, title)[-1] == last


@pytest.mark.parametrize(
    ("cell", "values"),
    [
        ("$630 – $670 million", ["lower=630000000 $", "upper=670000000 $"]),
        ("$900 to $1.1 million", ["lower=900 $", "upper=1100000 $"]),
        ("(3)% to (1)%", ["lower=-3 %", "upper=-1 %"]),
        ("5 (4–6 [1–9])", ["=5", "lower=4", "upper=6", "min=1", "max=9"]),
    ],
)
def test_cells_with_ranges(read, cell, values):
    assert [each.rpartition("|")[2] for each in read(f"|2026\nRent|4\nFees|{cell}")[1:]] == values


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "|A (N=50)\n|n (%) [events]\nRash|5 (10.0) [8]",
            ["Rash||A=5", "Rash||A=10.0 %", "Rash||A,events=8"],
        ),
        ("|A (n = 12 500)\nRash|125 (1.0)", ["Rash||A=125", "Rash||A=1.0 %"]),
        ("|A (N=50)\nRashᵃ|4 of 40 (10.0)", ["Rash||A=4", "Rash||A,N=40", "Rash||A=10.0 %"]),
        (
            "|No./total (%)\n|A (N=50)\nStay, median (i.q.r.)|4 (2-9)",
            ["Stay||A,median=4", "Stay||A,Q1=2", "Stay||A,Q3=9"],
        ),
    ],
)
def test_notations_of_journals(read, table, expected):
    assert read(table)[1:] == expected


@pytest.mark.parametrize(
    ("title", "table", "values"),
    [
        ("($m)", "|2026\nDividends ($0.04 per share)|99", ["99000000"]),
        ("", "|Shares|Price per share\n|(In millions, except per share)\nSold|4|$1.50", ["4000000", "1.50"]),
        ("", "Plan|Shares|Price|Left\n|||(In millions)\nFirst|400|$1.50|$7", ["400", "1.50", "7000000"]),
        ("($m)", "|Shares|Amount|Shares|Amount\nFiscal year||2026||2025\nQ1|1|2|3|4", ["1000000", "2000000"]),
        ("", "||2026|2025\nFees|(12)|50|40\nRent|(3)|70|60", ["50", "40", "70"]),
    ],
)
def test_what_a_scale_reaches_in_a_filing(read, title, table, values):
    assert [fact.partition("=")[2].split()[0] for fact in read(table, title)][: len(values)] == values


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("June 30|2026|2025\nCash|5|4", "Cash|2026-06-30|=5"),
        ("|2026\nBasic rate|21.0%\nCredits|(3.0)\nRate paid|18.0%", "Credits|2026|=-3.0 %"),
        ("|2026\nVolatility|22.1-23.5%", "Volatility|2026|lower=22.1 %"),
    ],
)
def test_what_a_filing_writes_once(read, table, expected):
    assert expected in read(table)


@pytest.mark.parametrize(
    ("title", "table", "expected"),
    [
        ("($m)", "|2026|2025|Change|\nFees|9|8|12.5|%\nMargin|5%|4%|100|bps", "Fees|2026|change=12.5 %"),
        ("($m)", "|2026|2025|Change|\nFees|9|8|12.5|%\nMargin|5%|4%|100|bps", "Margin|2026|change=100 bps"),
        ("", "|2026|2025|Basis point change\nMargin (%)|5.0|5.3|(30)", "Margin|2026|change=-30 bps"),
        ("($ in millions, except share data)", "|Shares (thousands)\nBasic|8", "Shares||Basic=8000"),
        ("Debt (` crore)", "|2026\nLoans|2", "Loans|2026|=20000000 ₹"),
        ("($m)", "|Income|Per share\nBasic EPS|502|0.61", "Income||Basic EPS=502000000 $"),
        ("Fees for the three months ended June 30, 2026 and 2025", "|2026|2025\nRent|5|4", "Rent|2025-Q2|=4"),
    ],
)
def test_changes_and_spans_in_a_filing(read, title, table, expected):
    assert expected in read(table, title)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("|2026\n|($m)\nFees|$5\nShares outstanding (000s)\nBasic|1,800,100", "=1800100000"),
        ("Three months ended June 30|Capital\nBalance at March 31, 2026|50", "|2026-03-31|"),
        ("Line|2025-26 P1|2025-26 P2\nCoast|50|40", "|2026|Coast,P2=40"),
    ],
)
def test_a_row_or_a_heading_that_says_more_than_those_around_it(read, table, expected):
    assert expected in read(table)[-1]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("($m)|2026\nIncome for basic earnings per share|27", "27000000 $"),
        ("($m)|2026\nDividend and dividend percentage\nPaid|4.1", "4100000 $"),
        ("Model|Result\nNull|Not fitted\nLinear|-0.09 (95% CI -0.26, 0.08)", "0.08"),
    ],
)
def test_a_word_that_is_not_about_the_figure(read, table, expected):
    assert read(table)[-1].endswith(f"={expected}")


@pytest.mark.parametrize(
    ("title", "table", "expected"),
    [
        ("($m)", "|2026\nFees|400\nValuation ratios\nPrice/book|1.2", "=1.2"),
        ("($m)", "|Total|Quoted prices in active markets\nBonds|$315|$315", "=315000000 $"),
        ("($ in millions, shares in thousands)", "|2026\nFees|$4\nDilutive options|98", "=98000"),
        ("", "|A (N=300)\nSmokers|30 (10%)\nYears at school|7 (3)", "spread=3"),
        ("", "Test|Who|Size\nSugar|Men|1728\n|Women|1825\nPulse|Men|1728", "Size||Pulse,Men=1728"),
        ("", "Month|Bought|\nApril|300|[1]\nMay|700|[1]", "=700"),
    ],
)
def test_figures_that_only_look_like_something_else(read, title, table, expected):
    assert read(table, title)[-1].endswith(expected)


@pytest.mark.parametrize(
    ("title", "table", "expected"),
    [
        ("($m)", "|2026\nFees|400\n401(k) contributions|35", "401(k) contributions|2026|=35000000 $"),
        ("($m)", "|2026\nFees|400\nMembers 2026 (k)|35", "=35000"),
        ("", "(Shares in millions)|2026\nPerformance awards|0.5", "=500000"),
    ],
)
def test_a_scale_in_brackets(read, title, table, expected):
    assert expected in read(table, title)[-1]


def test_an_answer_of_no_is_not_short_for_number(read):
    assert "Smoker = No" in read("|A (N=200)\nSmoker = No (%)|50 (25.0)")[1]


@pytest.mark.parametrize(("corner", "expected"), [("Years", "=250"), ("(years)", "=250 years")])
def test_a_corner_that_names_an_axis_is_no_unit(read, corner, expected):
    assert read(f"{corner}|Oak|Ash\nNorth|300|250")[-1].endswith(expected)


@pytest.mark.parametrize(
    ("title", "table", "last"),
    [
        ("May 2026", "|Act|Bud|v Bud\nFees|9|7|2", "Fees|2026-05|variance to budget=2"),
        ("May 2026", "|Actual|Budget|Variance\nFees|7|9|2.0 A", "Fees|2026-05|variance to budget=-2.0"),
        ("May 2026", "|Actual|Budget|Variance\nFees|9|7|2.0 F", "Fees|2026-05|variance to budget=2.0"),
        (
            "May 2026",
            "|May Act|May AOP|vs AOP|YTD Act|YTD AOP|vs AOP\nFees|9|7|2|40|36|4",
            "Fees|2026-05|variance to budget,year to date=4",
        ),
        ("May 2026", "|May actual|YTD actual|YTD 25\nFees|9|40|33", "Fees|2025-05|year to date=33"),
        ("Takings, week 32 2026", "|Actual\nFees|9", "Fees|2026-W32|=9"),
        ("Trend, FY26", "|P1|P2|P3\nFees|5|6|7", "Fees|2026-03|=7"),
        ("Trend, 2026/27", "|Apr|May|Jun\nFees|5|6|7", "Fees|2026-06|=7"),
        ("($000)", "|2026\nStock|2,745\nStock turns|3.9", "Stock turns|2026|=3.9"),
        ("Takings (CAD)", "Shop|Sales|Footfall\nQuay|8,420|910", "Footfall||Quay=910"),
        (
            "",
            "|Year Ended|||||\n|May 31, 2026|||May 31, 2025||\nFees|$|9||$|8|\nRent|4|||3||",
            "Rent|2024-06 to 2025-05|=3",
        ),
    ],
)
def test_the_conventions_of_management_packs(read, title, table, last):
    assert read(table, title)[-1] == last
