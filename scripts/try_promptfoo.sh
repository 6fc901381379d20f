#!/bin/sh
# Run docs/examples/promptfoo in the real promptfoo, and check that each test gets the verdict that it names.
# Usage: scripts/try_promptfoo.sh [FOLDER]
# Needs x86-64 Linux, Node.js, unshare and ip, and numguard-spacy installed in the Python on PATH.
# promptfoo is installed in FOLDER, which is kept, or else in a temporary one.
set -eu

example=$(cd "$(dirname "$0")/../docs/examples/promptfoo" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "${1:-$scratch}"
tools=$(cd "${1:-$scratch}" && pwd)
promptfoo=$tools/node_modules/.bin/promptfoo

# 0.121.20 is the last release that runs on Node.js 20.
[ -x "$promptfoo" ] || npm install --prefix "$tools" --ignore-scripts --omit=optional --no-audit --no-fund \
    promptfoo@0.121.20 @libsql/linux-x64-gnu@0.5.29

PROMPTFOO_PYTHON=$(command -v python)
export PROMPTFOO_PYTHON PROMPTFOO_CONFIG_DIR="$scratch/state" PYTHONDONTWRITEBYTECODE=1
export PROMPTFOO_DISABLE_TELEMETRY=1 PROMPTFOO_DISABLE_UPDATE=1
export PROMPTFOO_FAILED_TEST_EXIT_CODE=0 # two of the tests are meant to fail

# promptfoo posts an event even with telemetry off, so it runs where only loopback exists.
[ "$(id -u)" = 0 ] && isolation=-n || isolation=-rn
unshare "$isolation" sh -c 'ip link set lo up && exec "$@"' sh \
    "$promptfoo" eval --config "$example/promptfooconfig.yaml" --no-cache --output "$scratch/results.json"

python - "$scratch/results.json" <<'PYTHON'
import json
import sys

with open(sys.argv[1], encoding="utf-8") as stream:
    results = json.load(stream)["results"]["results"]
assert results, "promptfoo ran no test"
for result in results:
    name = result["testCase"]["description"]
    [assertion] = result["gradingResult"]["componentResults"]
    wanted = "PASS" if name.startswith("passes") else "FAIL"
    assert result["success"] == (wanted == "PASS") and assertion["reason"].startswith(wanted), (name, assertion)
print(f"All {len(results)} tests got the verdict that they name.")
PYTHON
