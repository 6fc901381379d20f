"""Names such as "last_week" and "this_week", which a draft's reader takes for times and not for names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from numguard_spacy.evidence.data.keys import Key, listed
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
    """Beside `loans_last_week`, `loans_this_week` is just the loans. Alone, `current_assets` is a name."""
    present = {
        _without(_NOW, key.name): at for at, (_, key, _) in enumerate(entries) if "scenario" not in key.roles
    }
    for at, (written, key, value) in enumerate(entries):
        is_earlier = key.roles.get("scenario") in EARLIER
        if is_earlier or _LAST.search(key.name):
            name = _without(_THEN if is_earlier else _LAST, key.name)
            if is_earlier or present.get(name, at) != at:
                key = replace(key, name=name, grain=None, roles={"scenario": "prior period", **key.roles})
        if "scenario" in key.roles and (now := present.get(key.name, at)) != at:
            entries[now] = (
                entries[now][0],
                replace(entries[now][1], name=key.name, grain=None),
                entries[now][2],
            )
        if not key.name and type(value) in (int, Decimal):
            is_planned = is_row and key.roles.get("scenario") == "budget"
            if (is_earlier or is_planned) and (own := _its_measure(entries, at)):
                key = replace(own, roles=key.roles)
        entries[at] = written, key, value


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
