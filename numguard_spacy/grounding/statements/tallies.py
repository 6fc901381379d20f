"""Counts that need no condition: "the three divisions", and "for two months in a row"."""

from collections.abc import Iterator

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.statements.counts import supported
from numguard_spacy.grounding.statements.directions import comparisons, is_asserted
from numguard_spacy.grounding.statements.fields import members_of
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.topics import Topics
from numguard_spacy.grounding.statements.words import ORDINALS, WORDS, Window, says
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.text.words import stem

_MOST_MEMBERS = 30
_KINDS = frozenset(map(stem, WORDS["kinds"] | WORDS["members"]))


def of_members(scene: Scene, parse: Parse, near: list[Parse]) -> Iterator[Verdict]:
    """ "The three divisions" and "the best of the three", near a figure that is one of three."""
    for claim in parse.claims:
        known, quantity = scene.verdicts.get(claim.token.start), claim.quantity
        if (
            not known
            or known.outcome != "unverified"
            or quantity.unit
            or not 1 < quantity.value <= _MOST_MEMBERS
        ):
            continue
        if not (says(claim.before[:1], "determiners", "all", "partitive") or claim.tie == "out of"):
            continue
        noun = next((token for token in claim.after if token.text == quantity.noun), None)
        figures = (found.figure for each in near for found in map(scene.found, each.claims) if found)
        for series in dict.fromkeys(figure.entries[0].series for figure in figures):
            if rows := next(
                (each for each in _groups(scene, series, noun) if len(each) == quantity.value), None
            ):
                members = [figure for row in rows if (figure := Figure.of(row.entries[-1]))]
                yield from supported(scene, parse, claim.token, members, "the rows compared")
                break


def _groups(scene: Scene, series: Series, noun: Token | None) -> Iterator[list[Series]]:
    """The rows that a series is one of, or the total of, if a noun may stand for them."""
    kin = scene.source.kin
    for each in (series, *kin.parts(series)):
        for key, name in each.facets.items():
            terms = name.terms.union(*(title.terms for title in each.context))
            is_meant = not noun or noun.terms & terms or noun.stem in _KINDS
            if is_meant and (key != LABEL or len(each.facets) == 1):
                yield members_of(kin, each, [name], each.entries[-1].period).rows


def of_runs(statement: Statement) -> Iterator[Verdict]:
    """ "Has risen for two months in a row", "for the third straight month"."""
    after = statement.after
    run = says(after, "runs")
    marker = run and (says(after, "ordinals") or next((token for token in after if token.quantity), None))
    if not marker or not is_asserted(statement):
        return
    window = Window([token for token in after if not token.base])
    topics = Topics(statement, [marker, window.grain, run])
    said = int(marker.quantity.value) if marker.quantity else ORDINALS.index(marker.text.lower()) + 1
    runs = []
    for series, period in topics.find():
        periods = [p for p in window.periods(series, period)[::-1] if p.last <= period.last] if period else []
        steps = (comparisons(topics, f) if (f := Stored(series).at(p)) else [] for p in periods[:said])
        runs.append(
            [next((c for c in each if not c or c.holds), each[0]) if each else None for each in steps]
        )
    breaks = [next((step for step in each if not (step and step.holds)), None) for each in runs if each]
    if breaks and breaks[0] and all(breaks):
        is_first = breaks[0] is runs[0][0]  # then it is the direction that is wrong
        yield statement.objection(
            Objection(breaks[0].figures),
            *[statement.word if is_first else marker],
            problem="direction" if is_first else "statement",
        )
    for each in runs:
        if len(held := [step.figures[0] for step in each if step and step.holds]) == said:
            yield from supported(statement.scene, statement.parse, marker, held, "periods in a row")
