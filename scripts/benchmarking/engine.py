"""The time to check one report, beside the peers."""

import json
from argparse import Namespace
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarking import reports
from benchmarking.contenders import OURS, PEERS, Check
from benchmarking.measuring import duration, in_new_process, print_table, timed
from numguard_spacy import Guard, Report

CORPUS = Path(__file__).parents[2] / "corpus" / "reports"
SMALL, LARGE, HUGE = 20, 2_000, 100_000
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


def time_cases(contender: Callable[[reports.Facts], Check], size: int, seed: int) -> list[float]:
    """The mean time for a report in each case. Few facts are a story's own, and many are shared by all."""
    shared = contender(reports.fact_set(seed, size)) if size > SMALL else None
    means = []
    for case in CASES.values():
        times = []
        for story, warm_up, texts in case(seed):
            check = shared or contender(story.facts())
            check([warm_up])
            seconds, results = timed(check, texts)
            times.append(seconds / len(texts))
            if contender in OURS.values():
                require_correct(texts, results)
        means.append(fmean(times))
    return means


def require_correct(texts: Sequence[str], results: Sequence[Report]) -> None:
    for text, report in zip(texts, results, strict=True):
        assert not report.findings, f"{report.findings[0].message}\n\n{text}"
        assert len(report.numbers) == reports.NUMBERS, f"{len(report.numbers)} numbers in\n\n{text}"


def core(options: Namespace) -> None:
    """A report at 20, 2,000 and 100,000 facts."""
    times = {
        (name, size): in_new_process(time_cases, contender, size, options.seed)
        for size in (SMALL, LARGE, HUGE)
        for name, contender in (OURS if size == HUGE else OURS | PEERS).items()
    }
    factguard, figured, stock = PEERS
    for at, case in enumerate(CASES):
        took = {key: means[at] for key, means in times.items()}
        print_table(
            case,
            ["CPU time for a report", *(f"{size:,} facts" for size in (SMALL, LARGE, HUGE))],
            [
                [
                    name,
                    *(
                        duration(took[name, size]) if (name, size) in took else ""
                        for size in (SMALL, LARGE, HUGE)
                    ),
                ]
                for name in OURS | PEERS
            ],
        )
        rivals = [(factguard, SMALL), (factguard, LARGE), (figured, LARGE), (stock, LARGE)]
        print_table(
            f"{case}: how many times as fast",
            ["against", *OURS],
            [
                [f"{peer}, {size:,} facts", *(f"{took[peer, size] / took[name, size]:.2f}×" for name in OURS)]
                for peer, size in rivals
            ],
        )


def time_corpus(contender: Callable[[reports.Facts], Check], seed: int) -> float:
    story = next(reports.stories(seed, "cold"))
    contender(story.facts())([story.report("warm-up")])
    times = []
    for path in sorted(CORPUS.glob("*/report.md")):
        facts = json.loads(path.with_name("facts.json").read_text(encoding="utf-8"))
        loading, check = timed(contender, facts)
        times.append(loading + timed(check, [path.read_text(encoding="utf-8")])[0])
    return fmean(times)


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
    few, many = (fmean(each[1:]) for each in times.values())
    return few, many


def phrases(options: Namespace) -> None:
    """10 banned phrases against 10,000."""
    few, many = in_new_process(time_phrases, options.seed)
    print_table(
        "Banned phrases",
        ["CPU time for a report", "10 phrases", "10,000 phrases", "ratio"],
        [["`Guard.check`", duration(few), duration(many), f"{many / few:.2f}"]],
    )
