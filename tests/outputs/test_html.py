import re
from hashlib import sha256
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy import Draft, Fact, FactSet, Guard
from numguard_spacy.batch import Result
from numguard_spacy.draft import Place
from numguard_spacy.outputs.html import Review, render_page
from numguard_spacy.outputs.html.document import render_draft
from numguard_spacy.outputs.marks import marks_of
from numguard_spacy.report import Number, Report


class Text(HTMLParser):
    """The text of some HTML, whose tags must nest."""

    def __init__(self, markup):
        super().__init__()
        self.text, self.open = "", []
        self.feed(markup)
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.text += dict(attrs).get("value", "")
        self.open += [] if tag == "br" else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def guard():
    facts = [Fact("orders", 120), Fact("never_stated", 987654, query="SELECT secret")]
    return Guard(facts, banned_phrases=["well tolerated", "100% safe"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Title\n\n## Part\n\nText.", "<h3>Title</h3><h4>Part</h4><p>Text.</p>"),
        ("Title\n=====\n\nText.", "<h3>Title</h3><p>Text.</p>"),
        ("Sales rose", "<p>Sales rose</p>"),
        ("- a\n  - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("3. a\n4. b\n- c", '<ol><li value="3">a</li><li value="4">b</li></ol><ul><li>c</li></ul>'),
        ("> Quoted.", "<blockquote>Quoted.</blockquote>"),
        ("**Bold** and *thin*.", "<p><strong>Bold</strong> and <em>thin</em>.</p>"),
        ("Was ~~high~~ `a*b*c`.", "<p>Was <del>high</del> <code>a*b*c</code>.</p>"),
        ("A note* and snake_case_name.", "<p>A note* and snake_case_name.</p>"),
        (r"R&amp;D is \$ \*free\*.", "<p>R&amp;D is $ *free*.</p>"),
        ("See [it](javascript:x).", "<p>See <u>it</u><small>(javascript:x)</small>.</p>"),
        ("A <b>tag</b> &lt;i&gt;.", "<p>A &lt;b&gt;tag&lt;/b&gt; &lt;i&gt;.</p>"),
        ("Odd \x1b \u202e.", r"<p>Odd \x1b \u202e.</p>"),
        ("```\n# a\n  *b*\n```", "<pre># a<br>  *b*<br></pre>"),
        (
            "| a | b |\n|---|---|\n| c | 5% |",
            '<div class="scroll"><table><tr><th>a</th><th class="figure">b</th></tr>'
            '<tr><td>c</td><td class="figure">5%</td></tr></table></div>',
        ),
    ],
)
def test_markdown_keeps_its_shape(text, expected):
    assert re.sub(r'\n| dir="auto"', "", render_draft(text, [])) == expected


PIECES = [
    "word",
    "Up",
    "120",
    "7%",
    "well",
    "tolerated",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "# ",
    "- ",
    "  ",
]
PIECES += [
    "2. ",
    "> ",
    "|",
    "---",
    "===",
    "**",
    "*",
    "_",
    "`",
    "```",
    "~~",
    "[",
    "](",
    ")",
    "<x>",
    ". ",
    ":",
    "\f",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_no_letter_or_digit_is_left_out(guard, text):
    shown = Text(render_draft(text, marks_of(guard.check(text), "d1"))).text
    assert re.findall(r"[^\W_]", shown) == re.findall(r"[^\W_]", text)


@pytest.mark.parametrize("text", ["It is **well** tolerated.", "It is 100% safe."])
def test_overlaps_and_emphasis_repeat_no_text_and_make_one_stop(guard, text):
    markup = render_draft(text, marks_of(guard.check(text), "d1"))
    assert Text(markup).text == text.replace("*", "")
    assert markup.count("tabindex") == markup.count("data-sign") == 1


def digests(page):
    return re.findall(r"<dd>([0-9a-f]{64})</dd>", page)


@pytest.mark.parametrize(
    ("change", "changed"),
    [
        ({"text": "We took 120  orders."}, 0),
        ({"facts": FactSet([Fact("orders", 120)])}, 1),
        ({"sources": ["A passage."]}, 1),
        ({"period": "2026-09"}, 2),
        ({"jargon": {"a": "b"}}, 2),
        ({"id": "another name"}, None),
    ],
)
def test_each_digest_follows_its_own_input(guard, change, changed):
    text = "We took 120 orders."
    before, after = (digests(Review(guard, Draft(**{"text": text, **own})).html) for own in ({}, change))
    assert before[0] == sha256(text.encode()).hexdigest()
    assert [old != new for old, new in zip(before, after, strict=True)] == [at == changed for at in range(3)]


def test_the_guards_settings_are_in_the_digest(guard):
    assert digests(Review(guard, "Text.").html)[2] != digests(Review(Guard(), "Text.").html)[2]


def test_shared_facts_are_digested_once_and_only_those_used_are_embedded(guard, monkeypatch):
    calls, to_dict = [], FactSet.to_dict
    monkeypatch.setattr(FactSet, "to_dict", lambda self: calls.append(self) or to_dict(self))
    page = Review(guard, *["We took 120 orders."] * 5).html
    assert len(calls) == 1
    assert "<span>orders</span> <b>120</b>" in page
    assert "secret" not in page


def test_a_long_list_of_operands_is_cut():
    facts = FactSet(Fact(f"part{at}", 1) for at in range(100))
    total = Number(0, 3, "100", 100, None, "derived", tuple(fact.name for fact in facts), "sum")
    page = render_page([Result(Draft("100"), Report((), (total,)), facts)], {})
    assert "and 75 more" in page
    assert "part25" not in page


def test_a_source_passage_is_evidence():
    draft = Draft("The bridge is 412 m long.", sources=["It is a secret. The bridge runs for 412 m."])
    page = Review(Guard(), draft).html
    assert "The bridge runs for 412 m." in page
    assert "secret" not in page


def test_places_are_the_files(guard):
    draft = Draft("We took 120 orders.\n\nWe lost 99.", places=[Place(0, "page 1"), Place(21, "page 7")])
    assert re.findall(r'<td class="place">(.*?)<', Review(guard, draft).html) == ["page 1", "page 7"]


def test_an_unreadable_draft_and_a_lone_surrogate_are_shown(guard):
    page = render_page([Result.unchecked(Draft("Odd \ud800.", "\udcff.md"), "it is damaged")], {})
    assert b"it is damaged" in page.encode()


def test_a_misplaced_number_cites_both_facts():
    facts = [
        Fact(name, value, label="orders", about={"region": name})
        for name, value in [("North", 61), ("South", 48)]
    ]
    page = Review(Guard(facts), "North took 48 orders.").html
    cited = re.findall(r'"caption">(.*?)</p>\s*<div class="fact"><p><span>(.*?)<', page)
    assert cited == [("What belongs here", "orders, North"), ("Has this value", "orders, South")]
