"""A figure's place among its rivals: "the highest revenue", "came second", "followed by"."""

from collections.abc import Iterator
from typing import NamedTuple

from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_change, kind_of
from numguard_spacy.grounding.signs import SCALES, direction_of, polarity
from numguard_spacy.grounding.statements.directions import changes_of, pace
from numguard_spacy.grounding.statements.fields import siblings
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.superlative import Superlative, is_superlative
from numguard_spacy.grounding.statements.topics import in_each
from numguard_spacy.grounding.statements.words import ORDINALS, WORDS, having, opposite, says
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Objection, Verdict

CUES = frozenset(word for word in SCALES if word.endswith("est")).union(
    *(WORDS[name] for name in ("most", "least", "best", "worst", "ordinals"))
)


class Place(NamedTuple):
    """The first and the last place that a figure may have, and its rivals in order."""

    first: int
    last: int
    own: Figure
    rivals: list[Figure]


def judge(statement: Statement) -> Iterator[Verdict]:
    if not is_superlative(statement):
        return
    phrase = Superlative(statement)
    found: list[Place | None] = []
    if anchors := statement.anchors():
        anchors = [figure for figure in anchors if figure.is_change and phrase.move] or anchors
        for figure in anchors:  # beside its level, a change that cannot be ranked is not what is meant
            found += _places(statement, phrase, figure) or [None] * (not figure.working or len(anchors) == 1)
    elif not statement.numbers:
        topics = phrase.topics.find(of_any=phrase.is_of_kind)
        found = in_each(topics, lambda figure: _places(statement, phrase, figure))
    places, said = list(filter(None, found)), phrase.place
    if found and all(found) and not any(first <= said <= last for first, last, _, _ in places):
        first, _, own, rivals = places[0]
        holder = rivals[min(said - (first < said), len(rivals)) - 1]
        is_sure = all(place[:2] == (first, first) for place in places)
        suggestion = (
            _wording(statement, first, is_last=first > len(rivals) and said == 1) if is_sure else None
        )
        yield statement.objection(Objection((own, holder), None, suggestion), phrase.first, statement.word)


def _places(statement: Statement, phrase: Superlative, figure: Figure) -> list[Place]:
    """Its place in each way to rank it, or no places if one of them cannot be judged."""
    move, is_narrowed, found = phrase.move, phrase.is_narrowed(figure), []
    is_level = not (figure.is_change or is_change(figure.entries[0].series))
    is_narrowed = is_narrowed or bool(move and is_level and statement.parse.claims)  # its change may be any
    is_by_size = bool(move and having([move], "moved") and not direction_of(move, figure.entries[0].series))
    for field in phrase.fields(figure):
        for own in changes_of(phrase.topics, figure, move) if move and is_level else [figure]:
            rivals = (field.figures if is_by_size else field.contenders)(own, statement.scene.source.kin)
            is_scaled = statement.word.text in SCALES  # what costs nothing is not "the cheapest"
            values = {
                r: abs(value) if is_by_size else value
                for r, value in rivals.items()
                if value or not is_scaled
            }
            if not values:
                return []
            for sign in filter(None, _signs(statement, move, own)):
                gaps = {
                    r: sign * (v - (abs(own.value) if is_by_size else own.value)) for r, v in values.items()
                }
                first = 1 + sum(gap > 0 for gap in gaps.values())
                last = first + sum(gap == 0 for gap in gaps.values())
                if (is_narrowed or not field.is_narrow) and (first <= max(2, len(gaps)) or phrase.place > 1):
                    first = 1  # among some of its rivals, any but the last may be first
                if len(gaps) < 2 or not field.is_whole:
                    last = max(last, phrase.place)
                found.append(Place(first, last, own, sorted(gaps, key=gaps.__getitem__, reverse=True)))
    return found


def _signs(statement: Statement, move: Token | None, own: Figure) -> list[int]:
    """Each order that it may mean: 1 if the highest figure comes first, and -1 if the lowest."""
    word, adjective, series = [statement.word], statement.adjective, own.entries[0].series
    sign, good = statement.sign(series), polarity(series)
    if move or (own.is_change and pace(statement)):  # "the largest fall" is the lowest change
        way = direction_of(move, series) if move else 1 if own.value > 0 else -1
        way = 1 if says(word, "best", "worst") else way or bool(move and having([move], "moved"))
        return [way * (pace(statement) or sign)]
    if own.value < 0:  # the "largest" loss may be either
        return [sign, -sign]
    if says(word, "ordinals"):
        return [1] if good > 0 else [1, -1]
    if adjective and not sign and adjective.text not in SCALES:  # "the most stable, at 5%" is at one end
        return [1, -1] if any(having(claim.before[:1], "at") for claim in statement.numbers[:1]) else []
    is_said = any(series.terms & token.terms and not token.names_subject for token in statement.phrase)
    is_no_size = good < 0 or kind_of(series) in ("percent", "time")  # "the smallest depot, with 12 faults"
    return [] if says(word, "sizes") and is_no_size and not is_said else [sign]


def _wording(statement: Statement, place: int, is_last: bool) -> str | None:
    """What to write for the place that it has."""
    word, ordinal = statement.word, ORDINALS[place - 1] if place <= len(ORDINALS) else None
    if says([word], "peaks", "records") or word.text in ORDINALS:
        return ordinal if word.text in ORDINALS else None
    if place == 1 or is_last:
        return word.text if place == 1 else opposite(word.text)
    is_gradable = says(statement.before[-2:], "determiners") and not says([word], "unranked")
    return f"{ordinal} {word.text}" if ordinal and is_gradable else None


def runner_up(statement: Statement) -> Iterator[Verdict]:
    """ "North took 9, followed by South with 4", where North leads and some third has more than 4."""
    scene, word, kin = statement.scene, statement.word, statement.scene.source.kin
    is_next = (
        statement.scene.text.startswith(" by", word.end)
        if word.text == "followed"
        else says(statement.before[-1:], "placings")
    )
    claims = [claim for parse in (*statement.previous[-1:], statement.parse) for claim in parse.claims]
    at = sum(claim.token.start < word.start for claim in claims)
    last = scene.level(claims[at]) if is_next and claims[at:] and not statement.is_supposed else None
    if not last or claims[at].items:
        return
    own, stated = last.figure, [found for found in map(scene.level, claims[:at]) if found]
    like = (each for each in stated if (each.figure.period, each.figure.unit) == (own.period, own.unit))
    leader = next((each for each in like if len(last.series.names - each.series.names) == 1), None)
    field = leader and siblings(kin, last.series, [*last.series.names - leader.series.names], own.period)
    rivals = field.figures(own, kin) if field else {}
    is_open = field and (
        field.is_whole or len(last.series.facets) > 1
    )  # else its rows may be of several kinds
    if (
        not leader
        or not is_open
        or says(statement.earlier, "among")
        or not any(rival.entries[0].series is leader.series for rival in rivals)
    ):
        return
    top, terms = leader.figure.value, {term for token in statement.parse.tokens for term in token.terms}
    if any((value - top) * (top - own.value) > 0 for value in rivals.values()):
        return  # the text ranks only some of them
    for rival, value in rivals.items():
        series = rival.entries[0].series
        is_named = any(name.terms <= terms for name in series.names - last.series.names)
        is_stated = is_named or any(each.series is series for each in stated)
        if min(top, own.value) < value < max(top, own.value) and not is_stated:
            yield statement.objection(Objection((own, rival)), word)
            return
