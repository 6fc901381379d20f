"""Words in, mentions and cues out."""

from functools import lru_cache

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import Names, numeral_pairs
from numguard_spacy.grounding.cues import CUES, DIRECTIONS, PHRASE_OPENERS, WORD, Cue
from numguard_spacy.grounding.mentions import CACHE_SIZE, CONTRASTING, Mention, Mentions
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import TOKEN, stem, stems

Item = Mention | Cue
Items = tuple[Item, ...]

_SYNONYMS = {
    word: group for group in map(stems, lexicon.load("words")["synonyms"]) for word in group
}  # fmt: skip
_ENDS_A_NAME = frozenset({"and", "comma", "clause", "versus", "at"})
_KEY = Cue("key")  # a facet's key, as in "the largest region"
_NAME = Cue("name")  # a proper name that no fact has
_WIDEST_GAP = 2  # function words inside one name: "puncture of the artery"
_NEARBY = 30  # characters: room for the word on either side of a number
_LONGEST_CACHED = 400  # characters; longer stretches do not recur


class _Token:
    """What one spelling means to one index."""

    __slots__ = ("cues", "ends_name", "is_known", "is_name", "lower", "stems")

    def __init__(self, spelling: str, meaning: tuple[str, ...], is_known: bool, is_key: bool) -> None:
        self.lower, self.stems, self.is_known = spelling.casefold(), meaning, is_known
        is_acronym = is_known and spelling.isupper()
        self.cues = () if is_acronym else CUES.get(self.lower, ()) + ((_KEY,) if is_key else ())
        self.ends_name = any(cue.kind in _ENDS_A_NAME for cue in self.cues) and self.lower != "at"
        if meaning and not self.cues and not is_known:
            self.cues = (WORD,)
        self.is_name = self.cues == (WORD,) and spelling[0].isupper() and spelling[-1].islower()


class Scanner:
    """Finds the names of one index in text."""

    def __init__(self, index: FactIndex, mentions: Mentions) -> None:
        self._index, self._mentions = index, mentions
        self._keys = {word for key in index.by_key for word in stems(key.replace("_", " "))}
        self._numerals = index.labels.numerals | index.subjects.numerals
        self._acronyms = index.labels.acronyms | index.subjects.acronyms
        self._token = lru_cache(CACHE_SIZE)(self._read_token)
        self._cached = lru_cache(CACHE_SIZE)(self._scan)

    def __call__(self, text: str) -> Items:
        return self._cached(text) if len(text) < _LONGEST_CACHED else self._scan(text)

    def is_in_name(self, quantity: Quantity, text: str) -> bool:
        """Whether a number is part of a facet's name, like the 65 of "aged 65 and over"."""
        if not self._numerals:
            return False
        own = _content(text[quantity.start : quantity.end])[:1]
        if not own or not self._knows(stem(own[0])):
            return False
        before = _content(text[max(0, quantity.start - _NEARBY) : quantity.start].rpartition(",")[2])[-1:]
        after = _content(text[quantity.end : quantity.end + _NEARBY].partition(",")[0])[:1]
        return not self._numerals.isdisjoint(numeral_pairs(before + own + after))

    def opens_label(self, text: str) -> bool:
        """Whether the first word is a word of some label: a quick test before a full scan."""
        first = TOKEN.match(text)
        return bool(first and self._token(first[0]).is_known)

    def names_all(self, text: str) -> bool:
        """Whether every word of a time is a word of some name, as in a facet "first quarter"."""
        return all(word in self._index.subjects.by_word or word in self._index.labels.by_word for word in stems(text))

    def _knows(self, word: str) -> bool:
        index = self._index
        return word in index.labels.by_word or word in index.subjects.by_word or word in index.by_word

    def _read_token(self, spelling: str) -> _Token:
        word = stem(spelling)
        meaning: tuple[str, ...] = (word,) if word else ()
        if word and not self._knows(word):
            initials = spelling.removesuffix("s")
            spelled_out = self._index.labels.initials.get(initials) or self._index.subjects.initials.get(initials)
            synonym = next(filter(self._knows, _SYNONYMS.get(word, ())), word)
            meaning = spelled_out or (synonym,)
        return _Token(spelling, meaning, bool(meaning) and self._knows(meaning[0]), word in self._keys)

    def _scan(self, text: str) -> Items:
        spellings = TOKEN.findall(text)
        if spellings and spellings[0] == "A" and text[0] == "A" and len(spellings) > 1:
            spellings[0] = "a"
        if self._acronyms:
            self._abbreviate(spellings)
        tokens = list(map(self._token, spellings))
        known = [i for i, token in enumerate(tokens) if token.is_known]
        starts, covered = self._find(tokens, known) if known else ({}, set())
        items: list[Item] = []
        skip = -1
        for i, token in enumerate(tokens):
            if i in starts:
                items += starts[i]
            if i in covered or i == skip:
                continue
            cues = token.cues
            if token.lower in PHRASE_OPENERS and i + 1 < len(tokens):
                if phrase := CUES.get(f"{token.lower} {tokens[i + 1].lower}"):
                    cues = (*(cue for cue in cues if cue.kind in DIRECTIONS), *phrase)
                    skip = i + 1
            if token.is_name and i + 1 < len(tokens) and (tokens[i + 1].is_name or _KEY in tokens[i + 1].cues):
                cues = (_NAME,)
            if cues and not (items and items[-1] is WORD is cues[0]):
                items += cues
        return tuple(items)

    def _abbreviate(self, spellings: list[str]) -> None:
        """Write "annual recurring revenue" as "ARR" where a name does."""
        letters = "".join(spelling[0] for spelling in spellings).upper()
        for acronym in sorted(filter(letters.__contains__, self._acronyms)) if len(letters) == len(spellings) else ():
            start = letters.find(acronym)
            words = spellings[start : start + len(acronym)]
            content = [word for word in words if stem(word)]
            is_phrase = all(word.isalpha() and word[1:].islower() for word in words) and not any(
                cue.kind not in ("span", "light", "per", "share", "mean", "total") for word in content for cue in CUES.get(word.lower(), ())
            )
            is_known = all(self._knows(stem(word)) for word in content)
            if is_phrase and not is_known and len(content) > 1 + (len(content) == len(words)) and stem(words[0]) and stem(words[-1]):
                spellings[start : start + len(acronym)] = [acronym, *["the"] * (len(acronym) - 1)]

    def _find(self, tokens: list[_Token], known: list[int]) -> tuple[dict[int, list[Mention]], set[int]]:
        """The mentions that start at each token, and the tokens that whole names use up."""
        index = self._index
        runs = self._runs(index.subjects, tokens, known) + self._runs(index.labels, tokens, known)
        widest: dict[int, int] = {}
        for start, end, mention in runs:
            if mention.is_whole:
                for i in range(start, end):
                    widest[i] = max(widest.get(i, 0), end - start)
        named = {end for _, end, mention in runs if mention.is_whole and mention.kind == "subject"}
        starts: dict[int, list[Mention]] = {}
        covered: set[int] = set()
        for start, end, mention in runs:
            if mention.kind == "subject" and not mention.is_whole and start in named:
                continue  # the "school" of "elementary school" is not "middle school"
            inside = min(widest.get(start, 0), widest.get(end - 1, 0)) > end - start - (not mention.is_whole)
            starts.setdefault(start, []).append(mention.weak if inside else mention)
            if mention.is_whole and end - start > 1:
                covered.update(range(start, end))
            elif end - start > 2:
                covered.update(i for i in range(start, end) if not tokens[i].stems)
        for i in known if index.by_word else ():
            words = (word for word in tokens[i].stems if word in index.by_word)
            starts.setdefault(i, []).extend(map(self._mentions.of_word, words))
        return starts, covered

    def _runs(self, names: Names, tokens: list[_Token], known: list[int]) -> list[tuple[int, int, Mention]]:
        """The longest stretches whose words all belong to one name."""
        by_word = names.by_word
        groups: list[list[int]] = []
        fitting: set[object] = set()
        for i in known:
            words = tokens[i].stems
            if words[0] not in by_word or words[-1] not in by_word:
                continue
            own = by_word[words[0]] if len(words) == 1 else set.intersection(*(by_word.get(w, set()) for w in words))
            if groups and _joins(names, tokens, groups[-1][-1], i) and (shared := fitting & own):
                groups[-1].append(i)
                fitting = shared
            elif own:
                groups.append([i])
                fitting = own  # type: ignore[assignment]
        runs = []
        for group in groups:
            run = self._run(names, tokens, group)
            runs.append(run)
            if not run[2].is_whole and len(group) > 1:  # it may have swallowed a shorter, whole name
                parts = [group[:cut] for cut in range(1, len(group))] + [group[cut:] for cut in range(1, len(group))]
                runs += [part for each in parts if (part := self._run(names, tokens, each))[2].is_whole]
        return runs

    def _run(self, names: Names, tokens: list[_Token], group: list[int]) -> tuple[int, int, Mention]:
        first = group[0]
        before = tokens[first - 1].stems if first else ()
        modifier = before[0] if before and before[0] in CONTRASTING else None
        words = frozenset(word for i in group for word in tokens[i].stems)
        return first, group[-1] + 1, self._mentions.of_words(names, words, modifier)


def _joins(names: Names, tokens: list[_Token], left: int, right: int) -> bool:
    """Whether two words stand close enough to be of one name. Only the name itself may hold "and" or a comma."""
    between = tokens[left + 1 : right]
    if len(between) > _WIDEST_GAP or tokens[left].stems == tokens[right].stems or any(t.stems for t in between):
        return False
    return not any(t.ends_name for t in between) or (tokens[left].stems[-1], tokens[right].stems[0]) in names.neighbours


def _content(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if stem(token)]
