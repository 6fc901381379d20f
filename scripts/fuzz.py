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
    from numguard_spacy.facts import FactSet
    from numguard_spacy.facts.tables.delimited import delimited_facts
    from numguard_spacy.readers import docx, html
    from numguard_spacy.readers.markdown import Writer

PART_BREAK = b"\f"
FACTS = (
    '{"format": 1, "facts": [{"name": "a", "value": 79.2, "unit": "%", "label": "sales", '
    '"period": "Q3 2026", '
    '"about": {"region": "North"}, "sentence": "Sales were 79.2%.", "source_ids": ["s"], "sample_size": 12}, '
    '{"name": "b", "value": "2026-09-30"}, '
    '{"name": "c", "value": 5200000, "unit": "USD", "label": "costs"}], '
    '"aliases": {"sales": ["revenue"]}, "context_values": [3], "abs_tol": 0.1, "rel_tol": null}'
)


def fuzz_tables(data: bytes) -> None:
    _assert_round_trip(FactSet(delimited_facts(data.decode(errors="ignore"), [])))


def fuzz_facts(data: bytes) -> None:
    text = files.decode(data)
    parse = files.parse_json if text.startswith(("{", "[")) else files.parse_yaml
    with suppress(json.JSONDecodeError):
        _assert_round_trip(FactSet.from_dict(parse(text)))


def fuzz_html(data: bytes) -> None:
    _assert_places_fit(html.convert(data.decode(errors="ignore")))


def fuzz_docx(data: bytes) -> None:
    """Mutate the XML inside a sound archive, which a mutated archive's checksums would keep out of reach."""
    kinds = ["officeDocument", "styles", "numbering", "footnotes", "header"]
    parts = dict(zip(kinds, data.split(PART_BREAK), strict=False))
    links = "".join(f'<Relationship Id="{kind}" Type="{kind}" Target="/{kind}"/>' for kind in parts)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for listing in ("_rels/.rels", "_rels/officeDocument.rels"):
            archive.writestr(listing, f"<Relationships>{links}</Relationships>")
        for kind, xml in parts.items():
            archive.writestr(kind, b"<document>%b</document>" % xml)
    try:
        _assert_places_fit(docx.convert(stream.getvalue()))
    except InputError as error:  # the reader calls the file damaged whatever went wrong
        assert not isinstance(error.__cause__, IndexError | TypeError | AttributeError | RecursionError)


def fuzz_records(data: bytes) -> None:
    from numguard_spacy.readers.case import entries
    from numguard_spacy.readers.jsonl import read_lines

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


def _assert_round_trip(facts: FactSet) -> None:
    try:
        assert FactSet.from_dict(files.parse_json(files.dump_json(facts.to_dict()))) == facts
    except InputError as error:
        raise AssertionError("facts that were read cannot be read again") from error


def _assert_places_fit(writer: Writer) -> None:
    draft = writer.draft(Path("draft"))
    offsets = [place.offset for place in draft.places]
    assert offsets == sorted(offsets) and all(0 <= offset <= len(draft.text) for offset in offsets)


SEEDS = {
    fuzz_tables: [
        'name,value,unit,period,sample_size,source_ids,about\na,"$1,234",USD,Q3 2026,12,a;b,x\nb,n/a\n',
        "Sales in 2026 ($000)\n\nRegion;Line;Q1;Revenue 2025 (€m)\n"
        "North;Tea;1.234,5;(2)\n;Jam;3%;<0,1\nTotal;;4;5",
        ",Low (N=24),,High,\nEvent,n,%,n,%\nAge mean (SD),5.4 ± 4.1,19/24 (79.2%),0.7 (0.5 to 0.9),1e3\n",
        "Year\tMonth\tUnit\tValue\n2026\t9\tmg\t5\n\nCosts\nDate\t2025\t2026\n13/02/2026\t1 234\tSep-26\n",
    ],
    fuzz_facts: [
        FACTS,
        "facts:\n- &a {name: a, value: 1.5e3, period: 2026-09-30, about: {1: .5, b: true}}\n"
        "- {<<: *a, name: b, sample_size: !!float 3}\nformat: 1.0\ncontext_values: [.inf]\n",
    ],
    fuzz_html: [
        "<title>A</title><h1>B &amp; 5</h1>"
        "<ol><li>1. 10<sup>3</sup><br>&#55;<span hidden>2</span></ol><!-- c -->",
        "<table><tr><th rowspan=2>A<th colspan=2>B (N=4)<tr><td>n<td>%"
        "<tr><td>1<td><table><td>2</table></table>",
        "<pre>1  2\n> 3</pre><script>x</script><img alt=4><input value=5><template>6</template><![x]>[a](7)",
    ],
    fuzz_docx: [
        '<p><pPr><pStyle val="a"/></pPr><r><rPr><vertAlign val="superscript"/></rPr><t>10</t><tab/><br/>'
        '<sym font="Symbol" char="F0B1"/><footnoteReference id="1"/><fldChar fldCharType="begin"/>'
        '<instrText>PAGE</instrText><fldChar fldCharType="separate"/><t>3</t><fldChar fldCharType="end"/>'
        "<AlternateContent><Choice><txbxContent><p><t>4</t></p></txbxContent></Choice></AlternateContent>"
        '<chart id="header"/></r></p><headerReference id="header"/>'
        '\f<style styleId="a"><basedOn val="a"/><pPr><numPr><numId val="1"/></numPr></pPr></style>'
        '\f<num numId="1"><lvl ilvl="0"><lvlText val="5% %1"/></lvl></num>'
        '\f<footnote id="1"><p><t>6</t></p></footnote>\f<p><t>7</t></p>',
        '<tbl><tr><trPr><gridBefore val="1"/></trPr><tc><tcPr><gridSpan val="2"/>'
        '<vMerge val="restart"/></tcPr>'
        "<p><t>A</t></p></tc><tc/></tr>"
        "<tr><tc/><tc><tcPr><vMerge/></tcPr></tc><tc><p><t>1</t></p></tc></tr></tbl>",
    ],
    fuzz_records: [
        f'{{"id": 1, "text": "5", "facts": {FACTS}, "sources": ["a"], "sector": "s", "jargon": {{"a": "b"}}, '
        '"period": "2026-09", "first_edition": true, "expected": "pass", "required_names": ["a"]}\n',
        '{"name": "c", "facts": [{"name": "a", "value": 1}], "context_values": [3], "banned_phrases": ["x"], '
        '"candidates": [{"label": "l", "text": "5", "expected": "fail"}]}\n[{"text": "5"}]',
    ],
    fuzz_text: [
        "# Q3 2026\n\nNorth's **sales** rose to 79.2% from 7 of 9 (p<0.001), "
        "about $5.2M on 30 September 2026.",
        "| Region | Costs ($m) |\n|---|---|\n| North | (5.2) |\n\n"
        "- Two and a half nuggets, well-tolerated [12].",
    ],
}


def main() -> None:
    targets = {target.__name__.removeprefix("fuzz_"): target for target in SEEDS}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(f"{__doc__}\nTargets: {', '.join(targets)}")
    target: Callable[[bytes], None] = targets[sys.argv[1]]

    def run(data: bytes) -> None:
        with suppress(InputError):
            target(data)

    with tempfile.TemporaryDirectory() as corpus:
        with atheris.instrument_imports(include=["numguard_spacy"]):  # of what a target imports on first use
            for index, seed in enumerate(SEEDS[target]):
                Path(corpus, str(index)).write_text(seed, encoding="utf-8")
                run(seed.encode())
        is_replay = any(not option.startswith("-") for option in sys.argv[2:])
        atheris.Setup([sys.argv[0], "-timeout=5", *sys.argv[2:], *([] if is_replay else [corpus])], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
