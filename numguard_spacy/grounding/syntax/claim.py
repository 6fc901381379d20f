"""A number, with all that its words say about it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.tokens import NOTHING, Token
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.layout import Sentence

# Where a mention stands, as seen from a number. lexicon/weights.toml says what each is.
Position = Literal[
    "phrase", "list", "cell", "pair", "lead", "later", "trailing", "remote", "base",
    "heading", "previous", "earlier", "distant",
]  # fmt: skip
OWN: frozenset[Position] = frozenset({"phrase", "list", "cell"})
CONTEXT: frozenset[Position] = frozenset({"heading", "previous", "earlier", "distant"})

# How a number is tied to the one before it: by a link of the reader's, as in "19 (79%)" or "$5M, or 12%",
# as in "rose 5% to $3M", as the next of a list, or as in "5 vs 7".
Tie = Literal[
    "dash", "range", "out of", "plus-minus", "colon", "bracket", "restated", "move", "list", "versus"
]
ONE_RESULT: frozenset[Tie] = frozenset({"out of", "plus-minus", "bracket", "restated"})


class Attached(NamedTuple):
    distance: float
    position: Position
    mention: Mention


class Noun(NamedTuple):
    """A word that a claim's fact should explain."""

    pattern: Literal["counted", "measure", "object", "place", "owner", "agent", "modifier", "compound"]
    token: Token
    beside: Token | None = None  # the word that it qualifies


@dataclass(slots=True, eq=False)
class Claim:
    quantity: Quantity
    token: Token
    sentence: Sentence
    before: list[Token] = field(default_factory=list)  # the tokens of its phrase, nearest first
    after: list[Token] = field(default_factory=list)
    opening: list[Token] = field(default_factory=list)  # of its sentence, up to the verb
    clause: list[Token] = field(default_factory=list)  # its clause, if that has no other result
    previous: "Claim | None" = None  # the number that it is tied to
    tie: Tie | None = None
    head: "Claim | None" = None  # the first number of its result: the 19 of "19 (79%)"
    partner: Quantity | None = None  # the other number of "19 of 24"
    items: "list[Claim] | None" = None  # its list, itself included

    attached: list[Attached] = field(default_factory=list)  # names, but none that a nearer rival outdoes
    outdone: list[Attached] = field(default_factory=list)  # the other names and times of its sentence
    times: list[Attached] = field(default_factory=list)
    bases: list[Mention] = field(default_factory=list)  # the names and times that it is compared with
    span: tuple[When, When] | None = None  # "from May to July"
    goes_on: bool = False  # from figures for a longer span than the report's period, such as the year to date
    span_before: Period | None = None  # that span, if it has dates
    compared_at: Period | None = None  # the period of the figure that it is the base of
    together: list[Mention] = field(default_factory=list)  # "North and South"

    cues: frozenset[str] = NOTHING  # of its phrase and its cell's headings
    all_cues: frozenset[str] = NOTHING  # of its sentence, and the headings above
    title_cues: frozenset[str] = NOTHING  # those of them that only the title has
    roles: frozenset[str] = NOTHING  # that its fact must have
    allowed: frozenset[str] = NOTHING  # that its fact may have
    hinted: frozenset[str] = NOTHING  # that it is the likelier for having: "will reach" is likely a forecast
    base_roles: frozenset[str] = NOTHING
    has_base: bool = False  # that is joined to this very number
    has_share: bool = False  # a percentage follows it in brackets, so that it is a count
    is_share: bool = False  # "of" follows it
    is_of_the_last: bool = False  # it is a share of the figure before: "a third of it"
    is_earlier: bool = False  # it is what something rose or fell from
    motion: Literal["level", "change", "either"] = "level"
    direction: Token | None = None
    whole: list[Mention] = field(default_factory=list)  # what it is a share of, or a rate by
    excluded: list[Mention] = field(default_factory=list)
    nouns: list[Noun] = field(default_factory=list)
    citations: list[Token] = field(default_factory=list)  # "Table 4.2"
    cited_before: list[Token] = field(default_factory=list)  # the last ones under its heading
    loose_roles: frozenset[str] = frozenset()  # in doubt, unless the evidence has such figures: "Pro plan"
    negation: Token | None = None
    kind: str = field(init=False)
    is_base: bool = field(init=False)  # it is what another figure is compared with: "up from 5"

    def __post_init__(self) -> None:
        self.kind, self.is_base = _kind_of(self.quantity), bool(self.token.base)

    @property
    def is_unaligned(self) -> bool:
        """Whether it is in a list of numbers that has no name or time for each."""
        items = (self.head or self).items or self.items
        return bool(items) and not any(each.position == "list" for each in (*self.attached, *self.times))

    @property
    def has_new_words(self) -> bool:
        """Whether its phrase has a noun that the evidence lacks, which may be a new subject."""
        return any(token.is_noun and not token.terms for token in self.before)


def _kind_of(quantity: Quantity) -> str:
    """The kind of its unit. A fraction is a percentage."""
    if quantity.unit:
        return quantity.unit.kind
    if quantity.form == "fraction" and abs(quantity.value) < 1:
        return "percent"
    return "multiple" if quantity.form == "multiple" else "bare"
