import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numguard_spacy import Fact, FactSet, Guard, evaluate

REPORTS = sorted((Path(__file__).parents[2] / "corpus" / "reports").iterdir())
PIECES = (
    "revenue|Harbour|Mill|orders|the waste rate|target|total|its|rose|fell|to|from|by|of|and|than|vs|,|;|"
    "(|)|.|respectively|per|each|highest|average|remaining|excluding|no|a|in May|last year|year over year|"
    "£616,420|£582K|5.9%|6.4%|41,286|0|-3|1.7 points|half|doubled|3/4|12-7|5 ± 2|p < 0.05|n = 3|14 July"
)
PHRASES = [*PIECES.split("|"), "\n\n", "\n-", "\n##", "\n| a | b |\n", "|"]


@pytest.mark.parametrize("folder", REPORTS, ids=lambda folder: folder.name)
def test_the_order_of_the_facts_changes_nothing(folder):
    facts = FactSet.load(folder / "facts.json")
    # With its digits swapped about, a report is full of faults, whose messages must not change either.
    right = (folder / "report.md").read_text(encoding="utf-8")
    texts = [right, right.translate(str.maketrans("3578", "5387"))]
    shuffled = random.Random(folder.name).sample(facts.facts, len(facts))
    other = FactSet(shuffled, context_values=facts.context_values, aliases=facts.aliases)
    assert [evaluate(text, facts) for text in texts] == [evaluate(text, other) for text in texts]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PHRASES), min_size=1, max_size=25).map(" ".join))
def test_a_report_does_not_depend_on_what_was_checked_before(guards, fact_sets, text):
    facts = fact_sets["bakery"]
    unused = FactSet(facts.facts, context_values=facts.context_values, aliases=facts.aliases)
    report = guards["bakery"].check(text)
    assert report == evaluate(text, unused, period="2026-06")
    wrong = {number.start for number in report.numbers if number.status in ("ungrounded", "misattributed")}
    is_on_a_word = any(finding.check == "direction" for finding in report.errors)
    assert is_on_a_word or wrong <= {finding.start for finding in report.errors}


def test_a_made_up_rate_seldom_passes_among_many_facts():
    chance = random.Random(7)
    sites = [f"{a}{b}ton".capitalize() for a in "bcdfghjklm" for b in ("al", "er", "is", "or", "un")]
    measures = [f"{a}{b}ix rate" for a in "npqrstvw" for b in ("an", "el", "im", "os", "ub")]
    rates = {(site, measure): chance.randrange(1, 1000) / 10 for site in sites for measure in measures}
    guard = Guard([Fact(f"{s} {m}", rate, "%", label=m, about={"site": s}) for (s, m), rate in rates.items()])
    assert len(guard.facts) == 2000
    passed = 0
    for site, measure in chance.sample(sorted(rates), 500):
        assert guard.check(f"In {site}, the {measure} was {rates[site, measure]}%.").passed
        passed += guard.check(f"In {site}, the {measure} was {chance.randrange(1, 1000) / 10}%.").passed
    assert passed <= 10
