import pytest


@pytest.mark.parametrize(
    "text",
    [
        "The waste rate fell to 6.4%.",
        "The waste rate rose to [[direction:6.4%]].",
        "The waste rate rose from 8.1% to [[direction:6.4%]].",
        "The waste rate was 6.4%, up from [[direction:8.1%]].",
        "The waste rate was [[direction:6.4%]], higher than in May.",
        "The waste rate was unchanged at [[direction:6.4%]].",
        "The waste rate remained the same, at [[direction:6.4%]].",
        "The waste rate improved to 6.4%.",
        "Revenue fell [[direction:5.9%]] to £616,420.",
        "Revenue was £616K ([[direction:−5.9%]]).",
        "We took [[direction:1,416]] fewer orders than in May.",
        "Mill's revenue was [[direction:£116,720]] higher than Harbour's.",
        "Mill (£202K) sold more than Harbour ([[direction:£318K]]).",
        "Harbour (£318K) sold more than Mill (£202K).",
        "Revenue was [[direction:3.7%]] over the £640,000 target.",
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
        "Body weight rose by [[direction:6.3]] kg on Corvanex.",
        "The change in body weight was [[direction:+1.9]] kg on placebo.",
        "Rash was higher on placebo than on Corvanex ([[direction:20.0%]] vs 30.0%).",
    ],
)
def test_signed_facts(guards, check_marked, text):
    check_marked(guards["trial"], text)
