"""One run of `check`: sources in, rendered results out, wherever they are checked."""

import json
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from numguard_spacy.batch import Result, Source, Tally
from numguard_spacy.batch.checker import Checker
from numguard_spacy.batch.workers import in_chunks, map_in_workers
from numguard_spacy.cli import console
from numguard_spacy.facts import FactSet
from numguard_spacy.files import write_atomically
from numguard_spacy.inputs.sources import detached
from numguard_spacy.outputs import jsonl, junit, line, sarif, summary, terminal
from numguard_spacy.outputs.spool import Assemble, Spool

Render = Callable[[Result], str]

_RECENT_ERRORS = 256  # one bad fact file fails many drafts with the same message
_ASSEMBLERS: dict[str, Assemble] = {
    "output": lambda lines, _: lines,
    "json": summary.assemble,
    "junit": junit.assemble,
    "sarif": sarif.assemble,
}


class Rendered(NamedTuple):
    """A chunk's results, as little more than text, which leaves the parent process next to no work."""

    texts: dict[str, str]  # by the name of the output
    tally: Tally
    errors: list[str]
    results: list[Result]  # only for the outputs that need them all at once


@dataclass(frozen=True)
class Job:
    """What each worker gets once: how to check and render a chunk."""

    checker: Checker
    renderers: Mapping[str, Render]
    keeps_results: bool

    def __call__(self, sources: Sequence[Source]) -> Rendered:
        results = [self.checker.check(source) for source in sources]
        texts = {render: "".join(map(render, results)) for render in set(self.renderers.values())}
        return Rendered(
            {name: texts[render] for name, render in self.renderers.items()},
            Tally.of(results),
            [result.error for result in results if result.error],
            # The parent has the shared facts, so they need not travel back.
            [replace(result, facts=FactSet()) for result in results] if self.keeps_results else [],
        )


def run_batch(
    checker: Checker,
    sources: Iterable[Source],
    format: str | None,
    files: Mapping[str, Path],
    *,
    annotate: Path | None = None,
    feedback: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    quiet: bool = False,
) -> Tally:
    """Stream `format` to standard output, and write `files` once every draft has its result."""
    job = Job(
        checker,
        _renderers(format, files, feedback),
        keeps_results=bool(annotate or files.keys() - _ASSEMBLERS),
    )
    tally, progress = Tally(), console.Progress()
    complain_once = lru_cache(_RECENT_ERRORS)(console.complain)
    results: list[Result] = []
    with ExitStack() as stack:
        spools = {kind: stack.enter_context(closing(Spool(path))) for kind, path in files.items()}
        stack.callback(progress.erase)
        for chunk in stack.enter_context(closing(_run(job, sources, workers, scheduler))):
            if shown := chunk.texts.pop("stdout", ""):
                progress.erase()
                console.write(shown)
            for kind, piece in chunk.texts.items():
                spools[kind].add(piece)
            for error in chunk.errors:
                complain_once(error)
            tally += chunk.tally
            results += chunk.results
            if not quiet:
                progress.update(tally.total, tally.failed)
        progress.erase()
        if format == "text":
            console.write(terminal.closing(tally))
        elif format == "line" and tally.with_expected and tally.not_ok and not tally.unchecked:
            console.tell(terminal.closing(tally).strip())  # a draft that should have failed has no line
        for kind, spool in spools.items():
            if kind in _ASSEMBLERS:
                spool.finish(_ASSEMBLERS[kind], tally)
    if job.keeps_results:
        _write_for_reviewers(checker, results, files.get("html"), files.get("xlsx"), annotate)
    return tally


def _renderers(format: str | None, kinds: Iterable[str], feedback: bool) -> dict[str, Render]:
    as_json = _with_feedback if feedback else jsonl.render
    known: dict[str, Render] = {
        "jsonl": as_json,
        "line": line.render,
        "text": partial(terminal.render, colour=console.has_colour()),
        "output": as_json,
        "json": summary.render,
        "junit": junit.render,
        "sarif": partial(sarif.render, root=Path.cwd()),
    }
    for_files = {kind: known[kind] for kind in kinds if kind in known}
    return for_files | ({"stdout": known[format]} if format else {})


def _with_feedback(result: Result) -> str:
    return jsonl.encode(json.loads(jsonl.render(result)) | {"feedback": result.report.feedback()}) + "\n"


def _run(
    job: Job, sources: Iterable[Source], workers: int, scheduler: str | None
) -> Generator[Rendered, None, None]:
    if scheduler is not None:
        from numguard_spacy.batch.cluster import map_on_cluster

        if job.checker.sectors:
            job.checker.sectors.load_all()
        return map_on_cluster(job, in_chunks(map(detached, sources)), scheduler)
    if workers > 1:
        return map_in_workers(job, in_chunks(sources), workers)
    return (job([source]) for source in sources)


def _write_for_reviewers(
    checker: Checker, results: list[Result], html: Path | None, xlsx: Path | None, annotate: Path | None
) -> None:
    results = [
        result if result.error else replace(result, facts=checker.facts_for(result.draft))
        for result in results
    ]
    if html:
        from numguard_spacy.outputs.html import render_page

        page = render_page(results, checker.guard.settings)
        with write_atomically(html) as stream:
            stream.write(page)
    if xlsx:
        from numguard_spacy.outputs.tieout import write_log

        write_log(xlsx, results)
    if annotate:
        from numguard_spacy.outputs.word import annotate_all

        annotate_all(annotate, results, console.skip)
