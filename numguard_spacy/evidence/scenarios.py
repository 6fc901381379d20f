"""Which headings stand over a budget, a forecast, an earlier period or a difference."""

import re
from collections.abc import Sequence

from numguard_spacy import lexicon
from numguard_spacy.evidence.times import NO_TIME, Time, combined, times_in, whole_time
from numguard_spacy.tables.cells import LISTS, folded, words_of
from numguard_spacy.tables.names import PUNCTUATION
from numguard_spacy.tables.time_forms import MONTH

_SCENARIOS: dict[str, str] = {
    word: name
    for name, words in lexicon.load("tables")["scenarios"].items()
    for word in lexicon.entries(words)
}
_PHRASES = [(name, re.compile(words)) for name, words in lexicon.load("tables")["scenario_phrases"].items()]
_BASE_OF_RATE = re.compile(r"(?i)(?:/|per )[\d,]+$")  # before "PY", which is then person-years
_OWN_PART = re.compile(rf"(?i)(?:q[1-4]|h[12]|(?!dec\b){MONTH})(?= )")  # "Dec" may be a decrease
_LONGEST_YEAR = 371  # days


def split_scenario(text: str, is_column: bool, is_dated: bool) -> tuple[str, str]:
    """The name and the scenario of "Sales budget" or "Prior-year margin"."""
    if scenario := _scenario(text):
        return ("", scenario) if is_column or is_dated or len(text) > 4 else (text, "")
    parts = text.split() if is_column or _ends_in_scenario(text) else []
    for size in range(min(2, len(parts) - 1), 0, -1):
        name, ending = " ".join(parts[:-size]), " ".join(parts[-size:])
        is_apart = folded(parts[-size - 1]) not in (*LISTS["prepositions"], "the") and name.count(
            "("
        ) == name.count(")")
        is_apart = is_apart and not _BASE_OF_RATE.search(name)
        is_name = folded(ending) in LISTS["plans"] and not (
            folded(name) in LISTS["own_period"] or whole_time(name)
        )
        if (scenario := _scenario(ending)) and is_apart and not is_name:
            return name.strip(PUNCTUATION), scenario
        if (opening := _spelled(" ".join(parts[:size]))) in LISTS["leading_scenarios"]:
            return " ".join(parts[size:]).strip(PUNCTUATION), _SCENARIOS[opening]
    return text, ""


def _ends_in_scenario(name: str) -> bool:
    """Whether a row's name is like "June (forecast)"."""
    rest, _, last = name.rpartition(" (")
    return bool(_scenario(last) and whole_time(rest))


def _spelled(text: str) -> str:
    return folded(text.replace("-", " ")).strip("().")


def _scenario(text: str) -> str:
    spelled = _spelled(text)
    return _SCENARIOS.get(spelled) or next((name for name, words in _PHRASES if words.fullmatch(spelled)), "")


def plans_among(names: Sequence[str]) -> list[str]:
    """The scenario of each sheet or file, if they are named like "Budget 2026" and "Actuals"."""
    named = [
        {_SCENARIOS[word] for word in words_of(name) if word in LISTS["sheet_scenarios"]} for name in names
    ]
    has_actuals = any("actual" in each for each in named)
    return [min(each) if has_actuals and each in ({"budget"}, {"forecast"}) else "" for each in named]


def change_of(text: str, is_column: bool) -> tuple[str, Time] | None:
    """The scenario and the period of a heading over differences: "Var to budget", "2026 vs 2025"."""
    found = times_in(text)
    rest = text
    for _, start, end, _ in reversed(found):
        rest = rest[:start] + rest[end:]
    part = _OWN_PART.match(rest) if is_column and not found else None
    rest = re.sub(
        rf"(?<=vs )(?:{MONTH}|q\d)", "", rest[part.end() if part else 0 :].lower().replace("vs.", "vs")
    )
    rest = re.sub(r"\b(?:bva|avb)\b", "vs budget", re.sub(r"\bv\.? (?=[a-z])", "vs ", rest))
    rest = re.sub(r"\b([yqm])-o-\1\b", r"\1o\1", rest)
    rest = re.sub(r"\brate of\b|(?<=\w) rate\b", "", rest)  # a "rate change" is a measure of its own
    rest = "change" if rest.strip() in ("+", "±", "+/-") else rest
    words = set(re.findall(r"[^\W\d_]+(?:/[ymq]\b)?", rest))
    is_pair = len(found) == 2 and words <= {"from", "over", "v", "compared", "with"} and bool(words)
    if not is_pair and (
        words.isdisjoint(LISTS["changes"]) or words - LISTS["changes"] - LISTS["change_fillers"]
    ):
        return None
    if not is_column and not (is_pair or "%" in text or words & {"percent", "percentage", "yoy"}):
        return None
    dated = sorted(
        (period, time, is_base) for time, _, _, is_base in found if (period := combined((time,), None)[0])
    )
    own = (
        dated[-1][1] if dated and (len(dated) > 1 or not dated[0][2]) else Time(part=part[0] if part else "")
    )
    if len(dated) == 1 and dated[0][0].days > _LONGEST_YEAR:
        own = NO_TIME
    if bases := set(map(_scenario, words)) & {"budget", "forecast"}:
        return f"variance to {min(bases)}", own
    is_yearly = len(dated) == 2 and dated[0][0].shift(1, "year") == dated[1][0]
    if is_yearly or words & {"yoy", "y/y", "py", "ly", "year", "yr", "annual"}:
        return "change on prior year", own
    if len(dated) == 2 and dated[1][0].previous() != dated[0][0]:
        return f"change since {dated[0][0]}", own
    return "variance" if words & {"var", "variance", "fav"} else "change", own
