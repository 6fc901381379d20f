"""English and report notation, as data. No domain's words belong here."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load(name: str) -> dict[str, Any]:
    """The contents of `<name>.toml`."""
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def entries(text: str) -> list[str]:
    """The entries of a comma-separated list, which loads far faster than a TOML array."""
    return [" ".join(entry.split()) for entry in text.split(",") if entry.strip()]
