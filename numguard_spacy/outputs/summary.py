"""numguard's JSON summary: the totals, and a case for each draft."""

from collections.abc import Iterable, Iterator

from numguard_spacy.batch import Result, Tally
from numguard_spacy.outputs.jsonl import encode


def render(result: Result) -> str:
    draft, report = result.draft, result.report
    case = {
        "name": draft.id,
        "classname": draft.case or draft.path,
        "expected": draft.expected,
        "verdict": result.verdict,
        "ok": result.ok,
        "passed": report.passed,
        "n_errors": len(report.errors),
        "n_warnings": len(report.warnings),
        "findings": [finding.to_dict() for finding in report.findings],
    }
    return encode(case) + "\n"


def assemble(lines: Iterable[str], tally: Tally) -> Iterator[str]:
    totals = {"total": tally.total, "not_ok": tally.not_ok, "all_ok": not tally.not_ok}
    yield encode(totals).removesuffix("}") + ', "cases": '
    yield from json_array(lines)
    yield "}\n"


def json_array(lines: Iterable[str]) -> Iterator[str]:
    """The array of the JSON values on some lines."""
    yield "["
    for index, line in enumerate(lines):
        yield f"{',' if index else ''}\n  {line.rstrip()}"
    yield "\n]"
