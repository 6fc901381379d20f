"""All that the page says about one draft."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from numguard_spacy.batch import Result
from numguard_spacy.facts import Fact
from numguard_spacy.outputs.html.digests import Digests
from numguard_spacy.outputs.html.document import render_draft
from numguard_spacy.outputs.html.excerpts import Window, windows
from numguard_spacy.outputs.locator import Locator
from numguard_spacy.outputs.marks import KINDS, Citation, Mark, kind_of, marks_of
from numguard_spacy.outputs.wording import MOST_FACTS, Candidate, candidates
from numguard_spacy.report import Finding

_RANK = {kind: rank for rank, kind in enumerate(KINDS)}


class Evidence(NamedTuple):
    """A stored fact, or the sentence of a passage, that a number was matched with."""

    id: str
    name: str
    fact: Fact | None
    quote: str | None = None

    @property
    def origin(self) -> str:
        """Where it comes from, or else its name if that says more than its facets do."""
        if not (fact := self.fact):
            return self.name
        return str(fact.origin or "") or (fact.name if fact.label or fact.about else "")

    @property
    def has_card(self) -> bool:
        """Whether there is more to show than its meaning, value and origin."""
        if not (fact := self.fact):
            return False
        has_sentence = fact.sentence and fact.value is not None
        return bool(has_sentence or fact.query or fact.source_ids or fact.sample_size is not None)


class Listed(NamedTuple):
    """A finding in the page's list. `address` is its id, with a count if the page has that id twice."""

    address: str
    kind: str
    finding: Finding
    mark: Mark


class Sheet:
    """One draft's marks, its HTML, and only the facts that its numbers use."""

    def __init__(self, result: Result, id: str, digests: Digests, addresses: Counter[str]) -> None:
        self.result, self.draft, self.report, self.id = result, result.draft, result.report, id
        self.name = self.draft.id or "Draft"
        self.locator = Locator(self.draft)
        self.marks = marks_of(self.report, id)
        self.findings = sorted(self._listed(addresses), key=lambda listed: _RANK[listed.kind])
        self.counts = Counter(mark.kind for mark in self.marks if mark.end)
        self.body = render_draft(self.draft.text, self.marks, self.draft.outline)
        self.digests = digests.of(result)
        self.evidence: dict[str, Evidence] = {}
        self.tables: dict[Window, int] = {}
        self.citations = {mark.id: list(self._cited(mark)) for mark in self.marks}

    def place(self, mark: Mark) -> str:
        return self.locator.place(mark.start) if mark.end else "whole draft"

    def candidates(self, mark: Mark) -> list[Candidate]:
        return list(chain.from_iterable(candidates(number, self.result.facts) for number in mark.numbers))

    def _listed(self, addresses: Counter[str]) -> Iterator[Listed]:
        for mark in self.marks:
            for finding in mark.findings:
                address = finding.id or "finding"
                addresses[address] += 1
                count = f"-{addresses[address]}" if addresses[address] > 1 else ""
                yield Listed(address + count, kind_of(finding), finding, mark)

    def _cited(self, mark: Mark) -> Iterator[tuple[Citation, list[Evidence], list[int]]]:
        """Each citation with its facts and the indexes of their source tables, which the sheet then holds."""
        cited = [(citation, list(self._evidence(citation))) for citation in mark.citations()]
        tables = windows([[it.fact for it in found if it.fact] for _, found in cited], self.result.facts)
        for (citation, found), own in zip(cited, tables, strict=True):
            if found or citation.formula:
                yield citation, found, [self.tables.setdefault(table, len(self.tables)) for table in own]

    def _evidence(self, citation: Citation) -> Iterator[Evidence]:
        for name in citation.names[:MOST_FACTS]:
            if fact := self.result.facts.get(name):
                fresh = Evidence(f"{self.id}-fact-{len(self.evidence)}", name, fact)
                yield self.evidence.setdefault(name, fresh)
            elif citation.quote:
                yield Evidence("", name, None, citation.quote)
