#!/usr/bin/env bash
# Rewrites the generated pages under docs/reference from the built program, and docs/c-api.md from the header.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"
for page in docs/reference/*.md; do
  topic=$(basename "$page" .md)
  build/sandpit reference "$topic" >"$page"
done
build/sandpit reference lua-annotations >examples/playground/sandpit.lua
awk -f tools/c-reference.awk bindings/c/include/sandpit/sandpit.h >docs/c-api.md
