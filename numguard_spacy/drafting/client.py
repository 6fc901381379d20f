"""A client for any OpenAI-compatible chat endpoint."""

import json
from typing import Any

from numguard_spacy.drafting.endpoint import Endpoint, Response
from numguard_spacy.drafting.replies import CutOffError, ReplyError

_FINISHED = (None, "stop", "eos", "eos_token", "end_turn", "stop_sequence")  # as servers spell it


class ChatModel:
    """A `Callable[[str], str]` that posts a prompt to `base_url/chat/completions`."""

    def __init__(
        self,
        base_url: str,
        model: str,
        *,
        api_key_env: str = "OPENAI_API_KEY",
        timeout: float = 300,
        max_tokens: int | None = None,
        temperature: float | None = None,
    ) -> None:
        self._endpoint = Endpoint(base_url, api_key_env, timeout)
        options = {"model": model, "max_tokens": max_tokens, "temperature": temperature}
        self._options: dict[str, Any] = {name: value for name, value in options.items() if value is not None}

    def __call__(self, prompt: str) -> str:
        options, messages = self._options, {"messages": [{"role": "user", "content": prompt}]}
        response = self._endpoint.post(options | messages)
        # Newer OpenAI models refuse the old name. It goes first, since older servers ignore the new one.
        if response.status == 400 and "max_tokens" in options and b"max_completion_tokens" in response.body:
            self._options = {name.replace("max_", "max_completion_"): options[name] for name in options}
            response = self._endpoint.post(self._options | messages)
        if response.status != 200:
            raise self._endpoint.status_error(response)
        return self._text(response)

    def _text(self, response: Response) -> str:
        try:
            choice = json.loads(response.body)["choices"][0]
            content, refusal = choice["message"].get("content") or "", choice["message"].get("refusal")
            if not isinstance(content, str):
                refusal = refusal or "".join(part.get("refusal") or "" for part in content)
                content = "".join(part["text"] for part in content if part["type"] == "text")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._endpoint.error("the reply is not a chat completion", response.cause) from None
        text, ending = self._endpoint.redact(content), choice.get("finish_reason")
        if refusal or ending == "refusal":
            raise ReplyError(text, f"The model refused: {self._endpoint.quote(str(refusal or 'no reason.'))}")
        if ending == "content_filter":
            raise CutOffError(text, "The endpoint's content filter stopped the reply.")
        if ending not in _FINISHED:
            raise CutOffError(text)
        if text != content:
            raise ReplyError(text, "The reply repeats the API key. Write only the report.")
        return text
