"""The lexicon's number words, as look-up tables."""

from decimal import Context, Decimal

from numguard_spacy import lexicon

MAX_DIGITS = 100  # of one number: far more than any figure has
EXACT = Context(prec=2 * MAX_DIGITS)

_NUMBERS = lexicon.load("numbers")


def word_sets(name: str) -> dict[str, frozenset[str]]:
    """The word lists at the top of a lexicon file."""
    lists = lexicon.load(name).items()
    return {key: frozenset(lexicon.entries(words)) for key, words in lists if isinstance(words, str)}


def step_of(fraction: Decimal) -> Decimal:
    """The precision of a fraction: that of its decimals, or three significant digits if they run on."""
    exponent = int(fraction.normalize().as_tuple().exponent)
    return Decimal(1).scaleb(min(0, max(exponent, fraction.adjusted() - 2)))


def _powers(table: str) -> dict[str, Decimal]:
    return {word: Decimal(10**power) for word, power in _NUMBERS[table].items()}


CARDINALS = (
    {"nought": 0}
    | {word: value for value, word in enumerate(lexicon.entries(_NUMBERS["small"]))}
    | {word: 10 * value for value, word in enumerate(lexicon.entries(_NUMBERS["tens"]), 2)}
)
SCALE_WORDS = {word + ending: scale for word, scale in _powers("scale_words").items() for ending in ("", "s")}
SCALE_MARKS = _powers("scale_marks")
SCALE_LETTERS = _powers("scale_letters")
SCALES = SCALE_WORDS | SCALE_MARKS | SCALE_LETTERS
DENOMINATORS: dict[str, int] = _NUMBERS["denominators"]
PLURAL_DENOMINATORS = {"halves" if word == "half" else f"{word}s": n for word, n in DENOMINATORS.items()}
MULTIPLES = {
    word: Decimal(value) for value, words in _NUMBERS["multiples"].items() for word in lexicon.entries(words)
}
