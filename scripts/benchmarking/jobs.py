"""Whole jobs through the command line, and how their cost grows."""

import json
from argparse import Namespace
from pathlib import Path
from random import Random

from benchmarking import workloads
from benchmarking.commands import CHECK, run
from benchmarking.measuring import duration, megabytes, print_table

_PAGES = 300
_REPEATS = 3  # the least cost counts, since other work on the machine only adds to it
_TINY = 4  # a size whose cost is that of starting
_GROWING = {
    "{:,} rows with a share column": (workloads.shares, 6_000),
    "{:,} days with their changes": (workloads.series, 6_000),
    "{:,} rows, with a ranking and a count for every third": (workloads.rankings, 6_000),
    "{:,} orders with ids": (workloads.orders, 100_000),
    "{:,} paragraphs against as many passages": (workloads.passages, 4_000),
    "{:,} pages against as many tables": (workloads.book, _PAGES),
}


def jobs(options: Namespace) -> None:
    """From a 300-page Word report and 300 tables to the Word copy and the log."""
    folder = options.folder
    arguments = workloads.book(folder, _PAGES, Random(options.seed))
    outputs = ("--annotate", folder / "copies", "--xlsx", folder / "log.xlsx", "--output", folder / "out")
    cost = run(*CHECK, *arguments, *outputs)
    result = json.loads((folder / "out").read_text(encoding="utf-8"))
    counts = [f"{len(result[key]):,}" for key in ("numbers", "findings")]
    print_table(
        "A whole job",
        ["with start-up", "numbers", "findings", "CPU time", "peak memory"],
        [[f"{_PAGES} pages against {_PAGES} tables", *counts, duration(cost.cpu), megabytes(cost.memory)]],
    )


def _cost(workload: workloads.Workload, size: int, folder: Path, seed: int) -> tuple[float, int, int]:
    """The CPU time, the peak memory and the size of the result."""
    arguments, output = workload(folder, size, Random(seed)), folder / "out"
    costs = [run(*CHECK, *arguments, "--output", output) for _ in range(_REPEATS)]
    return min(cost.cpu for cost in costs), min(cost.memory for cost in costs), output.stat().st_size


def scaling(options: Namespace) -> None:
    """Six kinds of job, each against a tenth of itself."""
    rows = []
    for name, (workload, size) in _GROWING.items():
        costs = [_cost(workload, each, options.folder, options.seed) for each in (_TINY, size // 10, size)]
        grown = (size - _TINY) / (size // 10 - _TINY)  # a little over ten, with the tiny job taken off both
        growth = [
            f"{10 / grown * (large - start) / (small - start):.1f}×"
            for start, small, large in zip(*costs, strict=True)
        ]
        seconds, memory, output = costs[-1]
        figures = duration(seconds), megabytes(memory), megabytes(output)
        rows.append([name.format(size), *map("{} ({})".format, figures, growth)])
    print_table("Ten times the job", ["(against a tenth)", "CPU time", "peak memory", "output"], rows)
