"""The facts in one cell of a table, by what its row and its column say of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Any

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.tables.cells import (
    Cell,
    Figure,
    Notation,
    is_bound,
)
from numguard_spacy.facts.tables.measures import agree, in_full
from numguard_spacy.facts.tables.words import (
    NO_MEASURE,
    WORDS,
    Measure,
    folded,
    names_range,
    period_of,
    split_statistic,
    statistic_of,
)

_SPREADS = ("sd", "se", "sem")


@dataclass(slots=True)
class Context:
    """What a row, a column or both say of a figure."""

    label: str | None = None
    period: str | None = None
    about: dict[str, str] = field(default_factory=dict)
    measure: Measure = NO_MEASURE
    second: str = ""
    size: int | None = None
    is_p_value: bool = False
    fields: dict[str, Any] = field(default_factory=dict)  # the rest of a fact's


@dataclass(slots=True)
class CellFacts:
    """Reads the cells of one table. Its title may give them a `shared` unit and a `year`."""

    is_long: bool
    has_several_columns: bool
    shared: Measure
    year: str | None

    def __call__(self, cell: Cell, notation: Notation, row: Context, heading: Context) -> Iterator[Fact]:
        fields = row.fields | heading.fields
        name, label = fields.pop("name", "fact"), row.label or heading.label
        period, about = heading.period or row.period, row.about | heading.about
        if part := fields.pop("part", None):
            period = period or self.year
            if within := period and period_of(f"{part} {period}"):
                period = str(within)
            else:
                about["time"] = part
        if label and not self.is_long and "statistic" not in about:
            label, statistic = split_statistic(label)  # as a facet, it ties a mean to its SD
            about |= {"statistic": statistic} if statistic else {}
        fields |= {"period": period, "about": about}
        outer = self._outer_measure(row, heading)
        if heading.is_p_value:
            label, outer = f"{label or ''} p-value".strip(), NO_MEASURE
        if is_bound(cell):  # a fact has no bounds, but the numbers of its sentence count
            fields.setdefault(
                "sentence", f"{' '.join(map(str, about.values()))} {label or ''} {cell}".strip()
            )
            yield Fact(name, None, label=label, **fields)
            return
        try:
            figures = (notation.ends(cell) if label and names_range(label) else []) or notation.figures(cell)
        except InputError as error:
            raise InputError(f"fact {brief(name)}: {error}" if "name" in row.fields else error) from None
        if self.is_long and not figures:
            yield Fact(name, None, outer.unit, label=label, **fields)
        if len(figures) > 1 and outer.unit == "%" and figures[-1].measure.unit == "%":
            outer = NO_MEASURE  # "19 (79.2%)" opens with a count, whatever its heading says
        for figure in figures:
            role, own = figure.role, figure.measure.unit
            second = row.second or heading.second or ("%" if _is_share(figures, heading.size) else "")
            if role == "second" and "%" in (second, own) and figures[0].measure.unit != "%":
                yield Fact(f"{name}_pct", figure.value, "%", label=label, **fields)
            elif role:
                role = (second or "spread") if role == "second" else role
                figure = figure if own else figure._replace(measure=figures[0].measure)
                part, facets = _beside(label or "", about, figure.role, second)
                beside: dict[str, Any] = fields | {"label": part, "about": facets}
                yield Fact(f"{name}_{role.replace(' ', '_')}", *in_full(figure, outer), **beside)
            elif self.is_long and own and not agree(own, outer):
                raise InputError(
                    f"the value is in {brief(own)}, but its unit is {brief(outer.unit)}. Keep one."
                )
            else:
                yield Fact(name, *in_full(figure, outer), label=label, **fields)

    def _outer_measure(self, row: Context, column: Context) -> Measure:
        """The unit that the headings give. A column of percentages overrules its rows' units."""
        if column.measure != NO_MEASURE and (row.measure == NO_MEASURE or column.measure.unit == "%"):
            return column.measure
        if row.measure != NO_MEASURE and not (self.has_several_columns and _is_unscaled(column.label)):
            takes_scale = row.measure.scale == 1 and column.measure.unit is None
            return row.measure._replace(scale=column.measure.scale) if takes_scale else row.measure
        return NO_MEASURE if _is_unscaled(row.label or column.label) else self.shared


def _beside(label: str, about: dict[str, str], role: str, second: str) -> tuple[str, dict[str, str]]:
    """The label and facets of a cell's later figure. `second` is what the headings call the brackets."""
    if role == "second" and (not second or second.lower() in _SPREADS):
        is_of_median = about.get("statistic", "").lower() == "median"
        return label, about | {"statistic": f"median {second}" if is_of_median else second or "spread"}
    if role in ("lower", "upper") and names_range(second):
        label += f", {statistic_of(second) or second}"
    return f"{label} {second if role == 'second' else role}".lstrip(", "), about


def _is_share(figures: list[Figure], size: int | None) -> bool:
    """Whether "81 (57.0)" is a count and its percentage of the column's N."""
    if not size or [figure.role for figure in figures] != ["", "second"]:
        return False
    count, share = (figure.value for figure in figures)
    if not (isinstance(count, Decimal) and isinstance(share, Decimal) and 0 <= count <= size):
        return False
    step = Decimal(1).scaleb(int(share.as_tuple().exponent))
    return (
        count.as_tuple().exponent == 0 and 0 <= share <= 100 and abs(100 * count / size - share) <= step / 2
    )


@lru_cache(maxsize=4096)
def _is_unscaled(label: str | None) -> bool:
    return not WORDS["unscaled"].isdisjoint(folded(label or "").split())
