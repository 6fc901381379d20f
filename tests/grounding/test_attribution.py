import pytest

from numguard_spacy import evaluate


@pytest.mark.parametrize(
    "text",
    [
        # Subjects and measures
        "Harbour took £318,450 in revenue and Mill £201,730.",
        "Mill took [[attribution:£318,450]] in revenue.",
        "Revenue was [[attribution:£318,450]].",
        "Revenue was [[attribution:£640,000]].",
        "Revenue was £616,420, against a target of £640,000.",
        "We took [[attribution:12,940]] orders.",
        "The waste rate was [[attribution:58.2%]].",
        "Net margin was [[unconfirmed:58.2%]].",
        "ARR reached £27,315.",
        "ARR reached [[attribution:£96,240]].",
        "We handed out [[unconfirmed:12,940]] cards.",
        "The Canal shop had revenue of [[attribution:£96,240]].",
        # Periods
        "Revenue was [[attribution:£582,340]].",
        "Last month revenue was £582,340.",
        "A year ago revenue was [[attribution:£582,340]].",
        "Revenue was £534,900 last June.",
        "Revenue was [[attribution:£616,420]] in April.",
        "The waste rate was 6.4% (May: 8.1%).",
        "The waste rate, previously 8.1%, is now 6.4%.",
        "The waste rate is now 6.4%, having been 8.1% in May.",
        "Revenue rose from £582,340 to £616,420.",
        "Revenue: £582K → £616K",
        "Revenue rose from [[attribution:£616,420]] to [[numbers_grounded:£655,000]].",
        "Revenue was 15% higher than a year ago, when it was £534,900.",
        "Revenue was 15% higher than a year ago, when it was [[attribution:£582,340]].",
        "The scheme, launched in March, has 12,940 members.",
        # Lists
        "Harbour, Mill and Station took £318K, £202K and £96K.",
        "Sales were [[attribution:£202K]] and [[attribution:£318K]] at Harbour and Mill, respectively.",
        "Harbour led with £318K, followed by Station ([[attribution:£202K]]).",
        "Revenue ranged from £96K at Station to £318K at Harbour.",
        # Earlier sentences and headings
        "Mill had a slow month. Its revenue was £201,730.",
        "Mill had a slow month. Revenue was [[attribution:£318,450]].",
        "Mill had a slow month. Total revenue was £616,420.",
        "In May, revenue was £582,340. We took [[attribution:41,286]] orders.",
        "In May, the waste rate was 8.1%. It has since fallen to 6.4%.",
        "## Station\n\nRevenue was [[attribution:£616,420]].",
        "## Station\n\nRevenue was £96,240, or 16% of the company's £616,420.",
        "Revenue by shop:\n\n- Harbour: £318K\n- Mill: [[attribution:£96K]]",
        # Tables
        "| Shop | May | June |\n|-|-|-|\n| Mill | £214,880 | £201,730 |\n| Total | £582,340 | £616,420 |",
        "| Shop | May | June |\n|-|-|-|\n| Mill | [[attribution:£201,730]] | [[attribution:£214,880]] |",
        "| Measure | Current | Previous |\n|-|-|-|\n| Orders | 41,286 | 39,870 |",
        "| Measure | Value |\n|-|-|\n| Orders | [[attribution:12,940]] |",
        # Counts with no numeral
        "There were no injuries.",
        "There were [[attribution:no]] complaints.",
        "We issued [[numbers_grounded:a]] recall.",
        "Any customer who had a complaint was called.",
        # Units
        "Revenue was [[units:$616,420]].",
        "Revenue was [[units:£616 million]].",
        "We had [[units:146%]] complaints.",
        # Context values
        "The ovens run at 450.",
        "The ovens cost [[numbers_grounded:£450]].",
        # Dates
        "The audit is on 14 July 2026, and the refit starts on 3 August.",
        "The audit is on [[dates:3 August 2026]].",
        "The books closed on 30 June 2026.",
        "The books closed on [[dates:29 June 2026]].",
    ],
)
def test_business_prose(guards, check_marked, text):
    check_marked(guards["bakery"], text)


@pytest.mark.parametrize(
    "text",
    [
        "Rash affected 63 participants (30.0%) on Corvanex and 41 (20.0%) on placebo.",
        "Rash affected [[attribution:41]] on Corvanex and [[attribution:63]] on placebo.",
        "On Corvanex, 63 had rash and [[attribution:33]] had cough.",
        "63 on Corvanex and 41 on placebo had rash.",
        "Rash was more common on Corvanex than on placebo (30.0% vs 20.0%).",
        "Rash was more common on Corvanex than on placebo ([[attribution:20.0%]] vs [[attribution:30.0%]]).",
        "Rash affected 30.0% on Corvanex and 20.0% on placebo. Cough affected 10.0% and 16.1%, respectively.",
        "Rash affected 63/210 on Corvanex.",
        "Rash affected 63/[[attribution:205]] on Corvanex.",
        "Rash was compared between Corvanex (n = 210) and placebo (n = 205).",
        "Corvanex (n = [[attribution:205]]) was given daily.",
        "Mean age was 54.2 ± 9.8 years on Corvanex.",
        "Mean age was 54.2 ± [[attribution:10.4]] years.",
        "Mean age was [[attribution:9.8]] years on Corvanex.",
        "On Corvanex, rash affected 63 participants ([[attribution:10.0%]]).",
        "On Corvanex, 72 participants aged 65 and over were treated.",
        "The hazard ratio was 0.64 (p = 0.003).",
        "The hazard ratio was 0.64 (p < [[numbers_grounded:0.001]]).",
    ],
)
def test_clinical_prose(guards, check_marked, text):
    check_marked(guards["trial"], text)


def test_the_finding_names_both_figures_and_suggests_in_the_drafts_style(guards):
    (finding,) = guards["bakery"].check("Mill took £318K in revenue.").findings
    assert finding.message == "£318K is revenue for Harbour; for Mill it is £201,730."
    assert finding.suggestion == "£202K"


def test_the_title_gives_the_period(fact_sets):
    text = "# Report for {}\n\nRevenue was £582,340."
    assert evaluate(text.format("May 2026"), fact_sets["bakery"]).passed
    assert not evaluate(text.format("June 2026"), fact_sets["bakery"]).passed
    assert not evaluate(text.format("May 2026"), fact_sets["bakery"], period="2026-06").passed
