#!/usr/bin/env bash
# Retakes the pictures in docs/images from the built editor. Needs Xvfb, xdotool, ImageMagick and Python.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"
if [ -z "${SANDPIT_ON_XVFB:-}" ]; then
  SANDPIT_ON_XVFB=1 exec xvfb-run -a -s '-screen 0 1440x860x24' "$0"
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CONFIG_HOME=$work/config XDG_STATE_HOME=$work/state ALSOFT_DRIVERS=null

# shoot NAME SCENE_OR_FILE [WIDGET...]: opens it, clicks the widgets, and saves the window.
shoot() {
  local name=$1 widget x y editor
  build/sandpit "$2" --probe "$work/probe" &
  editor=$!
  shift 2
  sleep 3
  for widget in "$@"; do
    read -r x y < <(python3 -c 'import json, sys; b = json.load(open(sys.argv[1]))["places"][sys.argv[2]]
print(int(b[0] + b[2]) // 2, int(b[1] + b[3]) // 2)' "$work/probe" "$widget")
    xdotool mousemove "$x" "$y" click 1
    sleep 1.5
  done
  xdotool mousemove 700 5
  sleep 1
  import -window root -strip "docs/images/$name.png"
  kill "$editor"
  wait || true
  rm -rf "${work:?}/config" "${work:?}/state"
}

build/sandpit run astar --ticks 150 --save "$work/village.json" >/dev/null
shoot astar "$work/village.json" tab:reports
echo '{"format": "sandpit.scene", "version": 1, "scene": "mingle", "tick": 840,
  "params": {"participants": 14, "auto_click": 4}}' >"$work/round.json"
shoot mingle "$work/round.json"
build/sandpit run hide-and-seek --seed 5 --ticks 1330 --save "$work/match.json" >/dev/null
shoot hide-and-seek "$work/match.json"
shoot terrain terrain button:mix
