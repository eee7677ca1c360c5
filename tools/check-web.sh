#!/usr/bin/env bash
# Builds the site, checks its size and its hashes, and drives it in headless Chromium. The tests compare it with build/sandpit.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"

install_missing "${browser_packages[@]}"
"$root/tools/web.sh"
cd "$root"
bytes=$(gzip --stdout build-web/site/* | wc -c)
echo "The site is $bytes bytes, compressed with gzip."
[ "$bytes" -lt 5000000 ]
tests/golden/compare.sh "$ports_folder/emscripten/bin/node" packaging/web/run-under-node.cjs build-web/site/sandpit.js &
hashes=$!
# Debian's own Python, which is the one that has Selenium.
/usr/bin/python3 -m pytest --quiet -W default tests/web
wait "$hashes"
