import re
from pathlib import Path

import pytest

from numguard_spacy import Fact, FactSet, Guard

REPORTS = Path(__file__).parents[2] / "corpus" / "reports"
MARK = re.compile(r"\[\[(\w+):(.*?)\]\]")


def facts_of(rows, **options):
    """Facts from rows of value, unit, label, period and subjects."""
    return FactSet(
        [
            Fact(f"f{i}", value, unit, label=label, period=period, about=about)
            for i, (value, unit, label, period, about) in enumerate(rows)
        ],
        **options,
    )


def bakery():
    shops = {"Harbour": (318_450, 296_100), "Mill": (201_730, 214_880), "Station": (96_240, 71_360)}
    rows = [
        (616_420, "GBP", "revenue", "2026-06", {}),
        (582_340, "GBP", "revenue", "2026-05", {}),
        (534_900, "GBP", "revenue", "2025-06", {}),
        (640_000, "GBP", "revenue target", "2026-06", {}),
        (41_286, "orders", "orders", "2026-06", {}),
        (39_870, "orders", "orders", "2026-05", {}),
        (6.4, "%", "waste rate", "2026-06", {}),
        (8.1, "%", "waste rate", "2026-05", {}),
        (58.23, "%", "gross margin", "2026-06", {}),
        (146, "complaints", "complaints", "2026-06", {}),
        (289, "complaints", "complaints", "2026-05", {}),
        (3, "recalls", "recalls", "2026-06", {}),
        (0, "injuries", "injuries", "2026-06", {}),
        (-18_700, "GBP", "free cash flow", "2026-06", {}),
        (27_315, "GBP", "annual recurring revenue", "2026-06", {}),
        (12_940, "members", "loyalty members", "2026-06", {}),
        ("2026-07-14", None, "audit date", None, {}),
        ("2026-08-03", None, "refit start date", None, {}),
    ]
    for shop, (june, may) in shops.items():
        rows += [
            (june, "GBP", "revenue", "2026-06", {"shop": shop}),
            (may, "GBP", "revenue", "2026-05", {"shop": shop}),
        ]
    return facts_of(rows, aliases={"revenue": ["sales"]}, context_values=[450])


def trial():
    rows = [(0.64, None, "hazard ratio", None, {}), (0.003, None, "p-value", None, {})]
    arms = {"Corvanex": (210, 63, 21, 54.2, 9.8, -6.3), "Placebo": (205, 41, 33, 55.7, 10.4, -1.9)}
    for arm, (size, rash, cough, age, spread, change) in arms.items():
        about = {"arm": arm}
        rows += [(size, "participants", "participants treated", None, about)]
        for event, count in (("rash", rash), ("cough", cough)):
            rows += [
                (count, "participants", event, None, about),
                (100 * count / size, "%", event, None, about),
            ]
        rows += [
            (age, "years", "age", None, about | {"statistic": "mean"}),
            (spread, "years", "age", None, about | {"statistic": "SD"}),
            (change, "kg", "change in body weight", None, about),
        ]
    rows += [
        (72, "participants", "participants treated", None, {"arm": "Corvanex", "age group": "65 and over"})
    ]
    return facts_of(rows)


@pytest.fixture(scope="session")
def fact_sets():
    return {"bakery": bakery(), "trial": trial()}


@pytest.fixture(scope="session")
def guards(fact_sets):
    return {
        "bakery": Guard(fact_sets["bakery"], period="2026-06"),
        "trial": Guard(fact_sets["trial"]),
        "earnings": Guard(FactSet.load(REPORTS / "earnings" / "facts.json"), period="2026-Q3"),
        "hospital": Guard(FactSet.load(REPORTS / "hospital" / "facts.json"), period="2026-08"),
        "charity": Guard(FactSet.load(REPORTS / "charity" / "facts.json"), period="2026"),
    }


@pytest.fixture(scope="session")
def check_marked():
    """Assert that a text's findings are just those marked in it, as in "[[units:5 kg]]"."""

    def check(guard, marked, **options):
        report = guard.check(MARK.sub(r"\2", marked), **options)
        assert [(finding.check, finding.text) for finding in report.findings] == MARK.findall(marked), (
            report.scorecard()
        )

    return check
