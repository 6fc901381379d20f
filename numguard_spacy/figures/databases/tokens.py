"""The words and signs of a query, for the few places where one must be changed before it is run."""

import re
from collections.abc import Callable, Iterator

_COMMENT = r"--[^\n]*|/\*.*?\*/"
_STRING = r"[Ee]'(?:[^'\\]|\\.|'')*+'|(?:'[^']*+')++|(?P<tag>\$\w*\$).*?(?P=tag)"
_NAME = r'(?:"[^"]*+")++|`[^`]*+`|\w[\w$]*+'
_SIGN = r"->>?|<<|>>|<>|[<>!=]=|\S"
_TOKEN = re.compile(rf"(?P<comment>{_COMMENT})|{_STRING}|{_NAME}|\$(?P<parameter>\w+)|{_SIGN}", re.DOTALL)


def tokens(query: str) -> Iterator[re.Match[str]]:
    """Each string, name, parameter and sign, without the comments."""
    return (token for token in _TOKEN.finditer(query) if not token["comment"])


def replace_parameters(query: str, replacement: Callable[[str], str]) -> str:
    """The query with new text for each `$name` that is not in a string or a comment."""
    return _TOKEN.sub(
        lambda token: replacement(token["parameter"]) if token["parameter"] else token[0], query
    )
