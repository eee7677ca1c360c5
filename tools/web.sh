#!/usr/bin/env bash
# Builds the editor for the browser, as a static site in build-web/site, with the manual. Given arguments, such as
# "run swarm --ticks 60", it then runs that command with the site's own program, under Node.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"

install_missing "${core_packages[@]}" "${port_packages[@]}" "${manual_packages[@]}"
fetch_sources "${port_sources[@]}"
install_emscripten
(
  use_emscripten
  configure "$root" "$root/build-web" CMAKE_TOOLCHAIN_FILE="$root/cmake/web.cmake" SANDPIT_SOURCES="$ports_folder/sources" SANDPIT_WERROR=ON
  build "$root/build-web" "${SANDPIT_TARGET:-sandpit}"
)
if [ $# -gt 0 ]; then
  exec "$ports_folder/emscripten/bin/node" "$root/packaging/web/run-under-node.cjs" "$root/build-web/site/sandpit.js" "$@"
fi
write_licences >"$root/build-web/site/licences.txt"
/usr/bin/python3 "$root/tools/manual/render.py" "$root/build-web/site/manual"
echo "The site is in build-web/site. To try it: python3 -m http.server -b 127.0.0.1 -d build-web/site" >&2
