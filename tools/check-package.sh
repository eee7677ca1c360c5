#!/usr/bin/env bash
# Makes the .deb from build/, unpacks it, and uses it and the library as others would. Nothing is installed.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
hide_wayland
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# What a machine with only a compiler lacks.
bare=(-DCMAKE_DISABLE_FIND_PACKAGE_{box2d,nlohmann_json,TBB,hwy,pugixml,ZLIB,zstd,glfw3,PkgConfig}"=ON")

# build_and_run NAME EXAMPLES [CMAKE ARGUMENTS...]
build_and_run() {
  local example
  cmake -S "$root/examples/library" -B "$1" -G Ninja --no-warn-unused-cli "${@:3}" >/dev/null
  cmake --build "$1" >/dev/null
  for example in $2; do "$1/$example" | tail -n 1; done
}

cpack --config "$root/build/CPackConfig.cmake" -B . >/dev/null
dpkg-deb --extract sandpit_*.deb .
depends=$(dpkg-deb --field sandpit_*.deb Depends)
for library in libglfw3 libtbb12 libenet7 libopenal1 fonts-inter; do grep -q "$library" <<<"$depends"; done
# Every installed header is either on the list or marked as internal.
diff <(cd usr/include/sandpit && grep -rL '^// Internal:' | sort) <(sort "$root/packaging/public-headers.txt")
desktop-file-validate usr/share/applications/sandpit.desktop
test -f usr/share/doc/sandpit/html/docs/tutorial.html -a -f usr/share/doc/sandpit/html/docs/images/playground.png
zgrep -q '^.SS sandpit sweep' usr/share/man/man1/sandpit.1.gz
if grep -rlF --exclude='*.a' "$root/" usr; then
  echo "The package refers to the checkout." >&2
  exit 1
fi
for scene in $(usr/bin/sandpit list | grep -oP '"name": ?"\K[^"]+'); do usr/bin/sandpit run "$scene" --ticks 60 >/dev/null; done
xvfb-run -a usr/bin/sandpit render mingle --ticks 60 -o mingle.png

echo "Installed:"
build_and_run installed "path tree flock walkers" -DCMAKE_PREFIX_PATH="$work/usr"
build_and_run installed-bare "path tree" -DCMAKE_PREFIX_PATH="$work/usr" "${bare[@]}"
cmake -S "$root/examples/own-scene" -B own-scene -G Ninja -DCMAKE_PREFIX_PATH="$work/usr" >/dev/null
cmake --build own-scene >/dev/null
own-scene/my-sandpit run ball --ticks 60
xvfb-run -a own-scene/my-sandpit render ball --ticks 60 -o ball.png

echo "From source:"
build_and_run subdirectory "path tree" -DSANDPIT_SOURCE="$root" -DCMAKE_CXX_FLAGS=-DSANDPIT_PLAIN_CPP "${bare[@]}"
build_and_run fetched "path tree" -DSANDPIT_GIT_URL="file://$root" "${bare[@]}"
