"""Each piece judges the statements that some words make."""

from collections.abc import Callable, Collection, Iterator
from itertools import groupby

from numguard_spacy.grounding.statements import (
    arithmetic,
    counts,
    directions,
    negation,
    pairs,
    rankings,
    results,
    tallies,
)
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.words import WORDS, is_in_name
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.verdict import Verdict

_MOST_TOKENS = 200  # of a sentence, which keeps an endless one linear
_RECALLED = 4  # earlier sentences, whose figures a "fell" may start from
_PIECES: dict[Callable[[Statement], Iterator[Verdict]], Collection[str]] = {
    pairs.judge: directions.CUES,
    directions.to_level: directions.CUES,
    directions.in_words: directions.COMPARING,
    counts.judge: directions.COMPARING | counts.TESTS.keys(),
    tallies.of_runs: directions.COMPARING,
    rankings.judge: rankings.CUES,
    rankings.runner_up: {"followed", "next"},
    negation.judge: negation.CUES,
    results.effect: WORDS["causing"],
    results.significance: WORDS["significant"],
    results.interval: {"ci", "confidence"},
    arithmetic.fraction: {"out of"},
}
_BY_WORD = {word: [p for p in _PIECES if word in _PIECES[p]] for cues in _PIECES.values() for word in cues}


def judge_statements(scene: Scene, parses: list[Parse]) -> None:
    """Add the verdicts on words to a scene's, and replace those on numbers that a statement explains."""
    for table, group in groupby(enumerate(parses), key=lambda each: each[1].sentence.table):
        places = [at for at, _ in group]
        found = [
            v for at in places for v in _in_sentence(scene, parses[at], parses[max(0, at - _RECALLED) : at])
        ]
        found += arithmetic.totals(scene, table, [parses[at] for at in places]) if table else ()
        scene.verdicts.update((verdict.claim.start, verdict) for verdict in found)
        for at in () if table else places:
            near = parses[max(0, at - _RECALLED) : at + _RECALLED]
            scene.verdicts.update((v.claim.start, v) for v in tallies.of_members(scene, parses[at], near))


def _in_sentence(scene: Scene, parse: Parse, previous: list[Parse]) -> Iterator[Verdict]:
    for token in parse.tokens[:_MOST_TOKENS]:
        number = token.quantity
        if (pieces := _BY_WORD.get(number.link or number.bound if number else token.text.lower())) and (
            number or not (is_in_name(token) or parse.sentence.table)
        ):
            statement = Statement(scene, parse, previous, token)
            yield from (verdict for piece in pieces for verdict in piece(statement))
