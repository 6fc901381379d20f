"""What stands around a table: other tables, captions, preambles and the names of sheets and files."""

import pytest

from numguard_spacy import evaluate
from numguard_spacy.document import Cell, Document, Grid, Paragraph
from numguard_spacy.evidence import document_facts, load_evidence


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Income|Amount|Expense|Amount\nFees|10|Rent|30\nGifts|20|Heat|40",
            ["Amount||Fees=10", "Amount||Gifts=20", "Amount||Rent=30", "Amount||Heat=40"],
        ),
        (
            "Site|Sales||Van|Miles\nHull|1||Red|3\nYork|2||Blue|4\n\nCrop|Sown|Lost|Sold\nRye|7|8|9",
            [
                "Sales||Hull=1",
                "Sales||York=2",
                "Sown||Rye=7",
                "Lost||Rye=8",
                "Sold||Rye=9",
                "Miles||Red=3",
                "Miles||Blue=4",
            ],
        ),
        (
            "Takings (£000)\n\nSite|Food||Van|Drink\nHull|1||Red|3\nYork|2||Blue|4",
            ["Food||Hull=1000 £", "Food||York=2000 £", "Drink||Red=3000 £", "Drink||Blue=4000 £"],
        ),
        (
            "Site|Sales|Van|Miles\nHull|1|Red|3\nYork|2|Blue|4",
            ["Sales||Hull,Red=1", "Miles||Hull,Red=3", "Sales||York,Blue=2", "Miles||York,Blue=4"],
        ),
        ("Kind|Paid||Kinds\nRent|1||Heat\nRent|2\nHeat|3", ["Paid||Rent=1", "Paid||Rent=2", "Paid||Heat=3"]),
    ],
)
def test_tables_side_by_side(read_sheet, sheet, expected):
    assert read_sheet(sheet) == expected


@pytest.mark.parametrize("order", ["ctcT", "tcTc", "ptcpTc", "pctpcT"])
def test_captions_above_or_below(rows_of, order):
    captions = iter(["Table 1. Sales in 2025 ($m)", "Table 2. Costs in 2026 ($000)"])
    grids = {"t": "Site|Food\nHull|1", "T": "Site|Fuel\nHull|2"}
    blocks = [
        Grid(rows_of(grids[each]))
        if each in grids
        else Paragraph(next(captions) if each == "c" else "Trade was good.")
        for each in order
    ]
    facts = document_facts(Document(blocks), "")
    assert [(fact.value, fact.period) for fact in facts] == [(1_000_000, "2025"), (2000, "2026")]


def test_a_printing_date_and_a_legend_are_no_title(rows_of):
    caption = "Monday, May 4, 2026 09:15:00 AM\nTable 3 Falls\nThe FREQ Procedure"
    blocks = [Paragraph("BMI = Body mass index"), Grid(rows_of("Ward|Falls\nAsh|4"), caption=caption)]
    [fact] = document_facts(Document(blocks), "")
    assert (fact.period, fact.origin.title) == (None, "Table 3 Falls")


def test_a_title_does_not_pass_over_prose_to_a_like_table(rows_of):
    prose = Paragraph(
        "Interest was earned on deposits, on loans to staff, and on the bonds that the firm holds. " * 2
    )
    blocks = [
        Paragraph("Rent"),
        Paragraph("($m)"),
        Grid(rows_of("|2026\nShops|4")),
        prose,
        Grid(rows_of("|2026\nBonds|5")),
    ]
    facts = document_facts(Document(blocks), "")
    assert [(fact.value, fact.origin.title) for fact in facts] == [(4_000_000, "Rent"), (5_000_000, "")]


def test_a_preamble_tells_like_tables_apart(workbook, shown):
    def sheet(sex, value):
        preamble = "Dataset:|Cyclists\nLast updated:|11/09/2025 23:00\n\nUnit of measure||Thousand persons"
        return f"{preamble}\nSex||{sex}\n\nTIME|2025|2026\nFiji|{value}|"

    facts = workbook(One=sheet("Total", 9), Two=sheet("Males", 4), Three=sheet("Females", 5))
    assert shown(facts) == ["Fiji|2025|=9000", "Fiji|2025|Males=4000", "Fiji|2025|Females=5000"]
    assert {fact.origin.title for fact in facts} == {"Cyclists"}


def test_a_chosen_month_above_a_header(read_sheet):
    assert read_sheet("Current month -->|March\n\n|Budget|Actual\nRent|5|6") == [
        "Rent||budget,March=5",
        "Rent||March=6",
    ]


def test_a_sheet_of_budgets_beside_one_of_actuals(workbook, shown):
    budget, actuals = "|2026\nRent|5", "|2026\nRent|6"
    assert shown(workbook(Budget=budget, Actuals=actuals)) == ["Rent|2026|budget=5", "Rent|2026|=6"]
    assert shown(workbook(Budget=budget)) == ["Rent|2026|=5"]


def test_a_file_of_budgets_beside_one_of_actuals(tmp_path):
    paths = [tmp_path / "budget_2026.csv", tmp_path / "actuals.csv"]
    for path, value in zip(paths, (512, 634), strict=True):
        path.write_text(f"Item,2026\nRent,${value}\n")
    facts = load_evidence(paths)
    assert evaluate("Rent was $634 against a budget of $512.", facts).passed
    assert not evaluate("Rent was $512.", facts).passed


@pytest.mark.parametrize("number", ["Table: 5", "Table No. 5", "Table - 5"])
def test_ways_to_number_a_table(read, number):
    assert read("Site|2026\nHull|4", f"{number} Sales by site") == ["Sales|2026|Hull=4"]


def test_the_stamp_at_the_top_of_a_listing_is_no_table(tmp_path, shown):
    (path := tmp_path / "falls.lst").write_text(
        "                Friday, 8 May 2026 09:15:02      3\nTable 2    Falls by ward\n\n"
        "Ward      Men    Women\nAsh         4        7\nElm         5        8\n"
    )
    facts = load_evidence([path])
    assert (shown(facts)[0], facts.facts[0].origin.title) == ("Men||Ash=4", "Table 2 Falls by ward")


PROSE = "The year went well at every site, and the board thanks the staff for their work. " * 5


@pytest.mark.parametrize(
    ("line", "table", "value"),
    [
        ("(Dollars in millions, except per share)", "|2026\nFees|$412", 412_000_000),
        ("All tabular amounts are in thousands.", "|2026\nFees|$412", 412_000),
        ("(Dollars in millions)", "|2026\nFees|$412\nShares outstanding|300", 300),
        ("(Dollars in millions)", "|2026\nFees|$412\nVans sold (in units)|30", 30),
        ("(Dollars in millions)", "|2026\nVans|412", 412),
        ("(in millions, except per share)", "|2026\nDiluted shares|30.5", 30_500_000),
        ("(Dollars in millions)", "|2026\nFare|$4.50", 4.5),
        ("(Dollars in millions)", "|2026\nFees|$4,120,000", 4_120_000),
        ("(Dollars in millions)", "(in thousands)|2026\nFees|$412", 412_000),
        ("We count our customers in millions.", "|2026\nFees|$412", 412),
    ],
)
def test_a_scale_for_the_rest_of_a_report(rows_of, line, table, value):
    document = Document([*map(Paragraph, (line, PROSE, PROSE)), Grid(rows_of(table))])
    assert document_facts(document, "").facts[-1].value == value


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["Income taxes", "The following table presents our earnings by country:"], "earnings"),
        (["Earnings by country", "logo.png"], "Earnings"),
    ],
)
def test_what_a_title_says_the_figures_are(rows_of, lines, label):
    grid = Grid(rows_of("|2026|2025\nPeru|60|50\nChile|70|60\nTotal|130|110"))
    assert document_facts(Document([*map(Paragraph, lines), grid]), "").facts[0].label == label


@pytest.mark.parametrize(
    ("first", "second", "year_end"),
    [
        ("Nine Months Ended October 25, 2026", "October 25, 2026", 1),
        ("Nine Months Ended September 30, 2026", "September 30, 2026", None),
        ("Fiscal 2026", "Year ended January 31, 2026", 1),
        ("Fiscal 2025", "Year ended January 31, 2026", None),
        ("2025", "Year ended January 31, 2026", None),
        ("2026", "Year ended January 31, 2026", 1),
    ],
)
def test_the_calendar_of_a_filing(first, second, year_end):
    grids = [Grid([["", first], ["Fees", "5"]]), Grid([["", second], ["Rent", "9"]])]
    assert document_facts(Document(grids), "").fiscal_year_end == year_end


def test_a_merged_date_heads_the_rows_under_it(shown):
    dates = [["Assets", Cell(f"June 30, {year}", columns=2), ""] for year in (2026, 2025)]
    rows = [["", "Cost", "Worth"], dates[0], ["Vans", "50", "40"], dates[1], ["Vans", "30", "20"]]
    facts = document_facts(Document([Grid(rows)]), "")
    assert [(fact.period, fact.value) for fact in facts][1:3] == [("2026-06-30", 40), ("2025-06-30", 30)]


def test_notes_between_a_title_and_its_table(read_sheet):
    sheet = "Delays by line\n\nNotes\nCounted at the last stop\n\nLine|2025|2026\nCoast|5|4\nHills|7|6"
    assert read_sheet(sheet)[0] == "Delays|2025|Coast=5"


def test_tables_side_by_side_under_a_wide_one(read_sheet):
    wide = "Site|Q1||Q2|Q3\nHull|1||2|3\nYork|4||5|6\nLeeds|7||8|9"
    facts = read_sheet(f"{wide}\n\nCost|Paid||Gift|Sent\nRent|30||Fund|50\nHeat|40||Club|60")
    assert facts[-2:] == ["Sent||Fund=50", "Sent||Club=60"]


def test_a_table_straight_under_another_is_in_its_scale(rows_of):
    grids = [Grid(rows_of("|Q2 2026\nFees|$40")), Grid(rows_of("|June 30, 2026\nCash|$70"))]
    assert document_facts(Document([Paragraph("Results ($m)"), *grids]), "").facts[-1].value == 70_000_000
