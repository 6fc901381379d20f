"""One line for each failing draft."""

from numguard_spacy.batch import Result
from numguard_spacy.outputs.escaping import visible

_ON_NUMBERS = frozenset({"numbers_grounded", "numeric_format", "units", "attribution", "direction"})


def render(result: Result) -> str:
    return "" if result.report.passed else visible(f"FAIL {result.draft.id}: {faults(result)}") + "\n"


def faults(result: Result) -> str:
    """The unsupported numbers as written, then each other check with what it found."""
    found: dict[str, set[str]] = {}
    for finding in result.report.errors:
        heading = "" if finding.check in _ON_NUMBERS else f"{finding.check}: "
        written = finding.text or str(finding.detail.get("name") or finding.message)
        found.setdefault(heading, set()).add(" ".join(written.split()))
    return "; ".join(heading + ", ".join(sorted(texts)) for heading, texts in sorted(found.items()))
