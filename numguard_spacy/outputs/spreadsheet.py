"""A workbook whose cells are all text. Writing its XML takes a tenth of the time that openpyxl does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from io import BytesIO
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

from numguard_spacy.outputs.escaping import xml_safe

MAX_ROWS = 1_048_575  # Excel's limit, less the heading

Row = Mapping[str, str]  # texts by their columns' headings

_LONGEST_CELL = 32_767  # characters, which is Excel's limit
_HEADING_COLOUR = "D9DDE4"
_PLAIN, _HEADING = 1, 2  # styles; those of the colours follow
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Excel shows "_x0041_" as "A"


def workbook(
    sheets: Mapping[str, Sequence[Row]], widths: Mapping[str, int], colours: Mapping[tuple[str, str], str]
) -> bytes:
    """An XLSX file. `widths` lists the columns, and `colours` fills the cells with some heading and text."""
    styles = {cell: number for number, cell in enumerate(colours, _HEADING + 1)}
    names = [f"worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    kinds = dict.fromkeys(names, "worksheet") | {"styles.xml": "styles"}
    listed = (f'<sheet name="{escape(t)}" sheetId="{n}" r:id="r{n}"/>' for n, t in enumerate(sheets, 1))
    parts = {
        "[Content_Types].xml": _content_types({"workbook.xml": "sheet.main", **kinds}),
        "_rels/.rels": _relationships({"xl/workbook.xml": "officeDocument"}),
        "xl/_rels/workbook.xml.rels": _relationships(kinds),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}">'
        f"<bookViews><workbookView/></bookViews><sheets>{''.join(listed)}</sheets></workbook>",
        "xl/styles.xml": _styles([_HEADING_COLOUR, *colours.values()]),
    }
    for name, rows in zip(names, sheets.values(), strict=True):
        parts[f"xl/{name}"] = "".join(_sheet(rows, widths, styles))
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}')
    return data.getvalue()


def _content_types(kinds: Mapping[str, str]) -> str:
    parts = (
        f'<Override PartName="/xl/{name}" ContentType="{_TYPE}.{kind}+xml"/>' for name, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{''.join(parts)}</Types>"
    )


def _relationships(kinds: Mapping[str, str]) -> str:
    parts = (
        f'<Relationship Id="r{number}" Type="{_RELATION}/{kind}" Target="{name}"/>'
        for number, (name, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(parts)}</Relationships>'


def _styles(colours: Sequence[str]) -> str:
    fonts = (f'<font>{bold}<sz val="11"/><name val="Calibri"/></font>' for bold in ("", "<b/>"))
    fills = [f'<patternFill patternType="{reserved}"/>' for reserved in ("none", "gray125")]
    fills += [f'<patternFill patternType="solid"><fgColor rgb="FF{rgb}"/></patternFill>' for rgb in colours]
    # Number format 49 keeps a cell text when someone edits it, too.
    formats = (
        f'<xf numFmtId="49" fontId="{int(fill == _HEADING)}" fillId="{fill}" borderId="0" xfId="0" '
        'applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">'
        '<alignment vertical="top" wrapText="1"/></xf>'
        for fill in (0, *range(_HEADING, len(fills)))
    )
    normal = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'
    return (
        f'<styleSheet xmlns="{_MAIN}"><fonts>{"".join(fonts)}</fonts>'
        f"<fills><fill>{'</fill><fill>'.join(fills)}</fill></fills><borders><border/></borders>"
        f"<cellStyleXfs>{normal}</cellStyleXfs><cellXfs>{normal}{''.join(formats)}</cellXfs>"
        '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
    )


def _sheet(
    rows: Sequence[Row], widths: Mapping[str, int], styles: Mapping[tuple[str, str], int]
) -> Iterator[str]:
    columns = list(zip(ascii_uppercase, widths, strict=False))
    area = f"A1:{columns[-1][0]}{len(rows) + 1}"
    yield (
        f'<worksheet xmlns="{_MAIN}"><dimension ref="{area}"/><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        "</sheetView></sheetViews><cols>"
    )
    for number, width in enumerate(widths.values(), 1):
        yield f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
    yield "</cols><sheetData>"
    for number, row in enumerate([{heading: heading for heading in widths}, *rows], 1):
        usual = _HEADING if number == 1 else _PLAIN
        cells = [
            f'<c r="{letter}{number}" s="{styles.get((heading, text), usual)}" t="inlineStr">'
            f'<is><t xml:space="preserve">{_escaped(text)}</t></is></c>'
            for letter, heading in columns
            if (text := row.get(heading))
        ]
        yield f'<row r="{number}">{"".join(cells)}</row>'
    yield f'</sheetData><autoFilter ref="{area}"/></worksheet>'


def _escaped(text: str) -> str:
    text = escape(xml_safe(text)[:_LONGEST_CELL], quote=False)
    return _LIKE_AN_ESCAPE.sub("_x005F_", text) if "_x" in text else text
