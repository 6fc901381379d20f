"""Numbers in like places share a formula, and a sentence keeps to one row."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()
KILNS = [
    {"kiln": "Quay", "fired": 1840, "cracked": 92, "gas_m3": 611, "idle_min": 47},
    {"kiln": "Mill", "fired": 1250, "cracked": 155, "gas_m3": 478, "idle_min": 133},
    {"kiln": "Abbey", "fired": 2260, "cracked": 61, "gas_m3": 702, "idle_min": 18},
    {"kiln": "Bridge", "fired": 930, "cracked": 78, "gas_m3": 395, "idle_min": 86},
]
BILLS = [
    {"month": month, "site": site, "cost_usd": cost}
    for site, costs in {"Quay": (2140, 3875), "Mill": (1630, 1912), "Abbey": (2980, 2714)}.items()
    for month, cost in zip(("2026-04", "2026-05"), costs, strict=True)
]
RELEASE = {"before": {"errors": 34, "wait_ms": 140}, "after": {"errors": 412, "wait_ms": 185}}
WAITS = {"desk": "Quay", "wait_ms": {"p50": 48, "p95": 131}}
COLUMN = "| Kiln | Spoilt |\n|-|-|\n| Quay | 5.0% |\n| Mill | 12.4% |\n| Abbey | {} |\n| Bridge | 8.4% |"
CHANGES = """| Site | April | May | Change |
|-|-|-|-|
| Quay | $2,140 | $3,875 | +$1,735 |
| Mill | $1,630 | $1,912 | +$282 |
| Abbey | $2,980 | $2,714 | {} |"""


@pytest.mark.parametrize(
    ("data", "template", "right", "wrong"),
    [
        (KILNS, COLUMN, "2.7%", "3.3%"),
        (KILNS, "- Quay: 1,748\n- Mill: 1,095\n- Abbey: {}\n- Bridge: 852", "2,199", "2,119"),
        (BILLS, CHANGES, "-$266", "+$266"),
        (KILNS, "Mill fired 1,250. It stood for {} minutes.", "133", "86"),
        (KILNS, "Abbey fired 2,260 and lost {}.", "61", "78"),
        (RELEASE, "There were {} errors after the release.", "412", "34"),
        (RELEASE, "There were {} errors before the release.", "34", "43"),
        (WAITS, "The p95 wait is 131 ms. Quay has a median of {} ms.", "48", "131"),
    ],
)
def test_a_number_among_its_like(data, template, right, wrong):
    errors = [GUARD.check(template.format(word), data=data).errors for word in (right, wrong)]
    assert [[each.text for each in found] for found in errors[:1]] == [[]]
    assert len(errors[1]) == 1


@pytest.mark.parametrize(("change", "expected"), [("-$271", True), ("+$271", False)])
def test_one_sign_in_a_column_of_changes_in_cost(change, expected):
    costs = {"Fuel": (4120, 5033), "Tyres": (1875, 2214), "Tolls": (962, 1108), "Washing": (1490, 1219)}
    data = [{"item": item, "march": march, "april": april} for item, (march, april) in costs.items()]
    changes = ("+$913", "+$339", "+$146", change)
    rows = [f"| {k} | ${a:,} | ${b:,} | {c} |" for (k, (a, b)), c in zip(costs.items(), changes, strict=True)]
    text = "\n".join(["| Item | March | April | Change |", "|-|-|-|-|", *rows])
    assert Guard().check(text, data=data).passed is expected
