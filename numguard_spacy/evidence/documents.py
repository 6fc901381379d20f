"""The facts of a document's tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from numguard_spacy.document import Document, Grid, Paragraph
from numguard_spacy.errors import InputError
from numguard_spacy.evidence.context import FileContext, TableContext, column_letters
from numguard_spacy.evidence.front_matter import is_contents
from numguard_spacy.evidence.interpreting import Interpreter
from numguard_spacy.evidence.mending import Mending
from numguard_spacy.evidence.naming import tell_apart
from numguard_spacy.evidence.roles import check_mended
from numguard_spacy.evidence.surroundings import stated_period, tables_in
from numguard_spacy.evidence.times import combined, whole_time
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.factset import MAX_FACTS, TOO_MANY
from numguard_spacy.facts.origin import LeftOut, Passage, SourceTable
from numguard_spacy.quantities.vocabulary import SCALE_WORDS
from numguard_spacy.tables.cells import NUMBER, WORDS, kinds_of, text_of

_SCALE_NAMES = {scale: word for word, scale in SCALE_WORDS.items() if word.endswith("s")}
_ROLE_NAMES = {"note": "not read", "ignored": "ignored", "code": "a code, not read"}


def document_facts(
    document: Document, file: str, fiscal_year_end: int | None = None, *, prose: bool = False
) -> FactSet:
    """The facts of a document's tables. With `prose`, its paragraphs are a passage."""
    return read_tables(document, FileContext(file, fiscal_year_end=fiscal_year_end), prose)


def read_tables(document: Document, file: FileContext, prose: bool = False) -> FactSet:
    """As `document_facts`, with all that is known of the file."""
    names = {block.name for block in document.blocks if isinstance(block, Grid)}
    check_mended(file.mending.sheets, names, "sheet")
    grids = tables_in(document, file)
    contexts = [context for _, each in grids for context in each]
    _check_columns(contexts, file.mending)
    facts: list[Fact] = []
    given: set[str] = set()
    skipped = [LeftOut(each.place, each.reason) for each in document.skipped if each.may_hold_figures]
    sources = [SourceTable(file.name, left_out=skipped)] if skipped and not file.mending.sheets else []
    for grid, tables in grids:
        is_index = not tables and is_contents(grid, ())
        unread = [] if is_index else list(_outside(grid, tables))
        sources += [_read(context, facts, given) for context in tables]
        if unread or (not tables and grid.is_sheet):
            notes = [] if tables else ["a table of contents" if is_index else "no table"]
            sources.append(SourceTable(file.name, grid.name, notes=notes, left_out=unread))
    _name_sheets(facts, {grid.name for grid, tables in grids if grid.is_sheet and tables})
    tell_apart(facts, given)
    text = "\n\n".join(block.text for block in document.blocks if prose and isinstance(block, Paragraph))
    return FactSet(
        facts,
        passages=[Passage(text, file.name)] if text.strip() else [],
        period=stated_period(contexts, file),
        fiscal_year_end=file.fiscal_year_end,
        tables=sources,
    )


def refuse_if_empty(facts: FactSet) -> FactSet:
    """Refuse evidence in which nothing could be read, with the first cause."""
    causes = [
        ", ".join(filter(None, (table.table, str(part)))) for table in facts.tables for part in table.left_out
    ]
    if not facts.passages and (not facts.facts or (causes and not any(map(_holds_something, facts)))):
        raise InputError(causes[0] if causes else "found no table of figures or of records")
    return facts


def _holds_something(fact: Fact) -> bool:
    return fact.value is not None or bool(fact.sentence)


def _check_columns(contexts: Sequence[TableContext], mending: Mending) -> None:
    if mending.ignore or mending.names:
        headings = {
            text
            for table in (context.table for context in contexts)
            for at in (*table.stub_columns, *table.value_columns)
            for text in (
                table.heading(at),
                column_letters(at),
                *(step.text for step in table.column_path(at)),
            )
        }
        check_mended((*mending.ignore, *mending.names), headings, "column")


def _read(context: TableContext, facts: list[Fact], given: set[str]) -> SourceTable:
    """Add a table's facts, and say how it was read."""
    table, before = context.table, len(facts)
    interpreter = Interpreter(context)
    facts += islice(interpreter, MAX_FACTS + 1 - before)
    if len(facts) > MAX_FACTS:
        raise InputError(TOO_MANY)
    given |= interpreter.given_names
    context.left_out += _unread_columns(context, interpreter.axes.roles)
    notes = list(_described(context, interpreter.axes.roles))
    place = context.file.name, table.grid.name, context.title, table.grid
    regions = (
        table.header_rows,
        table.body_rows,
        {*table.stub_columns, *table.value_columns, *table.completions.values()},
        table.stub_columns,
    )
    return SourceTable(*place, *regions, len(facts) - before, notes, context.left_out)


def _unread_columns(context: TableContext, roles: dict[int, str]) -> Iterator[LeftOut]:
    """The columns with numbers that are neither figures nor names. Codes and ignored columns are no loss."""
    table = context.table
    numbered = {at for kinds in table.shapes for at, kind in enumerate(kinds) if kind == NUMBER}
    for at in sorted(numbered - {*table.stub_columns, *table.value_columns, *table.completions.values()}):
        if roles.get(at) not in ("code", "ignored"):
            reason = "it holds notes" if at in roles else "its numbers are neither figures nor names of rows"
            yield LeftOut(f"column {column_letters(at)}", reason)


def _described(context: TableContext, roles: dict[int, str]) -> Iterator[str]:
    unit, scale, _ = context.measure
    if unit or scale != 1:
        name = None if scale == 1 else _SCALE_NAMES.get(scale, f"{scale}s")
        yield "in " + " of ".join(filter(None, (name, unit)))
    if period := combined((context.time,), context.file.fiscal_year_end)[0]:
        yield f"period {period}"
    if context.file.decimal_mark == ",":
        yield "decimal commas"
    for role, said in _ROLE_NAMES.items():
        if unread := [context.table.heading(at) or column_letters(at) for at in roles if roles[at] == role]:
            yield f"{said}: {', '.join(unread)}"


def _outside(grid: Grid, contexts: Sequence[TableContext]) -> Iterator[LeftOut]:
    """The numbers of a grid that stand in no table."""
    tables = [context.table for context in contexts]
    if sum(len(table.header_rows) + len(table.body_rows) for table in tables) == len(grid.rows):
        return
    inside = {row for table in tables for row in (*table.header_rows, *table.body_rows)}
    for row in (row for row in range(len(grid.rows)) if row not in inside):
        texts = list(filter(None, map(text_of, grid.rows[row])))
        is_numbered = kinds_of(texts).startswith(NUMBER + WORDS) and texts[0].replace(".", "").isdecimal()
        kinds = kinds_of(texts[is_numbered:])  # a title's or a note's own number is no figure
        if NUMBER in kinds and (tables or grid.is_sheet):
            yield LeftOut(f"row {row + 1}", "its numbers stand outside any table")


def _name_sheets(facts: Sequence[Fact], sheets: set[str]) -> None:
    """Make a facet of a sheet's name where nothing else tells its facts from those of another."""
    if len(sheets) < 2:
        return
    seen: dict[tuple[object, ...], dict[str, object]] = defaultdict(dict)
    for fact in facts:
        if fact.origin and fact.about.get("statistic") != "N":
            seen[fact.name, fact.origin.title, fact.unit, *fact.about.values()][fact.origin.table] = (
                fact.value
            )
    needed = {sheet for values in seen.values() if len(set(values.values())) > 1 for sheet in values}
    for fact in facts:
        if (
            fact.origin
            and (sheet := fact.origin.table) in needed
            and not whole_time(sheet)
            and not sheet.isdecimal()
        ):
            fact.about = {**fact.about, "sheet": sheet}
            fact.name = f"{fact.name[:-1]},{sheet}]" if fact.name.endswith("]") else f"{fact.name}[{sheet}]"
