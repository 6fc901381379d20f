"""Which name goes with which number, where both are listed: "North and South took 5 and 7"."""

from collections.abc import Sequence

from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.parse import Parse

_MOST_MENTIONS = 80  # which keeps an endless cell linear
_IN_PART = 0.33  # of a name


def aligned(
    parse: Parse, claim: Claim, lists: Sequence[list[Mention]]
) -> tuple[list[Mention], list[Mention]]:
    """The mention that stands at a number's place in a list of as many rivals, and the list's others."""
    items = claim.items or []
    start = items[0].token
    chains = [chain for chain in parse.chains if len(chain) == len(items)]
    chains = chains or [chain for chain in rival_lists(parse, items) if len(chain) == len(items)]
    if "respectively" not in parse.cues:  # measures answer to numbers only in a list of their own
        is_listed = items[-1].tie == "list"
        chains = [
            c
            for c in chains
            if c[0].when or c[0].is_subject or c[-1].words[0].base or (c in parse.chains and is_listed)
        ]
    if start.bracket and items[-1].tie == "dash":  # "North (5-3)" is all North's
        return [], []
    if chains:
        chain = min(chains, key=lambda chain: min(parse.distance(start, each.words[0]) for each in chain))
    elif earlier := [chain for chain in lists if len(chain) == len(items) and _is_open(parse, chain)]:
        chain = earlier[0]
    else:
        return [], []
    if items[-1].tie == "versus" and start.bracket:  # "..., whereas rash was more common with B (24 vs 3)"
        named = [
            m
            for m in parse.mentions
            if chain[-1].words[0].start < m.words[0].start < start.start and _is_in(m, chain)
        ]
        if named and not named[-1].words[0].base and _is_same(named[-1], chain[-1]) and len(chain) == 2:
            chain = [named[-1], chain[0]]
    own = chain[items.index(claim)]
    rivals = [mention for mention in parse.mentions if mention.rivals(own) and _is_in(mention, chain)]
    return [own], [
        mention for mention in (*chain, *rivals) if mention is not own and not _is_same(mention, own)
    ]


def rival_lists(parse: Parse, items: Sequence[Claim] = ()) -> list[list[Mention]]:
    """For each facet of which a sentence names several values, those values in order."""
    lists: list[list[Mention]] = []
    for mention in parse.mentions[:_MOST_MENTIONS]:
        if not mention.is_firm or (mention.when and mention.when.compares):
            continue
        found = next(
            (each for each in lists if not each[0].meaning.keys.isdisjoint(mention.meaning.keys)), None
        )
        if found is None:
            lists.append([mention])
        elif all(mention.rivals(other) and not _is_same(mention, other) for other in found):
            found.append(mention)
    lists = [each for each in lists if len(each) > 1]
    if items:  # "rash (3 vs 4) and cough (5 vs 6)": rash and cough have numbers of their own
        tokens = {item.token for item in items}
        is_score = items[-1].tie == "dash"
        lists = [
            each
            for each in lists
            if (is_score and each[0].is_subject)
            or all(not m.owner or m.owner in tokens or not _owns(parse, m) for m in each)
        ]
    return lists


def _owns(parse: Parse, mention: Mention) -> bool:
    """Whether a mention's number stands alone for it, and is not one of a list that it is part of."""
    claim = next(claim for claim in parse.claims if claim.token is mention.owner)
    if claim.kind == "multiple":  # it is of both
        return False
    others = [m for m in parse.mentions if m.rivals(mention) and m.owner in (None, mention.owner)]
    return not (claim.items and others and any(m.words[0].base != mention.words[0].base for m in others))


def _is_open(parse: Parse, chain: list[Mention]) -> bool:
    """Whether a sentence leaves a facet to an earlier one's list."""
    named = (m for m in parse.mentions if m.is_firm or m.meaning.coverage >= _IN_PART)
    is_about_one = parse.tokens[0].text in ("It", "Its")
    return (
        chain[0].is_subject
        and not is_about_one
        and all(m.meaning.keys.isdisjoint(chain[0].meaning.keys) for m in named)
    )


def _is_in(mention: Mention, chain: list[Mention]) -> bool:
    return any(_is_same(mention, other) for other in chain)


def _is_same(one: Mention, two: Mention) -> bool:
    if one.when and two.when:
        return one.when.meaning == two.when.meaning
    return one.meaning.names == two.meaning.names
