"""A tokenizer that splits at every number, and takes time in proportion to the text."""

import re

from spacy.language import Language
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from spacy.tokens import Doc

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
    return NumberTokenizer(nlp.vocab, rules={}, infix_finditer=_PIECE.finditer)
