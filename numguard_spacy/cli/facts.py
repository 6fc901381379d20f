"""`numguard-spacy facts`: see how a fact file is understood."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numguard_spacy.cli.console import write
from numguard_spacy.outputs.escaping import visible

if TYPE_CHECKING:
    from numguard_spacy.facts import Fact, FactSet

app = typer.Typer(help="Look at fact files.", no_args_is_help=True, rich_markup_mode=None)

_NOT_ASCII = re.compile(r"[^\0-\x7f]+")  # escaped, so that the JSON is valid in any output encoding
_WIDEST = 48  # characters that a column is padded to, so that one long name does not widen every row


@app.command()
def show(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A JSON, YAML, CSV, TSV or XLSX fact file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the facts as a JSON fact file.")] = False,
) -> None:
    """Print how a fact file is understood: its columns, and each fact with its unit and facets."""
    from numguard_spacy.facts.loading import load_facts
    from numguard_spacy.files import dump_json

    notes: list[str] = []
    facts = load_facts(file, notes)
    if as_json:
        text = dump_json(facts.to_dict(), indent=2)
        write(_NOT_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], text) + "\n")
        return
    count = f"{file}: {len(facts):,} fact{'s' * (len(facts) != 1)}"
    lines = [*map(visible, [count, *notes, *_settings(facts)]), "", *_table(facts.facts)]
    write("\n".join(lines).rstrip() + "\n")


def _settings(facts: "FactSet") -> Iterator[str]:
    for name, others in facts.aliases.items():
        yield f"Aliases of {name}: {', '.join(others)}"
    if facts.context_values:
        yield f"Context values: {', '.join(map(str, facts.context_values))}"
    for name, tolerance in (("abs_tol", facts.abs_tol), ("rel_tol", facts.rel_tol)):
        if tolerance is not None:
            yield f"{name}: {tolerance}"


def _table(facts: Sequence["Fact"]) -> Iterator[str]:
    """The facts in aligned columns, without the columns that none of them fills."""
    rows = [_cells(fact) for fact in facts]
    widths = {key: max(len(row[key]) for row in rows) for key in (rows[0] if rows else ())}
    widths = {key: min(_WIDEST, max(width, len(key))) for key, width in widths.items() if width}
    for row in ({key: key for key in widths}, *rows):
        cells = (row[key].rjust(n) if key == "value" else row[key].ljust(n) for key, n in widths.items())
        yield "  ".join(cells).rstrip()


def _cells(fact: "Fact") -> dict[str, str]:
    value = fact.value
    cells = {
        "name": fact.name,
        "value": "null" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value),
        "unit": fact.unit,
        "label": fact.label,
        "period": fact.period,
        "about": "; ".join(f"{key}: {facet}" for key, facet in fact.about.items()),
        "sample size": None if fact.sample_size is None else str(fact.sample_size),
        "sentence": fact.sentence,
    }
    return {key: visible(text or "") for key, text in cells.items()}
