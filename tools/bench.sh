#!/usr/bin/env bash
# Builds and runs the benchmarks: all of them, or those named. --quick only checks that they work.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_missing "${core_packages[@]}" "${editor_packages[@]}" "${bench_packages[@]}"
configure "$root" "$root/build" CMAKE_BUILD_TYPE=Release SANDPIT_BENCHMARKS=ON
build "$root/build" sandpit_bench
hide_wayland
# The editor's panels are measured in a window, on a screen of a known size.
ALSOFT_DRIVERS=null exec xvfb-run -a -s '-screen 0 1920x1080x24' "$root/build/sandpit_bench" "$@"
