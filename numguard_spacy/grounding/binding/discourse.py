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
    are_rivals,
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
from numguard_spacy.grounding.binding.topics import Topic, topic_after
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import UNKNOWN
from numguard_spacy.grounding.mentions.mention import Mention

# With one of these, a sentence leaves the subject of the one before.
_SWEEPING = frozenset({"range", "total", "span", "rest", "sweeping"})
_OTHER_TIMES = frozenset({"earlier", "future", "range"})
_OTHER_SUBJECTS = frozenset({"rest", "total", "whole"})


@dataclass(slots=True, eq=False)
class Frame:
    """What the headings above a sentence, and the report's period, say of it."""

    bonds: Bonds
    report: Bonds


@dataclass(slots=True, eq=False)
class Thread:
    """A topic, made once, so that it is looked up by identity."""

    topic: Topic


class Discourse:
    """Each step is a pure function of shared objects, so that a sentence seen before costs one look-up."""

    def __init__(self, binder: Binder) -> None:
        self._binder = binder
        self._thread, self._adapted = memo(Thread), memo(_adapted)
        self.start = self._thread(Topic())
        self.report_frame = memo(_report_frame)
        self.frame_under = memo(self._frame_under)
        self.in_new_block = memo(self._in_new_block)
        self.bind = memo(self._bind)

    def _frame_under(self, heading: Wording, outer: Frame, is_title: bool) -> Frame:
        own = demoted(self._binder.opening(heading.items, True).lead.bonds, HEADING)
        if is_title:  # it names the whole report's matter, not each sentence's
            own = loosened(without(own, "period") if outer.report else own, "label")
        is_only_a_name = heading.kinds <= {"subject", "key", "light"}
        if (is_title and not is_only_a_name) or heading.row.groups or "total" in heading.kinds:
            own = loosened(own, "subject", "soft")
        return Frame(merge(own, outer.bonds), outer.report)

    def _in_new_block(self, thread: Thread, is_sibling: bool) -> Thread:
        """Across a paragraph break the topic is only a hint, and across a heading it is gone."""
        topic = thread.topic
        return self._thread(topic._replace(bonds=loosened(topic.bonds, lambda _: True) if is_sibling else ()))

    def _bind(self, wording: Wording, thread: Thread, frame: Frame) -> tuple[list[Binding], Thread]:
        """The bindings of a sentence's numbers, and the topic after it."""
        topic, row = thread.topic, wording.row
        lists = lists_in(topic.listed) if topic.is_listing or "respectively" in wording.kinds else {}
        bindings = self._binder.bind(row, lists) if row.groups else []
        outer = self._binder.merge(topic.bonds, frame.bonds)
        opening = self._binder.opening(row.gaps[0], True).lead
        is_plain, refers = opening.all_cues.isdisjoint(UNKNOWN), False
        for binding in bindings:
            refers = refers or "pronoun" in binding.cues
            is_plain = is_plain and binding.is_plain
            binding.has_stranger = opening.opens_with_name and not refers
            around = outer
            if not refers and _leaves_subject(binding, opening.all_cues):
                around = loosened(around, lambda b: b.strength == CARRIED and b.mention.kind == "subject")
            if "total" in opening.all_cues - opening.cues:  # "Across the group, it was 5"
                around, refers = loosened(around, "subject", "soft"), False
            if topic.listed and not binding.cues.isdisjoint(("former", "latter")):
                around = merge((bond(topic.listed[0 if "former" in binding.cues else -1], SENTENCE),), around)
            self.place(binding, around, frame.report, refers, is_plain)
        return bindings, self._thread(topic_after(wording, bindings, opening.bonds, topic))

    def place(self, binding: Binding, around: Bonds, report: Bonds, refers: bool, is_plain: bool) -> None:
        """Complete a binding with what surrounds its sentence."""
        cues, binding.report = binding.cues, report
        now = OWN if "now" in cues else CARRIED if binding.is_result else REPORT
        is_other = not _OTHER_TIMES.isdisjoint(cues), not _OTHER_SUBJECTS.isdisjoint(cues)
        refers = refers and ("pronoun" in cues or cues.isdisjoint(("total", "whole")))
        around = self._adapted(around, report, now, *is_other, refers, is_plain and not binding.shape.is_size)
        if report and binding.relation == "from" and "future" not in cues:
            is_dated = any(each.mentions("period", INHERITED) for each in (binding, binding.partner) if each)
            binding.before = None if is_dated else report[0].mention
        own = _over_subjects(binding.bonds) if "range" in cues else binding.bonds
        binding.bonds = self._binder.merge(
            own, for_base(around, binding.differs) if binding.is_base else around
        )


def _leaves_subject(binding: Binding, opening: frozenset[str]) -> bool:
    """Whether a number is not, or not only, about the last sentence's subject."""
    base = binding.base
    is_unnamed_pair = base is not None and base.relation == "versus" and not base.differs
    return is_unnamed_pair or not _SWEEPING.isdisjoint(opening | binding.cues)


def _over_subjects(bonds: Bonds) -> Bonds:
    """A range runs over subjects, so those named in passing do not own its ends."""
    subjects = [each.mention for each in bonds if each.mention.kind == "subject"]
    several = [one for one in subjects if any(are_rivals(one, other) for other in subjects)]
    return loosened(
        bonds,
        lambda b: (
            b.mention in subjects
            and (b.strength == LATER or (b.strength <= SENTENCE and b.mention in several))
        ),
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
    """What surrounds a sentence, for one number. `now` is how strongly that means the report's period."""
    if now > REPORT:
        around = ranked([*around, *(Bond(each.mention, now, each.hold) for each in report)])
    if is_other_time:
        around = loosened(around, "period")
    if refers:  # "its revenue" is no total
        around = tuple(
            Bond(m, strength, "firm" if (hold, strength) == ("soft", CARRIED) else hold)
            for m, strength, hold in around
        )
        around = _without_rivals(around) if is_plain else around
    elif is_other_subject:
        around = loosened(around, "subject")
    return around if is_plain else loosened(around, "label")


def _without_rivals(around: Bonds) -> Bonds:
    """A pronoun means the last sentence's subject, and not another that it named in passing."""
    meant = [m for m, strength, hold in around if (m.kind, strength, hold) == ("subject", CARRIED, "firm")]
    return tuple(b for b in around if b.hold != "weak" or not any(are_rivals(b.mention, m) for m in meant))
