"""The attributes of `doc._` and `span._`."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any, Protocol
from weakref import WeakValueDictionary

from spacy.tokens import Doc, Span

from numguard_spacy.facts import FactSet
from numguard_spacy.pipeline import user_data
from numguard_spacy.pipeline.analysis import analysis_of
from numguard_spacy.pipeline.claims import read_marked
from numguard_spacy.pipeline.spans import QUANTITY_LABELS
from numguard_spacy.quantities.quantity import Quantity


class _HoldsFacts(Protocol):
    facts: FactSet


# The grounding component of each vocabulary, by its id: Docs share their pipeline's, also back from a worker.
GROUNDERS: WeakValueDictionary[int, _HoldsFacts] = WeakValueDictionary()


def register() -> None:
    """Add the extensions. Every component does so; call it to read saved Docs without a pipeline."""
    for name in ("sources", "first_edition", "banned_phrases", "jargon", "required_names", "explain"):
        if not Doc.has_extension(name):
            Doc.set_extension(name, default=None)
    _add_property(Doc, "facts", _facts, user_data.store_facts)
    _add_property(Doc, "period", user_data.own_period, user_data.store_period)
    _add_property(Doc, "report", user_data.report_on)
    _add_property(Span, "quantity", _quantity)
    _add_property(Span, "fact", user_data.fact_at)
    _add_property(Span, "claim", user_data.claim_at)


def _add_property(
    owner: Any, name: str, getter: Callable[..., Any], setter: Callable[..., None] | None = None
) -> None:
    # If the name is another package's, spaCy raises an error that says so.
    if not owner.has_extension(name) or owner.get_extension(name)[2] is not getter:
        owner.set_extension(name, getter=getter, setter=setter)


def _facts(doc: Doc) -> FactSet | None:
    if (facts := user_data.own_facts(doc)) is None and (grounder := GROUNDERS.get(id(doc.vocab))):
        return grounder.facts
    return facts


def _quantity(span: Span) -> Quantity | None:
    analysis = analysis_of(span.doc)
    start, end = analysis.plain.from_source(span.start_char), analysis.plain.from_source(span.end_char)
    claims = analysis.reading.quantities
    at = bisect_right(claims, start, key=lambda claim: claim.end)
    if at < len(claims) and claims[at].start < end:
        return claims[at]
    if span.label_ in QUANTITY_LABELS:
        return next(iter(read_marked(analysis, (start, end, span.label_))), None)
    return None
