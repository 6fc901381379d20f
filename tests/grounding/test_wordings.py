"""The many ways to word one set of facts. Each line of a file in wordings/ is a case."""

from pathlib import Path

import pytest

from numguard_spacy import Fact, Guard

CASES = [
    (path.stem, line.replace("\\n", "\n"))
    for path in sorted((Path(__file__).parent / "wordings").iterdir())
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize(("facts", "text"), CASES, ids=["-".join(case) for case in CASES])
def test_wording(guards, check_marked, facts, text):
    check_marked(guards[facts], text)


def test_an_unknown_measure_gets_no_suggestion_from_the_sentence_before(guards):
    [finding] = (
        guards["trial"].check("Rash affected 30.0% of the Corvanex arm. Hiccups affected 11.7%.").findings
    )
    assert (finding.text, finding.suggestion) == ("11.7%", None)


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("Mean (SD) age was 54.2 (10.4) years in the Corvanex arm.", "9.8"),
        ("Body weight fell by 7.7 kg with Corvanex.", "6.3"),
        ("In the Corvanex arm, 63 (20.0%) had a rash.", "30.0%"),
    ],
)
def test_the_suggestion_fits_its_sentence(guards, text, suggestion):
    assert [finding.suggestion for finding in guards["trial"].check(text).findings] == [suggestion]


SERVICES = [
    Fact("search", 187, "ms", label="p95 latency", about={"service": "Search v2 cluster"}),
    Fact("checkout", 342, "ms", label="p95 latency", about={"service": "Checkout"}),
]


@pytest.mark.parametrize(
    "text",
    [
        "Search had a p95 latency of 187 ms.",
        "Search had a p99 latency of [[attribution:187]] ms.",
        "Search beat Checkout. The p95 latency of Search was [[attribution:342]] ms.",
    ],
)
def test_names_in_part_and_with_digits(check_marked, text):
    check_marked(Guard(SERVICES), text)
