"""Write docs/api.md from the signatures and docstrings of the public API.

python scripts/run.py python scripts/api_reference.py
"""

import inspect
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import numguard_spacy

PAGE = Path(__file__).resolve().parents[1] / "docs" / "api.md"
PUBLIC = {
    "numguard_spacy": list(
        dict.fromkeys(["Guard", "evaluate", "Report", "Finding", *numguard_spacy.__all__])
    ),
    "numguard_spacy.report": ["Number"],
    "numguard_spacy.readers": ["read_draft", "read_document"],
    "numguard_spacy.repairs": ["repair", "repair_fully"],
    "numguard_spacy.outputs.html": ["Review"],
    "numguard_spacy.figures": ["build_figures", "verify_figures"],
    "numguard_spacy.drafting": ["draft_edition"],
}
INTERNAL = {"Fact.unchecked", "Draft.anchors"}
RESULTS = {"Report", "Finding", "Number", "InputError"}  # users get these, and do not build them
OPENING = """# API reference

[Python](python.md) shows these in use, and [Facts](facts.md#fact-files) describes a fact's fields.
`scripts/api_reference.py` writes this page from the docstrings."""


def page() -> str:
    return "\n\n".join([OPENING, *_blocks()]) + "\n"


def _blocks() -> Iterator[str]:
    for module, names in PUBLIC.items():
        yield f"## `{module}`"
        for name in names:
            item = getattr(import_module(module), name)
            yield f"### {name}"
            if name not in RESULTS:
                yield f"`{name}{_parameters(item)}`"
            yield inspect.cleandoc(item.__doc__)
            if inspect.isclass(item):
                yield from _members(item)


def _members(owner: type) -> Iterator[str]:
    for name in vars(owner):
        member, title = getattr(owner, name, None), f"{owner.__name__}.{name}"
        is_property = isinstance(member, property)
        is_public = not name.startswith("_") and title not in INTERNAL
        if is_public and (is_property or inspect.isroutine(member)) and member.__doc__:
            yield f"#### `{title}{'' if is_property else _parameters(member)}`"
            yield inspect.cleandoc(member.__doc__)


def _parameters(function: Any) -> str:
    """Names and defaults. Annotations are left out, since each version of Python prints them differently."""
    parameters = inspect.signature(function).parameters.values()
    plain = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(plain)).replace("<factory>", "{}")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
