"""A heading's own words, without its marks and asides."""

import re

from numguard_spacy.tables.cells import LISTS, LONGEST, folded

PUNCTUATION = " ,;:-–—/|"

_SIZE = re.compile(r"(?:[(\[,] ?|\b|(?<=[a-z]))[nN] ?= ?(\d[\d,]{0,14})(?<!,)(?: ?[)\]])?")
_MARKS = re.compile(
    r"(?: ?\.){3,}|…+|\[(?:[a-z\d]|\d\d?(?:, ?\d\d?)+|note \d+)\]"
    r"|(?<=\S) ?\((?:\d|[a-fpr]|notes? [\d.]+\w?)\)"
    r"|\\\d+(?:,\d+)*\\|[*∗†‡§¶]+|(?<=\S)(?<!\bm)(?<![ck]m)(?<!ft)[¹²³⁴-⁹]+"
    r"|^[•·▪◦.>–—-]+ ?(?=[^\W\d])|(?<=\))[a-f\d]$"
    r"|^.*\[(?:abstract|line items|roll forward)\]$|\[member\]|\((?:unaudited|continued|restated|cont'd)\)"
    r"|^(?:row|column) labels$|^sum of (?=\S)",
    re.IGNORECASE,
)


def cleaned(text: str) -> str:
    """A heading on one line, without dot leaders, bullets and footnote marks."""
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text[: 4 * LONGEST])
    text = " ".join(_MARKS.sub(" ", " ".join(text.split())).split()).rstrip(" :")
    return text if " " in text or text.isupper() else text.replace("_", " ").strip()


def is_total(text: str, heading: str = "") -> bool:
    """Whether a name stands for all the others: "Total", or "All ages" under "Age group"."""
    word = folded(text[:LONGEST]).rstrip(":")
    first, _, plural = word.partition(" ")
    if first == "all" and len(plural) > 3:
        return plural[:-1][:4] in heading.lower() or plural in LISTS["everyone"]
    return word in LISTS["totals"] or (first == "total" and plural in LISTS["everyone"] and not heading)


def split_size(text: str) -> tuple[str, int | None]:
    """The name and the size of "Placebo (N=24)"."""
    stated = _SIZE.search(text)
    return (without(text, *stated.span()), int(stated[1].replace(",", ""))) if stated else (text, None)


def without(text: str, start: int, end: int) -> str:
    """A text with a stretch taken out, and the brackets and commas that this leaves empty."""
    rest = f"{text[:start]} {text[end:]}"
    rest = re.sub(r"[(\[][ ,;]*[)\]]|(?<=[(\[])[ ,;]+|[ ,;]+(?=[)\],])", "", " ".join(rest.split()))
    rest = rest.strip(PUNCTUATION.replace("-", "") if rest[1:2].isdigit() else PUNCTUATION)
    if rest.count("(") + rest.count("[") != rest.count(")") + rest.count("]"):
        rest = rest.rstrip(PUNCTUATION + "([") if rest[-1] in "([" else re.sub(r"[()\[\]]", "", rest)
    return " ".join(rest.split())
