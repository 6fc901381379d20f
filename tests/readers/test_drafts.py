import pytest
from spacy.tokens import DocBin

from numguard_spacy import Fact, FactSet, Guard, InputError
from numguard_spacy.document import Grid, Paragraph
from numguard_spacy.pipeline.analysis import analysis_of, keep_outline
from numguard_spacy.readers import markdown, read_document, read_draft

PAGE = """<table>
<tr><th rowspan=2>Site<th colspan=2>Sales
<tr><th>Bread<th>Cake
<tr><td>Hull<td>412<td>{}
<tr><td>York<td>380<td>{}
</table>
"""
LISTING = """\
            Sales    Sales
Site        Bread     Cake
Hull          412      {}
York          380      {}
"""
PIPES = "| Site | Bread sales | Cake sales |\n|-|-|-|\n| Hull | 412 | {} |\n| York | 380 | {} |\n"
FORMS = [("a.html", PAGE), ("a.md", PAGE), ("a.txt", LISTING), ("b.md", PIPES), ("b.txt", PIPES)]
SALES = [("Hull", "bread", 412), ("Hull", "cake", 655), ("York", "bread", 380), ("York", "cake", 291)]
GUARD = Guard(
    FactSet(
        Fact(f"{site}_{kind}", value, label="sales", about={"site": site, "product": kind})
        for site, kind, value in SALES
    )
)


@pytest.fixture
def saved(tmp_path):
    def saved(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return saved


@pytest.mark.parametrize(("name", "form"), FORMS, ids=[name for name, _ in FORMS])
def test_a_table_gets_the_same_verdict_in_each_format(saved, name, form):
    assert GUARD.check(read_draft(saved(name, form.format(655, 291)))).passed
    source = form.format(291, 655)
    errors = GUARD.check(read_draft(saved(name, source))).errors
    assert [source.split("\n")[error.line - 1][error.column - 1 :][:3] for error in errors] == ["291", "655"]


@pytest.mark.parametrize(("name", "form"), [*FORMS, ("a.xls", PAGE), ("c.md", f"```\n{LISTING}```")])
def test_a_table_is_a_grid_in_each_format(saved, name, form):
    (grid,) = [
        each for each in read_document(saved(name, form.format(655, 291))).blocks if isinstance(each, Grid)
    ]
    assert [cell.text for cell in grid.rows[-1]] == ["York", "380", "291"]


def test_a_drafts_structure_survives_a_docbin(saved):
    draft = read_draft(saved("a.html", PAGE.format(655, 291)))
    keep_outline(doc := GUARD.nlp.make_doc(draft.text), draft.outline)
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (doc,) = DocBin(store_user_data=True).from_bytes(stored).get_docs(GUARD.nlp.vocab)
    (table,) = analysis_of(doc).layout.tables
    assert (table.rows[0][1].columns, table.rows[0][2].is_covered, table.header_rows) == (2, True, 2)


def test_a_markdown_string_as_a_document():
    assert markdown.parse("## Sales\n\nUp **5%**<!-- 6 -->.\n\n- Hull\n  - [Mill](/m)").blocks == [
        Paragraph("Sales", "heading", 2),
        Paragraph("Up 5%."),
        Paragraph("Hull", "item", 0),
        Paragraph("Mill", "item", 1),
    ]


def test_plain_text_has_no_comments(saved):
    text = "Sales rose. <!-- By 77. -->"
    assert GUARD.check(read_draft(saved("a.md", text))).passed
    assert [error.text for error in GUARD.check(read_draft(saved("a.txt", text))).errors] == ["77"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.html", "Up.<img src=/x/chart.png><img width=16>"), ("a.md", "Up. ![](x/chart.png)")],
)
def test_a_picture_is_named_in_a_warning(saved, name, text):
    report = GUARD.check(read_draft(saved(name, text)))
    assert report.passed
    assert [(each.check, each.message) for each in report.warnings] == [
        ("unread_parts", "Not read: a picture (chart.png) at line 1. Pictures are not checked.")
    ]


def test_an_unread_part_is_an_error_until_it_is_accepted(saved):
    draft = read_draft(saved("a.html", "Up.<iframe src=q3.html></iframe>"))
    (error,) = GUARD.check(draft).errors
    guard = Guard(decisions=[{"id": error.id, "decision": "accept", "reason": "Seen"}])
    assert guard.check(read_draft(saved("a.html", "Well\nup.<iframe src=q3.html></iframe>"))).passed
    assert not guard.check(read_draft(saved("a.html", "Up.<iframe src=q4.html></iframe>"))).passed


@pytest.mark.parametrize(
    ("read", "name", "message"),
    [
        (read_draft, "a.csv", "give it to --facts"),
        (read_draft, "a.ppt", r"Save it as \.pptx"),
        (read_document, "a.msg", r"Save it as \.eml"),
        (read_document, "a.docx", "not a readable DOCX"),
    ],
)
def test_a_refusal_names_the_file(saved, read, name, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read(saved(name, "Text"))
