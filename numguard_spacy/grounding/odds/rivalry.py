"""Whether a claim means one candidate or its rival, from the words that tell the two apart."""

from decimal import Decimal
from functools import cached_property
from math import log2, log10

from numguard_spacy.facts.names import term_weight
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.figures import has_decimals
from numguard_spacy.grounding.odds import Features
from numguard_spacy.grounding.odds.company import Company
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Attached
from numguard_spacy.grounding.timing import SOME_TIME

_POSITION = WEIGHTS["position"]
_SAID = 0.8  # of a name
_NEAR_LEAD = -1.5  # a slip takes a figure from close by, so a further lead says less
_LONGEST_PATH = 5  # facets
_TIED = 0.05
_MOST_UNKNOWN = 4  # nouns
_NEXT_TO = 5  # characters
_PER_POWER_OF_TEN, _SAME_SIZE = 6.0, 0.2


def powers_apart(one: Decimal, two: Decimal) -> float:
    """By how many powers of ten two values differ in size, up to three."""
    return min(3, abs(log10(abs(one / two)))) if one and two else 0.5


def size_doubt(right: Decimal, written: Decimal) -> float:
    """The log-odds against one figure being a slip for another. A slip is mostly of the right size."""
    return _PER_POWER_OF_TEN * max(0, powers_apart(right, written) - _SAME_SIZE)


class Rivalry:
    def __init__(self, scorer: Scorer, company: Company) -> None:
        self._scorer, self._company, self._claim = scorer, company, scorer.claim
        self._by_names: dict[tuple[Series, Series], Features] = {}

    def between(self, candidate: Candidate, rival: Candidate) -> Features:
        one, two = candidate.series, rival.series
        lead = candidate.rank - rival.rank
        keys = {key for key in {*one.facets, *two.facets} if one.facets.get(key) is not two.facets.get(key)}
        steps = len(keys) + (candidate.figure.period != rival.figure.period) + (one.roles != two.roles)
        claim = self._claim
        is_any = (
            "min" in claim.allowed or not claim.cues.isdisjoint(SOME_TIME) or claim.quantity.bound == "about"
        )
        is_open = (
            one.measure is two.measure
            and one.facets.keys() == two.facets.keys()
            and rival.words_beyond(candidate) < _TIED
        )
        is_open = is_open and any(each.name for each in candidate.evidence) and one.roles == two.roles
        return {
            "any rival": 1,
            "lead": lead,
            "lead, if small": max(lead, _NEAR_LEAD),
            "steps apart": min(steps, 3) - 1,
            "powers of ten apart": powers_apart(candidate.figure.value, rival.figure.value),
            "other unit": candidate.figure.unit != rival.figure.unit,
            "other table": one.table != two.table,
            "other measure": LABEL in keys,
            "other role": one.roles != two.roles,
            "same series": one is two,
            "a count, against a fraction": self._is_counted(candidate) and has_decimals(rival.figure.value),
            "against a group's size": "size" in two.roles - one.roles - claim.allowed,
            "lead, if only the words differ": min(0, max(lead, _NEAR_LEAD)) * (steps == 1),
            "tied": abs(lead) < _TIED,
            "no word tells their subjects apart": is_open,
            "no word tells their subjects apart, in a range": is_open and is_any and not claim.head,
            "at some time or other": is_any,
            "in a list of no names, against the whole": claim.is_unaligned and two.names < one.names,
            **self._as_sum("a sum of its rival", candidate, rival),
            **self._as_sum("a part of its rival", rival, candidate),
            "from a sentence": one.is_prose,
            "a long path": min(len(one.facets), _LONGEST_PATH) / _LONGEST_PATH,
            "unknown nouns": self._unknown,
            "in a table": bool(self._claim.sentence.table),
            "in a list": bool(self._claim.items),
            "a base": self._claim.is_base,
        }

    def _is_counted(self, candidate: Candidate) -> bool:
        quantity = self._claim.quantity
        return self._claim.kind == "bare" and quantity.step == 1 and quantity.value == candidate.figure.value

    def _as_sum(self, name: str, whole: Candidate, part: Candidate) -> Features:
        figure, series = whole.figure, part.series
        if figure.is_change or part.figure.working or len(figure.entries) < 2:
            return {}
        others = [entry.series for entry in figure.entries if entry.series is not series]
        if not others or len(others) == len(figure.entries) or figure.unit != part.figure.unit:
            return {}
        is_named = all(map(self._scorer.is_said, series.names - others[0].names))
        return {
            name: 1,
            f"{name}, with the part unnamed": not is_named,
            f"{name}, called a total": "total" in self._claim.cues,
        }

    def side(self, candidate: Candidate, other: Candidate) -> Features:
        """What speaks for one of the two, and not for the other."""
        figure = candidate.figure
        found: Features = {
            "a formula": bool(figure.working),
            "against it": max(candidate.doubt, -2),
            "words of its own": min(2, candidate.words_beyond(other)),
            "a hundred": figure.value == 100,
            "its words are another number's": self._is_borrowed(candidate, other),
        }
        if figure.period and figure.period != other.figure.period and candidate.series.periods:
            latest = candidate.series.outdated_by or candidate.series.periods[-1]
            is_around = other.figure.period and figure.period.contains(other.figure.period)
            found["latest period"] = figure.period.last >= latest.last and not is_around
        if (pair := (candidate.series, other.series)) not in self._by_names:
            self._by_names[pair] = self._names(*pair)
        found |= self._by_names[pair]
        if "a name of its own" in found:
            carried = self._company.of_names(candidate.series.names - other.series.names, candidate)
            found |= carried | {"unsaid, but carried": "unsaid" in found and bool(carried)}
        return found

    def _is_borrowed(self, candidate: Candidate, other: Candidate) -> bool:
        """Whether the words that only it explains all stand in the phrases of other numbers."""
        own = {e.start for e in candidate.evidence if e.is_name} - {e.start for e in other.evidence}
        return bool(own) and own <= self._of_others

    @cached_property
    def _of_others(self) -> set[int]:
        claim = self._claim
        tied = (None, claim.token, (claim.head or claim).token)
        mentions = (m for _, at, m in claim.attached if m.owner not in tied and at not in OWN)
        return {word.start for mention in mentions for word in mention.words}

    def _names(self, series: Series, other: Series) -> Features:
        names = series.names - other.names
        terms = frozenset().union(*(name.terms for name in names)) - other.terms
        if not terms:
            parts = other.names - series.names
            return {
                "the whole": bool(parts and not names),
                "the whole, with its part named": bool(parts and not names)
                and all(map(self._scorer.is_said, parts)),
                "a shorter name": bool(names),
            }
        size = sum(map(term_weight, terms))
        coverage = min(map(self._scorer.coverage, names))
        found: Features = {
            "name said": coverage > _SAID,
            "share of name said": coverage,
            "a name of its own": 1,
            "length of name unsaid": log2(1 + size) * (1 - coverage),
        }
        best, most = None, 0.0
        for attached, weight, its_terms in self._mentions:
            if terms.isdisjoint(its_terms):
                continue
            words = [
                w
                for w in attached.mention.words
                if not terms.isdisjoint(w.terms) and w.stem not in other.terms
            ]
            if (
                words
                and (said := min(1, sum(term_weight(w.stem) * w.strength for w in words))) * weight > most
            ):
                best, most = (attached, said, any(word.stem in terms for word in words)), said * weight
        if best is None:
            return found | {"unsaid": 1, "unsaid, among unknown nouns": self._unknown}
        attached, found["word said"], found["word said exactly"] = best
        found["mention is of its name"] = attached.mention.is_whole and not names.isdisjoint(
            attached.mention.meaning.names
        )
        found["name said in its phrase"] = coverage > _SAID and attached.position in OWN
        return found | self._place(attached)

    def _place(self, attached: Attached) -> Features:
        _, position, mention = attached
        claim = self._claim
        if position in CONTEXT or position == "cell":
            return {f"said ({position})": 1}
        token, head, first, last = (
            claim.token,
            (claim.head or claim).token,
            mention.words[0],
            mention.words[-1],
        )
        is_before = first.start < token.start
        return {
            f"said ({'outdone' if attached in claim.outdone else position})": 1,
            "said before it": is_before,
            "said next to it": (token.start - last.end if is_before else first.start - token.end) <= _NEXT_TO,
            "said nearest to it": mention.nearest is head,
            "said of another number": mention.owner not in (None, token, head) and position not in OWN,
            "said past another number": first.turn != head.turn + (not is_before),
            "said on the other side of a comparison": bool(first.base) != claim.is_base,
        }

    @cached_property
    def _mentions(self) -> list[tuple[Attached, float, list[str]]]:
        """With what each would add, so that the likeliest can be chosen, and with its terms."""
        claim = self._claim
        weighed = [(each, _POSITION[each.position][0] + 0.3) for each in claim.attached]
        weighed += [(each, 0.3) for each in claim.outdone]
        return [(each, weight, [t for w in each.mention.words for t in w.terms]) for each, weight in weighed]

    @cached_property
    def _unknown(self) -> float:
        claim = self._claim
        count = sum(
            token.is_noun and not token.terms for token in {*claim.opening, *claim.before, *claim.after}
        )
        return min(count, _MOST_UNKNOWN) / _MOST_UNKNOWN
