#!/usr/bin/env bash
# Builds the Godot add-on, in build-runtime/godot/addons/sandpit. --windows adds the library for Windows, and --demo then plays the demo.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"
for option in "$@"; do
  [[ $option == --windows || $option == --demo ]] || { echo "Usage: tools/godot.sh [--windows] [--demo]" >&2; exit 2; }
done

"$root/tools/runtime.sh"
header=$(godot_header)
configure "$root" "$root/build-runtime" SANDPIT_GODOT_HEADER="$header"
build "$root/build-runtime" sandpit_godot
addon=$root/build-runtime/godot/addons/sandpit
rm -rf "$addon"
mkdir -p "$addon/bin"
cp -r "$root/bindings/godot/addons/sandpit/." "$root/build-runtime/licences.txt" "$addon"
strip -o "$addon/bin/libsandpit_godot.so" "$root/build-runtime/libsandpit_godot.so"
if [[ " $* " == *" --windows "* ]]; then
  "$root/tools/windows.sh"
  configure "$root" "$root/build-windows" SANDPIT_GODOT_HEADER="$header"
  build "$root/build-windows" sandpit_godot
  cp "$root/build-windows/sandpit_godot.dll" "$addon/bin"
  cp "$root/build-windows/licences.txt" "$addon"
fi
echo "Made build-runtime/godot/addons/sandpit. Copy it into the addons folder of your project." >&2

if [[ " $* " == *" --demo "* ]]; then
  demo=$root/build-runtime/godot-demo
  # It is made once, since its scene may have been edited since.
  [ -d "$demo" ] || new_godot_project "$demo" "$root/examples/godot"
  cp -r "$addon" "$demo/addons"
  exec "$godot" --path "$demo"
fi
