"""A direction over several periods: "grew every month", "has risen for two months in a row"."""

from collections.abc import Iterator
from itertools import takewhile

from numguard_spacy.grounding.statements.counts import counted
from numguard_spacy.grounding.statements.directions import Comparison, comparisons, is_asserted
from numguard_spacy.grounding.statements.fields import like_periods, window_of
from numguard_spacy.grounding.statements.scene import Scene, Statement, Topic
from numguard_spacy.grounding.statements.words import DAYS_IN, ORDINALS, says
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.period import When

_LONGEST = 60  # periods that are looked back over


def judge(scene: Scene, word: Token) -> Iterator[Verdict]:
    before, after = scene.phrase(word)
    is_run = says(after, "runs")
    lists = ("ordinals",) if is_run else ("all",)
    marker = next((token for token in after if says([token], *lists) or (is_run and token.quantity)), None)
    if marker is None or not is_asserted(word, before, after) or scene.is_qualified():
        return
    grain = next((token for token in after if token.text.removesuffix("s") in DAYS_IN), None)
    window = window_of([token for token in after if not (token.base or is_run)])
    if not is_run and (not grain or not window.when or marker.start > grain.start):
        return
    known = [marker, grain, *(token for token in after if says([token], "runs"))]
    statement = Statement(scene, word, [*known, *window.tokens], window.tokens)
    steps = [_steps(statement, topic, grain, window.when) for topic in statement.topics()]
    said = (
        _LONGEST
        if not is_run
        else int(marker.quantity.value)
        if marker.quantity
        else ORDINALS.index(marker.text.lower()) + 1
    )
    runs = [list(takewhile(lambda step: step and step.holds, each)) for each in steps]
    breaks = [
        each[len(run)] if len(run) < min(said, len(each)) else None
        for each, run in zip(steps, runs, strict=True)
    ]
    if breaks and breaks[0] and all(breaks):
        yield scene.objection(marker, marker, Objection(breaks[0].figures))
    elif marker.quantity and (run := next((run for run in runs if len(run) >= said), None)):
        yield from counted(
            scene, marker, [step.figures[0] for step in run[:said] if step], "periods in a row"
        )


def _steps(
    statement: Statement, topic: Topic, grain: Token | None, window: When | None
) -> list[Comparison | None]:
    """Whether it holds in each period, the latest first."""
    series, period = topic
    if period is None:
        return []
    periods = [period, *(p for p in like_periods(series, period, grain)[::-1] if p.last < period.last)]
    if window:
        spans = statement.scene.calendar.resolve(window, period)
        periods = [p for p in periods if spans and all(span.contains(p) for span in spans)]
        periods = periods if statement.base else periods[:-1]  # the first may only be where it starts
    found = [comparisons(statement, [Topic(series, each)]) for each in periods[:_LONGEST]]
    return [next((c for c in each if not c or c.holds), each[0]) for each in found]
