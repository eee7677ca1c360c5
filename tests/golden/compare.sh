#!/usr/bin/env bash
# compare.sh COMMAND...: checks that another build of sandpit gives the golden hashes.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
found=$("$here/print.sh" "$@")
diff "$here/hashes.txt" - <<<"$found"
echo "All $(wc -l <<<"$found") lines of hashes are as on Linux."
