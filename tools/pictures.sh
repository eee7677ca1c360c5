#!/usr/bin/env bash
# Makes the pictures in docs/images with the built program. Needs Xvfb, xdotool, ImageMagick and Python.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"
# shellcheck source=tools/packages.sh
source tools/packages.sh
hide_wayland
if [ -z "${SANDPIT_ON_XVFB:-}" ]; then
  SANDPIT_ON_XVFB=1 exec xvfb-run -a -s '-screen 0 1440x860x24' "$0"
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CONFIG_HOME=$work/config XDG_STATE_HOME=$work/state XDG_DATA_HOME=$work/data ALSOFT_DRIVERS=null

# picture FILE ARGUMENTS...
picture() { build/sandpit render "${@:2}" -o "docs/images/$1"; }

# window FILE SCENE_OR_FILE [WIDGET...]: for the panels, which render does not draw. Clicks the widgets first.
window() {
  local file=$1 widget x y editor
  build/sandpit "$2" --probe "$work/probe" &
  editor=$!
  shift 2
  sleep 3
  for widget in "$@"; do
    read -r x y < <(python3 -c 'import json, sys; b = json.load(open(sys.argv[1]))["places"][sys.argv[2]]
print(int(b[0] + b[2]) // 2, int(b[1] + b[3]) // 2)' "$work/probe" "$widget")
    xdotool mousemove "$x" "$y" click 1
    sleep 3
  done
  xdotool mousemove 700 850
  sleep 1
  import -window root -strip "docs/images/$file"
  kill "$editor"
  wait || true
  rm -rf "${work:?}/config" "${work:?}/state"
}

size=(--size 720x480)
picture stealth.png playground --ticks 900 --size 960x600
picture astar.png astar --ticks 150 "${size[@]}"
picture labels.png astar --preset labels --ticks 100 "${size[@]}"
picture navmesh.png astar --preset navmesh --ticks 25 "${size[@]}"
picture fleet.png fleet --preset warehouse --ticks 1500 "${size[@]}"
picture mingle.png mingle --preset game --ticks 760 "${size[@]}"
picture terrain.png terrain --preset mix --ticks 0 "${size[@]}"
picture hide-and-seek.png hide-and-seek --ticks 1680 "${size[@]}"
picture swarm.gif swarm --preset flock --from 600 --ticks 150 --size 600x400
picture pheromones.png swarm --preset pheromones --ticks 3600 "${size[@]}"
picture counterflow.png swarm --preset counterflow --ticks 1800 "${size[@]}"
picture bottleneck.png swarm --preset bottleneck --ticks 1200 --layers potential-1,agents,places "${size[@]}"
picture vortex.png swarm --preset vortex --ticks 600 "${size[@]}"
picture crossing.png swarm --preset crossing --ticks 1500 "${size[@]}"
picture vector-map.png swarm --preset vector-map --ticks 1200 "${size[@]}"
picture goop.png swarm --preset goop --ticks 1200 "${size[@]}"
picture space-monster.png space-monster --seed 2 --ticks 6300 "${size[@]}"

picture floors.png playground --preset floors --ticks 480 --size 1100x480

picture weight-expanded.png heuristic-weight
picture weight-cost.png heuristic-weight --metric cost --relative
picture preparation-time.png preparation-time
picture evaporation.png evaporation
picture order-and-noise.png order-and-noise
picture speed-and-density.png speed-and-density

build/sandpit run examples/playground/tutorial.json --ticks 420 --save "$work/guard.json" >/dev/null
window playground.png "$work/guard.json"
build/sandpit run playground --ticks 3000 --save "$work/stealth.json" >/dev/null
window editor.png "$work/stealth.json" button:lanes
window tree-editor.png "$work/stealth.json" workspace:brain node:root/Investigate
build/sandpit run examples/playground/state-machine.json --ticks 1300 --save "$work/machine.json" >/dev/null
window state-machine.png "$work/machine.json" workspace:brain
build/sandpit run playground --preset village --ticks 3150 --save "$work/village.json" >/dev/null
window utility.png "$work/village.json" "button:Plot the scores" "link:weighed Eat" "link:weighed Hunger"
build/sandpit run playground --preset squad --ticks 420 --save "$work/squad.json" >/dev/null
window queries.png "$work/squad.json"
build/sandpit run playground --preset heist --ticks 800 --save "$work/heist.json" >/dev/null
window planning.png "$work/heist.json"
window script-editor.png "$work/stealth.json" workspace:script
build/sandpit run tree-lab --ticks 80 --save "$work/lab.json" >/dev/null
window tree-lab.png "$work/lab.json"
build/sandpit run terrain --preset learned --seed 4 --ticks 200 --save "$work/learned.json" >/dev/null
window learned.png "$work/learned.json"
cc -I core/record examples/recording/museum.c -o "$work/museum" -lm -pthread
"$work/museum" "$work/museum.jsonl" 500
echo '{"format": "sandpit.scene", "version": 1, "scene": "recording", "recording": "museum.jsonl", "tick": 200}' >"$work/museum.json"
window find-a-bug.png "$work/museum.json"
build/sandpit run tests/fixtures/treelog-errand.btlog --ticks 8 --save "$work/errand.json" >/dev/null
window tree-log.png "$work/errand.json" node:root/Go/Drive
window experiments.png heuristic-weight button:Run
