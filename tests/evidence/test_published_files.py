"""Habits of published files, each of which once gave a wrong value."""

from decimal import Decimal

import pytest

from numguard_spacy.document import Cell, Document, Grid, Paragraph
from numguard_spacy.evidence import document_facts, load_evidence

MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"


@pytest.mark.parametrize(
    ("title", "table", "expected"),
    [
        ("", "|Life|\nVans|12|-15\nTools|3|-5", "Life||Vans,upper=15"),
        ("", "|Price|\nOats|1.35 -|1.42\nRye|2.10 -|2.10", "Price||Oats,lower=1.35"),
        ("", "|Life||\nVans|12|to|15\nTools|3|to|5", "Life||Vans,upper=15"),
        ("", "|2025|2026\nVans|12|-15\nTools|3|-5", "Vans|2026|=-15"),
        ("", "|Gain|\nVans|12|-15\nTools|8|-5", "=-15"),
        ("(Dollars in millions)", "|2026\nProfit|80\nNumber of shares bought|35,120", "bought|2026|=35120"),
        ("(Dollars in millions)", "|Shares|Amount\nIssued|1,200|4\nBought|30|1", "Shares||Bought=30"),
        ("(Dollars in millions)", "|2026\nProfit|80\nDiluted shares|1,512", "shares|2026|=1512000000"),
        ("(Dollars in millions)", "|2026\nProfit|80\nTreasury shares|12.5", "shares|2026|=12500000"),
        ("(In millions)", "|2026\nProfit|80\nTreasury shares|1,250", "shares|2026|=1250000000"),
        ("(Dollars and shares in millions)", "|2026\nProfit|80\nShares|5", "Profit|2026|=80000000 Dollars"),
        ("Trading, wk 32 FY26", "|Actual\nSales|120", "Sales|2026-W32|=120"),
        ("Trading in FY26 W32", "|Actual\nSales|120", "Sales|2026-W32|=120"),
        ("Trading, week 32 of 2025/26", "|Actual\nSales|120", "Sales||=120"),
        ("Adverts", "|2026\nReach|900\nFrequency|3.2", "Frequency|2026|=3.2"),
        ("Adverts", "Channel|Reach|Frequency\nRadio|900|3", "Frequency||Radio=3"),
        ("Pets", "Kind|Frequency|Percent\nCat|9|30\nDog|21|70", "||Cat=9"),
        ("Ore, thousand tonnes", "Land|Reserves|R/P ratio\nPeru|1,700|369", "=369"),
        ("Values are mean (SD)", "|A (n=9)\nStay, median (IQR)|7.5 (2.5)", "A,spread=2.5"),
        ("Income, October 2026", "|Current|Prior year\nSales|5|4", "Sales|2026-10|=5"),
        ("", "|Small|Large\nCysts|403 (96% of cysts) (63% of all)|17 (85% new, 15% old)", "Cysts=96 %"),
        ("", "|Small|Large\nCysts|403 (96% of cysts) (63% of all)|17 (85% new, 15% old)", "Large||Cysts=17"),
        ("", "|Ease|Use\nA|4.8 (0.4)|4.7 (0.5)\nB|4 (0.9)|4.1 (0.7)", "B,spread=0.9"),
        ("", "|Old|New\nAge|4.8 (0.4)|4.7 (0.5)\nBMI|4.2 (0.9)|4.1 (0.7)\nMen|4 (10.5)|8 (20.5)", "=10.5 %"),
        ("", "|Ward||Clinic|\n|0|1|0|1\nMen|20|3|40|5", "1||Men,Clinic=5"),
        ("Outlays, 1789–2020", "Era|Spent\nEarly|5\nLate|6", "Spent||Early=5"),
        ("", "Year|Spent\n2025|5\n2026|6\n2027 estimate|7", "Spent|2027|estimate=7"),
        ("", "Year|Spent\n2025|5\n2026|6\n2027 forecast|7", "Spent|2027|forecast=7"),
        ("", "|Old|New|P#\nAge (years)|53.7|52.9|0.035", "p-value=0.035"),
        ("", "|2025|2026\nQQQ Millions\nSales|12|1,300\nCosts|8|9", "=12000000"),
        ("Cash (BPS millions)", "|2025|2026\nSales|12|13", "=12000000"),
        ("", "|2025|2026\nNet flow|(-)100|150", "=-100"),
        ("", "Land|Life||School\nPeru|73|[d]|9\nChad|53||3\nMali|59|[d,e]|2", "Life||Peru=73"),
        (
            "Sales by land\nLands are grouped by their region",
            "Land|2025\nPeru|7\nChad|5",
            "Sales|2025|Peru=7",
        ),
        ("", "Driver|Impact ($m)\nVolume growth|18\nCosts|-4", "Volume growth=18000000 $"),
        ("", "Item|Acct #|2026\nPay|5100|70\nRent|5200|30", "Rent|2026|5200=30"),
        ("", "Item|Value\nGrowth rate (g)|0.07\nWeight (g)|5", "Growth rate||=0.07"),
        ("", "Name|Debit|GL number\nCash|70|10100\nRent|30|10200", "Debit||Rent,10200=30"),
        ("", "|Actuals|Projections\n|2025|2026\nSales|7|8", "2026|forecast=8"),
        ("", "|Staff at end of June\n|2025-26\nMills|40", "|2025-07 to 2026-06|Staff at end of June=40"),
        ("Rain", f"Year|{MONTHS}|DJF\n2026|{'1|' * 12}3", "Rain|2025-12 to 2026-02|=3"),
        ("Rain", f"Year|{MONTHS}|J-D\n2026|{'1|' * 12}12", "Rain|2026|=12"),
    ],
)
def test_a_table(read, title, table, expected):
    facts = read(table, title)
    assert any(fact.endswith(expected) for fact in facts), facts


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Line|46023|46054|46082\nSales|1|2|3", "|2026-02|Sales=2"),
        ("|46053|46081|Total\nSales|1|2|3", "Sales|2026-02-28|=2"),
        ("Line|46027|46034|46041\nSales|1|2|3", "|2026-01-12|Sales=2"),
        ("Town|Men|Women\nHull|46023|46054", "Women||Hull=46054"),
        ("Hull|46020|46154|47082\nYork|1|2|3", "=46154"),
        ("||Profit\n||£000\nKey|Weight|Line|2025|2026\nR|1|Sales|12|13\nC|-1|Costs|8|9", "=13000 £"),
        ("Oats\n|||Thousand hectares\n|North|South|All\n2026|1|2|3", "North|2026|=1000 hectares"),
        ("Year|Price|Year|Price\n1990|3.5|2000|4.5\n1991|3.6|2001|4.6", "Price|2001|=4.6"),
        ("Team|P|Won\nHull|38|20", "P||Hull=38"),
        ("Profit\nRestated|||$ million\n|2024|2025|2026\nSales|1|2|3", "|2024|Sales=1000000 $"),
        ("Restated for 2021 segments\nSite|Sales\nHull|3", "Sales||Hull=3"),
        ("|H1|H2|2025|H1|H2|2026\nSales|1|2|3|4|5|9", "Sales|2026-H1|=4"),
        ("|2025|H1|H2|2026|H1|H2\nSales|3|1|2|9|4|5", "Sales|2026-H1|=4"),
        ("|2024|H1|H2|2025|H1\nSales|7|1|2|3|4", "Sales|2026-H1|=4"),
        ("|Q3|Q4|FY25|Q1|Q2\nStaff|7|8|8|9|6", "Staff|2026-Q1|=9"),
        ("Land|Supply|Share\n|Petajoules|%\nPeru|9|80", "Supply||Peru=9 Petajoules"),
        ("Land|Births (%)\nPeru|5 y\nChad|7 x,y\nMali|9", "Births||Peru=5 %"),
        ("|To\nMillion tonnes|Peru|Chad\nMali|1|2", "Chad||Mali,To=2000000 tonnes"),
        ("Billion litres|Made\nLand|Milk|Beer\nMali|1|2", "=2000000000 litres"),
        ("Year|$ of the day|$ 2023\n1990|3.5|7.5\n1991|3.6|7.6", "|1991|=3.6 $"),
        ("Site|Year|Spend (mill NOK)|Date synced\nA|1990|3|2026-09-02", "|1990|A,2026-09-02=3000000 NOK"),
        ("Year|Risk|Backlog\n2025|1|1,324\n2024|2|not stated\n2023|3|not stated", "Backlog|2025|=1324"),
        (
            [["", "", "2025", Cell("2026", columns=2)], ["Land", "Sun", "Wind", "Sun", "Wind"], [*"X1234"]],
            "Sun|2025|X=1",
        ),
        ([["", Cell("2025", Decimal(2025), "[>0.5]0.0")], ["Sales", "3"]], "Sales|2025|=3"),
        ("Year|Output\n2025|7\n2026|8\n\nUnits:\n$, Magnitude = Millions", "Output|2026|=8000000 $"),
        ("|Official|Lee (1990)\n1859|5|6\n1860|7|8", "Lee|1860|1990=8"),
        ("#|Office|Acct #|Use|2026\n1||51|Pay|7\n\n2|Board\n3||52|Ink|3", "2026|3,52,Ink=3"),
        (
            "Line|Jan 2026|||Cash|Jan 2026\n"
            + "".join(f"A{at}|1|||B{at}|2\n" for at in "abcdef")
            + "Pay|3|4|5|Bg|6",
            "|2026-01|Bb=2",
        ),
        (
            [["", "Qty"], [Cell("Light", indent=9)], ["Prism", "1"], [Cell("Fire", indent=9)], ["Dish", "3"]],
            "Qty||Fire,Dish=3",
        ),
        (
            "|||People\nNo|Land|Code|2098|2099|2100\n1|Peru|604|5|6|7\n2|Chad|148|8|9|4",
            "People|2100|2,Chad,148=4",
        ),
        ("Firm|BonusPercent|PayUSD\nAcme|12.5|900", "Bonus||Acme=12.5 %"),
        (
            f"|Catch\n|Cite as: Lee 2011\n|{'Counted as in Lee (2011). ' * 6}\n|Cod|Hake\n2025|1|2\n2026|3|4",
            "Hake|2026|=4",
        ),
        ("War|MilDeaths|CivDeaths\nFirst|36|9", "MilDeaths||First=36"),
        ("Alias|Ship|Crew\n" + "|Tug|2\n" * 10 + "Old Blue|Ferry|9\n|Barge|3", "Crew||Barge=3"),
        ("Firm|BonusPercent|PayUSD\nAcme|12.5|900", "Pay||Acme=900 USD"),
        ("A remark.\n" * 13 + "Moved from 1 May 2022 to 4 July 2022.\nSite|Ozone\nHull|3", "Ozone||Hull=3"),
    ],
)
def test_a_sheet(read_sheet, sheet, expected):
    facts = read_sheet(sheet)
    assert any(fact.endswith(expected) for fact in facts), facts


def test_a_text_file_may_part_its_cells_with_bars(tmp_path, shown):
    (path := tmp_path / "wins.txt").write_text("club | wins\nHull\t| 3\nYork | 4\nBath | 5\n")
    assert shown(load_evidence([path]))[0] == "wins||Hull=3"


def test_a_sheet_of_sources_gives_no_facts(workbook):
    cited = "A long history of prices and of wages, " * 3
    assert len(workbook(Sources=f"Land|Since|Work\nPeru|1|{cited}", Data="Land|GDP\nPeru|7")) == 1


def test_stray_numbers_past_the_last_heading_are_left_out(workbook):
    facts = workbook(Deaths="Site|2025|2026\nHull|1|2|140\nYork|3|4\nBath|5|6")
    assert 140 not in [fact.value for fact in facts]
    assert [part.place for part in facts.tables[0].left_out] == ["column D"]


@pytest.mark.parametrize(
    ("above", "table", "count"),
    [
        ("", "|Page\nOur year|3\nRisks|9\nAccounts|21", 0),
        ("", "Part I\nItem 1.|Business|3\nItem 2.|Risks|9", 0),
        ("Contents", "Item 1.|Business|3\nItem 2.|Risks|9", 0),
        ("Contents", "|Due\nIn one year|3\nIn two years|9", 2),
        ("", "Page|Views\nHome|3\nShop|9", 2),
        ("", "Book|Price|Pages\nOne|8.50|120\nTwo|9.50|300", 4),
    ],
)
def test_a_table_of_contents_gives_no_facts(rows_of, above, table, count):
    assert len(document_facts(Document([Paragraph(above), Grid(rows_of(table))]), "")) == count


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Month|Quarter|Fees\nJan|Q1|5\nFeb|Q1|6", "Fees||Feb=6"),
        ("MonthYear|Fees\n2026-01-01|5\n2026-02-01|6", "Fees|2026-02|=6"),
        ("|Amount\n1220 Stock|5\n1400 Debtors|7\n2030 Loans|6", "Amount||2030 Loans=6"),
        (
            "|2025|2026|Change\nSales|8.0M|9.0M|12.5%\nGross margin|2.0M|3.0M|50.0%",
            "Gross margin|2026|change=50.0 %",
        ),
        (
            "Age|No|Yes\n1. 15-24|30|10\n|75.0|25.0\n2. 25-34|20|30\n|40.0|60.0\nAll|50|40\n|55.6|44.4",
            "Yes||2. 25-34=60.0",
        ),
        (
            "|Drug||Control|\nWeight (kg)|70.1|(8.2)|71.5|(7.9)\nHeight (cm)|170.2|(6.1)|169.0|(5.5)",
            "Weight||Drug,spread=8.2 kg",
        ),
        ("|Estimate|Std. Error\nAge|0.52|0.11\nSex|1.40|0.35", "Age||Estimate,SE=0.11"),
        ("Term|Odds_Ratio|CI_95_Lower|CI_95_Upper\nAge|1.5|1.1|2.2", "Odds Ratio||Age,lower=1.1"),
        ("|Variance|Std.Dev.\nSite|4.41|2.10\nWard|1.44|1.20", "Site||Variance=4.41"),
        ("||||Five year trend\n|2026|2025|2024|\nFees|5|4|3", "Fees|2026|=5"),
        ("||2025|2026\nSite|KPI\nHull|Visits|5|6\nYork|Visits|7|8", "Visits|2026|York=8"),
        (
            "|2025||||2026|||\n||Home|Away|||Home|Away\n|Games|Won|Won|Drawn|Games|Won|Won\nHull|9|4|3|2|8|5|1",
            "Hull|2026|Games=8",
        ),
        ("|Yes||No|\nFast|30||70|\nRating|1|2|3|4\nSafe|12|25|40|23", "3||Safe=40"),
        (
            "|2026\nAdults|\nCases|5\nTotal years|90\nRate|5.6\nChildren|\nCases|2\nTotal years|80\nRate|2.5",
            "Rate|2026|Children=2.5",
        ),
        ("|2026\nRent|5\nLoans|\nGrants|\nGifts|\nWages|7", "Wages|2026|=7"),
        (
            "||Drug|Control|p-value\nSex||||0.4\n|Male|6|7\n|Unknown|1|2\nStage||||0.9\n|Early|3|4",
            "Early||Stage,Drug=3",
        ),
    ],
)
def test_layouts_of_programs_and_of_people(read, table, expected):
    assert expected in read(table)


def test_a_slip_in_one_column_does_not_change_its_decimal_mark(read):
    rows = "".join(f"Site {name}|0.{at}5|{at}.250\n" for at, name in enumerate("ABCDEFGHIJKL", 1))
    assert "Size||Site A=1250" not in read(f"Site|Share|Size\n{rows}Site M|0.5|1.743.581")


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ("|Patients\nSurgery|40\nImplants (1990+)|12", "Patients||Implants (1990+)=12"),
        ("|2025|2026\nAssets|Old|New\nCash|5|6\n\nDebts|Old|New\nLoans|3|4", "New|2026|Loans=4"),
        ("First|Last|Score\nAnn|Lee|5\nBo|Kim|6\nCy|Day|7\n|Average|6", "Score||Average=6"),
    ],
)
def test_what_holds_on_down_a_sheet(read_sheet, rows, last):
    assert read_sheet(rows)[-1] == last


def test_a_percent_format_holds_for_its_own_cell_alone(read_sheet):
    rate = Cell("10%", Decimal("0.1"), "0%")
    amounts = [[name, Cell(str(size), Decimal(size))] for name, size in (("Plant", 400), ("Stock", 100))]
    assert read_sheet([["", "2026"], ["Tax", rate], *amounts])[-1] == "Stock|2026|=100"
