import multiprocessing
import os
import signal
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from numguard_spacy.batch import workers
from numguard_spacy.cli import console

OUTPUTS = {
    "--output": "o.jsonl",
    "--json": "o.json",
    "--junit": "o.xml",
    "--sarif": "o.sarif",
    "--html": "o.html",
}


@pytest.fixture
def everything_written(workspace, monkeypatch):
    """Runs a batch of many chunks, with every kind of source and output."""
    monkeypatch.setattr(workers, "CHUNK_DRAFTS", 3)
    workspace.write("sectors/retail.json", workspace.FACTS)
    records = [{"id": n, "text": f"We shipped {380 + n} orders."} for n in range(60)]
    workspace.batch(*records, "{", {"text": "7 of them.", "facts": []}, name="in/drafts.jsonl")
    workspace.write("in/r.md", workspace.BAD)
    workspace.write("in/case.json", {"facts": workspace.FACTS, "candidates": [{"text": workspace.GOOD}]})

    def run(*arguments):
        outputs = [word for pair in OUTPUTS.items() for word in pair]
        settings = ["--facts", "sectors", "--sector", "retail", "--format", "text", "--quiet"]
        done = workspace.run("check", "in", *settings, *outputs, *arguments)
        assert done.stdout.endswith("64 drafts: 2 passed, 61 failed, 1 could not be checked.\n"), done.stderr
        return (
            done.exit_code,
            done.stdout,
            done.stderr,
            [Path(name).read_bytes() for name in OUTPUTS.values()],
        )

    return run


@pytest.mark.parametrize("method", [None, "spawn"])
def test_workers_write_the_same_bytes(everything_written, monkeypatch, method):
    monkeypatch.setattr(workers, "multiprocessing", multiprocessing.get_context(method))
    assert everything_written("--workers", "2") == everything_written()
    assert not multiprocessing.active_children()


def test_workers_read_only_a_little_ahead():
    items = iter(range(1000))
    answers = workers.map_in_workers(str, items, 2)
    assert next(answers) == "0"
    answers.close()
    assert next(items) <= 2 * workers.CHUNKS_AHEAD + 1


def test_a_cluster_writes_the_same_bytes_also_when_a_worker_is_killed(everything_written, monkeypatch):
    expected = everything_written()
    loopback = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, dashboard_address=None, **loopback) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        assert everything_written("--scheduler", cluster.scheduler_address) == expected
        victims = [*client.run(os.getpid).values()][:1]
        write = console.write

        def write_and_kill(text):
            write(text)
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)

        monkeypatch.setattr(console, "write", write_and_kill)
        assert everything_written("--scheduler", cluster.scheduler_address) == expected
        assert not victims
        assert not [name for name in cluster.scheduler.worker_plugins if name.startswith("numguard")]


def test_a_missing_extra_gives_its_install_command(workspace, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "numguard_spacy.batch.cluster", raising=False)
    done = workspace.check(workspace.write("r.md", workspace.GOOD), "--scheduler", "127.0.0.1:0")
    assert 'pip install ".[dask]"' in workspace.error(done)
