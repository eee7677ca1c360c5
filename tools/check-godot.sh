#!/usr/bin/env bash
# Builds the C API and the Godot add-on, and checks them: the libraries, the add-on's tests in Godot's editor build and
# in an exported game, and the stand-alone recorder. With --bench, the exported game runs the benchmarks instead.
set -euo pipefail
unset SANDPIT_GODOT # The export needs the template that comes with Debian's.
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"
"$root/run.sh" --version
"$root/tools/godot.sh"
sandpit=$root/build/sandpit
runtime=$root/build-runtime
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config # Where Godot keeps user:// and its settings.

mkdir -p files/presets game
cp "$root/examples/playground/guard.json" "$root/examples/c/Turret.json" files
for level in "$root"/scenes/playground/levels/*.json; do
  preset=$(basename "$level" .json)
  "$sandpit" run playground --preset "$preset" --ticks 0 --save "files/presets/$preset.json" >/dev/null
  "$sandpit" run playground --preset "$preset" --ticks 300 | grep -oP '"hash":\K"\w+"' | sed "s/^/\"$preset\":/"
done | paste -s -d, | sed 's/.*/{&}/' >files/presets/hashes.json
new_godot_project project "$root/examples/godot" "$root/tests/godot" files
ln -s "$godot_template" project/template
"$godot" --headless --path project --export-release Linux "$work/game/game" >export.log 2>&1 || { cat export.log; exit 1; }
# A game that is started through a loader looks for its pack beside that, and under its name.
mv game/game game/program
cp "$godot_loader" game/game
exported() { game/game --library-path "$godot_libraries" game/program --headless --fixed-fps 60 -- "$@"; }

if [ "${1:-}" = --bench ]; then
  SANDPIT_MAPS=${SANDPIT_MAPS:-$root/../shared/movingai} exported paths_bench tree_bench agents_bench
  exit
fi

echo "== The libraries need nothing else, and show only the C API"
diff <(readelf -d "$runtime/libsandpit.so" | grep NEEDED | grep -vE 'lib(stdc\+\+|m|gcc_s|c)\.so|ld-linux') /dev/null
diff <(nm -g --defined-only -j "$runtime/libsandpit.a" | sort) <(nm -D --defined-only -j "$runtime/libsandpit.so" | sort)
cc -std=c99 -I "$runtime/include" "$root/examples/c/guard.c" -L "$runtime" -lsandpit -Wl,-rpath,"$runtime" -o shared
cc -std=c99 -I "$runtime/include" "$root/examples/c/guard.c" "$runtime/libsandpit.a" -lstdc++ -lm -o static
diff <(./shared files/guard.json) <(./static files/guard.json)
./static files/guard.json | grep 'is in Chase'

echo "== The extension's lint"
clang-tidy-19 --quiet --header-filter='bindings/godot/.*\.hpp$' "$root"/bindings/godot/native/*.cpp -- -std=c++20 -I "$root" \
  -isystem "$runtime/include" -isystem "$(dirname "$(godot_header)")"

tests=(world_test brain_test paths_test demo_test)
echo "== The add-on's tests, with the main warnings of GDScript as errors"
timeout 600 "$godot" --headless --fixed-fps 60 --path project -- "${tests[@]}" 2>/dev/null
echo "== The same in an exported game"
exported "${tests[@]}" 2>/dev/null

echo "== The stand-alone recorder"
cp -r "$root/examples/recording/godot" recorder
(cd recorder && "$godot" --headless -s orbit.gd)
diff <("$sandpit" run recorder/orbit.jsonl --ticks 299 --trace agents.csv 2>&1 >/dev/null) /dev/null
grep '^0,1,moth,0,208,96,' agents.csv
python3 - <<'END'
import json

frames = [json.loads(line) for line in open("recorder/orbit.jsonl")][1:]
assert [(frame["time"], frame["metrics"]["laps"]) for frame in frames] == [(n / 60, n / 120) for n in range(300)]
assert frames[240]["log"] == ['Lap "2" ']
END
echo "All is well in Godot."
