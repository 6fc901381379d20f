"""Values written out, plainly or in a draft's own style."""

import re
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal

from numguard_spacy.quantities.quantity import ONE, Quantity, Unit
from numguard_spacy.quantities.spelling import spell, spell_multiple, spell_size
from numguard_spacy.quantities.units import convert, fits
from numguard_spacy.quantities.vocabulary import CARDINALS, SCALES

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_UNWRITTEN = ("count", "counts", "n", "number", "ratio", "index", "score")
_ATTACHED = ("%", "‰", "°C", "°F", "x")
_IN_NUMBERS = ("a", "and", "half", "point", "minus", "negative", "positive", "plus")
_SPELLED_BELOW = 13  # a draft that spells a higher number spells them all
_UNLIKE = 100  # a figure that is so many times the written one does not take its decimals
_RESCALED_DIGITS = 3
# The hedge stays in the sentence, so "more than" needs a figure that is not above the value.
_ROUNDINGS = {
    "over": ROUND_FLOOR,
    "at least": ROUND_FLOOR,
    "under": ROUND_CEILING,
    "at most": ROUND_CEILING,
    "nearly": ROUND_CEILING,
}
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
        value = _rounded(value, 2) if value != value.to_integral_value() else value.to_integral_value()
    return _with_unit("-" if value < 0 else "", f"{value.copy_abs():,f}", unit)


def write_like(
    value: Decimal, unit: Unit | None, model: Quantity, written: str, *, unsigned: bool = False
) -> str:
    """What to put in place of `written`, the span of `model`, so that it states a value.

    With `unsigned`, the sentence's verb gives the direction, so a sign is written only if the model has one.
    """
    if unsigned and not model.signed:
        value = value.copy_abs()
    same_unit = not (unit and model.unit) or fits(model.unit, unit)
    if unit and model.unit and same_unit:
        value = convert(value, unit, model.unit)
    elif unit and unit.kind in ("money", "count") and unit.factor > 1:
        value, unit = value * unit.factor, _unscaled(unit)
    if unit and not model.unit and unit.kind in ("percent", "money"):
        same_unit = False
    shown = None if same_unit or not unit or unit.kind == "count" else unit
    if ":" in written and same_unit:
        return _write_duration(value, written)
    parts = _PARTS.fullmatch(_SIGN.sub("", written) if model.signed else written)
    if not parts or model.form == "fraction":
        text = _in_place_of_words(value, shown, model, written.lower())
        return text[0].upper() + text[1:] if written[0].isupper() else text
    size, scale_word, after = _rescale(value.copy_abs(), model, parts["after"])
    digits = _digits_like(
        size, parts["digits"], model, is_rescaled=after != parts["after"], is_negative=value < 0
    )
    if not same_unit:
        return _with_unit("-" if value < 0 else "", digits + scale_word, shown)
    if value < 0 and "(" in written and ")" in written:
        inner = f"{parts['before']}{digits}{after}"
        return f"({inner})" if written[0] + written[-1] == "()" else f"{parts['before']}({digits}){after}"
    return f"{_sign_like(value, written)}{parts['before']}{digits}{after}"


def _in_place_of_words(value: Decimal, other_unit: Unit | None, model: Quantity, written: str) -> str:
    """A value where the draft has words or a fraction. `other_unit` is its unit, if not the model's."""
    size = value.copy_abs()
    if model.span and (words := spell_size(size, written)):
        return words
    if model.form == "multiple" and not other_unit:
        is_percentage = size < 2 and written.endswith(("ed", "ing", "s"))  # "increased 68%"
        digits = f"{_trimmed(_close(size, 1 + is_percentage)):f}"
        return spell_multiple(Decimal(digits), digits, written) if not model.tail else spell(size) or digits
    if model.form == "fraction":
        share = value if other_unit else value * 100
        if other_unit and other_unit.kind != "percent":
            return write(value, other_unit)
        return f"{_close(share, 0, _ROUNDINGS.get(model.bound, ROUND_HALF_UP)):f}%"
    sign = _sign_like(value, written)
    size, scale_word = _in_scale_words(size) if model.scale > 1 else (size, "")
    number = f"{_trimmed(_close(size, 1)):,f}"
    if other_unit:
        return _with_unit(sign, number + scale_word, other_unit)
    spelled = (
        spell(size) if size < _SPELLED_BELOW or abs(model.value) / model.scale >= _SPELLED_BELOW else None
    )
    return sign + (spelled or number) + scale_word + _unit_words(model, written)


def _in_scale_words(size: Decimal) -> tuple[Decimal, str]:
    thousands = min(size.adjusted() // 3, len(_SCALE_STYLES[0])) if size else 0
    if thousands < 1 or (thousands == 1 and size % 1000):
        return size, ""
    return size / 1000**thousands, f" {_SCALE_STYLES[0][thousands - 1]}"


def _unit_words(model: Quantity, written: str) -> str:
    """The " percent" or " dollars" that a span of words ends with."""
    if not model.unit or model.unit.kind not in ("percent", "money"):
        return ""
    if model.span:
        return " percent"
    words = written.split(" ")
    while words and (words[0].split("-")[0] in CARDINALS or words[0] in SCALES or words[0] in _IN_NUMBERS):
        del words[0]
    return "".join(f" {word}" for word in words)


def _write_duration(value: Decimal, written: str) -> str:
    """Minutes as "9:30" or "1:09:30", or hours as "2:15"."""
    minutes, seconds = divmod(int(_rounded(abs(value) * 60, 0)), 60)
    if written.count(":") == 1:
        return f"{minutes}:{seconds:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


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
    if (written / 2 if written < 1 else ONE) <= ratio < (1000 if written < 1000 else 100 * written):
        return ratio, after[: word.end()], after
    if thousands < 1 or (thousands == 1 and len(word[0]) > 3):  # nobody writes "$296.7 thousand"
        return size, "", after[word.end() :]
    style = _SCALE_STYLES[0 if len(word[0]) > 3 else 1 if word[0].isupper() else 2]
    scale_word = after[: word.start()] + style[thousands - 1]
    return size / 1000**thousands, scale_word, scale_word + after[word.end() :]


def _digits_like(size: Decimal, digits: str, model: Quantity, *, is_rescaled: bool, is_negative: bool) -> str:
    """A size with the model's grouping and decimals, or more decimals where those would mislead."""
    decimals = len(digits.partition(".")[2])
    if size >= _UNLIKE * abs(model.value) / model.scale > 0 and size >= _UNLIKE:
        decimals = 0
    if is_rescaled:  # as many significant digits as the model has
        figures = len(re.sub(r"\D", "", digits).lstrip("0"))
        decimals = max(0, min(figures, _RESCALED_DIGITS) - 1 - size.adjusted()) if size else 0
    rounding = ROUND_HALF_UP if is_negative else _ROUNDINGS.get(model.bound, ROUND_HALF_UP)
    rounded = _close(size, decimals, rounding)
    text = f"{_trimmed(rounded) if is_rescaled and '.' not in digits else rounded:,f}"
    separator = next((mark for mark in ", '" if mark in digits), None)
    if separator is None:
        separator = "" if abs(model.value) >= 1000 * model.scale else ","
    text = text.replace(",", separator)
    return text.removeprefix("0") if digits[0] == "." and text[:2] == "0." else text


def _close(value: Decimal, decimals: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    """A value with some decimals, or with as many more as keep it within a twentieth of itself."""
    while abs((rounded := value.quantize(ONE.scaleb(-decimals), rounding, _WIDE)) - value) > abs(value) / 20:
        decimals += 1
    return rounded


def _rounded(value: Decimal, decimals: int) -> Decimal:
    return _WIDE.quantize(value, ONE.scaleb(-decimals))


def _trimmed(value: Decimal) -> Decimal:
    return Decimal(f"{_WIDE.normalize(value):f}")
