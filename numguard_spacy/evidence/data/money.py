"""What an object's fields say of its amounts of money: their currency, and whether they are in cents."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from typing import Any

from numguard_spacy import lexicon
from numguard_spacy.evidence.data.keys import READER, Key, listed, read_key
from numguard_spacy.evidence.data.values import currency_in

Entries = list[tuple[str, Key, Any]]

SERVICE, LOWER_CASE, IN_CENTS = 1, 2, 3  # the signs of a payment service, as bits

_MOST_AMOUNTS = 8  # of one object, that are added in pairs
_PREFIXED_ID = re.compile(r"[a-z]{2,5}_(?=\w*[A-Z])\w+")
_PAYMENT_KEYS, _SERVICE_KEYS = tuple(listed("money", "payment_keys")), listed("money", "service_keys")
_PAYMENT_OBJECTS = tuple(listed("money", "payment_objects"))
_DIGITS = {
    code: int(digits)
    for digits, codes in lexicon.load("keys")["money"]["digits"].items()
    for code in lexicon.entries(codes)
}
_MOST_DIGITS = 12
MINOR = Decimal("0.01")  # as a scale, it stands for the smaller unit of any currency


def minor_unit(currency: str | None) -> Decimal:
    return Decimal(1).scaleb(-_DIGITS.get(currency or "", 2))


def payment_marks(data: dict[str, Any]) -> int:
    """The signs that an object is a payment service's, whose whole amounts are in cents.

    One is a currency in lower case, and one a key or an id. They may be in different objects.
    """
    currency = data.get("currency")
    if not _SERVICE_KEYS.isdisjoint(data) or ("entity" in data and _has_payment_id(data)):
        return IN_CENTS
    if type(currency) is not str or not currency.islower():
        return SERVICE * (data.get("object") in _PAYMENT_OBJECTS or "livemode" in data)
    if any(type(value) is Decimal and read_key(key).is_money for key, value in data.items()):
        return 0
    return (
        IN_CENTS
        if _has_payment_id(data) or any(key.startswith(_PAYMENT_KEYS) for key in data)
        else LOWER_CASE
    )


def _has_payment_id(data: dict[str, Any]) -> bool:
    return bool(_PREFIXED_ID.fullmatch(str(data.get("id"))))


def scale_in(key: Key, value: Any, data: dict[str, Any]) -> Decimal | None:
    """The scale that a field states: "thousands", "cents", a `divisor` of 100, or an `exponent` of 2."""
    if type(value) is str and not value.isdecimal():
        unit = READER.unit(value)
        is_scaled = unit.factor != 1 and unit.kind in ("money", "count")
        is_a_word = unit.kind == "count" and len(value) > len("mm") and "per " not in value.lower()
        return unit.factor if is_scaled else read_key(f"amount_{value}").scale if is_a_word else None
    if type(value) not in (int, str) or len(str(value)) > _MOST_DIGITS:
        return None
    amounts = (
        each for name, each in data.items() if type(each) in (str, Decimal) and read_key(name).is_money
    )
    is_whole = not any("." in str(each) for each in amounts)  # else the digits say only how they are shown
    has_currency = is_whole and any(read_key(name).kind == "currency" for name in data)
    if key.text == "divisor":
        return 1 / Decimal(value) if has_currency and str(value).rstrip("0") == "1" else None
    if not 0 <= int(value) <= _MOST_DIGITS:
        return None
    if key.text == "unit mult":
        return Decimal(10 ** int(value))
    return Decimal(1).scaleb(-int(value)) if has_currency and key.text != "scale" else None


def only_currency(entries: Entries) -> str | None:
    """Beside `spend_usd`, a `cost_per_click` is in dollars too."""
    codes = {code for _, key, _ in entries if key.unit and (code := currency_in(key.unit))}
    return codes.pop() if len(codes) == 1 else None


def give_currencies(entries: Entries, currencies: dict[str, str]) -> None:
    """A `target_amount` is in the `target_currency`, and so is no budget."""
    for at, (written, key, value) in enumerate(entries):
        if code := key.is_money and currencies.get(key.text.partition(" ")[0]):
            name = key.text.replace("target", "destination")
            entries[at] = written, replace(key, name=name, roles={}, unit=code), value


def share_minor_units(entries: Entries) -> None:
    """A `subtotal` and a `tax` that add up to an `amount_cents` are in cents too."""
    scaled = {
        value: key.scale for _, key, value in entries if key.scale and key.scale < 1 and type(value) is int
    }
    if not scaled:
        return
    bare = {
        at: value
        for at, (_, key, value) in enumerate(entries)
        if key.is_money and not key.scale and type(value) is int and value
    }
    for pair in combinations(list(bare)[:_MOST_AMOUNTS], 2):
        if scale := scaled.get(sum(bare[at] for at in pair)):
            for at in pair:
                written, key, value = entries[at]
                entries[at] = written, replace(key, scale=scale), value
