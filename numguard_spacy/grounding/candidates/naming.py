"""The words of a claim's phrase that name an operation."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts.names import REFERENCES
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.quantities.period import Grain
from numguard_spacy.text.words import stem, stem_set

_LISTS: dict[str, list[str]] = {}
for _name, _words in lexicon.load("formulas")["words"].items():
    for _stem in stem_set(_words):
        _LISTS.setdefault(_stem, []).append(_name)
_OPPOSITES = {
    term: sorted(other)
    for line in lexicon.load("formulas")["opposites"]
    for sides in [list(map(stem_set, line.split(" / ")))]
    for own, other in (sides, sides[::-1])
    for term in own
}
_POINTS = frozenset(lexicon.entries(lexicon.load("words")["points"]))
_GRAINS: tuple[Grain, ...] = ("day", "week", "month", "quarter", "year")
_MOST_COUNTED = 400  # periods or subjects


def says(claim: Claim, operation: str) -> tuple[Token, ...]:
    """Its words from one list of lexicon/formulas.toml, but for those of a name such as "loss ratio"."""
    return _listed(claim).get(operation, ())


@lru_cache(maxsize=1)
def _listed(claim: Claim) -> dict[str, tuple[Token, ...]]:
    found: dict[str, tuple[Token, ...]] = {}
    for token in (*claim.before, *claim.after):
        for name in _LISTS.get(token.stem, ()) if not token.in_name else ():
            found[name] = (*found.get(name, ()), token)
    return found


def may_be_change(claim: Claim) -> bool:
    """ "Rose 5", and also "a lead of 5", "within 5% of" or "a margin of 3,607 votes"."""
    other = claim.previous
    is_a_part = claim.is_share and not any(token.cues & MOVES for token in claim.after[:4])
    if other and claim.motion != "change" and claim.kind == other.kind:
        is_other_side = claim.tie == "versus" and other.motion != "change"  # "280 mL vs 410 mL"
        if is_other_side or (claim.tie == "move" and other.motion == "change"):  # "by 2 days, to 9 days"
            return False
    return (
        claim.motion == "change"
        or (claim.motion == "either" and not is_a_part)
        or bool(says(claim, "change"))
        or "compound" in claim.cues
        or bool(claim.quantity.span and not claim.quantity.span[0])
        or _goes_on_from_a_change(claim)
        or ("margin" in claim.cues and claim.kind == "bare")
    )


def _goes_on_from_a_change(claim: Claim) -> bool:
    """ "Of the $9M increase, North brought $5M", and "rose 9%, after 5% in May"."""
    other = claim.previous
    if not (other and other.motion == "change" and other.kind == claim.kind):
        return False
    is_parallel = claim.kind == "percent" and claim.is_base and claim.tie != "move"
    return is_parallel or any("of" in token.cues for token in other.before[-1:])


def is_reference(series: Series) -> bool:
    """Whether it is what others are compared with, as a placebo group is."""
    return not REFERENCES.isdisjoint(series.terms)


@lru_cache(maxsize=1)
def is_pooled(claim: Claim) -> bool:
    """ "83 women overall", "in total, 26", "a total of 9". "Sales totalled 5" may be any one subject's."""
    if "total" not in claim.all_cues or not claim.cues.isdisjoint(("mean", "median")):
        return False
    is_first = claim.previous is None or claim.head
    pairs = pairwise([*(claim.opening[-2:] if is_first else ()), claim.token, *claim.before[1::-1]])
    words = [word for word, link in pairs if not link.cues.isdisjoint(("comma", "of"))]
    words += takewhile(lambda token: not token.quantity, () if claim.is_share else claim.after)
    return any("total" in word.cues and not word.in_name for word in words)


def names_its_base(claim: Claim) -> bool:
    return claim.has_base and any(mention.when or mention.is_whole for mention in claim.bases)


def is_in_points(claim: Claim) -> bool:
    return claim.kind == "points" or (claim.kind == "bare" and claim.quantity.noun in _POINTS)


def opposites(claim: Claim) -> Iterator[tuple[Token, str]]:
    """A word that the evidence lacks, with each term of its opposite: "men" and "female"."""
    for token in (*claim.before, *claim.after):
        if token.terms:
            continue
        yield from ((token, term) for term in _OPPOSITES.get(token.stem, ()))
        if token.text.startswith("un") and token.text.endswith("ed"):  # "unhealed"
            yield token, stem(token.text[2:])


@lru_cache(maxsize=1)
def stretch(claim: Claim) -> tuple[int, Grain] | None:
    """The length of time in its phrase: "over three years", "a six-month average"."""
    for one, two in pairwise([*reversed(claim.before), *claim.after, claim.token]):
        unit = one.quantity and one.quantity.unit
        for grain in _GRAINS if (count := count_in(one)) else ():
            if count and (unit.name if unit else two.text).startswith(grain):
                return count, grain
    return None


def count_in(token: Token) -> int | None:
    """The small whole number that a token is, whether or not it is a claim."""
    digits = str(token.quantity.value) if token.quantity else token.stem
    return int(digits) if digits.isdecimal() and len(digits) < 4 and 1 < int(digits) < _MOST_COUNTED else None
