"""Whether a number is a level, a change, or the base of a comparison."""

from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import OWN
from numguard_spacy.grounding.binding.gaps import Gap
from numguard_spacy.grounding.binding.rows import Shape
from numguard_spacy.grounding.mentions.cues import kinds_of

# A phrase of these alone repeats the one before: "rose 5% in North and by 3% in South".
_ELLIPTICAL = frozenset(
    {
        "with",
        "by",
        "light",
        "key",
        "since",
        "on",
        "subject",
        "period",
        "span",
        "at",
        "equals",
        "loosely",
        "from",
    }
)


def with_role(shape: Shape, before: Gap, after: Gap, previous: Binding | None) -> Binding:
    """A binding with all that a number's neighbouring words say of it, but for its bonds."""
    lead, trail = before.lead, after.trail
    binding = Binding(
        shape,
        cues=lead.cues | trail.cues,
        others=lead.others + trail.others,
        whole=trail.whole or lead.whole,
        noun=trail.noun,
        negative=lead.negative or (trail.negative if trail.edge in ("negative", "label") else None),
        is_plain=lead.is_plain and trail.is_plain,
        ends_plainly=trail.is_plain,
    )
    if "aside" in lead.all_cues:
        binding.cues |= {"aside"}
    if (
        previous
        and before.is_shared
        and "of" in lead.cues
        and (previous.shape.is_percent or lead.edge == "of")
    ):
        binding.cues |= {"whole"}  # "55% of the $3.5M"
    if previous and before.joint == "list" and not lead.cues:  # "lost $63M, or 52 cents a share"
        binding.negative = binding.negative or previous.negative
    if previous and "label" not in lead.named and "share" in previous.cues and lead.is_plain:
        binding.cues |= {"share"} if shape.is_percent or shape.form == "bracket" else set()
    if shape.form == "multiple":  # "three times last year's"
        binding.others += tuple(m for m, strength, _ in trail.bonds if strength >= OWN and m.kind == "period")
    if shape.is_p_value or shape.is_implied:
        return binding
    is_parallel = previous is not None and lead.base == "versus" and _are_changes(shape, previous, after)
    if previous and is_parallel and previous.change == "sure":  # "grew 5%, against 3% in South"
        own = trail.direction if trail.marks_change else None
        binding.change, binding.direction = "sure" if own else "maybe", own or previous.direction
    elif not _take_own_role(binding, before, after, previous) and previous:
        _echo(binding, before, after, previous)
    elif is_parallel:
        binding.change = "maybe"
    if not (binding.is_base or binding.is_result) and (shape.is_signed or shape.form == "multiple"):
        binding.change = binding.change or "maybe"
    if shape.is_size:
        binding.change = binding.direction = None
    if binding.change or binding.direction:
        since = lead.since + trail.since  # but "against 3% on Basic" is that plan's own change
        binding.others += tuple(m for m in since if m.kind == "period" or not is_parallel)
    return binding


def _are_changes(shape: Shape, previous: Binding, after: Gap) -> bool:
    """Whether a number that a change is compared with may be a change too."""
    is_relative = shape.is_percent or (shape.unit is not None and shape.unit.kind == "points")
    is_alike = shape.unit == previous.shape.unit and (
        is_relative or after.trail.marks_change or "subject" in after.trail.named
    )
    is_its_base = previous.direction is not None and "versus" in kinds_of(previous.direction.word)
    return bool(previous.change) and is_alike and not is_its_base


def _take_own_role(binding: Binding, before: Gap, after: Gap, previous: Binding | None) -> bool:
    """Give the role that the number's own words name, if they name one."""
    lead, trail, shape = before.lead, after.trail, binding.shape
    is_count = trail.edge == "label" and not shape.unit  # "gained 300 customers" may be either
    has_moved = previous is not None and bool(previous.direction or previous.change)
    is_sized = lead.marks_change and lead.edge == "by"  # "up by 5% behind the campaign"
    # "Outpacing a 5% rise in costs" is a change of its own, and no base.
    is_own = lead.base != "versus" or (
        shape.is_percent and trail.direction and not trail.direction.is_comparative
    )
    if trail.marks_change and trail.direction and is_own and not is_sized:
        is_sure = (
            shape.unit or after.joint == "versus" or "versus" in trail.cues or trail.direction.kind == "gap"
        )
        binding.change, binding.direction = "sure" if is_sure else "maybe", trail.direction
    elif "arrow" in after.lead.cues:
        binding.is_base, binding.relation = True, "from"
    elif "when" in lead.cues and previous and any(mention.kind == "period" for mention in previous.others):
        binding.is_base = True  # "than a year earlier, when it was 5"
    elif lead.base:
        follows = (
            previous is not None
            and (has_moved or before.joint == "list" or "to" in previous.cues)
            and not (trail.noun and not are_alike(shape, previous.shape))
        )
        binding.is_base = lead.base == "versus" or bool(lead.direction) or follows or after.joint == "to"
        binding.direction = lead.direction
    elif lead.marks_change:
        binding.change, binding.direction = (
            "maybe" if is_count and lead.edge != "by" else "sure",
            lead.direction,
        )
    elif lead.edge == "to" and (lead.direction or has_moved):
        # After "fell 12%", the direction has been judged on the change.
        carried = previous.direction if previous and previous.is_base else None
        binding.is_result, binding.direction = True, lead.direction or carried
    elif trail.remarks_on_change or (lead.direction and lead.direction.kind in ("same", "steady")):
        binding.is_result, binding.direction = True, trail.direction or lead.direction
    elif (
        (lead.direction and not is_count)
        or lead.edge == "by"
        or any(m.kind == "period" for m in binding.others)
    ):
        binding.change, binding.direction = "maybe", lead.direction
    else:
        return False
    return True


def _echo(binding: Binding, before: Gap, after: Gap, previous: Binding) -> None:
    """A number with no role of its own may repeat that of the one before."""
    lead, trail = before.lead, after.trail
    is_elliptical = before.joint == "list" and lead.cues <= _ELLIPTICAL
    if (
        is_elliptical
        and previous.is_base
        and "subject" not in lead.named
        and are_alike(binding.shape, previous.shape)
    ):
        binding.is_base = True
    elif previous.change and "label" not in lead.named:
        if trail.edge == "label" and not (is_elliptical and previous.change == "sure"):
            return
        binding.change = "maybe"
        if (
            is_elliptical or not lead.cues
        ) and binding.shape.form != "multiple":  # "up $5M, or 12%, on August": each completes the other
            binding.direction, binding.others = previous.direction, binding.others or previous.others
            previous.others = previous.others or binding.others + trail.since


def are_alike(one: Shape, two: Shape) -> bool:
    """Whether two numbers can be members of one list, where a unit may be written only once."""
    if (one.form == "multiple") != (two.form == "multiple"):
        return False
    kinds = {shape.unit.kind if shape.unit else None for shape in (one, two)}
    return len(kinds) == 1 or (None in kinds and kinds.isdisjoint(("percent", "money")))
