"""Tables are written with bars between cells, and facts are shown as "label|period|facets=value unit"."""

import pytest

from numguard_spacy.document import Document, Grid
from numguard_spacy.evidence import document_facts, table_facts


@pytest.fixture(scope="session")
def rows_of():
    return lambda text: [line.split("|") for line in text.split("\n")] if isinstance(text, str) else text


@pytest.fixture(scope="session")
def shown():
    return lambda facts: [
        f"{f.label or ''}|{f.period or ''}|{','.join(f.about.values())}={f.value} {f.unit or ''}".strip()
        for f in facts
    ]


@pytest.fixture(scope="session")
def read(rows_of, shown):
    return lambda text, title="": shown(table_facts([{"title": title, "rows": rows_of(text)}]))


@pytest.fixture(scope="session")
def workbook(rows_of):
    return lambda **sheets: document_facts(
        Document([Grid(rows_of(rows), name, is_sheet=True) for name, rows in sheets.items()]), ""
    )


@pytest.fixture(scope="session")
def read_sheet(workbook, shown):
    return lambda rows: shown(workbook(Sheet=rows))
