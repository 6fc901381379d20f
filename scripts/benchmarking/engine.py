"""The time to check one report, beside the peers."""

import json
from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from itertools import islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarking import documents, reports
from benchmarking.contenders import OURS, PEERS, Check, Contender
from benchmarking.measuring import duration, in_new_process, new_process, print_table, timed
from numguard_spacy import Guard, Report

CORPUS = Path(__file__).parents[2] / "corpus" / "reports"
SIZES = SMALL, LARGE, HUGE = 20, 2_000, 100_000
_ROUNDS = 40
_REPORTS_A_STORY = 4


class Round(NamedTuple):
    story: reports.Story
    warm_up: str
    texts: list[str]


def recombined(seed: int) -> list[Round]:
    """Reports in newly combined sentences, after one other report on the same facts."""
    return [
        Round(story, story.report(at), [story.report((at, draft)) for draft in range(_REPORTS_A_STORY)])
        for at, story in enumerate(islice(reports.stories(seed, "recombined"), _ROUNDS))
    ]


def editions(seed: int) -> list[Round]:
    """A report after last month's edition, which has the same sentences with other values."""
    return [
        Round(story, story.last_month().report(f"edition {at}"), [story.report(f"edition {at}")])
        for at, story in enumerate(islice(reports.stories(seed, "editions"), _ROUNDS))
    ]


CASES = {"Newly combined sentences": recombined, "The next edition of a recurring report": editions}


@cache
def _shared(contender: Contender, size: int, seed: int) -> Check:
    return contender(reports.fact_set(seed, size))


def time_round(
    contender: Contender, size: int, story: reports.Story, warm_up: str, texts: list[str]
) -> float:
    """The time for a report. Few facts are a story's own, and many are shared by all stories."""
    check = contender(story.facts()) if size == SMALL else _shared(contender, size, story.seed)
    check([warm_up])
    seconds, results = timed(check, texts)
    if contender in OURS.values():
        require_correct(texts, results)
    return seconds / len(texts)


def require_correct(texts: Sequence[str], results: Sequence[Report]) -> None:
    for text, report in zip(texts, results, strict=True):
        assert not report.findings, f"{report.findings[0].message}\n\n{text}"
        assert len(report.numbers) == reports.NUMBERS, f"{len(report.numbers)} numbers in\n\n{text}"


def core(options: Namespace) -> None:
    """A report at 20, 2,000 and 100,000 facts."""
    contenders = OURS | PEERS
    entries = [(name, size) for size in SIZES for name in (OURS if size == HUGE else contenders)]
    with ExitStack() as stack:
        # Each has a process of its own, to share no cache. They take turns, so that a busy machine slows all.
        processes = {entry: stack.enter_context(new_process()) for entry in entries}
        for case, make_rounds in CASES.items():
            times = defaultdict(list)
            for each, (name, size) in product(make_rounds(options.seed), entries):
                task = processes[name, size].submit(time_round, contenders[name], size, *each)
                times[name, size].append(task.result())
            _print_case(case, {entry: median(seconds) for entry, seconds in times.items()})


def _print_case(case: str, took: dict[tuple[str, int], float]) -> None:
    print_table(
        case,
        ["CPU time for a report", *(f"{size:,} facts" for size in SIZES)],
        [
            [name, *(duration(took[name, size]) if (name, size) in took else "" for size in SIZES)]
            for name in OURS | PEERS
        ],
    )
    factguard, figured, stock = PEERS
    print_table(
        None,
        ["times as fast as", *OURS],
        [
            [f"{peer}, {size:,} facts", *(f"{took[peer, size] / took[name, size]:.2f}" for name in OURS)]
            for peer, size in [(factguard, SMALL), (factguard, LARGE), (figured, LARGE), (stock, LARGE)]
        ],
    )


def time_corpus(contender: Contender, seed: int) -> float:
    story = next(reports.stories(seed, "cold"))
    contender(story.facts())([story.report("warm-up")])
    times = []
    for path in sorted(CORPUS.glob("*/report.md")):
        facts = json.loads(path.with_name("facts.json").read_text(encoding="utf-8"))
        loading, check = timed(contender, facts)
        times.append(loading + timed(check, [path.read_text(encoding="utf-8")])[0])
    return median(times)


def cold(options: Namespace) -> None:
    """Each report of the corpus once, with the loading of its facts."""
    print_table(
        "A first report, with cold caches",
        ["CPU time", "to load its facts and check it"],
        [
            [name, duration(in_new_process(time_corpus, contender, options.seed))]
            for name, contender in (OURS | PEERS).items()
        ],
    )


def time_phrases(seed: int) -> tuple[float, float]:
    facts, times = reports.fact_set(seed, LARGE), {10: [], 10_000: []}
    guards = {count: Guard(facts, banned_phrases=reports.phrases(count)) for count in times}
    # The two take turns on reports of their own, so that a busy machine slows both alike.
    for at, story in enumerate(islice(reports.stories(seed, "phrases"), 5 * _ROUNDS)):
        for count, guard in guards.items():
            times[count].append(timed(guard.check, story.report((at, count)))[0])
    few, many = (median(each) for each in times.values())
    return few, many


def phrases(options: Namespace) -> None:
    """10 banned phrases against 10,000."""
    few, many = in_new_process(time_phrases, options.seed)
    print_table(
        "Banned phrases",
        ["CPU time for a report", "10 phrases", "10,000 phrases", "ratio"],
        [["`Guard.check`", duration(few), duration(many), f"{many / few:.2f}"]],
    )


def time_loading(path: Path, seed: int) -> float:
    story = next(reports.stories(seed, "loading"))
    guard = Guard()
    guard.check(story.report("warm-up"), facts=story.facts())
    return timed(lambda: guard.check("Revenue in Alford was $1.", facts=path))[0]


def load(options: Namespace) -> None:
    """From a fact file to the first verdict."""
    rows = []
    for size in SIZES:
        facts = reports.fact_set(options.seed, size)
        paths = [write(options.folder, facts) for write in (documents.json_facts, documents.csv_facts)]
        times = [in_new_process(time_loading, path, options.seed) for path in paths]
        rows.append([f"{size:,} facts", *map(duration, times)])
    print_table("Loading facts", ["CPU time to read, index and give a first verdict", "JSON", "CSV"], rows)
