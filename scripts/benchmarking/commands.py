"""The command line, as a user runs it."""

import filecmp
import json
import os
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarking import documents, reports
from benchmarking.contenders import factguard_check
from benchmarking.engine import LARGE
from benchmarking.measuring import duration, in_new_process, megabytes, print_table, timed

CHECK = (sys.executable, "-m", "numguard_spacy", "check", "--quiet")
_GLANCE = 0.02  # seconds between looks at a process's memory
_REPEATS = 5
_RECORDS = 400
_BATCH = 1_000
_LONG_BATCH = 50_000


class Cost(NamedTuple):
    cpu: float  # Windows does not tell a child's, so there it is the wall clock's time too
    wall: float
    memory: int  # the peak of the largest process, in bytes


def run(*command: object) -> Cost:
    before, start, peak = os.times(), time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = (process, *process.children()) if "--workers" in command else (process,)
            peak = max(peak, *(each.memory_info().rss for each in family))
        time.sleep(_GLANCE)
    after, wall = os.times(), time.perf_counter() - start
    assert process.returncode in (0, 1), f"exit code {process.returncode} from {command}"
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(cpu or wall, wall, peak)


def startup(options: Namespace) -> None:
    """One report through the CLI, against an empty spaCy pipeline."""
    story = next(reports.stories(options.seed, "start-up"))
    report = documents.markdown(options.folder, story.report(0))
    ours = (
        *CHECK,
        report,
        "--facts",
        documents.json_facts(options.folder, story.facts()),
        "--format",
        "text",
    )
    blank = (sys.executable, "-c", "import spacy; spacy.blank('en')")
    pairs = [(run(*ours).cpu, run(*blank).cpu) for _ in range(_REPEATS)]
    checking, importing = map(median, zip(*pairs, strict=True))
    print_table(
        "Start-up",
        ["CPU time", "`check` on one report", "`spacy.blank`", "difference"],
        [["a new process", duration(checking), duration(importing), f"{checking - importing:+.2f} s"]],
    )


def time_factguard(path: Path) -> float:
    def check_all() -> None:
        with path.open(encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                facts = record.get("facts") or []
                factguard_check(facts if isinstance(facts, dict) else {"facts": facts})([record["text"]])

    factguard_check({"facts": []})(["It has started."])
    return timed(check_all)[0]


def records(options: Namespace) -> None:
    """The CLI on drafts that each bring their facts, against factguard-check."""
    stories = islice(reports.stories(options.seed, "records"), _RECORDS + 1)
    drafts = ({"text": story.report(at), "facts": story.facts()} for at, story in enumerate(stories))
    one = documents.jsonl(options.folder / "one.jsonl", [next(drafts)])
    starting = min(run(*CHECK, one).cpu for _ in range(3))
    rows = []
    for path in options.jsonl or [documents.jsonl(options.folder / "generated.jsonl", drafts)]:
        ours = run(*CHECK, path, "--format", "jsonl").cpu - starting
        theirs = in_new_process(time_factguard, path)
        count = len(path.read_bytes().splitlines())
        ratio = f"{theirs / ours:.2f}" if ours > 0 else "too few drafts to tell"
        rows.append([f"{path.stem}, {count:,} drafts", duration(ours), duration(theirs), ratio])
    print_table(
        "Facts inside each record",
        ["CPU time, start-up aside", "`check`", "factguard-check", "times as fast"],
        rows,
    )


def workers(options: Namespace) -> None:
    """Two workers against one."""
    stories = islice(reports.stories(options.seed, "workers"), _BATCH)
    drafts = ({"text": story.report(at)} for at, story in enumerate(stories))
    batch = documents.jsonl(options.folder / "batch.jsonl", drafts)
    facts = documents.json_facts(options.folder, reports.fact_set(options.seed, LARGE))
    results = {count: options.folder / f"results-{count}.jsonl" for count in (1, 2)}
    one, two = (
        run(*CHECK, batch, "--facts", facts, "--workers", count, "--output", path).wall
        for count, path in results.items()
    )
    assert filecmp.cmp(*results.values(), shallow=False), "two workers gave other results than one"
    print_table(
        "Workers",
        ["wall clock, with start-up", "`--workers 1`", "`--workers 2`", "times as fast"],
        [[f"{_BATCH:,} reports, the same bytes out", duration(one), duration(two), f"{one / two:.2f}"]],
    )


def _unique_drafts() -> Iterator[dict[str, str]]:
    for at in range(_LONG_BATCH):
        town = reports.TOWNS[at % 25]
        yield {"text": f"Revenue in {town} was ${100_000 + 7 * at:,}, and orders rose {at / 1000:.3f}%."}


def memory(options: Namespace) -> None:
    """Peak memory over 50,000 drafts with unique numbers."""
    facts = documents.json_facts(options.folder, reports.fact_set(options.seed, LARGE))
    peaks = {}
    for count in (_LONG_BATCH // 10, _LONG_BATCH):
        batch = documents.jsonl(options.folder / "batch.jsonl", islice(_unique_drafts(), count))
        cost = run(*CHECK, batch, "--facts", facts, "--workers", "2", "--format", "jsonl")
        peaks[f"{count:,} drafts"] = megabytes(cost.memory)
    print_table("Memory", ["`--workers 2`", *peaks], [["peak of the largest process", *peaks.values()]])
