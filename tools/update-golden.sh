#!/usr/bin/env bash
# Writes tests/golden/hashes.txt anew, after a deliberate change to what a scene does. It leaves tests/fixtures alone.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
"$root/run.sh" --version >/dev/null
hashes=$("$root/tests/golden/print.sh" "$root/build/sandpit")
echo "$hashes" >"$root/tests/golden/hashes.txt"
