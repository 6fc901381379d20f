"""The commands, and what they share: project defaults and one-line errors."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from numguard_spacy.cli.accept import accept
from numguard_spacy.cli.changes import changes
from numguard_spacy.cli.check import check
from numguard_spacy.cli.console import complain, tell, write
from numguard_spacy.cli.defaults import project_defaults
from numguard_spacy.cli.draft import draft
from numguard_spacy.cli.evaluate import evaluate
from numguard_spacy.cli.facts import app as facts
from numguard_spacy.cli.figures import app as figures_app
from numguard_spacy.cli.fix import fix
from numguard_spacy.cli.trace import trace
from numguard_spacy.errors import InputError

# typer exports only this subclass, and its releases keep the base class in different places.
_UsageError: Any = typer.BadParameter.__base__


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except _UsageError as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            raise
        command = error.ctx.command_path if error.ctx else "numguard-spacy"
        complain(f"{' '.join(error.format_message().split())} (see {command} --help)")
        raise typer.Exit(2) from error
    except (InputError, OSError) as error:
        complain(error)
        raise typer.Exit(2) from error


def _warn_of_repeats(options: list[Any], args: list[str]) -> None:
    """The last one wins, which lets a wrapper's be replaced, but looks like adding a file."""
    flags = [argument.partition("=")[0] for argument in args]
    for option in options:
        if option.name in ("facts", "vocabulary") and not option.multiple and flags.count(option.opts[0]) > 1:
            tell(f"warning: only the last {option.opts[0]} is used. Merge the files.")


def _warn_of_bare_globs(args: list[str]) -> None:
    """The shell makes `--facts *.rtf` one file of evidence and many drafts."""
    for flag, first, second in zip(args[1:], map(Path, args[2:]), map(Path, args[3:]), strict=False):
        is_like = first.suffix and (first.parent, first.suffix) == (second.parent, second.suffix)
        if flag in ("--facts", "--source") and is_like and first != second:
            advice = f"If it is evidence, write {flag} '{first.with_stem('*')}', in quotes."
            tell(f"warning: {second} was taken for a draft. {advice}")


def _defaults(options: list[Any]) -> dict[str, Any]:
    """The project's defaults for a command. One that takes a single file has none from a list of several."""
    values, defaults = project_defaults(), {}
    for option in options:
        for value in (values[flag] for flag in option.opts if flag in values):
            if option.multiple or not isinstance(value, list):
                defaults[option.name] = value
            elif len(value) == 1:
                defaults[option.name] = value[0]
    return defaults


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _one_line_errors():
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None and not isinstance(command, TyperGroup) and {"-h", "--help"}.isdisjoint(rest):
            _warn_of_repeats(command.params, rest)
            if name == "check":  # last, since the findings on the other files would bury it
                ctx.call_on_close(partial(_warn_of_bare_globs, list(rest)))
            ctx.default_map = {name: _defaults(command.params)}
        return name, command, rest

    def invoke(self, ctx: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that is not UTF-8
        with _one_line_errors():
            return super().invoke(ctx)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        write(f"numguard-spacy {version('numguard-spacy')}\n")
        raise typer.Exit


app = typer.Typer(
    name="numguard-spacy",
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Check that every number in a drafted report is the right value for its sentence."""


app.command()(check)
app.command()(accept)
app.command()(changes)
app.command()(fix)
app.command()(evaluate)
app.add_typer(facts, name="facts")
app.add_typer(figures_app, name="figures")
app.command(context_settings={"ignore_unknown_options": True})(trace)  # so that -3.2% is a number
app.command()(draft)
