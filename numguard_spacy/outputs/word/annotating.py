"""Putting one draft's findings on its words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from lxml import etree
from lxml.etree import _Element as Element

from numguard_spacy.document import Anchor
from numguard_spacy.draft import Draft
from numguard_spacy.files import open_archive
from numguard_spacy.outputs.locator import Locator
from numguard_spacy.outputs.marks import KINDS, kind_of
from numguard_spacy.outputs.word.markup import Markup
from numguard_spacy.outputs.word.package import Package
from numguard_spacy.outputs.wording import decided
from numguard_spacy.report import Finding


def annotate(data: bytes, draft: Draft, findings: Sequence[Finding]) -> bytes:
    """The Word file that a draft was read from, with its findings added."""
    with open_archive(data, "DOCX") as archive:
        package = Package(archive)
        if findings:
            _Annotator(package, draft, findings).annotate()
        return package.to_bytes()


class _Annotator:
    def __init__(self, package: Package, draft: Draft, findings: Sequence[Finding]) -> None:
        self._package, self._draft, self._locator = package, draft, Locator(draft)
        self._findings = [(it, draft.anchors(it.start or 0, it.end or 0)) for it in findings]
        names = {package.main, *(anchor.part for _, anchors in self._findings for anchor in anchors)}
        self._roots = {name: package.edit(name) for name in names}
        self._body = self._roots[package.main]
        # Anchors count the elements as they were read, so they are listed before any edit.
        self._elements = {name: list(root.iter("*")) for name, root in self._roots.items()}
        self._markup = Markup(package.comments(), self._roots.values())
        self._pieces: dict[Element, list[tuple[int, Element]]] = {}
        self._replaced: set[Element] = set()

    def annotate(self) -> None:
        cuts: dict[Element, set[int]] = defaultdict(set)
        for _, anchors in self._findings:
            for anchor in anchors:
                cuts[self._element(anchor)] |= {anchor.start, anchor.end}
        for element, offsets in cuts.items():
            if self._markup.is_in_run(element):
                self._pieces[element] = self._markup.cut(element, offsets)
        # Changes come first, so that no comment ends between a deletion and its insertion.
        spans = [self._suggest(finding, self._runs(anchors)) for finding, anchors in self._findings]
        for (finding, anchors), span in zip(self._findings, spans, strict=True):
            if span and all(map(self._takes_comments, span)):
                first, last = map(self._outside_change, span)
                self._markup.comment(first, last, list(_lines(finding)))
            else:
                near = self._nearest(finding, anchors)
                self._markup.comment(near, near, [*self._whereabouts(finding), *_lines(finding)])

    def _element(self, anchor: Anchor) -> Element:
        return self._elements[anchor.part][anchor.element]

    def _runs(self, anchors: Sequence[Anchor]) -> list[Element]:
        """The runs from the first anchor to the last, with any spaces that the reader collapsed."""
        runs = []
        for at, anchor in enumerate(anchors):
            goes_on = at + 1 < len(anchors) and anchors[at + 1][:2] == anchor[:2]
            end = anchors[at + 1].start if goes_on else anchor.end
            runs += [
                run
                for start, run in self._pieces.get(self._element(anchor), ())
                if anchor.start <= start < end
            ]
        return runs

    def _suggest(self, finding: Finding, runs: list[Element]) -> tuple[Element, Element] | None:
        """Track the finding's suggestion if it can be, and return what its comment runs from and to."""
        if not runs:
            return None
        w = self._markup.w
        written = "".join(text.text or "" for run in runs for text in run.iter(f"{w}t"))
        if (
            finding.suggestion
            and (finding.decision or {}).get("decision") != "accept"
            and self._replaced.isdisjoint(runs)
            and len({next(run.iterancestors(f"{w}p"), None) for run in runs}) == 1
            and _letters(written) == _letters(finding.text or "")
        ):
            self._replaced.update(runs)
            return self._markup.replace(runs, finding.suggestion)
        return runs[0], runs[-1]

    def _outside_change(self, element: Element) -> Element:
        return next(element.iterancestors(f"{self._markup.w}del"), element)

    def _takes_comments(self, element: Element) -> bool:
        """Word allows none in a header, a chart or a text box, and LibreOffice refuses one in a footnote."""
        is_boxed = next(element.iterancestors(f"{self._markup.w}txbxContent"), None) is not None
        return not is_boxed and element.getroottree().getroot() is self._body

    def _nearest(self, finding: Finding, anchors: Sequence[Anchor]) -> Element:
        """A note's mark, the text box or equation that holds a finding, or else the last words before it."""
        for holder in self._element(anchors[0]).iterancestors() if anchors else ():
            if (kind := etree.QName(holder).localname) in ("hdr", "ftr"):
                return self._markup.opening(self._body)
            if (
                mark := self._note_marks.get((f"{kind}Reference", holder.get(f"{self._markup.w}id")))
            ) is not None:
                return self._markup.in_paragraph(mark)
        before = reversed(self._draft.anchors(0, finding.end or 0))
        if anchor := next((it for it in before if it.part == self._package.main), None):
            return self._markup.in_paragraph(self._element(anchor))
        return self._markup.opening(self._body)

    @cached_property
    def _note_marks(self) -> dict[tuple[str, str | None], Element]:
        w = self._markup.w
        marks = self._body.iter(f"{w}footnoteReference", f"{w}endnoteReference")
        return {(etree.QName(mark).localname, mark.get(f"{w}id")): mark for mark in marks}

    def _whereabouts(self, finding: Finding) -> Iterator[str]:
        if finding.start is not None and finding.end is not None:
            sentence = self._locator.sentence(finding.start, finding.end)
            yield f"In {self._locator.place(finding.start)}: {sentence}"


def _lines(finding: Finding) -> Iterator[str]:
    yield f"{KINDS[kind_of(finding)][1]}: {finding.message}"
    if finding.suggestion:
        yield f"Suggested: {finding.suggestion}"
    if finding.decision:
        yield decided(finding.decision)
    if finding.id:
        yield f"Finding {finding.id}"


def _letters(text: str) -> list[str]:
    return re.findall(r"[^\W_]", unicodedata.normalize("NFKC", text))
