"""Numbers that order or annotate a text: list and section numbers, citations and footnote marks."""

import re

from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS

_LINE_OPENING = re.compile(r"[ \t>]*(#*)[ \t]*\(?")
_MARKER = re.compile(r"(?P<number>\d{1,3})(?P<minor>\.\d\d?)?(?P<mark>[.)]?)[ \t]{1,8}(?=\S)")
_CITATION = re.compile(r"\d{1,3}(?:(?:[,;] ?|[-–])\d{1,3}){0,30}(?=[\])])")
_TIGHT_LIST = re.compile(r"\d+(?:,\d\d?)+\)(?:[.,;]|$)")
_BEFORE_FIGURES = GRAMMAR["linking_words"] | {"iqr", "range", "ci"}
_ROW_NUMBERS = ("#", "no", "no.", "rank", "step", "item", "")
_SMALL_LIST = 9  # a lone list item with a higher number is more likely a sentence that opens with a count
_LAST_SECTION = 99
_LONGEST_OPENING = 24  # characters of indent and marks
_LONGEST_RUN_IN = 50  # characters of a heading that opens its paragraph: "2.1 Mortgages. Arrears were…"
_NEXT_ITEM_REACH = 2000  # characters
_ASIDE_REACH = 80  # characters


def line_opening(scan: Scan, start: int) -> re.Match[str] | None:
    """The marks before a place, if nothing else stands before it on its line."""
    reach = start - _LONGEST_OPENING if start > _LONGEST_OPENING else 0
    line_start = scan.text.rfind("\n", reach, start) + 1
    return _LINE_OPENING.fullmatch(scan.text, line_start, start) if line_start or not reach else None


def read_item(scan: Scan, start: int, end: int) -> int | None:
    """Record the number of a list item or a section."""
    if _numbers_row(scan, start, end):
        return scan.add_non_claim(start, end, "list number")
    if not (marker := _MARKER.match(scan.text, start)):
        return None
    if opening := line_opening(scan, start):
        if not _opens_item(scan, marker, opening):
            return None
        scan.listed.add(int(marker["number"]))
    elif marker["mark"] == ")" and _is_inline_item(scan, marker):
        scan.listed_inline = int(marker["number"])
    else:
        return None
    return scan.add_non_claim(start, end, "list number")


def _numbers_row(scan: Scan, start: int, end: int) -> bool:
    """Whether a number is its row's own, in a first column headed "#"."""
    cell = scan.cell_at(start, end)
    if not (cell and cell.table) or cell.column or scan.text[start:end] != str(cell.row):
        return False
    corner = cell.table.rows[0][0]
    return corner.end - corner.start <= 4 and scan.low[corner.start : corner.end] in _ROW_NUMBERS


def _opens_item(scan: Scan, marker: re.Match[str], opening: re.Match[str]) -> bool:
    text, number, mark = scan.text, int(marker["number"]), marker["mark"]
    is_in_order = number <= 1 or number - 1 in scan.listed
    if mark and not marker["minor"] and (is_in_order or opening[1] or number in scan.listed):
        return True
    if marker["minor"] or not mark:  # a heading that opens its paragraph, or a numbered paragraph
        sentence = scan.layout.sentence_at(marker.end())
        is_run_in = (
            sentence.kind != "heading"
            and number in scan.listed
            and sentence.end - sentence.start <= _LONGEST_RUN_IN
        )
        is_section = text[marker.end()].isupper() and number <= _LAST_SECTION and (is_run_in or bool(mark))
        return is_section and bool(marker["minor"])
    if text.find(f"\n{number + 1}{mark}", marker.end(), marker.end() + _NEXT_ITEM_REACH) >= 0:
        return True
    is_wrapped = text[max(0, opening.start() - 2) : opening.start()].rstrip("\r\n")[-1:].isalpha()
    return number <= _SMALL_LIST and not is_wrapped


def _is_inline_item(scan: Scan, marker: re.Match[str]) -> bool:
    """Whether a number is an item of "(1) cut costs and (2) hire", rather than a figure in brackets."""
    text, (start, end), number = scan.text, marker.span(), int(marker["number"])
    if marker["minor"] or not text[end].isalpha() or text.startswith(("and ", "or ", "vs"), end):
        return False
    if text[start - 1] != "(":
        reach = max(0, start - _ASIDE_REACH)
        closes_aside = text.rfind("(", reach, start) > text.rfind(")", reach, start)
        if closes_aside or not text.endswith((": ", "; ", ", ", "and "), 0, start):
            return False
    if number == 1:
        return text.find("2) ", end, end + _NEXT_ITEM_REACH) >= 0
    return number - 1 == scan.listed_inline


def read_bracketed(scan: Scan, start: int) -> int | None:
    """Record a citation, "[12]" or "(3,4)", or the degrees of freedom in "F(1,23) = 4.5"."""
    text = scan.text
    if not (cited := _CITATION.match(text, start)):
        return None
    opening, end = start - 1 - (text[start - 1] == "^"), cited.end()
    last = scan.last_ending(opening, 1)
    if text[opening] == "(":
        if text[opening - 1 : opening].isalnum() and text.startswith((") =", ")="), end):
            return scan.add_non_claim(start, end, "degrees of freedom")
        if last or not _TIGHT_LIST.match(text, start):
            return None
    elif text[opening] != "[":
        return None
    numbers = [int(digits) for digits in re.findall(r"\d+", cited[0])]
    if numbers != sorted(numbers) or not numbers[0] or scan.before(opening)[0] in _BEFORE_FIGURES:
        return None
    is_range = last and len(numbers) == 2 and numbers[0] <= last.value <= numbers[1]  # "median 5 [3-7]"
    if is_range or scan.is_measured(end + 1) or scan.cell_at(opening, end + 1):
        return None
    return scan.add_non_claim(opening, end + 1, "citation")


def read_mark(scan: Scan, start: int, end: int) -> int:
    """Record raised, lowered or circled digits: a footnote mark, index or bullet, if they stand as one."""
    before = scan.text[start - 1 : start]
    is_attached = before.strip() and before not in CURRENCY_SIGNS
    if (is_attached or line_opening(scan, start)) and not scan.text.startswith("%", end):
        return scan.add_non_claim(start, end, "footnote or index")
    return scan.add_malformed(start, end, "raised or circled digits")
