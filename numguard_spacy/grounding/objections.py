"""The words beside a number that a series has nothing for. "Footfall was 5" speaks against every revenue."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cached_property
from itertools import islice

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import PEOPLE, Name, term_weight
from numguard_spacy.facts.series import LABEL, LONG_NAME, Series
from numguard_spacy.grounding.contraries import Contraries
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence, feature
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Claim, Noun
from numguard_spacy.grounding.syntax.nouns import PARTS, PERSONS
from numguard_spacy.grounding.syntax.roles import COMPLETES
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem_set

SAID = 0.5  # of a name, from which on the text is taken to mean it

_NOUN = WEIGHTS["noun"]
_CLOSE = {position: WEIGHTS["position"][position][0] for position in (*OWN, "lead")}
_CLEARLY = 0.2  # how much less of a name is said, than of the one that is meant
_ANY_WORD = 0.7  # of a measure's name, which is enough to show that the text means it
_EACH_WORD = 0.65  # how far each word of a longer name shows that
_SPENDING = stem_set(lexicon.load("measures")["spending"])
_TITLE_WORD = 0.6  # how far a word of its table's title shows that
_NO_MEASURE = 0.5  # how far a fact with no measure is in doubt, where the text has none of its words


class Objections:
    def __init__(
        self, claim: Claim, index: FactIndex, near: Mapping[str, float], said: Mapping[str, float]
    ) -> None:
        self._claim, self._index, self._near, self._said = claim, index, near, said
        self.contraries = Contraries(claim)
        self._silences: dict[object, float] = {}
        # Each with the weight of its position: the names that the figure should have, and the subjects.
        self._own: list[tuple[Mention, float]] = []
        self._firm: list[tuple[Mention, float]] = []
        is_ordered = "respectively" in claim.all_cues or (
            claim.token.bracket and any(item.tie == "versus" for item in claim.items or ())
        )
        self._placed = [
            m for _, at, m in claim.attached if is_ordered and at == "list" and m.is_subject and m.is_firm
        ]
        for _, position, mention in claim.attached:
            is_any = mention.words[-1].stem == "1" and mention.words[0].stem in (
                "least",
                "over",
            )  # "at least one"
            if mention.is_whole and position in _CLOSE and mention not in claim.excluded and not is_any:
                weighed, first = (mention, _CLOSE[position]), mention.words[0]
                is_own = position in OWN or not mention.owner
                if is_own and not (first.cues or first.is_time):
                    self._own.append(weighed)
                if mention.is_subject and (is_own or not claim.has_new_words):
                    self._firm.append(weighed)

    @cached_property
    def _uncounted(self) -> Mapping[str, float]:
        """What the sentence says, less what other numbers count: "5 stores" says nothing of "7 lawsuits"."""
        claim, terms = self._claim, set[str]()
        tied = [other.token for other in (claim, claim.head, *(claim.items or ())) if other]
        for _, position, mention in claim.attached:
            if position not in CONTEXT - {"heading"} and not (
                mention.is_counted and mention.owner not in tied
            ):
                terms.update(*(word.terms for word in mention.words))
        return {term: 1.0 for term in self._near if term in terms or term in PEOPLE}

    def add(
        self,
        found: list[Evidence],
        series: Series,
        explained: frozenset[str],
        waived: Collection[Name],
        apart: Collection[Name],
    ) -> None:
        """`explained` is the terms of the series' names, as far as the text has any word of those.

        A formula runs over the `waived` names. Those that are `apart` also tell its operands from each other.
        """
        claim, key_terms = self._claim, self._index.key_terms
        worst: Evidence | None = None
        for noun in claim.nouns:
            token = noun.token
            is_its_own = token.stem in series.terms or not explained.isdisjoint(token.terms)
            if not (is_its_own or token.names_subject or token.stem in key_terms):
                pattern, force = self._weigh(noun, series, waived)
                if (weight := _NOUN[pattern] * force) < (worst.weight if worst else 0):
                    worst = Evidence(f"other {pattern}", weight, token.start, token.end)
        if worst:
            found.append(worst)
        is_a_statistic = series.roles and ("p" in series.roles or series.roles & claim.roles & COMPLETES)
        for mention, weight in () if is_a_statistic else self._own:
            # It has no such facet at all. Another value of it shows in the scores of its rivals.
            if mention.meaning.keys.isdisjoint(series.facets) and all(
                explained.isdisjoint(word.terms) for word in mention.words
            ):
                kind = "owner" if self._is_owner(mention, series) else "subject"
                kind = kind if mention.is_subject else "measure"
                found.append(_against(f"{kind} that it lacks", mention, weight * min(1, mention.size)))
                break
        for mention, weight in self._firm:
            if not mention.meaning.series >> series.id & 1 and self._names_another(mention, series, apart):
                kind = "number" if _is_numbered_otherwise(mention, series) else "one"
                found.append(_against(f"another {kind} named", mention, weight))
        for mention in self._placed:
            if not mention.meaning.series >> series.id & 1 and self._names_another(mention, series, apart):
                found.append(_against("another one in its place", mention, 1))
        for word in islice(self.contraries.to_names(series), not series.is_prose):
            found.append(feature("contrary word", word.start, word.end))
        is_touched = series.measure and series.measure not in waived and series.measure.terms & explained
        if series.measure and is_touched and (other := self.contraries.other_term(series.measure)):
            found.append(feature("another term", other.start, other.end))

    def _is_owner(self, mention: Mention, series: Series) -> bool:
        """Whether a figure is plainly a subject's own: "North's rent", or any whose table lacks it."""
        before = self._claim.before
        if not mention.is_subject or mention.words[-1] not in before:
            return False
        at = before.index(mention.words[-1])
        is_elsewhere = series.table and not mention.meaning.series & self._index.by_table[series.table]
        return bool(is_elsewhere and series.measure and series.unit) or (
            at > 0 and "owns" in before[at - 1].cues and len(series.facets) == 1
        )

    def _names_another(self, mention: Mention, series: Series, waived: Collection[Name]) -> bool:
        """Whether a mention is of another value of one of its facets: "low dose" for "high dose"."""
        meaning = mention.meaning
        own, most = (
            [series.facets[key] for key in meaning.keys & series.facets.keys()],
            meaning.coverage - _CLEARLY,
        )
        others = (name for key, name in series.facets.items() if key not in meaning.keys)
        if any(all(word.terms & name.terms for word in mention.words) for name in others):
            return False  # "week 24", for "Left before week 24"
        return bool(own) and all(name not in waived and name.coverage(self._said) < most for name in own)

    def _weigh(self, noun: Noun, series: Series, waived: Collection[Name]) -> tuple[str, float]:
        """What kind of objection an unexplained noun is, and how far it holds, from 0 to 1."""
        pattern: str
        pattern, token, beside = noun
        measure, force = series.measure, 0.0
        if (
            ("negative" in token.cues and _is_negative(series))
            or (pattern == "measure" and not token.in_name and self._counts_its_own(series))
            or (
                pattern == "counted"
                and token.stem in PERSONS
                and not token.terms
                and self._is_of_a_group(series)
            )
        ):  # "a loss of 2%"
            pass
        elif pattern in ("counted", "measure", "object"):
            force = self._silence(series, waived, pattern == "counted")
            if (
                token.stem in _SPENDING and _is_negative(series) and measure
            ):  # "spend", for a cost by its name
                force *= measure.coverage(self._said) < SAID
        elif series.is_prose:
            pass
        elif pattern == "modifier" and token.stem in PARTS and beside and _has_parts(series, beside):
            pattern, force = "part", 1
        elif token.terms and not token.is_loose:
            is_kind = pattern == "modifier" and beside and not series.terms.isdisjoint(beside.terms)
            pattern, force = ("kind", 1) if is_kind else (pattern, 0)
        elif pattern in ("place", "owner", "agent"):
            subjects = (name for key, name in series.facets.items() if key != LABEL)
            is_placed = any(name.coverage(self._near) >= SAID for name in subjects)
            force = not is_placed and (pattern != "agent" or self._is_broken_down(series))
        elif (
            measure
            and beside
            and len(measure.terms) <= LONG_NAME
            and not measure.terms.isdisjoint(beside.terms)
        ):
            pattern, force = self._modified(measure, series) if pattern == "modifier" else pattern, 1
        return pattern, force

    def _is_of_a_group(self, series: Series) -> bool:
        """Whether its table gives the sizes of groups, whose members a text may call "women" or "adults"."""
        index = self._index
        return bool(series.table and index.series_as["size"] & index.by_table[series.table])

    def _counts_its_own(self, series: Series) -> bool:
        counted = (noun.token for noun in self._claim.nouns if noun.pattern == "counted")
        return any(token.in_name and token.stem in series.terms for token in counted)

    def _modified(self, measure: Name, series: Series) -> str:
        """What an unknown word makes of the measure after it: another one, a part of it, or nothing."""
        claim = self._claim
        is_spelled = any(
            token.stem in measure.terms for each in claim.attached for token in each.mention.words
        )
        if measure.coverage(self._near) <= SAID or not is_spelled:
            return "measure"  # "recycling rate" is no "waste rate", and an "energy bill" no "billings"
        is_sum = len(measure.terms) == len(series.facets) == 1 and _is_money(series)
        return "part" if is_sum and self._is_broken_down(series) else "modifier"

    def _is_a_title(self, measure: Name, series: Series) -> bool:
        """Whether a label only describes a table, whose other facets say what each figure is."""
        is_shared = len(measure.members) == len(self._index.series) and len(measure.terms) > 2
        return len(series.facets) > 1 and (len(measure.terms) > LONG_NAME or is_shared)

    def _is_broken_down(self, series: Series) -> bool:
        measure = series.measure
        return bool(measure and len(self._index.series[measure.members[0]].facets) > 1)

    def _silence(self, series: Series, waived: Collection[Name], is_counted: bool) -> float:
        """How far the sentence leaves the series' measure unsaid, from 0 to 1."""
        measure, near = series.measure, self._uncounted if is_counted else self._near
        if measure is None or measure in waived or self._is_a_title(measure, series):
            return (
                0
                if any(not name.terms.isdisjoint(near) for name in (*series.names, *series.context))
                else _NO_MEASURE
            )
        if (key := (measure, series.context, is_counted)) not in self._silences:
            self._silences[key] = _unsaid(measure, series.context, near)
        return self._silences[key]


def _unsaid(measure: Name, context: tuple[Name, ...], near: Mapping[str, float]) -> float:
    said = measure.terms.intersection(near)
    share = max(measure.coverage(near) / _ANY_WORD, _EACH_WORD * sum(map(term_weight, said)))
    if share < 1 and any(
        term_weight(term) == 1 for name in context for term in name.terms.intersection(near)
    ):
        share += _TITLE_WORD
    return max(0.0, 1 - share) * min(1, LONG_NAME / len(measure.terms))


def _is_numbered_otherwise(mention: Mention, series: Series) -> bool:
    """ "Week 24", for a figure of week 8."""
    said = {term for word in mention.words for term in word.terms}
    own = (series.facets[key].terms for key in mention.meaning.keys & series.facets.keys())
    return any(
        {term[0].isdigit() for term in terms ^ said} == {True}
        and said - terms
        and terms - said
        and terms & said
        for terms in own
    )


def _has_parts(series: Series, word: Token) -> bool:
    """Whether a series counts or prices something, and a word is all but the whole of its label."""
    label = series.facets.get(LABEL)
    if series.unit and series.unit.kind not in ("count", "money", "percent"):
        return False
    return bool(label and label.coverage(dict.fromkeys(word.terms, 1.0)) > _ANY_WORD)


def _is_negative(series: Series) -> bool:
    return any(isinstance(entry.value, Decimal) and entry.value < 0 for entry in series.entries[-4:])


def _is_money(series: Series) -> bool:
    return bool(series.unit and series.unit.kind == "money") and is_additive(series)


def _against(name: str, mention: Mention, share: float) -> Evidence:
    return Evidence(name, WEIGHTS["feature"][name] * share, mention.words[0].start, mention.words[-1].end)
