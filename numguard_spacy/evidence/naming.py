"""Names for the facts of a file's tables: `label[period,facet,…]`, as built figures have."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.meaning import SECTION_KEYS
from numguard_spacy.facts.fact import WHOLE_KEY, Fact

_NOT_WORD = re.compile(r"\W+")
_ENDINGS = {"lower": "lower", "upper": "upper", "min": "lower", "max": "upper", "Q1": "lower", "Q3": "upper"}
_ENDINGS |= {"p-value": "p_value", "N": "n", "events": "events"}
_UNNAMED = frozenset([*SECTION_KEYS, WHOLE_KEY])
_UNNAMED_WITH_ENDING = _UNNAMED | {"statistic"}


def first_name(fact: Fact, word: str) -> str:
    """A fact's name, unless another has it. Until now, `fact.name` is its ending, such as "pct"."""
    about, stem, ending = fact.about, _slug(fact.label or word or "value"), fact.name
    facets: Iterable[str] = about.values()
    if "statistic" in about or "section" in about or WHOLE_KEY in about:
        statistic = _ENDINGS.get(about.get("statistic", ""), "")
        unnamed = _UNNAMED_WITH_ENDING if statistic else _UNNAMED
        facets = [each for key, each in about.items() if key not in unnamed]
        ending = ending or (statistic if fact.label or not word else "")
    inside = ",".join((fact.period, *facets) if fact.period else facets)
    return f"{stem}{ending and f'_{ending}'}{inside and f'[{inside}]'}"


def tell_apart(facts: Sequence[Fact], given: set[str]) -> None:
    """Rename the facts that share a name. `given` has the names that a table itself gave."""
    if len({fact.name for fact in facts}) == len(facts):
        return
    first: dict[str, Fact] = {}
    twins: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        if (other := first.setdefault(fact.name, fact)) is not fact:
            if fact.name in given and fact.origin and other.origin:
                place = f"cell {fact.origin.cell}: fact {brief(fact.name)}"
                raise InputError(f"{place}: duplicate name, as in {other.origin.cell}. Give each its own.")
            twins[fact.name].append(fact)
    for name, others in twins.items():
        group = [first.pop(name), *others]
        _qualify(group)
        counts: dict[str, int] = defaultdict(lambda: 1)
        for fact in group:
            base = fact.name
            while first.setdefault(fact.name, fact) is not fact:
                counts[base] += 1
                fact.name = f"{base}#{counts[base]}"


def _qualify(group: Sequence[Fact]) -> None:
    """Add to each name whatever differs: the unit, the section, the sheet."""
    if len({fact.unit for fact in group}) > 1:
        for fact in group:
            if fact.unit == "%" and "_pct" not in fact.name:
                stem, bracket, inside = fact.name.partition("[")
                fact.name = f"{stem}_pct{bracket}{inside}"
    if len({fact.name for fact in group}) == len(group) or len({fact.value for fact in group}) == 1:
        return
    sections = [",".join(fact.about[key] for key in SECTION_KEYS if key in fact.about) for fact in group]
    tables = [(fact.origin.table or fact.origin.title) if fact.origin else "" for fact in group]
    for names in (sections, tables):
        if len(set(names)) > 1:
            for fact, name in zip(group, names, strict=True):
                if name:
                    fact.name = (
                        f"{fact.name[:-1]},{name}]" if fact.name.endswith("]") else f"{fact.name}[{name}]"
                    )
            return


@lru_cache(maxsize=4096)
def _slug(text: str) -> str:
    return _NOT_WORD.sub("_", text.lower()).strip("_") or text
