"""What a figure is a rate by: "a week", "per share", "per 100,000"."""

import re

from numguard_spacy import lexicon
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, Scan
from numguard_spacy.quantities.vocabulary import CARDINALS, SCALES, word_sets

_WORDS = word_sets("rates")
_BASES: dict[str, str] = {
    spelling: base
    for base, spellings in lexicon.load("rates")["bases"].items()
    for spelling in (base, *lexicon.entries(spellings))
}
_ADVERBS: dict[str, str] = lexicon.load("rates")["adverbs"]
_RATE = re.compile(
    r"(?P<counted>(?: [a-z-]++){0,3}?)"
    rf"(?:(?P<link>[ -]per[ -]| an? | each | every | ?/ ?(?=[a-z]|10))"
    rf"|(?: (?P<adverb>{'|'.join(map(re.escape, _ADVERBS))})))"
    r"(?(link)(?P<base>(?P<digits>\d[\d,]{0,12}(?: 000)*)?[ a-z-]{0,40})|(?![a-z]))"
)
_COMPARING = ("more", "less", "extra", "higher", "lower", "cheaper")
_WORD = re.compile(r"[a-z]+")


def read_rate(scan: Scan, quantity: Quantity) -> None:
    """Set `per` from a quantity's unit, or from the words after it and after the thing that it counts."""
    if quantity.unit and quantity.unit.per:
        quantity.per = _BASES.get(quantity.unit.per, quantity.unit.per)
        return
    rate = _RATE.match(scan.low, quantity.end + quantity.tail)
    if not rate or (rate["counted"] and not _only_names(quantity, rate["counted"].split())):
        return
    if rate["adverb"]:
        following = scan.after(rate.end())[0]
        quantity.per = _ADVERBS[rate["adverb"]] if not following or following in FUNCTION_WORDS else None
    else:
        quantity.per = _base(scan, quantity, rate)


def _only_names(quantity: Quantity, words: list[str]) -> bool:
    """Whether the words between a figure and its rate say what it counts: "new cases", "in sales"."""
    if words[0] in _COMPARING and len(words) == 1:  # "$86 more per year"
        return True
    if quantity.unit:
        return (
            words[0] in ("of", "in")
            and quantity.unit.kind != "percent"
            and FUNCTION_WORDS.isdisjoint(words[1:])
        )
    return FUNCTION_WORDS.isdisjoint(words)


def _base(scan: Scan, quantity: Quantity, rate: re.Match[str]) -> str | None:
    words: list[str] = _WORD.findall(rate["base"])
    is_explicit = "per" in rate["link"]
    if is_explicit or rate["digits"]:
        size = int(re.sub(r"\D", "", rate["digits"])) if rate["digits"] else None
        if size is None and words and words[0] in CARDINALS:
            size = CARDINALS[words.pop(0)]
        while words and words[0] in SCALES and (len(words[0]) > 1 or words[0] == "k"):
            size = (size or 1) * int(SCALES[words.pop(0)])
        if size is not None:
            return str(size) if is_explicit or rate["counted"] else None
    while len(words) > 1 and (words[0] in _WORDS["modifiers"] or (is_explicit and words[0].endswith("ed"))):
        del words[0]
    if not words or words[0] in FUNCTION_WORDS or not _WORDS["not_rates"].isdisjoint(words[:2]):
        return None
    if words[0] in _BASES:
        return _BASES[words[0]]
    is_price = quantity.unit is not None and quantity.unit.kind == "money"
    if is_price and (found := scan.units.at(scan.text, rate.start("base"))):
        return found[0].name
    return words[0] if is_explicit or (is_price and "/" in rate["link"]) else None
