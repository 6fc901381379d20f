"""What new evidence changes in a draft: which sentences, and from what to what."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import Any, NamedTuple

from numguard_spacy.batch import Result
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.origin import Origin
from numguard_spacy.outputs.escaping import visible
from numguard_spacy.outputs.locator import Locator
from numguard_spacy.outputs.marks import Citation, expected, kind_of, marks_of
from numguard_spacy.outputs.wording import MOST_FACTS, meaning, value_of
from numguard_spacy.report import Finding

Pair = tuple[Fact | None, Fact | None]  # a fact as it was and as it is

# What tells one fact from another, the surest first. Files are renamed and rows move between two cuts.
_TRAITS: tuple[Callable[[Fact, Origin], Hashable], ...] = (
    lambda fact, _: _facets(fact) or fact.name,
    lambda fact, _: fact.origin is None and fact.name,
    lambda _, origin: origin.table,
    lambda _, origin: origin.title,
    lambda _, origin: PurePath(origin.file).name,
    lambda fact, _: fact.unit,
    lambda fact, _: fact.value,
    lambda _, origin: origin.cell,
)


class Change(NamedTuple):
    """A claim that rests on facts that differ."""

    start: int
    end: int
    text: str
    status: str  # against the new evidence: holds, rematched, contradicted or unverified
    suggestion: str | None
    message: str
    facts: list[Pair]


class _Claim(NamedTuple):
    holds: bool
    finding: Finding | None
    facts: list[Fact]


class ChangedSentence(NamedTuple):
    draft: str
    place: str
    section: str
    text: str
    changes: list[Change]

    @property
    def must_change(self) -> bool:
        return any(change.status not in ("holds", "rematched") for change in self.changes)


class Counterparts:
    """Finds, in one set of facts, the same fact as one of another set."""

    def __init__(self, facts: FactSet) -> None:
        self._facts = facts
        self._groups: dict[tuple[Hashable, ...], dict[Hashable, list[Fact]]] = {}

    def __call__(self, fact: Fact) -> Fact | None:
        alike: Sequence[Fact] = self._facts.facts
        path: tuple[Hashable, ...] = ()
        for trait in _TRAITS:
            if path not in self._groups:
                self._groups[path] = defaultdict(list)
                for other in alike:
                    self._groups[path][trait(other, other.origin or Origin())].append(other)
            own = trait(fact, fact.origin or Origin())
            narrower = self._groups[path].get(own)
            if not narrower and not path:
                return None
            alike, path = narrower or alike, (*path, own if narrower else ...)
        return alike[0]


def changed_sentences(
    old: Result, new: Result, counterparts: Callable[[FactSet], Counterparts] = Counterparts
) -> Iterator[ChangedSentence]:
    """The sentences that differ between two results on one draft. Cache `counterparts` for a batch."""
    locator = Locator(new.draft)
    changes = _changes(old, new, counterparts(old.facts), counterparts(new.facts))
    for _, group in groupby(changes, lambda change: locator.bounds(change.start, change.end)[0]):
        found = list(group)
        start, end = found[0].start, found[-1].end
        place, section = locator.place(start), locator.section(start)
        yield ChangedSentence(new.draft.id, place, section, locator.sentence(start, end), found)


def untied_figures(old: Result, new: Result) -> int:
    """How many figures neither set of facts settles, so that nothing can be said of them."""
    before, after = (
        {span for span, claim in _claims(result) if not claim.holds and not claim.facts}
        for result in (old, new)
    )
    return len(before & after)


def render(sentence: ChangedSentence) -> str:
    place = ", ".join(filter(None, [sentence.draft, sentence.place]))
    holds = all(change.status == "holds" for change in sentence.changes)
    verdict = "must change" if sentence.must_change else "still holds" if holds else "look again"
    lines = [f"{place}: {verdict}", f"  | {sentence.text}"]
    for change in sentence.changes:
        swap = change.suggestion and f"{' '.join(change.text.split())} -> {change.suggestion}"
        lines.append(f"  {swap or change.message}")
        for pair in change.facts[:MOST_FACTS]:
            was, now = ((value_of(it) or "present") if it else "absent" for it in pair)
            lines.append(f"    {_named(next(filter(None, reversed(pair))))}: {was} -> {now}")
        if len(change.facts) > MOST_FACTS:
            lines.append(f"    and {len(change.facts) - MOST_FACTS:,} more")
    return "".join(f"{visible(line)}\n" for line in lines) + "\n"


def to_dict(sentence: ChangedSentence) -> dict[str, Any]:
    def pair(old: Fact | None, new: Fact | None) -> dict[str, Any]:
        return {"old": old and old.to_dict(), "new": new and new.to_dict()}

    changes = [it._asdict() | {"facts": [pair(*each) for each in it.facts]} for it in sentence.changes]
    return sentence._asdict() | {"must_change": sentence.must_change, "changes": changes}


def _changes(old: Result, new: Result, in_old: Counterparts, in_new: Counterparts) -> Iterator[Change]:
    before, after = dict(_claims(old)), dict(_claims(new))
    # A claim with no number is listed only where it is contradicted, so its absence means that it holds.
    unlisted = _Claim(True, None, [])
    for start, end in sorted(before.keys() | after.keys()):
        was, now = before.get((start, end), unlisted), after.get((start, end), unlisted)
        pairs: list[Pair] = [(fact, in_new(fact)) for fact in was.facts]
        pairs += [(in_old(fact), fact) for fact in now.facts]
        differing = [pair for pair in dict.fromkeys(pairs) if _differs(*pair)]
        if differing or (was.holds and not now.holds):
            text = new.draft.text[start:end]
            status, message = _standing(" ".join(text.split()), was, now, differing)
            suggestion = now.finding.suggestion if now.finding else None
            yield Change(start, end, text, status, suggestion, message, differing)


def _standing(text: str, was: _Claim, now: _Claim, differing: Sequence[Pair]) -> tuple[str, str]:
    """A claim's status against the new evidence, and a message that says so."""
    if not now.holds:
        status = (now.finding and now.finding.outcome) or "unverified"
        if now.finding and (status == "contradicted" or not differing):
            return status, now.finding.message
        return status, f"{text} is not supported by the new evidence"
    used = set(now.facts)
    if was.holds and used and any(new not in used and (new or len(was.facts) == 1) for _, new in differing):
        return "rematched", f"{text} now matches another fact: {_named(now.facts[0])}"
    return "holds", f"{text} agrees with the new evidence"


def _claims(result: Result) -> Iterator[tuple[tuple[int, int], _Claim]]:
    """Each claim by its offsets, with the facts that support or contradict it."""

    def facts(citation: Citation) -> list[Fact]:
        return [fact for name in citation.names if (fact := result.facts.get(name))]

    for mark in marks_of(result.report):
        faults = {id(it): it for it in mark.findings if it.outcome and mark.end}
        for number in mark.numbers:
            own = [faults.pop(id(it), it) for it in mark.on(number) if it.outcome]
            holds = not own and kind_of(number) != "unverified"
            yield (number.start, number.end), _Claim(holds, next(iter(own), None), facts(mark.basis(number)))
        for fault in faults.values():
            yield (fault.start or 0, fault.end or 0), _Claim(False, fault, facts(expected(fault)))


def _facets(fact: Fact) -> Hashable:
    """What a fact measures. A count and its percentage share every facet, and are not the same fact."""
    names = frozenset(filter(None, [fact.label, *fact.about.values()]))
    return names and (names, fact.period, fact.unit == "%")


def _differs(old: Fact | None, new: Fact | None) -> bool:
    if not old or not new:
        return True
    return (old.value, old.unit) != (new.value, new.unit) or (
        old.value is None and old.sentence != new.sentence
    )


def _named(fact: Fact) -> str:
    return meaning(fact) + (f" ({fact.origin})" if fact.origin else "")
