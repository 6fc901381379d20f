"""A heading's own words, without its marks and asides."""

import re
from functools import lru_cache

from numguard_spacy.tables.cells import LISTS, LONGEST, folded

PUNCTUATION = " ,;:-–—/|±"

_SIZE = re.compile(
    r"(?:[(\[,] ?|\b|(?<=[a-z]))[nN] ?= ?(\d{1,3}(?: \d{3}){1,3}(?=[)\]]|$)|\d[\d,]{0,14})(?<!,)"
    r"(?:(?: ?\(|[,;] )(\d{1,3}(?:\.\d{1,4})?) ?%\)?)?(?:(?: [a-z]+s)? ?[)\]])?"
)
_GLUED_OCCASION = re.compile(r"(?i)\b(visit|week|day|cycle|month|grade)(?=\d\d?\b)")  # "Visit2"
_MARKS = re.compile(
    r"(?: ?\.){3,}|…+|\[(?:[a-z\d]|\d\d?(?:, ?\d\d?)+|note \d+)\]"
    r"|(?<=\S) ?\((?:\d|[a-fpr])?\)|[(\[]notes? [\d.]+\w?(?:, ?\d+)*[)\]]"
    r"|\\\d+(?:,\d+)*\\|[*∗†‡§¶ᵃᵇᶜᵈᵉᶠᵍ]+|(?<=\S)(?<!\b[mr])(?<![ckmdµμ]m)(?<!ft)(?<!\b10)[¹²³⁴-⁹]+"
    r"|^[•·▪◦.>–—-]+ ?(?=[^\W\d])|(?<=\))[a-f\d]$|(?:(?<=\bp)|(?<=value))#+$"
    r"|^.*\[(?:abstract|line items|roll forward)\]$|\[member\]"
    r"|\((?:unaudited|continued|cont'd|restated|revised|provisional|preliminary)\)"
    r"|^(?:row|column) labels$|^(?:sum of )+(?=\S)",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def cleaned(text: str) -> str:
    """A heading on one line, without dot leaders, bullets and footnote marks."""
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text[: 4 * LONGEST])
    text = _GLUED_OCCASION.sub(r"\1 ", text)
    text = " ".join(_MARKS.sub(" ", " ".join(text.split())).split()).rstrip(" :")
    return text if " " in text or text.isupper() else text.replace("_", " ").strip()


@lru_cache(maxsize=4096)
def is_total(text: str, heading: str = "") -> bool:
    """Whether a name stands for all the others: "Total", or "All ages" under "Age group"."""
    word = folded(text[:LONGEST]).rstrip(":")
    first, _, rest = re.sub(r"^total ?[-–—,:] ?(?=all )", "", word).partition(" ")
    if first == "all" and len(rest) > 3:
        return rest[:-1][:4] in heading.lower() or rest in LISTS["everyone"] or not word.startswith(first)
    is_whole = rest in LISTS["wholes"] or (rest in LISTS["everyone"] and not heading)
    return word in LISTS["totals"] or (first in ("total", "overall") and is_whole)


def is_pooled(text: str, heading: str) -> bool:
    """Whether a name is like "Any body system", and so stands for all that its table counts."""
    first, _, rest = folded(text[:LONGEST]).partition(" ")
    return first == "any" and (rest in LISTS["pooled"] or (len(rest) > 3 and rest in heading.lower()))


def is_short_for(short: str, name: str) -> bool:
    """Whether one name is the end of another, as "Sales" is of "Net sales"."""
    return f" {folded(name)}".endswith(f" {folded(short)}")


def split_size(text: str) -> tuple[str, int | None]:
    """The name and the size of "Placebo (N=24)"."""
    stated = _SIZE.search(text)
    return (without(text, *stated.span()), int(re.sub("[, ]", "", stated[1]))) if stated else (text, None)


def share_of_size(text: str) -> str | None:
    """The percentage of "Placebo, N = 24 (48%)"."""
    stated = _SIZE.search(text)
    return stated[2] if stated else None


def without(text: str, start: int, end: int) -> str:
    """A text with a stretch taken out, and the brackets and commas that this leaves empty."""
    rest = f"{text[:start]} {text[end:]}"
    rest = re.sub(r"[(\[][ ,;±]*[)\]]|(?<=[(\[])[ ,;]+|[ ,;]+(?=[)\],])", "", " ".join(rest.split()))
    rest = rest.strip(PUNCTUATION.replace("-", "") if rest[1:2].isdigit() else PUNCTUATION)
    if rest.count("(") + rest.count("[") != rest.count(")") + rest.count("]"):
        rest = rest.rstrip(PUNCTUATION + "([") if rest[-1] in "([" else re.sub(r"[()\[\]]", "", rest)
    return " ".join(rest.split())
