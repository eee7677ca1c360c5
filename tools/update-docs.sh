#!/usr/bin/env bash
# Rewrites the generated pages under docs/reference from the built program.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"
for page in docs/reference/*.md; do
  topic=$(basename "$page" .md)
  build/sandpit reference "$topic" >"$page"
done
build/sandpit reference lua-annotations >examples/playground/sandpit.lua
