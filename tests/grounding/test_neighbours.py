"""A figure that is real, but belongs to the next row or the next phrase."""

import pytest

from numguard_spacy import Fact, evaluate

LEAGUE = [
    {"position": 1, "club": "Ashby", "wins": 14, "defeats": 2},
    {"position": 2, "club": "Brook", "wins": 11, "defeats": 3},
    {"position": 3, "club": "Calder", "wins": 9, "defeats": 6},
]
COUNCIL = [
    ["£000", "Actual", "Budget", "Variance to budget"],
    ["Libraries", "4,410", "4,100", "310"],
    ["Parks", "1,530", "1,600", "-70"],
]
DOSES = [
    ["", "Placebo (N=70)", "100 mg (N=72)", "200 mg (N=71)"],
    ["Rash", "3 (4.3%)", "8 (11.1%)", "15 (21.1%)"],
]
FUND = [["Sector", "Return (%)", "Weight (%)"], ["Energy", "-6.4", "4.5"], ["Software", "9.1", "28.4"]]
PLAN = "The plan has an individual deductible of $1,500 and a family deductible of $3,000."


@pytest.mark.parametrize(
    ("text", "passes"),
    [("Ashby leads. It has 2 defeats.", True), ("Ashby leads. It has 6 defeats.", False)],
)
def test_a_rows_position_does_not_excuse_its_name(text, passes):
    assert evaluate(text, data=LEAGUE).passed is passes


@pytest.mark.parametrize(
    ("text", "passes"),
    [("The individual deductible is $1,500.", True), ("The individual deductible is $3,000.", False)],
)
def test_two_figures_of_one_sentence_are_told_apart(text, passes):
    assert evaluate(text, sources=[PLAN]).passed is passes


@pytest.mark.parametrize(
    ("rows", "text", "passes"),
    [
        (COUNCIL, "Libraries overspent by £310,000.", True),
        (COUNCIL, "Parks overspent by £310,000.", False),
        (DOSES, "Rash occurred in 15 patients (21.1%) on 200 mg.", True),
        (DOSES, "Rash occurred in 15 patients (21.1%) on 100 mg.", False),
        (FUND, "Software gained 9.1%, while Energy fell 6.4%.", True),
        (FUND, "Energy gained 9.1%.", False),
    ],
)
def test_a_variance_a_dose_and_a_return_are_their_own_rows(rows, text, passes):
    assert evaluate(text, tables=[{"rows": rows}]).passed is passes


@pytest.mark.parametrize(("interval", "passes"), [("0.61 to 0.93", True), ("0.93 to 0.61", False)])
def test_the_ends_of_an_interval_need_not_repeat_its_measure(interval, passes):
    labels = {"odds ratio": 0.75, "95% CI lower bound": 0.61, "95% CI upper bound": 0.93}
    facts = [Fact(label, value, label=label, about={"outcome": "relapse"}) for label, value in labels.items()]
    assert evaluate(f"The odds ratio for relapse was 0.75 (95% CI {interval}).", facts).passed is passes
