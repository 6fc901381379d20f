"""The periods, scenarios and scales of the columns in a monthly pack."""

import pytest

from numguard_spacy.evidence import table_facts


def columns(facts):
    """The period and the roles of each figure in the last row."""
    last = facts.facts[-1].origin
    own = [f for f in facts if f.origin.table == last.table and f.origin.cell[1:] == last.cell[1:]]
    return [" ".join(filter(None, (f.period, f.about.get("scenario"), f.about.get("span")))) for f in own]


TREND = "|M1 Apr-26|M2 May-26|M3 Jun-26\nFees|71|82|93"


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("|June 2026||\n|Actual|Plan|Last year\nFees|50|40|30", ["2026-06", "2026-06 budget", "2025-06"]),
        ("|This year|Prior year\n|2026|2025\nFees|50|40", ["2026", "2025"]),
        (
            "|June 2026||Prior month\n|Actual|Plan|Actual\nFees|50|40|30",
            ["2026-06", "2026-06 budget", "2026-05"],
        ),
        ("|Q1 FY27||\n|Actual|Plan|FY26\nFees|50|40|30", ["2026-Q2", "2026-Q2 budget", "2025-Q2"]),
        ("|Month of May|June\nFees|50|40", ["2026-05", "2026-06"]),
        ("|FY27 YTD|FY26 YTD\nFees|50|40", ["2026-Q2 year to date", "2025-Q2 year to date"]),
        ("Fees, year to date\n\nSite|Paid|Due\nHull|50|40", ["2026-Q2 year to date"] * 2),
        ("Fees, Month 3 2026/27\n\n|Actual|Plan\nHull|50|40", ["2026-06", "2026-06 budget"]),
        (
            "|YTD actual|YTD plan|Forecast\nFees|50|40|300",
            ["2026-Q2 year to date", "2026-Q2 budget year to date", "2026-04 to 2027-03 forecast"],
        ),
        (
            "|2026|Plan|2025|Growth\nFees|120|110|100|20%\nRent|330|360|300|10%",
            ["2026", "2026 budget", "2025", "2026 change on prior year"],
        ),
        (
            "|2026||\n|Approved budget|FC 3+9|Var\nFees|120|110|-10\nRent|330|360|30",
            ["2026 budget", "2026 forecast", "2026 variance to budget"],
        ),
        (
            "|Jun 26|FY 26|BvA\nFees|50|140|3",
            ["2026-06", "2025-04 to 2026-03", "2025-04 to 2026-03 variance to budget"],
        ),
    ],
)
def test_columns_beside_a_sheet_that_shows_the_calendar(workbook, sheet, expected):
    assert columns(workbook(Trend=TREND, Copy=TREND, Sheet=sheet)) == expected


def test_a_month_of_a_split_year_has_no_year_without_a_calendar(read):
    assert read("|October|November\nFees|5|6", "Income 2026/27")[0] == "Fees|2027|October=5"


@pytest.mark.parametrize(
    ("title", "table", "last"),
    [
        ("($000)", "|2025|2026\nFees|512|634\nRent|70|80\nDay tariff|$87.25|$91.40", "91.40 $"),
        ("(€m)", "Month|Won|Billed|Cover\nMay|5.1|4.9|1.04\nJune|5.5|6.0|0.92", "0.92"),
        ("(€m)", "|2025|2026\nFees|5.12|6.34\nRent|0.70|0.80", "800000 €"),
        ("($000, except statistics)", "|2026\nIncome\nFees|512\nStatistics\nBeds let|30400", "30400"),
        ("(square feet in thousands)", "|2026\nSquare feet let|512\nShops|38", "38"),
        ("Sales by region (£000)", "|2025|2026\nHull|60|90\nYork|70|100\nTotal stores|130|190", "190000 £"),
    ],
)
def test_figures_that_are_not_in_the_scale_of_the_amounts(read, title, table, last):
    assert read(table, title)[-1].partition("=")[2] == last


@pytest.mark.parametrize(
    ("sheet", "last"),
    [
        ("Site|Fees\nHull|70", "70000 £"),
        ("Service KPIs\n\nSite|Calls\nHull|70", "70"),
        ("Site|Spend £000|Vans bought\nHull|5|70", "70"),
    ],
)
def test_how_far_the_scale_of_a_cover_reaches(workbook, shown, sheet, last):
    facts = workbook(Cover="All figures in £000 unless stated", Sheet=sheet)
    assert shown(facts)[-1].partition("=")[2] == last


def test_a_list_of_contents_holds_no_facts(workbook, shown):
    contents = "1|Income|Fees by site\n2|Staff|Staff by site\n3|Cash|Cash by month\n4|Notes|Terms"
    assert shown(workbook(Index=contents, Income="Site|Fees\nHull|70")) == ["Fees||Hull=70"]


@pytest.mark.parametrize(
    ("rows", "section"),
    [
        ("Overheads\nRent|5\nHeat|6\nGross trading profit|40", None),
        ("Trading profit\nUK trading profit|5\nUS trading profit|6", "Trading profit"),
        ("Spending\nNurses|5\nPorters|6\nTotal pay|11\nRent|7\nTotal spending|18", "Spending"),
        ("Spending\nNurses|5\nTotal pay|5\nRent|7\nTotal spending|12\nBalance|3", None),
    ],
)
def test_where_a_section_of_accounts_ends(workbook, rows, section):
    facts = workbook(Sheet=f"|2026\n{rows}").facts
    assert facts[-1].about.get("section") == section
    assert "section" in facts[-2].about


def test_the_rows_of_a_breakdown_are_subjects_of_its_title(read):
    table = "|Actual|Plan\nSales|60|90\nLegal|70|100\nStaff|130|190"
    assert read(table, "Staff by function")[0] == "Staff||Sales=60"


def test_an_indented_sum_is_no_part_of_the_row_above(read):
    table = "|2025|2026\nOpening|70|80\nJoined|15|9\nLeft|(5)|(6)\n  Closing|80|83"
    assert read(table)[-1] == "Closing|2026|=83"


@pytest.fixture(scope="module")
def pack(rows_of):
    """The last table of a pack, whose first is of the month that its title names."""

    def read(table, title="", first="Results, August 2026"):
        titled = [(first, "|Actual|YTD\nFees|50|400"), (title, table)]
        return table_facts([{"title": name, "rows": rows_of(rows)} for name, rows in titled])

    return read


@pytest.mark.parametrize(
    ("title", "table", "expected"),
    [
        ("", "|Aug|Jul|Target|Aug 2025\nCalls|5|6|7|8", ["2026-08", "2026-07", "2026-08 budget", "2025-08"]),
        ("", "|Aug 26|May 26|Aug 25\nStaff|5|6|7", ["2026-08", "2026-05", "2025-08"]),
        ("", "|Aug 24|Aug 25|Aug 26\nCalls|5|6|7", ["2026-08-24", "2026-08-25", "2026-08-26"]),
        ("", "|31 Aug|Year-end estimate\nDebt|5|6", ["2026-08-31", "2026 forecast"]),
        ("", "Site|FTE 31.08.|FTE 31.07.\nHull|5|6", ["2026-08-31", "2026-07-31"]),
        (
            "",
            "|Q2|Q2 vs plan|Q2 y/y\nFees|50|6|7%",
            ["2026-Q2", "2026-Q2 variance to budget", "2026-Q2 change on prior year"],
        ),
        ("", "Site|Sales|Same time LY\nHull|5|6", ["2026-08", "2025-08"]),
        ("", "|Aug Actual|Aug 2025|YTD\nCalls|5|6|40", ["2026-08", "2025-08", "2026-08 year to date"]),
        ("Sites, July", "Site|Sales|Last year\nHull|5|6", ["2026-07", "2025-07"]),
        ("Letters to June", "Site|Sent|Lost\nHull|5|6", ["", ""]),
        ("Leads by source, May 2026", "Source|Leads\nWeb|5", ["2026-05"]),
        ("Fees, Q2 2026 vs. 2025", "Site|Price|Volume\nHull|5|6", ["2026-Q2"] * 2),
        ("Full-year outlook", "|Forecast|2025 actual\nFees|5|6", ["2026 forecast", "2025"]),
        (
            "Fees, August 2026",
            "|Actual|Over/under plan|2025\nHull|5|1|6",
            ["2026-08", "2026-08 variance to budget", "2025-08"],
        ),
        (
            "Fees, 2026",
            "|Q2 Act|Q2 Bud|Var\nHull|50|40|10",
            ["2026-Q2", "2026-Q2 budget", "2026-Q2 variance to budget"],
        ),
        (
            "",
            "|Period|Cumulative\n|Budget|Budget\nFees|5|40",
            ["2026-08 budget", "2026-08 budget year to date"],
        ),
    ],
)
def test_columns_that_another_table_dates(pack, title, table, expected):
    assert columns(pack(table, title)) == expected


def test_a_run_of_months_holds_the_one_that_is_reported(pack):
    months = ["Sep", "Oct", "Nov", "Dec", "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug"]
    periods = columns(pack([["", *months], ["Calls", *"123456789123"]]))
    assert (periods[0], periods[-1]) == ("2025-09", "2026-08")


@pytest.mark.parametrize(
    ("title", "header", "to_date"),
    [
        ("Fees, October 2026", "Month|YTD (Jul–Oct)", "2026-07 to 2026-10"),
        ("Fees, October 2026", "Month|Fiscal YTD (10 months)", "2026-01 to 2026-10"),
        ("Fees, October 2026 (period 7 of FY27)", "Month|YTD", "2026-04 to 2026-10"),
        ("Fees to 31 December 2026", "Q3|YTD", "2026-04 to 2026-12"),
        ("Fees", "Q3 FY26|YTD FY26", "2026-01 to 2026-09"),
        ("Fees, October 2026", "Month|YTD", "2026-10"),
    ],
)
def test_what_shows_how_long_a_year_to_date_is(read, title, header, to_date):
    assert read(f"|{header}\nRent|5|40", title)[-1] == f"Rent|{to_date}|year to date=40"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("|June|May|June 2025\nCalls|5|6|7", ["2026-06", "2026-05", "2025-06"]),
        ("|Q2 2026|Q2 plan\nCalls|5|6", ["2026-Q2", "2026-Q2 budget"]),
        ("Site|Open @01/04/2026|Close @31/03/2027\nHull|5|6", ["2026-04-01", "2027-03-31"]),
        ("|First poll (2011-12)|Second poll (2015-16)\nMen|5|6", ["2012", "2016"]),
    ],
)
def test_columns_that_date_one_another(rows_of, table, expected):
    assert columns(table_facts([{"rows": rows_of(table)}])) == expected


@pytest.mark.parametrize(
    ("title", "table", "last"),
    [
        ("Acme | Fees | EUR x 1,000", "|2026\nRent|70", "70000 EUR"),
        ("(£000)", "|Actual|Plan|Var\nRent and rates|868|865|3", "3000 £"),
        ("(£000)", "Site|Sales|Margin\nHull|900|410\nYork|700|320\nRye|200|80", "80000 £"),
        ("($m)", "Loan|Current|Long-term\nBank|5|2", "2000000 $"),
        ("($000)", "Team|Fees|Deals won\nNorth|900|18", "18"),
        ("($000)", "Loan|Owed|Average years to maturity\nBank|900|2.8", "2.8"),
        ("(£m)", "|2026\nFees|90.1\nInterim dividend (p)|6.6", "6.6 pence"),
        ("", "Team|Heads|Leavers in year\nNorth|90|9", "9"),
        ("", "|Actual|Covenant\nLeverage|1.8|max 3.00x\nCover|5.1|min 4.00x", "4.00"),
        ("", "|Actual|Plan|Var\nMargin|3.2%|3.3%|0.1 pts U", "0.1 pts"),
        ("", "|2026|2025|% Change\nFees|$5|$4|25.0%\nYield (cents)|15.9|15.6|1.9", "1.9 %"),
    ],
)
def test_units_and_scales_that_a_name_leaves_in_doubt(read, title, table, last):
    assert read(table, title)[-1].partition("=")[2] == last


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("Stores|560|520\nOnline|170|160\nAll channels|730|680\nRent|9|8", "560000 £"),
        ("Drivers|56|52\nClerks|17|16\nClosing headcount|73|68\nPay|900|800", "56"),
    ],
)
def test_the_terms_of_a_sum_are_of_its_kind(read, rows, first):
    assert read(f"|2025|2026\n{rows}", "(£000)")[0].partition("=")[2] == first


@pytest.mark.parametrize(
    ("title", "table", "last"),
    [
        ("", "Site|Net sales|Sales plan\nHull|5|6", "Net sales||Hull,budget=6"),
        ("", "Site|Staff|Pension plan\nHull|5|6", "Pension plan||Hull=6"),
        ("", "Site|Fees|Staff|Budget fees\nHull|5|2|6", "Fees||Hull,budget=6"),
        ("", "Site|Calls|Target|% of target|Last year\nHull|5|4|125%|6", "Calls||Hull,prior year=6"),
        ("", "|Plan|FC 9+3|FC 6+6\nFees|4|5|6", "Fees||FC 6+6,forecast=6"),
        ("Top clients by fees", "Client|2025|2026\nAsh|60|90\nElm|70|100", "fees|2026|Elm=100"),
        ("", "|2026\nOpening stock|70\n  Bought|15\n  Sold|(5)", "Sold|2026|=-5"),
    ],
)
def test_the_measure_of_a_column_or_a_row(read, title, table, last):
    assert read(table, title)[-1] == last


def test_parts_have_the_label_of_their_bare_total(read):
    facts = read("|2025|2026\nTools|60|90\nPaint|70|100\nTotal|130|190", "Note 4 – Inventories")
    assert (facts[0], facts[-1]) == ("Inventories|2025|Tools=60", "Inventories|2026|=190")


@pytest.mark.parametrize(
    ("title", "table", "expected"),
    [
        (
            "Fees by town, May 2026 (£m)",
            "Town|Sites|Actual|Plan\nHull|4|50|40\nYork|3|30|20",
            ["Sites|2026-05|Hull=4", "Fees|2026-05|Hull=50000000 £", "Fees|2026-05|Hull,budget=40000000 £"],
        ),
        (
            "Output, July 2026",
            "|Actual|Jun 2026|YTD\nLoaves|5|4|30",
            ["Loaves|2026-07|=5", "Loaves|2026-06|=4", "Loaves|2026-07|year to date=30"],
        ),
        ("", "Site|Yield|Target yield\nHull|5|4", ["Yield||Hull=5", "Yield||Hull,budget=4"]),
        (
            "",
            "Line|Claims 2026|Rate change\nCars|5|4%",
            ["Claims|2026|Cars=5", "Rate change|2026|Cars=4 %"],
        ),
        (
            "",
            "|Sales 2026|Sales 2025|Organic growth\nHull|5|4|9%",
            ["Sales|2026|Hull=5", "Sales|2025|Hull=4", "Organic growth|2026|Hull=9 %"],
        ),
        ("", "|2026|% of sales\nRent|50|5%\nWages|70|7%", ["Rent|2026|=50", "Rent||% of sales=5 %"]),
        ("Year ended 31 March 2025", "|2024/25\nGifts|5", ["Gifts|2024-04 to 2025-03|=5"]),
        (
            "Flats (prices in EUR thousand)",
            "Town|Sales|Median price\nHull|12|310",
            ["Sales||Hull=12", "Median price||Hull=310000 EUR"],
        ),
        (
            "Grants (value in R million)",
            "Fund|Awards|Value paid\nArts|12|3",
            ["Awards||Arts=12", "Value paid||Arts=3000000"],
        ),
        (
            "",
            "||Index||Percent change|\nGroup|Weight|2025|2026|2025|2026\nFood|9|101|104|1.0|3.0",
            ["Weight||Food=9", "Index|2025|Food=101", "Index|2026|Food=104"],
        ),
    ],
)
def test_what_a_column_takes_from_its_neighbours(read, title, table, expected):
    assert read(table, title)[: len(expected)] == expected


@pytest.mark.parametrize(
    ("dated", "year_end"),
    [
        ("April 30, 2026|January 31, 2026", 1),
        ("May 2, 2026|May 3, 2025", 1),
        ("Jun 2026|Jun 2025", 3),
        ("Aug 2026|Aug 2025", None),
        ("Jun 2026|May 2026", None),
        ("Jun 2027|Jun 2026", None),
    ],
)
def test_dated_tables_show_the_calendar_of_fiscal_quarters(workbook, dated, year_end):
    assert workbook(A="|Q1 FY27|Q1 FY26\nFees|5|4", B=f"|{dated}\nCash|9|8").fiscal_year_end == year_end


@pytest.mark.parametrize(
    ("title", "table", "expected"),
    [
        ("", "|2026 $'000|2025 $'000\nRent|5|4", "Rent|2025|=4000 $"),
        ("", "|2026 NZD m|Budget NZD m\nRent|5|4", "Rent|2026|=5000000 NZD"),
        ("", "|Output\nYear|2012 $ million\n2025|5\n2026|6", "Output|2026|=6000000 $"),
        (
            "Fees, May 2026",
            "Team|Fees|Budget|May 2025|Staff\nTax|50|52|47|3\nAudit|80|77|70|5",
            "Fees|2025-05|Tax=47",
        ),
        ("", "Team|Fees|Plan\nTax|50|52\nAudit|80|77", "Fees||Tax,budget=52"),
        ("", "Team|Staff|Budget\nTax|5|520\nAudit|8|770", "Budget||Tax=520"),
        (
            "May 2026",
            "|Actual|% of sales|Plan|% of sales\nRent|50|5%|60|6%",
            "Rent|2026-05|% of sales,budget=6 %",
        ),
        ("", "|2026|2025\nShops|60|50\nWeb|30|25\nRevenue|90|75\nProfit|9|7", "Web|2026|Revenue=30"),
        ("", "|2026|2025\nShops|60|50\nWeb|30|25\nProfit|90|75", "Web|2026|=30"),
        (
            "May 2026",
            "|Month|YTD\nFees|50|252\nRent|10|50\nWages|20|97",
            "Rent|2026-01 to 2026-05|year to date=50",
        ),
        (
            "May 2026",
            "|Month|YTD\nFees|50|101\nRent|10|20\nWages|20|39",
            "Rent|2026-04 to 2026-05|year to date=20",
        ),
        ("May 2026", "|Month|YTD\nFees|50|201\nRent|10|40\nWages|20|79", "Rent|2026-05|year to date=40"),
        ("", "|2026|2025\nMay is not shown\nFees|5|4", "Fees|2026|=5"),
        ("", "|Actual|Budget|Why\nFees|5|4|Two new clients signed\nRent|3|2|A back payment", "Fees||=5"),
        ("", "|2026|Target\nMargin|7%|above 5%\nChurn|2%|below 3%\nClients|90|95", "Margin|2026|=7 %"),
        (
            "(£000)",
            "|2026|2025\nWages|900|800\nAverage staff|No.|No.\nShops|31|28",
            "Shops|2026|Average staff=31",
        ),
        ("(£000)", "Team|Fees|Advisers (FTE)\nTax|900|12", "Advisers (FTE)||Tax=12"),
        ("Q2 2026", "Period|Bought\nApril 1 – April 30|5\nMay 1 – May 31|6", "Bought|2026-05|=6"),
        ("", "|Nights|\nArea|10³|y-o-y (%)\nCoast|50|2.5\nHills|20|1.5", "Nights||Coast=50000"),
        ("", "Area|Rate|Shift\nCoast|5.0|*-0.5\nHills|4.0|*0.8", "Shift||Coast=-0.5"),
        ("", "|Sales||\nYear|Total|Home|Abroad\n2026|9|5|4", "Sales|2026|Home=5"),
        ("", "|Men||Women|\nYear|Total|Young|Total|Young\n2026|9|5|8|4", "|2026|Women,Young=4"),
        ("", "|Drug|Control|Ratio (95% CI)\nFalls, %|2.0|4.0|0.50 (0.31-0.82)", "Falls||Ratio=0.50"),
    ],
)
def test_headings_that_their_company_explains(read, title, table, expected):
    assert expected in read(table, title)


@pytest.mark.parametrize(
    "rest",
    ["Network|150|90\nTarget|160|", "Total depots|150|90\nHead office|20|10\nNetwork|170|100"],
)
def test_a_sum_is_found_past_subtotals_and_before_a_target(workbook, rest):
    facts = workbook(A=f"Depot|Parcels|Claims\nHull|100|60\nYork|50|30\n{rest}")
    assert {"total": "Network"} in [fact.about for fact in facts]


@pytest.mark.parametrize(
    ("above", "below", "last"),
    [
        ("", "|||Iron|200", "Units||Iron=200"),
        ("Regions|||Products\n", "West|300|280", "Units||Mixer=2500"),
        ("", "West|300|280", "Sales||West,budget=280"),
    ],
)
def test_tables_with_no_gap_between_them_end_apart(read_sheet, above, below, last):
    rows = "Region|Sales|Plan|Product|Units\nNorth|510|500|Kettle|3000\nSouth|420|450|Mixer|2500"
    assert read_sheet(f"{above}{rows}\n{below}")[-1] == last
