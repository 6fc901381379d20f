"""The order of the components: grounding judges only what was tagged before it."""

from collections.abc import Sequence

from numguard_spacy.errors import InputError

TAGGERS = ("numguard_numbers", "numguard_phrases")
GROUNDING = "numguard_grounding"


def after_grounding(tagger: str) -> InputError:
    return InputError(f"{tagger} comes after {GROUNDING}, so what it finds would pass. Put it before.")


def check_order(factories: Sequence[str]) -> None:
    """Refuse a pipeline, given as the names of its factories, in which a tagger comes too late."""
    later = factories[factories.index(GROUNDING) :] if GROUNDING in factories else ()
    if tagger := next((factory for factory in later if factory in TAGGERS), None):
        raise after_grounding(tagger)
