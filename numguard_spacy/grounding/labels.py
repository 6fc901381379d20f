"""Whether the figures of a sentence come from the visit, grade, subject or table that it names."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.index import TABLE_NUMBER, FactIndex, table_numbers
from numguard_spacy.grounding.details import CLOCK, DATE, Detail, details_of
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.quantity import Quantity, Reading, Stretch
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.words import stem, stems

_MOST_FACTS = 12  # behind one figure, whose labels are read


class LabelJudge:
    def __init__(self, index: FactIndex, facts: FactSet, reader: Reader) -> None:
        self._index, self._facts, self._reader = index, facts, reader

    def __call__(
        self, details: list[Detail], verdicts: Sequence[Verdict], layout: Layout, reading: Reading
    ) -> Iterator[Verdict]:
        labels = [detail for detail in details if detail.kind not in (DATE, CLOCK)]
        citations = [
            each
            for each in reading.non_claims
            if each.name == "reference" and layout.text.startswith(("Table", "table"), each.start)
        ]
        figures: dict[Sentence, list[Verdict]] = {}
        for verdict in verdicts if labels or citations else ():
            if verdict.facts and not verdict.problem and isinstance(verdict.claim, Quantity):
                figures.setdefault(verdict.sentence, []).append(verdict)
        for sentence, own in groupby(labels, lambda label: layout.sentence_at(label.span.start)):
            yield from self._labels(list(own), sentence, figures.get(sentence, []))
        captions = {
            number
            for each in citations
            if _is_caption(each, layout)
            for number in TABLE_NUMBER.findall(layout.text, *each[:2])
        }
        for sentence, cited in groupby(citations, lambda each: layout.sentence_at(each.start)):
            yield from self._citations(list(cited), layout, figures.get(sentence, []), captions)

    def _labels(self, labels: list[Detail], sentence: Sentence, figures: list[Verdict]) -> Iterator[Verdict]:
        """A label is wrong if the facts behind the figures have another, which the sentence does not."""
        stated: dict[str, dict[object, Fact]] = {}
        for fact in (fact for verdict in figures for fact in verdict.facts[:_MOST_FACTS]):
            for other in self._details_of(fact):
                stated.setdefault(other.kind, {}).setdefault(other.parts[0], fact)
        said = {(label.kind, label.parts[0]) for label in labels}
        for label in labels:
            others = stated.get(label.kind, {})
            if len(others) == 1 and not any((label.kind, value) in said for value in others):
                [(value, fact)] = others.items()
                yield Verdict(
                    label.span,
                    sentence,
                    "ungrounded",
                    problem="value",
                    expected=Expected(str(value), None, (fact,)),
                )
            elif self._is_unknown_id(label):
                yield Verdict(label.span, sentence, "ungrounded", problem="value")

    def _details_of(self, fact: Fact) -> Iterator[Detail]:
        facets = [
            f"{key.title().removesuffix(' Id')} {value}" if value[0].isdigit() else value
            for key, value in fact.about.items()
        ]
        texts = [fact.label, *facets, fact.sentence, fact.origin and fact.origin.title]
        if fact.origin and fact.about.get("statistic") in ("lower", "upper"):
            texts += self._intervals.get((fact.origin.file, fact.origin.table), ())
        for text in filter(None, texts):
            yield from details_of(text, self._reader)

    @cached_property
    def _intervals(self) -> dict[tuple[str, str], set[str]]:
        """The headings that give each table's confidence level."""
        found: dict[tuple[str, str], set[str]] = {}
        for table in self._facts.tables:
            cells = (cell for row in (table.grid.rows if table.grid else ()) for cell in row)
            texts = (cell if isinstance(cell, str) else cell.text for cell in cells)
            found.setdefault((table.file, table.table), set()).update(
                t for t in texts if "% C" in t or "%C" in t
            )
        return found

    def _is_unknown_id(self, label: Detail) -> bool:
        """Whether a code such as "Subject 01-999" is none of those that the facts have for their subjects."""
        code = str(label.parts[0])
        if code.isdecimal() or stem(label.kind) not in self._index.key_terms:
            return False
        terms = stems(code)
        names = min((self._index.by_term.get(term, []) for term in terms), key=len, default=[])
        is_in_prose = any(code in passage.text.casefold() for passage in self._facts.passages)
        return not is_in_prose and not any(name.terms.issuperset(terms) for name in names)

    def _citations(
        self, citations: list[Stretch], layout: Layout, figures: list[Verdict], captions: set[str]
    ) -> Iterator[Verdict]:
        """The tables that a sentence cites must hold half its figures, unless they are the draft's own."""
        found = [match for each in citations for match in TABLE_NUMBER.finditer(layout.text, *each[:2])]
        cited = {match[0] for match in found}
        homes = [
            numbers for verdict in figures if (numbers := set(filter(None, map(_number_of, verdict.facts))))
        ]
        is_alike = not {_shape(number) for each in homes for number in each}.isdisjoint(map(_shape, cited))
        is_range = any(" to " in layout.text[start:end] for start, end, _ in citations)
        if not is_alike or is_range or not cited.isdisjoint(captions):
            return
        if 2 * sum(not cited.isdisjoint(numbers) for numbers in homes) < len(homes):
            shared = set.intersection(*homes)
            expected = (
                Expected(min(shared), None, figures[0].facts) if len(shared) == len(cited) == 1 else None
            )
            span = Stretch(*found[0].span(), "citation")
            yield Verdict(span, figures[0].sentence, "misattributed", problem="place", expected=expected)


def _is_caption(cited: Stretch, layout: Layout) -> bool:
    sentence, following = layout.sentence_at(cited.start), layout.text[cited.end : cited.end + 3].strip()
    return sentence.start == cited.start and (sentence.kind == "heading" or not following[:1].islower())


def _number_of(fact: Fact) -> str | None:
    """The number of a fact's table, from its title or its file's name."""
    origin = fact.origin
    number = table_numbers(origin.file, "", origin.title)[0] if origin else ""
    return number if TABLE_NUMBER.fullmatch(number) else None


def _shape(number: str) -> str:
    """What the numbers of one set of tables have in common."""
    return re.sub(r"\w+", "0", number)
