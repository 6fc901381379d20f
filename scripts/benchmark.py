"""Time numguard-spacy on fresh reports, beside its peers, and print Markdown tables.

It needs the benchmark extra. docs/performance.md gives the method.
"""

import argparse
import compileall
import os
import platform
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarking import agents, commands, engine, files, jobs

import numguard_spacy

USUAL = [engine.core, engine.cold, engine.phrases, engine.load, commands.startup, commands.records]
USUAL += [agents.agents, commands.workers, files.readers, files.evidence, files.outputs, files.figures]
USUAL += [jobs.jobs]
PARTS = {part.__name__: part for part in (*USUAL, jobs.scaling, commands.memory)}


def machine() -> str:
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    models = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    versions = ", ".join(f"{name} {version(name)}" for name in ("spacy", "factguard-check", "figured"))
    return (
        f"{models[0] if models else platform.machine()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, {versions}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:10}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all but scaling and memory")
    parser.add_argument("--seed", type=int, default=0, help="of the facts and the reports")
    parser.add_argument(
        "--jsonl",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="for records: your own drafts, each with its facts",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part named {unknown[0]}. The parts are {', '.join(PARTS)}.")
    compileall.compile_dir(Path(numguard_spacy.__file__).parent, quiet=1)  # as pip does when it installs
    print(f"Measured on {machine()}\n", flush=True)
    for part in [PARTS[name] for name in options.parts] or USUAL:
        with TemporaryDirectory() as folder:
            options.folder = Path(folder)
            part(options)


if __name__ == "__main__":
    main()
