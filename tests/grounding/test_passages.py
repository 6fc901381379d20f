import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numguard_spacy import Fact, Guard

GUARD = Guard()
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
    check_marked(GUARD, text, sources=SOURCES)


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


@pytest.mark.parametrize(
    ("passage", "text", "is_supported"),
    [
        # Hedges and precision
        ("More than 50,000 people marched.", "The march drew over 50,000 people.", True),
        ("More than 50,000 people marched.", "The march drew at least 50,000 people.", True),
        ("More than 50,000 people marched.", "The march drew fewer than 50,000 people.", False),
        ("More than 50,000 people marched.", "The march drew nearly 50,000 people.", False),
        ("The grant covers up to £800.", "You may get a grant of up to £800.", True),
        ("The grant covers up to £800.", "You may get a grant of at least £800.", False),
        ("The bridge cost $1.2 million.", "The bridge's cost was $1,200,000.", True),
        ("The bridge cost $1.2 million.", "The bridge's cost was $1,234,000.", False),
        ("The bridge cost $1,234,000.", "The bridge's cost was $1.2 million.", True),
        ("The effect was clear (p<0.01).", "There was an effect, with p<0.05.", True),
        ("The effect was clear (p<0.01).", "There was an effect, with p=0.01.", False),
        ("Fares saw double-digit growth.", "Fares grew 10%.", False),
        # Direction
        ("Ticket sales were $3M, up 12%.", "Ticket sales rose 12%.", True),
        ("Ticket sales were $3M, up 12%.", "Ticket sales fell 12%.", False),
        ("Ticket sales saw a 12% drop.", "Ticket sales were down 12%.", True),
        ("Ticket sales saw a 12% drop.", "Ticket sales grew by 12%.", False),
        ("Churn fell to 3% from 4%.", "Churn was down to 3%.", True),
        ("Churn fell to 3% from 4%.", "Churn rose to 3%.", False),
        ("The dose is a minimum of 20 mg.", "The maximum dose is 20 mg.", False),
        ("The low was -4 °C.", "The low reached 4 °C.", False),
        ("The oven runs at 392 °F.", "Set the oven to 392 °F (200 °C).", True),
        ("Do not take more than 8 tablets.", "You can take up to 8 tablets.", True),
        ("Do not take more than 8 tablets.", "You can take more than 8 tablets.", False),
        ("Uploads are limited to 10 MB.", "Uploads can't exceed 10 MB.", True),
        ("At 28 days, most had healed.", "Healing by 28 days was common, and 28 days is short.", True),
        ("Entry is £8, and the trail is 22 miles long.", "The trail's tower has 176 steps.", False),
        # Periods
        ("Exports were $8M in 2024.", "In 2024, exports reached $8M.", True),
        ("Exports were $8M in 2024.", "In 2023, exports reached $8M.", False),
        ("Exports were $8M in the second quarter.", "Exports reached $8M in Q3.", False),
        ("Exports were $8M in March 2024.", "Exports reached $8M in March.", True),
        # Rates
        ("Some 900 people use the ferry daily.", "The ferry carries 900 people a week.", False),
        ("There is a weekly cap of $500.", "The cap is $500 a week.", True),
        ("There is a weekly cap of $500.", "The cap is $500 per day.", False),
        ("Rent is €900 per month.", "The rent comes to €900 monthly.", True),
        ("Rent is €900 per month.", "The rent comes to €900.", True),
        ("Rent is €900 per month.", "The rent comes to €900 a week.", False),
        # Estimates
        ("Profit of $7M missed the $9M estimate.", "Profit was $7M.", True),
        ("Profit of $7M missed the $9M estimate.", "Profit was $9M.", False),
        ("Profit of $7M missed the $9M estimate.", "Analysts had expected a profit of $9M.", True),
        ("The tunnel is expected to cost $40M.", "The tunnel will cost $40M.", True),
        ("The tunnel is expected to cost $40M.", "The tunnel cost $40M.", False),
        ("The tunnel cost $40M.", "The tunnel had a budget of $40M.", False),
        # Negation
        ("Tenants are not charged a fee of $75.", "Tenants are charged a fee of $75.", False),
        ("Tenants are charged a fee of $75.", "Tenants are not charged a fee of $75.", False),
        ("Tenants are not charged a fee of $75.", "A tenant is never charged a fee of $75.", True),
        ("The fine was $300, not $500.", "The fine was $500.", False),
        ("The fine was $300, not $500.", "The fine came to $300.", True),
        ("Bags must not exceed 23 kg.", "Bags may weigh up to 23 kg.", True),
        # Other words for the same, and a value alone
        ("An additional 1,700 have been wounded in the city.", "The city counts 1,700 injuries.", True),
        ("The orchard has 37 pear trees.", "Regulators opened 37 lawsuits.", False),
        ("The storm left 14 dead and 62 injured.", "The storm left 62 dead.", False),
        ("The museum is open. It shows 250 paintings.", "The museum has 250 paintings.", True),
        # The top of a scale
        ("Guests gave the inn 4.5 stars.", "The inn has 4.5 out of 5 stars.", True),
        ("Guests gave the inn 4.5 stars.", "The inn has 4.5 out of 10 stars.", False),
        ("Guests rated the inn 4.5 out of 10.", "The inn is rated 4.5 out of 5.", False),
    ],
)
def test_a_passage_is_read_as_a_draft_is(passage, text, is_supported):
    assert GUARD.check(text, sources=[passage]).passed is is_supported


PLANS = [
    "The Basic plan costs $12 per month and stores 50 photos. The Family plan costs $30 per month.",
    "Paying for a year in advance earns a 10% discount. Of 800 trial users, 200 subscribed.",
    "Churn on the Basic plan was 6.5%, and churn on the Family plan was 4.1%.",
]


@pytest.mark.parametrize(
    "text",
    [
        "Basic costs $12 a month, or $144 a year.",
        "Basic costs $12 a month, or [[numbers_grounded:$148]] a year.",
        "Basic costs $12 a month, or $144 a year. With the 10% discount that is $129.60.",
        "Family costs $30 a month, which is $18 more than Basic.",
        "Family costs $30 a month, which is $18 [[direction:less]] than Basic.",
        "Family costs $30 a month, which is [[numbers_grounded:$19]] more than Basic.",
        "Family costs 2.5 times as much as Basic.",
        "Both plans together cost $42 a month.",
        "200 of the 800 trial users subscribed, a rate of 25%.",
        "200 of the 800 trial users subscribed, a rate of [[numbers_grounded:27%]].",
        "Family churn is 4.1%, which is 2.4 points lower than Basic's.",
        "Family churn is 4.1%, below Basic's 6.5%.",
        "Family churn is 4.1%, [[direction:above]] Basic's 6.5%.",
        "Basic costs [[attribution:$30]] a month, and Family costs [[attribution:$12]] a month.",
        "Churn was 6.5% on Basic and [[attribution:6.5%]] on Family.",
    ],
)
def test_arithmetic_and_comparisons_across_passages(check_marked, text):
    check_marked(GUARD, text, sources=PLANS)


@pytest.mark.parametrize(
    ("text", "is_supported"),
    [
        ("Your allowance is $900 and you have spent $340, leaving $560.", True),
        ("Your allowance is $900 and you have spent $340, leaving $580.", False),
        ("The room costs $115 a night, so your 4 nights cost $460 in total.", True),
        ("The room costs $115 a night, so your 4 nights cost $480 in total.", False),
    ],
)
def test_arithmetic_may_mix_prose_and_data(text, is_supported):
    messages = [
        {"role": "user", "content": "I am staying for 4 nights."},
        {"role": "tool", "content": "The travel allowance is $900."},
        {"role": "tool", "content": '{"spent_usd": 340, "room_cost_usd": 115}'},
    ]
    assert GUARD.check(text, messages=messages).passed is is_supported


@pytest.mark.parametrize(
    ("passage", "text", "is_supported"),
    [
        ("Call a plumber if the leak lasts over 30 minutes.", "Call if it lasts more than 30 hours.", False),
        ("Call a plumber if the leak lasts over 30 minutes.", "Call if it lasts more than 30 minutes.", True),
        ("Do not swim for 3 days after the dose.", "Avoid swimming for 3 days after the dose.", True),
        ("The mean toll fell from $9 a crossing in 2024 to $7 in 2025.", "The mean toll fell to $7.", True),
        (
            "Late returns are fined £4 for books and £9 for films.",
            "Late returns of films are fined £9.",
            True,
        ),
        (
            "Late returns are fined £4 for books and £9 for films.",
            "Late returns of films are fined £4.",
            False,
        ),
    ],
)
def test_bounds_keep_their_units_and_a_run_shares_its_opening(passage, text, is_supported):
    assert GUARD.check(text, sources=[passage]).passed == is_supported


@pytest.mark.parametrize(
    ("question", "result", "text"),
    [
        (
            "Can I order $900 of toner?",
            "Orders above $500 need two quotes.",
            "Orders of $900 need two quotes.",
        ),
        ("A van for four days?", '{"van_hire_usd": 236}', "Van hire is $236 for 4 days, or $59 a day."),
        (
            "What does $8,000 earn?",
            '{"interest_rate": 0.035}',
            "The interest rate is 3.5%, or $280 on $8,000.",
        ),
        (
            "When do I pay?",
            '[{"bill_no": 7, "fee_usd": 85, "created": "2026-04-02", "due_date": "2026-05-12"}]',
            "The fee of $85 is due on 12 May.",
        ),
        (
            "Any bonds?",
            '[{"name": "Two-year bond", "rate_pct": 4.1}]',
            "The two-year bond has a rate of 4.1%.",
        ),
        ("Is it dear?", '{"new_plan": {"fee_usd": 85}}', "The new fee is $85."),
    ],
)
def test_an_answer_draws_on_the_question_and_the_result(question, result, text):
    messages = [{"role": "user", "content": question}, {"role": "tool", "content": result}]
    assert GUARD.check(text, messages=messages).findings == ()


@pytest.mark.parametrize(
    "text",
    [
        "Leave the glaze to set, which needs 6 to 8 hours.",
        "The glaze sets in [[attribution:4]] to 8 hours.",
        "Fire the pots at 900 °C (1,652 °F).",
        "Fire the pots at 900 °C ([[attribution:392]] °F).",
    ],
)
def test_the_two_numbers_of_a_pair_stay_together(check_marked, text):
    sources = [
        "A glaze sets in 6 to 8 hours. A thin glaze sets in 4 hours.",
        "Fire the pots at 900 °C (1,652 °F) overnight. Dry pots fire best if first held at 200 °C (392 °F).",
    ]
    check_marked(GUARD, text, sources=sources)


def test_a_quoted_sentence_needs_its_own_setting(check_marked):
    passage = "Lisbon is the head office. It employs 340 people.\n\nOslo is a branch. It employs 125 people."
    check_marked(GUARD, "Lisbon is the head office. It employs 340 people.", sources=[passage])
    check_marked(GUARD, "Oslo is a branch. It employs [[attribution:340]] people.", sources=[passage])


def test_the_lines_of_a_record_belong_to_its_first(check_marked):
    record = "Name: {}\nFloors: 2\nDesks: 14\nSeats: 60\nLoans: {}\n\n"
    source = record.format("Quay", 4120) + record.format("Mill", 2870)
    check_marked(GUARD, "Mill has 2,870 loans.", sources=[source])
    check_marked(GUARD, "Quay has [[attribution:2,870]] loans.", sources=[source])


def test_a_long_source_is_searched(check_marked):
    towns = [
        f"{first}{last}" for first in ("Ash", "Elm", "Oak", "Yew") for last in ("ford", "ley", "ton", "wick")
    ]
    source = "\n\n".join(f"The {town} depot holds {1100 + 7 * at} crates." for at, town in enumerate(towns))
    check_marked(GUARD, "Elmley stores 1,135 crates, and Yewton [[attribution:1,135]].", sources=[source])


@pytest.mark.parametrize(
    ("text", "is_supported"),
    [
        ("You asked about a loan of $8,000.", True),
        ("Your balance is $310.", True),
        ("Your balance is $450.", False),
    ],
)
def test_a_prompt_supports_its_repetition_and_loses_to_a_tool(text, is_supported):
    messages = [
        {"role": "user", "content": "My balance is $450, I think. Can I get a loan of $8,000?"},
        {"role": "tool", "content": '{"balance": 310, "currency": "USD"}'},
    ]
    assert GUARD.check(text, messages=messages).passed is is_supported


@pytest.mark.parametrize(
    ("text", "is_supported"),
    [
        ("Itching differed between the arms (p<0.001).", True),
        ("Itching differed between the arms (p<0.01).", True),
        ("Itching differed between the arms (p<0.0001).", False),
        ("Itching differed between the arms (p=0.001).", False),
        ("Fatigue differed between the arms (p<0.001).", False),
        ("Cough was alike in the arms (p>0.99).", True),
    ],
)
def test_a_bound_in_a_cell_is_its_rows(text, is_supported):
    rows = [["Event", "Drug", "Placebo", "p-value"], ["Itching", "40", "9", "<0.001"]]
    rows += [["Fatigue", "12", "10", "0.41"], ["Cough", "5", "5", ">0.99"]]
    report = GUARD.check(text, tables=[{"rows": rows}])
    assert report.passed is is_supported
    assert all(finding.suggestion != "0.001" for finding in report.findings)


NUMBERS = st.integers(1, 3000).map(str) | st.decimals(0, 99, places=1).map(str)
FIGURES = st.builds(
    "{}{}".format,
    st.sampled_from(["", "", "more than ", "about ", "nearly ", "up to ", "not ", "from ", "by "]),
    st.builds(
        str.format,
        st.sampled_from(["{}", "{}%", "${}", "{} kg", "{} crates a week", "(n = {})", "Day {}"]),
        NUMBERS,
    )
    | st.sampled_from(
        ["31 May", "4 pm", "in 2019", "a third", "twice", "03/04/2020", "9:00-17:00 on Mondays"]
    ),
)
WORDS = st.sampled_from(
    [
        "sales",
        "costs",
        "North",
        "South",
        "rose",
        "fell",
        "was",
        "and",
        ",",
        "but",
        "never",
        "expected",
        "the",
        "highest",
        "than",
    ]
)
SENTENCES_AT_RANDOM = st.lists(WORDS | FIGURES, min_size=2, max_size=9).map(
    lambda words: f"So {' '.join(words)}."
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(SENTENCES_AT_RANDOM, min_size=1, max_size=4), st.sampled_from([" ", "\n\n", "\n- "]))
def test_any_passage_supports_itself(sentences, joint):
    passage = joint.join(sentences)
    report = GUARD.check(passage, sources=[passage])
    assert report.passed, report.scorecard()
