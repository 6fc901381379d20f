"""Whether "rose", "cheaper" or "more efficient" holds: by the figures beside it, or by a passage's words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.prose.library import LEAST, Library, Wish, is_selected, matches
from numguard_spacy.grounding.prose.wording import Line, Spot, Text
from numguard_spacy.grounding.restating import ends_a_move
from numguard_spacy.grounding.signs import SCALES
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import BREAKS, Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.quantity import Stretch
from numguard_spacy.text.layout import Sentence

_REACH = 5  # tokens from a word to the number that it compares
_UNSURE = frozenset({"negation", "some", "forecast"})  # a sentence with one of these may assert no move
_DEGREES = {"more": 1, "less": -1}


class Move(NamedTuple):
    """A word that says which way something went, or which of two is more."""

    spot: Spot
    sign: int
    scale: str  # what it is more of, if the word says: a kind of unit, or an adjective

    def sign_for(self, kind: str) -> int:
        """ "Faster" is more of a speed and less of a time, and says nothing of a price."""
        tokens, at = self.spot.line.tokens, self.spot.at
        degree = _DEGREES.get(tokens[at].text.lower(), 0) if self.scale else 0
        scales = SCALES.get(tokens[at + bool(degree)].text.lower(), ())
        signs = (each.sign * (degree or 1) for each in scales if kind in each.kinds)
        return next(signs, 0 if self.scale else self.sign)


def wrong_comparisons(
    draft: Text, stated: Mapping[Spot, Figure], library: Library | None, sentences: Iterable[Sentence]
) -> Iterator[Verdict]:
    """`stated` has the draft's supported numbers."""
    earlier: list[Spot] = []
    for line in (draft.line(each) for each in sentences if not each.table):
        earlier = [each for each in earlier if each.paragraph == (draft, line.sentence.block)]
        own = [spot for spot in line.numbers if spot in stated and spot.claim.motion != "change"]
        is_asserted = not any(token.cues & _UNSURE for token in line.tokens)
        for move in _moves(line) if not any("negation" in token.cues for token in line.tokens) else ():
            objection = _by_figures(move, own, earlier, stated)
            if objection is None and library and is_asserted and not _has_number(move):
                objection = _by_words(move, library) or _by_subjects(move, library)
            if objection:
                words = Stretch(move.spot.token.start, move.spot.token.end, "direction")
                yield Verdict(words, line.sentence, "ungrounded", problem="direction", objection=objection)
        earlier = own


def _moves(line: Line) -> Iterator[Move]:
    for token, following in zip(line.tokens, [*line.tokens[1:], None], strict=False):
        word, sign = token.text.lower(), ("up" in token.cues) - ("down" in token.cues)
        adjective = following.text if following and word in _DEGREES and not following.is_noun else ""
        if scales := SCALES.get(adjective) or (word.endswith("er") and SCALES.get(word)):
            yield Move(
                line.spot(token.start),
                scales[0].sign * _DEGREES.get(word, 1),
                "/".join(scales[0].kinds) or word,
            )
        elif word in _DEGREES and following and following.text != "than" and following.stem:
            yield Move(line.spot(token.start), sign, following.stem)
        elif sign:
            yield Move(line.spot(token.start), sign, "")


def _has_number(move: Move) -> bool:
    """Whether it is the direction of a change, which is judged with its number."""
    claims = move.spot.line.claims.values()
    return any(each.direction is move.spot.token and each.motion == "change" for each in claims)


def _by_figures(
    move: Move, own: list[Spot], earlier: list[Spot], stated: Mapping[Spot, Figure]
) -> Objection | None:
    """ "Up from 5", "cheaper, at $5 against $7", or "cheaper, at $5" after a sentence with the $7."""
    tokens, at = move.spot.line.tokens, move.spot.at
    after = [each for each in own if each.at > at and move.sign_for(each.kind)]
    if not after or after[0].at - at > _REACH * (1 + ("comparative" in move.spot.token.cues)):
        return None
    first, gap = after[0], tokens[at + 1 : after[0].at]
    like = [each for each in (*earlier, *own) if _are_like(each, first)]
    before = [each for each in like if each.token.start < first.token.start]
    if any(is_verb(token) or token.cues & {"up", "down", "and", "clause"} for token in gap):
        return None
    if (
        after[1:]
        and after[1] in like
        and after[1].claim.previous is first.claim
        and _are_ends(first, after[1])
    ):
        pairs = [(after[1], first) if first.claim.is_earlier else (first, after[1])]
    elif first.claim.is_base and (_is_linked(gap) or "versus" in move.spot.token.cues):
        levels = [each for each in first.beside() if _are_like(each, first) and each.claim.motion != "change"]
        is_subject = len(levels) == 1 and levels[0] in before and not levels[0].claim.is_base
        pairs = [(levels[0], first)] if is_subject else []
    elif after[1:] and after[1] in like and after[1].claim.is_base:
        is_next = after[1].at - first.at <= _REACH and "comparative" in move.spot.token.cues
        pairs = [(first, after[1])] if is_next else []
    elif "comparative" in move.spot.token.cues and gap and gap[-1].text == "at" and not _is_linked(gap):
        pairs = [(first, each) for each in before]
    else:
        return None
    found = [(stated[one], stated[two]) for one, two in pairs]
    return (
        Objection(found[0])
        if found and all(_is_against(move.sign_for(first.kind), *pair) for pair in found)
        else None
    )


def _are_ends(one: Spot, two: Spot) -> bool:
    """Of "from 5 to 7", or "to 7 from 5"."""
    return any(start.claim.is_earlier and ends_a_move(end.claim) for start, end in ((one, two), (two, one)))


def _are_like(one: Spot, two: Spot) -> bool:
    """Of two bare numbers, one with decimals is no count, and each may count something else."""
    if one is two or one.kind != two.kind or one.kind != "bare":
        return one is not two and one.kind == two.kind
    nouns = {each.quantity.noun for each in (one, two)} - {None}
    return len(nouns) < 2 and (one.quantity.step < 1) == (two.quantity.step < 1)


def _is_linked(gap: list[Token]) -> bool:
    """Whether some words lead straight to a base, as "from" and "than the" do."""
    links = [at for at, token in enumerate(gap) if "from" in token.cues or token.text == "than"]
    return bool(links) and not any(token.is_noun for token in gap[: links[0]])


def _is_against(sign: int, one: Figure, two: Figure) -> bool:
    other = two.in_unit(one.unit)
    is_itself = one.entries == two.entries and not one.working
    return is_itself or (other is not None and min(one.value, other) >= 0 and sign * (one.value - other) < 0)


def _by_words(move: Move, library: Library) -> Objection | None:
    """The passages' move that its words clearly select goes the other way."""
    spot, shared = move.spot, library.shared(move.spot.line)
    lines = (text.line(sentence) for text, sentence in library.likeliest(shared, shared))
    like = {each.spot: each for line in lines for each in _moves(line) if _sort(each) == _sort(move) != ""}
    wishes = [each for each in library.wishes(spot) if each.token and not each.token.cues]
    found = matches(wishes, like)
    signs = {match.spot: like[match.spot].sign * _order(spot, match.spot) for match in found}
    if (
        not found
        or signs[found[0].spot] == move.sign
        or any(t.cues & _UNSURE for t in found[0].spot.line.tokens)
    ):
        return None
    best, others = found[0], [match for match in found if signs[match.spot] == move.sign]
    subject = {term for at in _clause(spot) if spot.line.tokens[at].is_noun for term in spot.line.terms[at]}
    near = {term for at in _clause(best.spot) for term in best.spot.line.terms[at]}
    if not (subject and subject <= best.spot.words.keys() and subject & near):
        return None
    is_clear = is_selected(spot.nouns(), wishes, best, others, LEAST["words to select"])
    return (
        Objection(reason=f'the source says "{best.spot.line.text.fact_in(best.spot.line.sentence).sentence}"')
        if is_clear
        else None
    )


def _sort(move: Move) -> str:
    """What a move has in common with those that can contradict it. A "lost" or "the rise" has nothing."""
    token, before = move.spot.token, move.spot.line.tokens[max(0, move.spot.at - 1)]
    if move.scale or "gain" in token.cues or before.text.lower() == "the":
        return move.scale
    return "comparative" if token.text.endswith("er") else "" if "comparative" in token.cues else "verb"


def _clause(spot: Spot) -> range:
    tokens = spot.line.tokens
    breaks = [at for at in range(len(tokens))[spot.reach] if tokens[at].cues & BREAKS]
    first = max((at for at in breaks if at < spot.at), default=spot.reach.start - 1) + 1
    return range(first, min((at for at in breaks if at > spot.at), default=min(len(tokens), spot.reach.stop)))


def _sides(spot: Spot) -> tuple[set[str], set[str]]:
    """The terms that only its subject has, and those that only follow its "than"."""
    clause, line = _clause(spot), spot.line
    than = next((at for at in clause if at > spot.at and line.tokens[at].text == "than"), clause.stop)
    one, two = (
        {term for at in side for term in line.terms[at] if not line.tokens[at].cues}
        for side in (range(clause.start, spot.at), range(than, clause.stop))
    )
    return one - two, two - one


def _order(draft: Spot, source: Spot) -> int:
    """-1 if the two name their sides the other way round: "A is cheaper than B", "B is dearer than A"."""
    (one, two), (first, second) = _sides(draft), _sides(source)
    return -1 if one & second and two & first else 1


def _by_subjects(move: Move, library: Library) -> Objection | None:
    """ "A is cheaper than B", where the passages give each of them one price."""
    kinds = move.scale.split("/") if move.scale else []
    spots = [
        each
        for each in library.by_words(library.shared(move.spot.line), kinds)
        if each.claim.motion != "change"
    ]
    figures = []
    for side in _sides(move.spot):
        names = [Wish(term, (), 1.0, None) for term in side if library.is_name(term)]
        found = matches(names, spots)
        if len(found) < 2 or found[0].score - found[1].score < LEAST["lead of a name"]:
            return None
        figures.append(found[0].spot)
    if figures[0] is figures[1]:
        return None
    pair = figures[0].figure, figures[1].figure
    return Objection(pair) if _is_against(move.sign_for(figures[0].kind), *pair) else None
