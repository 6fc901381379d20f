"""Run a command in the project's own virtual environment, which is set up on first use.

    python scripts/run.py numguard-spacy --help
    python scripts/run.py pytest
    python scripts/run.py python scripts/benchmark.py
    python scripts/run.py pip install -e ".[all]"

It needs only Python 3.11 or later. To start afresh, delete .venv.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
# The extras that a command needs. Any other command gets those that open a user's files.
READERS = "pdf,xlsx,word"
EXTRAS = {"pytest": "test", "benchmark.py": "benchmark", "ruff": "dev", "mypy": "dev", "lint-imports": "dev"}


def install(extra: str) -> None:
    """Install the project, unless that was done since pyproject.toml last changed."""
    stamp = HOME / f"installed-{extra}"
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    target = f".[{extra}]"
    print(f"Installing {target} into {HOME}. This is done once, and takes a minute or two.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", target], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above.")
    # A leftover of the build. Python started in this folder would take it for the installation's record.
    shutil.rmtree(ROOT / "numguard_spacy.egg-info", ignore_errors=True)
    stamp.write_text(digest)


def main(command: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"numguard-spacy needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not command or command[0].startswith("-"):
        sys.exit(__doc__)
    names = [Path(word).name for word in command[:2]]
    install(next((EXTRAS[name] for name in names if name in EXTRAS), READERS))
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", os.defpath)])
    program = shutil.which(command[0], path=path) or sys.exit(f"There is no command named {command[0]}.")
    return subprocess.call([program, *command[1:]], env={**os.environ, "PATH": path})


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
