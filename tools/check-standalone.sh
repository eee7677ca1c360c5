#!/usr/bin/env bash
# Uses the .deb, the wheel, the C library and the Godot add-on where the checkout and the libraries' sources cannot be
# reached. bubblewrap shows those folders as empty to the checks alone: nothing is moved, deleted or installed.
set -euo pipefail
unset SANDPIT_GODOT # It may lie in the checkout.
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"
hide_wayland
install_missing "${release_packages[@]}" bubblewrap xvfb
"$root/run.sh" --version
"$root/tools/godot.sh"
python_env=$("$root/tools/python.sh" -c 'import sys; print(sys.prefix)')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_STATE_HOME=$work/state

# Python's environment is in the checkout by default, so it is shown in another place.
alone() {
  bwrap --dev-bind / / --ro-bind "$python_env" "$work/python" --tmpfs "$root" --tmpfs "$ports_folder/sources" \
    --unsetenv LD_LIBRARY_PATH --setenv PYTHONPATH "$work/wheel" --chdir "$work" "$@"
}
hash_in() { grep -oP '"hash":"\K[0-9a-f]+'; }

cpack --config "$root/build/CPackConfig.cmake" -B package >/dev/null
dpkg-deb --extract package/sandpit_*.deb deb
"$python_env/bin/python" -m zipfile --extract "$root"/build-python/wheels/*.whl wheel
mkdir c python
cp -r "$root"/build-runtime/{include,libsandpit.so,libsandpit.a} c
mkdir -p game/.godot
cp -r "$root/examples/godot/." "$root/tests/godot/." "$root/build-runtime/godot/addons" game
echo res://addons/sandpit/sandpit.gdextension >game/.godot/extension_list.cfg # As new_godot_project does.
examples=deb/usr/share/doc/sandpit/examples
sandpit=deb/usr/bin/sandpit

echo "== The checkout is out of reach, and nothing names it"
[ -z "$(alone ls -A "$root")" ]
# A static library's members are named by their sources, which no program that links it looks for.
if grep -rlF --exclude='*.a' -e "$root/" -e "$ports_folder/" deb wheel c game; then exit 1; fi

echo "== The .deb"
for scene in $("$root/build/sandpit" list | grep -oP '"name": ?"\K[^"]+'); do
  expected=$("$root/build/sandpit" run "$scene" --ticks 30 | hash_in)
  [ "$(alone "$sandpit" run "$scene" --ticks 30 | hash_in)" = "$expected" ]
done
alone "$sandpit" sweep heuristic-weight --seeds 1 >/dev/null
alone xvfb-run -a "$sandpit" render playground --ticks 30 -o playground.png
alone cmake -S "$examples/library" -B library -G Ninja -DCMAKE_PREFIX_PATH="$work/deb/usr" >/dev/null
alone cmake --build library --target path >/dev/null
alone library/path | tail -n 1

echo "== The wheel"
expected=$("$root/build/sandpit" run playground --ticks 30 | hash_in)
alone python/bin/python - "$expected" <<'END'
import os
import sys

import gymnasium
import sandpit

assert sandpit.__file__.startswith(os.environ["PYTHONPATH"]), sandpit.__file__
scene = sandpit.Scene("playground")
scene.step(30)
assert scene.hash == sys.argv[1]
names = [name for name in gymnasium.registry if name.startswith("sandpit/")]
assert names
for name in names:
    environment = gymnasium.make(name)
    environment.reset(seed=1)
    environment.step(environment.action_space.sample())
END

echo "== The C library"
alone cc -std=c99 -I c/include "$examples/c/guard.c" -L c -lsandpit -Wl,-rpath,"$work/c" -o shared
alone cc -std=c99 -I c/include "$examples/c/guard.c" c/libsandpit.a -lstdc++ -lm -o static
for program in shared static; do alone "./$program" "$examples/playground/guard.json" | grep 'is in Chase'; done

echo "== The Godot add-on"
alone "$godot" --headless --path game --import >import.log 2>&1 || { cat import.log; exit 1; }
alone timeout 600 "$godot" --headless --fixed-fps 60 --path game -- demo_test 2>/dev/null
echo "All four work without the checkout."
