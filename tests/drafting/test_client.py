import logging
import pickle
import time
import traceback
from contextlib import suppress
from email.utils import formatdate

import pytest

from numguard_spacy.drafting import ChatModel, CutOffError, EndpointError
from numguard_spacy.errors import InputError

KEY = "sk-Zebra"


def failure(url, **options):
    with pytest.raises(EndpointError) as caught:
        ChatModel(url, "small", **options)("Hello")
    assert "Zebra" not in "".join(traceback.format_exception(caught.value, limit=0))
    return str(caught.value)


@pytest.mark.parametrize(
    "ending, query", [("", ""), ("/", ""), ("/chat/completions", ""), ("", "?version=2")]
)
def test_a_request(serve, monkeypatch, ending, query):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\n")
    endpoint = serve("Hi")
    model = ChatModel(endpoint.url + ending + query, "small", temperature=0)
    assert model("Hello") == "Hi"
    [(path, headers, body)] = endpoint.requests
    assert (path, headers["Authorization"]) == (f"/v1/chat/completions{query}", f"Bearer {KEY}")
    assert body == {"model": "small", "temperature": 0, "messages": [{"role": "user", "content": "Hello"}]}
    assert KEY.encode() not in pickle.dumps(model)


def test_no_key_is_needed(serve):
    endpoint = serve(serve.reply([{"type": "thinking"}, {"type": "text", "text": "Hi"}], None))
    assert ChatModel(endpoint.url, "small")("Hello") == "Hi"
    assert "Authorization" not in endpoint.requests[0][1]


def test_a_busy_server_is_tried_again(serve, pauses):
    endpoint = serve(
        (429, "", {"Retry-After": "7"}), (503, "", {}), (429, "", {"Retry-After": "86400"}), "Hi"
    )
    assert (ChatModel(endpoint.url, "small")("Hello"), pauses) == ("Hi", [7, 1, 30])


def test_retries_end(serve, pauses):
    endpoint = serve(*[(500, {"error": {"message": "On\nfire"}}, {})] * 9)
    assert failure(endpoint.url).endswith("HTTP 500 after 4 tries (On fire)")
    assert len(endpoint.requests) == 4


def test_a_refusal_is_not_tried_again_and_hides_the_key(serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    endpoint = serve((401, {"error": {"message": f"Bad key {KEY} in code=Zebra"}}, {}))
    assert "key was refused (Bad key *** in ***)" in failure(f"{endpoint.url}?code=Zebra")


def test_a_broken_key_is_not_quoted(serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\nmore")
    with pytest.raises(InputError, match=r"^the API key in the environment has a character that no key has$"):
        ChatModel(serve().url, "small")("Hello")


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_not_followed(serve, monkeypatch, status):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    other = serve("Hi")
    assert "redirect" in failure(serve((status, "", {"Location": f"{other.url}/chat/completions"})).url)
    assert other.requests == []


def silent(handler):
    handler.server.closing.wait()


def trickling(handler):
    handler.send_response(200)
    handler.end_headers()
    with suppress(OSError):
        while not handler.server.closing.wait(0.02):
            handler.wfile.write(b" ")


@pytest.mark.parametrize("step", [silent, trickling])
def test_a_slow_server_times_out(serve, step):
    assert "timed out after 0.2 s" in failure(serve(step).url, timeout=0.2)


def test_a_dropped_connection(serve):
    assert "the connection failed" in failure(serve(lambda handler: None).url)


@pytest.mark.parametrize(
    "body", ["<html>", "", [], {"choices": []}, {"choices": [{"message": {"content": 5}}]}]
)
def test_what_is_no_completion(serve, body):
    assert "not a chat completion" in failure(serve((200, body, {})).url)


@pytest.mark.parametrize("reason", ["length", "content_filter"])
def test_a_cut_off_reply_is_not_returned(serve, reason):
    with pytest.raises(CutOffError) as caught:
        ChatModel(serve(serve.reply("Orders were", reason)).url, "small")("Hello")
    assert caught.value.text == "Orders were"


@pytest.mark.parametrize(
    "url", ["", "host/v1", "file:///v1", "http://me:Zebra@host/v1", "http://host:Zebra", "http://["]
)
def test_a_bad_base_url_is_refused_before_any_request(url):
    with pytest.raises(InputError, match=r"^the base URL must be like") as caught:
        ChatModel(url, "small")
    assert "Zebra" not in str(caught.value)


@pytest.mark.parametrize("ahead, pause", [(20, 20), (-20, 0), (9999, 30)])
def test_retry_after_may_be_a_date(serve, pauses, ahead, pause):
    endpoint = serve((429, "", {"Retry-After": formatdate(time.time() + ahead, usegmt=True)}), "Hi")
    assert ChatModel(endpoint.url, "small")("Hello") == "Hi"
    assert pauses == [pytest.approx(pause, abs=5 * (pause == 20))]


@pytest.mark.parametrize("header, pause", [("1.5", 1.5), ("soon", 0.5), ("nan", 0.5), ("9" * 400, 30)])
def test_retry_after_in_other_spellings(serve, pauses, header, pause):
    ChatModel(serve((503, "", {"Retry-After": header}), "Hi").url, "small")("Hello")
    assert pauses == [pause]


def test_the_token_limit_takes_the_name_that_the_model_asks_for(serve):
    asks = {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens' instead."}}
    endpoint = serve((400, asks, {}), "Hi", (400, asks, {}))
    model = ChatModel(endpoint.url, "small", max_tokens=50)
    assert model("Hello") == "Hi"
    with pytest.raises(EndpointError, match="HTTP 400"):
        model("Hello")
    limits = [{key: body[key] for key in body if "tokens" in key} for _, _, body in endpoint.requests]
    assert limits == [{"max_tokens": 50}, *[{"max_completion_tokens": 50}] * 2]


@pytest.mark.parametrize("variable", ["http_proxy", "HTTP_PROXY", "all_proxy"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "LOCALHOST"])
def test_an_endpoint_on_this_machine_is_never_reached_through_a_proxy(serve, monkeypatch, variable, host):
    proxy, endpoint = serve("From the proxy"), serve("Hi")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv(variable, proxy.url.removesuffix("/v1"))
    assert (ChatModel(endpoint.url.replace("127.0.0.1", host), "small")("Hello"), proxy.requests) == (
        "Hi",
        [],
    )


def test_a_proxy_carries_other_requests_but_is_never_shown_a_key(serve, monkeypatch):
    proxy = serve("Hi", (403, "", {}))
    for variable in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(variable, f"127.0.0.1:{proxy.server_port}")
    assert ChatModel("http://models.invalid/v1", "small")("Hello") == "Hi"
    assert "proxy could read the API key" in failure("http://models.invalid/v1?key=sk-Zebra")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert "proxy could read the API key" in failure("http://models.invalid/v1")
    assert "the connection failed" in failure("https://models.invalid/v1")
    _, (tunnel, headers, _) = proxy.requests
    assert (tunnel, "Zebra" in str(headers)) == ("models.invalid:443", False)


@pytest.mark.parametrize("proxy", ["ftp://me:Zebra@127.0.0.1", "http://me:Zebra@127.0.0.1:x"])
def test_a_bad_proxy_is_not_quoted(serve, monkeypatch, proxy):
    monkeypatch.setenv("https_proxy", proxy)
    assert "the proxy in the environment" in failure("https://models.invalid/v1")


def test_a_key_in_the_address_is_not_logged(serve, caplog):
    with caplog.at_level(logging.DEBUG):
        assert ChatModel(f"{serve('Hi').url}?key={KEY}", "small")("Hello") == "Hi"
    assert "Zebra" not in caplog.text


@pytest.mark.parametrize("key", ["1", "EMPTY", "local"])
def test_a_stand_in_for_a_key_changes_no_reply(serve, monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    reply = "The 104 local orders left no shelf EMPTY by 2026-09-30."
    assert ChatModel(f"{serve(reply).url}?api-version=2026-09-30", "small")("Hello") == reply
