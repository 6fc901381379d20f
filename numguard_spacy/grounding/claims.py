"""A sentence as a row of number groups, with the words between them and the brackets beside them."""

import re
from dataclasses import dataclass, field
from typing import Literal

from numguard_spacy.facts.index import Entry
from numguard_spacy.grounding.bonds import Bonds
from numguard_spacy.grounding.cues import DIRECTIONS, Cue
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.scanning import Items, Scanner
from numguard_spacy.quantities.quantity import Quantity

# How a number stands to its partner: "19 (79.2%)"; "5.4 ± 4.1"; "30/120"; "113-107"; "A vs B"; "from A to B".
Relation = Literal["aside", "plus-minus", "out of", "dash", "range", "colon", "versus", "from"]

_BRACKET = re.compile(r"[()\[\]]")
_DEEPEST = 3  # brackets nested further are read as plain words
_PARTS_FROM_HOST = frozenset({"comma", "and", "clause", "versus", "cause", "aside"}) | DIRECTIONS
_LONGEST_REACH = 5  # items between a number and its bracket: "30 patients in the Velora arm (25%)"


class Claim:
    """A number, with what its sentence says of it and what the facts make of that."""

    bonds: Bonds = ()
    cues: frozenset[str] = frozenset()
    others: tuple[Mention, ...] = ()  # what it is compared with
    whole: Mention | None = None  # what it is a share of, or counted per
    change: Literal["sure", "maybe"] | None = None
    direction: Cue | None = None  # of the change that it is, or that led to it
    negative: Cue | None = None  # "a loss of"
    is_plain = True
    is_implied = is_paired = is_confirmed = False
    figure: object = None
    previous: "Claim | None" = None
    is_size = False  # "n = 24"
    ends_plainly = True
    is_base = False  # the second term of a comparison
    partner: "Claim | None" = None
    relation: Relation | None = None
    base: "Claim | None" = None  # the number that it is compared with
    interval: Interval
    entries: tuple[Entry, ...] = ()  # the facts that support it

    def __init__(self, quantity: Quantity) -> None:
        self.quantity = quantity


@dataclass(slots=True, eq=False)
class Group:
    """Numbers that bind as one. A bracket that follows no number is a group with no claims of its own."""

    claims: list[Claim]
    aside: "Row | None" = None
    is_close: bool = False  # only its counted noun stands between it and its aside


@dataclass(slots=True, eq=False)
class Row:
    """Groups in reading order. There is one more gap than groups."""

    gaps: list[Items] = field(default_factory=lambda: [()])
    groups: list[Group] = field(default_factory=list)


Event = tuple[int, int, Claim | Mention | str]


def read_row(text: str, start: int, end: int, events: list[Event], scan: Scanner) -> Row:
    """The row of one sentence, whose claims and periods are `events`."""
    if brackets := _brackets(text, start, end, events):
        events = sorted(events + brackets, key=lambda event: event[0])
    rows = [row := Row()]
    for left, right, event in events:
        if left > start:
            row.gaps[-1] += scan(text[start:left])
        start = max(start, right)
        if isinstance(event, Claim):
            _add_claim(row, event)
        elif isinstance(event, Mention):
            row.gaps[-1] += (event,)
        elif event == "open":
            rows.append(row := _add_aside(row))
        else:
            rows.pop()
            row = rows[-1]
    row.gaps[-1] += scan(text[start:end])
    return rows[0]


def _add_claim(row: Row, claim: Claim) -> None:
    link, gap = claim.quantity.link, row.gaps[-1]
    last = row.groups[-1] if row.groups else None
    if link == "range" and last and any(item.kind == "from" for item in row.gaps[-2][-2:]):
        link = link if any(item.kind == "range" for item in row.gaps[-2]) else None
    if link and last and last.claims and not last.aside:
        claim.partner, claim.relation = last.claims[-1], link
        last.claims[-1].is_paired = link == "dash"
        last.claims.append(claim)
        row.gaps[-1] = tuple(item for item in gap if isinstance(item, Mention))
    else:
        row.groups.append(Group([claim]))
        row.gaps.append(())


def _add_aside(row: Row) -> Row:
    gap, last = row.gaps[-1], row.groups[-1] if row.groups else None
    if last and not last.aside and len(gap) <= _LONGEST_REACH and not any(i.kind in _PARTS_FROM_HOST for i in gap):
        last.is_close = len(gap) <= 2 and all(item.kind in ("label", "light", "word", "name") for item in gap)
    else:
        row.groups.append(last := Group([]))
        row.gaps.append(())
    last.aside = Row()
    return last.aside


def _brackets(text: str, start: int, end: int, events: list[Event]) -> list[Event]:
    """The pairs of brackets that hold a number."""
    if not _BRACKET.search(text, start, end):
        return []
    found: list[Event] = []
    opened: list[tuple[int, int]] = []  # each bracket's offset, and the claims before it
    passed = claims = 0
    for match in _BRACKET.finditer(text, start, end):
        at = match.start()
        while passed < len(events) and events[passed][1] <= at:
            claims += isinstance(events[passed][2], Claim)
            passed += 1
        if passed < len(events) and events[passed][0] <= at:
            continue
        if match[0] in "([":
            opened.append((at, claims))
        elif opened:
            left, before = opened.pop()
            if claims > before and len(opened) < _DEEPEST:
                found += [(left, left + 1, "open"), (at, at + 1, "close")]
    return found
