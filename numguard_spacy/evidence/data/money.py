"""What an object's fields say of its amounts of money: their currency, and whether they are in cents."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from typing import Any

from numguard_spacy.evidence.data.keys import Key, listed, read_key
from numguard_spacy.evidence.data.values import currency_in

Entries = list[tuple[str, Key, Any]]

_MOST_AMOUNTS = 8  # of one object, that are added in pairs
_PREFIXED_ID = re.compile(r"[a-z]{2,5}_(?=\w*[A-Z])\w+")
_WHOLE_CURRENCIES, _PAYMENT_KEYS = listed("money", "whole"), tuple(listed("money", "payment_keys"))


def is_payment_object(data: dict[str, Any]) -> bool:
    """Payment services give amounts in cents, beside a currency in lower case and an id such as "ch_3Nx"."""
    currency, id = data.get("currency"), data.get("id")
    if type(currency) is not str or not currency.islower() or currency.upper() in _WHOLE_CURRENCIES:
        return False
    is_marked = any(key.startswith(_PAYMENT_KEYS) for key in data) or bool(_PREFIXED_ID.fullmatch(str(id)))
    return is_marked and not any(type(v) is Decimal and read_key(k).is_money for k, v in data.items())


def only_currency(entries: Entries) -> str | None:
    """Beside `spend_usd`, a `cost_per_click` is in dollars too."""
    codes = {code for _, key, _ in entries if key.unit and (code := currency_in(key.unit))}
    return codes.pop() if len(codes) == 1 else None


def give_currencies(entries: Entries, currencies: dict[str, str]) -> None:
    """A `target_amount` is in the `target_currency`, and so is no budget."""
    for at, (written, key, value) in enumerate(entries):
        if code := key.is_money and currencies.get(key.text.partition(" ")[0]):
            entries[at] = written, replace(key, name=key.text, roles={}, unit=code), value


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
