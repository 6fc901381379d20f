"""`numguard-spacy fix`."""

import re
from dataclasses import replace
from difflib import unified_diff
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numguard_spacy.cli import console, options
from numguard_spacy.errors import InputError, naming
from numguard_spacy.outputs.escaping import visible

if TYPE_CHECKING:
    from numguard_spacy.batch.checker import Checker

_SUFFIXES = (".md", ".markdown", ".txt")
_ONLY_TEXT = f"only text and Markdown files can be repaired ({', '.join(_SUFFIXES)})"
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp1252")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_WITHIN_LINE = re.compile(r"(?:(?!\r\n)[^\t\n])+")


def fix(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Text and Markdown files, or folders.")
    ],
    facts: options.Facts = None,
    source: options.Sources = None,
    sector: options.Sector = None,
    vocabulary: options.Vocabulary = None,
    require: options.Require = None,
    profile: options.Profile = None,
    config: options.Config = None,
    period: options.Period = None,
    fiscal_year_end: options.FiscalYearEnd = None,
    first_edition: options.FirstEdition = False,
    unverified: options.Unverified = None,
    decisions: options.Decisions = None,
    write: Annotated[bool, typer.Option("--write", help="Apply the repairs to the files.")] = False,
) -> None:
    """Show the safe repairs as a diff: a plain word for jargon, and the "preliminary" label.

    It never changes a number. Exits 0, or 2 on bad input: use check for a verdict.
    """
    from numguard_spacy.inputs import find_files

    checker = options.build_checker(
        facts,
        sector,
        source=source,
        vocabulary=vocabulary,
        require=require,
        profile=profile,
        config=config,
        period=period,
        fiscal_year_end=fiscal_year_end,
        first_edition=first_edition,
        unverified=unverified and unverified.value,
        decisions=decisions,
    )
    outcomes: list[tuple[bool, int]] = []
    has_bad_input = False
    for path, named, unreadable in find_files(paths, console.skip):
        try:
            if unreadable:
                raise InputError(unreadable)
            if path.suffix.lower() in _SUFFIXES:
                outcomes.append(_fix_file(path, checker, write))
            elif named:
                raise InputError(
                    f"{path}: {_ONLY_TEXT if path.exists() else 'no such text or Markdown file'}"
                )
            else:
                console.skip(path, _ONLY_TEXT)
        except InputError as error:
            console.complain(error)
            has_bad_input = True
    if outcomes:
        console.tell(_summary(outcomes, write, has_facts=bool(facts or source or config)))
    elif not has_bad_input:
        raise InputError(f"nothing to repair: {_ONLY_TEXT}")
    raise typer.Exit(2 if has_bad_input else 0)


def _fix_file(path: Path, checker: "Checker", write: bool) -> tuple[bool, int]:
    """Whether the file has repairs, and how many errors they leave."""
    from numguard_spacy.readers import read_draft
    from numguard_spacy.repairs import repair_fully

    draft = read_draft(path)
    with naming(path):
        facts = checker.facts_for(draft)
        text, report = repair_fully(
            draft.text,
            lambda text: checker.guard.check_against(replace(draft, text=text, outline=None), facts),
        )
    if text != draft.text:
        console.write(_diff(draft.text, text, visible(str(path))))
        if write:
            _save(path, draft.text, text)
    return text != draft.text, len(report.errors)


def _diff(old: str, new: str, name: str) -> str:
    lines = unified_diff(_LINE.findall(old), _LINE.findall(new), name, name)
    diff = "".join(line if line[-1] == "\n" else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return _WITHIN_LINE.sub(lambda match: visible(match[0]), diff)


def _save(path: Path, old: str, new: str) -> None:
    """Write in the encoding, and with the byte-order mark, that gives the file's bytes from its old text."""
    from numguard_spacy.files import read_bytes, write_atomically

    stored = read_bytes(path)
    forms = ((mark, encoding) for encoding in _ENCODINGS for mark in ("", "\ufeff"))
    for mark, encoding in forms:
        if (mark + old).encode(encoding, "replace") == stored:
            break
    else:
        raise InputError(f"{path}: it changed while it was being checked, so it was left as it is")
    try:
        data = (mark + new).encode(encoding)
    except UnicodeEncodeError as error:
        raise InputError(
            f"{path}: its encoding, {encoding}, has no {error.object[error.start]!r}. Save it as UTF-8."
        ) from error
    with write_atomically(path) as stream:
        stream.buffer.write(data)


def _summary(outcomes: list[tuple[bool, int]], write: bool, has_facts: bool) -> str:
    changed, left = (sum(column) for column in zip(*outcomes, strict=True))
    share = f"{changed} of {len(outcomes)} file(s)"
    if not changed:
        summary = "Nothing to repair."
    else:
        summary = f"Repaired {share}." if write else f"Would repair {share}. Pass --write to do so."
    if left and not has_facts:
        return f'{summary} Without --facts, no "preliminary" label is added.'
    return f"{summary} {left} error(s) need a person: run check to see them." if left else summary
