"""What earlier sentences, headings and tables say of a number."""

from collections.abc import Callable, Iterable

from numguard_spacy.grounding import bonds as algebra
from numguard_spacy.grounding.binding import Binder, Lists, _note_lists, for_base
from numguard_spacy.grounding.bonds import ALIGNED, CARRIED, HEADING, LATER, OWN, REPORT, SENTENCE, Bonds, bond
from numguard_spacy.grounding.claims import Claim, Row
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.scanning import Items
from numguard_spacy.text.layout import Layout, Sentence

_RESETS = frozenset({"rest", "total"})
_SWEEPING = frozenset({"range", "total", "span", "rest", "sweeping"})
_TOPIC_WITHIN = 4
_HEADER_CHANGES = frozenset({"up", "down", "moved", "gap", "versus"})


class Context:
    """Follows one text from sentence to sentence."""

    def __init__(
        self, layout: Layout, binder: Binder, row_of: Callable[[Sentence], Row], period: Mention | None
    ) -> None:
        self._layout, self._binder, self._row_of = layout, binder, row_of
        self._report: Bonds = (bond(period, REPORT),) if period else ()
        self._frames: dict[Sentence | None, Bonds] = {None: self._report}
        self._items: dict[Sentence, Items] = {}
        self._last: Sentence | None = None
        self._carried: Bonds = ()
        self._lists: Lists = {}
        self._has_fresh_lists = False

    def bind(self, sentence: Sentence, before: Iterable[Sentence]) -> list[Claim]:
        """The claims of a sentence. `before` are the sentences with no claims since the last one with some."""
        if sentence.table:
            return self._bind_cell(sentence)
        if not self._last or self._last.block != sentence.block:
            is_sibling = self._last and self._last.parent is sentence.parent
            self._carried = algebra.held(self._carried, "weak", "subject", "period", "label") if is_sibling else ()
        for passed in before:
            if passed.block == sentence.block:
                self._remember(passed, [])
        kinds = frozenset(item.kind for item in self._words(sentence))
        lists = self._lists if "respectively" in kinds or self._has_fresh_lists else {}
        claims = self._binder.bind(self._row_of(sentence), dict(lists))
        frame = self._binder.merge(self._carried, self._frame(sentence.parent))
        opening = self._binder.lead(self._row_of(sentence).gaps[0])
        is_plain = opening.all_cues.isdisjoint(("word", "name"))
        refers = False
        for claim in claims:
            refers = refers or "pronoun" in claim.cues
            if "name" in opening.all_cues and not refers:
                claim.cues |= {"stranger"}
            is_plain = is_plain and claim.is_plain
            own = frame if refers or _SWEEPING.isdisjoint(opening.all_cues | claim.cues) else _loosened(frame)
            if claim.base and claim.base.relation == "versus" and not refers:
                own = _loosened(own)
            claim.bonds = self._binder.merge(claim.bonds, self._adapted(own, claim, refers, is_plain))
        self._remember(sentence, claims)
        return claims

    def _adapted(self, frame: Bonds, claim: Claim, refers: bool, is_plain: bool) -> Bonds:
        """The frame as it holds for one claim."""
        cues = claim.cues
        if "now" in cues or "arrives" in cues:
            strength = OWN if "now" in cues else CARRIED
            frame = algebra.ranked([*frame, *(each._replace(strength=strength) for each in self._report)])
        if "earlier" in cues or "ahead_of_time" in cues or "range" in cues:
            frame = algebra.held(frame, "weak", "period")
        if refers:
            frame = tuple(each._replace(hold="firm") if each.hold == "soft" else each for each in frame)
        elif not _RESETS.isdisjoint(cues):
            frame = algebra.held(frame, "weak", "subject")
        if claim.is_base:
            frame = for_base(claim.bonds, frame)
        if "former" in cues or "latter" in cues:
            named = [mentions[0 if "former" in cues else -1] for mentions in self._lists.values()][-1:]
            frame = algebra.merge(tuple(bond(mention, SENTENCE) for mention in named), frame)
        return frame if is_plain else algebra.held(frame, "weak", "label")

    def _remember(self, sentence: Sentence, claims: list[Claim]) -> None:
        self._last = sentence
        items = self._words(sentence)
        mentions = tuple(item for item in items if isinstance(item, Mention) and not item.is_statistic)
        opening = {each.mention for each in self._binder.lead(self._row_of(sentence).gaps[0]).bonds if each.hold == "firm"}
        main = {each.mention for claim in claims if not claim.is_base for each in claim.bonds if each.hold != "weak"}
        topics = main if claims else opening
        rivalled = {one for one in topics for two in topics if one is not two and one.keys & two.keys and one.entries.isdisjoint(two.entries)}
        said = []
        for mention in mentions:
            is_topic = mention in topics and mention not in rivalled and not mention.is_noun
            if mention.kind == "period":
                if mention in main or not claims:
                    said.append(bond(mention, CARRIED, "firm" if is_topic and claims and mention in opening else "weak"))
            elif mention.kind == "label":
                said.append(bond(mention, CARRIED, "firm" if is_topic else "weak"))
            else:
                said.append(bond(mention, CARRIED, "soft" if is_topic and (claims or mention in items[:_TOPIC_WITHIN]) else "weak"))
        # What came before goes on as far as it kept binding, and subjects also through a sentence that refers to them.
        refers = any(item.kind == "pronoun" for item in items)
        has_label = any(mention.kind == "label" for mention in mentions)
        kept = tuple(
            each if each.mention in main or (refers and each.mention.kind == "subject") else each._replace(hold="weak")
            for each in self._carried
            if each.mention in main or not claims or each.mention.kind == "subject" or (each.mention.kind == "label" and not has_label)
        )
        self._carried = self._binder.merge(algebra.ranked(said), kept)
        named = _note_lists({}, tuple(m for m in mentions if m.is_firm and m.kind == "subject"))
        self._has_fresh_lists = bool(claims) and bool(named or self._has_fresh_lists and any(claim.is_base for claim in claims))
        self._lists = named or self._lists

    def _words(self, sentence: Sentence) -> Items:
        if sentence not in self._items:
            self._items[sentence] = _flatten(self._row_of(sentence))
        return self._items[sentence]

    def _frame(self, heading: Sentence | None) -> Bonds:
        """The bonds of a heading and of those above it."""
        if heading not in self._frames:
            assert heading
            phrase = self._binder.lead(self._words(heading))
            own = algebra.demoted(phrase.bonds, HEADING)
            if heading is self._layout.title:
                own = algebra.held(algebra.held(own, "soft", "subject"), "weak", "label")
                own = algebra.without(own, "period") if self._report else own
            elif self._row_of(heading).groups or "total" in phrase.all_cues:
                own = algebra.held(own, "soft", "subject")
            self._frames[heading] = self._binder.merge(own, self._frame(heading.parent))
        return self._frames[heading]

    def _bind_cell(self, cell: Sentence) -> list[Claim]:
        table = cell.table
        assert table
        header = table.rows[0]
        column = self._words(header[cell.column]) if cell.row and cell.column < len(header) else ()
        names = [self._row_name(cell, i) for i in range(min(cell.column, _MOST_NAME_COLUMNS)) if cell.row]
        around = [column, *names]
        phrases = [self._binder.lead(items) for items in around if items]
        placed = algebra.ranked(each._replace(strength=ALIGNED) for phrase in phrases for each in phrase.bonds)
        is_note = any(item.kind in ("word", "name") for item in self._words(cell)) and len(self._words(cell)) > 2
        if is_note:
            placed = algebra.held(algebra.demoted(placed, SENTENCE), "weak", "label")
        corner = self._binder.lead(self._words(header[0])) if cell.row and cell.column else None
        frame = self._frame(cell.parent)
        if table.caption and table.caption is not cell.parent:
            caption = algebra.demoted(self._binder.lead(self._words(table.caption)).bonds, CARRIED)
            frame = self._binder.merge(algebra.held(caption, "weak", "subject", "label", "period"), frame)
        if corner:
            frame = self._binder.merge(algebra.demoted(corner.bonds, LATER), frame)
        cues = frozenset().union(*(phrase.all_cues for phrase in phrases))
        is_plain = all(phrase.is_plain for phrase in phrases)
        changes = [phrase for phrase in phrases if not _HEADER_CHANGES.isdisjoint(phrase.all_cues) or phrase.others]
        claims = self._binder.bind(self._row_of(cell), {})
        for claim in claims:
            claim.cues |= cues | {"cell"}
            claim.is_plain &= is_plain
            claim.whole = claim.whole or next((phrase.whole for phrase in phrases if phrase.whole), None)
            for phrase in changes:
                claim.change = claim.change or "maybe"
                claim.others += phrase.others + phrase.since
                if phrase.direction and phrase.direction.kind == "down" and not claim.quantity.signed:
                    claim.direction = claim.direction or phrase.direction
            own = for_base(claim.bonds, placed) if claim.is_base else placed
            claim.bonds = self._binder.merge(self._binder.merge(claim.bonds, own), self._adapted(frame, claim, False, claim.is_plain))
        return claims

    def _row_name(self, cell: Sentence, column: int) -> Items:
        """The words of a cell to the left, if it names the row. An empty one continues the cell above."""
        assert cell.table
        rows, row = cell.table.rows, cell.row
        while row > 1 and column == 0 and rows[row][0].start == rows[row][0].end and cell.row - row < _LONGEST_SPAN:
            row -= 1
        named = rows[row][column]
        return () if column and self._row_of(named).groups else self._words(named)


_MOST_NAME_COLUMNS = 4
_LONGEST_SPAN = 50


def _flatten(row: Row) -> Items:
    if not row.groups:
        return row.gaps[0]
    items = list(row.gaps[0])
    for group, gap in zip(row.groups, row.gaps[1:], strict=True):
        items += (*(_flatten(group.aside) if group.aside else ()), *gap)
    return tuple(items)


def _loosened(frame: Bonds) -> Bonds:
    """The frame with what earlier sentences named as a hint only."""
    return tuple(each._replace(hold="weak") if each.strength == CARRIED and each.mention.kind == "subject" else each for each in frame)
