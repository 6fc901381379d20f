"""Read-only connections to DuckDB, SQLite and PostgreSQL, behind one interface."""

import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path

from numguard_spacy.errors import InputError, naming, needs_extra
from numguard_spacy.figures.databases.interface import Database

__all__ = ["Database", "connect"]

_POSTGRES_URL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_POSTGRES_KEYWORDS = re.compile(r"(?:^|\s)(?:host|hostaddr|dbname|service|user)\s*=")
_FILE_URL = re.compile(r"(?:sqlite|duckdb):///", re.IGNORECASE)
_MAY_HOLD_PASSWORD = re.compile(r"[@=]|:(?!\\)")
_SQLITE_HEADER = b"SQLite format 3\0"


def connect(target: str, queries: Collection[str]) -> AbstractContextManager[Database]:
    """The database that `--db` names, opened for these queries."""
    target = target.strip()
    path = Path(target[url.end() :] if (url := _FILE_URL.match(target)) else target)
    if target and _exists(path):
        return _open(path, queries)
    if _POSTGRES_URL.match(target) or (_POSTGRES_KEYWORDS.search(target) and "://" not in target):
        with needs_extra("postgres", "PostgreSQL"):
            from numguard_spacy.figures.databases import postgres
        return postgres.connect(_POSTGRES_URL.sub("postgresql://", target, count=1))
    if not target or _MAY_HOLD_PASSWORD.search(str(path)):
        raise InputError("the database is not a file or a folder that exists, nor a postgresql:// URL")
    raise InputError(f"{path}: there is no such database, file or folder")


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # whose message would quote a long URL, password and all
        return False


def _open(path: Path, queries: Collection[str]) -> AbstractContextManager[Database]:
    if path.is_file():
        with naming(path), path.open("rb") as stream:
            header = stream.read(len(_SQLITE_HEADER))
        if header == _SQLITE_HEADER:
            from numguard_spacy.figures.databases import sqlite

            return sqlite.connect(path)
    with needs_extra("duckdb", f"Querying {path}"):
        from numguard_spacy.figures.databases import duck
    return duck.connect(path, queries)
