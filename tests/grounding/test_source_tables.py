"""Sentences as analysts and medical writers word them, against tables as they are published."""

from pathlib import Path

import pytest

from numguard_spacy import Guard

PACK = Path(__file__).parents[2] / "corpus" / "board" / "pack.xlsx"
DEMOGRAPHICS = """\
Table 14.1.2 Demographics
;Placebo (N=118);Torvanib 10 mg (N=120);Total (N=238)
Age (years), mean (SD);54.2 (11.3);55.8 (10.9);55.0 (11.1)
Age (years), median;55;57;56
Female, n (%);61 (51.7);66 (55.0);127 (53.4)
BMI (kg/m2), mean (SD);29.1 (4.8);28.6 (5.2);28.8 (5.0)
"""
EVENTS = """\
Table 14.3.1 Summary of adverse events
;Placebo (N=118);Torvanib 10 mg (N=120)
Any TEAE;71 (60.2);95 (79.2)
Any serious TEAE;2 (1.7);6 (5.0)
TEAE leading to discontinuation;3 (2.5);11 (9.2)
Headache;14 (11.9);31 (25.8)
Nausea;9 (7.6);22 (18.3)
Dizziness;5 (4.2);12 (10.0)
Deaths;0;1 (0.8)
"""
EFFICACY = """\
Table 14.2.1 Change from baseline in systolic blood pressure (mmHg) at Week 12
;Placebo (N=118);Torvanib 10 mg (N=120)
Baseline, mean (SD);152.3 (9.1);151.7 (8.8)
LS mean change (SE);-4.1 (1.0);-12.4 (1.0)
Difference vs placebo;;-8.3
95% CI;;(-11.1, -5.5)
p-value;;<0.001
"""


@pytest.fixture(scope="module")
def board():
    guard = Guard(PACK)
    return lambda text: guard.check(text, period="2026-Q3")


@pytest.fixture(scope="module")
def trial():
    grids = [[row.split(";") for row in table.splitlines()] for table in (DEMOGRAPHICS, EVENTS, EFFICACY)]
    tables = [{"title": title, "rows": rows} for [title], *rows in grids]
    return lambda text: Guard().check(text, tables=tables)


@pytest.mark.parametrize(
    "text",
    [
        "Revenue was $10.4M, up 7.9% on the second quarter but $82,000 short of budget.",
        "Group revenue came in at $10.37M.",
        "Quarterly revenue hit $10.4M.",
        "Consolidated sales totalled $10.4 million.",
        "Marketing overspent its budget by $43,000.",
        "One of our three regions beat budget.",
        "Operating margin was 11.7%.",
        "Revenue for the two quarters was $20.0M.",
        "North led with $4.6M, followed by South ($3.9M) and West ($1.8M).",
        "North, at $4.6M, was 5.3% ahead of plan.",
        "West was the only region to shrink, falling 7% to $1.84M.",
        "Gross margin improved 1.1 points to 41.9%, against a budget of 41.0%.",
        "Operating expenses rose $200,000, of which marketing accounted for $116,000.",
        "Payroll is 62% of operating expenses and 19% of revenue.",
        "Operating profit of $1.21M was within 1% of budget.",
        "We made an operating profit of $1.2M on sales of $10.4M.",
        "South grew 10.9% but still missed its $4.05M target.",
        "Costs of $3.1M were $68,000 over budget.",
        "Staff costs were $1.95M.",
        "Rent was flat at about $0.6M.",
        "North and South together made $8.5M, or 82% of the total.",
        "Excluding North, revenue was $5.7M.",
        "Gross profit as a percentage of revenue was 41.9%.",
        "Revenue passed $10M for the first time.",
        "The North's $515,000 increase more than offset a $138,000 decline in the West.",
        "Compared with Q2, operating profit is up 23%, from $988,000.",
        "Marketing spend jumped by a quarter.",
        "South fell $159K short of plan, and West $158K.",
        "Cost of goods sold was $6.0M, 2.3% better than budget.",
        "Top-line growth was 8%; profit grew almost three times as fast.",
    ],
)
def test_a_true_sentence_of_a_board_pack_passes(board, text):
    assert not board(text).findings


@pytest.mark.parametrize(
    "text",
    [
        "Online revenue was $10.4M.",
        "Export revenue reached $4.6M.",
        "Subscription revenue grew 7.9%.",
        "South's revenue in Q3 was $3.5M.",
        "Revenue was $9.6M.",
        "Year-to-date revenue was $10.4M.",
        "Revenue for 2026 was $10.4M.",
        "September revenue was $10.4M.",
        "East's revenue was $1.8M.",
        "Revenue in the East was $1.8M.",
        "The East brought in $1.8M.",
        "Net profit was $1.2M.",
        "Net margin was 41.9%.",
        "Operating margin was 41.9%.",
        "Gross profit was $1.2M.",
        "Profit before tax was $1.2M.",
        "Marketing was $520,000.",
        "The marketing budget was $563,000.",
        "We expect Q4 revenue of $10.4M.",
        "Next quarter's revenue will be $10.4M.",
        "Payroll rose 26%.",
        "Rent fell 1%.",
        "West grew 7%.",
        "North was 5.3% below budget.",
        "South beat budget by $159,000.",
        "North made up 38% of revenue.",
        "Payroll was 45% of revenue.",
        "We hired 563 people.",
        "About 42% of customers bought online.",
        "Average order value was $618.",
        "Revenue per employee was $447,000.",
        "Cash at the end of the quarter was $4.3M.",
        "Revenue was €10.4M.",
        "Revenue grew 7.9% year on year.",
        "Gross margin rose 1.1%.",
        "All three regions beat budget.",
        "All three regions grew.",
        "Revenue doubled.",
        "North and South together made $10.4M.",
        "Excluding North, revenue was $10.4M.",
        "Revenue was more than $11M.",
        "North's payroll was $1.95M.",
        "Deferred revenue was $3.9M.",
        "Bike revenue was $10.4M.",
        "Returns cost us $618,000.",
        "Revenue averaged $10.4M a month.",
    ],
)
def test_an_unsupported_sentence_of_a_board_pack_fails(board, text):
    assert not board(text).passed


@pytest.mark.parametrize(
    "text",
    [
        "A total of 238 subjects were treated: 118 with placebo and 120 with torvanib.",
        "Mean age was similar in the two groups (55.8 vs 54.2 years).",
        "The mean (SD) age was 55.0 (11.1) years, and 53.4% of subjects were women.",
        "Just under half of the subjects (46.6%) were male.",
        "The LS mean difference was -8.3 mmHg (95% CI: -11.1, -5.5; p<0.001).",
        "At Week 12, systolic blood pressure had fallen by 12.4 mmHg with torvanib and by 4.1 mmHg "
        "with placebo.",
        "Mean baseline SBP was 151.7 mmHg in the torvanib group.",
        "TEAEs were reported in 95 of 120 subjects (79.2%) on torvanib and 71 of 118 (60.2%) on placebo.",
        "Overall, 166 subjects (69.7%) had at least one TEAE.",
        "Of the 238 participants, 8 had a serious TEAE.",
        "The most common TEAEs with torvanib were headache (25.8%), nausea (18.3%) and dizziness (10.0%).",
        "Headache was about twice as frequent with torvanib as with placebo (25.8% vs 11.9%).",
        "Eleven subjects (9.2%) in the torvanib group and three (2.5%) in the placebo group "
        "discontinued because of a TEAE.",
        "One subject, in the torvanib group, died.",
        "There were no deaths in the placebo group.",
        "Serious adverse events occurred in 6 (5.0%) and 2 (1.7%) subjects in the torvanib and "
        "placebo groups, respectively.",
        "Subjects received torvanib 10 mg or placebo.",
        "Mean BMI was 28.8 kg/m2.",
    ],
)
def test_a_true_sentence_of_a_trial_passes(trial, text):
    assert not trial(text).findings


@pytest.mark.parametrize(
    "text",
    [
        "There were no serious TEAEs in the placebo group.",
        "No deaths occurred.",
        "Headache occurred in 31 subjects (25.8%) on placebo.",
        "Vomiting occurred in 22 subjects (18.3%) on torvanib.",
        "Severe headache occurred in 31 subjects on torvanib.",
        "Treatment-related TEAEs occurred in 95 subjects (79.2%) on torvanib.",
        "The median age was 55.8 years in the torvanib group.",
        "Most subjects were male (53.4%).",
        "Nausea was more common with placebo than with torvanib.",
        "The most common TEAE was nausea.",
        "Dizziness occurred in 10.0% and 4.2% of the placebo and torvanib groups, respectively.",
        "Diastolic blood pressure fell by 12.4 mmHg with torvanib.",
        "Systolic blood pressure rose by 12.4 mmHg with torvanib.",
        "At Week 24, systolic blood pressure fell by 12.4 mmHg with torvanib.",
        "The difference was not significant (p<0.001).",
        "The difference versus placebo was -8.3 mmHg (95% CI -11.1 to -6.5).",
        "Mean weight was 28.6 kg in the torvanib group.",
        "There were 95 adverse events in the torvanib group.",
        "Overall, 95 subjects had a TEAE.",
        "Serious TEAEs occurred in 11 subjects on torvanib.",
        "A total of 240 subjects were randomised.",
    ],
)
def test_an_unsupported_sentence_of_a_trial_fails(trial, text):
    assert not trial(text).passed


def test_a_count_of_subjects_supports_no_length_of_time(trial):
    [finding] = trial("Subjects received torvanib 10 mg or placebo for 12 weeks.").findings
    assert (finding.text, finding.outcome) == ("12", "unverified")
