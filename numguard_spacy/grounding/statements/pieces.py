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
from numguard_spacy.grounding.statements.words import WORDS, is_in_name, says
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Verdict

_MOST_TOKENS = 200  # of a sentence, which keeps an endless one linear
_RECALLED = 4  # earlier sentences, whose figures a "fell" may start from
_PIECES: dict[Callable[[Statement], Iterator[Verdict]], Collection[str]] = {
    pairs.judge: directions.CUES,
    directions.to_level: directions.CUES,
    directions.in_words: directions.COMPARING | WORDS["meeting"],
    counts.judge: directions.COMPARING | WORDS["meeting"] | counts.TESTS.keys(),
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
        found = [verdict for at in places for verdict in _in_sentence(scene, parses, at)]
        found += arithmetic.totals(scene, table, [parses[at] for at in places]) if table else ()
        scene.verdicts.update((verdict.claim.start, verdict) for verdict in found)
        for at in () if table else places:
            if any(claim not in scene.support for claim in parses[at].claims):
                near = parses[max(0, at - _RECALLED) : at + _RECALLED]
                scene.verdicts.update((v.claim.start, v) for v in tallies.of_members(scene, parses[at], near))


def _in_sentence(scene: Scene, parses: list[Parse], at: int) -> Iterator[Verdict]:
    parse = parses[at]
    for token in parse.tokens[:_MOST_TOKENS]:
        number = token.quantity
        pieces = _BY_WORD.get(number.link or number.bound if number else token.text.lower())
        if pieces and (number or not (parse.sentence.table or is_in_name(token) or _is_idle(token, parse))):
            statement = Statement(scene, parse, parses[max(0, at - _RECALLED) : at], token)
            for piece in pieces:
                yield from piece(statement)


def _is_idle(word: Token, parse: Parse) -> bool:
    """Whether a word is sure to make no statement: the "rose" of "rose 5%", or a "reached" with no target."""
    if word.text in WORDS["meeting"]:
        return parse.cues.isdisjoint(SCENARIOS)
    for claim in parse.claims:
        if (
            claim.direction is word
            and claim.motion == "change"
            and claim.kind in ("percent", "money", "points")
        ):
            return not claim.token.base and not says(parse.tokens, "runs")
    return False
