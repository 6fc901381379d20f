"""The evidence in a chat transcript: OpenAI's, Anthropic's, or the objects of an SDK."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.evidence.data import Gatherer, Scope
from numguard_spacy.evidence.data.fields import MAX_NAME, MAX_NAME_WORDS, Fields, read_fields
from numguard_spacy.evidence.data.keys import in_words, is_measure, listed, read_key
from numguard_spacy.evidence.data.shapes import Budget
from numguard_spacy.facts.origin import Passage
from numguard_spacy.grounding.tokens import tokenize
from numguard_spacy.report import FEEDBACK_OPENING
from numguard_spacy.text.words import stem

Voice = Literal["prompt", "assistant", "tool"]

_VOICES: dict[str, Voice] = {
    **dict.fromkeys(("user", "human", "system", "developer", "request"), "prompt"),
    **dict.fromkeys(("assistant", "ai", "AIMessageChunk", "model", "response"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
_TEXTS = ("text", "input_text", "output_text", "user-prompt", "system-prompt")
_CALLS = ("tool_use", "server_tool_use", "mcp_tool_use", "tool-call", "function_call", "custom_tool_call")
_RESULT_ENDINGS = ("tool_result", "_call_output", "tool-return", "tool-result")
_DOCUMENTS = ("document", "search_result", "resource")
_OTHER_ITEMS = ("reasoning", "item_reference", "mcp_list_tools")
_CALCULATORS = listed("calculators")
_MAX_WRAPPING = 6  # a document's source's content's blocks
_MOST_TOPICS = 6
_LONGEST_QUESTION = 400  # characters, at the end of the user's message
_SAMPLE, _MOST_RESULTS = 4000, 20  # characters of each result, in which its keys have all appeared
_PLURAL = re.compile(r"\b(?:[a-z]{4,20} )?[a-z]{3,20}s\b")  # with the word before it: "overdue invoices"
_DIGIT = re.compile(r"\d")
_SQL = re.compile(r"\s*(?:select|with)\s", re.IGNORECASE)
_SQL_NAMES = re.compile(r"\b(?:from|join)\s+(?:\w+\.)*([a-z_]+)\b|(?<![!<>])=\s*'([^'\d]+)'", re.IGNORECASE)
_LONGEST_SQL = 4000  # characters that are read


class Call(NamedTuple):
    id: str
    tool: str
    arguments: Any


class Said(NamedTuple):
    """One text or one tool's result."""

    number: int  # of its message
    voice: Voice
    content: Any
    call: str = ""  # the id of the call that it answers
    tool: str = ""
    is_instruction: bool = False


def final_answer(messages: Any) -> str:
    """The text of the last assistant message."""
    said = [part for part in _parts(messages) if isinstance(part, Said) and part.voice == "assistant"]
    if not said:
        raise InputError('there is no "text", and "messages" has no assistant message to check')
    return "".join(part.content for part in said if part.number == said[-1].number)


def gather_messages(messages: Any, gatherer: Gatherer) -> None:
    """Tool results are evidence. A prompt supports its own repetition, and the assistant supports nothing."""
    parts = list(_parts(messages))
    scopes = _scopes([part for part in parts if isinstance(part, Call)])
    said = [part for part in parts if isinstance(part, Said) and part.voice != "assistant"]
    results = [part.content for part in said if part.voice == "tool"]
    returned = " ".join(each[:_SAMPLE] for each in results[-_MOST_RESULTS:] if isinstance(each, str)).lower()
    question = ""
    for part in said:
        path, content = f"messages[{part.number}]", part.content
        if isinstance(content, str):  # our own feedback quotes the very figures that were wrong
            content = content.partition(FEEDBACK_OPENING)[0]
        with naming(path):
            if part.voice == "tool":
                scope = scopes.get(part.call) or _scope(part.tool)
                gatherer.add(content, path, _on_topic(scope, question, returned))
            elif not results:  # so its tables can be facts, which would not give way to a result
                gatherer.add(content, path, Scope(), is_prompt=True)
            elif content.strip():
                gatherer.passages.append(Passage(content, path, is_prompt=True))
                question = question if part.is_instruction else content[-_LONGEST_QUESTION:]


def _on_topic(scope: Scope, question: str, returned: str) -> Scope:
    """A result is about the things that the user asked about, such as a river or a loan.

    That leaves out names and measures, which a result must state itself, and whatever some result does state.
    """
    nouns = (token.text for token in tokenize(question, 0, len(question), ()) if token.is_noun)
    topic = [noun for noun in nouns if noun.islower() and stem(noun) not in returned and not is_measure(noun)]
    title = ", ".join(filter(None, [scope.title, *list(dict.fromkeys(topic))[:_MOST_TOPICS]]))
    return replace(scope, title=title, question=", ".join(_PLURAL.findall(question)[:_MOST_TOPICS]))


def field(item: Any, *names: str) -> Any:
    """The first of some keys or attributes that is set."""
    found = (item.get(name) if isinstance(item, Mapping) else getattr(item, name, None) for name in names)
    return next((value for value in found if value is not None), None)


def _parts(messages: Any) -> Iterator[Said | Call]:
    if not isinstance(messages, Sequence) or isinstance(messages, str | bytes):
        raise InputError(f'"messages" must be a list of chat messages, not {brief(messages)}')
    for number, message in enumerate(messages):
        with naming(f"messages[{number}]"):
            yield from list(_parts_of(message, number))


def _parts_of(message: Any, number: int) -> Iterator[Said | Call]:
    role = field(message, "role", "kind", "type")
    if not isinstance(role, str):
        raise InputError(f'a message is like {{"role": "user", "content": "..."}}, not {brief(message)}')
    if (voice := _VOICES.get(role)) is None:
        if role not in (*_CALLS, *_OTHER_ITEMS) and not role.endswith((*_RESULT_ENDINGS, "_call")):
            raise InputError(f"the role {brief(role)} is not user, system, assistant or tool")
        yield from _blocks([message], Said(number, "assistant", ""))  # an item of OpenAI's Responses API
        return
    content = field(message, "content", "parts")
    if voice == "tool":
        yield from _result(message, content, number)
        return
    if not isinstance(content, str | list | tuple | None):
        raise InputError(f'"content" must be a text or a list of parts, not {brief(content)}')
    speaker = Said(number, voice, "", is_instruction=role in ("system", "developer"))
    if voice == "assistant":
        yield speaker  # so that a last message with no text is an empty draft
        calls = field(message, "tool_calls")
        yield from map(_call, calls if isinstance(calls, list | tuple) else ())
    yield from _blocks([content] if isinstance(content, str) else content or (), speaker)


def _blocks(blocks: Sequence[Any], speaker: Said) -> Iterator[Said | Call]:
    """Images, thinking and other kinds of block hold no evidence."""
    for block in blocks:
        kind = str(field(block, "type", "part_kind"))
        if kind in _CALLS:
            yield _call(block)
        elif kind.endswith(_RESULT_ENDINGS) or kind == "mcp_call":
            yield from _result(block, field(block, "content", "output", "result"), speaker.number)
        elif kind in _DOCUMENTS and speaker.voice == "prompt":
            yield from (Said(speaker.number, "tool", text) for text in _texts(block))
        elif kind in _TEXTS or isinstance(block, str):
            yield from (speaker._replace(content=text) for text in _texts(block))


def _texts(block: Any, depth: int = 0) -> Iterator[str]:
    """The texts of a block, of a document, or of a list of them."""
    if isinstance(block, str):
        yield block
    elif depth > _MAX_WRAPPING:
        return
    elif isinstance(block, list | tuple):
        for inner in block:
            yield from _texts(inner, depth + 1)
    elif field(block, "type") == "text" and isinstance(text := field(block, "text", "data"), str):
        yield text
    elif (inner := field(block, "text", "content", "resource", "source")) is not None:
        yield from _texts(inner, depth + 1)


def _result(result: Any, content: Any, number: int) -> Iterator[Said]:
    """An error is no evidence: it often repeats the arguments that the assistant made up."""
    if field(result, "is_error", "isError", "error") or field(result, "status") == "error":
        return
    call = str(field(result, "tool_call_id", "tool_use_id", "call_id", "toolCallId") or "")
    tool = field(result, "tool_name", "toolName", "name", "function")
    said = Said(number, "tool", content, call, tool if isinstance(tool, str) else "")
    if isinstance(content, list | tuple) and content and all(map(_is_block, content)):
        readable = [block for block in content if field(block, "type") in (*_TEXTS, *_DOCUMENTS)]
        yield from (said._replace(content=text) for text in _texts(readable))
    elif content is not None:
        yield said


def _is_block(item: Any) -> bool:
    kind = field(item, "type")
    if kind in (*_TEXTS, *_DOCUMENTS):
        return field(item, "text", "content", "resource", "source") is not None
    return kind in ("image", "image_url", "input_image", "audio", "input_file", "web_search_result")


def _call(call: Any) -> Call:
    function = field(call, "function")
    inner = call if function is None or isinstance(function, str) else function
    tool = field(inner, "name", "tool_name", "toolName", "function")
    id = field(call, "call_id", "tool_call_id", "toolCallId", "id")
    return Call(str(id), tool if isinstance(tool, str) else "", field(inner, "arguments", "input", "args"))


def _scope(tool: str) -> Scope:
    words = [word for word in read_key(tool).text.split() if not _DIGIT.search(word)]
    return Scope(tool, " ".join(words) if _CALCULATORS.isdisjoint(words) else "")


def _scopes(calls: list[Call]) -> dict[str, Scope]:
    """What each call asked about, such as a city. The words say whose a result is; the figures are left out.

    What all the calls of a tool share is their results' title, and what tells them apart is a facet.
    """
    by_tool = defaultdict(list)
    for call in calls:
        by_tool[call.tool].append((call.id, _asked(call.arguments)))
    scopes = {}
    for tool, asked in by_tool.items():
        first = asked[0][1]
        shared = {key for key, text in first.names.items() if all(f.names.get(key) == text for _, f in asked)}
        scope = _scope(tool)
        scope.title = " ".join(
            [scope.title, *(first.names[key] for key in first.names if key in shared)]
        ).strip()
        for id, fields in asked:
            names = {key: text for key, text in fields.names.items() if key not in shared}
            scopes[id] = scope.within(
                Fields(names=names, dates=fields.dates, measure=fields.measure, grain=fields.grain)
            )
    return scopes


def _without_sql(argument: Any) -> Any:
    """Of a query, only the tables that it reads and the names that it selects rows by."""
    if not (isinstance(argument, str) and _SQL.match(argument)):
        return argument
    found = (table or name for table, name in _SQL_NAMES.findall(argument[:_LONGEST_SQL]))
    return " ".join([*dict.fromkeys(in_words(" ".join(found)).split())][:MAX_NAME_WORDS])[:MAX_NAME]


def _asked(arguments: Any) -> Fields:
    with suppress(ValueError, RecursionError):
        arguments = Budget().plain(json.loads(arguments) if isinstance(arguments, str) else arguments)
        if isinstance(arguments, dict):
            fields = read_fields({key: _without_sql(value) for key, value in arguments.items()})
            fields.names = {key: text for key, text in fields.names.items() if not _DIGIT.search(text)}
            return fields
    return Fields()
