#!/usr/bin/env bash
# Builds and runs the benchmarks: all of them, or those named. --quick only checks that they work.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_missing "${core_packages[@]}" "${editor_packages[@]}" "${bench_packages[@]}"
configure "$root" "$root/build" CMAKE_BUILD_TYPE=Release SANDPIT_BENCHMARKS=ON
build "$root/build" sandpit_bench
exec "$root/build/sandpit_bench" "$@"
