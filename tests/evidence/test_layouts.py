"""Tables as publishers lay them out. Facts are shown as "label|period|facets=value unit"."""

import pytest

from numguard_spacy.document import Cell, Document, Grid, Paragraph
from numguard_spacy.evidence import document_facts, table_facts


@pytest.mark.parametrize(
    ("title", "row", "cell", "expected"),
    [
        ("Thousands of Units", "Tractors", "5", "5000"),
        ("Results - USD ($) $ in Millions", "Sales", "5", "5000000 $"),
        ("$000s unless stated", "Sales", "(5)", "-5000 $"),
        ("[Numbers in thousands]", "Number of visitors", "5", "5000"),
        ("Trade (Rs. in crore)", "Exports", "5", "50000000 Rs"),
        ("(£m)", "Sales (£000)", "5", "5000 £"),
        ("(£m)", "Sales", "£5.2bn", "5200000000 £"),
        ("(£m)", "Gross margin", "450", "450000000 £"),
        ("(£m)", "Gross margin", "45.0", "45.0"),
        ("(£m)", "Interest rate swaps", "45", "45000000 £"),
        ("(£m)", "Share of profit of associates", "2", "2000000 £"),
        ("(£m)", "Profit as per note 3", "2", "2000000 £"),
        ("(£m)", "Dividend per share", "0.12", "0.12 £"),
        ("(£m)", "Number of shops", "40", "40"),
        ("(£m)", "Online stores", "40", "40000000 £"),
        ("(£m)", "Debtor days (days)", "40", "40 days"),
        ("$ in millions, shares in thousands", "Shares used in computing earnings per share", "7", "7000"),
        ("(in thousands, except share and per share data)", "Weighted average shares", "7", "7"),
        ("(TEUR)", "Sales", "5", "5000 EUR"),
        ("Unit of measure: Thousand persons", "Coast", "5", "5000"),
        ("", "Visits", "▼ 3%", "-3 %"),
        ("Loans over $1 million", "Approved", "7", "7"),
        ("Deaths per thousand", "Coast", "7", "7"),
        ("Gas price (dollars per million Btu)", "Coast", "7", "7 dollars"),
        ("Percent of households", "Coast", "7", "7 %"),
        ("", "Virus B/E", "2", "2"),
        ("", "Waist (m)", "0.9", "0.9 m"),
        ("", "W.C. (m)", "0.9", "0.9"),
        ("", "Passengers (m)", "0.9", "900000"),
    ],
)
def test_scale_and_unit(read, title, row, cell, expected):
    assert read(f"|2026\n{row}|{cell}\nOther|1", title)[0].partition("=")[2] == expected


@pytest.mark.parametrize(
    ("title", "header", "periods"),
    [
        (
            "",
            "|Three Months Ended June 30,||Six Months Ended June 30,|\n|2025|2024|2025|2024",
            "2025-Q2 2024-Q2 2025-H1 2024-H1",
        ),
        ("", "||Year ended December 31,|\n|2019|2018|2017", "2019 2018 2017"),
        ("", "|At 31 March|\n|2026|2025", "2026-03-31 2025-03-31"),
        ("", "Millions, for the three months ended June 30,|2025|2024", "2025-Q2 2024-Q2"),
        ("", "|2025||2026\n|Nov|Dec|Jan", "2025-11 2025-12 2026-01"),
        ("", "|2010-11|2011-12|2012-13", "2011 2012 2013"),
        ("", "|2011-10|2011-11|2011-12", "2011-10 2011-11 2011-12"),
        ("", "|||January–June 2023\n|Tea|Jam|Oil", "2023-H1 2023-H1 2023-H1"),
        ("", "|2025|2026|Change", "2025 2026 2026"),
        ("Takings, May 2026", "|Actual|PY", "2026-05 2025-05"),
        ("Takings from 1 April 2025 to 30 June 2025", "|Tea|Jam", "2025-Q2 2025-Q2"),
        ("Takings\nJanuary 1 - December 31, 2025", "|Tea|Jam", "2025 2025"),
        ("Takings to May 2026", "|Tea|Jam", "None None"),
        ("Takings in 2026", "|Qtr1|Qtr2|Annual", "2026-Q1 2026-Q2 2026"),
        ("Takings, 2011-12", "|Tea|Jam", "2012 2012"),
        ("Takings, 2019 and 2026", "|Tea|Jam", "None None"),
        ("Takings, 1949 to date", "|Tea|Jam", "None None"),
        ("Takings at 2015 prices", "|Tea|Jam", "None None"),
        ("Takings\nReleased 25 May 2018", "|Tea|Jam", "None None"),
    ],
)
def test_periods(rows_of, title, header, periods):
    cells = "|".join(str(7 + 4 * at) for at in range(header.split("\n")[-1].count("|")))
    facts = table_facts([{"title": title, "rows": rows_of(f"{header}\nHull|{cells}")}])
    assert " ".join(str(fact.period) for fact in facts) == periods


@pytest.mark.parametrize(
    ("row", "cell", "expected"),
    [
        ("Rash", "1 (<1%)", ["=1", "=None %"]),
        ("Rash", "9 ( 18.0)a", ["=9", "=18.0 %"]),
        ("Rash", "9/48 (18.8)", ["=9", "N=48", "=18.8 %"]),
        ("Rash, % (n)", "18 (9)", ["=18 %", "=9"]),
        ("Score", "4.5 ± 1.5 ***", ["=4.5", "spread=1.5"]),
        ("Score, mean ± SD (range)", "5 ± 1 (2–9)", ["mean=5", "SD=1", "min=2", "max=9"]),
        ("Score, median [IQR]", "5 [2; 9]", ["median=5", "Q1=2", "Q3=9"]),
        ("Survival, median (95% CI)", "11.3 (8.4, NE)", ["median=11.3", "lower=8.4"]),
        ("Effect", "−2.6 (−4.8, −0.3)", ["=-2.6", "lower=-4.8", "upper=-0.3"]),
        ("Effect", "(-2.7;0.7)", ["lower=-2.7", "upper=0.7"]),
        ("Effect", "0.52 B", ["=0.52"]),
        ("Sex (male/female)", "30/20", ["male=30", "female=20"]),
        ("Departs", "14:30", ["=None"]),
        ("Wait", "0:11:31", ["=691 seconds"]),
    ],
)
def test_cells_of_several_figures(read, row, cell, expected):
    found = read(f"|Low (N=50)\n{row}|{cell}\nOther|1")[1:-1]
    assert [each.rpartition("|")[2].removeprefix("Low").lstrip(",") for each in found] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|2026|||2025||\nSales|$|5||$|(6|)", ["Sales|2026|=5 $", "Sales|2025|=-6 $"]),
        ("|Low|\n|n|(%)\nRash|5|(10.0)", ["Low||Rash=5", "Low||Rash=10.0 %"]),
        (
            "|Low (N=9)|\n|n|[AEs]\nRash|5|[7]",
            ["||Low,N=9", "Rash||Low,N=5", "Rash||Low,events=7"],
        ),
        (
            "Field|Staff\nAll fields|9\n  Science|6\n    Physics|4\n    Botany|2\n  Arts|3",
            [
                "Staff||=9",
                "Staff||Science=6",
                "Staff||Science,Physics=4",
                "Staff||Science,Botany=2",
                "Staff||Arts=3",
            ],
        ),
        (
            "|2026\nCosts:|\nRent|1\nTotal costs|1\nProfit|4",
            ["Rent|2026|Costs=1", "Total costs|2026|Costs=1", "Profit|2026|=4"],
        ),
        (
            "Month|Starts\n2025|\nMay . . . . .|1\n2026|\nMay (p) . . . .|2",
            ["Starts|2025-05|=1", "Starts|2026-05|=2"],
        ),
        (
            "|Men|Women\n|thousands|\nCoast|1|2\n|percent|\nCoast|30|70",
            ["Men||Coast=1000", "Women||Coast=2000", "Men||Coast=30 %", "Women||Coast=70 %"],
        ),
        (
            "|2025|2026\nSpend|Amount in Billions|\nDental|1|\nMembers|Amount in Millions|\nDental|2|",
            ["Dental|2025|Spend=1000000000", "Dental|2025|Members=2000000"],
        ),
        (
            "|Men|Women\n|A|B\nAgree|30|20\n|60%|40%\n|B|\nOther|1|",
            ["Agree||Men=30", "Agree||Women=20", "Agree||Men=60 %", "Agree||Women=40 %", "Other||Men=1"],
        ),
        (
            "Site|Tea|Jam\nHull|1|2\nSite|Tea|Jam\nYork|3|4",
            ["Tea||Hull=1", "Jam||Hull=2", "Tea||York=3", "Jam||York=4"],
        ),
        (
            "Statistic|Low\nDifference (SE)|-1.0 (0.8)\n95% CI|(-2.7;0.7)",
            [
                "Difference||Low=-1.0",
                "Difference||Low,SE=0.8",
                "Difference||Low,lower=-2.7",
                "Difference||Low,upper=0.7",
            ],
        ),
        (
            "|Actual|Budget|Var|Var %\nMargin %|31%|30%|1%|",
            ["Margin||=31 %", "Margin||budget=30 %", "Margin||variance to budget=1 pp"],
        ),
        (
            "|Income||\n|Low|Middle|$50K+\nAgree|1|2|3",
            ["Low||Agree,Income=1", "Middle||Agree,Income=2", "$50K+||Agree,Income=3"],
        ),
        (
            "Site|Turnout %\nHull|0.541\nYork|0.6\nRye|0.7",
            ["Turnout||Hull=0.541", "Turnout||York=0.6", "Turnout||Rye=0.7"],
        ),
        ("Item|Month|YTD\nRent|410|900\nPay|520|", ["Rent||=410", "Rent||year to date=900", "Pay||=520"]),
        ("Team|Budget|Staff\nRed|5|2", ["Budget||Red=5", "Staff||Red=2"]),
        ("State|Farms\nSD|5\nTN|6\nSE|7", ["Farms||SD=5", "Farms||TN=6", "Farms||SE=7"]),
        ("|Hull|York\nStaff|2010|2011\nVans|1|", ["Hull||Staff=2010", "York||Staff=2011", "Hull||Vans=1"]),
        ("fips|County|People\n31001|Adams|9", ["People||31001,Adams=9"]),
        ("Year|Pupils\n201617|5\n201718|6", ["Pupils|2017|=5", "Pupils|2018|=6"]),
        ("Site|Sales|Comment\nHull|5|Up 3% on plan", ["Sales||Hull=5"]),
        (
            "Year|Place|Code|Item|Unit|Scale|Value\n2025|Hull|H1|Crop|Tonnes|thousands|5\n"
            "2026|Hull|H1|Crop|Tonnes|units|6\n2026|Rye|R1|Crop|Tonnes|units|7",
            ["Crop|2025|Hull=5000 Tonnes", "Crop|2026|Hull=6 Tonnes", "Crop|2026|Rye=7 Tonnes"],
        ),
        (
            "Order id|Order date|Ship date|Total cost\n7|2026-03-04|2026-03-09|5",
            ["Ship date|2026-03-04|7=2026-03-09", "Total cost|2026-03-04|7=5"],
        ),
    ],
)
def test_layouts(read, text, expected):
    assert read(text) == expected


def test_a_title_names_the_measure_that_no_heading_does(read):
    assert read("Region|2026\nNorth|5\nTotal|5", "Acme: sales by region") == [
        "sales|2026|North=5",
        "sales|2026|=5",
    ]


def test_cells_that_stack_their_statistics(shown):
    rows = [["", "Low"], ["Age\nMean\nSD", "54.1\n8.2"]]
    assert shown(table_facts([{"rows": rows}])) == ["Low||Age,mean=54.1", "Low||Age,SD=8.2"]


def test_tables_on_one_sheet_share_its_title(workbook):
    facts = workbook(
        Sheet="Crops\n(thousands)\n\nTable 1 Fields\nSite|Wheat\nHull|1\nSource: a survey of 40 farms\n\n"
        "Table 2 Barns\nSite|Hay\nHull|2"
    )
    assert [(fact.value, fact.origin.cell, fact.origin.title) for fact in facts] == [
        (1000, "B6", "Table 1 Fields; Crops"),
        (2000, "B11", "Table 2 Barns; Crops"),
    ]


def test_tables_side_by_side(shown, workbook):
    assert shown(workbook(Sheet="Site|Sales||Van|Miles\nHull|1||Red|3\nYork|2||Blue|4")) == [
        "Sales||Hull=1",
        "Sales||York=2",
        "Miles||Red=3",
        "Miles||Blue=4",
    ]


def test_records_with_no_figure_can_be_counted(workbook):
    facts = workbook(Sheet="Ticket|Status\nLogin fails|open\nSlow page|closed\nTypo|open")
    assert [(fact.value, fact.about["status"], fact.origin.row) for fact in facts] == [
        (None, "open", 2),
        (None, "closed", 3),
        (None, "open", 4),
    ]


def test_a_table_with_a_total_holds_no_records(workbook):
    assert {fact.origin.row for fact in workbook(Sheet="Site|Sales\nHull|1\nYork|2\nTotal|3")} == {None}


@pytest.mark.parametrize(
    ("above", "value", "title"),
    [
        (
            ["Table 3. Arrests", "[In thousands. " + "Based on returns from the agencies. " * 6 + "]"],
            5000,
            "Table 3. Arrests",
        ),
        (
            ["We grew by $2 million. " * 9 + "Sales were as follows (in thousands):"],
            5000,
            "Sales were as follows (in thousands)",
        ),
        (["We count most things in millions, as the sums are large, and we see no reason to stop."], 5, ""),
    ],
)
def test_the_paragraphs_above_a_table(above, value, title):
    blocks = [*map(Paragraph, above), Grid([["", Cell("2026")], ["Tea", "5"]])]
    [fact] = document_facts(Document(blocks), "")
    assert (fact.value, fact.origin.title) == (value, title)


def test_a_statement_of_scale_between_two_tables_is_the_second_one_s():
    table = Grid([["", "2026"], ["Tea", "5"]])
    facts = document_facts(Document([table, Paragraph("Amounts in thousands"), table]), "")
    assert [fact.value for fact in facts] == [5, 5000]


@pytest.mark.parametrize(
    ("rest", "sections"),
    [
        ("Net takings|150|130\nRent|60|50", ""),
        ("|150|130\nRent|60|50", ""),
        ("Net takings|150|130\nRent|60|50\nTotal income|210|180", "Income"),
        ("Grants|151|135\nRent|60|50", "Income"),
    ],
)
def test_a_section_ends_after_its_sum_under_any_name(read, rest, sections):
    assert f"Rent|2026|{sections}=60" in read(f"|2026|2025\nIncome\nFees|100|90\nGifts|50|40\n{rest}")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "No.|Town|Score|No.|Town|Score\n1|Hull|5.5|3|York|7.5\n2|Bath|6.5|4|Ely|8.5",
            ["Score||1,Hull=5.5", "Score||2,Bath=6.5", "Score||3,York=7.5", "Score||4,Ely=8.5"],
        ),
        (
            "Town|Own|Lent|Held\n1|2|3|4 = 2 + 3\nHull|50|40|90",
            ["Own||Hull=50", "Lent||Hull=40", "Held||Hull=90"],
        ),
        ("Until|Fee\n9999-12-31|5", ["Fee|9999-12-31|=5"]),
        ("Town|Margin %\n|%\nHull|31.5", ["Margin||Hull=31.5 %"]),
        ("Town|Rain 10-07-2026\nHull|31.5", ["Rain 10-07-2026||Hull=31.5"]),
    ],
)
def test_headers_of_statistical_annexes(read, table, expected):
    assert read(table) == expected


def test_a_last_row_does_not_take_the_serial_number_above_it(read):
    rows = "".join(f"{at}|Town {at}|{at * 7}\n" for at in range(1, 8))
    assert read(f"No.|Town|Vans\n{rows}|County|300")[-1] == "Vans||County=300"


@pytest.mark.parametrize(
    ("sheet", "last"),
    [
        ("|2024|2025|2026\nFees|5|6|7\n\nBasis|IFRS|IFRS|IFRS\nRent|1|2|3", "Rent|2026|=3"),
        ("|Arm|Mean\n1|Iron|\n2|Diet|4.5\n3|Zinc|\n4|Diet|6.5", "Zinc"),
        ("Breakdown|TTM|2026|2025\nRevenue|9|8|7\nCosts|6|5|4\nProfit|3|3|3", "Profit|2025|=3"),
    ],
)
def test_exports_of_data_vendors_and_programs(read_sheet, sheet, last):
    assert last in read_sheet(sheet)[-1]
