#!/usr/bin/env bash
# Installs what is missing, builds build/sandpit, and runs it with the given arguments.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_missing "${core_packages[@]}" "${editor_packages[@]}"
configure "$root" "$root/build" CMAKE_BUILD_TYPE=Release SANDPIT_EDITOR=ON
build "$root/build" sandpit
exec "$root/build/sandpit" "$@"
