import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numguard_spacy.document import Grid
from numguard_spacy.readers.fixed_width import parse

SALES = ["[]", "region|sales", "North|1204", "South|98"]
CASES = {
    "psql": (
        " region | sales\n--------+------\n North  |  1204\n South  |    98\n(2 rows)",
        [*SALES, "(2 rows)"],
    ),
    "box": (
        "┌────────┬───────┐\n│region  │ sales │\n├────────┼───────┤\n│North   │  1204 │\n│South   │    98 │",
        SALES,
    ),
    "tabs": ("region\tsales\nNorth\t1204\nSouth\t98", SALES),
    "headings to the left": ("region    sales\nNorth             1204\nSouth               98", SALES),
    "one space apart": (
        "         n mean  sd\nOld oak 12  160 110\nAsh      9  258 175",
        ["[]", "|n|mean|sd", "Old oak|12|160|110", "Ash|9|258|175"],
    ),
    "wrapped headings": (
        "The SALES Procedure\n\n"
        "                       Standard\n"
        "Term      Estimate        Error    Pr > |t|\n\n"
        "Price        -0.46         0.05      <.0001\n"
        "Size          1.30          .         .",
        [
            "The SALES Procedure",
            "[]",
            "Term|Estimate|Standard Error|Pr > |t",
            "Price|-0.46|0.05|<.0001",
            "Size|1.30|.|.",
        ],
    ),
    "flanked headings and a wrapped label": (
        "                            ----Low----    ---High----\n"
        "Event                        n     (%)      n     (%)\n"
        "------------------------------------------------------\n"
        "SKIN, HAIR AND NAIL         21  ( 24.4)    47  ( 56.0)\n"
        "DISORDERS\n"
        "  Rash                       1  (  1.2)     5  (  6.0)\n",
        [
            *["[]", "Event<2x1>|Low<1x2>||High<1x2>", "|n|(%)|n|(%)"],
            *["SKIN, HAIR AND NAIL DISORDERS|21|( 24.4)|47|( 56.0)", ">Rash|1|( 1.2)|5|( 6.0)"],
        ],
    ),
    "a statement": (
        "                        Three Months            Nine Months\n"
        "                       2026      2025         2026      2025\n"
        "                     -------   -------      -------   -------\n"
        "Revenue:\n"
        "  Tea ............   $ 1,204   $   (25)     $ 3,500   $ 3,100\n"
        "Income before tax and\n"
        "  interest .......       514        75          400       900\n",
        [
            *["[]", "|Three Months<1x2>||Nine Months<1x2>", "|2026|2025|2026|2025", "Revenue:"],
            *[">Tea|$ 1,204|$ (25)|$ 3,500|$ 3,100", "Income before tax and interest|514|75|400|900"],
        ],
    ),
    "an empty column": (
        "Site      Sales     Returns      Staff\nHull         12                      3\n"
        "York        140                     11",
        ["[]", "Site|Sales|Returns|Staff", "Hull|12||3", "York|140||11"],
    ),
    "two tables": (
        "region  sales\nNorth    1204\nSouth      98\n\nline  cost\nTea      5\nJam      6",
        [*SALES, "[]", "line|cost", "Tea|5", "Jam|6"],
    ),
    "pages": (
        "Sales      Page 1 of 2\n\nregion  sales\nNorth    1204\n\nNet of tax.\n"
        "\fSales      Page 2 of 2\n\nregion  sales\nSouth      98\n\nNet of tax.",
        ["Sales", *SALES, "Net of tax."],
    ),
    "prose": (
        "Sales rose.  They were 12 in all,  and\nfell in May.  The other 14 were late.\n\n"
        "1.  First 4\n2.  Then 5",
        [
            "Sales rose. They were 12 in all, and\nfell in May. The other 14 were late.",
            "1. First 4\n2. Then 5",
        ],
    ),
}


@pytest.mark.parametrize(("text", "lines"), CASES.values(), ids=CASES)
def test_tables(sketch, text, lines):
    assert sketch(parse(text)) == lines


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from([" ", "  ", "    ", "\n", "\n", "\t", "|", "---", "(", "Rash", "and", "7", "8.5"])
    )
)
def test_every_digit_is_kept_at_its_place(pieces):
    text = "".join(pieces)
    lines, found = text.split("\n"), 0
    for block in parse(text).blocks:
        parts = [cell for row in block.rows for cell in row if cell] if isinstance(block, Grid) else [block]
        for part in parts:
            found += sum(map(str.isdigit, part.text))
            assert all(lines[at.line - 1][at.column - 1] == part.text[at.offset] for at in part.places)
    assert found == sum(map(str.isdigit, text))
