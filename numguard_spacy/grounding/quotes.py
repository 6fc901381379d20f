"""A sentence taken word for word from a passage is supported, unless the draft gives it another setting."""

from collections.abc import Iterable, Iterator

from numguard_spacy.facts import Fact
from numguard_spacy.grounding.passages import Prose, wording
from numguard_spacy.text.layout import Layout, Sentence

_SHORTEST_ALONE = 4  # words; a shorter sentence means too little without its setting

Key = tuple[str, ...]


class Quotes:
    def __init__(self, passages: Iterable[Prose]) -> None:
        self._sentences: dict[Key, tuple[Prose, Sentence]] = {}
        for prose in passages:
            for sentence, key in settings(prose.layout):
                self._sentences.setdefault(key, (prose, sentence))
                if not sentence.table and key[0].count(" ") >= _SHORTEST_ALONE - 1:
                    self._sentences.setdefault((key[0], "", ""), (prose, sentence))

    def source_of(self, key: Key) -> Fact | None:
        found = self._sentences.get(key)
        return found and found[0].fact_in(found[1])


def settings(layout: Layout) -> Iterator[tuple[Sentence, Key]]:
    """Each sentence's words, with those of its heading, and of the sentence or the header row before it."""
    last, last_words = None, ""
    parents: dict[Sentence | None, str] = {None: ""}
    for sentence in layout.sentences:
        is_same_block = last and last.block == sentence.block
        words = last_words if sentence.table and is_same_block else wording(layout, sentence)
        if sentence.parent not in parents:
            parents[sentence.parent] = wording(layout, sentence.parent or sentence)
        if table := sentence.table:
            before = " ".join(layout.text[cell.start : cell.end] for cell in table.headings(sentence)[1])
        else:
            before = last_words if is_same_block else ""
        yield sentence, (words, parents[sentence.parent], before)
        last, last_words = sentence, words
