"""`numguard-spacy evaluate`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numguard_spacy.cli import console, options
from numguard_spacy.errors import InputError, naming
from numguard_spacy.outputs.escaping import visible

if TYPE_CHECKING:
    from numguard_spacy.draft import Draft
    from numguard_spacy.scoring import Mistake

_CONTEXT = 60  # characters shown on each side of a mistake


def evaluate(
    paths: Annotated[
        list[Path], typer.Argument(metavar="LABELLED.jsonl", help="Drafts with gold mentions, or -.")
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
    show: Annotated[bool, typer.Option("--show", help="List each miss and false alarm.")] = False,
    as_json: Annotated[bool, typer.Option("--as-json", help="Print the rates as JSON.")] = False,
) -> None:
    """Measure catch and false-alarm rates on labelled drafts."""
    from numguard_spacy.inputs import find_files, sources_of
    from numguard_spacy.inputs.jsonl import Line
    from numguard_spacy.scoring import Score, mentions_from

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
    )
    score, is_whole = Score(), True
    for record in sources_of(find_files(paths, console.skip), console.skip):
        result = checker.check(record)
        try:
            if result.error:
                raise InputError(result.error)
            with naming(record.origin):
                if not isinstance(record, Line):
                    raise InputError("labelled drafts must be JSONL records")
                mentions = mentions_from(record.parse().get("gold"), result.draft.text)
        except InputError as error:
            console.complain(error)
            is_whole = False
            continue
        for mistake in score.add(mentions, result.report):
            if show and as_json:
                console.tell(_described(result.draft, mistake))
            elif show:
                console.write(visible(_described(result.draft, mistake)) + "\n")
    if score.seen:
        rates = score.to_dict()
        console.write("\n".join([json.dumps(rates, indent=2)] if as_json else _table(rates)) + "\n")
    elif is_whole:
        raise InputError('nothing to measure: no draft has a mention in "gold"')
    raise typer.Exit(0 if is_whole else 2)


def _described(draft: "Draft", mistake: "Mistake") -> str:
    (start, end, _, kind), finding = mistake
    text = draft.text
    excerpt = f"{text[max(0, start - _CONTEXT) : start]}[{text[start:end]}]{text[end : end + _CONTEXT]}"
    line = f"{'false alarm' if finding else 'missed'} {draft.id} ({kind}): {' '.join(excerpt.split())}"
    return f"{line} -> {finding.message}" if finding else line


def _table(rates: Mapping[str, Any]) -> Iterator[str]:
    rows = []
    for name, overall in rates.items():
        rows.append((name.replace("_", " "), overall))
        rows += [(f"  {visible(kind)}", rate) for kind, rate in overall["kinds"].items()]
    width = max(len(name) for name, _ in rows)
    for name, rate in rows:
        percent = "n/a" if rate["percent"] is None else f"{rate['percent']:.1f}%"
        yield f"{name:{width}}  {percent:>6}  {rate['flagged']:,} of {rate['total']:,}"
