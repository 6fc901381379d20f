"""How a phrase ranks: which places it gives, to which name, and among rows or among periods."""

from collections.abc import Iterable
from itertools import chain, dropwhile, takewhile

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.signs import direction_of
from numguard_spacy.grounding.statements.fields import Window, grain_of
from numguard_spacy.grounding.statements.phrases import is_modifier
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.words import ORDINALS, having, says
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import Token


def _ranks(statement: Statement) -> bool:
    """Whether its word is a superlative there."""
    word, before, after = statement.word, statement.before, statement.after
    is_joined = statement.scene.text.startswith("-", word.end)
    is_last = not (after and after[0].stem and not having(after[:1], "preposition"))
    if word.text == "never":  # "has never been higher"
        return bool(having(after[:1], "is") and says(after[1:2], "comparatives")) and len(after) == 2
    if word.text == "record":  # "a record", but no "record high", which is the next word's
        return (
            bool(says(before[-1:], "articles", "harmless"))
            and not says(after[:1], "records")
            and not is_joined
        )
    if says([word], "records"):
        is_point = any(token.text == "point" for token in after[:1])
        return is_point or (
            bool(says(before[-2:], "ever", "new") or any(map(grain_of, before[-1:]))) and is_last
        )
    if says([word], "leading"):  # not "led to", or "led by"
        return bool(says(after[:1], "with", "determiners")) and any(
            token.names_subject for token in before[-3:]
        )
    if word.text == "last" or says([word], "ordinals"):
        return bool(says(before[-1:], "placings")) and is_last and not having(after[:1], "to")
    if says([word], "chief"):
        # Unless the evidence lists causes, "the main cause" is that of a change, and not the largest figure.
        cause, keys = says(statement.head[-1:], "causes"), statement.scene.source.index.key_terms
        return bool(cause and (cause.terms or cause.stem in keys) and says(before[-1:], "determiners"))
    if (is_joined and after[0].text == "off") or (
        is_last and says([word], "ends") and having(before[-2:], "at")
    ):
        return False  # "the best-off", "$67 at the top"
    if not says([word], "determined"):
        return not (after and after[0].when and after[0].when.index)  # "the best June" is of the Junes
    # Not "most shops", "top-line", "the top 5", "most likely", or "in the least".
    is_compound = is_joined and not after[0].text.endswith(("ing", "ed"))
    if is_compound or any(token.quantity or says([token], "positions") for token in after[:1]):
        return False
    is_said_of = statement.adjective and having(before[-2:], "is") and not says(after[:1], "likelihood")
    is_adverb = any(map(is_verb, before)) or statement.move
    is_adverb = (
        is_adverb
        and says([word], "degrees")
        and (not after or having(after[:1], "in") or says(after[:1], "frequencies"))
    )
    return bool(says(before[-1:], "determiners", "ordinals") or is_said_of or is_adverb)


class Superlative:
    @classmethod
    def of(cls, statement: Statement) -> "Superlative | None":
        before = statement.before
        is_described = statement.head and says(
            before[-2 - bool(says(before[-1:], "ordinals")) :][:1], "within"
        )
        since = takewhile(lambda t: not t.quantity, reversed([*chain(*statement.earlier), *before]))
        is_excepted = says(since, "sharing") or says([*before, *statement.after[:2]], "negations")
        is_moot = is_described or is_excepted or statement.is_supposed or statement.is_in_a_base
        return cls(statement) if _ranks(statement) and not is_moot else None

    def __init__(self, statement: Statement) -> None:
        word, before, after, head = statement.word, statement.before, statement.after, statement.head
        ordinal = says([word, *before[-1:]], "ordinals")
        self.statement, self.words = statement, [ordinal or word, word]
        self.first = ORDINALS.index(ordinal.text.lower()) + 1 if ordinal else 1
        self.last = self.first + len(statement.items) - 1
        is_plural = says(statement.phrase, "plurals") and any(t.text.endswith("s") for t in head[-1:])
        is_one_of = says(before[-3:], "partitive") and says(before[-2:], "determiners")
        is_counted = any(token.quantity for token in before[-1:])
        # "One of the highest" need only not be the lowest.
        self.is_loose = bool(
            is_one_of or ((is_plural or is_counted) and self.last == 1) or says(after, "including")
        )
        self.is_of_kind = bool(
            says([*after[:1], word], "frequencies", "chief") and head
        )  # "the most common event"
        among = dropwhile(lambda token: not says([token], "partitive", "anys"), after)
        self.nouns = [token for token in (*head, *among) if token.stem and not token.in_name]
        window = Window([*before[-1:], *after])
        is_own = says([word], "peaks", "records", "ever") or says(after, "ever") or says(before[-2:], "own")
        keys = statement.scene.source.index.key_terms
        is_of_rows = any(t.stem in keys or says([t], "members") for t in head if not grain_of(t))
        is_timed = (is_own or window.grain or window.is_field) and not is_of_rows
        self.window = window if is_timed else None  # set if it is ranked over time
        if says([word], "peaks") and not window.is_field:  # "peaked in 2024"
            self.window = Window([])
        self.known = [ordinal, statement.move, window.grain, *head[-1:][: self.is_of_kind]]
        self.known += [token for token in head[:1] if statement.adjective and token.text.endswith("ed")]
        self.known += self.window.tokens if self.window else ()
        self.known += [
            t for t in (*before[-1:], *after) if says([t], "fillers", "so_far", "ever", "placings")
        ]
        is_kind = (
            head
            and (having(before, "is") or says(before, "staying") or statement.subject)
            and not self.window
        )
        self.known += [
            t for t in head[-1:] if is_kind and not (t.in_name or t.text.endswith(("er", "or", "s")))
        ]
        self.known += after if word.text == "never" else ()

    def sign(self, series: Series) -> int:
        statement = self.statement
        return (
            direction_of(statement.after[1], series)
            if statement.word.text == "never"
            else statement.sign(series)
        )

    def is_fixed(self, name: Name) -> bool:
        """Whether a name says what is ranked, and not who has the place."""
        statement, before, after = self.statement, self.statement.before, self.statement.after
        leads = list(chain(*takewhile(is_modifier, statement.earlier)))
        if (
            (statement.head and not is_verb(statement.head[0]))
            or statement.head[1:]
            or says(before[-1:], "determiners")
        ):
            return _is_in(name, [*leads, *takewhile(lambda token: not having([token], "is"), after)])
        is_placed = any(token.in_name or token.when for token in after) and having(
            after, "in", "on", "preposition"
        )
        return _is_in(name, leads) or bool(
            is_placed and _is_in(name, before) and not any(t.names_subject for t in before)
        )

    def holds(self, name: Name) -> bool:
        return _is_in(name, [*self.statement.phrase, *self.statement.subject]) and not self.is_fixed(name)

    def may_be_timed(self, has_rivals: bool) -> bool:
        """ "Was highest in May", "May was the highest" and a bare "the highest" may be of its own periods."""
        statement = self.statement
        before, after, head = statement.before, statement.after, statement.head
        is_when = any(t.when for t in before[:2]) or (
            any(t.when for t in after) and (not head or having(after, "is"))
        )
        is_bare = says(before[-2:], "determiners") and not head
        is_open = not any(map(is_verb, before)) if has_rivals else not any(t.is_noun for t in after)
        return bool(self.window or is_when or (is_bare and is_open))


def _is_in(name: Name, tokens: Iterable[Token]) -> bool:
    return any(name.terms & token.terms for token in tokens)
