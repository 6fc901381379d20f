"""Values in words, to stand where a draft has words."""

from decimal import Decimal

from numguard_spacy.quantities.vocabulary import CARDINALS

_WORDS = {value: word for word, value in CARDINALS.items()}
_FACTORS = {2: "double", 3: "triple", 4: "quadruple", Decimal("0.5"): "halve"}
_TEENS = ("low", "mid", "high")
_SIZES = {1: "single", 2: "double", 3: "triple", 4: "quadruple"}


def spell(value: Decimal) -> str | None:
    """A whole number below a hundred in words."""
    if value != value.to_integral_value() or not 0 <= value < 100:
        return None
    number = int(value)
    return _WORDS.get(number) or f"{_WORDS[number - number % 10]}-{_WORDS[number % 10]}"


def spell_multiple(value: Decimal, digits: str, written: str) -> str:
    """A multiple in the grammar of `written`: a verb for "doubled", and "three times" for "twice"."""
    number = spell(value) or digits
    if written.endswith("fold"):
        return f"{number}{'' if number.isalpha() and '-' not in written else '-'}fold"
    ending = next((ending for ending in ("ed", "ing", "s") if written.endswith(ending)), None)
    if ending is None:
        return "twice" if value == 2 else f"{number} times"
    if verb := _FACTORS.get(value):
        return verb + ending if ending == "s" else verb[:-1] + ending
    verb = "increase" if value >= 1 else "decrease"
    change = f"{abs(value - 1):.0%}" if value < 2 else f"{digits}-fold"
    return f"{verb + ending if ending == 's' else verb[:-1] + ending} {change}"


def spell_size(value: Decimal, written: str) -> str | None:
    """The "single-digit", "mid-teens" or "six-figure" that a value is, in the form of `written`."""
    digits = value.adjusted() + 1
    noun = written[max(written.rfind("-"), written.rfind(" ")) :]
    if noun.endswith("teens"):
        return _TEENS[max(0, int(value) - 11) // 3] + noun if digits == 2 and value < 20 else None
    word = _SIZES.get(digits) if "digit" in noun or digits < 3 else spell(Decimal(digits))
    return word + noun if word and digits > 0 else None
