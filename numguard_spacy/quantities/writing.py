"""Values written out, plainly or in a draft's own style."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from numguard_spacy.quantities.quantity import ONE, Quantity, Unit
from numguard_spacy.quantities.units import convert, fits
from numguard_spacy.quantities.vocabulary import CARDINALS, SCALES

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_UNWRITTEN = ("count", "counts", "n", "number", "ratio", "index", "score")
_ATTACHED = ("%", "‰", "°C", "°F", "x")
_WORDS = {value: word for word, value in CARDINALS.items()}
_SCALE_STYLES = (
    ("thousand", "million", "billion", "trillion"),
    ("K", "M", "B", "T"),
    ("k", "m", "bn", "tn"),
)
_SIGN = re.compile(r"(?i:minus |negative |positive |plus )|[-−–+] ?|[()]")
_PARTS = re.compile(r"(?P<before>\D*?)(?P<digits>\.?\d(?:[\d,. ']*\d)?)(?P<after>\D*)")
_LETTERS = re.compile(r"[A-Za-z]+")
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)  # room for every digit of any fact
_PLAIN_DIGITS = 6  # significant digits worth showing of a quotient that never ends
_ENDLESS_FROM = 13  # significant digits: more than any measured figure has


def write(value: Decimal, unit: Unit | None = None) -> str:
    """A value in the plain style: $1,234,567, 79.2%, 50 mg."""
    if unit and unit.kind == "money" and unit.factor > 1:
        value, unit = _trimmed(value * unit.factor), _unscaled(unit)
    if value != value.to_integral_value() and len(_trimmed(value).as_tuple().digits) >= _ENDLESS_FROM:
        value = _trimmed(_rounded(value, max(2, _PLAIN_DIGITS - 1 - value.adjusted())))
    if unit and unit.name in _SIGNS and value.as_tuple().exponent == -1:
        value = _rounded(value, 2) if value % 1 else value.to_integral_value()
    return _with_unit("-" if value < 0 else "", f"{value.copy_abs():,f}", unit)


def write_like(value: Decimal, unit: Unit | None, model: Quantity, written: str) -> str:
    """What to put in place of `written`, the span of `model`, so that it states a value."""
    same_unit = not (unit and model.unit) or fits(model.unit, unit)
    if unit and model.unit and same_unit:
        value = convert(value, unit, model.unit)
    elif unit and unit.kind in ("money", "count") and unit.factor > 1:
        value, unit = value * unit.factor, _unscaled(unit)
    if unit and not model.unit and unit.kind in ("percent", "money"):
        same_unit = False
    parts = _PARTS.fullmatch(_SIGN.sub("", written) if model.signed else written)
    if not parts or model.form == "fraction":
        if model.form == "words" and same_unit and (spelled := _spell(value, model, written)):
            return spelled
        if same_unit and model.tail:
            return write(value)
        shown = model.unit if model.unit and same_unit else unit
        return write(value, shown if shown and shown.kind != "count" else None)
    size, scale_word, after = _rescale(value.copy_abs(), model, parts["after"])
    digits = _digits_like(size, parts["digits"], model)
    if not same_unit:
        shown = unit if unit and unit.kind != "count" else None
        return _with_unit("-" if value < 0 else "", digits + scale_word, shown)
    if value < 0 and "(" in written and ")" in written:
        inner = f"{parts['before']}{digits}{after}"
        return f"({inner})" if written[0] + written[-1] == "()" else f"{parts['before']}({digits}){after}"
    return f"{_sign_like(value, written)}{parts['before']}{digits}{after}"


def _unscaled(unit: Unit) -> Unit:
    name = "USD" if "USD" in unit.currencies else min(unit.currencies, default=unit.name)
    return unit._replace(name=name, factor=ONE)


def _with_unit(sign: str, number: str, unit: Unit | None) -> str:
    if unit is None or unit.name.lower() in _UNWRITTEN:
        return sign + number
    if unit.name in _SIGNS:
        return sign + _SIGNS[unit.name] + number
    name = {"pp": "percentage points", "bps": "basis points"}.get(unit.name, unit.name)
    return f"{sign}{number}{'' if name in _ATTACHED else ' '}{name}"


def _sign_like(value: Decimal, written: str) -> str:
    first = written.split(" ")[0]
    if first.lower() in ("negative", "positive"):
        word = "negative " if value < 0 else "positive "
        return word.capitalize() if first.istitle() else word
    if value >= 0:
        return "+" if written[0] == "+" else ""
    return f"{first} " if first.lower() == "minus" else written[0] if written[0] in "−–" else "-"


def _rescale(size: Decimal, model: Quantity, after: str) -> tuple[Decimal, str, str]:
    """The number to write before the scale word, that word, and all that follows the digits."""
    word = _LETTERS.search(after) if model.scale > 1 else None
    if not word or word[0].lower() not in SCALES:  # no scale, or one that a neighbour or heading gives
        return _WIDE.divide(size, model.scale), "", after
    thousands = min(size.adjusted() // 3, len(_SCALE_STYLES[0])) if size else 0
    ratio, written = size / model.scale, abs(model.value) / model.scale
    if min(ONE, written / 2) <= ratio < max(Decimal(1000), 2 * written):
        return ratio, after[: word.end()], after
    if thousands < 1:
        return size, "", after[word.end() :]
    style = _SCALE_STYLES[0 if len(word[0]) > 3 else 1 if word[0].isupper() else 2]
    scale_word = after[: word.start()] + style[thousands - 1]
    return size / 1000**thousands, scale_word, scale_word + after[word.end() :]


def _digits_like(size: Decimal, digits: str, model: Quantity) -> str:
    """A size with the model's grouping and decimals, or more decimals where those would mislead."""
    decimals = len(digits.partition(".")[2])
    while abs(_rounded(size, decimals) - size) > size / 20:
        decimals += 1
    text = f"{_rounded(size, decimals):,f}"
    separator = next((mark for mark in ", '" if mark in digits), None)
    if separator is None:
        separator = "" if abs(model.value) >= 1000 * model.scale else ","
    text = text.replace(",", separator)
    return text.removeprefix("0") if digits[0] == "." and text[:2] == "0." else text


def _spell(value: Decimal, model: Quantity, written: str) -> str | None:
    """A whole number below a hundred in words, with the unit that the model's span holds."""
    if value != value.to_integral_value() or not 0 <= value < 100 or model.scale > 1:
        return None
    if model.unit and not model.tail:
        return None
    number = int(value)
    words = _WORDS.get(number) or f"{_WORDS[number - number % 10]}-{_WORDS[number % 10]}"
    return words.capitalize() if written[0].isupper() else words


def _rounded(value: Decimal, decimals: int) -> Decimal:
    return _WIDE.quantize(value, ONE.scaleb(-decimals))


def _trimmed(value: Decimal) -> Decimal:
    return Decimal(f"{_WIDE.normalize(value):f}")
