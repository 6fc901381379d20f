"""What its row and its column say of a number in a table."""

from collections.abc import Mapping

from numguard_spacy.grounding.binding.binder import Binder
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import (
    ALIGNED,
    CARRIED,
    LATER,
    SENTENCE,
    Bond,
    Hold,
    demoted,
    for_base,
    loosened,
    merge,
    ranked,
    without,
)
from numguard_spacy.grounding.binding.discourse import Discourse, Frame
from numguard_spacy.grounding.binding.phrases import Phrase
from numguard_spacy.grounding.binding.sentences import Wording
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import UNKNOWN
from numguard_spacy.grounding.mentions.mention import VAGUE
from numguard_spacy.text.layout import Sentence, Table

_HEADS_CHANGES = frozenset({"up", "down", "moved", "better", "gap", "versus"})
_MOST_NAME_COLUMNS = 4
_LONGEST_SPAN = 50  # rows or columns that one name can stand for


class Cells:
    def __init__(self, binder: Binder, discourse: Discourse) -> None:
        self._binder, self._discourse = binder, discourse
        self._bound = memo(self._bind)
        self._table_frame = memo(self._frame)

    def bind(
        self, cell: Sentence, table: Table, wordings: Mapping[Sentence, Wording], frame: Frame
    ) -> list[Binding]:
        """The bindings of a cell's numbers."""
        header, caption = table.rows[0], table.caption if table.caption is not cell.parent else None
        heads = _column_names(cell, table, wordings) + _row_names(cell, table) if cell.row else []
        corner = wordings[header[0]] if cell.row and cell.column else None
        frame = self._table_frame(frame, wordings[caption] if caption else None, corner)
        # A cell to the left names the row, unless it holds figures.
        names = [
            wordings[head] for head in heads if not (head.row and head.column and wordings[head].row.groups)
        ]
        return self._bound(wordings[cell], tuple(names), frame)

    def _phrase(self, wording: Wording) -> Phrase:
        return self._binder.opening(wording.items, True).lead

    def _frame(self, frame: Frame, caption: Wording | None, corner: Wording | None) -> Frame:
        bonds = frame.bonds
        if caption:  # the sentence before a table may be its caption, or only the end of a paragraph
            hints = loosened(demoted(self._phrase(caption).bonds, CARRIED), lambda _: True)
            bonds = merge(without(hints, "period") if caption.row.groups else hints, bonds)
        if corner:
            bonds = merge(demoted(self._phrase(corner).bonds, LATER), bonds)
        return Frame(bonds, frame.report)

    def _bind(self, cell: Wording, heads: tuple[Wording, ...], frame: Frame) -> list[Binding]:
        phrases = [self._phrase(head) for head in heads]
        placed = ranked(
            Bond(each.mention, ALIGNED, _hold(each, phrase)) for phrase in phrases for each in phrase.bonds
        )
        if len(cell.items) > 2 and not cell.kinds.isdisjoint(
            UNKNOWN
        ):  # a comment, which may speak of anything
            placed = loosened(demoted(placed, SENTENCE), "label")
        changes = [
            phrase for phrase in phrases if phrase.others or not _HEADS_CHANGES.isdisjoint(phrase.all_cues)
        ]
        bindings = self._binder.bind(cell.row, {})
        for binding in bindings:
            binding.cues = binding.cues.union({"cell"}, *(phrase.all_cues for phrase in phrases))
            binding.is_plain &= all(phrase.is_plain for phrase in phrases)
            binding.whole = binding.whole or next((phrase.whole for phrase in phrases if phrase.whole), None)
            for phrase in changes:
                binding.change = binding.change or "maybe"
                binding.others += phrase.others + phrase.since
                if phrase.direction and phrase.direction.kind == "down" and not binding.shape.is_signed:
                    binding.direction = binding.direction or phrase.direction
            binding.needs_sign = any(map(_heads_signed_changes, changes)) and "down" not in binding.cues
            binding.bonds = merge(
                binding.bonds, for_base(placed, binding.differs) if binding.is_base else placed
            )
            self._discourse.place(binding, frame.bonds, frame.report, False, binding.is_plain)
        return bindings


def _hold(bond: Bond, head: Phrase) -> Hold:
    """A heading is short, so one telling word of a measure's name is enough there."""
    mention = bond.mention
    is_telling = mention.kind == "label" and not (
        mention.is_noun or mention.is_word or mention.words <= VAGUE
    )
    is_whole_head = len(head.bonds) == 1 and head.is_plain and not head.others and not head.direction
    return "firm" if is_telling and is_whole_head else bond.hold


def _heads_signed_changes(head: Phrase) -> bool:
    """Whether a fall takes a minus under a heading: under "Change" and "YoY", but not under "Shortfall"."""
    if head.direction:
        return head.direction.word.startswith(("change", "growth"))
    return any(mention.compares for mention in head.others)


def _column_names(cell: Sentence, table: Table, wordings: Mapping[Sentence, Wording]) -> list[Sentence]:
    """The header's cell. Over a second header row, an empty one continues the one to its left."""
    top, second = table.rows[:2]
    names, below = top[cell.column : cell.column + 1], second[cell.column : cell.column + 1]
    if cell.row < 2 or not below or second[0].start < second[0].end or wordings[below[0]].row.groups:
        return names
    left = top[cell.column : max(0, cell.column - _LONGEST_SPAN) : -1]
    return [name for name in left if name.start < name.end][:1] + below


def _row_names(cell: Sentence, table: Table) -> list[Sentence]:
    """The cells to the left. An empty first cell continues the one above."""
    names = table.rows[cell.row][: min(cell.column, _MOST_NAME_COLUMNS)]
    if names and names[0].start == names[0].end:
        above = (row[0] for row in table.rows[cell.row : max(0, cell.row - _LONGEST_SPAN) : -1] if row)
        names[0] = next((name for name in above if name.start < name.end), names[0])
    return names
