"""Each text marks its findings as [[check:words]], with a suggestion as [[check:words>suggestion]]."""

import re

import pytest

from numguard_spacy import Fact, FactSet, Guard

MARK = re.compile(r"\[\[(\w+):([^>\]]*)>?(.*?)\]\]")
MONTHS = [f"2026-0{month}" for month in range(1, 7)]


def ferries():
    rows = [("revenue", "GBP", {}, [410_300, 428_900, 471_200, 455_600, 502_800, 561_400])]
    rows += [("passengers", None, {}, [31_200, 32_900, 35_400, 38_100, 41_700, 46_300])]
    rows += [("complaints", None, {}, [88, 61, 74, 97, 83, 52])]
    rows += [("punctuality", "%", {}, [88.2, 90.4, 93.1, 91.7, 89.6, 87.3])]
    rows += [("draught", "m", {}, [3.1, 3.2, 3.3, 3.2, 3.4, 3.6])]
    routes = {"Skerry": (262_100, 281_900, 270_000), "Holm": (171_300, 163_200, 180_000)}
    routes["Voe"] = (69_400, 116_300, 95_000)
    facts = [
        Fact(f"{label}{month}", value, unit, label=label, period=month, about=about)
        for label, unit, about, values in rows
        for month, value in zip(MONTHS, values, strict=True)
    ]
    facts += [Fact("budget", 545_000, "GBP", label="revenue", period="2026-06", about={"scenario": "budget"})]
    for route, (may, june, budget) in routes.items():
        about, planned = {"route": route}, {"route": route, "scenario": "budget"}
        facts += [
            Fact(f"{route}5", may, "GBP", label="revenue", period="2026-05", about=about),
            Fact(f"{route}6", june, "GBP", label="revenue", period="2026-06", about=about),
            Fact(f"{route}b", budget, "GBP", label="revenue", period="2026-06", about=planned),
        ]
    return {"facts": FactSet(facts), "period": "2026-06"}


def trial():
    events = {"Any event": (52, 38), "Nausea": (24, 9), "Insomnia": (14, 16), "Tremor": (6, 2)}
    rows = [["", "Lumarin (N=80)", "Placebo (N=50)"]]
    rows += [[name, f"{a} ({a / 0.8:.1f}%)", f"{b} ({b * 2:.1f}%)"] for name, (a, b) in events.items()]
    facts = [Fact("p1", 0.31, label="sleep score", about={"statistic": "p-value"})]
    facts += [Fact("p2", 0.004, label="pain score", about={"statistic": "p-value"})]
    facts += [Fact("n", 64, label="completers", about={"group": "Lumarin"})]
    return {"facts": FactSet(facts), "tables": [{"title": "Adverse events", "rows": rows}]}


def invoices():
    amounts = [120, 860, 455, 1_310, 75, 530, 240]
    return {"data": {"invoices": [{"id": f"K-{at}", "amount_usd": a} for at, a in enumerate(amounts)]}}


def libraries():
    rows = [["Branch", "2025", "2026"], ["Abbey", "4,210", "4,880"], ["Brook", "2,450", "2,140"]]
    rows += [["Croft", "900", "1,310"], ["All branches", "7,560", "8,330"]]
    return {"tables": [{"title": "Loans by branch", "rows": rows}]}


def costs():
    rows = [
        ["Item", "Cost ($)", "Hours"],
        ["Fuel", "410", "12"],
        ["Crew", "930", "31"],
        ["Berths", "275", "9"],
    ]
    rows += [["Running costs", "1,340", "43"]]
    return {"tables": [{"title": "Voyage", "rows": rows}]}


def couriers():
    columns = [
        "name",
        "parcels",
        "price_eur",
        "transit_hours",
        "damaged",
        "on_time_pct",
        "on_time_target_pct",
    ]
    rows = [
        ("Alder", 5_210, 7.4, 31, 12, 96.2, 95),
        ("Birch", 3_180, 9.9, 18, 41, 91.5, 93),
        ("Cedar", 1_460, 5.8, 52, 27, 88.7, 90),
        ("Damson", 2_270, 8.6, 24, 5, 97.8, 95),
    ]
    return {"data": {"couriers": [dict(zip(columns, row, strict=True)) for row in rows]}}


def study():
    rows = [["Outcome", "RR (95% CI)"], ["Falls", "0.71 (0.60 to 0.84)"], ["Bleeding", "1.11 (0.70 to 1.77)"]]
    pain = [["Outcome", "Difference (95% CI)"], ["Pain", "-1.8 (-4.1 to 0.5)"]]
    accounts = [
        ["$ million", "2026", "2025"],
        ["Revenue", "9.1", "7.7"],
        ["Net income (loss)", "1.2", "(0.4)"],
    ]
    return {
        "tables": [
            {"title": "Effect of exercise", "rows": rows},
            {"title": "Accounts", "rows": accounts},
            {"title": "Scores", "rows": pain},
        ]
    }


EVIDENCE = {"ferries": ferries(), "trial": trial(), "invoices": invoices(), "costs": costs()}
EVIDENCE |= {"libraries": libraries(), "couriers": couriers(), "study": study()}
GUARD = Guard()


def _check(evidence, marked):
    report = GUARD.check(MARK.sub(r"\2", marked), **EVIDENCE[evidence])
    found = [(finding.check, finding.text, finding.suggestion or "") for finding in report.findings]
    assert found == MARK.findall(marked), report.scorecard()
    if any(suggestion for _, _, suggestion in found):
        mended = MARK.sub(lambda mark: mark[3] or mark[2], marked)
        assert GUARD.check(mended, **EVIDENCE[evidence]).passed, mended


@pytest.fixture(scope="session")
def check():
    return _check


@pytest.fixture(scope="session")
def report_on():
    return lambda evidence, text: GUARD.check(text, **EVIDENCE[evidence])
