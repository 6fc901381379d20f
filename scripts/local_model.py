"""Draft the editions in corpus/editions with a real local model, and count how they end.

    python scripts/local_model.py model.gguf --runs 24 --output attempts.jsonl

It needs llama.cpp's llama-server, which it starts on loopback and stops again. The runs take each sector and
month in turn, in a temporary folder. `numguard-spacy check attempts.jsonl` checks every attempt again.
"""

import argparse
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

from numguard_spacy import FactSet, Guard
from numguard_spacy.checks.vocabulary import load_vocabulary
from numguard_spacy.drafting import ChatModel, Edition, draft_edition
from numguard_spacy.figures import build_figures
from numguard_spacy.files import dump_json

EXAMPLE = Path(__file__).parents[1] / "corpus" / "editions"
SECTORS = ("retail", "support")
PERIODS = ("2026-08", "2026-09", "2026-10")
OUTCOMES = ("passed at first", "passed after the retry", "held")
MAX_TOKENS = 300  # about twice a report of these figures
TEMPERATURE = 0.7  # so that runs on the same figures differ
START_SECONDS = 120


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gguf", type=Path, help="an instruction-tuned model")
    parser.add_argument("--runs", type=int, default=24)
    parser.add_argument("--output", type=Path, required=True, help="a JSONL file for every attempt")
    parser.add_argument("--server", default="llama-server", help="its path, if it is not on PATH")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    if not shutil.which(arguments.server):
        parser.error(f"{arguments.server} was not found. Install llama.cpp, or give --server.")
    if not arguments.gguf.is_file():
        parser.error(f"{arguments.gguf} is not a file")

    counts: Counter[str] = Counter()
    with (
        llama_server(arguments.server, arguments.gguf, arguments.threads) as url,
        arguments.output.open("w", encoding="utf-8") as output,
    ):
        model = ChatModel(
            url, "local", api_key_env="LLAMA_API_KEY", max_tokens=MAX_TOKENS, temperature=TEMPERATURE
        )
        for run, (period, sector) in zip(range(1, arguments.runs + 1), cycle(product(PERIODS, SECTORS))):
            edition, shared = draft(model, sector, period)
            for number, attempt in enumerate(edition.attempts, 1):
                record = {"id": f"{run}.{number}", "text": attempt.text, "result": attempt.report.to_dict()}
                print(dump_json(record | shared), file=output, flush=True)
            outcome = OUTCOMES[len(edition.attempts) - 1 if edition.published else -1]
            counts[outcome] += 1
            print(f"{run}: {sector} {period}: {outcome}", file=sys.stderr)
    print(", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES))


def draft(model: ChatModel, sector: str, period: str) -> tuple[Edition, dict[str, Any]]:
    """One edition, from the figures up to its period, and what `check` needs to judge its attempts."""
    vocabulary = load_vocabulary(EXAMPLE / "vocabulary.yaml")
    with TemporaryDirectory() as folder:
        for month in PERIODS[: PERIODS.index(period) + 1]:
            build_figures(EXAMPLE / "figures.yaml", EXAMPLE / "data", month, folder)
        facts = FactSet.load(Path(folder, f"{sector}.json"))
        guard = Guard(facts, banned_phrases=vocabulary.banned_phrases, jargon=vocabulary.jargon)
        editions = shutil.copytree(EXAMPLE / "published", Path(folder, "published"))
        edition = draft_edition(model, guard, sector=sector, period=period, editions=editions, overwrite=True)
    settings = {"sector": sector, "period": period, "first_edition": edition.first_edition}
    return edition, {**settings, **vocabulary.to_dict(), "facts": facts.to_dict()}


@contextmanager
def llama_server(program: str, gguf: Path, threads: int) -> Iterator[str]:
    """The base URL of a server that runs until the block ends."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -t {threads} -c 4096 -np 1 --offline --no-webui"
    with TemporaryDirectory() as folder, (log := Path(folder, "server.log")).open("w") as stream:
        server = subprocess.Popen([program, "-m", gguf, *options.split()], stdout=stream, stderr=stream)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_healthy(f"http://127.0.0.1:{port}/health"):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"llama-server did not start:\n{log.read_text(errors='replace')[-2000:]}")
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()
            server.wait()


def is_healthy(url: str) -> bool:
    with suppress(OSError), urlopen(url, timeout=5):
        return True
    return False


if __name__ == "__main__":
    main()
