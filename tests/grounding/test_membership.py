import pytest

from numguard_spacy import Fact, FactSet, evaluate

FACTS = FactSet(
    [
        Fact("treated", 19, "participants"),
        Fact("rate", 79.23, "%", sentence="The rate was 79.23% across 412 sites.", sample_size=5),
        Fact("revenue", 1_200_000, "USD"),
        Fact("change", -2.3),
        Fact("pending", None),
    ],
    context_values=[33],
)


def statuses(text, profile, facts=FACTS, **options):
    return [number.status for number in evaluate(text, facts, profile=profile, **options).numbers]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("19% had an event.", "grounded"),
        ("It was 79.3%.", "grounded"),
        ("It was 79.31%.", "ungrounded"),
        ("It was 79%.", "ungrounded"),
        ("It was 19.05.", "grounded"),
        ("It was 19.06.", "ungrounded"),
        ("It was 1,201,200.", "grounded"),
        ("It was 1,201,201.", "ungrounded"),
        ("It was $1.2 million.", "grounded"),
        ("It was −2.3.", "grounded"),
        ("It was 2.3.", "ungrounded"),
        ("It was 33%.", "grounded"),
        ("There were 412 sites.", "ungrounded"),
        ("There were twelve sites.", "unchecked"),
    ],
)
def test_membership(text, status):
    assert statuses(text, "membership") == [status]


def test_a_fact_set_replaces_the_tolerances():
    exact = FactSet([Fact("a", 100)], abs_tol=0, rel_tol=0)
    loose = FactSet([Fact("a", 100)], rel_tol=1)
    assert statuses("It was 100.01.", "membership", exact) == ["ungrounded"]
    assert statuses("It was 0.", "membership", loose) == ["grounded"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was 79.2%.", ["grounded"]),
        ("It was 79.24%.", ["grounded"]),
        ("It was 79.3%.", ["ungrounded"]),
        ("It was 7%.", ["ungrounded"]),
        ("It cost $5.", ["ungrounded"]),
        ("There were 9 sites.", ["unchecked"]),
        ("There were 10 sites.", ["ungrounded"]),
        ("There were 412 sites.", ["grounded"]),
        ("There were 2,000 sites.", ["ungrounded"]),
    ],
)
def test_threshold(text, expected):
    assert statuses(text, "threshold") == expected


def test_threshold_leaves_years_aside():
    assert evaluate("There were 1950 sites in 2099.", FACTS, profile="threshold").passed
    assert not evaluate("There were 2100 sites.", FACTS, profile="threshold").passed


@pytest.mark.parametrize("profile", ["membership", "threshold"])
def test_numbers_in_sources_count(profile):
    assert statuses("We sold 57 vans.", profile, sources=["Sales came to 57 vans."]) == ["grounded"]


@pytest.mark.parametrize(
    ("profile", "checks"),
    [("membership", {"unsupported_claims", "required_facts"}), ("threshold", {"jargon"})],
)
def test_only_the_profiles_own_checks_run(profile, checks):
    report = evaluate(
        "The nugget, 79.2%, is a miracle, and unchanged since 3 May 2026.",
        FACTS,
        banned_phrases=["miracle"],
        jargon={"nugget": "figure"},
        required_names=["treated"],
        first_edition=True,
        profile=profile,
    )
    assert {finding.check for finding in report.findings} == checks
