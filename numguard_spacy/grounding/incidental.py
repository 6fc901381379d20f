"""Numbers that are no fact's value: a context value, a sample's size, a scale's top or a list's length."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from operator import attrgetter

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.fact import PRELIMINARY_BELOW
from numguard_spacy.facts.names import is_total
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.restating import WORDS
from numguard_spacy.grounding.rows.ledger import facts_of, halves
from numguard_spacy.grounding.tokens import tokenize
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.words import stems

_NEIGHBOURS = 8  # figures on either side, whose sample a number may be
_RECALLED = 24  # figures, among whose subjects "those two" may be
_THOSE = re.compile(r"\b[Tt]h[eo]se $")
_OUT_OF = re.compile(r"out of \d|\d/\d")
_LONGEST_LIST, _MOST_SENTENCES = 20, 100
_SCALES = (5, 10, 100)
_REACH = 40  # characters in which "sample" or "based on" may stand


def with_incidentals(verdicts: Sequence[Verdict], layout: Layout, facts: FactSet) -> Iterator[Verdict]:
    """The verdicts, with each such number supported."""
    text = layout.text
    for at, verdict in enumerate(verdicts):
        quantity = verdict.claim
        if verdict.problem and isinstance(quantity, Quantity):
            near = verdicts[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
            found = _context_value(verdict, quantity, facts) or _sample_size(
                verdict, quantity, near, text, facts
            )
            found = found or _scale(verdict, quantity, verdicts[max(0, at - 1)], text)
            found = found or _repeated(verdict, quantity, text, verdicts[max(0, at - _NEIGHBOURS) : at])
            found = found or _referring_back(verdict, quantity, layout, verdicts[max(0, at - _RECALLED) : at])
            yield found or _list_length(verdict, quantity, layout) or verdict
        else:
            yield verdict


def _context_value(verdict: Verdict, quantity: Quantity, facts: FactSet) -> Verdict | None:
    if quantity.unit and quantity.unit.kind in ("percent", "points", "money"):
        return None
    stated = interval(quantity, facts)
    values = (value for value in facts.context_values if value == quantity.value or stated.holds(value, None))
    value = next(values, None)
    return (
        None if value is None else Verdict(quantity, verdict.sentence, "grounded", (Fact("context", value),))
    )


def _sample_size(
    verdict: Verdict, quantity: Quantity, near: Sequence[Verdict], text: str, facts: FactSet
) -> Verdict | None:
    if quantity.unit or quantity.step < 1:
        return None
    sentence = verdict.sentence
    about = [
        f
        for other in near
        if not other.problem and other.sentence.block == sentence.block
        for f in other.facts
    ]
    meant = [entry.fact for best, _ in verdict.candidates[:1] for entry in best.figure.entries]
    sampled = [(fact, fact.sample_size) for fact in about or meant if fact.sample_size is not None]
    if not sampled:
        return None
    stretches = [(max(sentence.start, quantity.start - _REACH), min(sentence.end, quantity.end + _REACH))]
    if sentence.table:
        stretches += [(cell.start, cell.end) for cell in sentence.table.headings(sentence)[1]]
    is_sample = any("size" in token.cues for stretch in stretches for token in tokenize(text, *stretch, ()))
    counted = set(stems(quantity.noun or ""))
    stated = interval(quantity, facts)
    for fact, size in sampled:
        # What the evidence counts itself must be that count, and not another figure's sample.
        named = " ".join(f"{each.label} {each.unit}" for each in (fact, *meant[:1]))
        counts_others = counted and counted.isdisjoint(stems(named))
        if not (is_sample or counts_others or quantity.link == "out of"):
            continue
        is_threshold = (
            quantity.bound == "under" and quantity.value == PRELIMINARY_BELOW and fact.is_preliminary
        )
        if is_threshold or stated.holds(Decimal(size), None):
            return Verdict(quantity, sentence, "derived", (), f"the sample size of {fact.name} is {size}")
    return None


def _list_length(verdict: Verdict, quantity: Quantity, layout: Layout) -> Verdict | None:
    """The three of "There are three options:", if three follow and the evidence does not say otherwise."""
    sentence = verdict.sentence
    is_count = (
        quantity.noun and not quantity.unit and quantity.bound == "exact" and quantity.value <= _LONGEST_LIST
    )
    is_of_some = " " in layout.text[quantity.end : sentence.end].strip()  # "two items are late:"
    is_open = verdict.outcome == "unverified" or (
        is_of_some and verdict.expected and verdict.expected.formula
    )
    if not is_open or not is_count or not layout.text.endswith(":", 0, sentence.end):
        return None
    at = bisect_right(layout.sentences, sentence.start, key=attrgetter("start"))
    following = layout.sentences[at : at + _MOST_SENTENCES]
    if following and (table := following[0].table):
        length = sum(
            not is_total(layout.text[row[0].start : row[0].end]) for row in table.rows[table.header_rows :]
        )
    else:
        length = len({each.block for each in following if each.parent is sentence and each.kind == "item"})
    formula = f"the count of the items that follow = {length}"
    return Verdict(quantity, sentence, "derived", (), formula) if quantity.value == length > 1 else None


def _referring_back(
    verdict: Verdict, quantity: Quantity, layout: Layout, before: Sequence[Verdict]
) -> Verdict | None:
    """The two of "those two", if the figures just before are in as many items, or of as many rows."""
    if (
        verdict.outcome != "unverified"
        or quantity.unit
        or not _THOSE.search(layout.text, max(0, quantity.start - _REACH), quantity.start)
    ):
        return None
    items: set[object] = set()
    rows: set[object] = set()
    counts = set()
    for each in reversed(before):
        items.add(each.sentence.block if each.sentence.kind in ("item", "cell") else None)
        rows.update(tuple(fact.about.values()) for fact in each.facts)
        counts |= {len(items - {None}), len(rows)}
    formula = f"the count of those just named = {quantity.value}"
    return Verdict(quantity, verdict.sentence, "derived", (), formula) if quantity.value in counts else None


def _repeated(verdict: Verdict, quantity: Quantity, text: str, before: Sequence[Verdict]) -> Verdict | None:
    """The 410 of "of those 410", if the paragraph has just stated or used that figure."""
    if not _THOSE.search(text, max(0, quantity.start - _REACH), quantity.start):
        return None
    for last in (each.figure for each in before if each.sentence.block == verdict.sentence.block):
        for figure in (last, *halves(last)) if last else ():
            if figure.value == quantity.value and not figure.working:
                return Verdict(quantity, verdict.sentence, "grounded", facts_of(figure))
    return None


def _scale(verdict: Verdict, quantity: Quantity, before: Verdict, text: str) -> Verdict | None:
    """The 5 of "4.5 out of 5 stars": the least scale that holds it, if the evidence gives no other."""
    rating, sentence = before.claim, verdict.sentence
    if quantity.link != "out of" or not isinstance(rating, Quantity):
        return None
    around = tokenize(text, max(sentence.start, rating.start - _REACH), quantity.end + len(" stars"), ())
    is_rating = any(token.text.lower() in WORDS["ratings"] for token in around)
    is_stated = any(_OUT_OF.search(fact.sentence or "") for fact in before.facts[:1])
    if (
        not is_rating
        or is_stated
        or quantity.value != next((top for top in _SCALES if top >= rating.value), None)
    ):
        return None
    return Verdict(quantity, sentence, "derived", (), "the top of the rating's scale")
