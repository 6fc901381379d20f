"""Numbers that are part of a name ("30-day", "aged over 65"), and counts with no numeral ("no deaths")."""

from decimal import Decimal
from itertools import takewhile

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import BOUND_WORDS
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.bands import DECADES, band_at
from numguard_spacy.grounding.syntax.phrases import cues_of, is_verb
from numguard_spacy.grounding.syntax.windows import selects
from numguard_spacy.grounding.tokens import BREAKS, Token, tokenize
from numguard_spacy.quantities.quantity import ONE, Quantity
from numguard_spacy.quantities.scan import is_plural
from numguard_spacy.text.words import stem, stems

_BOUNDS = {"over": "over", "at least": "over", "under": "under", "at most": "under"}
_MOST_NAMES = 40
_LONGEST_LIST = 12  # tokens
_MOST_OF_A_NAME = 0.7
_ARTICLES = frozenset({"the", "The", "no", "No", "a", "an"})
_SPEAKS_OF_ANY = frozenset({"some", "per", "versus", "forecast"})


def with_named_numbers(tokens: list[Token], text: str, index: FactIndex) -> list[Token]:
    """The tokens, with each number that a facet's name holds as words."""
    found: list[Token] = []
    has_facts = bool(index.series) and not index.series[0].is_prose  # in prose, a window is a figure too
    done = 0
    for at, token in enumerate(tokens):
        quantity = token.quantity
        if at < done:
            continue
        if not (quantity or token.when or token.text in DECADES):
            found.append(token)
        elif has_facts and (quantity or token.text in DECADES) and (band := band_at(tokens, at, index)):
            found += band[0]
            done = at + band[1]
        elif (quantity and (words := _as_name(tokens, at, quantity, text, index))) or (
            token.when and (words := _time_as_name(token, text, index))
        ):
            found += words
        elif quantity and has_facts and selects(tokens, at, quantity, text, index):
            found += _as_words(quantity, text)
        else:
            found.append(token)
    return found


def _as_words(quantity: Quantity, text: str) -> list[Token]:
    """A number, with its hedge and its unit, as words that say nothing against any fact."""
    words = tokenize(text, quantity.start - quantity.lead, quantity.end + quantity.tail, ())
    for word in words:
        word.is_noun, word.cues = False, word.cues & {"in", "preposition"}
        if word.start == quantity.start and word.end == quantity.end:
            word.stem = _numeral(quantity)
    return words


def _time_as_name(token: Token, text: str, index: FactIndex) -> list[Token]:
    """A time is also words, where a facet has them: "first quarter", "Feb", "1990 to 1999"."""
    if index.by_term.keys().isdisjoint(stems(token.text)):
        return []
    words = [word for word in tokenize(text, token.start, token.end, ()) if word.stem]
    said = {word.stem: 1.0 for word in words}
    names = (name for term in said for name in index.by_term.get(term, ())[:_MOST_NAMES])
    if not any(name.keys and name.coverage(said) > _MOST_OF_A_NAME for name in names):
        return []
    for word in words:
        word.cues, word.is_noun, word.is_time = frozenset(), False, True
    words[0].when = token.when
    return words


def _as_name(tokens: list[Token], at: int, quantity: Quantity, text: str, index: FactIndex) -> list[Token]:
    numeral = _numeral(quantity)
    if quantity.form == "words" and text[quantity.end : quantity.end + 1] == "-":  # "zero-shot"
        words = tokenize(text, quantity.start, tokens[min(at + 1, len(tokens) - 1)].end, ())
        names = index.by_term.get(words[0].stem, ())[:_MOST_NAMES]
        if len(words) == 2 and not quantity.tail and any(words[1].stem in name.terms for name in names):
            return words[:1]
    if numeral not in index.by_term:
        return []
    words = tokenize(text, quantity.start - quantity.lead, quantity.end + quantity.tail, ())
    own = next((word for word in words if word.stem == numeral), None)
    if own is None:
        return []
    if own is words[-1] and (unit := _shared_dose_unit(tokens, at)) and (numeral, unit) in index.numerals:
        return [*words, Token(own.end, own.end, unit, stem(unit))]
    before = next(
        (token for token in tokens[max(0, at - 2) : at][::-1] if token.stem or token.quantity), None
    )
    following = [*words[words.index(own) + 1 :], *tokens[at + 1 : at + 4]]
    after = next((token for token in following if token.stem or token.quantity), None)
    pairs = index.numerals
    last = after.quantity if after and after.quantity and after.quantity.link else quantity
    if (
        last.link
        and last.noun
        and not any(term in index.by_term for term in stems(last.noun))
        and is_plural(last.noun)
        and last.noun != "olds"
    ):
        return []  # "18 to 29 towns" is no age band
    if before and _touches(before, own, text) and (_spelled(before), numeral) in pairs:
        return words
    if (head := _plural_before(tokens, at)) and (head, numeral) in pairs:
        return (
            words
            if before and not before.quantity
            else [Token(own.start, own.start, head, stem(head)), *words]
        )
    is_duration = bool(quantity.unit and quantity.unit.kind == "time")
    if after and (numeral, _spelled(after)) in pairs and (after.quantity or quantity.bound == "exact"):
        is_linked = not after.quantity or after.quantity.link in ("dash", "range")
        return (
            words
            if is_linked
            and (
                after.quantity
                or text[own.end] == "-"
                or after.text.istitle()
                or is_duration
                or (after in words and quantity.unit and quantity.unit.kind == "mass")  # a dose names its arm
                or own.text.isalpha()
            )
            else []
        )
    if after and is_duration and at and tokens[at - 1].text == "within" and (numeral, after.stem) in pairs:
        return words  # "within 30 days" is "30-day"
    is_point = is_duration and before and before.text.lower() in ("after", "by", "at", "over")
    if (
        after and is_duration and (is_point or not before) and (after.stem, numeral) in pairs
    ):  # "after 24 weeks"
        return words
    if before and before.quantity and quantity.link and (_spelled(before), numeral) in pairs:
        return words
    near = [*tokens[max(0, at - 2) : at], *following[:3]]
    bound = _BOUNDS.get(quantity.bound) or next(filter(None, (BOUND_WORDS.get(t.text) for t in near)), None)
    is_a_criterion = at and _is_in_a_name(tokens[at - 1], numeral, index)  # "HbA1c <7.0%"
    is_described = is_a_criterion or (
        at and tokens[at - 1].text in ("with", "of", "aged")
    )  # "homes with five or more people"
    is_counted = (
        quantity.noun or (quantity.unit and quantity.unit.kind in ("percent", "money"))
    ) and not is_described
    if bound and (bound, numeral) in pairs and not is_counted:
        for word in words:
            word.cues = frozenset()  # its "more than" compares nothing
        return [Token(own.start, own.start, bound, bound), *(word for word in words if word.stem != bound)]
    return []


def _is_in_a_name(word: Token, numeral: str, index: FactIndex) -> bool:
    return word.is_noun and any(word.stem in name.terms for name in index.by_term[numeral][:_MOST_NAMES])


def _plural_before(tokens: list[Token], at: int) -> str | None:
    """The "line" that "Lines 1 and 3" says of each number."""
    listed = takewhile(lambda t: t.quantity or t.cues & {"and", "comma"}, tokens[:at][:-_LONGEST_LIST:-1])
    first = at - len(list(listed))
    word = tokens[first - 1].text if first and tokens[first].quantity else ""
    return word[:-1].casefold() if word.istitle() and word.endswith("s") else None


def _shared_dose_unit(tokens: list[Token], at: int) -> str | None:
    """The "mg" that the 50 of "50, 100 and 200 mg" leaves unsaid."""
    listed = takewhile(lambda t: t.quantity or t.cues & {"and", "comma"}, tokens[at + 1 : at + _LONGEST_LIST])
    unit = next((token.quantity.unit for token in listed if token.quantity and token.quantity.unit), None)
    return unit.name if unit and unit.kind == "mass" else None


def _touches(before: Token, own: Token, text: str) -> bool:
    return not before.quantity and text[before.end : own.start].strip() in ("", "(", "-", "#")


def _numeral(quantity: Quantity) -> str:
    return f"{abs(quantity.value):f}"


def _spelled(token: Token) -> str:
    return _numeral(token.quantity) if token.quantity else token.text.casefold()


def imply_counts(tokens: list[Token], mentions: list[Mention], index: FactIndex) -> None:
    """Make a number of the "no" of "no deaths" and the "a" of "issued a recall", if facts count that."""
    starts: dict[Token, Mention] = {}
    for at, token in enumerate(tokens[:-1]):
        if token.text not in _ARTICLES:
            continue
        number = tokens[min(at + 1 + (tokens[at + 1].text == "other"), len(tokens) - 1)]
        if token.text in ("the", "The") and (pair := number.quantity) and pair.form == "words":
            pair.implied = pair.implied or (pair.value == 2 and not pair.unit)  # "the two" only points back
        if token.text in ("the", "The") or token.in_name:
            continue
        starts = starts or {mention.words[0]: mention for mention in mentions}
        mention = starts.get(tokens[at + 1])
        if not (mention and mention.is_whole and _is_count(mention, index)):
            continue
        end = at + 1 + len(mention.words)
        is_zero = token.text[0] in "nN"
        if (_is_none if is_zero else _is_one)(tokens[max(0, at - 20) : at], tokens[end : end + 8]):
            token.quantity = Quantity(
                token.start, token.end, Decimal(not is_zero), ONE, form="words", implied=True
            )
            token.quantity.noun, token.cues, token.terms = tokens[at + 1].text, frozenset(), frozenset()


def _is_none(before: list[Token], after: list[Token]) -> bool:
    """Not so in "147 stores had no recalls", or "no deaths related to the drug"."""
    clause = before[max((at + 1 for at, token in enumerate(before) if token.cues & BREAKS), default=0) :]
    rest = after[: next((at for at, token in enumerate(after) if token.cues & BREAKS), len(after))]
    return not any(token.quantity for token in clause) and not any(t.is_noun and not t.terms for t in rest)


def _is_one(before: list[Token], after: list[Token]) -> bool:
    if not before or (after and (after[0].is_noun or after[0].in_name or "of" in after[0].cues)):
        return False
    if not before[-1].cues.isdisjoint(("and", "comma")):  # "two stores and a depot"
        return any(token.quantity and not token.quantity.unit for token in before[-5:])
    is_alone = not any(token.quantity for token in (*before, *after))
    is_done = is_verb(before[-1]) and "is" not in before[-1].cues
    return is_alone and is_done and cues_of(before).isdisjoint(_SPEAKS_OF_ANY)


def _is_count(mention: Mention, index: FactIndex) -> bool:
    if mention.is_subject:
        return False
    series = [index.series[at] for name in mention.meaning.names for at in name.members[-_MOST_NAMES:]]
    return any(
        (each.unit is None or each.unit.kind == "count")
        and all(
            isinstance(e.value, Decimal) and e.value >= 0 and e.value == e.value.to_integral_value()
            for e in each.entries[:20]
        )
        for each in series
    )
