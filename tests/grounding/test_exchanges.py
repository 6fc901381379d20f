"""One word in the place of a passage's own is enough, however many others the two sentences share."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def passage(text):
    return {"sources": [text]}


MARKET = passage("Kestrel held 38% of the European tablet market in 2025. Omira held 21%, and Tarn 9%.")
LOANS = passage("Refinance applications rose 14% last week. Purchase applications were little changed.")
PAYMENTS = passage("The platform handled 12,400 transactions in March. It has 860 merchants.")
HARMS = passage("In the trial, nausea was reported by 17% of patients. Gross profit was $4.2 million.")
MOVES = passage(
    "Revenue rose to $48 million. The mill added 340 jobs. The bank held its rate unchanged at 4.5%."
)
COVER = passage("Trips over 45 days are not covered. Bags under 23 kg are carried free.")
AIMS = passage(
    "The council plans to build 450 homes. The bridge was initially priced at $12 million. "
    "Analysts expect revenue of $90 million."
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kestrel held 38% of the European tablet market.", True),
        ("Omira held 38% of the European tablet market.", False),
        ("Omira held 21% of the European tablet market in 2025.", True),
        ("Kestrel led Omira with 38% of the tablet market.", True),
        ("Kestrel held 21% of the European tablet market.", False),
        ("The leader held 38% of the European tablet market.", True),
    ],
)
def test_another_name(text, expected):
    assert GUARD.check(text, **MARKET).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Refinance applications rose 14% last week.", True),
        ("Purchase applications rose 14% last week.", False),
        ("Applications to refinance rose 14% last week.", True),
        ("Refinancing applications rose 14% last week.", True),
    ],
)
def test_another_modifier(text, expected):
    assert GUARD.check(text, **LOANS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The platform handled 12,400 transactions in March.", True),
        ("The platform handled 12,400 merchants in March.", False),
        ("The platform has 860 merchants.", True),
        ("The platform has 860 transactions.", False),
        ("The platform handled 12,400 payments in March.", True),
        ("The platform has 860 sellers.", True),
    ],
)
def test_another_thing_counted(text, expected):
    assert GUARD.check(text, **PAYMENTS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nausea was reported by 17% of patients.", True),
        ("Rash was reported by 17% of patients.", False),
        ("Gross profit came to $4.2 million.", True),
        ("Net profit came to $4.2 million.", False),
        ("In the trial, 17% of patients felt sick.", True),
    ],
)
def test_a_sibling(text, expected):
    assert GUARD.check(text, **HARMS).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue climbed to $48 million.", True),
        ("Revenue rose by $48 million.", False),
        ("The mill gained 340 jobs.", True),
        ("The mill shed 340 jobs.", False),
        ("The bank kept its rate at 4.5%.", True),
        ("The bank raised its rate to 4.5%.", False),
    ],
)
def test_moves(text, expected):
    assert GUARD.check(text, **MOVES).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Trips over 45 days aren't covered.", True),
        ("Trips over 45 days are covered.", False),
        ("Bags under 23 kg are carried for free.", True),
        ("Bags under 23 kg are not carried free.", False),
        ("Trips over 45 days are excluded.", True),
    ],
)
def test_a_denied_predicate(text, expected):
    assert GUARD.check(text, **COVER).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The report does not say that Omira held 38%.", True),
        ("Omira held 38%.", False),
        ("Omira's share was not 38%.", True),
        ("Kestrel's share of the tablet market was not 38%.", False),
        ("It is not true that Tarn held 21% of the market.", True),
        ("It is true that Tarn held 21% of the market.", False),
    ],
)
def test_a_denial_of_what_the_passage_does_not_say(text, expected):
    assert GUARD.check(text, **MARKET).passed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The council intends to build 450 homes.", True),
        ("The council built 450 homes.", False),
        ("The bridge was originally priced at $12 million.", True),
        ("The bridge finally cost $12 million.", False),
        ("Analysts see revenue of $90 million.", True),
        ("Revenue was $90 million.", False),
    ],
)
def test_an_aim_is_no_result(text, expected):
    assert GUARD.check(text, **AIMS).passed is expected


@pytest.mark.parametrize(
    ("evidence", "text", "ending"),
    [
        (LOANS, "Purchase applications rose 14% last week.", "the passage says that of something else"),
        (MOVES, "Revenue rose by $48 million.", "that is what it moved to"),
        (COVER, "Trips over 45 days are covered.", "only one of the two negates it"),
    ],
)
def test_a_finding_ends_with_the_reason(evidence, text, ending):
    [finding] = GUARD.check(text, **evidence).findings
    assert finding.message.endswith(f", but {ending}.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tarn held 9% of the European tablet market in 2025.", True),
        ("Tarn held 38% of the European tablet market in 2025.", False),
    ],
)
def test_a_name_outweighs_the_words_that_a_passage_leaves_to_be_understood(text, expected):
    passage = "Kestrel held 38% of the European tablet market in 2025. Omira held 21%, and Tarn 9%."
    assert GUARD.check(text, sources=[passage]).passed is expected
