"""Facts, and correct reports on them, from a seed."""

import calendar
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

Facts = dict[str, Any]  # a fact set in its JSON form

WORDS = 335
NUMBERS = 34
MONTHS = (6, 7, 8, 9)
YEAR = 2026

_TEMPLATES = tomllib.loads(Path(__file__).with_name("templates.toml").read_text(encoding="utf-8"))
_SYLLABLES = ["Al", "Bran", "Cal", "Dun", "El", "Fen", "Gar", "Hol", "Kel", "Mar"]
_MIDDLES = ["", "an", "ber", "der", "en", "ing", "is", "lo", "ner", "ra"]
_ENDINGS = ["ford", "wick", "ton", "bury", "mouth", "stead", "dale", "ham", "by", "worth"]
TOWNS = [start + middle + end for middle, end, start in product(_MIDDLES, _ENDINGS, _SYLLABLES)]
_REPORTED_TOWNS = 25  # with 20 measures and 4 months, these hold the first 2,000 facts


class Kind(NamedTuple):
    measures: tuple[str, ...]
    unit: str | None
    lowest: int
    highest: int
    decimals: int
    style: str


MONEY = Kind(
    ("revenue", "gross profit", "payroll", "marketing spend", "rent"), "USD", 90_000, 990_000, 0, "${:,.0f}"
)
COUNT = Kind(("orders", "complaints", "shipments", "store visits", "refunds"), None, 900, 9_900, 0, "{:,.0f}")
RATE = Kind(
    ("occupancy", "staff turnover", "conversion", "market share", "utilisation"), "%", 8, 85, 1, "{:.1f}%"
)
TIME = Kind(
    ("delivery time", "lead time", "repair time", "stock cover", "payment delay"),
    "days",
    5,
    40,
    1,
    "{:.1f} days",
)
KINDS = (MONEY, COUNT, RATE, TIME)


def fact(seed: int, town: str, measure: str, month: int) -> dict[str, Any]:
    kind = next(kind for kind in KINDS if measure in kind.measures)
    # Each series keeps its direction, so that a report's next edition can keep its words.
    usual = Random(f"{seed} {town} {measure}")
    level, trend = usual.uniform(kind.lowest, kind.highest), usual.choice((-0.06, 0.06))
    noise = Random(f"{seed} {town} {measure} {month}").uniform(-0.015, 0.015)
    value = level * (1 + trend * (month - MONTHS[1]) + noise)
    return {
        "name": f"{measure} {town} {month}".lower().replace(" ", "_"),
        "value": round(value, kind.decimals or None),
        "unit": kind.unit,
        "label": measure,
        "period": f"{YEAR}-{month:02}",
        "about": {"branch": town},
    }


def fact_set(seed: int, size: int) -> Facts:
    """Up to 80 facts a town. From 2,000 facts on, they hold the facts of every story."""
    measures = [measure for kind in KINDS for measure in kind.measures]
    towns = [*TOWNS, *(f"New {town}" for town in TOWNS)]
    return {"facts": [fact(seed, *key) for key in islice(product(towns, measures, MONTHS), size)]}


@dataclass(frozen=True)
class Story:
    """What a report is about: three towns and a measure of each kind, in a month and the one before."""

    seed: int
    towns: tuple[str, ...]
    measures: dict[Kind, str]
    month: int

    def last_month(self) -> "Story":
        return replace(self, month=self.month - 1)

    def facts(self) -> Facts:
        """The 20 facts that its reports need."""
        return {
            "facts": [
                fact(self.seed, town, self.measures[kind], month)
                for kind in KINDS
                for town in self._towns(kind)
                for month in (self.month - 1, self.month)
            ]
        }

    def report(self, wording: object) -> str:
        """A correct report. The same `wording` picks the same sentences for any month."""
        random = Random(f"{self.seed} {wording}")
        sections = {
            "Summary": self._sentences(random, MONEY, "change_3", "comparison_2"),
            "Demand": self._sentences(random, COUNT, "change_3", "change_2", "comparison_2"),
            "Performance": self._sentences(random, RATE, "change_3", "change_2"),
            "What to watch": self._sentences(random, MONEY, "level_1"),
        }
        items = "\n".join(f"- {item}" for item in self._sentences(random, TIME, "change_2", "change_2"))
        fixed = f"## Branches\n\n{self._table(random)}\n\n## Operations\n\n{items}"
        title = f"# Branch report, {calendar.month_name[self.month]} {YEAR}"
        while True:
            first, *rest = (f"## {heading}\n\n{' '.join(body)}" for heading, body in sections.items())
            text = "\n\n".join([title, first, fixed, *rest]) + "\n"
            if count_words(text) >= WORDS - 8:  # half a remark short
                return text
            random.choice(list(sections.values())).append(self._remark(random))

    def _towns(self, kind: Kind) -> tuple[str, ...]:
        return self.towns if kind in (MONEY, COUNT) else self.towns[:2]

    def _value(self, kind: Kind, town: str, months_back: int = 0) -> float:
        return fact(self.seed, town, self.measures[kind], self.month - months_back)["value"]

    def _sentences(self, random: Random, kind: Kind, *shapes: str) -> list[str]:
        towns = random.sample(self._towns(kind), len(self._towns(kind)))
        return [
            _sentence(random, ("openings", shape, "endings"), "", self._fields(kind, town, towns[at - 1]))
            for at, (shape, town) in enumerate(zip(shapes, towns, strict=False))
        ]

    def _remark(self, random: Random) -> str:
        fields = {"subject": random.choice(self.towns), "measure": self.measures[random.choice(KINDS)]}
        return _sentence(random, ("actors", "actions", "times"), " ", fields)

    def _fields(self, kind: Kind, town: str, other: str) -> dict[str, str]:
        now, before, other_now = self._value(kind, town), self._value(kind, town, 1), self._value(kind, other)
        has_risen, write = now > before, kind.style.format
        points, percent = f"{abs(now - before):.1f} percentage points", f"{abs(now / before - 1):.1%}"
        return {
            "measure": self.measures[kind],
            "subject": town,
            "other": other,
            "month": calendar.month_name[self.month],
            "last_month": calendar.month_name[self.month - 1],
            "now": write(now),
            "before": write(before),
            "other_now": write(other_now),
            "change": points if kind is RATE else percent,
            "gap": write(abs(now - other_now)),
            "more": "more" if now > other_now else "less",
            "rose": "rose" if has_risen else "fell",
            "up": "up" if has_risen else "down",
            "higher": "higher" if has_risen else "lower",
            "an_increase": "an increase" if has_risen else "a decrease",
        }

    def _table(self, random: Random) -> str:
        money, count = self.measures[MONEY], self.measures[COUNT]
        month, last_month = calendar.month_name[self.month], calendar.month_name[self.month - 1]
        rows = [f"| Branch | {month} {money} | {last_month} {money} | Change | {month} {count} |"]
        rows.append("|---|---:|---:|---:|---:|")
        for town in random.sample(self.towns, len(self.towns)):
            now, before = self._value(MONEY, town), self._value(MONEY, town, 1)
            change, counted = now / before - 1, self._value(COUNT, town)
            rows.append(f"| {town} | ${now:,} | ${before:,} | {change:+.1%} | {counted:,} |")
        return "\n".join(rows)


def stories(seed: int, series: str) -> Iterator[Story]:
    random = Random(f"{seed} {series}")
    while True:
        towns = tuple(random.sample(TOWNS[:_REPORTED_TOWNS], 3))
        measures = {kind: random.choice(kind.measures) for kind in KINDS}
        yield Story(seed, towns, measures, random.choice(MONTHS[2:]))


def phrases(count: int) -> list[str]:
    """Banned phrases that no report holds, though many open with one of its words."""
    openers = ["the", "team", "will", "strong", "closer", "board", "record", "new", "main", "best"]
    return [f"{opener} {town.lower()}ish result" for town, opener in islice(product(TOWNS, openers), count)]


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def _sentence(random: Random, parts: tuple[str, ...], joint: str, fields: dict[str, str]) -> str:
    text = joint.join(random.choice(_TEMPLATES[part]) for part in parts).format_map(fields)
    return f"{text[0].upper()}{text[1:]}."
