"""Putting marks on a Doc: `doc.spans["numguard"]` is the truth, and `doc.ents` mirrors it."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from numguard_spacy.pipeline.alignment import realign, spans_at
from numguard_spacy.pipeline.analysis import Mark, notes_on
from numguard_spacy.quantities.quantity import Quantity

KEY = "numguard"
QUANTITY_LABELS = frozenset(["NUMBER", "PERCENT", "MONEY"])
NUMERIC_LABELS = QUANTITY_LABELS | {"DATE"}
PHRASE_LABELS = frozenset(["BANNED", "JARGON"])
IMPLIED = "implied"  # the id of a span whose count only the facts reveal: "no deaths"

_LABEL_OF = {"percent": "PERCENT", "points": "PERCENT", "money": "MONEY"}


def label_of(claim: Quantity) -> str:
    return _LABEL_OF.get(claim.unit.kind, "NUMBER") if claim.unit else "NUMBER"


def mark_of(span: Span) -> Mark:
    return span.start_char, span.end_char, span.label_


def tagged_spans(doc: Doc) -> list[Span]:
    """Our spans, also where another component has merged or split tokens since they were made."""
    if KEY not in doc.spans:
        return []
    if notes_on(doc).token_count != len(doc):
        realign(doc, KEY)
        notes_on(doc).token_count = len(doc)
    return list(doc.spans[KEY])


def tag(doc: Doc, marks: Sequence[Mark], labels: frozenset[str], is_rerun: bool) -> None:
    """Add a tagger's marks. On a second run, they replace those of the first."""
    if is_rerun:
        remove(doc, [span for span in tagged_spans(doc) if span.label_ in labels])
    spans, are_exact = spans_at(doc, marks)
    notes_on(doc).tagged[labels] = set(marks) if are_exact else set(map(mark_of, spans))
    add(doc, spans)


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
