"""Accounting periods and weeks that go by their number."""

import pytest

from numguard_spacy import evaluate
from numguard_spacy.evidence import table_facts
from numguard_spacy.quantities.numbering import numbers_periods, numbers_weeks


@pytest.mark.parametrize(
    ("title", "table", "last"),
    [
        ("Trading, Period 4 2026", "|P3|P4\nFees|5|6", "Fees|2026-04|=6"),
        ("Trading, P4 FY26", "|P4 Actual|P3 Actual\nFees|5|6", "Fees|2026-03|=6"),
        ("Trading, Period 4 FY26", "Shop|Fees P4|Fees P3\nHull|5|6", "Fees|2026-03|Hull=6"),
        ("Trading, Period 4 FY26", "|Fees\nPeriod 3|5\nPeriod 4|6", "Fees|2026-04|=6"),
        ("Trading, October 2026 (period 7)", "|P7|P6\nFees|5|6", "Fees|2026-09|=6"),
        ("Trading, October 2026", "|P7|P6\nFees|5|6", "Fees||P6=6"),
        ("Trading, Week 9 FY26", "|Wk 9|Wk 8\nFees|5|6", "Fees|2026-W08|=6"),
        ("Trading, Week 9 FY26", "|This week|Last week\nFees|5|6", "Fees|2026-W08|=6"),
        ("Faults, June 2026", "Priority|Open\nP1|5\nP2|6", "Open|2026-06|P2=6"),
        ("Revenue, June 2026", "Product|Sales\nP6|5\nP7|6", "Sales|2026-06|P7=6"),
        ("Yield, FY26", "Site|P10|P50|P90\nHull|4|5|6", "P90|2026|Hull=6"),
        ("Tickets, FY26", "|Open\nP1|5\nP2|6", "Open|2026|P2=6"),
        ("Pain scores, 2026", "Arm|Period 1|Period 2\nActive|5|6", "Period 2|2026|Active=6"),
        ("Pain scores, 2026", "Arm|Week 4|Week 8\nActive|5|6", "Week 8|2026|Active=6"),
    ],
)
def test_numbered_headings(read, title, table, last):
    assert read(table, title)[-1] == last


def test_a_title_with_no_year_follows_the_others(workbook, shown):
    facts = workbook(A="Costs, Period 9 FY26\n|Actual|Plan\nRent|5|4", B="Shops, Period 8\nShop|Fees\nHull|7")
    assert shown(facts)[-1] == "Fees|2026-08|Hull=7"


@pytest.mark.parametrize(
    ("text", "periods", "weeks"),
    [
        ("Waste fell in P8.", True, False),
        ("Sales in P2 beat the budget.", True, False),
        ("Period 3 FY26, with a new priority", True, False),
        ("Sales suffered from two P1 incidents.", False, False),
        ("Revenue ranges from P10 to P90.", False, False),
        ("In Period 2, pain fell by week 12.", False, False),
        ("Week 31 was slower than Week 32 FY26.", False, True),
    ],
)
def test_which_texts_number_the_year(text, periods, weeks):
    assert (numbers_periods(text), numbers_weeks(text)) == (periods, weeks)


@pytest.mark.parametrize(
    ("title", "heads", "year_end", "earlier"),
    [
        ("Kitchens, Period 8 FY26", "P6|P7|P8", None, "P7"),
        ("Kitchens, Period 8 FY26", "P6|P7|P8", 3, "Period 7"),
        ("Kitchens", "P6|P7|P8", None, "P7"),
        ("Kitchens", "Period 6|Period 7|Period 8", 3, "P7"),
        ("Kitchens, Week 32 FY26", "Wk 30|Wk 31|Wk 32", None, "week 31"),
    ],
)
def test_an_earlier_period_does_not_pass_as_the_latest(rows_of, title, heads, year_end, earlier):
    rows = rows_of(f"|{heads}\nWaste (kg)|412|377|341\nSales|9120|9455|9830")
    facts = table_facts([{"title": title, "rows": rows}], year_end)
    assert evaluate(f"Sales were 9,830. Waste was 341 kg, down from 377 kg in {earlier}.", facts).passed
    assert not evaluate("Waste was 377 kg.", facts).passed
    assert not evaluate(f"Sales were 9,120 in {earlier}.", facts).passed
