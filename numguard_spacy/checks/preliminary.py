"""A figure from a small sample is stated without the word preliminary."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest

from numguard_spacy import lexicon
from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import written
from numguard_spacy.facts import Fact
from numguard_spacy.facts.fact import PRELIMINARY_BELOW
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.layout import Layout, Sentence, Table

_WORDS = {
    name: "|".join(lexicon.entries(text)) for name, text in lexicon.load("checks")["preliminary"].items()
}
_NEGATION = rf"(?:{_WORDS['negations']})[\s-]++(?:(?:{_WORDS['fillers']})\s++)?"
_LABEL = re.compile(rf"\b(?P<negation>{_NEGATION})?preliminary\b", re.IGNORECASE)
_CAPTION = re.compile(rf"(?:{_WORDS['captions']})\b", re.IGNORECASE)
_CLOSING_MARKS = ".!?:;,。 "
_INNER_STOP = re.compile(r"(?<![.!?])[.!?]++[\"'”)\]]++\Z")  # a label after it would open the next sentence
_CLOSING_EMPHASIS = re.compile(r"[*_`]*")
_ASIDE = r"\([^()]*+\)"
_PAUSE = r"[,;:] (?!(?:19|20)\d\d\b)| [-–] |—|\((?=[^()]*+\Z)|\)"
_WITHIN_NAME = r" and [A-Z]"  # after a capitalised word, as in "Research and Development"
_CLAUSE_END = re.compile(rf"{_ASIDE}|(?P<end>{_PAUSE})")
_CLAUSE_END_BEFORE_FIGURE = re.compile(
    rf"{_ASIDE}|\b[A-Z]\w*+{_WITHIN_NAME}|(?P<end>{_PAUSE}| (?:{_WORDS['conjunctions']})\b)"
)


def check(context: Context) -> Iterator[Fault]:
    small = [
        (verdict, fact)
        for verdict in context.verdicts
        if not verdict.problem and (fact := _small_sample(verdict))
    ]
    if not small:
        return
    labels = _Labels(context.layout)
    points = dict(_insertion_points(context, {verdict.claim.start for verdict, _ in small}))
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


def _insertion_points(context: Context, small: set[int]) -> Iterator[tuple[int, int]]:
    """The start of each small-sample figure, and its label's offset in the draft. Neighbours share one."""
    figures = (
        verdict
        for verdict in context.verdicts
        if isinstance(verdict.claim, Quantity) or verdict.claim.start in small
    )
    for sentence, verdicts in groupby(figures, lambda verdict: verdict.sentence):
        claims = [verdict.claim for verdict in verdicts]
        runs = [list(run) for _, run in groupby(claims, lambda claim: claim.start in small)]
        for run, following in zip_longest(runs, runs[1:]):
            if (last := run[-1]).start not in small:
                continue
            end = sentence.end
            if len(runs) > 1:
                end = _clause_end(context.text, last, following[0].start if following else None, end)
            end = context.plain.to_source(last.start, _before_closing_marks(context.text, last.end, end))[1]
            emphasis = _CLOSING_EMPHASIS.match(context.plain.source, end)
            yield from ((claim.start, emphasis.end() if emphasis else end) for claim in run)


def _clause_end(text: str, figure: Quantity | When, next_figure: int | None, sentence_end: int) -> int:
    """The end of a figure's clause, where a label parts no number from its noun."""
    start = figure.end + (text[figure.start - 1] == "(" and text.startswith(")", figure.end))  # "19 (79.2%)"
    pattern = _CLAUSE_END_BEFORE_FIGURE if next_figure else _CLAUSE_END
    ends = (
        found.start() for found in pattern.finditer(text, start, next_figure or sentence_end) if found["end"]
    )
    return next(ends, start if next_figure else sentence_end)


def _before_closing_marks(text: str, figure_end: int, end: int) -> int:
    """An end, moved before the stop, and into a quotation that the figure stands in."""
    rest = text[figure_end:end].rstrip()
    if stop := _INNER_STOP.search(rest):
        rest = rest[: stop.start()]
    rest = rest.rstrip(_CLOSING_MARKS)
    if rest.endswith(('"', "”")) and not any(quote in rest[:-1] for quote in '"“'):
        rest = rest[:-1].rstrip(_CLOSING_MARKS)
    return figure_end + len(rest)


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
