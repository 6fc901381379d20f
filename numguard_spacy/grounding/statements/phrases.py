"""A sentence cut at its commas and conjunctions, but for those inside a list of names."""

from itertools import pairwise, takewhile

from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.statements.words import having, says
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import BREAKS, MOVES, Token

Phrase = list[Token]  # with the comma or conjunction that opens it
MOST_TOKENS = 200  # of a sentence, which keeps an endless one linear
_MODIFYING = ("preposition", "in", "of", "per", "between", "since", "excluding")


def lists_in(parse: Parse) -> list[list[Mention]]:
    """Rivals that are named one after the other: "North (5), South (4) and East"."""
    found: list[list[Mention]] = []
    named = (m for m in parse.mentions[:MOST_TOKENS] if m.is_firm and not m.words[0].bracket)
    for one, two in pairwise(named):
        gap = [token for token in parse.between(one.words[-1], two.words[0]) if not token.bracket]
        is_bare = all(having([t], "comma", "and") or says([t], "determiners", "members") for t in gap)
        if is_bare and having(gap, "comma", "and") and one.rivals(two):
            if not (found and found[-1][-1] is one):
                found.append([one])
            found[-1].append(two)
    return [each for each in found if _is_a_list(each, parse)]


def _is_a_list(names: list[Mention], parse: Parse) -> bool:
    """Not so in "sales rose in North and South fell", where the last name opens a clause."""
    first, last = parse.index[names[0].words[0]], parse.index[names[-1].words[-1]]
    before = takewhile(lambda token: not _is_break(token), reversed(parse.tokens[:first]))
    opens_a_clause = any(map(is_predicate, before)) and any(map(is_predicate, parse.tokens[last + 1 :][:1]))
    return bool(having(parse.tokens[first:last], "and")) and not opens_a_clause


def cut(parse: Parse, bracket: int, lists: list[list[Mention]]) -> list[Phrase]:
    """The phrases outside brackets, and those of one bracket."""
    glue = {token for each in lists for token in parse.between(each[0].words[0], each[-1].words[0])}
    tokens = [token for token in parse.tokens[:MOST_TOKENS] if token.bracket in (0, bracket)]
    phrases: list[Phrase] = [[]]
    for at, token in enumerate(tokens):
        is_reason = says([token], "reasons") and _opens_a_change(tokens[at + 1 : at + 3])
        is_edge = token.bracket and having([token], "open", "close")
        is_kept = token in glue or (
            says([token], "adjuncts") and any(t.names_subject for t in tokens[at + 1 : at + 2])
        )
        if phrases[-1] and not is_kept and (_is_break(token) or is_reason or is_edge):
            phrases.append([])
        phrases[-1].append(token)
    return phrases


def _is_break(token: Token) -> bool:
    return token.text == ":" or not token.cues.isdisjoint(BREAKS) or bool(says([token], "adjuncts"))


def _opens_a_change(tokens: list[Token]) -> bool:
    """ "… on higher volumes", "… by a fall in prices"."""
    first = tokens[bool(says(tokens[:1], "articles", "determiners")) :][:1]
    return bool(having(first, *MOVES) or says(first, "superlatives")) and not (
        says(tokens[:1], "determiners") and having(first, "comparative")
    )


def is_predicate(token: Token) -> bool:
    return token.text != ":" and (is_verb(token) or not token.cues.isdisjoint(MOVES))


def words_of(phrase: Phrase) -> list[Token]:
    """Without what joins it to the phrase before."""
    return phrase[_is_break(phrase[0]) or bool(having(phrase[:1], "open", "close")) :]


def is_modifier(phrase: Phrase) -> bool:
    """Whether it only says where, when or against what: "In Norway", "year to date", "against May"."""
    first, *rest = words_of(phrase) or phrase
    opens = first.when or (first.base and not having([first], *MOVES)) or having([first], *_MODIFYING)
    return bool(opens or says([first], "measured")) and not any(
        is_predicate(t) and "comparative" not in t.cues for t in rest
    )


def subject_of(phrase: Phrase) -> list[Token]:
    """Its words before any verb or number, if they name something."""
    words = list(takewhile(lambda token: not (is_predicate(token) or token.quantity), words_of(phrase)))
    return words if any(token.is_noun or token.in_name for token in words) else []
