"""Numbers that only say which figure is meant: "54% at three years", "nine-month profit"."""

from itertools import takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.tokens import BREAKS, PAST_FORMS, Token
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import stem

_WORDS = {name: frozenset(lexicon.entries(text)) for name, text in lexicon.load("windows").items()}
_BOUNDS = ("over", "under", "at least", "at most")
_LONGEST_LABEL = 3  # words
_MOST_NAMES = 40
_REACH = 30  # tokens, which keeps an endless sentence linear
_MOST_KINDS = 5  # "two-bedroom" is a kind of flat, and "12-person" the size of a team


def selects(tokens: list[Token], at: int, quantity: Quantity, text: str, index: FactIndex) -> bool:
    """Whether a number is a window, a time point or a threshold, and no result."""
    is_time, is_joined = _is_time(quantity), text.startswith("-", quantity.end)
    if not at and quantity.form == "words" and not quantity.unit and _announces(tokens[1:], index):
        return True
    if not (is_time or is_joined or quantity.bound in _BOUNDS) or quantity.signed or quantity.link:
        return False
    before, after = tokens[max(0, at - _REACH) : at][::-1], tokens[at + 1 : at + _REACH]
    if quantity.bound in _BOUNDS and _is_threshold([*_phrase(before), *_phrase(after)], quantity, index):
        return True
    if quantity.step != 1 or quantity.per:
        return False
    is_attribute = is_joined and _is_attribute(before, after)
    if not is_time:
        return (
            is_attribute and quantity.form == "words" and not quantity.unit and quantity.value <= _MOST_KINDS
        )
    unit, hedge = (
        stem(quantity.unit.name if quantity.unit else "quarters"),
        text[quantity.start - quantity.lead : quantity.start],
    )
    is_window = is_attribute or _is_window(before, after, hedge.strip().lower(), unit)
    return is_window and not _has_other_windows(quantity, unit, index)


def _announces(after: list[Token], index: FactIndex) -> bool:
    """ "Two cautions:" counts what the text is about to say."""
    label = list(takewhile(lambda token: token.text != ":", after[: _LONGEST_LABEL + 1]))
    is_figure = any(t.quantity or t.when or t.stem in index.by_term or t.cues & {"is", "of"} for t in label)
    is_clause = any(token.text.endswith("ed") or token.text in PAST_FORMS for token in label)
    return len(label) <= min(_LONGEST_LABEL, len(after) - 1) and not (is_figure or is_clause)


def _is_attribute(before: list[Token], after: list[Token]) -> bool:
    """ "Five-year survival was 90%" and "Five-year survival:", but not "a five-year lease"."""
    is_stated = any(token.text.lower() in ("a", "an") for token in before[:1])
    is_beside = any(token.quantity for token in (*before, *after)) or any(t.text == ":" for t in after[-1:])
    return is_beside and not is_stated


def _is_window(before: list[Token], after: list[Token], hedge: str, unit: str) -> bool:
    """ "Over the three years", and beside another figure "in three years" or "three years on"."""
    words = [
        word
        for word in (hedge, *(t.text.lower() for t in before[:3]))
        if word and word not in _WORDS["stretches"]
    ]
    first, second, *_ = *words, "", ""
    if first == "the" and second in _WORDS["before_the"]:
        return True
    following, is_governed = after[0].text if after else "", first in _WORDS["at"]
    is_relative = following in _WORDS["relative"] and not hedge
    if unit in _WORDS["short"] and first != "within":
        return False
    if (is_relative and not before) or ((is_governed or first == "by") and len(before) == (not hedge)):
        # It opens its sentence. "At 58 days, that is 16% too slow" states a result.
        is_result = first == "at" and following == "," and not any(t.text in ("was", "were") for t in after)
        return not is_result and any(map(_is_other_figure, after))
    return (is_governed or is_relative) and any(map(_is_other_figure, (*_phrase(before), *_phrase(after))))


def _is_threshold(phrase: list[Token], quantity: Quantity, index: FactIndex) -> bool:
    """A bound that a name of the evidence has, beside the figure of those who are within it."""
    is_beside = any(token.quantity and token.quantity.bound not in _BOUNDS for token in phrase)
    if not is_beside or quantity.noun or quantity.form in ("fraction", "multiple"):
        return False
    stems = {token.stem for token in phrase}
    names = index.by_term.get(f"{quantity.value.normalize():f}", ())[:_MOST_NAMES]
    return any(name.keys and (_is_time(quantity) or name.terms & stems) for name in names)


def _has_other_windows(quantity: Quantity, unit: str, index: FactIndex) -> bool:
    """Whether the evidence has figures "at week 12" or the like, and none at this one."""
    names = [name for name in index.by_term.get(unit, ())[:_MOST_NAMES] if name.keys]
    numerals = {term for name in names for term in name.terms if term.isdigit()}
    return bool(numerals) and f"{quantity.value:f}" not in numerals


def _phrase(side: list[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.cues.isdisjoint(BREAKS), side))


def _is_other_figure(token: Token) -> bool:
    return bool(token.quantity and not _is_time(token.quantity))


def _is_time(quantity: Quantity) -> bool:
    return quantity.unit.kind == "time" if quantity.unit else quantity.noun == "quarters"
