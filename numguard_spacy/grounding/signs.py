"""What "rose", "below" or "cheaper" says of a series, and whether a claim's sign agrees with a figure."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import counts_down, is_outgoing, kind_of
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.syntax.phrases import cues_of, is_verb
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.text.words import stem_set, stems

_UNSIGNED = stem_set(lexicon.load("words")["unsigned"])
_PROFITS, _LOSSES, _EITHER_WAY, _GOOD, _BAD, _TURNING, _AMOUNTS = (
    stem_set(lexicon.load("statements")[name])
    for name in ("profits", "losses", "either_way", "better_up", "better_down", "turning", "amounts")
)
_BAD_PHRASES = list(map(stem_set, lexicon.entries(lexicon.load("statements")["better_down_phrases"])))
_TIMES = stem_set("days, time")  # "sales days" may be good or bad, and "wait time" is bad
_MINUSES, _COMPARATIVES, _AMBIGUOUS = (
    frozenset(lexicon.entries(lexicon.load("statements")[name]))
    for name in ("minuses", "comparatives", "ambiguous")
)
_SURPLUSES = ("surplus", "profit")
_TAXES = stem_set("expense, provision, benefit, other")  # "income tax expense" is no income
_SIZES = frozenset({"spread", "p"})  # roles that have no direction
_ENDS = frozenset({"lower", "upper"})
_RECONCILING = stem_set("reconciliation, flows")  # titles under which a gain is taken away
_GONE = stem_set(lexicon.load("words")["gone"])
_VARIANCES = frozenset(lexicon.entries(lexicon.load("statements")["variances"]))
_COST_LINES = stem_set(lexicon.load("statements")["cost_lines"])
_LARGE = 100  # from which a figure with no unit is a number of things, and no score
_BRACKETED = re.compile(r"\([^()]*\)")
_DEDUCTIONS = stem_set(lexicon.load("statements")["deductions"])
_RECENT = 24  # entries
_ON_TIME = re.compile(r"\bon[ -]time\b", re.IGNORECASE)
_PART = re.compile(r"\b(?:per|of|as|on|to)\b|/", re.IGNORECASE)


class _Scale(NamedTuple):
    sign: int
    kinds: list[str]
    names: frozenset[str]
    unless: frozenset[str]


SCALES: dict[str, list[_Scale]] = {}  # by adjective
for _scale in lexicon.load("scales").values():
    _names, _unless = (stem_set(_scale.get(key, "")) for key in ("names", "unless"))
    for _sign, _end in ((1, "more"), (-1, "less")):
        for _word in lexicon.entries(_scale[_end]):
            _kinds = lexicon.entries(_scale.get("kinds", ""))
            SCALES.setdefault(_word, []).append(_Scale(_sign, _kinds, _names, _unless))
_NAMES = frozenset().union(*(scale.names for scales in SCALES.values() for scale in scales))


def polarity(series: Series) -> int:
    """1 if more of it is good, -1 if less is, and 0 if that is not known."""
    names = [series.measure] if series.measure and series.is_record else series.names  # a row may be "Lost"
    terms = frozenset().union(*(_measured(name.text) for name in names))
    if phrase := next((each for each in _BAD_PHRASES if each <= terms), None):
        return -terms.isdisjoint(_TURNING - _TIMES - phrase)
    if terms.isdisjoint(_GOOD | _BAD) and kind_of(series) == "money" and series.context:
        terms |= (
            _measured(series.context[0].text) & _BAD if _GOOD.isdisjoint(series.context[0].terms) else set()
        )
    own = _measured(series.measure.text) if series.measure else terms
    if not terms.isdisjoint(_BAD) and (own & _BAD or own.isdisjoint(_GOOD)):
        return -terms.isdisjoint(_TURNING - _TIMES)
    return int(not terms.isdisjoint(_GOOD) and terms.isdisjoint(_TURNING | _BAD))


@lru_cache(maxsize=4096)
def _measured(name: str) -> frozenset[str]:
    """The terms of what a name measures: "cost" of "cost per order", and "orders" of "number of orders"."""
    if " within " in name or name.startswith("% of"):  # "seen within the waiting time" is no waiting time
        return frozenset()
    parts = map(stem_set, _PART.split(_ON_TIME.sub("punctuality", name)))
    return next((part for part in parts if part - _AMOUNTS), frozenset())


def on_scale(word: Token, series: Series) -> int:
    """1 if an adjective means more of a series, -1 if less, and 0 if it speaks of something else."""
    if word.text.lower() not in SCALES:
        return 0
    names = [name for name in series.names if not any(map(str.isdigit, name.text))]  # "Age 60+" is a group
    is_labelled = series.measure in names and series.measure and series.measure.terms & _NAMES
    terms = frozenset().union(*(name.terms for name in names if name is series.measure or not is_labelled))
    kind = kind_of(series)
    for sign, kinds, words, unless in SCALES[word.text.lower()]:
        is_named = not terms.isdisjoint(words) and kind != "percent"
        if (kind in kinds or is_named) and terms.isdisjoint(unless):
            return sign
    return 0


def direction_of(word: Token | None, series: Series) -> int:
    """1 if a word says that a series rose, -1 if it fell, and 0 if it does not say."""
    if word is None:
        return 0
    cues = word.cues
    if not cues.isdisjoint(("up", "down", "over", "under")):
        return -1 if cues.isdisjoint(("up", "over")) else 1
    judged = ("better" in cues) - ("worse" in cues)
    good = judged and polarity(series)
    if not good and word.text in _VARIANCES and not series.terms.isdisjoint(_COST_LINES):
        good = -(kind_of(series) == "money")
    return on_scale(word, series) or (0 if good < 0 and word.text in _AMBIGUOUS else judged * good)


def order(one: Series, two: Series, subject: Iterable[Token], base: Iterable[Token]) -> int:
    """1 if some words compare the first series with the second, -1 if the other way round, and else 0."""
    own, other = one.terms - two.terms, two.terms - one.terms
    votes = sum(
        side * (bool(token.terms & own) - bool(token.terms & other))
        for side, tokens in ((1, subject), (-1, base))
        for token in tokens
        if not token.is_time
    )
    return (votes > 0) - (votes < 0)


def is_stored_negative(series: Series, values: Iterable[object]) -> bool:
    """Whether some values are costs or losses with a minus sign, which grow as they fall."""
    is_paid = (is_outgoing(series) or kind_of(series) == "money") and series.terms.isdisjoint(_EITHER_WAY)
    return is_paid and all(isinstance(value, Decimal) and value < 0 for value in values)


def has_right_sign(claim: Claim, candidate: Candidate) -> bool:
    """For a figure whose size the claim states."""
    figure, series, quantity = candidate.figure, candidate.series, claim.quantity
    sign, written = (figure.value > 0) - (figure.value < 0), (quantity.value > 0) - (quantity.value < 0)
    is_within = claim.before and claim.before[0].text == "within"
    if not (sign and written) or claim.kind == "multiple" or is_within or not _SIZES.isdisjoint(series.roles):
        return True
    if sign < 0 and not (figure.working or quantity.signed) and _is_called_a_profit(claim, series):
        return False
    word = _own_word(claim)
    is_reached = claim.motion == "level" and word in claim.before and "to" in claim.before[0].cues
    if is_reached and not (figure.working or quantity.signed):  # "growth was cut to 2.6%"
        word = None
    is_left = word in claim.before and "from" in cues_of(claim.before[: claim.before.index(word)])
    if not (figure.is_change or "change" in series.roles or (claim.motion == "change" and not is_left)):
        if quantity.signed:
            return sign == written or (
                written < 0 and (is_outgoing(series) or counts_down(series) or _is_deducted(series))
            )
        if (is_right := _is_on_its_side(claim, series, sign)) is not None:
            return is_right
        return sign > 0 or _is_said_negative(claim) or not _may_be_negative(series) or quantity.link == "dash"
    turn = _turn(claim, candidate)
    if quantity.signed:  # a variance may be shown as favourable or unfavourable
        is_shown = claim.sentence.table and any("budget" in entry.series.roles for entry in figure.entries)
        return sign == written or turn != 1 or bool(is_shown and polarity(series) < 0)
    if said := direction_of(word, series):
        return turn * sign in (said, 0) or (said < 0 and not figure.working and counts_down(series))
    if not series.roles.isdisjoint(_ENDS) and _is_as_stored(claim.head, series):
        return sign > 0
    if word and (not word.cues.isdisjoint(("better", "worse")) or word.stem in _UNSIGNED):
        return True
    is_plain = claim.sentence.table is not None or (
        word and word.stem == "chang" and not _is_said_negative(claim)
    )
    return sign > 0 or turn != 1 or not is_plain


def _is_as_stored(estimate: Claim | None, series: Series) -> bool:
    """Whether no word turns an estimate round, so that the ends of its interval keep their signs."""
    word = estimate and estimate.direction
    return bool(
        estimate and (not word or word.cues.isdisjoint(MOVES - {"moved"})) and _may_be_negative(series)
    )


def _own_word(claim: Claim) -> Token | None:
    """Its direction, unless a verb stands between the two: "higher costs took 3 points off"."""
    word, other = claim.direction, claim
    while word and claim.motion == "either" and word not in other.after:
        gap = list(takewhile(lambda token: token is not word, other.before))
        if any(is_verb(t) and "is" not in t.cues for t in gap):
            return None
        if word in other.before or not other.previous:
            break
        other = other.previous
    return word


def _is_taken_away(series: Series) -> bool:
    return "gain" in series.terms and any(name.terms & _RECONCILING for name in series.context)


def _is_deducted(series: Series) -> bool:
    return kind_of(series) == "money" and not series.terms.isdisjoint(_DEDUCTIONS)


def _sides(series: Series) -> list[bool]:
    """For each profit or loss in its name, whether it is a profit. Any in brackets come last."""
    names = sorted(series.names, key=lambda name: (name is not series.measure, name.id))
    text = next((name.text for name in names if name.terms & (_PROFITS | _LOSSES)), "")
    terms = stems(f"{_BRACKETED.sub(' ', text)} {text}") if _TAXES.isdisjoint(stems(text)) else ()
    return list(dict.fromkeys(term in _PROFITS for term in terms if term in _PROFITS | _LOSSES))


def speaks_of_a_loss(words: Sequence[Token], series: Series) -> bool:
    """Whether some words, the nearest first, call a profit a loss: "the net loss", of "Net income"."""
    noun = _nearest_result(words)
    is_its_own = noun and noun.stem in _LOSSES and (noun.terms & series.terms or noun in words[:2])
    return bool(is_its_own) and _sides(series)[:1] == [True]


def _is_on_its_side(claim: Claim, series: Series, sign: int) -> bool | None:
    """Whether "a profit of 5" or "a loss of 5" is right. None if the text says neither, or both."""
    said = {token.stem in _PROFITS for token in claim.before if token.stem in _PROFITS | _LOSSES}
    noun, sides = _nearest_result(claim.before), _sides(series) if said else []
    if noun and len(sides) > len(said) and noun.stem in series.terms:  # "Gain (loss)", "(Gains) losses"
        return (sign > 0) == (sides[0] in said)
    if noun and speaks_of_a_loss(claim.before, series):
        return sign < 0 if len(said) == 1 or len(sides) == 1 else None
    if not noun or noun.stem not in _PROFITS:
        return None
    is_stated = noun in claim.before[1:2] and not claim.before[0].cues.isdisjoint(("of", "is"))
    if sides == [False] and (is_stated or noun.terms & series.terms):
        return False
    return sign > 0 if sides[:1] == [True] and is_stated else None


def _is_called_a_profit(claim: Claim, series: Series) -> bool:
    """ "A surplus of 5" or "earned 5", where the name leaves the side to the sign."""
    near = [token.text for token in claim.before[:2]]
    is_said = near[:1] == ["earned"] or (near[:1] == ["of"] and near[1:] and near[1] in _SURPLUSES)
    return bool(is_said) and not (
        _sides(series)[1:]
        or _is_taken_away(series)
        or series.terms.isdisjoint(_EITHER_WAY)
        or series.terms & stem_set("gain income")
    )


def _nearest_result(words: Sequence[Token]) -> Token | None:
    for token in words:
        if (token.stem in _PROFITS or token.stem in _LOSSES) and token.cues.isdisjoint(MOVES):
            return token
    return None


def _is_said_negative(claim: Claim) -> bool:
    words = (t.text.lower() for c in (claim, claim.previous) if c for t in (*c.before, *c.after))
    return not (claim.all_cues.isdisjoint(("negative", "down", "worse")) and _MINUSES.isdisjoint(words))


def _may_be_negative(series: Series) -> bool:
    """Whether a minus sign is part of its value. On an amount, it may only mark what goes out."""
    terms = series.terms.union(*(name.terms for name in series.context if not series.measure))
    has_both = any(
        isinstance(entry.value, Decimal) and entry.value > 0 for entry in series.entries[-_RECENT:]
    )
    value = series.entries[-1].value
    is_large_count = kind_of(series) == "count" and isinstance(value, Decimal) and abs(value) >= _LARGE
    is_amount = series.facets and (kind_of(series) == "money" or is_large_count)
    is_bare_amount = is_amount and not has_both and terms.isdisjoint(_EITHER_WAY)
    is_gone = kind_of(series) == "count" and not has_both and series.terms <= _GONE
    return not (is_gone or is_outgoing(series) or is_bare_amount or _is_taken_away(series))


def _turn(claim: Claim, candidate: Candidate) -> int:
    """-1 if the text sees a change from the other side than its figure does, and 0 if it may see either."""
    figure, word = candidate.figure, claim.direction
    if not figure.working and "budget" in candidate.series.roles and polarity(candidate.series) <= 0:
        return 0  # a stored variance of a cost may be above zero where it is favourable
    if not figure.working or len(figure.entries) != 2:
        return not figure.is_unordered
    one, two = figure.entries
    way = (_order_by_numbers(claim, figure) or _order_by_names(claim, one, two)) if figure.is_unordered else 1
    is_of_time = one.series is two.series and word and word.text in _COMPARATIVES
    if is_of_time and not claim.bases and any(t.base and t.text in ("it", "they") for t in claim.after):
        return 0  # "more than they borrowed" is no change over time
    is_below_zero = all(isinstance(entry.value, Decimal) and entry.value < 0 for entry in figure.entries)
    noun = _nearest_result([*claim.before, *claim.opening])
    is_a_loss = speaks_of_a_loss(claim.before, one.series) or (
        is_below_zero and noun and noun.stem in _LOSSES
    )
    if is_a_loss and word and not word.cues.isdisjoint(("up", "down")):
        return -way
    return -way * is_stored_negative(one.series, (one.value, two.value)) if is_below_zero else way


def _order_by_numbers(claim: Claim, figure: Figure) -> int:
    """1 if a change ends at its first figure, as in "2 over its goal of 7", and -1 if at its second."""
    word = claim.direction
    sides = [
        (token, 1 if "to" in last.cues and "versus" not in first.cues else -bool(token.base))
        for first, last, token in zip([claim.token, *claim.after], claim.after, claim.after[1:], strict=False)
        if not claim.is_base
    ]
    if word and word in claim.before and "by" in claim.before[0].cues:  # "beat its goal of 7 by 2"
        sides += [(token, -1) for token in claim.before[: claim.before.index(word)] if token.base]
    elif (
        word in claim.after
        and claim.previous
        and not (claim.previous.is_base or any(t.stem for t in claim.before))
    ):
        sides.append((claim.previous.token, 1))  # "9, 2 more than"
    votes = sum(
        side * turn
        for token, side in sides
        for entry, turn in zip(figure.entries, (1, -1), strict=True)
        if (number := token.quantity) and isinstance(entry.value, Decimal)
        if 2 * abs(number.value - abs(entry.value)) <= number.step
    )
    return (votes > 0) - (votes < 0)


def _order_by_names(claim: Claim, one: Entry, two: Entry) -> int:
    word = claim.direction
    is_comparative = word and (word.text in _COMPARATIVES or word.text in SCALES)
    if not is_comparative or claim.together or claim.quantity.signed:
        return 0
    named = (each.mention for each in claim.attached if each.position in OWN or each.position == "lead")
    subject, base = ([word for m in mentions for word in m.words] for mentions in (named, claim.bases))
    return order(one.series, two.series, subject, base)
