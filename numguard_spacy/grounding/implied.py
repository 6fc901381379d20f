"""Counts with no numeral: "no deaths" is 0 and "a refund" is 1, where the facts count that thing."""

import re
from decimal import Decimal
from functools import lru_cache

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.mentions import CACHE_SIZE, Mention
from numguard_spacy.grounding.scanning import Scanner
from numguard_spacy.quantities.quantity import ONE, ZERO, Quantity
from numguard_spacy.text.layout import Layout

_CANDIDATE = re.compile(r" (?:an?|no) (?=(?P<rest>[^\W\d_][^.,;:()|\n]{0,80}))|No (?=(?P<opening>[^\W\d_][^.,;:()|\n]{0,80}))")
_PAST_VERB = re.compile(r"(?:ed|had|was|saw|made|took|got|with|and|also|,)\s*$")
_GENERAL = frozenset({"some", "ahead_of_time", "per", "versus"})
_HARMLESS = frozenset({"light", "subject", "period", "key", "on", "with", "is", "and", "span", "total", "label", "at"})


class Implied:
    """Finds implied counts of the things that one index counts."""

    def __init__(self, index: FactIndex, scan: Scanner) -> None:
        self._scan = scan
        self._is_count = lru_cache(CACHE_SIZE)(_is_count)
        self._counts = any(unit is None or unit.kind == "count" for unit in index.by_unit) and bool(index.labels.by_word)

    def __call__(self, layout: Layout, quantities: list[Quantity]) -> list[Quantity]:
        if not self._counts:
            return []
        text = layout.text
        found = []
        starts: set[int] | None = None
        for match in _CANDIDATE.finditer(text):
            rest = match["rest"] or match["opening"]
            if not self._scan.opens_label(rest):
                continue
            items = self._scan(rest)
            thing = items[0] if items else None
            if not (isinstance(thing, Mention) and thing.kind == "label" and thing.is_whole and self._is_count(thing)):
                continue
            start, end = match.start() + (match[0][0] == " "), match.end() - 1
            if starts is None:
                starts = {offset for quantity in quantities for offset in (quantity.start, quantity.start - quantity.lead)}
            if start in starts or match.end() in starts:
                continue
            following = [item.kind for item in items[1:] if item.kind != "word" or True]
            is_zero = text[start] in "nN"
            if is_zero:
                clause = following[: following.index("and")] if "and" in following else following
                is_claim = _HARMLESS.issuperset(clause) and (not thing.is_noun or any(isinstance(i, Mention) and i.kind == "label" and i.is_firm for i in items[1:]))
            else:
                is_claim = not thing.is_noun and self._is_single(layout, start, rest, thing, quantities)
            if is_claim:
                value: Decimal = ZERO if is_zero else ONE
                found.append(Quantity(start, end, value, ONE, form="words", noun=rest.split()[0]))
        return found

    def _is_single(self, layout: Layout, start: int, rest: str, thing: Mention, quantities: list[Quantity]) -> bool:
        """Whether "a" counts one thing, rather than speaking of any: "95 patients had an adverse event"."""
        sentence = layout.sentence_at(start)
        before = layout.text[max(sentence.start, start - 200) : start]
        words = rest.split()
        after = self._scan(" ".join(words[len(thing.words) : len(thing.words) + 1]))
        if (after and after[0].kind in ("word", "name", "label", "share", "of")) or "-" in words[0] or not _PAST_VERB.search(before):
            return False
        own = [q for q in quantities if sentence.start <= q.start < sentence.end] if len(quantities) < 2000 else []
        if not own:
            return _GENERAL.isdisjoint(item.kind for item in self._scan(before))
        # Beside other numbers it counts only as one more item of their list: "two stores and a depot".
        previous = [q for q in own if q.end <= start]
        neighbour = previous[-1] if previous else None
        if not neighbour or neighbour.unit:
            return False
        between = self._scan(layout.text[neighbour.end : start])
        first = next((item for item in between if item.kind != "of"), None)
        return isinstance(first, Mention) and first.kind == "label" and not first.is_noun and first.is_whole


def _is_count(mention: Mention) -> bool:
    entries = [entry for entry in mention.exact if entry.unit is None or entry.unit.kind == "count"]
    return bool(entries) and all(entry.value % 1 == 0 and entry.value >= 0 for entry in entries)
