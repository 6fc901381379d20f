"""The word lists let a writer's own words through, and keep different things apart."""

import pytest

from numguard_spacy import Fact, Guard, lexicon


def passes(label, text):
    facts = [Fact("meant", 412, label=label), Fact("other", 97, label="Zinc")]
    return Guard(facts).check(text).passed


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Discontinued", "In all, 412 withdrew."),
        ("Homicides", "There were 412 murders."),
        ("Redundancies", "There were 412 layoffs."),
        ("Arthralgia", "Joint pain affected 412."),
        ("Netherlands", "The Dutch figure was 412."),
        ("Seniors", "The elderly made up 412."),
        ("Rollbacks", "We had 412 reverts."),
        ("Revenue", "The headline takeaway is a stellar 412 in revenue."),
        ("Complaints", "Complaints hover at a stubborn 412."),
    ],
)
def test_a_writers_own_words_pass(label, text):
    assert passes(label, text)


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("Orders", "Customers"),
        ("R&D", "D&A"),
        ("Imports", "Exports"),
        ("Burglary", "Robbery"),
        ("Immigrants", "Emigrants"),
        ("Accounts receivable", "Payables"),
        ("LDL", "HDL"),
        ("Austria", "Australia"),
        ("Tickets opened", "Income"),
        ("Marketing", "Markets"),
    ],
)
def test_different_things_are_no_synonyms(label, said):
    assert not passes(label, f"{said} came to 412.")


@pytest.mark.parametrize(
    "measure",
    lexicon.entries(
        """Adoption, Candidates, Collections, Deliveries, Depression, Donations, Elections, Engagement,
        Equipment, Facilities, Impairments, Inflation, Measles, Options, Prices, Remission, Stores,
        Subsidies, Units, Warranties"""
    ),
)
def test_no_plain_word_hides_a_measure_with_its_stem(measure):
    assert not passes("Revenue", f"{measure} came to 412.")


@pytest.mark.parametrize("name", lexicon.load("plain"))
def test_plain_words_are_sorted_and_listed_once(name):
    words = lexicon.entries(lexicon.load("plain")[name])
    assert words == sorted(set(words))


def test_an_acronym_may_have_a_role_among_its_letters():
    assert not passes("Budget net sales", "BNS came to 413.")
    assert passes("Mean pain score", "The mean MPS was 412.")


def test_a_word_of_the_title_may_still_describe_a_row():
    table = {"title": "Outlay by cost type", "rows": [["", "Amount"], ["Opex", "412"], ["Zinc", "97"]]}
    passed = [Guard().check(f"Costs were {value}.", tables=[table]).passed for value in (412, 97)]
    assert passed == [True, False]
