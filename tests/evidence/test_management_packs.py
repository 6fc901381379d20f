"""The periods, scenarios and scales of the columns in a monthly pack."""

import pytest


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
