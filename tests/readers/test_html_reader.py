import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy import Fact, FactSet, InputError, evaluate
from numguard_spacy.document import Grid
from numguard_spacy.readers import drafts, html, read_draft
from numguard_spacy.text.plain import Plain


def draft_of(source):
    return drafts.draft_of(html.parse(source))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<h1>Sales</h1><p>Up\n  <b>7</b>9%<p>Next", "# Sales\n\nUp 79%\n\nNext"),
        ("<ol start=45><li>One<ul><li><p>Two</ul><li>Three</ol>End", "- One\n  - Two\n- Three\n\nEnd"),
        ("<style>p{top:5px}</style><script>a=5</script x>6<!-- 7 --><a href=/8>9</a>", "69"),
        ("<template><p>5</template><!-->6<!-- --!>7<![if x]>8", "678"),
        ("&euro;5 &#55;9 &lt;3 R&D &amp;#55; &#", "€5 79 <3 R&D &#38;#55; &#"),
        ("<span>Sales</span><b>120</b><i>stores</i> in Q<b>3</b>", "Sales 120 stores in Q3"),
        ("<span>NPS</span><span>72</span> on the 3<b>rd</b>", "NPS 72 on the 3rd"),
        ("<style>.k{display:flex}</style><div class=k><b>12</b><b>345</b></div>", "12  345"),
        ("5<br>600", "5 \n600"),
        ("<div><div>$5M</div><div>Sales</div><p>+4% on plan</p></div>", "- Sales: $5M, +4% on plan"),
        ("<dl><dt>Sales</dt><dd>5</dd><dt>Costs:</dt><dd>4</dd></dl>", "- Sales: 5\n- Costs: 4"),
        ("10</br>4", "10 \n4"),
        ("<p>&gt; 5 sites", ">5 sites"),
        ("<ul><li>1. First<li>2. Second</ul>", "1. First\n\n2. Second"),
        ("50 <font face='Symbol, serif'>m</font>g", "50 μg"),
        ("<style>.n{vertical-align:super}</style>79<a class=n>1</a>", "79[1]"),
        ("79<span style='position:relative;top:-3pt'>(1)(2)</span>", "79[1] [2]"),
        ("<ix:header><p>0001</p></ix:header>Text", "Text"),
        ("<p>Up<p>1<hr style='page-break-after:always'><p>45<hr style='break-after:page'>", "Up\n\n45"),
        ("<table><tr><td>•<td>Up by 5%<tr><td>•<td>Down by 6%</table>", "• Up by 5%\n\n• Down by 6%"),
        ("<pre>5  600\n7</pre>", "5  600 \n7"),
        ("<del>75</del><ins>79</ins>", "75  79"),
        ("7<span hidden>1</span>9<img alt='Up 4%'>", "79\n\n- 1\n- Up 4%"),
        ("<input value=5><input type=hidden value=6><textarea><!--7--></textarea>", "5\n\n< !--7-->"),
        ("<title>Up 4%</title><p>Text", "Text\n\n# Page margins\n\n- Up 4%"),
        ("<title>Sales</title><h1>Sales</h1>", "# Sales"),
        ("79<sup>1</sup> and 5<sup><a>a</a></sup> on the 3<sup>rd</sup>", "79[1] and 5[a] on the 3rd"),
        ("2 × 10<sup>-9</sup> m<sup>2</sup> of CO<sub>2</sub>", "2 × 10⁻⁹ m² of CO2"),
        ("5<span style='vertical-align: super'>79%</span>", "5  79%"),
        ("<p>1. First<p>2. Second<p>215. That many", "1. First\n\n2. Second\n\n215. That many"),
        ("Up <a href='x 5%", "Up < a href='x 5%"),
        (
            "<table><caption>Sales</caption><tr><th>Site<th>A|B<tr><td><p>Hull<td><p>5<p>600</table>",
            "Sales\n\n| Site | A\\|B |\n| --- | --- |\n| Hull | 5  600 |",
        ),
        (
            "<table><tr><th rowspan=2>Event<th colspan=2>Low (N=24)<tr><th>n<th>%"
            "<tr><td rowspan=2>Rash<td colspan=2>3<tr><td>4<td>5</table>",
            "| Event | Low (N=24) |  |\n| --- | --- | --- |\n|  | n | % |\n| Rash | 3 |  |\n|  | 4 | 5 |",
        ),
        (
            "<table><tr><td>Intro<table><tr><td>A<td>B<tr><td>1<td>2</table>End<td>Side</table>",
            "Intro\n\n| A | B |\n| --- | --- |\n| 1 | 2 |\n\nEnd\n\nSide",
        ),
        ("<table><tr><td><h1>Sales</h1><p>Up 5%</table>", "# Sales\n\nUp 5%"),
    ],
)
def test_text(source, text):
    assert draft_of(source).text == text + "\n"


@pytest.mark.parametrize(
    "literal",
    [
        "see [this](45%)",
        "&lt;!-- 45% --&gt;",
        "&lt;a title=45%&gt;",
        "[1]: 45%",
        "45. That many left.",
        "4**5%",
    ],
)
def test_no_literal_character_hides_a_number(literal):
    report = evaluate(draft_of(f"<p>{literal}</p>").text, FactSet([Fact("a", 4)]))
    assert any("5" in finding.text for finding in report.errors)


@pytest.mark.parametrize("source", ["5<br>600", "<table><td>A<td><p>5<p>600</table>", "<s>5</s>600"])
def test_figures_that_stand_apart_are_read_apart(source):
    assert [finding.text for finding in evaluate(draft_of(source).text, FactSet()).errors] == ["5", "600"]


def test_places_are_the_sources(tmp_path):
    source = "<p>Sales   &amp; costs\r\n   rose <b>&pound;5</b>\tto 79%.</p>\n<table><td>A<td> 61</table>"
    (path := tmp_path / "page.html").write_bytes(source.encode())
    draft = read_draft(path)
    for seen, written in [("costs", "costs"), ("£5", "&pound;5"), ("79%", "79%"), ("61", "61")]:
        place = draft.place_at(draft.text.index(seen))
        assert source.splitlines()[place.line - 1][place.column - 1 :].startswith(written)


TAGS = ["p", "b", "li", "ul", "h2", "table", "tr", "td", "td rowspan=2", "sup", "span hidden", "br", "pre"]
PIECES = [
    *(f"<{tag}>" for tag in TAGS),
    *(f"</{tag.split()[0]}>" for tag in TAGS),
    *"*_`\\|#\n",
    "&amp;",
    None,
]


@given(st.lists(st.sampled_from(PIECES) | st.none(), max_size=40))
def test_every_figure_is_kept_once_and_in_its_place(pieces):
    source = "".join(piece or f" {5000 + index} " for index, piece in enumerate(pieces))
    draft = draft_of(source)
    assert sorted(re.findall(r"5\d{3}", Plain(draft.text).text)) == re.findall(r"5\d{3}", source)
    for figure in re.finditer(r"5\d{3}", draft.text):
        place = draft.place_at(figure.start())
        assert source.split("\n")[place.line - 1][place.column - 1 :].startswith(figure[0])


def rows_of(source):
    (grid,) = [block for block in html.parse(f"<table>{source}</table>").blocks if isinstance(block, Grid)]
    return grid.rows


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        ("<tr><td rowspan=0>A<td>1<tr><td>2<tr><td>3", [["A", "1"], ["", "2"], ["", "3"]]),
        ("<tr><td rowspan=2>A<td>1<tr></tr><tr><td>B<td>2", [["A", "1"], ["", ""], ["B", "2"]]),
        ("<thead><tr><th rowspan=2>A<th>B</thead><tr><td>C<td>1", [["A", "B"], ["C", "1"]]),
        ("<tr><td>A<td style='display:none'><td>1<tr><td>B<td>2", [["A", "1"], ["B", "2"]]),
        (
            "<tr><td><td><td colspan=3>May<tr><td>A<td><td>$<td>(5<td>)<tr><td>B<td><td colspan=2>6<td>%",
            [["", "May"], ["A", "$(5)"], ["B", "6%"]],
        ),
        ("<tr><td><td>$<td>%<tr><td>A<td>5<td>6", [["", "$", "%"], ["A", "5", "6"]]),
        (
            "<tr><td>A<td>1<tr><td>B<table><tr><td>Note</table><td>2",
            [["A", "1"], ["B\nNote", "2"]],
        ),
        (
            "<tr><td>Site<td>May<tr><td>A<td>1</table><table><tr><td>Site<td>May<tr><td>B<td>2",
            [["Site", "May"], ["A", "1"], ["B", "2"]],
        ),
    ],
)
def test_cells_stand_where_a_browser_puts_them(source, rows):
    assert [[getattr(cell, "text", cell) for cell in row] for row in rows_of(source)] == rows


@pytest.mark.parametrize(
    "inner",
    [
        "<td colspan=2 style='padding: 0 0 0 1em'>",
        "<td colspan=2 class=in>",
        "<td colspan=2><div style='margin-left:20pt;text-indent:-8pt'>",
        "<td colspan=2>&nbsp;&nbsp;",
        "<td><td>",
    ],
)
def test_indents_and_bold(inner):
    style = "<style>/* a */ table .in{text-indent:9px} @media print{td{font-weight:bold}}</style>"
    outer, within = (row[0] for row in rows_of(f"{style}<tr><td colspan=2>\n <b>A</b><td>1<tr>{inner}B<td>2"))
    assert outer.indent == 0 < within.indent
    assert (outer.is_bold, within.is_bold) == (True, False)


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="nested over 100"):
        draft_of("<table><td>" * 101)
    monkeypatch.setattr(drafts, "MAX_CHARACTERS", 1000)
    with pytest.raises(InputError, match="over the limit"):
        draft_of("<table>" + "<td>a" * 50 + "<tr><td colspan=999>x" * 50)


@pytest.mark.parametrize(("numbers", "tables"), [(range(1, 8), 0), ([4, 9, 2, 7, 7, 12, 30], 7)])
def test_printed_page_footers_are_no_tables(numbers, tables):
    footer = "<p>Page text {0}.</p><table><tr><td>Annual report<td>{0}<td>Acme</table>"
    blocks = html.parse("".join(map(footer.format, numbers))).blocks
    assert sum(isinstance(block, Grid) for block in blocks) == tables
