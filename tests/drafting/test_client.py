import pickle
import traceback
from contextlib import suppress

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
