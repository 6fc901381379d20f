import pytest


@pytest.mark.parametrize(
    "text",
    [
        "The waste rate fell to 6.4%.",
        "The waste rate [[direction:rose]] to 6.4%.",
        "The waste rate [[direction:rose]] from 8.1% to 6.4%.",
        "The waste rate was 6.4%, [[direction:up]] from 8.1%.",
        "The waste rate was 6.4%, [[direction:higher]] than in May.",
        "The waste rate was [[direction:unchanged]] at 6.4%.",
        "The waste rate [[direction:remained]] the same, at 6.4%.",
        "The waste rate improved to 6.4%.",
        "Revenue [[direction:fell]] 5.9% to £616,420.",
        "Revenue was £616K ([[direction:−5.9%]]).",
        "We took 1,416 [[direction:fewer]] orders than in May.",
        "Mill's revenue was £116,720 [[direction:higher]] than Harbour's.",
        "Mill (£202K) sold [[direction:more]] than Harbour (£318K).",
        "Harbour (£318K) sold more than Mill (£202K).",
        "Revenue was 3.7% [[direction:over]] the £640,000 target.",
        "Free cash flow was −£18,700.",
        "Free cash flow was an outflow of £18,700.",
        "Free cash flow was [[direction:£18,700]].",
    ],
)
def test_business_prose(guards, check_marked, text):
    check_marked(guards["bakery"], text)


@pytest.mark.parametrize(
    "text",
    [
        "Body weight fell by 6.3 kg on Corvanex and by 1.9 kg on placebo.",
        "Body weight [[direction:rose]] by 6.3 kg on Corvanex.",
        "The change in body weight was [[direction:+1.9]] kg on placebo.",
        "Rash was [[direction:higher]] on placebo than on Corvanex (20.0% vs 30.0%).",
    ],
)
def test_signed_facts(guards, check_marked, text):
    check_marked(guards["trial"], text)
