"""Where "(preliminary)" can go in a sentence, so that it plainly belongs to its figure."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest

from numguard_spacy import lexicon
from numguard_spacy.checks.context import Context
from numguard_spacy.grounding.tokens import Mark
from numguard_spacy.quantities.quantity import Quantity

_CONJUNCTION = "|".join(lexicon.entries(lexicon.load("checks")["label_placement"]["conjunctions"]))
_CLOSING_MARKS = ".!?:;,。 "
_INNER_STOP = re.compile(r"(?<![.!?])[.!?]++[\"'”)\]]++\Z")  # a label after it would open the next sentence
_CLOSING_EMPHASIS = re.compile(r"[*_`]*")
_ASIDE = r"\([^()]*+\)"
_PAUSE = r"[,;:] (?!(?:19|20)\d\d\b)| [-–] |—|\((?=[^()]*+\Z)|\)"
_WITHIN_NAME = r" and [A-Z]"  # after a capitalised word, as in "Research and Development"
_CLAUSE_END = re.compile(rf"{_ASIDE}|(?P<end>{_PAUSE})")
_CLAUSE_END_BEFORE_FIGURE = re.compile(
    rf"{_ASIDE}|\b[A-Z]\w*+{_WITHIN_NAME}|(?P<end>{_PAUSE}| (?:{_CONJUNCTION})\b)"
)


def insertion_points(context: Context, small: set[int]) -> Iterator[tuple[int, int]]:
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


def _clause_end(text: str, figure: Mark, next_figure: int | None, sentence_end: int) -> int:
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
