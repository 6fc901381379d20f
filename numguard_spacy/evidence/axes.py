"""What a table's rows and columns mean: a label, facets, and the headings that give roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from numguard_spacy.errors import brief
from numguard_spacy.evidence.context import TableContext, column_letters
from numguard_spacy.evidence.roles import FIELDS, assign_roles, sample, scale_of
from numguard_spacy.evidence.steps import Heading, Place, heading_of
from numguard_spacy.evidence.times import NO_TIME, is_numeric_date, spelled_out
from numguard_spacy.facts.origin import LeftOut
from numguard_spacy.quantities.headings import NO_MEASURE, Measure, measure_of, split_measure, stated_measure
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.quantities.scaling import Said, basis_of
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.tables.cells import LISTS, NUMBER, TIME, YEAR, folded, names_time, words_of
from numguard_spacy.tables.headers import band_steps, is_band
from numguard_spacy.tables.names import cleaned, is_total
from numguard_spacy.tables.table import RowPath, Step

_MOST_PARSED = 5000  # distinct names in a column: more are ids, and hold no unit or period
_LONGEST_KEY = 50  # characters
_SAMPLE = 200  # rows
_NO_NAME = ("n/a", "na", "-", "–", "—", "null", "nan", ".", "..", "value")
_NO_NAME_STARTS = (*_NO_NAME, *LISTS["totals"])
SECTION_KEYS = ("section", "subsection", *(f"section {level}" for level in range(3, 12)))


@dataclass(slots=True)
class Meaning:
    """What a row or a column says of its figures."""

    label: str | None = None
    about: dict[str, str] = field(default_factory=dict)
    roles: tuple[Heading, ...] = ()  # the nearest first
    outer: tuple[Heading, ...] = ()  # those of a row's sections
    fields: dict[str, Any] | None = None  # the rest of a fact's, in a long table
    is_indented: bool = False
    word: str = ""  # to name a fact that has no label


class _Names(dict[str, Heading]):
    """The names of one column, each taken apart once."""

    def __init__(self, read: Any) -> None:
        self._read = read

    def __missing__(self, text: str) -> Heading:
        heading: Heading = self._read(text)
        if len(self) < 20 * _MOST_PARSED:
            self[text] = heading
        return heading


class Axes:
    """Reads the headings of one table."""

    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._table = table = context.table
        table.column_path(0)  # before columns are set aside, since a heading may stand over them
        self.roles = assign_roles(context)
        self.is_long = "value" in self.roles.values()
        self._is_verbatim = "name" in self.roles.values()
        self._stubs = [
            at for at in table.stub_columns if self.roles.get(at, "facet") in ("facet", "label", "period")
        ]
        self._corners = {at: heading_of(table.heading(at), "column") for at in self._stubs}
        self._spellings = {
            row: self._spell([table.text(row, at) for at in table.filled(row)]) for row in table.header_rows
        }
        self._has_scenarios = True
        self._headings = {at: self._column_headings(table.column_path(at)) for at in table.value_columns}
        self._has_scenarios = self._compares_scenarios()
        self._headings = {at: self._column_headings(table.column_path(at)) for at in table.value_columns}
        self._is_dated = any(each.time.dated for path in self._headings.values() for each in path)
        self._label_column = self._find_label_column()
        self.keys = self._keys()
        self._verbatim: set[int] = set()
        self._names = {at: _Names(self._reader(at)) for at in self._stubs}
        self._measures = _Names(self._measure)
        self._bands: dict[int | None, dict[int, Meaning]] = {}

    @property
    def has_row_labels(self) -> bool:
        return self._label_column is not None

    def _spell(self, texts: Sequence[str], heading: str = "") -> dict[str, str]:
        file = self._context.file
        plain = {text: text if text[-1:].isdigit() else cleaned(text) for text in texts}
        found = spelled_out(set(plain.values()), heading, file.fiscal_year_end, file.day_first)
        return {text: found[each] for text, each in plain.items() if each in found}

    def _column_headings(self, steps: Sequence[Step]) -> list[Heading]:
        texts = [self._spellings.get(step.row, {}).get(step.text, step.text) for step in steps]
        texts[1:] = [f"({text})" if _is_unit(text) else text for text in texts[1:]]
        headings = [heading_of(text, "column") for text in texts]
        return [each if self._has_scenarios else _as_name(each) for each in headings]

    def _compares_scenarios(self) -> bool:
        """Whether "Budget" or "Plan" stands beside other figures of the same thing, and so is no measure."""
        headings = [each for path in self._headings.values() for each in path]
        kinds = {each.scenario for each in headings} - {""}
        names = [
            {each.name for each in headings if bool(each.scenario) == is_set} for is_set in (True, False)
        ]
        is_dated = any(each.time != NO_TIME or each.is_to_date for each in headings)
        return len(kinds) > 1 or is_dated or bool((names[0] & names[1]) - {""})

    def _find_label_column(self) -> int | None:
        """The column whose names are measures. Without one, the other axis has them."""
        table = self._table
        named = [at for at, role in self.roles.items() if role == "label"]
        leading = [at for at in self._stubs if at in table.leading_columns and self.roles.get(at) != "period"]
        if self._context.file.mending.measure or self._is_verbatim or named or not leading:
            return named[0] if named and not self._context.file.mending.measure else None
        column, corner = leading[-1], self._corners[leading[-1]]
        headings = [each for path in self._headings.values() for each in path]
        if any(each.size is not None for each in headings):
            return column
        if self.is_long:
            return column if len(leading) == 1 and not corner.name else None
        if any(each.name and each.said.measure != NO_MEASURE for each in headings):
            return None
        names = [heading_of(text, "label") for text in islice(dict.fromkeys(sample(table, column)), _SAMPLE)]
        if _are_codes(sample(table, column)) or not any(each.name or each.statistics for each in names):
            return None
        if any(each.said.measure != NO_MEASURE or each.statistics for each in names):
            return column
        rows = table.body_rows[:_SAMPLE]
        signs = [
            {_sign(table.figure(row, at)) for row in rows if table.kind(row, at) == NUMBER}
            for at in table.value_columns
        ]
        units_vary = all(len(each) > 1 for each in signs)
        if corner.name and folded(corner.name) != "name" and not _is_title(table.heading(column)):
            return column if units_vary and len(signs) > 1 else None
        is_unnamed = not all(any(each.name for each in path) for path in self._headings.values())
        is_dated = any(each.time != NO_TIME or each.scenario for each in headings)
        return (
            column
            if units_vary or is_dated or (is_unnamed and not any(each.is_total for each in headings))
            else None
        )

    def _keys(self) -> dict[int, str]:
        keys: dict[int, str] = {}
        for at in self._stubs:
            text = folded(self._corners[at].name or cleaned(self._table.heading(at)))
            key = "row" if _is_title(self._table.heading(at)) or not text else text
            is_taken = key in keys.values() or key in (*SECTION_KEYS, "group", "subgroup")
            keys[at] = f"{key} {column_letters(at)}" if is_taken and (keys or key != "group") else key
        return keys

    def _reader(self, column: int) -> Any:
        """How the names of a stub column are read."""
        table, heading = self._table, self._table.heading(column)
        kinds = [table.kind(row, column) for row in table.body_rows[:_SAMPLE]]
        is_leading = column in table.leading_columns or not table.value_columns
        is_time = names_time(heading) or (TIME in kinds or (is_leading and YEAR in kinds))
        spellings = {}
        if is_time:
            texts = table.column_texts(column)
            spellings = self._spell(list(texts), heading)
            if unread := sorted(text for text in texts if is_numeric_date(text) and text not in spellings):
                reason = (
                    f"{brief(unread[0])} may have the day or the month first. Set day_first under include."
                )
                self._context.left_out.append(
                    LeftOut(f"the dates of column {column_letters(column)}", reason)
                )
        is_alone = not self._is_dated and not any(names_time(table.heading(at)) for at in self._stubs)
        is_alone = is_alone and 2 * sum(kind in YEAR + TIME for kind in kinds) > len(kinds)
        is_period = is_time and (names_time(heading) or column == self._stubs[0] or not heading or is_alone)
        is_period = is_period and LISTS["years"].isdisjoint(
            words_of(heading)[-1:] if column != self._stubs[0] else ()
        )
        is_plain = (
            _are_codes(sample(table, column))
            or self._is_verbatim
            or not is_leading
            or len(set(sample(table, column))) > _MOST_PARSED // 5
        )
        if self.roles.get(column) != "period" and not is_period and (is_plain or is_time):
            self._verbatim.add(column)
            return partial(self._plain_name, heading)
        place: Place = (
            "name" if column != self._label_column else "label" if self._is_dated else "dated label"
        )
        return partial(self._name, heading, place, spellings)

    def plain_columns(self) -> list[int]:
        """The stub columns in which each text is a facet just as it stands, and plays no role."""
        found = []
        for at in self._stubs:
            texts = self._table.column_texts(at)
            if at in self._verbatim:  # only a few short texts are anything but a name
                texts = {
                    text
                    for text in texts
                    if not text.isdecimal()
                    and (not text.isascii() or text.lower().startswith(_NO_NAME_STARTS))
                }
            names = self._names[at]
            if at != self._label_column and all(
                names[text].name == text and not names[text].has_role for text in texts
            ):
                found.append(at)
        return found

    def _plain_name(self, heading: str, text: str) -> Heading:
        return Heading() if text.lower() in _NO_NAME or is_total(text, heading) else Heading(text)

    def _name(self, heading: str, place: Place, spellings: dict[str, str], text: str) -> Heading:
        if text.lower() in _NO_NAME or is_total(cleaned(text), heading or "-"):
            return Heading(is_total=text.lower() not in _NO_NAME)
        if is_numeric_date(text) and text not in spellings:
            return Heading(text)
        if place == "name" and text.lower().endswith(" total") and not text[0].isdigit():
            text = text[: -len(" total")].rstrip(" ,-–")  # a pivot table's subtotal
        found = heading_of(spellings.get(text, text), place)
        if place == "name" and found.name and found.said.basis and heading:
            return replace(found, said=found.said._replace(basis=""))
        return found

    def _measure(self, text: str) -> Heading:
        """The role of a row's unit and scale, which come joined by a tab."""
        unit, _, scale = text.partition("\t")
        stated = None if self._is_verbatim else measure_of(unit)
        is_silent = folded(unit) in ("", "number", "units", "count", "ratio", "index", *_NO_NAME)
        measure = stated or Measure(None if is_silent else unit)
        measure = measure._replace(scale=measure.scale if measure.scale > 1 else ONE * (scale_of(scale) or 1))
        return Heading(said=Said(measure, basis_of(unit) if not stated else "", True))

    def columns(self, band: int | None) -> dict[int, Meaning]:
        """The meaning of each value column, under a band of units."""
        if band not in self._bands:
            table = self._table
            steps = band_steps(table, band) if band is not None else {}
            last = table.header_rows[-1] if table.header_rows[1:] else None
            replaced = last if steps and last is not None and is_band(table, last) else None
            self._bands[band] = {
                at: self.meaning(
                    at,
                    [
                        *(s for s in table.column_path(at) if s.row != replaced),
                        *filter(None, [steps.get(at)]),
                    ],
                )
                for at in table.value_columns
            }
        return self._bands[band]

    def meaning(self, column: int, steps: list[Step]) -> Meaning:
        """What some headings say of a column."""
        if self.roles.get(column) == "value":
            return Meaning(self._context.file.mending.measure)
        headings = self._column_headings(steps)
        names = [each.name for each in headings if each.name and each.word[0] != "["]
        if (
            names
            and names[-1].lower() in LISTS["bare"]
            and (names[1:] or (self.has_row_labels and names[-1].lower() != "estimate"))
        ):
            names.pop()
        label = self._context.file.mending.measure or (
            names.pop() if names and not self.has_row_labels else None
        )
        free = (
            key
            for key in ("group", "subgroup", *(f"group {n}" for n in range(3, 14)))
            if key not in self.keys.values()
        )
        word = next((each.word for each in reversed(headings) if not each.name and each.time == NO_TIME), "")
        roles = tuple(each for each in reversed(headings) if each.has_role or each.word[:1] == "[")
        return Meaning(label, dict(zip(free, names, strict=False)), roles, word=word)

    def rows(self) -> Iterator[tuple[int, RowPath, Meaning]]:
        """Each row that may hold figures, with its meaning."""
        above = Meaning()
        for row, path in self._table.row_paths(
            ditto=not (self._context.file.are_rows_complete or self.is_long)
        ):
            meaning = self.row(path)
            if meaning.roles and self._qualifies(path, meaning, above):
                said = tuple(replace(each, statistics=()) for each in above.roles)
                meaning = replace(above, roles=(*meaning.roles, *said))
            else:
                above = meaning
            yield row, path, meaning

    def _qualifies(self, path: RowPath, row: Meaning, above: Meaning) -> bool:
        """Whether a row such as "95% CI" holds more of the named row above it."""
        own = row.roles[0]
        is_aside = not own.name and own.statistics[:1] in (
            ("CI",),
            ("SE",),
            ("SD",),
            ("range",),
            ("IQR",),
            ("p-value",),
        )
        return (
            is_aside
            and len(path.stubs) == 1
            and bool(above.label)
            and row.label in (None, above.about.get("section"))
        )

    def row(self, path: RowPath) -> Meaning:
        meaning, own, extra = Meaning(is_indented=path.is_indented), [], {}
        place: Place = "label" if self._is_dated else "dated label"
        sections = [heading_of(step.text, place) for step in path.sections]
        names = [each.name for each in sections if each.name and not is_total(each.name, self._corner)]
        meaning.about = dict(zip(SECTION_KEYS, names, strict=False))
        for _, column, text in path.stubs:
            if column not in self._names:
                extra[self.roles[column]] = text
                continue
            heading = self._names[column][text]
            if heading.name and column == self._label_column and not heading.name.isdecimal():
                meaning.label = heading.name
            elif heading.name:
                meaning.about[self.keys[column]] = heading.name
            if heading.has_role:
                own.append(heading)
        if self.has_row_labels and not meaning.label and not self.is_long:
            worded = [key for key, name in meaning.about.items() if not name.isdecimal()]
            meaning.label = meaning.about.pop(worded[-1]) if worded else None
        if "unit" in extra or "scale" in extra:
            own.append(self._measures[f"{extra.get('unit', '')}\t{extra.get('scale', '')}"])
        if extra:
            meaning.fields = {key: text for key, text in extra.items() if key in FIELDS}
        meaning.roles = tuple(reversed(own))
        # A balance's day is not that of the movements under it.
        meaning.outer = tuple(
            each
            for each in reversed(sections)
            if each.has_role and not (each.name and each.time.part and not each.time.length)
        )
        return meaning

    @property
    def _corner(self) -> str:
        return self._table.heading(self._stubs[0]) if self._stubs else "-"


@lru_cache(maxsize=1024)
def _as_name(heading: Heading) -> Heading:
    if heading.scenario not in ("budget", "forecast"):
        return heading
    return replace(heading, name=split_measure(heading.word, True)[0], scenario="")


def _is_title(corner: str) -> bool:
    """Whether the text over the rows' names speaks of the whole table."""
    return len(corner) > _LONGEST_KEY or stated_measure(corner).scale > 1 or bool(_sign(corner))


def _are_codes(texts: Sequence[str]) -> bool:
    """Whether names are short codes, among which "SD" and "SE" are places and no statistics."""
    names = set(texts)
    return len(names) > 1 and 5 * sum(len(text) <= 3 and text.isupper() for text in names) > 4 * len(names)


def _is_unit(text: str) -> bool:
    """Whether a heading under another is that one's unit: "kg", but not "Week"."""
    return (
        len(text) > 1
        and text[0].isalpha()
        and not text.istitle()
        and not text.isupper()
        and bool(measure_of(text))
    )


def _sign(text: str) -> str:
    return "".join(sign for sign in f"%{CURRENCY_SIGNS}" if sign in text)
