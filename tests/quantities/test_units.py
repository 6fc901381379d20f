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
