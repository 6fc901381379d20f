"""The named patterns by which digits are no claim. None hides a figure that has a unit or a scale."""

import re
from collections.abc import Mapping

from numguard_spacy.errors import InputError
from numguard_spacy.quantities import labels, markers
from numguard_spacy.quantities.labels import LABELS, SURE_LABELS, WORDS
from numguard_spacy.quantities.quantity import Label, Quantity, Stretch
from numguard_spacy.quantities.scan import Scan, is_plural

_LINK_TARGET = re.compile(r"(?<=\]\()[^()\s]++(?=\)| \")|(?:https?://|www\.)[^\s<>|\"\])—–…“”‘’]++")
_MACHINE_NAME = re.compile(
    r"\b(?:[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}|(?:localhost|\d{1,3}(?:\.\d{1,3}){3}):\d{2,5})\b"
)
_CITED_WORK = re.compile(
    r"\b(?:(?i:doi):? ?10\.\d{4,9}/[^\s,;)]++"
    r"|(?:Regulation|Directive|Decision) (?:\(E[A-Z]{1,2}\) )?(?:No\.? )?\d{2,4}/\d{1,4}(?:/[A-Z]{2,3})?\b)"
)
# Stretches that are blanked out before reading, each with a sign of it that is far quicker to look for.
_MASKED = {
    "link target": (re.compile(r"://|\]\(|www\."), _LINK_TARGET),
    "identifier": (re.compile(r"-[\da-fA-F]{12}|:\d\d"), _MACHINE_NAME),
    "citation": (re.compile(r"/(?<=\d\d/)"), _CITED_WORK),
}
_STREETS = "|".join(sorted(WORDS["streets"]))
_LETTERED = (
    r"(?:\d\d?[A-Za-z]\b|\d(?:xx|XX)\b|\d[A-Z]|\d++(?:[A-Z]++\d|[pi]\b|[a-z]{1,3}[A-Z]|_|[a-wyz]++\d))\w*+"
    r"(?:(?<=[a-z]\d)-\d\b)?"
)
_FORECAST = "|".join(rf"{months}\+{12 - months}" for months in range(1, 12))  # actual and forecast months
# Each is tried where a run of digits starts.
_SHAPES = {
    "ordinal": r"\d++(?:st|nd|rd|th)\b",
    "idiom": r"24[/x]7(?:/365|,? 365 days a year)?(?![\d/]|[.,]\d| \()|"
    r"[23]-(?:pointer|sided|tailed|way)|12-lead\b|"
    r"1(?::|-on-|-to-)1(?= (?:meeting|session|call|coaching|support|tuition))",
    "phone_number": r"1-8\d\d-[A-Z\d-]{7,12}\b|"
    r"(?:1-)?\d{3}(?:[-.]\d{3}[-.]|\) ?\d{3}-)\d{4}\b|(?<=\+)\d{1,3}(?: \d{2,4}){3,4}\b|"
    r"0\d{2,4}(?: \d{3,6}){1,2}\b",
    "name": r"40[13] ?\(?[kKb]\b\)?|\d\d?-(?:[A-Z]{1,2}\d?|Eleven)\b|\d\ders\b|9/11(?= attack| terror| memo)|"
    r"\d\d?(?: C\.?F\.?R| U\.?S\.?C)\b\.?(?: (?:§ ?)?\d++(?:\.\d++)?)?|\d\d?-item(?= [A-Z])|"
    rf"(?:{_FORECAST})(?= (?i:(?:re-?)?forecast|outlook|view))|"
    rf"(?:(?<=[FR][CF] )|(?<=orecast ))(?:{_FORECAST})\b",
    "age_group": r"(?:(?<=[Aa]mong )|(?<=[Tt]he )|(?<=% of )|(?<=half of ))\d\d[-–]\d\ds\b",
    "rating_scale": r"(?:\d\d?-point|[01](?:[-–]| to |-to-)\d{1,3}(?:[ -]point)?) (?:[A-Za-z]+ )?scale\b|"
    r"(?:(?<=scale of )|(?<=scale from ))[01](?:[-–]| to )\d{1,3}\b",
    "label": r"(?:(?<=status )|(?<=status of ))[0-5](?:(?:[-–/]| or | to )[1-5])?\b"
    r"(?![.,]\d| [a-z]+s\b(?<!was))|(?<=[A-Z]{2} )0(?:/| or )1\b(?![.,/]\d| \()",
    "identifier": rf"\d{{1,9}}(?:-\d{{1,9}}){{1,5}}-\d{{4,9}}\b|{_LETTERED}|(?<![\d,] )0\d{{2,}}\b(?![.,]\d)",
}
_SHAPE = re.compile("|".join(f"(?P<{name}>{shape})" for name, shape in _SHAPES.items()))
_ADDRESS = re.compile(
    rf"\d{{1,5}} (?:[NSEW]\.? )?(?:(?:[A-Z][a-z]+|\d+(?:st|nd|rd|th)) ){{1,3}}(?:{_STREETS})\b"
)
_POSTCODE = re.compile(r"(?!Q\d|H\d|FY)[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}")
_TOWN_AND_STATE = re.compile(rf"[A-Z][a-z]+, (?:{'|'.join(sorted(WORDS['states']))}) $")
_ZIP_CODE = re.compile(r"\d{5}(?:-\d{4})?\b(?![.,]\d)")
_STATUS = re.compile(rf"[1-5]\d\d(?: \(?(?P<reason>{'|'.join(sorted(WORDS['status_reasons']))})\b)?")
_MORE_STATUSES = re.compile(
    r"(?:(?:/|, |,? (?:and|or) )[1-5]\d\d\b(?![.,]\d| ?%))*(?= (?:errors|responses|codes))"
)
_INVERSE = re.compile(r"(?<=[^\W\d_])−[123]")  # the exponent of "cells·µL−1"
_SUBSCRIPT = re.compile(r"(?<=\w\()0[-–]\w{1,4}(?=\))")
_LOCATED = ("located at ", "situated at ", "address is ", "address: ")
_CONFIDENCE = re.compile(
    r"[ -]?\(?(?:CIs?|CrI|UI|PI|CL|HDI|ci|C\.I)\b"
    r"| (?i:confidence|credible|uncertainty|prediction)[ -](?i:interval|level|limit|bound|band)"
)
_USUAL_LEVELS = (90, 95, 99)
_LOWEST_LEVEL = 80
_TOWN_REACH = 30  # characters
_BODY_SURFACE = "1.73"  # square metres, the base of a kidney's filtration rate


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
    """The text with the built-in and a user's own stretches blanked out, and where they were."""
    built_in = [(name, pattern) for name, (sign, pattern) in _MASKED.items() if sign.search(text)]
    found = []
    for name, pattern in [*built_in, *own.items()]:
        found += [Stretch(*match.span(), name) for match in pattern.finditer(text) if match[0]]
        text = pattern.sub(lambda match: "\0" * len(match[0]), text)
    return text, found


def read_bare(scan: Scan, number: Quantity, start: int, word: str, word_start: int) -> int | None:
    """Record a number that has no unit, if it is no claim. Its digits open at `start`, after `word`."""
    text = scan.text
    shape = _SHAPE.match(text, start)
    if shape and shape.end() >= number.end and not _is_figure(scan, shape, number):
        return scan.add_non_claim(start, shape.end(), str(shape.lastgroup).replace("_", " "))
    if number.signed and _INVERSE.match(text, number.start) and number.end == start + 1:
        return scan.add_non_claim(number.start, number.end, "identifier")
    if number.signed:
        word, word_start = scan.before(number.start)
        is_label = word == "day" and text[word_start].isupper() and number.value < 0 and number.step == 1
        return labels.read_label(scan, number, word, word_start) if is_label else None  # "Day -1"
    if _is_rate_base(scan, number, word):
        return scan.add_non_claim(start, number.end, "rate base")
    if "," in text[start : number.end]:
        return None
    if done := _read_code(scan, number, start, word):
        return done
    if not word:
        return _read_after_mark(scan, number)
    is_capital = not text[word_start:start].islower()
    if is_capital and labels.is_subject(scan, number, word):
        return None
    if labels.is_label(scan, number, word, word_start):
        return labels.read_label(scan, number, word, word_start)
    return labels.read_proper_name(scan, number, word, word_start) if is_capital else None


def _read_code(scan: Scan, number: Quantity, start: int, word: str) -> int | None:
    """Record a web server's status or a ZIP code. "We logged 404 errors" may be a count, so it is a claim."""
    text = scan.text
    if (status := _STATUS.match(text, start)) and number.end == start + 3:
        is_named = word in ("http", "https") or (word == "status" and not number.noun)
        is_one = word in ("a", "an") and scan.after(number.end)[0] in WORDS["after_status"]
        if status["reason"] or is_named or is_one:
            more = _MORE_STATUSES.match(text, number.end)
            return scan.add_non_claim(start, more.end() if more else number.end, "identifier")
    is_placed = len(word) == 2 and _TOWN_AND_STATE.search(text, max(0, start - _TOWN_REACH), start)
    if is_placed and (code := _ZIP_CODE.match(text, start)) and not is_plural((number.noun or "").lower()):
        return scan.add_non_claim(start, code.end(), "address")
    return None


def read_address(scan: Scan, start: int, end: int) -> int | None:
    """Record a house number. "We opened 25 High Street stores" has none."""
    street = _ADDRESS.match(scan.text, start)
    if street and not is_plural(scan.after(street.end())[0]):
        return scan.add_non_claim(start, street.end(), "address")
    is_located = scan.low.endswith(_LOCATED, 0, start) and scan.after(end)[0] not in scan.units.openers - set(
        "nsew"
    )
    return scan.add_non_claim(start, end, "address") if is_located else None


def _is_figure(scan: Scan, shape: re.Match[str], number: Quantity) -> bool:
    """Whether digits that are shaped like a non-claim are a figure after all."""
    end = shape.end()
    letters = shape[0].lstrip("0123456789").lower()
    if len(letters) > 1 and letters in scan.units.openers:  # "50MG"
        return True
    if shape.lastgroup == "identifier" and end == number.end and shape[0][0] != "0":  # "1e3"
        return True
    return (
        shape.lastgroup in ("identifier", "phone_number")
        and shape[0][-1].isdecimal()
        and scan.is_measured(end)
    )


def _is_rate_base(scan: Scan, number: Quantity, word: str) -> bool:
    """Whether a number is the base of "per 1,000" or "cases/100,000"."""
    start = number.start
    if word != "per" and not (
        scan.text[start - 1 : start] == "/" and scan.text[start - 2 : start - 1].isalpha()
    ):
        return False
    is_round = number.value >= 10 and f"{number.value:f}".rstrip("0.") == "1"
    return is_round or scan.text.startswith(_BODY_SURFACE, start)


def _read_after_mark(scan: Scan, number: Quantity) -> int | None:
    """Record a non-claim that follows punctuation: "§ 4", "No. 2", "grade ≥3", "[12]", "(1)"."""
    text, start, end = scan.text, number.start, number.end
    at = start - 2 if text[start - 1 : start] == " " else start - 1
    mark = text[at] if at >= 0 else ""
    if mark in ("§", "¶", "№") or (mark == "#" and at == start - 1 and number.step == 1):
        word, word_start = scan.before(at)
        if word in LABELS and word not in WORDS["references"]:  # "order #54"
            scan.found.labels.append(Label(start, end, word, number.value))
        return scan.add_non_claim(start, end, "reference")
    if mark in (".", "≥", "≤", ">", "<") and number.value < 10_000:
        word, word_start = scan.before(at)
        if word in (WORDS["abbreviated"] if mark == "." else WORDS["labels"]):
            return labels.read_label(scan, number, word, word_start)
    if (
        mark == "."
        and at == start - 1
        and text[at - 2 : at].lstrip().isupper()
        and len(scan.before(at)[0]) == 1
    ):
        return labels.read_identifier(scan, at - 1, end)  # "Appendix B.3"
    if mark == "(" and text[at - 3 : at].isupper() and (span := _SUBSCRIPT.match(text, start)):
        return scan.add_non_claim(start, span.end(), "identifier")  # "AUC(0-24)"
    if mark == "(" and (done := labels.read_scale_name(scan, number)):
        return done
    if mark in ("[", "(", "^") and (done := markers.read_bracketed(scan, start)):
        return done
    return markers.read_item(scan, start, end)


def read_measured(scan: Scan, number: Quantity, word: str, word_start: int) -> int | None:
    """Record one of the few non-claims that look as if they had a unit or a scale."""
    text, start, end = scan.text, number.start, number.end
    kind = number.unit.kind if number.unit else None
    if kind == "percent":
        return (
            scan.add_label(number, "confidence", "confidence level")
            if _is_level(scan, number, word)
            else None
        )
    if kind == "money":
        return None
    written = text[start : end + number.tail]
    if written[-1] == "s" and written[:-1].isdecimal() and scan.low.endswith(("under-", "over-"), 0, start):
        return scan.add_non_claim(start, end + 1, "age group")
    if written.endswith("0s"):
        is_decade = len(written) == len("1990s") or word in WORDS["before_decades"]
        if is_decade or text.endswith("'", 0, start):
            return scan.add_non_claim(start, end + 1, "decade")
    if written in ("401k", "401K") or (written in ("4K", "8K") and scan.after(end)[0] in WORDS["pictures"]):
        return scan.add_non_claim(start, end, "name")
    is_label = word in SURE_LABELS or (
        word in WORDS["weak_labels"] and word not in WORDS["measures"] and written[-1] == "B"
    )
    if is_label and text[word_start].isupper() and len(written) <= 3 and written[:-1].isdecimal():
        return scan.add_non_claim(word_start, start + len(written), "label")  # "Figure 2B"
    if len(written) == len("3PB") and _POSTCODE.fullmatch(text, word_start, start + len(written)):
        return scan.add_non_claim(start, start + len(written), "identifier")
    if _is_rate_base(scan, number, word):
        return scan.add_non_claim(start, end + number.tail, "rate base")
    return None


def _is_level(scan: Scan, percentage: Quantity, word: str) -> bool:
    if not _LOWEST_LEVEL <= percentage.value < 100:
        return False
    if _CONFIDENCE.match(scan.text, percentage.end):
        return True
    is_confident = word in ("with", "at") and scan.after(percentage.end)[0] == "confidence"
    return percentage.value in _USUAL_LEVELS and (word == "ci" or is_confident)
