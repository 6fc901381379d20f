"""The formulas that a claim's words name, over the series that its words select. Nothing else is tried."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Literal, NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import (
    Combined,
    Formula,
    Quotient,
    Rest,
    Rows,
    Stored,
    is_record,
)
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.figures import PERCENT
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.scoring import SAID, Scorer
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.quantities.quantity import ONE

Doubt = Literal["named", "implied", "guessed"]
_MOST_SUBJECTS = 4  # facets of one series that are each tried as the one that a share or a change runs over


class Reading(NamedTuple):
    """One way to work out a claim."""

    formula: Formula
    series: Series  # whose names the words are compared with
    doubt: Doubt = "named"
    others: tuple[Series, ...] = ()  # more series that explain words
    waived: frozenset[Name] = frozenset()  # names that it runs over, so that the text need not say them

    def then(self, formula: Formula, doubt: Doubt, *others: Series) -> "Reading":
        worse = max(self.doubt, doubt, key=("named", "implied", "guessed").index)
        return Reading(formula, self.series, worse, (*self.others, *others), self.waived)


class Operations:
    """The readings of one claim."""

    def __init__(self, index: FactIndex, kin: Kin, scorer: Scorer, margin_base: Mention | None) -> None:
        self._index, self._kin, self._scorer, self._margin_base = index, kin, scorer, margin_base
        self._claim = scorer.claim

    def amounts(self, series: Series) -> Iterator[Reading]:
        """The series itself, and the totals, means and counts that it stands for."""
        yield Reading(Stored(series, "mean" in self._claim.cues and "mean" not in series.roles), series)
        yield from self._over_unsaid(series)
        yield from self._over_named(series)
        yield from self._less_excluded(series)
        yield from self._count_of_rows(series)

    def quotients(self, reading: Reading) -> Iterator[Reading]:
        """The shares and rates of an amount."""
        claim, series = self._claim, reading.series
        is_percent = bool(series.unit and series.unit.kind == "percent") and not isinstance(
            reading.formula, Rows
        )
        if claim.kind in ("percent", "points") or _may_be_percent(claim):
            if not is_percent and (claim.motion != "change" or claim.kind == "points"):
                yield from self._shares(reading)
        if "per" in claim.cues or claim.quantity.per:
            yield from self._rates(reading)

    def _unsaid(self, series: Series) -> frozenset[Name]:
        return frozenset(
            n for key, n in series.facets.items() if key != LABEL and not self._scorer.is_said(n)
        )

    def _over_unsaid(self, series: Series) -> Iterator[Reading]:
        """A measure with no subject is its total; with "average" its mean; with "highest" its highest."""
        cues, unsaid = self._claim.cues, self._unsaid(series)
        parts = self._kin.group(series, unsaid) if unsaid else (series,)
        for how in ("max", "min"):
            if how in cues and how not in series.roles:
                yield Reading(Combined(parts, how), series, "named", (), unsaid)
        if len(parts) > 1 and "mean" in cues:
            yield Reading(
                Combined(parts, "mean"), series, "implied" if is_record(series) else "guessed", (), unsaid
            )
        elif len(parts) > 1 and is_additive(series) and not self._has_total(series, unsaid):
            yield Reading(
                Combined(parts, "sum"),
                series,
                "implied" if len(unsaid) == 1 or is_record(series) else "guessed",
                (),
                unsaid,
            )

    def _has_total(self, series: Series, unsaid: frozenset[Name]) -> bool:
        return (
            len(unsaid) == 1
            and self._kin.without(series, *unsaid) is not None
            and "total" not in self._claim.cues
        )

    def _over_named(self, series: Series) -> Iterator[Reading]:
        """ "North and South together", and "the two dose groups" where both have that word."""
        claim = self._claim
        named = [
            m
            for m in claim.together
            if m.meaning.keys & series.facets.keys() and (m.is_subject or "total" in claim.all_cues)
        ]
        others = [
            other
            for m in named
            if not m.meaning.series >> series.id & 1 and (other := self._kin.named(series, m))
        ]
        if not others and "total" in claim.all_cues:
            for key, name in series.facets.items():
                if key != LABEL and 0 < (share := self._scorer.coverage(name)) < 0.95:
                    group = self._kin.group(series, [name])[:_MOST_TOGETHER]
                    others += [
                        s
                        for s in group
                        if s is not series
                        and all(self._scorer.coverage(n) >= share - 0.1 for n in s.names - series.names)
                    ]
        if others and (is_additive(series) or "mean" in claim.cues or claim.kind == "percent"):
            how: Literal["sum", "mean"] = "mean" if "mean" in claim.cues else "sum"
            # The parts explain no more words than one of them does, which may be what is meant.
            extra = tuple(others) if "total" in claim.all_cues else ()
            yield Reading(Combined((series, *others), how), series, "named", extra)

    def _less_excluded(self, series: Series) -> Iterator[Reading]:
        """ "Excluding North", "the rest"."""
        claim = self._claim
        for key, name in series.facets.items():
            is_excluded = any(name in mention.meaning.names for mention in claim.excluded)
            if (is_excluded or ("rest" in claim.cues and key != LABEL)) and is_additive(series):
                for whole, _ in self._totals(series, name):
                    yield Reading(Rest(whole, Stored(series)), series, "named" if is_excluded else "guessed")
        if "lacking" in claim.cues and is_additive(series):
            for size in self._kin.sizes(series):
                yield Reading(Rest(Stored(size), Stored(series)), series, "implied")

    def _count_of_rows(self, series: Series) -> Iterator[Reading]:
        label = series.facets.get(LABEL)
        if self._claim.kind in ("bare", "percent") and is_record(series):
            if series.entries[0].value is None or not label or self._scorer.coverage(label) < SAID:
                waived = self._unsaid(series) | ({label} if label else set())
                yield Reading(
                    Rows(self._kin.rows(series, series.names - waived)), series, "implied", (), waived
                )

    def _totals(self, series: Series, name: Name) -> Iterator[tuple[Formula, tuple[Series, ...]]]:
        """The total over one facet: the one stated, a sibling that is called the total, or the sum."""
        if total := self._kin.without(series, name):
            yield Stored(total), (total,)
            return
        group = self._kin.group(series, [name])
        totals = [
            s
            for s in group[:_MOST_TOGETHER]
            if s is not series and all(n.is_total for n in s.names - series.names)
        ]
        yield from ((Stored(total), (total,)) for total in totals[:2])
        if len(group) > 1 and not totals:
            yield Combined(group, "sum"), ()

    def _shares(self, reading: Reading) -> Iterator[Reading]:
        claim, series = self._claim, reading.series
        share = partial(Quotient, reading.formula, unit=PERCENT)
        in_whole = {name for mention in claim.whole for name in mention.meaning.names}
        if isinstance(reading.formula, Rows):
            said = series.names - reading.waived
            for names in {said & in_whole, *(said - {name} for name in said - in_whole)}:
                yield reading.then(share(Rows(self._kin.rows(series, names))), "implied")
            return
        wholes = [
            *claim.whole,
            *([self._margin_base] if "margin" in claim.cues and self._margin_base else []),
        ]
        for mention in wholes:
            if mention.meaning.names and series.names.isdisjoint(mention.meaning.names):
                if whole := self._kin.named(series, mention):
                    yield reading.then(share(Stored(whole)), "named", whole)
        for role in sorted(claim.base_roles - series.roles) if claim.is_share else ():  # "96% of target"
            if whole := self._kin.as_role(series, series.roles | {role}):
                yield reading.then(share(Stored(whole)), "named")
        if not is_additive(series):
            return
        if "total" in claim.cues and claim.sentence.table:
            yield reading.then(share(reading.formula), "guessed")
        for key, name in list(series.facets.items())[:_MOST_SUBJECTS]:
            if name not in reading.waived and (name not in in_whole or len(in_whole & series.names) > 1):
                for total, stated in self._totals(series, name):
                    if stated or key != LABEL:
                        yield reading.then(share(total), "implied", *stated)
        for size in self._kin.sizes(series):
            if isinstance(reading.formula, Combined):
                sizes = [
                    found[0]
                    for part in reading.formula.parts[:_MOST_TOGETHER]
                    if (found := self._kin.sizes(part))
                ]
                yield reading.then(share(Combined(tuple(sizes), "sum")), "implied")
                break
            yield reading.then(share(Stored(size)), "implied")

    def _rates(self, reading: Reading) -> Iterator[Reading]:
        series, per = reading.series, self._claim.quantity.per
        base = Decimal(per) if per and per.isdigit() else ONE
        for mention in self._claim.whole:
            if series.names.isdisjoint(mention.meaning.names) and (
                whole := self._kin.named(series, mention, any_unit=True)
            ):
                yield reading.then(
                    Quotient(reading.formula, Stored(whole), series.unit, base), "named", whole
                )


def _may_be_percent(claim: Claim) -> bool:
    """The 30.0 of "63 (30.0)"."""
    is_alone = not any(token.quantity or token.in_name for token in claim.after[:1])
    return claim.kind == "bare" and claim.tie == "bracket" and is_alone and not claim.quantity.lead


_MOST_TOGETHER = 200
MARGIN_BASE: str = lexicon.load("words")["margin_base"]
