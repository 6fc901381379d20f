"""A sentence taken word for word from a passage is supported, unless the draft gives it another setting."""

from collections.abc import Iterable, Iterator

from numguard_spacy.facts import Fact
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.text.layout import Sentence

_SHORTEST_ALONE = 4  # words; a shorter sentence means too little without its setting

Key = tuple[str, ...]


class Quotes:
    def __init__(self, passages: Iterable[Text]) -> None:
        self._sentences: dict[Key, tuple[Text, Sentence]] = {}
        for prose in passages:
            for sentence, key in settings(prose):
                self._sentences.setdefault(key, (prose, sentence))
                if not sentence.table and key[0].count(" ") >= _SHORTEST_ALONE - 1:
                    self._sentences.setdefault((key[0], "", ""), (prose, sentence))

    def source_of(self, key: Key) -> Fact | None:
        found = self._sentences.get(key)
        return found and found[0].fact_in(found[1])


def settings(text: Text) -> Iterator[tuple[Sentence, Key]]:
    """Each sentence's words, with those of its heading, and of the sentence or the header row before it."""
    layout, last, last_words = text.layout, None, ""
    parents: dict[Sentence | None, str] = {None: ""}
    for sentence in layout.sentences:
        is_same_block = last and last.block == sentence.block
        words = last_words if sentence.table and is_same_block else text.quote(sentence)
        if sentence.parent not in parents:
            parents[sentence.parent] = text.quote(sentence.parent or sentence)
        if table := sentence.table:
            before = " ".join(layout.text[cell.start : cell.end] for cell in table.headings(sentence)[1])
        else:
            before = last_words if is_same_block else ""
        yield sentence, (words, parents[sentence.parent], before)
        last, last_words = sentence, words
