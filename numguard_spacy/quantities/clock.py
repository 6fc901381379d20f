"""Times of day, and the durations that are written like them."""

import re
from decimal import Decimal

from numguard_spacy.quantities.claims import add_claim
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.labels import LABELS
from numguard_spacy.quantities.quantity import ONE, ClockTime, Quantity
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.vocabulary import word_sets

NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}

_WORDS = word_sets("clock")
_MERIDIEM = r"(?P<half>[ap])(?:\.m\b\.?|m\b)|(?P<named>o'clock|noon|midnight)\b"
_TIME = re.compile(
    r"(?:(?<!\d:)|(?=\d\d?[ap]m\b))(?P<hour>\d{1,3})(?:(?P<mark>[:.])(?P<minute>[0-5]\d|0)(?::(?P<second>[0-5]\d|0))?(?P<rest>\.\d++)?)?"
    rf"(?![\d%]|[.,:]\d)(?: ?(?:{_MERIDIEM}))?"
)
_SPELLED = re.compile(rf" (?:{_MERIDIEM})")
_JOINT = re.compile(r" ?[-–] ?| (?:to|and|or|until|till) ")
_SIGN = re.compile(rf":\d|(?:(?:{_JOINT.pattern})\d\d?(?:[:.]\d\d?)?)? ?(?:{_MERIDIEM})")
_PACKED = re.compile(r"(\d\d?)h([0-5]?\d)m(?:in)?\b")
_ODDS = re.compile(r"1:[1245]0\b")
_HALF_DAY = 720  # minutes
_REACH = 70  # characters in which a word may say what kind of time it is
_SIXTIETH = ONE / 60


def read_clock(scan: Scan, start: int, end: int) -> int | None:
    """Record "4:30 pm", "9-5pm" or a duration, "4:35" or "2h15m", if a run of digits opens one."""
    low = scan.low
    if low.startswith("h", end) and (packed := _PACKED.match(low, start)):
        minutes = Decimal(60 * int(packed[1]) + int(packed[2]))
        length = Quantity(start, packed.end(2), minutes, ONE, scan.units.named("minutes"))
        length.tail = packed.end() - length.end
        return add_claim(scan, length)
    if not _SIGN.match(low, end) or not (first := _TIME.match(low, start)):
        return None
    joint = _JOINT.match(low, first.end())
    second = _TIME.match(low, joint.end()) if joint else None
    if second and not (_is_time_of_day(second) and (_is_marked(second) or second["mark"] == ":")):
        second = None
    if _is_time_of_day(first):
        if second and _is_marked(second) and scan.before(start)[0] not in LABELS:
            return _add_times(scan, first, second)
        if _is_marked(first):
            return _add_times(scan, first, None)
    if first["mark"] != ":":
        return None
    day = scan.found.times[-1] if scan.found.times else None
    if day and day.is_date and day.end + 1 == start and _is_time_of_day(first):  # a timestamp
        return _add_times(scan, first, second)
    words = _words_around(scan, start, first.end())
    if not _WORDS["ratios"].isdisjoint(words):
        return None
    if len(first["minute"]) == 1:  # machine data writes "11:0", and a score is written "3:0"
        is_clock = _is_time_of_day(first) and (second or scan.before(start)[0] in ("at", "until", "till"))
        return _add_times(scan, first, second) if is_clock else None
    if scan.after(first.end())[0] in _WORDS["countdown"]:
        return scan.add_non_claim(start, first.end(), "point in time")
    if _says_duration(words) and not (_is_time_of_day(first) and _places_event(words)):
        return _add_duration(scan, first)
    if not _is_time_of_day(first) or (_ODDS.match(low, start) and not second):
        return None
    is_clock = second or _is_24_hour(first) or scan.before(start)[0] in _WORDS["prepositions"]
    if is_clock or not _WORDS["clocks"].isdisjoint(words):
        return _add_times(scan, first, second)
    return _add_duration(scan, first)


def read_named_hour(scan: Scan, start: int, word: str) -> int:
    """Record "noon" or "midnight"."""
    end = start + len(word)
    scan.found.clock_times.append(ClockTime(start, end, 60 * NAMED_HOURS[word], True))
    return scan.add_non_claim(start, end, "clock time")


def read_spelled_hour(scan: Scan, hour: Quantity) -> int | None:
    """Record "five o'clock" or "nine p.m."."""
    if not 0 < hour.value <= 12 or not (marked := _SPELLED.match(scan.low, hour.end)):
        return None
    scan.found.clock_times.append(_clock_time(hour.start, marked, 60 * int(hour.value)))
    return scan.add_non_claim(hour.start, marked.end(), "clock time")


def _is_marked(time: re.Match[str]) -> bool:
    return bool(time["half"] or time["named"])


def _is_time_of_day(time: re.Match[str]) -> bool:
    latest = 24 if time["mark"] == ":" else 12
    return int(time["hour"]) <= latest and not (time["mark"] == "." and len(time["minute"]) == 1)


def _is_24_hour(time: re.Match[str]) -> bool:
    is_data = time["mark"] == ":" and len(time["minute"]) == 1  # "8:0"
    return time["hour"][0] == "0" or int(time["hour"]) > 12 or is_data


def _words_around(scan: Scan, start: int, end: int) -> list[str]:
    """The words that lead up to a time in its sentence or its cell's headings, and the word after it."""
    sentence = scan.layout.sentence_at(start)
    stretches = [(sentence.start, start)]
    if sentence.table:
        stretches += [(cell.start, cell.end) for cells in sentence.table.headings(sentence) for cell in cells]
    words = [
        word for first, last in stretches for word in scan.words[max(first, last - _REACH) : last].split()
    ]
    return [*words, scan.after(end)[0]]


def _says_duration(words: list[str]) -> bool:
    """Whether the nearest word that tells a length of time from a time of day is for a length."""
    for at in reversed(range(len(words))):
        if words[at] in _WORDS["clocks"]:
            return False
        if words[at] in ("time", "times"):
            return at > 0 and words[at - 1] not in _WORDS["clocks"] | _WORDS["before_time_of_day"]
        if words[at] in _WORDS["durations"]:
            return True
    return False


def _places_event(words: list[str]) -> bool:
    """Whether a time says when, as in "the delay at 9:15", and not how long, as in "it stood at 9:15"."""
    verb, preposition = ["", "", *words[:-1]][-2:]
    if preposition == "from":
        return verb not in GRAMMAR["movements"] and verb not in _WORDS["before_level"]
    return preposition in ("at", "until", "till", "between", "since") and verb not in _WORDS["before_level"]


def _add_duration(scan: Scan, time: re.Match[str]) -> int:
    """Record minutes and seconds, hours and minutes before "hours", or all three."""
    value = Decimal(time["hour"]) * 60 + Decimal(time["minute"])
    if time["second"]:
        value = value * 60 + Decimal(time["second"])
    rest = Decimal(time["rest"] or 0)
    step = _SIXTIETH.scaleb(int(rest.as_tuple().exponent))
    quantity = Quantity(time.start(), time.end(), (value + rest) / 60, step, scan.units.named("minutes"))
    word, end = scan.after(time.end())
    found = scan.units.at(scan.text, end - len(word)) if word else None
    if found and found[0].name in ("minutes", "hours"):
        quantity.tail = found[1] - quantity.end
        quantity.unit = quantity.unit if time["second"] else found[0]
    read_hedge(scan, quantity)
    scan.quantities.append(quantity)
    return quantity.end + quantity.tail


def _add_times(scan: Scan, first: re.Match[str], second: re.Match[str] | None) -> int:
    """Record a time, or both ends of a range, whose end may say which half of the day it starts in."""
    times = [_read_time(time) for time in (first, second) if time]
    if second and times[1].has_meridiem and not times[0].has_meridiem:
        opens, closes = times[0].minutes, times[1].minutes
        if second["half"] or second["named"]:  # the latest start that comes before the end
            opens = (closes - ((closes - opens) % _HALF_DAY or _HALF_DAY)) % (2 * _HALF_DAY)
        times[0] = times[0]._replace(minutes=opens, has_meridiem=True)
    scan.found.clock_times += times
    return scan.add_non_claim(first.start(), times[-1].end, "clock time")


def _read_time(time: re.Match[str]) -> ClockTime:
    minutes = 60 * int(time["hour"]) + int(time["minute"] or 0)
    if _is_24_hour(time) and (minutes >= _HALF_DAY or not _is_marked(time)):
        return ClockTime(time.start(), time.end(), minutes % (2 * _HALF_DAY), True)
    return _clock_time(time.start(), time, minutes)


def _clock_time(start: int, marked: re.Match[str], minutes: int) -> ClockTime:
    half = marked["half"] or {"noon": "p", "midnight": "a"}.get(marked["named"])
    if half:
        minutes = minutes % _HALF_DAY + (_HALF_DAY if half == "p" else 0)
    return ClockTime(start, marked.end(), minutes, half is not None)
