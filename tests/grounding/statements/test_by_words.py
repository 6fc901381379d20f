"""Statements that the words alone select a fact for."""

import pytest


def lines(text):
    return [line.strip().replace("\\n", "\n") for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    "text",
    lines("""
    Punctuality [[direction:rose>fell]] to 87.3%.
    Punctuality [[direction:improved>worsened]] to 87.3%.
    Complaints [[direction:worsened>improved]] to 52.
    Draught improved to 3.6 m.
    Punctuality [[direction:climbed>fell]] from 89.6% to 87.3%.
    Complaints saw an [[direction:increase>decrease]] from 83 in May to 52 in June.
    Complaints [[direction:rose>fell]] to 52 from 83.
    There were 52 complaints, [[direction:up>down]] from 83.
    Punctuality was 87.3%, [[direction:higher>lower]] than in May.
    Revenue of £561,400 was [[direction:below>above]] the budget of £545,000.
    Complaints were [[direction:unchanged]] at 52.
    Punctuality was unchanged at 87.3%.
    Holm (£163,200) had [[direction:more>less]] revenue than Skerry (£281,900).
    Revenue [[direction:fell>rose]] in June.
    Revenue fell in April.
    Revenue [[direction:rose>fell]] on the Holm route.
    Revenue is [[direction:down>up]] on May.
    Revenue was [[direction:behind>ahead of]] budget.
    Holm's revenue was [[direction:ahead of>behind]] budget.
    Voe [[direction:missed>beat]] its revenue target.
    Passengers [[direction:fell>rose]] while complaints [[direction:increased>decreased]].
    Revenue did [[statements:not]] grow in June.
    Revenue did not grow in April.
    Holm had a poor month. Revenue fell.
    Revenue per sailing fell.
    Freight revenue fell.
    In Norway, costs rose and revenue fell.
    Revenue growth fell.
    Revenue was [[direction:higher>lower]] on Voe than on Holm in May.
    Revenue was behind budget in May.
    Voe added £46,900 of revenue, more than Skerry (£19,800).
    If revenue fell, we would cut a sailing.
    Revenue fell, excluding Voe.
    Revenue fell in real terms.
    Has revenue fallen?
    Revenue fell in 2019.
    Revenue fell short of our hopes.
    Lower revenue than in May is a risk.
    Compared with March, punctuality was [[direction:higher>lower]].
    Compared with February, complaints fell.
    Since March, punctuality has [[direction:risen>fallen]].
    Revenue fell as a share of our costs.
    Revenue fell, allowing for the strike.
    In Norway, revenue fell.
    After a dip in April, revenue rose.
    Complaints [[direction:rose>fell]] between April and June.
    Complaints were 97 in April. Work began. Complaints fell to 83 in May.
    Revenue rose to £561,400 against a budget of £545,000.
    """),
)
def test_direction(check, text):
    check("ferries", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Skerry had the highest revenue.
    Holm had the [[statements:highest>second highest]] revenue, at £163,200.
    Voe had the [[statements:highest>lowest]] revenue.
    Revenue was [[statements:lowest>highest]] on Skerry.
    Voe is our [[statements:largest>smallest]] route, with revenue of £116,300.
    Holm had the second-highest revenue.
    Skerry had the [[statements:second-highest>highest]] revenue.
    Voe came [[statements:second>third]], with revenue of £116,300.
    Holm had one of the highest revenues.
    After Skerry, Holm had the highest revenue.
    Skerry and Holm had the highest revenue.
    Holm had the highest revenue per sailing.
    Holm had its highest revenue in May.
    Voe was the fastest-growing route by revenue.
    Skerry was the [[statements:fastest>second fastest]]-growing route by revenue.
    Voe had the largest increase in revenue.
    June was the best month for revenue.
    April was the [[statements:best>fourth best]] month of the year for revenue.
    Complaints, at 52, were the [[statements:highest>lowest]] of the year.
    Punctuality was 87.3%. It was the [[statements:best>worst]] month of the year.
    Punctuality peaked in March.
    Punctuality [[statements:peaked]] in April.
    Complaints in May were the lowest since March.
    June was the worst month for draught.
    Revenue hit a record high in June.
    Revenue hit a record [[statements:low]] in June.
    Voe's revenue grew 67.6%, the highest of any route.
    Holm's revenue was highest in May.
    The highest revenue on Holm was in May.
    Revenue on Voe was the highest it has been.
    Of the smaller routes, Holm had the highest revenue.
    Holm had the highest revenue, ignoring Skerry.
    Most revenue came from Holm's tickets.
    """),
)
def test_rankings(check, text):
    check("ferries", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Passengers have grown in every month of 2026.
    Revenue has grown in [[statements:every]] month of 2026.
    Revenue has risen for two months in a row.
    Revenue has risen for [[statements:four]] months in a row.
    Punctuality fell for the third consecutive month.
    Punctuality fell for the [[statements:fifth]] consecutive month.
    Two of our three routes are ahead of budget.
    [[numbers_grounded:One>Two]] of the three routes grew revenue.
    Two routes grew revenue.
    All three routes took more than £90,000.
    [[statements:All]] three routes took more than £120,000.
    Revenue grew on two of the three routes.
    Both routes grew revenue.
    Revenue grew on [[statements:every]] route.
    None of the routes had revenue above £300,000.
    [[statements:No]] route missed its revenue target.
    Holm was the only route to miss its revenue target.
    Skerry was the [[statements:only]] route to beat its revenue target.
    Voe was the [[statements:only]] route to miss its revenue target.
    """),
)
def test_counts(check, text):
    check("ferries", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Revenue did [[statements:not]] grow 11.7%.
    Revenue did not grow 20%.
    Punctuality [[statements:never]] reached 92%.
    Punctuality never reached 95%.
    Punctuality did not reach 92% in June.
    Revenue did [[statements:not]] reach £500,000.
    There were 52 complaints, not 60.
    There were 52 complaints rather than 60.
    Revenue was [[statements:not]] £561,400.
    Holm did not reach its £180,000 target.
    Holm did not reach its [[numbers_grounded:£190,000>£180,000]] target.
    I could not find revenue of £700,000; the figure for June is £561,400.
    """),
)
def test_negation(check, text):
    check("ferries", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Nausea was [[direction:less>more]] frequent with Lumarin than with placebo.
    Insomnia was [[direction:higher>lower]] on Lumarin than on placebo (17.5% vs 32.0%).
    Nausea was more common with Lumarin (30.0%) than with placebo (18.0%).
    [[direction:More>Fewer]] patients had insomnia on Lumarin than on placebo.
    On placebo, insomnia (n = 16) and nausea (n = 9) were the most frequent events.
    Relief from nausea was greater with placebo than with Lumarin.
    In the Lumarin group, the most common event was nausea (30.0%).
    In the placebo group, the [[statements:most>second most]] common event was nausea (18.0%).
    In the Lumarin group, the most common events were insomnia and nausea.
    The change in sleep score was [[statements:significant>not significant]] (p=0.31).
    The change in sleep score was not significant (p=0.31).
    There was no significant change in sleep score (p=0.31).
    The change in sleep score was clinically significant (p=0.31).
    The change in pain score was [[statements:not significant]] (p=0.004).
    With a Bonferroni correction, the change in pain score was not significant (p=0.004).
    The change was significant for pain score (p=0.004) but not for sleep score (p=0.31).
    Nausea occurred in 24 of 80 patients (30.0%) on Lumarin.
    Nausea occurred in 24 of 64 completers ([[statements:30.0%]]) on Lumarin.
    """),
)
def test_trial(check, text):
    check("trial", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    3 of the 7 invoices are over $500.
    [[numbers_grounded:4>3]] of the 7 invoices are over $500.
    Two invoices are under $200.
    [[statements:All]] invoices are over $100.
    """),
)
def test_rows(check, text):
    check("invoices", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Crew had the highest cost.
    The cost was highest for crew.
    Fuel had the [[statements:highest>second highest]] cost.
    | Item | Cost |\\n|-|-|\\n| Fuel | $410 |\\n| Crew | $930 |\\n| Berths | $275 |\\n| Total | $1,615 |
    |Item|Cost|Hours|\\n|-|-|-|\\n|Fuel|$410|12|\\n|Berths|$275|9|\\n| Total | [[statements:$695]] | 21 |
    | Item | Cost | Hours |\\n|-|-|-|\\n| Fuel | $410 | 12 |\\n| Berths | $275 | 9 |\\n| Total | $685 | 21 |
    """),
)
def test_totals(check, text):
    check("costs", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Abbey had the most loans.
    Brook had the [[statements:most>second most]] loans.
    Two branches had more than 2,000 loans.
    Loans rose at [[statements:all]] three branches.
    Brook was the only branch where loans fell.
    Croft was the [[statements:only]] branch where loans fell.
    """),
)
def test_a_total_is_no_member(check, text):
    check("libraries", text)


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        ("Revenue has risen for four months in a row.", ["ungrounded"]),
        ("Two routes took more than £120,000.", ["derived", "unchecked"]),
        ("There were 52 complaints, not 60.", ["grounded", "unchecked"]),
        ("Punctuality rose to 87.3%.", ["grounded"]),
    ],
)
def test_each_number_keeps_a_status(report_on, text, statuses):
    report = report_on("ferries", text)
    assert [number.status for number in report.numbers] == statuses
    assert all(finding.outcome == "contradicted" for finding in report.findings)


def test_a_finding_gives_the_figures_against_it(report_on):
    (finding,) = report_on("ferries", "Holm had the highest revenue.").findings
    assert finding.message == (
        '"highest" is wrong: revenue for Holm in 2026-06 is £163,200; '
        "revenue for Skerry in 2026-06 is £281,900."
    )
    assert list(finding.detail["expected"]) == ["Holm6", "Skerry6"]
