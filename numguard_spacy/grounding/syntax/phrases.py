"""A sentence cut into phrases: each token gets its bracket and its position."""

from collections.abc import Iterator
from operator import attrgetter

from numguard_spacy import lexicon
from numguard_spacy.grounding.tokens import BREAKS, NOTHING, PAST_FORMS, Token
from numguard_spacy.text.words import stem_set

BREAK = 1.0  # tokens that are less far apart than this are in one phrase
_STEP = 0.03  # from one token to the next
_COSTS = {"comma": BREAK, "and": BREAK, "versus": BREAK, "cause": 2 * BREAK, "clause": 3 * BREAK}
_COSTLY = frozenset(_COSTS)
_VERBS = stem_set(lexicon.load("plain")["verbs"])
WORDS = {name: frozenset(lexicon.entries(words)) for name, words in lexicon.load("syntax")["words"].items()}
_LONGEST_ASIDE = 25  # tokens
_LONGEST_NAME = 3
_cues = attrgetter("cues")


def is_verb(token: Token) -> bool:
    word = token.text
    if (token.in_name and token.stem in token.terms) or token.when or not word.islower():
        return False
    return (
        word.endswith("ed")
        or token.stem in _VERBS
        or "is" in token.cues
        or word in PAST_FORMS
        or word in WORDS["having"]
    )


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
        if (
            comma.text == ","
            and not comma.bracket
            and name.names_subject
            and pronoun.text in WORDS["relatives"]
        ):
            yield from (comma, pronoun)


def mark_colons(tokens: list[Token]) -> None:
    """A colon after a whole clause ends a phrase. After a mere name, it is "is"."""
    with_verb: set[int] = set()  # brackets, each of which is a clause of its own
    for at, token in enumerate(tokens):
        # "CI: 3 to 7"
        is_of_a_statistic = at > 0 and not tokens[at - 1].cues.isdisjoint(("interval", "spread"))
        if (
            token.text == ":"
            and not is_of_a_statistic
            and (
                token.bracket in with_verb
                or has_figure(tokens, at - 1, at)
                or (at > _LONGEST_NAME and not has_figure(tokens, at, at + 3))
            )
        ):
            token.cues = frozenset({"comma"})
        if token.text != ":" and is_verb(token):
            with_verb.add(token.bracket)


def has_figure(tokens: list[Token], start: int, end: int) -> bool:
    return any(token.quantity for token in tokens[max(0, start) : end])


def mark_positions(tokens: list[Token], free: set[Token], cuts: set[Token]) -> None:
    """The tokens in `free` are no breaks, and those in `cuts` are. A bracket adds nothing after it."""
    position = outside = 0.0
    bracket = 0
    for at, token in enumerate(tokens):
        if token.bracket != bracket:
            position = outside if bracket else position
            outside, bracket = position, token.bracket
        position += _STEP
        if token in cuts:
            position += BREAK
        elif not token.cues.isdisjoint(_COSTLY) or token.text in WORDS["subordinators"]:
            position += _cost(tokens[at - 1], token, tokens[(at + 1) % len(tokens)], token in free)
        token.position = position


def _cost(before: Token, token: Token, following: Token, is_free: bool) -> float:
    """How far a break parts the words on its two sides."""
    if token.text == "as" and "versus" not in token.cues and not (before.cues or before.is_noun):
        return 0  # "counted as residents"
    if token.text == "," and token.bracket and before.stem and before.text and following.quantity:
        return 0  # "(hazard ratio, 0.5)"
    if token.bracket and before.when and following.quantity and "comma" in token.cues:
        return 0  # "(2025 – $5M)"
    if token.text in WORDS["subordinators"] and following.text in WORDS["subjects"]:
        return _COSTS["cause"]
    if token.text == "when" and following.names_subject and following.text.endswith(("ed", "ing")):
        return 0  # "5 when fasting"
    if is_free or token.cues.isdisjoint(_COSTLY):
        return 0
    return max(map(_COSTS.__getitem__, token.cues & _COSTLY)) + BREAK * (
        "and" in token.cues and is_verb(following)
    )


def cues_of(tokens: list[Token]) -> frozenset[str]:
    return NOTHING.union(*map(_cues, tokens))
