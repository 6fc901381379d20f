"""An agent's answer, with the tool results that it rests on."""

import json
from argparse import Namespace
from datetime import date, timedelta
from itertools import product
from random import Random
from statistics import median
from typing import Any

from benchmarking.measuring import duration, print_table, timed

BRANCHES = ("Quay", "Mill", "Harbour", "Orchard", "Castle", "Meadow", "Bridge", "Abbey")
SYLLABLES = ("ash", "bur", "cal", "den", "el", "for", "gil", "ham", "ley", "mor", "ton", "wick")
PASSAGE = (
    "The {branch} branch stands near the old market, and serves the villages along the river as well as the "
    "town itself. It made {loans:,} loans last year, up {growth}% on the year before, with most of the "
    "growth in books for children. Late fees came to ${fees:,}. Readers who were asked praised the quiet "
    "rooms and the help that they get at the desk, though some would like a wider choice of new titles. "
    "{branch} employs {staff} staff and opens for {hours} hours a week. The building was refitted with a "
    "grant from the county, and now has {seats} seats, a lift and a room that local groups can book. "
    "The council will review the service next spring, once the survey of households is complete."
)
ROW_BYTES, PASSAGE_BYTES = 145, 740


def transcript(random: Random, size: int) -> list[dict[str, Any]]:
    """A question, about `size` bytes of weekly rows from a tool, and a correct answer with five figures."""
    rows: list[dict[str, Any]] = [
        {
            "branch": BRANCHES[at % len(BRANCHES)],
            "week_start": str(date(2026, 1, 5) + timedelta(weeks=at // len(BRANCHES))),
            "loan_cnt": random.randrange(200, 2000),
            "late_fees_usd": random.randrange(10_000, 90_000) / 100,
            "renewal_rate": random.randrange(500, 4000) / 10_000,
            "avg_wait_minutes": random.randrange(20, 200) / 10,
        }
        for at in range(size // ROW_BYTES)
    ]
    one, other = random.sample(rows[: len(BRANCHES)], 2)
    answer = (
        f"In the week of 5 January 2026, {one['branch']} made {one['loan_cnt']:,} loans and took "
        f"${one['late_fees_usd']:.2f} in late fees. Its renewal rate was {one['renewal_rate']:.2%}. "
        f"{other['branch']} made {other['loan_cnt']:,} loans that week, with an average wait of "
        f"{other['avg_wait_minutes']} minutes."
    )
    return _messages(rows, answer)


def searched(random: Random, size: int) -> list[dict[str, Any]]:
    """The same, with about `size` bytes of search passages, each of which has six figures."""
    records = [
        {
            "branch": "".join(random.choices(SYLLABLES, k=3)).title(),
            "loans": random.randrange(2000, 90_000),
            "growth": random.randrange(11, 199) / 10,
            "fees": random.randrange(1000, 9000),
            "staff": random.randrange(12, 60),
            "hours": random.randrange(30, 70),
            "seats": random.randrange(70, 400),
        }
        for _ in range(size // PASSAGE_BYTES)
    ]
    results = [{"title": f"{each['branch']} library", "text": PASSAGE.format(**each)} for each in records]
    one, other = random.sample(records, 2)
    answer = (
        f"{one['branch']} made {one['loans']:,} loans, up {one['growth']}%, and took ${one['fees']:,} in "
        f"late fees. {other['branch']} has {other['staff']} staff and is open {other['hours']} hours a week."
    )
    return _messages({"results": results}, answer)


def _messages(result: object, answer: str) -> list[dict[str, Any]]:
    call = {"id": "c1", "type": "function", "function": {"name": "query", "arguments": "{}"}}
    return [
        {"role": "user", "content": "How did the branches start the year?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": json.dumps(result)},
        {"role": "assistant", "content": answer},
    ]


def agents(options: Namespace) -> None:
    """An answer against tool results that were never read before."""
    from numguard_spacy import Draft, Guard

    guard, random, rows = Guard(), Random(options.seed), []
    sizes = (10_000, 100), (100_000, 10), (1_000_000, 3)
    for (kind, make), (size, count) in product({"rows": transcript, "passages": searched}.items(), sizes):
        guard.check(messages=make(random, 10_000))
        transcripts = [make(random, size) for _ in range(count)]
        reading = [timed(guard.evidence_for, Draft("", messages=each))[0] for each in transcripts]
        transcripts = [make(random, size) for _ in range(count)]
        checks = [timed(lambda messages: guard.check(messages=messages), each) for each in transcripts]
        whole, passed = median(seconds for seconds, _ in checks), sum(report.passed for _, report in checks)
        name = f"{size // 1000:,} KB of {kind}"
        rows.append([name, duration(median(reading)), duration(whole), f"{passed} of {count}"])
    print_table("An agent's answer", ["tool results", "reading", "reading and checking", "passed"], rows)
