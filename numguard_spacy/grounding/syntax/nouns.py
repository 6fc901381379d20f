"""The words that say what is counted or measured, and whose it is, whether or not the evidence has them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from numguard_spacy import lexicon
from numguard_spacy.grounding.syntax.claim import Claim, Noun
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import WORDS, is_verb
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.text.words import stem_set

_LONGEST_LEAD = 12  # tokens
PARTS = stem_set(lexicon.load("words")["parts"])
_PERSONS = stem_set(lexicon.load("plain")["persons"])
_REACH = 6  # tokens after a number in which its noun stands


def nouns(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    is_pair = any(item.tie == "dash" for item in claim.items or ())  # "a 4-1 victory" counts no victories
    if is_pair or "size" in claim.roles or "p" in claim.roles:
        return
    subject = _subject(claim, parse)
    is_opening = parse.index[claim.token] == 1 and "at" in parse.tokens[0].cues  # "At 5%, churn was"
    if _ends_in_a_verb(subject):
        subject = subject[:-1]
    subject = [
        two for one, two in pairwise([None, *subject]) if two and not (one and one.text in WORDS["modals"])
    ]
    common = [token for token in subject if not token.text.istitle() or token is parse.tokens[0]]
    if claim.kind not in ("bare", "percent", "multiple", "count") and claim.motion == "level":
        common = [token for token in common if token.stem not in _PERSONS]
    claim.nouns = [
        *_counted(claim),
        *(Noun("measure", token) for token in (*common, *headings) if token.is_noun and not token.base),
        *_qualifiers(subject, claim.token.base),
        *(noun for noun in _qualifiers(claim.after, claim.token.base) if noun.pattern != "owner"),
        *_agent(subject, parse),
        *(
            Noun("measure", one)
            for one, two in pairwise(common)
            if not one.base and _is_a_gerund(one, two, one is parse.tokens[0])
        ),
        *(
            Noun("measure" if is_opening else "object", token)
            for token in claim.after
            if token.is_noun and token.text.islower()
        ),
    ]


def _subject(claim: Claim, parse: Parse) -> list[Token]:
    """The words before the number, or before the one that it goes on from, or else before its comma."""
    first = claim
    while (
        first.previous and (first.head or first.tie or first.is_base) and not _names_something(first.before)
    ):
        first = first.previous
    if _names_something(first.before) or _names_something(first.after) or first.previous:
        return first.before[::-1]
    earlier = parse.tokens[: parse.index[first.token]][:-_LONGEST_LEAD:-1]
    clause = list(takewhile(lambda token: "clause" not in token.cues, earlier))[::-1]
    return list(takewhile(lambda token: not is_verb(token), clause)) or clause


def _ends_in_a_verb(tokens: list[Token]) -> bool:
    """ "Reno stocks 340", "it explains 87%"."""
    if (
        len(tokens) < 2
        or tokens[-1].terms
        or not (tokens[-1].text.islower() and tokens[-1].text.endswith("s"))
    ):
        return False
    return tokens[-2].names_subject or tokens[-2].text.lower() in ("it", "he", "she")


def _names_something(tokens: list[Token]) -> bool:
    return any(token.is_noun or token.in_name for token in tokens)


def _counted(claim: Claim) -> Iterator[Noun]:
    """ "37 lawsuits", "half of shoppers"."""
    for token in claim.after[:_REACH]:
        if token.is_noun:
            yield Noun("counted", token)
        elif (
            token.quantity
            or token.text in ("a", "an")
            or is_verb(token)
            or not token.cues.isdisjoint(("preposition", "per", "cause"))
        ):
            break


def _qualifiers(tokens: list[Token], base: int) -> Iterator[Noun]:
    """ "In Germany", "Germany's", "online revenue", "customer happiness". "The Trust's" is the whole's."""
    definite = {two for one, two in pairwise(tokens) if one.text.lower() in ("the", "our")}
    for one, two in pairwise(token for token in tokens if token.base == base and token.text != "the"):
        if two.is_noun and two.text[0].isupper() and two.text.isalpha() and "in" in one.cues:
            yield Noun("place", two)
        elif one.is_noun and one.text[0].isupper() and "owns" in two.cues and one not in definite:
            yield Noun("owner", one)
        elif (_may_qualify(one) or one.stem in PARTS) and two.terms and not (one.in_name or is_verb(two)):
            yield Noun("modifier", one, two)
        elif two.is_noun and one.in_name and not two.in_name and one.end + 1 == two.start:
            yield Noun("compound", two, one)


def _is_a_gerund(word: Token, following: Token, is_first: bool) -> bool:
    """ "Shoplifting losses", "Vomiting occurred"."""
    if is_verb(following) or not following.cues.isdisjoint(MOVES):
        return is_first and _may_qualify(word)
    return (
        _may_qualify(word)
        and bool(following.stem)
        and (following.is_noun or following.in_name or not following.cues)
    )


def _may_qualify(token: Token) -> bool:
    return token.is_noun or (token.text.endswith("ing") and not token.cues and not is_verb(token))


def _agent(subject: list[Token], parse: Parse) -> Iterator[Noun]:
    """ "Denver reported". A plural, as in "Builders started", is no name."""
    if (
        len(subject) > 1
        and (first := subject[0]) is parse.tokens[0]
        and first.is_noun
        and (
            first.text.istitle()
            and len(first.text) > 1
            and not first.text.endswith("s")
            and is_verb(subject[1])
            and "is" not in subject[1].cues
        )
    ):
        yield Noun("agent", first)
