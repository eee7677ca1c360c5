#!/usr/bin/env bash
# Fuzzes the parsers under ASan and UBSan: tools/fuzz.sh [SECONDS [TARGET...]]. With no time, it makes the short,
# seeded run that CI does. An input that fails is left in build-sanitized/.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

configure_sanitized "$root"
build "$root/build-sanitized" sandpit_fuzzers
cd "$root/build-sanitized"
limit=(-seed=1 -runs=3000)
[ $# -eq 0 ] || limit=("-max_total_time=$1")
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(map tree scene packet text labels network recording treelog snapshot)
for target in "${targets[@]}"; do
  [ $# -gt 0 ] || rm -rf "corpus/$target"
  mkdir -p "corpus/$target"
  cp "$root/tests/fixtures/$target"-* "corpus/$target"
  [ ! -d "$root/tests/cases/${target}s" ] || cp -r "$root/tests/cases/${target}s/." "corpus/$target"
  # A quick snapshot has no fixture, and is fuzzed by a list of changes to it, which any bytes will do for.
  [ "$target" != snapshot ] || for seed in {1..50}; do sha1sum <<<"$seed" | tr 0-9a-f '\000-\007\370-\377' >"corpus/$target/changes-$seed"; done
  # One program reads recordings and trees' logs alike; each kind gets seeds and time of its own.
  "./sandpit_fuzz_${target/treelog/recording}" "${limit[@]}" -timeout=60 -rss_limit_mb=4096 -malloc_limit_mb=2048 "corpus/$target" 2>"fuzz-$target.log" ||
    { tail -n 60 "fuzz-$target.log"; exit 1; }
  echo "$target: $(tail -n 1 "fuzz-$target.log")"
done
