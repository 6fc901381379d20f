"""Facts and reports as files."""

import csv
import json
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from benchmarking.reports import Facts


def json_facts(folder: Path, facts: Facts) -> Path:
    path = folder / "facts.json"
    path.write_text(json.dumps(facts), encoding="utf-8")
    return path


def csv_facts(folder: Path, facts: Facts) -> Path:
    with (path := folder / "facts.csv").open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["branch", "period", "label", "value", "unit"])
        for fact in facts["facts"]:
            writer.writerow([fact["about"]["branch"], *map(fact.get, ("period", "label", "value", "unit"))])
    return path


def jsonl(path: Path, records: Iterable[dict[str, Any]]) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(f"{json.dumps(record)}\n" for record in records)
    return path


def markdown(folder: Path, text: str) -> Path:
    (path := folder / "report.md").write_text(text, encoding="utf-8")
    return path


def html(folder: Path, text: str) -> Path:
    pieces = []
    for kind, content in _blocks(escape(text)):
        if kind == "table":
            content = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in content)
        tag = {"table": "table", "heading": "h2", "item": "li", "prose": "p"}[kind]
        pieces.append(f"<{tag}>{content}</{tag}>\n")
    (path := folder / "report.html").write_text(f"<!doctype html>\n{''.join(pieces)}", encoding="utf-8")
    return path


def docx(folder: Path, text: str) -> Path:
    from docx import Document

    document = Document()
    styles = {"heading": document.styles["Heading 2"], "item": document.styles["List Bullet"], "prose": None}
    for kind, content in _blocks(text):
        if kind != "table":
            document.add_paragraph(content, styles[kind])
            continue
        for row, words in zip(document.add_table(len(content), len(content[0])).rows, content, strict=True):
            for cell, word in zip(row.cells, words, strict=True):
                cell.text = word
    document.save(path := folder / "report.docx")
    return path


def pdf(folder: Path, text: str) -> Path:
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

    sheet = getSampleStyleSheet()
    styles = {"heading": sheet["Heading2"], "item": sheet["BodyText"], "prose": sheet["BodyText"]}
    SimpleDocTemplate(str(path := folder / "report.pdf")).build(
        [Table(part) if kind == "table" else Paragraph(part, styles[kind]) for kind, part in _blocks(text)]
    )
    return path


def _blocks(text: str) -> Iterator[tuple[str, Any]]:
    """Each heading, item and paragraph of a generated report, and each table as rows of cells."""
    kinds = {"#": "heading", "-": "item", "|": "table"}
    for kind, lines in groupby(filter(None, text.splitlines()), lambda line: kinds.get(line[0], "prose")):
        if kind == "table":
            yield kind, [line.strip("| ").split(" | ") for line in lines if not line.startswith("|-")]
        else:
            yield from ((kind, line.lstrip("#- ")) for line in lines)
