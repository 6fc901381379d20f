"""`figures build` and `figures verify`."""

from pathlib import Path
from typing import Annotated

import typer

from numguard_spacy.cli import options
from numguard_spacy.cli.console import write
from numguard_spacy.errors import InputError
from numguard_spacy.outputs.escaping import visible

app = typer.Typer(help="Compute facts with SQL, and verify them later.", no_args_is_help=True)


def _quoted(context: typer.Context) -> None:
    """The usual message for spare arguments quotes them, and one may be `password=...`."""
    if context.args:
        raise InputError("there are too many arguments. Put a --db value that has spaces in quotes.")


Db = Annotated[
    str,
    typer.Option(
        "--db",
        metavar="FILE|DIR|URL",
        help="CSV or Parquet (a file or a folder), a DuckDB or SQLite file, or a postgresql:// URL.",
    ),
]


@app.command(context_settings={"allow_extra_args": True})
def build(
    context: typer.Context,
    spec: Annotated[Path, typer.Argument(metavar="SPEC", help="The figures of each sector (YAML or JSON).")],
    db: Db,
    period: Annotated[str, typer.Option(metavar="P", help="The period to compute, such as 2026-09.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for <sector>.json.")],
) -> None:
    """Run each figure's query for one period, and store the results as facts."""
    from numguard_spacy.figures import build_figures

    _quoted(context)
    for path, facts in build_figures(spec, db, period, out).items():
        preliminary = sum(fact.is_preliminary for fact in facts)
        count = f"{len(facts):,} figure{'s' * (len(facts) != 1)}"
        write(f"{visible(str(path))}: {count} for {facts[0].period}, {preliminary:,} preliminary\n")


@app.command(context_settings={"allow_extra_args": True})
def verify(
    context: typer.Context,
    facts: Annotated[Path, typer.Argument(metavar="FILE|DIR", help="What `figures build` wrote.")],
    db: Db,
    period: options.Period = None,
) -> None:
    """Run the stored queries again. Exit 1 if a figure has changed."""
    from numguard_spacy.figures import verify_figures

    _quoted(context)
    checked, unchecked, changes = verify_figures(facts, db, period)
    write("".join(visible(f"{path}: {name} {message}") + "\n" for path, name, message in changes))
    skipped = f" Not checked, for lack of a query: {unchecked:,}." if unchecked else ""
    write(f"{checked:,} figure{'s' * (checked != 1)} checked, {len(changes):,} changed.{skipped}\n")
    raise typer.Exit(1 if changes else 0)
