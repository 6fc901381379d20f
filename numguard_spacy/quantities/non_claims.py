"""The named patterns by which digits are no claim. None hides a figure that has a unit or a scale."""

import re
from collections.abc import Mapping

from numguard_spacy.errors import InputError
from numguard_spacy.quantities.quantity import Quantity, Stretch
from numguard_spacy.quantities.scan import FUNCTION_WORDS, GRAMMAR, Scan, is_plural
from numguard_spacy.quantities.vocabulary import word_sets

WORDS = word_sets("non_claims")
LABELS = WORDS["references"] | WORDS["labels"] | WORDS["time_points"] | WORDS["weak_labels"]

_LINK_TARGET = re.compile(r"(?<=\]\()[^()\s]++(?=\)| \")|(?:https?://|www\.)[^\s<>|\"\])]*[\w/]")
_DAY_HALF = r" ?(?:[ap]\.m\b\.?|[ap]m\b|o'clock)"
_HOUR = r"(?:1[0-2]|0?\d)(?:[:.][0-5]\d)?"
_ORDINAL = r"\d+(?:st|nd|rd|th)\b"
_STREETS = "|".join(sorted(WORDS["streets"]))
# Each is tried where a run of digits starts.
_SHAPES = {
    "ordinal": _ORDINAL,
    "clock_time": rf"(?i:{_HOUR}(?:(?: ?[-–] ?| to | and ){_HOUR})?{_DAY_HALF})"
    r"|(?!1:\d0\b(?<!1:[03]0))(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?(?![\d%]|[.,]\d)",
    "idiom": r"24[/x]7(?:/365)?(?![\d/]|[.,]\d)|9/11(?= attack| terror)|[23]-(?:pointer|sided|tailed|way)",
    "phone_number": r"(?:1-)?\d{3}(?:[-.]\d{3}[-.]|\) ?\d{3}-)\d{4}\b|(?<=\+)\d{1,3}(?: \d{2,4}){3,4}\b",
    "name": r"40[13] ?\(?[kKb]\b\)?|\d{1,2}-(?:[A-Z]{1,4}\d?|Eleven)\b|\d\ders\b",
    "address": rf"\d{{1,5}} (?:[A-Z][a-z]+ ){{1,2}}(?:{_STREETS})\b",
    "identifier": r"\d++(?:-\d++){2,}+(?<=\d{4})|\d++(?:[A-Z]|[a-z]\b|[a-z]{1,3}[A-Z]|_|[a-wyz]+\d)\w*+",
}
_SHAPE = re.compile("|".join(f"(?P<{name}>{shape})" for name, shape in _SHAPES.items()))
_REST_OF_NAME = re.compile(r"(?:\w|[.\-/](?=\d)(?![\d.,]{1,20} ?%)|-(?=[A-Z]+\b))*+")
_LABEL_ENDING = re.compile(r"(?:[A-Za-z]\b|-[A-Z]\b|\([a-z]\))?")
_NEXT_LABEL = re.compile(
    r"(?:[-–/]|,? (?:and|or|to|&|through|vs\.?) |, )(\d{1,3})((?:\.\d+)*+)[a-z]?\b(?!,\d)"
)
_CITATION = re.compile(r"\d{1,3}(?:(?:[,;] ?|[-–])\d{1,3}){0,30}(?=[\])])")
_CONFIDENCE = re.compile(
    r"[ -]?\(?(?:CIs?|CrI|UI|PI|CL|HDI|ci|C\.I)\b| (?i:confidence|credible|uncertainty|prediction)[ -]"
    r"(?i:interval|level|limit|bound|band)"
)
_LINKED = re.compile(r" ?[-–/:±(] ?\d| (?:to|of|vs|versus|out)\b|, [A-Z]\w+ \d")
_BRAND = re.compile(r"[A-Za-z][a-z]*[A-Z][a-z]{2,}")
_LINE_OPENING = re.compile(r"[ \t>]*(#*)[ \t]*\(?")
_SMALL_LIST = 9  # a lone list item with a higher number is more likely a sentence that opens with a count
_LABEL_STRIDE = 3  # "Grade 3 or 4" goes on with labels; "Phase 3 and 120 patients" does not
_NEXT_ITEM_REACH = 2000  # characters


def compile_own(patterns: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
    """A user's patterns, by name."""
    compiled = {}
    for name, pattern in patterns.items():
        try:
            compiled[name] = re.compile(pattern)
        except (re.error, TypeError) as error:
            raise InputError(f"non-claim {name!r}: {pattern!r} is no regular expression: {error}") from None
    return compiled


def mask(text: str, own: Mapping[str, re.Pattern[str]]) -> tuple[str, list[Stretch]]:
    """The text with link targets and a user's non-claims blanked out, and where they were."""
    if "://" in text or "](" in text or "www." in text:
        own = {"link target": _LINK_TARGET, **own}
    found = []
    for name, pattern in own.items():
        found += [Stretch(*match.span(), name) for match in pattern.finditer(text) if match[0]]
        text = pattern.sub(lambda match: "\0" * len(match[0]), text)
    return text, found


def read_name(scan: Scan, start: int, end: int) -> int:
    """Record a name whose letters lead up to some digits: CP-101, v3.2."""
    rest = _REST_OF_NAME.match(scan.text, end)
    assert rest
    return scan.add_non_claim(start, rest.end(), "identifier")


def read_bare(scan: Scan, number: Quantity, start: int, word: str, word_start: int) -> int | None:
    """Record a number that has no unit, if it is no claim. Its digits open at `start`, after `word`."""
    text, end = scan.text, number.end
    if (shape := _SHAPE.match(text, start)) and not _is_figure(scan, shape):
        return scan.add_non_claim(start, shape.end(), str(shape.lastgroup).replace("_", " "))
    if number.signed or ("," in text[start:end] and word not in ("per", "")):
        return None
    if not word:
        return _read_unworded(scan, number)
    if word == "per":
        return scan.add_non_claim(start, end, "rate base") if is_power_of_ten(number) else None
    if is_label(scan, number, word, word_start):
        return read_label(scan, number, word, word_start)
    if (
        word[0].isalpha()
        and not text[word_start:start].islower()
        and _is_name(scan, number, word, word_start)
    ):
        return scan.add_non_claim(word_start, end, "name")
    return None


def _is_figure(scan: Scan, shape: re.Match[str]) -> bool:
    """Whether digits that are shaped like a non-claim are a figure after all."""
    start, end = shape.span()
    if shape.lastgroup == "clock_time":
        return "ratio" in scan.low[max(0, start - 20) : end + 8].replace("ration", "")
    if shape.lastgroup == "idiom":
        return scan.text.startswith(" (", end)
    return shape.lastgroup != "ordinal" and scan.is_measured(end)


def read_measured(scan: Scan, number: Quantity, word: str, word_start: int) -> int | None:
    """Record one of the few non-claims that look as if they had a unit or a scale."""
    text, start, end, unit = scan.text, number.start, number.end, number.unit
    if unit and unit.kind == "percent":
        is_level = 80 <= number.value < 100 and _CONFIDENCE.match(text, end)
        if is_level or (number.value in (90, 95, 99) and (word == "ci" or _is_confident(scan, number, word))):
            return scan.add_non_claim(start, end, "confidence level")
        return None
    if unit and unit.kind == "money":
        return None
    written = text[start : end + number.tail]
    if written.endswith("0s") and (
        len(written) == 5 or word in WORDS["before_decades"] or text[start - 1 : start] == "'"
    ):
        return scan.add_non_claim(start, end + 1, "decade")
    if written in ("401k", "401K") or (written in ("4K", "8K") and scan.after(end)[0] in WORDS["pictures"]):
        return scan.add_non_claim(start, end, "name")
    if word in WORDS["references"] | WORDS["labels"] and len(written) <= 3 and written[:-1].isdecimal():
        return scan.add_non_claim(word_start, start + len(written), "label")  # "Figure 2B"
    is_divisor = word == "per" or (text[start - 1 : start] == "/" and text[start - 2 : start - 1].isalpha())
    if is_divisor and (is_power_of_ten(number) or written.startswith("1.73")):
        return scan.add_non_claim(start, end + number.tail, "rate base")
    return None


def _is_confident(scan: Scan, number: Quantity, word: str) -> bool:
    return word in ("with", "at") and scan.after(number.end)[0] == "confidence"


def is_power_of_ten(number: Quantity) -> bool:
    return number.value >= 10 and f"{number.value:f}".rstrip("0.") == "1"


def is_label(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    """Whether the word before a number makes a name of it: Table 3, Grade 2, Week 12."""
    text = scan.text
    if word not in LABELS:
        # A plural labels a list, as in "Tables 3 and 4"; "Visits 12" is a count.
        word = word.removesuffix("s")
        more = _NEXT_LABEL.match(text, number.end) if word in LABELS - WORDS["measures"] else None
        if not more or scan.is_measured(more.end()) or int(more[1]) < int(number.value):
            return False
    before = scan.before(word_start)[0]
    is_capital = text[word_start].isupper()
    counts = is_plural((number.noun or "").lower())
    if word in WORDS["references"]:
        if word in WORDS["abbreviated"] and word not in ("fig", "figs", "ref", "eq"):
            return False
        is_noun = before in GRAMMAR["determiners"] or word in WORDS["verbs"]
        return number.value < 10_000 and (is_capital or not (is_noun and (counts or number.form == "words")))
    if number.step != 1 or number.value >= 10_000:
        return False
    if word in WORDS["labels"]:
        return is_capital or number.value <= 10 or word in ("top", "bottom", "covid")
    if word in WORDS["time_points"]:
        return (
            before not in WORDS["recurring"]
            and number.value < 1000
            and (is_capital or not counts or before in GRAMMAR["prepositions"])
        )
    if word in WORDS["measures"] and number.value > 10:
        return False
    if text.startswith(" (", number.end) and before not in GRAMMAR["prepositions"] and number.value > 10:
        return False  # "Placebo Group 19 (16%)"
    return is_capital or (before in GRAMMAR["prepositions"] and not counts)


def read_label(scan: Scan, number: Quantity, word: str, word_start: int) -> int:
    """Record a label's number, and those that are listed with it."""
    ending = _LABEL_ENDING.match(scan.text, number.end)
    assert ending
    end, last = ending.end(), int(number.value)
    is_list = word not in LABELS
    while (more := _NEXT_LABEL.match(scan.text, end)) and not scan.is_measured(more.end()):
        stride = int(more[1]) - last
        is_joined = scan.text[end] in "-–/"
        if stride < 0 or not (is_list or is_joined or stride <= _LABEL_STRIDE):
            break
        if scan.text[end : more.start(1)] == ", " and not _NEXT_LABEL.match(scan.text, more.end()):
            break  # "In Phase 2, 3 patients left"
        end, last = more.end(), int(more[1])
    name = "reference" if word.removesuffix("s") in WORDS["references"] else "label"
    return scan.add_non_claim(word_start, end, name)


def _is_name(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    """Whether a number ends a proper name: "Windows 11", "the Big 12". After a mere subject it is a claim."""
    text = scan.text
    if text[word_start - 1 : word_start] == "&":
        word_start = scan.before(word_start - 1)[1]
        word = scan.low[word_start : number.start].strip()
    if word in WORDS["names"] or _BRAND.fullmatch(text[word_start : number.start - 1]):
        return (
            number.value < 10_000
            and not _LINKED.match(text, number.end)
            and (word in WORDS["names"] or not is_plural(number.noun or ""))
            and (number.step == 1 or number.value < 20)
        )
    if number.step != 1 or number.value >= 10_000 or word in FUNCTION_WORDS or is_plural(word):
        return False
    if is_plural((number.noun or "").lower()) or _LINKED.match(text, number.end):
        return False
    before, before_start = scan.before(word_start)
    if before and before not in GRAMMAR["determiners"] and text[before_start].isupper():
        before = scan.before(before_start)[0]
    return (
        before in GRAMMAR["determiners"] - {"that"}
        and scan.layout.sentence_at(number.start).kind != "heading"
    )


def _read_unworded(scan: Scan, number: Quantity) -> int | None:
    """Record a non-claim that follows punctuation or opens a line."""
    text, start, end = scan.text, number.start, number.end
    mark = text[max(0, start - 2) : start].rstrip(" ")[-1:]
    if mark in ("§", "¶", "№") or (text[start - 1 : start] == "#" and number.step == 1):
        return scan.add_non_claim(start, end, "reference")
    if (
        mark == "/"
        and text[start - 2 : start - 1].isalpha()
        and number.value >= 1000
        and is_power_of_ten(number)
    ):
        return scan.add_non_claim(start, end, "rate base")
    if mark in (".", "≥", "≤", ">", "<") and "," not in text[start:end]:
        word, word_start = scan.before(text.rindex(mark, 0, start))
        is_abbreviation = word in WORDS["abbreviated"] or (word == "p" and number.step == 1)
        if (is_abbreviation if mark == "." else word in WORDS["labels"]) and number.value < 10_000:
            return read_label(scan, number, word if word in LABELS else "page", word_start)
    if mark in ("[", "(", "^") and (bracketed := read_bracketed(scan, start)):
        return bracketed
    if text[end : end + 1] in (".", ")", " ") and number.value < 1000 and _is_item(scan, number):
        scan.listed.add(int(number.value))
        return scan.add_non_claim(start, end, "list number")
    return None


def read_bracketed(scan: Scan, start: int) -> int | None:
    """Record a citation, "[12]" or "(3,4)", or the degrees of freedom in "F(1,23) = 4.5"."""
    text = scan.text
    if not (cited := _CITATION.match(text, start)):
        return None
    opening, end = start - 1 - (text[start - 1] == "^"), cited.end()
    numbers = [int(digits) for digits in re.findall(r"\d+", cited[0])]
    if text[opening] == "(":
        if text[opening - 1 : opening].isalnum() and text.startswith((") =", ")="), end):
            return scan.add_non_claim(start, end, "degrees of freedom")
        is_list = re.fullmatch(r"\d+(,\d\d?)+", cited[0]) and text[end + 1 : end + 2] in ".,;"
        if not is_list or scan.last_ending(opening, 1):
            return None
    elif text[opening] != "[":
        return None
    word = scan.before(opening)[0]
    if (
        numbers != sorted(numbers)
        or not numbers[0]
        or word in GRAMMAR["linking_words"] | {"iqr", "range", "ci"}
    ):
        return None
    if scan.is_measured(end + 1) or scan.cell_at(opening, end + 1):
        return None
    last = scan.last_ending(opening, 1)
    if last and len(numbers) == 2 and numbers[0] <= last.value <= numbers[1]:  # a median and its range
        return None
    return scan.add_non_claim(opening, end + 1, "citation")


def line_opening(scan: Scan, start: int) -> re.Match[str] | None:
    """The marks before a place, if nothing else stands before it on its line."""
    reach = max(0, start - 24)
    line_start = scan.text.rfind("\n", reach, start) + 1
    return _LINE_OPENING.fullmatch(scan.text, line_start, start) if line_start or not reach else None


def _is_item(scan: Scan, number: Quantity) -> bool:
    """Whether a number is that of a list item or a section."""
    text, start, end, value = scan.text, number.start, number.end, int(number.value)
    mark, rest = text[end], text[end + 1 : end + 8].lstrip(" \t")
    if not rest.strip() or rest[0] in "\r\n" or (mark != " " and text[end + 1] not in " \t"):
        return False
    follows = value - 1 in scan.listed
    ahead = text[end : end + _NEXT_ITEM_REACH]
    if not (opening := line_opening(scan, start)):  # "(1) cut costs, and (2) hire"
        if mark != ")" or number.step != 1 or not rest[0].isalpha() or rest.startswith(("and ", "or ", "vs")):
            return False
        if text[start - 1] != "(" and not text.endswith((": ", "; ", ", ", "and "), 0, start):
            return False
        is_closing = text[start - 1] != "(" and text.rfind("(", max(0, start - 80), start) > text.rfind(
            ")", max(0, start - 80), start
        )
        return not is_closing and ((follows and value <= _SMALL_LIST) or (value == 1 and "2) " in ahead))
    is_heading = bool(opening[1]) or scan.layout.sentence_at(end + 1).kind == "heading"
    if mark == " ":
        is_numbered = number.step < 1 or value == 1 or follows
        return is_heading and rest[0].isupper() and is_numbered and value < 100
    if number.step < 1:
        return rest[0].isupper() and value < 100
    if is_heading or follows or value in scan.listed or value <= 1 or f"\n{value + 1}{mark}" in ahead:
        return True
    is_wrapped = text[max(0, opening.start() - 2) : opening.start()].rstrip("\r\n")[-1:].isalpha()
    return value <= _SMALL_LIST and not is_wrapped
