"""What one sentence hands on to the next."""

from typing import NamedTuple

from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import (
    CARRIED,
    INHERITED,
    Bond,
    Bonds,
    are_rivals,
    bond,
    loosened,
    merge,
    ranked,
)
from numguard_spacy.grounding.binding.lists import lists_in
from numguard_spacy.grounding.binding.sentences import Wording
from numguard_spacy.grounding.mentions.mention import Mention

_TOPIC_WITHIN = 4  # items from the start: a sentence with no number is about the subject that it opens with
_MOST_CARRIED = 12  # mentions


class Topic(NamedTuple):
    bonds: Bonds = ()
    listed: tuple[Mention, ...] = ()  # the subjects last named together
    is_listing: bool = False  # the last sentence gave numbers for them


def topic_after(wording: Wording, bindings: list[Binding], opening: Bonds, before: Topic) -> Topic:
    """The topic after a sentence, whose words before its first number have the bonds `opening`."""
    mentions = wording.mentions[:_MOST_CARRIED]
    levels = [binding for binding in bindings if not binding.is_base]
    bound = {mention for binding in levels for mention, _, hold in binding.bonds if hold != "weak"}
    said = _said(mentions, wording, levels, bound, opening)
    # What came before holds as far as it kept binding, and a subject also where a pronoun refers to it.
    fading = ({"period", "label"} if "label" in wording.kinds else {"period"}) if bindings else set()
    kept = tuple(
        b
        for b in before.bonds
        if b.mention not in mentions and (b.mention in bound or b.mention.kind not in fading)
    )
    holding = "subject" if "pronoun" in wording.kinds else ""
    kept = loosened(kept, lambda each: each.mention not in bound and each.mention.kind != holding)
    subjects = lists_in(mention for mention in mentions if mention.is_firm and mention.kind == "subject")
    listed = tuple(mention for named in subjects.values() for mention in named)
    is_listing = bool(bindings) and (bool(listed) or (before.is_listing and len(levels) < len(bindings)))
    return Topic(merge(ranked(said), kept)[:_MOST_CARRIED], listed or before.listed, is_listing)


def _said(
    mentions: list[Mention], wording: Wording, levels: list[Binding], bound: set[Mention], opening: Bonds
) -> list[Bond]:
    """A sentence's own mentions. Only what it is about, with no rival there, speaks against later facts."""
    has_numbers = bool(wording.row.groups)
    opens = {mention for mention, _, hold in opening if hold == "firm"}
    about = bound if has_numbers else opens
    in_play = about.union(*(set(b.mentions("subject", INHERITED)).difference(b.others) for b in levels))
    said = []
    for mention in mentions:
        is_topic = (
            mention in about and not mention.is_noun and not any(are_rivals(mention, m) for m in in_play)
        )
        if mention.kind == "period":
            if mention not in bound if has_numbers else "versus" in wording.kinds:
                continue
            is_topic = is_topic and has_numbers and mention in opens
        elif mention.kind == "subject" and not has_numbers:
            is_topic = is_topic and mention in wording.items[:_TOPIC_WITHIN]
        said.append(
            bond(
                mention, CARRIED, "weak" if not is_topic else "soft" if mention.kind == "subject" else "firm"
            )
        )
    return said
