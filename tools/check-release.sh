#!/usr/bin/env bash
# The checks of the other platforms, which take too long for every change: the site under Node and in Chromium, and the
# Windows build under Wine. Run it before a release, and after a change to core/platform, the shell or packaging/web.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"

./run.sh --version # Both compare their results with this build's.
tools/check-web.sh
tools/check-windows.sh
