"""Figures that select what a sentence is about, and state no result: thresholds, windows and time points."""

import re
from decimal import Decimal

from numguard_spacy.quantities.labels import WORDS
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, Scan, is_plural

_SEEN = "reported|observed|seen|experienced|recorded|noted"
# "Events reported in ≥10%" selects events, where "events were reported in ≥10%" says how common they were.
_SELECTING = re.compile(
    rf"\b(?P<noun>[a-z]+)\)? (?:(?:{_SEEN}|occurring) (?:in|by)|affecting"
    r"|(?:(?<=aes )|(?<=events )|(?<=reactions ))in"
    rf"|(?:that|which) (?:(?:were|are) (?:{_SEEN}) (?:in|by)|occurr?(?:ed)? in|affect(?:ed)?)"
    r"|(?:(?:occurring|reported) )?(?:with|at) (?:an? )?(?:incidence|frequency)(?: of)?) $"
)
_DEFINING = re.compile(
    r"\b(?:defined as(?: [a-z-]+){0,5}|significance (?:level |threshold )?(?:was|is) set (?:at|to)"
    r"|(?:most )?(?:common|frequent)(?:ly)?(?: [a-z-]+){0,4} \((?:incidence |in )?) ?$"
)
# One of these is in every match of the two patterns, and is far quicker to look for.
_THRESHOLD_WORDS = frozenset(
    re.findall(r"[a-z]+", f"{_SEEN} occur occurred occurring affect affected affecting incidence frequency")
) | {"events", "reactions", "aes", "teaes", "defined", "set", "common", "commonly", "frequent", "frequently"}
_RESULTING = frozenset(
    ["with", "had", "caused", "produced", "saw", "to"]
)  # "was associated with events in ≥10%"
_SIGNIFICANCE = re.compile(r" (?:significance level|level of significance|alpha level)| level\b(?! of)")
_CRITERION = re.compile(r" (?:was|were|is|are) (?:considered|deemed|regarded|taken)\b")
_TESTED = re.compile(r"\b(?:significan(?:t|tly|ce)|sided|tailed|tests?|tested)\b[^.;]* at (?:the|a) $")
_USUAL_ALPHAS = frozenset(map(Decimal, ("0.001", "0.01", "0.025", "0.05", "0.1")))
_JUDGED = re.compile(r"\b(?:than|above|below|ahead|behind|short|target|budget|plan|[a-z]+est)\b")
_OPEN_A_SUBJECT = ("the", "this", "these", "it", "they", "there", "mean", "median")
_FIGURE = re.compile(r"\d")
_REACH = 70  # characters


def read_threshold(scan: Scan, figure: Quantity) -> int | None:
    """Record a bound that picks out the things to be reported, or that defines a term."""
    start = figure.start - figure.lead
    reach = max(0, start - _REACH)
    if figure.is_p_value and _CRITERION.match(scan.low, figure.end):
        return scan.add_label(figure, "significance", "threshold")
    if _THRESHOLD_WORDS.isdisjoint(scan.words[reach:start].split()):
        return None
    selecting = _SELECTING.search(scan.low, reach, start)
    if selecting and is_plural(selecting["noun"]):
        is_selection = _RESULTING.isdisjoint(scan.words[reach : selecting.start()].split()[-3:])
    else:
        is_selection = _DEFINING.search(scan.low, reach, start) is not None
    return scan.add_label(figure, "threshold", "threshold") if is_selection else None


def read_significance(scan: Scan, figure: Quantity) -> int | None:
    """Record the level of a test: "at the 0.05 level", "a 5% significance level"."""
    named = _SIGNIFICANCE.match(scan.low, figure.end)
    if not named or figure.value / (100 if figure.unit else 1) not in _USUAL_ALPHAS:
        return None
    is_tested = _TESTED.search(scan.low, max(0, figure.start - _REACH), figure.start)
    is_bare = not figure.unit and scan.low.endswith("at the ", 0, figure.start)
    is_level = named[0] != " level" or is_tested or is_bare
    return scan.add_label(figure, "significance", "threshold") if is_level else None


def read_time_span(scan: Scan, length: Quantity, name: str) -> int | None:
    """Record a length of time that only says when, or over what window, something was measured."""
    before, before_start = scan.before(length.start)
    end = length.end + (length.tail or len(name) + 1)
    if before in WORDS["stretches"] or (before == "after" and length.value == 1 and not length.unit):
        return scan.add_non_claim(length.start, length.end + length.tail, "point in time")
    after = scan.after(end)[0]
    is_recent = before in ("last", "past") and name in ("hours", "minutes")  # too short to be a period
    if (is_recent or before in ("next", "coming")) and scan.before(before_start)[0] == "the":
        return scan.add_label(length, "window", "window")
    is_adjective = scan.low[end - 1 : end] != "s"
    if is_adjective and (
        after in WORDS["windowed"] or (before in WORDS["before_window"] and after in WORDS["windows"])
    ):
        return scan.add_label(length, "window", "window")
    if (
        before in ("at", "by", "after")
        and length.step == 1
        and _is_time_point(scan, before, before_start, end)
    ):
        return scan.add_label(length, name.removesuffix("s"), "point in time")
    return None


def _is_time_point(scan: Scan, preposition: str, start: int, end: int) -> bool:
    """Whether a time dates another figure, as in "45% at 12 weeks" or "By six months, 14 had died"."""
    sentence = scan.layout.sentence_at(start)
    opens_clause = sentence.start == start or scan.low.endswith("; ", 0, start)
    if not opens_clause and (last := scan.last_ending(start, len(") "))):
        after = scan.after(end)[0]
        is_length = last.unit is not None and last.unit.kind == "time"
        return (
            preposition != "by"
            and not is_length
            and (not after or after in FUNCTION_WORDS - {"per", "a", "each"})
        )
    stop = min(sentence.end, end + 2 * _REACH)
    is_set_off = scan.low.startswith(",", end) or scan.after(end)[0] in _OPEN_A_SUBJECT
    if not (opens_clause and is_set_off and _FIGURE.search(scan.low, end, stop)):
        return False
    return preposition != "at" or not _JUDGED.search(scan.low, end, stop)  # "At 58 days, it is above target"
