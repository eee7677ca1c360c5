#!/usr/bin/env bash
# Builds the C API from the pinned sources, in build-runtime/: libsandpit.so, libsandpit.a, include/sandpit/sandpit.h and licences.txt.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"

install_missing "${runtime_packages[@]}"
fetch_sources "${runtime_sources[@]}"
# GCC's unique symbols could not be made local in the static library, and would keep the shared one from being unloaded.
flags="-ffunction-sections -fdata-sections"
configure "$root" "$root/build-runtime" CMAKE_BUILD_TYPE=Release SANDPIT_PROGRAM=OFF SANDPIT_C_API=ON SANDPIT_SOURCES="$ports_folder/sources" \
  CMAKE_POSITION_INDEPENDENT_CODE=ON CMAKE_DISABLE_FIND_PACKAGE_box2d=ON CMAKE_C_FLAGS="$flags" CMAKE_CXX_FLAGS="$flags -fno-gnu-unique"
build "$root/build-runtime" sandpit_shared
build "$root/build-runtime" sandpit_static
write_runtime_licences >"$root/build-runtime/licences.txt"
echo "Made build-runtime/libsandpit.so and libsandpit.a. The header is in build-runtime/include." >&2
