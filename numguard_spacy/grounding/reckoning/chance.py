"""How likely it is that one of the results tried so far has a number's value by chance."""

from decimal import Decimal

from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval

_ALIKE = 3  # times: a result this near the number's size might have met it
_DIGITS = 3  # that a round number is taken to have


class Chance:
    """Results that the words ask for are counted apart. `limit` is for all of them together."""

    def __init__(self, said: Interval, limit: float) -> None:
        self._said, self._limit, self._size = said, limit, abs(said.low + said.high) / 2
        self._each = 2**-said.bits
        self._seen: set[tuple[Decimal, bool]] = set()
        self.named = self._all = 0.0

    @property
    def has_room(self) -> bool:
        return self._all <= self._limit > 0

    def add(self, figure: Figure, is_named: bool, each: float = 0) -> None:
        value = abs(self._said.own(figure.value, figure.unit))
        if self._size / _ALIKE <= value <= self._size * _ALIKE and (value, is_named) not in self._seen:
            self._seen.add((value, is_named))
            self._all += max(each, self._each)
            self.named += self._each * is_named

    def add_round(self, figure: Figure) -> None:
        """Round operands give round results, which meet a round number oftener than its digits suggest."""
        step = Decimal(1).scaleb(self._size.adjusted() + 1 - _DIGITS)
        is_round = self._size and all(
            each / step == round(each / step) for each in (self._size, figure.value)
        )
        self.add(figure, False, float(step / self._size) / 2 if is_round else 0)
