"""What earlier sentences and headings say of a number."""

from dataclasses import dataclass

from numguard_spacy.grounding.binding.binder import Binder
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import (
    CARRIED,
    HEADING,
    INHERITED,
    LATER,
    OWN,
    REPORT,
    SENTENCE,
    Bond,
    Bonds,
    Hold,
    bond,
    demoted,
    for_base,
    loosened,
    merge,
    ranked,
    without,
)
from numguard_spacy.grounding.binding.lists import lists_in
from numguard_spacy.grounding.binding.sentences import Wording
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import UNKNOWN
from numguard_spacy.grounding.mentions.mention import Mention

_SWEEPING = frozenset(
    {"range", "total", "span", "rest", "sweeping"}
)  # the sentence leaves the last one's subject
_OTHER_TIMES = frozenset({"earlier", "future", "range"})
_OTHER_SUBJECTS = frozenset({"rest", "total"})
_TOPIC_WITHIN = 4  # items from the start: a sentence with no number is about the subject that it opens with
_MOST_CARRIED = 12  # mentions of one sentence


@dataclass(slots=True, eq=False)
class Frame:
    """What the headings above a sentence, and the report's period, say of it."""

    bonds: Bonds
    report: Bonds


@dataclass(slots=True, eq=False)
class Topic:
    """What the sentences so far hand on to the next."""

    bonds: Bonds = ()
    listed: tuple[Mention, ...] = ()  # the subjects last named together
    is_listing: bool = False  # the last sentence gave numbers for them


class Discourse:
    """Each step is a pure function of shared objects, so that a sentence seen before costs one look-up."""

    def __init__(self, binder: Binder) -> None:
        self._binder = binder
        self._topic = memo(Topic)
        self.no_topic = self._topic((), (), False)
        self.report_frame = memo(_report_frame)
        self.frame_under = memo(self._frame_under)
        self.in_new_block = memo(self._in_new_block)
        self.bind = memo(self._bind)
        self.adapted = memo(_adapted)

    def _frame_under(self, heading: Wording, outer: Frame, is_title: bool) -> Frame:
        own = demoted(self._binder.opening(heading.items, True).lead.bonds, HEADING)
        if is_title:  # it names the whole report's matter, not each sentence's
            own = loosened(without(own, "period") if outer.report else own, "label")
        if is_title or heading.row.groups or "total" in heading.kinds:
            own = loosened(own, "subject", "soft")
        return Frame(merge(own, outer.bonds), outer.report)

    def _in_new_block(self, topic: Topic, is_sibling: bool) -> Topic:
        """Across a paragraph break the topic is only a hint, and across a heading it is gone."""
        return self._topic(
            loosened(topic.bonds, lambda _: True) if is_sibling else (), topic.listed, topic.is_listing
        )

    def _bind(self, wording: Wording, topic: Topic, frame: Frame) -> tuple[list[Binding], Topic]:
        """The bindings of a sentence's numbers, and the topic after it."""
        recalls = topic.is_listing or "respectively" in wording.kinds
        bindings = (
            self._binder.bind(wording.row, lists_in(topic.listed) if recalls else {})
            if wording.row.groups
            else []
        )
        outer = self._binder.merge(topic.bonds, frame.bonds)
        opening = self._binder.opening(wording.row.gaps[0], True).lead
        is_plain, refers = opening.all_cues.isdisjoint(UNKNOWN), False
        for binding in bindings:
            refers = refers or "pronoun" in binding.cues
            is_plain = is_plain and binding.is_plain
            binding.has_stranger = opening.opens_with_name and not refers
            moves_on = not _SWEEPING.isdisjoint(opening.all_cues | binding.cues) or (
                binding.base is not None and binding.base.relation == "versus" and not binding.base.differs
            )
            around = outer
            if moves_on and not refers:
                around = loosened(
                    around, lambda each: each.strength == CARRIED and each.mention.kind == "subject"
                )
            if topic.listed and not binding.cues.isdisjoint(("former", "latter")):
                around = merge((bond(topic.listed[0 if "former" in binding.cues else -1], SENTENCE),), around)
            self.place(binding, around, frame.report, refers, is_plain)
        return bindings, self._topic_after(wording, bindings, topic, opening.bonds)

    def place(self, binding: Binding, around: Bonds, report: Bonds, refers: bool, is_plain: bool) -> None:
        """Complete a binding with what surrounds its sentence."""
        cues = binding.cues
        now = OWN if "now" in cues else CARRIED if binding.is_result else REPORT
        is_other = not _OTHER_TIMES.isdisjoint(cues), not _OTHER_SUBJECTS.isdisjoint(cues)
        refers = refers and ("pronoun" in cues or "total" not in cues)
        around, binding.report = self.adapted(around, report, now, *is_other, refers, is_plain), report
        if binding.relation == "from" and "future" not in cues:
            named = (each.mentions("period", INHERITED) for each in (binding, binding.partner) if each)
            binding.before = report[0].mention if report and not any(named) else None
        if "range" in cues:  # it runs over subjects, so those named in passing do not own its ends
            named = binding.mentions("subject")
            binding.bonds = loosened(binding.bonds, lambda b: b.mention in named and (b.strength == LATER or (b.strength <= SENTENCE and any(_are_rivals(b.mention, m) for m in named))))
        if binding.is_base:
            around = for_base(around, binding.differs)
        binding.bonds = self._binder.merge(binding.bonds, around)

    def _topic_after(self, wording: Wording, bindings: list[Binding], topic: Topic, opening: Bonds) -> Topic:
        mentions = wording.mentions[:_MOST_CARRIED]
        opens = {mention for mention, _, hold in opening if hold == "firm"}
        bound = {
            m for binding in bindings if not binding.is_base for m, _, hold in binding.bonds if hold != "weak"
        }
        about = bound if bindings else opens
        compared = {m for binding in bindings for m in binding.others}
        in_play = about | {m for b in bindings if not b.is_base for m in b.mentions("subject", INHERITED)} - compared
        said = []
        for mention in mentions:
            is_topic = (
                mention in about and not mention.is_noun and not any(_are_rivals(mention, m) for m in in_play)
            )
            hold: Hold = "firm" if mention.kind == "label" else "soft"
            if mention.kind == "period":
                if bindings and mention not in bound:
                    continue
                is_topic, hold = is_topic and bool(bindings) and mention in opens, "firm"
            elif mention.kind == "subject" and not bindings:
                is_topic = is_topic and mention in wording.items[:_TOPIC_WITHIN]
            said.append(bond(mention, CARRIED, hold if is_topic else "weak"))
        # What came before holds as far as it kept binding, and a subject also through a sentence that refers to it.
        fading = {"period", "label"} if "label" in wording.kinds else {"period"}
        kept = tuple(
            each
            for each in topic.bonds
            if each.mention not in mentions and (each.mention in bound or not bindings or each.mention.kind not in fading)
        )
        holds = "subject" if "pronoun" in wording.kinds else ""
        kept = loosened(kept, lambda each: each.mention not in bound and each.mention.kind != holds)
        listed = [
            m
            for named in lists_in(m for m in mentions if m.is_firm and m.kind == "subject").values()
            for m in named
        ]
        is_listing = bool(bindings) and (
            bool(listed) or (topic.is_listing and any(b.is_base for b in bindings))
        )
        return self._topic(
            self._binder.merge(ranked(said), kept)[:_MOST_CARRIED], tuple(listed) or topic.listed, is_listing
        )


def _report_frame(period: Mention | None) -> Frame:
    bonds = (bond(period, REPORT),) if period else ()
    return Frame(bonds, bonds)


def _adapted(
    around: Bonds,
    report: Bonds,
    now: int,
    is_other_time: bool,
    is_other_subject: bool,
    refers: bool,
    is_plain: bool,
) -> Bonds:
    """What surrounds a sentence, as it holds for one number. `now` is how strongly it means the report's period."""
    if now > REPORT:
        around = ranked([*around, *(Bond(each.mention, now, each.hold) for each in report)])
    if is_other_time:
        around = loosened(around, "period")
    if refers:  # "its revenue" is no total
        around = tuple(Bond(m, strength, "firm" if (hold, strength) == ("soft", CARRIED) else hold) for m, strength, hold in around)
    elif is_other_subject:
        around = loosened(around, "subject")
    return around if is_plain else loosened(around, "label")


def _are_rivals(one: Mention, two: Mention) -> bool:
    return one is not two and not one.keys.isdisjoint(two.keys) and one.entries.isdisjoint(two.entries)
