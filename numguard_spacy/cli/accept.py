"""`numguard-spacy accept`."""

import getpass
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from numguard_spacy.cli import console
from numguard_spacy.errors import InputError, brief


def accept(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID...", help="The ids of findings, as check gives them.")
    ] = None,
    *,
    decisions: Annotated[
        Path, typer.Option(metavar="FILE", help="The file to add to. It is made if need be.")
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why the draft may stay as it is.")] = "",
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who decided. Default: your login name.")
    ] = None,
    alias: Annotated[
        list[str] | None,
        typer.Option(metavar="WORDS=NAME", help="Read a draft's WORDS as the evidence's NAME. Repeatable."),
    ] = None,
    reject: Annotated[
        bool, typer.Option("--reject", help="Record that the findings are real, or withdraw the aliases.")
    ] = False,
) -> None:
    """Accept findings, so that they no longer fail their drafts.

    An acceptance lapses when its sentence or its facts change. An alias holds for later figures too.
    """
    from numguard_spacy.decisions import append

    subjects = [{"id": id} for id in dict.fromkeys(ids or ())] + [_alias(each) for each in alias or ()]
    if not subjects:
        raise InputError("name a finding's id, or give --alias WORDS=NAME")
    if not reject and not reason.strip():
        raise InputError("an acceptance needs a reason. Give it with --reason.")
    signed = {
        "decision": "reject" if reject else "accept",
        "reason": reason,
        "by": by or _login_name(),
        "at": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
    }
    append(decisions, [subject | signed for subject in subjects])
    console.tell(f"{len(subjects)} decision{'s' * (len(subjects) > 1)} added to {decisions}")


def _alias(written: str) -> dict[str, str]:
    words, _, name = written.partition("=")
    if not words.strip() or not name.strip():
        raise InputError(f"--alias: write the draft's words, = and the evidence's name, not {brief(written)}")
    return {"alias": words, "name": name}


def _login_name() -> str:
    with suppress(KeyError, OSError):  # a container may have no account for its user
        return getpass.getuser()
    return ""
