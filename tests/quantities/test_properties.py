import re
from decimal import Decimal
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.writing import write, write_like
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

READER = Reader()
SMALL = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
)
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
STYLES = [
    lambda digits: digits.replace(",", ""),
    lambda digits: digits,
    lambda digits: digits.replace(",", "\u202f"),
    lambda digits: digits.replace(",", "'"),
    lambda digits: re.sub(
        r"^\d+", lambda m: re.sub(r"\B(?=(\d\d)*\d{3}$)", ",", m[0]), digits.replace(",", "")
    ),
    lambda digits: digits.translate(FULL_WIDTH),
    lambda digits: "\u200b".join(digits),
]
SCALES = {
    "": 0,
    "K": 3,
    " thousand": 3,
    " lakh": 5,
    "M": 6,
    "MM": 6,
    " million": 6,
    "bn": 9,
    "e3": 3,
    " × 10⁻⁹": -9,
}
# Before the number, after it within the span, after the span, and the unit's name.
UNITS = [
    ("", "", "", None),
    ("$", "", "", "USD"),
    ("EUR ", "", "", "EUR"),
    ("", " euros", "", "EUR"),
    ("", " percent", "", "%"),
    ("", "", " kg", "kg"),
]
FRAMES = [("The total was ", "."), ("It came to about ", ", we think."), ("| a | b |\n| Total | ", " |")]
PIECES = st.sampled_from(
    [
        *"0 1 7 12 31 120 2019 2026 000 ½ ² ① ٣ . , - – / : ( ) [ ] $ % + ± ^ | # e x K m Q FY".split(),  # noqa: SIM905
        *"Table Week May march first quarter half year ended one hundred a and of to in per mg pm".split(),  # noqa: SIM905
        *["MAR", "R", "Day", "none", "noon", "YTD", "last", "weeks", "## "],
        *[" "] * 20,
        *["\n", "\n\n", "https://", "](", "İ", "minus ", " million", " about "],
    ]
)
TEXTS = st.lists(PIECES, max_size=14).map("".join) | st.text(max_size=30)
BEFORE = [
    "",
    " was",
    " about",
    " in",
    " at",
    " per",
    " day",
    " Group",
    " minus",
    ",",
    ":",
    " |",
    "\n|",
    " p",
    " last",
]
FIGURES = [
    "$5",
    "€1.2M",
    "£3 million",
    "95%",
    "-0.5%",
    "+$7",
    "4",
    "7.30",
    "0.05",
    "120",
    "2019",
    "1,204",
    "5K",
]
AFTER = [
    "",
    ".",
    ", ",
    " |",
    " and ",
    " to ",
    " of ",
    " or more ",
    " in all",
    " days ",
    " mg.",
    " orders ",
    " level ",
]


def spell(number):
    for size, word in [(10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if number >= size:
            rest = number % size
            joint = " and " if rest < 100 else " "
            return f"{spell(number // size)} {word}" + (joint + spell(rest) if rest else "")
    if number < 20:
        return SMALL[number]
    return TENS[number // 10 - 2] + (f"-{SMALL[number % 10]}" if number % 10 else "")


def only_claim(text):
    plain = Plain(text)
    (claim,) = READER.read(Layout(plain.text)).quantities
    return claim, plain.to_source(claim.start, claim.end)


@settings(max_examples=600)
@given(
    st.integers(1, 10**30),
    st.integers(0, 6),
    st.sampled_from(["", "-", "−", "–", "+", "minus "]),
    st.sampled_from(STYLES),
    st.sampled_from(list(SCALES)),
    st.sampled_from(UNITS),
    st.sampled_from(FRAMES),
)
def test_digits_are_read_back_exactly(whole, decimals, sign, style, scale, unit, frame):
    before, inside, outside, name = unit
    span = sign + before + style(f"{Decimal(f'{whole}e-{decimals}'):,f}") + scale + inside
    claim, offsets = only_claim(frame[0] + span + outside + frame[1])
    power = SCALES[scale] - decimals
    assert claim.value == Decimal(f"{'' if sign in '+' else '-'}{whole}e{power}")
    assert claim.step == Decimal(f"1e{power}")
    assert (claim.unit and claim.unit.name) == name
    assert offsets == (len(frame[0]), len(frame[0]) + len(span))


@settings(max_examples=300)
@given(st.integers(0, 10**12 - 1), st.sampled_from([str, str.upper, str.capitalize]))
def test_words_are_read_back_exactly(number, case):
    words = case(spell(number))
    claim, offsets = only_claim(f"We counted {words} visits.")
    assert (claim.value, offsets) == (number, (11, 11 + len(words)))


@settings(max_examples=1500)
@given(TEXTS)
def test_every_digit_is_in_exactly_one_place(text):
    text = Plain(text).text
    reading = READER.read(Layout(text))
    spans = [(claim.start, claim.end + claim.tail) for claim in reading.quantities]
    spans += [(found.start, found.end) for found in reading.times + reading.non_claims + reading.malformed]
    for at, character in enumerate(text):
        if character.isdigit():
            assert sum(start <= at < end for start, end in spans) == 1


@settings(max_examples=1000)
@given(TEXTS, st.sampled_from(BEFORE), st.sampled_from(FIGURES), st.sampled_from(AFTER), TEXTS)
def test_the_shortcut_changes_nothing(opening, before, figure, after, closing):
    layout = Layout(f"{opening}{before} {figure}{after}{closing}")
    with patch("numguard_spacy.quantities.reader.read_usual", return_value=None):
        expected = repr(READER.read(layout))
    assert repr(READER.read(layout)) == expected


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from(["USD", "EUR", "CHF", "%", "pp", "mg", "°C"]))
def test_what_is_written_is_read_back(value, spelling):
    claim, _ = only_claim(f"It was {write(value, READER.unit(spelling))}.")
    assert (claim.value, claim.unit.name) == (value, spelling)


@given(st.integers(1, 10**13), st.sampled_from(["$1.2M", "$4.87 billion", "$612K", "$1,200", "$5bn"]))
def test_a_value_in_a_drafts_style_is_a_close_rounding(value, written):
    model, _ = only_claim(written)
    claim, _ = only_claim(write_like(Decimal(value), model.unit, model, written))
    assert abs(claim.value - value) <= min(claim.step / 2, Decimal(value) / 10)
