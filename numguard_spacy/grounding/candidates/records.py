"""Tables of records, in which several facets may name one row: an id, a name and a status."""

from decimal import Decimal

from numguard_spacy.facts.index import FactIndex, Lazy, mask_of
from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import ZERO


def has_numbers(series: Series) -> bool:
    return isinstance(series.entries[0].value, Decimal)


def latest_value(series: Series) -> Decimal:
    value = series.entries[-1].value
    return value if isinstance(value, Decimal) else ZERO


def row_of(series: Series) -> int | None:
    """The first row that a series is in."""
    origin = series.entries[0].fact.origin
    return origin and origin.row


class Records:
    """One table's rows and columns."""

    def __init__(self, index: FactIndex, table: tuple[str, ...]) -> None:
        self._index, self._rows = index, dict[int, list[Series]]()
        members = [series for series in index.among(index.by_table[table]) if series.is_record][::-1]
        for series in members:
            for entry in series.entries:
                if (origin := entry.fact.origin) and origin.row is not None:
                    self._rows.setdefault(origin.row, []).append(series)
        self.cells = mask_of([series.id for series in members])
        widest = max(self._rows.values(), key=len, default=[])
        # The facets that tell the cells of one row apart. All the others name rows.
        self.column_keys = {LABEL} | {
            key for one in widest for key, name in one.facets.items() if _differs(widest, key, name)
        }
        periods = {entry.period for series in members for entry in series.entries if entry.period}
        self.span = (
            Period.between(min(p.first for p in periods), max(p.last for p in periods)) if periods else None
        )
        self.columns: dict[object, list[Series]] = {}
        for series in members:
            self.columns.setdefault(self._heading(series), []).append(series)
        self._masks: Lazy[object, int] = Lazy(lambda heading: mask_of([s.id for s in self.columns[heading]]))

    def row(self, series: Series) -> list[Series]:
        """The other cells of a series' row."""
        cells = self._rows.get(row_of(series) or 0, ())
        return [cell for cell in dict.fromkeys(cells) if cell is not series]

    def column(self, series: Series) -> int:
        return self._masks[self._heading(series)]

    def row_keys(self, series: Series) -> list[str]:
        return [key for key in series.facets if key not in self.column_keys]

    def bound_to(self, series: Series, names: frozenset[Name]) -> set[str]:
        """The facets that cannot stay as they are when some names vary: a country's code, or a row's id."""
        column, named = self.column(series), self._index.series_named
        rows = {key: named[series.facets[key]] & column for key in self.row_keys(series)}
        varied = [rows[key] for key in rows if series.facets[key] in names]
        narrower = [own for own in rows.values() if any(not own & ~other for other in varied)]
        return {key for key, own in rows.items() if any(not other & ~own for other in narrower)}

    def _heading(self, series: Series) -> object:
        names = (name for key, name in series.facets.items() if key in self.column_keys)
        return frozenset(names), series.roles, series.unit, series.context


def _differs(cells: list[Series], key: str, name: Name) -> bool:
    return any(cell.facets.get(key) is not name for cell in cells)
