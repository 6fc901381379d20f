"""From a source to its result, with the facts of the right sector."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from numguard_spacy.batch.result import Result, Source
from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError
from numguard_spacy.evidence import load_evidence, sector_files
from numguard_spacy.evidence.attached import joined
from numguard_spacy.facts import FactSet
from numguard_spacy.files import glob_advice

if TYPE_CHECKING:
    from numguard_spacy.guard import Guard

_PERIOD_ENDING = re.compile(r"[-_. ](?:[qh]|fy)?\d.*", re.IGNORECASE)  # of "retail-2026-09"


class _BadFactFile(InputError):
    """The fault is a sector's file's, whichever draft needs it."""


class Sectors:
    """A folder with one fact file per sector. Each is read when it is first needed."""

    def __init__(self, folder: Path, default: str | None = None, fiscal_year_end: int | None = None) -> None:
        self.fiscal_year_end = fiscal_year_end
        self.folder = folder
        self.default = default
        self.files = sector_files(folder)
        self._by_lower_case = {sector.lower(): sector for sector in self.files}
        self._loaded: dict[str, FactSet | InputError] = {}
        if default is not None:
            self.facts_of(default)

    def facts_for(self, draft: Draft) -> FactSet:
        return self.facts_of(draft.sector or self.default or self._from_path(draft))

    def facts_of(self, name: str) -> FactSet:
        if (sector := self._known(name)) is None:
            raise InputError(f"{self.folder} has no fact file for the sector {name!r}. {self._choices()}")
        if sector not in self._loaded:
            try:
                self._loaded[sector] = load_evidence([self.files[sector]], self.fiscal_year_end)
            except InputError as error:
                self._loaded[sector] = error
        if isinstance(facts := self._loaded[sector], InputError):
            raise _BadFactFile(str(facts))
        return facts

    def load_all(self) -> None:
        """Read every file now, for workers that cannot see the folder. A bad one fails only its drafts."""
        for sector in self.files:
            with suppress(InputError):
                self.facts_of(sector)

    def _known(self, name: str) -> str | None:
        return name if name in self.files else self._by_lower_case.get(name.strip().lower())

    def _from_path(self, draft: Draft) -> str:
        path = Path(draft.path or "")
        for name in (path.stem, *reversed(path.parent.parts), _PERIOD_ENDING.sub("", path.stem)):
            if sector := self._known(name):
                return sector
        raise InputError(
            f"no sector is given to choose one of the fact files in {self.folder}. "
            f"Pass --sector, or name the draft's file or folder after one. {self._choices()} "
            + glob_advice(self.folder)
        )

    def _choices(self) -> str:
        return f"Its sectors are: {', '.join(self.files) or 'none'}."


class Checker:
    """Reads and checks one source at a time. It pickles, and no draft makes it raise."""

    def __init__(
        self, guard: "Guard", sectors: Sectors | None = None, sources: FactSet | None = None
    ) -> None:
        self.guard = guard
        self.sectors = sectors
        self.sources = sources  # they add to every draft's facts, whether shared or its own
        self._with_sources: WeakKeyDictionary[FactSet, FactSet] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.guard, self.sectors, self.sources)

    def facts_for(self, draft: Draft) -> FactSet:
        """All the evidence for a draft."""
        facts = draft.facts
        if facts is None:
            facts = self.guard.facts if self.sectors is None else self.sectors.facts_for(draft)
        if self.sources is not None:
            facts = self._add_sources(facts, self.sources)
        return self.guard.evidence_for(replace(draft, facts=facts))

    def _add_sources(self, facts: FactSet, sources: FactSet) -> FactSet:
        """One set always gives the same object, which is indexed once."""
        if facts in self._with_sources:
            return self._with_sources[facts]
        if (whole := joined(facts, sources)) is not facts:  # or it would keep its own key alive
            self._with_sources[facts] = whole
        return whole

    def check(self, source: Source) -> Result:
        draft = None
        try:
            draft = source.read()
            facts = self.facts_for(draft)
            return Result(draft, self.guard.check_against(draft, facts), facts, source.line)
        except _BadFactFile as error:
            message = str(error)
        except InputError as error:
            message = str(error) if draft is None else f"{source.origin}: {error}"
        except Exception as error:  # a fault of ours or of a user's check must not lose the other drafts
            message = f"{source.origin}: could not be checked: {error!r}"
        return Result.unchecked(draft or source.stand_in(), message, source.line)
