"""Each piece judges the statements that some words make."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import groupby

from numguard_spacy.grounding.odds.company import Stated
from numguard_spacy.grounding.statements import (
    arithmetic,
    counts,
    directions,
    negation,
    presence,
    rankings,
    results,
)
from numguard_spacy.grounding.statements.phrases import MOST_TOKENS
from numguard_spacy.grounding.statements.quantifier import Quantifier
from numguard_spacy.grounding.statements.statement import Scene, Statement
from numguard_spacy.grounding.statements.words import WORDS, having, is_in_name, says
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity

_RECALLED = 4  # earlier sentences, whose figures a "fell" may start from


def _comparison(statement: Statement) -> Iterator[Verdict]:
    """A direction, or a limit such as "over $5", that is said of one figure or of some number of them."""
    word, after = statement.word, statement.after
    is_bounding = says([word], "bounds") and not having(after[:1], *SCENARIOS)
    marks = (
        after[:3] if is_bounding else statement.base[: 3 * statement.is_comparative]
    )  # "beat the 90% target"
    limit = word if word.quantity else next((token for token in marks if token.quantity), None)
    said = Quantifier.of(statement, limit)
    is_asserted = not word.quantity and directions.is_asserted(statement, said.tokens if said else ())
    count = (
        said
        and (is_asserted or (limit and not statement.is_supposed))
        and counts.Count(statement, said, limit)
    )
    is_of_each = not said or said.is_run or (says([said.word], "all") and not (count and count.tallies))
    found = (
        list(directions.judge(statement, said.tokens if said else ())) if is_asserted and is_of_each else []
    )
    yield from found
    yield from (v for v in count.verdicts() if not (found and v.problem)) if count and count.tallies else ()


_PIECES: dict[Callable[[Statement], Iterator[Verdict]], Collection[str]] = {
    _comparison: directions.CUES | counts.TESTS.keys(),
    rankings.judge: rankings.CUES,
    rankings.runner_up: {"followed", "next"},
    negation.judge: negation.CUES,
    presence.none: WORDS["none"],
    presence.only: WORDS["alone"],
    presence.every: WORDS["all"] | WORDS["majority"],
    results.effect: WORDS["causing"],
    results.significance: WORDS["significant"],
    results.interval: {"ci", "confidence"},
    arithmetic.fraction: {"out of"},
    directions.multiple: {"times"},
}
_BY_WORD = {word: [p for p in _PIECES if word in _PIECES[p]] for cues in _PIECES.values() for word in cues}


def judge_statements(scene: Scene, parses: list[Parse], meant: Stated) -> None:
    """Add the verdicts on words to a scene's, and replace those on numbers that a statement explains."""
    for table, group in groupby(enumerate(parses), key=lambda each: each[1].sentence.table):
        places = [at for at, _ in group]
        found = [verdict for at in places for verdict in _in_sentence(scene, parses, at)]
        found += [verdict for at in places for verdict in _misplaced_holders(scene, parses, at, meant)]
        found += arithmetic.totals(scene, table, [parses[at] for at in places]) if table else ()
        scene.verdicts.update((verdict.claim.start, verdict) for verdict in found)
        for at in () if table else places:
            if any(claim not in scene.support for claim in parses[at].claims):
                near = parses[max(0, at - _RECALLED) : at + _RECALLED]
                scene.verdicts.update((v.claim.start, v) for v in counts.of_members(scene, parses[at], near))


def _in_sentence(scene: Scene, parses: list[Parse], at: int) -> Iterator[Verdict]:
    parse = parses[at]
    yield from directions.variances(scene, parse)
    for token in parse.tokens[:MOST_TOKENS]:
        number = token.quantity
        pieces = _BY_WORD.get(_key(number) if number and not number.implied else token.text.lower())
        if pieces and (number or not (parse.sentence.table or is_in_name(token) or _is_idle(token, parse))):
            statement = Statement(scene, parse, parses[max(0, at - _RECALLED) : at], token)
            for piece in pieces:
                yield from piece(statement)


def _misplaced_holders(scene: Scene, parses: list[Parse], at: int, meant: Stated) -> Iterator[Verdict]:
    """In "South led with 9", where the 9 is North's, South's own figure would not mend the sentence."""
    parse = parses[at]
    claims = [claim for claim in parse.claims if claim in meant]
    if not claims or parse.sentence.table:
        return
    stated = {
        c: scene.support[c]
        for each in parses[max(0, at - 1) : at + 1]
        for c in each.claims
        if c in scene.support
    }
    supposed = scene._replace(support=stated | {claim: meant[claim] for claim in claims})
    for token in parse.tokens[:MOST_TOKENS]:
        if token.text.lower() in rankings.CUES and not is_in_name(token):
            statement = Statement(supposed, parse, parses[max(0, at - _RECALLED) : at], token)
            for verdict in (
                rankings.judge(statement) if set(claims) & {*statement.numbers, *statement.preceding} else ()
            ):
                if verdict.objection:
                    yield replace(verdict, objection=verdict.objection._replace(suggestion=None))
                    yield from (_unsuggested(scene.verdicts[claim.token.start]) for claim in claims)


def _unsuggested(verdict: Verdict) -> Verdict:
    return replace(verdict, expected=verdict.expected and verdict.expected._replace(odds=0))


def _key(number: Quantity) -> str:
    return "times" if number.form == "multiple" else number.link or number.bound


def _is_idle(word: Token, parse: Parse) -> bool:
    """Whether a word is sure to make no statement: the "rose" of "rose 5%", or an "on" with no target."""
    if word.text == "in":
        return "versus" not in word.cues
    if word.text in WORDS["meeting"] or word.text == "on":
        return parse.cues.isdisjoint(SCENARIOS)
    return any(
        claim.direction is word and claim.motion == "change" and claim.kind != "bare" and not claim.is_base
        for claim in parse.claims
    ) and not says(parse.tokens, "runs")
