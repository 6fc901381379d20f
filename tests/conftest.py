import re
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

KNOWN_GAPS = Path(__file__).with_name("known_gaps.txt")
ESCAPE = re.compile(r"\\+(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")


def case_of(item):
    """A test's file and name, as known_gaps.txt has them: with "£" where pytest writes "\\xa3"."""
    name = ESCAPE.sub(lambda escape: chr(int(escape[1][1:], 16)), item.name)
    return f"{item.path.stem} {name}"


def pytest_collection_modifyitems(items):
    gaps = set(KNOWN_GAPS.read_text(encoding="utf-8").splitlines())
    for item in items:
        if case_of(item) in gaps:
            item.add_marker(pytest.mark.xfail(reason="a known gap", raises=AssertionError, strict=True))
