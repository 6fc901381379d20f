"""`trace`: the facts behind a number, with their queries."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numguard_spacy.cli import options
from numguard_spacy.cli.console import write
from numguard_spacy.files import expanded
from numguard_spacy.outputs.escaping import visible

if TYPE_CHECKING:
    from numguard_spacy.facts import Fact


def trace(
    number: Annotated[
        str, typer.Argument(metavar="NUMBER", help="As written: 41.7%, '$1.2M', -3 or a date.")
    ],
    facts: options.Facts,
    fiscal_year_end: options.FiscalYearEnd = None,
) -> None:
    """Print the facts behind a number, with their queries or cells. Exit 1 if there is none."""
    from numguard_spacy.evidence import load_evidence
    from numguard_spacy.figures.tracing import trace_number
    from numguard_spacy.figures.verifying import fact_files

    paths = [path for source in expanded(facts) for path in fact_files(source)]
    found = [
        (path, fact)
        for path in paths
        for fact in trace_number(number, load_evidence([path], fiscal_year_end))
    ]
    if not found:
        write(visible(f"No fact in {', '.join(map(str, facts or ()))} has the value {number}.") + "\n")
        raise typer.Exit(1)
    write("\n".join("".join(f"{visible(line)}\n" for line in _lines(path, fact)) for path, fact in found))


def _lines(path: Path, fact: "Fact") -> Iterator[str]:
    size = fact.sample_size
    fields = {
        "value": fact.value is not None and f"{fact.value} {fact.unit or ''}",
        "label": fact.label,
        "period": fact.period,
        "about": "; ".join(f"{key}: {facet}" for key, facet in fact.about.items()),
        "sentence": fact.sentence,
        "sample size": size is not None and f"{size:,}{' (preliminary)' * fact.is_preliminary}",
        "origin": fact.origin and str(fact.origin),
        "sources": ", ".join(fact.source_ids),
        "query": fact.query,
    }
    yield f"{path}: {fact.name}"
    for heading, text in fields.items():
        for number, line in enumerate((text or "").strip().expandtabs().splitlines()):
            yield f"  {'' if number else heading:<13}{line}"
