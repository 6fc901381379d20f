import pytest

from numguard_spacy import Fact, Guard

SOURCES = [
    "The Lisbon office employs 340 people, while the Oslo office employs 125.",
    "In 2025 the firm shipped 8,200 bicycles, up from 6,900 in 2024. It recalled 410 of them.",
    "| Model | Price |\n|-|-|\n| Tourer | $1,450 |\n| Racer | $2,990 |",
    "The warranty was extended on 3 March 2025.",
]
SENTENCES = [
    Fact("a", 91.4, "%", sentence="Punctuality on the Coast line was 91.4%."),
    Fact("b", 84.2, "%", sentence="Punctuality on the Valley line was 84.2%."),
    Fact("c", 7.5, "%", sentence="The cancellation rate on the Valley line was 7.5%, across 1,260 services."),
    Fact("d", 52_300, "journeys", sentence="The Coast line carried 52,300 journeys."),
    Fact("e", 17_900, "journeys", sentence="The Valley line carried 17,900 journeys."),
]


@pytest.mark.parametrize(
    "text",
    [
        "There are 340 staff in Lisbon and 125 in Oslo.",
        "The Oslo office has [[attribution:340]] staff.",
        "It shipped 8,200 bicycles in 2025.",
        "It shipped [[attribution:6,900]] bicycles in 2025.",
        "Shipments of bicycles rose 19% in 2025.",
        "The firm recalled 410 bicycles.",
        "The firm recalled [[attribution:8,200]] bicycles.",
        "The Racer costs $2,990.",
        "The Tourer costs [[attribution:$2,990]].",
        "The Tourer costs [[numbers_grounded:$1,540]].",
        "The warranty was extended on March 3, 2025.",
        "The warranty was extended on [[dates:March 5, 2025]].",
    ],
)
def test_an_answer_against_its_passages(check_marked, text):
    check_marked(Guard(), text, sources=SOURCES)


@pytest.mark.parametrize(
    "text",
    [
        "Punctuality was 91.4% on the Coast line and 84.2% on the Valley line.",
        "Punctuality on the Valley line was [[attribution:91.4%]].",
        "The Valley line struggled. Its punctuality was [[attribution:91.4%]].",
        "Punctuality on the Valley line was [[attribution:7.5%]].",
        "The Valley line ran 1,260 services.",
        "Together the lines carried 70,200 journeys.",
        "The Coast line carried 74.5% of journeys.",
    ],
)
def test_facts_that_have_only_a_sentence(check_marked, text):
    check_marked(Guard(SENTENCES), text)


@pytest.mark.parametrize(
    "text",
    [
        "Revenue was £616,420, and flour cost £4,750.",
        "Mill's revenue was [[numbers_grounded:£4,750]].",
        "Mill's revenue from catering was £9,300.",
    ],
)
def test_facts_and_passages_together(guards, check_marked, text):
    sources = ["Flour cost £4,750.", "Catering revenue at Mill came to £9,300."]
    check_marked(guards["bakery"], text, sources=sources)
