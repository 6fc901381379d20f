from datetime import date

import pytest

from numguard_spacy import Fact, FactSet, Guard, InputError
from numguard_spacy.readers import read_draft

pptx = pytest.importorskip("pptx")
from pptx.chart.data import CategoryChartData  # noqa: E402
from pptx.enum.chart import XL_CHART_TYPE  # noqa: E402

BOX = (0, 0, 4_000_000, 2_000_000)
BULLETS, TITLE_ONLY, BLANK = 1, 5, 6


@pytest.fixture
def deck():
    return pptx.Presentation()


@pytest.fixture
def read(deck, tmp_path):
    def read():
        deck.save(tmp_path / "deck.pptx")
        return read_draft(tmp_path / "deck.pptx")

    return read


def add_slide(deck, layout, title=None):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    if title:
        slide.shapes.title.text = title
    return slide


def add_chart(slide, categories, values, number_format="General"):
    data = CategoryChartData(number_format=number_format)
    data.categories = categories
    data.add_series("Sales", values)
    chart = slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *BOX, data).chart
    chart.value_axis.maximum_scale = 999
    return chart


def test_text_tables_and_notes(deck, read):
    slide = add_slide(deck, BULLETS, "Sales")
    body = slide.placeholders[1].text_frame
    body.text = "Up 79\nHull"
    body.paragraphs[1].level = 1
    (mark := body.paragraphs[0].add_run()).text = "1"
    mark.font._element.set("baseline", "30000")
    slide.notes_slide.notes_text_frame.text = "Say 5%."
    slide = add_slide(deck, BLANK)
    table = slide.shapes.add_table(2, 3, *BOX).table
    table.cell(0, 1).merge(table.cell(0, 2))
    for row, column, text in [(0, 1, "May"), (1, 0, "York"), (1, 1, "6"), (1, 2, "8")]:
        table.cell(row, column).text = text
    slide.shapes.add_group_shape().shapes.add_textbox(*BOX).text = "Of 4 sites."
    draft = read()
    assert draft.text == (
        "# Sales\n\n- Up 79[1]\n  - Hull\n\n### Notes\n\nSay 5%.\n\n## Slide 2\n\n"
        "|  | May |  |\n| --- | --- | --- |\n| York | 6 | 8 |\n\nOf 4 sites.\n"
    )
    places = [draft.place_at(draft.text.index(text)).name for text in ("79", "5%", "8", "4 sites")]
    assert places == ["slide 1", "slide 1, notes", "slide 2, table row 2", "slide 2"]


@pytest.mark.parametrize(
    ("category", "value", "number_format", "row"),
    [
        ("Hull", 1234.56, "#,##0", "| Hull | 1,235 |"),
        ("Hull", 0.342, "0.0%", "| Hull | 34.2% |"),
        ("Hull", 0.1 + 0.2, "General", "| Hull | 0.3 |"),
        ("2026", 1200, "General", "| 2026 | 1200 |"),
        (date(2026, 9, 30), -5, "General", "| 2026-09-30 | -5 |"),
    ],
)
def test_a_charts_data_is_a_table_and_its_ticks_are_not_read(deck, read, category, value, number_format, row):
    chart = add_chart(add_slide(deck, TITLE_ONLY, "Sales"), [category], [value], number_format)
    chart.value_axis.axis_title.text_frame.text = "By site"
    assert read().text == f"# Sales\n\nBy site\n\n|  | Sales |\n| --- | --- |\n{row}\n"


@pytest.mark.parametrize(("values", "errors"), [([412, 655], []), ([655, 412], ["655", "412"])])
def test_swapped_values_in_a_chart_are_found(deck, read, values, errors):
    add_chart(add_slide(deck, TITLE_ONLY, "Review"), ["Hull", "York"], values)
    facts = FactSet(
        [
            Fact(site, value, label="sales", about={"site": site})
            for site, value in [("Hull", 412), ("York", 655)]
        ]
    )
    assert [error.text for error in Guard(facts).check(read()).errors] == errors


def test_a_figure_in_a_tile_has_its_name(deck, read):
    shapes = add_slide(deck, TITLE_ONLY, "Review").shapes
    for left, top, text in [
        (0, 0, "$5M"),
        (3, 0, "68%"),
        (3, 1, "Margin"),
        (0, 1, "Sales"),
        (6, 0, "372\nStaff"),
    ]:
        shapes.add_textbox(left * 10**6, top * 10**6, 2 * 10**6, 10**6).text = text
    assert read().text == "# Review\n\n- Sales: $5M\n- Margin: 68%\n- Staff: 372\n"


def test_a_file_of_another_kind(tmp_path):
    pytest.importorskip("docx").Document().save(path := tmp_path / "deck.pptx")
    with pytest.raises(InputError, match=r"deck\.pptx: this is not a PowerPoint"):
        read_draft(path)
