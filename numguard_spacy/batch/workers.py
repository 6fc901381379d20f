"""Running a task over chunks of a batch in worker processes, with results in input order."""

import multiprocessing
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar, cast

from numguard_spacy.batch.result import Source
from numguard_spacy.errors import InputError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Enough that handing a chunk over costs little beside checking it, and little enough to share out evenly.
CHUNK_DRAFTS = 200
CHUNK_BYTES = 128 * 1024
CHUNKS_AHEAD = 4  # per worker: bounds the results that wait in memory behind one slow chunk


def in_chunks(sources: Iterable[Source]) -> Iterator[list[Source]]:
    chunk: list[Source] = []
    size = 0
    for source in sources:
        chunk.append(source)
        size += source.size
        if len(chunk) >= CHUNK_DRAFTS or size >= CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def map_in_workers(
    task: Callable[[Item], Answer], items: Iterable[Item], count: int
) -> Generator[Answer, None, None]:
    """Like `map`. Each worker gets the task once, and closing the generator ends them all.

    Each worker has a pipe of its own. The standard pools share one, and hang if a worker dies writing to it.
    """
    workers: dict[Connection, multiprocessing.Process] = {}
    try:
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            worker = multiprocessing.Process(target=_serve, args=(task, theirs, ours), daemon=True)
            worker.start()
            workers[ours] = worker
            theirs.close()
        yield from _deal(iter(items), list(workers))
    finally:
        for worker in workers.values():
            worker.kill()
        for pipe, worker in workers.items():
            worker.join()
            pipe.close()


def _deal(items: Iterator[Any], pipes: list[Connection]) -> Iterator[Any]:
    """A worker holds one item at a time, so it and its parent never both wait to write."""
    numbered = enumerate(items)
    following = next(numbered, None)
    idle = list(pipes)
    busy: dict[Connection, int] = {}
    answers: dict[int, Any] = {}
    due = 0
    while following or busy or answers:
        if idle and following and following[0] < due + CHUNKS_AHEAD * len(pipes):
            pipe = idle.pop()
            busy[pipe], item = following
            _over_pipe(pipe.send, item)
            following = next(numbered, None)
        elif due in answers:
            yield answers.pop(due)
            due += 1
        else:
            for pipe in cast(list[Connection], wait(pipes)):
                answer = _over_pipe(pipe.recv)
                answers[busy.pop(pipe)] = answer
                idle.append(pipe)


def _over_pipe(send_or_receive: Callable[..., Any], *item: Any) -> Any:
    try:
        return send_or_receive(*item)
    except (EOFError, OSError) as error:
        raise InputError("a worker process was killed, so the results are incomplete") from error


def _serve(task: Callable[[Any], Any], pipe: Connection, parents_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends the workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parents_end.close()  # or a worker would never see that its parent is gone
    try:
        while True:
            pipe.send(task(pipe.recv()))
    except (EOFError, ConnectionError):
        return
