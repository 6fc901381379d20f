"""Number words that count nothing: pronouns, idioms and names."""

import re

from numguard_spacy.quantities.labels import LABELS, WORDS, is_label
from numguard_spacy.quantities.quantity import Label, Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, GRAMMAR, Scan
from numguard_spacy.quantities.vocabulary import CARDINALS

_OF_WHOLE = re.compile(r"[ -](?:out[ -])?(?:of|to)[ -](?:the |its |our |their )?(?:\d|([a-z]+))")
_EXCHANGES = (" buys ", " bought ", " equals ", " is worth ", " was worth ")
_SHARE = re.compile(r" \(\d")
_CITED = re.compile(r" ([a-z]+)(?: ([a-z]+))?(?: ([a-z]+))?")


def name_of_idiom(scan: Scan, number: Quantity, before: str, before_start: int) -> str | None:
    """The name of the pattern by which a number in words is no claim, if there is one."""
    is_quoted = number.value == 1 and number.unit and number.unit.kind == "money"  # "one dollar buys €0.92"
    if before == "per" or (is_quoted and scan.low.startswith(_EXCHANGES, number.end + number.tail)):
        return "rate base"
    if number.unit or number.scale > 1 or number.form != "words" or number.signed:
        return None
    if before != "version" and is_label(scan, number, before, before_start):
        if before not in WORDS["references"]:
            scan.found.labels.append(
                Label(
                    number.start,
                    number.end,
                    before.removesuffix("s") if before not in LABELS else before,
                    number.value,
                )
            )
        return "label"
    after = scan.after(number.end)[0]
    joined = after if scan.text.startswith("-", number.end) else ""
    if joined in WORDS["compounds"] or _names_a_thing(scan, joined, number):
        return "idiom"
    if number.value == 0:
        return "idiom" if before in WORDS["before_zero"] or joined in WORDS["compounds_of_zero"] else None
    if number.value == 1 and _is_pronoun(scan, number, before, after):
        return "pronoun"
    if number.value == 2 and before == "or" and not number.noun and not scan.last_ending(before_start, 1):
        return "idiom"  # "a day or two"
    if number.value == 2 and before == "the" and (number.noun is None or number.noun in WORDS["pairs"]):
        return "pronoun"
    return "name" if _ends_name(scan, number, before, before_start) else None


def _names_a_thing(scan: Scan, joined: str, number: Quantity) -> bool:
    """Whether a number is joined to a word as in "two-seaters", but not as in "five-member board"."""
    if not joined.endswith(("ter", "ters", "ler", "lers")) or joined.startswith("quarter"):
        return False
    following = scan.after(number.end + 1 + len(joined))[0]
    return joined[-1] == "s" or not following or following in FUNCTION_WORDS


def _ends_name(scan: Scan, number: Quantity, before: str, before_start: int) -> bool:
    """Whether a number word is capitalised as the "One" of "Capital One" is."""
    if not (before and scan.text[number.start].isupper() and scan.text[before_start].isupper()):
        return False
    is_shouted = scan.text[number.start : number.end].isupper()
    return (
        not is_shouted
        and before not in FUNCTION_WORDS
        and scan.layout.sentence_at(number.start).kind == "prose"
    )


def _is_pronoun(scan: Scan, one: Quantity, before: str, after: str) -> bool:
    """Whether "one" counts nothing."""
    low, end = scan.low, one.end
    whole = _OF_WHOLE.match(low, end)
    has_whole = whole is not None and (whole[1] is None or whole[1] in CARDINALS)  # "one of nine"
    if low.startswith("-", end):
        return after in WORDS["compounds_of_one"] and (not has_whole or low.startswith("-to-one", end))
    if low.startswith("'s", end) or low.endswith("-", 0, one.start):
        return not scan.last_ending(one.start, len("-for-"))
    if before in WORDS["before_pronoun"] and not (before == "that" and _has_noun(one)):
        return True
    if before == "only" and scan.low.endswith("the only ", 0, one.start):
        return True
    if after in ("of", "out"):
        is_singled_out = before in ("only", "just", "exactly", "but") or after == "out"
        return not is_singled_out and (not has_whole or before in GRAMMAR["linking_words"] | {"as"})
    if (cited := _CITED.match(low, end)) and before not in ("only", "just") and _is_cited(*cited.groups()):
        return True
    second = scan.after(end + 1 + len(after))[0]
    phrases = (f"one {after}", f"one {after} {second}", f"{before} one {after}")
    if not WORDS["idioms_of_one"].isdisjoint(phrases):
        return True
    opens_figure = after in ("in", "to", "or") and (second in CARDINALS or not second)
    if one.noun or opens_figure or after in ("more", "fewer", "less") or _SHARE.match(low, end):
        return False
    is_verb = before.endswith("ed") and not low.endswith((f" a {before} ", f" an {before} "), 0, one.start)
    return bool(before) and before not in WORDS["before_count"] and not is_verb


def _is_cited(first: str, second: str | None, third: str | None) -> bool:
    """Whether the words after "one" quote somebody: "reviewer", "guest even said"."""
    words = (first, second, third) if second not in ("who", "and", "was", "had") else (first,)
    return not (WORDS["speakers"].isdisjoint(words[:2]) and WORDS["sayings"].isdisjoint(words))


def _has_noun(one: Quantity) -> bool:
    return one.noun is not None and not one.noun.endswith(("ed", "s"))
