import pickle
from decimal import Decimal

import pytest

from numguard_spacy.errors import InputError
from numguard_spacy.quantities.reader import Reader

SIGNS_AND_UNITS = [
    ("-$5, $-5 and −€5", "-5 USD; -5 USD; -5 EUR"),
    ("from -5 to -3", "-5 [range] -3"),
    ("-0.3–-0.1", "-0.3 [dash] -0.1"),
    ("5%-7%", "5 % [dash] 7 %"),
    ("tested positive 3 times", "3"),
    ("$ 20,000 $ 37,305", "20000 USD; 37305 USD"),
    ("5 M, and 0.5 M saline", "5000000; 0.5"),
    ("5 → 7%", "5 % [range] 7 %"),
    ("5 million USD", "5000000 USD"),
    ("HK$12 million and C$5", "12000000 HKD; 5 CAD"),
    ("1 crore 20 lakh", "12000000"),
    ("5 million and 20 stores", "5000000; 20"),
    ("two dollars and fifty cents", "2.5 USD"),
    ("5 U.S. states", "5"),
    ("12 second-half goals", "12; in 2026-H2"),
    ("4-5 FT", "4 [dash] 5"),
    ("a dose of 50MG", "50 mg"),
    ("20 to 34 degrees Celsius", "20 °C [range] 34 °C"),
    ("120/80 mmHg", "120 mmHg [out of] 80 mmHg"),
    ("sales of $1.2\nmillion", "1200000 USD"),
    ("sales of $1.2\r\nmillion", "1200000 USD"),
    ("- Total 120\n- Days open: 5", "120; 5"),
    ("from 624 to 3.1%", "624 [range] 3.1 %"),
    ("Age was 54 and 60% were women.", "54; 60 %"),
    ("It will rise 5 to 7%.", "5 % [range] 7 %"),
    ("20% of 120", "20 %; 120"),
    ("2 points above 75%", "2; over 75 %"),
    ("> 5 stores", "5"),
    ("P = .04", "0.04 (p-value)"),
]
WORDS = [
    ("between one hundred and two hundred", "100 [range] 200"),
    ("two thousand and three thousand", "2000; 3000"),
    ("three million, two hundred & forty", "3000240"),
    ("three $750 grants", "3; 750 USD"),
    ("twenty five-year bonds", "20; 5 years"),
    ("the twenty-first store", "nothing"),
    ("three quarters of a million", "750000"),
    ("half an hour", "0.5 hours"),
    ("for three quarters", "3"),
    ("up by a fifth", "0.2 (fraction)"),
    ("Costs were cut in half.", "0.5 (multiple)"),
    ("Orders doubled as demand rose.", "2 (multiple)"),
    ("$5M a quarter", "5000000 USD"),
    ("We found that one patient left.", "1"),
    ("One of nine events resolved.", "1 [out of] 9"),
    ("seen in one (1.6%)", "1; 1.6 %"),
    ("The latest one is open.", "pronoun"),
    ("a one-time charge", "pronoun"),
    ("between the two groups", "pronoun"),
    ("one goal in five games", "1; 5"),
    ("three points", "3"),
    ("three key points", "count of parts"),
]
# What a pattern for non-claims must leave alone.
CLAIMS = [
    ("Table 12%", "12 %"),
    ("Velora-50 mg", "50 mg"),
    ("revenue-500", "500"),
    ("rose12%", "12 %"),
    ("Week 12 120 patients", "label; 120"),
    ("In Phase 2, 3 patients left.", "label; 3"),
    ("each week 12 stores opened", "12"),
    ("in the placebo group 19 had headache", "19"),
    ("Note 12 stores closed.", "12"),
    ("Visits 12", "12"),
    ("total = 4821 x=5", "4821; 5"),
    ("a 108MP sensor", "108"),
    ("In North America 5 closed.", "5"),
    ("New York 4, Los Angeles 3.", "4; 3"),
    ("Toy Story 4 made $5M on a Boeing 737-800.", "name; 5000000 USD; name"),
    ("Android 450, iOS 320", "450; 320"),
    ("They beat the Jazz 29-8.", "29 [dash] 8"),
    ("Revenue was [500].", "500"),
    ("median 5 [3-7]", "5; 3 [dash] 7"),
    ("North (1) and South (2) trailed.", "1; 2"),
    ("# 500 new customers", "500"),
    ("a 1:10 ratio", "1 [colon] 10"),
    ("24/7 (a fault)", "24 [out of] 7"),
    ("rose to 1950", "1950"),
    ("in 1 case and in 2000 patients", "1; 2000"),
    ("1900 to 2100 mg", "1900 mg [range] 2100 mg"),
    ("In September 12 stores opened.", "in 2026-09; 12"),
    ("In September, 2000 orders came.", "in 2026-09; 2000"),
    ("45/38/17", "45 [out of] 38 [out of] 17"),
    ("It was 1.234.567.", "misplaced separator"),
    ("9" * 101, "too many digits"),
]
TIMES = [
    ("2019, 2018 and 2017", "in 2019; in 2018; in 2017"),
    ("from 2001 to 2012", "in 2001; in 2012"),
    ("2018/2019", "in 2019"),
    ("FY2025-26", "in 2026"),
    ("December 31, 2019 and 2018", "date 2019-12-31; date 2018-12-31"),
    ("March 14–16, 2026", "date 2026-03-14; date 2026-03-16"),
    ("the 14th of March", "date 2026-03-14"),
    ("November to January 2026", "in 2025-11; in 2026-01"),
    ("the three and six months ended June 30, 2025", "in 2025-Q2; in 2025-H1"),
    ("52 weeks ended February 1, 2025", "in 2024-02-04 to 2025-02-01"),
    ("the first three quarters of 2025", "in 2025-01 to 2025-09"),
    ("the first and second quarters of 2025", "in 2025-Q1; in 2025-Q2"),
    ("2025 second quarter", "in 2025-Q2"),
    ("last year's third quarter", "in 2025-Q3"),
    ("the prior-year quarter", "in 2025-09"),
    ("a quarter earlier", "in 2026-Q2"),
    ("two years ago", "in 2024-09"),
    ("year to date", "in 2026-01 to 2026-09"),
    ("in 2019 dollars", "in 2019"),
    ("sales rose in may", "in 2026-05"),
    ("sales may rise, and we march on Monday", "nothing"),
]
TABLES = [
    ("| # | Stores |\n| 1 | 1 |\n| 7 | 2 |", "list number; 1; 7; 2"),
    ("| | 2026 ($m) | Change (%) |\n| Sales | 1,200 | (4.5) |", "in 2026; 1200000000 USD; -4.5 %"),
    ("| Event | n (%) |\n| Rash | 19 (79.2) |", "19; 79.2 %"),
    (
        "| £000 | Now |\n| Sales | 2019 |\n| Margin (%) | 21.4 |",
        "thousands in a heading; 2019000 GBP; 21.4 %",
    ),
    ("$ millions\n\n| | Now |\n| Cash | (120) |\n| EPS | 1.42 |", "-120000000 USD; 1.42 USD"),
    ("(in thousands)\n\n| | Now |\n| Cash | $120 |", "120000 USD"),
    ("Sales were $5 million:\n\n| | Now |\n| North | 12 |", "5000000 USD; 12"),
    ("| Dose (mg) | Events |\n| 50 | 3 |", "50 mg; 3"),
    ("| | HR (95% CI) |\n| Death | 0.72 |", "confidence level; 0.72"),
    ("| Region | USD m |\n| North | 6.1 |", "6100000 USD"),
    ("| Store | Year |\n| North | 2019 |", "in 2019"),
]


@pytest.mark.parametrize(("text", "expected"), SIGNS_AND_UNITS + WORDS + CLAIMS + TIMES + TABLES)
def test_reads(read_as, text, expected):
    assert read_as(text) == expected


@pytest.mark.parametrize(
    ("text", "span", "whole", "step", "noun"),
    [
        ("We had about 15,000 active customers.", "15,000", "about 15,000", "1", "customers"),
        ("It was nearly $1.2M in all.", "$1.2M", "nearly $1.2M", "100000", None),
        ("We saw two million users.", "two million", "two million", "1000000", "users"),
        ("Give 50 mg or more now.", "50", "50 mg or more", "1", None),
        ("It fell 12 percent.", "12 percent", "12 percent", "1", None),
        ("So p < 0.001 here.", "0.001", "p < 0.001", "0.001", None),
        ("All (N=24) came.", "24", "N=24", "1", None),
        ("He had a pair of steals.", "a pair", "a pair", "1", "steals"),
    ],
)
def test_place_precision_and_noun(read, text, span, whole, step, noun):
    (claim,) = read(text).quantities
    assert text[claim.start : claim.end] == span
    assert text[claim.start - claim.lead : claim.end + claim.tail] == whole
    assert (claim.step, claim.noun) == (Decimal(step), noun)


def test_own_units_and_non_claims_survive_pickling(read_as):
    reader = pickle.loads(pickle.dumps(Reader({"drum": "200 L"}, {"shelf": r"Shelf \d+"})))
    assert read_as("Shelf 12 holds 3 drums.", reader) == "shelf; 3 drum"


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"units": {"drum": "0 L"}}, "drum"),
        ({"units": {"5l": "5 L"}}, "5l"),
        ({"non_claims": {"lot": "("}}, "lot"),
    ],
)
def test_a_bad_setting_is_named(settings, named):
    with pytest.raises(InputError, match=named):
        Reader(**settings)


@pytest.mark.parametrize(
    "piece", ["1", "1,", "123 ", "one hundred and ", "million ", "1-", "1.", "(1) ", "1 dozen "]
)
def test_long_runs_are_read_to_their_end(read, piece):
    text = piece * (20_000 // len(piece)) + " and then 7%"
    assert read(text).quantities[-1].end == len(text)
