"""Which subjects or rows a claim is about, and which it leaves a total to run over."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from numguard_spacy.facts.names import Name, term_weight
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import Across, Combined, How
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.naming import is_pooled, is_reference, says
from numguard_spacy.grounding.candidates.reading import Doubt, Reading
from numguard_spacy.grounding.measures import kind_of
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.objections import SAID
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Claim
from numguard_spacy.grounding.tokens import Token

MOST_TOGETHER = 200
_STEPS = {
    "sum": "total",
    "mean": "mean",
    "median": "mean",
    "max": "extreme",
    "min": "extreme",
    "count": "count",
}


class Selection:
    def __init__(self, kin: Kin, scorer: Scorer) -> None:
        self._kin, self._scorer, self._claim = kin, scorer, scorer.claim

    def unsaid(self, series: Series) -> frozenset[str]:
        """The subjects' facets that the claim says nothing of."""
        is_said = self._says(series)
        return frozenset(key for key in self._kin.subject_keys(series) if not is_said(series.facets[key]))

    def _says(self, series: Series) -> Callable[[Name], bool]:
        if series.is_record:
            return self._singled_out.__contains__
        if is_pooled(self._claim):  # which overrules a subject from elsewhere in the sentence
            return lambda name: self._scorer.is_said(name) and not name.terms.isdisjoint(self._own_terms)
        return self._scorer.is_said

    @cached_property
    def _own_terms(self) -> set[str]:
        own = (m for _, at, m in self._claim.attached if at in (*OWN, "heading") or not m.owner)
        return {term for mention in own for word in mention.words for term in word.terms}

    def with_same_words(self, series: Series) -> list[Series]:
        """The siblings that the words fit as well: each dose of one drug, or all but the placebo."""
        is_active = says(self._claim, "active") and not is_reference(series)
        for key, name in series.facets.items():
            said = name.terms & self._near_terms
            is_a_subject = (
                key != LABEL
                or kind_of(series) == "percent"
                or (is_pooled(self._claim) and len(series.facets) > 1)
            )
            if not (is_active or 1 in map(term_weight, said)) or said == name.terms or not is_a_subject:
                continue
            group = self._kin.group(series, [name])
            if len(group) > MOST_TOGETHER or not (said or any(map(is_reference, group))):
                continue
            others = [
                each
                for each in group
                if each is not series
                and said <= each.terms
                and is_reference(each) == is_reference(series)
                and not any(own.is_total for own in each.names - series.names)
            ]
            if others and not (series.is_record and (key == LABEL or len(others) == len(group) - 1)):
                return others
        return []

    @cached_property
    def _near_terms(self) -> set[str]:
        near = (m for _, at, m in self._claim.attached if at not in (*CONTEXT, "base", "remote"))
        return {term for mention in near for word in mention.words for term in word.terms}

    def is_identified(self, series: Series) -> bool:
        """Whether the text says anything of which row a record is in."""
        keys = self._kin.subject_keys(series)
        others = [s for s in self._kin.across(series, frozenset(keys))[:2] if s is not series]
        return not others or any(
            self._scorer.coverage(name) > SAID for name in series.names - others[0].names
        )

    def is_named(self, series: Series) -> bool:
        """Whether the text means its measure."""
        return series.measure is None or self._scorer.coverage(series.measure) >= SAID

    def listed(self, siblings: list[Series]) -> list[Series]:
        """Those that have a word of their own in the claim's phrase, or before it, and no other number."""
        claim = self._claim
        mentions = [
            m
            for _, at, m in claim.attached
            if at in (*OWN, "lead", "later") and m.owner in (None, claim.token)
        ]
        terms = {term for mention in mentions for word in mention.words for term in word.terms}
        shared = frozenset.intersection(*(each.terms for each in siblings))
        found = [each for each in siblings if not claim.items and each.terms & terms - shared]
        in_full = [each for each in found if each.terms - shared <= terms]
        return in_full if len(in_full) > 1 else found

    def is_as_said(self, series: Series, other: Series) -> bool:
        """Whether the claim names both of two siblings, or neither."""
        one, two = (
            any(map(self._says(series), a.names - b.names)) for a, b in ((series, other), (other, series))
        )
        return one == two or is_a_whole(self._claim)

    def with_all_said(self, series: Series) -> Series | None:
        """The cell of its column that meets most of the sentence's conditions, however far off."""
        mask = self._kin.column(series)
        for _, position, mention in self._claim.attached:
            if (
                position not in CONTEXT
                and position != "base"
                and mention.is_subject
                and _singles_out(mention)
            ):
                mask = mask & mention.meaning.series or mask
        return self._kin.first(mask)

    def scopes(self, series: Series) -> Iterator[tuple[frozenset[str], bool]]:
        """The facets that a total may run over, and whether the words ask for just that."""
        unsaid, claim = self.unsaid(series), self._claim
        yield unsaid, True
        if (
            is_pooled(claim)
            and len(series.facets) > 1
            and not (unsaid or series.is_record or self.is_named(series))
        ):
            yield frozenset([LABEL]), False  # the groups may be the columns that give the labels
        said = [key for key in self._kin.subject_keys(series) if key not in unsaid]
        is_whole = is_a_whole(claim)
        if said and (is_whole or (series.is_record and "pronoun" not in claim.cues)):
            positions = () if is_whole else OWN if "total" in claim.cues else (*OWN, "lead", "heading")
            firm = {n for _, at, m in claim.attached if at in positions for n in m.meaning.names}
            loose = [key for key in said if series.facets[key] not in firm]
            for keys in dict.fromkeys([frozenset(loose), *(frozenset([key]) for key in loose[:3])]):
                if keys:
                    yield unsaid | keys, False

    def over(self, series: Series, keys: frozenset[str], how: How, is_rival: bool = True) -> Reading:
        formula, coverage = Across(self._kin, series, keys, how), self._scorer.coverage
        parts = formula.parts
        sample = parts[0], parts[len(parts) // 2], parts[-1]
        unsaid = [series.facets[key] for key in self.unsaid(series)]
        waived = frozenset(n for n in unsaid if not (coverage(n) and all(n in s.names for s in sample)))
        # "The 93 counties": a word that every row's name has is true of their total.
        words = tuple(
            token
            for token in self._claim.after[:3]
            if all(any(n.terms & token.terms for n in s.names - series.names or waived) for s in sample)
        )
        if how == "sum" and series.is_record:
            words += self._counted_before
        # A row that the sentence before names may still be the subject.
        is_open = series.is_record and any(coverage(name) > SAID for name in waived)
        return Reading(
            formula, series, "implied", (), waived, is_rival and not is_open, words, False, (_STEPS[how],)
        )

    def together(
        self, series: Series, others: Sequence[Series], step: str, doubt: Doubt, is_rival: bool
    ) -> Reading:
        """Its sum, or mean, with some siblings. The text need not say what tells them apart."""
        formula = Combined((series, *others), "mean" if "mean" in self._claim.cues else "sum")
        unsaid = frozenset(n for n in series.names - others[0].names if not self._says(series)(n))
        explained = tuple(others) if step == "listed subset" else ()
        return Reading(formula, series, doubt, explained, unsaid, is_rival, steps=(step,))

    @cached_property
    def _counted_before(self) -> tuple[Token, ...]:
        """The words of the rows that a total is of: "3 overdue invoices totalling $900"."""
        claim, count = self._claim, self._claim.previous
        is_total = "total" in claim.cues or any(token.text == "worth" for token in claim.before[:2])
        if not (count and count.kind == "bare" != claim.kind and is_total):
            return ()
        return tuple(noun.token for noun in count.nouns if noun.pattern == "counted")

    @cached_property
    def _singled_out(self) -> set[Name]:
        """The names that the claim's sentence or headings say. "Orders" says no "order 54"."""
        return {
            name
            for _, position, mention in self._claim.attached
            if (position not in CONTEXT or position == "heading") and _singles_out(mention)
            for name in mention.meaning.names
        }


def _singles_out(mention: Mention) -> bool:
    return mention.is_whole or (mention.is_firm and len(mention.meaning.names) == 1)


def is_a_whole(claim: Claim) -> bool:
    """ "32 of your 89 hires", "of the 415 treated": the subjects around are those of the part."""
    before = [token for token in claim.before[:4] if token.stem or token.quantity or "of" in token.cues]
    is_after_of = bool(before) and "of" in before[0].cues and (len(before) == 1 or bool(before[1].quantity))
    return claim.tie == "out of" or (is_after_of and claim.kind != "percent")
