"""The numbers of sections, told from the figures that open a heading."""

import re

from numguard_spacy.quantities.date_forms import MONTHS
from numguard_spacy.quantities.labels import WORDS
from numguard_spacy.quantities.scan import FUNCTION_WORDS, Scan, is_plural
from numguard_spacy.quantities.vocabulary import SCALES

_NUMBERED = re.compile(r"(\d\d?)((?:\.\d\d?)*+)\.?[ \t]{1,8}(?=[^\W\d])")
_LAST_LONE_SECTION = 20  # a higher number needs other numbered headings to be taken for a section's
_TITLE_REACH = 60  # characters


def read_section(scan: Scan, start: int, end: int) -> int | None:
    """Record the number of "9 Study Plan", but not that of "4.9 Star Rating" or "12 New Stores"."""
    numbered = _NUMBERED.match(scan.text, start)
    if not numbered or not scan.text[numbered.end()].isupper():
        return None
    heading = scan.layout.sentence_at(start)
    if heading.kind != "heading" or heading.start != start:
        return None
    words = scan.words[numbered.end() : min(heading.end, end + _TITLE_REACH)].split() or [""]
    if words[0] in WORDS["after_figure"] or words[0] in SCALES or words[0] in MONTHS:
        return None
    chapter, is_part = int(numbered[1]), bool(numbered[2])
    if _has_neighbour(scan, chapter, is_part=is_part) or (
        chapter <= _LAST_LONE_SECTION
        and (not scan.is_measured(end) or "".join(words[1:2]).isdecimal())
        and not _states_figure(words, is_part=is_part)
    ):
        scan.listed.add(chapter)
        return scan.add_non_claim(start, end, "list number")
    return None


def _has_neighbour(scan: Scan, chapter: int, *, is_part: bool) -> bool:
    """Whether other headings are numbered in the same series."""
    if scan.sections is None:
        headings = (sentence for sentence in scan.layout.sentences if sentence.kind == "heading")
        numbers = (_NUMBERED.match(scan.text, heading.start) for heading in headings)
        scan.sections = {}
        for number in filter(None, numbers):
            scan.sections.setdefault(int(number[1]), set()).add(number[2])
    is_in_run = not is_part and any("" in scan.sections.get(chapter + step, ()) for step in (-1, 1))
    return is_in_run or len(scan.sections.get(chapter, ())) > 1


def _states_figure(words: list[str], *, is_part: bool) -> bool:
    """Whether a title's words read as what its number counts."""
    if "per" in words:
        return True
    for word in () if is_part else words:
        if word in FUNCTION_WORDS or word in WORDS["section_titles"]:
            break
        if is_plural(word) or (word.endswith("ed") and word is words[-1]):
            return True
    return False
