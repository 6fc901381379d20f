"""JSON and YAML, with exact decimals."""

import json
import re
import secrets
import warnings
from collections import Counter
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.files.reading import MAX_BYTES, MB, read_text

MAX_YAML_BYTES = 20 * MB  # YAML is for files that people type, and parses a hundred times slower than JSON
MAX_ALIAS_GROWTH = 20  # YAML values per character; a file with no aliases has under one

_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_DECIMAL_MARK = secrets.token_hex(16)  # stands around a Decimal's digits, where no text can imitate it
_TOO_DEEP = "it is nested too deeply"


def read_data(path: Path) -> Any:
    """The contents of a JSON or YAML file, with exact decimals."""
    is_json = path.suffix.lower() == ".json"
    text = read_text(path, MAX_BYTES if is_json else MAX_YAML_BYTES)
    with naming(path):
        try:
            return parse_json(text) if is_json else parse_yaml(text)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"{place}: not valid JSON: {error.msg}") from error


def parse_json(text: str) -> Any:
    """Parse with exact decimals, which srsly's reader lacks. Raises `JSONDecodeError` or `InputError`."""
    try:
        return _JSON.decode(text)
    except (json.JSONDecodeError, InputError):
        raise
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except (ValueError, ArithmeticError) as error:
        raise InputError("a number has too many digits") from error


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        owner = f" in {brief(data['name'])}" if "name" in data else ""
        raise InputError(f"the key {brief(key)} is given twice{owner}. Keep one.")
    return data


_JSON = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_unique_keys)


def parse_yaml(text: str) -> Any:
    """Parse plain YAML data, with exact decimals."""
    from srsly.ruamel_yaml import YAML

    yaml = YAML(typ="safe", pure=True)
    try:
        constructor, _ = yaml.get_constructor_parser(text)
        constructor.yaml_constructors = {**constructor.yaml_constructors, "tag:yaml.org,2002:float": _decimal}
        with warnings.catch_warnings(action="ignore"):  # of valid YAML, such as an anchor that is set again
            if (root := yaml.composer.get_single_node()) is None:
                return None
            if _expanded_size(root, {}) > MAX_ALIAS_GROWTH * len(text):
                raise InputError("its aliases repeat too much. Write the values out.")
            return constructor.construct_document(root)
    except InputError:
        raise
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except Exception as error:  # its errors share no narrower class
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        cause = " ".join(str(getattr(error, "problem", None) or error).split())
        raise InputError(f"{place}not valid YAML: {cause[:200]}") from error


def _decimal(constructor: Any, node: Any) -> Decimal:
    return Decimal(constructor.construct_scalar(node).lower().replace(".inf", "inf").replace(".nan", "nan"))


def _expanded_size(node: Any, sizes: dict[int, int]) -> int:
    """How many values a YAML node holds once its aliases are written out."""
    if isinstance(node.value, str):
        return 1
    if id(node) not in sizes:
        children = (child for item in node.value for child in (item if isinstance(item, tuple) else (item,)))
        sizes[id(node)] = 1 + sum(_expanded_size(child, sizes) for child in children)
    return sizes[id(node)]


def dump_json(data: Any, indent: int | None = None) -> str:
    """JSON in which each `Decimal` has exactly its own digits, and nothing can act on a terminal."""
    text = json.dumps(data, indent=indent, ensure_ascii=False, default=_marked)
    text = text.replace(f'"{_DECIMAL_MARK}', "").replace(f'{_DECIMAL_MARK}"', "")
    if text.isascii() and "\x7f" not in text:
        return text
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _marked(value: object) -> str:
    if isinstance(value, Decimal) and value.is_finite():
        return f"{_DECIMAL_MARK}{value}{_DECIMAL_MARK}"
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"{value!r} has no JSON form")
