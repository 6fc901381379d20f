"""Remembering what was worked out: recurring reports repeat their words, and change their numbers."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_REMEMBERED = 8192  # results of one function: room for many reports' phrasing, at a few megabytes


def memo(function: Callable[P, T]) -> Callable[P, T]:
    """A pure function with a bounded cache. Wrap a bound method, so that the cache dies with its object."""
    return cast("Callable[P, T]", lru_cache(_REMEMBERED)(function))
