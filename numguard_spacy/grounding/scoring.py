"""How well a claim's words fit a series. This never sees the claim's value."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, attrgetter

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import PEOPLE, Name, term_weight, wording
from numguard_spacy.facts.series import Series, Use
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence, feature
from numguard_spacy.grounding.measures import is_dated_by_span, is_only_to_date
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.objections import SAID, Objections
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Claim, Position
from numguard_spacy.grounding.tokens import NOTHING, Token

_POSITION, _ROLE, _FEATURE = (WEIGHTS[name] for name in ("position", "role", "feature"))
_UNIT_WORD = 0.2  # the weight of "kg" for "Weight (kg)"
_NOT_ITS_OWN = CONTEXT - {"heading"} | {"remote", "base"}
_NEEDED = frozenset(role for role, (_, lacking, _) in _ROLE.items() if lacking)
_PLANS = ("budget", "forecast")
_ENDS = frozenset({"lower", "upper"})
_CENTRES = frozenset({"mean", "median"})
_BESIDE = 1.15  # the distance of a base from the bracket just after it
_ITS = ("its", "his", "her")  # these stand for the subject of the sentence before
_ADJACENT = 0.1
_ALL_SAID = 0.95
_NAMED = {position: f"named ({position})" for position in _POSITION}
_NO_NAMES = frozenset[Name]()
_NOTHING_NAMED = feature("nothing named")
_weight = attrgetter("weight")

# By what a name is to its series: the share of its words' weight that it keeps, if that is fixed,
_SHARES: dict[Use, float] = {
    "prose": 1,
    "total": 1,
    "title": _FEATURE["word of its title"],
    "title as measure": _FEATURE["title as its measure"],
}
# and what it means that the text leaves it unsaid.
_SILENCES: dict[Use, str] = {
    "prose": "description unsaid",
    "description": "description unsaid",
    "measure": "measure unsaid",
    "implied": "implied name unsaid",
    "subject": "subject unsaid",
}
_OPEN_SILENCES: dict[Use, str] = {**_SILENCES, "subject": "subject perhaps in other words"}


@dataclass(slots=True)
class Word:
    """A word that asks for a name that has it."""

    weight: float
    token: Token
    position: str


@dataclass(slots=True)
class _Fit:
    """What the words that a claim has of one name add, and what the rest of the name costs."""

    coverage: float
    score: float
    gains: dict[Token, Evidence]
    silence: Evidence | None


class Scorer:
    """Scores each name once, and adds them up for a series."""

    def __init__(self, claim: Claim, index: FactIndex) -> None:
        self.claim, self._index = claim, index
        said: dict[str, float] = {}  # how far each term counts as said
        near: dict[str, float] = {}  # those that the claim's own sentence or headings say
        own: dict[str, float] = {}  # and do not say of another number
        words: dict[str, Word] = {}
        is_listed = bool(claim.items)
        for distance, position, mention in claim.attached:
            weight, licence = _strength(claim, distance, position, mention)
            if mention.words[0].is_time:  # as much as the same time would add as a period
                weight *= WEIGHTS["period"]["same period"] / mention.size
            is_own = position not in _NOT_ITS_OWN
            is_near = position not in CONTEXT or (position == "heading" and mention.is_subject)
            is_listed = is_listed and not (mention.is_subject and mention.is_firm and position in OWN)
            for token in mention.words:
                share = licence * token.strength
                for term in token.terms:
                    if share > said.get(term, 0):
                        said[term] = share
                    if is_near:
                        near[term] = 1.0
                    if is_own:
                        own[term] = 1.0
                gain = weight * (
                    (1 if mention.is_whole else _UNIT_WORD)
                    if token.quantity
                    else term_weight(token.stem) * token.strength
                )
                if gain and (token.stem not in words or words[token.stem].weight < gain):
                    words[token.stem] = Word(gain, token, position)
        if "size" in claim.roles:
            said |= dict.fromkeys(PEOPLE, 1.0)
            near |= dict.fromkeys(PEOPLE, 1.0)
        self.said, self._terms, self._own = said, set(said), own
        self.words = sorted(words.values(), key=_weight, reverse=True)
        self.objections = Objections(claim, index, near, said)
        # A range or a list runs over subjects.
        is_open = is_listed or "min" in claim.allowed or _has_unknown_word(claim, index)
        self._silences = _OPEN_SILENCES if is_open else _SILENCES
        self._needs_role = not _NEEDED.isdisjoint(claim.roles)
        self._citations = claim.citations or claim.cited_before
        self._coverages: dict[Name, float] = {}
        self._fits: dict[tuple[Name, Use], _Fit] = {}
        self._found: dict[object, list[Evidence]] = {}

    def coverage(self, name: Name) -> float:
        if self._terms.isdisjoint(name.terms):
            return 0
        if name not in self._coverages:
            self._coverages[name] = name.coverage(self.said)
        return self._coverages[name]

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

    def ceiling(self, series: Series) -> float:
        """What a series scores at most: with only its names and roles against it, and no word used up."""
        score = 0.0
        for part in self._index.uses[series]:
            name, use = part
            if not self._terms.isdisjoint(name.terms):
                score += (self._fits.get(part) or self._fit(name, use)).score
            elif use in self._silences:
                score += _FEATURE[self._silences[use]]
        if series.roles or self._needs_role:
            score += sum(map(_weight, self._roles(series)))
        return score + sum(map(_weight, self._cited(series))) if self._citations else score

    def evidence(
        self, series: Series, others: tuple[Series, ...] = (), waived: frozenset[Name] = _NO_NAMES
    ) -> list[Evidence]:
        """What speaks for and against a series. A formula has `others`, and may run over `waived` names."""
        key = (series, others, waived) if waived or others.count(series) < len(others) else series
        found = self._found.get(key)
        if found is None:
            found = self._found[key] = self._evidence(series, others, waived)
        return found

    def _fit(self, name: Name, use: Use) -> _Fit:
        coverage, least = self.coverage(name), _FEATURE["name said in part"]
        share, kind = _SHARES.get(use) or least + (1 - least) * coverage, self._silences.get(use)
        fit = self._fits[name, use] = _Fit(coverage, 0, {}, None)
        used: frozenset[str] = NOTHING
        for word in self.words if coverage else ():
            token = word.token
            if (terms := name.terms & token.terms) and not (token.is_loose and terms <= used):
                used |= terms
                where = _NAMED[word.position] if kind else "named (title)"
                fit.gains[token] = Evidence(where, word.weight * share, token.start, token.end)
                fit.score += word.weight * share
        if kind and coverage < _ALL_SAID:
            fit.silence = Evidence(kind, _FEATURE[kind] * (1 - coverage) ** 2, None, None, name.text)
            fit.score += fit.silence.weight
        return fit

    def _evidence(
        self, series: Series, others: tuple[Series, ...], waived: frozenset[Name]
    ) -> list[Evidence]:
        gains: dict[Token, Evidence] = {}  # each word counts once, for the name that it says most of
        silences: list[Evidence] = []
        explained = NOTHING
        for each in dict.fromkeys((series, *others)) if others else (series,):
            for part in self._index.uses[each]:
                name, use = part
                if use in _SILENCES and name in waived:
                    continue
                fit = self._fits.get(part) or self._fit(name, use)
                if fit.coverage:
                    explained |= name.terms
                    for token, gain in fit.gains.items():
                        if token not in gains or gains[token].weight < gain.weight:
                            gains[token] = gain
                if fit.silence and each is series:
                    silences.append(fit.silence)
        found = (
            [*gains.values(), *silences] if explained or series.is_faceless else [_NOTHING_NAMED, *silences]
        )
        if series.roles or self._needs_role:
            found += self._roles(series)
        if not series.is_faceless:
            apart = waived.union(*(series.names - other.names for other in others))
            self.objections.add(found, series, explained, waived, apart)
        return found + self._cited(series) if self._citations else found

    def _cited(self, series: Series) -> list[Evidence]:
        for citation in self._citations:
            if self._index.series_in[citation.text] >> series.id & 1:
                kind = "cited table" if self.claim.citations else "table cited before"
                return [feature(kind, citation.start, citation.end)]
        return []

    def _roles(self, series: Series) -> Iterator[Evidence]:
        claim = self.claim
        asked, own = claim.roles & _CENTRES, series.roles & _CENTRES
        if (
            own
            and asked
            and own.isdisjoint(asked)
            and ("median" in asked or "median" not in claim.allowed or self._has_twin(series, *asked))
        ):
            yield feature("other statistic")
        if series.roles == {"change"} and _is_on_last_year(claim) and self._has_twin(series, "prior"):
            yield feature("other base")
        for role in sorted(claim.roles | series.roles):
            named, lacking, unsaid = _ROLE[role]
            if role == "ytd" and role not in series.roles:
                if role in self._index.roles and self._lacks_span(series):
                    yield Evidence("not the ytd", lacking)
            elif role not in series.roles:
                if lacking and (series.facets or series.roles) and self._is_told_apart(series, role):
                    yield Evidence(f"not the {role}", lacking)
            elif role in claim.roles or role in claim.hinted:
                yield Evidence(f"the {role}", named)
            elif role == "ytd" and is_only_to_date(series, self._index):
                pass
            elif role not in claim.allowed or self._is_only_titled(series, role):
                is_a_silence = role in ("size", "median") or (role == "ytd" and is_dated_by_span(series))
                yield Evidence(f"{role} unsaid", unsaid, name=role if is_a_silence else None)
            elif "change" in series.roles or claim.is_base or claim.tie == "out of":
                pass
            elif role in _PLANS or (role == "ytd" and not (claim.goes_on or is_dated_by_span(series))):
                yield feature("plan named elsewhere")

    def _is_only_titled(self, series: Series, role: str) -> bool:
        """A "Budget report" gives actual figures too, so its title does not ask for the budget of one."""
        if (
            role != "budget"
            or role not in self.claim.title_cues
            or "change" in series.roles
            or self.claim.is_base
        ):
            return False
        index = self._index
        others = index.by_table[series.table] & ~index.series_as[role] & ~index.series_as["change"]
        return bool(reduce(and_, map(index.series_named.__getitem__, series.names), others))

    def _is_told_apart(self, series: Series, role: str) -> bool:
        """Whether a series that lacks a role is surely not that kind of figure."""
        claim = self.claim
        if role == "forecast":  # what was "expected" may be the budget, and a title may say "Outlook"
            titles = (wording(name.text).roles for name in series.context)
            has_own = self._index.series_as[role] & self._index.by_table[series.table]
            if "budget" in claim.hinted & series.roles or (
                not has_own and any(role in each for each in titles)
            ):
                return False
        return role in self._index.roles or role not in claim.loose_roles | _ENDS

    def _lacks_span(self, series: Series) -> bool:
        """Whether it has no period to tell it from the same figure for the year to date."""
        return self._has_twin(series, "ytd") and (series.is_yearless or not is_dated_by_span(series))

    def _has_twin(self, series: Series, role: str) -> bool:
        """Whether one with all its names has a role."""
        index = self._index
        return bool(reduce(and_, map(index.series_named.__getitem__, series.names), index.series_as[role]))


def _is_on_last_year(claim: Claim) -> bool:
    times = [mention.when for mention in claim.bases if mention.when]
    return claim.has_base and [(when.grain, when.offset) for when in times] == [("year", -1)]


def _has_unknown_word(claim: Claim, index: FactIndex) -> bool:
    """Whether its phrase has a word that may be the text's own for some subject."""
    for token in claim.before + claim.after:
        if token.is_noun and not token.terms and token.text.islower() and token.stem not in index.key_terms:
            return True
    return False


def _strength(claim: Claim, distance: float, position: Position, mention: Mention) -> tuple[float, float]:
    """What each word of a mention adds to a name that has it, and how far it counts as saying that name."""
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
