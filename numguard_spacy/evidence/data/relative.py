"""Names such as "last_week" and "this_week", which a draft's reader takes for times and not for names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from numguard_spacy.evidence.data.keys import Key, listed
from numguard_spacy.evidence.data.values import Moment, Text
from numguard_spacy.quantities.period import Grain

EARLIER: dict[str | None, Grain | None] = {"prior year": "year", "prior period": None}  # and by how much

_OCCASION = "|".join(sorted(listed("time", "occasions")))
_NOW = re.compile(rf"\b(?:this|current)(?: (?:{_OCCASION}|year))?\b")
_LAST = re.compile(rf"\blast (?:{_OCCASION})\b")
_THEN = re.compile(rf"^(?:{_OCCASION})\b")  # what is left of `previous_run`
_ALIKE = 3  # times, beyond which a figure is seldom an earlier value of another
_RELATIVE = re.compile(
    r"(?:(this|current|latest)|last|previous|prior|prev)(?: (?:(year)|day|week|month|quarter|period))?"
)


def as_scenarios(names: Sequence[dict[str, str]]) -> None:
    """Where rows or calls are for the present period and the one before, the present needs no name."""
    for key in list(names[0]) if names and any(map(_RELATIVE.fullmatch, names[0].values())) else ():
        found = [each for own in names if (each := _RELATIVE.fullmatch(own.get(key, "")))]
        if len(found) == len(names) and len({each[0] for each in found}) == 2 == len(
            {not each[1] for each in found}
        ):
            for own, each in zip(names, found, strict=True):
                del own[key]
                if not each[1]:
                    own["scenario"] = "prior year" if each[2] else "prior period"


def pair_with_earlier(entries: list[tuple[str, Key, Any]], is_row: bool) -> None:
    """Beside `previous_loans`, `current_loans` is just the loans. Alone, `current_assets` is a name."""
    places = [at for at, (_, _, value) in enumerate(entries) if type(value) not in (Moment, Text)]
    present = {
        _without(_NOW, entries[at][1].name): at for at in places if "scenario" not in entries[at][1].roles
    }
    for at in places:
        written, key, value = entries[at]
        is_earlier = key.roles.get("scenario") in EARLIER
        if is_earlier:
            key = replace(key, name=_without(_THEN, key.name), grain=None)
        elif _LAST.search(key.name) and present.get(_without(_LAST, key.name), at) != at:
            key = _timed(replace(key, roles={"scenario": "prior period", **key.roles}), _LAST)
        if "scenario" in key.roles and (now := present.get(key.name, at)) != at:
            name, other, figure = entries[now]
            other = (
                _timed(other, _NOW) if "period" in key.roles else replace(other, name=key.name, grain=None)
            )
            entries[now] = name, other, figure
        is_planned = is_row and key.roles.get("scenario") == "budget"
        if not key.name and type(value) in (int, Decimal) and (is_earlier or is_planned):
            key = replace(_its_measure(entries, at) or key, roles=key.roles)
        entries[at] = written, key, value


def _timed(key: Key, words: re.Pattern[str]) -> Key:
    """A sentence may say "last week" of any latest week, so a key that says it keeps those words."""
    roles = {"period": found[0]} if (found := words.search(key.name)) else {}
    return replace(key, name=_without(words, key.name), grain=None, roles={**key.roles, **roles})


def _without(words: re.Pattern[str], name: str) -> str:
    return " ".join(words.sub("", name).split())


def _its_measure(entries: list[tuple[str, Key, Any]], at: int) -> Key | None:
    """A bare `previous` or `target` is of the one other figure in its unit, or of a like one just before."""
    _, own, size = entries[at]
    like = {
        place: key
        for place, (_, key, value) in enumerate(entries)
        if type(value) in (int, Decimal) and not key.roles and key.unit == own.unit
    }
    if len(like) == 1:
        return next(iter(like.values()))
    return like[at - 1] if at - 1 in like and size / _ALIKE < entries[at - 1][2] < size * _ALIKE else None
