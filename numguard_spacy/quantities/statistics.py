"""Which statistic each figure of a cell is, by its shape and by what the headings call it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.quantities.headings import NO_MEASURE, Measure, unit_named
from numguard_spacy.tables.names import without

SPREADS = ("SD", "SE")

_PATTERNS = lexicon.load("tables")["statistics"]
_STATISTICS = list(_PATTERNS)
_STATISTIC = re.compile(
    "(?i)(?<![^\\W_])(?:" + "|".join(f"({each})" for each in _PATTERNS.values()) + ")(?![^\\W_])"
    r"|(?<=n)(%)"
)
_JOINT = re.compile(r"(?:[\s,;:/±+()\[\]-]|\bor\b|\band\b)*")
_ONE_OF_CODES = re.compile(r"\b[A-Z]{2} ?(?:\+|or|and) ?$")  # "CR + PR + SD"
_KIND_OF_MEAN = re.compile(r"(?i)\b(?:ls|squares?|adjusted|geometric|in|of)$")  # part of the name
_TESTED = re.compile(r"(?i)\((?:group|time|treatment|trend|interaction)\b")  # "P (group × time)"
_ALONE = ("lower", "upper", "min", "max", "count")  # ordinary words, unless they stand alone or in a group
_PLAIN_ENDS = ("lower", "upper", "from", "to")
_COMPANIONS = ("SD", "SE", "CI", "range", "IQR")
_ENDS = {"range": ("min", "max"), "IQR": ("Q1", "Q3"), "CI": ("lower", "upper")}
_SINGLE = ("mean", "median", "SD", "SE", "min", "max", "lower", "upper", "p-value", "events", "N", "Q1", "Q3")
_LEAST_ANSWERED = Decimal("0.7")  # of a group: percentages leave out those with missing data


class Figure(NamedTuple):
    """A value as a cell shows it, before any heading's scale. A bound such as "<1%" has no value."""

    value: Decimal | None
    measure: Measure = NO_MEASURE
    role: str = ""  # in a cell of several: "after" a slash, "second", "spread", "lower", "max"
    bound: str = ""
    is_bracketed: bool = False  # alone in its cell: "(12)" is negative, unless the headings say otherwise
    shown_in: int = 1  # 1000 where a number format shows the stored value in thousands


class Part(NamedTuple):
    """A figure with its statistic. A count and its percentage have none."""

    figure: Figure
    statistic: str = ""
    is_count: bool = False  # so it takes no unit from the headings
    is_share: bool = False  # of the count beside it

    def held(self, measure: Measure) -> Measure:
        """What holds for this figure of the headings' measure. A count is in no unit of measurement."""
        if not self.is_count:
            return measure
        is_amount = not measure.unit or unit_named(measure.unit).kind in ("money", "count")
        return measure if is_amount and self.statistic not in ("N", "p-value") else self.figure.measure


def statistics_in(text: str) -> list[tuple[tuple[str, ...], int, int]]:
    """The groups of statistics that a text names, such as "mean (SD)", with their offsets."""
    groups: list[tuple[tuple[str, ...], int, int]] = []
    for match in _STATISTIC.finditer(text):
        name = _STATISTICS[min((match.lastindex or 1), len(_STATISTICS)) - 1]
        if name == "%" and text[: match.start()].rstrip()[-1:].isdigit():
            continue
        if name in SPREADS and _ONE_OF_CODES.search(text, 0, match.start()):
            continue
        if match[0] == "min" and match[0] != text and "max" not in text:  # minutes
            continue
        if groups and _JOINT.fullmatch(text, groups[-1][2], match.start()):
            groups[-1] = (*groups[-1][0], name), groups[-1][1], match.end()
        else:
            groups.append(((name,), *match.span()))
    return groups


def split_statistics(text: str, is_column: bool) -> tuple[str, tuple[str, ...]]:
    """The name and the statistics of "Age, mean (SD)". Those that are part of the name stay in it."""
    found: tuple[str, ...] = ()
    for names, start, end in reversed(statistics_in(text)):
        before, after, group = text[:start].rstrip(), text[end:].lstrip(), text[start:end]
        is_whole = not before.strip("([") and not after.strip(")]")
        is_aside = before[-1:] in ("(", "[", ",", ";", "-", "–", "—", "±") and after[:1] in (
            "",
            ")",
            "]",
            ",",
            "(",
        )
        names = names[1:] if names == ("count", "%", "count") else names  # "Frequency, % (n)"
        if names == ("count", "%") and before.endswith("="):  # the answer in "Smoker = No (%)"
            start += len("No")
        if names == ("%",) and not is_whole:
            continue
        if len(names) > 1:
            is_role = is_whole or (
                not group.replace(" ", "").isalpha() and not {"lower", "upper"} & set(names)
            )
        elif names[0] in ("lower", "upper"):
            is_role = (is_whole and is_column) or (group.lower() not in _PLAIN_ENDS and not after)
        elif names[0] == "p-value":
            is_role = (is_whole and (is_column or len(group) > 1)) or len(group) > len("sig.")
            is_role = is_role or (is_column and not before and bool(_TESTED.match(after)))
        elif names[0] in _ALONE:
            is_role = is_whole or (is_aside and names[0] == "count") or (group in ("n", "n/N") and not after)
        else:
            is_paired = names[0] in ("mean", "median") and any(each in _COMPANIONS for each in found)
            is_unit_only = not before and after[:1] == "("
            is_last = is_column and names[0] in _COMPANIONS and group.isupper() and not after
            is_role = is_whole or is_aside or is_paired or is_unit_only or is_last or group[0].isdigit()
        if is_role and names != ("%",):
            end += group.count("(") + group.count("[") > group.count(")") + group.count("]")
            if names[0] == "mean" and _KIND_OF_MEAN.search(before):
                start += len(group.split()[0].partition("(")[0])
            text, found = without(text, start, end), (*names, *found)
    return text, found


def parts_of(figures: Sequence[Figure], named: Sequence[Sequence[str]], size: int | None) -> list[Part]:
    """`named` has the statistics of each heading, the nearest first. `size` is that of the cell's group."""
    first = figures[0]
    stated = next((each for each in named if each[0] or "spread" in each), ())
    if stated[:1] == ("",):  # a unit rules out a count, but not a mean
        stated = next((each for each in named if each[0] in _SINGLE), stated)
    nearest = next((each for each in named if "p-value" in each), stated)
    every = [name for each in named for name in each]
    second = next((each for each in figures if each.role == "second"), None)
    is_paired = second is not None and not first.role and _is_share(figures, second, named, size)
    main = "" if is_paired else next((name for name in nearest[:1] if name in _SINGLE), "")
    if main in SPREADS and figures[1:]:  # "Difference (SE)"
        main = ""
    if not main and not is_paired and nearest[:1] in (("count",), ("%",)) and (second or _has_ends(figures)):
        main = next((name for name in every if name in ("mean", "median")), "")
    parts = []
    for figure in figures:
        if nearest[:1] == ("range",) and [each.role for each in figures] == ["", "after"]:  # "10 / 34"
            parts.append(Part(figure, _ENDS["range"][figure.role == "after"]))
        elif figure.role in ("lower", "upper"):
            parts.append(Part(figure, _ends(every, main)[figure.role == "upper"]))
        elif figure.role in _ENDS["range"]:
            parts.append(Part(figure, figure.role))
        elif figure.role in ("after", "size"):
            parts.append(Part(figure, "N", is_count=True))
        elif figure.role == "second" and figure is not second and "events" in every:  # "n (%) [events]"
            parts.append(Part(figure, "events", is_count=True))
        elif figure is second and is_paired:
            parts.append(Part(figure._replace(measure=Measure("%")), is_share=True))
        elif (
            figure.role == "second"
            and _is_count(figure)
            and (first.measure.unit == "%" or nearest[:2] == ("%", "count"))
        ):
            is_spread = any(name in SPREADS for name in nearest)
            parts.append(Part(figure, _spread(every)) if is_spread else Part(figure, is_count=True))
        elif figure.role:
            parts.append(Part(figure, _spread(every)))
        elif nearest[:2] == ("%", "count") and figure.measure == NO_MEASURE:
            parts.append(Part(figure._replace(measure=Measure("%"))))
        else:
            is_count = (
                is_paired
                or main in ("N", "events", "p-value")
                or any(each.role == "after" for each in figures)
            )
            is_count = is_count or (nearest[:1] == ("count",) and not main and _is_count(figure))
            parts.append(Part(figure, main, is_count))
    return parts


def _has_ends(figures: Sequence[Figure]) -> bool:
    return [each.role for each in figures] == ["", "lower", "upper"]


def _is_count(figure: Figure) -> bool:
    return (
        figure.value is not None
        and figure.value >= 0
        and "." not in str(figure.value)
        and not figure.measure.unit
    )


def _spread(every: Sequence[str]) -> str:
    return next((name for name in every if name in SPREADS), "spread")


def _ends(every: Sequence[str], main: str) -> tuple[str, str]:
    if "min" in every and "max" in every:
        return _ENDS["range"]
    return next((_ENDS[name] for name in every if name in _ENDS), _ENDS["CI"])


def _is_share(
    figures: Sequence[Figure], second: Figure, named: Sequence[Sequence[str]], size: int | None
) -> bool:
    """Whether "81 (57.0)" is a count and its percentage."""
    first = figures[0]
    if second.measure.unit == "%":
        return first.measure.unit != "%"
    if not _is_count(first) or first.value is None or second.value is None or not 0 <= second.value <= 100:
        return False
    says = next(
        (each for each in named if {"%", "spread", *SPREADS, "mean", "median"}.intersection(each)), ()
    )
    whole = next((each.value for each in figures if each.role == "after"), None) or size
    step = Decimal(1).scaleb(int(second.value.as_tuple().exponent))
    least = 100 * first.value / whole if whole else None
    if says[:2] == ("%", "count"):
        return False
    if says and "%" not in says:  # unless the arithmetic is too good to be chance
        is_exact = bool(least) and abs(second.value - (least or 0)) <= step / 2
        return is_exact and (step < 1 or second.value >= first.value)
    if says and not {*SPREADS, "mean", "median"}.intersection(says):
        return True
    if not least:
        return step < 1 or not first.value
    return least - step <= second.value <= least / _LEAST_ANSWERED + step / 2
