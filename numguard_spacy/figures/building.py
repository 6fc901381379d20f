"""Run a spec's queries for one period, and store the results as facts."""

from collections.abc import Iterator
from os import PathLike, fspath
from pathlib import Path

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.facts import Fact
from numguard_spacy.figures.databases import Database, connect
from numguard_spacy.figures.division import refuse_lost_remainder
from numguard_spacy.figures.names import fact_name, single_period, unit_of
from numguard_spacy.figures.rows import require_complete, run_query
from numguard_spacy.figures.spec import Definition, load_spec
from numguard_spacy.figures.store import store
from numguard_spacy.files import refuse_replacing
from numguard_spacy.quantities.period import Period


def build_figures(
    spec: str | PathLike[str], db: str | PathLike[str], period: object, out: str | PathLike[str]
) -> dict[Path, list[Fact]]:
    """Write `out/<sector>.json` for each sector, and return the new facts of each file.

    An `InputError` leaves every file as it was.
    """
    sectors, when = load_spec(Path(spec)), single_period(period)
    paths = {sector: Path(out, f"{sector}.json") for sector in sectors}
    refuse_replacing(paths.values(), (Path(spec), Path(db)))
    built: dict[Path, list[Fact]] = {}
    with connect(
        fspath(db), [figure.query for figures in sectors.values() for figure in figures]
    ) as database:
        for sector, figures in sectors.items():
            facts: dict[str, Fact] = {}
            for figure in figures:
                with naming(f"{spec}: {sector}: figure {brief(figure.name)} for {when}"):
                    for fact in _facts(figure, database, when):
                        if facts.setdefault(fact.name, fact) is not fact:
                            raise InputError(
                                f"{brief(fact.name)} is a duplicate. Give each figure its own name."
                            )
            built[paths[sector]] = list(facts.values())
    store(Path(out), built, when)
    return built


def _facts(figure: Definition, database: Database, when: Period) -> Iterator[Fact]:
    period, unit = str(when), unit_of(figure.unit)
    rows = run_query(database, figure.query, when, unit)
    require_complete(rows, figure.query)
    refuse_lost_remainder(database, figure.query, when, unit, rows)
    keys = [column.lower() for column in rows.columns]
    # Databases promise no order, and a rebuild of the same data should give the same file.
    for facets in sorted(rows.by_facets, key=lambda facets: [facet or "" for facet in facets]):
        value, sample_size = rows.by_facets[facets]
        fact = Fact(
            fact_name(figure.name, period, facets),
            value,
            figure.unit,
            label=figure.label,
            period=period,
            about=dict(zip(rows.columns, facets, strict=True)),
            query=figure.query,
            source_ids=figure.source_ids,
            sample_size=sample_size,
        )
        if figure.sentence:
            fields: dict[str, object] = {"label": fact.label, "unit": fact.unit, "period": period}
            fields |= {key: facet or "total" for key, facet in zip(keys, facets, strict=True)}
            fields |= {"value": fact.value, "sample_size": fact.sample_size}
            fact.sentence = figure.sentence.fill(fields, unit)
        yield fact
