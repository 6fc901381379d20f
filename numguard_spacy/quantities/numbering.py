"""Whether "P7" and "Period 7" are parts of a firm's year, and no priorities, percentiles or phases."""

import re

from numguard_spacy.quantities.years import WORDS

NUMBERED = re.compile(
    r"(?i)\b(?:p|(?P<spelled>period )|(?P<week>w(?:eek|k\.?)? ?))(?P<number>\d\d?)\b(?![.,]\d)"
    r"(?P<year>,? (?:of )?(?:fy|20\d\d\b))?"
)
MOST_PERIODS = 13
_FISCAL_YEAR = re.compile(r"\bFY ?\d\d")
_ONLY_PERIODS = (6, 7, 8, 9, 11, 12)  # priorities and phases stop short of these, and percentiles skip them
_OF_ACCOUNTS, _OF_CODES = (
    re.compile(rf"(?i)\b(?:{'|'.join(sorted(WORDS[name]))})s?\b") for name in ("accounts", "coded")
)


def numbers_periods(text: str) -> bool:
    """Whether a text numbers the periods of a year."""
    found = [each for each in NUMBERED.finditer(text) if not each["week"]]
    if not any(each["spelled"] for each in found) and (
        _OF_CODES.search(text) or not all(0 < int(each["number"]) <= MOST_PERIODS for each in found)
    ):
        return False
    is_sure = any(each["year"] or int(each["number"]) in _ONLY_PERIODS for each in found)
    return is_sure or bool(found and (_OF_ACCOUNTS.search(text) or _FISCAL_YEAR.search(text)))


def numbers_weeks(text: str) -> bool:
    """Whether a text numbers the weeks of a year, and not those of a study or a plan."""
    found = [each for each in NUMBERED.finditer(text) if each["week"]]
    return any(each["year"] for each in found) or bool(found and _OF_ACCOUNTS.search(text))
