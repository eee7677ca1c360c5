#!/usr/bin/env bash
# Installs what is missing, builds and runs the tests. --long runs many more seeds; other arguments go to ctest.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

if [ "${1:-}" = --long ]; then
  export SANDPIT_LONG_TESTS=1
  shift
fi
install_missing "${core_packages[@]}" "${editor_packages[@]}" "${test_packages[@]}"
configure "$root" "$root/build" CMAKE_BUILD_TYPE=Release SANDPIT_EDITOR=ON SANDPIT_TESTS=ON
build "$root/build"
exec ctest --test-dir "$root/build" --output-on-failure --no-tests=error --timeout 7200 --parallel "$(nproc)" "$@"
