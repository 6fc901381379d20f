"""An agent's answer, with the tool results that it rests on."""

import json
from argparse import Namespace
from datetime import date, timedelta
from random import Random
from statistics import median
from typing import Any

from benchmarking.measuring import duration, print_table, timed

BRANCHES = ("Quay", "Mill", "Harbour", "Orchard", "Castle", "Meadow", "Bridge", "Abbey")
ROW_BYTES = 145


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
    call = {"id": "c1", "type": "function", "function": {"name": "query", "arguments": "{}"}}
    return [
        {"role": "user", "content": "How did the branches start the year?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": json.dumps(rows)},
        {"role": "assistant", "content": answer},
    ]


def agents(options: Namespace) -> None:
    """An answer against tool results that were never read before."""
    from numguard_spacy import Draft, Guard

    guard, random, rows = Guard(), Random(options.seed), []
    guard.check(messages=transcript(random, 10_000))
    for size, count in ((10_000, 100), (100_000, 10), (1_000_000, 3)):
        transcripts = [transcript(random, size) for _ in range(count)]
        reading = [timed(guard.evidence_for, Draft("", messages=each))[0] for each in transcripts]
        transcripts = [transcript(random, size) for _ in range(count)]
        checks = [timed(lambda messages: guard.check(messages=messages), each) for each in transcripts]
        whole, passed = median(seconds for seconds, _ in checks), sum(report.passed for _, report in checks)
        rows.append(
            [f"{size // 1000:,} KB", duration(median(reading)), duration(whole), f"{passed} of {count}"]
        )
    print_table("An agent's answer", ["tool results", "reading", "reading and checking", "passed"], rows)
