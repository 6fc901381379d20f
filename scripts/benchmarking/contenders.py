"""Us and the peers behind one interface: take facts, and return a function that checks some texts."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import spacy
from spacy.language import Language

from benchmarking.reports import Facts, phrases
from numguard_spacy import FactSet, Guard, evaluate

Check = Callable[[Sequence[str]], list[Any]]
Contender = Callable[[Facts], Check]

BANNED = phrases(10)


@cache
def _pipeline() -> Guard:
    return Guard(banned_phrases=BANNED)


def _guard(facts: Facts) -> Guard:
    """Building a pipeline takes far longer than a check, so one is kept and given the new facts."""
    guard = _pipeline()
    guard.nlp.get_pipe("numguard_grounding").facts = facts
    return guard


def guard_check(facts: Facts) -> Check:
    guard = _guard(facts)
    return lambda texts: [guard.check(text) for text in texts]


def nlp_pipe(facts: Facts) -> Check:
    nlp = _guard(facts).nlp
    return lambda texts: [doc._.report for doc in nlp.pipe(texts)]


def evaluate_loop(facts: Facts) -> Check:
    fact_set = FactSet.from_dict(facts)
    return lambda texts: [evaluate(text, fact_set, BANNED) for text in texts]


def factguard_check(facts: Facts) -> Check:
    from factguard import Checker

    checker = Checker(_rows(facts))
    return lambda texts: [checker.check(text) for text in texts]


def figured_trace(facts: Facts) -> Check:
    from figured import trace

    rows = _rows(facts)
    return lambda texts: [trace(text, rows) for text in texts]


@cache
def _stock_pipeline() -> Language:
    nlp, number = spacy.blank("en"), {"LIKE_NUM": True}
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns(
        [
            {"label": "MONEY", "pattern": [{"IS_CURRENCY": True}, number]},
            {"label": "PERCENT", "pattern": [number, {"ORTH": "%"}]},
            {"label": "NUMBER", "pattern": [number]},
            *({"label": "BANNED", "pattern": phrase} for phrase in BANNED),
        ]
    )
    return nlp


def stock_spacy(facts: Facts) -> Check:
    """It only tags numbers, phrases and sentences, so it has no use for the facts."""
    nlp = _stock_pipeline()
    return lambda texts: list(nlp.pipe(texts))


def _rows(facts: Facts) -> list[dict[str, Any]]:
    """The peers read query results: a row for each subject and period, with a column for each measure."""
    rows: dict[tuple[Any, ...], dict[str, Any]] = {}
    for fact in facts["facts"]:
        keys = {**(fact.get("about") or {}), "period": fact.get("period") or ""}
        row = rows.setdefault(tuple(keys.items()), keys)
        column = f"{fact.get('label') or fact['name']}{' pct' * (fact.get('unit') == '%')}"
        row[fact["name"] if column in row else column] = fact["value"]
    return list(rows.values())


OURS = {"`Guard.check`": guard_check, "`nlp.pipe`": nlp_pipe, "`evaluate`": evaluate_loop}
PEERS = {"factguard-check": factguard_check, "figured": figured_trace, "stock spaCy (tags only)": stock_spacy}
