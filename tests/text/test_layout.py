import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain


def seen(layout, sentence):
    return layout.text[sentence.start : sentence.end]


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
        (
            "Adj. EBITDA and op. margin rose, misc. costs fell.",
            ["Adj. EBITDA and op. margin rose, misc. costs fell."],
        ),
        (
            "It grew in the U.S. and by 5% abroad. It held.",
            ["It grew in the U.S. and by 5% abroad.", "It held."],
        ),
        ("it rose. it fell.", ["it rose.", "it fell."]),
        ("It held. p95 latency fell. eBay rose.", ["It held.", "p95 latency fell.", "eBay rose."]),
        ("Revenue: 5\nOrders: 7", ["Revenue: 5", "Orders: 7"]),
        ("    An indented line,\nand the next.", ["An indented line,\nand the next."]),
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
        ("Text.\n---\n", [("prose", "Text.")]),
        ("• One\n• Two", [("item", "One"), ("item", "Two")]),
        (">5% left.", [("prose", ">5% left.")]),
        ("Those aged\n> 65 left.", [("prose", "Those aged\n> 65 left.")]),
        ("45.", [("prose", "45.")]),
        ("é – 𝒳.\r\n\r\n# Two #\r\n", [("prose", "é – 𝒳."), ("heading", "Two")]),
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


def test_a_paragraph_within_an_item_stands_under_it():
    layout = Layout(Plain("1. **North**\n\n   Revenue rose.\n2. South\n  - Hull"))
    assert [(seen(layout, s), s.parent and seen(layout, s.parent)) for s in layout.sentences] == [
        ("North", None), ("Revenue rose.", "North"), ("South", None), ("Hull", "South")
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "row", "column"),
    [
        ("| Shop | May |\n|---|---|\n| Mill | 77 |", ["Mill"], ["May"]),
        ("> | Shop | May |\n> |---|---|\n> | Mill | 77 |", ["Mill"], ["May"]),
        ("- Sales\n\n  | Shop | May |\n  |---|---|\n  | Mill | 77 |", ["Mill"], ["May"]),
        ("```markdown\n| Shop | May |\n|---|---|\n| Mill | 77 |\n```", ["Mill"], ["May"]),
        ("\tMay\tJune\nMill\t5\t77", ["Mill"], ["June"]),
        ("| Dose | 10 | 20 |\n|---|---|---|\n| Rash | 5 | 77 |", ["Rash"], ["20"]),
        ("| | May |\n|-|-|\n| Bread | |\n| Mill | 5 |\n| Cake | |\n| Mill | 77 |", ["Cake", "Mill"], ["May"]),
        (
            "| | May |\n|-|-|\n| North | 90 |\n| &nbsp;&nbsp;Hull | 77 |\n| South | 5 |",
            ["North", "Hull"],
            ["May"],
        ),
        ("| | May |\n|-:|-|\n| North | 90 |\n|  Hull | 77 |\n| South | 5 |", ["Hull"], ["May"]),
        (
            "<table>\n<tr><th rowspan=2>Event<th colspan=2>Low dose\n\n<tr><th>Mild<th>Severe\n\n"
            "    <tr><td>Rash</td><td>5</td><td><b>77</b></td></tr>\n</table>",
            ["Rash"],
            ["Low dose", "Severe"],
        ),
    ],
)
def test_a_cell_knows_its_headings(text, row, column):
    layout = Layout(Plain(text))
    cell = layout.sentence_at(layout.text.index("77"))
    assert seen(layout, cell) == "77"
    assert [[seen(layout, each) for each in path] for path in cell.table.headings(cell)] == [row, column]


MARKUP = [
    *(
        "\n",
        "\n\n",
        "\r\n",
        "\t",
        " ",
        "    ",
        "> ",
        "- ",
        "1. ",
        "# ",
        "|",
        "---",
        "```",
        "**",
        "é",
        "x",
        ".",
    ),
    *("<table>", "</table>", "<tr>", "<td>", "<p>", "</p>", "<br>", "[", "]", "&amp;", "\\", "<b>"),
]


@given(st.lists(st.sampled_from(MARKUP) | st.none(), max_size=30))
def test_every_figure_is_in_a_sentence(pieces):
    source = "".join(piece or f" {5000 + index} " for index, piece in enumerate(pieces))
    layout = Layout(Plain(source))
    assert re.findall(r"5\d{3}", layout.text) == re.findall(r"5\d{3}", source)
    offsets = [offset for sentence in layout.sentences for offset in (sentence.start, sentence.end)]
    assert offsets == sorted(offsets)
    if "```" not in source:  # the word after a fence names a language
        for figure in re.finditer(r"5\d{3}", layout.text):
            assert figure[0] in seen(layout, layout.sentence_at(figure.start()))


@pytest.mark.parametrize("joint", [", ", "; ", " and ", ",", ""])
def test_an_endless_sentence_is_cut_and_nothing_is_lost(joint):
    text = joint.join(f"rent{number}" for number in range(900)) + "."
    pieces = [text[each.start : each.end] for each in Layout(text).sentences]
    assert len(pieces) > 3
    assert max(map(len, pieces)) <= 1500
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
    assert joint not in (", ", "; ") or all(piece.endswith(joint[0]) for piece in pieces[:-1])


def test_inline_code_opens_a_sentence():
    layout = Layout(Plain("It holds 9 GB. `orders` is next."))
    assert [layout.text[each.start : each.end] for each in layout.sentences] == [
        "It holds 9 GB.",
        "orders is next.",
    ]
