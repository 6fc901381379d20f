"""Counts, shares and totals of the rows that meet a condition. Each case is a true sentence and its twin."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def rows(columns, *cells):
    return [dict(zip(columns.split(), row, strict=True)) for row in cells]


REPAIRS = {
    "repairs": rows(
        "id status priority cost_usd quote_usd due_date",
        ("R-1", "open", "high", 640.5, 600, "2026-05-04"),
        ("R-2", "open", "low", 85.25, 120, "2026-05-19"),
        ("R-3", "pending", "high", 824.75, 700, "2026-06-02"),
        ("R-4", "closed", "low", 131.4, 150, "2026-05-28"),
        ("R-5", "open", "high", 212.1, 200, "2026-06-11"),
        ("R-6", "closed", "low", 47.8, 60, "2026-06-30"),
        ("R-7", "pending", "low", 305.6, 330, "2026-06-24"),
    )
}
BUSES = rows(
    "route delay_minutes riders", ("Quay", 0, 412), ("Mill", 14, 236), ("Abbey", 6, 187), ("Park", 0, 95)
)
TASKS = {
    "tasks": rows(
        "owner status effort",
        ("Ivo", "finished", 2),
        ("Noor", "finished", 8),
        ("Ivo", "blocked", 5),
        ("Noor", "finished", 13),
    )
}
FUNDS = rows("fund balance_usd", ("Total Market", 41250), ("Short Bond", 18730), ("Property", 9115))
SHOPS = rows("shop sales_usd", ("Quay", 41250), ("Mill", 18730), ("Total sales", 59980))

CASES = [
    (REPAIRS, "{} repairs are open or pending.", "Five", "Six"),
    (REPAIRS, "{} repairs cost over $500.", "Two", "Three"),
    (REPAIRS, "{} repairs cost under $90.", "Two", "Seven"),
    (REPAIRS, "Two repairs over $500 total {}.", "$1,465.25", "$1,770.85"),
    (REPAIRS, "{} repairs cost between $100 and $400.", "Three", "Four"),
    (REPAIRS, "{} repairs are not closed.", "Five", "Four"),
    (REPAIRS, "{} open repairs are high priority.", "Two", "Four"),
    (REPAIRS, "{} repairs are due in May.", "Three", "Five"),
    (REPAIRS, "{} repairs are due after 10 June.", "Three", "Five"),
    (REPAIRS, "{} repairs cost more than their quote.", "Three", "Five"),
    (REPAIRS, "{} of the repairs cost under $100.", "29%", "43%"),
    (REPAIRS, "Two repairs cost under $100. Together they come to {}.", "$133.05", "$264.45"),
    (REPAIRS, "The repairs over $500 average {}.", "$732.63", "$590.28"),
    (REPAIRS, "The {} pending repairs are still to be priced.", "two", "four"),
    (REPAIRS, "The finished jobs came to {}.", "$179.20", "$197.20"),
    (BUSES, "Quay carries 412 riders, and the other {} carry 518.", "three", "five"),
    (BUSES, "{} need watching: Mill (14 minutes) and Abbey (6 minutes).", "Two", "Three"),
    (TASKS, "We finished {} of 4 tasks.", "3", "2"),
    (TASKS, "Ivo and Noor had {} tasks each.", "two", "three"),
    (BUSES, "{} routes are running late.", "Two", "Three"),
    (BUSES, "The delayed routes carry {} riders.", "423", "507"),
    (FUNDS, "Your funds hold {} in total.", "$69,095", "$41,250"),
    (SHOPS, "Sales were {} in total.", "$59,980", "$119,960"),
]


@pytest.mark.parametrize(("data", "template", "right", "wrong"), CASES, ids=[case[1] for case in CASES])
def test_a_true_sentence_passes_and_its_twin_fails(data, template, right, wrong):
    assert [finding.message for finding in GUARD.check(template.format(right), data=data).findings] == []
    assert wrong in [finding.text for finding in GUARD.check(template.format(wrong), data=data).findings]


def test_no_row_is_suggested_for_a_figure_of_several():
    [finding] = GUARD.check("The two pending repairs cost $1,310.35.", data=REPAIRS).errors
    assert finding.suggestion in (None, "$1,130.35")


def test_a_wrong_count_is_contradicted():
    [finding] = GUARD.check("Three repairs cost over $500.", data=REPAIRS).errors[:1]
    assert (finding.outcome, finding.suggestion) == ("contradicted", "Two")
