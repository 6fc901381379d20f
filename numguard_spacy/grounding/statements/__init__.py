"""What a report says about its figures. A statement gets a finding only if it is false in every reading."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from numguard_spacy.grounding.statements import arithmetic, counts, directions, negation, rankings, streaks
from numguard_spacy.grounding.statements.scene import Scene
from numguard_spacy.grounding.statements.words import ORDINALS, WORDS
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.verdict import Verdict

__all__ = ["Scene", "judge_statements"]

_MOST_TOKENS = 150  # of a sentence, which keeps an endless one linear
_COMPARING = WORDS["moves"] | WORDS["comparatives"]
_PIECES = (
    (directions.of_figures, directions.CUES),
    (directions.in_words, _COMPARING),
    (streaks.judge, _COMPARING),
    (counts.judge, _COMPARING),
    (rankings.judge, rankings.SUPERLATIVES.union(ORDINALS[1:])),
    (negation.judge, negation.CUES),
    (arithmetic.significance, WORDS["significant"]),
)
_BY_WORD = {word: [piece for piece, own in _PIECES if word in own] for _, cues in _PIECES for word in cues}


def judge_statements(scene: Scene, parses: list[Parse]) -> None:
    """Add the verdicts on words to a scene's, and replace those on numbers that a statement explains."""
    for table, group in groupby(parses, key=attrgetter("sentence.table")):
        cells = []
        for scene.parse in group:
            scene.verdicts.update((verdict.claim.start, verdict) for verdict in _in_sentence(scene))
            scene.previous = scene.parse
            cells += scene.parse.claims[:1] if table else ()
        if cells:
            scene.verdicts.update(
                (verdict.claim.start, verdict) for verdict in arithmetic.totals(scene, cells)
            )


def _in_sentence(scene: Scene) -> Iterator[Verdict]:
    for token in scene.parse.tokens[:_MOST_TOKENS]:
        if quantity := token.quantity:
            if quantity.link == "out of":
                yield from arithmetic.fraction(scene, token)
            elif quantity.bound != "exact":
                yield from counts.judge(scene, token)
        elif not token.in_name and not scene.parse.sentence.table:
            for piece in _BY_WORD.get(token.text.lower(), ()):
                yield from piece(scene, token)
