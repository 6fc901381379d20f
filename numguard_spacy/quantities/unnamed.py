"""Periods that go by the report's own: "for the half", "up 5% on the year", "since year-end"."""

import re

from numguard_spacy.quantities.labels import WORDS as LABEL_WORDS
from numguard_spacy.quantities.period import MONTHS_IN, Grain, When
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.years import OFFSETS

_DURING = ("for", "in", "during", "over")
_DATED = re.compile(
    r" (?:end|ended|ending|to|through|of|before|after|from(?! \W?\d[\d.,]*+\S*+ to )|following|since"
    r"|ago|earlier|prior|so far|ahead(?! of)|(?:19|20)\d\d)\b| fy|-[a-z]|'s"
)
_MOVEMENTS = GRAMMAR["movements"] - {"by", "back"}
_PART_OF_IT = ("early", "earlier", "late", "later", "point", "time", "times")  # "earlier in the year"
_NOT_THIS = LABEL_WORDS["recurring"] - {"the", "this"} | {"another", *OFFSETS}
_YEAR_END = re.compile(r"[ -]end\b(?!,? (?:of |in )?(?:\d|fy|fiscal))")
_LOOKS_BACK = re.compile(
    r"\b(?:since|from|on|(?:than|from|with|to|against|versus|vs\.?)(?: \S*\d\S*(?: [a-z]+)?)? at) (?:the )?$"
)
_OPENING = re.compile(r"\b(?:since|from|at) the (?P<opening>(?:start|beginning) of (?:the|this) )$")
_REACH = 40  # characters


def base_of_change(start: int, end: int, grain: Grain) -> When:
    return When(start, end, grain, offset=-1, same_period=True, compares=True)


def read_unnamed(scan: Scan, start: int, end: int, grain: Grain) -> int | None:
    """Read a word such as "year" that has no name, number or "last" of its own."""
    if grain == "half":
        return _read_half(scan, start, end)
    if grain == "year" and (done := _read_last_close(scan, start, end)):
        return done
    preposition, opening = _preposition(scan, start, end)
    if preposition in ("on", "over") and has_moved(scan, opening):
        return scan.add_time(base_of_change(opening, end, grain))
    if grain == "year" and preposition in ("for", "in", "during"):
        is_whole = scan.before(opening)[0] not in _PART_OF_IT
        return scan.add_time(When(start, end, grain, offset=0)) if is_whole else None
    return read_own_span(scan, start, end, MONTHS_IN[grain]) if grain == "quarter" else None


def read_own_span(scan: Scan, start: int, end: int, months: int) -> int | None:
    """Read "for the quarter" or "in the nine months", which end where the report's period does."""
    is_own = _preposition(scan, start, end)[0] in _DURING
    return scan.add_time(When(start, end, "month", count=months, offset=0)) if is_own else None


def has_moved(scan: Scan, at: int) -> bool:
    """Whether the words just before a place state a change."""
    opening = max(scan.layout.sentence_at(at).start, at - _REACH)
    return not _MOVEMENTS.isdisjoint(scan.words[opening:at].split())


def _preposition(scan: Scan, start: int, end: int) -> tuple[str, int]:
    """The "for" of "for the year" and its start, unless the words after it say which year."""
    before, before_start = scan.before(start)
    return scan.before(before_start) if before == "the" and not _DATED.match(scan.low, end) else ("", start)


def _read_half(scan: Scan, start: int, end: int) -> int | None:
    """Read "for the half" and "half-year profit". "A half-year" and "in the half hour" are lengths."""
    if not scan.low.startswith(("-year", " year"), end):
        after, _ = scan.after(end)
        is_length = after in scan.units.openers and after not in GRAMMAR["function_words"]
        return None if is_length else read_own_span(scan, start, end, MONTHS_IN["half"])
    end += len("-year")
    if scan.before(start)[0] in _NOT_THIS or scan.low[end : end + 1].isalpha() or _DATED.match(scan.low, end):
        return None
    return scan.add_time(When(start, end, "month", count=MONTHS_IN["half"], offset=0))


def _read_last_close(scan: Scan, start: int, end: int) -> int | None:
    """Read "since year-end" and "at the start of the year" as the year before."""
    reach = max(0, start - _REACH)
    if (closing := _YEAR_END.match(scan.low, end)) and _LOOKS_BACK.search(scan.low, reach, start):
        return scan.add_time(When(start, closing.end(), "year", offset=-1))
    if (opening := _OPENING.search(scan.low, reach, start)) and not _DATED.match(scan.low, end):
        return scan.add_time(When(opening.start("opening"), end, "year", offset=-1))
    return None
