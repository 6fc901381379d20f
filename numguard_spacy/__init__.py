"""Check that every number in a drafted report is the right value for its sentence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.factset import Loaders

if TYPE_CHECKING:
    from numguard_spacy.draft import Draft
    from numguard_spacy.errors import InputError
    from numguard_spacy.guard import Guard, evaluate
    from numguard_spacy.report import Finding, Report

__all__ = ["Draft", "Fact", "FactSet", "Finding", "Guard", "InputError", "Report", "evaluate"]

# Imported on first use, so that `--help` answers without loading spaCy.
_HOMES = {
    "Draft": "draft",
    "Finding": "report",
    "Guard": "guard",
    "InputError": "errors",
    "Report": "report",
    "evaluate": "guard",
}


def _loaders() -> Loaders:
    from numguard_spacy import evidence

    return evidence


FactSet.loaders = _loaders


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
