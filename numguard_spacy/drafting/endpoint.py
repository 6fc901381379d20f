"""Posting to one address over HTTP, so that its key reaches nobody else."""

import json
import math
import os
import re
import ssl
import time
from contextlib import closing, suppress
from email.utils import mktime_tz, parsedate_tz
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from numguard_spacy.errors import InputError
from numguard_spacy.files import MB

_PAUSES = (0.5, 1.0, 2.0)  # seconds before each resend, where a busy server does not name its own
_MAX_PAUSE = 30.0  # seconds; a longer Retry-After is a spent quota, which no run should sit out
_MAX_REPLY = 20 * MB  # ten times the longest draft that can be checked
_MAX_QUOTE = 300
_KEY_PARAMETER = re.compile(r"key|token|code|sig|secret|pass|auth", re.IGNORECASE)
_STAND_IN = re.compile(r"[A-Za-z]{1,11}|\d{1,7}")  # "EMPTY" or "1", as local servers take, is no secret


class EndpointError(InputError):
    """The endpoint gave no reply."""


class Response(NamedTuple):
    status: int
    body: bytes
    retry_after: str

    @property
    def is_busy(self) -> bool:
        return self.status == 429 or self.status >= 500

    @property
    def cause(self) -> str:
        """What the server says went wrong."""
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return str(json.loads(self.body)["error"]["message"])
        return self.body.decode(errors="replace")


class Endpoint:
    """`base_url/chat/completions`, with the key that the environment variable `key_env` holds."""

    def __init__(self, base_url: str, key_env: str, timeout: float) -> None:
        if not 0 < timeout < math.inf:
            raise InputError(f"the time-out must be a number of seconds above 0, not {timeout}")
        self._url, self._key_env, self._timeout = _address(base_url), key_env, timeout

    def post(self, body: dict[str, Any]) -> Response:
        """The response, after a few more tries if the server is busy."""
        response = self._send(body)
        for pause in _PAUSES:
            if not response.is_busy:
                break
            time.sleep(min(_seconds(response.retry_after, pause), _MAX_PAUSE))
            response = self._send(body)
        return response

    def redact(self, text: str) -> str:
        """The text with stars in place of the key."""
        for secret in self._secrets():
            text = text.replace(secret, "***")
        return text

    def quote(self, text: str) -> str:
        """A server's words as a message gives them."""
        if query := urlsplit(self._url).query:
            text = text.replace(query, "***")
        for key in filter(None, self._keys()):
            text = re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "***", text)
        return " ".join(self.redact(text).split())[:_MAX_QUOTE]

    def error(self, problem: str, cause: str = "") -> EndpointError:
        cause = self.quote(cause)
        return EndpointError(f"{self._url.partition('?')[0]}: {problem}{cause and f' ({cause})'}")

    def status_error(self, response: Response) -> EndpointError:
        advice = ""
        if 300 <= response.status < 400:
            advice = ", a redirect, which is not followed. Give the final address as the base URL"
        elif response.status in (401, 403):
            advice = (
                ", and the API key was refused" if self._key() else ", and no API key is in the environment"
            )
        elif response.status == 404:
            advice = ". Check the model's name, and that the base URL ends as it should, often in /v1"
        elif response.is_busy:
            advice = f" after {len(_PAUSES) + 1} tries"
        return self.error(f"HTTP {response.status}{advice}", response.cause)

    def _key(self) -> str:
        """Read at each use, so that no object, pickle or traceback holds it."""
        key = os.environ.get(self._key_env, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("the API key in the environment has a character that no key has")
        return key

    def _keys(self) -> list[str]:
        """Some services take their key in the query."""
        parameters = parse_qsl(urlsplit(self._url).query)
        return [self._key(), *(value for name, value in parameters if _KEY_PARAMETER.search(name))]

    def _secrets(self) -> list[str]:
        return [key for key in self._keys() if key and not _STAND_IN.fullmatch(key)]

    def _send(self, body: dict[str, Any]) -> Response:
        headers = {"Content-Type": "application/json", "User-Agent": "numguard-spacy"}
        if key := self._key():
            headers["Authorization"] = f"Bearer {key}"
        limits = {"timeout": httpx.Timeout(self._timeout).as_dict()}
        request = httpx.Request(
            "POST", self._url, headers=headers, content=json.dumps(body), extensions=limits
        )
        deadline = time.monotonic() + self._timeout
        try:
            # A bare transport follows no redirect and, unlike a client, does not log the address.
            with self._transport() as transport, closing(transport.handle_request(request)) as response:
                content = self._read(response, deadline)
                return Response(response.status_code, content, response.headers.get("Retry-After", ""))
        except httpx.TimeoutException:
            raise self.error(f"timed out after {self._timeout:g} s. Raise --timeout.") from None
        except (httpx.HTTPError, UnicodeError) as error:
            raise self.error("the connection failed", str(error)) from None

    def _transport(self) -> httpx.HTTPTransport:
        proxy = _proxy(self._url)
        if proxy and self._url.startswith("http:") and self._secrets():
            raise self.error("the proxy could read the API key. Use https://, or add the host to no_proxy.")
        try:
            return httpx.HTTPTransport(verify=ssl.create_default_context(), proxy=proxy)
        except (ValueError, ImportError, httpx.InvalidURL):  # whose messages may quote its password
            raise self.error("the proxy in the environment must be like http://host:3128") from None

    def _read(self, response: httpx.Response, deadline: float) -> bytes:
        """The transport's time-out is for one silence; this holds for a server that sends a trickle too."""
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > _MAX_REPLY:
                raise self.error(f"the reply is over the limit of {_MAX_REPLY // MB} MB")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the reply took too long")
        return bytes(body)


def _address(base_url: str) -> str:
    with suppress(ValueError, httpx.InvalidURL):
        parts = urlsplit(base_url := base_url.strip())
        is_plain = base_url.isascii() and base_url.isprintable() and not {" ", "@"} & set(base_url)
        if parts.scheme in ("http", "https") and httpx.URL(base_url).host and parts.port != 0 and is_plain:
            path = parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
            return parts._replace(path=path, fragment="").geturl()
    raise InputError(
        "the base URL must be like https://host/v1, with no password. Put the key in OPENAI_API_KEY."
    )


def _proxy(url: str) -> str | None:
    """The environment's proxy for an address. This machine needs none."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or _is_this_machine(parts.hostname or "") or proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host.removeprefix("::ffff:"))
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def _seconds(retry_after: str, otherwise: float) -> float:
    """The wait that a Retry-After header asks for, as a number or as a date."""
    if re.fullmatch(r"\d+(?:\.\d+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        if moment := parsedate_tz(retry_after):
            return max(mktime_tz(moment) - time.time(), 0)
    return otherwise
