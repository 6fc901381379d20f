"""Rules on a word that stands where the figure has another name, or none."""

import re
from collections.abc import Iterator
from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.facts.names import Name, term_weight
from numguard_spacy.facts.synonyms import paraphrases
from numguard_spacy.grounding.candidates.selection import is_a_whole
from numguard_spacy.grounding.distinct import is_listed, rival_of
from numguard_spacy.grounding.syntax.phrases import cues_of
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.vetoes.pairing import Pairing
from numguard_spacy.grounding.vetoes.veto import HUMANS, LISTS, UNSPECIFIC, Veto, by_word
from numguard_spacy.text.words import stems

_WHOLES = frozenset(lexicon.entries(LISTS["wholes"]))
_CENTRES = frozenset({"mean", "median"})
_STATISTICS = _CENTRES | {"max", "min"}
_CODE = re.compile(r"([a-z]+)(\d+)")
_LONGEST_CLAUSE = 18  # words; a longer one may hold a total or a name that is of something else
_REACH = 45  # characters after a number, beyond which a word is seldom what it measures
_SHORT, _LONG = 3, 5  # terms; a text need not repeat a longer subject, or a longer measure


def sibling_word(pairing: Pairing) -> Iterator[Veto]:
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
            yield by_word("sibling", word)


def other_code(pairing: Pairing) -> Iterator[Veto]:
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
            yield by_word("another name", word)


def other_measure(pairing: Pairing) -> Iterator[Veto]:
    """A noun in the place of the measure's own: "57 gritting lorries" for "gritting runs"."""
    series, measure, index = pairing.series, pairing.series.measure, pairing.index
    origin = pairing.figure.entries[0].fact.origin
    if not (measure and pairing.is_terse) or pairing.figure.working:
        return
    if measure.text.isupper() or (origin and origin.is_path):  # a text seldom repeats a code or a key
        return
    is_understood = measure in index.implied[series] and not pairing.scorer.coverage(measure)
    if measure.is_total or measure.length > _LONG or is_understood:
        return
    unsaid = {t for t in measure.terms - HUMANS if term_weight(t) == 1 and not pairing.scorer.said.get(t)}
    if unsaid and not _is_described(measure, pairing.words):
        slots = {noun.token for noun in pairing.claim.nouns}
        for word in filter(slots.__contains__, pairing.strangers):
            is_plain = word.cues or word.when or word.stem in HUMANS or word.stem in index.key_terms
            if word.is_noun and word.text.isalpha() and not is_plain:
                yield Veto("measure unnamed") if word.names_subject else by_word("another measure", word)


def _is_described(name: Name, words: list[Token]) -> bool:
    described = {word for term in name.terms for word in paraphrases(term)}
    return any(word.stem in described for word in words)


def other_subject(pairing: Pairing) -> Iterator[Veto]:
    """One subject's figure, where the text speaks of all, of another, or of none."""
    for name in pairing.names if len(pairing.words) <= _LONGEST_CLAUSE else ():
        if name.is_total or name in pairing.index.implied[pairing.series]:
            continue
        if name.terms.isdisjoint(pairing.said) and _says_across(pairing.words) and _is_a_part(pairing, name):
            yield Veto("part of the total")
        elif pairing.scorer.coverage(name) < 1 and (telling := pairing.telling_terms(name)):
            said = {term for term in telling if pairing.scorer.said.get(term)}
            is_slight = len(said) == 1 and said.isdisjoint(stems(name.text))  # one word of an alias
            if not said or (is_slight and _says_all(pairing.words)):
                yield from _in_its_place(pairing, name)


def _is_a_part(pairing: Pairing, name: Name) -> bool:
    return name is not pairing.series.measure and bool(pairing.telling_terms(name))


def _says_across(words: list[Token]) -> bool:
    """ "Across all queues" ends the subject of the sentence before."""
    return any(one.text.lower() == "across" and two.text in ("all", "both") for one, two in pairwise(words))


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
            yield by_word("another name", word)
    is_vague = claim.quantity.bound != "exact" or claim.head or not cues_of(words).isdisjoint(UNSPECIFIC)
    is_hinted = (
        _is_described(name, words)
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


def whole_for_its_part(pairing: Pairing) -> Iterator[Veto]:
    """A total, where the text names one of the rows under it."""
    claim, series, index = pairing.claim, pairing.series, pairing.index
    for _, position, mention in () if series.roles or is_a_whole(claim) else claim.attached:
        is_named = position == "phrase" and mention.is_subject and mention.is_whole
        if not is_named or mention in claim.whole or mention in claim.excluded:
            continue
        word, named = mention.words[0], mention.meaning.series
        is_apart = mention.meaning.keys.isdisjoint(series.facets) and word.terms.isdisjoint(series.terms)
        is_an_operand = any(named >> entry.series.id & 1 for entry in pairing.figure.entries)
        parts = named & pairing.with_its_names & index.by_unit[series.unit]
        if parts and is_apart and word.start < claim.token.start and not is_an_operand:
            yield by_word("part named", word)
