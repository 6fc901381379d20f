"""The options that commands share, and the Guard that they describe.

An option gets its project default by its flag, so a command needs only to declare it.
"""

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numguard_spacy.errors import InputError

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


Facts = Annotated[
    Path | None, _option("--facts", "FILE|DIR", "A fact file, or a folder with one per sector.")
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


def build_guard(
    facts: "FactSet | None" = None,
    *,
    vocabulary: Path | None = None,
    require: Sequence[str] | None = None,
    profile: str | None = None,
    config: Path | None = None,
    period: str | None = None,
    first_edition: bool = False,
) -> "Guard":
    """A Guard from the options as typer gives them, and facts that are loaded already."""
    gc.disable()  # importing spaCy makes many objects and no garbage
    try:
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
            period=period,
            first_edition=first_edition,
        )
    finally:
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()


def build_checker(facts: Path | None = None, sector: str | None = None, **settings: Any) -> "Checker":
    """A Checker for `--facts FILE|DIR` and `--sector`. The settings are those of `build_guard`."""
    from numguard_spacy.batch.checker import Checker, Sectors
    from numguard_spacy.facts.loading import load_facts

    if facts is not None and facts.is_dir():
        sectors = Sectors(facts, sector)
        return Checker(build_guard(**settings), sectors)
    return Checker(build_guard(None if facts is None else load_facts(facts), **settings))
