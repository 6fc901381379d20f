"""Statements that are judged by the numbers beside them, by a derived figure, or with no measure named."""

import pytest

from numguard_spacy import Fact, Guard


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    "text",
    lines("""
    Revenue was [[direction:flat]] in June.
    Revenue was broadly [[direction:flat]] at £561,400.
    Punctuality held steady at 87.3%.
    Complaints were [[direction:unchanged]] on May.
    Revenue met its target.
    Holm [[direction:met>missed]] its revenue target.
    Holm's revenue came in under budget.
    Holm's revenue came in [[direction:over>under]] budget.
    Holm is behind plan.
    Holm is [[direction:ahead of>behind]] plan.
    Holm [[direction:grew>fell]] in June.
    Voe grew faster than Skerry.
    Voe's revenue grew [[direction:slower>faster]] than Skerry's.
    Passengers grew 11.0%, more slowly than revenue.
    Passengers grew 11.0%, [[direction:faster>slower]] than revenue.
    Holm's revenue of £163,200 [[direction:beat>missed]] its £180,000 budget.
    Revenue reached £561,400, up from £502,800 the month before.
    Revenue rose to £561,400 from £502,800 over the month.
    Skerry was £11,900 over budget, and Holm was £16,800 under.
    Skerry was £11,900 over budget, and Holm was £16,800 [[direction:over>under]].
    Voe trailed Holm on revenue.
    Voe [[direction:overtook]] Holm.
    We cut complaints in June.
    We [[direction:raised>lowered]] punctuality in June.
    June saw a [[direction:fall>rise]] in revenue.
    Complaints are [[direction:rising>falling]].
    Complaints went [[direction:up>down]] in June.
    Complaints edged [[direction:up>down]] to 52.
    Complaints got [[direction:worse>better]] in June.
    Revenue was [[direction:unfavourable>favourable]] to budget.
    Punctuality [[direction:rose>fell]], going from 89.6% to 87.3%.
    Punctuality [[direction:rose>fell]] for the third month running, to 87.3% from 89.6%.
    Punctuality was 87.3%. That is [[direction:up>down]] from 89.6% in May.
    Complaints were 52, down from 83 in May and 97 in April.
    Complaints fell, taking punctuality from 89.6% to 87.3%.
    """),
)
def test_direction(check, text):
    check("ferries", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Voe is growing fastest.
    Holm is the [[statements:fastest>slowest]]-growing route.
    Skerry sold most.
    Voe earned the [[statements:most>least]].
    Voe is our [[statements:biggest>smallest]] route.
    Voe came [[statements:second>third]].
    Holm had the largest shortfall against budget.
    Voe had the biggest variance to budget.
    Skerry had the [[statements:biggest>smallest]] variance to budget.
    Voe's revenue rose 67.6%, the fastest of any route.
    Skerry's revenue rose 7.6%, the [[statements:fastest>second fastest]] of any route.
    The steepest rise was on Voe, up 67.6%.
    Skerry took £281,900, followed by Holm with £163,200.
    Skerry took £281,900, [[statements:followed]] by Voe with £116,300.
    Skerry took £281,900. Holm was next, at £163,200.
    Skerry led with revenue of £281,900.
    Holm [[statements:led]] with revenue of £163,200.
    Holm was the [[statements:top]] route, with revenue of £163,200.
    Holm came [[statements:last]], with revenue of £163,200.
    Skerry took £281,900, more than any other route.
    Holm had [[statements:more]] revenue than any other route.
    January was the [[statements:best>worst]] month, with revenue of £410,300.
    """),
)
def test_rankings(check, text):
    check("ferries", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Cedar is the cheapest, at €5.80.
    Alder is the [[statements:cheapest>second cheapest]], at €7.40.
    Birch is the [[statements:cheapest>dearest]].
    Cedar is the [[statements:most>least]] expensive, at €5.80.
    Birch is the fastest, at 18 hours.
    Cedar is the [[statements:fastest>slowest]], at 52 hours.
    Cedar is the [[statements:busiest>quietest]], with 1,460 parcels.
    Damson is the most dependable, at 97.8%.
    Birch is the [[statements:most]] dependable, at 91.5%.
    Alder is the cheapest of the tracked services, at €7.40.
    Birch is the [[statements:cheapest>dearest]] of the tracked services, at €9.90.
    Cedar, our smallest courier, had 27 damaged parcels.
    Cedar is cheaper than Alder.
    Birch is [[direction:cheaper>dearer]] than Alder.
    Birch is [[direction:slower>faster]] than Alder (18 vs 31 hours).
    Birch is 13 hours [[direction:slower>faster]] than Alder.
    Birch is €2.50 [[direction:cheaper>dearer]] than Alder.
    Birch was on time for 91.5%, [[direction:above>below]] its 93% target.
    Birch was on time for 91.5%, and [[direction:met>missed]] its 93% target.
    Alder was on time for 96.2%, and met its 95% target.
    Two couriers cost less than €8.
    [[numbers_grounded:Three>Two]] couriers cost less than €8.
    Two of the four couriers missed their on-time target.
    [[numbers_grounded:Three>Two]] couriers are below their on-time target.
    """),
)
def test_an_adjective_names_its_measure(check, text):
    check("couriers", text)


@pytest.mark.parametrize(
    "text",
    lines("""
    Passengers rose every month.
    Revenue rose in [[statements:each]] of the last four months.
    Revenue rose in four of the last five months.
    Punctuality was above 85% in every month of 2026.
    Punctuality was above 90% in [[statements:every]] month of 2026.
    Punctuality was above 90% in three of the six months.
    Punctuality was above 90% in [[numbers_grounded:four>three]] of the six months.
    [[statements:Every]] route beat its budget.
    Only Holm missed its budget.
    [[statements:Only]] Voe beat its budget.
    Holm fell, and every other route grew.
    Two of the three services beat their target.
    Voe, at £116,300, was the smallest of the three.
    """),
)
def test_counts(check, text):
    check("ferries", text)


@pytest.mark.parametrize(
    ("evidence", "text"),
    [
        ("trial", "The most common event was nausea."),
        ("trial", "The [[statements:most>least]] common adverse event was tremor."),
        ("trial", "Nausea was [[direction:less>more]] common on Lumarin (30.0% vs 18.0%)."),
        ("trial", "Nausea occurred [[direction:less>more]] often with Lumarin."),
        ("trial", "Insomnia was more frequent on placebo, at 32.0% against 17.5%."),
        ("trial", "Pain score did [[statements:not reach statistical significance]] (p=0.004)."),
        ("trial", "With p=0.31, the change in sleep score was [[statements:significant>not significant]]."),
        ("trial", "The change in sleep score was [[statements:significant>not significant]]."),
        ("trial", "The change in pain score was significant."),
        ("study", "Falls were significantly reduced (RR 0.71, 95% CI 0.60 to 0.84)."),
        ("study", "Falls were [[statements:not significantly]] reduced (RR 0.71, 95% CI 0.60 to 0.84)."),
        ("study", "There was no significant effect on bleeding (RR 1.11, 95% CI 0.70–1.77)."),
        ("study", "Exercise reduced the risk of falls (RR 0.71)."),
        ("study", "Exercise [[direction:increased>decreased]] the risk of falls (RR 0.71)."),
        ("study", "The difference in pain was −1.8 (95% CI −4.1 to 0.5)."),
        ("study", "The difference in pain was [[statements:1.8>−1.8]] (95% CI −4.1 to 0.5)."),
        ("study", "The net loss stood at [[direction:$1.2 million]] in 2026."),
        ("study", "Net loss was $0.4 million in 2025."),
        ("study", "Net loss was [[direction:$1.2 million]] in 2026."),
        ("study", "Net income was [[direction:$0.4 million>-$0.4 million]] in 2025."),
        ("invoices", "The [[statements:smallest>largest]] invoice was $1,310."),
        ("invoices", "K-3 is the largest invoice."),
        ("invoices", "K-1 is the [[statements:largest>second largest]] invoice."),
        ("invoices", "[[statements:None]] of the invoices is over $1,000."),
    ],
)
def test_results_and_records(check, evidence, text):
    check(evidence, text)


def test_a_wrong_count_of_members_is_not_supported(report_on):
    assert not report_on("ferries", "Voe, at £116,300, was the smallest of the seven.").passed
    assert not report_on("ferries", "Holm took £163,200, and we face the three lawsuits.").passed


def test_two_numbers_contradict_their_direction_with_no_evidence():
    report = Guard().check("The herd is 372, down from 356.", facts=[Fact("x", 9, label="calves")])
    assert '"down" is the wrong direction: 372 is above 356.' in [each.message for each in report.findings]
