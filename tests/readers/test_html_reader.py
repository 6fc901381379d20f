import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy import Fact, FactSet, InputError, evaluate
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
        ("5<br>600", "5 \n600"),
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


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="nested over 100"):
        draft_of("<table><td>" * 101)
    monkeypatch.setattr(drafts, "MAX_CHARACTERS", 1000)
    with pytest.raises(InputError, match="over the limit"):
        draft_of("<table><td>a<td>b" + "<tr><td colspan=999>x" * 1000)
