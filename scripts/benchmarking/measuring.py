"""Clocks, and tables of what they showed."""

import multiprocessing
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def timed(function: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    """A call's CPU seconds, and its result."""
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def new_process() -> ProcessPoolExecutor:
    """A process whose caches have met no text."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    with new_process() as pool:
        return pool.submit(function, *arguments).result()


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0 if seconds > 0.1 else 1}f} ms"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.{0 if size >= 1e7 else 1}f} MB"


def print_table(title: str | None, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    table = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    print(f"### {title}\n\n{table}\n" if title else f"{table}\n", flush=True)
