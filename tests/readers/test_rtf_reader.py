import pytest

from numguard_spacy import InputError
from numguard_spacy.readers import rtf

FONTS = r"{\fonttbl{\f0 Times;}{\f1\fcharset2 Symbol;}{\f2\fcharset204 Arial;}{\f3\fmodern Courier;}}"
HEADINGS = ("Event", "Low", "High")


def read(body):
    return rtf.read(rf"{{\rtf1\ansi\ansicpg1252\deff0{FONTS}{body}}}".encode("latin-1"))


def row(*cells, edges=(2000, 3000, 4000), marks=("", "", "")):
    borders = "".join(rf"{mark}\clbrdrb\brdrs\cellx{edge}" for mark, edge in zip(marks, edges, strict=False))
    return rf"\trowd{borders}" + "".join(rf"\pard\intbl{{{cell}}}\cell" for cell in cells) + r"\row\pard "


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (r"Up {\b 5}\'80, caf\'e9\par Next", ["Up 5€, café", "Next"]),
        ("5\xc2\xb12 \xe2\x82\xac", ["5±2 €"]),
        (r"\u8805?5 and \uc2\u8722\'2d\'2d3 \uc0\u-10179\u-8704", ["≥5 and −3 😀"]),
        (r"50 {\f1 m}g \f1\'b1\f0  2 {\f2\'c4\'e0}", ["50 μg ± 2 Да"]),
        (r'5{\field{\*\fldinst SYMBOL 177 \\f "Symbol"}{\fldrslt\f1\'b1}}2', ["5±2"]),
        (r"5 million{\super 1} and 10{\up6 3}", ["5 million[1] and 10³"]),
        (r"1{\v 9}{\deleted 8}{\*\bkmkstart 7}{\info{\title 6}}0", ["10"]),
        (r"{\field{\*\fldinst REF a}{\fldrslt 12}} sites", ["12 sites"]),
        ("one\\\ntwo\\line 3\\~000 \\{x\\}", ["one", "two\n3\u00a0000 {x}"]),
        (
            r"Sales{\footnote Of 80.}{\shp{\*\shpinst{\sp 3}{\shptxt Up 4%}}}",
            ["Sales", "Page margins", "Of 80.", "Up 4%"],
        ),
        (r"{\footer Page {\field{\*\fldinst PAGE}{\fldrslt 1}} of 2\par}Text", ["Text"]),
        (
            r"Event\tab Low\par Rash\tab 3\par Back pain\tab 4\par",
            ["[]", "Event|Low", "Rash|3", "Back pain|4"],
        ),
        (r"\f3 Event  Low\par Rash     3\par Pain    14\par", ["[]", "Event|Low", "Rash|3", "Pain|14"]),
    ],
)
def test_text(sketch, body, lines):
    assert sketch(read(body)) == lines


def test_headings_items_and_places():
    blocks = read(r"{\stylesheet{\s2 heading 2;}}\s2 Sales\par\pard{\listtext 1.\tab}Up 5%\par").blocks
    assert [(block.kind, block.level, block.text, block.places[0].name) for block in blocks] == [
        ("heading", 2, "Sales", "paragraph 1"),
        ("item", 0, "Up 5%", "paragraph 2"),
    ]


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        (row("", "Dose", edges=(2000, 4000)) + row(*HEADINGS), ["|Dose<1x2>", "Event|Low|High"]),
        (
            row("", "Dose", "", marks=("", r"\clmgf", r"\clmrg")) + row(*HEADINGS),
            ["|Dose<1x2>", "Event|Low|High"],
        ),
        (
            row("Skin", "Rash", "3", marks=(r"\clvmgf", "", ""))
            + row("", "Itch", "4", marks=(r"\clvmrg", "", "")),
            ["Skin<2x1>|Rash|3", "|Itch|4"],
        ),
        (
            row("Skin", "3", "4", marks=("", r"\clvmgf", r"\clvmgf"))
            + row("Rash", "", "", marks=("", r"\clvmrg", r"\clvmrg")),
            ["Skin", "Rash|3|4"],
        ),
        (row(r"\li200 Rash", "1", "2") + row(r"\tab Itch", "3", "4"), [">Rash|1|2", ">Itch|3|4"]),
        (
            row("Event", "", "Low", edges=(2000, 2050, 4000)) + row("Rash", "3", edges=(2070, 4000)),
            ["Event|Low", "Rash|3"],
        ),
        (
            row(*HEADINGS, edges=(900, 1900, 4000)) + row("Rash", "3", "4") * 2,
            ["Event|Low|High", *["Rash|3|4"] * 2],
        ),
        (r"\intbl Rash\par itch\cell 3\cell\trowd\cellx900\cellx1800\row", ["Rash itch|3"]),
    ],
)
def test_cells(sketch, body, rows):
    assert sketch(read(body)) == ["[]", *rows]


def test_a_table_within_a_cell_is_a_table(sketch):
    def nested(name, value):
        return rf"{name}\nestcell {value}\nestcell{{\*\nesttableprops\trowd\cellx500\cellx900\nestrow}}"

    body = row(nested("Event", "Low") + nested("Rash", "3"), "See note", edges=(2000, 4000))
    assert sketch(read(body)) == ["[]", "Event|Low", "Rash|3", "[]", "See note"]


def test_the_page_header_holds_the_title_and_the_headings(sketch):
    title = row("Study 7", r"Page {\field{\*\fldinst PAGE}} of 3", edges=(2000, 4000))
    header = rf"{{\header {title} Table 2\line Events\par {row(*HEADINGS)}}}{{\footer Counted once.\par}}"
    document = read(header + row("Rash", "3", "4") + r"\sect" + row("Pain", "5", "6"))
    assert sketch(document) == [
        "[Study 7\nTable 2\nEvents]",
        "Event|Low|High",
        "Rash|3|4",
        "Pain|5|6",
        "Counted once.",
    ]
    assert document.blocks[0].rows[2][1].places[0].name == "table 1, row 3"


def test_a_table_over_pages_is_one_unless_its_title_changes(sketch):
    def page(title, *cells):
        return (
            rf"{title}\par" + row(*HEADINGS) + row(*cells) + row("Counted once.", edges=(4000,)) + r"\page "
        )

    pages = page("Week 1", "Rash", "3", "4") + page("Week 1 (continued)", "Pain", "5", "6")
    assert sketch(read(pages + page("Week 2", "Rash", "7", "8"))) == [
        *["Week 1", "[]", "Event|Low|High", "Rash|3|4", "Pain|5|6", "Counted once.<1x3>"],
        *["Week 2", "[]", "Event|Low|High", "Rash|7|8", "Counted once.<1x3>"],
    ]


def test_new_headings_over_other_columns_start_a_table(sketch):
    second = row("Test", "p", edges=(3000, 4000)) + row("Low - High", "0.13", edges=(3000, 4000))
    assert sketch(read(r"Pain\par" + row(*HEADINGS) + row("Mean", "3.1", "4.2") + second))[4:] == [
        "[Pain]",
        "Test|p",
        "Low - High|0.13",
    ]


def test_what_cannot_be_read_is_named():
    skipped = read(r"{\*\shppict{\pict\bin2 }}}}{\nonshppict{\pict 00}}{\object{\*\objdata 00}}").skipped
    assert [(part.reason, part.may_hold_figures) for part in skipped] == [
        ("a picture", False),
        ("an embedded file", True),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Sales rose.", "not a readable RTF"),
        (rb"{\rtf1 Sales rose to 1", "cut short"),
        (rb"{\rtf1" + b"{" * 2000, "nested over 1,000"),
        (rb"{\rtf1\ansicpg7 \'e9}", "code page 7"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        rtf.read(data)
