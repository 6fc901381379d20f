"""What a number's words say that it is. Each pattern is a function that sets some fields of a claim."""

from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.bases import has_no_object
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.nouns import nouns
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import WORDS, cues_of, is_verb
from numguard_spacy.grounding.syntax.roles import SCENARIOS, role
from numguard_spacy.grounding.tokens import MOVES, NOTHING, Token

_STATES_A_LEVEL = frozenset({"to", "from", "at", "same"})
_MOVES_OR_STAYS = MOVES | {"same"}
_OF_A_PLAN = ("under", "over", "short", "ahead", "behind")
_NO_MARKER = frozenset({"rest", "open", "idiom"})
_MOST_CLAIMS = 60  # which keeps an endless sentence linear
_NOUN_REACH = 3  # tokens after a number in which its noun, or its "higher", stands

Pattern = Callable[[Claim, Parse, Sequence[Token]], None]


def describe(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """Run every pattern. `headings` are the tokens of a cell's row and column headings."""
    for pattern in PATTERNS:
        pattern(claim, parse, headings)


def phrase_cues(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """The cues on the number's own side of a comparison, up to a number that is not tied to it."""
    base, is_beside, other = claim.token.base, claim.head is not None, claim.previous
    # In "peaked at 9 before falling to 5", the peak is not the second number's.
    is_moved = claim.tie == "move" and other and other.motion == "level" and not other.is_base
    cues: set[str] = set()
    for side in (claim.before, claim.after, headings):
        for token in side:
            if (
                token.quantity
                and side is not headings
                and (is_moved or (side is claim.after and token not in parse.tied))
            ):
                break
            if token.cues and token.base in (0, base) and (is_beside or "aside" not in token.cues):
                cues |= token.cues
    claim.cues = frozenset(cues)


def comparison(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """What it is compared with. In "5% up on May and 3% below plan", each number has a base of its own."""
    owners = parse.base_owners
    in_headings = [token for token in headings if token.base]
    if not owners:
        claim.has_base, claim.base_roles = bool(in_headings), SCENARIOS & cues_of(in_headings)
        return
    group = {claim, claim.head, claim.previous if claim.tie in ("bracket", "restated") else None}
    bases = {base for base, owner in owners.items() if owner in group and owner}
    claim.has_base = bool(bases or in_headings)
    # "Grew 7%, against 3% in the South" compares no subjects.
    parallel = {
        other.token.base
        for other in parse.claims
        if other.kind == claim.kind == "percent" and other.previous is claim
    }
    bases = (bases or {base for base, owner in owners.items() if owner is None}) - {claim.token.base}
    bases -= _comments(claim, parse) if not claim.has_base else set()
    claim.bases = [
        m for m in claim.bases if m.words[0].base in bases - parallel or m.words[0] not in parse.index
    ]
    if not SCENARIOS.isdisjoint(claim.all_cues):
        claim.base_roles = SCENARIOS & cues_of([t for t in parse.tokens if t.base in bases] + in_headings)
    if claim.is_base:
        own = [token for token in parse.tokens if token.base == claim.token.base]
        is_named = any(token.in_name or token.cues & SCENARIOS for token in own)
        claim.is_earlier = ("from" in own[0].cues or len(own) == 1) and not is_named


def _comments(claim: Claim, parse: Parse) -> set[int]:
    """The bases of later comparisons. In "grew 5%, faster than costs", the 5% is no change on costs."""
    if claim.is_base or cues_of(claim.before[:_NOUN_REACH]).isdisjoint(MOVES):
        return set()
    later = parse.tokens[parse.index[(claim.after or [claim.token])[-1]] + 1 :][:_MOST_CLAIMS]
    return {
        two.base
        for one, two in pairwise(later)
        if two.base != one.base and (two.text == "than" or not two.cues.isdisjoint(MOVES))
    } - {token.base for token in claim.after}


def _span_without_from(claim: Claim, parse: Parse) -> None:
    near = [mention for _, _, mention in claim.times if mention.words[0] in parse.index]
    for one, two in pairwise(sorted(near, key=lambda mention: mention.words[0].start)):
        if one.when and two.when and [t.text for t in parse.between(one.words[0], two.words[0])] == ["to"]:
            claim.span = one.when, two.when


def span_of_time(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """ "From May to July", "between 2019 and 2024", "for May to July"."""
    if not claim.bases and claim.times[1:]:
        _span_without_from(claim, parse)
    starts = [mention for mention in claim.bases if mention.when and not mention.when.compares]
    for start, (_, _, end) in zip(starts[:1], claim.times, strict=False):
        if (
            end.when
            and start.when
            and end.words[0] in parse.index
            and start.words[0].start < end.words[0].start
        ):
            gap = parse.between(start.words[0], end.words[0])
            if len(gap) <= 2 and not cues_of(gap).isdisjoint(("to", "and")):
                claim.span = start.when, end.when


def change(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """ "Rose 5%", "a fall of 3", "12 more", "+4", and a column headed "Change"."""
    before, verb = _up_to_a_number(claim.before)
    if (
        verb
        and verb.text in ("above", "below")
        and not claim.is_base
        and any(map(is_verb, before[: before.index(verb)]))
    ):
        verb = None  # "values above the range were seen in 9"
    if (
        verb
        and verb.text.endswith("ed")
        and any(t.text.lower() in WORDS["determiners"] for t in before[before.index(verb) :][1:2])
    ):
        verb = None  # "the revised forecast of 5"
    marker = _marker(before)
    is_level = bool(marker and not marker.cues.isdisjoint(_STATES_A_LEVEL))
    is_by = bool(verb and marker and "by" in marker.cues)
    if (comparative := _comparative(claim, parse)) and not (
        is_by or (is_level and verb and marker and "at" not in marker.cues)
    ):
        claim.motion, claim.direction = "change", comparative
        if comparative.text in _OF_A_PLAN and has_no_object(parse.tokens, parse.index[comparative]):
            earlier = claim.previous.base_roles if claim.previous else NOTHING  # "5 over plan, and 3 under"
            claim.bases = []
            claim.base_roles = earlier or frozenset(["budget"] * (claim.kind == "money"))
    elif claim.is_base and claim.tie != "bracket" and not (verb and verb.base and "versus" not in verb.cues):
        _inherit(claim, is_level or (claim.token.bracket == 0 and claim.tie is None and bool(verb)))
    elif verb and "beyond" in claim.token.cues:
        claim.direction = verb
    elif verb and marker and is_level:
        claim.direction = verb
        claim.motion = (
            "either"
            if "gap" in verb.cues
            or (claim.kind == "percent" and ("at" in marker.cues or verb.text.lower() == "growth"))
            else "level"
        )
    elif verb:
        gap = before[: before.index(verb)]
        is_near = verb.bracket == claim.token.bracket and "versus" not in cues_of(gap)
        # Not so in "sank to a low of 5", or "reduced hours were 5".
        is_its_own = (
            marker and "to" not in cues_of(gap) and not ("is" in marker.cues and verb.text.endswith("ed"))
        )
        is_amount = (
            marker is verb or is_by or (marker and is_its_own and not marker.cues.isdisjoint(("of", "is")))
        )
        is_adjective = "comparative" in verb.cues and verb.text.endswith(("er", "ore", "ess"))
        claim.motion = (
            "change"
            if is_amount
            and (is_near or marker is not verb)
            and not is_adjective
            and ("gain" not in verb.cues or claim.span)
            else "either"
        )
        claim.direction = verb
    elif marker and "by" in marker.cues:
        is_offset = any(token.text == "offset" for token in parse.tokens[: parse.index[marker]][-1:])
        claim.motion, claim.direction = "either", None if is_offset else _last_verb(claim, parse)
    elif heading := next(
        (one for one, two in pairwise([*headings, claim.token]) if _heads_a_change(one, two)), None
    ):
        claim.motion, claim.direction = "either" if claim.quantity.is_p_value else "change", heading
    else:
        is_own = marker and "idiom" not in marker.cues and (is_verb(marker) or marker.text in ("of", "on"))
        _inherit(claim, is_level or bool(is_own))  # "rose 5, of which wages accounted for 3"
    if claim.kind == "bare" and [t.text for t in before[:2]] == ["the", "of"] and claim.motion != "level":
        claim.motion, claim.direction = "level", None  # "fell at one of the three"
    if claim.direction and "off plan" in claim.direction.cues and not (claim.bases or claim.base_roles):
        claim.base_roles = frozenset(["budget"] * (claim.motion != "level"))
    if (
        claim.kind == "percent"
        and claim.motion == "change"
        and not is_by
        and "of" in cues_of(claim.after[:1])
    ):
        claim.motion = "either"  # "grew 21% of the crop"
    if claim.kind in ("points", "multiple"):
        is_step = claim.kind == "points" and not (is_level and verb)  # a spread may narrow to 40 points
        claim.motion = "change" if is_step or claim.motion == "change" else "either"
    elif claim.motion == "level" and not (is_level and verb) and _may_be_change(claim, parse):
        claim.motion = "either"


def _up_to_a_number(tokens: list[Token]) -> tuple[list[Token], Token | None]:
    """Those before any number, and the first of them that says how something moved."""
    verb = None
    for at, token in enumerate(tokens):
        if token.quantity:
            return tokens[:at], verb
        is_a_kind = token.text.lower() == "growth" and at and tokens[at - 1].is_noun  # "growth capital"
        if not (verb or is_a_kind or token.cues.isdisjoint(_MOVES_OR_STAYS)):
            verb = token
        if (
            not verb
            and "by" in token.cues
            and any(t.is_noun or t.in_name for t in tokens[:at])
            and "of" in tokens[0].cues
        ):
            return tokens[:at], None  # "weighed down by charges of 5"
    return tokens, verb


def _marker(before: list[Token]) -> Token | None:
    """The preposition or verb that leads to a number."""
    for token in before[:3]:
        if token.is_noun or token.in_name:
            break
        if not token.cues <= _NO_MARKER or is_verb(token):
            return token
    return None


def _comparative(claim: Claim, parse: Parse) -> Token | None:
    at = parse.index[parse.restated.get(claim, claim).token]
    at += any(token.text == "," for token in claim.after if parse.index[token] == at + 1)
    following = [token for token in parse.tokens[at + 1 : at + 9] if token.bracket == claim.token.bracket]
    if [t.text for t in following[:1]] == ["of"] and any(
        t.text in WORDS["increments"] for t in following[1:2]
    ):
        return following[1]  # "$5M of higher costs"
    name = len(list(takewhile(lambda token: token.in_name, following)))  # "3 staff nurse posts below plan"
    for token in following[: max(_NOUN_REACH, name + 1)]:
        if "comparative" in token.cues:
            is_preposition = not token.cues.isdisjoint(("over", "under"))
            is_a_verb = token.text == "beat" and "of" in cues_of(claim.before[:1])  # "sales of 5 beat plan"
            has_base = token.base not in (0, claim.token.base) or has_no_object(
                parse.tokens, parse.index[token]
            )
            return token if (has_base or not is_preposition) and not is_a_verb else None
        if (
            token.quantity
            or token.cues - {"owns", "total", "range"}
            or (is_verb(token) and token.text != claim.quantity.noun)
            or not (token.stem or token.when)
        ):
            break
    return None


def _heads_a_change(token: Token, following: Token) -> bool:
    """Not so in "Older adults"."""
    is_adjective = "comparative" in token.cues and token.text.lower().endswith(("er", "short"))
    if is_adjective and following.is_noun and following.start == token.end + 1:
        return False
    return not token.cues.isdisjoint((*MOVES, "versus")) or bool(token.when and token.when.compares)


def _last_verb(claim: Claim, parse: Parse) -> Token | None:
    earlier = parse.tokens[: parse.index[claim.token]][:-40:-1]
    return next((token for token in earlier if not token.cues.isdisjoint(MOVES)), None)


def _inherit(claim: Claim, has_own_verb: bool) -> None:
    """ "Up 5% on May and 15% on last June": a number with no verb is what the one before it is."""
    other = claim.previous
    while other and other.head and other.kind != claim.kind and claim.tie not in ("bracket", "restated"):
        other = other.head
    if (
        other
        and other.motion != "level"
        and not has_own_verb
        and not (claim.after and "of" in claim.after[0].cues and not claim.tie)
        and claim.tie != "move"
        and (claim.tie or other.kind == claim.kind)
    ):
        # "Two more than planned" is an aside, after which a list of levels may go on.
        is_aside = other.direction and other.direction.start > other.token.start and not claim.has_base
        words = (*claim.before, *claim.after[:1])
        is_new = any(is_verb(t) or t.is_noun or t.text.endswith("ing") for t in words)
        is_sure = claim.tie in ("list", "restated", "versus") or not (
            claim.is_base or is_aside or is_new or claim.quantity.form == "fraction"
        )
        claim.motion = other.motion if is_sure else "either"
        claim.direction = None if claim.is_base and not is_sure else other.direction


def _may_be_change(claim: Claim, parse: Parse) -> bool:
    if claim.quantity.signed or any(mention.when and mention.when.compares for mention in claim.bases):
        return True
    is_net = [token.text for token in claim.before[:2]] == ["net", "a"]
    is_of_a_move = [t.text for t in claim.after[:2]] == ["of", "the"] and cues_of(claim.after[2:4]) & MOVES
    if is_net or (is_of_a_move and claim.kind != "percent"):  # "a net 55 members", "$5M of the rise"
        return True
    if claim.is_earlier or parse.cues.isdisjoint(MOVES) or any(map(is_verb, claim.before[:3])):
        return False
    return claim.kind == "percent" or any(
        other.motion == "change" and other.kind == claim.kind for other in parse.claims[:_MOST_CLAIMS]
    )


def whole(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """ "12% of revenue", "revenue per order", "excluding North"."""
    after = claim.after
    if headings and not after:
        after = next((list(headings[at:]) for at, token in enumerate(headings) if "of" in token.cues), [])
    if claim.kind == "percent" and _is_of_the_last(claim, parse):
        claim.is_share = claim.is_of_the_last = True
    elif claim.kind == "percent" and after and "of" in after[0].cues:
        tokens = list(takewhile(_is_in_noun_phrase, after[1:]))
        claim.whole, claim.is_share = _mentions_in(claim, tokens), True
        claim.base_roles |= SCENARIOS & cues_of(tokens)
    elif claim.kind == "percent" and "share" in parse.cues:  # "costs as a percentage of revenue"
        at = next(at for at, token in enumerate(parse.tokens) if "share" in token.cues)
        tokens = list(
            takewhile(lambda t: _is_in_noun_phrase(t) and t.cues.isdisjoint(MOVES), parse.tokens[at:][:9])
        )
        claim.whole, claim.is_share = _mentions_in(claim, tokens), True
    elif "per" in claim.cues:
        tokens = [*reversed(claim.before), *after, *headings]
        at = next(at for at, token in enumerate(tokens) if "per" in token.cues)
        claim.whole = _mentions_in(claim, tokens[at + 1 : at + 3])
    if "excluding" in parse.cues:
        at = next(at for at, token in enumerate(parse.tokens) if "excluding" in token.cues)
        claim.excluded = _mentions_in(
            claim, list(takewhile(_is_in_noun_phrase, parse.tokens[at + 1 : at + 9]))
        )


def _is_of_the_last(claim: Claim, parse: Parse) -> bool:
    """ "A third of it", "of which 30%"."""
    at = parse.index[claim.token]
    pairs = parse.tokens[at + 1 : at + 4], parse.tokens[max(0, at - 2) : at]
    return any(
        len(words) > 1
        and words[0].text.lower() == "of"
        and words[1].text in WORDS["antecedents"]
        and (words[1].text in ("it", "them") or all(map(_ends_a_pronoun, words[2:])))
        for words in pairs
    )


def _ends_a_pronoun(token: Token) -> bool:
    """Not so in "of those surveyed", "of those in town" or "of that sum"."""
    return "is" in token.cues or "comma" in token.cues or token.text in WORDS["having"]


def _is_in_noun_phrase(token: Token) -> bool:
    return token.cues.isdisjoint(("comma", "clause", "cause", "versus")) and not is_verb(token)


def _mentions_in(claim: Claim, tokens: list[Token]) -> list[Mention]:
    return [attached.mention for attached in claim.attached if attached.mention.words[0] in tokens]


def negation(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """ "Did not grow 7%", "412, not 450"."""
    if "negation" in claim.cues:
        near = list(takewhile(lambda token: not token.quantity and not token.bracket, claim.before[:4]))
        for at, token in enumerate(near):
            if "negation" in token.cues and not any(
                other.is_noun or "is" in other.cues for other in near[:at]
            ):
                claim.negation = token


PATTERNS: tuple[Pattern, ...] = (phrase_cues, comparison, span_of_time, change, whole, role, nouns, negation)
