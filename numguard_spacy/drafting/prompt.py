"""What the model is told: the figures and the rules, and after a failure its findings."""

from calendar import month_name
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from numguard_spacy.checks.required_facts import required
from numguard_spacy.errors import InputError
from numguard_spacy.facts import Fact
from numguard_spacy.figures.sentence import rounded
from numguard_spacy.files import read_text
from numguard_spacy.quantities.period import Period, parse_canonical
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.writing import write
from numguard_spacy.report import Report

if TYPE_CHECKING:
    from numguard_spacy.guard import Guard

PROMPT = Path(__file__).with_name("prompt.jinja")
_RETRY = Path(__file__).with_name("retry.jinja")


def first_prompt(guard: "Guard", sector: str, period: Period, first_edition: bool, template: Path) -> str:
    """The template, filled with the guard's figures and words. A period with no figures is an error."""
    settings, reader, previous = guard.settings, Reader(), period.shift(-1)
    wanted = {
        fact.name for name in settings["required_names"] for fact in required(guard.facts, name, period)
    }
    figures: list[dict[str, Any]] = []
    previous_figures: list[dict[str, Any]] = []
    has_tables = len({_table(fact) for fact in guard.facts}) > 1  # which may each have a "Total"
    for fact in guard.facts:
        if fact.value is None:
            continue
        own = parse_canonical(fact.period or "") or period
        if period.contains(own) or own == previous:
            context = [_table(fact) if has_tables else "", "" if own in (period, previous) else _spoken(own)]
            figure = _figure(fact, fact.value, reader, context)
            (previous_figures if own == previous else figures).append(
                figure | {"required": fact.name in wanted}
            )
    if not figures:
        raise InputError(
            f"the {sector} facts have no figure for {period}. Run figures build for that period."
        )
    return _render(
        template,
        sector=sector,
        period=str(period),
        period_name=_spoken(period),
        previous_period=str(previous),
        previous_period_name=_spoken(previous),
        figures=figures,
        previous_figures=previous_figures,
        banned_phrases=settings.get("banned_phrases", ()),
        jargon=settings.get("jargon", {}),
        first_edition=first_edition,
    )


def retry_prompt(prompt: str, text: str, report: Report) -> str:
    """The feedback is put around the first prompt, so that no template of a user's can leave it out."""
    return _render(_RETRY, prompt=prompt, text=text.strip() or "(empty)", feedback=report.feedback())


def _figure(fact: Fact, value: Decimal | date, reader: Reader, context: list[str]) -> dict[str, Any]:
    """A fact as a template sees it. Its query and sources stay out, since the prompt leaves the machine."""
    unit = reader.unit(fact.unit) if fact.unit else None
    written = write(rounded(value, unit), unit) if isinstance(value, Decimal) else str(value)
    subject = ", ".join([fact.label or _table(fact) or fact.name, *fact.about.values()])
    sentence = fact.sentence or f"{subject}: {written}"
    unsaid = [facet for facet in fact.about.values() if facet.casefold() not in sentence.casefold()]
    unsaid += [words for words in context if words not in sentence]
    if isinstance(value, Decimal) and not any(map(str.isdigit, sentence)):
        unsaid.append(written)
    return {
        "name": fact.name,
        "label": fact.label,
        "about": fact.about,
        "period": fact.period,
        "value": written,
        "sentence": f"{sentence} ({', '.join(unsaid)})" if unsaid else sentence,
        "sample_size": fact.sample_size,
        "preliminary": fact.is_preliminary,
    }


def _table(fact: Fact) -> str:
    """What the table that a fact came from is called."""
    return (fact.origin.title or fact.origin.table or Path(fact.origin.file).stem) if fact.origin else ""


def _spoken(period: Period) -> str:
    """September 2026, Q3 2026. A span keeps its canonical spelling."""
    if " to " in str(period):
        return str(period)
    year, _, rest = str(period).partition("-")
    if period.grain == "month":
        return f"{month_name[int(rest)]} {year}"
    return f"{rest} {year}" if period.grain in ("quarter", "half") else str(period)


def _render(template: Path, **fields: Any) -> str:
    source = read_text(template)
    environment = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    try:
        prompt = environment.from_string(source).render(fields).strip()
    except Exception as error:  # a template's expressions can raise anything
        line = f"line {number}: " if (number := getattr(error, "lineno", None)) else ""
        raise InputError(f"{template}: {line}the template cannot be filled in: {error}") from error
    if not prompt:
        raise InputError(f"{template}: the template is empty")
    return prompt
