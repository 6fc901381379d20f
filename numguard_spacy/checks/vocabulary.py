"""Banned phrases and jargon, as users give them in files and arguments."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, brief, did_you_mean, naming
from numguard_spacy.files import read_data
from numguard_spacy.text.phrases import Phrases

_KEYS = ("banned_phrases", "jargon")
_REMARKS = ("name", "description", "comment", "format")  # keys that say what a file is, and do nothing
_MAX_PHRASE = 500  # characters; anything longer is a paragraph pasted by mistake


@dataclass(frozen=True)
class Vocabulary:
    """Phrases that a report must not use, and internal words with the plain word for each."""

    banned_phrases: tuple[str, ...] = ()
    jargon: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, banned_phrases: Any = (), jargon: Any = None) -> "Vocabulary":
        """A vocabulary from a list and a mapping as users type them."""
        return cls(_banned_phrases(banned_phrases), _jargon(jargon))

    @classmethod
    def from_dict(cls, data: Any) -> "Vocabulary":
        """A vocabulary from a file's data. A bare list is its banned phrases."""
        if isinstance(data, list):
            return cls.of(data)
        if not isinstance(data, Mapping):
            raise InputError(f"expected banned_phrases, jargon or both, but found {brief(data)}")
        parts = {}
        for typed, part in data.items():
            key = re.sub(r"[\s-]+", "_", str(typed).strip().lower())
            if key in parts:
                raise InputError(f"{key} is given twice. Keep one.")
            if key in _KEYS:
                parts[key] = part
            elif key not in _REMARKS:
                hint = did_you_mean(key, _KEYS, "The keys are banned_phrases and jargon.")
                raise InputError(f"unknown key {brief(typed)}. {hint}")
        return cls.of(**parts)

    def to_dict(self) -> dict[str, Any]:
        return {"banned_phrases": list(self.banned_phrases), "jargon": dict(self.jargon)}

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        banned = tuple(dict.fromkeys(self.banned_phrases + other.banned_phrases))
        return Vocabulary(banned, {**self.jargon, **other.jargon})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.banned_phrases, self.jargon)

    @cached_property
    def matchers(self) -> tuple[Phrases, Phrases, Phrases]:
        """For the banned phrases, the jargon, and the plain words."""
        return Phrases(self.banned_phrases), Phrases(self.jargon), Phrases(self.jargon.values())


def load_vocabulary(path: str | PathLike[str]) -> Vocabulary:
    """The vocabulary in a YAML or JSON file."""
    data = read_data(Path(path))
    with naming(Path(path)):
        return Vocabulary.from_dict(data)


def own_vocabulary(banned_phrases: Any, jargon: Any) -> Vocabulary:
    """A single draft's vocabulary. Drafts often repeat one, so the last few are kept ready."""
    try:
        banned = banned_phrases if isinstance(banned_phrases, str) else tuple(banned_phrases or ())
        return _recent(banned, tuple(jargon.items()) if jargon else ())
    except (TypeError, AttributeError):  # not the usual shapes
        return Vocabulary.of(banned_phrases, jargon)


@lru_cache(maxsize=32)
def _recent(banned_phrases: Iterable[str], jargon: tuple[tuple[str, str], ...]) -> Vocabulary:
    return Vocabulary.of(banned_phrases, dict(jargon))


def _banned_phrases(items: Any) -> tuple[str, ...]:
    if items is None or isinstance(items, str):
        items = (items or "").splitlines()
    if isinstance(items, Mapping) or not isinstance(items, Iterable):
        raise InputError(f"banned_phrases must be a list of phrases, not {brief(items)}")
    phrases = (_phrase("banned_phrases", item) for item in items)
    return tuple(dict.fromkeys(filter(None, phrases)))


def _jargon(items: Any) -> dict[str, str]:
    """From a mapping, or from a list of words and mappings."""
    jargon: dict[str, str] = {}
    for item in items if isinstance(items, list | tuple) else [] if items is None else [items]:
        pairs = {item: None} if isinstance(item, str | None) and item is not items else item
        if not isinstance(pairs, Mapping):
            raise InputError(
                f'jargon must give each word a plain one, like {{"KPI": "measure"}}, not {brief(item)}'
            )
        jargon |= {_phrase("jargon", word): _phrase("jargon", plain) for word, plain in pairs.items()}
    jargon.pop("", None)
    return jargon


def _phrase(key: str, item: object) -> str:
    if not isinstance(item, str | None):
        raise InputError(f"{key}: {brief(item)} is not a phrase. Put it in quotes.")
    if item and len(item) > _MAX_PHRASE:
        raise InputError(f"{key}: {brief(item)} is over {_MAX_PHRASE} characters long")
    return " ".join((item or "").split())
