import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numguard_spacy import InputError
from numguard_spacy.readers import delimited, sheets


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a,b\r\nx,1\r\n", ["a|b", "x|1"]),
        ("a\tb\rx\t1,204", ["a|b", "x|1,204"]),
        ("Sales, net\n\na;b\nx;1,5\ny;2,5\n", ["Sales, net", "", "a|b", "x|1,5", "y|2,5"]),
        ("sep=^\na^b,c\nx^1\n", ["", "a|b,c", "x|1"]),
        ('a, "b, c" \nx, 1\n', ["a|b, c", "x|1"]),
        ('# In tonnes, 5" bags, net\n#\na,b\nx,1\n', ['In tonnes, 5" bags, net', "", "a|b", "x|1"]),
        ("# of orders,day\n5,Monday\n", ["# of orders|day", "5|Monday"]),
        ('a,b\n="007",\'-5\n', ["a|b", "007|-5"]),
        ("```csv\na,b\nx,1\n```\n", ["", "a|b", "x|1"]),
        ("a,b,,\nAll,3,,\n   Tea,  1,,\n,,,\n", ["a|b", "All|3", ">Tea|1"]),
        ('a\tb\n"Best" tea\t1\ny\t2\n', ["a|b", "Best tea|1", "y|2"]),
    ],
)
def test_rows_have_the_numbers_that_a_spreadsheet_shows(sketch, text, rows):
    assert sketch(delimited.read(text.encode())) == ["[]", *rows]


@pytest.mark.parametrize(("text", "mark"), [("a,b\nx,1", "."), ("a;b\nx;1", None)])
def test_commas_between_cells_settle_the_decimal_mark(text, mark):
    assert delimited.read(text.encode()).blocks[0].decimal_mark == mark


@pytest.mark.parametrize("text", ['a,b\n"x,1\ny,2\n', 'a,b\n"x,1\n"y",2\n', 'a,b\n"x"y,z,1\n'])
def test_a_quotation_mark_that_could_move_a_value_is_refused(text):
    with pytest.raises(InputError, match="row 2: a quotation mark"):
        delimited.read(text.encode())


def test_a_quoted_note_may_quote_a_title():
    rows = delimited.read(b'a,b\nx,1\n"From "Oats", 1990"\n').blocks[0].rows
    assert rows[2] == ('From "Oats", 1990',)


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="row 1: there are over 16,384 columns"):
        delimited.read(b"a," * 20_000)
    monkeypatch.setattr(sheets, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="limit of 2 rows"):
        delimited.read(b"a,b\n" * 3)


@settings(derandomize=True, max_examples=60)
@given(
    st.lists(
        st.tuples(*[st.from_regex(r'[a-z1]([a-z1,;"\né]{0,4}[a-z1])?', fullmatch=True)] * 3), max_size=4
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_is_saved_is_read(rows, separator, encoding):
    rows = [("name", "unit", "value"), *rows]
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows(rows)
    assert delimited.read(stream.getvalue().encode(encoding)).blocks[0].rows == rows
