#!/usr/bin/env bash
# Runs Python with the given arguments, in an environment that has the package as this checkout builds it.
# With --extras first, it also gets what the examples need, which is about 500 MB.
# The environment is conda-forge's if micromamba is here, and otherwise a venv from PyPI.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
env=${SANDPIT_PYTHON_ENV:-$root/build-python-env}
wheels=$root/build-python/wheels

# provide STAMP PACKAGE...
provide() {
  local stamp=$env/.sandpit-$1
  shift
  [ ! -e "$stamp" ] || return 0
  if command -v micromamba >/dev/null; then
    local verb=install
    [ -x "$env/bin/python" ] || verb=create
    micromamba "$verb" --yes --quiet --prefix "$env" --channel conda-forge python=3.11 pip "${@/#torch/pytorch=*=cpu*}" >&2
  else
    install_missing python3-venv python3-dev
    [ -x "$env/bin/python" ] || python3 -m venv "$env"
    "$env/bin/python" -m pip install --quiet "$@" >&2
  fi
  touch "$stamp"
}

install_missing "${core_packages[@]}"
provide build numpy gymnasium nanobind scikit-build-core auditwheel patchelf pytest mypy ruff pandas
if [ "${1:-}" = --extras ]; then
  provide extras torch stable-baselines3 optuna distributed
  shift
fi

installed=$env/.sandpit-installed
sources=("$root"/{CMakeLists.txt,pyproject.toml,cmake,core,scenes,maps,third_party,python/{CMakeLists.txt,native,sandpit}})
if [ ! -e "$installed" ] || [ -n "$(find "${sources[@]}" -type f -newer "$installed" ! -name '*.pyi' -print -quit)" ]; then
  echo "Building the Python package." >&2
  rm -rf "$wheels"
  # With the compiler's name as CMake would choose it, ccache shares its work with build/.
  CXX=${CXX:-c++} CC=${CC:-cc} "$env/bin/python" -m pip wheel --quiet --no-build-isolation --no-index --no-deps --wheel-dir "$wheels/linked" \
    --config-settings=build-dir="$root/build-python" "$root" >&2
  # This copies the libraries that it links into the wheel, which then needs only the C and C++ runtimes.
  PATH=$env/bin:$PATH "$env/bin/python" -m auditwheel repair --wheel-dir "$wheels" "$wheels"/linked/*.whl >"$wheels/repair.log" 2>&1 ||
    { cat "$wheels/repair.log" >&2; exit 1; }
  rm -r "$wheels/linked" "$wheels/repair.log"
  "$env/bin/python" -m pip install --quiet --no-index --no-deps --force-reinstall --root-user-action=ignore "$wheels"/*.whl >&2
  touch "$installed"
fi
exec "$env/bin/python" "$@"
