"""Each rule gives what it holds against a figure.

The odds allow for a misread sentence, and these rules do not. So most hold only in a clause with one result.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import reduce
from itertools import pairwise, takewhile
from operator import and_
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import PEOPLE, Name
from numguard_spacy.facts.series import Series
from numguard_spacy.facts.synonyms import paraphrases
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.selection import is_a_whole
from numguard_spacy.grounding.candidates.wholes import wholes_of
from numguard_spacy.grounding.distinct import is_listed, rival_of
from numguard_spacy.grounding.figures import has_decimals
from numguard_spacy.grounding.measures import RATES, is_a_stock, is_additive, is_change, names_a_count
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.nouns import PERSONS
from numguard_spacy.grounding.syntax.phrases import cues_of, is_verb
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.vetoes.pairing import Pairing
from numguard_spacy.text.words import stem_set, stems

_LISTS = lexicon.load("vetoes")
_REASONS: dict[str, str] = _LISTS["reasons"]
_FLOWS, _WHOLES, _POINTS = (
    frozenset(lexicon.entries(words))
    for words in (_LISTS["flows"], _LISTS["wholes"], lexicon.load("words")["points"])
)
_HOLDINGS, _MOVEMENTS, _DENIALS = (stem_set(_LISTS[name]) for name in ("holdings", "movements", "denials"))
_PERSONS = (PEOPLE | PERSONS) - stem_set("number total population")
_PLANS = frozenset({"budget", "forecast"})
_CENTRES = frozenset({"mean", "median"})
_STATISTICS = _CENTRES | {"max", "min"}
_UNSPECIFIC = frozenset({"range", "max", "min", "superlative", "some", "per", "sweeping", "rest", "pronoun"})
_QUALIFIER = re.compile(r" (?:with|in|at|on|under|who) |, | \(")
_CODE = re.compile(r"([a-z]+)(\d+)")
_LONGEST_CLAUSE = 18  # words; a longer one may hold a total or a name that is of something else
_REACH = 45  # characters after a number, beyond which a word is seldom what it measures
_SHORT = 3  # terms; a text need not repeat a longer name
_RECENT = 5  # entries


class Veto(NamedTuple):
    rule: str
    start: int | None = None  # of the word at fault
    end: int | None = None

    @property
    def reason(self) -> str | None:
        """How a finding ends, unless it is enough to quote the word."""
        return _REASONS[self.rule] or None


def veto(scorer: Scorer, index: FactIndex, candidate: Candidate) -> Veto | None:
    if candidate.series.is_prose or candidate.is_faceless or not candidate.figure.entries:
        return None
    pairing = Pairing(scorer, index, candidate)
    for rule in _IN_A_CLAUSE if pairing.words and not pairing.claim.is_base else _ANYWHERE:
        for found in rule(pairing):
            return found
    return None


def _by_word(rule: str, word: Token) -> Veto:
    return Veto(rule, word.start, word.end)


def _counted(pairing: Pairing) -> Iterator[Veto]:
    """ "12 patients" are no 12%, no score and no number of events, and "12 events" are no patients."""
    claim, figure, series, quantity = pairing.claim, pairing.figure, pairing.series, pairing.claim.quantity
    if claim.kind != "bare" or quantity.step != 1 or quantity.bound != "exact" or claim.partner:
        return
    nouns = list(takewhile(_is_in_a_noun_phrase, claim.after[:3]))
    if not nouns or quantity.per or not claim.all_cues.isdisjoint(("per", "mean")):
        return
    kind, counts_persons = figure.unit and figure.unit.kind, any(map(_is_persons, nouns))
    is_plural = nouns[-1].text.endswith("s") and nouns[-1].text not in _POINTS
    if (
        counts_persons
        and not figure.working
        and "events" in series.roles
        and series.terms.isdisjoint(_PERSONS)
    ):
        yield Veto("events given as people")
    elif (kind == "percent" and (counts_persons or is_plural)) or (counts_persons and _is_measured(pairing)):
        yield Veto("no count")
    elif (
        is_plural
        and not counts_persons
        and nouns[-1].terms & series.terms - _PERSONS
        and _has_events(pairing)
    ):
        yield Veto("people given as events")


def _is_in_a_noun_phrase(token: Token) -> bool:
    return bool(token.stem and token.text and not token.cues) and (_is_persons(token) or not is_verb(token))


def _is_persons(token: Token) -> bool:
    return token.stem in _PERSONS and token.text.endswith(("s", "ople", "en"))


def _is_measured(pairing: Pairing) -> bool:
    """Whether its unit is no head count. "Patient-years" is none."""
    unit = pairing.figure.unit
    return bool(unit and (unit.kind != "count" or any(map(unit.name.__contains__, "/-"))))


def _has_events(pairing: Pairing) -> bool:
    """Whether it counts those who had some events, which the evidence counts too."""
    series, index = pairing.series, pairing.index
    if pairing.figure.working or series.roles - {"size"}:
        return False
    events = index.series_as["events"] & index.by_table[series.table]
    is_beside = any(
        each.names == series.names
        for each in index.among(events & reduce(and_, map(index.series_named.__getitem__, series.names), -1))
    )
    return bool(events) and (is_beside or not series.terms.isdisjoint(_PERSONS))


def _percentage(pairing: Pairing) -> Iterator[Veto]:
    """48 abandoned calls are no 48%."""
    series, figure = pairing.series, pairing.figure
    if pairing.claim.kind != "percent" or figure.unit or figure.working or not series.measure:
        return
    names = (*series.names, *series.context)
    values = (entry.value for entry in series.entries[-_RECENT:] if isinstance(entry.value, Decimal))
    may_be_one = any("%" in name.text or name.terms & RATES for name in names) or any(
        map(has_decimals, values)
    )
    if not may_be_one and (names_a_count(series) or series.terms & (_PERSONS | _HOLDINGS)):
        yield Veto("a count")


def _negated(pairing: Pairing) -> Iterator[Veto]:
    """The patients with a rash are not those who "had no rash"."""
    claim, figure, series = pairing.claim, pairing.figure, pairing.series
    if "lacking" not in claim.cues and "negation" not in claim.cues:
        return
    is_worked = any(each.feature in ("complement formula", "remainder formula") for each in pairing.evidence)
    is_a_denial = any(term in _DENIALS or term.startswith(("un", "non")) for term in series.terms)
    if claim.kind not in ("bare", "percent") or claim.quantity.implied or figure.is_change:
        return
    after = [] if is_worked or is_a_denial or "−" in (figure.formula or "") else (claim.head or claim).after
    for at, token in enumerate(after):
        if token.cues & {"lacking", "negation"} and token.base == claim.token.base:
            denied = [t for t in after[at + 1 : at + 5] if t.stem and t.text and t.cues <= {"range"}][:2]
            if any(word.stem in series.terms and not word.names_subject for word in denied):
                yield _by_word("negated", token)


def _held_against(pairing: Pairing) -> Iterator[Veto]:
    """A piece of evidence that the contract lets nothing outweigh."""
    claim = pairing.claim
    for each in () if claim.tie else pairing.evidence:
        if each.feature == "level given as a change":
            is_a_step = "by" in cues_of(claim.before[:1]) or claim.direction in claim.before[:1]
            is_barred = is_a_step and claim.kind != "bare" and pairing.is_terse
        else:
            is_barred = each.feature in _REASONS and (
                pairing.is_terse or each.feature != "whole given as a part"
            )
        if is_barred:
            yield Veto(each.feature, each.start, each.end)


def _sibling(pairing: Pairing) -> Iterator[Veto]:
    """The calls that were answered are not those that were abandoned."""
    series = pairing.series
    near = (token for token in pairing.words if token.start - pairing.claim.token.end < _REACH)
    words = [token for token in near if is_listed(token.stem) and token.stem not in series.terms]
    if not words or pairing.claim.tie == "out of":
        return
    titled = {term for name in series.context for term in name.terms}
    names = (name for name in pairing.names if name is series.measure or name.length <= _SHORT)
    own = {term for name in names for term in name.terms} | (series.roles & _STATISTICS)
    own |= titled & _CENTRES if series.measure else titled
    unsaid = sorted(own - pairing.said - pairing.claim.cues)
    for word in words:
        rival = rival_of(word.stem, unsaid)
        if (
            rival
            and (rival in _STATISTICS or word.cues.isdisjoint(_STATISTICS))
            and word in pairing.strangers
        ):
            yield _by_word("sibling", word)


def _code(pairing: Pairing) -> Iterator[Veto]:
    """ "FY25" is not "FY26", nor "ACR70" "ACR50"."""
    coded = [
        (word, term)
        for word in pairing.words
        if not word.text.isalpha()
        for term in stems(word.text)
        if _CODE.fullmatch(term)
    ]
    own = {term for name in pairing.names for term in name.terms} if coded else set()
    unsaid = {
        code[1] for term in own.difference(term for _, term in coded) if (code := _CODE.fullmatch(term))
    }
    for word, term in coded:
        if term not in own and term.rstrip("0123456789") in unsaid and not pairing.figure.working:
            yield _by_word("another name", word)


def _base(pairing: Pairing) -> Iterator[Veto]:
    """A change on the plan, or on another subject, is worked out from that."""
    claim, figure = pairing.claim, pairing.figure
    if (
        not (figure.working and len(figure.entries) == 2 and (claim.has_base or claim.kind == "multiple"))
        or claim.motion == "level"
    ):
        return
    operands = [entry.series for entry in figure.entries]
    for mention in claim.bases[:1] if not claim.bases[1:] and not claim.base_roles else ():
        is_guessed = any(each.feature == "guessed formula" for each in pairing.evidence)
        is_named = mention.is_subject and mention.is_whole
        if is_guessed and (
            (mention.when.index and operands[0].periods) or operands[1].roles & _PLANS
            if mention.when
            else is_named and not any(mention.meaning.series >> s.id & 1 for s in operands)
        ):
            yield Veto("other base")


def _other_whole(pairing: Pairing) -> Iterator[Veto]:
    """The rate of late deliveries is out of the deliveries, and not out of the vans."""
    figure = pairing.figure
    if pairing.claim.kind != "percent" or figure.is_change or len(figure.entries) != 2:
        return
    part, whole = (entry.series for entry in figure.entries)
    if whole.measure and whole.measure is not part.measure and not whole.roles:
        kindred = [] if pairing.scorer.coverage(whole.measure) else wholes_of(pairing.index, part)
        if kindred and whole not in kindred and whole.measure.terms.isdisjoint(part.terms | _PERSONS):
            yield Veto("other whole")


def _flow(pairing: Pairing) -> Iterator[Veto]:
    """The stores that there are were not all "opened"."""
    claim, series = pairing.claim, pairing.series
    near = [*claim.before[:2], *claim.after[:1], *(b for a, b in pairwise(claim.after[:6]) if "is" in a.cues)]
    words = [token for token in near if token.text.lower() in _FLOWS]
    if not words or pairing.figure.working or not series.measure or is_change(series):
        return
    if _is_held(series) and series.measure.terms.isdisjoint(_MOVEMENTS):
        is_a_level = bool(cues_of(claim.before[:1]) & {"at", "to", "preposition"})  # "closed at 5"
        yield from (_by_word("flow", word) for word in words if word in pairing.strangers and not is_a_level)


def _is_held(series: Series) -> bool:
    """Whether it counts what there is at some time. "Store visits" count no stores."""
    head = stems(_QUALIFIER.split(series.measure.text)[0])[-1:] if series.measure else ()
    return is_a_stock(series) or any(term in _HOLDINGS or term in _PERSONS for term in head)


def _day(pairing: Pairing) -> Iterator[Veto]:
    """One day of several is not their month."""
    figure, series, claim = pairing.figure, pairing.series, pairing.claim
    if not (figure.period and figure.period.days == 1 and series.periods[1:]) or claim.motion != "level":
        return
    is_named = any(each.feature == "latest period" and each.start is not None for each in pairing.evidence)
    is_a_flow = is_additive(series) and not _is_held(series)
    if is_named and is_a_flow and claim.cues.isdisjoint(("closing", "mean", *_UNSPECIFIC)):
        yield Veto("part given as the whole")


def _subject(pairing: Pairing) -> Iterator[Veto]:
    """One subject's figure, where the text speaks of all, of another, or of none."""
    said = pairing.scorer.said
    for name in pairing.names if len(pairing.words) <= _LONGEST_CLAUSE else ():
        if (
            name.is_total
            or pairing.scorer.coverage(name) == 1
            or name in pairing.index.implied[pairing.series]
        ):
            continue
        if (telling := pairing.telling_terms(name)) and not any(map(said.get, telling)):
            yield from _in_its_place(pairing, name)


def _whole_for_its_part(pairing: Pairing) -> Iterator[Veto]:
    """A total, where the text names one of the rows under it."""
    claim, series, index = pairing.claim, pairing.series, pairing.index
    for _, position, mention in () if series.roles or is_a_whole(claim) else claim.attached:
        if (
            position == "phrase"
            and mention.is_subject
            and mention.is_whole
            and mention not in claim.whole
            and mention not in claim.excluded
        ):
            word = mention.words[0]
            if (
                mention.meaning.keys.isdisjoint(series.facets)
                and word.start < claim.token.start
                and word.terms.isdisjoint(series.terms)
            ):
                parts = reduce(
                    and_,
                    map(index.series_named.__getitem__, series.names),
                    mention.meaning.series & index.by_table[series.table],
                )
                if parts & index.by_unit[series.unit] and not any(
                    mention.meaning.series >> e.series.id & 1 for e in pairing.figure.entries
                ):
                    yield _by_word("part named", word)


def _in_its_place(pairing: Pairing, name: Name) -> Iterator[Veto]:
    claim, series, words = pairing.claim, pairing.series, pairing.words
    is_a_subject = name is not series.measure
    if _says_all(words) and (is_a_subject or (len(series.facets) > 1 and not pairing.figure.working)):
        yield Veto("part of the total")
    if not is_a_subject:
        return
    others = [t for t in pairing.strangers if not t.cues and t.stem not in pairing.index.key_terms]
    for word in others if name.text[0].isupper() else ():
        if (
            word.text[0].isupper()
            and word.start > claim.sentence.start
            and (word.is_noun or len(word.text) == 1)
        ):
            yield _by_word("another name", word)
    is_vague = claim.quantity.bound != "exact" or claim.head or not cues_of(words).isdisjoint(_UNSPECIFIC)
    described = {word for term in name.terms for word in paraphrases(term)}
    is_hinted = (
        any(t.stem in described for t in words)
        or any(t.is_noun or t.text.endswith(("ed", "ing")) for t in others)
        or any(
            pairing.scorer.coverage(other) and len(other.members) <= len(name.members) and series.is_record
            for other in series.names - {name, series.measure}
        )
    )
    is_sayable = name.length <= _SHORT and (
        series.is_record or not any(map(str.isdigit, name.text.split()[0]))
    )
    if (
        pairing.is_terse
        and is_sayable
        and not (is_vague or is_hinted or pairing.figure.working or claim.motion != "level")
    ):
        yield Veto("subject unnamed")


def _says_all(words: list[Token]) -> bool:
    """ "In total", "across both arms". Not so in "5% of the total"."""
    texts = ["", "", *(token.text.lower() for token in words), ""]
    return any(
        (word in _WHOLES or f"{word} {following}" in _WHOLES)
        and before not in ("of", "as")
        and article != "of"
        and not token.in_name
        for token, before, article, word, following in zip(
            words, texts, texts[1:], texts[2:], texts[3:], strict=False
        )
    )


_ANYWHERE = (_counted, _percentage, _negated)
_IN_A_CLAUSE = (
    *_ANYWHERE,
    _held_against,
    _sibling,
    _code,
    _base,
    _other_whole,
    _flow,
    _day,
    _subject,
    _whole_for_its_part,
)
