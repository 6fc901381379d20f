"""`trace`: the facts behind a number, with their queries."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numguard_spacy.cli.console import write
from numguard_spacy.outputs.escaping import visible

if TYPE_CHECKING:
    from numguard_spacy.facts import Fact


def trace(
    number: Annotated[
        str, typer.Argument(metavar="NUMBER", help="As written: 41.7%, '$1.2M', -3 or a date.")
    ],
    facts: Annotated[
        Path, typer.Option("--facts", metavar="FILE|DIR", help="A fact file, or a folder of them.")
    ],
) -> None:
    """Print the facts behind a number, with their queries. Exit 1 if there is none."""
    from numguard_spacy.evidence import load_evidence
    from numguard_spacy.figures.tracing import trace_number
    from numguard_spacy.figures.verifying import fact_files

    found = [
        (path, fact) for path in fact_files(facts) for fact in trace_number(number, load_evidence([path]))
    ]
    if not found:
        write(visible(f"No fact in {facts} has the value {number}.") + "\n")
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
        "sources": ", ".join(fact.source_ids),
        "query": fact.query,
    }
    yield f"{path}: {fact.name}"
    for heading, text in fields.items():
        for number, line in enumerate((text or "").strip().expandtabs().splitlines()):
            yield f"  {'' if number else heading:<13}{line}"
