#!/usr/bin/env bash
# Builds for Windows, and checks it under Wine: the unit tests, the hashes, non-ASCII paths, a match with the Linux
# build, and the editor.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
# shellcheck source=tools/ports.sh
source "$root/tools/ports.sh"
hide_wayland
if [ -z "${SANDPIT_ON_XVFB:-}" ]; then
  install_missing "${test_packages[@]}" "${release_packages[@]}" unzip
  "$root/run.sh" --version
  "$root/tools/windows.sh"
  build "$root/build-windows"
  SANDPIT_ON_XVFB=1 exec xvfb-run -a -s '-screen 0 1280x720x24' "$0"
fi
use_wine
work=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$work"' EXIT
wineserver --kill || true  # Only a new one can be told to stay, which saves seconds for each program.
wineserver --wait
wineserver --persistent
cd "$work"
unzip -q "$root"/build-windows/sandpit-*.zip
hash_in() { grep -oP '"hash":"\K[0-9a-f]+'; }

echo "== The unit tests"
for tests in "$root"/build-windows/sandpit_*_tests.exe; do wine "$tests" --gtest_brief=1 | tail -n 30; done

echo "== The hashes"
"$root/tests/golden/compare.sh" wine "$work/sandpit.exe"

echo "== The guard in C, over the DLL"
x86_64-w64-mingw32-gcc -std=c99 -I include "$root/examples/c/guard.c" sandpit.dll -o guard.exe
wine guard.exe "$root/examples/playground/guard.json" | grep "guard is in Chase"

echo "== A save under a non-ASCII name continues on Linux"
mkdir "Карты"
wine sandpit.exe run playground --ticks 50 --save 'Карты\地図 é.json' >/dev/null
diff <("$root/build/sandpit" run "Карты/地図 é.json" --ticks 50 | hash_in) <(wine sandpit.exe run playground --ticks 100 | hash_in)

echo "== A match with Linux, on loopback"
port=$((20000 + RANDOM % 10000))
wine sandpit.exe run space-monster --host "$port" --players 2 --code trial --ticks 120 >host.json &
sleep 3
"$root/build/sandpit" run space-monster --join "127.0.0.1:$port" --code trial --ticks 120 >guest.json
wait $!
diff <(hash_in <host.json) <(hash_in <guest.json)

echo "== The editor paints, steps and saves"
# wait_for TEXT: until the probe holds it.
wait_for() {
  local deadline=$((SECONDS + 60))
  until grep -qsF "$1" probe; do
    [ "$SECONDS" -lt "$deadline" ] || { echo "The editor never reached $1" >&2; return 1; }
    sleep 0.2
  done
}
saved="Карты/地図 é.json"
"$root/build/sandpit" run astar --ticks 0 --save "$saved" >before.json
wine sandpit.exe "$saved" --probe probe &
wait_for '"idle":true'
xdotool mousemove 600 300 sleep 0.5 key 3 sleep 0.5 click 1
wait_for '"unsaved":true'
xdotool key Right
wait_for '"tick":1,'
xdotool key ctrl+s
wait_for '"unsaved":false'
diff <(hash_in <probe) <("$root/build/sandpit" run "$saved" --ticks 0 | hash_in)
xdotool key ctrl+q
wait $!
ls "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/sandpit/settings.json
echo "All is well under Wine."
