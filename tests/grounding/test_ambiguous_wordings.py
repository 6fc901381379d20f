"""Wordings that only the evidence can settle."""

import pytest

from numguard_spacy import Fact, Guard

GUARD = Guard(
    [
        Fact("a", 1_420_000, label="Journeys", period="2026-08"),
        Fact("b", 1_500_000, label="Journeys", period="2026-09"),
        Fact("c", 3.2, "m", label="Wall height"),
        Fact("d", 8000, "USD", label="Takings", period="2026-08"),
        Fact("e", 7600, "USD", label="Takings", period="2026-09"),
        Fact("f", 412, label="Patients screened"),
        Fact("g", 300, label="Patients randomised"),
    ]
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Journeys climbed to 1.5m in September.", True),
        ("Journeys climbed to 1.6m in September.", False),
        ("Journeys climbed to 1.5 m in September.", False),
        ("The wall height is 3.2m.", True),
        ("The wall height is 1.5m.", False),
        ("Takings were off 5% in September.", True),
        ("Takings were off 8% in September.", False),
        ("112 screened patients were not randomised.", True),
        ("121 screened patients were not randomised.", False),
    ],
)
def test_the_evidence_settles_a_wording(text, expected):
    assert GUARD.check(text).passed is expected


def test_a_cubed_unit_in_a_heading_is_no_footnote():
    rows = [["Group", "Volume (mm³)"], ["Control", "1,460"], ["Treated", "890"]]
    assert Guard().check("Treated volume was 890 mm³.", tables=[{"rows": rows}]).passed


def test_those_who_lack_something_do_not_deny_it():
    facts = [Fact("a", 260, label="Participants enrolled"), Fact("b", 195, label="Participants with asthma")]
    assert Guard(facts).check("Sixty-five participants (25%) had no asthma.").passed
