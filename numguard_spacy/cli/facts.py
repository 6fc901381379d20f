"""`numguard-spacy facts`: see how evidence is understood."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numguard_spacy.cli.console import write
from numguard_spacy.outputs.escaping import visible

if TYPE_CHECKING:
    from numguard_spacy.facts import Fact, FactSet
    from numguard_spacy.facts.origin import LeftOut, SourceTable

app = typer.Typer(help="Look at evidence files.", no_args_is_help=True, rich_markup_mode=None)

_NOT_ASCII = re.compile(r"[^\0-\x7f]+")  # escaped, so that the JSON is valid in any output encoding
_WIDEST = 48  # characters that a column is padded to, so that one long name does not widen every row
_SCREENFUL = 50  # facts: of more, only a few of each table are shown
_FEW = 3


@app.command()
def show(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Anything that --facts takes.")],
    everything: Annotated[
        bool, typer.Option("--all", help="Print every fact, and all that was left out.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the facts as a JSON fact file.")] = False,
    fiscal_year_end: Annotated[
        int | None, typer.Option(metavar="MONTH", help="The month, 1-12, in which the fiscal year ends.")
    ] = None,
) -> None:
    """Print each table with its title and scale, what was left out, and the facts that were read."""
    from numguard_spacy.evidence import load_evidence
    from numguard_spacy.files import dump_json

    facts = load_evidence(files, fiscal_year_end)
    if as_json:
        text = dump_json(facts.to_dict(), indent=2)
        write(_NOT_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], text) + "\n")
        return
    name = str(files[0]) if len(files) == 1 else f"{len(files)} files"
    lines = [f"{name}: {_counted(len(facts))}", *_settings(facts), *_contents(facts, everything)]
    write("\n".join(map(visible, lines)).rstrip() + "\n")


def _counted(count: int) -> str:
    return f"{count:,} fact{'s' * (count != 1)}"


def _settings(facts: "FactSet") -> Iterator[str]:
    for name, others in facts.aliases.items():
        yield f"Aliases of {name}: {', '.join(others)}"
    if facts.context_values:
        yield f"Context values: {', '.join(map(str, facts.context_values))}"
    for name in ("abs_tol", "rel_tol", "period", "fiscal_year_end"):
        if (setting := getattr(facts, name)) is not None:
            yield f"{name}: {setting}"


def _contents(facts: "FactSet", everything: bool) -> Iterator[str]:
    """Each table with its facts, and then the facts that are from no table."""
    is_short = everything or len(facts) <= _SCREENFUL
    places = {table[:3] for table in facts.tables}
    tabled: list[Fact] = []
    others: list[Fact] = []
    for fact in facts:
        origin = fact.origin
        (tabled if origin and (origin.file, origin.table, origin.title) in places else others).append(fact)
    start = 0
    for table in facts.tables:
        own, start = tabled[start : start + table.fact_count], start + table.fact_count
        yield from ("", _heading(table), *_left_out(table.left_out, everything))
        yield from _table(own if is_short else _spread(own, _FEW), "  ")
    if others:
        yield from ("", *_table(others if is_short else _spread(others, _SCREENFUL), ""))
    if not is_short:
        yield from ("", "These are samples. Add --all to print every fact.")


def _spread(facts: Sequence["Fact"], count: int) -> Sequence["Fact"]:
    """The first fact, the last, and others evenly between."""
    return (
        facts if len(facts) <= count else [facts[at * (len(facts) - 1) // (count - 1)] for at in range(count)]
    )


def _heading(table: "SourceTable") -> str:
    place = ", ".join(filter(None, (table.file, table.table)))
    if not table.grid:
        return ": ".join([place, *table.notes])
    rows = [*table.header_rows, *table.body_rows[:1], *table.body_rows[-1:]]
    title = f', "{table.title}"' if table.title else ""
    details = "; ".join([_counted(table.fact_count), *table.notes])
    return f"{place}, rows {min(rows) + 1}-{max(rows) + 1}{title}: {details}"


def _left_out(parts: Sequence["LeftOut"], everything: bool) -> Iterator[str]:
    places = defaultdict(list)
    for part in parts:
        places[part.reason].append(part.place)
    for reason, each in list(places.items())[: None if everything else _FEW]:
        more = f" and {len(each) - _FEW:,} more" if len(each) > _FEW and not everything else ""
        yield f"  Left out {', '.join(each[: _FEW if more else None])}{more}: {reason}".replace(" :", ":", 1)
    if len(places) > _FEW and not everything:
        yield f"  Left out {sum(map(len, list(places.values())[_FEW:])):,} more"


def _table(facts: Sequence["Fact"], indent: str) -> Iterator[str]:
    """The facts in aligned columns, without the columns that none of them fills."""
    rows = [_cells(fact) for fact in facts]
    widths = {key: max(len(row[key]) for row in rows) for key in (rows[0] if rows else ())}
    widths = {key: min(_WIDEST, max(width, len(key))) for key, width in widths.items() if width}
    for row in ({key: key for key in widths}, *rows) if rows else ():
        cells = (row[key].rjust(n) if key == "value" else row[key].ljust(n) for key, n in widths.items())
        yield indent + "  ".join(cells).rstrip()


def _cells(fact: "Fact") -> dict[str, str]:
    value = fact.value
    cells = {
        "cell": fact.origin and fact.origin.cell,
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
