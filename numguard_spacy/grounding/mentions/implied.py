"""Counts with no numeral: "no deaths" is 0 and "a refund" is 1, where the facts count that thing."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import UNKNOWN
from numguard_spacy.grounding.mentions.mention import Mention
from numguard_spacy.grounding.mentions.scanner import Scanner

_CANDIDATE = re.compile(r"(?:(?<= )(?:an?|no)|\bNo) (?=(?P<rest>(?P<noun>[^\W\d_]+)[^.,;:()|\n]{0,80}))")
_AFTER_A_VERB = re.compile(r"(?:ed|had|was|saw|made|took|got|with|and|also|,) $")
_SPEAKS_OF_ANY = frozenset({"some", "future", "per", "versus"})
_ADDS_NO_CONDITION = frozenset(
    {"light", "subject", "period", "key", "on", "with", "is", "span", "total", "label", "at", "equals"}
)
_MAKES_A_COMPOUND = UNKNOWN | {"label", "share", "of"}
_BREAKS = frozenset({"comma", "and", "clause", "cause", "with", "is"})
_REACH = 200  # characters before the article in which its verb and its qualifiers stand


class Implied(NamedTuple):
    """An implied count, by its offsets in a stretch of text."""

    start: int
    end: int
    value: int
    noun: str


class ImpliedCounts:
    """Finds implied counts of the things that one index counts."""

    def __init__(self, scanner: Scanner) -> None:
        self._scan, self._token = scanner.scan, scanner.tokenize.token
        self._is_count = memo(_is_count)

    def __call__(self, text: str, is_alone: bool, follows: str) -> Iterator[Implied]:
        """`text` lies between numbers: all of its sentence, or after one whose kind of unit is `follows`."""
        for match in _CANDIDATE.finditer(text):
            if not self._token(match["noun"]).is_known:
                continue
            thing, *following = self._scan(match["rest"]) or (None,)
            if not (isinstance(thing, Mention) and thing.kind == "label" and thing.is_whole):
                continue
            is_zero = match[0][0] in "nN"
            if is_zero:
                kinds = [item.kind for item in following]
                clause = kinds[: kinds.index("and")] if "and" in kinds else kinds
                is_named = any(isinstance(i, Mention) and i.kind == "label" and i.is_firm for i in following)
                is_claim = _ADDS_NO_CONDITION.issuperset(clause) and (is_named or not thing.is_noun)
                is_claim = is_claim and not (follows and self._describes_the_count(text[: match.start()]))
            else:
                is_claim = (is_alone or follows == "bare") and self._is_single(text, match, thing, is_alone)
            if is_claim and self._is_count(thing):
                yield Implied(match.start(), match.end() - 1, int(not is_zero), match["noun"])

    def _describes_the_count(self, between: str) -> bool:
        """Whether "no" says what the number before counts: "147 stores had no recalls"."""
        kinds = {item.kind for item in self._scan(between[:_REACH])}
        return kinds.isdisjoint(_BREAKS) and _AFTER_A_VERB.search(between[-8:]) is not None

    def _is_single(self, text: str, match: re.Match[str], thing: Mention, is_alone: bool) -> bool:
        """Whether "a" counts one thing, rather than speaking of any: "95 customers made a complaint"."""
        before, words = text[max(0, match.start() - _REACH) : match.start()], match["rest"].split()
        after = self._scan(" ".join(words[len(thing.words) :][:1]))
        is_of_several = thing.is_noun and len({entry.label for entry in thing.exact}) > 1
        if is_of_several or "-" in words[0] or (after and after[0].kind in _MAKES_A_COMPOUND):
            return False
        if not _AFTER_A_VERB.search(before[-8:]):
            return False
        if is_alone:
            return _SPEAKS_OF_ANY.isdisjoint(item.kind for item in self._scan(before))
        # Beside other numbers it counts only as one more item of their list: "two stores and a depot".
        counted = next(
            (item for item in self._scan(text[: min(_REACH, match.start())]) if item.kind != "of"), None
        )
        return (
            isinstance(counted, Mention)
            and counted.kind == "label"
            and counted.is_whole
            and not counted.is_noun
        )


def _is_count(mention: Mention) -> bool:
    values = [
        entry.value
        for entry in mention.exact
        if isinstance(entry.fact.value, Decimal) and (entry.unit is None or entry.unit.kind == "count")
    ]
    return bool(values) and all(value >= 0 and value == value.to_integral_value() for value in values)
