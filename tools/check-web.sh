#!/usr/bin/env bash
# Builds the site, checks its size and its hashes, and drives it in Chromium and Firefox. The tests compare it with
# build/sandpit. Arguments go to pytest, such as "-k firefox".
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"

install_missing "${browser_packages[@]}"
install_from_conda_forge geckodriver=0.37.1 # Debian 12 has none.
hide_wayland
"$root/tools/web.sh"
cd "$root"
# The limit is for what the editor's page can load. A test makes sure that it loads nothing of the manual.
bytes=$(find build-web/site -path build-web/site/manual -prune -o -type f -exec gzip --stdout {} + | wc -c)
echo "The site is $bytes bytes without its manual, compressed with gzip."
[ "$bytes" -lt 5000000 ]
tests/golden/compare.sh "$ports_folder/emscripten/bin/node" packaging/web/run-under-node.cjs build-web/site/sandpit.js &
hashes=$!
# Debian's own Python, which is the one that has Selenium.
PATH=$PATH:$ports_folder/geckodriver/bin xvfb-run -a -s '-screen 0 1600x1000x24' \
  /usr/bin/python3 -m pytest --quiet -W default tests/web "$@"
wait "$hashes"
