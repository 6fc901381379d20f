import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy.text.plain import Plain
from numguard_spacy.text.words import stem


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("**12**3 and _it_", "123 and it"),
        ("1\u200b2\u00ad3", "123"),
        ("１２％", "12%"),
        ("&#52;2 &amp; <b>7</b>", "42 & 7"),
        ("* 3*4 and snake_case", "* 3*4 and snake_case"),
        ("\\$5", "$5"),
    ],
)
def test_what_a_reader_sees(source, seen):
    assert Plain(source).text == seen


@given(st.lists(st.sampled_from(["a", "7", " ", "**", "\u200b", "`", "<i>", "\\$"])).map("".join))
def test_each_character_maps_back_to_itself(source):
    plain = Plain(source)
    for i, character in enumerate(plain.text):
        start, end = plain.to_source(i, i + 1)
        assert source[start:end] == character
        assert plain.from_source(start) == i


@pytest.mark.parametrize(
    "forms",
    ["enrolled enrolment enrollment", "delivery deliveries delivered", "death deaths died", "north northern"],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1
