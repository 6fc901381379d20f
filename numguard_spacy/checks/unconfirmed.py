"""A fact has the value, but the words do not show that it is the fact meant."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import fault_on, meaning, quote, written
from numguard_spacy.facts import Fact


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("words"):
        number, words = written(context, verdict), verdict.words
        fact = verdict.facts[0] if verdict.facts else None
        opening = f"{number} is unconfirmed: it matches {meaning(fact) if fact else 'a formula'}"
        if words is None or fact is None:
            yield fault_on(context, verdict, f"{opening}, which the sentence does not name.", None)
            continue
        said = quote(context.text[words.start : words.end])
        message = f'{opening}, but the sentence says "{said}".'
        name = _renamed(fact, words.name)
        if name:
            message += f" If that means the same, add the alias {name}: [{said}]."
        fault = fault_on(context, verdict, message, None)
        alias = {"alias": {"name": name, "alias": said}} if name else {}
        yield fault._replace(detail={**(fault.detail or {}), "words": said, **alias})


def _renamed(fact: Fact, feature: str) -> str | None:
    """The facet value that the words may be another name for."""
    return (
        fact.label
        if feature in ("other measure", "other counted", "other compound", "other modifier")
        else None
    )
