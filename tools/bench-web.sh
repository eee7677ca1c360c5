#!/usr/bin/env bash
# Times A*, trees and the flock natively and as WebAssembly under Node, and prints the table of docs/figures.md.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"

install_missing "${core_packages[@]}" "${editor_packages[@]}" "${bench_packages[@]}"
configure "$root" "$root/build" CMAKE_BUILD_TYPE=Release SANDPIT_BENCHMARKS=ON
build "$root/build" sandpit_port_bench
SANDPIT_TARGET=sandpit_port_bench "$root/tools/web.sh"
native=$("$root/build/sandpit_port_bench")
web=$("$ports_folder/emscripten/bin/node" "$root/build-web/sandpit_port_bench.js")
echo '| Work | Native, ms | WebAssembly, ms | Share of native speed |'
echo '|---|---|---|---|'
paste <(echo "$native") <(echo "$web") | awk -F '\t' '
  $3 != $6 "" { print "The results differ: " $0 > "/dev/stderr"; exit 1 }
  { printf "| %s | %.0f | %.0f | %.0f%% |\n", $1, $2 * 1e3, $5 * 1e3, 100 * $2 / $5 }'
