"""What the titles, notes and cover sheets around the tables of a file say of them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import filterfalse, product, takewhile

from numguard_spacy.document import Document, Grid, Paragraph
from numguard_spacy.evidence.calendars import month_of_year_end, reported_period, year_end
from numguard_spacy.evidence.context import FileContext, TableContext
from numguard_spacy.evidence.dates import order_of_dates
from numguard_spacy.evidence.figures import settled_mark, shown_figures
from numguard_spacy.evidence.front_matter import is_contents, is_front_matter
from numguard_spacy.evidence.numbered import in_full, titles_number_periods
from numguard_spacy.evidence.scale_notes import plain_scale
from numguard_spacy.evidence.scenarios import plans_among
from numguard_spacy.evidence.steps import TO_DATE, heading_of
from numguard_spacy.evidence.times import NO_TIME, Time, combined, title_time, whole_time
from numguard_spacy.evidence.titles import (
    MOST_TITLES,
    TITLE_LINES,
    captions_first,
    is_remark,
    lead_in,
    set_facets,
    titled,
)
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.headings import (
    NO_MEASURE,
    Measure,
    corner_measure,
    is_money,
    nearest_measure,
    stated_measure,
)
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.quantities.scaling import COUNTED, Look, basis_of, names_indicators
from numguard_spacy.quantities.statistics import statistics_in
from numguard_spacy.tables import Table, find_tables
from numguard_spacy.tables.cells import LISTS, LONGEST, NUMBER, folded, lacks_year, text_of, words_of
from numguard_spacy.tables.names import cleaned

_TOP = 40  # rows of a sheet in which a cover's statements are looked for
_SAMPLE = 200  # cells of a column
_OF_ALL = re.compile(
    r"(?i)\b(?:all|tabular) (?:\w+ )?(?:amounts|figures|values|numbers)\b|\bunless (?:otherwise|stated)"
    r"|^\W*(?:notes?:? )?(?:amounts|figures|values|numbers|dollars)(?: are)?(?: \w+ed| shown)? in\b"
)
_UNITS = re.compile(r"(?im)^units?(?: of measure)?:\s*(.{1,100})$")  # among the notes
_PAIR = re.compile(r"-?\d+(\.\d+)? ?\([\d.]+\)")
_SHARE = re.compile(r"\d ?\( ?[\d.]+ ?%\)")
_SCALE = re.compile(r"(?i)thousand|illion|000|crore|lakh")
_OF_TABLES = re.compile(r"(?i)\b(?:tables|tabular|throughout|in this (?:report|document))\b")
_IN_BRACKETS = re.compile(r"(?i)(?: \w+){0,2} in (?:square )?(?:parenthes|bracket)")
_PERCENT_TITLE = re.compile(
    r"(?i)^(?:table [\w.-]+\W+)?(?:percent(?:age)?s?|proportion|prevalence)\b"
    r"(?! (?:and|change))"
)


def tables_in(document: Document, file: FileContext) -> list[tuple[Grid, list[TableContext]]]:
    """Each grid of a document, with its tables. This completes `file` from what the document states."""
    found: list[tuple[Grid, list[TableContext]]] = []
    above: list[Paragraph] = []
    blocks, standing = captions_first(document.blocks), NO_MEASURE
    for at, block in enumerate(blocks):
        if isinstance(block, Paragraph):
            standing = _standing(block.text, blocks[at + 1 : at + 1 + MOST_TITLES]) or standing
            above.append(block)
            continue
        if file.mending.sheets and folded(block.name) not in map(folded, file.mending.sheets):
            continue
        tables = [] if is_contents(block, above) else list(filterfalse(is_front_matter, find_tables(block)))
        titles = [*lead_in(above), *block.caption.splitlines()]
        if not titles and found and found[-1][1] and tables and _continues(found[-1][1][-1].table, tables[0]):
            is_next = not any(
                is_remark(each.text.strip()) for each in above
            )  # past prose, only its scale holds on
            titles = [
                each for each in found[-1][1][-1].titles[::-1] if is_next or stated_measure(each).scale > 1
            ]
        elif not (titles or above or block.is_sheet) and found and tables and _is_in_short(tables[0]):
            titles = [
                each for last in found[-1][1][-1:] for each in last.titles if stated_measure(each).scale > 1
            ]
        if tables:
            tables[-1].notes += _notes_below(blocks[at + 1 : at + 2 + TITLE_LINES])
        found.append((block, [titled(table, file, titles) for table in tables]))
        for context in found[-1][1]:
            context.standing = standing
        above = [] if tables or block.is_sheet else [*above, *_as_paragraphs(block)]
    _read_cover([grid for grid, _ in found if grid.is_sheet], file)
    contexts = [context for _, each in found for context in each]
    set_facets(contexts)
    file.numbers_periods = titles_number_periods(contexts)
    _read_notation(contexts, file)
    file.fiscal_year_end = file.fiscal_year_end or year_end(contexts)
    plans = plans_among([each.table.grid.name if each.table.grid.is_sheet else "" for each in contexts])
    for context, plan in zip(contexts, plans, strict=True):
        context.scenario = plan or file.scenario
        _read_titles(context)
    file.current = file.period or reported_period(contexts)
    return found


def _standing(text: str, below: Sequence[Paragraph | Grid]) -> Measure | None:
    """The scale of money that a line states for the rest of a report, and not for one table under it."""
    if len(text) > LONGEST or not _SCALE.search(text):
        return None
    prose = takewhile(lambda block: isinstance(block, Paragraph), below)
    heads_prose = any(isinstance(block, Paragraph) and len(block.text) > LONGEST for block in prose)
    is_general = _OF_ALL.search(text) and (heads_prose or _OF_TABLES.search(text))
    if not (is_general or (heads_prose and text[0] + text[-1] == "()")):
        return None
    measure = stated_measure(plain_scale(text))
    share_scale = measure.share_scale or (ONE if measure.unit else None)
    return measure._replace(share_scale=share_scale) if measure.scale > 1 else None


def _is_in_short(table: Table) -> bool:
    """Whether a table shows money or shares, and no figure so large that it must be written in full."""
    cells = ((row, at) for row in table.body_rows[:_SAMPLE] for at in table.value_columns)
    figures = [each for cell in cells if table.kind(*cell) == NUMBER for each in shown_figures(table, *cell)]
    amounts = [each.value for each in figures if is_money(each.measure.unit) and each.value]
    has_cents = all(each.as_tuple().exponent == -2 for each in amounts)
    has_shares = any(basis_of(table.text(row, table.left)) == "shares" for row in table.body_rows[:_SAMPLE])
    is_scalable = not has_cents or (has_shares and not amounts)
    return is_scalable and not any(Look.of(each.value).is_huge for each in figures if each.value)


def _notes_below(blocks: Sequence[Paragraph | Grid]) -> list[str]:
    """The legend or the statement of scale straight under a table, unless it may as well head the next."""
    if not blocks or not isinstance(first := blocks[0], Paragraph):
        return []
    if not _OF_ALL.match(first.text):
        return [first.text] if any(_bracketed(first.text[:LONGEST])) else []
    is_note = bool(LISTS["notes"].intersection(words_of(first.text)[:1]))
    return [first.text] if is_note or all(isinstance(block, Paragraph) for block in blocks) else []


def _as_paragraphs(grid: Grid) -> Iterator[Paragraph]:
    """The lines of a grid that only lays out a title."""
    for row in grid.rows[-MOST_TITLES:]:
        if text := " ".join(filter(None, map(text_of, row))):
            yield Paragraph(text)


def _continues(first: Table, second: Table) -> bool:
    texts = [
        [step.text for at in table.value_columns[:2] for step in table.column_path(at)[-1:]]
        for table in (first, second)
    ]
    return texts[0] == texts[1] and not second.grid.is_sheet


def _read_titles(context: TableContext) -> None:
    table, file, mending = context.table, context.file, context.file.mending
    corners = [plain_scale(table.heading(at)[: 4 * LONGEST]) for at in table.stub_columns[:1]]
    cells = [table.text(row, at) for row in table.header_rows for at in table.stub_columns[:1]]
    corner = title_time(f"at {text}" if lacks_year(text) else text for text in map(cleaned, cells))
    lines = (
        context.titles[:8] if context.title or len(context.titles) <= 2 * MOST_TITLES else []
    )  # of remarks
    lines = [in_full(line) for line in lines] if file.numbers_periods else lines
    alone = next((time for line in context.titles[:2] if (time := whole_time(line))), None)
    sheet = whole_time(table.grid.name) if table.grid.is_sheet else None
    context.time = (
        Time(dated=mending.period)
        if mending.period
        else corner
        if corner != NO_TIME
        else alone or title_time(sorted(lines, key=is_remark))
    )
    if context.time == NO_TIME:
        context.time = sheet or Time(dated=context.file.named_period)
    context.is_to_date = any(map(TO_DATE.search, context.subjects[:1]))
    measures = list(map(corner_measure, (*corners, *(text[:LONGEST] for text in cells if cells[1:]))))
    measures += [
        stated_measure(plain_scale(text))
        for text in context.titles[: 2 * MOST_TITLES]
        if not _is_exempt(context, text)
    ]
    measures += [stated_measure(text) for text in table.notes if _OF_ALL.search(text)]
    measures += [stated_measure(plain_scale(text)) for text in _UNITS.findall("\n".join(table.notes))]
    measure = nearest_measure(measures)
    if measure == NO_MEASURE and _PERCENT_TITLE.match(context.title):
        measure = Measure("%")
    if measure == NO_MEASURE and not _has_no_amounts(context) and not _states_scale(table, file.measure):
        measure = file.measure
    is_open = measure == NO_MEASURE and context.standing != NO_MEASURE
    if is_open and not _states_scale(table, None) and _is_in_short(table):
        measure = context.standing
    context.measure = measure._replace(
        unit=mending.unit or measure.unit, scale=mending.scale or measure.scale
    )
    legends = (*cells, *context.titles[:2], *table.notes[:8])
    groups = [
        names for text in legends for names, _, _ in statistics_in(text[:LONGEST]) if len(set(names)) > 1
    ]
    groups += [names for text in legends for names in _bracketed(text[:LONGEST])]
    if not groups and _has_no_bare_shares(table):
        groups = [("spread",)]
    context.statistics = ("", *(name for names in groups for name in names)) if groups else ()


def _has_no_bare_shares(table: Table) -> bool:
    """Whether "4 (0.9)" is no count and its share: shares have their sign, or it stands amid "4.3 (0.8)"."""
    if any(_SHARE.search(text) for at in table.value_columns[:1] for text in table.sample(at)):
        return True
    cells = product(table.body_rows[:_SAMPLE], table.value_columns[:_TOP])
    pairs = {cell: pair[1] for cell in cells if (pair := _PAIR.fullmatch(table.text(*cell)))}
    means = [cell for cell, decimals in pairs.items() if decimals]
    rows, columns = {row for row, _ in means}, {at for _, at in means}
    return 0 < len(pairs) - len(means) < len(means) and all(
        row in rows and at in columns for row, at in pairs
    )


def _bracketed(legend: str) -> Iterator[tuple[str, ...]]:
    """The statistic of "Standard errors in parentheses"."""
    return (names for names, _, end in statistics_in(legend) if _IN_BRACKETS.match(legend, end))


def _has_no_amounts(context: TableContext) -> bool:
    """Whether a table's own title names a count, a price, or indicators of many kinds."""
    title = "".join(context.subjects[:1])
    return basis_of(title) in (*COUNTED, "price") or names_indicators(title)


def _states_scale(table: Table, measure: Measure | None) -> bool:
    """Whether some headings state a cover's scale, or any, for themselves. It is then not for the others."""
    steps = (step for at in table.value_columns for step in table.column_path(at))
    saids = (heading_of(step.text, "column").said for step in steps)
    scales = (each.measure.scale for each in saids if measure or not each.basis)
    return any(scale > 1 and (not measure or scale == measure.scale) for scale in scales)


def _is_exempt(context: TableContext, line: str) -> bool:
    """Whether a sheet's scale is not for this table, since it has no amounts."""
    is_shared = bool(context.table.titles) and any(line in text for text in context.table.sheet_titles)
    return is_shared and _has_no_amounts(context)


def _read_cover(grids: Sequence[Grid], file: FileContext) -> None:
    """Take the period, the fiscal year and a scale for all sheets from pairs of a key and a value."""
    period: list[tuple[str, str]] = []
    for grid in grids:
        rows = [
            cells for row in grid.rows[:_TOP] if 0 < len(cells := [each for each in row if text_of(each)]) < 3
        ]
        for cells in rows:
            line = " ".join(map(text_of, cells))[:LONGEST]
            key, _, value = (
                f"{text_of(cells[0]).rstrip(':')}:{text_of(cells[1])}" if cells[1:] else line
            ).partition(":")
            if folded(key) in LISTS["report_period"]:
                period.append((folded(key), value.strip()))
            if folded(key) in LISTS["year_end"] and (day := re.search(r"-(\d\d)-(\d\d)$", value)):
                line = f"FYE {day[2]} {date(2000, min(max(int(day[1]), 1), 12), 1):%b}"
            file.fiscal_year_end = file.fiscal_year_end or month_of_year_end(line)
            is_cover = (
                grid is grids[0]
                and len(grids) > 1
                and len(grid.rows) <= _TOP
                and max(map(len, grid.rows)) < 5
            )
            if is_cover and file.measure == NO_MEASURE and _OF_ALL.search(line):
                file.measure = stated_measure(line)
    if len({key for key, _ in period}) == len(period):  # a key that comes again is a column's heading
        for key, value in period:
            if found := parse_period(value, file.fiscal_year_end):
                file.period = file.period or (found.within("month") if "month" in key else found)


def _read_notation(contexts: Sequence[TableContext], file: FileContext) -> None:
    """Settle "1,234" and "01/02/2026" by the cells that can be read in only one way."""
    tables = [context.table for context in contexts]
    texts = [text for table in tables for at in table.stub_columns for text in table.sample(at)]
    texts += [text for table in tables for row in table.header_rows for text in table.texts(row)]
    figures = [text for table in tables for at in table.value_columns for text in table.sample(at)[:_SAMPLE]]
    # A file with semicolons or tabs may be from any country.
    is_open = any(each.grid.is_sheet and not (each.grid.name or each.grid.decimal_mark) for each in tables)
    file.decimal_mark = settled_mark(figures[:: len(figures) // (10 * _SAMPLE) + 1], None if is_open else ".")
    texts += figures
    file.day_first = order_of_dates(texts) if file.mending.day_first is None else file.mending.day_first


def stated_period(contexts: Sequence[TableContext], file: FileContext) -> str | None:
    """The period that a file says it is about: its cover's, or the one that all its titles name."""
    titled = {combined((context.time,), file.fiscal_year_end)[0] for context in contexts}
    period = file.period or (titled.pop() if len(titled) == 1 else None)
    return file.mending.period or (str(period) if period else None)
