#!/usr/bin/env bash
# Builds the editor against another Dear ImGui, and runs the UI tests: tools/try-imgui.sh PREFIX
# PREFIX has include/ and lib/, as after: micromamba create -p PREFIX -c conda-forge imgui
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

# Only ImGui and its GLFW are taken from the prefix; its other libraries would hide the system's. That build has every back end.
install_missing libvulkan1 libsdl2-2.0-0
own=$root/build-imgui/imgui
mkdir -p "$own"
cp "$1"/include/im{gui,config}*.h "$1"/lib/lib{imgui,glfw}.so* "$own"
printf '%s\n' "Name: imgui" "Description: Dear ImGui" "Version: 0" "Cflags: -I$own" "Libs: -L$own -limgui -Wl,--allow-shlib-undefined" >"$own/imgui.pc"
PKG_CONFIG_PATH=$own configure "$root" "$root/build-imgui" CMAKE_BUILD_TYPE=Release SANDPIT_TESTS=ON SANDPIT_WERROR=ON
build "$root/build-imgui" sandpit_ui_tests
LD_LIBRARY_PATH=$own exec "$root/build-imgui/sandpit_ui_tests" --gtest_brief=1
