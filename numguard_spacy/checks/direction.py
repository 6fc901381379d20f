"""The stated direction is against the facts."""

import re
from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.statements import objected
from numguard_spacy.checks.wording import advice, fault_on, quote, replacement, written
from numguard_spacy.grounding.statements.words import opposite

_PLURAL = re.compile(r"(?: (?!than)\w+)?? (?:\w+[^su]s|people|children|men|women)\b")


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.faulty:
        if verdict.problem != "direction":
            continue
        number, words = written(context, verdict), verdict.claim if verdict.objection else verdict.words
        if words is None:
            message = f"{number} has the wrong sign.{advice(context, verdict)}"
            mended = replacement(context, verdict)
            is_same = mended == context.text[verdict.claim.start : verdict.claim.end]
            yield fault_on(context, verdict, message, None if is_same else mended)
            continue
        start, end = words.start, words.end
        if context.text.startswith(" of ", end) and opposite(context.text[start : end + len(" of")]):
            end += len(" of")  # "ahead of" gives way to "behind"
        word = context.text[start:end]
        opening = f'"{quote(word)}" is the wrong direction'
        if verdict.objection:
            fault = objected(verdict, verdict.objection, opening)
        else:
            fault = fault_on(context, verdict, f"{opening} for {number}.{advice(context, verdict)}", None)
        is_counted = word.lower() == "more" and _PLURAL.match(context.text, end)
        suggestion = ("fewer" if word.islower() else "Fewer") if is_counted else opposite(word)
        is_sure = verdict.outcome == "contradicted"
        yield fault._replace(start=start, end=end, suggestion=suggestion if is_sure else None)
