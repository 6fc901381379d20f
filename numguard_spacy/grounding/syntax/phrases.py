"""A sentence cut into phrases: each token gets its bracket, its base and its position."""

from collections.abc import Iterator
from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.grounding.tokens import BREAKS, MOVES, NOTHING, PAST_FORMS, Token
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import stem_set

BREAK = 1.0  # tokens that are less far apart than this are in one phrase
_STEP = 0.03  # from one token to the next
_COSTS = {"comma": BREAK, "and": BREAK, "versus": BREAK, "cause": 2 * BREAK, "clause": 3 * BREAK}
_COSTLY = frozenset(_COSTS)
_VERBS = stem_set(lexicon.load("plain")["verbs"])
WORDS = {name: frozenset(lexicon.entries(words)) for name, words in lexicon.load("syntax")["words"].items()}
_RELATIVES = WORDS["relatives"]
_OPENS_BY_WORD = WORDS["succeeds"] | WORDS["margins"]
_ENDS_A_BASE = frozenset({"comma", "clause", "cause", "by", "is"})
_MAY_OPEN_A_BASE = frozenset({"versus", "from", "on", "since", "between", "degree", "to"})
_LONGEST_ASIDE = 25  # tokens
_LONGEST_NAME = 3


def is_verb(token: Token) -> bool:
    word = token.text
    if (token.in_name and token.stem in token.terms) or token.when or not word.islower():
        return False
    return word.endswith("ed") or token.stem in _VERBS or "is" in token.cues or word in PAST_FORMS


def mark_brackets(tokens: list[Token]) -> None:
    """Number the outer brackets that hold a figure, and the asides between commas."""
    for number, (first, last) in enumerate(_brackets(tokens), 1):
        inside = tokens[first : last + 1]
        if tokens[first].text == "," or any(token.quantity for token in inside):
            tokens[first].cues, tokens[last].cues = (
                frozenset({"open"}),
                tokens[last].cues - BREAKS | {"close"},
            )
            for token in inside:
                token.bracket = number
        else:
            for token in inside:  # "(SD)" and "(min, max)" speak of the figures in brackets
                token.cues = token.cues - BREAKS | {"aside"}


def _brackets(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    depth = first = 0
    done = -1
    for at, token in enumerate(tokens):
        if not token.cues or at <= done:
            continue
        if "open" in token.cues:
            depth, first = depth + 1, first if depth else at
        elif "close" in token.cues and depth:
            depth -= 1
            if not depth:
                yield first, at
        elif token.text == "," and not depth and (last := _aside_end(tokens, at)):
            yield at, (done := last)


def _aside_end(tokens: list[Token], first: int) -> int | None:
    """The comma that closes an apposition or a relative clause: "North, our largest region, grew"."""
    if not first or first + 3 >= len(tokens) or not _opens_an_aside(tokens[first + 1].text):
        return None
    for at in range(first + 2, min(first + _LONGEST_ASIDE, len(tokens) - 1)):
        if tokens[at].text == ",":
            following = tokens[at + 1]
            goes_on = is_verb(following) or following.text in ("rose", "grew", "fell")
            is_opening = not any(map(is_verb, tokens[:first]))
            return at if goes_on and is_opening else None
    return None


def _opens_an_aside(word: str) -> bool:
    return word in WORDS["opens_an_aside"] or (word.islower() and word.endswith("ed"))


def relatives(tokens: list[Token]) -> Iterator[Token]:
    """The comma and the pronoun of "North, which took 5", which do not part the name from its number."""
    for name, comma, pronoun in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if comma.text == "," and not comma.bracket and name.names_subject and pronoun.text in _RELATIVES:
            yield from (comma, pronoun)


def mark_colons(tokens: list[Token]) -> None:
    """A colon after a whole clause ends a phrase. After a mere name, it is "is"."""
    has_verb = False
    for at, token in enumerate(tokens):
        is_of_a_statistic = at > 0 and not tokens[at - 1].cues.isdisjoint(
            ("interval", "spread")
        )  # "CI: 3 to 7"
        if (
            token.text == ":"
            and not is_of_a_statistic
            and (
                has_verb
                or _has_figure(tokens, at - 1, at)
                or (at > _LONGEST_NAME and not _has_figure(tokens, at, at + 3))
            )
        ):
            token.cues = frozenset({"comma"})
        has_verb = has_verb or (token.text != ":" and is_verb(token))


def mark_bases(tokens: list[Token]) -> None:
    """Number the stretches that say what a figure is compared with: "than in May", "from 5", "vs budget"."""
    count, opener, base = 0, -1, 0
    has_degree = False
    for at, token in enumerate(tokens):
        cues = token.cues
        if base and (cues or token.quantity) and _ends_base(tokens, opener, at):
            base = 0
        has_degree = has_degree or "degree" in cues
        if (not cues.isdisjoint(_MAY_OPEN_A_BASE) and _opens_base(tokens, at)) or (
            has_degree and token.text == "as" and "cause" in cues
        ):
            token.cues = cues - {"cause"} | {"versus"} if token.text == "as" else cues
            base, opener = (count := count + 1), at
        elif token.text in _OPENS_BY_WORD and (cue := _opens_by_word(tokens, at)):
            token.cues = cues | cue
            base, opener = (count := count + 1), at
        elif "arrow" in cues and at and tokens[at - 1].quantity:
            tokens[at - 1].base = count = count + 1
        token.base = token.base or base
        if token.quantity and token.quantity.form == "multiple" and _is_before_a_name(tokens, at):
            base, opener = (count := count + 1), at  # "twice North's"
        if token.when and token.when.compares:
            token.base = token.base or (count := count + 1)


def _is_before_a_name(tokens: list[Token], at: int) -> bool:
    return any(token.in_name or token.text in ("that", "its", "their") for token in tokens[at + 1 : at + 2])


def _opens_by_word(tokens: list[Token], at: int) -> set[str]:
    """The cues of "after" between two like figures, or of "inside" between a figure and a plan."""
    before = next((token.quantity for token in tokens[max(0, at - 8) : at][::-1] if token.quantity), None)
    following = tokens[at + 1 : at + 4]
    if not (before and following):
        return set()
    if tokens[at].text in WORDS["succeeds"]:
        after = next((token.quantity for token in following[:2] if token.quantity), None)
        is_like = after and after.unit in (before.unit, None) and after.noun in (before.noun, None)
        is_time = after and after.unit and after.unit.kind == "time"
        return {"versus", "from"} if is_like and not is_time and tokens[at + 1].text != "a" else set()
    is_plan = not cues_of(following[:2]).isdisjoint(("budget", "forecast"))
    return (
        {"versus", "comparative"}
        if is_plan and tokens[at - 1].quantity and tokens[at].text != "within"
        else set()
    )


def _opens_base(tokens: list[Token], at: int) -> bool:
    cues, following = tokens[at].cues, tokens[at + 1 : at + 5]
    if "versus" in cues:
        return True
    time = next((token.when for token in following[:3] if token.when), None)
    earlier = tokens[max(0, at - 25) : at]
    has_moved = any(not token.cues.isdisjoint(MOVES) or token.quantity for token in earlier)
    if "from" in cues:
        if at and not tokens[at - 1].cues.isdisjoint(("range", "interval")):
            return False
        is_figure = any(token.quantity for token in following[:2]) or any(
            token.quantity and "of" in before.cues for before, token in pairwise(following)
        )
        if (figure := following[0].quantity if following else None) and _is_another_thing(figure, earlier):
            return False  # "5 tonnes from 7 hectares"
        return is_figure or bool(time) or any("moved" in token.cues for token in earlier[-2:])
    if "to" in cues:  # "the gap to target", "needed to reach plan"
        is_plan = any("budget" in token.cues for token in following) and not any(
            t.quantity for t in following
        )
        return is_plan and any(not token.cues.isdisjoint(MOVES) for token in earlier)
    if "between" in cues or "since" in cues:
        return bool(time)
    is_plan = not cues_of(following[:4]).isdisjoint(("budget", "forecast", "prior"))
    if is_plan and at and not cues.isdisjoint(("over", "under")):  # "5% over plan", "came in under budget"
        before = tokens[at - 1]
        if before.quantity or not following[0].cues.isdisjoint(("budget", "forecast")):
            return True
    if "on" in cues and has_moved:
        is_change = any(
            not t.cues.isdisjoint(MOVES) or (t.quantity and t.quantity.signed) for t in earlier[-8:]
        )
        return (is_plan and is_change) or bool(time and time.grain != "day" and is_change)
    return False


def _ends_base(tokens: list[Token], opener: int, at: int) -> bool:
    token, opening = tokens[at], tokens[opener].cues
    if token.bracket != tokens[opener].bracket:  # "than Mill (£202K)" goes on through the bracket
        first = next((each.quantity for each in tokens[at : at + 3] if each.quantity), None)
        is_restated = bool(first and first.signed) or (
            "comparative" in cues_of(tokens[max(0, opener - 1) : opener + 1])
            and _has_figure(tokens, opener - 3, opener)
        )
        has_both = sum(
            bool(each.quantity) for each in tokens[at : at + 9] if each.bracket == token.bracket
        ) > 1 and any(
            "versus" in each.cues or "and" in each.cues
            for each in tokens[at : at + 9]
            if each.bracket == token.bracket
        )
        return (
            bool(tokens[opener].bracket)
            or token.text == ","
            or ("open" in token.cues and (is_restated or has_both))
        )
    if (at == opener + 1 and "by" not in token.cues) or token.quantity:
        return False
    if any(
        two.text == ","
        and (three.text == "when" if one.when else one.names_subject and three.text in _RELATIVES)
        for one, two, three in zip(
            tokens[opener:at], tokens[opener + 1 : at + 1], tokens[opener + 2 : at + 2], strict=False
        )
    ):
        return _has_figure(tokens, opener, at)  # "than a year ago, when it was 5"
    if "to" in token.cues or "and" in token.cues:
        is_pair = not opening.isdisjoint(("from", "between"))
        if "and" in token.cues and _answers_a_pair(tokens, opener, at):
            return False
        return is_pair if "to" in token.cues else is_pair or _has_figure(tokens, at + 1, at + 4)
    if "at" in token.cues:
        return _has_figure(tokens, at + 1, at + 2) and _has_figure(tokens, opener - 3, opener)
    if not token.cues.isdisjoint(MOVES):  # "compared with a 6% fall at Mill" is no new verb
        return is_verb(token) or token.text in ("rose", "fell", "grew")
    return not token.cues.isdisjoint(_ENDS_A_BASE) and token.text != "="


def _is_another_thing(figure: Quantity, earlier: list[Token]) -> bool:
    others = [token.quantity for token in earlier if token.quantity]
    kind = figure.unit or figure.noun
    return (
        bool(kind and others)
        and all((each.unit or each.noun or kind) != kind for each in others)
        and not any(token.cues & MOVES for token in earlier)
    )


def _answers_a_pair(tokens: list[Token], opener: int, at: int) -> bool:
    """The second "and" of "5 and 7, against 4 and 6"."""
    one, two = tokens[at - 1].quantity, next((token.quantity for token in tokens[at + 1 : at + 2]), None)
    if not (one and two and one.unit == two.unit):
        return False
    earlier = [
        token.quantity for token in tokens[max(0, opener - 40) : opener] if token.quantity and not token.base
    ]
    return sum(each.unit == one.unit for each in earlier) > 1


def _has_figure(tokens: list[Token], start: int, end: int) -> bool:
    return any(token.quantity for token in tokens[max(0, start) : end])


def mark_positions(tokens: list[Token], free: set[Token], cuts: set[Token]) -> None:
    """The tokens in `free` are no breaks, and those in `cuts` are. A bracket adds nothing after it."""
    position = outside = 0.0
    bracket = 0
    for before, token, following in zip(
        [*tokens[-1:], *tokens], tokens, [*tokens[1:], *tokens[:1]], strict=False
    ):
        if token.bracket != bracket:
            position = outside if bracket else position
            outside, bracket = position, token.bracket
        position += _STEP
        if token in cuts:
            position += BREAK
        elif token.text == "as" and "versus" not in token.cues and not (before.cues or before.is_noun):
            pass  # "counted as residents"
        elif token.text == "," and token.bracket and before.stem and before.text and following.quantity:
            pass  # "(hazard ratio, 0.5)"
        elif token.text in WORDS["subordinators"] and following.text in WORDS["subjects"]:
            position += _COSTS["cause"]
        elif token.text == "when" and following.names_subject and following.text.endswith(("ed", "ing")):
            pass  # "5 when fasting"
        elif not token.cues.isdisjoint(_COSTLY) and token not in free:
            position += max(_COSTS.get(cue, 0) for cue in token.cues) + BREAK * (
                "and" in token.cues and is_verb(following)
            )
        token.position = position


def cues_of(tokens: list[Token]) -> frozenset[str]:
    return NOTHING.union(*[token.cues for token in tokens])
