"""What only a real process shows: pipes, signals and a full disk."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /dev/full")

COMMAND = [sys.executable, "-m", "numguard_spacy", "check", "--facts", "facts.json"]
RECORD = json.dumps({"id": "a", "text": "We shipped 412 orders."}) + "\n"


@contextmanager
def started(*arguments):
    options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A suite that is run in the background ignores SIGINT, and its children would too.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, *arguments], text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def test_help_and_version_do_not_import_spacy():
    script = """
import sys
from numguard_spacy.cli.app import app
for arguments in (["--help"], ["check", "--help"], ["--version"]):
    app(arguments, standalone_mode=False)
assert "spacy" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "--sarif" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("numguard-spacy 0.")


def test_results_stream_until_the_pipe_closes(workspace):
    with started("-", "--output", "out.jsonl") as process:
        print(RECORD, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["passed"]
        process.stdout.close()
        print(RECORD, file=process.stdin, flush=True)
        assert process.wait() == 2
        assert "Traceback" not in process.stderr.read()
    assert [path.name for path in Path().iterdir()] == ["facts.json"]


def test_a_full_disk_under_standard_output(workspace):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "-"], input=RECORD, text=True, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, "error: standard output: No space left on device\n")


def test_a_file_that_cannot_grow_keeps_its_old_contents(workspace):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    workspace.write("out.xml", "old")
    command = [*COMMAND, "-", "--junit", "out.xml"]
    done = subprocess.run(
        command, input=RECORD * 500, text=True, capture_output=True, preexec_fn=limit_file_size
    )
    assert (done.returncode, done.stderr.count("out.xml")) == (2, 1)
    assert sorted(path.name for path in Path().iterdir()) == ["facts.json", "out.xml"]
    assert Path("out.xml").read_text() == "old"


@pytest.mark.parametrize(("victim", "code"), [("group", 130), ("parent", -signal.SIGKILL), ("worker", 2)])
def test_a_stopped_run_leaves_no_file_and_no_worker(workspace, victim, code):
    workspace.write("drafts.jsonl", RECORD * 20_000)
    with started("drafts.jsonl", "--workers", "2", "--json", "out.json") as process:
        process.stdout.readline()  # the pipe then fills, so the run cannot end before the signal
        workers = psutil.Process(process.pid).children(recursive=True)
        if victim == "group":
            os.killpg(process.pid, signal.SIGINT)
        else:
            (process if victim == "parent" else workers[-1]).kill()
        _, errors = process.communicate(timeout=60)  # returns only once no worker holds the pipes
    assert process.returncode == code
    assert "Traceback" not in errors
    assert ("worker process was killed" in errors) == (victim == "worker")
    assert sorted(path.name for path in Path().iterdir()) == ["drafts.jsonl", "facts.json"]
