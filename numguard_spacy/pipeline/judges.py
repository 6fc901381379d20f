"""One judge for each fact set, which lives as long as the set does."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from numguard_spacy.evidence.attached import twin
from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.calendars import Calendars
from numguard_spacy.grounding.membership import Membership, Threshold
from numguard_spacy.grounding.panel import Panel
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

Judging = Callable[[Layout, Reading, Calendar], list[Verdict]]

RULES: dict[str, Callable[[FactSet, Reader], Judging]] = {
    "default": Panel,
    "membership": Membership,
    "threshold": Threshold,
}

_JUDGES: WeakKeyDictionary[FactSet, dict[tuple[str, Reader], tuple[Judging, Calendars]]] = WeakKeyDictionary()


def judge_for(facts: FactSet, rule: str, reader: Reader) -> tuple[Judging, Calendars]:
    judges = _JUDGES.setdefault(facts, {})
    if (judge := judges.get((rule, reader))) is None:
        # The judge gets a twin: holding the set itself, it would keep its own key alive.
        own = twin(facts)
        judge = judges[rule, reader] = RULES[rule](own, reader), Calendars(own)
    return judge
