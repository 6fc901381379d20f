"""What a series may stand for in a claim: itself, a total, a mean, a remainder or a count of rows."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from heapq import nlargest, nsmallest
from itertools import pairwise

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Across, Combined, Joined, Mapped, Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.naming import count_in, is_in_points, is_pooled, says
from numguard_spacy.grounding.candidates.reading import Reading as Reading
from numguard_spacy.grounding.candidates.records import has_numbers, latest_value
from numguard_spacy.grounding.candidates.row_formulas import Distinct
from numguard_spacy.grounding.candidates.selection import MOST_TOGETHER, Selection
from numguard_spacy.grounding.figures import Formula
from numguard_spacy.grounding.measures import (
    is_a_ratio,
    is_a_version,
    is_additive,
    is_nameless,
    kind_of,
    names_a_count,
)
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.text.words import stem, stems

_MOST_NAMED = 8  # parts whose words a sum is credited with
_SHARE = stem("share")
_OF = len(" of the ") + 1
_LARGEST_FRACTION = 3  # a growth of 2.5 may be 250%


class Operations:
    """The amounts of one claim."""

    def __init__(self, kin: Kin, scorer: Scorer, selection: Selection) -> None:
        self._selection = selection
        self._kin, self._scorer, self._claim = kin, scorer, scorer.claim

    def amounts(self, series: Series) -> Iterator[Reading]:
        if has_numbers(series):
            yield Reading(Stored(series, "mean" in self._claim.cues and "mean" not in series.roles), series)
            yield from self._as_percent(series)
            yield from self._over_unsaid(series)
            yield from self._over_named(series)
            yield from self._over_ranked(series)
            yield from self._less_excluded(series)
        yield from self._count_of_rows(series)

    def totals(self, series: Series, name: Name) -> Iterator[tuple[Formula, tuple[Series, ...]]]:
        """The total over one facet: the one stated, a sibling that is called the total, or the sum."""
        if total := self._kin.without(series, name):
            yield Stored(total), (total,)
            return
        across = Across(self._kin, series, self._kin.keys_of(series, [name]), "sum")
        totals = [
            s
            for s in across.parts[:MOST_TOGETHER]
            if s is not series and all(n.is_total for n in s.names - series.names)
        ]
        yield from ((Stored(total), (total,)) for total in totals[:2])
        if len(across.parts) > 1 and not totals:
            yield across, ()

    def _as_percent(self, series: Series) -> Iterator[Reading]:
        """A number near 1 with no unit may be a fraction, whatever its name."""
        if (
            series.unit is None
            and self._claim.kind in ("percent", "points")
            and series.table
            and not is_a_ratio(series)
        ):
            values = [entry.value for entry in series.entries[-20:] if isinstance(entry.value, Decimal)]
            if any(map(figures.has_decimals, values)) and max(map(abs, values)) < _LARGEST_FRACTION:
                yield Reading(
                    Mapped(Stored(series), figures.in_percent),
                    series,
                    "implied",
                    is_rival=False,
                    steps=("fraction",),
                )

    def _over_unsaid(self, series: Series) -> Iterator[Reading]:
        """A measure with no subject is its total; with "average" its mean; with "highest" its highest."""
        cues = self._claim.cues
        for keys, is_asked in self._selection.scopes(series):
            for how in ("max", "min", "median"):
                if (
                    how in cues
                    and how not in series.roles
                    and is_asked
                    and (how != "median" or series.is_record)
                ):
                    yield self._selection.over(series, keys, how)._replace(doubt="named")
            if not keys or len(self._kin.across(series, keys)) < 2 or is_a_version(series, keys):
                continue
            if "mean" in cues or ("mean" in self._claim.all_cues and series.is_record):
                mean = self._selection.over(series, keys, "mean", is_asked and "mean" in cues)
                yield mean if series.is_record else mean._replace(is_rival=False)
            is_summed = cues.isdisjoint(("mean", "median"))
            if is_summed and kind_of(series) == "percent" and _SHARE in series.terms and len(keys) == 1:
                yield self._selection.over(series, keys, "sum", is_rival=False)  # shares of one market
            if (is_summed or "total" in cues) and is_additive(series) and not self._has_total(series, keys):
                total = self._selection.over(series, keys, "sum", is_asked and is_summed)
                yield (
                    self._called(total)
                    if len(keys) == 1 or series.is_record
                    else total._replace(doubt="guessed")
                )

    def _has_total(self, series: Series, keys: frozenset[str]) -> bool:
        if len(keys) > 1 or "total" in self._claim.cues:
            return False
        return any(self._kin.without(series, series.facets[key]) for key in keys if key in series.facets)

    def _over_named(self, series: Series) -> Iterator[Reading]:
        """ "North and South together", and "the two dose groups" where both have that word."""
        claim, is_total = self._claim, "total" in self._claim.all_cues
        if not (
            is_additive(series) or "mean" in claim.cues or claim.kind == "percent" or is_in_points(claim)
        ):
            return
        others = self._named(series, claim.together)
        is_asked = is_total or (bool(others) and any(mention.is_subject for mention in claim.together))
        groups = [others or self._selection.with_same_words(series)]
        if not others and is_total and series.is_record:
            groups.append(
                self._named(series, [m for _, _, m in claim.attached if m.is_subject and m.is_firm])
            )
        for group in filter(None, groups):
            # With no word for a total, the parts explain no more words than one does, which may be meant.
            reading = self._selection.together(series, group, "named subset", "named", is_asked)
            reading = reading._replace(
                others=tuple(group[:_MOST_NAMED]) if is_total else (), waived=frozenset()
            )
            yield self._called(reading)

    def _called(self, total: Reading) -> Reading:
        """A group's size is that of all the groups, where the text names none."""
        is_size = "size" in total.series.roles and total.waived and not self._claim.token.bracket
        is_called = is_size or is_pooled(self._claim) or says(self._claim, "active")
        return total.then(total.formula, "called a total") if is_called else total

    def _named(self, series: Series, mentions: list[Mention]) -> list[Series]:
        found = (
            self._kin.named(series, mention, around=self._scorer.said)
            for mention in mentions
            if mention.meaning.keys & series.facets.keys() and not mention.meaning.series >> series.id & 1
        )
        return list(dict.fromkeys(filter(None, found)))

    def _over_ranked(self, series: Series) -> Iterator[Reading]:
        """ "The top three", "the two smallest"."""
        if not self._ranked or not (is_additive(series) or "mean" in self._claim.cues):
            return
        count, is_top = self._ranked
        keys = frozenset(self._kin.subject_keys(series))
        parts = [part for part in self._kin.across(series, keys) if has_numbers(part)]
        if len(parts) >= count:
            chosen = (nlargest if is_top else nsmallest)(count, parts, key=latest_value)
            formula = Combined(tuple(chosen), "mean" if "mean" in self._claim.cues else "sum")
            yield self._selection.over(series, keys, "sum", is_rival=False).then(formula, "named subset")

    @cached_property
    def _ranked(self) -> tuple[int, bool] | None:
        """How many subjects the claim is about, and whether those are the highest."""
        claim = self._claim.head or self._claim
        is_ranked = says(claim, "top") or says(claim, "bottom")
        tokens = [*reversed(claim.before), *claim.after] if is_ranked else []
        for pair in pairwise(tokens):
            for word, number in (pair, pair[::-1]):
                if word in (*says(claim, "top"), *says(claim, "bottom")) and (count := count_in(number)):
                    return count, word in says(claim, "top")
        return None

    def _less_excluded(self, series: Series) -> Iterator[Reading]:
        """ "Excluding North", "the rest"."""
        claim = self._claim
        if not ((claim.excluded or "rest" in claim.cues or says(claim, "less")) and is_additive(series)):
            return
        for key, name in series.facets.items():
            is_excluded = any(name in mention.meaning.names for mention in claim.excluded)
            if is_excluded or ("rest" in claim.cues and key != LABEL):
                for whole, _ in self.totals(series, name):
                    rest = Joined(whole, Stored(series), figures.rest)
                    yield Reading(rest, series, "named" if is_excluded else "guessed", steps=("remainder",))
        for word in says(claim, "less"):  # "revenue net of refunds"
            taken = [m for _, _, m in claim.attached if m.is_whole and 0 < m.words[0].start - word.end < _OF]
            for other in self._named(series, taken[:1]):
                net = Joined(Stored(series), Stored(other), figures.less_cost)
                yield Reading(net, series, "implied", (other,), is_rival=False, steps=("remainder",))

    def _count_of_rows(self, series: Series) -> Iterator[Reading]:
        """Only where no column counts what the claim does, so that a row can be one of those things."""
        claim, quantity = self._claim, self._claim.quantity
        is_count = claim.kind == "bare" and quantity.step >= 1 and "mean" not in claim.cues
        if not series.is_record or not (is_count or claim.kind == "percent"):
            return
        counted = [noun.token for noun in claim.nouns if noun.pattern == "counted"][-1:]
        if claim.motion == "change" and not self._says_a_row(series):
            return
        for cell in (series, *self._kin.row(series)):
            label = cell.facets.get(LABEL)
            is_counted = label and any(not label.terms.isdisjoint(token.terms) for token in counted)
            if (is_counted or is_nameless(cell)) and (
                names_a_count(cell) or (cell.unit and cell.unit.kind == "count")
            ):
                return
        may_be_one = quantity.form == "words" or quantity.value == 1 or self._says_a_row(series)
        measures = series.names - {series.facets[key] for key in self._kin.subject_keys(series)}
        for keys, _ in self._selection.scopes(series):
            if len(self._kin.across(series, keys)) > 1 or len(series.entries) > 1 or may_be_one:
                reading = self._selection.over(series, keys, "count", is_rival=False)
                if (key := self._counted_key(series)) and isinstance(reading.formula, Across):
                    reading = reading._replace(formula=Distinct(reading.formula, key))
                words = tuple(token for token in says(claim, "rows") if token in claim.after[:2])
                yield reading._replace(waived=reading.waived | measures, words=reading.words + words)

    def _counted_key(self, series: Series) -> str | None:
        """The facet whose values a bare number counts: "12 customers", in a table of their orders."""
        nouns = [noun.token for noun in self._claim.nouns if noun.pattern == "counted"][:2]
        terms = {term for token in nouns for term in (token.stem, *token.terms)}
        keys = (key for key in self._kin.subject_keys(series) if not terms.isdisjoint(stems(key)))
        return next(keys, None) if self._claim.kind == "bare" else None

    def _says_a_row(self, series: Series) -> bool:
        """Whether a noun of the claim is what the table, or its rows' ids, are named after."""
        terms = {*stems(" ".join(series.facets)), *(term for name in series.context for term in name.terms)}
        return any(noun.token.stem in terms for noun in self._claim.nouns)
