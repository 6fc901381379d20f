"""Running a task over chunks of a batch on a Dask cluster, with results in input order."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from threading import Lock
from typing import Any
from uuid import uuid4

from numguard_spacy.batch.workers import CHUNKS_AHEAD, Answer, Item
from numguard_spacy.errors import InputError, needs_extra

with needs_extra("dask", "--scheduler"):
    from distributed import Client, WorkerPlugin, get_worker

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # with no worker at all: long enough for a cluster to restart one


class _TaskPlugin(WorkerPlugin):
    """The task, with its facts. The scheduler gives a plugin once to each worker, new and restarted too."""

    def __init__(self, task: Callable[[Any], Any]) -> None:
        self._pickled = pickle.dumps(task)  # as bytes, so that the scheduler does not build a pipeline

    def setup(self, worker: Any) -> None:
        self._lock = Lock()  # a worker's threads must not share a pipeline
        self._task: Callable[[Any], Any] | None = None

    def run(self, item: Any) -> Any:
        with self._lock:
            self._task = self._task or pickle.loads(self._pickled)
            return self._task(item)


def _run_in_worker(name: str, pickled_item: bytes) -> Any:
    plugin = get_worker().plugins[name]
    assert isinstance(plugin, _TaskPlugin)
    return plugin.run(pickle.loads(pickled_item))


def map_on_cluster(
    task: Callable[[Item], Answer], items: Iterable[Item], address: str
) -> Generator[Answer, None, None]:
    """Like `map`. Dask runs a killed worker's items again elsewhere."""
    name = f"numguard-{uuid4().hex}"
    client = _call_cluster(address, Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
    try:
        _call_cluster(address, client.register_plugin, _TaskPlugin(task), name=name)
        yield from _deal(client, address, name, items)
    finally:
        with suppress(Exception):  # the cluster may be gone
            if client.status == "running":
                client.unregister_worker_plugin(name)
        client.close()


def _deal(client: Any, address: str, name: str, items: Iterable[Any]) -> Iterator[Any]:
    ahead = CHUNKS_AHEAD * max(1, len(_call_cluster(address, client.nthreads)))
    running: deque[Any] = deque()
    for item in items:
        # As bytes, or Dask would search the item for tasks and futures.
        running.append(
            _call_cluster(address, client.submit, _run_in_worker, name, pickle.dumps(item), pure=False)
        )
        if len(running) >= ahead:
            yield _call_cluster(address, _answer, client, running.popleft())
    while running:
        yield _call_cluster(address, _answer, client, running.popleft())


def _answer(client: Any, future: Any) -> Any:
    while True:
        try:
            return future.result(timeout=PATIENCE_SECONDS)
        except TimeoutError:
            if not client.nthreads():
                raise InputError("it has no workers") from None


def _call_cluster(address: str, call: Any, *arguments: Any, **options: Any) -> Any:
    """Whatever goes wrong on a cluster arrives as any kind of exception."""
    try:
        return call(*arguments, **options)
    except Exception as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise InputError(f"the Dask cluster at {address}: {cause}") from error
