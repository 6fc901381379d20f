"""Years: telling them from counts, and reading the one that follows a month or a quarter."""

import re
from dataclasses import replace

from numguard_spacy import lexicon
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import GRAMMAR, Scan, is_plural
from numguard_spacy.quantities.vocabulary import word_sets
from numguard_spacy.text.layout import Sentence

WORDS = word_sets("times")
OFFSETS: dict[str, int] = lexicon.load("times")["offsets"]
WHOLE = r"(?![\d%]|\.\d|,\d{3}(?!\d))"  # digits end here, and are no part of a larger number
YEAR = rf"(?:1[89]|20)\d\d{WHOLE}"

_USUAL_YEARS = range(1900, 2100)  # any other year needs a word such as "in" before it
_CUED_YEARS = range(1500, 2101)
_FISCAL = r"(?:(?:fiscal|financial|calendar)(?: year)? |[fc]y ?)"
_YEAR_AFTER = re.compile(
    rf"(?:,? {{1,3}}|,| of | in |[-/]|)(?:the )?{_FISCAL}?(?P<year>{YEAR})"
    rf"|(?: of |[ /-]?)(?:[fc]y ?'?|')(?P<short>\d\d){WHOLE}"
    rf"| (?:of |in )?(?:the )?(?P<relative>{'|'.join(OFFSETS)}) (?:fiscal )?year\b"
)
_SPAN = re.compile(rf"(?:[-–/]|(?<=\d{{4}}) [-–] (?=\d{{4}}))(?:fy)?(\d{{4}}|\d\d){WHOLE}")
_RANGE_ON = re.compile(r"(?: ?[-–] ?| to | and | or )(\d[\d,.]{0,20})")
_MORE_YEARS = re.compile(rf",? (?:and )?{YEAR}")
_LONGEST_SPAN = 60  # years
_LINKS = ("-", "–", "/", "±", "to", "of", "out of", "vs", "vs.")


def in_full(year: str) -> int:
    """The year that two or four digits mean."""
    number = int(year)
    return number if len(year) > 2 else number + (2000 if number < 70 else 1900)


def read_year_after(scan: Scan, when: When) -> bool:
    """Take in the "2026", "FY26" or "of last year" that follows a part of a year."""
    if not (match := _YEAR_AFTER.match(scan.low, when.end)):
        return False
    if match["relative"]:
        when.offset = OFFSETS[match["relative"]]
    elif scan.is_measured(match.end()):
        return False
    elif when.day is None and match[0][0] == "," and is_plural(scan.after(match.end())[0]):
        return False  # "In September, 2000 orders came in"
    else:
        when.year = in_full(match["year"] or match["short"])
    when.end = match.end()
    if when.year and when.grain in ("quarter", "half"):
        read_span(scan, when, fiscal=True)
    return True


def read_span(scan: Scan, when: When, *, fiscal: bool) -> None:
    """Take in the "-19" of "2018-19". A fiscal year is one year, whatever calendar years it touches."""
    if not when.year or not (span := _SPAN.match(scan.low, when.end)) or scan.is_measured(span.end()):
        return
    years = int(span[1]) - when.year if len(span[1]) == 4 else (int(span[1]) - when.year) % 100
    if years == 1 or (1 < years <= _LONGEST_SPAN and when.grain == "year"):
        when.year, when.end = when.year + years, span.end()
        when.count = 1 if fiscal and years == 1 else years + 1


def read_year(scan: Scan, number: Quantity, word: str, word_start: int) -> int | None:
    """Record four digits as a year, unless they count something. `word` is the one before them."""
    year = int(number.value)
    if year not in _CUED_YEARS or not _is_year(scan, number, word, word_start):
        return None
    when = When(number.start, number.start + 4, "year", year)
    if word == "year":
        word, word_start = scan.before(word_start)
    if fiscal := word in ("fiscal", "financial", "fy", "calendar", "cy"):
        when.start = word_start
    read_span(scan, when, fiscal=fiscal)
    last = scan.found.times[-1] if scan.found.times else None
    if last and last.year and last.grain != "year" and when.start - last.end < 7 and when.count == 1:
        joint = scan.low[last.end : when.start]
        if joint in (" and ", ", and ") or (joint == ", " and _MORE_YEARS.match(scan.low, when.end)):
            when = replace(last, start=when.start, end=when.end, year=year)  # "June 30, 2019 and 2018"
    when.same_period = scan.low.endswith(("same period in ", "same period of "), 0, when.start)
    return scan.add_time(when)


def _is_year(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    start, noun = number.start, (number.noun or "").lower()
    if number.unit:  # "in 2019 dollars", or a column headed "2019 $m"
        in_header = (
            bool(scan.layout.tables) and (cell := scan.layout.sentence_at(start)).table and not cell.row
        )
        is_spaced = number.unit.kind in ("money", "percent") and scan.text[start + 4] == " "
        return is_spaced and bool(in_header or (word in WORDS["price_bases"] and number.unit.kind == "money"))
    if word in WORDS["year_cues"]:
        opens_sentence = not scan.before(word_start)[0]
        return (
            word not in ("in", "the", "its", "our", "their")
            or opens_sentence
            or not (noun in WORDS["counted"] and (word == "in" or number.value % 100 == 0))
        )
    if int(number.value) not in _USUAL_YEARS or word in WORDS["count_cues"]:
        return False
    if cell := scan.cell_at(start, number.end):
        return _holds_years(scan, cell)
    if scan.found.times and start - scan.found.times[-1].end <= len(", and "):
        return noun not in WORDS["counted"]
    if (is_plural(noun) and scan.after(number.end)[0] == noun) or noun in WORDS["counted"]:
        is_title = scan.text[number.end + 1].isupper() and noun not in WORDS["counted"]
        return noun in WORDS["dated"] or is_title
    return not _is_stated_as_figure(scan, number, word, word_start)


def _is_stated_as_figure(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    start = number.start
    if word in WORDS["copulas"] or scan.text.endswith((": ", "= ", "="), 0, start):
        label = scan.words[max(0, start - 40) : start].split()[-4:]
        is_figure = not number.noun and WORDS["year_labels"].isdisjoint(label)
        return is_figure and scan.layout.sentence_at(start).kind != "heading"
    if word == "to" and scan.before(word_start)[0] in GRAMMAR["movements"] - {"up", "back", "go", "going"}:
        return True
    last = scan.last_ending(start, len(" out of "))
    if last and not last.unit and scan.low[last.end : start].strip() in _LINKS:
        return True
    if more := _RANGE_ON.match(scan.text, number.end):
        other = more[1].rstrip(".,")
        counts = scan.is_measured(more.start(1) + len(other)) or scan.after(more.end())[0] in WORDS["counted"]
        if counts and len(other) >= 4 and "." not in other:  # "1900 to 2100 mg"
            return True
    probe = replace(number)
    read_hedge(scan, probe)
    return (
        probe.bound != "exact"
        and bool(probe.lead)
        and word not in ("over", "to", "than", "above", "below", "around")
    )


def _holds_years(scan: Scan, cell: Sentence) -> bool:
    """Whether a cell of four digits is in a heading row or a column of years, rather than of figures."""
    assert cell.table
    if not cell.row or not cell.column:
        return True
    rows = cell.table.rows
    for label in (*rows[0][cell.column : cell.column + 1], rows[cell.row][0]):
        if not WORDS["year_labels"].isdisjoint(
            scan.words[label.start : min(label.end, label.start + 40)].split()[-1:]
        ):
            return True
    return rows[cell.row][0].start == rows[cell.row][0].end  # a second heading row
