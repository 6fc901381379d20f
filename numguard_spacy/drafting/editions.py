"""The folder of editions: what is published, what is held, and the record of every attempt."""

from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numguard_spacy.drafting.loop import Attempt, Model, attempts
from numguard_spacy.drafting.prompt import PROMPT, first_prompt
from numguard_spacy.errors import InputError
from numguard_spacy.figures.names import sector_name, single_period
from numguard_spacy.files import dump_json, locked, read_data, read_text, write_atomically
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
) -> Edition:
    """Have `model` write a period's report from the guard's facts. Publish it if it passes, or hold it."""
    when = single_period(period)
    files = _EditionFiles(Path(editions, sector_name(sector)), when, overwrite)
    files.require_free()
    prompt = first_prompt(guard, sector, when, files.is_first, Path(template or PROMPT))
    with locked(files.folder):  # a folder or a record that cannot be used is found before the model is paid
        files.read_record()
    made: list[Attempt] = []
    try:
        for attempt in attempts(
            model, prompt, partial(guard.check, period=str(when), first_edition=files.is_first)
        ):
            made.append(attempt)
    except BaseException:
        if made:
            files.save(made)
        raise
    edition = files.save(made)
    if edition.report.passed and not edition.published:
        raise InputError(
            f"{files.published} was published during this run. The new text is in {edition.path}."
        )
    return edition


class _EditionFiles:
    """The files of one sector's edition for one period."""

    def __init__(self, folder: Path, period: Period, overwrite: bool) -> None:
        self.folder = folder
        self.published = folder / f"{period}.md"
        self.held = folder / f"{period}.draft.md"
        self.record = folder / f"{period}.attempts.json"
        self.is_first = not (folder / f"{period.shift(-1)}.md").is_file()
        self._overwrite = overwrite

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

    def save(self, made: list[Attempt]) -> Edition:
        """Write the last text. Any text that this replaces may have been edited, so the record keeps it."""
        last = next((attempt for attempt in reversed(made) if attempt.text), made[-1])
        with locked(self.folder):
            publishes = last.report.passed and self.is_free()
            path = self.published if publishes else self.held
            record = self.read_record()
            record["runs"].append(
                {
                    "file": path.name,
                    "first_edition": self.is_first,
                    "attempts": [attempt.to_dict() for attempt in made],
                    "replaced": {old.name: read_text(old) for old in (self.held, path) if old.exists()},
                }
            )
            with write_atomically(path) as stream:
                stream.write(last.text)
                stream.flush()
                with write_atomically(self.record) as record_stream:
                    record_stream.write(dump_json(record, indent=2) + "\n")
            if publishes:
                self.held.unlink(missing_ok=True)
        return Edition(path, last.text, last.report, publishes, self.is_first, tuple(made), self.record)
