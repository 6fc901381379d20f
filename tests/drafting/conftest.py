import json
import os
import socket
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Endpoint(ThreadingHTTPServer):
    """A chat endpoint on loopback. A step of its script is a reply, (status, body, headers) or a function."""

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests = list(script), []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.closing = threading.Event()

    @staticmethod
    def reply(content, finish_reason="stop"):
        return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}, {}

    @property
    def prompts(self):
        return [body["messages"][-1]["content"] for _, _, body in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.path, self.headers, json.loads(body or "null")))
        step = self.server.script.pop(0)
        if callable(step):
            return step(self)
        status, body, headers = Endpoint.reply(step) if isinstance(step, str) else step
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        return self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_GET = do_CONNECT = do_POST

    def log_message(self, *_):
        pass


def only_loopback(resolve, host, *more):
    """Keeps a faulty client from looking up a name, or reaching anything but a test's own server."""
    assert host in ("127.0.0.1", "localhost"), f"it tried to reach {host}"
    return resolve("127.0.0.1", *more)


@pytest.fixture
def serve(monkeypatch):
    """Starts an endpoint with a script."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(socket, "getaddrinfo", partial(only_loopback, socket.getaddrinfo))
    started = []

    def start(*script):
        started.append(endpoint := Endpoint(*script))
        threading.Thread(target=endpoint.serve_forever, args=(0.01,)).start()
        return endpoint

    start.reply = Endpoint.reply
    yield start
    for endpoint in started:
        endpoint.closing.set()
        endpoint.shutdown()
        endpoint.server_close()


@pytest.fixture
def pauses(monkeypatch):
    """The client's waits, which take no time."""
    monkeypatch.setattr("numguard_spacy.drafting.endpoint.time.sleep", (seconds := []).append)
    return seconds
