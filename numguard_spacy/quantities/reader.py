"""Text to quantities."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from numguard_spacy.quantities.quantity import ONE, Quantity, Reading, Unit
from numguard_spacy.quantities.unit_table import UnitTable
from numguard_spacy.quantities.vocabulary import SCALES
from numguard_spacy.text.layout import Layout

_NUMBER = re.compile(
    r"(?<![\w.-])(-?)([$€£]?)([0-9]{1,15}(?:,[0-9]{3})*(?:\.[0-9]+)?)([KMB]\b| [mb]illion)?(%?)"
)


class Reader:
    """Reads numbers. `units` maps spellings to sizes ("158.987 L"); `non_claims` maps names to patterns."""

    def __init__(
        self, units: Mapping[str, str] | None = None, non_claims: Mapping[str, str] | None = None
    ) -> None:
        self.unit = lru_cache(maxsize=4096)(UnitTable(units).named)

    def read(self, layout: Layout) -> Reading:
        reading = Reading()
        for match in _NUMBER.finditer(layout.text):
            sign, currency, digits, word, percent = match.groups()
            scale = SCALES[word.strip().lower()] if word else ONE
            unit: Unit | None = self.unit(currency or percent) if currency or percent else None
            step = ONE.scaleb(-len(digits.partition(".")[2])) * scale
            value = Decimal(sign + digits.replace(",", "")) * scale
            reading.quantities.append(
                Quantity(*match.span(), value, step, unit, scale=scale, signed=bool(sign))
            )
        return reading
