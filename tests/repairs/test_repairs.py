import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numguard_spacy import Fact, Guard, evaluate
from numguard_spacy.repairs import repair, repair_fully
from numguard_spacy.repairs.grammar import article, plural, singular

JARGON = {
    "nugget": "figure",
    "ask": "request",
    "learnings": "lessons",
    "guesstimate": "estimate",
    "deep dive": "analysis",
    "north star": "main goal",
    "touchpoint": "point of contact",
    "churn": "customer churn",
    "ARR": "annual revenue",
    "pact": "SLA",
    "body": "person",
    "kidney score": "eGFR",
    "silo": "unit",
    "P0": "urgent",
    "pile": "dozen",
    "yard": "billion",
    "circa-ish": "over",
    "blah": "",
    "add-on": "extra",
    "move the needle": "make a difference",
}
FACTS = [
    Fact("share", 63.6, "%", sample_size=22),
    Fact("count", 14, "accounts", label="accounts", sample_size=22),
]


@pytest.fixture(scope="module")
def guard():
    return Guard(FACTS, jargon=JARGON)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One nugget stands out.", "One figure stands out."),
        ("Nuggets follow. The NUGGETS matter.", "Figures follow. The FIGURES matter."),
        ("# Our North Star", "# Our Main Goal"),
        ("# THE BIG ASK", "# THE BIG REQUEST"),
        ("It is a guesstimate. A guesstimate!", "It is an estimate. An estimate!"),
        ("An ask, or an **ask**.", "A request, or a **request**."),
        ("A GUESSTIMATE ONLY", "AN ESTIMATE ONLY"),
        ("It is a\r\nguesstimate.", "It is an\r\nestimate."),
        ("See the plan A guesstimate.", "See the plan A estimate."),
        ("We signed a pact with a silo.", "We signed an SLA with a unit."),
        ("Our deep dives and touchpoints.", "Our analyses and points of contact."),
        ("A key learning.", "A key lesson."),
        ("A deep-dive, and more deep-dives.", "An analysis, and more analyses."),
        ("Add-ons sell.", "Extras sell."),
        ('She said "it is 63.6%." Then she left.', 'She said "it is 63.6% (preliminary)." Then she left.'),
        ("(It is 63.6%.)", "(It is 63.6% (preliminary).)"),
        ("It is **63.6%**. It is `63.6%`.", "It is **63.6%** (preliminary). It is `63.6%` (preliminary)."),
        ("We need bodies.", "We need people."),
        (
            "ARR grew, and so did the ARR of others.",
            "Annual revenue grew, and so did the annual revenue of others.",
        ),
        ("Kidney score matters.", "eGFR matters."),
        ("Churn hurts.", "Customer churn hurts."),
        ("The nugget's source.", "The figure's source."),
        ("> keep to the north\n> star always.", "> keep to the main\n> goal always."),
        ("See [the nugget](https://a.example/nugget).", "See [the figure](https://a.example/nugget)."),
        ("`nugget` is a nugget.", "`nugget` is a figure."),
        ("```\nnugget\n```\nA nugget.", "```\nnugget\n```\nA figure."),
        ("The reorder rate was 63.6%.", "The reorder rate was 63.6% (preliminary)."),
        ("Of them, 14 accounts (63.6%) came back.", "Of them, 14 accounts (63.6%) came back (preliminary)."),
        ("The rate, 63.6%, is a nugget.", "The rate, 63.6%, is a figure (preliminary)."),
        (
            "| accounts | rate |\n|---|---|\n| 14 | 63.6% |\n",
            "| accounts | rate |\n|---|---|\n| 14 (preliminary) | 63.6% |\n",
        ),
    ],
)
def test_repairs(guard, text, expected):
    assert repair(text, guard.check(text)) == expected
    assert repair(expected, guard.check(expected)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A P0 fault.",
        "We sold a pile of them.",
        "It cost 5 yards.",
        "It was circa-ish 50%.",
        "There is no word for blah.",
        "Keep the **north** star.",
        "It moves the needle.",
        "~~~\rnugget\r~~~",
        "See [this](nugget) and ![that](<a nugget> 'nugget').",
        "See [this][nugget] and [nugget].\n\n[nugget]: /a",
        "See https://a.example/?q=nugget, nugget@a.example, docs/nugget/a or my-nugget.csv.",
        'A <a title="nugget">tag</a>, <code>nugget</code>, {{ nugget }} and <!-- nugget -->.',
        "Code:\n\n    nugget = 1\n    print(nugget)\n",
        "~~~sql\r\nselect nugget\r\n\r\nfrom nugget\r\n~~~\r\n",
        "- Step:\n  ```\n  nugget\n  ```\n",
        "```\nnugget, in a fence that is never closed",
        "``a ` nugget``",
        "---\nlayout: nugget\n---\nText.",
        "```\nreorder rate: 63.6%\n```\n",
    ],
)
def test_leaves_alone_what_is_not_safe(guard, text):
    assert repair(text, guard.check(text)) == text


def test_repairs_only_the_checks_asked_for(guard):
    text = "The nugget is 63.6%."
    assert repair(text, guard.check(text), ["preliminary"]) == "The nugget is 63.6% (preliminary)."
    assert repair(text, guard.check(text), ["jargon"]) == "The figure is 63.6%."


@pytest.mark.parametrize(
    ("jargon", "text", "expected"),
    [
        ({"ping": "pong", "pong": "ping"}, "Go ping and pong.", "Go ping and pong."),
        ({"ping": "call", "call back": "reply"}, "We ping back.", "We reply."),
        ({"solid": "flawless"}, "It is solid.", "It is solid."),
    ],
)
def test_a_full_repair_settles(jargon, text, expected):
    def check(text):
        return evaluate(text, jargon=jargon, banned_phrases=["flawless"])

    assert repair_fully(text, check) == (expected, check(expected))


@pytest.mark.parametrize(
    "pair",
    ["case cases", "box boxes", "policy policies", "day days", "child children", "data data", "loss losses"],
)
def test_plurals(pair):
    one, many = pair.split()
    assert (plural(one), singular(many)) == (many, one)


@pytest.mark.parametrize("phrase", ["an hour", "a user", "an update", "an x-ray", "a KPI", "an unidentified"])
def test_articles(phrase):
    expected, word = phrase.split()
    assert article(word) == expected


WORDS = [
    *JARGON,
    "nuggets",
    "a",
    "an",
    "the",
    "of",
    "than",
    "63.6%",
    "14",
    "$5",
    "twenty",
    "half",
    "million",
    "2026",
]
GAPS = [" ", " ", " ", "-", ". ", ", ", "\n", "\n\n", " **", "` ", " | ", " (", ") ", '." ']


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=1, max_size=14))
def test_no_number_changes_and_a_second_repair_does_nothing(guard, parts):
    def numbers(text):
        return re.findall(r"\d+", text), [(n.value, n.text) for n in guard.check(text).numbers]

    text = "".join(word + gap for word, gap in parts)
    repaired, _ = repair_fully(text, guard.check)
    assert numbers(repaired) == numbers(text)
    assert numbers(repair(text, guard.check(text))) == numbers(text)
    assert repair_fully(repaired, guard.check)[0] == repaired


@pytest.mark.parametrize(
    "marked",
    [
        "North had 63.6%^, and South had 41.7%.",
        "North had 63.6% in the pilot^ while South had 41.7%.",
        "South had 41.7%; North had **63.6%**^, which is high.",
        "North had 63.6%^ (South: 41.7%).",
        "South had 41.7% (North: 63.6%^), as planned.",
        "In North, 14 accounts (63.6%) came back^, against 41.7% in South.",
        "North had 63.6% across Home and Garden^ and South had 41.7%.",
        "North had 63.6%^, South 41.7% and West 12.5%^.",
        "North had 63.6%, and West had 12.5%^.",
        'She said "North had 63.6%^", and South had 41.7%.',
        "She said “North had 63.6%^”.",
        'North had 63.6% in the "pilot"^.',
    ],
)
def test_the_label_closes_the_small_samples_own_clause(marked):
    facts = [
        Fact(region, rate, "%", about={"region": region}, sample_size=size)
        for region, rate, size in [("North", 63.6, 22), ("South", 41.7, 480), ("West", 12.5, 8)]
    ]
    facts.append(Fact("accounts", 14, "accounts", about={"region": "North"}, sample_size=22))
    text, labelled = marked.replace("^", ""), marked.replace("^", " (preliminary)")
    assert repair(text, evaluate(text, facts)) == labelled
    assert evaluate(labelled, facts).passed
