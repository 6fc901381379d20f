"""Putting marks on a Doc: `doc.spans["numguard"]` is the truth, and `doc.ents` mirrors it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from struct import Struct

from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.util import filter_spans
from srsly import msgpack_loads  # type: ignore[attr-defined]

from numguard_spacy.pipeline.analysis import Mark, notes_on
from numguard_spacy.quantities.quantity import Quantity

KEY = "numguard"
QUANTITY_LABELS = frozenset(["NUMBER", "PERCENT", "MONEY"])
NUMERIC_LABELS = QUANTITY_LABELS | {"DATE"}
PHRASE_LABELS = frozenset(["BANNED", "JARGON"])
IMPLIED = "implied"  # the id of a span whose count only the facts reveal: "no deaths"

_LABEL_OF = {"percent": "PERCENT", "points": "PERCENT", "money": "MONEY"}
# spaCy moves every later token for each one that it splits. This many moves take about a third of a second;
# past them, a span takes in the whole of a token that it shares.
_MAX_TOKEN_MOVES = 5_000_000
_SAVED_SPAN = Struct(">QQQllll")  # id, kb_id, label, first and last token, first and last character


def label_of(claim: Quantity) -> str:
    return _LABEL_OF.get(claim.unit.kind, "NUMBER") if claim.unit else "NUMBER"


def mark_of(span: Span) -> Mark:
    return span.start_char, span.end_char, span.label_


def tagged_spans(doc: Doc) -> list[Span]:
    """Our spans, also where another component has merged or split tokens since they were made."""
    if KEY not in doc.spans:
        return []
    if notes_on(doc).token_count != len(doc):
        _realign(doc, KEY)
        notes_on(doc).token_count = len(doc)
    return list(doc.spans[KEY])


def tag(doc: Doc, marks: Sequence[Mark], labels: frozenset[str], is_rerun: bool) -> None:
    """Add a tagger's marks. On a second run, they replace those of the first."""
    if is_rerun:
        remove(doc, [span for span in tagged_spans(doc) if span.label_ in labels])
    spans, are_exact = _aligned(doc, marks)
    notes_on(doc).tagged[labels] = set(marks) if are_exact else set(map(mark_of, spans))
    add(doc, spans)


def spans_at(doc: Doc, marks: Sequence[Mark]) -> list[Span]:
    return _aligned(doc, marks)[0]


def add(doc: Doc, spans: list[Span]) -> None:
    if KEY not in doc.spans:
        doc.spans[KEY] = spans
        notes_on(doc).token_count = len(doc)
    elif spans:
        doc.spans[KEY] = sorted([*tagged_spans(doc), *spans], key=lambda span: span.start)
    mirror(doc, spans)


def remove(doc: Doc, spans: Collection[Span]) -> None:
    if gone := set(map(mark_of, spans)):
        doc.spans[KEY] = [span for span in doc.spans[KEY] if mark_of(span) not in gone]
        remove_entities(doc, gone)


def remove_entities(doc: Doc, marks: Collection[Mark]) -> None:
    doc.set_ents([], outside=[ent for ent in doc.ents if mark_of(ent) in marks], default="unmodified")


def mirror(doc: Doc, spans: list[Span]) -> None:
    """Make the spans entities, in place of any that they overlap. Other tokens stay open to a later `ner`."""
    if not spans:
        return
    if any(left.end > right.start for left, right in pairwise(spans)):
        spans = filter_spans(spans)
    if doc.has_annotation("ENT_IOB"):
        taken = {i for span in spans for i in range(span.start, span.end)}
        overlapped = [ent for ent in doc.ents if not taken.isdisjoint(range(ent.start, ent.end))]
        doc.set_ents([], outside=overlapped, default="unmodified")
    doc.set_ents(spans, default="unmodified")


def _aligned(doc: Doc, marks: Sequence[Mark]) -> tuple[list[Span], bool]:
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
        _realign(doc, name)


def _realign(doc: Doc, name: str) -> None:
    """Find a group's spans again by their characters: retokenizing leaves them with the old token numbers."""
    old = doc.spans[name]
    # Such a span may raise an error when read, so its fields are taken from the group's saved form.
    saved = map(_SAVED_SPAN.unpack, msgpack_loads(old.to_bytes())["spans"])
    moved = (
        doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
        for span_id, kb_id, label, _, _, start, end in saved
    )
    doc.spans[name] = SpanGroup(doc, name=old.name, attrs=old.attrs, spans=[span for span in moved if span])
