"""Wrong figures made from right ones, since labelled faults are few."""

from collections.abc import Iterator, Set
from itertools import islice
from random import Random

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding.deciding import Decision
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.text.plain import Plain
from numguard_spacy.text.words import stems

from .labelled import Label, Labelled

_MEASURES = lexicon.entries("""
footfall, warranty claims, headcount, insomnia, complaints, royalties, absenteeism, rent, downtime, refunds,
pruritus, donations, legal fees, attendance, tuition, mileage, cholesterol, bounce rate, rainfall, postage
""")
_PLACES = ["Denver", "Portugal", "Osaka", "Tasmania", "Lisbon", "Manitoba"]
_GROUPS = ["pensioners", "veterans", "smokers", "tenants", "freelancers", "students"]
_SHARE_OF_SUBJECTS = 0.35
_MOST_COMPARED = 600  # series


def slips(entry: Entry, index: FactIndex, random: Random) -> list[Entry]:
    """For each way to be one step from an entry (a facet, its role, its period), another that is."""
    series, ways = entry.series, dict[object, list[Entry]]()
    ways["period"] = [other for other in series.entries[-12:] if other is not entry]
    mask = index.by_table[series.table] & index.by_unit[series.unit]
    for name in series.names if mask.bit_count() > _MOST_COMPARED else ():
        narrower = mask & index.series_named[name]
        mask = narrower if narrower.bit_count() > 1 and mask.bit_count() > _MOST_COMPARED else mask
    for other in islice(index.among(mask), _MOST_COMPARED):
        if len(steps := _steps(series, other)) == 1:
            ways.setdefault(steps[0], []).extend(
                each for each in other.entries[-60:] if each.period == entry.period
            )
    return [random.choice(entries) for entries in ways.values() if entries]


def _steps(one: Series, two: Series) -> list[str]:
    keys = [key for key in one.facets | two.facets if one.facets.get(key) is not two.facets.get(key)]
    return keys + ["role"] * (one.roles != two.roles)


def renamed(
    draft: Labelled, plain: Plain, decision: Decision, index: FactIndex, random: Random
) -> Iterator[Labelled]:
    """The draft, with a measure or a subject that the evidence lacks in place of a right figure's own."""
    claim, series = decision.claim, decision.agreeing[0].series
    is_subject = random.random() < _SHARE_OF_SUBJECTS
    names = {
        name for name in series.names - index.implied[series] if (name is not series.measure) == is_subject
    }
    mentions = _mentions_of(claim, names)
    if "size" in series.roles or not any(_is_a_noun(each, is_subject) for each in mentions):
        return
    is_capital = mentions[0].words[0].text[0].isupper()
    foil = random.choice(_MEASURES if not is_subject else _PLACES if is_capital else _GROUPS)
    if not any(term in index.by_term for term in stems(foil)):
        yield _reworded(draft, plain, claim, mentions, foil.capitalize() if is_capital else foil)


def misnamed(
    draft: Labelled, plain: Plain, decision: Decision, index: FactIndex, random: Random
) -> Iterator[Labelled]:
    """The draft, with another row's name in place of a right figure's own. Its numbers still agree."""
    claim, right = decision.claim, decision.agreeing[0]
    entry = right.figure.entries[0]
    for other in slips(entry, index, random) if not right.figure.working else ():
        own, its = entry.series.names - other.series.names, other.series.names - entry.series.names
        mentions = _mentions_of(claim, own)
        is_plain = len(own) == len(its) == 1 and mentions and all(each.is_whole for each in mentions)
        if is_plain and not _mentions_of(claim, its) and other.value != entry.value:
            yield _reworded(draft, plain, claim, mentions, next(iter(its)).text)
            return


def _mentions_of(claim: Claim, names: Set[Name]) -> list[Mention]:
    """Those in its own sentence of prose."""
    mentions = (each.mention for each in (*claim.attached, *claim.outdone) if not claim.sentence.table)
    own = (each for each in mentions if each.words[0].start >= claim.sentence.start and each.words[0].text)
    return [each for each in dict.fromkeys(own) if not names.isdisjoint(each.meaning.names)]


def _reworded(draft: Labelled, plain: Plain, claim: Claim, mentions: list[Mention], name: str) -> Labelled:
    text, (start, end) = draft.text, plain.to_source(claim.quantity.start, claim.quantity.end)
    for mention in sorted(mentions, key=lambda each: -each.words[0].start):
        first, last = plain.to_source(mention.words[0].start, mention.words[-1].end)
        text, shift = text[:first] + name + text[last:], (len(name) - last + first) * (last <= start)
        start, end = start + shift, end + shift
    return draft._replace(text=text, labels=[Label(start, end, False)])


def _is_a_noun(mention: Mention, is_subject: bool) -> bool:
    is_verb = any(word.text.endswith("ed") or word.is_time for word in mention.words)
    return mention.is_whole and mention.is_subject == is_subject and not is_verb
