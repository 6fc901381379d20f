"""The evidence in a chat transcript: OpenAI's, Anthropic's, or the objects of an SDK."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.evidence.calls import Call, Calls
from numguard_spacy.evidence.data import Gatherer, Scope
from numguard_spacy.facts.origin import Passage
from numguard_spacy.report import FEEDBACK_OPENING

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
_MAX_WRAPPING = 6  # a document's source's content's blocks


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
    said = [part for part in parts if isinstance(part, Said) and part.voice != "assistant"]
    results = [part.content for part in said if part.voice == "tool"]
    calls = Calls([part for part in parts if isinstance(part, Call)], results)
    question = ""
    for part in said:
        path, content = f"messages[{part.number}]", part.content
        if isinstance(content, str):  # our own feedback quotes the very figures that were wrong
            content = content.partition(FEEDBACK_OPENING)[0]
        with naming(path):
            if part.voice == "tool":
                gatherer.add(
                    content, path, calls.scope(part.call, part.tool, question, gatherer.names_of_ids)
                )
            elif not results:  # so its tables can be facts, which would not give way to a result
                gatherer.add(content, path, Scope(), is_prompt=True)
            elif content.strip():
                gatherer.passages.append(Passage(content, path, is_prompt=True))
                question = question if part.is_instruction else content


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
