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
        ("Up 5%<!-- was 7% -->.", "Up 5%."),
        ("<!-- 7\n\n8 -->\nUp.", "\nUp."),
        ("<!-- never closed 7", "<!-- never closed 7"),
        ("`<!-- 7 -->`", "<!-- 7 -->"),
        ("79<sup>1</sup> m<sup>2</sup> of CO<sub>2</sub>, 5<sup>[3](#n)</sup>", "79[1] m² of CO2, 5[3]"),
        ('See<img src="q3.png" width="600">it', "See it"),
        ('<img width=600 alt="Up 4%">', "  Up 4%  "),
        ('![Up 4%](q/3.png "Of 7")', " Up 4% "),
        ('[Sales][a] rose.\n\n[a]: https://example.com/4 "Of 7"', "Sales rose.\n\n"),
        ("[Sales]: 45%", "[Sales]: 45%"),
        ("Sales [net](45%)", "Sales [net] (45%)"),
        ("Sold [45](/a) units [1](/b).", "Sold 45 units [1]."),
        ("<span>NPS</span><span>72</span>, 10</br>4", "NPS 72, 10  4"),
        ("> one\n> two", "> one\ntwo"),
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
