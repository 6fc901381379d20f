"""Whether passages give a date, a clock time or a label to the event that a draft gives it to."""

from collections.abc import Iterator

from numguard_spacy.grounding.details import Detail, details_in
from numguard_spacy.grounding.events import MOST_EVENTS, Event, Events, Opinion
from numguard_spacy.grounding.prose.library import LEAST, MARGIN, Library, Match, is_selected, matches
from numguard_spacy.grounding.prose.wording import Spot, Text
from numguard_spacy.text.layout import Sentence

_BESIDE = 4  # tokens within which a month or a year says which figure is meant


class ProseEvents(Events):
    def __init__(self, library: Library) -> None:
        self._library = library
        self._places: dict[int, tuple[Text, int]] = {}  # by the id of the event
        self._by_sentence: dict[Sentence, list[Event]] = {}
        for text in library.texts:
            for detail in details_in(text.layout, text.reading):
                sentence = text.layout.sentence_at(detail.span.start)
                event = Event(detail.kind, detail.parts, detail.slot, text.fact_in(sentence))
                self._places[id(event)] = text, detail.span.start
                self._by_sentence.setdefault(sentence, []).append(event)
        super().__init__(event for events in self._by_sentence.values() for event in events)

    def by_words(self, details: list[Detail], draft: Text) -> Iterator[Opinion]:
        return (self._opinion(detail, draft.spot(detail.span.start)) for detail in details)

    def _opinion(self, detail: Detail, spot: Spot) -> Opinion:
        beside = spot.line.tokens[max(0, spot.at - _BESIDE) : spot.at + _BESIDE + 1]
        if not detail.is_exact and any(token.quantity for token in beside) and self.agreeing(detail):
            return Opinion([])
        library, span = self._library, detail.span
        sentences = library.likeliest(shared := library.shared(spot.line), shared)
        near = [event for _, each in sentences for event in self._by_sentence.get(each, ())[:MOST_EVENTS]]
        like = [
            event for event in near if event.kind == detail.kind and event.parts[detail.finest] is not None
        ]
        agreeing = [
            *(event for event in like if detail.agrees(event.parts)),
            *self.agreeing(detail)[:_BESIDE],
        ]
        events = {self._spot(event): event for event in (*like, *agreeing)}
        wishes = [
            each
            for each in library.wishes(spot)
            if not (each.token and span.start <= each.token.start < span.end)
        ]
        if agreeing and agreeing[0].slot.days:  # a timetable's, for no day in particular
            return Opinion(agreeing, is_named=True)
        own: list[Match] = []
        rivals: list[Match] = []
        for match in matches(wishes, events):
            (own if detail.agrees(events[match.spot].parts) else rivals).append(match)
        found = [events[match.spot] for match in own]
        margin = library.margin + MARGIN["a date"]
        if own and any(all(rival.lead_over(match) <= margin for rival in rivals) for match in own):
            return Opinion(found, is_named=True)
        others = [each for each in rivals if events[each.spot].parts != events[rivals[0].spot].parts]
        least = LEAST["words to select" if detail.is_exact or own else "words to select a month"]
        is_sure = rivals and is_selected(spot.nouns(span.end), wishes, rivals[0], [*own, *others], least)
        return Opinion(found, selected=events[rivals[0].spot] if is_sure else None)

    def _spot(self, event: Event) -> Spot:
        text, offset = self._places[id(event)]
        return text.spot(offset)
