import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from numguard_spacy import InputError
from numguard_spacy.readers import pdf
from numguard_spacy.readers.drafts import draft_of

pytest.importorskip("pypdfium2")
canvas = pytest.importorskip("reportlab.pdfgen.canvas")
platypus = pytest.importorskip("reportlab.platypus")
styles = pytest.importorskip("reportlab.lib.styles").getSampleStyleSheet()

FILL = "The sites reported on time and the figures were checked against the"
GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")


def drawn(*pages, **options):
    """A PDF whose pages are lists of (x, y, text), or of functions that draw."""
    sheet = canvas.Canvas(stream := io.BytesIO(), **options)
    for page in pages:
        for part in page:
            part(sheet) if callable(part) else sheet.drawString(*part)
        sheet.showPage()
    sheet.save()
    return stream.getvalue()


def typeset(*story):
    platypus.SimpleDocTemplate(stream := io.BytesIO()).build(list(story))
    return pdf.read(stream.getvalue())


def paragraph(text, style="BodyText", **options):
    return platypus.Paragraph(text, styles[style], **options)


def picture(width, height, colour="grey"):
    from PIL import Image

    return lambda sheet: sheet.drawInlineImage(Image.new("RGB", (4, 4), colour), 20, 20, width, height)


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("5 mil-", "lion items.", "5 million items."),
        ("twenty-", "four items.", "twenty-four items."),
        ("well-", "known list.", "well-known list."),
        ("10-", "15 items.", "10-15 items."),
        ("total of", "215. That is all.", "total of 215. That is all."),
        ("top 5", "600 times.", "top 5  600 times."),
    ],
)
def test_wrapped_lines(sketch, above, below, joined):
    assert sketch(pdf.read(drawn([(72, 700, f"{FILL} {above}"), (72, 686, below)]))) == [f"{FILL} {joined}"]


def test_a_sentence_runs_on_past_page_numbers_and_running_headers(sketch):
    header = (72, 800, "Sales at 12 sites")
    first = [header, (72, 110, FILL), (290, 40, "Page 1 of 2")]
    document = pdf.read(drawn(first, [header, (72, 740, "ledger, with 79% right."), (290, 40, "2")]))
    assert sketch(document) == [f"{FILL} ledger, with 79% right.", "Page margins", "Sales at 12 sites"]
    draft = draft_of(document)
    assert [draft.place_at(draft.text.index(text)).name for text in ("sites", "79%")] == ["page 1", "page 2"]


def test_a_figure_at_the_foot_is_no_page_number(sketch):
    assert sketch(pdf.read(drawn([(72, 700, "Text."), (290, 40, "45")]))) == ["Text.", "45"]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_is_read_upright(sketch, angle):
    def turn(sheet):
        sheet.translate(*{90: (595, 0), 180: (595, 842), 270: (0, 842)}[angle])
        sheet.rotate(angle)
        sheet.setPageRotation(0)

    page = [turn, (72, 400, "Site"), (200, 400, "Sales"), (72, 386, "Hull"), (200, 386, "12"), (290, 30, "1")]
    assert sketch(pdf.read(drawn(page))) == ["[]", "Site|Sales", "Hull|12"]


def test_a_typeset_report(sketch):
    document = typeset(
        paragraph("Results", "Title"),
        paragraph(
            "Sales were $5 million<super>1</super> at 79<super>2</super> sites, or 10<super>3</super>."
        ),
        paragraph("Up 5%.", "Bullet", bulletText="•"),
        paragraph("Up 6%.", "Bullet", bulletText="•"),
        platypus.Table(
            [["", "Low", "High"], ["Rash", "19 (79.2%)", "5"], ["Pain", "", "600"]], colWidths=100
        ),
        paragraph("That is all."),
        paragraph("<br/><font size=8>2 Of 80 sites.</font>"),
    )
    assert sketch(document) == [
        *["Results", "Sales were $5 million[1] at 79[2] sites, or 10³.", "Up 5%.", "Up 6%."],
        *["[]", "|Low|High", "Rash|19 (79.2%)|5", "Pain||600", "That is all.", "Of 80 sites."],
    ]
    assert [block.kind for block in document.blocks[:3]] == ["heading", "prose", "item"]


def test_a_mark_that_is_drawn_last_joins_its_text(sketch):
    page = [
        (72, 700, "Sales were 12"),
        (72, 600, "Text."),
        lambda sheet: sheet.setFontSize(7),
        (148, 704, "1"),
    ]
    assert sketch(pdf.read(drawn(page))) == ["Sales were 12[1]", "Text."]


def test_a_short_bold_line_over_prose_is_a_heading():
    blocks = typeset(
        paragraph("<b>North</b><br/>Sales rose in all shops."), paragraph("<b>Up 5%.</b>")
    ).blocks
    assert [(block.kind, block.text) for block in blocks] == [
        ("heading", "North"),
        ("prose", "Sales rose in all shops."),
        ("prose", "Up 5%."),
    ]


def test_columns_of_prose_are_no_table(sketch):
    def column(x, name):
        return [(x, 700 - 14 * line, f"the {name} side ran on for {line} more") for line in range(8)]

    left, right = sketch(pdf.read(drawn([*column(72, "left"), *column(300, "right")])))
    assert left.count("left") == right.count("right") == 8


@pytest.mark.parametrize("is_drawn_by_columns", [False, True])
def test_a_heading_spans_its_columns(sketch, is_drawn_by_columns):
    rows = [["Event", "Low", "", "High", ""], ["", "n", "%", "n", "%"], ["Rash......", "3", "10", "6", "20"]]
    cells = [(72 + 80 * x, 700 - 16 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)]
    assert sketch(pdf.read(drawn(sorted(cells) if is_drawn_by_columns else cells)))[1:] == [
        "Event<2x1>|Low<1x2>||High<1x2>",
        "|n|%|n|%",
        "Rash|3|10|6|20",
    ]


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("rules", [[], [GRID]])
def test_wrapped_cells_and_section_rows_stay_in_their_table(sketch, alignment, rules):
    rows = [["Event", "Low\ndose"], ["Skin", ""], ["  Rash", "3"], ["Pain in\nthe arm", "4"], ["Cough", "5"]]
    table = platypus.Table(rows, colWidths=100, style=[("VALIGN", (0, 0), (-1, -1), alignment), *rules])
    assert sketch(typeset(table))[1:] == ["Event|Low dose", "Skin", ">Rash|3", "Pain in the arm|4", "Cough|5"]


def test_a_statement_with_signs_apart_and_rules_in_pieces(sketch):
    def rules(sheet):
        sheet.lines([(x, 696, x + 74, 696) for x in (200, 280)])

    page = [(230, 700, "Nine Months Ended"), rules, (240, 684, "2026"), (320, 684, "2025")]
    page += [
        (72, 668, "Income"),
        (200, 668, "$"),
        (240, 668, "1,204"),
        (276, 668, "$"),
        (322, 668, "(980"),
        (351, 668, ")"),
    ]
    page += [(72, 654, "Costs:"), (82, 640, "Rent"), (256, 640, "40"), (332, 640, "38")]
    assert sketch(pdf.read(drawn(page)))[1:] == [
        *["|Nine Months Ended<1x2>", "|2026|2025", "Income|$ 1,204|$ (980)", "Costs:", ">Rent|40|38"]
    ]


def test_running_text_beside_a_table_is_no_column(sketch):
    prose = [(300, 700 - 14 * line, "and so the text ran on for a while") for line in range(6)]
    table = [(72, 700, "Site"), (200, 700, "Sales"), (72, 686, "Hull"), (200, 686, "12")]
    assert sketch(pdf.read(drawn([*prose, *table])))[:3] == ["[]", "Site|Sales", "Hull|12"]


def test_rules_show_merged_cells(sketch):
    rows = [["Area", "Site", "Sales", "", ""], ["", "", "Tea", "Jam", "Oil"]]
    rows += [
        ["North", "Hull", 1, 2, 3],
        ["", "York", 4, 5, 6],
        ["", "Leeds", 7, 8, 9],
        ["South", "Bath", 1, 1, 1],
    ]
    spans = [((2, 0), (4, 0)), ((0, 0), (0, 1)), ((1, 0), (1, 1)), ((0, 2), (0, 4))]
    style = [GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE"), *(("SPAN", *span) for span in spans)]
    assert sketch(typeset(platypus.Table(rows, colWidths=60, style=style)))[1:5] == [
        "Area<2x1>|Site<2x1>|Sales<1x3>",
        "||Tea|Jam|Oil",
        "North<3x1>|Hull|1|2|3",
        "|York|4|5|6",
    ]


@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_over_pages_is_one(sketch, repeated):
    rows = [["Site", "Sales"], *([f"Shop {number}", f"{number}.5"] for number in range(90))]
    document = typeset(platypus.Table(rows, colWidths=100, repeatRows=repeated))
    assert sketch(document) == ["[]", *("|".join(row) for row in rows)]
    assert document.blocks[0].rows[-1][1].places[0].name == "page 3"


def test_a_table_of_contents_holds_no_figures(sketch):
    contents = [(72, 700, "Sales........"), (400, 700, "2"), (72, 686, "Costs........"), (400, 686, "3")]
    assert sketch(pdf.read(drawn(contents, [(72, 700, "Sales")], [(72, 700, "Costs")]))) == ["Sales", "Costs"]


def test_fields_and_typed_notes_are_read(sketch):
    def annotate(sheet):
        sheet.acroForm.textfield(value="Up 6%", x=72, y=700)
        sheet.freeTextAnnotation("Up 7%", "/Helv 12 Tf", Rect=(72, 500, 200, 520))
        sheet.textAnnotation("Is it 8%?", Rect=(72, 400, 90, 420))

    assert sketch(pdf.read(drawn([annotate]))) == ["Up 6%", "Up 7%"]


def test_pages_that_are_mostly_a_picture_are_errors_and_other_pictures_are_named_once():
    text = (72, 700, "Text.")
    logo = picture(60, 60, "red")
    skipped = pdf.read(drawn([text, logo], [text, logo], [text, picture(500, 600)], [])).skipped
    assert [part[:3] for part in skipped] == [
        ("page 1", "a picture", False),
        ("page 3", "a page that is mostly a picture", True),
    ]


def test_threads_take_turns(sketch):
    data = drawn(*([(72, 700 - page, f"{FILL} {page}.")] for page in range(10)))
    with ThreadPoolExecutor(4) as pool:
        assert list(map(sketch, pool.map(pdf.read, [data] * 16))) == [sketch(pdf.read(data))] * 16


def test_refusals():
    with pytest.raises(InputError, match="it has a password"):
        pdf.read(drawn([(72, 700, "Text.")], encrypt="word"))
    with pytest.raises(InputError, match="damaged"):
        pdf.read(b"Text.")


@pytest.mark.parametrize("lines", [2, 6])
def test_a_figure_that_is_centred_on_a_long_label(lines):
    label = "Hire of a van " + "for the survey of the coast and of the islands nearby " * lines
    rows = [["Item", "Cost"], ["Fuel", "$40"], [paragraph(label), "$648"], ["Total", "$688"]]
    table = platypus.Table(rows, [260, 80], style=[GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")])
    [grid] = typeset(table).blocks
    assert [[cell.text for cell in row] for row in grid.rows[2:]] == [[label.strip(), "$648"], rows[-1]]


def test_accounts_with_no_balance_keep_their_rows():
    rows = [(16, "Plant", ""), (16, "Vans", ""), (16, "Cash", ""), (16, "Banks", ""), (16, "Main", "17.25")]
    rows += [(16, "Petty", "3.50"), (23, "Total cash", "20.75"), (23, "Total assets", "20.75")]
    rows += [(23, "Net assets", "20.75"), (23, "Capital", ""), (16, "Opening", "8.25"), (16, "Kept", "12.50")]
    rows += [(23, "Total capital", "20.75")]
    parts, y = [lambda sheet: sheet.drawRightString(500, 750, "TOTAL")], 750
    for drop, name, figure in rows:
        y -= drop
        parts += [(50, y, name), lambda sheet, y=y, figure=figure: sheet.drawRightString(500, y, figure)]
    [grid] = pdf.read(drawn(parts)).blocks
    assert [row[0].text for row in grid.rows[1:]] == [name for _, name, _ in rows]


def test_brackets_in_clear_ink_make_no_figure_negative():
    parts = [(50, 700, "Item"), (300, 700, "Cost"), (50, 685, "Fuel"), (300, 685, "20,057")]
    parts += [(50, 670, "Refund"), (296, 670, "(1,250)"), lambda sheet: sheet.setFillAlpha(0)]
    [grid] = pdf.read(drawn([*parts, (296, 685, "("), (337, 685, ")")])).blocks
    assert [row[1].text for row in grid.rows] == ["Cost", "20,057", "(1,250)"]


def test_a_statement_goes_on_past_a_gap_and_keeps_its_signs():
    rows = {
        700: ("Fees", "$", "512"),
        686: ("Rent", "-$", "70"),
        600: ("Tax", "-$", "9"),
        586: ("Net", "$", "433"),
    }
    page = [(300, 714, "2026")]
    for y, texts in rows.items():
        page += zip((72, 270, 300), [y] * 3, texts, strict=True)
    [grid] = pdf.read(drawn(page)).blocks
    assert [row[1].text for row in grid.rows[1:]] == ["$ 512", "-$ 70", "-$ 9", "$ 433"]


def test_a_date_over_a_rule_in_pieces_heads_all_its_columns(sketch):
    lefts = (200, 260, 320, 380, 440, 500)

    def rules(sheet):
        for left in lefts:
            sheet.line(left - 10, 696, left + 40, 696)

    names = [(left, 684, name) for left, name in zip(lefts, ["Cost", "Used", "Left"] * 2, strict=True)]
    rows = [
        (72, 668, "Vans"),
        (72, 654, "Sheds"),
        *((left, y, "1,250") for left in lefts for y in (668, 654)),
    ]
    page = [(250, 700, "May 2026"), (430, 700, "May 2025"), rules, *names, *rows]
    assert "|May 2026<1x3>|||May 2025<1x3>" in sketch(pdf.read(drawn(page)))


def test_a_scale_under_each_pages_own_title_is_no_running_header(sketch):
    def page(title):
        rows = [(72, 730, "Fees"), (300, 730, "1,250"), (72, 716, "Rent"), (300, 716, "2,400")]
        return [(72, 815, title), (72, 780, "(In millions)"), (300, 744, "2026"), *rows]

    assert sketch(pdf.read(drawn(page("Income"), page("Cash flows")))).count("(In millions)") == 2


@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
def test_names_in_capitals_wrap_in_a_table_with_no_padding(align):
    names = [
        "Revenue",
        "Share of Profit of Associates and Joint Ventures Accounted for Using the Equity Method",
        "Other income",
        "Costs recharged from the parent company in Great Britain",
        "Amounts Due From Related Parties Within One Year",
        "Profit before tax",
    ]
    rows = [["", "2026", "2025"], *([paragraph(name), "120", "110"] for name in names)]
    rules = {"VALIGN": align, "TOPPADDING": 0, "BOTTOMPADDING": 0}
    style = [(rule, (0, 0), (-1, -1), setting) for rule, setting in rules.items()]
    [grid] = typeset(platypus.Table(rows, [190, 60, 60], style=style)).blocks
    assert [getattr(row[0], "text", row[0]) for row in grid.rows[1:]] == names


def test_many_names_with_no_figure_do_not_part_a_table():
    names = ["Rent", *(f"Account {letter}" for letter in "ABCDEFGH"), "Wages", "Fuel"]
    rows = [["", "Amount"], *([name, "" if name.startswith("Account") else "120"] for name in names)]
    [grid] = typeset(platypus.Table(rows, [150, 60])).blocks
    assert len(grid.rows) == len(rows)
