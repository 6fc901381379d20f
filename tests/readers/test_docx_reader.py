import re
import zipfile
from itertools import count
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from numguard_spacy import InputError
from numguard_spacy.readers import ooxml, read_draft

NAMESPACES = (
    'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="urn:/relationships"'
)


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def p(*content, properties=""):
    runs = "".join(part if part.startswith("<") else run(part) for part in content)
    return f"<p><pPr>{properties}</pPr>{runs}</p>"


def cell(text, properties=""):
    return f"<tc><tcPr>{properties}</tcPr>{p(text)}</tc>"


def table(*rows):
    return f"<tbl>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbl>"


def field(code, result):
    begin, separate, end = (
        f'<r><fldChar fldCharType="{step}"/></r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<r><instrText>{code}</instrText></r>{separate}{run(result)}{end}"


@pytest.fixture
def read(tmp_path):
    def read(body, prologue="", **parts):
        def links(kinds):
            listed = (f'<Relationship Id="{k}" Type="urn:/{k}" Target="/word/{k}.xml"/>' for k in kinds)
            return f"<Relationships>{''.join(listed)}</Relationships>"

        with zipfile.ZipFile(path := tmp_path / "report.docx", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("_rels/.rels", links(["officeDocument"]))
            archive.writestr("word/_rels/officeDocument.xml.rels", links(parts))
            archive.writestr(
                "word/officeDocument.xml", f"{prologue}<document {NAMESPACES}><body>{body}</body></document>"
            )
            for kind, content in parts.items():
                archive.writestr(f"word/{kind}.xml", f"<part {NAMESPACES}>{content}</part>")
        return read_draft(path)

    return read


BOX = f"<txbxContent>{p('Boxed 5%.')}</txbxContent>"
SYMBOL = '<rFonts ascii="Symbol" hAnsi="Symbol"/>'
MENU = '<ddList><result val="1"/><listEntry val="5"/><listEntry val="6"/></ddList>'
SUPER = '<vertAlign val="superscript"/>'


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (p("Up 7", "9%."), "Up 79%."),
        (p("Up ", "<del><r><delText>75</delText></r></del>", f"<ins>{run('79')}</ins>"), "Up 79"),
        (p(f"<moveFrom>{run('5')}</moveFrom>", f"<moveTo>{run('6')}</moveTo>"), "6"),
        (p("7", properties="<rPr><del/></rPr>") + p("9"), "79"),
        (p("7", run("1", "<vanish/>"), run("9", '<vanish val="0"/>')), "79"),
        (f"<sdt><sdtContent>{p(f'<sdt><sdtContent>{run(5)}</sdtContent></sdt>')}</sdtContent></sdt>", "5"),
        (p(field("DOCPROPERTY x2", "79"), "<r><tab/></r>", field(" PAGEREF a", "12")), "79"),
        (p("Up ", field("PAGEREF a", "45"), "%"), "Up 45%"),
        (p("Costs", "<r><tab/></r>", f'<fldSimple instr="PAGEREF a">{run(3)}</fldSimple>'), "Costs"),
        (p("79", run("2", SUPER), " of 10", run("6", SUPER)), "79[2] of 10⁶"),
        (p("5", "<r><tab/></r>", "600", "<r><noBreakHyphen/></r>", "7"), "5  600-7"),
        (p("5 ", '<r><sym font="Symbol" char="F0B1"/></r>', " 2"), "5 ± 2"),
        (p("50 ", run("m", SYMBOL), "g, ", run("-", SYMBOL), run("\uf0a0", SYMBOL), "3"), "50 μg, −€3"),
        (p('<r><sym font="Wingdings 3" char="F071"/></r>', "3%"), "▼3%"),
        (p("79", run("1", '<position val="6"/>'), " sites"), "79[1] sites"),
        (p(run("Up 7", '<position val="6"/>'), run("9", '<position val="6"/>')), "Up 79"),
        (p(run("75", "<strike/>"), "79"), "75  79"),
        (p("Up ", f'<r><fldChar fldCharType="begin"><ffData>{MENU}</ffData></fldChar></r>', "%"), "Up 6%"),
        (
            "".join(p(a, "<r><tab/></r>", b) for a, b in [("Site", "May"), ("Hull", "5"), ("York", "6")]),
            "| Site | May |\n| --- | --- |\n| Hull | 5 |\n| York | 6 |",
        ),
        (p(f"<oMath><f><num>{run(1)}</num><den>{run(2)}</den></f></oMath>"), "1/2"),
        (
            p(
                "Text.",
                f"<r><AlternateContent><Choice>{BOX}</Choice><Fallback>{BOX}</Fallback></AlternateContent></r>",
            ),
            "Text.\n\nBoxed 5%.",
        ),
        (
            table(
                cell("Results", '<gridSpan val="3"/>'),
                cell("Event", '<vMerge val="restart"/>') + cell("Low", '<gridSpan val="2"/>'),
                cell("", "<vMerge/>") + cell("n") + cell("%"),
                cell("Rash", '<vMerge val="restart"/>') + cell("3", '<vMerge val="restart"/>') + cell("10"),
                "<trPr><del/></trPr>" + cell("Gone") + cell("1") + cell("2"),
                cell("", "<vMerge/>") + cell("", "<vMerge/>") + cell("20"),
                '<trPr><gridBefore val="2"/></trPr>' + cell("30"),
            ),
            "| Results |  |  |\n| --- | --- | --- |\n| Event | Low |  |\n|  | n | % |\n"
            "| Rash | 3 | 10 |\n|  |  | 20 |\n|  |  | 30 |",
        ),
        (table(f"<tc>{p('Note.')}{table(cell('A') + cell('5'))}</tc>"), "Note.\n\n| A | 5 |\n| --- | --- |"),
    ],
)
def test_text(read, body, text):
    assert read(body).text == text + "\n"


def test_notes_follow_their_paragraph_and_margins_come_last(read):
    draft = read(
        p("Up 5", '<r><footnoteReference id="7"/></r>', '<r><endnoteReference id="2"/></r>')
        + p()
        + p("Next.")
        + table(cell("A") + cell("B"), cell("C") + cell("D"))
        + '<sectPr><headerReference r:id="header"/><footerReference r:id="footer"/></sectPr>' * 2,
        footnotes=f'<footnote id="7">{p("Of 6.")}</footnote><footnote id="8">{p("Unused")}</footnote>',
        endnotes=f'<endnote id="2">{p("Of 7.")}</endnote>',
        header=p("Top 8"),
        footer=p("Page ", field("PAGE", "1")),
    )
    assert draft.text.startswith("Up 5[1] [1]\n\nOf 6.\n\nOf 7.\n\nNext.")
    assert draft.text.endswith("# Page margins\n\n- Top 8\n")
    places = [draft.place_at(draft.text.index(text)).name for text in ("5", "6", "7", "Next", "D", "8")]
    assert places == [
        "paragraph 1",
        "footnote 1",
        "endnote 1",
        "paragraph 2",
        "table 1, row 2",
        "page header",
    ]


def test_a_figure_typed_into_an_automatic_label_is_checked(read):
    levels = '<lvl ilvl="0"><lvlText val="9.%1."/></lvl><lvl ilvl="1"><lvlText val="45% of"/></lvl>'
    draft = read(
        "".join(p("staff", properties=f'<numPr><ilvl val="{n}"/><numId val="1"/></numPr>') for n in (0, 1)),
        numbering=f'<abstractNum abstractNumId="3">{levels}</abstractNum>'
        '<num numId="1"><abstractNumId val="3"/></num>',
    )
    assert draft.text == "- staff\n  - 45% of staff\n"


@pytest.mark.parametrize(
    ("paragraph", "properties", "text"),
    [
        ("", '<rStyle val="Child"/>', "7"),
        ("", '<rStyle val="Child"/><vanish val="0"/>', "71"),
        ('<pStyle val="Hidden"/>', "", "7"),
        ('<pStyle val="Hidden"/>', '<rStyle val="Child"/>', "71"),
    ],
)
def test_text_that_a_style_hides(read, paragraph, properties, text):
    styles = '<style styleId="Hidden"><rPr><vanish/></rPr></style>'
    styles += '<style styleId="Child"><basedOn val="Hidden"/></style>'
    body = p(run("7", '<vanish val="0"/>'), run("1", properties), properties=paragraph)
    assert read(body, styles=styles).text == text + "\n"


def test_a_table_takes_its_title_and_headings_from_the_page_header(read):
    draft = read(
        table(cell("Rash") + cell("3"), cell("Itch") + cell("4"))
        + p('<r><br type="page"/></r>')
        + table(cell("Cough") + cell("5"))
        + '<sectPr><headerReference r:id="header"/></sectPr>',
        header=p("Page ", field("PAGE", "1")) + p("Events") + table(cell("Term") + cell("Low (N=24)")),
    )
    assert draft.text.startswith(
        "Events\n\n| Term | Low (N=24) |\n| --- | --- |\n| Rash | 3 |\n| Itch | 4 |\n| Cough | 5 |\n"
    )
    assert draft.text.count("N=24") == draft.text.count("Events") == 1


def test_a_place_in_a_long_document_names_its_heading(read):
    heading = p("Safety", properties='<pStyle val="Heading1"/>')
    draft = read(heading + p("Words. " * 1000) + p("Up 79%."))
    assert draft.place_at(draft.text.index("79")).name == 'paragraph 3, under "Safety"'


def test_offsets_lead_back_to_the_runs(read, tmp_path):
    minus = '<r><sym font="Symbol" char="F02D"/></r>'
    draft = read(p("Title") + table(cell("A|B") + f"<tc>{p('Down   by ', minus, '7', '9% in all')}</tc>"))
    start = draft.text.index("−79%")
    with zipfile.ZipFile(tmp_path / "report.docx") as archive:
        found = [
            (list(ElementTree.fromstring(archive.read(part)).iter())[element].text or "sym")[left:right]
            for part, element, left, right in draft.anchors(start - 3, start + 4)
        ]
    assert found == ["by ", "s", "7", "9%"]


@pytest.mark.parametrize(
    ("content", "reason", "is_error"),
    [
        (p('<r><object><imagedata/><OLEObject ProgID="Excel.Sheet.12"/></object></r>'), "workbook", True),
        ("<altChunk/>", "an embedded document", True),
        (p("<r><drawing><pic/></drawing></r>"), "a picture", False),
    ],
)
def test_parts_that_cannot_be_read(read, content, reason, is_error):
    (part,) = read(p("Text.") + content).skipped
    assert reason in part.reason
    assert part.may_hold_figures == is_error


def test_a_chart_is_a_table(read):
    def points(*values):
        return "".join(f'<pt idx="{index}"><v>{value}</v></pt>' for index, value in enumerate(values))

    series = f"<tx>{points('Sales')}</tx><cat>{points('Hull', 'York')}</cat><val>{points(5e6, 6.5e6)}</val>"
    axis = '<valAx><axId val="1"/><max val="9"/><dispUnits><builtInUnit val="millions"/></dispUnits></valAx>'
    plot = f'<plotArea><barChart><ser>{series}</ser><axId val="1"/></barChart>{axis}</plotArea>'
    draft = read(
        p("Text.", '<r><drawing><chart r:id="chart"/></drawing></r>'), chart=f"<chart>{plot}</chart>"
    )
    assert draft.text == "Text.\n\nIn millions\n\n|  | Sales |\n| --- | --- |\n| Hull | 5 |\n| York | 6.5 |\n"
    assert draft.place_at(draft.text.index("6.5")).name == "chart 1"


def nested(blocks):
    merges = st.sampled_from(["", "<vMerge/>", '<vMerge val="restart"/>', '<gridSpan val="2"/>'])
    cells = st.builds("<tc><tcPr>{}</tcPr>{}</tc>".format, merges, blocks)
    return st.one_of(
        st.lists(st.lists(cells, max_size=3).map("".join), max_size=3).map(lambda rows: table(*rows)),
        st.lists(blocks, max_size=3).map("".join),
        blocks.map("<sdt><sdtContent>{}</sdtContent></sdt>".format),
        blocks.map("<p><r><t>@</t><txbxContent>{}</txbxContent></r></p>".format),
    )


LEAVES = [p(), p("@"), p("@", properties="<rPr><del/></rPr>"), p(run("@", SUPER), "<r><br/></r>", "@")]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.recursive(st.sampled_from(LEAVES), nested, max_leaves=12))
def test_every_figure_is_kept_once(read, body):
    figures = count(5000)
    body = re.sub("@", lambda _: f" {next(figures)} ", body)
    assert sorted(re.findall(r"5\d{3}", read(body).text)) == re.findall(r"5\d{3}", body)


def test_a_file_with_words_styles(tmp_path):
    document = pytest.importorskip("docx").Document()
    document.add_heading("Sales", 0)
    document.add_heading("North", 1)
    document.add_paragraph("Up 5%.", "List Number")
    document.add_paragraph("Up 6%.", "List Bullet")
    document.sections[0].footer.paragraphs[0].text = "Of 7 sites"
    document.save(tmp_path / "report.docx")
    text = read_draft(tmp_path / "report.docx").text
    assert text == "# Sales\n\n## North\n\n- Up 5%.\n- Up 6%.\n\n# Page margins\n\n- Of 7 sites\n"


@pytest.mark.parametrize(
    ("body", "prologue", "message"),
    [
        ("<p>", "", "not a readable DOCX"),
        ("<sdt>" * 200 + "</sdt>" * 200, "", "nested over 100"),
        (p("&a;"), '<!DOCTYPE document [<!ENTITY a "5">]>', "XML entities"),
        (" " * 20_000, "", "unzipped, its XML is over the limit"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(read, monkeypatch, body, prologue, message):
    monkeypatch.setattr(ooxml, "MAX_XML_BYTES", 10_000)
    with pytest.raises(InputError, match=f"report.docx: .*{message}"):
        read(body, prologue)
