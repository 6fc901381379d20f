"""Catch and false-alarm rates on labelled drafts."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from numguard_spacy.errors import InputError
from numguard_spacy.report import Finding, Report


class GoldMention(NamedTuple):
    """A stretch of a draft whose truth is known."""

    start: int
    end: int
    ok: bool
    kind: str = "unlabelled"


class Mistake(NamedTuple):
    """A false alarm with its finding, or a miss with none."""

    mention: GoldMention
    finding: Finding | None


def mentions_from(gold: Any, text: str) -> list[GoldMention]:
    """The mentions of a record's `gold` list."""
    if not isinstance(gold, list):
        raise InputError('"gold" must be a list of mentions, such as {"start": 4, "end": 9, "ok": true}')
    mentions = []
    for number, entry in enumerate(gold, 1):
        match entry:
            case {"start": int(start), "end": int(end), "ok": bool(ok)} if 0 <= start < end <= len(text):
                mention = GoldMention(start, end, ok)
                mentions.append(mention._replace(kind=str(entry.get("kind") or mention.kind)))
            case _:
                raise InputError(
                    f'gold mention {number} needs "start" and "end" within the text, and "ok" true or false'
                )
    return mentions


class Score:
    """How many mentions of each kind there are, and how many of them an error overlaps."""

    def __init__(self) -> None:
        self.seen: Counter[tuple[bool, str]] = Counter()
        self.flagged: Counter[tuple[bool, str]] = Counter()

    def add(self, mentions: Iterable[GoldMention], report: Report) -> list[Mistake]:
        """Count one draft, and return what the checker got wrong in it."""
        errors = [
            (error.start, error.end, error)
            for error in report.errors
            if error.start is not None and error.end is not None
        ]
        mistakes = []
        for mention in mentions:
            hit = next(
                (error for start, end, error in errors if start < mention.end and mention.start < end), None
            )
            self.seen[mention.ok, mention.kind] += 1
            self.flagged[mention.ok, mention.kind] += hit is not None
            if mention.ok == (hit is not None):
                mistakes.append(Mistake(mention, hit))
        return mistakes

    def to_dict(self) -> dict[str, Any]:
        """`catch` is over the wrong mentions, and `false_alarms` over the correct ones."""
        return {"catch": self._rates(ok=False), "false_alarms": self._rates(ok=True)}

    def _rates(self, ok: bool) -> dict[str, Any]:
        keys = sorted(key for key in self.seen if key[0] == ok)
        overall = _rate(sum(self.flagged[key] for key in keys), sum(self.seen[key] for key in keys))
        return {**overall, "kinds": {key[1]: _rate(self.flagged[key], self.seen[key]) for key in keys}}


def _rate(flagged: int, total: int) -> dict[str, Any]:
    return {"percent": 100 * flagged / total if total else None, "flagged": flagged, "total": total}
