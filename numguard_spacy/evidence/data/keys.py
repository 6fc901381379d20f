"""What a key of JSON says: `avg_wait_ms` is the mean wait, in milliseconds."""

import re
from calendar import month_name
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal, cast

from numguard_spacy import lexicon
from numguard_spacy.evidence.data.digits import spelled_out
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Grain
from numguard_spacy.quantities.reader import Reader

MAX_KEY = 120  # characters that are read: a longer key is a text

_WORDS = lexicon.load("keys")
_WORD = re.compile(r"[^\W_]+(?:(?:[+&'’]|(?<![a-z]{3})\.)[^\W_]+)*\+?|[%$€£]")
# Between the words of "avgOrderVal", "totalUSDSales", "p95Ms" and "last30Days", but not in "iPhone" or "kWh".
_HUMP = re.compile(
    r"(?<=[A-Za-z][a-z])(?=[A-Z])|(?<=^n)(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"
    r"|(?<=Per)(?=\d)|(?<=\d)(?=[A-Z][a-z])|(?<=\d[a-z])(?=[A-Z][a-z])|(?<=[a-z]{3})(?=\d\d)"
)
_DOTTED = re.compile(r"[a-z]{3}\.[a-z]+\.")
_NUMBERING = re.compile(r"^\d\d?[a-z]?\. |__c$")  # before a key, or after a custom field's
_POINT = re.compile(r"(?:(?<=pm2)|(?<=p99))_(?=\d(?!\d))", re.IGNORECASE)  # of `pm2_5`
_PERCENTILE = re.compile(r"p(?:\d\d|99\.?9)")
_DIGIT = re.compile(r"\d")
_WITH_DIGITS = re.compile(r"(?:[kcm]?m|ft)[23]|[kmg]?tco2e?")  # the only such spellings of units
# A price by the hour or by the piece, but no rate by the month or by the thousand.
_PRICED = re.compile(r"\b(?:hourly|nightly|day|night|room) rate|\brate per (?!\d|day|week|month|year|annum)")
_AGED = re.compile(
    r"(?:\d+ (?:to )?|over )\d+ days?(?: overdue| past due)?"
)  # a column of debts by their age
_WEEKS_IN_YEAR = re.compile("fifty two", re.IGNORECASE)  # a key cannot open with a digit
_PART_OF_YEAR = r"(?:[qh][1-4]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PERIOD = re.compile(rf"\b(?:{_PART_OF_YEAR} )?(?:fy ?)?(?:19|20)\d\d(?: {_PART_OF_YEAR})?\b")
_SHORT = re.compile(r"(?<!per )\b[a-z]{2,3}\b")
_SHORT_WORDS = frozenset(
    lexicon.entries(
        ",".join([_WORDS["short"], lexicon.load("shortenings")["whole"], lexicon.load("words")["function"]])
    )
)
_PARTS_OF_YEAR = {
    **{part.lower(): part for part in ("Q1", "Q2", "Q3", "Q4", "H1", "H2")},
    **{word.lower(): month for month in month_name[1:] for word in (month, month[:3]) if word != "Apr"},
}
_LONGEST_PHRASE = 3  # words, in the lists


def listed(*path: str) -> frozenset[str]:
    """A word list of keys.toml."""
    text = _WORDS[path[0]] if len(path) == 1 else _WORDS[path[0]][path[1]]
    return frozenset(lexicon.entries(text))


def _meanings(table: Mapping[str, str]) -> dict[str, str]:
    return {phrase: meaning for meaning, text in table.items() for phrase in lexicon.entries(text)}


_ROLES = {
    "span": _meanings(_WORDS["spans"]),
    "scenario": _meanings(_WORDS["scenarios"]),
    "statistic": _meanings(_WORDS["statistics"]),
}
_SCALES = _meanings(_WORDS["scales"])
_SCALE_LETTERS = _meanings(_WORDS["money"]["scales"])
_SPELLINGS = _meanings(_WORDS["units"]["spellings"])
_COMPOUNDS = dict.fromkeys(listed("compounds"), "compound")
GRAINS = cast(dict[str, Grain], _meanings(_WORDS["time"]["grains"]))
_COUNTS = dict.fromkeys(listed("counts"), "count")
_DATE_WORDS = dict.fromkeys(listed("time", "dates"), "date")
_BESIDE = {
    spelling: (text.partition(":")[0], frozenset(lexicon.entries(text.partition(":")[2])))
    for spelling, text in _WORDS["units"]["beside"].items()
}
COUNTED_WRAPPERS = listed("counted_wrappers")
_SILENT = listed("wrappers") | listed("values") | COUNTED_WRAPPERS
_FILLERS, _PERCENT, _NO_UNITS = listed("fillers"), listed("units", "percent"), listed("units", "never")
_LEADING_UNITS, STEPS = listed("units", "leading"), listed("steps")
_POWERS = ("sq", "square", "cu", "cubic", "fl")
CALENDAR = listed("units", "calendar")
_MONEY, _RATES = listed("money", "words"), listed("money", "rates")
_STARTS, _ENDS, _OWN_DATES = listed("time", "starts"), listed("time", "ends"), listed("time", "own")

Kind = Literal[
    "",
    "plumbing",
    "envelope",
    "ending",
    "scale",
    "measure",
    "grain",
    "position",
    "id",
    "name",
    "currency",
    "unit",
    "year",
]
_WHOLE_KEYS: dict[str, Kind] = {
    **dict.fromkeys(listed("plumbing"), "plumbing"),
    **dict.fromkeys(listed("envelope"), "envelope"),
    **dict.fromkeys(listed("scale_keys"), "scale"),
    **dict.fromkeys(listed("measures"), "measure"),
    **dict.fromkeys(listed("time", "grain"), "grain"),
    **dict.fromkeys(listed("positions"), "position"),
    **dict.fromkeys(listed("units", "keys"), "unit"),
    **dict.fromkeys(listed("endings"), "ending"),
    "sample size": "",
}
_LAST_WORDS: dict[str, Kind] = {
    **dict.fromkeys(listed("identifiers"), "id"),
    **dict.fromkeys(listed("names"), "name"),
    **dict.fromkeys(listed("years"), "year"),
    **dict.fromkeys(("unit", "units", "uom"), "unit"),
}
READER = Reader()
YEAR_KEYS = ("date", "period", "time", "time period")
_CONSULTED = {  # keys whose sense depends on those beside them
    " ".join(_WORD.findall(_HUMP.sub(" ", key))).lower()
    for key in (*_WORDS["senses"], *listed("paging"), *YEAR_KEYS)
}


@dataclass(frozen=True, slots=True)
class Key:
    """A key's words, and the roles that some of them have."""

    text: str  # all its words
    name: str  # those that have no role
    kind: Kind  # of the text that it holds
    roles: Mapping[str, str]  # statistic, scenario, span, and a period with no year
    unit: str | None
    scale: Decimal | None
    period: str | None  # as written, since a fiscal calendar may move it
    is_count: bool
    is_rate: bool  # or another figure that has neither the currency nor the unit of its neighbours
    is_money: bool
    dating: Literal["own", "start", "end", "other"]  # what a date under it is to its object
    event: str  # its words but those such as "date" and "start"
    grain: Grain | None
    is_plain: bool  # a number under it is a figure, and it says nothing of its neighbours


def in_words(key: str) -> str:
    """A key with spaces between its words."""
    return " ".join(_WORD.findall(_HUMP.sub(" ", key)))


@lru_cache(maxsize=8192)
def read_key(key: str) -> Key:
    key = _POINT.sub(".", _NUMBERING.sub("", key))
    written = _WEEKS_IN_YEAR.sub("52", in_words(key[:MAX_KEY])).split()
    words = [word.lower() for word in written]
    text, everything = " ".join(words), frozenset(words)
    kind = _WHOLE_KEYS.get(key) or _WHOLE_KEYS.get(
        text, "currency" if {"currency", "ccy"} & everything else None
    )
    dating, event = _dating(words.copy())
    period = _take_period(key, words)
    short, plain = "", text
    if _DIGIT.search(text) and not period and (key[0].islower() or not _is_name(key)):
        words, short = spelled_out(words)
        written = (plain := " ".join(words)).split()
    may_have_roles = not _take(words.copy(), _COMPOUNDS)
    roles = _take_roles(words, "span", "scenario") if may_have_roles else {}
    if len(words) > 1 and not _is_name(key) and (part := _take(words, _PARTS_OF_YEAR)):  # `q3_sales`
        roles["period"] = part
    scale = _take_scale(words) if len(words) > 1 else None
    unit = "GBP" if scale and "pence" in everything else _take_unit(words)
    roles |= _take_roles(words, "statistic") if may_have_roles else {}
    if key == "n":
        roles["statistic"], words = "N", []
    is_count = bool(unit is None and _take(words, _COUNTS))
    name = _trimmed(words) if len(words) < len(written) and words != ["rate"] else plain
    if name in _SILENT or name.startswith("by "):  # the rows of "by_region" name their regions themselves
        name = ""
    kind = _LAST_WORDS.get(text.rpartition(" ")[2], "") if kind is None else kind
    grain = next((GRAINS[word] for word in text.split() if word in GRAINS), None)
    is_priced = bool(_PRICED.search(text) or _AGED.fullmatch(plain))
    name = key.strip() if name == text != key and name and _is_name(key) else _with_codes(name)
    return Key(
        text=text,
        name=f"{name} ({short})" if name and short else name,
        kind=kind,
        roles=roles,
        unit=unit,
        scale=scale,
        period=period,
        is_count=is_count,
        is_rate=not (is_priced or everything.isdisjoint(_RATES))
        or roles.get("statistic") in ("p-value", "N"),
        is_money=is_priced or _names_money(words),
        dating=dating,
        event=event,
        grain=grain,
        is_plain=not (kind or grain or "scenario" in roles or text in _CONSULTED or "last" in everything),
    )


def is_measure(word: str) -> bool:
    """Whether a word names an amount of money or a rate."""
    return not (_MONEY | _RATES).isdisjoint((word, word.removesuffix("s")))


def _is_name(key: str) -> bool:
    """Whether a key is written for people already, as "New York" and "JK-4471" are."""
    return len(key) <= MAX_KEY and "_" not in key and not _DOTTED.search(key) and not _HUMP.search(key)


def _with_codes(name: str) -> str:
    """Two or three letters that are no word are initials: "om" is written "OM", for organic matter."""
    return _SHORT.sub(lambda word: word[0] if word[0] in _SHORT_WORDS else word[0].upper(), name)


def _names_money(words: list[str]) -> bool:
    """ "total_cost" does, but "total_orders" counts orders."""
    head = words[: words.index("per")] if "per" in words else words
    return bool(head) and (head[-1] in _MONEY or (not _MONEY.isdisjoint(head) and head[-1][-1] != "s"))


def _take(words: list[str], meanings: Mapping[str, str]) -> str | None:
    """Remove the longest listed phrase from the words, and give its meaning."""
    for length in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
        for start in range(len(words) - length + 1):
            if meaning := meanings.get(" ".join(words[start : start + length])):
                del words[start : start + length]
                return meaning
    return None


def _take_roles(words: list[str], *roles: str) -> dict[str, str]:
    """An actual is the figure with no scenario, and a percentile is its own statistic."""
    percentiles = {word: word for word in words if _PERCENTILE.fullmatch(word)}
    meanings = _ROLES | {"statistic": percentiles | _ROLES["statistic"]}
    return {
        role: meaning for role in roles if (meaning := _take(words, meanings[role])) and meaning != "actual"
    }


def _take_scale(words: list[str]) -> Decimal | None:
    """Some words are a scale only after money, as in `sales_usd_m` and `fee_minor`, and not `top_k`."""
    if len(words[-1]) == len("musd") and words[-1][0] in "km" and _currency(words[-1][1:]):
        words[-1:] = words[-1][1:], words[-1][0]
    is_of_money = _names_money(words[-2:-1]) or _currency(words[-2])
    if words[-1] in _SCALE_LETTERS and is_of_money:
        return Decimal(_SCALE_LETTERS[words.pop()])
    return Decimal(scale) if (scale := _take(words, _SCALES)) else None


def _currency(word: str) -> str | None:
    return unit.name if _may_spell_unit(word) and (unit := READER.unit(word)).kind == "money" else None


def _take_period(key: str, words: list[str]) -> str | None:
    if not (found := _PERIOD.search(text := " ".join(words))):
        return None
    if parse_period(key):
        words.clear()
        return key
    is_code = _is_name(key) and " " not in key  # such as "INV-2026-17"
    if is_code or not parse_period(period := found[0].upper()):
        return None
    words[:] = (text[: found.start()] + text[found.end() :]).split()
    return period


def _take_unit(words: list[str]) -> str | None:
    if _take(words, dict.fromkeys(_PERCENT, "%")):
        return "%"
    if len(words) == 1 and len(words[0]) not in (1, len("usd")) and (currency := _currency(words[0])):
        return currency  # "bitcoin" is the name too
    if currency := _take(words, {word: code for word in words if (code := _currency(word))}):
        return currency
    if "p per" in " ".join(words[1:]) and _take(words, {"p": "pence"}):
        return "pence"
    if len(words) > 1 and words[-1] in _SPELLINGS:
        return _SPELLINGS[words.pop()]
    if words and words[-1] in _BESIDE:
        spelling, companions = _BESIDE[words[-1]]
        if not companions.isdisjoint(words):
            return _take(words, {words[-1]: spelling})
    if (
        len(words) > 2
        and words[-2] in _POWERS
        and (unit := READER.unit(" ".join(words[-2:]))).kind != "count"
    ):
        del words[-2:]
        return unit.name
    return _take_last_unit(words) or _inner_unit(words)


def _take_last_unit(words: list[str]) -> str | None:
    """The "kg" of `weight_kg` and the "mg/dL" of `glucose_mg_dl`, but nothing of `price_per_kg`."""
    for length in (3, 2, 1):
        parts = [word for word in words[-length:] if word != "per"]
        if len(words) < length or len(parts) != min(length, 2):
            continue
        if not _may_spell_unit(parts[0]) and (
            length == 1 or parts[0] not in ("t", "m", "min")
        ):  # as in "m_s"
            continue
        unit = READER.unit("/".join(parts))
        is_whole = unit.kind != "count" and (length == 1 or len(set(unit.name.split("/"))) > 1)
        if is_whole and _may_be_unit(words, len(words) - length):
            if len(words) > length:  # alone, as in {"hours": 40}, it is the name too
                del words[-length:]
            return unit.name
    return None


def _inner_unit(words: list[str]) -> str | None:
    """The "days" of `days_to_hire` or the "km" of `km_driven`, which the name needs too."""
    if len(words) > 1 and words[0] in _LEADING_UNITS and "per" not in words:
        return words[0]
    plurals = (*CALENDAR, "minutes", "mins", "seconds", "bytes")
    return next((word for at, word in enumerate(words) if word in plurals and _may_be_unit(words, at)), None)


def _may_spell_unit(word: str) -> bool:
    return word not in _NO_UNITS and (not _DIGIT.search(word) or bool(_WITH_DIGITS.fullmatch(word)))


def _may_be_unit(words: list[str], at: int) -> bool:
    """Not in `last_30_days`, `by_weeks` or `per_km`, nor a lone letter. In `tier_1_hours` it may."""
    if at == 0:
        return len(words) > 1 or len(words[0]) > 1
    is_measured = words[at - 1].isdigit() and STEPS.isdisjoint(words[: at - 1][-1:])
    return not (is_measured or words[at - 1] in ("per", "by"))


def _trimmed(words: list[str]) -> str:
    text = " ".join(words)
    while words and (words[0] in _FILLERS or words[-1] in _FILLERS) and text not in _FILLERS:
        text = " ".join(words := words[1:] if words[0] in _FILLERS else words[:-1])
    return "" if text in _FILLERS else text


def _dating(words: list[str]) -> tuple[Literal["own", "start", "end", "other"], str]:
    while _take(words, _DATE_WORDS):
        pass
    edges = _STARTS | _ENDS
    event = [word for word in words if word not in edges and word not in GRAINS]
    if not _OWN_DATES.issuperset(event):
        return "other", " ".join(event)
    edge = next((word for word in words if word in edges), None)
    return "own" if edge is None else "start" if edge in _STARTS else "end", " ".join(event)
