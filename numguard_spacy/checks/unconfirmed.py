"""A fact has the value, but the words do not show that it is the fact meant."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import fault_on, meaning, quote, whence, written
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.restating import conflict
from numguard_spacy.grounding.tokens import Token, tokenize
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity, Stretch
from numguard_spacy.text.words import stems

_REACH = 40  # characters on each side of a word, within which its phrase lies
_SLIGHT = -0.3  # an objection that weighs no more than this blocks nothing
# Objections to a word that may be the writer's own for a fact's measure, or for its subject.
_TO_MEASURE = frozenset({"other measure", "other counted", "other object", "flow", "another measure"})
_TO_ITS_PHRASE = frozenset({"other compound", "other modifier"})  # "online revenue" for "revenue"
_TO_SUBJECT = frozenset({"other place", "other owner", "other agent", "another name"})


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("words"):
        match = _match(verdict)
        opening = f"{written(context, verdict)} is unconfirmed: it matches {_described(verdict, match)}"
        name = _unsaid_name(match, verdict.words) if match and verdict.words else None
        said = quote(_phrase(context, verdict, verdict.words, match, name or "")) if verdict.words else ""
        is_its_own = name and set(stems(said)) <= set(stems(name))  # a name is no alias of itself
        held = (each for candidate, agrees in verdict.candidates if agrees for each in candidate.evidence)
        if (reason := conflict(held) or (verdict.veto and verdict.veto.reason)) or not said or is_its_own:
            message = f"{opening}, but {reason or 'the sentence does not say that this is what it means'}."
            yield fault_on(context, verdict, message, None)
            continue
        message = f'{opening}, but the sentence says "{said}".'
        if name:
            message += f' If they mean the same, add "{said}" as an alias of "{quote(name)}".'
        fault = fault_on(context, verdict, message, None)
        alias = {"alias": {"name": name, "alias": said}} if name else {}
        yield fault._replace(detail={**(fault.detail or {}), "words": said, **alias})


def _match(verdict: Verdict) -> Candidate | None:
    """The candidate whose value the claim has."""
    agreeing = (each for each, agrees in verdict.candidates if agrees)
    return next(
        (each for each in agreeing if any(it.fact in verdict.facts for it in each.figure.entries)), None
    )


def _described(verdict: Verdict, match: Candidate | None) -> str:
    if not verdict.facts:
        return "a figure worked out from the evidence"
    fact = verdict.facts[0]
    if match and match.figure.formula:
        return f"{match.figure.formula}, worked out from {meaning(fact)}{whence(fact)}"
    return f"{meaning(fact)}{whence(fact)}"


def _unsaid_name(match: Candidate, words: Stretch) -> str | None:
    """The name for which the words may stand, if nothing else speaks against the fact."""
    against = [each for each in match.evidence if each.weight < _SLIGHT and not each.name]
    if match.series.is_prose or any(
        each.start is None and each.feature != "nothing named" for each in against
    ):
        return None
    measure, unsaid = match.series.measure, {each.name for each in match.evidence}
    subjects = [name.text for name in match.series.names if name is not measure and name.text in unsaid]
    if measure and measure.text in unsaid and words.name in _TO_MEASURE | _TO_ITS_PHRASE:
        return measure.text
    if subjects:
        is_a_name = words.name in _TO_SUBJECT | _TO_MEASURE | _TO_ITS_PHRASE
        return subjects[0] if is_a_name and len(subjects) == 1 else None
    return measure.text if measure and words.name in _TO_ITS_PHRASE else None


def _phrase(context: Context, verdict: Verdict, words: Stretch, match: Candidate | None, name: str) -> str:
    """A word with the nouns beside it, less those that the fact has in its other names."""
    text, own = context.text, stems(name)
    understood = {each.start for each in match.evidence if each.is_name} if match else set()
    claim = verdict.claim
    understood.update(range(claim.start, claim.end + claim.tail) if isinstance(claim, Quantity) else ())

    def belongs(pair: tuple[Token, Token]) -> bool:
        first, second = sorted(pair, key=lambda token: token.start)
        token = pair[1]
        is_adjacent = text[first.end : second.start] in (" ", "-")
        return is_adjacent and (token.stem in own or (token.is_noun and token.start not in understood))

    def edge(outwards: list[Token]) -> Token:
        row = [Token(words.start, words.end), *outwards]
        return row[len(list(takewhile(belongs, pairwise(row))))]

    before = tokenize(text, max(0, words.start - _REACH), words.start, ())
    after = tokenize(text, words.end, min(len(text), words.end + _REACH), ())
    return text[edge(before[:0:-1] if words.start > _REACH else before[::-1]).start : edge(after).end]
