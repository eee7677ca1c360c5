#!/usr/bin/env bash
# Cross-builds build-windows/sandpit-VERSION-windows.zip with MinGW. Given arguments, such as "run swarm --ticks 60",
# it then runs that command under Wine.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"

install_missing "${core_packages[@]}" "${port_packages[@]}" "${windows_packages[@]}"
fetch_sources "${port_sources[@]}" "${windows_sources[@]}"
configure "$root" "$root/build-windows" CMAKE_TOOLCHAIN_FILE="$root/cmake/windows.cmake" SANDPIT_SOURCES="$ports_folder/sources" \
  SANDPIT_TESTS=ON SANDPIT_WERROR=ON
build "$root/build-windows" sandpit
if [ $# -gt 0 ]; then
  use_wine
  exec wine "$root/build-windows/sandpit.exe" "$@"
fi
build "$root/build-windows" sandpit_shared
cd "$root/build-windows"
write_licences >licences.txt
archive=sandpit-$(grep -oP '^CMAKE_PROJECT_VERSION:STATIC=\K.*' CMakeCache.txt)-windows.zip
rm -f sandpit-*-windows.zip # Those of earlier versions too.
zip -q "$archive" sandpit.exe sandpit.dll sandpit.def include/sandpit/sandpit.h licences.txt
echo "Made build-windows/$archive" >&2
