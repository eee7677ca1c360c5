#!/usr/bin/env bash
# Prints the golden hashes as the given command finds them: of each scene and preset, and of each scene fixture
# when it is opened, played on, and replayed from its events.
set -euo pipefail
export LC_ALL=C
sandpit=("$@")
fixtures=$(dirname "$(readlink -f "$0")")/../fixtures

hash_of() { "${sandpit[@]}" run "$@" | grep -oP '"hash":"\K[0-9a-f]+'; }
names() { /usr/bin/python3 -c "import json, sys; data = json.load(sys.stdin); print(*$1)"; }

for scene in $("${sandpit[@]}" list | names '[scene["name"] for scene in data["scenes"]]'); do
  echo "$scene, at tick 600: $(hash_of "$scene" --ticks 600)"
  for preset in $("${sandpit[@]}" list "$scene" | names 'data["presets"]'); do
    echo "$scene --preset $preset, at tick 60: $(hash_of "$scene" --preset "$preset" --ticks 60)"
  done
done
for file in "$fixtures"/scene-*.json; do
  echo "${file##*/}: opened $(hash_of "$file" --ticks 0), replayed $(hash_of "$file" --ticks 0 --replay)," \
    "120 ticks on $(hash_of "$file" --ticks 120)"
done
