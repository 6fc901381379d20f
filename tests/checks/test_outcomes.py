"""How sure a finding is, and what it tells a writer, a model and a reviewer."""

import pytest

from numguard_spacy import Fact, FactSet, Guard, evaluate
from numguard_spacy.facts.origin import Origin

FACTS = FactSet(
    [
        Fact("cash", 31_600_000, "USD", label="cash"),
        Fact("burn", 2_100_000, "USD", label="net burn"),
        Fact("margin", 46.8, "%", label="gross margin"),
        Fact("waste", 6.4, "%", label="waste rate"),
        Fact("members", 12_940, label="loyalty members"),
        Fact("quay", 318_450, "USD", label="revenue", about={"shop": "Quay"}),
        Fact("mill", 201_730, "USD", label="revenue", about={"shop": "Mill"}),
        Fact("plan", 340_000, "USD", label="revenue", about={"shop": "Quay", "scenario": "budget"}),
    ]
)


def finding_of(text, facts=FACTS, **options):
    findings = evaluate(text, facts, **options).findings
    assert len(findings) == 1
    return findings[0]


@pytest.mark.parametrize(
    ("text", "outcome", "suggestion"),
    [
        ("Cash was $31.6B.", "contradicted", "$31.6M"),
        ("Cash was $2.1M.", "contradicted", "$31.6M"),
        ("Gross margin was 48.6%.", "contradicted", "46.8%"),
        ("Mill's revenue was $318K.", "contradicted", "$202K"),
        ("We have more than 14,000 loyalty members.", "contradicted", "12,000"),
        ("We have fewer than 12,000 loyalty members.", "contradicted", "13,000"),
        ("Our rival is worth $2.3M.", "unverified", None),
        ("About 50% of shoppers prefer our packaging.", "unverified", None),
        ("Customer happiness was 46.8%.", "unverified", None),
    ],
)
def test_only_a_contradiction_has_a_suggestion(text, outcome, suggestion):
    finding = finding_of(text)
    assert (finding.outcome, finding.suggestion) == (outcome, suggestion)
    assert not suggestion or evaluate(text.replace(finding.text, suggestion), FACTS).passed


@pytest.mark.parametrize(
    ("value", "unit", "written", "suggestion"),
    [
        (23_166_000_000, "USD", "$23,166", "$23.2 billion"),
        (1_139_000, "USD", "$1,139", "$1,139,000"),
        (4_200_000, "USD", "$4.2", "$4.2 million"),
        (18_650_000, "EUR", "€18.65 billion", "€18.65 million"),
        (286_300, "USD", "$286.3M", "$286.3K"),
        (1_280_000, "GBP", "$1.28m", "£1.28m"),
        (42, "bps", "42%", "42 basis points"),
        (1.6, "years", "1.6 months", None),
        (412.6, "g", "412.6 kg", None),
        (24.34, "°C", "24.34°F", None),
    ],
)
def test_a_wrong_unit_keeps_its_digits_or_gets_no_suggestion(value, unit, written, suggestion):
    finding = finding_of(f"The allowance was {written}.", [Fact("x", value, unit, label="allowance")])
    assert (finding.check, finding.suggestion) == ("units", suggestion)


def test_a_guess_is_named_without_its_figure():
    finding = finding_of("It was 55.", [Fact("loans", 412, label="loans")], profile="membership")
    assert finding.message == "No fact supports 55. Check it against loans."
    assert (finding.outcome, finding.suggestion) == ("unverified", None)


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [
        ("Customer happiness was 46.8%.", "Customer happiness", "gross margin"),
        ("Our markup was 46.8%.", "markup", "gross margin"),
        ("The spoilage rate was 6.4%.", "spoilage rate", "waste rate"),
        ("We have 12,940 cardholders.", "cardholders", "loyalty members"),
        ("The piggybank was $31.6M.", "piggybank", "cash"),
        ("Uptown brought in $201,730 of revenue.", "Uptown", "Mill"),
    ],
)
def test_the_alias_that_a_finding_offers_mends_it(text, words, name):
    finding = finding_of(text)
    assert finding.check == "unconfirmed"
    assert finding.message.endswith(f'add "{words}" as an alias of "{name}".')
    assert finding.detail["alias"] == {"name": name, "alias": words}
    assert evaluate(text, FactSet(FACTS, aliases={name: [words]})).passed


@pytest.mark.parametrize(
    "text",
    [
        "Gross margin in Germany was 46.8%.",
        "The markup was budgeted at 46.8%.",
        "Quay's footfall was $340,000.",
    ],
)
def test_no_alias_is_offered_where_none_would_mend(text):
    assert "alias" not in finding_of(text).detail


ORIGIN = Origin("packs/june.xlsx", "Sales", "D7", "Revenue by region")


@pytest.mark.parametrize(
    ("fields", "described"),
    [
        ({"label": "revenue", "about": {"region": "West"}}, "revenue for West"),
        ({"label": "revenue", "about": {"scenario": "budget"}, "period": "2026"}, "revenue (budget) in 2026"),
        ({"about": {"region": "West"}}, 'the figure for West under "Revenue by region"'),
        (
            {"about": {"region": "West", "statistic": "N"}},
            'the group size for West under "Revenue by region"',
        ),
    ],
)
def test_a_message_describes_a_fact_by_its_words_and_its_cell(fields, described):
    facts = [Fact("value[West]#2", 274_894, origin=ORIGIN, **fields)]
    message = finding_of("It was 5.", facts, profile="membership").message
    assert message.endswith(f" {described} (june.xlsx, Sales, D7).")


MIXED = "Cash was $2.1M.\nCustomer happiness was 46.8%."


def test_unverified_figures_can_be_warnings_while_contradictions_block():
    guard = Guard(FACTS, unverified="WARN")
    assert [(each.text, each.severity) for each in guard.check(MIXED).findings] == [
        ("$2.1M", "ERROR"),
        ("46.8%", "WARN"),
    ]
    assert guard.check("Customer happiness was 46.8%.").passed


def test_feedback_gives_a_figure_only_for_a_contradiction():
    _, contradicted, unverified = evaluate(MIXED, FACTS).feedback().splitlines()
    assert contradicted.startswith("- Line 1: ")
    assert contradicted.endswith('Write "$31.6M" in place of "$2.1M".')
    assert unverified.startswith('- Line 2: The evidence does not support "46.8%" here.')
    assert "margin" not in unverified
    assert evaluate("Cash was $31.6M.", FACTS).feedback() == ""


def test_an_explanation_has_the_words_for_and_against_with_their_offsets():
    text = "**Mill** revenue was $318K."
    [number] = evaluate(text, FACTS, explain=True).numbers
    best, *others = number.evidence
    assert (best["facts"], best["agrees"]) == (["mill"], False)
    assert (["quay"], True) in [(each["facts"], each["agrees"]) for each in others]
    in_favour = {
        text[word["start"] : word["end"]] for word in best["words"] if word["text"] and word["weight"] > 0
    }
    assert in_favour == {"Mill", "revenue"}
    assert evaluate(text, FACTS).numbers[0].evidence is None


def test_an_explanation_says_why_a_figure_with_the_value_was_not_accepted():
    facts = [
        Fact(shop, value, "GBP", label="revenue", about={"shop": shop})
        for shop, value in (("Mill", 2017), ("Quay", 3184))
    ]
    (number,) = Guard(facts, explain=True).check("Mill's revenue was £3,184.").numbers
    (agreeing,) = [entry for entry in number.evidence if entry["agrees"]]
    assert isinstance(agreeing["odds"], float)
    assert agreeing["doubts"] and all(doubt["weight"] < 0 for doubt in agreeing["doubts"])
