"""The words around a number or a date, each with its closeness: from 1 beside it down to 0."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, pairwise, repeat
from operator import attrgetter
from sys import maxsize

from numguard_spacy import lexicon
from numguard_spacy.facts import Fact
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.prose.terms import (
    is_earlier,
    kind_of,
    read_number,
    read_word,
    terms_in,
    turn_denied_bounds,
    unit_of,
    value_of,
)
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.patterns import describe
from numguard_spacy.grounding.tokens import NOTHING, Mark, Token, tokenize
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity, Reading
from numguard_spacy.text.layout import Layout, Sentence

Words = dict[str, float]  # the closeness of each term

CLOSENESS: dict[str, dict[str, float]] = lexicon.load("prose")["closeness"]
_AROUND = CLOSENESS["around"]
_LIMITS = {"over": "<min>", "at least": "<min>", "under": "<max>", "at most": "<max>"}
_COMPARED = frozenset({"from", "versus"})
_GOES_ON = frozenset({"comma", "and", "to"})
_TIED = frozenset({"tied", "range"})
_LIKE = _TIED | {"like"}
_SILENT = frozenset({"reference", "list number", "citation", "link target"})
_REACH = 40  # tokens on either side, which keeps an endless sentence linear
_MOST_BEFORE = 3  # numbers
_PAIR = 3  # tokens from one number of a pair to the other
_MOST_LINES = 12
_LINE_ENDS = ("\n", "\r\n")
_DEEPEST = 4  # headings
_LONGEST_SUBJECT = 4  # words, for which the next sentence's "it" may stand
_COUNTS_ON = 100  # characters
_LONGEST_QUOTE = 600  # characters
_DRAFT = Fact("draft", None)
_start = attrgetter("start")


class Text:
    """A draft or a passage. Its numbers, and each sentence, are read when they are first needed."""

    def __init__(self, layout: Layout, read: Callable[[Layout], Reading], owner: Fact = _DRAFT) -> None:
        self.layout, self._read, self._owner = layout, read, owner
        self._lines: dict[Sentence, Line] = {}

    @cached_property
    def reading(self) -> Reading:
        return self._read(self.layout)

    @cached_property
    def kinds(self) -> dict[Sentence, set[str]]:
        """Those of each sentence's numbers."""
        found: dict[Sentence, set[str]] = {}
        for quantity in self.reading.quantities:
            found.setdefault(self.layout.sentence_at(quantity.start), set()).add(kind_of(quantity))
        return found

    @cached_property
    def _marks(self) -> list[Mark]:
        silent = [stretch for stretch in self.reading.non_claims if stretch.name in _SILENT]
        clocks = [When(each.start, each.end, "day") for each in self.reading.clock_times]
        found: list[Mark] = [*self.reading.quantities, *self.reading.times, *clocks, *silent]
        marks: list[Mark] = []
        for mark in sorted(found, key=_start):
            if not marks or marks[-1].end <= mark.start:  # a timestamp holds a clock time
                marks.append(mark)
        return marks

    def line(self, sentence: Sentence) -> "Line":
        if (line := self._lines.get(sentence)) is None:
            first, last = (bisect_left(self._marks, at, key=_start) for at in (sentence.start, sentence.end))
            tokens = tokenize(self.layout.text, sentence.start, sentence.end, self._marks[first:last])
            line = self._lines[sentence] = Line(self, sentence, tokens)
        return line

    def spot(self, offset: int) -> "Spot":
        """The number, date or word at an offset."""
        return self.line(self.layout.sentence_at(offset)).spot(offset)

    def terms(self, sentence: Sentence) -> set[str]:
        return set(
            chain.from_iterable(map(terms_in, self.layout.text[sentence.start : sentence.end].split()))
        )

    def before(self, sentence: Sentence) -> list[Sentence]:
        """The sentences before one in its paragraph, or the lines of its record, the nearest first."""
        sentences, text = self.layout.sentences, self.layout.text
        at, found = bisect_left(sentences, sentence.start, key=_start), [sentence]
        for each in sentences[max(0, at - _MOST_LINES) : at][::-1]:
            is_next_line = (
                sentence.kind in ("prose", "heading") and text[each.end : found[-1].start] in _LINE_ENDS
            )
            if each.block != found[-1].block and not is_next_line:
                break
            found.append(each)
        return found[1:]

    def around(self, sentence: Sentence) -> list[tuple[Sentence, str]]:
        """The other sentences that speak of one, each with its place."""
        found: list[tuple[Sentence, str]] = []
        above = sentence.parent
        while above and len(found) < _DEEPEST:
            found.append((above, "heading"))
            above = above.parent
        if table := sentence.table:
            rows, columns = table.headings(sentence)
            found += [(table.caption, "earlier")] if table.caption else []
            return found + [(cell, "cell") for cell in (*rows, *columns) if cell is not sentence]
        before = self.before(sentence)
        if before and before[-1].block != sentence.block:  # a record's first line says whose it is
            found = [*(each for each in found if ": " not in self.quote(each[0])), (before[-1], "heading")]
        return found + list(zip(before, ("previous", "earlier", "earlier"), strict=False))

    def fact_in(self, sentence: Sentence) -> Fact:
        """The fact that the text belongs to, with no value, and with a sentence to show."""
        owner, fact = self._owner, Fact.unchecked(None, None, None, None, {}, self._owner.origin)
        fact.name, fact.sentence = owner.name, self.quote(sentence, _LONGEST_QUOTE)
        fact.query, fact.source_ids, fact.sample_size = owner.query, owner.source_ids, owner.sample_size
        return fact

    def quote(self, sentence: Sentence, longest: int = maxsize) -> str:
        """A sentence, or a cell's whole row."""
        row = sentence.table.rows[sentence.row] if sentence.table else [sentence]
        return self.layout.text[row[0].start : min(row[-1].end, row[0].start + longest)]


class Line:
    """One sentence of a text."""

    def __init__(self, text: Text, sentence: Sentence, tokens: list[Token]) -> None:
        self.text, self.sentence, self.tokens = text, sentence, tokens
        turn_denied_bounds(tokens)
        read = [
            read_number(each.quantity) if each.quantity else read_word(each.text, each.cues)
            for each in tokens
        ]
        self.terms, self.steps = [terms for terms, _ in read], [step for _, step in read]
        self.first_number = next((at for at, token in enumerate(tokens) if token.quantity), len(tokens))
        self._spots: dict[int, Spot] = {}

    def spot(self, offset: int) -> "Spot":
        at = max(0, bisect_right(self.tokens, offset, key=_start) - 1)
        return self._spots.get(at) or self._spots.setdefault(at, Spot(self, at))

    @cached_property
    def numbers(self) -> list["Spot"]:
        return [self.spot(token.start) for token in self.tokens if token.quantity]

    @cached_property
    def token_of(self) -> dict[str, Token]:
        return {term: token for token, terms in zip(self.tokens, self.terms, strict=True) for term in terms}

    @cached_property
    def context(self) -> Words:
        """The terms of the sentences around. A name carries further than other words do."""
        found: Words = {}
        for place, words in sorted(self.words_around, key=lambda pair: _AROUND[pair[0]]):
            found.update(zip(chain.from_iterable(map(terms_in, words)), repeat(_AROUND[place])))
        return found

    @cached_property
    def names_around(self) -> set[str]:
        names = (word for place, words in self.words_around if place.endswith("name") for word in words)
        return set(chain.from_iterable(map(terms_in, names)))

    @cached_property
    def words_around(self) -> list[tuple[str, list[str]]]:
        found = []
        has_pronoun = any("pronoun" in token.cues for token in self.tokens[: min(self.first_number, 2)])
        for sentence, place in self.text.around(self.sentence):
            words = self.text.layout.text[
                sentence.start : min(sentence.end, sentence.start + _LONGEST_QUOTE)
            ].split()
            found += [(place, words), (f"{place} name", [word for word in words if word[0].isupper()])]
            if has_pronoun and place == "previous":
                found.append(("antecedent", words[:_LONGEST_SUBJECT]))
        return found

    @cached_property
    def claims(self) -> dict[Token, Claim]:
        """What the grammar makes of each number."""
        parse, table = Parse(self.sentence, self.tokens, []), self.sentence.table
        cells = (cell for side in (table.headings(self.sentence) if table else ()) for cell in side)
        headings = [token for cell in cells for token in self.text.line(cell).tokens]
        for claim in parse.claims:
            claim.all_cues = parse.cues
            describe(claim, parse, headings)
        return {claim.token: claim for claim in parse.claims}


class Spot:
    """A number or a date, in its sentence."""

    def __init__(self, line: Line, at: int) -> None:
        self.line, self.at = line, at
        self.token = line.tokens[at]
        quantity = self.token.quantity
        self.kind = kind_of(quantity) if quantity else "date"
        self.unit = unit_of(quantity) if quantity else None

    @property
    def claim(self) -> Claim:
        return self.line.claims[self.token]

    @property
    def paragraph(self) -> tuple[Text, int]:
        return self.line.text, self.line.sentence.block

    @property
    def quantity(self) -> Quantity:
        assert self.token.quantity
        return self.token.quantity

    @cached_property
    def figure(self) -> Figure:
        quantity, fact = self.quantity, self.line.text.fact_in(self.line.sentence)
        value, unit = value_of(quantity), self.unit
        fact.value, fact.unit = value, unit.name if unit else None
        series = Series({}, NOTHING, unit, (), (), is_prose=True)
        return Figure(value, unit, (Entry(fact, value, series, None, quantity),), None)

    @property
    def fact(self) -> Fact:
        return self.figure.entries[0].fact

    @cached_property
    def words(self) -> Words:
        line, found = self.line, self.line.context.copy()
        for side, places in self.walks():
            keeps, near = CLOSENESS[side], 1.0
            for at, step in self.steps(places):
                floor = _AROUND["subject" if at < line.first_number else "sentence"]
                for term in line.terms[at] if step not in _LIKE else ():
                    if (closeness := floor + (1 - floor) * near) > found.get(term, 0):
                        found[term] = closeness
                near = keeps.get(step, 1.0) * (1.0 if step in _TIED else near)
        return found | dict.fromkeys(self.marks(), 1.0)

    def steps(self, places: range) -> Iterator[tuple[int, str]]:
        """What a walk outwards passes. Like numbers with no noun between them share their words."""
        tokens, steps, is_tied = self.line.tokens, self.line.steps, True
        for at in places:
            token, step = tokens[at], steps[at]
            if (token.quantity or token.when) and self.is_like(token):
                later = tokens[max(at, self.at)].quantity
                step = "like" if not is_tied else "tied" if later and not later.link else "range"
            is_tied = is_tied and not (token.is_noun or (step == "word" and not token.cues))
            yield at, step

    @property
    def reach(self) -> slice:
        """The tokens of its line that may speak of it."""
        return slice(max(0, self.at - _REACH), self.at + _REACH)

    def beside(self) -> list["Spot"]:
        """The numbers within its reach, itself included."""
        return [self.line.spot(token.start) for token in self.line.tokens[self.reach] if token.quantity]

    def nouns(self, end: int = 0) -> Words:
        """Those of its own sentence, but for any from its start up to `end`, such as the "pm" of a time."""
        pairs = zip(self.line.tokens[self.reach], self.line.terms[self.reach], strict=True)
        own = (terms for token, terms in pairs if token.is_noun and not self.token.start <= token.start < end)
        return {term: self.words.get(term, 0) for terms in own for term in terms}

    def walks(self) -> Iterator[tuple[str, range]]:
        """Outwards from it, and back from the number whose words it shares."""
        for start in dict.fromkeys((self.at, self._opener())):
            yield "before", range(start - 1, max(-1, self.at - _REACH), -1)
        # What follows "3 of the 14 branches" is said of the 3.
        is_whole = self.token.quantity and self.token.quantity.link == "out of"
        yield (
            "after",
            range(self.at + 1, min(len(self.line.tokens), self.at + (_PAIR - 1 if is_whole else _REACH))),
        )

    def _opener(self) -> int:
        """The place of the $5 in "pays $5 for a call and $7 for a visit", or "from $5 in May to $7"."""
        tokens, first = self.line.tokens, self.at
        for at in range(self.at - 1, max(0, self.at - _REACH), -1):
            cues = tokens[first - 1].cues
            if cues.isdisjoint(_GOES_ON):
                break
            if tokens[at].quantity and self.is_like(tokens[at]):
                if "to" in cues and "from" not in tokens[at - 1].cues:
                    break
                first = at
        return first

    def is_like(self, token: Token) -> bool:
        """The "5 years" of "28 days after 5 years" is no like figure, but says which is meant."""
        if token.quantity and self.kind == "time":
            return self.unit == unit_of(token.quantity)
        return self.kind == (kind_of(token.quantity) if token.quantity else "date")

    def marks(self) -> list[str]:
        """Terms for how the number itself is put: its unit, rate and hedge, and what stands next to it."""
        if (quantity := self.token.quantity) is None:
            return []
        tokens, at = self.line.tokens, self.at
        is_compared = quantity.link is None and any(
            not _COMPARED.isdisjoint(each.cues) for each in tokens[max(0, at - 2) : at]
        )
        is_base = is_compared or any(map(is_earlier, tokens[max(0, at - 2) : at + 3]))
        marks = ["<base>" if is_base else "<main>", _LIMITS.get(quantity.bound)]
        marks += [
            quantity.per and f"<per {quantity.per}>",
            f"<in {self.unit.name}>" if self.unit and self.kind != "bare" else None,
        ]
        marks += [f"<after {tokens[each - 1].text.lower()}>" for each in (at, self._opener()) if each]
        marks += [f"<with {each.value.normalize():f}>" for each in self._partners()]
        return [*(mark for mark in marks if mark), *self.unit_terms, *self._counted_before()]

    def _partners(self) -> Iterator[Quantity]:
        """The other number of "5 to 8" or "5 of 8", or the one that it restates, as in "5 km (3 miles)"."""
        tokens = self.line.tokens[max(0, self.at - _PAIR) : self.at + _PAIR + 1]
        for one, two in pairwise(self.line.spot(each.start) for each in tokens if each.quantity):
            is_bracketed = two.at == one.at + 2 and "open" in self.line.tokens[one.at + 1].cues
            if self is one and two.quantity.link:
                yield two.quantity
            elif self is two and (two.quantity.link or is_bracketed):
                yield one.quantity

    @property
    def unit_terms(self) -> tuple[str, ...]:
        end, quantity = self.token.end, self.token.quantity
        return terms_in(self.line.text.layout.text[end : end + quantity.tail]) if quantity else ()

    def _counted_before(self) -> tuple[str, ...]:
        """What a bare number counts if it does not say: "8 crates, of which 3", "It recalled 40 of them"."""
        quantity, text = self.quantity, self.line.text
        if quantity.unit or quantity.noun:
            return ()
        numbers = text.reading.quantities
        at = bisect_left(numbers, quantity.start, key=_start)
        near = (each for each in numbers[max(0, at - _MOST_BEFORE) : at][::-1] if not each.unit and each.noun)
        last = next(near, None)
        return terms_in(last.noun or "") if last and quantity.start - last.end < _COUNTS_ON else ()
