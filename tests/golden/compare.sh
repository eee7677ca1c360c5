#!/usr/bin/env bash
# compare.sh COMMAND...: checks that another build of sandpit gives the golden hashes. Box2D calls each system's own sine
# and cosine, so hide-and-seek is held only to the hashes of its files as they open.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
comparable() { sed -E '/^hide-and-seek/d; /^scene-.*hide-and-seek/s/,.*//'; }
found=$("$here/print.sh" "$@")
diff <(comparable <"$here/hashes.txt") <(comparable <<<"$found")
echo "$(comparable <<<"$found" | wc -l) lines of hashes are as on Linux."
