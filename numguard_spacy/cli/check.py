"""`numguard-spacy check`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from numguard_spacy.cli import options
from numguard_spacy.cli.console import tell


class Format(StrEnum):
    jsonl = "jsonl"
    text = "text"
    line = "line"


def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
    ],
    facts: options.Facts = None,
    source: options.Sources = None,
    sector: options.Sector = None,
    vocabulary: options.Vocabulary = None,
    require: options.Require = None,
    profile: options.Profile = None,
    config: options.Config = None,
    period: options.Period = None,
    fiscal_year_end: options.FiscalYearEnd = None,
    first_edition: options.FirstEdition = False,
    unverified: options.Unverified = None,
    decisions: options.Decisions = None,
    explain: Annotated[
        bool,
        typer.Option(
            "--explain/--no-explain", help="Show which words spoke for each fact.", show_default=False
        ),
    ] = False,
    feedback: Annotated[
        bool,
        typer.Option(
            "--feedback/--no-feedback",
            help="Add a message for the model to each JSON line.",
            show_default=False,
        ),
    ] = False,
    format: Annotated[
        Format | None, typer.Option(help="Of standard output. Default: text on a terminal, else jsonl.")
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JSONL.")] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a JSON summary.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    sarif: Annotated[Path | None, typer.Option(metavar="FILE", help="Write SARIF for code scanning.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the review page.")] = None,
    xlsx: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the tie-out log.")] = None,
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each Word draft's copy, with comments.")
    ] = None,
    workers: Annotated[int, typer.Option(metavar="N", min=1, help="Processes to check in.")] = 1,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Check on a Dask cluster.")] = None,
    quiet: Annotated[
        bool, typer.Option("--quiet/--no-quiet", "-q", help="No progress, and no results without --format.")
    ] = False,
) -> None:
    """Check drafts against facts.

    Exits 0 if every draft passed or got its expected verdict, 1 if one did not, and 2 on bad input.
    """
    from numguard_spacy.cli.inputs import find_drafts, run_files
    from numguard_spacy.cli.run import run_batch
    from numguard_spacy.readers import DOCUMENT_SUFFIXES

    if format is None and not quiet:
        format = Format.text if sys.stdout.isatty() else Format.jsonl
    named = {"output": output, "json": json, "junit": junit, "sarif": sarif, "html": html, "xlsx": xlsx}
    files = {kind: path for kind, path in named.items() if path is not None}
    checker = options.build_checker(
        facts,
        sector,
        source=source,
        vocabulary=vocabulary,
        require=require,
        profile=profile,
        config=config,
        period=period,
        fiscal_year_end=fiscal_year_end,
        first_edition=first_edition,
        unverified=unverified and unverified.value,
        decisions=decisions,
        explain=explain,
    )
    drafts = find_drafts(
        paths, run_files(checker, facts, source, [vocabulary, config, *(decisions or ())]), files, annotate
    )
    tally = run_batch(
        checker,
        drafts,
        format,
        files,
        annotate=annotate,
        feedback=feedback,
        workers=workers,
        scheduler=scheduler,
        quiet=quiet,
    )
    bring_none = all(path.suffix.lower() in DOCUMENT_SUFFIXES for path in paths)
    if tally.failed and bring_none and not (facts or source or config or quiet):
        tell("note: no evidence was given, so no figure is supported. Add --facts FILE.")
    raise typer.Exit(2 if tally.unchecked else 1 if tally.not_ok else 0)
