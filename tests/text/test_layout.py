import pytest

from numguard_spacy.text.layout import Layout


def parts(text):
    return [(sentence.kind, text[sentence.start : sentence.end]) for sentence in Layout(text).sentences]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rose. It fell!", ["It rose.", "It fell!"]),
        ("It was approx. 5 kg vs. 4 kg. See Fig. 2.", ["It was approx. 5 kg vs. 4 kg.", "See Fig. 2."]),
        ("It took 232 ms. Search was slow.", ["It took 232 ms.", "Search was slow."]),
        (
            "U.S. Steel rose. So did Acme Inc. The rest fell.",
            ["U.S. Steel rose.", "So did Acme Inc.", "The rest fell."],
        ),
        (
            "A line that is wrapped by hand in the\nMiddle stays whole.",
            ["A line that is wrapped by hand in the\nMiddle stays whole."],
        ),
        ("Revenue: 5\nOrders: 7", ["Revenue: 5", "Orders: 7"]),
        ("One.\r\n\r\nTwo.", ["One.", "Two."]),
    ],
)
def test_sentences(text, expected):
    assert [sentence for _, sentence in parts(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# Title\nText.\n- One\n2. Two",
            [("heading", "Title"), ("prose", "Text."), ("item", "One"), ("item", "Two")],
        ),
        ("Title\n=====\nText.", [("heading", "Title"), ("prose", "Text.")]),
        ("Results\n\nText.", [("heading", "Results"), ("prose", "Text.")]),
        ("a | b\n-|-\n1 | 2", [("cell", "a"), ("cell", "b"), ("cell", "1"), ("cell", "2")]),
        ("a\tb\n1\t2", [("cell", "a"), ("cell", "b"), ("cell", "1"), ("cell", "2")]),
    ],
)
def test_blocks(text, expected):
    assert parts(text) == expected


def test_a_sentence_knows_what_it_stands_under():
    text = "# Top\n\n## Part\n\nBy shop:\n\n- Mill\n  - Bread\n\n## Next\n\nDone."
    parents = {
        text[s.start : s.end]: s.parent and text[s.parent.start : s.parent.end]
        for s in Layout(text).sentences
    }
    assert parents == {
        "Top": None, "Part": "Top", "By shop:": "Part", "Mill": "By shop:", "Bread": "Mill",
        "Next": "Top", "Done.": "Next"
    }  # fmt: skip
