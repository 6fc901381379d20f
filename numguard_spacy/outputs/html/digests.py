"""What a signature refers to."""

from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from numguard_spacy.batch import Result
from numguard_spacy.facts import FactSet
from numguard_spacy.files import dump_json

_OWN_SETTINGS = ("banned_phrases", "jargon", "required_names", "period", "first_edition")


class Digests:
    """SHA-256 of what decides a verdict. What a batch shares is digested once."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.version = version("numguard-spacy")
        self._settings = _digest(dump_json([self.version, _ordered(settings)]))
        self._facts: dict[FactSet, str] = {}

    def of(self, result: Result) -> dict[str, str]:
        draft = result.draft
        if result.facts not in self._facts:
            self._facts[result.facts] = _digest(dump_json(result.facts.to_dict()))
        own = {name: value for name in _OWN_SETTINGS if (value := getattr(draft, name)) or value is False}
        return {
            "Draft": _digest(draft.text),
            "Facts": _extended(self._facts[result.facts], list(draft.sources)),
            "Settings": _extended(self._settings, _ordered(own)),
        }


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()


def _extended(digest: str, own: object) -> str:
    return _digest(dump_json([digest, own])) if own else digest


def _ordered(data: Any) -> Any:
    return {key: _ordered(data[key]) for key in sorted(data)} if isinstance(data, Mapping) else data
