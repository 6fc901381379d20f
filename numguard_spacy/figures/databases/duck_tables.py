"""CSV and Parquet files as DuckDB tables."""

import glob
from collections.abc import Collection
from pathlib import Path

import duckdb

from numguard_spacy.errors import InputError, naming
from numguard_spacy.figures.databases.duck_csv import load_csv
from numguard_spacy.figures.databases.duck_zones import OffsetColumn
from numguard_spacy.figures.databases.interface import one_line

SUFFIXES = (".csv", ".tsv", ".parquet")


def add_tables(
    connection: duckdb.DuckDBPyConnection, source: Path, queries: Collection[str], scratch: Path
) -> tuple[list[str], list[OffsetColumn]]:
    """Make a table of each file that a query names.

    Returns the files that are read where they lie, and the CSV columns whose timestamps have offsets.
    """
    text = "\n".join(queries).casefold()
    in_use, with_offsets = [], []
    for name, path in _files(source).items():
        if name not in text:
            continue
        try:
            if path.suffix.lower() == ".parquet":
                in_use.append(str(path.resolve()))
                connection.read_parquet(glob.escape(in_use[-1]), hive_partitioning=False).create_view(
                    path.stem
                )
            else:
                with_offsets += load_csv(connection, path, scratch / "table.csv")
        except duckdb.Error as error:
            raise InputError(f"{path}: {one_line(error)}") from error
    return in_use, with_offsets


def _files(source: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    with naming(source):
        for path in sorted(source.iterdir()) if source.is_dir() else [source]:
            if path.suffix.lower() not in SUFFIXES or path.name.startswith((".", "~$")):
                continue
            if (first := files.setdefault(path.stem.casefold(), path)) is not path:
                raise InputError(f"{first.name} and {path.name} would be the same table. Keep one.")
        if not files:
            raise InputError("it has no CSV or Parquet file")
    return files
