"""Everything numeric in a text, read in one pass."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from numguard_spacy.quantities import clock, date_forms, implied, relative, word_claims
from numguard_spacy.quantities.digit_claims import read_digits
from numguard_spacy.quantities.digits import RUN
from numguard_spacy.quantities.headings import built_in_units
from numguard_spacy.quantities.links import link
from numguard_spacy.quantities.non_claims import compile_own, mask
from numguard_spacy.quantities.quantity import Reading, Unit
from numguard_spacy.quantities.rates import read_rate
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.shortcut import read_usual
from numguard_spacy.quantities.tables import apply_headings
from numguard_spacy.quantities.unit_table import UnitTable
from numguard_spacy.quantities.vocabulary import CARDINALS, DENOMINATORS, MULTIPLES, SCALE_WORDS
from numguard_spacy.text.layout import Layout

_REMEMBERED_UNITS = 4096


def _read_grain(scan: Scan, start: int, word: str) -> int:
    """A half or a quarter is a period if it can be, and otherwise may be a fraction."""
    end = relative.read_grain(scan, start, word)
    if end is None and word in DENOMINATORS:
        return word_claims.read_part(scan, start, word)
    return end or start + len(word)


def _read_ordinal(scan: Scan, start: int, word: str) -> int:
    end = relative.read_bare_ordinal(scan, start, word)
    if end is None and word in DENOMINATORS:
        return word_claims.read_part(scan, start, word)
    return end or start + len(word)


# The words that may open or anchor something numeric. Each reader returns where to go on from.
_READERS: dict[str, Callable[[Scan, int, str], int]] = {
    **dict.fromkeys(
        [*CARDINALS, *(word for word in SCALE_WORDS if word[-1] != "s")], word_claims.read_number
    ),
    **dict.fromkeys(DENOMINATORS, word_claims.read_part),
    **dict.fromkeys([*MULTIPLES, *word_claims.FOLDS], word_claims.read_multiple),
    **dict.fromkeys(word_claims.COLLECTIVES, word_claims.read_collective),
    **dict.fromkeys(date_forms.MONTHS, date_forms.read_month),
    **dict.fromkeys([*relative.GRAINS, "quarters"], _read_grain),
    **dict.fromkeys(["first", "second", "third", "fourth"], _read_ordinal),
    **dict.fromkeys(relative.SHORT_FORMS, relative.read_short_form),
    **dict.fromkeys(clock.NAMED_HOURS, clock.read_named_hour),
    **dict.fromkeys(["none", "no"], implied.read_none),
    **dict.fromkeys(["nobody", "nil"], implied.read_nobody),
    "single": lambda scan, start, word: implied.read_size(scan, start) or start + len(word),
    "teens": implied.read_teens,
}
_ANCHORS = frozenset(_READERS)


class Reader:
    """Reads claims, times, non-claims and malformed numbers.

    `units` maps a user's spellings to sizes, such as `{"drum, drums": "200 L"}`.
    `non_claims` maps names to regular expressions, such as `{"shelf": r"Shelf \\d+"}`.
    """

    def __init__(
        self, units: Mapping[str, str] | None = None, non_claims: Mapping[str, str] | None = None
    ) -> None:
        self._settings = (units, non_claims)
        self._units = UnitTable(units) if units else built_in_units()
        self._non_claims = compile_own(non_claims or {})
        self._named = lru_cache(maxsize=_REMEMBERED_UNITS)(self._units.named)

    def __reduce__(self) -> tuple[type["Reader"], tuple[object, ...]]:
        return Reader, self._settings

    def unit(self, spelling: str) -> Unit:
        """The unit of a fact. A word that is no known unit is a thing counted."""
        return self._named(spelling)

    def read(self, layout: Layout) -> Reading:
        """What a text holds. Every digit ends up in a quantity, a time, a non-claim or a malformed number."""
        text, masked = mask(layout.text, self._non_claims)
        scan = Scan(layout, text, self._units)
        text, done = scan.text, 0
        digits = RUN.search(text)
        for start, word in [*scan.places(_ANCHORS), (len(text), "")]:
            while digits and digits.start() < start:
                done = read_usual(scan, digits.start()) or read_digits(scan, *digits.span())
                digits = RUN.search(text, done)
            if word and start >= done:
                done = _READERS[word](scan, start, word)
                if digits and digits.start() < done:
                    digits = RUN.search(text, done)
        for quantity in scan.quantities:
            read_rate(scan, quantity)
        link(scan)
        date_forms.share_years(scan)
        if layout.tables:
            apply_headings(scan)
        if masked:
            scan.found.non_claims = sorted(scan.found.non_claims + masked)
        return scan.found
