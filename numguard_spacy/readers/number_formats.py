"""The text that a spreadsheet shows for a value, by its number format as Excel writes it."""

import re
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\[\]]*\]|[\\_*].|general|[0#?][0#?,]*(?:\.[0#?]*,*)?|\.[0#?]+,*|.', re.I | re.S
)
_CONDITION = re.compile(r"\[[<>=]")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)  # room for any float
_MAX_DECIMALS = 30  # as in Excel
_MAX_LENGTH = 255


class _Section(NamedTuple):
    """The part of a format for positive numbers, for negative ones or for zero."""

    before: str
    digits: str  # such as "#,##0.0,"
    after: str
    shift: int  # of the decimal point, for a percentage or for thousands


def shown(value: Decimal | date, number_format: str | None) -> str:
    """A number as its format shows it. A date is in ISO form, as fine as its format is."""
    if isinstance(value, date):
        return value.isoformat()[: _date_length(number_format or "")]
    sections = _sections(number_format) if number_format else ()
    if not sections:
        return f"{value:f}"
    index = 1 if value < 0 and len(sections) > 1 else 2 if not value and len(sections) > 2 else 0
    before, digits, after, shift = sections[index]
    number = abs(value).scaleb(shift)
    if digits == "general":
        figure = f"{number:f}"
    elif digits:
        whole, _, fraction = digits.rstrip(",").partition(".")
        number = number.quantize(Decimal(1).scaleb(-min(len(fraction), _MAX_DECIMALS)), context=_ROUNDING)
        figure = f"{number:,f}" if "," in whole else f"{number:f}".zfill(whole.count("0"))
    else:
        figure = ""
    sign = "-" if value < 0 and number and index == 0 else ""
    return f"{sign}{before}{figure}{after}".strip()


@lru_cache(maxsize=1024)
def _date_length(number_format: str) -> int:
    codes = {token.lower() for token in _TOKEN.findall(number_format)}
    return len("2026-09-30" if "d" in codes or "y" not in codes else "2026-09" if "m" in codes else "2026")


@lru_cache(maxsize=1024)
def _sections(number_format: str) -> tuple[_Section, ...]:
    """None for a format with conditions, a fraction or an exponent: such a number is shown in full."""
    if len(number_format) > _MAX_LENGTH or _CONDITION.search(number_format):
        return ()
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    sections = []
    for tokens in parts[:3]:
        if "@" in tokens:  # the section for text
            break
        places = [index for index, token in enumerate(tokens) if _is_digits(token)]
        if len(places) > 1:
            return ()
        at = places[0] if places and tokens[places[0]].strip("?") else len(tokens)  # "?" alone only pads
        digits = "".join(tokens[at : at + 1]).lower()
        before, after = ("".join(map(_literal, side)) for side in (tokens[:at], tokens[at + 1 :]))
        shift = 2 * ("%" in tokens) - 3 * (len(digits) - len(digits.rstrip(",")))
        sections.append(_Section(before, digits, after, shift))
    return tuple(sections)


def _is_digits(token: str) -> bool:
    return token.lower() == "general" or token.lstrip(".")[:1] in ("0", "#", "?")


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*?":  # a colour, or padding
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')
