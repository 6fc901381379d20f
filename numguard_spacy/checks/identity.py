"""A finding's id, which lasts as long as its sentence and the facts that it names."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache
from hashlib import blake2b

from numguard_spacy.checks.context import Context
from numguard_spacy.facts import Fact
from numguard_spacy.report import Finding
from numguard_spacy.text.layout import Sentence

_ID_BYTES = 8


def identified(context: Context, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The findings with their ids. Those of a sentence that the draft repeats have the same."""

    @cache
    def wording(sentence: Sentence) -> str:
        rows, columns = sentence.table.headings(sentence) if sentence.table else ([], [])
        parts = (context.text[each.start : each.end].split() for each in (*rows, *columns, sentence))
        return _digest([" ".join(part) for part in parts])

    seen: Counter[object] = Counter()
    for finding in findings:
        if finding.check == "draft":  # a draft that was not read cannot be accepted
            yield finding
            continue
        place: object = finding.message
        if finding.start is not None:
            sentence = context.layout.sentence_at(context.plain.from_source(finding.start))
            seen[key := (sentence, finding.check, finding.text)] += 1
            place = wording(sentence), " ".join((finding.text or "").split()), seen[key]
        names = [name for key in ("facts", "expected") for name in finding.detail.get(key, ())]
        facts = sorted(_meaning(fact) for name in names if (fact := context.facts.get(str(name))))
        yield replace(finding, id=_digest((finding.check, place, facts)))


def _meaning(fact: Fact) -> str:
    """What a fact says, without its name and its origin, which change when a row is added above it."""
    value = fact.value.normalize() if isinstance(fact.value, Decimal) else fact.value
    return ascii((str(value), fact.unit, fact.label, fact.period, sorted(fact.about.values())))


def _digest(parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=_ID_BYTES).hexdigest()
