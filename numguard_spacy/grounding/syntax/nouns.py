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
PERSONS = stem_set(lexicon.load("plain")["persons"])
_REACH = 6  # tokens after a number in which its noun stands


def nouns(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    is_pair = claim.items and any(item.tie == "dash" for item in claim.items)  # "a 4-1 victory" counts none
    if is_pair or "size" in claim.roles or "p" in claim.roles:
        return
    opener, base = parse.tokens[0], claim.token.base
    subject = _subject(claim, parse) if len(parse.tokens) > 1 else []
    if _ends_in_a_verb(subject):
        subject = subject[:-1]
    subject[1:] = [two for one, two in pairwise(subject) if one.text not in WORDS["modals"]]
    common = [token for token in subject if not token.text.istitle() or token is opener]
    if claim.kind not in ("bare", "percent", "multiple", "count") and claim.motion == "level":
        common = [token for token in common if token.stem not in PERSONS]
    found = claim.nouns = [*_counted(claim), *_direct_object(claim)]
    found += [Noun("measure", token) for token in (*common, *headings) if token.is_noun and not token.base]
    if len(subject) > 1:
        found += _qualifiers(subject, base)
    if len(claim.after) > 1:
        found += [noun for noun in _qualifiers(claim.after, base) if noun.pattern != "owner"]
    found += _agent(subject, parse)
    for one, two in pairwise(common):
        if not one.base and _may_qualify(one) and _is_a_gerund(two, one is opener):
            found.append(Noun("measure", one))
    is_opening = parse.index[claim.token] == 1 and "at" in opener.cues  # "At 5%, churn was"
    for token in claim.after:
        if token.is_noun and token.text.islower():
            found.append(Noun("measure" if is_opening else "object", token))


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


def _direct_object(claim: Claim) -> Iterator[Noun]:
    """ "12% had insomnia", "31 patients reported a rash"."""
    words = [token for token in claim.after[:_REACH] if token.stem or token.cues or is_verb(token)]
    verb = next((at for at, token in enumerate(words) if is_verb(token)), None)
    if verb is not None and claim.kind in ("percent", "bare") and "is" not in words[verb].cues:
        yield from (
            Noun("measure", token) for token in takewhile(lambda token: token.is_noun, words[verb + 1 :])
        )


def _qualifiers(tokens: list[Token], base: int) -> Iterator[Noun]:
    """ "In Germany", "Germany's", "online revenue", "customer happiness". "The Trust's" is the whole's."""
    for one, two in pairwise([token for token in tokens if token.base == base and token.text != "the"]):
        if two.is_noun and two.text[0].isupper() and two.text.isalpha() and "in" in one.cues:
            yield Noun("place", two)
        elif one.is_noun and one.text[0].isupper() and "owns" in two.cues and not _is_definite(one, tokens):
            yield Noun("owner", one)
        elif two.terms and not one.in_name and (_may_qualify(one) or one.stem in PARTS) and not is_verb(two):
            yield Noun("modifier", one, two)
        elif two.is_noun and one.in_name and not two.in_name and one.end + 1 == two.start:
            yield Noun("compound", two, one)


def _is_definite(word: Token, tokens: list[Token]) -> bool:
    return any(two is word and one.text.lower() in ("the", "our") for one, two in pairwise(tokens))


def _is_a_gerund(following: Token, is_first: bool) -> bool:
    """Whether the word before another is what is measured: "Shoplifting losses", "Vomiting occurred"."""
    if is_verb(following) or not following.cues.isdisjoint(MOVES):
        return is_first
    return bool(following.stem) and (following.is_noun or following.in_name or not following.cues)


def _may_qualify(token: Token) -> bool:
    return token.is_noun or (token.text.endswith("ing") and not token.cues and not is_verb(token))


def _agent(subject: list[Token], parse: Parse) -> Iterator[Noun]:
    """ "Denver reported". A plural, as in "Builders started", is no name."""
    name = list(takewhile(lambda token: token.is_noun and token.text.istitle(), subject))
    if (
        0 < len(name) < len(subject)
        and name[0] is parse.tokens[0]
        and len(name[-1].text) > 1
        and not name[-1].text.endswith("s")
        and is_verb(verb := subject[len(name)])
        and "is" not in verb.cues
    ):
        yield Noun("agent", name[0])
