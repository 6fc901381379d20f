"""Finding banned phrases and jargon in a text."""

from collections.abc import Iterable

from numguard_spacy.checks.context import Hit
from numguard_spacy.checks.vocabulary import Vocabulary
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.phrases import occurrences
from numguard_spacy.text.plain import Plain


def find_hits(vocabularies: Iterable[Vocabulary], plain: Plain, layout: Layout) -> list[Hit]:
    """One hit for each occurrence of a banned phrase or of jargon. A later vocabulary's plain word wins."""
    banned, jargon = [], []
    plain_words: dict[str, str] = {}
    for vocabulary in vocabularies:
        banned_matcher, jargon_matcher, plain_matcher = vocabulary.matchers
        banned += banned_matcher.find(plain, layout)
        if matches := jargon_matcher.find(plain, layout):
            plain_words |= {match.phrase: vocabulary.jargon[match.phrase] for match in matches}
            # "churn" is no fault inside its own plain form, "customer churn".
            in_plain_word = {
                (offset, match.phrase): match
                for match in plain_matcher.find(plain, layout)
                for offset in range(match.start, match.end)
            }
            for match in matches:
                around = in_plain_word.get((match.start, plain_words[match.phrase]))
                if around is None or around.end - around.start <= match.end - match.start:
                    jargon.append(match)
    hits = [Hit(start, end, "BANNED", phrase) for start, end, phrase in occurrences(banned)]
    for start, end, phrase in occurrences(jargon):
        hits.append(Hit(start, end, "JARGON", phrase, plain_words[phrase] or None))
    return hits
