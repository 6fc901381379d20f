"""The formulas that words name, on facts with facets. Each case is a true sentence and a false twin."""

import pytest

from numguard_spacy import Fact, FactSet, Guard

MONTHS = {"2026-07": 412_000, "2026-08": 398_500, "2026-09": 455_300}
YEARS = {"2022": 2_900_000, "2023": 3_350_000, "2024": 3_910_000, "2025": 4_620_000}
SHOPS = {"Harbour": (241_700, 31), "Mill": (139_400, 22), "Station": (74_200, 11)}
ROWS = [
    *((value, "GBP", "revenue", period, {}) for period, value in (MONTHS | YEARS).items()),
    *((sales, "GBP", "revenue", "2026-09", {"shop": shop}) for shop, (sales, _) in SHOPS.items()),
    *((heads, None, "headcount", "2026-09", {"shop": shop}) for shop, (_, heads) in SHOPS.items()),
    (64, None, "headcount", "2026-09", {}),
    (3_310_000, "GBP", "revenue", "2025-01 to 2025-09", {}),
    (3_702_000, "GBP", "revenue", "2026-01 to 2026-09", {"span": "year to date"}),
    (440_000, "GBP", "revenue", "2026-09", {"scenario": "budget"}),
    (470_000, "GBP", "revenue", "2026-09", {"scenario": "forecast"}),
    (5_150_000, "GBP", "revenue", "2026", {"scenario": "forecast"}),
    (28_400, "orders", "orders", "2026-09", {}),
    (71, "complaints", "complaints", "2026-09", {}),
    (93.6, "%", "on-time delivery", "2026-09", {}),
    (287_900, "GBP", "cost of sales", "2026-09", {}),
    (58_000, "GBP", "profit before tax", "2026-09", {}),
    (13_920, "GBP", "income tax expense", "2026-09", {}),
]
FACTS = FactSet(
    [
        Fact(f"f{i}", v, unit, label=label, period=at, about=about)
        for i, (v, unit, label, at, about) in enumerate(ROWS)
    ],
    period="2026-09",
)
GUARD = Guard()


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("Revenue was £{} ahead of budget.", "15,300", "14,700"),
        ("Revenue was {}% below forecast.", "3.1", "3.5"),
        ("Revenue reached {}% of budget.", "103", "97"),
        ("Year-to-date revenue is £{}.", "3.70M", "455,300"),
        ("Third-quarter revenue was £{}.", "1,265,800", "853,800"),
        ("Over July and August we had revenue of £{}.", "810,500", "853,800"),
        ("Revenue in Q4 2025 was £{}.", "1.31M", "1.16M"),
        ("Year-to-date revenue is {}% of the full-year forecast.", "72", "77"),
        ("That leaves £{} of revenue to deliver against the full-year forecast.", "1,448,000", "1,484,000"),
        ("{}% of deliveries were not on time.", "6.4", "4.6"),
        ("Harbour and Mill together made {}% of revenue.", "83.7", "69.4"),
        ("Revenue averaged £{} across the three shops.", "151,767", "139,400"),
        ("The highest revenue of any shop was £{}.", "241,700", "139,400"),
        ("Revenue per head was £{}.", "7,114", "7,797"),
        ("Revenue per head at Mill was £{}.", "6,336", "7,114"),
        ("We had {} complaints per 1,000 orders.", "2.5", "25"),
        ("September revenue implies an annualised run-rate of £{}.", "5.46M", "5.06M"),
        ("Revenue grew at a CAGR of {}% from 2022 to 2025.", "16.8", "19.8"),
        ("In 2025, revenue had a three-year CAGR of {}%.", "16.8", "18.2"),
        ("The effective tax rate was {}%.", "24", "21"),
        ("Gross profit was £{}.", "167,400", "176,400"),
        ("Average order value was £{}.", "16.03", "16.30"),
    ],
)
def test_a_true_sentence_passes_and_its_twin_fails(template, right, wrong):
    assert [finding.message for finding in GUARD.check(template.format(right), facts=FACTS).findings] == []
    assert not GUARD.check(template.format(wrong), facts=FACTS).passed


@pytest.mark.parametrize(
    "text",
    [
        "Revenue was £16.03.",  # per order
        "Complaints were 0.25%.",  # of orders
        "Harbour's revenue was £381,100.",  # with Mill's
        "Revenue was £5.46M.",  # annualised
    ],
)
def test_a_formula_that_the_words_do_not_name_supports_nothing(text):
    assert not GUARD.check(text, facts=FACTS).passed
