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
node=$ports_folder/emscripten/bin/node
echo '| Work | Native, ms | WebAssembly, ms | Share of native speed |'
echo '|---|---|---|---|'
# In turns, so that a slow spell of the machine does not fall on one of them alone.
for _ in 1 2 3; do
  native=$("$root/build/sandpit_port_bench")
  web=$("$node" "$root/build-web/sandpit_port_bench.js")
  paste <(echo "$native") <(echo "$web")
done | awk -F '\t' '
  $3 != $6 "" { print "The results differ: " $0 > "/dev/stderr"; exit 1 }
  !($1 in native) { names[++count] = $1; native[$1] = $2; web[$1] = $5 }
  $2 < native[$1] { native[$1] = $2 }
  $5 < web[$1] { web[$1] = $5 }
  END {
    for (row = 1; row <= count; ++row) {
      name = names[row]
      printf "| %s | %.0f | %.0f | %.0f%% |\n", name, native[name] * 1e3, web[name] * 1e3, 100 * native[name] / web[name]
    }
  }'
