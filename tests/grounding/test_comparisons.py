"""Comparatives and directions that have no figure of their own, against passages."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()
PRICES = ["The Tourer costs $1,450 and weighs 14 kg.", "The Racer costs $2,990 and weighs 8 kg."]
WORDS = ["Ferry bookings fell after the bridge opened.", "Slate roofs are more durable than felt roofs."]


@pytest.mark.parametrize(
    ("sources", "text"),
    [
        (PRICES, "The Tourer is cheaper than the Racer."),
        (PRICES, "The Racer is [[direction:cheaper]] than the Tourer."),
        (PRICES, "The Racer is more expensive than the Tourer."),
        (PRICES, "The Racer is [[direction:heavier]] than the Tourer."),
        (PRICES, "The Racer is lighter, at 8 kg against 14 kg for the Tourer."),
        (PRICES, "The Racer is [[direction:heavier]], at 8 kg against 14 kg for the Tourer."),
        (PRICES, "The Racer costs $2,990. The Tourer is cheaper, at $1,450."),
        (PRICES, "The Racer costs $2,990. The Tourer is [[direction:dearer]], at $1,450."),
        (PRICES, "The Racer is not cheaper than the Tourer."),
        (WORDS, "Ferry bookings dropped after the bridge opened."),
        (WORDS, "Ferry bookings [[direction:rose]] after the bridge opened."),
        (WORDS, "Ferry bookings may rise after the bridge closes."),
        (WORDS, "Felt roofs are less durable than slate roofs."),
        (WORDS, "Felt roofs are [[direction:more]] durable than slate roofs."),
    ],
)
def test_a_comparison_must_hold(check_marked, sources, text):
    check_marked(GUARD, text, sources=sources)
