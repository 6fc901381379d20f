"""The unit and scale that a table's headings and titles state, in a draft or in evidence."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.quantities.quantity import ONE, Unit
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS, UnitTable
from numguard_spacy.quantities.vocabulary import SCALE_LETTERS, SCALE_WORDS, SCALES
from numguard_spacy.tables.cells import LISTS, LONGEST, words_of
from numguard_spacy.tables.names import PUNCTUATION, without

_PERCENT = re.compile(r"(?i)%|\b(?:percent(?:ages?)?|per cent|pct)\b")
_PERIOD = re.compile(r"(?:fy)?(?:19|20)?\d\d|q\d")
_NO_DOSE = re.compile(r"fy\d\d|(?:fy)?(?:19|20)\d\d(?<!2000)|q\d")  # "2026 kg", but not "10 mg" or "2000 mg"
_POINTS = re.compile(r"(?i)(?:%|\bpercent(?:age)?)[ -]?(?:points?|pts?)\b")
_AND_PERCENT = re.compile(r"(?i)\band (?:\w+ )?percent(?:age)?s?$")  # so only some of the figures
_BASIS_POINTS = re.compile(r"(?i)(?<!\d )\b(?:basis[ -]points?|bps)\b")
_LETTERS = re.compile(r"[^\W\d_]+")
_FILLER = re.compile(
    r"(?i)^(?:(?:all|amounts?|figures|values|numbers?|data|are|expressed|stated|shown"
    r"|unaudited,?|units?(?: of measure)?:?) )+"
    r"|\b(?:in|of|current|constant|nominal|real|chained|current prices)\b"
    r"|\(?\b(?:19|20)\d\d\)?(?= [^\W\d]| ?\$)"
    r"|,? ?\b(?:except|unless)\b.*"
    r"|[,;] ?unaudited"
)
_ZEROS = re.compile(r"(?<![\d,.])(?:x ?1[, ]?|['’]|1[, ]?(?=000\b))?000(?:,000)?['’]?[sS]?(?![\d,])")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SUBSECTION = re.compile(r"(?<!\d)\d{3}\([a-zK]\)")  # of a law: "401(k)"
_WORD = "|".join(SCALE_WORDS)
_SHARES = re.compile(rf"(?i)\bshares(?: \w+)?,?(?: which)?(?: are)?(?: \w+ed)? in ({_WORD})\b")
_IN_SCALE = re.compile(
    rf"(?i)(?:(?P<before>[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|(?:square |cubic )?\w+)\)? )?"
    rf"\bin (?P<scale>{_WORD}|000s)\b"
    rf"(?: of (?P<after>(?:[\w.]+ )?[\w{CURRENCY_SIGNS}]+))?"
)
_EXCEPT_SHARES = re.compile(
    r"(?i)\bexcept (?:for )?(?:number of shares|shares?\b(?! price))|\band share (?:data|am)"
)
_PAIRED = re.compile(r"(?i)\b(?:n|no\.?|numbers?|counts?|frequenc\w+)(?: of \w+)?[ ,(\[]+(?:%|percent\w*)")
_CHANGE_IN_PERCENT = re.compile(
    r"(?i)(?<=\()(?:percent(?:age)?|per cent|%) (?:changes?|per (?:annum|year))\b[^(),;]*"
)
_CLAUSES = re.compile(r"[()\[\];:\n|•]|[.,] | [-–—·] ")
_NOUNS = re.compile(r"[^\W\d_]{2,}(?:[ -][^\W\d_]+)?")
_PLACE = re.compile(r"Thousand [A-Z][a-z]+")  # "Thousand Oaks"
_UNKNOWN_UNIT = re.compile(
    r"bpm|[\w^ ]{0,8}(?:[µμ·]\w+(?:/\w{1,3})?|/(?:[mdµμ]?L|min|ha|kg|g|cm))"
)  # "cells/µL"
_LETTER_MONEY = re.compile(
    r"(?:R|Rs|Rp|RM|kr)\.? ?(m|mn|bn|millions?|billions?|000)|[A-Z][A-Za-z]{0,3} ?['’]000"
)
_SHORT_SCALES = {
    re.compile(rf"(?i)(?<![\w.])(?:{pattern})(?!\w)"): word
    for word, pattern in lexicon.load("tables")["short_scales"].items()
}
_OF_CARBON = re.compile(r"(?<=[a-z]) ?CO[2₂][ -]?(?:eq?)?$")  # "ktCO2e"
_MOST_WORDS = 4  # of a unit at the end of a heading


class Measure(NamedTuple):
    """A unit as it is spelled, and the scale that figures in it are written in."""

    unit: str | None = None
    scale: Decimal = ONE
    share_scale: Decimal | None = None  # where a title states another for numbers of shares


NO_MEASURE = Measure()


@cache
def built_in_units() -> UnitTable:
    return UnitTable()


@lru_cache(maxsize=4096)
def unit_named(spelling: str | None) -> Unit:
    return built_in_units().named((spelling or "")[:LONGEST])


@lru_cache(maxsize=4096)
def measure_of(text: str, units: UnitTable | None = None) -> Measure | None:
    """What a text says if it is wholly a unit or a scale: "$m", "in thousands of euros", "mg/dL"."""
    units = units or built_in_units()
    text = " ".join(text[:LONGEST].replace("` ", "₹ ").split())  # older fonts draw the rupee for a backtick
    if _is_unit(text, units) and text != "K":
        return Measure("%" if _PERCENT.fullmatch(text) else "pp" if _POINTS.fullmatch(text) else text)
    text = " ".join(_FILLER.sub(" ", text).split()).strip(PUNCTUATION + ".")
    for pattern, word in _SHORT_SCALES.items():
        text = pattern.sub(word, text)
    text = _OF_CARBON.sub("", text)
    if _PERCENT.fullmatch(text):
        return Measure("%")
    if _is_unit(text, units) and text != "K":
        return Measure(text)
    if per := re.search(r"(?i)(?:^| )per |/", text):  # the scale of "$ per million Btu" is not the figures'
        amount = measure_of(text[: per.start()], units) if per.start() else None
        return amount if amount and (amount.scale > 1 or is_money(amount.unit)) else None
    if glued := units.scaled_currency(text):
        return Measure(glued[0].name, SCALES["thousand"] if text[0] == "T" else glued[1])  # "TEUR"
    for match in (*_ZEROS.finditer(text), *_LETTERS.finditer(text)):
        word = match[0].lower()
        if (scale := Decimal(1000 ** word.count("000")) if "000" in word else SCALES.get(word)) is None:
            continue
        before, after = text[: match.start()], text[match.end() :]
        rest = " ".join(f"{before} {after}".split()).strip(PUNCTUATION + "'’")
        if not rest and word not in SCALE_LETTERS and not (len(word) < 3 and match[0].isupper()):  # not "TN"
            return Measure(None, scale)
        if _is_unit(rest, units) and (word not in SCALE_LETTERS or units.named(rest).currencies):
            return Measure("GBP" if rest.lower() == "pounds" else rest, scale)
        unit = rest.partition(" ")[0]
        if not before and word in SCALE_WORDS and unit.endswith("s") and _is_unit(unit, units):
            return Measure(unit, scale)  # "million tonnes of coal"
        is_word = word not in SCALE_LETTERS or (match[0] == "m" and rest.islower() and rest.endswith("s"))
        is_noun = (
            rest.islower()
            or rest.endswith("s")
            or (rest.isupper() and (word in SCALE_WORDS or "000" in word))
        )
        if not before and is_word and is_noun and _NOUNS.fullmatch(rest) and "per" not in words_of(rest):
            return Measure(None, scale)  # "thousands of units"
    if lettered := _LETTER_MONEY.fullmatch(text):  # the unit table has no such currency, but the scale holds
        return Measure(None, SCALES.get(lettered[1], SCALES["thousand"]))
    return None


def _is_unit(text: str, units: UnitTable) -> bool:
    found = units.at(text, 0)
    return found is not None and found[1] == len(text) and text not in LISTS["changes"]  # "y/y"


def split_measure(text: str, is_column: bool, units: UnitTable | None = None) -> tuple[str, Measure]:
    """The name and the measure of "Revenue ($m)". A row's name loses only a unit that is clearly marked."""
    whole = measure_of(text, units) if len(text) > 1 or not text.isalpha() else None
    kind = unit_named(whole.unit).kind if whole else ""
    is_sign = kind in ("percent", "points") or (kind == "money" and (is_column or not text.isalpha()))
    is_place = not is_column and _PLACE.fullmatch(text)
    if whole and (whole.scale > 1 or is_sign) and not is_place:  # a row may be named "Euro"
        return "", whole
    for brackets in reversed(list(_BRACKETS.finditer(text))):
        if brackets[1] == "s" and text[: brackets.start()][-1:].islower():  # "person(s)"
            continue
        if _SUBSECTION.match(text, max(brackets.start() - 3, 0)):
            continue
        name = without(text, *brackets.span())
        if brackets[1] in ("m", "M", "MM", "K", "B") and LISTS["lengths"].isdisjoint(words := words_of(name)):
            is_amount = not words or any(word[2:].endswith("s") or word in LISTS["amounts"] for word in words)
            return (name, Measure(None, SCALES[brackets[1].lower()])) if is_amount else (text, NO_MEASURE)
        if measure := measure_of(brackets[1], units):
            name, other = (
                split_measure(name, is_column, units) if measure.unit is None else (name, NO_MEASURE)
            )
            return name, measure._replace(unit=measure.unit or other.unit)
        if (stated := stated_measure(brackets[0], units)).scale > 1:
            return text, stated
        if name and _UNKNOWN_UNIT.fullmatch(brackets[1]):
            return name, NO_MEASURE
    if short := re.search(r"(?<=\w), (d|g|h|y)$", text):
        return text[: short.start()], Measure(short[1])
    if _AND_PERCENT.search(text):
        return text, NO_MEASURE
    parts = text.split(" ")
    for start in range(max(1, len(parts) - _MOST_WORDS), len(parts)):
        name, ending = " ".join(parts[:start]), " ".join(parts[start:])
        if (measure := measure_of(ending, units)) and _ends_name(name, ending, measure, is_column):
            return name.strip(PUNCTUATION), measure
    if _POINTS.search(text):
        return text, Measure("pp")
    if is_column and _BASIS_POINTS.search(text):
        return text, Measure("bps")
    if (percent := _PERCENT.search(text)) and not re.search(r"\d ?$", text[: percent.start()]):
        is_affix = percent.end() == len(text) and percent[0] == "%"
        return (text[:-1].strip(PUNCTUATION) if is_affix else text), Measure("%")
    if len(parts) > 1 and (opening := measure_of(parts[0], units)) and parts[0][0] in CURRENCY_SIGNS:
        return " ".join(parts[1:]), opening
    if _IN_SCALE.search(text):
        return text, stated_measure(text, units)
    return text, NO_MEASURE


def _ends_name(name: str, ending: str, measure: Measure, is_column: bool) -> bool:
    """Whether the last words of a heading are its unit, and not part of its name."""
    before, first = name.rpartition(" ")[2].lower(), ending.partition(" ")[0].lower()
    is_amount = is_money(measure.unit) or measure.scale > 1
    if before[-1:].isdigit() and not (_PERIOD if is_amount else _NO_DOSE).fullmatch(before):
        return False
    if before in ("per", "of", "a", "one") or first in ("of", "data", "all") or first in LISTS["counts"]:
        return False
    if first.isdigit() and len(first) == 4 and first != "1000":
        return False
    if ending.lower() in LISTS["within_period"]:
        return False
    if ending in name:  # "net of tax of $12 and $"
        return False
    is_sign = is_money(measure.unit) and not ending.isalpha()
    if name.endswith((",", ";")) or is_sign or measure.unit == "%":
        return True
    if measure.scale > 1:
        return len(ending) > 1 and not (measure.unit is None and " " in ending and first != "in")
    is_symbol = len(ending) <= 3 and (len(ending) > 1 or ending == "g")
    return (
        is_column and (first == "in" or is_symbol) and ending.lower() not in ("day", "min", "yr", "all", "mo")
    )


@lru_cache(maxsize=4096)
def stated_measure(text: str, units: UnitTable | None = None) -> Measure:
    """What a title or a note says of all figures: "(in millions, except per share data)", "£000"."""
    text = text[-4 * LONGEST :]
    shares = _SHARES.search(text)
    share_scale = SCALES[shares[1].lower()] if shares else ONE if _EXCEPT_SHARES.search(text) else None
    rest = _PAIRED.sub(" ", without(text, *shares.span()) if shares else text)
    unit, scale = None, ONE
    if stated := _IN_SCALE.search(rest):
        scale = SCALES.get(stated["scale"].lower(), Decimal(1000))
        after = stated["after"] or ""
        for name in (after, after.partition(" ")[0], stated["before"] or ""):
            if (found := measure_of(name, units)) and unit_named(found.unit).kind not in ("time", "percent"):
                unit = unit or found.unit
    rest = rest.partition(" except ")[0]
    rest = _CHANGE_IN_PERCENT.sub("%", rest)
    rest = _SUBSECTION.sub(" ", rest)
    for clause in (*_CLAUSES.split(rest), *_BRACKETS.findall(rest)):
        words = clause.split()
        endings = [" ".join(words[at:]) for at in range(max(1, len(words) - 3), len(words))]
        endings += words[:1] if words[1:] and words[0][0] in CURRENCY_SIGNS and words[0][1:].isalpha() else []
        found = _share(clause) or measure_of(clause, units) or next(filter(None, map(_money, endings)), None)
        is_letter = len(clause := clause.strip()) == 1 and clause.isalpha()
        if found and not is_letter and (unit_named(found.unit).kind != "time" or clause.endswith("s")):
            unit, scale = unit or found.unit, found.scale if scale == 1 else scale
    return Measure(None if unit == "%" and scale > 1 else unit, scale, share_scale)


def corner_measure(text: str, units: UnitTable | None = None) -> Measure:
    """What the text over the rows' names says of the figures. That of "Age (years)" is the names' unit."""
    measure = stated_measure(text, units)
    if _SHARES.fullmatch(text.strip("()[]")):
        return measure._replace(scale=measure.share_scale or ONE)
    if text.isalpha() and unit_named(measure.unit).kind == "time":  # "Years" names the rows or the columns
        return NO_MEASURE
    is_of_figures = measure.unit == "%" or measure.scale > 1 or measure.share_scale or " - " in text
    return measure if is_of_figures or measure_of(text.strip("()[]"), units) else NO_MEASURE


def nearest_measure(measures: Sequence[Measure]) -> Measure:
    """The first of several statements. A further one may add the currency or the scale that it lacks."""
    unit, scale, _ = next((each for each in measures if each.unit or each.scale > 1), NO_MEASURE)
    if scale == 1 and is_money(unit):
        scale = next((each.scale for each in measures if each.scale > 1 and each.unit in (None, unit)), ONE)
    unit = unit or next((each.unit for each in measures if is_money(each.unit)), None)
    return Measure(unit, scale, next((each.share_scale for each in measures if each.share_scale), None))


def is_money(unit: str | None) -> bool:
    return bool(unit) and unit_named(unit).kind == "money"


def _share(clause: str) -> Measure | None:
    return (
        Measure("%")
        if re.match(
            r"(?i) ?(?:as )?(?:an? )?(?:(?:percent(?:age)?s?|per cent) of\b|%(?: of\b|(?: \w+){1,2}$))",
            clause,
        )
        else None
    )


def _money(text: str) -> Measure | None:
    found = measure_of(text) if not text[0].isdigit() else None
    return (
        found
        if found and found.scale > 1 and (is_money(found.unit) or _LETTER_MONEY.fullmatch(text))
        else None
    )
