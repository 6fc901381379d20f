"""The figures in a cell, and the notation that a file writes them in."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache, lru_cache

from numguard_spacy.document import Cell
from numguard_spacy.errors import InputError, brief
from numguard_spacy.quantities.digits import RUN, value_and_step
from numguard_spacy.quantities.headings import NO_MEASURE, Measure, measure_of
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.statistics import Figure
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.quantities.vocabulary import MAX_DIGITS, SCALES
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import (
    LETTER_CURRENCY,
    LIMIT,
    LONGEST,
    NUMBER,
    OUT_OF,
    PLAIN,
    YEAR,
    plain_figures,
)
from numguard_spacy.text.layout import Layout

_CLEAR_MAJORITY = 0.8  # of the cells: a few may have a slip of the pen
_SIGN = r"[-+−–]"
_GAPS = str.maketrans("", "", " '’")
_ALIKE = str.maketrans("23456789", "1" * 8)  # of the digits, only a zero bears on the marks
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_DIGITS = rf"[.,]?(?=\d){RUN.pattern}(?:[ '’](?=\d{{3}}(?!\d)){RUN.pattern})*+\.?"
_CURRENCY = rf"[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|[A-Z]{{3}}|{LETTER_CURRENCY}"
_FIGURE = re.compile(
    rf"(?P<bound>(?:[pP] ?)?[<>≤≥]=? ?)?(?:[pP] ?= ?|[~±] ?)?(?P<sign>{_SIGN})? ?(?P<open>\( ?)?"
    rf"(?P<currency>{_CURRENCY})? ?"
    rf"(?P<inner>{_SIGN}|\( ?)?(?P<digits>{_DIGITS})(?P<exponent>[eE][-+]?\d{{1,3}})?(?P<early> ?\))?"
    rf" ?(?P<unit>(?:[^\W\d_]|[%‰°¢{CURRENCY_SIGNS}])[^\d()\[\]±]{{0,40}})?(?P<close>\)|(?<! )-)?"
)
_ABSENT = re.compile(r"(?i)(?:n[earc]|nan|n/a|ref(?:\.|erence|erent)?|-?inf|∞|[-–—.]+) ?%?")
_FLAGS = re.compile(
    r"(?<=[\d)%\]]) ?(?:\[\w{1,3}\]$(?<!\d\])|\([a-z]\)|[a-z](?:,[a-z])+\b)"
    r"|[*∗†‡§¶#▲ᵃᵇᶜᵈᵉᶠᵍ¹²³⁴-⁹]+(?<!m[²³])"
)
_LETTER = re.compile(r"(?<=[)%\]]) ?[a-zA-Z]$|(?<=\d)[a-f](?= ?[(±])|(?:(?<=pts)|(?<=bps)|(?<=pp)) [FUA]$")
_GROUPS = re.compile(r"([^()\[\]±]*?) ?(?:± ?([^()\[\]]+?))?((?: ?[(\[][^()\[\]]+[)\]]){0,2})")
_BETWEEN = re.compile(
    r" to | ?[;:] ?|, ?(?=[-−–+])|, |(?<=\.\d),|(?<=\.\d\d),|(?<=[\d%]) ?[-–—−] ?(?=[-−–+.\d$£€N])"
)
_ENDS = ["lower", "upper"]
_NEGATIVE_END = re.compile(r"^\(([\d.]+)\)(?=%? to )|(?<= to )\(([\d.]+)\)(?=%?$)")  # "(3)% to (1)%"
_INNER_RANGE = re.compile(r"(.*\([^()\[\]]+?) ?\[([^()\[\]]+)\]\)")  # "5 (4-6 [1-9])"
_SIZE = re.compile(r"\(?[nN] ?= ?([\d,]+)\)?")
CLOCK = re.compile(r"(?:[01]?\d|2[0-4]):[0-5]\d")
_DURATION = re.compile(r"(\d{1,3}):([0-5]\d):([0-5]\d)")
_DECIMALS = re.compile(r"\d(?:\.(\d+))?(?![\d.,])")
_FORMAT_TEXT = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')


def stored_figure(cell: Cell) -> Figure:
    """The figure of a workbook's number, by its format."""
    assert isinstance(cell.value, Decimal)
    is_percent, measure, shown_in = _format(cell.number_format or "")
    return Figure(
        Decimal(f"{cell.value.scaleb(2):f}") if is_percent else cell.value, measure, shown_in=shown_in
    )


@lru_cache(maxsize=1024)
def _format(number_format: str) -> tuple[bool, Measure, int]:
    positive = number_format.partition(";")[0]
    pattern = _FORMAT_TEXT.sub("", positive)
    if "%" in pattern:
        return True, Measure("%"), 1
    texts = ["".join(parts) for parts in _FORMAT_TEXT.findall(positive)]
    text = "".join([*(sign for sign in pattern if sign in CURRENCY_SIGNS), *texts]).strip(" ()-+")
    commas = re.search(r"[0#?](,+)(?![,0#?])", pattern)
    measure = (
        Measure(None, SCALES[text.lower()])
        if text in ("K", "M", "MM", "B") or (text == "m" and commas)
        else measure_of(text) or NO_MEASURE
    )
    if commas and measure.scale > 1:  # the letter only says what the commas did
        return False, Measure(measure.unit), 0
    return False, measure, 1000 ** len(commas[1]) if commas else 1


def shown_figures(table: Table, row: int, column: int) -> Sequence[Figure]:
    """A first look at the figures of a cell, before its file's notation is known."""
    if isinstance((cell := table.cell(row, column)).value, Decimal):
        return [stored_figure(cell)]
    return figures_in(table.figure(row, column), ".") or ()


def first_value(table: Table, row: int, column: int) -> Decimal | None:
    figures = shown_figures(table, row, column) if table.kind(row, column) in NUMBER + YEAR else ()
    return figures[0].value if figures else None


def shown_decimals(table: Table, row: int, column: int) -> int | None:
    """How many decimals a number is shown with. A percentage, or one with no format, tells nothing."""
    cell = table.cell(row, column)
    if isinstance(cell.value, Decimal):
        text = _FORMAT_TEXT.sub("", (cell.number_format or "").partition(";")[0])
    else:
        text = table.figure(row, column) if table.kind(row, column) == NUMBER else ""
    digits = _DECIMALS.search(text)
    return len(digits[1] or "") if digits and "%" not in text else None


@lru_cache(maxsize=16384)
def _values(digits: str) -> dict[str, Decimal]:
    """What the number reader makes of some digits, by each decimal mark with which they make sense."""
    if digits.isdecimal():
        return dict.fromkeys(".,", Decimal(digits))
    whole = re.split("[.,·]", digits)[0].replace("’", "'")
    if whole and not value_and_step(whole):
        return {}
    plain = digits.translate(_GAPS)
    spellings = {
        ".": plain.removesuffix("."),
        ",": plain.translate(_SWAPPED_MARKS) if "·" not in plain else "?",
    }
    return {mark: found[0] for mark, spelling in spellings.items() if (found := value_and_step(spelling))}


def settled_mark(texts: Iterable[str], otherwise: str | None) -> str | None:
    """The decimal mark of the cells that can be read with only one. If they disagree, there is none."""
    counts: Counter[str] = Counter()
    for shape, cells in Counter(text.translate(_ALIKE) for text in set(texts)).items():
        for match in filter(None, (match for _, match in _parts(shape) or ())):
            if len(marks := "".join(_values(match["digits"]))) == 1:
                counts[marks] += cells
    mark = max(counts, key=counts.__getitem__, default=otherwise)
    return mark if not counts or counts[mark or ""] > _CLEAR_MAJORITY * counts.total() else None


@lru_cache(maxsize=16384)
def figures_in(text: str, mark: str | None) -> Sequence[Figure] | None:
    """The figures of a cell, or None for other text. Without a `mark`, "1,234" is refused."""
    if clock := _DURATION.fullmatch(text):
        hours, minutes, seconds = map(int, clock.groups())
        return [Figure(Decimal(3600 * hours + 60 * minutes + seconds), Measure("seconds"))]
    parts = None if CLOCK.fullmatch(text) else _parts(text)
    figures = [_read(match, role, mark, len(parts) == 1) for role, match in parts if match] if parts else None
    return _with_shared_scale(*figures) if figures and [each.role for each in figures] == _ENDS else figures


def _with_shared_scale(lower: Figure, upper: Figure) -> list[Figure]:
    """The ends of "$630 - $670 million" and "22-23%"."""
    is_shared = lower.measure.scale == 1 and (lower.value or 0) <= (upper.value or 0)
    measure = Measure(lower.measure.unit or upper.measure.unit, upper.measure.scale)
    return [lower._replace(measure=measure) if is_shared else lower, upper]


@lru_cache(maxsize=16384)
def _parts(text: str) -> list[tuple[str, re.Match[str] | None]] | None:
    """The figures of "79.2%", "19 (79.2%)", "19/24", "5.4 ± 4.1" or "0.72 (0.58 to NE)", by role."""
    if len(text) > LONGEST:
        return None
    if (plain := PLAIN.fullmatch(text)) and (first := _figure(plain[1])):
        return [("", first), ("second", _figure(plain[2]))] if plain[2] else [("", first)]
    text = OUT_OF.sub("/", LIMIT.sub("", plain_figures(text)))
    text = {"▲": "+", "↑": "+", "▼": "-", "↓": "-"}.get(text[:1], text[:1]) + text[1:]
    text = _LETTER.sub("", " ".join(_FLAGS.sub("", text).replace("+/-", "±").split()))
    if (size := _SIZE.fullmatch(text)) and (alone := _figure(size[1])):
        return [("size", alone)]
    if alone := _figure(text):
        return [("", alone)]
    if (inner := _INNER_RANGE.fullmatch(text)) and len(ends := _pair(inner[2], "")) == 2:
        extremes = [(role, _figure(end.strip())) for role, (_, end) in zip(("min", "max"), ends, strict=True)]
        return (outer := _parts(f"{inner[1]})")) and [*outer, *extremes]
    if not (groups := _GROUPS.fullmatch(_NEGATIVE_END.sub(r"-\1\2", text))):
        return None
    head, spread, asides = groups[1], groups[2], re.findall(r"[(\[]([^()\[\]]+)", groups[3])
    if "/" in head and not _figure(head):
        pieces = [("after" if at else "", piece) for at, piece in enumerate(head.split("/"))]
    else:
        pieces = _pair(head, "") if head else []
    pieces += [("spread", spread)] if spread else []
    for aside in asides:
        aside = re.sub(r"(?i)^ ?(?:\d\d ?% ?CI|range|IQR|S[DE])[ :,=]*", "", aside)
        if pieces and (size := re.fullmatch(r"(?i) ?(?:n ?=|(\d+) ?/) ?(\d+) ?", aside)):
            pieces += [("second", size[1])] * bool(size[1]) + [("size", size[2])]
        else:
            pieces += _pair(aside, "second" if pieces else "")
    parts = [(role, _figure(piece.strip())) for role, piece in pieces]
    is_read = all(
        match or _ABSENT.fullmatch(piece.strip())
        for (_, match), (_, piece) in zip(parts, pieces, strict=True)
    )
    return parts if parts and is_read else None


def _pair(text: str, role: str) -> list[tuple[str, str]]:
    """The two ends of an interval, or else the one figure."""
    text = text.strip()
    ends = [text] if _figure(text) else _BETWEEN.split(text, 1)
    return list(zip(_ENDS, ends, strict=True)) if len(ends) == 2 else [(role, text)]


@lru_cache(maxsize=16384)
def _figure(text: str) -> re.Match[str] | None:
    match = _FIGURE.fullmatch(text)
    if not match or text.count("(") != text.count(")") or len(match["digits"]) > MAX_DIGITS:
        return None
    if not _values(match["digits"]):
        return None
    return match if _affixes(*_around(match)) is not None else None


def _around(match: re.Match[str]) -> tuple[str, str]:
    suffix = (match["unit"] or "").strip()
    is_apart = bool(suffix) and match.string[match.start("unit") - 1] == " "
    return match["currency"] or "", " " * is_apart + suffix


@cache
def _reader() -> Reader:
    return Reader()


@lru_cache(maxsize=4096)
def _affixes(currency: str, suffix: str) -> Measure | None:
    """The unit and scale that the number reader finds around a figure, or None if it finds other words."""
    word = suffix.strip()
    is_scale = word.lower() in SCALES and (bool(currency) or suffix in ("K", "M", "B", "k", "m"))
    if (
        not is_scale
        and re.fullmatch(r" ?[a-fprx]| [ijnoquvwz]| ?[A-Z]| [A-Z]{2,4}(?<!USD|EUR|GBP)", suffix)
        and not (len(word) > 1 and measure_of(word))
    ):
        suffix = word = ""  # a footnote's or a significance test's letters
    if not currency and not word:
        return NO_MEASURE
    if currency[-1:] not in CURRENCY_SIGNS and not (len(currency) == 3 and currency.isupper()):
        in_dollars = _affixes("$", suffix)  # the reader knows only signs and codes
        return in_dollars and in_dollars._replace(unit=currency.rstrip("."))
    text = f"{currency}{' ' * currency.isalpha()}2{suffix}"
    found = _reader().read(Layout(text)).quantities
    if len(found) != 1 or found[0].start:
        return None
    quantity, unit = found[0], found[0].unit
    if quantity.end + quantity.tail < len(text) and not (quantity.noun and text.endswith(quantity.noun)):
        return None
    sign = currency or (word if word and word in CURRENCY_SIGNS else "")
    return Measure(sign or (unit.name if unit else quantity.noun), quantity.scale)


def _read(match: re.Match[str], role: str, mark: str | None, is_alone: bool) -> Figure:
    measure = _affixes(*_around(match)) or NO_MEASURE
    if match["bound"]:
        return Figure(None, measure, role, match[0])
    values = _values(digits := match["digits"])
    if match["currency"] in ("$", "£"):
        mark = None if mark == "," and "," in digits else mark or "."
    if len(set(values.values())) == 1 and not (mark in values and len(values) > 1):
        mark = next(iter(values))
    if mark is None:
        whole, fraction = re.sub("[.,]", "", digits), digits.replace(",", ".")
        raise InputError(f"{brief(match[0])} may be {whole} or {fraction}. Set decimal_mark under include.")
    signs = "".join(match[name] or "" for name in ("sign", "inner", "close")).strip("+() ")
    is_bracketed = "(" in match[0] and not signs
    value = Decimal(f"{'-' if signs or is_bracketed else ''}{values[mark]:f}{match['exponent'] or ''}")
    return Figure(value or abs(value), measure, role, is_bracketed=is_bracketed and is_alone)
