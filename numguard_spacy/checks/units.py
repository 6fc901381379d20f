"""The value is a fact's, but the unit or the scale is not."""

from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, figure, meaning, replacement, whence, written


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("unit"):
        facts, expected = verdict.facts, verdict.expected
        message = f"{written(context, verdict)} {'has' if expected else 'may have'} the wrong unit or scale"
        hint = advice(context, verdict)
        is_derived = expected is not None and expected.formula is not None
        if facts and not (is_derived and expected and facts == expected.facts):  # not just its operands
            message += f": {meaning(facts[0])} is {figure(context, facts[0])}{whence(facts[0])}"
            if not is_derived and (expected is None or facts[0] in expected.facts):
                hint = ""
        yield fault_on(context, verdict, f"{message}.{hint}", replacement(context, verdict))
