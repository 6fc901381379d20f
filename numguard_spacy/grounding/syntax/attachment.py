"""Which mentions belong to a number. Of two rivals, the nearer outdoes the other."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile, takewhile
from operator import itemgetter

from numguard_spacy.facts.series import LABEL
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.alignment import aligned
from numguard_spacy.grounding.syntax.claim import CONTEXT, Attached, Claim, Position
from numguard_spacy.grounding.syntax.nouns import PERSONS
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import BREAK, cues_of, is_verb
from numguard_spacy.grounding.tokens import BREAKS, MOVES, Token

_OUTDOES = 0.85 * BREAK  # how much nearer a rival must be
_LATER = 2 * BREAK  # words further on than this are of another statement
_FARTHEST = 8 * BREAK  # so that nothing in the sentence is further than its context
_MOST_MENTIONS = 40  # on either side of a number, which keeps an endless sentence linear
_STATISTICS = ("spread", "interval", "mean", "median", "size", "margin")
_DISTANCE = itemgetter(0)


def attach(parse: Parse, claim: Claim, context: Sequence[Attached], lists: Sequence[list[Mention]]) -> None:
    """Set a claim's names, times and bases. It may answer to the `lists` of earlier sentences."""
    leader = claim.head if claim.head and not claim.items else claim
    own, others = aligned(parse, leader, lists) if leader.items else ([], [])
    found: list[Attached] = []
    is_pair = False
    if own:
        # The two sides of "5-3" are in no sure order, nor are numbers that answer to an earlier list.
        is_pair = any(item.tie == "dash" for item in leader.items or ()) or own[0].words[0] not in parse.index
        found += [Attached(-BREAK, "pair" if is_pair else "list", mention) for mention in own]
        found += [Attached(-BREAK, "remote", mention) for mention in others if is_pair]
    first = claim.head if claim.head and claim.head.token.bracket == claim.token.bracket != 0 else None
    for mention in _near(parse, claim):
        if not others or (mention not in own and mention not in others):
            is_the_heads = first and mention.words[0].start < first.token.start
            found.append(_placed(parse, first if first and is_the_heads else claim, mention))
        elif mention in others and not is_pair:
            claim.outdone.append(_placed(parse, claim, mention))
    if not own and claim.tie == "versus":  # in "fewer with the drug (9 vs 16)", the 16 is some other's
        found = [
            each._replace(position="trailing") if _is_the_first_sides(claim, each) else each for each in found
        ]
    if not (own or claim.is_base or claim.tie or claim.items):
        found = _without_others_subjects(claim, found)
    found.sort(key=_DISTANCE)
    leaders: list[Attached] = []
    for attached in (*found, *context):
        distance, position, mention = attached
        if position == "base":
            claim.bases.append(mention)
        limit = distance - _OUTDOES
        is_compared = position == "base" and not (mention.owner and mention.owner.base)
        for nearer in leaders if not is_compared else ():
            if (
                nearer.distance < limit
                and nearer.mention.rivals(mention)
                and (nearer.mention.is_whole or nearer.mention.is_subject or not mention.is_whole)
                and not (nearer.position == "trailing" and position in ("lead", "trailing"))
                and not (position == "later" and _completes(mention, nearer.mention))
            ):
                claim.outdone += [attached] * (position not in CONTEXT)
                break
        else:
            if mention.when:
                if position != "base":
                    claim.times.append(attached)
            else:
                claim.attached.append(attached)
            is_own = position != "base" and (position != "remote" or not mention.owner)
            is_cue = len(mention.words) == 1 and not mention.words[0].cues.isdisjoint(_STATISTICS)
            is_cue = is_cue or _is_only_a_verb(mention)
            if is_own and mention.is_firm and not is_cue and not _is_the_whole(parse, claim, mention):
                leaders.append(attached)
    if parse.chains and not own:
        mentions = {attached.mention for attached in leaders if attached.position in ("phrase", "lead")}
        claim.together = next((chain for chain in parse.chains if mentions.issuperset(chain)), [])


def _completes(mention: Mention, nearer: Mention) -> bool:
    """ "Withdrew because of an adverse event" says one name, though "withdrew" is another too."""
    own = [name.terms for name in nearer.meaning.names]
    return any(terms < name.terms for name in mention.meaning.names for terms in own)


def _without_others_subjects(claim: Claim, found: list[Attached]) -> list[Attached]:
    """In "24 took a drug and 6 a placebo, and 29 finished", the 29 are of neither arm."""
    taken = [
        each
        for each in found
        if each.mention.is_subject and each.mention.is_firm and each.mention.owner not in (None, claim.token)
        if each.position == "trailing" or (each.position == "remote" and each.mention.words[0].bracket)
    ]
    paired = [
        one
        for one in taken
        if any(
            one.mention.rivals(two.mention) and one.mention.owner is not two.mention.owner for two in taken
        )
    ]
    claim.outdone += paired
    return [each for each in found if each not in paired]


def _is_only_a_verb(mention: Mention) -> bool:
    """The "receiving" of "94 receiving placebo" stands for "Treated", and yet names no new measure."""
    word = mention.words[0]
    return len(mention.words) == 1 and word.text.endswith("ing") and word.stem not in word.terms


def _is_the_first_sides(claim: Claim, attached: Attached) -> bool:
    _, position, mention = attached
    return (
        mention.is_subject and position in ("phrase", "lead") and mention.words[0].start < claim.token.start
    )


def _is_the_whole(parse: Parse, claim: Claim, mention: Mention) -> bool:
    """In "costs were 60% of revenue", revenue does not take the place of costs."""
    at = parse.index.get(mention.words[0], 0) if "share" in parse.cues else 0
    if at and "share" in cues_of(parse.tokens[max(0, at - 5) : at]):  # "as a percentage of revenue"
        return True
    return (
        any(LABEL in name.keys for name in mention.meaning.names)
        and claim.kind == "percent"
        and mention.words[0] in claim.after[:4]
        and "of" in claim.after[0].cues
    )


def _near(parse: Parse, claim: Claim) -> list[Mention]:
    mentions = parse.mentions
    if len(mentions) <= 2 * _MOST_MENTIONS:
        return mentions
    at = bisect(mentions, claim.token.start, key=lambda mention: mention.words[0].start)
    return mentions[max(0, at - _MOST_MENTIONS) : at + _MOST_MENTIONS]


def _placed(parse: Parse, claim: Claim, mention: Mention) -> Attached:
    token = claim.token
    is_before = mention.words[0].start < token.start
    word = mention.words[-1 if is_before else 0]
    distance = parse.distance(token, word)
    is_to_date = mention.when and mention.when.to_date and not (mention.when.year or mention.when.offset)
    if is_before and word in _words_compared(parse, claim) and not (mention.when and mention.when.compares):
        return Attached(BREAK / 2, "phrase", mention)
    if word.base and word.base != token.base and not (is_to_date or _is_the_only_measure(parse, mention)):
        return Attached(min(distance + BREAK, _FARTHEST), "base", mention)
    is_hosting = bool(
        mention.owner and mention.owner.bracket and not (token.bracket or word.bracket or is_before)
    )
    is_apart = mention.is_subject and (
        (claim.is_base and not word.base and _says_total(claim)) or _is_a_new_result(claim, mention)
    )
    if (
        distance < BREAK
        and not (is_hosting or is_apart)
        and (mention.when or not _is_past_another(parse, claim, word))
    ):
        # A number's own bracket, or its own side of a comparison, says more than the words around.
        is_outside = word.bracket != token.bracket or word.base != token.base
        return Attached(distance + BREAK * is_outside, "phrase", mention)
    owner = mention.owner
    if is_before and _goes_on_from(claim, mention):
        return Attached(BREAK / 2, "phrase", mention)
    position: Position
    is_of_a_rate = (
        parse.restated
        and claim.tie != "restated"
        and any(owner is each.token for each in parse.restated.values())
    )
    if (word.bracket and word.bracket != token.bracket) or (
        is_of_a_rate and not mention.is_subject and not mention.when
    ):
        position = "remote"
    elif is_before:
        position = "trailing" if owner and owner.start < word.start else "lead"
    else:
        is_alone = len(parse.results) == 1
        position = "later" if not owner and (distance < _LATER or is_alone) else "remote"
        if (mention.when or not is_alone) and position == "later" and _is_of_other_words(parse, word):
            position = "remote"
    if is_before and (
        _is_of_the_part(claim, word) if mention.is_subject else _is_an_adjunct(parse, claim, mention)
    ):
        position = "remote"
    if (
        owner
        and is_before
        and not (mention.is_subject or mention.when)
        and _is_of_an_earlier_clause(claim, owner)
    ):
        position = "trailing" if position == "lead" else position
    if "sweeping" in parse.cues and is_before and mention.is_subject and _is_after_a_verb(parse, word):
        position = "remote"  # "is generally light, rising on Monday, at 2 to 7"
    distance += BREAK * (bool(owner) + (not is_before) + bool(token.bracket))
    return Attached(min(distance, _FARTHEST), position, mention)


def _is_of_an_earlier_clause(claim: Claim, owner: Token) -> bool:
    """In "gifts were 5, and grants fell 9% to 4", the gifts are only the first number's."""
    other: Claim | None = claim
    while other and other.token.start > owner.start:
        words = dropwhile(lambda token: not (is_verb(token) or token.cues & MOVES), other.before)
        subject = [token for token in words if token.is_noun and not token.names_subject]
        if subject and subject[-1].start > owner.start and subject[-1].stem not in PERSONS:
            return True
        other = other.previous
    return False


def _is_of_the_part(claim: Claim, word: Token) -> bool:
    """In "wind gave 54% of the 40 TWh", the wind is only the first number's."""
    share, link = claim.previous, [token.text for token in claim.before[1::-1]]
    return bool(
        share and share.kind == "percent" and link == ["of", "the"] and word.start < share.token.start
    )


def _is_an_adjunct(parse: Parse, claim: Claim, mention: Mention) -> bool:
    """The revenue of "a profit of 5 on revenue of 90, which is 2 above plan" is only the 90's."""
    at, owner = parse.index[mention.words[0]], mention.owner
    is_own = owner in (None, claim.token) or (claim.previous and claim.previous.token is owner and claim.tie)
    return (
        not (is_own or mention.when)
        and at > 0
        and parse.tokens[at - 1].text == "on"
        and parse.results[0] is not owner
    )


def _goes_on_from(claim: Claim, mention: Mention) -> bool:
    """As "fuel" does in "a $2M fall in fuel, to $9M", or "children" in "12 children here and 14 there"."""
    other = claim.previous
    if claim.tie == "move" and other and other.motion == "change":
        return mention.owner is other.token
    if not mention.is_counted or mention.is_subject:
        return False
    while other and claim.kind == "bare" and "preposition" in cues_of(claim.after[:1]):
        if (claim := other.head or other).token is mention.owner:
            return True
        other = claim.previous
    return False


@lru_cache(maxsize=1)
def _words_compared(parse: Parse, claim: Claim) -> list[Token]:
    """Those of the 38 in "we hold 38 of stock, 12% more than in May", since that phrase only compares."""
    other: Claim | None = claim
    while other and (
        _only_compares(parse, other) or (other is not claim and (other.head or _is_a_bare_base(other)))
    ):
        other = other.previous
    return other.before + other.after if other and other is not claim and not _is_aside(other) else []


def _is_aside(claim: Claim) -> bool:
    """As in "on revenue of 5", and not in "brought in 5"."""
    cues = cues_of(claim.before[-1:] if "of" in cues_of(claim.before[:1]) else claim.before[:1])
    is_a_particle = "in" in cues and any(map(is_verb, claim.before[1:2]))
    return "preposition" in cues and cues.isdisjoint(("to", "at")) and not is_a_particle


def _is_a_bare_base(claim: Claim) -> bool:
    return claim.is_base and not any(t.text == "which" or (t.base and is_verb(t)) for t in claim.before)


def _only_compares(parse: Parse, claim: Claim) -> bool:
    own = [token for token in (*claim.before, *claim.after) if not token.base]
    has_words = any(
        token.is_noun or token.in_name or (is_verb(token) and "is" not in token.cues) for token in own
    )
    following = claim.after[:2] or parse.tokens[parse.index[claim.token] + 1 :][:1]  # "below" ends a phrase
    return not (has_words or claim.is_base) and "comparative" in cues_of([*claim.before[:2], *following])


def _is_a_new_result(claim: Claim, mention: Mention) -> bool:
    """In "5 with a drug and 9 with placebo (rate ratio 0.6)", the bracket is of neither arm."""
    first, owner = claim.head or claim, mention.owner
    if not (first.token.bracket and owner and not owner.bracket and first.previous) or first.tie:
        return False
    return any(token.bracket and token.stem and not token.cues and not token.when for token in first.before)


def _says_total(claim: Claim) -> bool:
    """ "7% in North, against 5% overall"."""
    return any("total" in token.cues for token in claim.after[:2])


def _is_after_a_verb(parse: Parse, word: Token) -> bool:
    return any(map(is_verb, parse.tokens[: min(parse.index[word], _MOST_MENTIONS)]))


def _is_the_only_measure(parse: Parse, mention: Mention) -> bool:
    """In "North leads South on revenue", revenue is what both are compared in."""
    if mention.is_subject or not mention.is_whole or mention.when:
        return False
    others = [other for other in parse.mentions if other.is_firm and other is not mention]
    return not any(other.rivals(mention) for other in others) and any(
        other.is_subject or other.when for other in others
    )


def _is_of_other_words(parse: Parse, time: Token) -> bool:
    """In "a dividend of $1, payable in May", the time is not the dividend's."""
    before = takewhile(
        lambda token: token.cues.isdisjoint(BREAKS), reversed(parse.tokens[: parse.index[time]])
    )
    return any(token.stem and "idiom" not in token.cues and not token.names_subject for token in before)


def _is_past_another(parse: Parse, claim: Claim, word: Token) -> bool:
    """In "$5M, or $1.20 per share", the words after the second number are not the first one's."""
    restated = parse.restated.get(claim)
    return bool(restated and restated.token.start < word.start)
