"""Draft, check, and on a failure draft exactly once more."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from numguard_spacy.drafting.client import CutOffError
from numguard_spacy.drafting.prompt import retry_prompt
from numguard_spacy.repairs import repair
from numguard_spacy.report import Finding, Report

Model = Callable[[str], str]
Check = Callable[[str], Report]

_REASONING = re.compile(r"\A<think>.*?(?:</think>|\Z)", re.DOTALL)
_FENCE = re.compile(r"```(?:markdown|md|text)?[ \t]*\r?\n(?P<text>(?:(?!```).)*+)```", re.DOTALL)
_EMPTY = Finding("draft", "The reply is empty. Write the report.")
_CUT_OFF = Finding("draft", "The reply was cut off before its end. Write a shorter report.")


@dataclass(frozen=True, slots=True)
class Attempt:
    """One exchange. `text` is what was checked: the reply, unwrapped and with its "preliminary" labels."""

    prompt: str
    reply: str
    text: str
    report: Report

    def to_dict(self) -> dict[str, Any]:
        return {"prompt": self.prompt, "reply": self.reply, "text": self.text, **self.report.to_dict()}


def attempts(model: Model, prompt: str, check: Check) -> Iterator[Attempt]:
    """The first attempt, and a second if that one fails."""
    yield (first := _attempt(model, prompt, check))
    if not first.report.passed:
        yield _attempt(model, retry_prompt(prompt, first.text, first.report.findings), check)


def _attempt(model: Model, prompt: str, check: Check) -> Attempt:
    faults: tuple[Finding, ...] = ()
    try:
        reply = model(prompt)
    except CutOffError as cut_off:
        reply, faults = cut_off.text, (_CUT_OFF,)
    if not isinstance(reply, str):
        raise TypeError(f"a model must return a str, not {type(reply).__name__}")
    if not (text := _unwrapped(reply)):
        return Attempt(prompt, reply, "", Report(faults or (_EMPTY,)))
    report = check(text)
    if (labelled := repair(text, report, checks=("preliminary",))) != text:
        text, report = labelled, check(labelled)
    return Attempt(prompt, reply, text, replace(report, findings=faults + report.findings))


def _unwrapped(reply: str) -> str:
    """The report, without a reasoning block before it or a code fence around it."""
    text = _REASONING.sub("", reply.strip()).strip()
    if fenced := _FENCE.fullmatch(text):
        text = fenced["text"].strip()
    return text and f"{text}\n"
