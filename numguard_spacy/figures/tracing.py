"""From a number as a report writes it, back to the facts that it may state."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.grounding.matching import interval
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Quantity, Unit
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.units import fits
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain


def trace_number(number: str, facts: FactSet) -> list[Fact]:
    """The facts that "41.7%", "$1.2M" or a date states, by the check's rules of rounding and units."""
    reader = Reader()
    day = parse_period(number)
    if day and day.grain == "day":
        return [fact for fact in facts if isinstance(fact.value, date) and Period.on(fact.value) == day]
    # Alone on a line, "12." is a list's number; and "2026" is a year until something is counted.
    claims = _claims(reader, f"It is {number}") or _claims(reader, f"It is {number} items")
    if len(claims) != 1:
        raise InputError(f"{brief(number)} is not one number. Write it as the report does: 41.7% or '$1.2M'.")
    [claim] = claims
    stated = interval(claim, facts)
    holds = stated.holds if claim.signed else stated.holds_size  # "fell 8.4%" states -8.4
    digits = "".join(character for character in number if character.isdigit() or character in ",.")

    def values(fact: Fact) -> Iterator[tuple[Decimal, Unit | None]]:
        if isinstance(fact.value, Decimal):
            yield fact.value, reader.unit(fact.unit) if fact.unit else None
        if fact.sentence and digits and digits in fact.sentence:
            yield from (
                (own.value, own.unit) for own in _claims(reader, fact.sentence) if own.unit == claim.unit
            )

    return [
        fact
        for fact in facts
        if any(
            (not stated.unit or not unit or fits(stated.unit, unit)) and holds(value, unit)
            for value, unit in values(fact)
        )
    ]


def _claims(reader: Reader, text: str) -> list[Quantity]:
    return reader.read(Layout(Plain(text).text)).quantities
