"""Draft, check, and on a failure draft exactly once more."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from numguard_spacy.drafting.prompt import retry_prompt
from numguard_spacy.drafting.replies import ReplyError, edition_faults, unwrapped
from numguard_spacy.facts import FactSet
from numguard_spacy.repairs import repair
from numguard_spacy.report import Finding, Report

Model = Callable[[str], str]
Check = Callable[[str], Report]

_EMPTY = Finding("draft", "The reply is empty. Write the report.")


@dataclass(frozen=True, slots=True)
class Attempt:
    """One exchange. `text` is what was checked: the reply, unwrapped and with its "preliminary" labels."""

    prompt: str
    reply: str
    text: str
    report: Report

    def to_dict(self) -> dict[str, Any]:
        return {"prompt": self.prompt, "reply": self.reply, "text": self.text, **self.report.to_dict()}


def attempts(model: Model, prompt: str, check: Check, facts: FactSet) -> Iterator[Attempt]:
    """The first attempt, and a second if that one fails."""
    yield (first := _attempt(model, prompt, check, facts))
    if not first.report.passed:
        yield _attempt(model, retry_prompt(prompt, first.text, first.report), check, facts)


def _attempt(model: Model, prompt: str, check: Check, facts: FactSet) -> Attempt:
    faults: tuple[Finding, ...] = ()
    try:
        reply = model(prompt)
    except ReplyError as error:
        reply, faults = error.text, (Finding("draft", str(error)),)
    if not isinstance(reply, str):
        raise TypeError(f"a model must return a str, not {type(reply).__name__}")
    if not (text := unwrapped(reply)):
        return Attempt(prompt, reply, "", Report(faults or (_EMPTY,)))
    report = check(text)
    if (labelled := repair(text, report, checks=("preliminary",))) != text:
        text, report = labelled, check(labelled)
    findings = (*faults, *edition_faults(text, report, facts), *report.findings)
    return Attempt(prompt, reply, text, replace(report, findings=findings))
