"""How well a claim's words fit a series. This never sees the claim's value."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.names import PEOPLE, Name, term_weight
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence, feature
from numguard_spacy.grounding.syntax.claim import CONTEXT, OWN, Claim
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem_set

SAID = 0.5  # of a name, from which on the text is taken to mean it

_CONTRASTS = [stem_set(group) for group in lexicon.load("words")["contrasts"]]
_CONTRASTING = frozenset().union(*_CONTRASTS)
_POSITION, _ROLE, _NOUN, _FEATURE = (WEIGHTS[name] for name in ("position", "role", "noun", "feature"))
_LONG_NAME = 5  # terms; a longer name is a description, which a text need not repeat
_UNIT_WORD = 0.2  # the weight of "kg" for "Weight (kg)"
_ANY_WORD = 0.3  # of a measure's name, which is enough to show that the text means it


class Word(NamedTuple):
    """A word that asks for a name that has it."""

    weight: float
    token: Token
    position: str


class _Fit(NamedTuple):
    coverage: float
    words: list[Word]


class Scorer:
    """Scores each name once, and adds them up for a series."""

    def __init__(self, claim: Claim, key_terms: Collection[str]) -> None:
        self.claim, self._keys = claim, key_terms
        self.said: dict[str, float] = {}  # how far each term counts as said
        self._near: dict[str, float] = {}  # the same, in the claim's own sentence or headings
        words: dict[str, Word] = {}
        is_whole = "total" in claim.cues
        for distance, position, mention in claim.attached:
            weight, licence = _POSITION[
                "lead" if position == "base" and claim.motion == "change" else position
            ]
            if position == "base":
                weight = 0
            if position in CONTEXT:
                weight = 0 if is_whole and mention.is_subject else weight / len(mention.words)
                if not mention.is_subject and position != "heading":  # a new sentence often has a new measure
                    weight, licence = (
                        weight * _FEATURE["carried measure"],
                        licence * _FEATURE["carried measure"],
                    )
            elif position == "phrase":
                weight += _FEATURE["nearness"] * (distance % 1)
            elif is_whole and mention.is_subject and mention.owner:
                weight = 0
            for token in mention.words:
                for term in token.terms:
                    if licence > self.said.get(term, 0):
                        self.said[term] = licence
                    if position not in CONTEXT or (position == "heading" and mention.is_subject):
                        self._near[term] = 1.0
                own = weight * (
                    term_weight(token.stem) if mention.is_whole or not token.quantity else _UNIT_WORD
                )
                if own and (token.stem not in words or words[token.stem].weight < own):
                    words[token.stem] = Word(own, token, position)
        if "size" in claim.roles:
            self.said |= dict.fromkeys(PEOPLE, 1.0)
            self._near |= dict.fromkeys(PEOPLE, 1.0)
        self.words = sorted(words.values(), key=lambda word: -word.weight)
        phrase = (*claim.before, *claim.after)
        self._has_unknown_word = any(
            t.is_noun and not t.terms and t.text.islower() and t.stem not in key_terms for t in phrase
        )
        self._subject_words = {
            word
            for _, _, mention in claim.attached
            if mention.is_subject and mention.is_firm
            for word in mention.words
        }
        self._fits: dict[Name, _Fit] = {}
        self._series: dict[Series, list[Evidence]] = {}

    def coverage(self, name: Name) -> float:
        return self._fit(name).coverage

    def is_said(self, name: Name) -> bool:
        """Whether the claim's own sentence or headings say a name."""
        return name.coverage(self._near) >= SAID

    def evidence(
        self, series: Series, others: Sequence[Series] = (), waived: Collection[Name] = ()
    ) -> list[Evidence]:
        """What speaks for and against a series. A formula also has `others`, and may run over `waived` names."""
        if others or waived:
            return self._evidence(series, others, waived)
        found = self._series.get(series)
        if found is None:
            found = self._series[series] = self._evidence(series, (), ())
        return found

    def _fit(self, name: Name) -> _Fit:
        fit = self._fits.get(name)
        if fit is None:
            terms = name.terms
            if terms.isdisjoint(self.said):
                fit = _UNSAID
            else:
                fit = _Fit(
                    name.coverage(self.said), [w for w in self.words if not terms.isdisjoint(w.token.terms)]
                )
            self._fits[name] = fit
        return fit

    def _evidence(self, series: Series, others: Sequence[Series], waived: Collection[Name]) -> list[Evidence]:
        found: list[Evidence] = []
        gains: dict[Token, tuple[float, str]] = {}
        terms: set[str] = set()
        least = _FEATURE["name said in part"]
        for each in dict.fromkeys((series, *others)):
            for key, name in each.facets.items():
                if name in waived:
                    continue
                coverage, words = self._fit(name)
                if coverage:
                    terms |= name.terms
                share = 1.0 if each.is_prose else least + (1 - least) * coverage
                for weight, token, position in words:
                    if weight * share > gains.get(token, _NO_GAIN)[0]:
                        gains[token] = weight * share, position
                if each is series and coverage < 0.95:
                    found.append(self._unsaid(series, key, name, coverage))
            for name in each.context:
                coverage, words = self._fit(name)
                if coverage:
                    terms |= name.terms
                for weight, token, _ in words:
                    if weight * _FEATURE["word of its title"] > gains.get(token, _NO_GAIN)[0]:
                        gains[token] = weight * _FEATURE["word of its title"], "title"
        found += [
            Evidence(_NAMED[where], gain, token.start, token.end) for token, (gain, where) in gains.items()
        ]
        if series.roles or self.claim.roles:
            found += self._roles(series)
        if series.facets or series.context:
            found += self._unexplained(series, terms, waived)
        return found

    def _unsaid(self, series: Series, key: str, name: Name, coverage: float) -> Evidence:
        if series.is_prose or len(name.terms) > _LONG_NAME:
            kind = "description unsaid"
        elif key == LABEL:
            kind = "measure unsaid"
        else:
            kind = "subject perhaps in other words" if self._has_unknown_word else "subject unsaid"
        return Evidence(kind, _FEATURE[kind] * (1 - coverage) ** 2, name=name.text)

    def _roles(self, series: Series) -> Iterator[Evidence]:
        claim = self.claim
        for role in sorted(claim.roles | series.roles):
            named, lacking, unsaid = _ROLE[role]
            if role not in series.roles:
                if lacking and (series.facets or series.roles):
                    yield Evidence(f"not the {role}", lacking)
            elif role in claim.roles:
                yield Evidence(f"the {role}", named)
            elif role not in claim.allowed:
                yield Evidence(f"{role} unsaid", unsaid)

    def _unexplained(self, series: Series, terms: set[str], waived: Collection[Name]) -> Iterator[Evidence]:
        """The words beside the number that the series has nothing for."""
        claim = self.claim
        silence = self._silence(series, waived) if claim.nouns else 0
        worst: dict[str, Evidence] = {}
        for pattern, token in claim.nouns:
            if (
                terms.isdisjoint(token.terms)
                and token.stem not in self._keys
                and token not in self._subject_words
            ):
                group = "measure" if pattern == "counted" else pattern
                weight = _NOUN[pattern] * self._force(pattern, series, token, silence)
                if weight < worst.get(group, _NO_EVIDENCE).weight:
                    worst[group] = Evidence(f"other {pattern}", weight, token.start, token.end)
        yield from worst.values()
        for _, position, mention in claim.attached:
            first, last = mention.words[0], mention.words[-1]
            is_own = position in OWN or (position == "lead" and not mention.owner)
            if not is_own or not mention.is_whole or mention in claim.excluded:
                continue
            if all(terms.isdisjoint(word.terms) for word in mention.words):
                if mention.meaning.keys.isdisjoint(series.facets) and not first.cues:
                    kind = "subject" if mention.is_subject else "measure"
                    evidence = feature(f"{kind} that it lacks", first.start, last.end)
                    yield evidence._replace(
                        weight=evidence.weight
                        * _POSITION[position][0]
                        * min(1, sum(term_weight(w.stem) for w in mention.words))
                    )
                    break
        for one, two in zip(claim.before[1:], claim.before, strict=False):
            if one.stem in _CONTRASTING and one.stem not in terms and not terms.isdisjoint(two.terms):
                if any(
                    one.stem in group and not group.isdisjoint(terms - self.said.keys())
                    for group in _CONTRASTS
                ):
                    yield feature("contrary word", one.start, one.end)

    def _force(self, pattern: str, series: Series, token: Token, silence: float) -> float:
        """How far a noun counts against a series."""
        if series.is_prose:
            return silence if pattern in ("counted", "measure") else 0
        if pattern in ("counted", "measure"):
            return silence
        if pattern in ("place", "owner"):
            subjects = [name for key, name in series.facets.items() if key != LABEL]
            is_placed = any(name.coverage(self._near) >= SAID for name in subjects)
            return 0 if is_placed or token.terms else 1
        return 0 if token.terms else 1

    def _silence(self, series: Series, waived: Collection[Name]) -> float:
        """How far the sentence leaves the series' measure unsaid, from 0 to 1."""
        label = series.facets.get(LABEL)
        if label is None or label in waived or (len(label.terms) > _LONG_NAME and len(series.facets) > 1):
            return 0 if any(name.coverage(self._near) for name in (*series.names, *series.context)) else 0.5
        said = sum(term_weight(term) for term in label.terms if term in self._near)
        share = max(label.coverage(self._near) / _ANY_WORD, said)
        if any(
            term_weight(term) == 1 and term in self._near for name in series.context for term in name.terms
        ):
            share += 0.6
        return max(0.0, 1 - share) * min(1, _LONG_NAME / len(label.terms))


_UNSAID = _Fit(0, [])
_NO_GAIN = (0.0, "")
_NO_EVIDENCE = Evidence("", 0)
_NAMED = {position: f"named ({position})" for position in (*_POSITION, "title")}
