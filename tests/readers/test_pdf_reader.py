import pytest

from numguard_spacy import InputError
from numguard_spacy.readers import pdf

pytest.importorskip("pypdfium2")
canvas = pytest.importorskip("reportlab.pdfgen.canvas")
platypus = pytest.importorskip("reportlab.platypus")
styles = pytest.importorskip("reportlab.lib.styles").getSampleStyleSheet()

FILL = "The sites reported on time and the figures were checked against the"


@pytest.fixture
def drawn(tmp_path):
    """Read a PDF whose pages are lists of (x, y, text)."""

    def drawn(*pages, **options):
        sheet = canvas.Canvas(str(path := tmp_path / "report.pdf"), **options)
        for page in pages:
            for x, y, text in page:
                sheet.drawString(x, y, text)
            sheet.showPage()
        sheet.save()
        return pdf.read(path)

    return drawn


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
def test_wrapped_lines(drawn, above, below, joined):
    assert drawn([(72, 700, f"{FILL} {above}"), (72, 686, below)]).text == f"{FILL} {joined}\n"


def test_a_sentence_runs_on_past_page_numbers_and_running_headers(drawn):
    header = (72, 800, "Sales at 12 sites")
    draft = drawn(
        [header, (72, 110, FILL), (290, 40, "Page 1 of 2")],
        [header, (72, 740, "ledger, with 79% right."), (290, 40, "2")],
    )
    assert draft.text == f"{FILL} ledger, with 79% right.\n\n# Page margins\n\n- Sales at 12 sites\n"
    assert [draft.place_at(draft.text.index(text)).name for text in ("sites", "79%")] == ["page 1", "page 2"]


def test_a_figure_at_the_foot_is_no_page_number(drawn):
    assert "45" in drawn([(72, 700, "Text."), (290, 40, "45")]).text


def test_a_typeset_report(tmp_path):
    def paragraph(text, style="BodyText", **options):
        return platypus.Paragraph(text, styles[style], **options)

    rows = [["", "Low", "High"], ["Rash", "19 (79.2%)", "5"], ["Pain", "", "600"]]
    story = [
        paragraph("Results", "Title"),
        paragraph(
            "Sales were $5 million<super>1</super> at 79<super>2</super> sites, or 2 × 10<super>3</super>."
        ),
        paragraph("Up 5%.", "Bullet", bulletText="•"),
        paragraph("Up 6%.", "Bullet", bulletText="•"),
        platypus.Table(rows, colWidths=100),
        paragraph("That is all."),
        paragraph("<br/><font size=8>2 Of 80 sites.</font>"),
    ]
    platypus.SimpleDocTemplate(str(tmp_path / "report.pdf")).build(story)
    assert pdf.read(tmp_path / "report.pdf").text == (
        "# Results\n\nSales were $5 million[1] at 79[2] sites, or 2 × 10³.\n\n- Up 5%.\n- Up 6%.\n\n"
        "|  | Low | High |\n| --- | --- | --- |\n| Rash | 19 (79.2%) | 5 |\n| Pain |  | 600 |\n\n"
        "That is all.\n\nOf 80 sites.\n"
    )


def test_a_heading_spans_its_columns(drawn):
    rows = [["Event", "Low", "", "High", ""], ["", "n", "%", "n", "%"], ["Rash", "3", "10", "6", "20"]]
    cells = [(72 + 80 * x, 700 - 16 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)]
    assert drawn(cells).text.startswith("| Event | Low n | Low % | High n | High % |")


def test_wrapped_cells_and_section_rows_stay_in_their_table(tmp_path):
    rows = [["Event", "Low dose"], ["Skin", ""], ["Rash", "3"], ["Pain in\nthe arm", "4"], ["Cough", "5"]]
    for alignment in ("TOP", "MIDDLE", "BOTTOM"):
        table = platypus.Table(rows, colWidths=100, style=[("VALIGN", (0, 0), (-1, -1), alignment)])
        platypus.SimpleDocTemplate(str(tmp_path / "report.pdf")).build([table])
        assert pdf.read(tmp_path / "report.pdf").text.splitlines()[2:] == [
            "| Skin |",
            "| Rash | 3 |",
            "| Pain in the arm | 4 |",
            "| Cough | 5 |",
        ]


def test_turned_text_and_filled_in_fields(tmp_path):
    sheet = canvas.Canvas(str(tmp_path / "report.pdf"))
    sheet.acroForm.textfield(value="Up 6%", x=72, y=700)
    sheet.rotate(90)
    sheet.drawString(300, -300, "Up 79.2%")
    sheet.save()
    assert sorted(pdf.read(tmp_path / "report.pdf").text.strip().split("\n\n")) == ["Up 6%", "Up 79.2%"]


def test_refusals(drawn, tmp_path):
    with pytest.raises(InputError, match=r"report\.pdf: page 2 has no text"):
        drawn([(72, 700, "Text.")], [])
    with pytest.raises(InputError, match="it has a password"):
        drawn([(72, 700, "Text.")], encrypt="word")
    (tmp_path / "report.pdf").write_text("Text.")
    with pytest.raises(InputError, match="damaged"):
        pdf.read(tmp_path / "report.pdf")
