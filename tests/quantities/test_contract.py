"""The tables of docs/numbers.md."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "numbers.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| `(.+)` \| (.+) \|$", PAGE, re.MULTILINE)


def test_every_row_is_an_example():
    assert len(EXAMPLES) == PAGE.count("\n| ") - PAGE.count("\n| text |") > 0


@pytest.mark.parametrize(("text", "expected"), EXAMPLES)
def test_example(read_as, text, expected):
    assert read_as(text) == expected
