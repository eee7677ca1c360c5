#!/usr/bin/env bash
# Builds the wheel, installs it, and runs its tests, mypy and ruff. The tests compare it with build/sandpit.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"
export CMAKE_ARGS=${CMAKE_ARGS:--DSANDPIT_WERROR=ON}

tools/python.sh -m pytest --quiet
tools/python.sh python/bench/vector_env.py --quick >/dev/null
# The build writes the native module's stub, and mypy looks for it among the sources.
module=$(tools/python.sh -c 'import sandpit._native as native; print(native.__file__)')
cp "$(dirname "$module")/_native.pyi" python/sandpit/
# These few are what every manylinux system has.
if ldd "$module" | grep -vE 'sandpit\.libs/|linux-vdso|ld-linux|lib(c|m|z|dl|pthread|gcc_s|stdc\+\+)\.so'; then
  echo "The wheel needs a library that it does not hold." >&2
  exit 1
fi
tools/python.sh -m mypy
tools/python.sh -m ruff check --quiet
tools/python.sh -m ruff format --check --quiet
