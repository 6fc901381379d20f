"""The names of sectors, periods, units and stored facts."""

import re
from collections.abc import Sequence

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts import Fact
from numguard_spacy.facts.fact import canonical_period
from numguard_spacy.quantities.period import Period, parse_canonical
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.reader import Reader

_DEVICE = r"(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)"  # names that Windows keeps for itself
_FILE_NAME = re.compile(rf"(?!{_DEVICE})\w[\w &+,.'()-]{{0,59}}(?<![ .])")


def sector_name(sector: object) -> str:
    """A sector's name, which is safe as a file name on any system."""
    if isinstance(sector, bool) or not isinstance(sector, str | int) or not _FILE_NAME.fullmatch(str(sector)):
        raise InputError(
            f"the sector {brief(sector)} cannot be a file name. Use up to 60 letters, digits and hyphens."
        )
    return str(sector)


def single_period(period: object) -> Period:
    """One year, half, quarter, month, week or day. Its spelling is safe as a file name."""
    if (found := parse_canonical(canonical_period(period) or "")) and found == found.within(found.grain):
        return found
    raise InputError(f"{brief(period)} is not one period. Write it as 2026, 2026-Q3, 2026-09 or 2026-09-30.")


def unit_of(spelling: str | None) -> Unit | None:
    """The unit that a figure or a fact names."""
    return Reader().unit(spelling) if spelling else None


def fact_name(figure: str, period: Period | str, facets: Sequence[str | None]) -> str:
    """`name[period,facet,…]`. A facet that a subtotal spans is `*`, or left out at the end."""
    parts = [str(period), *facets]
    while parts[-1] is None:
        parts.pop()
    return f"{figure}[{','.join(part or '*' for part in parts)}]"


def figure_of(fact: Fact) -> str | None:
    """The figure that a fact was built from, or None for a fact that came from elsewhere."""
    figure, _, rest = fact.name.partition("[")
    return figure if fact.query and rest.startswith((f"{fact.period},", f"{fact.period}]")) else None
