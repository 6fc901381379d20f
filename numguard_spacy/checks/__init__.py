"""The checks. Each is a function from a `Context` to the `Fault`s that it finds there."""

from numguard_spacy.checks.context import Check, Context, Fault

__all__ = ["Check", "Context", "Fault"]
