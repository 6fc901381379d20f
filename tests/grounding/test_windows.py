"""A length of time that only says when another figure was measured is no claim."""

import pytest

from numguard_spacy import Fact, Guard

PLAIN = [Fact("s", 74.3, "%", label="survival"), Fact("n", 212, label="12-h breaches")]
BY_VISIT = [
    Fact(f"r{week}", value, "%", label="response", about={"visit": f"Week {week}"})
    for week, value in ((4, 31.5), (12, 58.2))
]
GUARD = Guard()


@pytest.mark.parametrize(
    ("facts", "text", "flagged"),
    [
        (PLAIN, "Five-year survival was 74.3%.", []),
        (PLAIN, "Survival at three years was 74.3%.", []),
        (PLAIN, "Over two years, survival was 74.3%.", []),
        (PLAIN, "Six months later, survival was 74.3%.", []),
        (PLAIN, "Survival was 74.3% over the three years.", []),
        (PLAIN, "There were 212 breaches of more than twelve hours.", []),
        (PLAIN, "One caution: survival was 74.3%.", []),
        (PLAIN, "Survival was 74.3%, and recovery took three years.", ["three"]),
        (PLAIN, "Survival was 74.3%, on a five-year lease.", ["five"]),
        (PLAIN, "Patients recovered in six days.", ["six"]),
        (PLAIN, "At 58 days, the wait is above target, and survival is 74.3%.", ["58"]),
        (BY_VISIT, "Response was 58.2% within twelve weeks.", []),
        (BY_VISIT, "Response was 58.2% within four weeks.", ["58.2%"]),
    ],
)
def test_only_results_are_claims(facts, text, flagged):
    assert [finding.text for finding in GUARD.check(text, facts=facts).findings] == flagged


def test_a_time_point_that_the_evidence_lacks_does_not_pass():
    assert not GUARD.check("Response was 58.2% within nine weeks.", facts=BY_VISIT).passed


def test_a_window_is_not_listed():
    report = GUARD.check("Survival at three years was 74.3%.", facts=PLAIN)
    assert [number.status for number in report.numbers] == ["grounded"]


def test_a_length_of_time_may_have_no_unit_of_its_own():
    report = GUARD.check("Survival at two to three years was 74.3%.", facts=PLAIN)
    assert report.numbers[-1].status == "grounded"


BANDS = [
    Fact(f"b{at}", value, "%", label="cycling", about={"age": band})
    for at, (band, value) in enumerate([("18-29", 41.3), ("30-59", 28.6), ("60-69", 17.2), ("70+", 8.4)])
]


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("Cycling was 41.3% among those under 30.", []),
        ("Cycling was 28.6% among those under 30.", ["28.6%"]),
        ("Cycling was 28.6% among those aged 30 to 59.", []),
        ("Cycling was 17.2% among people in their sixties.", []),
        ("Cycling was 8.4% among people in their sixties.", ["8.4%"]),
        ("Cycling was 8.4% among those aged 70 or older.", []),
        ("Cycling was 8.4% among those over 69.", []),
    ],
)
def test_a_band_may_be_spelled_another_way(text, flagged):
    assert [finding.text for finding in GUARD.check(text, facts=BANDS).findings] == flagged


@pytest.mark.parametrize(
    "text", ["Cycling was 28.6% among those under 60.", "At 70+, 8.4% cycle, in 18 to 29 towns."]
)
def test_what_is_no_band_of_the_evidence_stays_a_claim(text):
    assert not GUARD.check(text, facts=BANDS).passed
