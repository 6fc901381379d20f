from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy.quantities.dates import parse_period, parse_periods, parse_when
from numguard_spacy.quantities.period import Period, parse_canonical

HEADINGS = [
    ("Three Months Ended June 30, 2025", "2025-Q2"),
    ("For the nine months ended September 30, 2025", "2025-01 to 2025-09"),
    ("3 Months Ended Mar. 29, 2025", "2024-12-29 to 2025-03-29"),
    ("Thirteen Weeks Ended November 2, 2024", "2024-08-04 to 2024-11-02"),
    ("Thirty-Nine Weeks Ended Nov. 02, 2024", "2024-02-04 to 2024-11-02"),
    ("Fiscal year ended 30 June 2025", "2024-07 to 2025-06"),
    ("Year to 31 March 2021", "2020-04 to 2021-03"),
    ("12 Months Ended Dec. 31, 2024", "2024"),
    ("As at 31 March 2021", "2021-03-31"),
    ("2016/17", "2017"),
    ("2016–17", "2017"),
    ("2012-13", "2013"),
    ("201617", "2017"),
    ("2007-2013", "2007 to 2013"),
    ("F19", "2019"),
    ("Nov-26", "2026-11"),
    ("2015 MAY", "2015-05"),
    ("2015M05", "2015-05"),
    ("5/2015", "2015-05"),
    ("2015 Q2", "2015-Q2"),
    ("Q2-15", "2015-Q2"),
    ("2026-11-23T14:05:00Z", "2026-11-23"),
    ("2026-11-23 14:05:00", "2026-11-23"),
    ("week of 23 Nov 2026", "2026-W48"),
    ("w/e 28 Nov 2026", "2026-11-22 to 2026-11-28"),
    ("Jan-Mar 2026", "2026-Q1"),
    ("1 April 2025 to 31 March 2026", "2025-04 to 2026-03"),
    ("Q1-Q3 2026", "2026-01 to 2026-09"),
    ("Monday, 23 November 2026", "2026-11-23"),
    ("March 2026 to January 2026", "None"),
    ("201699", "None"),
    ("Revenue 2026", "None"),
    ("P5", "None"),
]
FISCAL_HEADINGS = [
    ("FY27", "2026-07 to 2027-06"),
    ("2026/27", "2026-07 to 2027-06"),
    ("Q1 FY27", "2026-Q3"),
    ("FY27 H2", "2027-H1"),
    ("P5 FY27", "2026-11"),
    ("Nov FY27", "2026-11"),
    ("YTD Nov-26", "2026-07 to 2026-11"),
    ("2026", "2026"),
    ("2026-Q1", "2026-Q1"),
    ("Q1 CY26", "2026-Q1"),
    ("Three months ended March 31, 2026", "2026-Q1"),
]
# In a report of November 2026, with a year that ends in June.
FISCAL_PROSE = [
    ("in fiscal 2026", "2025-07 to 2026-06"),
    ("the third quarter of fiscal 2024", "2024-Q1"),
    ("this fiscal year", "2026-07 to 2027-06"),
    ("the 2026 fiscal year", "2025-07 to 2026-06"),
    ("over the last two fiscal years", "2025-07 to 2027-06"),
    ("this calendar year", "2026"),
    ("Q1 and the first quarter", "2026-Q3; 2026-Q3"),
    ("for the full year", "2026-07 to 2027-06"),
    (
        "YTD, or year to date, or so far this year",
        "2026-07 to 2026-11; 2026-07 to 2026-11; 2026-07 to 2026-11",
    ),
    ("QTD and MTD", "2026-10 to 2026-11; 2026-11"),
    ("prior year to date", "2025-07 to 2025-11"),
    ("October YTD", "2026-07 to 2026-10"),
    ("in the first five months", "2026-07 to 2026-11"),
    ("in the first six months of treatment", ""),
    ("last November and next March", "2025-11; 2027-03"),
    ("the same period in fiscal 2025", "2024-11"),
    ("the week of November 23", "2026-W48"),
    ("the best month in twelve months", "2025-12 to 2026-11"),
    ("It pays back in twelve months.", ""),
]
# In a report of the second quarter of 2025.
PROSE = [
    ("the 13-week fiscal quarter ended November 2, 2024", "2024-08-04 to 2024-11-02"),
    ("the 39-week period ended November 2, 2024", "2024-02-04 to 2024-11-02"),
    (
        "the 13-week and 39-week periods ended November 2, 2024",
        "2024-08-04 to 2024-11-02; 2024-02-04 to 2024-11-02",
    ),
    ("the half year to March 29, 2025", "2024-09-29 to 2025-03-29"),
    ("in the year to 31 March 2021", "2020-04 to 2021-03"),
    ("the third quarter ended June 30, 2025", "2025-Q2"),
    ("the three and six months ended June 30, 2025", "2025-Q2; 2025-H1"),
    ("the second quarter and six month periods of 2024", "2024-Q2; 2024-H1"),
    ("the third quarter and first nine months of 2023", "2023-Q3; 2023-01 to 2023-09"),
    ("the second quarter and year-to-date period of 2024", "2024-Q2; 2024-H1"),
    ("the second quarter of 2025 and 2024", "2025-Q2; 2024-Q2"),
    ("as of December 31, 2023 and 2024", "2023-12-31; 2024-12-31"),
    ("the same period in 2024", "2024-Q2"),
    ("in 2016/17 and in 2007-2013", "2017; 2007 to 2013"),
]


@pytest.mark.parametrize(("text", "expected"), HEADINGS)
def test_heading(text, expected):
    assert str(parse_period(text)) == expected


@pytest.mark.parametrize(("text", "expected"), FISCAL_HEADINGS)
def test_heading_in_a_year_that_ends_in_june(text, expected):
    assert str(parse_period(text, 6)) == expected


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["2011-12", "2012-13"], ["2012", "2013"]),
        (["2011-11", "2011-12"], ["2011-11", "2011-12"]),
        (["201112", "201201", "Total"], ["2011-12", "2012-01", "None"]),
    ],
)
def test_headings_settle_one_another(texts, expected):
    assert [str(period) for period in parse_periods(texts)] == expected


def test_a_heading_with_no_year_takes_one_from_an_anchor():
    assert str(parse_when("Six Months Ended June 30,").resolve(parse_period("2024"))) == "2024-H1"


@pytest.mark.parametrize(
    ("text", "expected", "anchor", "year_end"),
    [(*case, "2026-11", 6) for case in FISCAL_PROSE] + [(*case, "2025-Q2", None) for case in PROSE],
)
def test_prose(read, text, expected, anchor, year_end):
    periods = [when.resolve(parse_canonical(anchor), year_end) for when in read(text).times]
    assert "; ".join(map(str, periods)) == expected


@pytest.mark.parametrize(
    ("span", "nominal"),
    [
        ("2025-01 to 2025-06", "2025-H1"),
        ("2024-12-29 to 2025-03-29", "2025-Q1"),
        ("2024-08-04 to 2024-11-02", "2024-08 to 2024-10"),
        ("2023-01-29 to 2024-02-03", "2023-02 to 2024-01"),
        ("2026-11-22 to 2026-11-28", "2026-W48"),
        ("2026-11-02 to 2026-11-04", "2026-11-02 to 2026-11-04"),
    ],
)
def test_nominal_period(span, nominal):
    assert parse_canonical(span).nominal == parse_canonical(nominal)


@given(
    st.sampled_from(["year", "half", "quarter", "month", "week", "day"]),
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    st.integers(0, 40),
)
def test_any_span_is_read_back(grain, day, more):
    first = Period.on(day).within(grain)
    span = first._replace(last=first.shift(more).last)
    assert parse_canonical(str(span)) == span
    assert span.previous().last == span.first - 1
