"""A facet value's name: the terms that spell it, and the roles that its other words give."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.synonyms import EXPANSIONS
from numguard_spacy.text.words import TOKEN, stem, stem_set, stems

_WORDS = lexicon.load("words")
_OMISSIBLE, _VAGUE = stem_set(_WORDS["omissible"]), stem_set(_WORDS["vague"])
PEOPLE = stem_set(_WORDS["people"])
_OF_AN_INTERVAL = frozenset(lexicon.entries(_WORDS["interval_words"]))
_TOTALS = frozenset(lexicon.entries(_WORDS["totals"]))
_ROLES, _CLOSING_ROLES, _SOLE_ROLES = (
    {
        tuple(phrase.split()): role
        for role, phrases in _WORDS[name].items()
        for phrase in lexicon.entries(phrases)
    }
    for name in ("roles", "closing_roles", "sole_roles")
)
_OPENS_A_ROLE = frozenset(phrase[0] for phrase in _ROLES)

_CAMEL_CASE = re.compile(r"(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z]{3})(?=[A-Z]+\b)")
_OR_MORE = re.compile(r"(?<=\d)\+")
_BRACKETED = re.compile(r"\(([^()]*)\)|\[[^\[\]]*\]")
_QUALIFIER = re.compile(r", | [-–—] |: ")
_SUBSCRIPTED = re.compile(r"[A-Z]{3,}(?=0|[a-z]{3})")
_DOSE = re.compile(r"(?<=[^\W\d] )\d[\d.]* ?(?:[mµμ]|mc)?g\b")
_RANKS = lexicon.load("shortenings")["ranks"]
_ARMS = lexicon.load("shortenings")["arms"]
REFERENCES = stem_set(lexicon.load("formulas")["references"])
_RANKED = {
    "dose": re.compile(r"(?<![\d.,])(\d+(?:\.\d+)?) ?(?:[mµμ]|mc)g\b"),
    "age": re.compile(r"^(?=.*\b(?:[Aa]ge[sd]?|years|yrs|y)\b)\D*(\d\d?)\b"),
}
_JOINER = re.compile(r"[,;:&—–]|\b(?:and|or|vs|versus|than|plus)\b", re.IGNORECASE)
_VERSUS = re.compile(r"\b(?:vs|versus)\b", re.IGNORECASE)
# "Difference vs placebo" is no figure of the placebo group, nor "Change from baseline" one at baseline.
COMPARATOR = re.compile(
    r"^(?P<head>.*\b(?:change|chg|diff|difference|comparison|ratio)s?) (?:vs\.?|versus|from|with|to) .+",
    re.IGNORECASE,
)
_BOUNDS = {"<": "under", "≤": "under", ">": "over", "≥": "over"}
BOUND_WORDS = {
    **dict.fromkeys(["over", "older", "above", "more", "plus", "least"], "over"),
    **dict.fromkeys(["under", "younger", "below", "less", "fewer"], "under"),
}
_LONGEST_INITIALS = 6
_LONGEST_WITH_ROLES = 9  # words; in a longer name, such as a title, "median" may be of only some figures
_WITHOUT_DOSE = 0.75  # a drug's name says most of its arm's
_TELLING = 0.7  # the weight of the words that tell a name from its siblings
_SHORT_FORM = 0.9  # "Age" says nearly all of "Age (years)"


@lru_cache(maxsize=8192)
def term_weight(term: str) -> float:
    """How much of a name a term is."""
    return 0.15 if term in _OMISSIBLE else 0.5 if term in _VAGUE else 0.8 if term[0].isdigit() else 1.0


Joined = tuple[str, bool, str]  # two terms with a comma or "and" between them, or else with "versus"


class Wording(NamedTuple):
    """What a name's text holds."""

    spellings: tuple[Mapping[str, float], ...]  # each term's share of one way to write it
    terms: frozenset[str]
    roles: frozenset[str]
    joined: frozenset[Joined]
    numerals: frozenset[tuple[str, str]]  # a number in it, with a neighbour as spelled: "30" and "day"
    initials: Mapping[str, frozenset[str]]


class Name:
    """One value of a facet, or a table's title. "Total revenue" and "revenue target" are one name."""

    __slots__ = ("id", "is_total", "keys", "members", "spellings", "terms", "text")

    def __init__(self, number: int, text: str) -> None:
        self.id, self.text, self.is_total = number, text, False
        self.spellings: tuple[Mapping[str, float], ...] = ()
        self.terms: frozenset[str] = frozenset()
        self.keys: set[str] = set()  # the facets that it is a value of
        self.members: list[int] = []  # the ids of its series

    @property
    def length(self) -> int:
        """How many terms it has as written, without those of its other spellings."""
        return len(self.spellings[0]) if self.spellings else 0

    @property
    def compares(self) -> bool:
        """Whether it sets others against each other: "North versus South"."""
        return compares(self.text)

    def coverage(self, said: Mapping[str, float]) -> float:
        """How much of its best spelling some terms say, from 0 to 1."""
        best = 0.0
        for spelling in self.spellings:
            share = 0.0
            for term, weight in spelling.items():
                if term in said:
                    share += weight * said[term]
            if share > best:
                best = share
        return best

    def __repr__(self) -> str:
        return f"Name({self.text!r})"


@lru_cache(maxsize=8192)
def compares(text: str) -> bool:
    return bool(_VERSUS.search(text) or COMPARATOR.match(text))


def by_what_differs(names: Collection[Name]) -> Iterator[tuple[Name, Wording]]:
    """Among "Drug 7 mg" and "Drug 14 mg", the "14" alone says which is meant."""
    counts = Counter(term for name in names for term in name.terms)
    for name in names:
        own = frozenset(term for term in name.terms if counts[term] == 1)
        if own != name.terms and not name.compares and sum(map(term_weight, own)) > _TELLING:
            yield name, Wording((_shares(own, _SHORT_FORM),), own, frozenset(), frozenset(), frozenset(), {})


def by_rank(names: Iterable[Name]) -> Iterator[tuple[Name, str]]:
    """Other words for the least and the greatest of one facet's doses, or of its age groups."""
    for kind, pattern in _RANKED.items():
        sizes = {name: float(match[1]) for name in names if (match := pattern.search(name.text))}
        for end, pick in (("least", min), ("greatest", max)) if len(set(sizes.values())) > 1 else ():
            size = pick(sizes.values())
            others = lexicon.entries(_RANKS[kind][end])
            yield from ((name, other) for name in sizes if sizes[name] == size for other in others)


def by_part_in_a_trial(names: Collection[Name]) -> Iterator[tuple[Name, str]]:
    """Beside one other arm, "Usual care" is the control, and that one the intervention."""
    controls = [name for name in names if not name.terms.isdisjoint(REFERENCES) and not name.compares]
    others = [name for name in names if name not in controls and not name.compares and not name.is_total]
    if len(controls) == 1:
        yield from ((controls[0], word) for word in lexicon.entries(_ARMS["control"]))
    if len(controls) == len(others) == 1:
        yield from ((others[0], word) for word in lexicon.entries(_ARMS["other"]))


def is_group_size(terms: frozenset[str]) -> bool:
    """A population alone is a measure."""
    return terms <= PEOPLE and not terms - {stem("population")} <= _OMISSIBLE


def is_total(text: str) -> bool:
    lowered = text.casefold()
    return (
        lowered in _TOTALS
        or lowered.startswith(("all ", "total ", "total,", "total-"))
        or lowered.endswith(" total")
    )


@lru_cache(maxsize=8192)
def wording(text: str, has_roles: bool = True) -> Wording:
    """The wording of a name as written, or of a key such as `avgOrder_val`."""
    if " " not in text and (split := _CAMEL_CASE.sub(" ", text)) != text:
        parts = wording(split, has_roles)
        whole = stems(text)
        return parts._replace(spellings=(*parts.spellings, _shares(whole)), terms=parts.terms.union(whole))
    tokens = [_BOUNDS.get(token, token) for token in TOKEN.findall(_OR_MORE.sub(" ≥", text))]
    words = [token for token in tokens if token[0].isalnum()]
    content, roles = _without_roles(words) if has_roles else (words, frozenset())
    content = [word for word in content if stem(word)]
    terms = frozenset(map(stem, content))
    spellings = [_shares(terms)] if terms else []
    for word in content:  # "NIM" is partly said by "margin"
        for expansion in EXPANSIONS.get(stem(word), ()) if word[:2].isupper() or len(content) == 1 else ():
            spellings.append(_shares(terms.difference([stem(word)]).union(expansion)))
    if (base := _SUBSCRIPTED.match(text)) and stem(base[0]):  # "AUC" for "AUC0-inf"
        spellings.append(_shares([stem(base[0])], _SHORT_FORM))
    spelled = terms.union(*spellings) if len(spellings) > 1 else terms
    if len(words) == 1:
        return Wording(tuple(spellings), spelled, roles, frozenset(), frozenset(), {})
    for form in _short_forms(text):
        if (short := terms.intersection(stems(form))) and short != terms:
            spellings.append(_shares(short, _SHORT_FORM))
    if (dose := _DOSE.search(text)) and (short := terms.intersection(stems(text[: dose.start()]))):
        spellings.append(_shares(short, _WITHOUT_DOSE))
    joined = frozenset(_joined_pairs(text))
    return Wording(tuple(spellings), spelled, roles, joined, frozenset(_numerals(words)), _initials(words))


def _shares(terms: Iterable[str], whole: float = 1.0) -> dict[str, float]:
    weights = {term: term_weight(term) for term in sorted(terms)}
    total = sum(weights.values())
    return {term: whole * weight / total for term, weight in weights.items()}


def _without_roles(words: list[str]) -> tuple[list[str], frozenset[str]]:
    lowered = tuple(word.casefold() for word in words)
    if lowered in _SOLE_ROLES:
        return [], frozenset([_SOLE_ROLES[lowered]])
    if len(words) > _LONGEST_WITH_ROLES:
        return words, frozenset()
    kept, roles, at = [], set(), 0
    while at < len(words):
        phrase = _role_at(lowered, at) if lowered[at] in _OPENS_A_ROLE else None
        if phrase and _ROLES[phrase] == "budget" and 0 < at < len(words) - 1 and stem(words[at - 1]):
            phrase = None  # in the middle of a name, "plan" or "goal" is an ordinary word
        if phrase and _is_in_a_unit(lowered, at):
            phrase = None
        if role := _ROLES[phrase] if phrase else _CLOSING_ROLES.get(lowered[at : at + 3]):
            roles.add(role)
            at += len(phrase or lowered)
        else:
            kept.append(words[at])
            at += 1
    if not roles.isdisjoint(("lower", "upper")):  # "95% CI lower bound" names no measure
        kept = [word for word in kept if word.casefold() not in _OF_AN_INTERVAL]
    if "spread" in roles and not roles.isdisjoint(("mean", "median")):  # "Age, mean (SD)" heads both
        roles -= {"spread", "mean", "median"}
    return kept, frozenset(roles - {"min"} if lowered[-1:] == ("min",) and len(words) > 2 else roles)


def _is_in_a_unit(words: tuple[str, ...], at: int) -> bool:
    """ "120 min", "mL/min", "per 100 PY"."""
    before = words[at - 1] if at else ""
    is_after = before in ("per", "ml", "l") or (before.isdigit() and len(before) != len("2026"))
    return is_after and words[at] in ("min", "py")


def _role_at(words: tuple[str, ...], at: int) -> tuple[str, ...] | None:
    return next((phrase for length in (3, 2, 1) if (phrase := words[at : at + length]) in _ROLES), None)


def _numerals(words: list[str]) -> Iterator[tuple[str, str]]:
    """As spelled, because "30-day" is a name and "30 days" is not."""
    spelled = [term if term[0].isdigit() else word.casefold() for word in words if (term := stem(word))]
    yield from (pair for pair in pairwise(spelled) if pair[0][0].isdigit() or pair[1][0].isdigit())
    bounds = [BOUND_WORDS[word] for word in spelled if word in BOUND_WORDS]
    yield from ((bound, word) for bound in bounds for word in spelled if word[0].isdigit())


def _joined_pairs(text: str) -> Iterator[Joined]:
    parts = [terms for part in _JOINER.split(text) if (terms := stems(part))]
    is_versus = bool(_VERSUS.search(text))
    return ((left[-1], is_versus, right[0]) for left, right in pairwise(parts))


def _short_forms(text: str) -> list[str]:
    bare = _BRACKETED.sub(" ", text)
    acronyms = (inner for inner in _BRACKETED.findall(text) if inner.isupper() and inner.isalnum())
    return list(dict.fromkeys([bare, _QUALIFIER.split(bare)[0], *acronyms]))


def _initials(words: list[str]) -> dict[str, frozenset[str]]:
    """Each acronym, with the terms that it stands for: "NPL" opens "non-performing loan ratio"."""
    content = list(filter(stem, words))[:_LONGEST_INITIALS]
    runs = [content[:length] for length in range(min(3, len(content)), len(content) + 1)]
    return {
        "".join([word[0] for word in run]).casefold(): frozenset(filter(None, map(stem, run)))
        for run in (*runs, words[:_LONGEST_INITIALS])
        if len(run) > 1
    }
