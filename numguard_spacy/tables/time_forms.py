"""How cells and headings spell dates and periods, as parts of regular expressions that ignore case."""

import re

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
YYYY = r"(?:1[89]|20)\d\d"
LAST_PROJECTED = "2100"  # a year only after others, since it is more often an amount
DAY = r"[0-3]?\d(?:st|nd|rd|th)?(?!\d)"
COUNT = r"(?:\d\d?|three|six|nine|twelve|thirteen|twenty[- ]six|thirty[- ]nine|fifty[- ](?:two|three))"

# "Three months ended", "Year to".
LENGTH = (
    rf"(?:(?:{COUNT}|two|four)[- ](?:fiscal )?(?:months?|weeks?|quarters)(?: periods?)?"
    r"|(?:fiscal |financial )?(?:half[- ])?"
    rf"(?:year|quarter|month|week|period)s?) (?:end(?:ed|ing)(?: on)?|to(?= \d| {MONTH}))"
)
DAY_OR_MONTH = rf"{DAY}[ -]{MONTH}\.?|{MONTH}\.?(?: ?{DAY})?"
NUMBERED_PART = r"(?:fiscal|financial|accounting) (?:period|week) \d\d?"
# A part of a year that is given apart from it: "Jan-Mar", "Jun Qtr", "30 June", "Q1", "9M".
PART = (
    rf"{MONTH}\.?(?: ?(?:[-–]|to) ?{MONTH}\.?| (?:quarter|qtr\.?|half))|{DAY_OR_MONTH}"
    r"|q[1-4]|h[12]|[1-4]q|(?:[369]|12)m(?= ?(?:fy|20\d\d))|(?<=, )[69]m"
    r"|(?:m|month )\d\d?(?=,? (?:fy|20\d\d/))|(?:p|period )\d\d?(?=,? (?:of )?(?:fy|20\d\d))"
    rf"|{NUMBERED_PART}"
    r"|first (?:three|six|nine) months"
    r"|(?:first|second|third|fourth|1st|2nd|3rd|4th)[ -](?:quarter|half)|(?:quarter|qtr)\.? ?[1-4]"
)
# "2026", "Fiscal 2026", "2025/26", "FY26".
NAMED_YEAR = (
    rf"(?:(?:fye?|f|cy|(?:fiscal|financial|calendar)(?: year)?) ?)?{YYYY}(?: ?[-–/] ?(?:{YYYY}|\d\d))?"
    r"|(?:fy|cy|fiscal) ?'?\d\d(?:[/-]\d\d)?"
)
_WEEK, _OF = r"(?:week|wk\.?|w) ?", r"(?:,? | of |[/-])"
# A period that is written in one piece: "2026-09-30", "2026Q3", "Sep-26", "3Q26".
WHOLE = (
    rf"{YYYY}-\d\d-\d\d|{YYYY}[- ]?(?:[qh]\d|[mw]\d\d?|{MONTH})|(?:\d\d?[ -]?)?{MONTH}[-'’]\d\d"
    rf"|{_WEEK}[0-5]?\d{_OF}(?:{NAMED_YEAR})|(?:{NAMED_YEAR}){_OF}{_WEEK}[0-5]?\d"
    r"|(?:q\d|\dq|h[12]|[12]h|[369]m)[ -]?['’]?\d\d"
)
CLOCK_AFTER = r"(?:[ t]\d\d?:[\d:.+z-]+(?: ?[ap]m)?(?: [a-z]{3})?)?"
NUMERIC_DATE = r"(?P<first>\d\d?)(?P<mark>[./-])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)"
ISO_DATE = r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"

# Spellings that some programs and countries have for a heading's period, with the plain one of each.
_YY = r"['’]?([0-6]\d)"
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        rf"[xy]({YYYY})": r"\1",
        rf"({YYYY}) \[[a-z]*\1\]": r"\1",
        rf"({MONTH} ?[-–] ?{MONTH}|{MONTH} {DAY},|{DAY} {MONTH}) {_YY}": r"\1 20\2",
        rf"({MONTH}) {_YY} ?[-–] ?({MONTH}) {_YY}": r"\1 20\2 to \3 20\4",
        rf"([qh][1-4])/{_YY}": r"\1 20\2",
        rf"({YYYY}): ?({MONTH}|q[1-4])": r"\2 \1",
        rf"({YYYY})[-/](\d\d) (p\d\d?)": r"\3 \1/\2",
        rf"({YYYY})-?s([12])": r"H\2 \1",
        rf"{_WEEK}([0-5]?\d){_OF}({NAMED_YEAR})": r"Week \1 \2",
        rf"(?!{YYYY}-w\d\d)({NAMED_YEAR}){_OF}{_WEEK}([0-5]?\d)": r"Week \2 \1",
        rf"f?y/?e ({MONTH})[ -](?:20)?{_YY}": r"Year ended \1 20\2",
        rf"0?1 ?[-–] ?0?([369]|12)/({YYYY})": r"\1M \2",
        rf"(?:m|p|month|period) ?\d\d?[ :(-]+({MONTH}(?:[ -]{YYYY}|-\d\d)?)\)?": r"\1",
        rf"(?:current )?month(?: of|:)? ({MONTH}(?: {YYYY})?)": r"\1",
        rf"q[1-4] \(({MONTH} ?[-–] ?{MONTH}(?: {YYYY})?)\)": r"\1",
        rf"(q[1-4] (?:{NAMED_YEAR})) \({MONTH} ?[-–] ?{MONTH}\)": r"\1",
        rf"({MONTH})\.? 1 ?(?:[-–]|to|through) ?(?:\1\.? )?(?:28|29|30|31)": r"\1",
        rf"1 ?(?:[-–]|to) ?(?:28|29|30|31) ({MONTH})": r"\1",
        r"(3|6|9|12) mths": r"\1 months ended",
    }.items()
]
_LONGEST_RESPELLED = 32  # characters


def respelled(text: str) -> str:
    """A text that is only a period, in a spelling that the rest of the package reads."""
    for pattern, plain in _RESPELLINGS if len(text) <= _LONGEST_RESPELLED else ():
        if match := pattern.fullmatch(text):
            return match.expand(plain)
    return text
