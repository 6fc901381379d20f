"""How a claim stands to a figure that comes from a sentence, which has a hedge, a rate and a polarity."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, permutations, takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Entry
from numguard_spacy.grounding.distinct import is_said_as_another, own_kinds
from numguard_spacy.grounding.evidence import Evidence
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.syntax.phrases import cues_of
from numguard_spacy.grounding.tokens import NOTHING, Token
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import stems

WORDS = {name: frozenset(lexicon.entries(words)) for name, words in lexicon.load("prose")["words"].items()}
OTHER_DIRECTION = "other direction"

_WEIGHTS: dict[str, float] = lexicon.load("prose")["weights"]
_REASONS: dict[str, str] = lexicon.load("prose")["reasons"]
_ADVERBS: dict[str, str] = lexicon.load("rates")["adverbs"] | lexicon.load("prose")["rates"]
_SHARES: dict[str, float] = lexicon.load("prose")["shares"]
_ANTECEDENT = 1.0  # what a name in the sentence before adds, where a pronoun may stand for it
_ROUNDED_WHOLE = 100  # a smaller whole, such as the 5 of "4 out of 5", is exact
_SIDES = {"over": 1, "at least": 1, "under": -1, "at most": -1, "nearly": -1}
_LIMITS = {"at least": 1, "at most": -1}
_BELOW_ZERO = frozenset({"negative", "down", "worse"})
_EXPECTS = 8  # tokens from "expected" to its figure
_SPANS = frozenset({"second", "minute", "hour", "day", "week", "month", "quarter", "year"})
_UNSETTLED = WORDS["estimates"] | WORDS["expecting"] | WORDS["unsettled"]


@dataclass(slots=True, eq=False, kw_only=True)
class Said(Entry):
    """A number of a sentence, with how the sentence puts it."""

    claim: Claim


def states(quantity: Quantity, stated: Interval, figure: Figure) -> bool:
    """Whether a number states a figure's size. A bound supports no bound on its other side."""
    entry = None if figure.working or not figure.entries else figure.entries[0]
    if entry is None or (written := entry.written) is None:
        return stated.states(figure)
    if written.span:
        return quantity.span == written.span
    if quantity.link == "out of" and quantity.value < _ROUNDED_WHOLE:
        return quantity.value == entry.value
    side, own = _SIDES.get(written.bound, 0), _SIDES.get(quantity.bound, 0)
    if side and own:
        is_same = abs(quantity.value) == abs(stated.own(figure.value, figure.unit))
        return side == own and (is_same or stated.states(figure))
    is_only_a_bound = side and (written.is_p_value or entry.fact.value is None)
    return stated.states(figure) and not is_only_a_bound


def in_prose(claim: Claim, figure: Figure, evidence: list[Evidence]) -> list[Evidence]:
    """The evidence on a figure from a sentence, given that on its words as if they were facets.

    Prose is paraphrased freely, so a word that only one side has says little.
    """
    said = figure.entries[0] if figure.entries else None
    names = _weights_of_names(claim)
    evidence = [
        replace(each, weight=names[each.start])
        if each.start in names and each.feature.startswith("named")
        else replace(each, weight=each.weight * _SHARES[each.feature])
        if each.feature in _SHARES
        else each
        for each in evidence
    ]
    if figure.working or not isinstance(said, Said):
        return evidence
    found = list(conflicts(claim, said.claim))
    if (counted := stems(claim.quantity.noun or "")) and counted == stems(said.claim.quantity.noun or ""):
        found.append("same thing counted")
    if not any(each.feature.startswith("named") for each in evidence) and claim.nouns:
        found.append("no word in common")
    return evidence + [Evidence(name, _WEIGHTS[name]) for name in found]


@lru_cache(maxsize=1)
def _weights_of_names(claim: Claim) -> dict[int | None, float]:
    """What the capitalised words outside a number's phrase add, by their offsets. They may be its subject."""
    names = [(position, m) for _, position, m in claim.attached if m.words[0].text[:1].isupper()]
    if any(position in OWN and m.words[0].start > claim.sentence.start for position, m in names):
        return {word.start: 0 for position, m in names if m.owner and position not in OWN for word in m.words}
    is_pronoun = any("pronoun" in token.cues for token in claim.before)
    return {
        word.start: _ANTECEDENT
        for position, m in names
        if position == "previous" and is_pronoun
        for word in m.words
    }


def conflict(evidence: Iterable[Evidence]) -> str | None:
    """In words, what is held against a sentence that has a claim's value."""
    return next((_REASONS[each.feature] for each in evidence if each.feature in _REASONS), None)


def conflicts(claim: Claim, source: Claim) -> Iterator[str]:
    """The ways in which a claim puts a figure otherwise than its source does."""
    if _are_opposed(claim, source):
        yield OTHER_DIRECTION
    if source.is_earlier and ends_a_move(claim) and sign_of(claim) * sign_of(source.previous or source) > 0:
        yield "start given as the end"
    if (
        ends_a_move(source)
        and source.direction
        and claim.motion == "change"
        and "by" in cues_of(claim.before[:1])
    ):
        yield "end given as the change"
    if is_said_as_another(claim, own_kinds(source)) and is_said_as_another(source, own_kinds(claim)):
        yield "another measure"
    if _limit(claim) * _limit(source) < 0:
        yield "other limit"
    if claim.motion == "change" and source.is_share and not claim.is_share:
        yield "share given as a change"
    rates = {rate_of(claim), rate_of(source)}
    if len(rates) > 1 and rates <= _SPANS:
        yield "other span of time"
    is_contrast = claim.negation and claim.previous  # "412, not 450" says nothing of what 450 is
    if not is_contrast and any(
        rule(*pair) for rule in (_denies, _denies_predicate) for pair in permutations((claim, source))
    ):
        yield "negated"
    if is_aim(source) and not _may_be_estimate(claim):
        yield "estimate given as the result"
    elif _is_estimate(claim) and not _may_be_estimate(source):
        yield "result given as an estimate"


def sign_of(claim: Claim) -> int:
    """1 or -1, by a number's own sign or else by its "rose" or "less". 0 if neither says."""
    if claim.quantity.signed:
        return 1 if claim.quantity.value > 0 else -1
    cues = claim.direction.cues if claim.direction else NOTHING
    return ("up" in cues) - ("down" in cues)


def _are_opposed(claim: Claim, source: Claim) -> bool:
    pair = claim, source
    is_move = all(each.motion == "change" or each.quantity.signed for each in pair) or all(
        map(ends_a_move, pair)
    )
    if is_move and sign_of(claim) * sign_of(source) < 0:
        return True
    is_object = all(
        each.direction in each.before[:1] and not each.is_base for each in pair
    )  # "added 5", "shed 5"
    if is_object and sign_of(claim) * sign_of(source) < 0:
        return True
    if ends_a_move(claim) and sign_of(claim) and "same" in cues_of(source.before[:3]):
        return True
    cues = [each.direction.cues & {"better", "worse"} for each in pair if each.direction]
    if is_move and len(cues) == 2 and all(cues) and cues[0] != cues[1]:
        return True
    below = [each for each in pair if each.quantity.value < 0 and each.quantity.link != "dash"]
    return len(below) == 1 and all(each in below or each.all_cues.isdisjoint(_BELOW_ZERO) for each in pair)


def _limit(claim: Claim) -> int:
    """1 for a least amount, as in "a minimum of 5", -1 for a greatest, and 0 for neither."""
    words = _lowered(_leading(claim)[:4])
    own = _LIMITS.get(claim.quantity.bound, 0) if not claim.negation else 0
    return own or (not WORDS["least"].isdisjoint(words)) - (not WORDS["greatest"].isdisjoint(words))


def rate_of(claim: Claim) -> str | None:
    """What it is a rate by: "$5 a week", or "a weekly fee of $5"."""
    closing = [] if any(token.quantity for token in claim.after) else claim.after[-1:]  # "5 use it daily"
    closing += claim.after[:1]  # "a $5 weekly fee"
    spans = [*map(_ADVERBS.get, _lowered([*_leading(claim)[:4], *closing]))]
    spans += [two.text for one, two in pairwise(claim.after[:5]) if "per" in one.cues and two.text in _SPANS]
    per = claim.quantity.per
    return per if per in _SPANS else next(filter(None, spans), per)  # "$5 per user per month"


def ends_a_move(claim: Claim) -> bool:
    """Whether it is the 3% of "fell to 3%". The direction of a change is in its sign."""
    return claim.motion == "level" and any("to" in token.cues for token in claim.before[:1])


def is_denied(claim: Claim) -> bool:
    """ "It is not $5", "the sources don't say that it raised $5". Not so in "must not exceed 5"."""
    words = [token.text.lower() for token in claim.before[::-1]]
    is_reported = any(one in WORDS["negations"] and two in WORDS["reporting"] for one, two in pairwise(words))
    return is_reported or (
        bool(claim.negation) and claim.quantity.bound == "exact" and words[-1] in WORDS["not_being"]
    )


def _denies_predicate(one: Claim, other: Claim) -> bool:
    """Whether "trips over 45 days are not covered" meets "trips over 45 days are covered"."""
    after = [token for token in one.after if token.text and (token.stem or _is_negation(token))]
    denied = {word.stem for before, word in pairwise(after) if _is_negation(before) or before.text == "non"}
    is_negative = any(
        _is_negation(token) or token.cues & {"lacking", "excluding"} or token.text == "non"
        for token in other.clause
    )
    return not is_negative and any(
        token.stem in denied - {"only"} for token in other.clause if token.start > other.token.start
    )


def _denies(one: Claim, other: Claim) -> bool:
    """Whether one sentence negates the figure, or a word before it that the other states."""
    if any(_is_negation(token) or "lacking" in token.cues for token in other.before):
        return False
    if WORDS["refraining"] & {*_lowered(other.before)} or WORDS["conditions"] & {*_lowered(one.before)}:
        return False
    if one.negation and not any(
        "versus" in token.cues for token in one.before[:3]
    ):  # not "must not exceed 5"
        return True
    words = [token for token in reversed(one.before) if token.stem or _is_negation(token)]
    denied = {word.stem for before, word in pairwise(words) if _is_negation(before) and word.text != "only"}
    return any(token.stem in denied for token in other.before)


def _is_negation(token: Token) -> bool:
    return token.text.lower() in WORDS["negations"] and "idiom" not in token.cues


def _is_estimate(claim: Claim) -> bool:
    after = takewhile(lambda token: token.stem and token.text, claim.after[:2])
    return not WORDS["estimates"].isdisjoint(_lowered([*_leading(claim)[:2], *after]))


def _is_expected(claim: Claim) -> bool:
    """Not so in "the forecast for Monday is 12 degrees", where there is no result to tell it from."""
    words = [token.text for token in _leading(claim)[:_EXPECTS]]
    return any(word in WORDS["expecting"] and after != "for" for after, word in pairwise(["", *words]))


def is_aim(claim: Claim) -> bool:
    return _is_estimate(claim) or _is_expected(claim)


def _leading(claim: Claim) -> list[Token]:
    """The words before a number, back to the number before, on its own side of any comparison."""
    tokens = takewhile(lambda token: not token.quantity, claim.before)
    return [token for token in tokens if token.base == claim.token.base]


def _may_be_estimate(claim: Claim) -> bool:
    words = _lowered([*claim.before, *claim.after])
    is_framed = "forecast" in claim.allowed and "forecast" not in claim.base_roles
    is_ahead = any("by" in one.cues and two.when for one, two in pairwise(claim.after))  # "9 GW by 2040"
    return is_framed or is_ahead or claim.is_base or not _UNSETTLED.isdisjoint(words)


def _lowered(tokens: list[Token]) -> list[str]:
    return [token.text.lower() for token in tokens]
