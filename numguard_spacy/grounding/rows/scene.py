"""One sentence read against one table: the rows that each number may be of, and their figures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product, takewhile
from operator import attrgetter
from typing import NamedTuple

from numguard_spacy.facts import Fact
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import states_unit, written_unit
from numguard_spacy.grounding.measures import is_additive, kind_of
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.rows.conditions import Condition, conditions
from numguard_spacy.grounding.rows.ledger import is_in_time
from numguard_spacy.grounding.rows.sheet import WORDS, Column, Rows, Sheet
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.tokens import BREAKS, Token
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.text.words import stem_set, stems

_MOST_WAYS = 12  # to read one number's conditions
_MOST_CHANCE = 0.02  # that one of the groups which no word names has a number's value
_MOST_OFF = 3  # times as many as there are rows, beyond which a number counts something else
_ENDS = BREAKS | {"open", "close"}
_COUNT = stem_set("count")  # the heading of a column in which each row stands for several
_COUNTED = "rows that meet the condition"


class Tally(NamedTuple):
    """A figure that a number may state, and what selects its rows."""

    figure: Figure
    conditions: list[Condition]


class Scene:
    """One sentence, read against one table."""

    def __init__(
        self, parse: Parse, sheet: Sheet, verdicts: dict[int, Verdict], last: dict[Sheet, list[Condition]]
    ) -> None:
        self._parse, self._sheet, self._verdicts, self._last = parse, sheet, verdicts, last
        self.mentions, self._conditions = parse.mentions, conditions(parse, sheet)
        self._inside = {t for each in self._conditions for t in parse.tokens[each.first : each.last + 1]}

    def remember(self, used: list[Condition]) -> None:
        """The next number may be of "those"."""
        self._last[self._sheet] = used

    def tallies(self, claim: Claim) -> Iterator[Tally]:
        for used in self._selections(claim) if claim.token not in self._inside else ():
            for ways in islice(product(*(each.ways for each in used)), _MOST_WAYS):
                found = self._figures(claim, self._sheet.rows.intersection(*ways))
                yield from (Tally(figure, used) for figure in found if figure)

    def guesses(self, claim: Claim, bits: float) -> Iterator[Tally]:
        """Rows that no condition selects: those that it lists, the others, or a group by another name."""
        sheet, run = self._sheet, self._run(claim)
        listed = Rows().union(*(each.ways[0] for each in self._conditions if len(each.ways[0]) == 1))
        choices = [listed] if len(listed) > 1 else []
        if any("rest" in token.cues for token in run):
            before = (
                each for each in self._conditions if self._parse.tokens[each.last].end < claim.token.start
            )
            choices += [sheet.rows - each.ways[0] for each in (*before, *self._last.get(sheet, ()))]
        elif self._counts_all(claim):
            choices.append(sheet.rows)
        elif claim.cues.isdisjoint(("max", "min")):
            for groups in self._unnamed_groups(claim):
                choices += groups if len(groups) * 2**-bits <= _MOST_CHANCE else []
        found = filter(None, (figure for rows in choices for figure in self._figures(claim, rows)))
        return (Tally(each, []) for each in found if is_in_time(each.entries, claim))

    def _counts_all(self, claim: Claim) -> bool:
        """ "7 bookings", under the title "Bookings in April"."""
        counted = {noun.token.stem for noun in claim.nouns if noun.pattern == "counted"}
        is_bare = claim.kind == "bare" and not self._own(claim) and not self._counted_column(claim)
        return is_bare and bool(counted) and counted <= self._sheet.terms

    def _unnamed_groups(self, claim: Claim) -> Iterator[list[Rows]]:
        """All the rows, and then those that an unknown word may mean, the likelier ones first."""
        sheet, own = self._sheet, self._own(claim)
        if not own and all(self._explains(noun.token) for noun in claim.nouns):
            yield [sheet.rows]
        if not any(token.stem and not (token.cues or self._explains(token)) for token in self._run(claim)):
            return
        within = sheet.rows.intersection(*(each.ways[0] for each in own))
        named = {each.ways[0] for each in self._conditions}
        keys = {each.key for each in (*self._conditions, *self._last.get(sheet, ()))}
        groups = {
            within & rows: sheet.keys[name] in keys
            for name, rows in sheet.named.items()
            if 1 < len(within & rows) < len(within) and Rows(rows) not in named
        }
        yield [rows for rows, is_like in groups.items() if is_like]
        yield list(groups)

    def is_by_chance(self, claim: Claim, cells: Sequence[Fact]) -> bool:
        """Whether a number could count the rows, and neither the row nor the column of its cells is named."""
        said = {term for token in self._run(claim) for term in token.terms}
        is_said = any(not said.isdisjoint(stems(cell.label or "")) for cell in cells)
        is_few = claim.quantity.value <= len(self._sheet.rows)
        return is_few and not is_said and self.is_unnamed(cells, (each.mention for each in claim.attached))

    def is_unnamed(self, cells: Sequence[Fact], mentions: Iterable[Mention]) -> bool:
        """Whether some cells are in the table, and their row has a name but none singles it out."""
        sheet = self._sheet
        origins = (cell.origin for cell in cells if cell.origin and cell.origin.table == sheet.table[1])
        rows = {origin.row for origin in origins if origin.row is not None} & sheet.rows
        names = (name for mention in mentions for name in mention.meaning.names[:1])
        named = [sheet.named[name] for name in names if name in sheet.named]
        choices = [*named, set.intersection(*named) if named else sheet.rows, rows & sheet.nameless]
        return bool(rows) and not any(each & rows and sheet.is_one_subject(each) for each in choices)

    def is_sure(self, claim: Claim) -> bool:
        """Whether the words can mean nothing but some rows, and the first opinion did not see them all."""
        run, own = self._run(claim), self._own(claim)
        words = (t for t in run if t.stem and not t.quantity and not t.cues and t.text not in WORDS["idle"])
        if (
            claim.tie == "out of"
            or claim.kind == "percent"
            or "per" in claim.cues
            or all(each.key == "time" for each in own)
        ):
            return False
        if not all(map(self._explains, words)):
            return False
        if claim.kind != "bare" or self._counted_column(claim):
            return any(limit.quantity for each in own for limit in each.limits)
        if claim.quantity.value > _MOST_OFF * len(self._sheet.rows):
            return False
        others = (
            c for c in self._parse.claims if c.token in run and c.token not in self._inside and c is not claim
        )
        return all(each.kind != "bare" or each.tie == "out of" for each in others)

    def _explains(self, token: Token) -> bool:
        sheet = self._sheet
        return (
            token in self._inside
            or not sheet.terms.isdisjoint((token.stem, *token.terms))
            or bool(sheet.said([token]))
        )

    def _run(self, claim: Claim) -> list[Token]:
        """The tokens around a number, up to a comma or an "and" that is not inside a condition."""
        tokens, at = self._parse.tokens, self._parse.index[(claim.head or claim).token]

        def goes_on(token: Token) -> bool:
            return token in self._inside or _ENDS.isdisjoint(token.cues)

        return [*list(takewhile(goes_on, tokens[:at][::-1]))[::-1], *takewhile(goes_on, tokens[at:])]

    def _own(self, claim: Claim) -> list[Condition]:
        """Those of its clause. A number that the facts support, as in "spent over $500", may be no limit."""
        run, tokens = self._run(claim), self._parse.tokens
        own = (each for each in self._conditions if tokens[each.first] in run)
        return [each for each in own if all(map(self._is_a_limit, each.limits))]

    def _is_a_limit(self, token: Token) -> bool:
        if token.when or is_doubted(token, self._verdicts):
            return True
        verdict = self._verdicts[token.start]
        return verdict.status == "grounded" and self.is_unnamed(verdict.facts, self.mentions)

    def _selections(self, claim: Claim) -> Iterator[list[Condition]]:
        """Its own conditions, alone and with those that stand in no later number's clause."""
        own, run, tokens = self._own(claim), self._run(claim), self._parse.tokens
        later = {t for c in self._parse.claims if c.token.start > run[-1].start for t in self._run(c)}
        around = [each for each in self._conditions if tokens[each.first] not in later]
        refers = any(token.text.lower() in WORDS["referring"] for token in run)
        keys = {each.key for each in own}
        others = {
            c.key: c
            for c in (*(self._last.get(self._sheet, []) if refers else ()), *around)
            if c.key not in keys
        }
        choices = [[*own, *others.values()]]
        if not (refers and others):
            choices += [own, *([*own, each] for each in others.values())] if others else []
        if claim.tie == "out of":
            choices += [[each] for each in own]
        return filter(None, choices)

    def _counted_column(self, claim: Claim) -> list[Column]:
        """The column that counts what a bare number does, so that a row is not one of those things."""
        nouns = [
            noun.token for noun in claim.nouns if noun.pattern == "counted" and noun.token not in self._inside
        ]
        counts = [each for each in self._sheet.columns if each.numbers and each.terms <= _COUNT]
        named = self._sheet.said(nouns, lambda each: each.numbers and each.series.measure and _counts(each))
        return named or counts

    def _figures(self, claim: Claim, rows: Rows) -> Iterator[Figure | None]:
        sheet, run, cues = self._sheet, self._run(claim), claim.cues
        how = next((how for how in ("mean", "median", "max", "min") if how in cues), "sum")
        counted = self._counted_column(claim) if claim.kind in ("bare", "percent") else []
        if claim.kind == "percent" and how == "sum":
            if not counted:
                yield figures.share(_count(sheet, rows), _count(sheet, sheet.rows))
            for column in counted or sheet.said(run, _is_summed) or filter(_is_summed, sheet.columns):
                part, whole = (_summary(column, each, how) for each in (rows, sheet.rows))
                yield part and whole and figures.share(part, whole)
        elif claim.kind == "bare" and how == "sum" and not counted:
            yield _count(sheet, sheet.distinct(claim.after[:2], rows)) if claim.quantity.step == 1 else None
        else:
            unit = written_unit(claim.quantity)
            fitting = [c for c in sheet.columns if c.numbers and states_unit(unit, claim.kind, c.series.unit)]
            for column in counted or sheet.said(run, fitting.__contains__) or fitting:
                yield _summary(column, rows, how) if how != "sum" or _is_summed(column) else None


def _counts(column: Column) -> bool:
    return kind_of(column.series) == "count"


def _is_summed(column: Column) -> bool:
    return bool(column.numbers) and is_additive(column.series)


def _count(sheet: Sheet, rows: Rows) -> Figure:
    return figures.counted(
        len(rows), _COUNTED, [sheet.entries[row] for row in sorted(rows)[: figures.MOST_ENTRIES]], None
    )


def _summary(column: Column, rows: Rows, how: str) -> Figure | None:
    found = [each for row in sorted(rows & column.cells.keys()) if (each := Figure.of(column.cells[row]))]
    if len(found) < 2:  # one row's figure is the first opinion's to judge
        return None
    if how in ("max", "min"):
        extreme = (max if how == "max" else min)(found, key=attrgetter("value"))
        return replace(extreme, working=lambda: f"the {how} of {len(found):,} values")
    return figures.median(found, None) if how == "median" else figures.total(found, None, how == "mean")


def is_doubted(number: Token, verdicts: dict[int, Verdict]) -> bool:
    verdict = verdicts.get(number.start)
    return not verdict or bool(verdict.problem) or verdict.status == "unchecked"
