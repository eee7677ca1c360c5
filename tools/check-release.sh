#!/usr/bin/env bash
# The checks of the other platforms, which take too long for every change: the site under Node and in Chromium, the
# Windows build under Wine, and the add-on in Godot. Run it before a release, and after a change to core/platform, the
# shell, packaging/web or bindings.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"

./run.sh --version # All compare their results with this build's.
tools/check-web.sh
tools/check-windows.sh
tools/check-godot.sh
