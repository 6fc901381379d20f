"""The folder of editions: what is published, what is held, and the record of every attempt."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numguard_spacy.drafting.loop import Attempt, Model, attempts
from numguard_spacy.drafting.prompt import PROMPT, first_prompt
from numguard_spacy.errors import InputError
from numguard_spacy.figures.names import sector_name, single_period
from numguard_spacy.files import dump_json, locked, read_data, read_text, refuse_replacing, write_atomically
from numguard_spacy.quantities.period import Period
from numguard_spacy.report import Report

if TYPE_CHECKING:
    from numguard_spacy.guard import Guard

_RECORD_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Edition:
    """The text written to `path`, and how it came about. `record` is the file that keeps the attempts."""

    path: Path
    text: str
    report: Report
    published: bool
    first_edition: bool
    attempts: tuple[Attempt, ...]
    record: Path


def draft_edition(
    model: Model,
    guard: "Guard",
    *,
    sector: str,
    period: object,
    editions: str | PathLike[str],
    template: str | PathLike[str] | None = None,
    overwrite: bool = False,
    inputs: Iterable[Path | None] = (),
) -> Edition:
    """Have `model` write a period's report from the guard's facts. Publish it if it passes, or hold it.

    `inputs` are the files that the guard was made from, which must not be written over.
    """
    when, prompt_file = single_period(period), Path(template or PROMPT)
    files = _EditionFiles(Path(editions, sector_name(sector)), when, overwrite)
    refuse_replacing((files.published, files.held, files.record), (prompt_file, *inputs))
    files.require_free()
    prompt = first_prompt(guard, sector, when, files.is_first, prompt_file)
    with locked(files.folder):  # a folder or a record that cannot be used is found before the model is paid
        files.read_record()
    check = partial(guard.check, period=str(when), first_edition=files.is_first)
    for attempt in attempts(model, prompt, check, guard.facts):
        edition = files.save(attempt)  # at once, so that it outlives a failed endpoint or a kill
    if edition.report.passed and not edition.published:
        raise InputError(
            f"{files.published} was published during this run. The new text is in {edition.path}."
        )
    return edition


class _EditionFiles:
    """The files of one sector's edition for one period, as one run writes them."""

    def __init__(self, folder: Path, period: Period, overwrite: bool) -> None:
        self.folder = folder
        self.published = folder / f"{period}.md"
        self.held = folder / f"{period}.draft.md"
        self.record = folder / f"{period}.attempts.json"
        self.is_first = not (folder / f"{period.shift(-1)}.md").is_file()
        self._overwrite = overwrite
        self._attempts: list[Attempt] = []
        self._run_id = secrets.token_hex(8)  # finds this run in the record again, among those of others
        self._replaced: dict[str, str] = {}

    def is_free(self) -> bool:
        return self._overwrite or not self.published.exists()

    def require_free(self) -> None:
        if not self.is_free():
            raise InputError(f"{self.published} is published already. To replace it, pass --overwrite.")

    def read_record(self) -> dict[str, Any]:
        match read_data(self.record) if self.record.exists() else {"format": _RECORD_FORMAT, "runs": []}:
            case {"format": version, "runs": list()} as record if version == _RECORD_FORMAT:
                return dict(record)
        raise InputError(f"{self.record} is not a record of attempts in format {_RECORD_FORMAT}. Move it.")

    def save(self, attempt: Attempt) -> Edition:
        """Record an attempt, and write the run's best text so far."""
        self._attempts.append(attempt)
        best = max(reversed(self._attempts), key=_worth)
        with locked(self.folder):
            publishes = best.report.passed and self.is_free()
            path = self.published if publishes else self.held
            self._remember({self.held, path})
            record = self.read_record()
            run = {
                "id": self._run_id,
                "file": path.name,
                "first_edition": self.is_first,
                "attempts": [each.to_dict() for each in self._attempts],
                "replaced": self._replaced,
            }
            others = [
                old for old in record["runs"] if not isinstance(old, dict) or old.get("id") != run["id"]
            ]
            with write_atomically(path) as stream:
                stream.write(best.text)
                stream.flush()
                with write_atomically(self.record) as record_stream:
                    record_stream.write(dump_json(record | {"runs": [*others, run]}, indent=2) + "\n")
            if publishes:
                self.held.unlink(missing_ok=True)
        return Edition(
            path, best.text, best.report, publishes, self.is_first, tuple(self._attempts), self.record
        )

    def _remember(self, paths: set[Path]) -> None:
        """A text that is about to be replaced may have been edited, so the record keeps it."""
        own = [attempt.text for attempt in self._attempts[:-1]]
        for path in sorted(filter(Path.exists, paths)):
            text = read_text(path)
            if path == self.published or text not in own:
                self._replaced[f"{path.name} (later)" if path.name in self._replaced else path.name] = text


def _worth(attempt: Attempt) -> tuple[bool, bool, bool]:
    """A draft with a wrong figure is of more use to an editor than an apology or an empty reply."""
    return attempt.report.passed, bool(attempt.report.numbers), bool(attempt.text)
