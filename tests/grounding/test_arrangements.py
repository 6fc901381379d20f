"""The same figures, arranged in several ways. A number from a neighbouring cell fails in each."""

from itertools import product
from random import Random

import pytest

from numguard_spacy import Guard

GUARD = Guard()
SHOPS, MEASURES = ("Quay", "Mill", "Abbey", "Park"), ("sales", "refunds", "visits")
MONTHS = {"April": "2026-04", "May": "2026-05", "June": "2026-06"}
AXES = SHOPS, tuple(MONTHS), MEASURES
WORDINGS = (
    "{shop} had {measure} of {value:,}",
    "{shop} recorded {value:,} {measure}",
    "{shop}'s {measure} came to {value:,}",
)


def rows(values, shops, months):
    return [
        {"Month": MONTHS[month], "Shop": shop}
        | {each.title(): values[shop, month, each] for each in MEASURES}
        for month, shop in product(months, shops)
    ]


def table(title, records, *left_out):
    keys = [key for key in records[0] if key not in left_out]
    return {"title": title, "rows": [keys, *([record[key] for key in keys] for record in records)]}


ARRANGEMENTS = {
    "one table": lambda values: {"tables": [table("", rows(values, SHOPS, MONTHS))]},
    "a table for each month": lambda values: {
        "tables": [table(f"Takings, {each} 2026", rows(values, SHOPS, [each]), "Month") for each in MONTHS]
    },
    "a table for each shop": lambda values: {
        "tables": [table(f"{each} shop", rows(values, [each], MONTHS), "Shop") for each in SHOPS]
    },
    "JSON": lambda values: {"data": rows(values, SHOPS, MONTHS)},
}


def draft(wording, cells, numbers):
    """Like sentences, so that each could vouch for the others. June's may leave their month unsaid."""
    return "\n\n".join(
        f"In {month}, " * (month != "June") + wording.format(shop=shop, measure=measure, value=number) + "."
        for (shop, month, measure), number in zip(cells, numbers, strict=True)
    )


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
@pytest.mark.parametrize("seed", range(12))
def test_a_neighbouring_cell_never_passes(arrangement, seed):
    random = Random(seed)
    values = dict(zip(product(*AXES), random.sample(range(120, 9800), 36), strict=True))
    evidence, wording, measure = (
        ARRANGEMENTS[arrangement](values),
        random.choice(WORDINGS),
        random.choice(MEASURES),
    )
    months = sorted(random.choices(list(MONTHS), k=3), key=MONTHS.get, reverse=True)
    cells = [(shop, month, measure) for shop, month in zip(random.sample(SHOPS, 3), months, strict=True)]
    numbers = [values[cell] for cell in cells]
    assert [each.message for each in GUARD.check(draft(wording, cells, numbers), **evidence).findings] == []
    for at, axis in product(range(len(cells)), range(len(AXES))):
        cell = list(cells[at])
        cell[axis] = random.choice([each for each in AXES[axis] if each != cell[axis]])
        text = draft(wording, cells, [*numbers[:at], values[*cell], *numbers[at + 1 :]])
        assert not GUARD.check(text, **evidence).passed, text


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
def test_totals_shares_and_changes_are_worked_out_in_each(arrangement):
    values = dict(zip(product(*AXES), Random(0).sample(range(3000, 9800), 36), strict=True))
    evidence = ARRANGEMENTS[arrangement](values)
    may, june = (sum(values[shop, month, "visits"] for shop in SHOPS) for month in ("May", "June"))
    own = values["Mill", "June", "visits"]
    for template, right, wrong in [
        ("In June, total visits were {:,}.", june, may),
        ("Mill accounted for {:.1%} of visits in June.", own / june, own / may),
        (
            "Mill's visits changed by {:+.1%} in June.",
            own / values["Mill", "May", "visits"] - 1,
            june / may - 1,
        ),
    ]:
        assert [each.message for each in GUARD.check(template.format(right), **evidence).findings] == []
        assert not GUARD.check(template.format(wrong), **evidence).passed, template
