"""The sentences of some passages that may bear on a draft. Parsing the rest would be most of the cost."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from heapq import nlargest
from itertools import groupby

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.passages import Prose, wording
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.words import stems

_BY_WORDS = 3  # for each sentence of the draft: its rivals, and the operands of its formulas
_BY_VALUE = 4  # for each number
_TOO_COMMON = 500  # sentences; a word or a value that more have picks out none


class Shortlist:
    def __init__(self, passages: Iterable[Prose]) -> None:
        self.sentences: list[tuple[Prose, Sentence]] = []
        self._having: dict[str, list[int]] = {}
        sizes = []
        for prose in passages:
            for sentence, quantities in groupby(prose.reading.quantities, prose.sentence_of):
                at = len(self.sentences)
                self.sentences.append((prose, sentence))
                sizes += [(abs(quantity.value), at) for quantity in quantities]
                for term in _terms(prose.layout, sentence):
                    self._having.setdefault(term, []).append(at)
        sizes.sort()
        self._sizes, self._sized = [size for size, _ in sizes], [at for _, at in sizes]

    def __call__(self, layout: Layout, reading: Reading, facts: FactSet) -> list[tuple[Prose, Sentence]]:
        """Those with its values, and those with its rarest words, in reading order."""
        chosen: set[int] = set()
        for sentence, quantities in groupby(reading.quantities, lambda each: layout.sentence_at(each.start)):
            shared: Counter[int] = Counter()
            for term in _terms(layout, sentence):
                if 0 < len(having := self._having.get(term, ())) <= _TOO_COMMON:
                    shared.update(dict.fromkeys(having, _TOO_COMMON // len(having)))
            chosen.update(at for at, _ in shared.most_common(_BY_WORDS))
            for quantity in quantities:
                low, high = sorted(map(abs, interval(quantity, facts)[:2]))
                first = bisect_left(self._sizes, min(low, abs(quantity.value)))
                last = bisect_right(self._sizes, max(high, abs(quantity.value)))
                chosen.update(nlargest(_BY_VALUE, self._sized[first:last][:_TOO_COMMON], shared.__getitem__))
        return [self.sentences[at] for at in sorted(chosen)]


def _terms(layout: Layout, sentence: Sentence) -> list[str]:
    texts = (wording(layout, each) for each in (sentence, sentence.parent) if each)
    return list(dict.fromkeys(stems(" ".join(texts))))
