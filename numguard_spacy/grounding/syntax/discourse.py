"""A whole text as claims. What a sentence leaves unsaid comes from those before, and from headings."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.mentions import Finder, Mention
from numguard_spacy.grounding.syntax.alignment import aligned, rival_lists
from numguard_spacy.grounding.syntax.attachment import attach
from numguard_spacy.grounding.syntax.claim import OWN, Attached, Claim, Position
from numguard_spacy.grounding.syntax.numerals import imply_counts, with_named_numbers
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.patterns import describe
from numguard_spacy.grounding.syntax.phrases import BREAK, WORDS
from numguard_spacy.grounding.tokens import NOTHING, Mark, Token, tokenize
from numguard_spacy.quantities.quantity import ONE, Quantity, Reading
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.words import stem, stems

# Beyond anything in the sentence. A heading does not outdo the sentence before, nor the other way round.
_DISTANCES: dict[Position, float] = {"cell": 0.5, "heading": 10, "previous": 10, "earlier": 12, "distant": 14}
_AGED: dict[Position, Position] = {"previous": "earlier", "earlier": "earlier", "distant": "distant"}
_NAME_NOTHING = frozenset({"reference", "list number", "citation", "link target", "confidence level"})
_NAMES = frozenset({"place", "owner", "agent", "modifier"})
_MOST_CARRIED = 14  # mentions
_DEEPEST = 6  # headings above a sentence


class Frame(NamedTuple):
    """What the headings above a sentence say."""

    attached: tuple[Attached, ...] = ()
    cues: frozenset[str] = NOTHING
    title_cues: frozenset[str] = NOTHING  # that no other heading has


class Discourse:
    """Reads one text with one index's names."""

    def __init__(self, layout: Layout, reading: Reading, index: FactIndex | None, finder: Finder) -> None:
        self._layout, self._index, self._finder = layout, index, finder
        self._marks: dict[Sentence, list[Mark]] = {}
        silent = [stretch for stretch in reading.non_claims if stretch.name in _NAME_NOTHING]
        marks: list[Mark] = [*reading.quantities, *reading.times, *silent]
        for mark in sorted(marks, key=attrgetter("start")):
            self._marks.setdefault(layout.sentence_at(mark.start), []).append(mark)
        title = layout.title  # a name in it is the whole's
        self._whole = frozenset(stems(layout.text[title.start : title.end]) if title else ())
        self._earlier, self._later = (
            sorted(word for word in WORDS[name] if index and stem(word) in index.by_term)
            for name in ("the_earlier", "the_later")
        )
        self._cited: list[Token] = []
        self._parses: dict[Sentence, Parse] = {}
        self._frames: dict[Sentence | None, Frame] = {None: Frame()}
        self._before: dict[Parse, tuple[list[Attached], list[list[Mention]]]] = {}

    def __iter__(self) -> Iterator[Parse]:
        """Each sentence, with its claims complete."""
        carried: list[Attached] = []
        last: Parse | None = None
        lists: list[list[Mention]] = []
        for sentence in self._layout.sentences:
            if sentence.table and sentence not in self._marks:
                continue
            parse = self.parse(sentence)
            if last and last.sentence.block != sentence.block:
                is_related = last.sentence.section is sentence.section and not sentence.table
                carried = [
                    _at("distant", each.mention) for each in carried if is_related and not each.mention.when
                ]
                lists = lists if is_related else []
            if last and last.sentence.section is not sentence.section:
                self._cited = []
            self._before[parse] = carried, lists
            if parse.claims:
                self._complete(parse, parse.claims)
            if "citation" in parse.cues:
                self._cited = [token for token in parse.tokens if "citation" in token.cues]
            yield parse
            if not sentence.table and sentence.kind != "heading":
                carried = _carried(parse, carried)
                lists = [*rival_lists(parse), *lists][:4] if len(parse.mentions) > 1 else lists
            last = parse

    def parse(self, sentence: Sentence) -> Parse:
        parse = self._parses.get(sentence)
        if parse is None:
            text, index = self._layout.text, self._index
            tokens = tokenize(text, sentence.start, sentence.end, self._marks.get(sentence, ()))
            if index:
                tokens = with_named_numbers(tokens, text, index)
            mentions = self._finder(tokens)
            if index:
                imply_counts(tokens, mentions, index)
            parse = self._parses[sentence] = Parse(sentence, tokens, mentions)
        return parse

    def context(self, sentence: Sentence) -> Frame:
        """What the headings above a sentence say, the nearest first."""
        heading = sentence.parent
        frame = self._frames.get(heading)
        if frame is None:
            attached: list[Attached] = []
            cues, title_cues, above = NOTHING, NOTHING, heading
            for depth in range(_DEEPEST):
                if above is None:
                    break
                parse, is_title = self.parse(above), above is self._layout.title
                # The title's period is the report's, and its name is the whole's.
                mentions = [m for m in parse.mentions if not m.words[0].base and not (is_title and m.when)]
                for mention in mentions[:_MOST_CARRIED]:
                    is_the_wholes = is_title and (
                        mention.is_subject or len(mention.words) < len(parse.tokens)
                    )
                    position: Position = "earlier" if is_the_wholes else "heading"
                    attached.append(Attached(_DISTANCES[position] + depth, position, mention))
                title_cues = parse.cues - cues if is_title else title_cues
                cues, above = cues | parse.cues, above.parent
            frame = self._frames[heading] = Frame(tuple(attached), cues, title_cues)
        return frame

    def claim_at(self, parse: Parse, word: Token) -> Claim:
        """What a number would be about, if it stood in a word's place."""
        claim = Claim(Quantity(word.start, word.end, ONE, ONE, implied=True), word, parse.sentence)
        parse.set_phrase(claim)
        self._complete(parse, [claim])
        return claim

    def _complete(self, parse: Parse, claims: list[Claim]) -> None:
        sentence, (carried, lists) = parse.sentence, self._before.get(parse, ([], []))
        frame = self.context(sentence)
        context, cues = [*carried, *frame.attached], parse.cues | frame.cues
        headings: list[Token] = []
        if table := sentence.table:
            rows, columns = table.headings(sentence)
            parses = [
                self.parse(heading) for heading in (*rows, *columns) if heading.column <= sentence.column
            ]
            headings = [token for each in parses for token in each.tokens if not token.bracket]
            context = [*_in_headings(parses), *self._around_cell(sentence), *frame.attached]
            cues = cues.union(
                *(each.cues for each in parses), self.parse(table.caption).cues if table.caption else ()
            )
        citations = (
            [token for token in parse.tokens if "citation" in token.cues] if "citation" in cues else []
        )
        for claim in claims:
            claim.all_cues, claim.title_cues = cues, NOTHING if table else frame.title_cues - parse.cues
            attach(parse, claim, context, lists)
            describe(claim, parse, headings)
            self._imply(claim)
            claim.citations, claim.cited_before = citations, self._cited if claim.token.quantity else []
            others = self._of_other_items(parse, claim)
            claim.nouns = [
                noun
                for noun in claim.nouns
                if (noun.pattern not in _NAMES or noun.token.stem not in self._whole)
                and noun.token not in others
            ]

    def _of_other_items(self, parse: Parse, claim: Claim) -> list[Token]:
        """The "costs" of "sales and costs were 5 and 3" says nothing of the 5."""
        mentions = aligned(parse, claim, ())[1] if claim.items and claim in claim.items else ()
        return [word for mention in mentions for word in mention.words]

    def _imply(self, claim: Claim) -> None:
        """A figure that something rose from is the "Baseline" or "Previous" one. Any other is "Current"."""
        for word in self._earlier if claim.is_earlier else self._later if not claim.is_base else ():
            [mention] = self._finder([Token(claim.token.start, claim.token.start, word, stem(word))])
            if mention.is_whole and claim.is_earlier:
                claim.attached = [
                    each
                    for each in claim.attached
                    if not (each.mention.rivals(mention) and not each.mention.words[0].base)
                ]
            if mention.is_whole and not any(
                each.mention.rivals(mention) for each in claim.attached if each.position in OWN
            ):
                claim.attached.append(Attached(BREAK, "lead" if claim.is_earlier else "earlier", mention))

    def _around_cell(self, cell: Sentence) -> Iterator[Attached]:
        """The caption, and the row above, which a row such as "Change" goes on from."""
        table = cell.table
        assert table
        if table.caption:
            yield from (
                _at("heading", mention) for mention in self.parse(table.caption).mentions[:_MOST_CARRIED]
            )
        for left in table.rows[cell.row][max(1, cell.column - 4) : cell.column][::-1]:
            for heading in table.headings(left)[1]:
                yield from (
                    _at("earlier", m) for m in self.parse(heading).mentions if not m.when and not m.is_subject
                )
        if cell.row > 1 and (above := table.rows[cell.row - 1]):
            yield from (
                _at("earlier", m) for m in self.parse(above[0]).mentions[:_MOST_CARRIED] if not m.when
            )


def _at(position: Position, mention: Mention) -> Attached:
    return Attached(_DISTANCES[position], position, mention)


def _in_headings(parses: list[Parse]) -> Iterator[Attached]:
    for parse in parses:
        for mention in parse.mentions:
            yield Attached(0.5, "base", mention) if mention.words[0].base else _at("cell", mention)


def _carried(parse: Parse, carried: list[Attached]) -> list[Attached]:
    """What the next sentence may go on about."""
    own = [mention for mention in parse.mentions if not mention.words[0].base and _carries(parse, mention)]
    own = own[:_MOST_CARRIED]
    if not own and "now" not in parse.cues:
        return [_at(_AGED[position], mention) for _, position, mention in carried]
    firm = [mention for mention in own if mention.is_firm]
    kept = [
        _at(_AGED[position], mention)
        for _, position, mention in carried
        if not any(mention.rivals(newer) or mention.meaning is newer.meaning for newer in firm)
        and not (mention.when and "now" in parse.cues)
    ]
    # Of two that it sets side by side, the next sentence is about the one that it opens with, or both.
    opening = parse.claims[0].opening if parse.claims else parse.tokens
    is_one = [
        m.when
        or m.words[0] in opening
        or not (m.is_subject and (any(map(m.rivals, firm)) or _is_a_side(parse, m)))
        for m in own
    ]
    return [*(_at("previous" if one else "distant", m) for m, one in zip(own, is_one, strict=True)), *kept][
        :_MOST_CARRIED
    ]


def _is_a_side(parse: Parse, mention: Mention) -> bool:
    """ "Placebo" in "4% with the jab and 5% with placebo", though the other side's name is not known."""
    owner = next((claim for claim in parse.claims if claim.token is mention.owner), None)
    is_second = owner and owner.previous and owner.previous.kind == owner.kind
    return bool(owner and is_second and owner.token.start < mention.words[0].start)


def _carries(parse: Parse, mention: Mention) -> bool:
    """A time that looks back, as "a year ago" does, is only an aside unless its sentence opens with it."""
    when, word = mention.when, mention.words[0]
    is_aside = when and (when.offset or 0) < 0 and parse.claims and word not in parse.claims[0].opening
    return not (when and (word.bracket or is_aside))
