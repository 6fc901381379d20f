"""The many ways to word one set of facts. Each line of a file in wordings/ is a case."""

from pathlib import Path

import pytest

CASES = [
    (path.stem, line.replace("\\n", "\n"))
    for path in sorted((Path(__file__).parent / "wordings").iterdir())
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize(("facts", "text"), CASES)
def test_wording(guards, check_marked, facts, text):
    check_marked(guards[facts], text)


def test_an_unknown_measure_gets_no_suggestion_from_the_sentence_before(guards):
    [finding] = (
        guards["trial"].check("Rash affected 30.0% of the Corvanex arm. Hiccups affected 11.7%.").findings
    )
    assert (finding.text, finding.suggestion) == ("11.7%", None)
