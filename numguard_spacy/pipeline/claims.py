"""What a Doc's spans claim, once a user's component may have added or removed some."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

from spacy.tokens import Doc

from numguard_spacy.checks.context import Hit
from numguard_spacy.facts.fact import MAX_EXPONENT
from numguard_spacy.pipeline import spans
from numguard_spacy.pipeline.analysis import READER_KEY, Analysis, Mark, analysis_of, notes_on
from numguard_spacy.quantities.quantity import Quantity, Reading, Stretch
from numguard_spacy.text.layout import Layout

_DIGITS = re.compile(r"\d++(?:,\d{3}(?!\d))*+(?:\.\d++)?")
_UNIT_OF = {"PERCENT": "%"}


class _Cover:
    """Stretches of text, which may overlap."""

    def __init__(self, stretches: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(stretches)
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max))

    def touches(self, start: int, end: int) -> bool:
        before = bisect_right(self._starts, end - 1)
        return before > 0 and self._reach[before - 1] > start


def claims_on(doc: Doc, hits: list[Hit]) -> tuple[Reading, list[Hit]]:
    """The numbers and phrases to judge. `doc.ents` is brought into line with any change to the spans."""
    analysis = analysis_of(doc)
    group = spans.tagged_spans(doc)
    marks = set(map(spans.mark_of, group))
    tagged = set[Mark]().union(*notes_on(doc).tagged.values())
    # With no tagger of numbers at all, every number is judged: none may pass for want of a component.
    is_untagged = READER_KEY not in doc.user_data and not any(
        mark[2] in spans.NUMERIC_LABELS for mark in marks
    )
    if marks == tagged and (is_untagged or spans.NUMERIC_LABELS in notes_on(doc).tagged):
        return analysis.reading, [] if not marks else hits
    spans.remove_entities(doc, tagged - marks)
    spans.mirror(doc, [span for span in group if spans.mark_of(span) not in tagged])
    offset = analysis.plain.from_source
    placed = [(offset(start), offset(end), label) for start, end, label in sorted(marks)]
    reading = analysis.reading if is_untagged else _edited_reading(analysis, placed)
    return reading, _edited_hits(analysis, hits, placed)


def read_marked(analysis: Analysis, mark: Mark) -> list[Quantity]:
    """The numbers in a stretch that the reader passed over, such as a year or a name."""
    start, end, label = mark
    text = analysis.plain.text[start:end]
    if found := analysis.reader.read(Layout(text)).quantities:
        return [replace(claim, start=start + claim.start, end=start + claim.end) for claim in found]
    unit = analysis.reader.unit(_UNIT_OF[label]) if label in _UNIT_OF else None
    for digits in _DIGITS.finditer(text):
        value, decimals = Decimal(digits[0].replace(",", "")), len(digits[0].partition(".")[2])
        if len(digits[0]) <= MAX_EXPONENT:
            found.append(
                Quantity(start + digits.start(), start + digits.end(), value, Decimal(10) ** -decimals, unit)
            )
    return found


def _edited_reading(analysis: Analysis, marks: list[Mark]) -> Reading:
    read = analysis.reading
    numeric, dates = _cover(marks, spans.QUANTITY_LABELS), _cover(marks, ["DATE"])
    seen: list[Quantity | Stretch] = [*read.quantities, *read.malformed]
    known = _Cover((number.start, number.end) for number in seen)
    added: dict[int, Quantity] = {}
    unreadable = []
    for start, end, label in marks:
        if label in spans.QUANTITY_LABELS and not known.touches(start, end):
            found = read_marked(analysis, (start, end, label))
            added |= {claim.start: claim for claim in found}
            if not found:
                unreadable.append(Stretch(start, end, "no number"))
    user_added = _Cover((claim.start, claim.end) for claim in added.values())
    kept = [claim for claim in read.quantities if numeric.touches(claim.start, claim.end)]
    # A date with no span is no longer a claim, but still tells the period of the numbers near it.
    times = [
        time if dates.touches(time.start, time.end) else replace(time, is_date=False)
        for time in read.times
        if not user_added.touches(time.start, time.end)
    ]
    return replace(
        read,
        quantities=sorted([*kept, *added.values()], key=lambda claim: claim.start),
        times=times,
        non_claims=[
            stretch for stretch in read.non_claims if not user_added.touches(stretch.start, stretch.end)
        ],
        malformed=sorted([*read.malformed, *unreadable]),
    )


def _edited_hits(analysis: Analysis, hits: list[Hit], marks: list[Mark]) -> list[Hit]:
    edited = []
    for label in sorted(spans.PHRASE_LABELS):
        own = [hit for hit in hits if hit.label == label]
        marked, known = _cover(marks, [label]), _Cover((hit.start, hit.end) for hit in own)
        edited += [hit for hit in own if marked.touches(hit.start, hit.end)]
        edited += [
            Hit(start, end, label, analysis.plain.text[start:end])
            for start, end, found in marks
            if found == label and not known.touches(start, end)
        ]
    return edited


def _cover(marks: list[Mark], labels: Collection[str]) -> _Cover:
    return _Cover((start, end) for start, end, label in marks if label in labels)
