"""A tokenizer that splits at every number, and takes time in proportion to the text."""

import re
import threading

from spacy.language import Language
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from spacy.tokens import Doc
from spacy.vocab import Vocab

from numguard_spacy.pipeline.analysis import encodable, notes_on

_DIGITS = r"\d++(?:[.,]\d++)*+"
_LETTERS = r"(?:[^\W\d_¹²³\u2070-\u2079¼-¾\u2150-\u215e]++[\u0300-\u036f]*+)++"
_CLITIC = r"(?<=\w)['’](?:s|t|d|m|ll|re|ve)\b"
_PIECE = re.compile("|".join([_DIGITS, _LETTERS, _CLITIC, r"\S"]))


class NumberTokenizer(Tokenizer):  # type: ignore[misc]
    """spaCy's tokenizer with no prefix or suffix rules, whose loop is quadratic on a run of punctuation."""

    def __call__(self, text: str) -> Doc:
        text = encodable(text)
        doc: Doc = super().__call__(text)
        notes_on(doc).text = text
        return doc


def create_tokenizer(nlp: Language) -> NumberTokenizer:
    return _tokenizer(nlp.vocab)


def _tokenizer(vocab: Vocab) -> NumberTokenizer:
    return NumberTokenizer(vocab, rules={}, infix_finditer=_PIECE.finditer)


class Scratch(threading.local):
    """Makes Docs that are read once and dropped, on a vocabulary that is dropped in its turn.

    `nlp.memory_zone()` also bounds memory, but it switches off the tokenizer's cache, which costs 4 ms a
    report, and it frees the words of any Doc that another thread makes meanwhile.
    """

    CHARACTERS = 2_000_000  # for each vocabulary: at worst some tens of megabytes
    _left = 0

    def __call__(self, text: str) -> Doc:
        if self._left <= 0:
            self._tokenize, self._left = _tokenizer(Vocab()), self.CHARACTERS
        self._left -= len(text)
        return self._tokenize(text)
