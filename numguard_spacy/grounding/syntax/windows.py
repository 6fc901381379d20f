"""Numbers that only say which figure is meant: "54% at three years", "nine-month profit"."""

from itertools import takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.tokens import BREAKS, Token
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import stem

_WORDS = {name: frozenset(lexicon.entries(text)) for name, text in lexicon.load("windows").items()}
_MOST_NAMES = 40
_REACH = 30  # tokens, which keeps an endless sentence linear
_MOST_KINDS = 5  # "two-bedroom" is a kind of flat, and "12-person" the size of a team


def selects(tokens: list[Token], at: int, quantity: Quantity, text: str, index: FactIndex) -> bool:
    """Whether a number is a window, a time point or a threshold, and no result."""
    if quantity.step != 1 and quantity.bound == "exact":
        return False
    is_time = quantity.noun == "quarters" or _is_time(quantity)
    if (
        quantity.signed
        or quantity.link
        or quantity.per
        or not (is_time or quantity.lead or quantity.tail or text.startswith("-", quantity.end))
    ):
        return False
    before, after = tokens[max(0, at - _REACH) : at][::-1], tokens[at + 1 : at + _REACH]
    if _is_threshold(before, after, quantity, index):
        return True
    if not is_time:
        is_kind = not quantity.unit and quantity.value <= _MOST_KINDS and quantity.form == "words"
        return is_kind and _is_attribute(before, after, quantity, text)
    unit = stem(quantity.unit.name if quantity.unit else "quarters")
    is_window = _is_attribute(before, after, quantity, text) or _is_window(
        before, after, quantity, text, unit
    )
    return is_window and not _has_other_windows(quantity, unit, index)


def _is_attribute(before: list[Token], after: list[Token], quantity: Quantity, text: str) -> bool:
    """ "Five-year survival was 90%", but not "a five-year lease"."""
    is_stated = any(token.text.lower() in ("a", "an") for token in before[:1])
    is_beside = any(token.quantity for token in (*before, *after)) or text.startswith(
        ":", after[-1].end - 1 if after else 0
    )
    return text.startswith("-", quantity.end) and is_beside and not is_stated


def _is_window(before: list[Token], after: list[Token], quantity: Quantity, text: str, unit: str) -> bool:
    words = [
        *text[quantity.start - quantity.lead : quantity.start].lower().split(),
        *(t.text.lower() for t in before[:3]),
        "",
        "",
        "",
    ]
    if words[0] in _WORDS["stretches"]:
        del words[0]
    if words[0] == "the" and words[1] in _WORDS["before_the"]:  # "over the three years"
        return True
    following = after[0].text if after else ""
    is_relative = following in _WORDS["relative"] and (words[0] in _WORDS["at"] or not quantity.lead)
    if not (is_relative or words[0] in _WORDS["at"] or words[0] == "by"):
        return False
    if unit in _WORDS["short"] and words[0] != "within":
        return False
    if len(before) <= (not is_relative and not quantity.lead):  # it opens its sentence
        is_result = (
            words[0] == "at"
            and following == ","
            and not any(t.text == "was" or t.text == "were" for t in after)
        )
        return not is_result and any(map(_is_no_time, after))
    return words[0] != "by" and any(map(_is_no_time, (*_phrase(before), *_phrase(after))))


def _is_threshold(before: list[Token], after: list[Token], quantity: Quantity, index: FactIndex) -> bool:
    """A bound that a name of the evidence has, beside the figure of those who are within it."""
    if (
        quantity.bound in ("exact", "about", "nearly")
        or quantity.noun
        or quantity.form in ("fraction", "multiple")
    ):
        return False
    phrase = [*_phrase(before), *_phrase(after)]
    stems = {token.stem for token in phrase}
    names = index.by_term.get(f"{quantity.value.normalize():f}", ())[:_MOST_NAMES]
    is_beside = any(token.quantity and token.quantity.bound in ("exact", "about") for token in phrase)
    return is_beside and any(name.keys and (_is_time(quantity) or name.terms & stems) for name in names)


def _has_other_windows(quantity: Quantity, unit: str, index: FactIndex) -> bool:
    """Whether the evidence has figures "at week 12" or the like, and none at this one."""
    names = [name for name in index.by_term.get(unit, ())[:_MOST_NAMES] if name.keys]
    numerals = {term for name in names for term in name.terms if term.isdigit()}
    return bool(numerals) and f"{quantity.value:f}" not in numerals


def _phrase(side: list[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.cues.isdisjoint(BREAKS), side))


def _is_no_time(token: Token) -> bool:
    return bool(token.quantity and not _is_time(token.quantity))


def _is_time(quantity: Quantity) -> bool:
    return bool(quantity.unit and quantity.unit.kind == "time")
