"""Years: telling them from counts, and reading the one that follows a month or a quarter."""

import re
from dataclasses import replace

from numguard_spacy import lexicon
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.labels import KNOWN_NAMES
from numguard_spacy.quantities.labels import WORDS as LABEL_WORDS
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
_NEAR_YEARS = range(1970, 2051)  # in doubt these are years, and the others counts
_CUED_YEARS = range(1500, 2101)
_YEAR_AFTER = re.compile(
    rf"(?:,? {{1,3}}|,| of | in |[-/]|)(?:the )?(?:(?P<kind>fiscal|financial|calendar|[fc]y)(?: years?)? ?)?"
    rf"(?P<year>{YEAR})"
    rf"|(?: of |[ /-]?)(?:(?P<code>[fc]y|fiscal) ?'?|')(?P<short>\d\d){WHOLE}"
    r"| (?:of |in )?(?P<named>that|the same|that same) year\b"
    rf"| (?:of |in )?(?:the )?(?P<relative>{'|'.join(OFFSETS)}) "
    r"(?:(?P<own>fiscal|financial|calendar) )?year\b"
)
_SPAN = re.compile(rf"(?:[-–/]|(?<=\d{{4}}) [-–] (?=\d{{4}}))(?:fy)?(\d{{4}}|\d\d){WHOLE}")
_RANGE_ON = re.compile(r"(?: ?[-–] ?| to | and | or )\d,?\d{3}(?![\d.])")
_MORE_YEARS = re.compile(rf",? (?:and )?{YEAR}")
_SAME_BEFORE = re.compile(
    r"(?:this point |this time |(?:same|corresponding|comparable|equivalent) (?:[a-z]+-month )?"
    r"(?:period|quarter|month|half|week|time|stage|point)s? "
    r"(?:of |in |for )?(?:the |a )?)$"
)
_NAMED_YEAR = re.compile(r" (fiscal|financial|calendar) year\b(?![ -](?:end|to date))")
_PART_OF_YEAR = re.compile(r" (?:periods?|quarter)\b(?! end|-end| [1-4]\b)")
_RECALLED = 4  # times
_SAME_REACH = 48  # characters
_LONGEST_SPAN = 60  # years
_LABEL_REACH, _TITLE_REACH = 40, 200  # characters
_MOVEMENTS = GRAMMAR["movements"] - {"up", "back", "go", "goes", "going"} | {"came", "comes", "amounted"}
_PAST_MOVEMENTS = {word for word in _MOVEMENTS if word.endswith("ed")} | {
    "rose",
    "fell",
    "grew",
    "up",
    "down",
}
_NOT_OF_YEARS = frozenset([*OFFSETS, "to", "per", "full"])  # "this year" and "year to date" label figures
_OTHER_YEAR = re.compile(
    rf"(?:,? (?:to|and|or|through|until|vs\.?|versus) |, | ?[-–/] ?){YEAR}|[-–/]\d\d{WHOLE}"
)
_ONWARD = re.compile(r" to \d[\d,]*+(?:\.\d+)?")
_AS_SUBJECT = re.compile(
    rf" (?:{'|'.join(sorted(WORDS['plural_verbs']))}|(?:out )?of (?:them|these|those|which|whom|\d+))\b"
)
_BEFORE_COUNT = WORDS["count_cues"] | WORDS["copulas"] | LABEL_WORDS["holding"]
_ACRONYMS = re.compile(r"[A-Z]{2,}s")
_LINKS = ("-", "–", "/", "±", "to", "of", "out of", "vs", "vs.")


def in_full(year: str) -> int:
    """The year that two or four digits mean."""
    number = int(year)
    return number if len(year) > 2 else number + (2000 if number < 70 else 1900)


def read_year_after(scan: Scan, when: When) -> bool:
    """Take in the "2026", "FY26" or "of last year" that follows a part of a year."""
    if not (match := _YEAR_AFTER.match(scan.low, when.end)):
        return False
    if match["named"]:
        if not (last := last_dated(scan, when.start)):
            return False
        take_year(when, last)
    elif match["relative"]:
        when.offset = OFFSETS[match["relative"]]
    elif scan.is_measured(match.end()):
        return False
    elif when.day is None and match[0][0] == "," and is_plural(scan.after(match.end())[0]):
        return False  # "In September, 2000 orders came in"
    else:
        when.year = in_full(match["year"] or match["short"])
    when.end = match.end()
    set_calendar(when, match["kind"] or match["code"] or match["own"])
    if when.grain in ("quarter", "half") or when.numbered or when.to_date or when.fiscal:
        read_span(scan, when)
    return True


def set_calendar(when: When, word: str | None) -> bool:
    """Mark a period by a word such as "fiscal" or "calendar", and say whether it is such a word."""
    if word in WORDS["fiscal"]:
        when.fiscal = True
    elif word in WORDS["calendar"]:
        when.calendar = True
    else:
        return False
    return True


def take_year(when: When, other: When) -> None:
    """Put a period in the year of another."""
    when.year, when.offset, when.fiscal, when.calendar = (
        other.year,
        other.offset,
        other.fiscal,
        other.calendar,
    )


def last_dated(scan: Scan, start: int) -> When | None:
    """The time with a year of its own that the paragraph last named, which "that year" points to."""
    last = next((when for when in scan.found.times[:-_RECALLED:-1] if when.year), None)
    block = scan.layout.sentence_at(start).block
    return last if last and last.count == 1 and scan.layout.sentence_at(last.start).block == block else None


def year_just_before(scan: Scan, start: int) -> When | None:
    """The year that opens "FY26 Q3" or "last year's third quarter"."""
    last = scan.found.times[-1] if scan.found.times else None
    if not last or last.grain != "year" or last.compares or start - last.end > len("'s "):
        return None
    return last if scan.low[last.end : start] in (" ", "-", "'s ") else None


def read_span(scan: Scan, when: When) -> None:
    """Take in the "-19" of "2018-19", which is one fiscal year, or the end of a longer range of years."""
    if not when.year or not (span := _SPAN.match(scan.low, when.end)) or scan.is_measured(span.end()):
        return
    years = int(span[1]) - when.year if len(span[1]) == 4 else (int(span[1]) - when.year) % 100
    if years == 1 or (1 < years <= _LONGEST_SPAN and when.grain == "year"):
        when.year, when.end = when.year + years, span.end()
        if years == 1:
            when.fiscal = True
        else:
            when.count = years + 1


def read_year(scan: Scan, number: Quantity, word: str, word_start: int) -> int | None:
    """Record four digits as a year, unless they count something. `word` is the one before them."""
    year = int(number.value)
    if year not in _CUED_YEARS or not _is_year(scan, number, word, word_start):
        return None
    if scan.low[word_start : number.end] in KNOWN_NAMES:
        return None
    when = When(number.start, number.start + 4, "year", year)
    if word == "year":
        word, word_start = scan.before(word_start)
    if set_calendar(when, word):
        when.start = word_start
    return add_year(scan, when)


def add_year(scan: Scan, when: When) -> int:
    """Record a year, or the part of it that the words before it name."""
    read_span(scan, when)
    if named := _NAMED_YEAR.match(scan.low, when.end):  # "the 2026 fiscal year"
        when.end = named.end()
        set_calendar(when, named[1])
    last = scan.found.times[-1] if scan.found.times else None
    if last and last.year and when.start - last.end < 7 and when.count == 1 and _is_part(last):
        joint = scan.low[last.end : when.start]
        if joint in (" and ", ", and ") or (joint == ", " and _MORE_YEARS.match(scan.low, when.end)):
            when = replace(last, start=when.start, end=when.end, year=when.year)  # "June 30, 2019 and 2018"
    elif last and last.fiscal and scan.low[last.end : when.start] in (" and ", ", ", ", and "):
        when.fiscal = True  # "fiscal 2025 and 2024"
    if same := same_period_before(scan, when.start):
        when.start, when.same_period = same.start(), True
    elif (
        (part := _PART_OF_YEAR.match(scan.low, when.end))
        and when.count == 1
        and scan.low.endswith("the ", 0, when.start)
    ):
        when.end, when.same_period = part.end(), True  # "the 2025 period"
    return scan.add_time(when)


def _is_part(when: When) -> bool:
    return when.grain != "year" or when.to_date


def same_period_before(scan: Scan, start: int) -> re.Match[str] | None:
    """The "same period in" that leads up to a year."""
    return _SAME_BEFORE.search(scan.low, max(0, start - _SAME_REACH), start)


def _is_year(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    noun = (number.noun or "").lower()
    if (
        number.scale > 1
        or number.form != "digits"
        or (number.unit and not _is_unit_of_year(scan, number, word))
    ):
        return False
    is_near = int(number.value) in _NEAR_YEARS
    if word in GRAMMAR["determiners"] and word in WORDS["year_cues"] and word not in ("a", "an"):
        if noun in WORDS["counted"]:
            return is_near and word != "the" and number.value % 100 != 0
        return is_near or not is_plural(noun) or noun in WORDS["dated"] or noun != number.noun
    if word in WORDS["year_cues"]:
        is_counted = noun in WORDS["counted"] and not (is_near and scan.after(number.end)[0].endswith("ed"))
        return word != "in" or not is_counted or not scan.before(word_start)[0]
    if int(number.value) not in _USUAL_YEARS:
        return False
    if noun and (head := scan.layout.sentence_at(number.start)).table and not head.row:
        return True  # "2026 orders" heads a column
    if noun in WORDS["counted"]:
        return False
    if cell := scan.cell_at(number.start, number.end):
        return _holds_years(scan, cell)
    times = scan.found.times
    if noun in WORDS["dated"] or (times and number.start - times[-1].end <= len(", and ")):
        return True
    if (is_plural(noun) or _ACRONYMS.fullmatch(number.noun or "")) and (
        scan.after(number.end)[0] == noun or word.endswith("ed") or word in _BEFORE_COUNT
    ):
        return scan.text[number.end + 1 : number.end + 3].istitle()  # "2026 Milestones" is a title
    if _is_stated_as_figure(scan, number, word, word_start) or _is_paired_with_figure(scan, number):
        return False
    if _OTHER_YEAR.match(scan.low, number.end):
        return True
    if _is_set_against_figure(scan, number, word, word_start):
        return False
    return is_near or not word or word in WORDS["loose_cues"] or bool(noun and not is_plural(noun))


def _is_unit_of_year(scan: Scan, number: Quantity, word: str) -> bool:
    """Whether what seems a unit leaves a year a year: "in 2019 dollars", "2026 second quarter", "2019 $m"."""
    assert number.unit
    if scan.text[number.start + 4] != " ":
        return False
    if number.unit.kind == "time":
        return scan.after(number.end)[0] in ("year", "second")
    if number.unit.kind == "money" and word in WORDS["price_bases"]:
        return True
    cell = scan.layout.sentence_at(number.start)
    return number.unit.kind in ("money", "percent") and cell.table is not None and cell.row == 0


def _is_stated_as_figure(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    """Whether four digits stand where a count would: "Orders: 2015", "rose to 1950", "nearly 2000"."""
    start = number.start
    if word in WORDS["adverbs"]:
        word, word_start = scan.before(word_start)
    if _AS_SUBJECT.match(scan.low, number.end) and word not in WORDS["loose_cues"] - {"and", "with"}:
        return True
    if word in WORDS["copulas"] or scan.text.endswith((": ", "= ", "="), 0, start):
        label = scan.words[max(scan.layout.sentence_at(start).start, start - _LABEL_REACH) : start].split()
        is_title = scan.text.startswith("#", scan.text.rfind("\n", max(0, start - _TITLE_REACH), start) + 1)
        return not (number.noun or number.unit or is_title) and not _labels_years(label[-4:])
    if word == "to":
        return scan.before(word_start)[0] in _MOVEMENTS
    if word == "by":
        return scan.before(word_start)[0] in _PAST_MOVEMENTS
    if word == "of":  # "a total of 2015", but "the end of 2015"
        noun, noun_start = scan.before(word_start)
        return noun not in WORDS["parts_of_year"] and (
            noun in ("total", "average", "count") or scan.before(noun_start)[0] in ("a", "an")
        )
    if scan.text[word_start - 1 : word_start] == "-":  # "Round-up 2026"
        return False
    probe = replace(number)
    read_hedge(scan, probe)
    return word in WORDS["count_cues"] or (probe.lead > 0 and word not in WORDS["comparing"])


def _labels_years(words: list[str]) -> bool:
    return not WORDS["year_labels"].isdisjoint(words) and _NOT_OF_YEARS.isdisjoint(words)


def _is_paired_with_figure(scan: Scan, number: Quantity) -> bool:
    """Whether four digits are one end of "1200 to 1900" or "1900 to 2100 mg"."""
    last = scan.last_ending(number.start, len(" out of "))
    if last and not last.unit and scan.low[last.end : number.start].strip() in _LINKS:
        return not scan.low.endswith("the ", 0, last.start)  # "the 245 of 2015"
    more = _RANGE_ON.match(scan.text, number.end)
    return more is not None and (
        scan.is_measured(more.end()) or scan.after(more.end())[0] in WORDS["counted"]
    )


def _is_set_against_figure(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    """Whether four digits are one side of "2,100, up from 1985" or of "fell from 1945 to 37"."""
    if word not in WORDS["contrasts"] and not (word and scan.text[word_start].isupper()):
        return False
    onward = _ONWARD.match(scan.low, number.end) if word == "from" else None
    if onward and not scan.is_measured(onward.end()):
        return int(number.value) not in _NEAR_YEARS or not scan.last_ending(word_start, 1)
    last = scan.last_ending(word_start, _LABEL_REACH // 2)
    if not last or last.unit or last.start < scan.layout.sentence_at(number.start).start:
        return False
    is_alike = number.value < 2 * last.value < 4 * number.value
    # A writer who groups the digits of one count groups those of the next.
    return is_alike and (int(number.value) not in _NEAR_YEARS or "," not in scan.text[last.start : last.end])


def _holds_years(scan: Scan, cell: Sentence) -> bool:
    """Whether a cell of four digits is in a heading row or a column of years, rather than of figures."""
    assert cell.table
    rows = cell.table.rows
    first = rows[cell.row][0]
    if not cell.row or not cell.column or first.start == first.end:  # the last is a second heading row
        return True
    titles = (*rows[0][cell.column : cell.column + 1], first)
    endings = (scan.low[max(title.start, title.end - _LABEL_REACH) : title.end] for title in titles)
    return any(
        ending.rpartition(" ")[2] in WORDS["year_labels"] and _NOT_OF_YEARS.isdisjoint(ending.split())
        for ending in endings
    )
