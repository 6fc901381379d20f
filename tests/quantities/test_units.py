from decimal import Decimal

import pytest

from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.units import convert, fits
from numguard_spacy.quantities.writing import write, write_like

unit = Reader({"pallet": "48 cases"}).unit


@pytest.mark.parametrize(
    ("value", "source", "target", "expected"),
    [
        ("0.05", "g", "mg", "50"),
        ("150", "bps", "percentage points", "1.5"),
        ("1.2", "pp", "points", "1.2"),
        ("34", "cents", "USD per share", "0.34"),
        ("1200000", "$", "USD millions", "1.2"),
        ("5000", "GBP", "£000", "5"),
        ("5", "pounds", "GBP", "5"),
        ("212", "°F", "°C", "100"),
        ("0", "°C", "°F", "32"),
        ("25", "degrees", "°F", "25"),
        ("36", "km/h", "m/s", "10"),
        ("100", "mg/dL", "g/L", "1"),
        ("1", "square km", "hectares", "100"),
        ("50", "mg/day", "mg", "50"),
        ("14", "days", "working days", "14"),
        ("2", "pallets", "cases", "96"),
    ],
)
def test_converts(value, source, target, expected):
    assert fits(unit(source), unit(target))
    assert convert(Decimal(value), unit(source), unit(target)) == Decimal(expected)


@pytest.mark.parametrize(
    ("written", "stored"),
    [("%", "pp"), ("%", "participants"), ("€", "USD"), ("C$", "USD"), ("mg/kg", "mg"), ("mg/week", "mg/day")],
)
def test_does_not_fit(written, stored):
    assert not fits(unit(written), unit(stored))


@pytest.mark.parametrize("spelling", ["ratio", "x", "count", "n", "participants", "per 100,000", "points"])
def test_an_unknown_unit_is_a_count(spelling):
    assert unit(spelling)[:3] == (spelling, "count", 1)


@pytest.mark.parametrize(("text", "expected"), [("It fell 12%", "7%"), ("Change: +12%", "-7%")])
def test_a_verb_may_carry_the_sign(read, text, expected):
    (model,) = read(text).quantities
    assert write_like(Decimal(-7), unit("%"), model, text[model.start : model.end], unsigned=True) == expected


@pytest.mark.parametrize(
    ("value", "spelling", "expected"),
    [
        ("1234567", "USD", "$1,234,567"),
        ("-1.5", "EUR", "-€1.50"),
        ("1.2", "USD millions", "$1,200,000"),
        ("79.2", "%", "79.2%"),
        ("50", "mg", "50 mg"),
        ("33.33333333333333333", "%", "33.3333%"),
        ("24", "count", "24"),
    ],
)
def test_write(value, spelling, expected):
    assert write(Decimal(value), unit(spelling)) == expected


@pytest.mark.parametrize(
    ("text", "value", "spelling", "expected"),
    [
        ("79.3%", "60.169", "%", "60.2%"),
        ("79%", "0.42", "%", "0.4%"),
        ("$1.2B", "1234567", "USD", "$1.2M"),
        ("$4.87 million", "4870", "USD millions", "$4.87 billion"),
        ("$612K", "389167", "USD", "$389K"),
        ("€1,234,567", "1234567", "USD", "$1,234,567"),
        ("1.2%", "1.2", "pp", "1.2 percentage points"),
        ("$(120) million", "-95000000", "USD", "$(95) million"),
        ("It was positive $120 million", "-120000000", "USD", "negative $120 million"),
        ("−2.1 mmHg", "-8.4", "mmHg", "−8.4"),
        ("0.07 g", "50", "mg", "0.05"),
        ("Twenty-three", "19", "participants", "Nineteen"),
        ("Half of them", "25", "%", "25%"),
        ("950", "8412", "orders", "8,412"),
        ("$31.6B", "31600000", "USD", "$31.6M"),
        ("€720 million", "8612000000", "EUR", "€8.61 billion"),
        ("$644K", "1250000", "USD", "$1.25M"),
        ("$1.2M", "644000", "USD", "$644K"),
        ("$0.7M", "900000", "USD", "$0.9M"),
        ("$7,220 million", "12400000000", "USD", "$12,400 million"),
        ("$5M", "0", "USD", "$0"),
        ("more than 80%", "62.7", "%", "62%"),
        ("under $5M", "7210000", "USD", "$7.3M"),
        ("three stores", "7", "stores", "seven"),
        ("three stores", "45", "stores", "45"),
        ("five percent", "7", "%", "seven percent"),
        ("five per cent", "7.26", "%", "7.3 per cent"),
        ("two million users", "3240000", "users", "3.2 million"),
        ("two million dollars", "4000000000", "USD", "four billion dollars"),
        ("one in five", "33.3333", "%", "33%"),
        ("Sales doubled", "3", "x", "tripled"),
        ("Sales doubled", "1.4", "x", "increased 40%"),
        ("Sales doubled", "1.676", "x", "increased 68%"),
        ("twice as many", "3.46", "x", "3.5 times"),
        ("threefold", "4", "x", "fourfold"),
        ("three times as many", "2.5", "x", "2.5"),
        ("Complaints: none", "37", "complaints", "37"),
        ("No deaths", "2", "deaths", "Two"),
        ("triple-digit growth", "7", "%", "single-digit"),
        ("It took 4:35", "570", "seconds", "9:30"),
        ("R500m", "1200000000", "ZAR", "R1.2bn"),
    ],
)
def test_write_like(read, text, value, spelling, expected):
    (model,) = read(text).quantities
    assert write_like(Decimal(value), unit(spelling), model, text[model.start : model.end]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-09", "2026-09"),
        ("2011-12", "2011-12"),
        (" q3 2026", "2026-Q3"),
        ("2026Q3", "2026-Q3"),
        ("Sep 2026", "2026-09"),
        ("Sep-26", "2026-09"),
        ("2026 September", "2026-09"),
        ("09/2026", "2026-09"),
        ("9/2026", "2026-09"),
        ("2026/9", "2026-09"),
        ("FY2026", "2026"),
        ("30 September 2026", "2026-09-30"),
        ("30.09.2026", "2026-09-30"),
        ("03/04/2026", "None"),
        ("September", "None"),
        ("2026-13", "None"),
        ("sales in 2026", "None"),
        ("", "None"),
    ],
)
def test_parse_period(text, expected):
    assert str(parse_period(text)) == expected
