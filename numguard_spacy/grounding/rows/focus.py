"""A sentence keeps to one row of some data, whose keys are too terse for it to repeat.

So a cell of that row needs no word of its own, and a cell of a row that nothing names is in the wrong place.
"""

from dataclasses import replace
from itertools import groupby, takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.distinct import is_said_as_another, kinds_of
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import interval, states_unit
from numguard_spacy.grounding.measures import kind_of
from numguard_spacy.grounding.rows.ledger import (
    Ledger,
    column_of,
    is_called,
    is_of_others,
    may_be_of,
    row_of,
    subjects,
    supported,
    time_of,
)
from numguard_spacy.grounding.rows.parallels import has_no_words
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Claim
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.text.words import stem_set

_LIMITS = stem_set(lexicon.load("prose")["rows"]["limits"])
_FORMERLY = frozenset(lexicon.entries(lexicon.load("prose")["rows"]["formerly"]))
_USED = stem_set(lexicon.load("prose")["rows"]["used"])
_LEFT = frozenset(lexicon.entries(lexicon.load("prose")["rows"]["left"]))
_SCENARIOS = frozenset({"budget", "forecast", "prior", "ytd", "change"})
_LOOKS_AWAY = frozenset({"max", "min", "superlative", "rest", "versus", "range", "total", "mean"})
_TOTAL = stem_set("total all")
_ROLES = frozenset({"median", "ytd"})
# Any other unit says what is measured.
_COMMON_KINDS = frozenset({"money", "percent", "count", "time", "bare", "points", "multiple"})
_MOST_CELLS = 24  # that some words may pick out, and still name one thing
_MOST_BESIDE = 12


def with_focus(verdicts: list[Verdict], ledger: Ledger, facts: FactSet) -> list[Verdict]:
    """The verdicts, which are in reading order, mended by the row that each sentence is about."""
    found, topic = list[Verdict](), None
    for _, group in groupby(verdicts, key=lambda each: each.sentence):
        own = list(group)
        for at, first in enumerate(own):
            if (claim := first.parsed) and not first.objection and not claim.quantity.implied:
                others = [*own[max(0, at - _MOST_BESIDE) : at][::-1], *own[at + 1 : at + _MOST_BESIDE]]
                beside = [each for each in others if each.figure and each.figure.entries]
                is_open = first.candidates and first.problem in ("value", "place", "words")
                if is_open and claim.motion != "change" and not _is_of_another_rate(first):
                    mended = _by_elimination(first, claim, beside, topic, ledger, facts)
                    own[at] = mended or _left_over(first, beside) or first
                elif first.figure and (
                    _is_misplaced(first, claim, beside, topic)
                    or _turns_aside(first.figure, claim, [*found[-_MOST_BESIDE:], *own[:at]], ledger)
                ):
                    own[at] = _misplaced(first)
        if own[0].sentence.kind != "cell":
            # If its first number is in doubt, a later one may be only what that is compared with.
            sound = takewhile(lambda each: not each.problem, own)
            named = (each for each in sound if each.parsed and not each.parsed.is_base and _is_named(each))
            topic = next(named, topic if _goes_on(own[0].parsed) else None)
        found += own
    return found


def _is_of_another_rate(first: Verdict) -> bool:
    """No row makes a month's figure a week's."""
    agreeing = (candidate for candidate, agrees in first.candidates if agrees)
    return any(each.feature == "other rate" for candidate in agreeing for each in candidate.evidence)


def _by_elimination(
    first: Verdict, claim: Claim, beside: list[Verdict], topic: Verdict | None, ledger: Ledger, facts: FactSet
) -> Verdict | None:
    """The cell that has the value, if the words are for no other but those that other numbers state."""
    taken = [each.figure for each in beside if each.figure]
    cells = ledger.named(subjects(claim), time_of(claim))
    if not 0 < len(cells) <= _MOST_CELLS:
        lead = [topic.figure] if topic and topic.figure and _goes_on(claim) else []
        rows = (*lead, *(each for each in taken[:1] if not each.working))
        cells = list({c.entries[0]: c for each in rows for c in ledger.beside(each.entries[0])}.values())
    stated, used = (
        interval(claim.quantity, facts),
        {each.entries[0].fact.name for each in taken if not each.working},
    )
    cells = [
        each
        for each in (*cells, *ledger.loose)
        if states_unit(stated.unit, claim.kind, each.unit) and each.entries[0].fact.name not in used
    ]
    cells = [each for each in cells if not is_of_others(each.entries, claim)]
    is_told = claim.kind not in _COMMON_KINDS and any(each.unit for each in cells)
    cells = [each for each in cells if each.unit or not is_told]
    for cell in cells:
        series = cell.entries[0].series
        is_limit = stated.stored(claim.quantity.value, cell.unit) == cell.value
        is_limit &= bool(series.terms & _LIMITS or series.roles)
        if not ((stated.holds(cell.value, cell.unit) or is_limit) and _fits(claim, cell, taken, is_limit)):
            continue
        if series.measure and is_said_as_another(claim, kinds_of(series.measure.terms)):
            continue
        is_outdone = any(_said(claim, each) > _said(claim, cell) for each in cells) or any(
            is_called(claim, each) for each in taken if each.unit == cell.unit and not is_called(claim, cell)
        )
        is_outdone = is_outdone or any(_is_plainer(claim, each, cell) for each in cells)
        is_alone = is_told and len({each.entries[0].series.measure for each in cells}) == 1
        # The unit says what is measured, but only a row says of what. Outside one, no noun may be new.
        is_alone &= series.is_record or all(each.token.terms for each in claim.nouns)
        if not is_outdone and (is_alone or may_be_of(claim, cell.entries, taken)):
            return supported(first, cell)
    return None


def _left_over(first: Verdict, beside: list[Verdict]) -> Verdict | None:
    """The cell that has the value, if the sentence's other numbers state its column's likelier ones."""
    taken = {each.figure.entries for each in beside if each.figure}
    own = next((each for each, agrees in first.candidates if agrees), None)
    if first.problem != "place" or own is None or own.figure.working or own.figure.entries in taken:
        return None
    better = [each.figure for each, _ in first.candidates if each.score > own.score]
    stored, column = [each for each in better if not each.working], column_of(own.figure.entries[0].series)
    is_left = all(each.entries in taken and column_of(each.entries[0].series) == column for each in stored)
    return supported(first, own.figure) if stored and is_left else None


def _is_plainer(claim: Claim, other: Figure, cell: Figure) -> bool:
    """Whether the same stands without some of the cell's words, which the sentence lacks."""
    one, two = other.entries[0].series, cell.entries[0].series
    is_alike = one.roles & _SCENARIOS == two.roles & _SCENARIOS
    return is_alike and one.terms - _TOTAL < two.terms - _TOTAL and _said(claim, other) == _said(claim, cell)


def _fits(claim: Claim, cell: Figure, taken: list[Figure], is_limit: bool) -> bool:
    """Whether it is of the subject, the time, the scenario and the kind that the words ask for."""
    series, is_bound = cell.entries[0].series, is_limit and claim.quantity.bound != "exact"
    allowed = claim.roles | claim.allowed | ({"budget"} if claim.tie == "out of" or is_bound else set())
    # "Last week it was 402 m", or "315 m versus 402 m".
    if _looks_back(claim) or (
        claim.is_base and any(series.terms == e.entries[0].series.terms for e in taken)
    ):
        allowed |= {"prior"}
    has_roles = series.roles & _SCENARIOS <= allowed and (is_bound or claim.roles - {"size"} <= series.roles)
    is_with_others = not claim.is_base and any(each.period == cell.period for each in taken)
    is_then = len(series.periods) < 2 or time_of(claim) or is_with_others
    is_of_kind = cell.unit or claim.kind == "bare" or (claim.kind == "money") == (kind_of(series) == "money")
    return bool(has_roles and is_then and (is_of_kind or series.roles))


def _looks_back(claim: Claim) -> bool:
    return any(place in (*OWN, "lead") and m.when and m.when.offset == -1 for _, place, m in claim.times)


def _is_misplaced(first: Verdict, claim: Claim, beside: list[Verdict], topic: Verdict | None) -> bool:
    if _strays(first, claim, beside, topic):
        return True
    figure = first.figure
    if not figure or figure.working or not figure.entries:
        return False
    measure, following = figure.entries[0].series.measure, [token.text for token in claim.after[:2]]
    if measure and measure.terms <= _USED and not _LEFT.isdisjoint(following):
        return True
    return _lacks_role(first, claim) or _is_stale(figure, claim)


def _turns_aside(figure: Figure, claim: Claim, earlier: list[Verdict], ledger: Ledger) -> bool:
    """Whether the 9 of "A had 5 visits, and B is at 9" is of some other column than the visits."""
    entry, stated = figure.entries[0], [(each.parsed, each.figure) for each in earlier if each.figure]
    is_elliptic = claim.before and claim.before[0].text == "at" and has_no_words(claim) and not claim.roles
    if figure.working or not entry.series.measure or not is_elliptic:
        return False
    like = [each for other, each in stated if other and other.kind == claim.kind and not each.working]
    columns = [column_of(each.entries[0].series) for each in like]
    said = {term for each in claim.attached for word in each.mention.words for term in word.terms}
    if not like or column_of(entry.series) in columns or said & entry.series.measure.terms:
        return False
    row = ledger.beside(entry) if row_of(like[-1].entries[0]) not in (None, row_of(entry)) else []
    return any(
        column_of(each.entries[0].series) == columns[-1] and each.value != figure.value for each in row
    )


def _lacks_role(first: Verdict, claim: Claim) -> bool:
    """Whether the words ask for a median, say, and the best candidate is one, but not the one that agrees."""
    best, own = first.candidates[0][0].figure, first.figure
    if own is None or best.working or not best.entries:
        return False
    asked = (claim.roles | claim.cues) & _ROLES & best.entries[0].series.roles
    return not asked <= own.entries[0].series.roles


def _is_stale(figure: Figure, claim: Claim) -> bool:
    """Whether it is from before some event and is given as how things stand, or "this week's" as last's."""
    if any(name.text.startswith("this ") for e in figure.entries for name in e.series.names):
        return _looks_back(claim) and not any(m.when and m.when.offset == 0 for _, _, m in claim.times)
    if not any(name.text == "before" for e in figure.entries for name in e.series.names):
        return False
    words = {token.text.lower() for token in (*claim.opening, *claim.before, *claim.after)}
    words |= {token.text.lower() for each in claim.attached for token in each.mention.words}
    return claim.sentence.table is None and not claim.is_base and words.isdisjoint(_FORMERLY)


def _said(claim: Claim, cell: Figure) -> int:
    """How many words near a number are of a cell's names."""
    near = (
        each.mention
        for each in claim.attached
        if each.position not in CONTEXT or claim.sentence.kind == "item"
    )
    return sum(
        not cell.entries[0].series.terms.isdisjoint(word.terms) for each in near for word in each.words
    )


def _strays(first: Verdict, claim: Claim, beside: list[Verdict], topic: Verdict | None) -> bool:
    """Whether it is of a row that no word names, while its clause or its "it" is about another."""
    if (row := _row(first)) is None or claim.is_base or claim.cues & _LOOKS_AWAY or _is_named(first):
        return False
    is_a_measure = first.figure and first.figure.entries[0].series.facets.keys() <= {LABEL, "path"}
    is_the_topic = topic and _goes_on(claim) and _row(topic) == row
    if time_of(claim) or claim.motion == "change" or is_a_measure or is_the_topic:
        return False
    rows = [
        other for each in beside if each.parsed and _are_joined(claim, each.parsed) and (other := _row(each))
    ]
    if topic and _goes_on(claim) and not any(map(_is_named, beside)):
        rows = list(filter(None, [_row(topic)]))
    return bool(rows) and row not in rows and all(other[:-1] == row[:-1] for other in rows)


def _row(verdict: Verdict) -> tuple[object, ...] | None:
    """The row of a cell, or of the part in a share."""
    figure = verdict.figure
    rows = [row_of(entry) for entry in figure.entries] if figure and not figure.is_change else []
    is_a_share = len(rows) > 2 and rows.count(rows[0]) == 2
    return rows[0] if rows and (len(set(rows)) == 1 or is_a_share) else None


def _is_named(verdict: Verdict) -> bool:
    """Whether a word that speaks of a number is of its row's own names."""
    claim, figure = verdict.parsed, verdict.figure
    if not (claim and figure and _row(verdict)):
        return False
    series = figure.entries[0].series
    mentions = (each.mention for each in claim.attached if each.position not in ("earlier", "distant"))
    return any(
        each.is_subject
        and each.meaning.series >> series.id & 1
        and any(_is_own(series, key) for key in each.meaning.keys)
        for each in mentions
    )


def _is_own(series: Series, key: str) -> bool:
    return key in series.facets and key != "path"


def _are_joined(one: Claim, two: Claim) -> bool:
    """Whether no new subject can stand between two numbers."""
    one, two = sorted((one, two), key=lambda each: each.token.start)
    if (
        two.is_base
        or one.is_base
        or two.cues & _LOOKS_AWAY
        or (one.kind == two.kind and two.tie != "out of" and two.tie)
    ):
        return False
    return all(token.terms or not token.is_noun for token in two.before) and "clause" not in two.cues


def _goes_on(claim: Claim | None) -> bool:
    """Whether its sentence opens with "it" or "they"."""
    opening = (*claim.opening[:1], *claim.before[-1:]) if claim else ()
    return any(token.text in ("It", "Its", "They", "Their") for token in opening)


def _misplaced(first: Verdict) -> Verdict:
    if first.formula:
        return Verdict(
            first.claim,
            first.sentence,
            "ungrounded",
            problem="value",
            candidates=first.candidates,
            parsed=first.parsed,
        )
    return replace(first, status="misattributed", problem="place")
