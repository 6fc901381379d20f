"""JSON files: numguard's cases, and drafts' records that are not written one to a line."""

from typing import Any, NamedTuple

from numguard_spacy.checks.required_facts import required
from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError, naming
from numguard_spacy.facts import FactSet
from numguard_spacy.inputs.record import draft_from, stand_in_for


class Entry(NamedTuple):
    """A candidate of a case, or a record in a list."""

    path: str
    number: int
    record: Any
    case: str | None = None

    @property
    def line(self) -> None:
        return None

    @property
    def size(self) -> int:
        return len(str(self.record.get("text") or self.record)) if isinstance(self.record, dict) else 0

    @property
    def origin(self) -> str:
        return f"{self.path}, {'record' if self.case is None else 'candidate'} {self.number}"

    def read(self) -> Draft:
        with naming(self.origin):
            return draft_from(self.record, self.path, f"{self.path}#{self.number}", self.case)

    def stand_in(self) -> Draft:
        return stand_in_for(self.record, self.path, f"{self.path}#{self.number}", self.case)


def entries(data: Any, path: str, default_name: str) -> list[Entry]:
    """The drafts of a parsed JSON file. Any other kind of JSON has none."""
    if isinstance(data, dict) and "candidates" in data:
        with naming(path):
            return _candidates(data, path, str(data.get("name") or default_name))
    records = data if isinstance(data, list) else [data]
    if not any(isinstance(record, dict) and record.keys() & {"text", "messages"} for record in records):
        return []
    return [Entry(path, number, record) for number, record in enumerate(records, 1)]


def _candidates(case: dict[str, Any], path: str, name: str) -> list[Entry]:
    candidates = case["candidates"]
    if not isinstance(candidates, list) or not candidates:
        raise InputError('the case has no candidates. Write "candidates" as a list of {"label", "text"}.')
    shared = {key: case.get(key) for key in ("banned_phrases", "required_names", "jargon", "period")}
    shared |= {key: case.get(key) for key in ("sources", "tables", "data", "messages")}
    if isinstance(case.get("facts"), dict):  # a whole fact set, as in a draft's record
        case = {**case, "facts": [], **case["facts"]}
    if any(case.get(key) is not None for key in ("facts", "context_values")):
        shared["facts"] = FactSet.from_dict(case)
    # A fault in what the candidates share is the case's, and is reported once.
    common = draft_from({**shared, "text": ""}, path, name)
    if common.facts is not None:
        for required_name in common.required_names:
            required(common.facts, required_name)
    records = (
        {**shared, "id": candidate.get("label"), **candidate} if isinstance(candidate, dict) else candidate
        for candidate in candidates
    )
    return [Entry(path, number, record, name) for number, record in enumerate(records, 1)]
