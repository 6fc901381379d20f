"""The options that commands share, and the Guard that they describe.

An option gets its project default by its flag, so a command needs only to declare it.
"""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numguard_spacy.cli.console import tell
from numguard_spacy.errors import InputError
from numguard_spacy.files import expanded, glob_advice

if TYPE_CHECKING:
    from numguard_spacy.batch.checker import Checker
    from numguard_spacy.facts import FactSet
    from numguard_spacy.guard import Guard


def _profile_or_config(context: typer.Context, option: typer.CallbackParam, value: Any) -> Any:
    """Either flag also sets aside the other's project default. Flags are read before defaults."""
    other = "config" if option.name == "profile" else "profile"
    if value is None or context.params.get(other) is None:
        return value
    if context.get_parameter_source(option.name or "") == context.get_parameter_source(other):
        raise InputError("give a profile or a config, not both")
    return None


def _option(flag: str, metavar: str, purpose: str, **more: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=purpose, show_default=False, **more)


class Level(StrEnum):
    error = "error"
    warn = "warn"


Facts = Annotated[
    list[Path] | None,
    _option(
        "--facts", "FILE|DIR", "Facts, JSON or tables; or a folder of sectors. Repeatable, or a quoted glob."
    ),
]
Sources = Annotated[
    list[Path] | None, _option("--source", "FILE", "A document whose prose is evidence too. Repeatable.")
]
FiscalYearEnd = Annotated[
    int | None, _option("--fiscal-year-end", "MONTH", "The fiscal year's last month, 1 to 12.", min=1, max=12)
]
Unverified = Annotated[
    Level | None,
    _option(
        "--unverified", "error|warn", "With warn, only a contradicted figure fails.", case_sensitive=False
    ),
]
Decisions = Annotated[
    list[Path] | None, _option("--decisions", "FILE", "Reviewers' decisions on findings. Repeatable.")
]
Sector = Annotated[
    str | None, _option("--sector", "NAME", "The sector of drafts that do not name their own.")
]
Vocabulary = Annotated[
    Path | None, _option("--vocabulary", "FILE", "Banned phrases and jargon (YAML or JSON).")
]
Require = Annotated[list[str] | None, _option("--require", "NAME", "A fact that must be stated. Repeatable.")]
Profile = Annotated[
    str | None, _option("--profile", "NAME", "default, membership or threshold.", callback=_profile_or_config)
]
Config = Annotated[
    Path | None,
    _option("--config", "FILE", "A spaCy config, in place of a profile.", callback=_profile_or_config),
]
Period = Annotated[str | None, _option("--period", "P", "The report's period, such as 2026-09 or 2026-Q3.")]
FirstEdition = Annotated[
    bool,
    typer.Option("--first-edition/--no-first-edition", help="No earlier edition exists.", show_default=False),
]

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # an index is many small objects, which the default searches too often


@contextmanager
def _starting() -> Iterator[None]:
    """Importing spaCy and loading evidence make many objects that last, and so need no search for garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()


@_starting()
def build_guard(
    facts: "FactSet | None" = None,
    *,
    vocabulary: Path | None = None,
    require: Sequence[str] | None = None,
    profile: str | None = None,
    config: Path | None = None,
    **settings: Any,
) -> "Guard":
    """A Guard from the options as typer gives them, and facts that are loaded already.

    The other settings are those of `Guard`.
    """
    from numguard_spacy.checks.vocabulary import load_vocabulary
    from numguard_spacy.guard import Guard

    words = None if vocabulary is None else load_vocabulary(vocabulary)
    return Guard(
        facts,
        banned_phrases=words.banned_phrases if words else (),
        jargon=words.jargon if words else None,
        required_names=require or (),
        profile=profile or "default",
        config=config,
        **settings,
    )


@_starting()
def build_checker(
    facts: Sequence[Path] | None = None,
    sector: str | None = None,
    *,
    source: Sequence[Path] | None = None,
    fiscal_year_end: int | None = None,
    **settings: Any,
) -> "Checker":
    """A Checker for the options that give evidence. The other settings are those of `build_guard`."""
    from numguard_spacy.batch.checker import Checker, Sectors
    from numguard_spacy.evidence import left_out_line, load_evidence, load_sources

    paths, shared, sectors = expanded(facts), None, None
    if folders := [path for path in paths if path.is_dir()]:
        if len(paths) > 1:
            raise InputError(
                f"{folders[0]} is a folder of sectors, and must be the only --facts. "
                + glob_advice(folders[0])
            )
        sectors = Sectors(folders[0], sector, fiscal_year_end)
    elif paths:
        shared = load_evidence(paths, fiscal_year_end)
    year_end = (shared.fiscal_year_end if shared is not None else None) or fiscal_year_end
    sources = load_sources(expanded(source), year_end) if source else None
    for evidence in (shared, sources):
        if evidence is not None and (line := left_out_line(evidence)):
            tell(line)
    return Checker(build_guard(shared, fiscal_year_end=fiscal_year_end, **settings), sectors, sources)
