"""Which piece reads which words. A sentence with none of them costs one look-up for each token."""

from collections.abc import Iterator
from itertools import groupby

from numguard_spacy.grounding.statements import arithmetic, counts, directions, negation, rankings
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.words import WORDS, says
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.verdict import Verdict

_MOST_TOKENS = 150  # of a sentence, which keeps an endless one linear
_RECALLED = 4  # earlier sentences, whose figures a "fell" may start from
_COMPARING = WORDS["moves"] | WORDS["comparatives"]
_PIECES = {
    directions.of_figures: directions.CUES,
    directions.in_words: _COMPARING,
    counts.of_periods: _COMPARING,
    counts.of_subjects: _COMPARING | counts.TESTS.keys(),
    rankings.judge: WORDS["most"] | WORDS["least"] | WORDS["best"] | WORDS["worst"] | WORDS["ordinals"],
    negation.judge: negation.CUES,
    arithmetic.significance: WORDS["significant"],
    arithmetic.fraction: {"out of"},
}
_BY_WORD = {word: [p for p in _PIECES if word in _PIECES[p]] for cues in _PIECES.values() for word in cues}
_OF_NUMBERS = (directions.of_figures, negation.judge, arithmetic.fraction)  # whatever qualifies the sentence


def judge_statements(scene: Scene, parses: list[Parse]) -> None:
    """Add the verdicts on words to a scene's, and replace those on numbers that a statement explains."""
    for table, group in groupby(enumerate(parses), key=lambda each: each[1].sentence.table):
        places = [at for at, _ in group]
        found = [
            v for at in places for v in _in_sentence(scene, parses[at], parses[max(0, at - _RECALLED) : at])
        ]
        found += arithmetic.totals(scene, table, [parses[at] for at in places]) if table else ()
        scene.verdicts.update((verdict.claim.start, verdict) for verdict in found)


def _in_sentence(scene: Scene, parse: Parse, previous: list[Parse]) -> Iterator[Verdict]:
    for token in parse.tokens[:_MOST_TOKENS]:
        number = token.quantity
        if (pieces := _BY_WORD.get(number.link or number.bound if number else token.text.lower())) and (
            number or not (token.in_name or parse.sentence.table)
        ):
            is_plain = not says(parse.tokens, "qualifiers") and scene.text[parse.sentence.end - 1] != "?"
            statement = Statement(scene, parse, previous, token, is_plain)
            yield from (v for piece in pieces if is_plain or piece in _OF_NUMBERS for v in piece(statement))
