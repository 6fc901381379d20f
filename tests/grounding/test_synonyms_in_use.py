"""A sentence that names a row in its field's other words passes with that row's figure, and with no other."""

import pytest

from numguard_spacy import Guard, lexicon
from numguard_spacy.facts.synonyms import SYNONYMS
from numguard_spacy.text.words import stems

TABLES = {
    "income": """Net sales; Cost of products sold; Gross profit; Employee benefits expense; Exceptional items;
        Income from operations; Finance expense; Finance income; Income before income taxes;
        Provision for income taxes; Net earnings""",
    "position": """Cash and cash equivalents; Trade debtors; Contract assets; Tangible fixed assets;
        Trade creditors; Contract liabilities; Current borrowings; Non-current borrowings; Share premium;
        Accumulated losses""",
    "cash": """Net cash provided by operating activities; Payments for property, plant and equipment;
        Purchase of own shares; Proceeds from borrowings; Repayment of borrowings; Interest paid""",
    "provisions": """Additional provisions; Utilised; Unused amounts reversed; Unwinding of discount;
        Exchange differences""",
    "options": "Granted; Exercised; Forfeited",
    "bank": """Net interest income; Noninterest income; Noninterest expense; Provision for credit losses;
        Allowance for loan losses; Net charge-offs; Demand deposits""",
    "charity": "Individual giving; Gifts in kind; Box office; Light and heat; Bank charges",
    "disposition": """Assessed for eligibility; Withdrawal by subject; Physician decision; Lost to follow-up;
        Lack of efficacy; Protocol violation""",
    "events": """Gastrointestinal disorders; Nervous system disorders; Dysgeusia; Rhinorrhoea; Hyperkalaemia;
        Hypokalaemia; Paraesthesia; Tachycardia; Bradycardia""",
    "industry": """Accommodation and food services; Finance and insurance; Mining and quarrying;
        Public administration""",
    "tenure": "Owned outright; Private rented; Social rented",
    "answers": "Strongly agree; Somewhat agree; Somewhat disagree; Strongly disagree; No opinion",
    "keys": "prompt_tokens; completion_tokens; additions; deletions; hard_bounces; spam_complaints",
}

SAME = [
    ("income", "Cost of products sold", "Cost of sales was {}."),
    ("income", "Employee benefits expense", "The wage bill was {}."),
    ("income", "Exceptional items", "One-off items came to {}."),
    ("income", "Income from operations", "Operating earnings were {}."),
    ("income", "Finance expense", "Borrowing costs were {}."),
    ("income", "Income before income taxes", "Pre-tax earnings were {}."),
    ("income", "Provision for income taxes", "The tax charge was {}."),
    ("income", "Net earnings", "After-tax profit was {}."),
    ("position", "Trade debtors", "Accounts receivable stood at {}."),
    ("position", "Contract assets", "Unbilled revenue was {}."),
    ("position", "Contract liabilities", "Deferred revenue was {}."),
    ("position", "Tangible fixed assets", "Property and equipment stood at {}."),
    ("position", "Share premium", "Additional paid-in capital was {}."),
    ("position", "Accumulated losses", "The accumulated deficit was {}."),
    ("cash", "Net cash provided by operating activities", "Operating cash inflow was {}."),
    ("cash", "Payments for property, plant and equipment", "Capex was {}."),
    ("cash", "Purchase of own shares", "Buybacks came to {}."),
    ("cash", "Repayment of borrowings", "The debt paydown was {}."),
    ("provisions", "Additional provisions", "The group set aside {}."),
    ("provisions", "Unused amounts reversed", "The group released {}."),
    ("provisions", "Unwinding of discount", "Accretion was {}."),
    ("provisions", "Exchange differences", "Currency translation accounted for {}."),
    ("options", "Granted", "The company awarded {}."),
    ("options", "Forfeited", "In all, {} lapsed."),
    ("bank", "Noninterest income", "Non-interest revenue was {}."),
    ("bank", "Allowance for loan losses", "The loan loss reserve was {}."),
    ("bank", "Provision for credit losses", "The credit impairment charge was {}."),
    ("bank", "Demand deposits", "Checking accounts held {}."),
    ("charity", "Gifts in kind", "Donated goods came to {}."),
    ("charity", "Box office", "Ticket sales were {}."),
    ("charity", "Light and heat", "Energy bills came to {}."),
    ("disposition", "Withdrawal by subject", "In all, {} withdrew consent."),
    ("disposition", "Physician decision", "Investigator discretion accounted for {}."),
    ("disposition", "Lost to follow-up", "In all, {} could not be contacted."),
    ("events", "Gastrointestinal disorders", "Digestive problems affected {}."),
    ("events", "Nervous system disorders", "Neurological events affected {}."),
    ("events", "Dysgeusia", "Altered taste affected {}."),
    ("events", "Hyperkalaemia", "High potassium affected {}."),
    ("events", "Paraesthesia", "Pins and needles affected {}."),
    ("events", "Bradycardia", "A slow heart rate affected {}."),
    ("industry", "Accommodation and food services", "Hotels and restaurants had {}."),
    ("industry", "Public administration", "The civil service had {}."),
    ("tenure", "Owned outright", "In all, {} were mortgage-free."),
    ("tenure", "Social rented", "Council tenants numbered {}."),
    ("answers", "Somewhat agree", "In all, {} tend to agree."),
    ("answers", "Strongly disagree", "In all, {} completely disagree."),
    ("keys", "prompt_tokens", "It used {} input tokens."),
    ("keys", "deletions", "There were {} lines removed."),
    ("keys", "spam_complaints", "There were {} abuse reports."),
]

# Each label beside a row of the same kind, which the sentence names in other words.
APART = [
    ("Gross profit", "Income from operations", "Operating earnings were {}."),
    ("Operating profit", "Profit before taxation", "Pre-tax earnings were {}."),
    ("Net sales", "Profit for the year", "Net earnings were {}."),
    ("Gross premiums written", "Net premiums earned", "NEP was {}."),
    ("Basic EPS", "EPS assuming dilution", "Diluted earnings per share were {}."),
    ("Trade creditors", "Trade debtors", "Customers owed {}."),
    ("Severe adverse events", "SAE", "Serious side effects affected {}."),
    ("Hyperthyroidism", "Hypothyroidism", "An underactive thyroid affected {}."),
    ("LDL cholesterol", "HDL cholesterol", "Good cholesterol was {}."),
    ("Unemployed", "Not in the labour force", "The economically inactive numbered {}."),
    ("Highest quintile", "Lowest quintile", "The poorest fifth had {}."),
    ("Restricted funds", "Unrestricted funds", "General funds were {}."),
]


def passing(labels, sentence):
    """The rows with whose figure the sentence passes."""
    values = {label: str(4127 + 613 * at + 17 * at**3) for at, label in enumerate(labels)}
    table = {"rows": [["", "2026"], *map(list, values.items())]}
    return [
        label
        for label, value in values.items()
        if Guard().check(sentence.format(f"{int(value):,}"), tables=[table]).passed
    ]


@pytest.mark.parametrize(("table", "label", "sentence"), SAME)
def test_other_words_name_one_row(table, label, sentence):
    labels = [each.strip() for each in TABLES[table].split(";")]
    assert passing(labels, sentence) == [label]


@pytest.mark.parametrize(("other", "label", "sentence"), APART)
def test_different_things_stay_apart(other, label, sentence):
    assert passing([other, label, "Zinc"], sentence) == [label]


@pytest.mark.parametrize("field", lexicon.load("synonyms"))
def test_groups_are_sorted_and_read_as_a_draft_would_be(field):
    groups = lexicon.load("synonyms")[field]
    assert groups == sorted(set(groups))
    for entry in lexicon.entries(", ".join(groups)):
        assert tuple(stems(entry) or stems(entry.upper())) in SYNONYMS, entry
