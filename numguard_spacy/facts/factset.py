"""The facts that a draft is checked against."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from numguard_spacy.errors import InputError
from numguard_spacy.facts.fact import Fact

FORMAT = 1


class FactSet:
    """Facts with their aliases, context values and tolerances. Treat it as frozen: its index is built once."""

    def __init__(
        self,
        facts: Iterable[Fact] = (),
        context_values: Iterable[Decimal | float] = (),
        abs_tol: Decimal | float | None = None,
        rel_tol: Decimal | float | None = None,
        aliases: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.facts = tuple(facts)
        self.context_values = tuple(Decimal(str(value)) for value in context_values)
        self.abs_tol = None if abs_tol is None else Decimal(str(abs_tol))
        self.rel_tol = None if rel_tol is None else Decimal(str(rel_tol))
        self.aliases = {name: tuple(others) for name, others in (aliases or {}).items()}
        self._by_name: dict[str, Fact] = {}
        for fact in self.facts:
            if self._by_name.setdefault(fact.name, fact) is not fact:
                raise InputError(f"fact {fact.name!r}: duplicate name")

    @classmethod
    def from_dict(cls, data: Any) -> "FactSet":
        """A fact set from its JSON form, or from a bare list of facts."""
        data = {"facts": data} if isinstance(data, list) else data
        facts = [Fact(**fact) for fact in data.get("facts", ())]
        return cls(
            facts,
            data.get("context_values", ()),
            data.get("abs_tol"),
            data.get("rel_tol"),
            data.get("aliases"),
        )

    @classmethod
    def load(cls, path: Any) -> "FactSet":
        from pathlib import Path

        from numguard_spacy.facts.loading import load_facts

        return load_facts(Path(path))

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with numbers as `Decimal`."""
        return {
            "format": FORMAT,
            "facts": [fact.to_dict() for fact in self.facts],
            "aliases": {name: list(others) for name, others in self.aliases.items()},
            "context_values": list(self.context_values),
            "abs_tol": self.abs_tol,
            "rel_tol": self.rel_tol,
        }

    def get(self, name: str) -> Fact | None:
        return self._by_name.get(name)

    def __iter__(self) -> Iterator[Fact]:
        return iter(self.facts)

    def __len__(self) -> int:
        return len(self.facts)
