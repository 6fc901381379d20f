"""What a figure measures, where its label only says which figure that is: "Week 12", "LS mean", "Yes"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import dropwhile, takewhile

from numguard_spacy import lexicon
from numguard_spacy.facts.names import COMPARATOR, is_group_size, wording
from numguard_spacy.facts.series import LABEL, LONG_NAME
from numguard_spacy.text.words import TOKEN, stem, stem_set

STEP = " step"  # the key that such a label gets

_WORDS = lexicon.load("topics")
USUAL_STEPS = stem_set(_WORDS["usual_steps"])
_STEPS = USUAL_STEPS | stem_set(_WORDS["steps"])
_IN_TITLES = _STEPS | stem_set(_WORDS["in_titles"])
_MEASURES = frozenset(lexicon.entries(_WORDS["measures"]))
_SECTIONS = lexicon.entries(_WORDS["sections"])
_TABLE_NUMBER = re.compile(r"^\W*(?:table|exhibit|listing)[ _]\S+", re.IGNORECASE)


def with_topic(about: Mapping[str, str], title: str) -> Mapping[str, str]:
    """The facets, with the section or else the title's topic in the place of such a label."""
    if not _is_step(about.get(LABEL, "")):
        return about
    key = next((key for key in _SECTIONS if key in about and not _is_step(about[key])), None)
    topic = about[key] if key else _topic_of(title)
    others = {each: text for each, text in about.items() if each != key}
    return {**others, LABEL: topic, STEP: about[LABEL]} if topic else about


@lru_cache(maxsize=8192)
def _is_step(text: str) -> bool:
    terms = wording(COMPARATOR.sub(r"\g<head>", text)).terms
    is_measure = text.casefold() in _MEASURES or (bool(terms) and is_group_size(terms))
    return bool(text) and not is_measure and all(term in _STEPS or term.isdigit() for term in terms)


@lru_cache(maxsize=1024)
def _topic_of(title: str) -> str:
    """Its first words that are no boilerplate, if they are few enough for a name."""

    def says_something(word: str) -> bool:
        return bool(stem(word)) and stem(word) not in _IN_TITLES

    words = TOKEN.findall(_TABLE_NUMBER.sub("", title))
    words = list(dropwhile(lambda word: not (says_something(word) and word[0].isalpha()), words))
    topic = list(takewhile(lambda word: says_something(word) or word in ("of", "and", "free", "Free"), words))
    return " ".join(topic) if sum(map(says_something, topic)) <= LONG_NAME else ""
