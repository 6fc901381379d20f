"""Which of the lines above a table are its title, and what that says its figures are of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from numguard_spacy.document import Grid, Paragraph
from numguard_spacy.evidence.context import FileContext, TableContext
from numguard_spacy.evidence.steps import heading_of
from numguard_spacy.evidence.times import is_imprint, times_in, whole_time
from numguard_spacy.quantities.headings import measure_of, stated_measure
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import LISTS, LONGEST, folded, is_notation, words_of
from numguard_spacy.tables.names import cleaned

MOST_TITLES = 6  # paragraphs above a table
TITLE_LINES = 3
BY = re.compile(r"(?i),? by ")

_MOST_IN_NAME = 5  # words before a full stop: "Acme Holdings, Inc."
_LONGEST_TITLE = 160  # characters: a longer paragraph is prose, and only its last sentence leads in
_NUMBER = r"(?: ?[:–-] ?(?=\d)| no\.? ?|[ _]?)[\w.-]*\d"
_NUMBERED = re.compile(rf"(?i)(?:table|tab\.|exhibit|listing){_NUMBER}")
_CAPTION = re.compile(rf"{_NUMBERED.pattern}\w*(?:[.:]| [-–—]|$| (?-i:[A-Z]))")
_TABLE_NUMBER = re.compile(rf"(?i)^(?:table|tab\.|exhibit|figure|listing|note){_NUMBER}[\w.]*[ :.–—-]*")
_STATED_TITLE = re.compile(r"(?i)(?:data ?set|title|table|report(?: name)?): (?=\w)")
_KEY_AND_VALUE = re.compile(r"([^\W\d][\w ]{1,30}?) ?[:=] ?(\S.{0,100})")
# A legend of the table before, or the name of the program that printed this one.
_FURNITURE = re.compile(r"[A-Z]{2,8} ?= ?[A-Z][a-z]|The [A-Z]+ (?:Procedure|System)$")
_NO_TITLE = re.compile(r"(?i)\d{1,3}|.{1,80}\s?\.(?:jpe?g|png|gif|svg)")  # a page number, or a picture
_PRESENTED = re.compile(
    r"(?i)(?:the )?(?:following table|table below) (?:presents|shows|summari[sz]es|sets (?:forth|out)) "
    r"(?:(?:our|the|a summary of|components of) )*+(?!information|certain|selected|(?:a )?reconciliation)"
)
_CIRCUMSTANCE = re.compile(r", | (?:for|as of|as at|during|at) (?=the |fiscal|[A-Z\d])")
_SAYS = re.compile(
    r"Notes? (?:on|about|regarding) |(?:\w+ ){1,2}(?<!who )(?<!that )(?:are|is) "
)  # "Figures are rounded"
_LEAD_IN = re.compile(r"(?i)\b(?:following|follows|below)\b")  # a sentence, which names no measure


def captions_first(blocks: Sequence[Paragraph | Grid]) -> list[Paragraph | Grid]:
    """A document's blocks, with each numbered caption above its table, if it puts them below."""
    marks = "".join(
        "t" if isinstance(block, Grid) else "c" if _CAPTION.match(block.text) else "p" for block in blocks
    )
    ordered = list(blocks)
    if marks.count("tc") > len(re.findall(f"cp{{0,{TITLE_LINES - 1}}}t", marks)):
        for found in re.finditer("tc", marks):
            ordered[found.start() : found.end()] = ordered[found.start() : found.end()][::-1]
    return ordered


def lead_in(paragraphs: Sequence[Paragraph]) -> list[str]:
    """The title lines above a table, or the sentence that introduces it."""
    lines: list[str] = []
    has_heading = False
    near = [each.text for each in paragraphs[-TITLE_LINES:]]
    if numbered := [at for at, text in enumerate(near) if _CAPTION.match(text)]:
        return [line for text in near[numbered[-1] :] for line in text.splitlines() if line.strip()]
    for paragraph in reversed(paragraphs[-MOST_TITLES:]):
        text = paragraph.text.strip()
        if folded(text) in LISTS["page_furniture"] or _NO_TITLE.fullmatch(text):
            if any(map(_names_table, lines)) and not text.isdecimal():
                break  # the title opens its page
            continue
        is_prose = len(text) > _LONGEST_TITLE or (text.endswith(".") and len(text.split()) > 12)
        if is_prose and paragraph.kind != "heading" and not _NUMBERED.match(text):
            last = re.split(r"(?<=[a-z)]\.) (?=[A-Z])", text)[-1]
            leads = last.endswith(":") or re.search(r"(?i)\b(?:table|follow\w*|below)\b", last)
            lines += [last[-2 * LONGEST :]] if leads and all(map(is_notation, lines)) else []
            break
        if has_heading and paragraph.kind != "heading":
            break
        if is_remark(text) and any(map(_names_table, lines)):
            break  # a remark that closes what stands above
        lines += reversed(text.splitlines())
        has_heading = paragraph.kind == "heading" and not is_notation(text)
        if _NUMBERED.match(text) or (has_heading and len(paragraphs) > TITLE_LINES):
            break
    return [line for line in reversed(lines) if line.strip()]


def titled(table: Table, file: FileContext, outer: Sequence[str]) -> TableContext:
    """A table with its title. `outer` has the lines that stand above its grid."""
    lines = [
        " ".join(line.split())
        for text in (*outer, *table.sheet_titles, *table.titles)
        for line in text.splitlines()
    ]
    lines = [line[: 4 * LONGEST] for line in lines if any(map(str.isalnum, line))]
    corner = " ".join(table.heading(table.stub_columns[0]).split()) if table.stub_columns else ""
    is_titled = _names_table(corner) and len(corner.split()) > 5 and stated_measure(corner).scale > 1
    heads = list(takewhile(lambda line: folded(line).rstrip(":") not in LISTS["notes"], lines))
    heads = heads if table.grid.is_sheet and not any(map(_NUMBERED.match, lines[len(heads) :])) else lines
    named = [cleaned(line) for line in ([corner] if is_titled else heads) if _names_table(line)]
    short = [line for line in named if len(line) <= _LONGEST_TITLE or _NUMBERED.match(line)] or named[-1:]
    short = [line for line in short if not is_remark(line)] or short
    if short and not any(_TABLE_NUMBER.sub("", line) for line in short):  # a long title, and its number apart
        short = [*(line for line in named[:1] if line not in short), *short]
    numbered = max((at for at, line in enumerate(short) if _NUMBERED.match(line)), default=None)
    if numbered is None and (stated := [line for line in short if _STATED_TITLE.match(line)]):
        short = [stated[-1].partition(": ")[2]]
    elif numbered is None and len(heads) > 2 * MOST_TITLES:  # a page of remarks has no title
        short = []
    own = short[-TITLE_LINES:] if numbered is None else short[numbered:][:TITLE_LINES]
    above = [line for line in short[: numbered or 0][-TITLE_LINES:] if not _NUMBERED.match(line)]
    title = "; ".join(filter(None, (" ".join(own), *above)))[:LONGEST]
    subjects = own[::-1] if numbered is None else own
    return TableContext(
        table, file, lines[::-1], title, subjects, next(filter(None, map(_subject, subjects)), None)
    )


def set_facets(contexts: Sequence[TableContext]) -> None:
    """Make facets of the lines that tell like tables apart, such as "Region: North" and "Region: South"."""
    alike: dict[tuple[str, ...], list[TableContext]] = defaultdict(list)
    for context in contexts:
        table = context.table
        alike[
            *map(table.heading, table.value_columns[:2]), table.text(table.body_rows[0], table.left)
        ].append(context)
    for group in (group for group in alike.values() if group[1:]):
        stated = [dict(_keys_and_values(context.titles[: 2 * MOST_TITLES][::-1])) for context in group]
        counts = Counter(key for key, _ in {pair for each in stated for pair in each.items()})
        for context, each in zip(group, stated, strict=True):
            names = {key: heading_of(text, "label").name for key, text in each.items() if counts[key] > 1}
            context.about = {key: name for key, name in names.items() if name}


def _keys_and_values(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    for line in lines:
        is_own = _names_table(line) and not _NUMBERED.match(line) and not _STATED_TITLE.match(line)
        if is_own and (pair := _KEY_AND_VALUE.fullmatch(line)) and folded(pair[1]) not in LISTS["notes"]:
            yield folded(pair[1]), pair[2]


def is_remark(line: str) -> bool:
    """Whether a line is a whole sentence, a credit or a link, as titles seldom are."""
    is_sentence = (line.endswith(".") or bool(_SAYS.match(line))) and len(line.split()) > _MOST_IN_NAME
    is_credit = ": " in line and folded(line.partition(":")[0]) in LISTS["credits"]
    return (is_sentence or is_credit or "://" in line) and not _NUMBERED.match(line)


def _names_table(line: str) -> bool:
    """Whether a line above a table says more than its units, its period or when it was made."""
    is_unit = is_notation(line) or measure_of(line.strip("()[]")) or (line[:1] in "([" and line[1:2] != ")")
    return not (is_unit or whole_time(line) or is_imprint(line) or _FURNITURE.match(line))


def _subject(title: str) -> str | None:
    """What a title says its figures are of: "Revenue", for "Table 2. Revenue by region, 2026"."""
    text = _TABLE_NUMBER.sub("", title)
    if presented := _PRESENTED.match(text):
        text = _CIRCUMSTANCE.split(text[presented.end() :])[0]
    elif _LEAD_IN.search(text):
        return None
    for _, start, end, _ in reversed(times_in(text)):
        text = text[:start] + text[end:]
    if by := BY.search(text):
        is_ranking = not LISTS["rankings"].isdisjoint(words_of(text[: by.start()]))  # "Top clients by fees"
        text = text[by.end() :] if is_ranking else text[: by.start()].rpartition(": ")[2]
    return heading_of(text.strip(" ,:.-–"), "label").name[:200] or None
