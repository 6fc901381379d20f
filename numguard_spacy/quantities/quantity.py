"""What the reader finds in a text."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from numguard_spacy.quantities.period import When

ONE = Decimal(1)
ZERO = Decimal(0)

# "nearly" is just below the number, "over" above it and "under" below; "at least" and "at most" include it.
Bound = Literal["exact", "about", "nearly", "over", "at least", "under", "at most"]
# A fraction is a part of something ("a quarter of", "one in five"); a multiple is "doubled", "halved", "3x".
Form = Literal["digits", "words", "fraction", "multiple"]
# How a number is tied to the one before it: "18-65" or "113-107"; "5 to 7" or "between 5 and 7";
# "30/120", "7 of 9" or "9-for-15"; "5.4 ± 4.1"; "3:1".
Link = Literal["dash", "range", "out of", "plus-minus", "colon"]


class Unit(NamedTuple):
    """A unit of measure. Units of one kind convert: base value = value × factor + offset."""

    name: str  # as results show it: "%", "pp", "bps", "USD", "mg", "participants"
    kind: str  # "percent", "points", "money", "count", or a dimension such as "mass" or "mass/volume"
    factor: Decimal = ONE
    offset: Decimal = ZERO
    currencies: frozenset[str] = frozenset()  # the codes that it may mean: "$" is any dollar
    per: str | None = None  # "days" for mg/day, which fits plain mg but not mg/week


@dataclass(slots=True, eq=False)
class Quantity:
    """One claim. Offsets count characters of the plain text."""

    start: int  # the span holds the sign, currency, scale word and percent sign; no hedge or other unit
    end: int
    value: Decimal  # signed, in the written unit, with the scale applied
    step: Decimal  # the place value of the last digit written, scaled: 0.1 for 79.2%, 100000 for $1.2M
    unit: Unit | None = None  # None for a bare number; never of the kind "count", which only facts have
    form: Form = "digits"
    bound: Bound = "exact"
    scale: Decimal = ONE  # of its scale word, whether its own, shared or a table heading's
    signed: bool = False  # written with a sign, "minus", "negative", "positive" or accounting brackets
    noun: str | None = None  # the thing counted, as written: "participants"
    link: Link | None = None
    is_p_value: bool = False
    lead: int = 0  # characters before `start` that belong to it: its hedge, "p =" or "n ="
    tail: int = 0  # characters after `end` that belong to it: its unit, but not its noun
    per: str | None = None  # what it is a rate by: "week", "share", "head", "100000"
    span: tuple[Decimal, Decimal] | None = None  # "double-digit" is from 10 up to, but not including, 100
    implied: bool = False  # the words state it with no number: "none", "no deaths"


class Stretch(NamedTuple):
    """Digits that are no claim, or a malformed number, with the name of the pattern or of the fault."""

    start: int
    end: int
    name: str


class Label(NamedTuple):
    """A number that names or selects something. The span is the number's, and lies within a non-claim."""

    start: int
    end: int
    word: str  # singular and in lower case: "day", "grade"; or "confidence", "threshold" or "window"
    value: Decimal | None  # None for a code, such as the 01-101 of "Subject 01-101"


class ClockTime(NamedTuple):
    """A time of day. The span lies within a non-claim, or within a timestamp."""

    start: int
    end: int
    minutes: int  # after midnight
    has_meridiem: bool  # False if it could as well be twelve hours later: "at 4:30"


@dataclass(slots=True)
class Reading:
    """Everything numeric in a text, each list in reading order."""

    quantities: list[Quantity] = field(default_factory=list)
    times: list[When] = field(default_factory=list)
    non_claims: list[Stretch] = field(default_factory=list)
    malformed: list[Stretch] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    clock_times: list[ClockTime] = field(default_factory=list)
