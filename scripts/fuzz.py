"""Fuzz one of the project's parsers with atheris, which needs Linux: pip install ".[dev]".

    python scripts/fuzz.py TARGET [libFuzzer options, such as -max_total_time=600]

A parser may refuse its input with an InputError. Any other exception, or five seconds on one input, is a
fault, and libFuzzer saves the input in the current folder. Pass that file as an option to repeat it.
"""

import io
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["numguard_spacy"]):
    from numguard_spacy import InputError, files
    from numguard_spacy.document import Document
    from numguard_spacy.evidence import document_facts
    from numguard_spacy.evidence.attached import with_attached
    from numguard_spacy.facts import FactSet
    from numguard_spacy.readers import (
        delimited,
        docx,
        eml,
        fixed_width,
        html,
        markdown,
        pdf,
        pptx,
        rtf,
        workbook,
    )
    from numguard_spacy.readers.drafts import draft_of

from fuzz_seeds import FACTS, SEEDS

PART_BREAK = b"\f"
ODF_NAMES = {
    "o": "office",
    "t": "table",
    "x": "text",
    "s": "style",
    "n": "datastyle",
    "f": "xsl-fo-compatible",
}
OOXML = "http://schemas.openxmlformats.org"


def fuzz_facts(data: bytes) -> None:
    text = files.decode(data)
    parse = files.parse_json if text.startswith(("{", "[")) else files.parse_yaml
    with suppress(json.JSONDecodeError):
        _assert_round_trip(FactSet.from_dict(parse(text)))


def fuzz_data(data: bytes) -> None:
    _assert_round_trip(with_attached(FactSet(), data=data.decode(errors="ignore")))


def fuzz_messages(data: bytes) -> None:
    with suppress(json.JSONDecodeError):
        messages = files.parse_json(data.decode(errors="ignore"))
        _assert_round_trip(with_attached(FactSet(), messages=messages))


def fuzz_tables(data: bytes) -> None:
    _assert_usable(delimited.read(data))


def fuzz_listing(data: bytes) -> None:
    _assert_usable(fixed_width.read(data))


def fuzz_markdown(data: bytes) -> None:
    _assert_usable(markdown.read(data))


def fuzz_html(data: bytes) -> None:
    _assert_usable(html.read(data))


def fuzz_eml(data: bytes) -> None:
    _assert_usable(eml.read(data))


def fuzz_rtf(data: bytes) -> None:
    _assert_usable(rtf.read(b"{\\rtf1 %b}" % data))


def fuzz_xls(data: bytes) -> None:
    _assert_usable(workbook.read(data))


def fuzz_pdf(data: bytes) -> None:
    """Mutate what pages draw. The file's structure is PDFium's to parse."""
    pages = data.split(PART_BREAK)[:3]
    font = b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = b" ".join(b"%d 0 R" % (3 + 2 * index) for index in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[%b]/Count %d>>" % (kids, len(pages))]
    for page in pages:
        objects.append(b"<</Type/Page/MediaBox[0 0 300 300]%b/Contents %d 0 R>>" % (font, len(objects) + 2))
        objects.append(b"<</Length %d>>stream\n%b\nendstream" % (len(page), page))
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    _assert_usable(pdf.read(b"%%PDF-1.4\n%btrailer<</Root 1 0 R>>" % body))


def fuzz_docx(data: bytes) -> None:
    kinds = ["officeDocument", "styles", "numbering", "footnotes", "header"]
    _read_archive(docx.read, _package(dict.fromkeys(kinds, "document"), data))


def fuzz_pptx(data: bytes) -> None:
    roots = {"officeDocument": "presentation", "slide": "sld", "chart": "chartSpace", "notesSlide": "notes"}
    _read_archive(pptx.read, _package(roots, data))


def fuzz_xlsx(data: bytes) -> None:
    main, links = f'xmlns="{OOXML}/spreadsheetml/2006/main"', f"{OOXML}/officeDocument/2006/relationships"
    sheet, _, styles = data.partition(PART_BREAK)
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
    sheets = f'<sheets><sheet name="A" sheetId="1" r:id="a" xmlns:r="{links}"/></sheets>'
    link = f'<Relationship Id="a" Type="{links}/worksheet" Target="a.xml"/>'
    parts = {
        "[Content_Types].xml": f'<Types><Override PartName="/xl/workbook.xml" ContentType="{kind}"/></Types>',
        "xl/workbook.xml": f"<workbook {main}>{sheets}</workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{link}</Relationships>",
        "xl/a.xml": b"<worksheet %b>%b</worksheet>" % (main.encode(), sheet),
        "xl/styles.xml": b"<styleSheet %b>%b</styleSheet>" % (main.encode(), styles),
    }
    _assert_usable(workbook.read(_zipped(parts)))  # openpyxl raises all kinds of errors on damage


def fuzz_ods(data: bytes) -> None:
    prefix = "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{short}="{prefix}:{name}:1.0"' for short, name in ODF_NAMES.items())
    _read_archive(workbook.read, {"content.xml": b"<document %b>%b</document>" % (names.encode(), data)})


def fuzz_records(data: bytes) -> None:
    from numguard_spacy.inputs.case import entries
    from numguard_spacy.inputs.jsonl import read_lines

    for line in read_lines(io.BytesIO(data), "batch.jsonl"):
        line.stand_in()
        with suppress(InputError):
            line.read()
        for entry in entries(line.parse(), "case.json", "case"):
            entry.stand_in()
            entry.read()


def fuzz_text(data: bytes) -> None:
    text = data.decode(errors="ignore")
    report = _guard().check(text)
    for finding in report.findings:
        assert finding.start is None or text[finding.start : finding.end] == finding.text
    files.dump_json(report.to_dict())


@cache
def _guard():
    from numguard_spacy import Guard

    facts = FactSet.from_dict(files.parse_json(FACTS))
    return Guard(facts, banned_phrases=["well tolerated"], jargon={"nugget": "figure"})


def _package(roots: dict[str, str], data: bytes) -> dict[str, str | bytes]:
    """The parts of an Office file, each with its root element, and with links to all the others."""
    parts = dict(zip(roots.items(), data.split(PART_BREAK), strict=False))
    links = "".join(f'<Relationship Id="{kind}" Type="{kind}" Target="/{kind}"/>' for kind, _ in parts)
    listings = {f"_rels/{kind}.rels": f"<Relationships>{links}</Relationships>" for kind in ("", *roots)}
    names = f'xmlns:r="{OOXML}/officeDocument/2006/relationships"'
    return listings | {
        kind: f"<{root} {names}>".encode() + xml + f"</{root}>".encode()
        for (kind, root), xml in parts.items()
    }


def _zipped(parts: dict[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _read_archive(read: Callable[[bytes], Document], parts: dict[str, str | bytes]) -> None:
    """Read mutated XML in a sound archive, since a mutated archive's checksums would keep it out of reach."""
    try:
        _assert_usable(read(_zipped(parts)))
    except InputError as error:  # the reader calls the file damaged whatever went wrong
        assert not isinstance(error.__cause__, IndexError | TypeError | AttributeError | RecursionError)


def _assert_round_trip(facts: FactSet) -> None:
    try:
        assert FactSet.from_dict(files.parse_json(files.dump_json(facts.to_dict()))).facts == facts.facts
    except InputError as error:
        raise AssertionError("facts that were read cannot be read again") from error


def _assert_usable(document: Document) -> None:
    """A document serves both as evidence and as a draft."""
    _assert_round_trip(document_facts(document, "file", prose=True))
    draft = draft_of(document)
    offsets = [place.offset for place in draft.places]
    assert offsets == sorted(offsets) and all(0 <= offset <= len(draft.text) for offset in offsets)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in SEEDS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(SEEDS)}")
    target: Callable[[bytes], None] = globals()[f"fuzz_{sys.argv[1]}"]

    def run(data: bytes) -> None:
        with suppress(InputError):
            target(data)

    with tempfile.TemporaryDirectory() as corpus:
        with atheris.instrument_imports(include=["numguard_spacy"]):  # of what a target imports on first use
            for index, seed in enumerate(SEEDS[sys.argv[1]]):
                data = seed.encode() if isinstance(seed, str) else seed()
                Path(corpus, str(index)).write_bytes(data)
                target(data)  # a seed that is refused would teach nothing
        is_replay = any(not option.startswith("-") for option in sys.argv[2:])
        atheris.Setup([sys.argv[0], "-timeout=5", *sys.argv[2:], *([] if is_replay else [corpus])], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
