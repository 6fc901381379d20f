"""`numguard-spacy changes`."""

from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated

import typer

from numguard_spacy.cli import console, options
from numguard_spacy.errors import InputError

_RECENT_FACT_SETS = 8  # the old and the new of the last few sectors


def changes(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
    ],
    old: Annotated[
        list[Path],
        typer.Option(
            metavar="FILE|DIR", help="The evidence that the drafts were written from, as for --facts."
        ),
    ],
    facts: options.Facts = None,
    sector: options.Sector = None,
    profile: options.Profile = None,
    config: options.Config = None,
    period: options.Period = None,
    fiscal_year_end: options.FiscalYearEnd = None,
    decisions: options.Decisions = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Write a JSON line for each sentence.")] = False,
) -> None:
    """List the sentences whose figures rest on a fact that differs between --old and --facts.

    Exits 0 if there is none, 1 if there is one, and 2 on bad input.
    """
    from numguard_spacy.cli.inputs import find_drafts, run_files
    from numguard_spacy.files import dump_json
    from numguard_spacy.outputs.changes import (
        Counterparts,
        changed_sentences,
        render,
        to_dict,
        untied_figures,
    )

    if not facts:
        raise InputError("give the new evidence with --facts")
    build = partial(
        options.build_checker,
        sector=sector,
        profile=profile,
        config=config,
        period=period,
        fiscal_year_end=fiscal_year_end,
        decisions=decisions,
    )
    before, after = build(old), build(facts)
    others = [*run_files(before, old, None, [config]), *run_files(after, facts, None, decisions or [])]
    counterparts = lru_cache(_RECENT_FACT_SETS)(Counterparts)
    listed = must_change = untied = unchecked = 0
    for source in find_drafts(paths, others, {}):
        was, now = before.check(source), after.check(source)
        unread = (f"{now.draft.id}: {it.message}" for it in now.report.errors if it.check == "draft")
        if error := now.error or was.error or next(unread, None):
            console.complain(error)
            unchecked += 1
            continue
        untied += untied_figures(was, now)
        for sentence in changed_sentences(was, now, counterparts):
            console.write(f"{dump_json(to_dict(sentence))}\n" if jsonl else render(sentence))
            listed, must_change = listed + 1, must_change + sentence.must_change
    if untied:
        console.tell(f"{untied:,} figure(s) rest on no fact of either, and may have changed too. Run check.")
    if not jsonl:
        subject = "1 sentence rests" if listed == 1 else f"{listed:,} sentences rest"
        console.write(f"{subject} on facts that differ, and {must_change:,} must change.\n")
    raise typer.Exit(2 if unchecked else 1 if listed else 0)
