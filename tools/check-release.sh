#!/usr/bin/env bash
# The checks that take too long for every change: the site under Node, in Chromium and in Firefox, the Windows build
# under Wine, the add-on in Godot, and what is delivered with the checkout out of reach. Run it before a release, and
# after a change to core/platform, the shell, packaging or bindings.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"

./run.sh --version # All compare their results with this build's.
tools/check-web.sh
tools/check-windows.sh
tools/check-godot.sh
tools/check-standalone.sh
