#!/usr/bin/env bash
# Prints the folder of Box2D's pinned sources, having fetched them if need be. The build calls it.
set -euo pipefail
# shellcheck source=tools/ports.sh
source "$(dirname "$(readlink -f "$0")")/ports.sh"

mkdir -p "$ports_folder"
# Two builds may be set up at once.
exec 9>"$ports_folder/box2d.lock"
flock 9
fetch_sources "$box2d_source"
echo "$ports_folder/sources/box2d"
