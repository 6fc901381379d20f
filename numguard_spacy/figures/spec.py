"""The file that defines each sector's figures."""

from dataclasses import dataclass, fields
from pathlib import Path

from numguard_spacy.errors import InputError, brief, did_you_mean, naming
from numguard_spacy.figures.names import sector_name
from numguard_spacy.figures.sentence import SentenceTemplate
from numguard_spacy.files import read_data


@dataclass(frozen=True, slots=True)
class Definition:
    """A query, and what its results mean."""

    name: str
    query: str
    label: str
    unit: str | None
    sentence: SentenceTemplate | None
    source_ids: tuple[str, ...]


_KEYS = tuple(field.name for field in fields(Definition))
_REMARKS = ("note", "notes", "comment", "description")  # for people, and not read


def load_spec(path: Path) -> dict[str, list[Definition]]:
    """The figures of each sector in a YAML or JSON file."""
    data = read_data(path)
    with naming(path):
        sectors = _keyed(data, ("sectors",)).get("sectors") if isinstance(data, dict) else None
        if not sectors or not isinstance(sectors, dict):
            raise InputError("expected 'sectors:', with a list of figures under each sector's name")
        spec = {sector_name(sector): _figures(sector, entries) for sector, entries in sectors.items()}
        if len({sector.casefold() for sector in spec}) < len(sectors):
            raise InputError("two sectors differ only in letter case, and may share a file. Rename one.")
        return spec


def _figures(sector: object, entries: object) -> list[Definition]:
    if not entries or not isinstance(entries, list):
        raise InputError(
            f"the sector {brief(sector)} must be a list of figures, each with a name and a query"
        )
    figures = []
    for number, entry in enumerate(entries, 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        with naming(f"{sector}: figure {brief(name or number)}"):
            figures.append(_figure(entry))
    return figures


def _figure(entry: object) -> Definition:
    if not isinstance(entry, dict):
        raise InputError(f"expected a name and a query, but found {brief(entry)}")
    found = _keyed(entry, _KEYS)
    name, query, label, unit, sentence = (_text(found, key) for key in _KEYS[:-1])
    if not name or not query:
        raise InputError(f"it has no {'query' if name else 'name'}")
    if "[" in name or "]" in name:
        raise InputError("a name must have no square bracket, as its period and facets go in them")
    sources = found.get("source_ids") or []
    return Definition(
        name.strip(),
        query,
        label or name.replace("_", " "),
        unit,
        SentenceTemplate(sentence.strip()) if sentence else None,
        tuple(map(str, sources if isinstance(sources, list) else [sources])),
    )


def _keyed(entry: dict[object, object], known: tuple[str, ...]) -> dict[str, object]:
    found = {str(key).strip().lower(): item for key, item in entry.items()}
    if len(found) < len(entry):
        raise InputError("a key is given twice, in different letter case")
    for key in found:
        if key not in known and key not in _REMARKS and not key.startswith(("_", "x-")):
            advice = did_you_mean(key, known, f"The keys are: {', '.join(known)}.")
            raise InputError(f"unknown key {brief(key)}. {advice}")
    return found


def _text(found: dict[str, object], key: str) -> str | None:
    if not isinstance(text := found.get(key), str | None):
        raise InputError(f"{key} must be text, not {brief(text)}. Put it in quotes.")
    return text if text and text.strip() else None
