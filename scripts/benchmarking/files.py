"""Readers, evidence, outputs and `figures build`, on small and large inputs."""

import csv
import json
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from benchmarking import documents, reports
from benchmarking.commands import run
from benchmarking.measuring import duration, megabytes, print_table, timed
from numguard_spacy import Draft, FactSet, Guard
from numguard_spacy.batch import Result, Tally
from numguard_spacy.figures import build_figures
from numguard_spacy.outputs import jsonl, junit, line, sarif, summary, terminal
from numguard_spacy.outputs.html import render_page
from numguard_spacy.readers import read_draft

# Each part first runs once on an input of the smallest size, which loads its libraries and is not shown.
_WRITERS = {
    "Markdown": documents.markdown,
    "HTML": documents.html,
    "DOCX": documents.docx,
    "PDF": documents.pdf,
}
# It leaves at once, since taking the facts apart again is no part of loading them.
_LOAD = "import os, sys, numguard_spacy; facts = numguard_spacy.FactSet.load(sys.argv[1]); os._exit(0)"
_QUERY = (
    "SELECT branch, sum(total) AS value, count(*) AS sample_size FROM sales "
    "WHERE month = $period GROUP BY branch"
)


def readers(options: Namespace) -> None:
    """Each reader, on a file with one report and with 100."""
    stories = reports.stories(options.seed, "readers")
    texts = ["\n".join(next(stories).report(at) for at in range(count)) for count in (1, 1, 100)]
    rows = [
        [name, *[duration(timed(read_draft, write(options.folder, text))[0]) for text in texts][1:]]
        for name, write in _WRITERS.items()
    ]
    print_table("Readers", ["CPU time to read a file", "of one report", "of 100 reports"], rows)


def _failing(guard: Guard, stories: Iterable[reports.Story]) -> list[Result]:
    """Results with findings: a 7 in each report has become a 2, at up to three places."""
    results = []
    for at, story in enumerate(stories):
        facts = FactSet.from_dict(story.facts())
        draft = Draft(story.report(at).replace("7", "2", 3), id=f"{at}.md", path=f"{at}.md", facts=facts)
        results.append(Result(draft, guard.check(draft), facts))
    return results


def _write(render: Callable[[Result], str], assemble: Callable | None, results: list[Result]) -> str:
    text = "".join(map(render, results))
    return "".join(assemble(iter(text.splitlines(True)), Tally.of(results))) if assemble else text


def outputs(options: Namespace) -> None:
    """Each output, for one failing report and for 300."""
    guard, stories = Guard(), reports.stories(options.seed, "outputs")
    batches = [_failing(guard, islice(stories, count)) for count in (1, 1, 300)]
    writers = {
        "`--format jsonl`": partial(_write, jsonl.render, None),
        "`--format line`": partial(_write, line.render, None),
        "`--format text`": partial(_write, partial(terminal.render, colour=False), None),
        "`--json`": partial(_write, summary.render, summary.assemble),
        "`--junit`": partial(_write, junit.render, junit.assemble),
        "`--sarif`": partial(_write, partial(sarif.render, root=Path.cwd()), sarif.assemble),
        "`--html`": partial(render_page, settings=guard.settings),
    }
    rows = [
        [name, *[duration(timed(write, batch)[0]) for batch in batches][1:]]
        for name, write in writers.items()
    ]
    print_table("Outputs", ["CPU time to render", "one failing report", "300 failing reports"], rows)


def _databases(folder: Path, sales: int, towns: int, random: Random) -> dict[str, Path]:
    rows = [(reports.TOWNS[at % towns], "2026-09", random.randint(5, 500)) for at in range(sales)]
    (folder / "data").mkdir(parents=True)
    with (folder / "data" / "sales.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("branch", "month", "total"), *rows])
    with closing(sqlite3.connect(folder / "sales.sqlite")) as database, database:
        database.execute("CREATE TABLE sales (branch TEXT, month TEXT, total INTEGER)")
        database.executemany("INSERT INTO sales VALUES (?, ?, ?)", rows)
    return {"DuckDB, over a CSV file": folder / "data", "SQLite": folder / "sales.sqlite"}


def figures(options: Namespace) -> None:
    """`figures build`, from 1,000 rows and from 500,000."""
    figure = {"name": "revenue", "unit": "USD", "sentence": "{branch} took ${value}.", "query": _QUERY}
    spec = options.folder / "figures.yaml"
    spec.write_text(json.dumps({"sectors": {"retail": [figure]}}), encoding="utf-8")
    times: dict[str, list[str]] = {}
    for at, (sales, towns) in enumerate([(1_000, 10), (1_000, 10), (500_000, 1_000)]):
        folder = options.folder / str(at)
        for name, database in _databases(folder, sales, towns, Random(options.seed + at)).items():
            seconds, _ = timed(build_figures, spec, database, "2026-09", folder / f"facts-{database.stem}")
            times.setdefault(name, []).append(duration(seconds))
    print_table(
        "`figures build`",
        ["CPU time", "10 figures from 1,000 rows", "1,000 figures from 500,000 rows"],
        [[name, *each[1:]] for name, each in times.items()],
    )


def _filing(path: Path, random: Random) -> Path:
    """Sixty statements in HTML, as wordy as a filing agent writes it: about 2 MB."""
    cell = '<td style="padding:2px 1pt;text-align:right;vertical-align:bottom">{}</td>'.format
    style = "color:#000000;font-family:Times New Roman;font-size:10pt;line-height:120%"
    text = f'<span style="{style}">{{}}</span>'.format
    header = '<tr><td></td><td colspan="6">Year Ended December 31,</td></tr><tr><td></td>'
    header += "".join(f'<td colspan="2">{year}</td>' for year in (2024, 2025, 2026))
    parts = []
    for number in range(60):
        parts += [f"<p>{text('Trade was steady in the towns that we serve. ' * 12)}</p>"] * 8
        parts += [f"<p>Sales of range {number} were as follows (in millions):</p><table>{header}</tr>"]
        for town in reports.TOWNS[:24]:
            figures = "".join(
                cell(text("$")) + cell(text(f"{random.randint(1, 99_999):,}")) for _ in range(3)
            )
            parts.append(f"<tr>{cell(text(town))}{figures}</tr>")
        parts.append("</table>")
    path.write_text("".join(parts), encoding="utf-8")
    return path


def _orders(path: Path, random: Random, count: int) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        stream.write("order_id,date,branch,amount\n")
        for number in range(count):
            day = f"2026-{random.randint(1, 12):02}-{random.randint(1, 28):02}"
            amount = random.randint(100, 99_999) / 100
            stream.write(f"{number + 1},{day},{random.choice(reports.TOWNS[:20])},{amount}\n")
    return path


def evidence(options: Namespace) -> None:
    """The tables of a filing, and a million rows of CSV, each in a new process."""
    random = Random(options.seed)
    paths = {
        "a filing with 60 tables, in HTML": _filing(options.folder / "filing.html", random),
        "a million orders, in CSV": _orders(options.folder / "orders.csv", random, 1_000_000),
    }
    rows = []
    for name, path in paths.items():
        cost = run(sys.executable, "-c", _LOAD, path)
        rows.append([name, megabytes(path.stat().st_size), duration(cost.cpu), megabytes(cost.memory)])
    print_table("Evidence", ["`FactSet.load`, with start-up", "size", "CPU time", "peak memory"], rows)
