"""Putting one period's facts into the sectors' files, beside all that they hold already."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.evidence import sector_files
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.factset import FORMAT, MAX_FACTS, TOO_MANY
from numguard_spacy.figures.names import figure_of
from numguard_spacy.files import dump_json, locked, read_data, write_atomically
from numguard_spacy.quantities.period import Period


def store(folder: Path, built: Mapping[Path, list[Fact]], period: Period) -> None:
    """Replace what earlier builds stored for the period. No file changes until every one is written."""
    with locked(folder), ExitStack() as writing:
        present = {sector.casefold(): path for sector, path in sector_files(folder).items()}
        for path, facts in built.items():
            if (other := present.get(path.stem.casefold(), path)) != path:
                raise InputError(
                    f"{other} and {path.name} would be facts of the same sector. Move the first."
                )
            text = _merged(path, facts, str(period))
            stream = writing.enter_context(write_atomically(path))
            stream.write(text)
            stream.flush()


def _merged(path: Path, facts: list[Fact], period: str) -> str:
    """The file's new text. It is edited as plain data, so that users' notes and other keys stay."""
    data = read_data(path) if path.exists() else []
    with naming(path):
        stored = FactSet.from_dict(data)
        settings = dict(data) if isinstance(data, dict) else {"facts": data}
        own = {key.strip().lower(): key for key in settings}
        settings.pop(own.get("format"), None)
        old = zip(stored, settings.pop(own.get("facts"), None) or (), strict=True)
        kept = [(fact, entry) for fact, entry in old if fact.period != period or not figure_of(fact)]
        if clashes := {fact.name for fact, _ in kept} & {fact.name for fact in facts}:
            raise InputError(f"it has a fact {brief(min(clashes))} that no build wrote. Rename that one.")
        if len(kept) + len(facts) > MAX_FACTS:
            raise InputError(TOO_MANY)
    entries = sorted(
        [*kept, *((fact, fact.to_dict()) for fact in facts)], key=lambda pair: pair[0].period or ""
    )
    return _layout({"format": FORMAT, **settings}, [entry for _, entry in entries])


def _layout(settings: dict[str, Any], facts: list[Any]) -> str:
    """JSON with one fact to a line, which makes a diff or a search show whole facts."""
    head = "".join(f"  {dump_json(key)}: {dump_json(item)},\n" for key, item in settings.items())
    lines = ",\n    ".join(map(dump_json, facts))
    return f'{{\n{head}  "facts": [\n    {lines}\n  ]\n}}\n'
