"""The edits that label figures as preliminary."""

from collections.abc import Iterator

from numguard_spacy.repairs.edit import Edit
from numguard_spacy.repairs.verbatim import Verbatim
from numguard_spacy.report import Finding
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

LABEL = " (preliminary)"


def label_edits(text: str, findings: list[Finding], verbatim: Verbatim) -> Iterator[Edit]:
    """One label at each place that the findings name, but only one in a table's row."""
    offsets = [finding.detail["insert_at"] for finding in findings if "insert_at" in finding.detail]
    if not offsets:
        return
    plain = Plain(text)
    layout = Layout(plain.text)
    labelled = set()
    for offset in offsets:
        sentence = layout.sentence_at(plain.from_source(offset) - 1)
        scope = ("row", sentence.block) if sentence.table else ("place", offset)
        if (
            scope not in labelled
            and not verbatim.touches(offset, offset)
            and not text.startswith(LABEL, offset)
        ):
            labelled.add(scope)
            yield Edit(offset, offset, LABEL)
