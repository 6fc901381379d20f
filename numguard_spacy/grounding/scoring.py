"""How well a claim's words fit a series. This never sees the claim's value."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import PEOPLE, Name, term_weight
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence, feature
from numguard_spacy.grounding.objections import LONG_NAME, SAID, Objections
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Attached, Claim
from numguard_spacy.grounding.tokens import Token

_POSITION, _ROLE, _FEATURE = (WEIGHTS[name] for name in ("position", "role", "feature"))
_UNIT_WORD = 0.2  # the weight of "kg" for "Weight (kg)"
_NOT_ITS_OWN = CONTEXT - {"heading"} | {"remote", "base"}
_PLANS = ("budget", "forecast")
_BESIDE = 1.15  # the distance of a base from the bracket just after it
_ITS = ("its", "his", "her")  # these stand for the subject of the sentence before
_ADJACENT = 0.1
_ALL_SAID = 0.95
_NAMED = {position: f"named ({position})" for position in (*_POSITION, "title")}


class Word(NamedTuple):
    """A word that asks for a name that has it."""

    weight: float
    token: Token
    position: str


class _Fit(NamedTuple):
    coverage: float
    words: list[Word]


_UNSAID = _Fit(0, [])


class Scorer:
    """Scores each name once, and adds them up for a series."""

    def __init__(self, claim: Claim, index: FactIndex) -> None:
        self.claim, self._index = claim, index
        self.said: dict[str, float] = {}  # how far each term counts as said
        self._near: dict[str, float] = {}  # those that the claim's own sentence or headings say
        self._own: dict[str, float] = {}  # and do not say of another number
        said, words = self.said, dict[str, Word]()
        for attached in claim.attached:
            _, position, mention = attached
            weight, licence = _strength(claim, attached)
            if mention.words[0].is_time:  # as much as the same time would add as a period
                weight *= WEIGHTS["period"]["same period"] / sum(
                    term_weight(word.stem) for word in mention.words
                )
            is_own = position not in _NOT_ITS_OWN
            is_near = position not in CONTEXT or (position == "heading" and mention.is_subject)
            for token in mention.words:
                for term in token.terms:
                    if licence * token.strength > said.get(term, 0):
                        said[term] = licence * token.strength
                    if is_near:
                        self._near[term] = 1.0
                    if is_own:
                        self._own[term] = 1.0
                own = weight * (
                    (1 if mention.is_whole else _UNIT_WORD)
                    if token.quantity
                    else term_weight(token.stem) * token.strength
                )
                if own and (token.stem not in words or words[token.stem].weight < own):
                    words[token.stem] = Word(own, token, position)
        if "size" in claim.roles:
            said |= dict.fromkeys(PEOPLE, 1.0)
            self._near |= dict.fromkeys(PEOPLE, 1.0)
        self.words = sorted(words.values(), key=lambda word: -word.weight)
        self._objections = Objections(claim, index, self._near, said)
        self._is_listed = bool(claim.items) and not any(
            m.is_subject and m.is_firm for _, p, m in claim.attached if p in OWN
        )
        self._fits: dict[Name, _Fit] = {}
        self._series: dict[Series, list[Evidence]] = {}

    def coverage(self, name: Name) -> float:
        return self._fit(name).coverage

    def coverages(self, series: Series, other: Series) -> list[float]:
        """How far each name is said that tells a series from another. Its section may go without saying."""
        names = series.names - other.names
        needed = names - self._index.implied[series] | names & {series.measure}
        return [self.coverage(name) for name in needed or names if name]

    def chances(self, series: Series, measure: Name) -> float:
        """About how many measures have a series with every word that the text has of this one."""
        index = self._index
        mask = index.by_unit.get(series.unit, index.everything)
        for word in self.words:
            for term in word.token.terms & series.terms:
                mask &= index.series_with[term]
        return max(1, mask.bit_count()) / max(1, (mask & index.series_named[measure]).bit_count())

    def is_said(self, name: Name) -> bool:
        """Whether the claim's own sentence or headings say a name."""
        return name.coverage(self._own) >= SAID

    def evidence(
        self, series: Series, others: Sequence[Series] = (), waived: Collection[Name] = ()
    ) -> list[Evidence]:
        """What speaks for and against a series. A formula has `others`, and may run over `waived` names."""
        if waived or (others and any(other is not series for other in others)):
            return self._evidence(series, others, waived)
        found = self._series.get(series)
        if found is None:
            found = self._series[series] = self._evidence(series, (), ())
        return found

    def _fit(self, name: Name) -> _Fit:
        fit = self._fits.get(name)
        if fit is None:
            terms, fit = name.terms, _UNSAID
            if not terms.isdisjoint(self.said):
                fit = _Fit(
                    name.coverage(self.said), [w for w in self.words if not terms.isdisjoint(w.token.terms)]
                )
            self._fits[name] = fit
        return fit

    def _evidence(self, series: Series, others: Sequence[Series], waived: Collection[Name]) -> list[Evidence]:
        found: list[Evidence] = []
        gains: dict[Token, Evidence] = {}  # each word counts once, for the name that it says most of
        explained: set[str] = set()
        for each in dict.fromkeys((series, *others)):
            for name, share, where in self._names(each, waived):
                explained |= name.terms
                for weight, token, position in self._fits[name].words:
                    if token not in gains or gains[token].weight < weight * share:
                        gains[token] = Evidence(
                            _NAMED[where or position], weight * share, token.start, token.end
                        )
        found += gains.values()
        if not explained and not series.is_faceless:
            found.append(feature("nothing named"))
        for key, name in series.facets.items():
            if (coverage := self._fit(name).coverage) < _ALL_SAID and name not in waived:
                kind = self._silence(series, key, name)
                found.append(Evidence(kind, _FEATURE[kind] * (1 - coverage) ** 2, None, None, name.text))
        if series.roles or self.claim.roles:
            found += self._roles(series)
        if not series.is_faceless:
            found += self._objections(
                series,
                explained,
                {*waived, *(name for other in others for name in series.names - other.names)}
                if others
                else waived,
            )
        for citation in self.claim.citations or self.claim.cited_before:
            if self._index.series_in[citation.text] >> series.id & 1:
                kind = "cited table" if self.claim.citations else "table cited before"
                return [*found, feature(kind, citation.start, citation.end)]
        return found

    def _names(self, series: Series, waived: Collection[Name]) -> Iterator[tuple[Name, float, str]]:
        """Its names that the text has a word of, each with the share of its words' weight that it keeps."""
        least = _FEATURE["name said in part"]
        for name in series.facets.values():
            if (coverage := self._fit(name).coverage) and name not in waived:
                yield name, 1 if series.is_prose else least + (1 - least) * coverage, ""
        for name in series.context:
            if self._fit(name).coverage:
                is_measure = series.measure is None and "size" not in series.roles
                yield (
                    name,
                    1
                    if name.is_total
                    else _FEATURE["title as its measure" if is_measure else "word of its title"],
                    "title",
                )

    def _silence(self, series: Series, key: str, name: Name) -> str:
        """What it means that the text leaves a name unsaid."""
        if series.is_prose or len(name.terms) > LONG_NAME:
            return "description unsaid"
        if name is series.measure:
            return "measure unsaid"
        if key == LABEL or name in self._index.implied[series]:
            return "implied name unsaid"
        is_open = (
            self._objections.has_unknown_word or "min" in self.claim.allowed or self._is_listed
        )  # a range or a list runs over subjects
        return "subject perhaps in other words" if is_open else "subject unsaid"

    def _roles(self, series: Series) -> Iterator[Evidence]:
        claim = self.claim
        for role in sorted(claim.roles | series.roles):
            named, lacking, unsaid = _ROLE[role]
            if role not in series.roles:
                is_told_apart = role != "forecast" or role in self._index.roles or claim.is_forecast
                if lacking and is_told_apart and (series.facets or series.roles):
                    yield Evidence(f"not the {role}", lacking)
            elif role in claim.roles:
                yield Evidence(f"the {role}", named)
            elif role not in claim.allowed:
                if role == "median" and "mean" in claim.roles:
                    yield feature("other statistic")
                is_dated = role == "ytd" and series.periods and series.periods[-1].days > 31
                is_a_silence = is_dated or role in ("size", "median")
                yield Evidence(f"{role} unsaid", unsaid, name=role if is_a_silence else None)
            elif role in _PLANS and "change" not in series.roles:
                yield feature("plan named elsewhere")


def _strength(claim: Claim, attached: Attached) -> tuple[float, float]:
    """What each word of a mention adds to a name that has it, and how far it counts as saying that name."""
    distance, position, mention = attached
    weight, licence = _POSITION[position]
    if (
        "size" in claim.roles
        and claim.tie != "out of"
        and not mention.is_subject
        and distance % 1 > _ADJACENT
    ):
        return weight * _FEATURE["carried measure"], licence  # "(n = 12)" is of the words just before it
    if position == "phrase":
        return weight + _FEATURE["nearness"] * (distance % 1), licence
    if position == "base" and claim.token.bracket and mention.is_subject and distance < _BESIDE:
        return weight, 1  # "ahead of North (92%)"
    if position == "base":  # a stored change may have its base in its name
        return (
            (weight, 1)
            if "change" in claim.roles or "p" in claim.roles
            else (0, licence * (not mention.is_subject))
        )
    if position == "previous" and mention.is_subject and any(t.text.lower() in _ITS for t in claim.before):
        position, (weight, licence) = "lead", _POSITION["lead"]
    is_context = position in CONTEXT
    if is_context:
        weight /= len(mention.words)
    if position in OWN or position == "heading":
        return weight, licence
    goes_on = claim.is_base or (claim.has_base and not claim.nouns)
    if goes_on and claim.previous and mention.owner is claim.previous.token and not mention.is_subject:
        return max(weight, _POSITION["lead"][0]), licence  # "21 claims, against 15", or "8% more"
    if not mention.is_subject:  # a new sentence often has a new measure, and so has a number after "5 stores"
        share = _FEATURE["carried measure"] if is_context or mention.is_counted else 1
        return weight * share, licence * share
    if is_context and ("sweeping" in claim.all_cues or "min" in claim.allowed):  # "generally", "ranged"
        return 0, 0
    is_carried = is_context or mention.owner
    return 0 if is_carried and ("total" in claim.cues or claim.has_new_words) else weight, licence
