"""SQLite and PostgreSQL divide whole numbers without the remainder, so that 41.7% comes out as 41."""

import math
from collections.abc import Iterator
from decimal import Decimal

from numguard_spacy.errors import InputError
from numguard_spacy.figures.databases import Database
from numguard_spacy.figures.databases.tokens import tokens
from numguard_spacy.figures.rows import Rows, run_query
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit

_CLAUSES = {"select", "from", "where", "group", "having", "order", "limit"}
_NOISE = 1e-6  # of the value: more than floats or the clock move between two runs


def refuse_lost_remainder(
    database: Database, query: str, period: Period, unit: Unit | None, rows: Rows
) -> None:
    """Run the query again with each division made exact, and raise if that changes a value."""
    for at in _divisions(query) if database.divides_whole else ():
        try:
            exact = run_query(database, f"{query[:at]}* 1.0 {query[at:]}", period, unit).by_facets
        except InputError:  # it gives a position, or something else that has to be whole
            continue
        if exact.keys() != rows.by_facets.keys():  # it makes bands, as in age / 10 * 10
            continue
        for facets, row in rows.by_facets.items():
            whole, full = row.value, exact[facets].value
            is_number = isinstance(whole, int | float | Decimal) and isinstance(full, int | float | Decimal)
            if is_number and not math.isclose(whole, full, rel_tol=_NOISE):
                raise InputError(
                    f"a division drops a remainder, and gives {whole} for {float(full):g}. "
                    "Multiply by 1.0 first, or put it in floor() if that is meant."
                )


def _divisions(query: str) -> Iterator[int]:
    """Where each slash in a list of selected columns is. Elsewhere, one picks rows, as for a median."""
    clauses = [""]  # of each open bracket
    for token in tokens(query):
        word = token[0].lower()
        if word == "(":
            clauses.append(clauses[-1])
        elif word == ")" and len(clauses) > 1:
            clauses.pop()
        elif word in _CLAUSES:
            clauses[-1] = word
        elif word == "/" and clauses[-1] == "select":
            yield token.start()
