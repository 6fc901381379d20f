"""From a text's numbers and its evidence to what the checks are given."""

from collections.abc import Sequence

from numguard_spacy.checks.context import Context, Hit
from numguard_spacy.facts import FactSet
from numguard_spacy.pipeline.analysis import Analysis
from numguard_spacy.pipeline.judges import judge_for
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Reading


def context_of(
    analysis: Analysis,
    reading: Reading,
    hits: Sequence[Hit],
    facts: FactSet,
    *,
    rule: str,
    period: Period | None,
    required_names: Sequence[str],
    first_edition: bool,
    explain: bool,
) -> Context:
    """Give each claim its verdict. `facts` is all the evidence, and `period` the one that the user gave."""
    layout, reader = analysis.layout, analysis.reader
    judge, calendars = judge_for(facts, rule, reader)
    calendar = calendars(layout, reading, period)
    verdicts = judge(layout, reading, calendar)
    return Context(
        text=layout.text,
        plain=analysis.plain,
        layout=layout,
        reading=reading,
        reader=reader,
        verdicts=verdicts,
        faulty=[verdict for verdict in verdicts if verdict.problem],
        hits=hits,
        facts=facts,
        period=calendar.period,
        required_names=required_names,
        first_edition=first_edition,
        explain=explain,
    )
