"""A figure from a small sample is stated without the word preliminary."""

import re
from collections.abc import Iterator
from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.label_placement import insertion_points
from numguard_spacy.checks.wording import written
from numguard_spacy.facts import Fact
from numguard_spacy.facts.fact import PRELIMINARY_BELOW
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.text.layout import Layout, Sentence, Table

_WORDS = {
    name: "|".join(lexicon.entries(text)) for name, text in lexicon.load("checks")["preliminary"].items()
}
_NEGATION = rf"(?:{_WORDS['negations']})[\s-]++(?:(?:{_WORDS['fillers']})\s++)?"
_LABEL = re.compile(rf"\b(?P<negation>{_NEGATION})?preliminary\b", re.IGNORECASE)
_CAPTION = re.compile(rf"(?:{_WORDS['captions']})\b", re.IGNORECASE)


def check(context: Context) -> Iterator[Fault]:
    small = [
        (verdict, fact)
        for verdict in context.verdicts
        if not verdict.problem and (fact := _small_sample(verdict))
    ]
    if not small:
        return
    labels = _Labels(context.layout)
    points = dict(insertion_points(context, {verdict.claim.start for verdict, _ in small}))
    for verdict, fact in small:
        if not labels.cover(verdict.sentence):
            message = (
                f"{written(context, verdict)} rests on a sample of {fact.sample_size}, which is under "
                f'{PRELIMINARY_BELOW}. Call it "preliminary" in its sentence, row or caption.'
            )
            detail = {
                "facts": [fact.name],
                "sample_size": fact.sample_size,
                "insert_at": points[verdict.claim.start],
            }
            yield Fault(message, verdict.claim.start, verdict.claim.end, detail=detail)


def _small_sample(verdict: Verdict) -> Fact | None:
    """One small operand taints a derived figure, but one large sample is enough for a stated one."""
    small = None
    for fact in verdict.facts:
        if fact.sample_size is not None and fact.is_preliminary:
            small = small or fact
        elif verdict.status != "derived":
            return None
    return small


class _Labels:
    """Where a text says "preliminary"."""

    def __init__(self, layout: Layout) -> None:
        labels = (label for label in _LABEL.finditer(layout.text) if not label["negation"])
        self._sentences = {layout.sentence_at(label.start()) for label in labels}
        self._blocks = {sentence.block for sentence in self._sentences}
        # The captions that follow a table, by the block of its last row.
        self._notes = {
            before.block
            for before, sentence in pairwise(layout.sentences)
            if before.table and not sentence.table and sentence.block in self._blocks
            if _CAPTION.match(layout.text, sentence.start)
        }

    def cover(self, sentence: Sentence) -> bool:
        if sentence.table is None:
            return sentence in self._sentences
        header = sentence.table.rows[0]
        in_header = sentence.column < len(header) and header[sentence.column] in self._sentences
        return sentence.block in self._blocks or in_header or self._in_caption(sentence.table)

    def _in_caption(self, table: Table) -> bool:
        above = table.caption is not None and table.caption.block in self._blocks
        return above or any(cell.block in self._notes for cell in table.rows[-1][:1])
