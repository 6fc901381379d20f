"""A client for any OpenAI-compatible chat endpoint."""

import json
import math
import os
import time
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from numguard_spacy.errors import InputError
from numguard_spacy.files import MB

_PAUSES = (0.5, 1.0, 2.0)  # seconds before each resend, where a busy server does not name its own
_MAX_PAUSE = 30.0  # seconds; a longer Retry-After is a spent quota, which no run should sit out
_MAX_REPLY = 20 * MB  # ten times the longest draft that can be checked
_MAX_QUOTE = 300
_FINISHED = (None, "stop", "eos", "eos_token", "end_turn", "stop_sequence")  # as servers spell it


class EndpointError(InputError):
    """The endpoint gave no reply."""


class CutOffError(Exception):
    """The model stopped before the end of its reply. Any model may raise this, with the text so far."""

    def __init__(self, text: str) -> None:
        super().__init__("the reply was cut off")
        self.text = text


class _Response(NamedTuple):
    status: int
    body: bytes
    retry_after: str


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would hand the key and the figures to an address that the user did not name."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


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
        if not 0 < timeout < math.inf:
            raise InputError(f"the time-out must be a number of seconds above 0, not {timeout}")
        self._url = _endpoint(base_url)
        self._shown = self._url.partition("?")[0]  # some services take their key in the query
        self._key_env, self._timeout = api_key_env, timeout
        options = {"model": model, "max_tokens": max_tokens, "temperature": temperature}
        self._options = {name: value for name, value in options.items() if value is not None}

    def __call__(self, prompt: str) -> str:
        body = json.dumps({**self._options, "messages": [{"role": "user", "content": prompt}]}).encode()
        response = self._post(body)
        for pause in _PAUSES:
            if response.status != 429 and response.status < 500:
                break
            time.sleep(
                min(int(response.retry_after), _MAX_PAUSE) if response.retry_after.isdecimal() else pause
            )
            response = self._post(body)
        if response.status != 200:
            raise self._error(f"HTTP {response.status}{self._advice(response.status)}", _cause(response.body))
        return self._text(response.body)

    def _key(self) -> str:
        """Read at each use, so that no object, pickle or traceback holds it."""
        key = os.environ.get(self._key_env, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("the API key in the environment has a character that no key has")
        return key

    def _post(self, body: bytes) -> _Response:
        request = Request(
            self._url, body, {"Content-Type": "application/json", "User-Agent": "numguard-spacy"}
        )
        if key := self._key():
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        deadline = time.monotonic() + self._timeout
        try:
            try:
                response = build_opener(_NoRedirects).open(request, timeout=self._timeout)
            except HTTPError as refusal:
                response = refusal
            with response:
                retry_after = response.headers.get("Retry-After", "").strip()[:9]
                return _Response(response.status, self._read(response, deadline), retry_after)
        except (OSError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, TimeoutError):
                raise self._error(f"timed out after {self._timeout:g} s. Raise --timeout.") from None
            raise self._error("the connection failed", str(reason)) from None

    def _read(self, response: HTTPResponse, deadline: float) -> bytes:
        """The socket's time-out is for one silence; this holds for a server that sends a trickle too."""
        body = bytearray()
        while chunk := response.read1(MB):
            body += chunk
            if len(body) > _MAX_REPLY:
                raise self._error(f"the reply is over the limit of {_MAX_REPLY // MB} MB")
            if time.monotonic() > deadline:
                raise TimeoutError
        return bytes(body)

    def _text(self, body: bytes) -> str:
        try:
            choice = json.loads(body)["choices"][0]
            content = choice["message"].get("content") or ""
            if not isinstance(content, str):
                content = "".join(part["text"] for part in content if part["type"] == "text")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._error("the reply is not a chat completion", _cause(body)) from None
        if choice.get("finish_reason") not in _FINISHED:
            raise CutOffError(content)
        return content

    def _advice(self, status: int) -> str:
        if 300 <= status < 400:
            return ", a redirect, which is not followed. Give the final address as the base URL"
        if status in (401, 403):
            return (
                ", and the API key was refused" if self._key() else ", and no API key is in the environment"
            )
        if status == 429 or status >= 500:
            return f" after {len(_PAUSES) + 1} tries"
        if status == 404:
            return ". Check the model's name, and that the base URL ends as it should, often in /v1"
        return ""

    def _error(self, problem: str, quote: str = "") -> EndpointError:
        for secret in filter(None, (self._key(), urlsplit(self._url).query)):
            quote = quote.replace(secret, "***")
        quote = " ".join(quote.split())[:_MAX_QUOTE]
        return EndpointError(f"{self._shown}: {problem}{quote and f' ({quote})'}")


def _endpoint(base_url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(base_url := base_url.strip())
        is_plain = (
            base_url.isascii() and base_url.isprintable() and " " not in base_url and "@" not in base_url
        )
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_plain:
            path = parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
            return parts._replace(path=path, fragment="").geturl()
    raise InputError(
        "the base URL must be like https://host/v1, with no password. Put the key in OPENAI_API_KEY."
    )


def _cause(body: bytes) -> str:
    """What a server says went wrong."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(body)["error"]["message"])
    return body.decode(errors="replace")
