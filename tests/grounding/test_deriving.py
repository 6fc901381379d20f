import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Revenue grew 5.9%.",
        "Revenue grew 15.2% year over year.",
        "Revenue grew [[numbers_grounded:5.9%]] year over year.",
        "Revenue grew [[numbers_grounded:3.6%]].",
        "Revenue grew [[attribution:6.4%]].",
        "Orders rose by 1,416, or 3.6%, on May.",
        "Orders rose by [[attribution:41,286]].",
        "Revenue was £616K (▲ 5.9%).",
        "The waste rate fell 1.7 points.",
        "The waste rate fell 170 basis points.",
        "The waste rate fell 21%.",
        "The waste rate fell [[units:1.7%]].",
        "Complaints halved.",
        "Complaints [[numbers_grounded:doubled]].",
        "Harbour's revenue was £116,720 higher than Mill's.",
        "Harbour's revenue was 3.3 times that of Station.",
        "Revenue was 3.7% under the £640,000 target.",
        "Revenue missed its target by £23,580.",
        "Harbour accounted for 51.7% of revenue.",
        "Mill accounted for [[numbers_grounded:51.7%]] of revenue.",
        "Harbour and Mill together took £520,180 in revenue.",
        "Excluding Harbour, revenue was £297,970.",
        "Revenue averaged £205,473 across the three shops.",
        "Revenue averaged £205,473 across the [[numbers_grounded:four]] shops.",
        "Revenue per order was £14.93.",
        "From May to June, revenue totalled £1,198,760.",
        "The highest revenue of any shop was £318,450.",
        "The highest revenue of any shop was [[attribution:£201,730]].",
        "Revenue was £616,420. That is 5.9% more than in May.",
        "Takings at Station climbed 35%.",
        "| Shop | Revenue | Change | Share |\n|-|-|-|-|\n| Mill | £201,730 | −6.1% | 32.7% |",
        "| Shop | May | June | Change |\n|-|-|-|-|\n"
        "| Mill | £214,880 | [[numbers_grounded:£210,730]] | −6.1% |",
    ],
)
def test_only_the_named_operation_is_derived(guards, check_marked, text):
    check_marked(guards["bakery"], text)


@pytest.mark.parametrize(
    "text",
    [
        "In all, 104 participants had rash.",
        "A total of 415 participants were treated.",
        "Rash was 10 percentage points more common on Corvanex than on placebo.",
        "[[numbers_grounded:Half]] of the Corvanex participants had rash.",
    ],
)
def test_totals_and_gaps_between_arms(guards, check_marked, text):
    check_marked(guards["trial"], text)


def test_the_result_shows_the_formula(guards):
    (number,) = guards["bakery"].check("Revenue grew 5.9%.").numbers
    assert (number.status, number.facts) == ("derived", ("f0", "f1"))
    assert number.formula == "(616,420 − 582,340) ÷ 582,340 = 5.85225%"
