"""Evidence files of every format."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, brief, naming, nearest
from numguard_spacy.evidence.calendars import periods_among
from numguard_spacy.evidence.context import FileContext
from numguard_spacy.evidence.documents import read_tables, refuse_if_empty
from numguard_spacy.evidence.mending import mendings
from numguard_spacy.evidence.scenarios import plans_among
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.collector import without_collection
from numguard_spacy.facts.fact import FIELDS, REMARKS
from numguard_spacy.facts.factset import fiscal_month
from numguard_spacy.files import glob_advice, read_data
from numguard_spacy.quantities.period import parse_canonical
from numguard_spacy.readers import DOCUMENT_SUFFIXES, read_document

_DATA = (".json", ".yaml", ".yml")
_SECTOR_SUFFIXES = (*_DATA, ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")  # a README is no sector's facts
_FACT_FILE_KEYS = ("facts", "context_values", "include", "candidates")
SUFFIXES = (*_DATA, *DOCUMENT_SUFFIXES)


def load_evidence(paths: Sequence[Path], fiscal_year_end: int | None = None) -> FactSet:
    """The facts of fact files, of any other JSON, and of the tables in documents."""
    return _load(paths, fiscal_year_end, prose=False)


def load_sources(paths: Sequence[Path], fiscal_year_end: int | None = None) -> FactSet:
    """The tables of documents as facts, and their prose as passages."""
    return _load(paths, fiscal_year_end, prose=True)


def _load(paths: Sequence[Path], fiscal_year_end: int | None, prose: bool) -> FactSet:
    year_end, paths = fiscal_month(fiscal_year_end), list(dict.fromkeys(paths))
    counts = Counter(path.name for path in paths)
    names = [path.name if counts[path.name] == 1 else str(path) for path in paths]
    stems = [path.stem for path in paths]
    plans, periods = plans_among(stems), periods_among(stems, year_end)
    with without_collection():
        found = [
            _read(
                path, FileContext(name, fiscal_year_end=year_end, scenario=plan, named_period=period), prose
            )
            for path, name, plan, period in zip(paths, names, plans, periods, strict=True)
        ]
        if not found:
            return FactSet(fiscal_year_end=year_end)
        facts = found[0].merged(*found[1:])
    actuals = (each for each, plan in zip(found, plans, strict=True) if not plan)
    if facts.period and not any(path.suffix.lower() in _DATA for path in paths):  # a fact file sets its own
        facts.period = _latest_like(facts.period, [each.period for each in actuals if each.period])
    return facts


def _latest_like(first: str, periods: Sequence[str]) -> str:
    """A report on May's file and June's is June's."""
    own, *others = filter(None, map(parse_canonical, (first, *periods)))
    return str(max((own, *(each for each in others if each.grain == own.grain)), key=attrgetter("last")))


def _read(path: Path, file: FileContext, prose: bool = False) -> FactSet:
    if path.is_dir():
        raise InputError(f"{path} is a folder. {glob_advice(path)}")
    if path.suffix and path.suffix.lower() not in _DATA:
        document = read_document(path)
        with naming(path):
            return refuse_if_empty(read_tables(document, file, prose))
    contents = read_data(path)
    with naming(path):
        if path.suffix.lower() == ".json" and not _is_fact_file(contents):
            from numguard_spacy.evidence.data import data_facts  # most runs have no JSON

            return refuse_if_empty(data_facts(contents, file.name, file.fiscal_year_end))
        if file.mending.file:
            raise InputError("include must list tables, and this is a fact file. Give it to --facts as well.")
        return _fact_file(contents, path.parent, file.fiscal_year_end)


def _is_fact_file(contents: Any) -> bool:
    """Whether JSON is meant as a fact file, even one with a slip in it, and so is held to that form."""
    if isinstance(contents, Mapping):
        own = [item for key, item in contents.items() if nearest(key, _FACT_FILE_KEYS) in _FACT_FILE_KEYS[:1]]
        keys = {key.strip().lower() for key in contents}
        if keys.intersection(_FACT_FILE_KEYS[1:3]) or keys <= {"format", "aliases", *_FACT_FILE_KEYS}:
            return True
        return any(isinstance(item, list) and ("facts" in keys or _is_fact_file(item)) for item in own)
    if not isinstance(contents, list) or not contents:
        return True
    keys = {key.strip().lower() for key in contents[0]} if isinstance(contents[0], Mapping) else set()
    meant = {nearest(key, FIELDS) or key for key in keys - REMARKS if not key.startswith(("_", "x-"))}
    return {"name", "value"} <= meant <= set(FIELDS)


def _fact_file(contents: Any, folder: Path, fiscal_year_end: int | None) -> FactSet:
    """A fact file's own facts and settings, after the facts of the files that it includes."""
    included = []
    if isinstance(contents, dict) and "include" in contents:
        included = mendings(contents.pop("include"))
        contents = {"format": 1, "facts": []} | contents
    own = FactSet.from_dict(contents)
    own.fiscal_year_end = year_end = own.fiscal_year_end or fiscal_year_end
    if not included:
        return own
    tables = [_read(folder / each.file, FileContext(each.file, each, year_end)) for each in included]
    if taken := next((fact.name for fact in own for table in tables if fact.name in table), None):
        raise InputError(
            f"fact {brief(taken)}: duplicate name, as in an included table. Give each fact its own."
        )
    settings = FactSet(
        (), own.context_values, own.abs_tol, own.rel_tol, own.aliases, own.passages, own.period, year_end
    )
    return settings.merged(*tables, FactSet(own))


def included_files(path: Path) -> list[Path]:
    """The files that a fact file includes. This reads a JSON or YAML file."""
    contents = read_data(path) if path.suffix.lower() in _DATA else None
    with naming(path):
        included = mendings(contents.get("include", [])) if isinstance(contents, dict) else []
    return [path.parent / each.file for each in included]


def sector_files(folder: Path) -> dict[str, Path]:
    """The fact files in a folder, by the sector that each is named after."""
    found: dict[str, Path] = {}
    with naming(folder):
        for path in sorted(folder.iterdir()):
            # Editors leave hidden files, and Excel a lock file, beside the real ones.
            if path.suffix.lower() not in _SECTOR_SUFFIXES or path.name.startswith((".", "~$")):
                continue
            if (first := found.setdefault(path.stem, path)) is not path:
                raise InputError(f"{first.name} and {path.name} are facts of the same sector. Keep one.")
    return found
