"""Spans at exact characters, whatever the tokenizer and whatever other components do to the tokens."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from spacy.tokens import Doc, Span, SpanGroup, Token

from numguard_spacy.pipeline.analysis import Mark

# spaCy moves every later token for each one that it splits. This many moves take about a third of a second;
# past them, a span takes in the whole of a token that it shares.
_MAX_TOKEN_MOVES = 5_000_000


def spans_at(doc: Doc, marks: Sequence[Mark]) -> tuple[list[Span], bool]:
    """A span for each mark, and whether each has exactly its mark's characters."""
    spans = [doc.char_span(start, end, label) for start, end, label in marks]
    if inexact := [mark for mark, span in zip(marks, spans, strict=True) if span is None]:
        _split_tokens(doc, (offset for start, end, _ in inexact for offset in (start, end)))
        spans = [doc.char_span(start, end, label, alignment_mode="expand") for start, end, label in marks]
    return [span for span in spans if span is not None], not inexact


def _split_tokens(doc: Doc, offsets: Iterable[int]) -> None:
    """Split the tokens that another tokenizer left whole, such as "N=24", at these characters."""
    cuts: dict[int, set[int]] = {}
    for offset in offsets:
        around = doc.char_span(offset, offset + 1, alignment_mode="expand")
        if around and around.start_char < offset:
            cuts.setdefault(around.start, set()).add(offset - around.start_char)
    if not cuts or len(cuts) * len(doc) > _MAX_TOKEN_MOVES:
        return
    is_parsed = doc.has_annotation("DEP")
    with doc.retokenize() as retokenizer:
        for index, inside in cuts.items():
            token = doc[index]
            pieces = [token.text[left:right] for left, right in pairwise([0, *sorted(inside), len(token)])]
            # The first piece takes the token's place in the tree, and the others hang from it.
            rest = range(1, len(pieces))
            heads: list[Token | tuple[Token, int]] = [(token.head, 0)]
            heads += [(token, 0 if is_parsed else piece) for piece in rest]
            retokenizer.split(
                token, pieces, heads, {"DEP": [token.dep_, *("dep" for _ in rest)]} if is_parsed else {}
            )
    for name in list(doc.spans):
        realign(doc, name)


def realign(doc: Doc, name: str) -> None:
    """Find a group's spans again by their characters: retokenizing leaves them with the old token numbers."""
    old = doc.spans[name]
    try:
        stale = list(old)
    except IndexError:  # some now lie past the last token, so read them on a Doc that is long enough
        stand_in = Doc(doc.vocab, words=["_"] * len(doc.text))
        stale = list(SpanGroup(stand_in).from_bytes(old.to_bytes()))
    moved = (
        doc.char_span(s.start_char, s.end_char, s.label, s.kb_id, alignment_mode="expand", span_id=s.id)
        for s in stale
    )
    doc.spans[name] = SpanGroup(doc, name=old.name, attrs=old.attrs, spans=[span for span in moved if span])
