"""Jobs of any size: each writes a correct draft and its evidence, and gives the arguments of `check`."""

import csv
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from itertools import islice, product
from pathlib import Path
from random import Random

from benchmarking import documents, reports

Workload = Callable[[Path, int, Random], list[object]]

_DISTRICTS = ("", "North ", "South ", "East ", "West ", "Upper ", "Lower ", "Great ", "Little ", "Old ")
_PLACES = [district + town for district, town in product(_DISTRICTS, reports.TOWNS)]
_MEASURES = [(kind, kind.measures[at]) for at in range(5) for kind in reports.KINDS]


def _csv(path: Path, rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    return path


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *rows))


def shares(folder: Path, size: int, random: Random) -> list[object]:
    """A table with each branch's revenue and its share of the whole. The evidence has no shares."""
    revenue = {place: random.randint(90_000, 990_000) for place in random.sample(_PLACES, size)}
    total = sum(revenue.values())
    rows = [(place, f"${value:,}", f"{value / total:.3%}") for place, value in revenue.items()]
    draft = documents.markdown(folder, _table(("Branch", "Revenue", "Share of revenue"), rows))
    return [draft, "--facts", _csv(folder / "revenue.csv", [("Branch", "Revenue ($)"), *revenue.items()])]


def series(folder: Path, size: int, random: Random) -> list[object]:
    """A table with each day's orders and their change on the day before. The evidence has no changes."""
    days = [date(2026, 9, 30) - timedelta(back) for back in range(size, -1, -1)]
    orders = [random.randint(900, 9_900) for _ in days]
    rows = [
        (day, f"{now:,}", f"{now / before - 1:+.1%}")
        for day, now, before in zip(days[1:], orders[1:], orders, strict=False)
    ]
    draft = documents.markdown(folder, _table(("Date", "Orders", "Change"), rows))
    evidence = [("Date", "Orders"), *zip(days, orders, strict=True)]
    return [draft, "--facts", _csv(folder / "orders.csv", evidence)]


def rankings(folder: Path, size: int, random: Random) -> list[object]:
    """A paragraph for every third branch, with its rank and a count of the branches that took more."""
    places = random.sample(_PLACES, size)
    revenue = dict(zip(places, sorted(random.sample(range(90_000, 990_000), size))[::-1], strict=True))
    paragraphs = [
        f"{places[at]} had revenue of ${value:,}. {at + 1:,} branches had revenue of at least ${value:,}. "
        f"{places[2]} had the third highest revenue."
        for at, value in list(enumerate(revenue.values()))[2::3]
    ]
    draft = documents.markdown(folder, "\n\n".join(paragraphs))
    return [draft, "--facts", _csv(folder / "revenue.csv", [("Branch", "Revenue ($)"), *revenue.items()])]


def orders(folder: Path, size: int, random: Random) -> list[object]:
    """A few totals of many rows, each with an id."""
    rows = [(f"A{at:07}", random.choice(_PLACES[:9]), random.randint(5, 900)) for at in range(size)]
    (order, branch, amount), total = rows[-1], sum(row[2] for row in rows)
    own = sum(row[2] for row in rows if row[1] == branch)
    text = (
        f"There were {size:,} orders, with a total amount of ${total:,}. "
        f"The total amount for {branch} was ${own:,}. The amount of order {order} was ${amount}."
    )
    evidence = _csv(folder / "orders.csv", [("Order ID", "Branch", "Amount ($)"), *rows])
    return [documents.markdown(folder, text), "--facts", evidence]


def passages(folder: Path, size: int, random: Random) -> list[object]:
    """A draft that restates each paragraph of its source."""
    source, draft = [], []
    for place in random.sample(_PLACES, size):
        kind, measure = random.choice(_MEASURES)
        value, staff = kind.style.format(random.uniform(kind.lowest, kind.highest)), random.randint(12, 400)
        source.append(f"The {place} branch reported {measure} of {value}. {place} employs {staff} people.")
        draft.append(f"At {place}, which employs {staff} people, {measure} came to {value}.")
    (path := folder / "source.md").write_text("\n\n".join(source), encoding="utf-8")
    return [documents.markdown(folder, "\n\n".join(draft)), "--source", path]


def book(folder: Path, size: int, random: Random) -> list[object]:
    """A Word report of `size` pages, against a workbook with as many tables, of 25 rows by 4 months."""
    from openpyxl import Workbook

    seed, workbook = random.randrange(1_000_000), Workbook()
    months = [date(reports.YEAR, month, 1).strftime("%b %Y") for month in reports.MONTHS]
    regions = [tuple(reports.TOWNS[at : at + 25]) for at in range(0, len(reports.TOWNS), 25)]
    tables = list(islice(product(regions, _MEASURES), size))
    for number, (towns, (kind, measure)) in enumerate(tables, 1):
        sheet = workbook.create_sheet(f"Table {number}")
        sheet.append([f"Table {number}. {measure.capitalize()}" + f" ({kind.unit})" * bool(kind.unit)])
        sheet.append(["Branch", *months])
        for town in towns:
            sheet.append([town, *(reports.fact(seed, town, measure, at)["value"] for at in reports.MONTHS)])
    del workbook["Sheet"]
    workbook.save(evidence := folder / "tables.xlsx")
    pages = []
    for number, (towns, _) in enumerate(tables):
        covered = [pair for each, pair in tables if each is towns]
        measures = {kind: random.choice([name for of, name in covered if of is kind]) for kind, _ in covered}
        pages.append(reports.Story(seed, tuple(random.sample(towns, 3)), measures, 9).report(number))
    return [documents.docx(folder, "\n".join(pages)), "--facts", evidence]
