"""Dates and clock times, written in the style of others."""

import re

from numguard_spacy.quantities.date_forms import MONTHS
from numguard_spacy.quantities.period import When

_PIECE = re.compile(r"(?P<digits>\d+)(?P<ordinal>st|nd|rd|th)?|[a-z]+", re.IGNORECASE)
_MERIDIEM = re.compile(r"( ?)([ap])(\.?m\.?)$", re.IGNORECASE)
_NAMES = {
    index: spelling.title() for spelling, index in sorted(MONTHS.items(), key=lambda item: len(item[0]))
}


def write_date_like(year: int | None, month: int | None, day: int | None, model: When, written: str) -> str:
    """A date as exact as `model`, which a text writes as `written`. A part that differs is never left out."""
    month, day = model.index and month, model.day and day
    has_name = any(piece[0].lower() in MONTHS for piece in _PIECE.finditer(written))
    old = {"day": model.day, "month": None if has_name else model.index, "year": model.year}
    new = {"day": day, "month": month, "year": year or model.year}
    if written[:4].isdigit():
        old = dict(reversed(old.items()))
    placed = set()

    def swap(piece: re.Match[str]) -> str:
        if not (digits := piece["digits"]):
            if piece[0].lower() not in MONTHS or not month:
                return piece[0]
            placed.add("month")
            name = _NAMES[month] if piece[0].title() in _NAMES.values() else _NAMES[month][:3]
            return name.upper() if piece[0].isupper() else name
        names = (
            n for n, part in old.items() if part and n not in placed and int(digits) in (part, part % 100)
        )
        placed.add(name := next(names, ""))
        if not (part := new.get(name)):
            return piece[0]
        if piece["ordinal"]:
            return f"{part}{'th' if 10 < part < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(part % 10, 'th')}"
        is_padded = digits[0] == "0" or (len(digits) == 2 and " " not in written)
        return f"{part % 10 ** len(digits) if name == 'year' else part:0{2 if is_padded else 1}}"

    text = _PIECE.sub(swap, written)
    changed = {
        name
        for name, part in zip(new, (model.day, model.index, model.year), strict=True)
        if part and new[name] != part
    }
    is_ambiguous = day and month and not has_name and not written[:4].isdigit() and day <= 12
    if changed <= placed and not is_ambiguous:
        return text
    return " ".join(str(part) for part in (day, month and _NAMES[month], model.year and new["year"]) if part)


def write_time_like(minutes: int, has_meridiem: bool, written: str) -> str:
    """A time of day, on the 12-hour clock if `written` is."""
    hour, minute = divmod(minutes, 60)
    if not (has_meridiem and (half := _MERIDIEM.search(written))):
        return f"{hour if has_meridiem else hour or 12:0{2 if written[0] == '0' else 1}}:{minute:02}"
    letter = "ap"[hour // 12]
    digits = f"{hour % 12 or 12}" + (f":{minute:02}" if minute or ":" in written else "")
    return f"{digits}{half[1]}{letter.upper() if half[2].isupper() else letter}{half[3]}"
