"""The facts that a draft is checked against."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from decimal import Decimal
from itertools import chain, count, islice
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Protocol

from numguard_spacy.errors import InputError, brief, nearest
from numguard_spacy.facts.fact import Fact, canonical_period, exact_number, json_number
from numguard_spacy.facts.origin import Passage, SourceTable

FORMAT = 1
MAX_FACTS = 2_000_000
TOO_MANY = f"there are over {MAX_FACTS:,} facts, which is the limit. Split them by sector."

_STATED = ("passages", "period", "fiscal_year_end")
_KEYS = ("format", "facts", "aliases", "context_values", "abs_tol", "rel_tol", *_STATED)


class Loaders(Protocol):
    """What makes fact sets of files and tables. It is built on this layer, and so is handed in."""

    def load_evidence(self, paths: Sequence[Path]) -> "FactSet": ...

    def record_facts(self, records: Any, columns: Sequence[str] | None) -> "FactSet": ...


class FactSet:
    """Facts with their aliases, context values and tolerances. Treat it as frozen: it is indexed once."""

    loaders: ClassVar[Callable[[], Loaders]]  # set by the package, which puts the layers together

    def __init__(
        self,
        facts: Iterable[Fact] = (),
        context_values: Iterable[Decimal | float] = (),
        abs_tol: Decimal | float | None = None,
        rel_tol: Decimal | float | None = None,
        aliases: Mapping[str, Sequence[str]] | None = None,
        passages: Iterable[Passage] = (),
        period: object = None,
        fiscal_year_end: int | None = None,
        tables: Iterable[SourceTable] = (),
    ) -> None:
        self.facts: tuple[Fact, ...] = tuple(islice(_listed("facts", facts), MAX_FACTS + 1))
        if len(self.facts) > MAX_FACTS:
            raise InputError(TOO_MANY)
        self.context_values = tuple(
            exact_number("the context value", value) for value in _listed("context_values", context_values)
        )
        self.abs_tol = _tolerance("abs_tol", abs_tol)
        self.rel_tol = _tolerance("rel_tol", rel_tol)
        self.aliases = _aliases(aliases)
        self.passages = tuple(map(_passage, _listed("passages", passages)))
        self.period = None if period is None else canonical_period(period)  # that the evidence states
        self.fiscal_year_end = fiscal_month(fiscal_year_end)
        self.tables = tuple(tables)  # how its files were read, which is neither compared nor saved
        self._by_name = _by_name(self.facts)

    @classmethod
    def from_dict(cls, data: Any) -> "FactSet":
        """A fact set from its JSON form, from a bare list of facts, or from a numguard case."""
        data = _settings({"facts": data} if isinstance(data, list | tuple) else data)
        facts = _listed("facts", data.get("facts"))
        if isinstance(facts, list) and len(facts) > MAX_FACTS:
            raise InputError(TOO_MANY)
        return cls(
            map(Fact.from_dict, facts),
            data.get("context_values", ()),
            data.get("abs_tol"),
            data.get("rel_tol"),
            data.get("aliases"),
            data.get("passages", ()),
            data.get("period") if "format" in data else None,
            data.get("fiscal_year_end"),
        )

    @classmethod
    def from_records(cls, records: Any, columns: Sequence[str] | None = None) -> "FactSet":
        """A fact set from a long or wide table: dicts, a query's cursor or rows, or a DataFrame.

        Plain tuples need `columns`.
        """
        return cls.loaders().record_facts(records, columns)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "FactSet":
        """The facts of a fact file, of any other JSON, or of the tables in a document."""
        return cls.loaders().load_evidence([Path(path)])

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. A number with more digits than a `float` holds stays a `Decimal`."""
        stated = [[passage._asdict() for passage in self.passages], self.period, self.fiscal_year_end]
        return {
            "format": FORMAT,
            "facts": [fact.to_dict() for fact in self.facts],
            "aliases": {name: list(others) for name, others in self.aliases.items()},
            "context_values": [json_number(value) for value in self.context_values],
            "abs_tol": json_number(self.abs_tol),
            "rel_tol": json_number(self.rel_tol),
        } | {key: item for key, item in zip(_STATED, stated, strict=True) if item}

    def merged(self, *others: "FactSet") -> "FactSet":
        """These facts and the others'. A name that is taken gets a number, and the first setting holds."""
        if not others:
            return self
        sets = (self, *others)
        facts = dict(self._by_name)
        numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))  # those not yet tried for a name
        for fact in chain.from_iterable(others):
            if facts.setdefault(fact.name, fact) is not fact:
                renamed = copy(fact)
                numbered = (f"{fact.name}#{number}" for number in numbers[fact.name])
                renamed.name = next(name for name in numbered if name not in facts)
                facts[renamed.name] = renamed
        aliases: dict[str, list[str]] = {}
        for name, names in chain.from_iterable(each.aliases.items() for each in sets):
            aliases.setdefault(name, []).extend(names)

        def first(setting: str) -> Any:
            return next((found for each in sets if (found := getattr(each, setting)) is not None), None)

        return FactSet(
            facts.values(),
            chain.from_iterable(each.context_values for each in sets),
            first("abs_tol"),
            first("rel_tol"),
            aliases,
            chain.from_iterable(each.passages for each in sets),
            first("period"),
            first("fiscal_year_end"),
            chain.from_iterable(each.tables for each in sets),
        )

    def get(self, name: str) -> Fact | None:
        return self._by_name.get(name)

    def __getitem__(self, name: str) -> Fact:
        return self._by_name[name]

    def __contains__(self, item: object) -> bool:
        """Whether it holds a fact, or a fact of that name."""
        return self.get(item.name) == item if isinstance(item, Fact) else item in self._by_name

    def __iter__(self) -> Iterator[Fact]:
        return iter(self.facts)

    def __len__(self) -> int:
        return len(self.facts)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FactSet):
            return NotImplemented
        return self is other or self._contents() == other._contents()

    __hash__ = object.__hash__  # an index is cached for each object, without a pass over its facts

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._contents()

    def __repr__(self) -> str:
        return f"<FactSet of {len(self):,} fact{'s' * (len(self) != 1)}>"

    def _contents(self) -> tuple[Any, ...]:
        settings = self.context_values, self.abs_tol, self.rel_tol, self.aliases
        return self.facts, *settings, self.passages, self.period, self.fiscal_year_end


def _by_name(facts: Sequence[Fact]) -> dict[str, Fact]:
    if not all(issubclass(kind, Fact) for kind in set(map(type, facts))):
        other = next(fact for fact in facts if not isinstance(fact, Fact))
        raise InputError(f"{brief(other)} is not a Fact. For plain data, use FactSet.from_dict.")
    found = {fact.name: fact for fact in facts}
    if len(found) < len(facts):
        name = next(name for name, times in Counter(fact.name for fact in facts).items() if times > 1)
        raise InputError(f"fact {brief(name)}: duplicate name. Give each fact its own.")
    return found


def _settings(data: object) -> dict[str, Any]:
    """The top level of a fact file. Keys of other programs are let be, unless they look like a slip."""
    if not isinstance(data, Mapping):
        found = "nothing" if data is None else brief(data)
        raise InputError(f'expected a list of facts or {{"facts": [...]}}, but found {found}')
    found_keys = {str(key).strip().lower(): item for key, item in data.items()}
    version = found_keys.get("format")
    if version is not None and (isinstance(version, bool) or version not in (FORMAT, str(FORMAT))):
        is_newer = isinstance(version, int | float | Decimal) and version > FORMAT
        advice = "It is from a newer release: upgrade numguard-spacy." if is_newer else "Write format: 1."
        raise InputError(f"the facts have format {brief(version)}, and this release reads {FORMAT}. {advice}")
    if len(found_keys) < len(data):
        raise InputError("a key is given twice, in different letter case")
    if "include" in found_keys:
        raise InputError('"include" works only in a fact file that is loaded by its path, and in lower case')
    unknown = [key for key in found_keys if key not in _KEYS]
    for key in unknown:
        if (meant := nearest(key, _KEYS)) and meant not in found_keys:
            raise InputError(f"unknown key {brief(key)}. Did you mean {meant!r}?")
    if unknown and not found_keys.keys() & {"facts", "context_values", "candidates"}:
        raise InputError(
            f'there is no "facts" list, only {brief(unknown)}. '
            'Write facts as [{"name": "orders", "value": 412}].'
        )
    return found_keys


def _listed(field: str, items: Any) -> Iterable[Any]:
    if items is None:
        return ()
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError(f"{field} must be a list, not {brief(items)}")
    return items


def fiscal_month(month: object) -> int | None:
    """The month in which the fiscal year ends."""
    if month is None:
        return None
    if isinstance(month, bool) or not isinstance(month, int | Decimal) or month not in range(1, 13):
        raise InputError(f"fiscal_year_end must be a month from 1 to 12, not {brief(month)}")
    return int(month)


def _passage(passage: object) -> Passage:
    if isinstance(passage, Mapping) and "text" in passage and passage.keys() <= set(Passage._fields):
        passage = Passage(**passage)
    if not isinstance(passage, Passage) or tuple(map(type, passage)) != (str, str, bool):
        raise InputError(f'a passage must be like {{"text": "Sales rose 4%."}}, not {brief(passage)}')
    return passage


def _tolerance(field: str, value: object) -> Decimal | None:
    number = None if value is None else exact_number(field, value)
    if number is not None and number < 0:
        raise InputError(f"{field} must not be negative, and is {number}")
    return number


def _aliases(aliases: object) -> dict[str, tuple[str, ...]]:
    if aliases is None:
        return {}
    if not isinstance(aliases, Mapping):
        raise InputError(f'aliases must be like {{"revenue": ["sales"]}}, not {brief(aliases)}')
    found = {}
    for name, others in aliases.items():
        names = (others,) if isinstance(others, str) else others
        if not isinstance(names, list | tuple) or not all(isinstance(n, str) and n.strip() for n in names):
            raise InputError(f"the aliases of {brief(name)} must be a list of names, not {brief(others)}")
        found[str(name)] = tuple(names)
    return found
