"""How many subjects or rows meet a condition: "two of our three regions are ahead of plan", "the only"."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import ge, gt, le, lt, or_

from numguard_spacy.facts.series import LABEL
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Stored, entries_in, is_record
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.statements.directions import Comparison, comparisons, is_asserted
from numguard_spacy.grounding.statements.fields import is_member
from numguard_spacy.grounding.statements.scene import Scene, Statement, Topic
from numguard_spacy.grounding.statements.words import says
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Expected, Objection, Verdict
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.units import fits

_TESTS = {"over": gt, "at least": ge, "under": lt, "at most": le}
_MOST_COMPARED = 200  # subjects, each of which is compared with its own base


def judge(scene: Scene, word: Token) -> Iterator[Verdict]:
    """`word` is the condition: a direction, or a number with a bound."""
    before, after = scene.phrase(word)
    phrase, index = [*before, *after], scene.source.index
    quantifier = next((t for t in phrase if t.quantity or says([t], "all", "none", "only")), None)
    if not quantifier or scene.is_qualified() or any(token.quantity for token in after):
        return
    if not (word.quantity.bound in _TESTS if word.quantity else is_asserted(word, before, after)):
        return
    following = phrase[phrase.index(quantifier) + 1 :][:5]
    total = next((token for token in following if token.quantity), None)
    noun = next(
        (token for token in following if token.is_noun or token.stem in index.key_terms or token.in_name),
        None,
    )
    keys = index.values_of(noun.stem) if noun else {}
    among = reduce(or_, (index.series_named[name] for names in keys.values() for name in names), 0)
    among = among or (scene.source.finder.series_with[noun.terms] & scene.records if noun else 0)
    if word.quantity:
        among &= sum(mask for unit, mask in index.by_unit.items() if _fits(word.quantity.unit, unit))
    if not among:
        return
    statement = Statement(
        scene, word, [quantifier, noun, *(t for t in before if says([t], "only", "amounts"))]
    )
    topics = statement.topics(among)
    fields = [field for topic in topics if (field := _field(statement, topic, list(keys)))]
    size = total and total.quantity and total.quantity.value
    fields = [field for field in fields if size in (None, len(field))]
    is_sure = len(fields) == len(topics) and (
        all(statement.scorer.coverage(name) > 0.5 for t in topics if (name := t.series.facets.get(LABEL)))
        or bool(
            word.quantity and word.quantity.unit and len({t.series.facets.get(LABEL) for t in topics}) == 1
        )
    )
    if fields:
        yield from _verdicts(statement, quantifier, total, fields, is_sure)


def _verdicts(
    statement: Statement,
    quantifier: Token,
    total: Token | None,
    fields: list[list[Comparison]],
    is_sure: bool,
) -> Iterator[Verdict]:
    scene, number = statement.scene, quantifier.quantity
    if number and (number.bound != "exact" or number.unit or number.form == "fraction"):
        return
    is_all = says([quantifier], "all")
    said = number.value if number else int(says([quantifier], "only"))
    right = next((f for f in fields if sum(c.holds for c in f) == (len(f) if is_all else said)), None)
    if right and says([quantifier], "only"):  # it must also be the one that the text names
        named = [c for c in right if all(map(statement.scorer.is_said, c.figures[0].entries[0].series.names))]
        right = None if named and not any(c.holds for c in named) else right
    field = right or fields[0]
    meeting, members = [c.figures[0] for c in field if c.holds], [c.figures[0] for c in field]
    is_whole = not number or total or not said or said > len(meeting) or says(statement.before, "only")
    if not right and not (is_sure and is_whole and len({sum(c.holds for c in f) for f in fields}) == 1):
        return
    yield from counted(scene, statement.word, members, "")
    yield from counted(scene, total, members, "all that are compared")
    if right:
        yield from counted(scene, quantifier, meeting or members, "those that meet the condition")
    elif number and not number.implied:
        count = figures.counted(
            len(meeting), "those that meet the condition", [f.entries[0] for f in meeting], None
        )
        expected = Expected(count.value, None, tuple(e.fact for e in count.entries), count.formula)
        yield Verdict(number, scene.parse.sentence, "ungrounded", problem="value", expected=expected)
    else:
        odd = [c for c in field if c.holds != is_all] or field
        yield scene.objection(quantifier, quantifier, Objection(tuple(f for c in odd[:2] for f in c.figures)))


def _field(statement: Statement, topic: Topic, keys: list[str]) -> list[Comparison] | None:
    """Whether the condition holds for each subject or row, if that is known for all."""
    (series, period), bound = topic, statement.word.quantity
    varying = {
        n
        for key, n in series.facets.items()
        if key in keys or (key != LABEL and not statement.scorer.is_said(n))
    }
    group = [
        s
        for s in statement.scene.source.kin.group(series, varying)
        if not any(n.is_total for n in s.names & s.names - series.names | s.names & varying)
    ]
    named = [{s.facets.get(key) for s in group} for key in keys]
    if (
        is_record(series)
        and not series.periods
        or is_record(series)
        and not statement.timing.is_named
        and not keys
    ):
        members = [figure for s in group for entry in entries_in(s, None) if (figure := Figure.of(entry))]
    else:
        members = [figure for s in group if keys and (figure := Stored(s).at(period))]
    if len(members) < 2 or any(
        len(names) != len(members) or not all(map(is_member, filter(None, names))) for names in named
    ):
        return None
    if bound:
        stated = Interval(bound.value, bound.value, bound.unit)
        test = _TESTS[bound.bound]
        return [Comparison(test(stated.own(f.value, f.unit), bound.value), (f,)) for f in members]
    found = [comparisons(statement, [Topic(s, period)]) for s in group[:_MOST_COMPARED]]
    known = [each[0] for each in found if each[0] and all(c and c.holds == each[0].holds for c in each)]
    return known if len(known) == len(members) else None


def _fits(written: Unit | None, stored: Unit | None) -> bool:
    if written and stored:
        return fits(written, stored)
    return not written and (stored is None or stored.kind == "count")


def counted(scene: Scene, token: Token | None, members: Sequence[Figure], what: str) -> Iterator[Verdict]:
    """Support a number that the facts did not: a count of `what`, or else a bound that was counted by."""
    if (
        token
        and token.quantity
        and (token.start not in scene.verdicts or scene.verdicts[token.start].problem)
    ):
        facts = tuple(figure.entries[0].fact for figure in members[:50])
        formula = f"the count of {what} = {token.quantity.value}" if what else None
        yield Verdict(
            token.quantity, scene.parse.sentence, "derived" if what else "unchecked", facts, formula
        )
