"""A required fact is not stated."""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import figure, meaning
from numguard_spacy.errors import InputError, did_you_mean
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.quantities.period import Period, parse_canonical

# The facts named `name[period,facet,…]`, by name and then by period.
_NAMES_COMPARED = 5000  # with an unknown one, so that the refusal stays quick
Family = dict[Period | None, list[Fact]]
_FAMILIES: WeakKeyDictionary[FactSet, dict[str, Family]] = WeakKeyDictionary()


def check(context: Context) -> Iterator[Fault]:
    if not context.required_names:
        return
    stated = {
        fact.name
        for verdict in context.verdicts
        if verdict.status == "grounded"
        for fact in verdict.facts
        # A number quoted from a fact's sentence goes by the fact's name, but is not its value.
        if (own := context.facts.get(fact.name)) and own.value == fact.value
    }
    for name in dict.fromkeys(context.required_names):
        facts = required(context.facts, name, context.period)
        if not facts:
            message = f"{name} is required, but the facts have no value of it for {context.period}."
            yield Fault(message, detail={"name": name})
        for fact in facts:
            if fact.name not in stated:
                value = figure(context, fact)
                about = f" ({meaning(fact)})" if fact.label else ""
                message = f"The required fact {fact.name}{about} is not stated. It is {value}."
                yield Fault(message, suggestion=value, detail={"name": fact.name})


def required(facts: FactSet, name: str, period: Period | None = None) -> Sequence[Fact]:
    """The facts that a required name stands for in a report of `period`, or by default in the latest.

    Of a figure with several rows, that is its total if it has one, and otherwise each row.
    """
    if fact := facts.get(name):
        rows = [fact]
    elif family := _families(facts).get(name):
        period = period or max(filter(None, family), key=lambda period: period.last, default=None)
        rows = family.get(period) or family.get(None, [])
    else:
        known = [*_families(facts), *(fact.name for fact in facts.facts[:_NAMES_COMPARED])]
        hint = did_you_mean(name, known, "`facts show` lists the names.")
        raise InputError(f"the required fact {name!r} is unknown: no fact has that name. {hint}")
    valued = [fact for fact in rows if fact.value is not None]
    if rows and not valued:
        raise InputError(f"the required fact {name!r} has no value")
    return [fact for fact in valued if not fact.about] or valued


def _families(facts: FactSet) -> dict[str, Family]:
    if (families := _FAMILIES.get(facts)) is None:
        families = {}
        for fact in facts:
            name, bracket, facets = fact.name.partition("[")
            if bracket:
                period = parse_canonical(fact.period or facets.rstrip("]").partition(",")[0])
                families.setdefault(name, {}).setdefault(period, []).append(fact)
        _FAMILIES[facts] = families
    return families
