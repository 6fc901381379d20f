"""Works out the operation that a sentence names, over the operands that it binds."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from numguard_spacy.facts.index import Entry, FactIndex, by_name
from numguard_spacy.grounding.bonds import INHERITED, LATER, SENTENCE
from numguard_spacy.grounding.claims import Claim
from numguard_spacy.grounding.matching import PERCENT
from numguard_spacy.grounding.operands import MOST_OPERANDS, Figure, Operands, comparable, in_unit, is_additive
from numguard_spacy.grounding.verdict import Expected
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.writing import write

Operation = Literal["difference", "change", "ratio", "share", "rest", "total", "mean"]

POINTS = Unit("pp", "points")
_TIMES = Unit("x", "count")
_LONGEST_SUM = 8  # terms that a formula spells out
_NAMES_A_RATIO = frozenset({"share", "per", "mean"})


class Derived(NamedTuple):
    """The result of one operation."""

    operation: Operation
    value: Decimal
    unit: Unit | None
    operands: tuple[Figure, ...]
    is_reversible: bool = False  # the text does not say which operand comes first

    @property
    def entries(self) -> list[Entry]:
        return [entry for figure in self.operands for entry in figure.entries]

    def expected(self) -> Expected:
        facts = tuple({entry.fact.name: entry.fact for entry in self.entries}.values())
        return Expected(self.value, self.unit, facts, self.formula())

    def formula(self) -> str:
        first, *others = map(_term, self.operands)
        second = others[0] if others else ""
        left = {
            "difference": f"{first} − {second}",
            "change": f"({first} − {second}) ÷ {second}",
            "ratio": f"{first} ÷ {second}",
            "share": f"{first} ÷ {second}",
            "rest": f"{second or 100} − {first}",
            "total": first[1:-1],
            "mean": f"{first} ÷ {len(self.operands[0].entries)}",
        }[self.operation]
        return f"{left} = {write(self.value, self.unit)}"


def _term(figure: Figure) -> str:
    terms = [write(in_unit(entry.value, entry.unit, figure.unit)) for entry in figure.entries[:_LONGEST_SUM]]
    if len(figure.entries) > _LONGEST_SUM:
        terms.append(f"… {len(figure.entries) - _LONGEST_SUM} more")
    return terms[0] if len(terms) == 1 and figure.value >= 0 else f"({' + '.join(terms)})"


class Deriver:
    """Derives figures from the facts of one index."""

    def __init__(self, index: FactIndex, operands: Operands) -> None:
        self._index, self._operands = index, operands

    def __call__(self, claim: Claim, neighbours: list[Claim]) -> Iterator[Derived]:
        """The results that the claim may state, likeliest first. `neighbours` are nearest first."""
        unit, cues = claim.interval.unit, claim.cues
        is_percent = unit is not None and unit.kind == "percent"
        if claim.quantity.is_p_value or claim.is_implied:
            return
        if claim.change or (unit and unit.kind == "points"):
            yield from self._changes(claim, neighbours)
        if claim.change == "sure" and claim.quantity.form != "multiple":
            return
        if is_percent:
            yield from self._shares(claim, neighbours)
        elif not _NAMES_A_RATIO.isdisjoint(cues) and "range" not in cues and "each" not in cues:
            yield from self._ratios(claim, neighbours)
        if claim.relation != "dash" and not claim.is_paired:
            yield from self._aggregates(claim, neighbours, is_percent)
        if "rest" in cues:
            yield from self._remainders(claim, neighbours, is_percent)

    def bases(self, figure: Figure, claim: Claim, neighbours: list[Claim]) -> list[tuple[Figure, bool]]:
        """What a figure is compared with, and whether the text leaves the order of the two open."""
        operands = self._operands
        found = [base for mention in claim.others for base in operands.counterparts(figure, mention)]
        stated = next((other for other in neighbours if other.is_base and other.entries), None)
        if stated and not found:
            found = [Figure.of([entry]) for entry in stated.entries[:MOST_OPERANDS] if _alike(entry, figure, stated)]
        periods = [each.mention for each in claim.bonds if each.mention.kind == "period" and each.strength >= INHERITED and each.mention not in claim.others]
        if not found and (own := figure.entries[0].period):
            found = [base for mention in periods for base in operands.counterparts(figure, mention) if (p := base.entries[0].period) and p.last < own.first]
        is_beside = stated and not claim.others and all(base.entries[0].label is not figure.entries[0].label for base in found)
        if (not found or is_beside) and not any(mention.kind == "period" and mention.is_firm for mention in claim.others):
            found = found + operands.earlier(figure)
        is_open = not found and claim.direction and claim.direction.kind in ("up", "down") and claim.direction.word.endswith(("er", "more", "less")) or "gap" in claim.cues or "versus" in claim.cues or "by" in claim.cues or claim.interval.unit or claim.quantity.form == "multiple" or "cell" in claim.cues
        if not is_open or (found and claim.direction and claim.direction.kind in ("up", "down") and "gap" not in claim.cues):
            return [(base, False) for base in found if comparable(figure.unit, base.unit)]
        level = [other.entries for other in neighbours if len(other.entries) <= 2 and other.change != "sure" and not (found and "cell" in claim.cues)]
        open_ended = [Figure.of([entry]) for entries in level for entry in entries if entry not in figure.entries and (entry.label is figure.entries[0].label or entry.place is figure.entries[0].place)]
        named = [each.mention for each in claim.bonds if each.strength >= LATER and each.mention.is_firm and each.mention.kind != "period"]
        open_ended += [base for mention in named if figure.entries[0] not in mention.entries for base in operands.counterparts(figure, mention)]
        open_ended += [] if found else operands.opposite(figure)
        pairs = [(base, False) for base in found] + [(base, True) for base in open_ended]
        return [pair for pair in pairs if comparable(figure.unit, pair[0].unit) and pair[0].entries != figure.entries]

    def _changes(self, claim: Claim, neighbours: list[Claim]) -> Iterator[Derived]:
        for figure in self._operands.figures(claim, neighbours):
            for base, is_reversible in self.bases(figure, claim, neighbours):
                own, other = figure.entries[0], base.entries[0]
                if own.period and other.period and own.period.last < other.period.first or not set(figure.entries).isdisjoint(base.entries):
                    continue
                old = in_unit(base.value, base.unit, figure.unit)
                is_rate = figure.unit is not None and figure.unit.kind == "percent"
                pair = figure, base
                if claim.quantity.form == "multiple":
                    if old:
                        yield Derived("ratio", figure.value / old, _TIMES, pair, is_reversible)
                    if is_reversible and figure.value:
                        yield Derived("ratio", old / figure.value, _TIMES, (base, figure), True)
                    continue
                if old and claim.interval.unit and claim.interval.unit.kind == "percent":
                    yield Derived("change", 100 * (figure.value - old) / abs(old), PERCENT, pair, is_reversible)
                    if claim.quantity.form == "fraction":  # "half the rate on placebo"
                        yield Derived("share", 100 * figure.value / old, PERCENT, pair)
                unit = POINTS if is_rate else figure.unit and figure.unit._replace(offset=Decimal(0))
                yield Derived("difference", figure.value - old, unit, pair, is_reversible)

    def _shares(self, claim: Claim, neighbours: list[Claim]) -> Iterator[Derived]:
        operands = self._operands
        named = claim.relation == "aside" or not {"share", "of", "cell"}.isdisjoint(claim.cues) or claim.quantity.form == "fraction"
        partner = claim.partner if claim.relation == "aside" else None
        parts = [Figure.of([entry]) for entry in partner.entries[:MOST_OPERANDS]] if partner else []
        parts = parts or operands.figures(claim, neighbours, skip=claim.whole)
        if claim.whole:
            parts += operands.figures(claim, neighbours)
        stated = [Figure.of([e]) for other in neighbours if len(other.entries) <= 2 for e in other.entries]
        for part in dict.fromkeys(parts):
            if (part.unit and part.unit.kind == "percent") or (not part.unit and part.value % 1 and "share" not in claim.cues):
                continue
            wholes = []
            if claim.whole:
                wholes += operands.counterparts(part, claim.whole) if part.entries[0] not in claim.whole.exact else []
            if named:
                wholes += [total for figure in [part, *wholes] for total in operands.wholes(figure)]
                wholes += [base for each in claim.bonds if each.mention.kind == "label" and each.strength >= SENTENCE and each.mention.is_firm and part.entries[0] not in each.mention.entries for base in operands.counterparts(part, each.mention)]
            wholes += operands.population(part)
            wholes += [other for other in stated if other.entries != part.entries and (named or other.value > part.value)]
            if "total" in claim.cues and "cell" in claim.cues:
                wholes.append(part)
            for whole in dict.fromkeys(wholes):
                if whole.value and comparable(part.unit, whole.unit):
                    share = 100 * part.value / in_unit(whole.value, whole.unit, part.unit)
                    yield Derived("share", share, PERCENT, (part, whole))

    def _ratios(self, claim: Claim, neighbours: list[Claim]) -> Iterator[Derived]:
        """One measure per another: "$147 per order"."""
        operands = self._operands
        stated = [Figure.of([e]) for other in neighbours if len(other.entries) <= 2 for e in other.entries]
        for figure in operands.figures(claim, neighbours, skip=claim.whole):
            divisors = operands.counterparts(figure, claim.whole) if claim.whole else stated
            for divisor in divisors if claim.whole or len(figure.entries) == 1 else ():
                if divisor.value and divisor.entries != figure.entries:
                    unit = None if figure.unit and figure.unit.kind == "money" and comparable(figure.unit, divisor.unit) and divisor.unit else figure.unit
                    yield Derived("ratio", figure.value / divisor.value, unit, (figure, divisor))

    def _aggregates(self, claim: Claim, neighbours: list[Claim], is_percent: bool) -> Iterator[Derived]:
        """Totals and means. A measure named without its subjects is their total."""
        cues = claim.cues
        selections = self._operands.selections(claim)
        groups = [group for selected in selections for group in _by_measure(selected)]
        listed = [each for each in claim.bonds if each.strength >= INHERITED and each.mention.is_firm and each.mention not in claim.others]
        if len(listed) > 1:  # "agreed or strongly agreed"
            for kind in {entry.unit for selected in selections for entry in selected}:
                same = {entry for selected in selections for entry in selected if entry.unit == kind}
                if 1 < len(same) <= MOST_OPERANDS and ("total" in cues or "and" in cues):
                    groups.append(by_name(same))
        if not cues.isdisjoint(("total", "mean")):
            stated = [other.entries[0] for other in neighbours if len(other.entries) == 1 and not other.is_base]
            for each in listed:
                if each.mention.kind == "label" and each.mention.is_whole and each.strength >= SENTENCE:
                    stated = [entry for entry in stated if entry in each.mention.exact] or stated
            groups += [group for group in _by_unit(stated) if len(group) > 1]
            groups += [whole.entries for selected in selections if len(selected) == 1 for whole in self._operands.parts(next(iter(selected)))]
        elif not any(len(selected) == 1 for selected in selections) or any(other.is_size for other in neighbours):  # "38 were randomised to one arm (18) or the other (20)"
            stated = [other.entries[0] for other in neighbours if other.entries and len({e.value for e in other.entries}) == 1]
            groups += [group for group in _by_unit(stated) if is_additive(group) and len({e.period for e in group}) == 1]
        for group in groups:
            figure = Figure.of(group)
            is_rate = figure.unit is not None and figure.unit.kind == "percent"
            if "mean" in cues:
                yield Derived("mean", figure.value / len(group), figure.unit, (figure,))
            is_amount = figure.unit is None or figure.unit.kind in ("count", "money", "mass", "energy", "volume")
            if is_amount or not cues.isdisjoint(("total", "and") if is_rate else ("total",)):
                yield Derived("total", figure.value, figure.unit, (figure,))

    def _remainders(self, claim: Claim, neighbours: list[Claim], is_percent: bool) -> Iterator[Derived]:
        """ "The remaining 21%", "the other 90"."""
        stated = [other.entries[0] for other in neighbours if len(other.entries) == 1]
        for group in _by_unit(stated):
            largest = max(group, key=lambda entry: entry.value)
            if is_percent and largest.unit and largest.unit.kind == "percent":
                for parts in (group[:1], group):
                    yield Derived("rest", 100 - Figure.of(parts).value, PERCENT, (Figure.of(parts),))
                continue
            splits = [(Figure.of([entry]), whole) for entry in group for whole in (*self._operands.wholes(Figure.of([entry])), *self._operands.population(Figure.of([entry])))]
            splits += [(Figure.of(group), whole) for _, whole in splits[:1]]
            if len(group) > 1:
                splits.append((Figure.of(set(group) - {largest}), Figure.of([largest])))
            for part, whole in splits:
                rest = whole.value - part.value
                if is_percent and whole.value:
                    yield Derived("share", 100 * rest / whole.value, PERCENT, (Figure(rest, part.unit, part.entries), whole))
                else:
                    yield Derived("rest", rest, whole.unit, (part, whole))


def _alike(entry: Entry, figure: Figure, stated: Claim) -> bool:
    """Whether a stated base is this figure's."""
    own = figure.entries[0]
    if stated.partner and stated.partner.entries:
        return own in stated.partner.entries or (entry.label is own.label and entry.place is own.place)
    return entry is not own and (entry.label is own.label or entry.place is own.place)


def _by_measure(selected: frozenset[Entry]) -> list[list[Entry]]:
    """The sets of parts among some facts: all of one measure, and those of each period."""
    groups: dict[object, list[Entry]] = {}
    for entry in by_name(selected):
        groups.setdefault((entry.label, entry.unit), []).append(entry)
    for entry in by_name(selected):
        groups.setdefault((entry.label, entry.unit, entry.period), []).append(entry)
    return [group for group in groups.values() if is_additive(group)]


def _by_unit(entries: list[Entry]) -> list[list[Entry]]:
    groups: dict[Unit | None, list[Entry]] = {}
    for entry in dict.fromkeys(entries):
        groups.setdefault(entry.unit, []).append(entry)
    return list(groups.values())
