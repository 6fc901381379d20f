import pytest

from numguard_spacy import Fact, FactSet
from numguard_spacy.drafting.replies import edition_faults
from numguard_spacy.report import Number, Report

FACTS = FactSet([Fact("open", 4, "kWh", label="tickets", about={"due": "TBD", "karyotype": "46,XX"})])
SUPPORTED = Report(numbers=(Number(0, 1, "4", 4, None, "grounded", ("open",)),))


def faults(text):
    return [fault.text for fault in edition_faults(text, SUPPORTED, FACTS)]


@pytest.mark.parametrize(
    "placeholder",
    [
        *("$XX,XXX", "$X", "€x.xx", "$N", "$###", "$___", "XX", "xx.x", "X,XXX", "1,2XX", "20XX", "4.X"),
        *("[insert total]", "[Month]", "[X]", "[REVENUE]", "[$ amount]", "[Your name here]"),
        *("{value}", "{{ revenue }}", "{total:,.0f}", "<number>", "<insert value>", "<|im_end|>"),
        *("TBC", "TODO", "NaN", "???", "_____"),
    ],
)
def test_a_placeholder(placeholder):
    assert faults(f"Revenue was {placeholder} this month (or {placeholder}).") == [placeholder]


@pytest.mark.parametrize(
    "text, found",
    [
        ("Churn was X%, then Y percent.", ["X", "Y"]),
        ("Churn was ##.#% on $X.XM, or X million.", ["##.#", "$X.X", "X"]),
        ("I’m really sorry, but here it is.", ["I’m really sorry"]),
        ("Apologies for the confusion.", ["Apologies"]),
        ("Unfortunately I am unable to provide that.", ["I am unable to provide"]),
        ("As an AI, I lack opinions.", ["As an AI"]),
    ],
)
def test_what_is_found(text, found):
    assert faults(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "Sales of the Model X, in XXL too, grew 3x on X (Twitter) and Xbox.",
        "See [the table](t.md), [the notes][n], ![a chart](c.png) and [1].[^a]\n\n[n]: https://example.org/n",
        "The ratio was 1.2 (95% confidence interval [CI], [0.9, 1.5]); median [range] 4 [preliminary].",
        "- [x] Done\n- [ ] Open\n\n___\n\n## 5% up\n\nA __bold__ word. Why? 5% left.",
        "It was <0.05 in A and >3 in B,<br>by m<sup>2</sup>: <https://example.org>.",
        "Tickets due TBD used 4 [kWh], and all were 46,XX.",
        "We are sorry for the delay. I cannot thank the team enough. I am sorry to report a fall.",
        'One wrote "I can\'t complete my order".\n\n> Sorry, never again.',
        "As an AI company, we grew.",
    ],
)
def test_what_belongs_in_a_report(text):
    assert faults(text) == []


def test_a_fault_has_its_place():
    [fault] = edition_faults("Title\n\nIt was $XX.", SUPPORTED, FACTS)
    assert (fault.start, fault.end, fault.line, fault.column) == (14, 17, 3, 8)
