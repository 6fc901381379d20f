"""A second opinion on the numbers that may sum up some rows: "two orders over $500 total $1,465"."""

from collections.abc import Iterator
from operator import attrgetter

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.candidates.source import Source
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.rows.conditions import Condition
from numguard_spacy.grounding.rows.ledger import Ledger, facts_of, supported
from numguard_spacy.grounding.rows.scene import Scene, Tally, is_doubted
from numguard_spacy.grounding.rows.sheet import Sheet
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import cues_of
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.quantity import Quantity, Reading
from numguard_spacy.text.layout import Layout

_MOST_TABLES = 4  # that one sentence is tried on
_MOST_TOKENS = 120  # of a sentence, which keeps an endless one linear
_MOST_COUNTED = 50  # a larger number is seldom a cell's value by chance


class RowJudge:
    def __init__(self, source: Source, ledger: Ledger, facts: FactSet) -> None:
        self._source, self._sheets, self._facts = source, ledger.sheets, facts

    def __call__(self, verdicts: list[Verdict], layout: Layout, reading: Reading) -> list[Verdict]:
        """The verdicts, mended where conditions on rows explain a number or contradict it."""
        source = self._source
        doubted = {each.sentence for each in verdicts if _is_open(each)} if source.records else ()
        if not doubted:
            return verdicts
        blocks, by_start = {each.block for each in doubted}, {each.claim.start: each for each in verdicts}
        excerpt = layout.excerpt(each for each in layout.sentences if each.block in blocks)
        last: dict[Sheet, list[Condition]] = {}
        for parse in Discourse(excerpt, reading, source.index, source.finder):
            if parse.sentence in doubted and len(parse.tokens) <= _MOST_TOKENS:
                scenes = [Scene(parse, sheet, by_start, last) for sheet in self._likeliest(parse)]
                for claim in parse.claims:
                    first = by_start.get(claim.token.start)
                    if (
                        first
                        and first.claim is claim.quantity
                        and (claim.motion != "change" or claim.kind == "bare")
                    ):
                        found = list(self._opinion(claim, first, scenes, by_start))
                        by_start.update((each.claim.start, each) for each in found)
        return sorted(by_start.values(), key=attrgetter("claim.start"))

    def _likeliest(self, parse: Parse) -> list[Sheet]:
        records = self._source.records
        tables = {
            table: own for table, mask in self._source.index.by_table.items() if (own := mask & records)
        }
        ranked = sorted(
            tables, key=lambda each: -sum(bool(m.meaning.series & tables[each]) for m in parse.mentions)
        )
        return [self._sheets[table] for table in ranked[:_MOST_TABLES]]

    def _opinion(
        self, claim: Claim, first: Verdict, scenes: list[Scene], verdicts: dict[int, Verdict]
    ) -> Iterator[Verdict]:
        stated = interval(claim.quantity, self._facts)
        tried = [(scene, tally) for scene in scenes for tally in scene.tallies(claim)]
        is_chance = _may_be_count(first) and any(scene.is_by_chance(claim, first.facts) for scene, _ in tried)
        is_all = not first.problem and "total" in cues_of(claim.before[:1])  # "all three" narrows nothing
        is_open = is_chance or (_is_open(first) and not (_may_be_count(first) or is_all))
        is_sure = is_open and bool(tried) and all(scene.is_sure(claim) for scene, _ in tried)
        agreeing = [pair for pair in tried if stated.states(pair[1].figure)]
        if not (agreeing or is_sure or first.expected) and (first.problem or is_chance):
            guessed = ((scene, tally) for scene in scenes for tally in scene.guesses(claim, stated.bits))
            agreeing = [pair for pair in guessed if stated.states(pair[1].figure)]
        is_summary = bool(tried) or not claim.cues.isdisjoint(("mean", "total"))
        if agreeing:
            scene, tally = agreeing[0]
            scene.remember(tally.conditions)
            if first.problem or is_chance:
                yield supported(first, tally.figure)
            yield from _limits(tally, claim, verdicts)
        elif (
            is_chance or (is_sure and not first.expected) or (is_summary and _is_misled(first, claim, scenes))
        ):
            expected = _expected([tally.figure for _, tally in tried]) if is_sure else None
            yield Verdict(
                claim.quantity, claim.sentence, "ungrounded", problem="value", expected=expected, parsed=claim
            )


def _expected(figures: list[Figure]) -> Expected | None:
    figure, is_one = figures[0], len({each.value for each in figures}) == 1
    return Expected(figure.value, figure.unit, facts_of(figure), figure.formula) if is_one else None


def _is_misled(first: Verdict, claim: Claim, scenes: list[Scene]) -> bool:
    """Whether the figure that it expects is one row's, of which the text says nothing."""
    cells = first.expected.facts if first.expected and not first.expected.formula else ()
    named = [each.mention for each in claim.attached if each.position != "distant"]
    return first.problem != "unit" and any(
        each.is_unnamed(cells, [*each.mentions, *named]) for each in scenes
    )


def _limits(tally: Tally, claim: Claim, verdicts: dict[int, Verdict]) -> Iterator[Verdict]:
    """The numbers and times that select rows are the writer's choice, and need no support."""
    for limit in (limit for each in tally.conditions for limit in each.limits):
        if (span := limit.quantity or limit.when) and (limit.when or is_doubted(limit, verdicts)):
            yield Verdict(span, claim.sentence, "unchecked")


def _may_be_count(verdict: Verdict) -> bool:
    """Whether it is a small whole number that a cell supports, as some cell well might."""
    number = verdict.claim
    is_small = (
        isinstance(number, Quantity)
        and not number.unit
        and number.step == 1
        and number.value <= _MOST_COUNTED
    )
    return is_small and verdict.status == "grounded" and _is_of_a_row(verdict)


def _is_of_a_row(verdict: Verdict) -> bool:
    return any(fact.origin and fact.origin.row for fact in verdict.facts[:1])


def _is_open(verdict: Verdict) -> bool:
    """Whether it is in doubt, or rests on rows taken together, which a condition may narrow."""
    if verdict.problem or not verdict.facts:
        return bool(verdict.problem) and isinstance(verdict.claim, Quantity) and not verdict.objection
    if (claim := verdict.parsed) and claim.kind != "bare":  # no condition contradicts a change or a share
        has_a_day = any(mention.when and mention.when.grain == "day" for _, _, mention in claim.times)
        if claim.motion == "change" or (claim.kind == "percent" and not has_a_day):
            return False
    is_summary = verdict.facts[0].name.startswith("len(") or (verdict.formula and _is_of_a_row(verdict))
    return bool(is_summary) or _may_be_count(verdict)
