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
