"""Bases: the stretches that say what a figure is compared with, as "than in May", "from 5", "vs budget"."""

from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.grounding.syntax.phrases import WORDS, cues_of, has_figure, is_verb
from numguard_spacy.grounding.tokens import BREAKS, MOVES, NOTHING, Token
from numguard_spacy.quantities.quantity import Quantity

_ENDS = frozenset({"comma", "clause", "cause", "by", "is"})
_MAY_OPEN = frozenset({"versus", "from", "on", "since", "between", "degree", "to"})
_OPENS_BY_WORD = WORDS["succeeds"] | WORDS["margins"]
_MARKED = _OPENS_BY_WORD | WORDS["adverse"]
_TAKES_NO_OBJECT = BREAKS | {"in", "close"}  # after "behind", as in "£5K behind in May"
_AFTER_AN_OBJECT = frozenset({"at", "on", "with", "to"})
_POINTS = frozenset(lexicon.entries(lexicon.load("words")["points"]))
_PLANS = ("budget", "forecast")
_NEAR, _FAR = 8, 40  # tokens


def mark_bases(tokens: list[Token]) -> None:
    """Give the tokens of each base its number."""
    count, opener, base = 0, -1, 0
    has_degree = False
    for at, token in enumerate(tokens):
        cues = token.cues
        if not (cues or token.quantity or token.when or token.text in _MARKED):
            token.base = base
            continue
        if base and (cues or token.quantity) and _ends(tokens, opener, at):
            base = 0
        has_degree = has_degree or "degree" in cues
        if token.text == "than" and at and tokens[at - 1].text.endswith("er") and not tokens[at - 1].cues:
            tokens[at - 1].cues, tokens[at - 1].is_noun = frozenset({"comparative", "moved"}), False
        if token.text in WORDS["adverse"] and has_figure(tokens, at - 1, at) and has_no_object(tokens, at):
            token.cues, token.is_noun = frozenset({"comparative", "worse", "off plan"}), False
        if has_degree and token.text == "as" and "cause" in cues:  # "as many as"
            token.cues = cues - {"cause"} | {"versus"}
            base, opener = (count := count + 1), at
        elif (not cues.isdisjoint(_MAY_OPEN) and _opens(tokens, at)) or (
            not base and _meets_a_plan(tokens, at)
        ):
            base, opener = (count := count + 1), at
        elif token.text in _OPENS_BY_WORD and (added := _cues_as_opener(tokens, at)):
            token.cues = cues | added
            base, opener = (count := count + 1), at
        elif "arrow" in cues and at and tokens[at - 1].quantity:
            tokens[at - 1].base = count = count + 1
        token.base = token.base or base
        if token.quantity and token.quantity.form == "multiple" and _is_before_a_name(tokens, at):
            base, opener = (count := count + 1), at  # "twice North's"
        if token.when and token.when.compares:
            token.base = token.base or (count := count + 1)


def _meets_a_plan(tokens: list[Token], at: int) -> bool:
    """ "On budget", "close to plan", "as expected". "On a budget of 5" gives the budget."""
    if tokens[at].text not in WORDS["meeting"]:
        return False
    plan, *rest = [t for t in tokens[at + 1 : at + 4] if t.stem or t.cues or t.quantity] or [tokens[at]]
    goes_on = any(t.quantity or t.is_noun or not t.cues.isdisjoint(("of", "is")) for t in rest[:1])
    return not (plan.cues.isdisjoint(_PLANS) or goes_on)


def has_no_object(tokens: list[Token], at: int) -> bool:
    """Whether a comparative ends its phrase: "£5K over", "behind at 46"."""
    following = tokens[at + 1 : at + 2]
    return all(
        t.cues & _TAKES_NO_OBJECT
        or (t.cues & {"to_date"} and t.text.endswith("ly"))
        or (t.when and t.when.to_date and t.text.isupper())
        for t in following
    )


def _is_before_a_name(tokens: list[Token], at: int) -> bool:
    return any(token.in_name or token.text in ("that", "its", "their") for token in tokens[at + 1 : at + 2])


def _cues_as_opener(tokens: list[Token], at: int) -> frozenset[str]:
    """Those of "after" between two like figures, or of "inside" between a figure and a plan."""
    before, following = _figures(tokens[max(0, at - _NEAR) : at])[-1:], tokens[at + 1 : at + 3]
    if before and tokens[at].text in WORDS["succeeds"]:
        after = _figures(following)[:1]
        is_earlier = after and following[0].text != "a" and _is_like(after[0], before[0])
        return frozenset({"versus", "from"}) if is_earlier else NOTHING
    gap = tokens[at - 1].text in _POINTS
    is_a_margin = has_figure(tokens, at - 1 - gap, at) and not cues_of(following).isdisjoint(_PLANS)
    return frozenset({"versus", "comparative"}) if is_a_margin else NOTHING


def _is_like(figure: Quantity, other: Quantity) -> bool:
    is_time = figure.unit and figure.unit.kind == "time"
    return not is_time and figure.unit in (other.unit, None) and figure.noun in (other.noun, None)


def _opens(tokens: list[Token], at: int) -> bool:
    cues, earlier, following = tokens[at].cues, tokens[max(0, at - 25) : at], tokens[at + 1 : at + 5]
    if "versus" in cues:
        is_attribute = "gap" in cues_of(following[:1])  # "a favourable variance"
        return not ("comparative" in cues and (is_attribute or has_no_object(tokens, at)))
    time = next((token.when for token in following[:3] if token.when), None)
    if "from" in cues:
        return _opens_with_from(earlier, following, bool(time))
    if "to" in cues:  # "the gap to target", "needed to reach plan"
        return "budget" in cues_of(following) and not _figures(following) and bool(cues_of(earlier) & MOVES)
    if "between" in cues or "since" in cues:
        return bool(time) or (_is_a_visit(following) and not cues_of(earlier).isdisjoint(MOVES))
    is_plan = not cues_of(following).isdisjoint((*_PLANS, "prior"))
    # "5% over plan", "came in under budget"
    is_a_side = is_plan and at and not cues.isdisjoint(("over", "under"))
    if is_a_side and (tokens[at - 1].quantity or not following[0].cues.isdisjoint(_PLANS)):
        return True
    if "on" not in cues or not (is_plan or (time and time.grain != "day")):
        return False
    return any(token.cues & MOVES or (token.quantity and token.quantity.signed) for token in earlier[-_NEAR:])


def _is_a_visit(tokens: list[Token]) -> bool:
    """ "Day 28", "Week 4"."""
    return len(tokens) > 1 and tokens[0].in_name and tokens[0].text.istitle() and tokens[1].text.isdigit()


def _opens_with_from(earlier: list[Token], following: list[Token], has_time: bool) -> bool:
    if not cues_of(earlier[-1:]).isdisjoint(("range", "interval")):
        return False
    if first := _figures(following[:1]):
        kind, others = first[0].unit or first[0].noun, _figures(earlier)
        if not cues_of(earlier).isdisjoint(MOVES):  # only a count then, and beside an amount of money
            is_a_count = first[0].noun and "to" not in cues_of(following)
            others = [each for each in others if is_a_count and each.unit and each.unit.kind == "money"]
        if kind and others and all((each.unit or each.noun or kind) != kind for each in others):
            return False  # "5 tonnes from 7 hectares"
    is_figure = _figures(following[:2]) or any(
        two.quantity and "of" in one.cues for one, two in pairwise(following)
    )
    return bool(is_figure) or has_time or "moved" in cues_of(earlier[-2:])


def _ends(tokens: list[Token], opener: int, at: int) -> bool:
    token = tokens[at]
    if token.bracket != tokens[opener].bracket:
        is_left = bool(tokens[opener].bracket) or token.text == ","
        return is_left or ("open" in token.cues and _is_a_bracket_apart(tokens, opener, at))
    if (at == opener + 1 and "by" not in token.cues) or token.quantity:
        return False
    if token.text == "," and _goes_on_past_a_comma(tokens, opener, at):
        return False
    if token.text == "or" and tokens[at - 1].text == ",":
        return False
    if _has_a_relative(tokens[opener : at + 2]):
        return has_figure(tokens, opener, at)
    if token.text in _AFTER_AN_OBJECT and _has_its_object(tokens, opener, at):
        return True
    if "to" in token.cues or "and" in token.cues:
        is_pair = not tokens[opener].cues.isdisjoint(("from", "between"))
        is_dated = has_figure(tokens, at + 1, at + 2) and any(
            t.when and t.when.offset == -1 for t in tokens[at + 2 : at + 3]
        )  # "against a plan of 5 and 4 last year"
        if "and" in token.cues and ((is_dated and not is_pair) or _answers_a_pair(tokens, opener, at)):
            return False
        is_new = has_figure(tokens, at + 1, at + 4) or any(map(is_verb, tokens[at + 1 : at + 2]))
        return is_pair or ("to" not in token.cues and is_new)
    if "at" in token.cues:
        return has_figure(tokens, at + 1, at + 2) and has_figure(tokens, opener - 3, opener)
    if not token.cues.isdisjoint(MOVES):  # "compared with a 6% fall at Mill" is no new verb
        return is_verb(token) or token.text in ("rose", "fell", "grew")
    return not token.cues.isdisjoint(_ENDS) and token.text != "="


def _goes_on_past_a_comma(tokens: list[Token], opener: int, at: int) -> bool:
    """Both commas of "against $5M, or $1.20 a share, in 2025"."""
    inside, following = tokens[opener:at], tokens[at + 1 : at + 4]
    if following and following[0].text == "or":
        return has_figure(tokens, at - 1, at) and has_figure(tokens, at + 2, at + 3)
    is_restated = any(one.text == "," and two.text == "or" for one, two in pairwise(inside))
    return is_restated and not any(t.when for t in inside) and any(t.when for t in following)


def _has_its_object(tokens: list[Token], opener: int, at: int) -> bool:
    """ "Up 5% on May to 21", "on plan at 21". In "was 21, against May at 20", the figure is May's."""
    last, earlier = tokens[at - 1], tokens[max(0, opener - _FAR) : opener + 1]
    if not (last.when or last.cues.intersection(_PLANS)) or not has_figure(tokens, at + 1, at + 4):
        return False
    return not (cues_of(earlier[-_NEAR:]).isdisjoint(MOVES) and _figures(earlier))


def _is_a_bracket_apart(tokens: list[Token], opener: int, at: int) -> bool:
    """ "Than Mill (£202K)" goes on through its bracket, unless that has the difference or both sides."""
    inside = [token for token in tokens[at : at + _NEAR + 1] if token.bracket == tokens[at].bracket]
    is_signed = any(figure.signed for figure in _figures(tokens[at : at + 3])[:1])
    is_restated = "comparative" in cues_of(tokens[max(0, opener - 1) : opener + 1]) and has_figure(
        tokens, opener - 3, opener
    )
    return (
        is_signed
        or is_restated
        or (len(_figures(inside)) > 1 and not cues_of(inside).isdisjoint(("versus", "and")))
    )


def _has_a_relative(tokens: list[Token]) -> bool:
    """ "Than a year ago, when it was 5"."""
    return any(
        two.text == ","
        and (three.text == "when" if one.when else one.names_subject and three.text in WORDS["relatives"])
        for one, two, three in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def _answers_a_pair(tokens: list[Token], opener: int, at: int) -> bool:
    """The second "and" of "5 and 7, against 4 and 6"."""
    pair = _figures(tokens[at - 1 : at + 2])
    if len(pair) < 2 or pair[0].unit != pair[1].unit:
        return False
    earlier = _figures([token for token in tokens[max(0, opener - _FAR) : opener] if not token.base])
    return sum(each.unit == pair[0].unit for each in earlier) > 1


def _figures(tokens: list[Token]) -> list[Quantity]:
    return [token.quantity for token in tokens if token.quantity]
