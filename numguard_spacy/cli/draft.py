"""`draft`: a model writes an edition, and the check decides whether it is published."""

from pathlib import Path
from typing import Annotated

import typer

from numguard_spacy.cli import options
from numguard_spacy.cli.console import has_colour, write
from numguard_spacy.outputs.escaping import visible


def draft(
    *,
    facts: options.Facts,
    sector: Annotated[str, typer.Option("--sector", metavar="NAME", help="The sector to write about.")],
    period: Annotated[
        str, typer.Option("--period", metavar="P", help="The report's period, such as 2026-09.")
    ],
    editions: Annotated[Path, typer.Option(metavar="DIR", help="The folder for <sector>/<period>.md.")],
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="An OpenAI-compatible endpoint, often .../v1.")
    ],
    model: Annotated[str, typer.Option(metavar="NAME", help="The model's name at the endpoint.")],
    fiscal_year_end: options.FiscalYearEnd = None,
    vocabulary: options.Vocabulary = None,
    require: options.Require = None,
    profile: options.Profile = None,
    config: options.Config = None,
    template: Annotated[Path | None, typer.Option(metavar="FILE", help="A Jinja prompt of your own.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a published edition.")] = False,
    api_key_env: Annotated[
        str, typer.Option(metavar="NAME", help="The environment variable that holds the key.")
    ] = "OPENAI_API_KEY",
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The time allowed for a reply.")] = 300,
    max_tokens: Annotated[int | None, typer.Option(metavar="N", min=1, help="The longest reply.")] = None,
    temperature: Annotated[
        float | None, typer.Option(metavar="T", help="For the endpoint's sampling.")
    ] = None,
) -> None:
    """Have a model write a period's edition. Exit 1 if it still fails the check after one retry."""
    from numguard_spacy.batch import Result
    from numguard_spacy.cli.inputs import run_files
    from numguard_spacy.draft import Draft
    from numguard_spacy.drafting import ChatModel, draft_edition
    from numguard_spacy.evidence import included_files
    from numguard_spacy.figures.names import sector_name
    from numguard_spacy.outputs.terminal import render

    chat = ChatModel(
        base_url,
        model,
        api_key_env=api_key_env,
        timeout=timeout,
        max_tokens=max_tokens,
        temperature=temperature,
    )
    checker = options.build_checker(facts, sector_name(sector), fiscal_year_end=fiscal_year_end)
    fact_set = checker.facts_for(Draft(""))
    if checker.sectors and sector not in checker.sectors.files:
        # "Retail" finds retail.json, and must find the editions in retail/ too.
        sector = next(name for name in checker.sectors.files if name.lower() == sector.lower())
    guard = options.build_guard(
        fact_set, vocabulary=vocabulary, require=require, profile=profile, config=config, period=period
    )
    fact_files = run_files(checker, facts, None, ())
    included = [
        table
        for path in fact_files
        if not checker.sectors or path.stem == sector
        for table in included_files(path)
    ]
    edition = draft_edition(
        chat,
        guard,
        sector=sector,
        period=period,
        editions=editions,
        template=template,
        overwrite=overwrite,
        inputs=[*fact_files, *included, vocabulary, config],
    )
    path = str(edition.path)
    write(render(Result(Draft(edition.text, id=path, path=path), edition.report, fact_set), has_colour()))
    when = "at the first attempt" if len(edition.attempts) == 1 else "after one retry"
    outcome = f"Published {path} {when}" if edition.published else f"Held {path}, which still fails {when}"
    write(visible(f"{outcome}. The attempts are in {edition.record}.") + "\n")
    raise typer.Exit(0 if edition.published else 1)
