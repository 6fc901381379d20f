"""The inputs that each target of fuzz.py starts from. A form feed parts the pieces of a file."""

import io

FACTS = (
    '{"format": 1, "facts": [{"name": "a", "value": 79.2, "unit": "%", "label": "sales", '
    '"period": "Q3 2026", '
    '"about": {"region": "North"}, "sentence": "Sales were 79.2%.", "source_ids": ["s"], "sample_size": 12}, '
    '{"name": "b", "value": "2026-09-30"}, '
    '{"name": "c", "value": 5200000, "unit": "USD", "label": "costs"}], '
    '"aliases": {"sales": ["revenue"]}, "context_values": [3], "abs_tol": 0.1, "rel_tol": null}'
)


def _legacy_workbook() -> bytes:
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Sales")
    sheet.write_merge(0, 0, 1, 2, "2026")
    sheet.write(1, 0, "North", xlwt.easyxf("font: bold on; align: indent 1"))
    sheet.write(1, 1, 0.792, xlwt.easyxf(num_format_str="0.0%"))
    sheet.write(1, 2, 46295, xlwt.easyxf(num_format_str="mmm-yy"))
    book.save(stream := io.BytesIO())
    return stream.getvalue()


SEEDS = {
    "tables": [
        'name,value,unit,period,sample_size,source_ids,about\na,"$1,234",USD,Q3 2026,12,a;b,x\nb,n/a\n',
        "Sales in 2026 ($000)\n\nRegion;Line;Q1;Revenue 2025 (€m)\n"
        "North;Tea;1.234,5;(2)\n;Jam;3%;<0,1\nTotal;;4;5",
        ",Low (N=24),,High,\nEvent,n,%,n,%\nAge mean (SD),5.4 ± 4.1,19/24 (79.2%),0.7 (0.5 to 0.9),1e3\n",
        "Year\tMonth\tUnit\tValue\n2026\t9\tmg\t5\n\nCosts\nDate\t2025\t2026\n13/02/2026\t1 234\tSep-26\n",
    ],
    "facts": [
        FACTS,
        "facts:\n- &a {name: a, value: 1.5e3, period: 2026-09-30, about: {1: .5, b: true}}\n"
        "- {<<: *a, name: b, sample_size: !!float 3}\nformat: 1.0\ncontext_values: [1e3]\n",
    ],
    "html": [
        "<title>A</title><h1>B &amp; 5</h1>"
        "<ol><li>1. 10<sup>3</sup><br>&#55;<span hidden>2</span></ol><!-- c -->",
        "<table><tr><th rowspan=2>A<th colspan=2>B (N=4)<tr><td>n<td>%"
        "<tr><td>1<td><table><td>2</table></table>",
        "<pre>1  2\n> 3</pre><script>x</script><img alt=4><input value=5><template>6</template><![x]>[a](7)",
    ],
    "docx": [
        '<p><pPr><pStyle val="a"/></pPr><r><rPr><vertAlign val="superscript"/></rPr><t>10</t><tab/><br/>'
        '<sym font="Symbol" char="F0B1"/><footnoteReference id="1"/><fldChar fldCharType="begin"/>'
        '<instrText>PAGE</instrText><fldChar fldCharType="separate"/><t>3</t><fldChar fldCharType="end"/>'
        "<AlternateContent><Choice><txbxContent><p><t>4</t></p></txbxContent></Choice></AlternateContent>"
        '<chart id="header"/></r></p><headerReference id="header"/>'
        '\f<style styleId="a"><basedOn val="a"/><pPr><numPr><numId val="1"/></numPr></pPr></style>'
        '\f<num numId="1"><lvl ilvl="0"><lvlText val="5% %1"/></lvl></num>'
        '\f<footnote id="1"><p><t>6</t></p></footnote>\f<p><t>7</t></p>',
        '<tbl><tr><trPr><gridBefore val="1"/></trPr><tc><tcPr><gridSpan val="2"/>'
        '<vMerge val="restart"/></tcPr>'
        "<p><t>A</t></p></tc><tc/></tr>"
        "<tr><tc/><tc><tcPr><vMerge/></tcPr></tc><tc><p><t>1</t></p></tc></tr></tbl>",
    ],
    "records": [
        f'{{"id": 1, "text": "5", "facts": {FACTS}, "sources": ["a"], "sector": "s", "jargon": {{"a": "b"}}, '
        '"period": "2026-09", "first_edition": true, "expected": "pass", "required_names": ["a"]}\n',
        '{"name": "c", "facts": [{"name": "a", "value": 1}], "context_values": [3], "banned_phrases": ["x"], '
        '"candidates": [{"label": "l", "text": "5", "expected": "fail"}]}\n[{"text": "5"}]',
    ],
    "text": [
        "# Q3 2026\n\nNorth's **sales** rose to 79.2% from 7 of 9 (p<0.001), "
        "about $5.2M on 30 September 2026.",
        "| Region | Costs ($m) |\n|---|---|\n| North | (5.2) |\n\n"
        "- Two and a half nuggets, well-tolerated [12].",
    ],
    "data": [
        '{"period": "2026-Q3", "currency": "USD", "totals": {"revenue_cents": 1204, "churn_pct": 3.4}, '
        '"rows": [{"id": 1, "day": "2026-09-30", "sales": 5, "ci": [1, 2]}, {"id": 2, "sales": "7%"}]}',
        '{"columns": ["region", "sales"], "rows": [["North", 5], ["South", null]], "note": "Up 5% on 2025."}',
        "[('North', Decimal('5.2')), ('South', 7)]",
        "| Region | Sales |\n|---|---|\n| North | 5 |\n",
    ],
    "messages": [
        '[{"role": "user", "content": "Sales of 5?"}, {"role": "assistant", "tool_calls": [{"id": "a", '
        '"function": {"name": "get_sales", "arguments": "{\\"year\\": 2026}"}}]}, '
        '{"role": "tool", "tool_call_id": "a", "content": "{\\"sales\\": 5}"}]',
        '[{"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "q", '
        '"input": {"n": 1}}]}, '
        '{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", '
        '"content": [{"type": "text", "text": "a,b\\nx,5"}]}]}]',
    ],
    "listing": [
        "Table 1   Page 1 of 2\n\n        --Low--   --High--\nEvent   n   (%)   n   (%)\n"
        "-----------------------\n"
        "Skin and\nnails   3 ( 10)   6 ( 20)\n  Rash ....  $ 1   2  <.01\n\fEvent   n\nPain    4\n",
        "   a  b\n1 21 16\n2  4  5\n\n x | y\n---+---\n p | 5\n q | 6\n\nA\tB\nc\t1\n",
    ],
    "markdown": [
        "# A\n\n> | B | 2026 |\n> |---|--:|\n> | *c* | 5<sup>1</sup> |\n\n1. d ![e](f) <!-- 6 -->\n\n[g]: h\n"
        "<table><tr><th>A<td>7</table>\n\n```\nx   1\ny   2\n```\n",
    ],
    "eml": [
        'Subject: =?utf-8?q?Up_5?=\nContent-Type: multipart/mixed; boundary="b"\n\n--b\n'
        "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>5=25</p>\n"
        "--b\nContent-Disposition: attachment; filename=a.csv\n\nx\n--b\nContent-Type: message/rfc822\n\n"
        "Subject: A\n\n> 6\n--b--\n",
    ],
    "rtf": [
        r"\ansicpg1252\deff0{\fonttbl{\f0\fmodern Courier;}{\f1\fcharset2 Symbol;}}{\header Table 1\par"
        r"\trowd\cellx900\cellx1800\intbl\cell A\cell\row}{\footer{\field{\*\fldinst PAGE}{\fldrslt 1}}}"
        r"\trowd\clvmgf\cellx900\cellx1800\intbl\li90 x{\super 1}\cell\b 5\cell\row"
        r"\trowd\clvmrg\cellx900\clmrg\cellx1800\cell 6\cell\row\pard\page",
        r"{\stylesheet{\s1 heading 1;}}\s1 \'e9\u8805?\uc2\u-10179??\u-8704??\par"
        r"\pard{\v 2}{\pntext 1.}a\tab 1"
        r"\par b\tab 2\par{\footnote 3}{\pict\bin2 }}}{\*\shpinst{\shptxt 4}}{\*\objdata 00}",
    ],
    "pdf": [
        "BT/F 9 Tf 11 TL 20 280 Td(Sales)Tj 90 -11 Td(2026)Tj -90 -11 Td(Region)Tj 70 0 Td(n)Tj 40 0 Td(%)Tj "
        "-110 -11 Td(North....)Tj 70 0 Td(1,204)Tj 40 0 Td(5 6)Tj "
        "-110 0 Td(South)' 70 0 Td($)Tj 20 0 Td(7)Tj ET "
        "20 255 m 200 255 l 80 220 m 80 270 l S 80 266 70 1 re f"
        "\fBT/F 9 Tf 0 1 -1 0 50 20 Tm 11 TL(Five mil-)'(lion)'/F 6 Tf 3 Ts(1)Tj(Page 2)' ET",
    ],
    "pptx": [
        '<sldIdLst><sldId r:id="slide"/></sldIdLst>'
        '\f<sp><ph type="title"/><p><r><rPr baseline="30000"/><t>5</t></r><br/></p></sp><chart r:id="chart"/>'
        '<tbl><tr><tc gridSpan="2"><p><r><t>A</t></r></p></tc><tc hMerge="1"/></tr></tbl>'
        '\f<barChart><ser><tx><v>A</v></tx><cat><pt idx="0"><v>B</v></pt></cat>'
        '<val><formatCode>0%</formatCode><pt idx="0"><v>0.5</v></pt></val></ser></barChart>'
        "\f<sp><p><r><t>6</t></r></p></sp>",
    ],
    "xlsx": [
        '<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t> a</t></is></c><c r="B1"><v>2026</v></c></row>'
        '<row r="2"><c r="A2"><f>1</f></c><c r="B2" s="1"><v>-0.5</v></c></row></sheetData>'
        '<mergeCells><mergeCell ref="A1:A2"/></mergeCells>'
        '\f<numFmts><numFmt numFmtId="164" formatCode="[$€-1]#,##0.0,_);[Red]\\(0%\\);-;@"/></numFmts>'
        '<fonts><font><b/></font></fonts><cellXfs><xf/><xf numFmtId="164">'
        '<alignment indent="1"/></xf></cellXfs>',
    ],
    "xls": [_legacy_workbook],
    "ods": [
        '<n:percentage-style s:name="p"><n:number n:decimal-places="1"/><n:text>%</n:text>'
        "</n:percentage-style>"
        '<s:style s:name="c" s:data-style-name="p">'
        '<s:p f:margin-left="1cm" s:text-position="super"/></s:style>'
        '<t:table t:name="A"><t:table-column t:default-cell-style-name="c"/><t:table-row>'
        '<t:table-cell t:number-columns-spanned="2"><x:p>a<x:s x:c="2"/></x:p></t:table-cell></t:table-row>'
        '<t:table-row t:number-rows-repeated="2">'
        '<t:table-cell o:value-type="date" o:date-value="2026-09-30"/>'
        '<t:table-cell o:value-type="percentage" o:value="0.5"/></t:table-row></t:table>',
    ],
}
