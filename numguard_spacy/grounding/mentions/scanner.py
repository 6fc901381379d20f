"""Finds the names of one index in text."""

from itertools import pairwise
from typing import NamedTuple

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import Name, Names, numeral_pairs
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import CUES, DIRECTIONS, KEY, NAME, WORD, kinds_of
from numguard_spacy.grounding.mentions.mention import CONTRASTING, Item, Items, Mention, Mentions, code_of
from numguard_spacy.grounding.mentions.tokens import Token, Tokenizer
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import TOKEN, stem, stems

_WIDEST_GAP = 2  # function words inside one name: "share of the vote"
_LONGEST_RUN = 12  # words of a partial name, within which whole ones are still looked for
_BEFORE_A_PLACE = ("in", "at", "for", "of")
_BEFORE_A_TERM = (" within ", " after ", " at ", "Within ", "After ", "At ")
_LIST_WORDS = (",", "and", "or")
_LONGEST_LIST = 5  # names that share their last words
_NEARBY = 30  # characters: room for the word on either side of a number


class _Run(NamedTuple):
    start: int
    end: int
    mention: Mention


class Scanner:
    """Turns text into its mentions and cues, in reading order."""

    def __init__(self, index: FactIndex, mentions: Mentions) -> None:
        self._index, self._mentions = index, mentions
        self._numerals = index.labels.numerals | index.subjects.numerals
        self._numbers = {word for pair in self._numerals for word in pair if word[0].isdigit()}
        self.tokenize = Tokenizer(index)
        self.scan = memo(self._scan)

    def outside_names(self, quantities: list[Quantity], text: str) -> list[Quantity]:
        """The numbers that are no part of a facet's name, as the 65 of "aged 65 and over" is."""
        return (
            [each for each in quantities if not self._is_in_name(each, text)] if self._numbers else quantities
        )

    def _is_in_name(self, quantity: Quantity, text: str) -> bool:
        own = TOKEN.search(text, quantity.start, quantity.end)
        if (
            not own
            or (own[0].replace(",", "") if quantity.form == "digits" else stem(own[0])) not in self._numbers
        ):
            return False
        before = _content(text[max(0, quantity.start - _NEARBY) : quantity.start].rpartition(",")[2])
        after = _content(text[quantity.end : quantity.end + _NEARBY].partition(",")[0])
        is_term = after and text.endswith(_BEFORE_A_TERM, 0, quantity.start)  # "within 30 days", for "30-day"
        if is_term and (own[0], after[0].removesuffix("s")) in self._numerals:
            return True
        return not self._numerals.isdisjoint(numeral_pairs([*before[-1:], own[0], *after[:1]]))

    def is_name(self, text: str) -> bool:
        """Whether every word is a word of some name, as in a facet "first quarter"."""
        labels, subjects = self._index.labels.by_word, self._index.subjects.by_word
        return all(word in subjects or word in labels for word in stems(text))

    def _scan(self, text: str) -> Items:
        tokens = self.tokenize(text)
        known = [i for i, token in enumerate(tokens) if token.is_known]
        starts, used = self._find(tokens, known) if known else ({}, set())
        items: list[Item] = []
        last, is_comparing = len(tokens) - 1, False
        for i, token in enumerate(tokens):
            if i in starts:
                items += starts[i]
            if i in used:
                continue
            cues = token.cues
            second = (
                i + 1 + (i + 1 < last and tokens[i + 1].lower == "the") if token.opens_phrase else last + 1
            )
            if second <= last and (phrase := CUES.get(f"{token.lower} {tokens[second].lower}")):
                cues = (*(cue for cue in cues if cue.kind in DIRECTIONS), *phrase)
                used.add(second)
                is_comparing = is_comparing or phrase[0].kind == "degree"
            elif token.lower == "as" and is_comparing:
                cues, is_comparing = CUES["than"], False
            elif (
                token.is_capitalised
                and i < last
                and (tokens[i + 1].is_capitalised or KEY in tokens[i + 1].cues)
            ):
                cues = (
                    (WORD,)
                    if (i and tokens[i - 1].lower in _BEFORE_A_PLACE)
                    or (items and items[-1] is WORD and tokens[i - 1].is_capitalised)
                    else (NAME,)
                )
            if cues and not (items and items[-1] is WORD is cues[0]):
                items += cues
        return tuple(items)

    def _find(self, tokens: list[Token], known: list[int]) -> tuple[dict[int, list[Mention]], set[int]]:
        """The mentions that start at each token, and the tokens that are used up as parts of names."""
        index = self._index
        runs = self._runs(index.subjects, tokens, known) + self._runs(index.labels, tokens, known)
        whole = [run for run in runs if run.mention.is_whole]
        widest = {i: end - start for start, end, _ in sorted(whole, key=_length) for i in range(start, end)}
        subject_ends = {run.end for run in whole if run.mention.kind == "subject"}
        starts: dict[int, list[Mention]] = {}
        used: set[int] = set()
        for start, end, mention in runs:
            if mention.kind == "subject" and not mention.is_whole and start in subject_ends:
                continue  # the "school" of "elementary school" is not "middle school"
            around = min(widest.get(start, 0), widest.get(end - 1, 0))
            is_inside = around > end - start if mention.is_whole else around >= end - start
            # "Acme-assigned staff" says whose a number is, not what it measures.
            is_suffix = (
                mention.kind == "label"
                and not mention.is_noun
                and start in subject_ends
                and "light" in kinds_of(tokens[start].lower)
            )
            starts.setdefault(start, []).append(mention.weak if is_inside or is_suffix else mention)
            if end - start > 1:
                used.update(i for i in range(start, end) if mention.is_whole or not tokens[i].stems)
        for i in known if index.by_word else ():
            words = (word for word in tokens[i].stems if word in index.by_word)
            starts.setdefault(i, []).extend(map(self._mentions.of_word, words))
        return starts, used

    def _runs(self, names: Names, tokens: list[Token], known: list[int]) -> list[_Run]:
        """The longest stretches whose words all belong to one name."""
        by_word = names.by_word
        groups: list[list[int]] = []
        fitting: set[Name] = set()
        for i in known:
            first, *others = tokens[i].stems
            if not (own := by_word.get(first)):
                continue
            if others:
                own = own.intersection(*(by_word.get(word, ()) for word in others))
            if groups and _are_joined(names, tokens, groups[-1][-1], i) and (shared := fitting & own):
                groups[-1].append(i)
                fitting = shared
            elif own:
                groups.append([i])
                fitting = own
        runs = []
        for i, group in enumerate(groups):
            run = self._run(names, tokens, group)
            if not run.mention.is_whole:
                run = self._with_shared_head(names, tokens, groups[i : i + _LONGEST_LIST]) or run
            runs.append(run)
            if not run.mention.is_whole and len(group) <= _LONGEST_RUN:  # it may have swallowed a whole name
                parts = (part for cut in range(1, len(group)) for part in (group[:cut], group[cut:]))
                runs += [part for each in parts if (part := self._run(names, tokens, each)).mention.is_whole]
        return runs

    def _with_shared_head(self, names: Names, tokens: list[Token], groups: list[list[int]]) -> _Run | None:
        """The first name of a list whose last has the words that all share: "gross and net margin"."""
        own = groups[0]
        for before, group in pairwise(groups):
            between = tokens[before[-1] + 1 : group[0]]
            if not (between and all(token.lower in _LIST_WORDS for token in between)):
                return None
            if len(group) > 1:
                words = frozenset([word for i in own + group[1:] for word in tokens[i].stems])
                if not set.intersection(*(names.by_word[word] for word in words)):
                    return None
                mention = self._mentions.of_words(names, words, None)
                return _Run(own[0], own[-1] + 1, mention) if mention.is_firm else None
        return None

    def _run(self, names: Names, tokens: list[Token], group: list[int]) -> _Run:
        before = tokens[group[0] - 1].stems if group[0] else ()
        modifier = before[0] if before and (before[0] in CONTRASTING or code_of(before[0])) else None
        words = frozenset([word for i in group for word in tokens[i].stems])
        return _Run(group[0], group[-1] + 1, self._mentions.of_words(names, words, modifier))


def _length(run: _Run) -> int:
    return run.end - run.start


def _are_joined(names: Names, tokens: list[Token], left: int, right: int) -> bool:
    """Whether two words stand close enough to be of one name, which alone may hold "and" or a comma."""
    if right - left > _WIDEST_GAP + 1 or tokens[left].stems == tokens[right].stems:
        return False
    between = tokens[left + 1 : right]
    if any(token.stems for token in between):
        return False
    pair = tokens[left].stems[-1], tokens[right].stems[0]
    return pair in names.joined or not any(token.ends_name for token in between)


def _content(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if stem(token)]
