"""What a tool's result is about, from its call and the user's question. Neither supports a figure."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from reprlib import Repr
from typing import Any, NamedTuple

from numguard_spacy.evidence.data import Scope
from numguard_spacy.evidence.data.fields import MAX_NAME, MAX_NAME_WORDS, Fields, read_fields
from numguard_spacy.evidence.data.keys import in_words, is_measure, listed, read_key
from numguard_spacy.evidence.data.relative import as_scenarios
from numguard_spacy.evidence.data.shapes import Budget
from numguard_spacy.grounding.tokens import tokenize
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.text.words import stem

_CALCULATORS = listed("calculators")
_MOST_TOPICS = 6
_LONGEST_QUESTION = 400  # characters, at the end of the user's message
_LONGEST_SQL = 4000  # characters that are read
_SAMPLE, _MOST_RESULTS = 4000, 20  # characters of each result, in which its keys have all appeared
_SAMPLER = Repr()
_SAMPLER.maxdict, _SAMPLER.maxlist, _SAMPLER.maxstring, _SAMPLER.maxlevel = 30, 3, 80, 4
_DIGIT = re.compile(r"\d")
_BEFORE = re.compile(
    r"\d\w* before(?: \w+){0,2}"
)  # a window. The one after is the present, and needs no name.
_PLURAL = re.compile(r"\b(?:[a-z]{4,20} )?[a-z]{3,20}s\b")  # with the word before it: "overdue invoices"
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}")
_NAME_IN_JSON = re.compile(r"""["'][A-Z][a-z][^"']*["']\s*[,}\]]""")
_SQL = re.compile(r"\s*(?:select|with)\s", re.IGNORECASE)
_SQL_DAY = re.compile(r"([<>=]+|\w+)\s*(?:date\s*)?'(\d{4}-\d\d-\d\d)'", re.IGNORECASE)
_SQL_NAMES = re.compile(r"\b(?:from|join)\s+(?:\w+\.)*([a-z_]+)\b|(?<![!<>])=\s*'([^'\d]+)'", re.IGNORECASE)


class Call(NamedTuple):
    id: str
    tool: str
    arguments: Any


class Calls:
    """What all the calls of a tool share is their results' title, and what tells them apart is a facet."""

    def __init__(self, calls: list[Call], results: list[Any]) -> None:
        samples = (
            each if isinstance(each, str) else _SAMPLER.repr(each) for each in results[-_MOST_RESULTS:]
        )
        returned = " ".join(sample[:_SAMPLE] for sample in samples)
        self._returned, self._has_names = returned.lower(), bool(_NAME_IN_JSON.search(returned))
        self._asked = {call.id: (call.tool, _asked(call.arguments)) for call in calls}
        by_tool = defaultdict(list)
        for tool, fields in self._asked.values():
            by_tool[tool].append(fields.names)
        self._shared = {}
        for tool, names in by_tool.items():
            as_scenarios(names)
            self._shared[tool] = set(names[0].items()).intersection(*(each.items() for each in names))

    def scope(self, call: str, tool: str, question: str, names_of_ids: Mapping[str, str]) -> Scope:
        """An id among the arguments goes by the name that an earlier result gave it."""
        tool, fields = self._asked.get(call) or (tool, Fields())
        words = [word for word in read_key(tool).text.split() if not _DIGIT.search(word)]
        title = words if _CALCULATORS.isdisjoint(words) else []
        own = {}
        for key, text in fields.names.items():
            name = names_of_ids.get(text, text)
            if (key, text) not in self._shared[tool]:
                own[key] = name
            elif not name.isdigit():
                is_a_code = _DIGIT.search(name) and read_key(key).kind in ("", "id")  # a "turbine" T14
                title.append(f"{key.removesuffix('id').strip()} {name}".strip() if is_a_code else name)
        question = question[-_LONGEST_QUESTION:]
        topics = self._topics(
            question, any(text[1:2].islower() and text[0].isupper() for text in fields.names.values())
        )
        scope = Scope(
            tool,
            ", ".join(filter(None, [" ".join(title), *topics])),
            ", ".join(_PLURAL.findall(question)[:_MOST_TOPICS]),
        )
        return scope.within(
            replace(fields, names=own, units={}, currency=None, scale=None, marks=0, is_total=False)
        )

    def _topics(self, question: str, is_named: bool) -> list[str]:
        """The things asked about that no result mentions, such as a river or a loan.

        A measure is none: a result must state that itself. A name is one only if there is no other anywhere.
        """
        nouns = (token.text for token in tokenize(question, 0, len(question), ()) if token.is_noun)
        topics = [noun for noun in nouns if noun.islower() and not is_measure(noun)]
        if len(names := _NAME.findall(question)) == 1 and not (is_named or self._has_names):
            topics = [name for name in names if not parse_period(f"{name} 2000")] + topics
        return [each for each in dict.fromkeys(topics) if stem(each) not in self._returned][:_MOST_TOPICS]


def _asked(arguments: Any) -> Fields:
    """A name with digits counts only if it is one word, as a code is. Any other might pass for a figure."""
    with suppress(ValueError, RecursionError):
        arguments = Budget().plain(json.loads(arguments) if isinstance(arguments, str) else arguments)
        if isinstance(arguments, dict):
            fields = read_fields(_without_sql(arguments))
            for key, text in arguments.items():
                if type(text) is str and _BEFORE.fullmatch(text[:MAX_NAME].replace("_", " ")):
                    fields.names[read_key(key).text] = "before"
            names = fields.names.items()
            fields.names = {key: text for key, text in names if " " not in text or not _DIGIT.search(text)}
            return fields
    return Fields()


def _without_sql(arguments: dict[str, Any]) -> dict[str, Any]:
    """Of a query, only the tables that it reads, and the names and the span of dates that it selects by."""
    found = dict(arguments)
    for key, query in arguments.items():
        if isinstance(query, str) and _SQL.match(query):
            names = " ".join(table or name for table, name in _SQL_NAMES.findall(query[:_LONGEST_SQL]))
            found[key] = " ".join([*dict.fromkeys(in_words(names).split())][:MAX_NAME_WORDS])[:MAX_NAME]
            if len(days := _SQL_DAY.findall(query[:_LONGEST_SQL])) == 2 and days[0][1] < days[1][1]:
                (opens, first), (closes, last) = days
                if opens.lower() in (">=", "between") and closes.lower() in ("<", "<=", "and"):
                    found |= {"start": first, "end": f"{last}T00:00" if closes == "<" else last}
    return found
