"""The `numguard_phrases` component."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from numguard_spacy.checks.hits import find_hits
from numguard_spacy.checks.vocabulary import Vocabulary, load_vocabulary, own_vocabulary
from numguard_spacy.pipeline import extensions, spans, user_data
from numguard_spacy.pipeline.analysis import analysis_of
from numguard_spacy.pipeline.order import after_grounding
from numguard_spacy.pipeline.storage import Stored


class PhraseTagger(Stored):
    """Tags banned phrases as BANNED, and internal words as JARGON."""

    def __init__(self, banned_phrases: Iterable[str], jargon: Mapping[str, str]) -> None:
        extensions.register()
        self.vocabulary = Vocabulary.of(banned_phrases, jargon)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocabulary.banned_phrases, self.vocabulary.jargon)

    @property
    def settings(self) -> dict[str, Any]:
        return self.vocabulary.to_dict()

    def initialize(
        self, get_examples: Any = None, *, nlp: Language | None = None, vocabulary: Any = None
    ) -> None:
        """Add a vocabulary: a `Vocabulary`, its data or its file's path."""
        if isinstance(vocabulary, Mapping | list):
            vocabulary = Vocabulary.from_dict(vocabulary)
        if vocabulary is not None:
            self.vocabulary |= (
                vocabulary if isinstance(vocabulary, Vocabulary) else load_vocabulary(vocabulary)
            )

    def __call__(self, doc: Doc) -> Doc:
        if user_data.REPORT_KEY in doc.user_data and user_data.HITS_KEY not in doc.user_data:
            raise after_grounding("numguard_phrases")
        analysis, own = analysis_of(doc), doc._
        vocabularies = [self.vocabulary]
        if own.banned_phrases or own.jargon:
            vocabularies.append(own_vocabulary(own.banned_phrases, own.jargon))
        hits = find_hits(vocabularies, analysis.plain, analysis.layout)
        marks = sorted((*analysis.plain.to_source(hit.start, hit.end), hit.label) for hit in hits)
        spans.tag(doc, marks, spans.PHRASE_LABELS, is_rerun=user_data.HITS_KEY in doc.user_data)
        doc.user_data[user_data.HITS_KEY] = [tuple(hit) for hit in hits]
        return doc

    def _data(self) -> dict[str, Any]:
        return self.vocabulary.to_dict()

    def _restore(self, data: dict[str, Any]) -> None:
        self.vocabulary = Vocabulary.from_dict(data)
