"""Whether "rose from 5 to 7" and "7, above the 5 of last year" hold, for figures that passages support."""

from collections.abc import Iterator, Mapping

from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.prose.wording import Line, Spot
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import MOVES, Token
from numguard_spacy.grounding.verdict import Objection, Verdict
from numguard_spacy.quantities.quantity import Stretch

_REACH = 5  # tokens from a word to the number that it compares with


def wrong_comparisons(line: Line, stated: Mapping[Spot, Figure]) -> Iterator[Verdict]:
    if any("negation" in token.cues for token in line.tokens):
        return
    for base in (spot for spot in line.numbers if spot in stated and spot.claim.is_base and _is_level(spot)):
        like = [
            each for each in base.beside() if each.kind == base.kind and each is not base and _is_level(each)
        ]
        word = _word(line, base)
        if len(like) != 1 or like[0] not in stated or like[0].claim.is_base or not word:
            continue
        one, two = stated[like[0]], stated[base]
        other, said = two.in_unit(one.unit), ("up" in word.cues) - ("down" in word.cues)
        is_itself = said and one.entries == two.entries and not one.working
        if is_itself or (other is not None and min(one.value, other) >= 0 and said * (one.value - other) < 0):
            words = Stretch(word.start, word.end, "direction")
            yield Verdict(
                words, line.sentence, "ungrounded", problem="direction", objection=Objection((one, two))
            )


def _is_level(spot: Spot) -> bool:
    return spot.claim.motion != "change"


def _word(line: Line, base: Spot) -> Token | None:
    """The "up" of "up from 5", the "higher" of "higher than 5", or the "above" of "above 5"."""
    is_linked = False
    for token in line.tokens[max(0, base.at - _REACH) : base.at][::-1]:
        is_linked = is_linked or "from" in token.cues or token.text == "than"
        if not token.cues.isdisjoint(MOVES):
            return token if is_linked or "versus" in token.cues else None
        if is_verb(token) or (is_linked and token.is_noun):
            break
    return None
