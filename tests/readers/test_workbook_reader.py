import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest

from numguard_spacy import InputError, files
from numguard_spacy.readers import workbook
from numguard_spacy.readers.number_formats import shown

openpyxl = pytest.importorskip("openpyxl")
xlwt = pytest.importorskip("xlwt")

ODF = {"office": "office", "table": "table", "text": "text", "style": "style", "number": "datastyle"}


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def zipped(parts):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return stream.getvalue()


def edited(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    return zipped({name: part.replace(old, new) for name, part in parts.items()})


def ods(body):
    names = {**ODF, "fo": "xsl-fo-compatible"}.items()
    spaces = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names
    )
    return zipped({"content.xml": f"<office:document {spaces}>{body}</office:document>"})


def sales_xlsx():
    xlsxwriter = pytest.importorskip("xlsxwriter")
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        sheet, style = book.add_worksheet("Sales"), book.add_format
        sheet.merge_range("B2:C2", date(2026, 9, 1), style({"num_format": "mmm-yy", "bold": True}))
        sheet.write_rich_string("A3", "Plan 25", style({"font_script": 1}), "1", style({"indent": 1}))
        sheet.write("B3", 0.792, style({"num_format": "0.0%"}))
        sheet.write("C3", 0.1 + 0.2)
        book.add_worksheet("Old").hide()
    return stream.getvalue()


def sales_xls():
    book, style = xlwt.Workbook(), xlwt.easyxf
    sheet = book.add_sheet("Sales")
    sheet.write_merge(1, 1, 1, 2, date(2026, 9, 1), style("font: bold on", "mmm-yy"))
    label = ["Plan 25", ("1", xlwt.easyfont("escapement superscript"))]
    sheet.write_rich_text(2, 0, label, style("align: horiz left, indent 1"))
    sheet.write(2, 1, 0.792, style(num_format_str="0.0%"))
    sheet.write(2, 2, 0.1 + 0.2)
    book.add_sheet("Old").visibility = 1
    return saved(book)


def sales_ods():
    return ods("""
<number:date-style style:name="month"><number:month/><number:year/></number:date-style>
<number:percentage-style style:name="rate"><number:number number:decimal-places="1"/>
  <number:text>%</number:text></number:percentage-style>
<style:style style:name="a" style:data-style-name="month"><style:x fo:font-weight="bold"/></style:style>
<style:style style:name="b" style:data-style-name="rate"/>
<style:style style:name="c"><style:x fo:margin-left="0.353cm"/></style:style>
<style:style style:name="up"><style:x style:text-position="33% 58%"/></style:style>
<style:style style:name="off"><style:x table:display="false"/></style:style>
<table:table table:name="Sales">
<table:table-column table:default-cell-style-name="c"/>
<table:table-row><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
<table:table-row><table:table-cell/><table:table-cell table:style-name="a" office:value-type="date"
  office:date-value="2026-09-01" table:number-columns-spanned="2"/></table:table-row>
<table:table-row>
  <table:table-cell><text:p>Plan 25<text:span text:style-name="up">1</text:span></text:p></table:table-cell>
  <table:table-cell table:style-name="b" office:value-type="percentage" office:value="0.792"/>
  <table:table-cell office:value-type="float" office:value="0.3"/></table:table-row>
<table:table-row table:number-rows-repeated="9000000"><table:table-cell/></table:table-row>
</table:table><table:table table:name="Old" table:style-name="off"/>""")


@pytest.mark.parametrize("make", [sales_xlsx, sales_xls, sales_ods])
def test_every_kind_of_workbook_gives_the_same_grid(sketch, make):
    document = workbook.read(make())
    assert sketch(document) == ["[]", "", "|2026-09<1x2>", ">Plan 25[1]|79.2%|0.3"]
    [grid] = document.blocks
    month, rate = grid.rows[1][1], grid.rows[2][1]
    assert (grid.name, month.value, month.is_bold) == ("Sales", date(2026, 9, 1), True)
    assert (rate.value, rate.number_format) == (Decimal("0.792"), "0.0%")
    assert [part[:2] for part in document.skipped] == [("sheet 'Old'", "a hidden sheet")]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        ("1234.5", None, "1234.5"),
        ("1234.5", '"$"#,##0', "$1,235"),
        ("-157", "#,##0_);[Red](#,##0)", "(157)"),
        ("-0.04", "0.0", "0.0"),
        ("-5", "#,##0.00\\ [$€-407]", "-5.00 €"),
        ("0", '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)', "-"),
        ("79.2", '0.0"%"', "79.2%"),
        ("5200000", '0.0,,"M"', "5.2M"),
        ("26", '"FY"0', "FY26"),
        ("501", "00000", "00501"),
        ("12000", "0.0E+00", "12000"),
        ("0.5", "[<1]0.00;0", "0.5"),
    ],
)
def test_a_number_is_shown_by_its_format(value, number_format, text):
    assert shown(Decimal(value), number_format) == text


def one_row(*cells):
    book = openpyxl.Workbook()
    book.active.append(cells)
    return book


@pytest.mark.parametrize(("value", "row"), [(b"", "a|#N/A"), (b"<v>0</v>", "a|#N/A"), (b"<v>6</v>", "a|6")])
def test_a_formula_needs_its_saved_value(sketch, value, row):
    document = workbook.read(edited(saved(one_row("a", "=2*3")), b"<f>2*3</f>", b"<f>2*3</f>" + value))
    assert sketch(document) == ["[]", row]
    assert [part.place for part in document.skipped] == ["sheet 'Sheet', cell B1"] * ("#" in row)


def test_a_formula_needs_its_saved_value_in_an_open_document(sketch):
    row = '<table:table-row><table:table-cell table:formula="=2*3"/></table:table-row>'
    document = workbook.read(ods(f'<table:table table:name="A">{row}</table:table>'))
    assert (sketch(document), document.skipped[0].place) == (["[]", "#N/A"], "sheet 'A', cell R1C1")


def test_what_a_merge_covers_is_not_read(sketch):
    merge = b'</sheetData><mergeCells><mergeCell ref="A1:B999999"/></mergeCells>'
    assert sketch(workbook.read(edited(saved(one_row("a", 1, 2)), b"</sheetData>", merge)))[1] == "a<1x2>||2"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sales_xlsx()[:500], "not a readable spreadsheet"),
        (lambda: sales_xls()[:600], "not a readable spreadsheet"),
        (lambda: ods("<table:table>"), "not a readable spreadsheet"),
        (lambda: ods("<office:text/>"), "not a spreadsheet"),
        (
            lambda: edited(sales_ods(), b'"float"', b'"float" table:number-columns-repeated="99999"'),
            "columns",
        ),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        workbook.read(make())


def test_limits(monkeypatch):
    monkeypatch.setattr(workbook.sheets, "MAX_ROWS", 100)
    with pytest.raises(InputError, match="limit of 100 rows"):
        workbook.read(edited(saved(one_row("a", 1)), b'<row r="1"', b'<row r="2000000000"'))
    monkeypatch.setattr(files.reading, "MAX_UNZIPPED_BYTES", 1000)
    with pytest.raises(InputError, match="unzipped, it is over the limit"):
        workbook.read(sales_xlsx())
